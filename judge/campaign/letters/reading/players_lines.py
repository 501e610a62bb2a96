"""Reads those lines of a player's letter that are no command: as answers, talk or orders."""

import re

from msgspec.structs import replace

from judge.campaign.commands.command import Command
from judge.campaign.commands.registry import DISPUTE_LATE, VERBS
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.player_names import with_seats_for_names
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.reading.absences import absences_in
from judge.campaign.letters.reading.changed_quotes import changed_quotes
from judge.campaign.letters.reading.choices import read_texts, with_answers
from judge.campaign.letters.reading.contents import Contents
from judge.campaign.letters.reading.later_phases import LaterPhases
from judge.campaign.letters.reading.talk_or_orders import addressee_of, offer_to_send, sort_reply
from judge.campaign.letters.script import Text
from judge.campaign.mailroom.threads import battle_of
from judge.campaign.play import meetings
from judge.campaign.play.late_disputes import disputed_in, disputed_now
from judge.campaign.play.reports import with_other_battles_named
from judge.rules.home_made import home_made
from judge.rules.orders import Reading
from judge.rules.prose.letter import Addressee

_MOST_LINES_OF_A_DISPUTE = 20
_PROPOSES = re.compile(
    r"\b(can|could|shall|let'?s|about)\b.{0,30}\b(play|meet|fight|game|battle)\b", re.I
)


def read_for_the_seat(contents: Contents, letter: OpenLetter, texts: list[Text]) -> None:
    actor, ear = contents.actor, contents.ear
    campaign, seat = actor.need_seat()
    answered = battle_of(actor.thread)
    if answered and _disputes_late(contents, texts, answered):
        texts = [text for text in texts if ear.may_be_a_move(text.line)]
    if actor.thread is None:
        texts, contents.choices = with_answers(campaign, seat, letter, texts, contents.has_commands)
        contents.requests[:0] = [
            *filter(None, [contents.choices.refusal]),
            *contents.choices.commands,
        ]
    has_a_message = contents.has_a_message or contents.choices.is_an_answer
    later = LaterPhases(campaign, seat, ear, _written_in(campaign, letter))
    texts, ahead = later.set_apart(texts, is_a_reply=actor.thread is not None)
    contents.requests += ahead
    texts = [text for text in texts if not (actor.thread and text.is_comment)]
    for_the_game, contents.questions = absences_in(campaign, seat, ear, texts)
    if not has_a_message:
        found = sort_reply(actor, ear, texts, has_commands=contents.has_commands)
        contents.requests += found.sent
        contents.questions[:0] = found.questions
        if found.for_the_game != texts:
            for_the_game = absences_in(campaign, seat, ear, found.for_the_game)[0]
    to = addressee_of(actor)
    to = to.afresh if contents.choices.is_a_whole_list else to
    readings = read_texts(to, _with_seats_for_names(campaign, to, for_the_game))
    readings = with_other_battles_named(campaign, answered, readings)
    if stood := disputed_now(campaign, seat, readings, min(letter.row.arrived_at, actor.work.now)):
        readings = [r for r in readings if not any(entry in stood.claims for entry in r.entries)]
        lines = tuple(claim.text for claim in stood.claims)
        contents.requests.append(Command(DISPUTE_LATE, lines[0], (stood.battle.id,), lines))
    if (rules := home_made(campaign.game)) and actor.thread is None:
        readings = rules.gathered(to.view, readings)
    readings, offers = later.offered(readings)
    contents.questions[:0] = offers
    if readings and not (any(each.entries for each in readings) or contents.has_commands or offers):
        readings = _for_a_person(contents, texts, readings)
    contents.readings[:0] = changed_quotes(campaign, seat, letter, readings) + readings


def _written_in(campaign: Campaign, letter: OpenLetter) -> int:
    """ "Next turn" is counted from the mail that is being answered."""
    token = letter.token
    is_its_own = token is not None and token.campaign_id == campaign.id
    return (token.phase if token and is_its_own else None) or campaign.phase_number


def _disputes_late(contents: Contents, texts: list[Text], battle: str | None) -> bool:
    campaign, seat = contents.actor.need_seat()
    is_open = any(battle in (each.id, None) and seat in each.seats for each in campaign.battles)
    if is_open or campaign.game.tabletop is None:
        return False
    said = [text.line for text in texts[:_MOST_LINES_OF_A_DISPUTE] if not text.ends_a_message]
    lines = [line for line in said if not contents.ear.may_be_a_move(line)]
    stood = disputed_in(campaign, seat, lines, battle) if lines else None
    if stood:
        contents.requests.append(Command(DISPUTE_LATE, lines[0], (stood.battle.id,), tuple(lines)))
    return stood is not None


def _for_a_person(contents: Contents, texts: list[Text], readings: list[Reading]) -> list[Reading]:
    """A letter that gave no order may be a late dispute, a date for a battle, or press."""
    campaign, seat = contents.actor.need_seat()
    text = " ".join(contents.words)
    if _disputes_late(contents, texts, None):
        return [reading for reading in readings if contents.ear.may_be_a_move(reading.typed)]
    if _PROPOSES.search(text) and meetings.proposes_a_date(campaign, seat, text):
        contents.requests.append(Command(VERBS["meet"], contents.words[0], (text,)))
        return []
    if offer := offer_to_send(contents.actor, texts):
        contents.questions.append(offer)
    return readings


def _with_seats_for_names(campaign: Campaign, to: Addressee, texts: list[Text]) -> list[Text]:
    lines = with_seats_for_names(campaign, to, [text.line for text in texts])
    return [replace(text, line=line) for text, line in zip(texts, lines, strict=True)]

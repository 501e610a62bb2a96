"""ACCOUNT, PUBLISH and UNPUBLISH."""

import re
from collections.abc import Sequence
from functools import partial

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import without_secrets
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.outbox import Draft, tell_seat, templates
from judge.campaign.mailroom.threads import battle_of
from judge.campaign.play import chronicle
from judge.campaign.play.chronicle import Subject
from judge.errors import Refusal
from judge.rules.dice import slug
from judge.rules.prose.ear import Ear
from judge.rules.prose.headings import WRAPPED_LINE
from judge.rules.prose.sentences import sentences_in
from judge.rules.wording import listing
from judge.store.rows import AccountRow

_MOST_WORDS_OF_A_HEADING = 6
_SENTENCES_HEARD = 20
"""At each end of an account."""
_LIKE_AN_ORDER = 'I have not taken "{}" as an order. If it is one, send it in a letter of its own.'


def account(actor: Actor, command: Command) -> Reply:
    """The words and photos that a player has sent under this heading."""
    first = "".join(command.args)
    heading, colon, rest = first.partition(":")
    is_a_heading = len(heading.split()) <= _MOST_WORDS_OF_A_HEADING
    heading, rest = (heading, rest if colon else "") if is_a_heading else ("", first)
    lines = [line for line in (rest.strip(), *(command.body or ())) if line]
    if not (lines or command.photos):
        raise Refusal("The account is empty. Write it on the next lines, or attach photos.")
    return _take(actor, heading, lines, command, words_are_meant=True, photos_are_meant=True)


def account_found(actor: Actor, command: Command) -> Reply:
    """What seems to be one, with no heading. Its arguments say which parts surely are."""
    battle, *sure = command.args
    meant = {"words_are_meant": "words" in sure, "photos_are_meant": "photos" in sure}
    return _take(actor, battle, command.body or (), command, **meant)


def _take(
    actor: Actor,
    heading: str,
    lines: Sequence[str],
    command: Command,
    *,
    words_are_meant: bool,
    photos_are_meant: bool,
) -> Reply:
    from judge.reports.photos import shrunk

    campaign, seat = actor.need_seat()
    about = _subject(actor, heading, " ".join(lines))
    text = _unwrapped([*map(without_secrets, lines)])
    add = partial(chronicle.add, campaign, seat, about)
    order = _order_in(campaign, seat, text) if words_are_meant else None
    rows = [add(text, is_asked_for=words_are_meant and not order)] if text else []
    faults = [_LIKE_AN_ORDER.format(order)] if order else []
    for photo in command.photos[: chronicle.MOST_FOR_A_BATTLE + 1]:
        try:
            rows.append(add(shrunk(photo), is_asked_for=photos_are_meant))
        except Refusal as refusal:
            faults.append(str(refusal))
    faults = list(dict.fromkeys(faults))
    if not rows:
        raise Refusal(" ".join(faults))
    return _taken(actor, about.title, rows, faults)


def _order_in(campaign: Campaign, seat: str, text: str) -> str | None:
    """An order that slipped into a story would be lost, and shown to every rival."""
    if not campaign.is_playing:
        return None
    ear, sentences = Ear([campaign.addressee(seat)]), sentences_in(text.replace("\n", "; "))
    ends = [*sentences[:_SENTENCES_HEARD], *sentences[_SENTENCES_HEARD:][-_SENTENCES_HEARD:]]
    return next(filter(ear.has_a_command_in_it, ends), None)


def _taken(actor: Actor, battle: str, rows: Sequence[AccountRow], faults: Sequence[str]) -> Reply:
    facts = {"battle": battle, "rows": rows, "faults": faults}
    return Reply(templates(actor.work).macro("talk.txt", "account_taken", **facts))


def _subject(actor: Actor, heading: str, text: str) -> Subject:
    campaign, seat = actor.need_seat()
    by_phase = list(chronicle.battles_of(campaign, seat))
    if not by_phase:
        raise Refusal("You have had no battle yet for an account to be about.")
    own = [each for phase in by_phase for each in phase]
    answered = slug(battle_of(actor.thread) or "")
    clues = (
        [each for each in own if _names(heading, each)][:1],
        [each for each in own if answered and _names(answered, each)][:1],
        [each for each in by_phase[0] if _names(text, each)],
        by_phase[0],
    )
    if found := next((each for each in clues if len(each) == 1), None):
        return found[0]
    starts = listing((f"ACCOUNT {each.name}" for each in by_phase[0]), "or")
    raise Refusal(f"Which battle is this about? Send it again under {starts}.")


def _names(text: str, subject: Subject) -> bool:
    names = subject.name, subject.title.partition(" (")[0]
    return any(f"-{slug(name)}-" in f"-{slug(text)}-" for name in names)


def _unwrapped(lines: Sequence[str]) -> str:
    """A line of its own for each paragraph, as far as that can be told."""
    text = ""
    for above, line in zip(["", *lines], lines, strict=False):
        runs_on = line[:1].islower() or not above.endswith((".", "!", "?"))
        is_wrapped = runs_on and len(above) >= WRAPPED_LINE
        text += (" " if is_wrapped else "\n") + line
    return text.strip()


def publish(actor: Actor, command: Command) -> Reply:
    campaign, seat = actor.need_seat()
    rows = _numbered(campaign, command) or campaign.all(AccountRow, seat=seat, status="offered")
    if not rows or any((row.seat, row.status) != (seat, "offered") for row in rows):
        raise Refusal("Nothing of yours with that number is waiting for your word.")
    for row in rows:
        chronicle.release(campaign, row)
    return _taken(actor, rows[0].battle, rows, [])


def unpublish(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    unpublished = campaign.all(AccountRow, seat=actor.seat, status="waiting") if actor.seat else []
    rows = _numbered(campaign, command) or unpublished
    if not rows:
        raise Refusal("Give the number that the battle's page shows, as in UNPUBLISH 3.")
    others = [row for row in rows if row.seat != actor.seat]
    if others and not actor.office:
        raise Refusal("Only the GM can take down another player's. Start a line with GM: to ask.")
    for row in others:
        what = f"{chronicle.in_words([row])} of battle {row.battle} (number {row.number})"
        text = f"The {actor.office} took down {what}, from {row.seat}."
        tell_seat(campaign, row.seat, Draft(notices.Announcement("Taken out of the record", text)))
        if campaign.is_playing:
            put_on_record(campaign, "gm", text)
    for row in rows:
        chronicle.remove(campaign, row)
    return Reply("That is deleted, and is not in the record.")


def _numbered(campaign: Campaign, command: Command) -> list[AccountRow]:
    rows = []
    for number in dict.fromkeys(re.findall(r"[0-9]{1,9}", " ".join(command.args))):
        row = campaign.last(AccountRow, number=int(number))
        if row is None or row.status == "removed":
            raise Refusal(f"There is no account or photo with the number {number}.")
        rows.append(row)
    return rows

"""Tells whether words in answer to a person are talk for that person, or orders for the judge."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.command import Command
from judge.campaign.commands.messages import thread_to
from judge.campaign.commands.registry import VERBS
from judge.campaign.core import deadlines, tone
from judge.campaign.core.actor import Actor
from judge.campaign.letters.reading.choices import read_texts
from judge.campaign.letters.script import Text
from judge.campaign.mailroom.threads import battle_of, party_of
from judge.campaign.play import meetings
from judge.campaign.play.questions import offer, shortened
from judge.campaign.play.reports import claims_in
from judge.errors import Refusal
from judge.rules.battles.battle import Battle
from judge.rules.orders import Reading, Unread
from judge.rules.prose.ear import Ear
from judge.rules.prose.letter import Addressee
from judge.rules.prose.sentences import sentences_in
from judge.rules.reading.words import tidy
from judge.rules.wording import capitalised
from judge.store.rows import Deed, Question, Thread

_OPENER = re.compile(
    r"\W*(?:(?:please|can you|could you|would you|and|also),? )*"
    r"(?:tell|ask|let|warn|(?:write|say) to"
    r"|(?:pass|send|forward) (?:this |that )?(?:message |note )?(?:on )?to"
    r"|(?:an? )?(?:message|note|word|letter)(?: for| to| with)?|(?P<greeting>dear|hi|hello|hey)) ",
    re.I,
)
_TELL_THAT = re.compile(
    r"\W*(?:please,? )?(?:(?:tell|warn) [^,;:.]{1,60}? that|let [^,;:.]{1,60}? know(?: that)?"
    r"|(?:message|note) (?:for|to) [^,;:.]{1,60}:) (\w[^;]*)",
    re.I,
)
_LONGEST_NAME = 4
_PLAIN_YES = re.compile(r"\b(y(es|ep|up|eah)|aye|ok|okay|right|correct|confirmed|agreed?)\b", re.I)


class Sorted(Struct):
    for_the_game: list[Text] = []
    sent: list[Command] = []
    questions: list[Question] = []


def addressee_of(actor: Actor) -> Addressee:
    campaign, seat = actor.need_seat()
    answered = (each.name for each in campaign.battles if each.id == battle_of(actor.thread))
    return replace(campaign.addressee(seat), battle=next(answered, None))


def as_press(to: Thread, lines: Sequence[str]) -> Command:
    return Command(VERBS["press"], lines[0], body=tuple(lines), thread=to)


def is_more_than_a_courtesy(ear: Ear, lines: Sequence[str]) -> bool:
    """A word or two at the end, after other lines, is a signature."""
    is_signed = len(lines) > 1 and len(lines[-1].split()) <= 2 and lines[-1].istitle()
    said = lines[:-1] if is_signed else lines
    return not all(ear.is_courtesy(line) or tone.is_only_assent(line) for line in said)


def is_understood(actor: Actor, text: str) -> bool:
    """Whether it is an order in the game's own words, though perhaps not a legal one."""
    campaign, seat = actor.campaign, actor.seat
    if not (campaign and seat and campaign.is_playing):
        return False
    found = campaign.game.read(campaign.view(seat), text)
    problems = [each.problem for each in found if not each.entries]
    return all(p and (not isinstance(p, Unread) or p.is_a_name) for p in problems)


def sort_reply(actor: Actor, ear: Ear, texts: list[Text], *, has_commands: bool) -> Sorted:
    """`has_commands` if the letter also speaks to the judge, as its talk may then be doing."""
    to = actor.thread
    start = 0
    if to is None:
        start, to = _addressed(actor, texts, is_greeting=False) or (0, None)
    lines = [text.line for text in texts[start:] if not text.ends_a_message]
    if to is None or not lines:
        return Sorted(texts)
    told = _TELL_THAT.fullmatch(lines[0]) if actor.thread is None else None
    if told and not (lines[1:] or sentences_in(lines[0])[1:]):
        return Sorted(texts[:start], [as_press(to, [capitalised(told[1])])])
    found = _Reply(actor, ear, to, lines).sorted(
        has_commands, is_meant_for_them=actor.thread is None
    )
    return replace(found, for_the_game=texts[:start] + found.for_the_game)


def offer_to_send(actor: Actor, texts: Sequence[Text]) -> Question | None:
    """For a letter that greets another player, and is no reply to anything of theirs."""
    if (found := _addressed(actor, texts[:1], is_greeting=True)) is None:
        return None
    return _offer_of_press(
        actor, found[1], [text.line for text in texts if not text.ends_a_message]
    )


def _addressed(
    actor: Actor, texts: Sequence[Text], *, is_greeting: bool
) -> tuple[int, Thread] | None:
    """Where words such as "Tell Wales that" begin, and whom they name."""
    campaign, seat = actor.need_seat()
    for at, text in enumerate(texts):
        opener = _OPENER.match(text.line)
        if not opener or bool(opener["greeting"]) != is_greeting or text.ends_a_message:
            continue
        words = re.split("[,:;.!?]", text.line[opener.end() :])[0].split()[:_LONGEST_NAME]
        for name in (" ".join(words[:end]) for end in range(len(words), 0, -1)):
            with suppress(Refusal):
                to = thread_to(actor, campaign, [name])
                is_the_gm = is_greeting and campaign.work.config.gm in campaign.addresses(
                    to.seats[0]
                )
                if to.seats != (seat,) and not is_the_gm:
                    return at, to
    return None


def _offer_of_press(actor: Actor, to: Thread, lines: Sequence[str]) -> Question:
    whom = party_of(actor.campaign, to, actor.seat)
    reason = f"I have not sent this to {whom}, as it may have been meant for me."
    deed = Deed("press", lines=tuple(lines), thread=to)
    return offer("\n".join(lines), reason, f"SEND it to {whom}", deed, most_shown=600)


class _Reply:
    def __init__(self, actor: Actor, ear: Ear, to: Thread, lines: list[str]) -> None:
        self._actor, self._ear, self._to, self._lines = actor, ear, to, lines
        self._campaign, self._seat = actor.need_seat()
        self._text, self._tidied = " ".join(lines), [*map(tidy, lines)]
        self._battle = next((b for b in self._campaign.battles if b.id == battle_of(to)), None)

    def sorted(self, has_commands: bool, is_meant_for_them: bool) -> Sorted:
        lines, texts = self._lines, [*map(Text, self._lines)]
        if self._battle and self._is_plain_agreement(self._battle):
            return Sorted([Text(f"BATTLE {self._battle.name} AGREE")])
        readings = read_texts(addressee_of(self._actor).afresh, texts)
        orders = [each for each in readings if self._may_be_an_order(each)]
        if is_meant_for_them and lines[1:]:
            orders = [each for each in orders if not _TELL_THAT.fullmatch(each.typed)] or orders
        reports = [each for each in readings if each not in orders and self._is_a_report(each)]
        talk = [each for each in readings if each not in orders and each not in reports]
        if orders:
            is_plain = all(map(self._is_surely_an_order, orders)) and not (
                talk or is_meant_for_them
            )
            is_personal = tone.may_be_for_a_person(
                " ".join(self._lines_of(orders) if reports else lines)
            )
            if is_plain and not is_personal and not self._greets_them():
                return Sorted(texts)
            return Sorted(questions=[self._which(orders, talk)])
        if reports:
            # A report goes to the other side in any case, but words beside it may be for the judge.
            is_for_them = [
                r.typed
                for r in talk
                if not self._ear.names_the_game(r.typed) or tone.is_a_bargain(r.typed)
            ]
            has_doubts = any(each.problem for each in reports)
            words = lines if has_doubts and len(is_for_them) == len(talk) else is_for_them
            rest = [text for text in texts if tidy(text.line) not in is_for_them]
            return Sorted(rest, [as_press(self._to, words)] if words else [])
        if has_commands and not (self._to.office or self._to.as_office):
            return Sorted(questions=[_offer_of_press(self._actor, self._to, lines)] if talk else [])
        return Sorted(sent=[as_press(self._to, lines)])

    def _is_plain_agreement(self, battle: Battle) -> bool:
        assessment = next(found for each, found in self._campaign.assessments() if each == battle)
        is_asked = self._seat in assessment.waiting_for and deadlines.is_untested(assessment)
        first, *rest = self._lines
        is_a_yes = tone.is_only_assent(first) and _PLAIN_YES.search(first) is not None
        return is_asked and is_a_yes and not is_more_than_a_courtesy(self._ear, [first, *rest])

    @cached_property
    def _is_personal(self) -> bool:
        return tone.may_be_for_a_person(self._text)

    @cached_property
    def _is_about_the_date(self) -> bool:
        battle = meetings.battle_between(self._campaign, self._seat, self._to)
        return bool(
            battle and meetings.is_about_a_date(self._campaign, battle, self._seat, self._text)
        )

    def _is_a_report(self, reading: Reading) -> bool:
        claims = claims_in([reading])
        if self._is_about_the_date and all(c.act in ("agree", "postpone") for c in claims):
            return False
        return bool(
            self._battle
            and (claims or (reading.problem and self._ear.tells_of_a_battle(reading.typed)))
        )

    def _may_be_an_order(self, reading: Reading) -> bool:
        if reading.entries:
            claims = claims_in([reading])
            is_of_the_date = self._is_about_the_date and not any(c.fields for c in claims)
            return len(claims) < len(reading.entries) or not (self._battle or is_of_the_date)
        if reading.problem is None or self._is_in_a_bargain(reading):
            return False
        if self._battle or self._is_about_the_date:
            return self._ear.may_be_a_move(reading.typed) and not self._is_a_report(reading)
        return (
            bool(reading.problem.choices)
            or is_understood(self._actor, reading.typed)
            or self._ear.names_the_game(reading.typed)
        )

    def _is_in_a_bargain(self, reading: Reading) -> bool:
        """A line of its own that is a bare order is none, whatever is above it."""
        lines = self._lines_of([reading])
        return any(map(tone.is_a_bargain, lines)) or (
            not self._ear.names_the_game(reading.typed) and self._is_personal
        )

    def _is_surely_an_order(self, reading: Reading) -> bool:
        has_choices = reading.problem is not None and bool(reading.problem.choices)
        return bool(reading.entries) or has_choices or is_understood(self._actor, reading.typed)

    def _greets_them(self) -> bool:
        found = _addressed(self._actor, [Text(self._lines[0])], is_greeting=True)
        return found is not None

    def _lines_of(self, readings: Sequence[Reading]) -> list[str]:
        typed = [part for each in readings for part in map(tidy, each.typed.split("\n"))]
        both = zip(self._lines, self._tidied, strict=True)
        return [line for line, neat in both if any(t in neat or neat in t for t in typed)]

    def _which(self, orders: Sequence[Reading], talk: Sequence[Reading]) -> Question:
        whom, lines = party_of(self._campaign, self._to, self._seat), tuple(self._lines)
        choices: dict[str, tuple[Deed, ...]] = {
            f"SEND it all to {whom}, and take no orders": (Deed("press", (), lines, self._to),),
            f"ORDERS for {self._campaign.phase.title}, and send nothing": (Deed(None, (), lines),),
        }
        ordered = self._lines_of(orders)
        said = tuple(line for line in lines if line not in ordered)
        is_parted = all(self._lines_of([each]) for each in orders)
        if talk and is_parted and not set(self._lines_of(talk)) & set(ordered) and said:
            both = Deed(None, (), tuple(ordered)), Deed("press", (), said, self._to)
            shown = shortened("; ".join(ordered), 200)
            choices[f'BOTH: take "{shown}" as orders, and send the rest'] = both
        return Question(
            typed=shortened("\n".join(lines), 600),
            reason=f"Is this for {whom}, or orders for me? It has been neither sent nor obeyed.",
            choices=tuple(choices),
            deeds=tuple(choices.values()),
        )

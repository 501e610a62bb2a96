"""Finds the lines of a letter that are for a later phase."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from judge.campaign.commands.ahead import CANCEL, KEEP, requests_to_keep
from judge.campaign.commands.command import Command, Request
from judge.campaign.core import deadlines, tone
from judge.campaign.core.campaign import Campaign
from judge.campaign.letters.reading.choices import read_texts
from judge.campaign.letters.script import Text
from judge.campaign.play.orders_ahead import NEXT_TURN, name_in
from judge.rules.orders import Reading
from judge.rules.phase_names import PhaseName, is_named, name_of_phase
from judge.rules.prose.ear import Ear
from judge.store.rows import Deed, Question

_LONGEST_HEADING = 100
_MOST_OFFERED = 40
_NO_MOVES = ("BATTLE ", "IF ", "ELSE")
_CLAUSE = re.compile(
    r"[^,.;:!()]+?(?:[,.;:!()]+ *|$| (?=(?:as|because|since|in case) (?:I|we)\b))", re.I
)
_OF_ORDERS = re.compile(r"\b(orders|moves)\b", re.I)
_THIS_PHASE = re.compile(
    r"\W*(and )?(for )?(this (turn|phase|season|round|year)|now)\b[^:]{0,12}(:|$)", re.I
)
_CANCELS = re.compile(
    r"\W*(?:please )?(?:cancel|scrap|scratch|forget|ignore|delete)\b:? *(.*)", re.I
)
_ALL_AHEAD = re.compile(
    r"(all )?(my )?(orders )?(ahead|in advance)\W*|(all )?(my )?(future|advance) orders\W*", re.I
)


class _Heading(NamedTuple):
    name: PhaseName
    before: str = ""
    """Any talk before it on its line."""
    after: str = ""


class LaterPhases:
    """`written_in` is the phase that the writer had in mind."""

    def __init__(self, campaign: Campaign, seat: str, ear: Ear, written_in: int) -> None:
        self._campaign, self._seat, self._ear, self._written_in = campaign, seat, ear, written_in
        self._now = name_of_phase(campaign.phase.title, campaign.phase.code)

    def set_apart(
        self, texts: Sequence[Text], *, is_a_reply: bool
    ) -> tuple[list[Text], list[Request]]:
        """The lines that are left for this phase, and what is to be done with the others."""
        left: list[Text] = []
        commands: list[Request] = []
        at = 0
        while at < len(texts):
            heading = None if texts[at].ends_a_message else self._heading(texts[at].line)
            end = self._end_of_block(texts, at) if heading else at + 1
            if cancel := self._cancel(texts[at].line):
                commands.append(cancel)
                end = at + 1
            elif heading and (found := self._block(heading, texts[at:end], is_a_reply)):
                commands += found[0]
                left += found[1]
            else:
                left += texts[at:end]
            at = end
        return left, commands

    def _named(self, text: str) -> PhaseName | None:
        if len(text) > _LONGEST_HEADING:
            return None
        return name_in(self._campaign, text, self._written_in)

    def _heading(self, line: str) -> _Heading | None:
        if name := self._named(line):
            return _Heading(name)
        for clause in list(_CLAUSE.finditer(line[: 2 * _LONGEST_HEADING]))[:4]:
            is_marked = clause[0].rstrip().endswith(":") or _OF_ORDERS.search(clause[0])
            if is_marked and (name := self._named(clause[0])):
                heading = _Heading(name, line[: clause.start()], line[clause.end() :])
                return None if self._ear.names_the_game(heading.before) else heading
        return None

    def _end_of_block(self, texts: Sequence[Text], start: int) -> int:
        ends = (
            at
            for at, text in enumerate(texts[start + 1 :], start + 1)
            if text.ends_a_message or _THIS_PHASE.match(text.line) or self._heading(text.line)
        )
        return next(ends, len(texts))

    def _block(
        self, heading: _Heading, texts: Sequence[Text], is_a_reply: bool
    ) -> tuple[list[Request], list[Text]] | None:
        """What is to be done with it, and its talk. None if it is not for a later phase."""
        lines, asides = self._without_talk(heading, texts[1:])
        cancels = {line: match[1] for line in lines if (match := _CANCELS.match(line))}
        is_talk = is_a_reply and tone.is_a_bargain(" ".join(lines))
        if is_talk or not (cancels or any(map(self._ear.touches_the_game, lines))):
            return None
        if not self._is_later(heading.name, lines):
            return None
        title, typed = heading.name.title, texts[0].line.removesuffix(heading.after).strip()
        kept, args = [line for line in lines if line not in cancels], (title, str(self._written_in))
        return [
            *(Command(CANCEL, line, (title, words)) for line, words in cancels.items()),
            *requests_to_keep(self._campaign, self._seat, typed, args, kept),
        ], asides

    def _without_talk(
        self, heading: _Heading, under: Sequence[Text]
    ) -> tuple[list[str], list[Text]]:
        """A block's lines as far as any farewell, and its asides apart."""
        asides, after = [heading.before], heading.after
        while (clause := _CLAUSE.match(after)) and self._is_an_aside(clause[0]):
            asides, after = [*asides, clause[0]], after[clause.end() :]
        lines = [line for line in (after, *(t.line for t in under if not t.is_comment)) if line]
        asides += [line for line in lines if self._is_an_aside(line)]
        lines = [line for line in lines if line not in asides]
        last_few = range(len(lines))[-3:]
        end = next((at for at in last_few if self._is_farewell(lines[at:])), len(lines))
        return lines[:end], [Text(aside.strip()) for aside in asides if aside.strip()]

    def _is_an_aside(self, text: str) -> bool:
        return tone.speaks_of_a_holiday(text) and not self._ear.names_the_game(text)

    def _is_farewell(self, lines: Sequence[str]) -> bool:
        return self._ear.is_courtesy(lines[0]) and not any(
            map(self._ear.touches_the_game, lines[1:])
        )

    def _is_to_come(self, name: PhaseName) -> bool:
        return not name.counts or name.compared_with(self._now) == "later"

    def _is_later(self, name: PhaseName, lines: Sequence[str]) -> bool:
        order = name.compared_with(self._now) if name.counts else "later"
        if name.stage is None or order == "earlier":
            return order == "later"
        if is_named(name, self._campaign.phase):
            return False
        # Some games take a retreat or a build before its phase, which saves a deadline.
        headed = [Text(f"{name.title}:"), *map(Text, lines)]
        readings = read_texts(self._campaign.addressee(self._seat), headed)
        is_next = name.counts.get("year") == self._now.counts.get("year")
        return not (is_next and readings and all(reading.entries for reading in readings))

    def _cancel(self, line: str) -> Command | None:
        if not (match := _CANCELS.match(line)):
            return None
        letters = self._campaign.ahead.get(self._seat, [])
        is_all_there_is = (
            letters
            and match[1].lower().rstrip(".") == "all"
            and not self._campaign.sheet(self._seat)
        )
        if is_all_there_is or _ALL_AHEAD.fullmatch(match[1]):
            return Command(CANCEL, line, ("", ""))
        name = self._named(match[1])
        if name and (self._is_to_come(name) or any(e.heading == name.title for e in letters)):
            return Command(CANCEL, line, (name.title, ""))
        return None

    def offered(self, readings: Sequence[Reading]) -> tuple[list[Reading], list[Question]]:
        """Refused lines that would do for a later phase become offers to keep them for it."""
        refused = [r for r in readings if r.problem and not r.typed.upper().startswith(_NO_MOVES)]
        del refused[_MOST_OFFERED:]
        by_phase: dict[str, list[tuple[Reading, str]]] = {}
        for reading in refused:
            if found := self._with_its_phase(reading.typed) or self._as_a_move(reading, readings):
                by_phase.setdefault(found[0], []).append((reading, found[1]))
        offered = [reading for each in by_phase.values() for reading, _ in each]
        questions = [self._question(title, each) for title, each in by_phase.items()]
        return [each for each in readings if each not in offered], questions

    def _with_its_phase(self, text: str) -> tuple[str, str] | None:
        """For "Next year, Percy to York" and "Percy to York next year"."""
        words = text.rstrip(".!").split()
        splits = [(words[:n], words[n:]) for n in (3, 2)] + [
            (words[-n:], words[:-n]) for n in (3, 2)
        ]
        for heading, rest in ((" ".join(a), " ".join(b).strip(",")) for a, b in splits):
            name = self._named(heading)
            is_later = name and self._is_to_come(name)
            if name and is_later and self._ear.may_be_a_move(rest) and not tone.is_a_bargain(rest):
                return name.title, rest
        return None

    def _as_a_move(self, reading: Reading, readings: Sequence[Reading]) -> tuple[str, str] | None:
        campaign, seat, text = self._campaign, self._seat, reading.typed
        owes_a_decision = campaign.phase.kind == "minor" and seat in deadlines.waiting_for(campaign)
        if owes_a_decision and not any(each.entries for each in readings):
            return None
        to = campaign.addressee_of_moves(seat)
        if to is None or self._ear.is_minor_business(text) or tone.is_a_bargain(text):
            return None
        is_a_move = self._ear.may_be_a_move(text) or any(
            r.entries for r in read_texts(to, [Text(text)])
        )
        return (NEXT_TURN, text) if is_a_move and not text.endswith("?") else None

    def _question(self, title: str, found: Sequence[tuple[Reading, str]]) -> Question:
        lines = tuple(line for _, line in found)
        return Question(
            typed="\n".join(reading.typed for reading, _ in found),
            reason=(
                f"This cannot count in {self._campaign.phase.title}. I can keep it as orders "
                f"ahead, and read it when {title} opens."
            ),
            choices=(f"KEEP for {title}",),
            deeds=((Deed(KEEP.name, (title, str(self._campaign.phase_number)), lines),),),
        )

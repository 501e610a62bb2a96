"""What an order under a condition comes to: now, after the moves, or in a later phase."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import Any

from judge.rules.armies.board import Unit
from judge.rules.armies.conditions.condition import OF_THE_MOVES, Condition, by_the_position, folded
from judge.rules.armies.conditions.plans import is_a_retreat, is_an_adjustment
from judge.rules.armies.conditions.sentences import MAY_HAVE_ONE, is_whole_in_itself
from judge.rules.armies.conditions.statements import Statement, statements
from judge.rules.armies.conditions.wording import read_condition
from judge.rules.armies.orders import Remove, Retreat
from judge.rules.battles.battle import Claim
from judge.rules.orders import Illegal, Problem, Reading

Read = Callable[[Sequence[str]], list[Reading]]

_CANONICAL = re.compile(r"IF (.+?) THEN (.+)")
_TOO_LATE = (
    "I can test how the moves came out only for retreats and builds that are sent with them."
)


class Branches:
    """A game's `branches`, with its kind of `plans.Conditional` and any order not to retreat."""

    def __init__(
        self,
        conditional: Callable[[str, str, Any], Any],
        disband: Callable[[Unit], Any] | None = None,
    ) -> None:
        self._conditional, self._disband = conditional, disband

    def of_a_line(
        self, view: Any, line: str, read: Callable[[str], Sequence[Reading]]
    ) -> list[Reading]:
        """For a conditional order's own text. Any other line gives none."""
        if not (view.seat and (match := _CANONICAL.fullmatch(line))) or match[2].startswith("IF "):
            return []
        try:
            condition = read_condition(view, view.seat, match[1])
        except Illegal:
            return []
        return self._under(view, condition, line, read(match[2]))

    def of_a_letter(self, view: Any, lines: Sequence[str], read: Read) -> list[Reading] | None:
        """None if no line has a condition."""
        if not (view.seat and any(map(MAY_HAVE_ONE.search, lines))):
            return None
        found = [(s, self._readings(view, s, read)) for s in statements(view, view.seat, lines)]
        if all(readings is None for _, readings in found):
            return None
        whole: list[Reading] = []
        for is_plain, run in groupby(found, key=lambda each: each[1] is None):
            some = list(run)
            plain = read([statement.typed for statement, _ in some]) if is_plain else []
            whole += plain + [reading for _, readings in some for reading in readings or ()]
        return whole

    def _readings(self, view: Any, statement: Statement, read: Read) -> list[Reading] | None:
        if statement.fault:
            return [Reading(statement.typed, problem=Problem(statement.fault))]
        parts = [(condition, read([line])) for condition, line in statement.branches]
        entries = [e for _, readings in parts for r in readings for e in r.entries or [None]]
        are_plans = all(is_a_retreat(entry) or is_an_adjustment(entry) for entry in entries)
        if parts and (statement.is_in_form or (are_plans and all(r for _, r in parts))):
            return [r for c, some in parts for r in self._under(view, c, statement.typed, some)]
        # Read with its neighbours, it would cast doubt on the move before it.
        if is_whole_in_itself(statement.typed) and any(r.problem for r in read([statement.typed])):
            return [Reading(statement.typed, problem=Problem(_not_followed(view)))]
        return None

    def _under(
        self, view: Any, condition: Condition, typed: str, readings: Sequence[Reading]
    ) -> list[Reading]:
        """A refusal offers no other order, since that would be taken with no condition."""
        entries = [self._meant(view, condition, e) for each in readings for e in each.entries]
        now = folded(condition, partial(by_the_position, view))
        waits = [entry for entry in entries if _is_early(view, entry)]
        is_of_the_moves = any(test.op in OF_THE_MOVES for test in condition.tests())
        # A line that was kept for this phase was written before the last moves.
        was_kept = typed.startswith(f"IF {condition.text} THEN ")
        is_blind = view.stage == "movement" and entries != waits and not was_kept
        is_of_the_moves |= is_blind and any(test.is_to_come for test in condition.tests())
        problem = next((reading.problem for reading in readings if reading.problem), None)
        is_idle = (
            now is False and not waits and not re.match(r"(?i).*\b(build|retreat|remove)", typed)
        )
        if is_of_the_moves and (entries != waits or view.stage == "retreats"):
            problem = Problem(_TOO_LATE)
        elif is_idle:
            problem = None
        elif any(isinstance(entry, Claim) for entry in entries) or (waits and entries != waits):
            problem = Problem(
                "Under a condition, give each order a line of its own, and no report."
            )
        if problem:
            return [Reading(typed, problem=Problem(problem.reason))]
        if waits:
            return [Reading(typed, tuple(self._waiting(condition, plan) for plan in waits))]
        if now is not True:
            order = " ".join(dict.fromkeys(reading.typed for reading in readings)) or typed
            return [Reading(order, notes=(f"Only if {condition.meaning}, which is not so.",))]
        notes = (*(n for r in readings for n in r.notes), f"It counts, as {condition.meaning}.")
        return [Reading(typed, tuple(entries), notes=notes if entries else ())]

    def _meant(self, view: Any, condition: Condition, entry: Any) -> Any:
        """To disband a unit if it is dislodged is to give up its retreat, and no removal."""
        beaten = [test.space for test in condition.tests() if test.op == "dislodged"]
        is_of_one = isinstance(entry, Remove) and entry.space in beaten and view.stage == "movement"
        unit = view.unit_at(entry.space) if is_of_one else None
        return self._disband(unit) if self._disband and unit and unit.power == view.seat else entry

    def _waiting(self, condition: Condition, plan: Any) -> Any:
        is_idle = isinstance(plan, Retreat) and condition.op == "dislodged"
        is_idle = is_idle and plan.space == condition.space
        return plan if is_idle else self._conditional(condition.text, condition.meaning, plan)

    def ahead(self, view: Any, lines: Sequence[str]) -> Iterator[Reading]:
        """The lines to keep for a later phase, each with its condition in it and in its notes."""
        for statement in statements(view, view.seat, lines):
            try:
                if statement.fault:
                    raise Illegal(statement.fault)
                if not statement.branches and (match := _CANONICAL.fullmatch(statement.typed)):
                    read_condition(view, view.seat, match[1])
                kept = [_kept(view, *branch) for branch in statement.branches]
                yield from kept or [Reading(statement.typed)]
            except Illegal as illegal:
                yield Reading(statement.typed, problem=illegal.problem)


def _not_followed(view: Any) -> str:
    home = next(iter(view.scenario.homes(view.seat)), min(view.scenario.cities))
    prize = min(view.scenario.cities, key=lambda city: (city in view.cities, city))
    return (
        "I cannot follow this condition, or what hangs on it, so I have taken none of it. I can "
        "test who takes a space, a move's success, a unit's defeat, and how many builds you have: "
        f'"If I take {prize}, build A {home}".'
    )


def _is_early(view: Any, entry: Any) -> bool:
    if is_a_retreat(entry):
        return view.stage in ("movement", "battles")
    return is_an_adjustment(entry) and view.stage != "adjustments"


def _kept(view: Any, condition: Condition, line: str) -> Reading:
    def by_its_end(test: Condition) -> Condition:
        """Whether a move has succeeded will show, if its power has no unit there now."""
        there = Condition("in", power=test.power, space=test.space)
        if test.op == "succeeds" and not by_the_position(view, there):
            return there
        if test.op in OF_THE_MOVES:
            raise Illegal(f"{_TOO_LATE} Say where a unit must be, as in IF {there.text}.")
        return test

    later = folded(condition, by_its_end)
    assert isinstance(later, Condition)
    return Reading(f"IF {later.text} THEN {line}", notes=(f"If {later.meaning}: {line}",))

"""The position as plain JSON, for `show`, the sandbox and the GM's edits."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.errors import Refusal
from judge.games.alto_peru.figures import FIRST_PROCLAMATION, SHAKEN, STEADY
from judge.games.alto_peru.scenario import Scenario
from judge.games.alto_peru.state import BreakPoint, PublicState, Stage, State
from judge.rules.validation import convert
from judge.rules.wording import hint

_STAGES: dict[str, Stage] = {"B": "battle", "A": "action", "P": "proclamation", "E": "end"}

BySeat = dict[str, Annotated[int, Meta(ge=0)]]


class _Position(Struct, frozen=True):
    phase: str
    winner: str | None = None
    tokens: BySeat = {}
    uncontrolled: int | None = None
    demoralisation: BySeat = {}
    proclamations: BySeat = {}
    break_points: BySeat = {}


def position(state: PublicState) -> dict[str, Any]:
    return {
        "phase": state.code,
        "winner": state.winner,
        "tokens": dict(state.tokens),
        "uncontrolled": state.uncontrolled,
        "demoralisation": dict(state.demoralisation),
        "proclamations": dict(state.proclamations),
        "break_points": {seat: point.elements for seat, point in state.break_points.items()},
    }


def amend(state: State, patch: Mapping[str, Any]) -> State:
    wanted = convert({"phase": state.code, **patch}, _Position)
    code = re.fullmatch(r"([BAPE])([1-9][0-9]{0,3})", wanted.phase.upper())
    if code is None:
        raise Refusal(f'phase is "{wanted.phase}", but one like B2, A2 or P2 was expected.')
    stage, scenario = _STAGES[code[1]], state.scenario
    winner = wanted.winner if "winner" in patch or stage == "battle" else state.winner
    amended = replace(
        state,
        battle=int(code[2]),
        stage=stage,
        winner=None if winner is None else _seat(scenario, winner),
        tokens=state.tokens | _by_seat(scenario, wanted.tokens),
        demoralisation=state.demoralisation | _by_seat(scenario, wanted.demoralisation),
        proclamations=state.proclamations | _by_seat(scenario, wanted.proclamations),
        break_points=_break_points(state, int(code[2]), _by_seat(scenario, wanted.break_points)),
    )
    _check_phase(amended)
    _check_tokens(amended, wanted.uncontrolled)
    # An order written for one battle must not be carried out after another.
    plans = {s: p for s, p in state.plans.items() if amended.battle_for(s) == state.battle_for(s)}
    return replace(amended, plans=plans)


def _seat(scenario: Scenario, name: str) -> str:
    seat = scenario.names.find(name)
    if seat is None:
        raise Refusal(f'there is no side called "{name}". {hint(name, scenario.seats)}')
    return seat


def _by_seat(scenario: Scenario, counts: BySeat) -> dict[str, int]:
    return {_seat(scenario, name): count for name, count in counts.items()}


def _break_points(state: State, battle: int, wanted: dict[str, int]) -> dict[str, BreakPoint]:
    """A roll is kept only while it still explains the break-point."""
    points = {
        seat: point if battle == state.battle else BreakPoint(point.elements)
        for seat, point in state.break_points.items()
    }
    for seat, elements in wanted.items():
        if elements not in (SHAKEN, STEADY):
            raise Refusal(f"a break-point is {SHAKEN} or {STEADY} elements, not {elements}.")
        if elements != points[seat].elements:
            points[seat] = BreakPoint(elements)
    return points


def _check_phase(state: State) -> None:
    if state.stage == "battle" and state.winner:
        raise Refusal(
            f"in {state.code} the battle is still open, so it has no winner. "
            f'Give the phase "A{state.battle}" as well.'
        )
    if state.stage != "battle" and not state.winner:
        raise Refusal(f"{state.code} follows a victory, so give the winner as well.")
    if state.stage == "proclamation" and not state.may_proclaim_after(state.battle):
        raise Refusal(
            f"there is no phase {state.code}: proclamations start with "
            f"battle {FIRST_PROCLAMATION}, and only if victory is by proclamation."
        )


def _check_tokens(state: State, uncontrolled: int | None) -> None:
    held, total = sum(state.tokens.values()), state.scenario.all_tokens
    if held > total:
        raise Refusal(f"the sides hold {held} tokens, but there are only {total}.")
    if uncontrolled not in (None, state.uncontrolled):
        raise Refusal(
            f"the sides hold {held} of the {total} tokens, so uncontrolled is {total - held}, "
            f"not {uncontrolled}. Change tokens, and leave uncontrolled out."
        )
    if state.options.victory == "tokens" and state.stage != "end" and 0 in state.tokens.values():
        raise Refusal("with victory by tokens, each side needs at least one to play on.")

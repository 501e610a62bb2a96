"""Adjudicates what-if cases, with no home and no mail."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from judge.campaign.core.options import named_seat, split_options
from judge.campaign.core.scenario_files import scenario_text
from judge.decoding import decode
from judge.errors import Refusal
from judge.games import parsed_scenario
from judge.rules.caretaker import play_letters, trial_seats
from judge.rules.dice import Dice, LoadedDice, Roll, derive_seed
from judge.rules.events import Event, plain
from judge.rules.game import AnyGame

_LINE = re.compile("^.*", re.MULTILINE)


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    phase: str | None = None
    orders: dict[str, list[str]] = {}
    expect: dict[str, Any] = {}


class Case(Struct, frozen=True):
    id: str | int = ""
    scenario: str | None = None
    seats: list[str] = []
    options: dict[str, Any] = {}
    dice: list[int] = []
    position: dict[str, Any] = {}
    steps: list[Step] = []


class LineProblem(Struct, frozen=True):
    seat: str
    line: str
    reason: str
    suggestion: str | None


class StepResult(Struct, frozen=True, kw_only=True):
    phase: str
    skipped: bool = False
    state: Any
    position: dict[str, Any]
    problems: tuple[LineProblem, ...] = ()
    events: tuple[Event, ...] = ()
    rolls: tuple[Roll, ...] = ()
    mismatches: tuple[str, ...] = ()


def try_cases(game: AnyGame, content: bytes, *, as_json: bool) -> Iterator[tuple[str, list[str]]]:
    """What to print for each case, and each way in which it was not as expected."""
    sandbox = Sandbox(getattr(game, "in_brief", game) if as_json else game)
    cases = read_cases(decode(content))
    del content  # The file may be large, and its text is enough.
    for number, case in cases:
        where = f"line {number}" + (f" ({case.id})" if case.id != "" else "")
        kept: list[Any] = []
        failures: list[str] = []
        try:
            for step in sandbox.steps(case):
                failures += [f"{where}, {step.phase}: {each}" for each in step.mismatches]
                # A long case's states and events are let go at once, if they are not to be told.
                kept.append(
                    {"position": step.position, "problems": step.problems} if as_json else step
                )
        except Refusal as refusal:
            yield "", [f"{where}: {refusal}"]
            continue
        if as_json:
            yield msgspec.json.encode({"id": case.id, "steps": kept}).decode() + "\n", failures
        else:
            yield _in_words(game, where, kept), failures


def _in_words(game: AnyGame, where: str, steps: list[StepResult]) -> str:
    from judge.reports.render import renderer
    from judge.reports.structure import plain_text

    words = renderer()
    told = [(step, words.events(game.name, plain(step.events))) for step in steps]
    views = [game.view(step.state, None) for step in steps[-1:]]
    position = "".join(words.text(f"{game.name}/position.txt", view=view) for view in views)
    return plain_text(words.text("sandbox.txt", where=where, told=told, position=position)) + "\n\n"


def read_cases(text: str) -> Iterator[tuple[int, Case]]:
    """Each case, with the number of its first line. One may be spread over several lines."""
    pending: list[str] = []
    first = 0
    for number, line in enumerate((found[0] for found in _LINE.finditer(text)), start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if pending and line.startswith("{"):
            break
        first = first if pending else number
        pending.append(line)
        if not line.rstrip().endswith("}"):
            continue
        try:
            case = _decode(pending, first)
        except EOFError:
            continue
        yield first, case
        pending = []
    if pending:
        raise Refusal(f"line {first}: this case is not complete JSON. Is a closing brace missing?")


def _decode(lines: list[str], first: int) -> Case:
    try:
        return msgspec.json.decode("\n".join(lines), type=Case)
    except (msgspec.DecodeError, RecursionError) as error:
        if "truncated" in str(error):
            raise EOFError from None
        raise Refusal(f"line {first}: {str(error).replace('`$.', '`')}") from None


class Sandbox:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._scenarios: dict[str | None, Any] = {}
        self._defaults = split_options(game, {})

    def play(self, case: Case) -> list[StepResult]:
        return list(self.steps(case))

    def steps(self, case: Case) -> Iterator[StepResult]:
        game = self._game
        settings, options = split_options(game, case.options) if case.options else self._defaults
        hidden = Dice(derive_seed(str(case.id), "hidden"))
        state = self._opening(case, options, Dice(derive_seed(str(case.id), "setup"), hidden))
        values = list(case.dice)
        for number, step in enumerate(case.steps):
            code = game.phase(state).code
            if (step.phase or code).upper() != code.upper() or game.outcome(state):
                position = game.position(game.view(state, None))
                yield StepResult(
                    phase=step.phase or code, skipped=True, state=state, position=position
                )
                continue
            dice = LoadedDice(values, derive_seed(str(case.id), f"step/{number}"), hidden)
            result = self._step(state, code, step, dice, settings.battles == "dice")
            state = result.state
            yield result

    def _opening(self, case: Case, options: Any, dice: Dice) -> Any:
        game = self._game
        if case.scenario not in self._scenarios:
            self._scenarios[case.scenario] = parsed_scenario(
                game, scenario_text(game, case.scenario)
            )
        scenario = self._scenarios[case.scenario]
        seats = case.seats or trial_seats(game.seating(scenario))
        state, _ = game.setup(scenario, seats, options, dice)
        return game.amend(state, case.position) if case.position else state

    def _step(
        self, state: Any, code: str, step: Step, dice: Dice, dice_battles: bool
    ) -> StepResult:
        game = self._game
        seats = game.seats(state)
        letters: dict[str, Sequence[str]] = {
            seat if seat in seats else named_seat(seat, seats): lines
            for seat, lines in step.orders.items()
        }
        turn = play_letters(game, state, letters, dice, dice_battles=dice_battles)
        position = game.position(game.view(turn.played.state, None))
        return StepResult(
            phase=code,
            state=turn.played.state,
            position=position,
            problems=tuple(
                LineProblem(seat, each.typed, each.problem.reason, each.problem.suggestion)
                for seat, readings in turn.refused.items()
                for each in readings
                if each.problem
            ),
            events=turn.played.events,
            rolls=dice.rolls,
            mismatches=tuple(
                f"{key}: expected {_json(wanted)}, but got {_json(position.get(key))}"
                for key, wanted in step.expect.items()
                if key not in position or position[key] != wanted
            ),
        )


def _json(value: object) -> str:
    return msgspec.json.encode(value, order="sorted").decode()

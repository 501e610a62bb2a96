"""The club game's side of `judge.rules.home_made`."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from judge.games.club import chronicle, position
from judge.games.club.book import differences, markdown
from judge.games.club.editing import canvas
from judge.games.club.file.load import load_scenario
from judge.games.club.reading import free_orders, read
from judge.games.club.revising import check_fit
from judge.games.club.state import State
from judge.games.club.view import View
from judge.rules.enclosures import for_the_game
from judge.rules.home_made import Patch
from judge.rules.orders import Problem, Reading

_IN_CAPITALS = re.compile(r"(MOVE|HOLD|ATTACK|RECRUIT|SUPPORT|SPLIT|MERGE|FORCE) ")


def has_secrets(state: State) -> bool:
    return bool(state.scenario.has_secrets or state.rules.has_secrets)


def position_to_edit(view: View) -> dict[str, Any]:
    return position.position(view, in_full=True)


def takes_newcomers(state: State) -> bool:
    rules = state.rules
    return rules.takes_late_joiners and len(state.world.things["side"]) < rules.most_sides


def admission(seat: str) -> Patch:
    return {"sides": {seat: {}}}


def answer(seat: str, words: str) -> Patch:
    return {"answers": {seat: words}}


def revision(state: State, text: str, is_at_once: bool) -> tuple[Patch, list[str]]:
    new = load_scenario(for_the_game(text))
    check_fit(state.rules, new, state.world)
    return {"rules" if is_at_once else "next_rules": text}, differences(state.rules, new)


def revised_key(patch: Mapping[str, Any]) -> str | None:
    return next((key for key in ("rules", "next_rules") if key in patch), None)


def rule_book(view: View) -> str:
    return markdown(view.scenario)


def bar_to_press(view: View) -> str | None:
    if view.scenario.sight and view.scenario.sight.couriers and view.world.stage != "end":
        return "Messages go by courier here. Write COURIER, a side, a colon and your words."
    return None


def gathered(view: View, readings: Sequence[Reading]) -> list[Reading]:
    """A line that is nearly an order goes to the umpire, and is asked about too."""
    if not (view.scenario.has_umpire and view.world.stage == "orders"):
        return list(readings)
    found = []
    for reading in readings:
        is_illegal = any(type(each.problem) is Problem for each in read(view, reading.typed))
        if reading.entries or is_illegal or not reading.typed.strip():
            found.append(reading)
            continue
        is_near = reading.problem and (
            reading.problem.suggestion or _IN_CAPITALS.match(reading.typed)
        )
        found += [free_orders(view, reading.typed, reading.typed), *[reading] * bool(is_near)]
    return found


def late_orders(seat: str, texts: Sequence[str]) -> Patch:
    return {"sealed": {seat: list(texts)}}


def edited(text: str, action: Mapping[str, Any]) -> str:
    from judge.games.club.editing import acts

    return acts.edited(text, action)


never_used = chronicle.never_used
board_to_edit = canvas.board_to_edit

"""The position as plain JSON, for `show`, the sandbox and the GM's edits."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from judge.errors import Refusal
from judge.games.club.facts import Facts
from judge.games.club.file.load import load_scenario
from judge.games.club.file.section import cleaned, is_a_name
from judge.games.club.orders import Order
from judge.games.club.phases import phase_of
from judge.games.club.reading import read
from judge.games.club.revising import carry_over, check_fit
from judge.games.club.scenario import MOST_TURNS
from judge.games.club.start import side_at_the_start
from judge.games.club.state import State
from judge.games.club.values import (
    FLAG,
    NUMBER,
    Counter,
    Stored,
    Thing,
    Type,
    as_json,
    flag_in,
    key_of,
    number_in,
    spelt_as_in,
    stored,
)
from judge.games.club.view import View, view
from judge.rules.enclosures import for_the_game
from judge.rules.events import plain
from judge.rules.wording import hint

_ALWAYS_SHOWN = ("wins", "draws", "defeats", "owner", "at", "type", "strength", "step")
_BOOKKEEPING = ("explored", "came_from", "moved", "forced", "fought", "retreated", "lost")
_FOLLOW_FROM_THE_REST = ("scores", "battles", "sightings", "hand")


def position(view: View, *, in_full: bool = False) -> dict[str, Any]:
    """`in_full` has an entry for all that the GM could edit, though it is as at the start."""
    facts, world, scenario = view.facts, view.world, view.scenario
    is_seen = scenario.sight is None or view.seat is not None or view.sees_all

    def entry(kind: str, name: str) -> dict[str, Any]:
        return dict(_values(facts, Thing(kind, name), in_full=in_full))

    found: dict[str, Any] = {"phase": phase_of(facts).code}
    if scenario.has_map and is_seen:
        owners = {place: facts.place_owner(place) for place in scenario.board.places}
        found["owners"] = {place: side for place, side in owners.items() if side or in_full}
        found["places"] = {p: e for p in scenario.board.places if (e := entry("place", p))}
    found["campaign"] = entry("campaign", "")
    found["sides"] = {side: entry("side", side) for side in world.things["side"]}
    found["scores"] = {side: as_json(facts.score(side)) for side in view.scores}
    found["alliances"] = [list(members) for members in world.alliances]
    found["armies"] = {army: entry("army", army) for army in world.things["army"]}
    found["units"] = {unit: entry("unit", unit) for unit in world.things["unit"]}
    found["battles"] = [clash.name for clash in world.clashes]
    known = world.known.get(view.seat or "")
    found["sightings"] = plain(known.sightings) if known else []
    found["hand"] = list(world.hands.get(view.seat or "", ()))
    always = ["owners", *["armies"] * bool(scenario.armies and is_seen)]
    return {key: value for key, value in found.items() if value or key in always}


def _values(facts: Facts, thing: Thing, *, in_full: bool) -> Iterator[tuple[str, Any]]:
    own = facts.world.things[thing.kind].get(thing.name, {})
    for key, counter in facts.scenario.counters[thing.kind].items():
        if counter.is_computed or key in _BOOKKEEPING or (thing.kind, key) == ("place", "owner"):
            continue
        is_usual = thing.kind != "place" and (counter.origin != "judge" or key in _ALWAYS_SHOWN)
        is_shown = key in own or ((is_usual or in_full) and facts.may_read(thing, counter))
        if is_shown and not (in_full and key in ("briefing", "looks")):
            yield key, as_json(facts.get(thing, key))


def amend(state: State, patch: Mapping[str, Any]) -> State:
    """`owners`, `armies` and `units` are replaced. Counters that are left out stay as they are."""
    state = replace(state, world=state.world.copy())
    for key in ("rules", "next_rules"):
        if key in patch:
            state = _with_rules(state, str(patch[key]), is_at_once=key == "rules")
    editor = _Editor(Facts(state.rules, state.world))
    for side, texts in patch.get("sealed", {}).items():
        _add_to_the_sealed(state, side, texts)
    order = ("sides", "owners", "places", "campaign", "armies", "units", "alliances", "answers")
    for key in patch:
        if key not in (*order, "phase", "rules", "next_rules", "sealed", *_FOLLOW_FROM_THE_REST):
            raise Refusal(f'the position has no key "{key}". {hint(key, ("phase", *order[:-1]))}')
    for key in filter(patch.__contains__, order):
        if not isinstance(patch[key], list if key == "alliances" else Mapping):
            raise Refusal(f"{key} should be a {'list' if key == 'alliances' else 'table'}.")
        getattr(editor, key)(patch[key])
    if "phase" in patch:
        editor.phase(str(patch["phase"]).upper())
    return replace(state, world=state.world.copy())


def _with_rules(state: State, bundle: str, *, is_at_once: bool) -> State:
    text = for_the_game(bundle)
    check_fit(state.rules, load_scenario(text), state.world)
    if not is_at_once:
        return replace(state, next_rules_text=text)
    carry_over(load_scenario(text), state.world)
    return replace(state, rules_text=text, next_rules_text="")


def _add_to_the_sealed(state: State, side: str, texts: list[str]) -> None:
    readings = (each for text in texts for each in read(view(state, side), text))
    new = [entry for each in readings for entry in each.entries if isinstance(entry, Order)]
    keys = {order.key for order in new} - {None}
    old = (order for order in state.world.sealed.get(side, ()) if order.key not in keys)
    state.world.sealed[side] = [*old, *new]


class _Editor:
    def __init__(self, facts: Facts) -> None:
        self._facts, self._world, self._things = facts, facts.world, facts.world.things

    def phase(self, code: str) -> None:
        world = self._world
        if code == phase_of(self._facts).code:
            return
        if not ((turn := re.fullmatch(r"T([1-9][0-9]{0,2})", code)) and int(turn[1]) <= MOST_TURNS):
            raise Refusal(f'phase is "{code}", but it can be set only to orders, such as "T3".')
        world.turn = int(turn[1])
        if world.stage in ("draft", "orders"):
            world.stage, world.awaited = "orders", world.awaited or self._facts.live_sides
            world.queue = world.queue or self._facts.live_sides

    def sides(self, table: Mapping[str, Any]) -> None:
        scenario, sides = self._facts.scenario, self._things["side"]
        for name, values in table.items():
            if key_of(name) not in map(key_of, sides):
                if len(sides) >= scenario.most_sides or scenario.track or not is_a_name(name):
                    raise Refusal(f'there is no side called "{name}", and no room for it.')
                if scenario.sides and not scenario.takes_late_joiners:
                    raise Refusal(f'there is no side called "{name}". {hint(name, sides)}')
                sides[name] = side_at_the_start(scenario, name)
                self._world.newcomers.append(name)
            self._set(Thing("side", self._named("side", name)), values)
        if circling := self._facts.side_in_a_circle():
            raise Refusal(f"the overlords of {circling} would go round in a circle.")

    def owners(self, table: Mapping[str, Any]) -> None:
        wanted = {self._named("place", place): side for place, side in table.items()}
        for place in self._facts.scenario.board.places:
            self._set(Thing("place", place), {"owner": wanted.get(place)})

    def places(self, table: Mapping[str, Any]) -> None:
        for place, values in table.items():
            self._set(Thing("place", self._named("place", place)), values)

    def campaign(self, values: Mapping[str, Any]) -> None:
        self._set(Thing("campaign", ""), values)

    def armies(self, table: Mapping[str, Any]) -> None:
        """An army that is at nowhere is removed, with its units."""
        self._replace("army", "at", table)
        units = self._things["unit"]
        self._things["unit"] = {
            n: u for n, u in units.items() if u.get("army") in (None, *self._things["army"])
        }

    def units(self, table: Mapping[str, Any]) -> None:
        self._replace("unit", "type", table)

    def _replace(self, kind: str, needed: str, table: Mapping[str, Any]) -> None:
        things = self._things[kind]
        if table and needed not in self._facts.scenario.counters[kind]:
            raise Refusal(f"the rules have no place for {Type(kind)}.")
        kept = {
            n: v
            for n, v in table.items()
            if not isinstance(v, Mapping) or v.get(needed, n in things)
        }
        for name in [each for each in things if each not in kept]:
            del things[name]
        for name, values in table.items():
            if name not in kept and isinstance(values, Mapping) and needed not in values:
                raise Refusal(f'the new {kind} {name} needs "{needed}".')
            if not is_a_name(str(Thing(kind, name))):
                raise Refusal(f'"{name}" cannot name {Type(kind)}.')
            if name in kept:
                if kind == "unit" and name not in things and isinstance(values, dict):
                    values = {"owner": name.partition("/")[0]} | values
                self._set(Thing(kind, name), values)

    def alliances(self, listed: list[Any]) -> None:
        members = (each.split(" and ") if isinstance(each, str) else each for each in listed)
        self._world.alliances = [[self._named("side", str(s)) for s in each] for each in members]

    def answers(self, table: Mapping[str, Any]) -> None:
        for side, words in table.items():
            self._world.answers.setdefault(self._named("side", side), []).append(
                cleaned(str(words))
            )

    def _set(self, thing: Thing, values: object) -> None:
        counters = self._facts.scenario.counters[thing.kind]
        if not isinstance(values, Mapping):
            raise Refusal(f"{thing} should have a table of counters.")
        is_new = thing.kind in ("army", "unit") and thing.name not in self._things[thing.kind]
        for name, value in values.items():
            counter = counters.get(key_of(name))
            if counter is None or counter.is_computed:
                raise Refusal(
                    f'{thing or "the campaign"} has no counter "{name}". {hint(name, counters)}'
                )
            if is_new or value != as_json(self._facts.get(thing, counter.key)):
                own = self._things[thing.kind].setdefault(thing.name, {})
                own[counter.key] = self._stored(thing, counter, value)

    def _stored(self, thing: Thing, counter: Counter, value: object) -> Stored:
        if counter.holds.is_thing:
            return None if value is None else self._named(counter.holds.base, str(value))
        found: Any = cleaned(str(value or ""))
        if counter.holds in (NUMBER, FLAG):
            found = number_in(value) if counter.holds == NUMBER else flag_in(value)
        if counter.choices and found:
            found = spelt_as_in(counter.choices, found)
        if found is None or (counter.holds == NUMBER and counter.bounded(found) != found):
            raise Refusal(f"{counter.label} of {thing or 'the campaign'} cannot be {value}.")
        return stored(found)

    def _named(self, kind: str, name: str) -> str:
        known = self._facts.scenario.board.places if kind == "place" else self._things[kind]
        found = name if name in known else spelt_as_in(known, name)
        if found is None:
            raise Refusal(f'there is no {kind} called "{name}". {hint(name, known)}')
        return found

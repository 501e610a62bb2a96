"""Reads a whole rules file, part by part, and refuses it with all its faults at once."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, get_args

from judge.errors import Refusal
from judge.games.club.board import Values
from judge.games.club.file import forces
from judge.games.club.file.counters import Counters
from judge.games.club.file.deeds import read_deeds
from judge.games.club.file.games import BattleReader, TrackReader
from judge.games.club.file.logic import Logic
from judge.games.club.file.moments import A_SIDE
from judge.games.club.file.places import BoardReader
from judge.games.club.file.rules import read_rules
from judge.games.club.file.section import File, Section
from judge.games.club.file.source import Source
from judge.games.club.formulas.glossary import Glossary
from judge.games.club.scenario import (
    MOST_SIDES,
    MOST_TURNS,
    Attacks,
    Force,
    Scenario,
    SideEntry,
    Start,
    Turns,
    Victory,
)
from judge.games.club.values import FLAG, NUMBER, PLACES, Counter, key_of, number_in, stored
from judge.rules.enclosures import opened
from judge.rules.faults import Faults
from judge.rules.maps.scene import Colour

FORMAT = 1
LONGEST_FILE = 300_000
_ORDERS = ("together", "fixed", "diced", "weakest first")
_PAIRINGS = ("round robin", "swiss", "rank", "random")
_NO_SIDES_NAMES = ("draw", "nobody", "none", "neutral", "gm", "all")
_NEEDS = {
    **dict.fromkeys(["attacks", "armies", "start"], "places"),
    **dict.fromkeys(["sieges", "supply", "sight"], "armies"),
    "rosters": "units",
}


@lru_cache(maxsize=16)
def load_scenario(text: str) -> Scenario:
    with Faults() as faults:
        return read_scenario(text, faults)


def read_scenario(text: str, faults: Faults) -> Scenario:
    """As much of it as can be read, in spite of the faults."""
    written, enclosures = opened(text)
    if len(written) > LONGEST_FILE:
        raise Refusal(f"a rules file may have {LONGEST_FILE:,} characters. Put places in a CSV.")
    source = Source(written, faults)
    if not written.strip():
        faults.add("it is empty. Start from a recipe: judge scenario export club")
    file, scenario = File(source, enclosures.tables), Scenario(picture=enclosures.picture)
    # A refusal here follows a fault that has been noted, and after which nothing can be judged.
    with suppress(Refusal):
        _Reader(Section(file, source.data), scenario).read()
        for section in file.sections:
            section.close()
    file.report(faults)
    return scenario


class _Reader:
    def __init__(self, top: Section, scenario: Scenario) -> None:
        self._top, self._scenario = top, scenario
        self._parts = _parts(top)
        self._counters = Counters(top, self._parts)
        scenario.counters = self._counters.by_kind

    def read(self) -> None:
        top, scenario, counters = self._top, self._scenario, self._counters
        self._read_heading()
        self._read_sides()
        scenario.turns = _turns(top.section("turns", "count"))
        scenario.board = BoardReader(top, counters).read()
        track = top.has("track") and TrackReader(top.section("track"), scenario.board, counters)
        types = forces.read_unit_types(top, counters)
        at_start = forces.read_forces(top, counters, types)
        counters.settle_names({"side": scenario.sides, "place": scenario.board.places})
        battle = BattleReader(top.section("battle"), self._parts)
        logic = Logic(top, counters, self._glossary(types, battle.results))
        self._read_victory(top.section("victory", "score"), logic)
        scenario.track = track.read(scenario.sides) if track else None
        scenario.most_sides = 2 if track else scenario.most_sides
        scenario.battle = battle.read(logic)
        self._read_games(logic)
        self._read_forces(logic, types, at_start)
        scenario.rules = read_rules(top, logic, battle.scopes, self._parts)
        scenario.computed = logic.computed
        self._check_use(logic)

    def _read_heading(self) -> None:
        top, scenario = self._top, self._scenario
        if (top.whole("format", 1, 999) or FORMAT) > FORMAT:
            top.fault("format", "this file is for a newer judge. Upgrade this one.")
            raise Refusal("")
        if top.has("picture"):
            top.fault("picture", 'picture should name a PNG or JPEG file, like "map.png".')
        scenario.title = top.line("title") or scenario.title
        scenario.played_with, scenario.credit = top.line("played_with"), top.line("credit")
        scenario.about = top.text("about")
        scenario.draws_borders = top.flag("draw_borders", scenario.picture is None)
        scenario.draws_names = top.flag("draw_names", True)
        scenario.takes_late_joiners = top.flag("late_joiners")
        scenario.has_umpire = top.has("umpire")
        top.section("umpire")
        if (
            scenario.has_umpire
            and top.section("turns", "count").choice("order", _ORDERS) != "together"
        ):
            top.fault(
                "umpire", "an umpire needs all the orders at once. Remove `order` from [turns]."
            )

    def _read_sides(self) -> None:
        top, scenario = self._top, self._scenario
        if number_in(top.raw("sides")) is not None:
            scenario.most_sides = top.whole("sides", 2, MOST_SIDES) or MOST_SIDES
            return
        for name, entry in top.entries("sides", "a side", "team", MOST_SIDES).items():
            colour = entry.choice("colour", get_args(Colour), "") or None
            aliases = tuple(entry.names("aliases"))
            if key_of(name) in _NO_SIDES_NAMES or "umpire" in key_of(name):
                entry.fault("", f'"{name}" cannot be the name of a side. Choose another.')
            values = self._counters.values(entry, "side")
            scenario.sides[name] = SideEntry(values, aliases, colour)  # type: ignore[arg-type]
        if len(scenario.sides) == 1:
            top.fault("sides", "a campaign needs two sides or more. Add another.")

    def _glossary(self, types: dict[str, Values], results: tuple[str, ...]) -> Glossary:
        scenario, board, counters = self._scenario, self._scenario.board, self._counters
        entries = [*(place.values for place in board.places.values()), *board.kinds.values()]
        regions = sorted({str(values["region"]) for values in entries if values.get("region")})
        known = {
            ("place", "kind"): board.kinds,
            ("place", "region"): regions,
            ("unit", "type"): types,
        }
        for (on, key), choices in known.items():
            if choices and key in counters.by_kind[on]:
                counters.put(replace(counters.by_kind[on][key], choices=tuple(choices)))
        kinds = [*board.kinds, *(str(values.get("kind", "")) for values in entries)]
        words = [*kinds, *regions, *types, *results, *scenario.turns.seasons]
        things = {"place": board.places} | ({"side": scenario.sides} if scenario.sides else {})
        parts = [*self._parts, *["seasons"] * bool(scenario.turns.seasons)]
        return Glossary(counters.by_kind, parts, things, [word for word in words if word])

    def _read_victory(self, victory: Section, logic: Logic) -> None:
        scenario, counters = self._scenario, self._counters
        measure = victory.line("score")
        usual = "SUM(places.value)" if self._top.has("places") or self._top.has("grid") else ""
        if "score" not in counters.by_kind["side"]:
            seen_by: Any = "owner" if "sight" in self._parts else "all"
            counters.put(Counter("score", "side", NUMBER, 0, seen_by=seen_by, is_computed=True))
            usually = Section(self._top.file, {"score": usual or "3 * wins + draws"}, victory.path)
            counters.formulas["side", "score"] = victory if measure else usually
            usually.raw("score")
        elif key_of(measure) not in ("", "score"):
            victory.fault("score", 'a counter is called "score" too. Rename it, or remove this.')
        for on, key in list(counters.formulas):
            logic.type_of(counters.by_kind[on][key])
        named = counters.by_kind["side"].get(key_of(measure))
        places = (
            victory.one_of("places", p, "place", scenario.board.places)
            for p in victory.names("places")
        )
        ties = (logic.formula_in(victory, "ties", t, A_SIDE, NUMBER) for t in victory.lines("ties"))
        scenario.victory = Victory(
            victory.number("reach"),
            tuple(filter(None, places)),
            logic.formula(victory, "if", A_SIDE, FLAG),
            logic.formula(victory, "out", A_SIDE, FLAG),
            tuple(filter(None, ties)),
            victory.line("called") or (named.label if named else "score"),
        )

    def _read_games(self, logic: Logic) -> None:
        top, scenario = self._top, self._scenario
        start, attacks = top.section("start"), top.section("attacks")
        scenario.start = Start(
            start.whole("deal", 0, 100) or 0,
            start.whole("draft", 0, 100) or 0,
            logic.formula(start, "from", A_SIDE, PLACES),
            start.whole("apart", 0, 100) or 0,
        )
        if "attacks" in self._parts:
            rivals = attacks.choice("rivals", ("together", "in sequence", "barred"))
            scenario.attacks = Attacks(attacks.flag("must"), rivals)
        if top.has("pairings") or not self._has_games:
            scenario.pairings = top.section("pairings", "by").choice("by", _PAIRINGS)
        if top.has("league"):
            scenario.league_games = top.section("league").whole("games", 1, 5) or 1
        if top.has("alliances"):
            most = top.section("alliances").whole("most", 0, MOST_SIDES)
            scenario.largest_alliance = MOST_SIDES if most is None else most
        scenario.deeds = read_deeds(top, logic)

    @property
    def _has_games(self) -> bool:
        others = ("challenges", "league", "track", "umpire")
        return bool({"attacks", "armies"} & set(self._parts)) or any(map(self._top.has, others))

    def _read_forces(
        self, logic: Logic, types: dict[str, Values], at_start: dict[str, Force]
    ) -> None:
        top, scenario, parts = self._top, self._scenario, self._parts
        if "armies" in parts:
            armies = top.section("armies")
            strength = self._counters.by_kind["army"]["strength"]
            self._counters.put(replace(strength, start=stored(armies.number("strength") or 0)))
            scenario.armies = forces.read_armies(armies, logic, at_start, top.has("forces"))
        if "units" in parts:
            scenario.rosters = forces.read_rosters(top.section("rosters"), logic, types)
        if "sieges" in parts:
            scenario.sieges = forces.read_sieges(top.section("sieges"), logic)
        if "supply" in parts:
            scenario.supply = forces.read_supply(top.section("supply"), logic)
        if "sight" in parts:
            scenario.sight = forces.read_sight(top.section("sight"), logic)

    def _check_use(self, logic: Logic) -> None:
        logic.check_unused()
        for entry, typed, meant in self._counters.unused_figures(logic.glossary.used):
            advice = f'Did you mean "{meant}"?' if meant else "Remove it, or list it in [counters]."
            entry.fault(typed, f'no formula uses "{typed}". {advice}')


def _parts(top: Section) -> list[str]:
    """Those that bring names of their own. A map with nothing else is fought for by attacks."""
    has = top.has
    parts = ["places"] * (has("places") or has("grid") or has("track"))
    parts += ["armies"] * (has("armies") or has("forces"))
    parts += filter(has, ("track", "units", "sieges", "supply", "sight", "attacks"))
    for part, needed in _NEEDS.items():
        if (has(part) or part in parts) and needed not in parts:
            top.fault(part, f"[{part}] needs [{needed}]. Add that, or remove this.")
            parts.append(needed)
    others = ("attacks", "challenges", "pairings", "league", "track", "umpire")
    is_bare = "places" in parts and "armies" not in parts and not any(map(has, others))
    return parts + ["attacks"] * is_bare


def _turns(turns: Section) -> Turns:
    names = tuple(turns.lines("names"))
    return Turns(
        turns.whole("count", 1, MOST_TURNS) or len(names) or None,
        turns.line("called", "Turn").capitalize(),
        tuple(name[:60] for name in names),
        tuple(name[:40] for name in turns.names("seasons")),
        turns.whole("first_year", -9999, 99_999),
        turns.choice("order", _ORDERS),
    )

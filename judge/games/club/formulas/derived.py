"""What a formula can ask of a thing besides its counters."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from judge.games.club.values import ARMIES, NUMBER, PLACES, SIDES, TEXT, UNITS, Thing, Type

if TYPE_CHECKING:
    from judge.games.club.facts import Facts


class Derived(NamedTuple):
    type: Type
    of: "Callable[[Facts, str], Any]"
    """Gives names, if the type is a list of things."""
    needs: str = ""
    """The part of the file without which it means nothing."""
    is_hidden_by_fog: bool = True


def things(kind: str, names: Iterable[str]) -> tuple[Thing, ...]:
    return tuple(Thing(kind, name) for name in names)


def _open(kind: Type, of: "Callable[[Facts, str], Any]", needs: str = "") -> Derived:
    return Derived(kind, of, needs, is_hidden_by_fog=False)


_NAME = _open(TEXT, lambda _, name: name)

DERIVED: dict[str, dict[str, Derived]] = {
    "campaign": {
        "turn": _open(NUMBER, lambda facts, _: facts.world.turn),
        "year": _open(NUMBER, lambda facts, _: facts.scenario.turns.year(facts.world.turn)),
        "season": _open(
            TEXT, lambda facts, _: facts.scenario.turns.season(facts.world.turn), "seasons"
        ),
        "sides": _open(SIDES, lambda facts, _: facts.live_sides),
        "all_places": _open(PLACES, lambda facts, _: facts.scenario.board.places, "places"),
        "all_armies": Derived(ARMIES, lambda facts, _: facts.world.things["army"], "armies"),
        "all_units": Derived(UNITS, lambda facts, _: facts.world.things["unit"], "units"),
    },
    "side": {
        "name": _NAME,
        "places": Derived(PLACES, lambda facts, side: facts.owned("place", side), "places"),
        "realm": Derived(PLACES, lambda facts, side: facts.realm(side), "places"),
        "frontier": Derived(PLACES, lambda facts, side: facts.frontier(side), "places"),
        "regions": Derived(Type("text", True), lambda facts, side: facts.regions(side), "places"),
        "armies": Derived(ARMIES, lambda facts, side: facts.owned("army", side), "armies"),
        "units": Derived(UNITS, lambda facts, side: facts.owned("unit", side), "units"),
        "allies": _open(SIDES, lambda facts, side: facts.allies(side)),
        "rivals": _open(SIDES, lambda facts, side: facts.rivals(side)),
        "vassals": _open(SIDES, lambda facts, side: facts.vassals(side)),
        "opponents": Derived(SIDES, lambda facts, side: facts.world.met.get(side, ())),
        "beaten": Derived(SIDES, lambda facts, side: facts.world.beaten.get(side, ())),
        "games": Derived(NUMBER, lambda facts, s: sum(s in c.sides for c in facts.world.fixtures)),
        "rank": Derived(NUMBER, lambda facts, side: facts.rank(side)),
    },
    "place": {
        "name": _NAME,
        "neighbours": _open(PLACES, lambda facts, place: facts.scenario.board.links[place]),
        "armies_here": Derived(ARMIES, lambda facts, place: facts.armies_at(place), "armies"),
    },
    "army": {
        "name": _NAME,
        "units": Derived(UNITS, lambda facts, army: facts.units_in(army), "units"),
        "points": Derived(NUMBER, lambda facts, army: facts.army_points(army)),
    },
    "unit": {
        "name": _open(TEXT, lambda _, name: str(Thing("unit", name))),
        "points": Derived(NUMBER, lambda facts, unit: facts.unit_points(unit)),
    },
}

SYNONYMS = {"side": "owner", "place": "at", "neighbors": "neighbours", "terrain": "kind"}

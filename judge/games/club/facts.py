"""Answers questions about a world, which may be the truth or one reader's view of it."""

from collections.abc import Mapping, Set
from fractions import Fraction
from typing import Any, NamedTuple

from judge.errors import Refusal
from judge.games.club.formulas.formula import Evaluation, Failure, Formula, Occasion
from judge.games.club.formulas.working import Working, working_of
from judge.games.club.orders import Order
from judge.games.club.scenario import Deed, Scenario
from judge.games.club.state import World
from judge.games.club.values import (
    Counter,
    Number,
    Stored,
    Thing,
    key_of,
    shown,
    spelt_as_in,
    unit_name,
    whole_if_it_is,
)
from judge.rules.paths import steps_from

MOST_WORK = 3_000_000
"""Items that formulas may go through in one phase, which takes a few seconds."""
UNKNOWN = "unknown"
Names = Mapping[str, Any]
_NO_OCCASION = Occasion()


class RuleFailed(Refusal):
    """The file cannot be played as it stands."""


class Worked(NamedTuple):
    """A value, and how it came about. One with no formula needs no working."""

    value: Any
    formula: Formula | None = None
    notes: Mapping[int, Any] = {}
    secrets: Set[str] = frozenset()
    has_rolled: bool = False

    @property
    def working(self) -> Working:
        return working_of(self.formula, self.notes) if self.formula else ()


class Facts:
    def __init__(self, scenario: Scenario, world: World) -> None:
        self.scenario: Scenario = scenario
        self.world: World = world
        self._work_left = MOST_WORK
        self.targets: dict[tuple[str, str, str], list[str]] = {}
        """Those of each deed, by verb, side and army. Play empties it when the world may differ."""
        self._steps: dict[str, dict[str, int]] = {}

    # Formulas

    def value(self, formula: Formula, names: Names, occasion: Occasion = _NO_OCCASION) -> Any:
        return self._run(formula, Evaluation(self, dict(names), occasion))

    def for_side(self, formula: Formula, side: str) -> Any:
        return self.value(formula, {"side": side_called(side)})

    def for_place(self, formula: Formula, place: str) -> Any:
        return self.value(formula, self.names_of(Thing("place", place)))

    def for_army(self, formula: Formula, army: str) -> Any:
        return self.value(formula, self.names_of(Thing("army", army)))

    def worked(self, formula: Formula, names: Names, occasion: Occasion = _NO_OCCASION) -> Worked:
        notes: dict[int, Any] = {}
        value = self._run(formula, working := Evaluation(self, dict(names), occasion, notes))
        return Worked(value, formula, notes, working.secrets, working.has_rolled)

    def _run(self, formula: Formula, working: Evaluation) -> Any:
        try:
            self.spend(1)
            return formula.part.run(working)
        except (Failure, ZeroDivisionError) as error:
            what = str(error) if isinstance(error, Failure) else "divides by zero"
            side = working.names.get("side")
            whose = f" for {side}" if side else ""
            raise failed(f'{formula.where}: "{formula.source}" {what}{whose}') from None

    def spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise Failure(f"takes the phase past its limit of {MOST_WORK:,} steps")

    def roll(self, sides: int, occasion: Occasion) -> int:
        raise Failure("rolls dice where none are to be had")

    # Counters

    def get(self, thing: Thing, key: str) -> Any:
        counter = self.scenario.counters[thing.kind][key]
        own = self.world.things[thing.kind].get(thing.name)
        if own and key in own:
            return counter.loaded(own[key])
        if counter.is_computed:
            return self.value(self.scenario.computed[thing.kind, key], self.names_of(thing))
        if thing.kind == "place":
            return counter.loaded(self._of_a_place(thing.name, counter))
        if thing.kind == "unit" and own and self.scenario.rosters:
            of_its_type = self.scenario.rosters.types.get(str(own["type"]), {})
            return counter.loaded(of_its_type.get(key, counter.start))
        return counter.loaded(counter.start)

    def _of_a_place(self, name: str, counter: Counter) -> Any:
        board, key = self.scenario.board, counter.key
        if key == "owner" or (self.world.readers is not None and counter.seen_by != "all"):
            return counter.start
        if not self.is_explored(name):
            return UNKNOWN if key == "kind" else counter.start
        if key in (own := board.places[name].values) or key == "kind":
            return own.get(key, counter.start)
        return board.kinds.get(self.get(Thing("place", name), "kind"), {}).get(key, counter.start)

    def is_explored(self, place: str) -> bool:
        sight, world = self.scenario.sight, self.world
        if world.readers is None or not (sight and sight.is_unexplored):
            return True
        return any(place in known.seen for known in world.known.values())

    def is_secret(self, counter: Counter) -> bool:
        is_fogged = self.scenario.sight is not None and counter.on in ("place", "army", "unit")
        may_use_one = counter.is_computed and self.scenario.has_secrets
        return is_fogged or may_use_one or counter.seen_by != "all"

    def may_read(self, thing: Thing, counter: Counter) -> bool:
        """Whether this world's readers may know a counter, even where it is as at the start."""
        readers = self.world.readers
        if readers is None or counter.seen_by == "all":
            return True
        return counter.seen_by == "owner" and self.owner(thing) in readers

    def of(self, kind: str, name: str, key: str) -> Any:
        """With a thing given by its name."""
        value = self.get(Thing(kind, name), key)
        return value.name if isinstance(value, Thing) else value

    def names_of(self, thing: Thing) -> dict[str, Any]:
        """What a formula about one thing can name."""
        names = {"side": side_called(self.owner(thing)), thing.kind: thing}
        if thing.kind == "army":
            names["place"] = self.get(thing, "at")
        return names

    def named(self, kind: str, name: str) -> Thing | None:
        found = spelt_as_in(self.world.things[kind], name)
        return None if found is None else Thing(kind, found)

    def deed_of(self, order: Order) -> Deed | None:
        return self.scenario.deeds.get(order.verb) if order.kind == "deed" else None

    # Sides

    @property
    def live_sides(self) -> list[str]:
        return [side for side, own in self.world.things["side"].items() if not own.get("out")]

    def owner(self, thing: Thing) -> str | None:
        if thing.kind in ("side", "campaign"):
            return thing.name or None
        owner = self.world.things[thing.kind].get(thing.name, {}).get("owner")
        return str(owner) if owner else None

    def owned(self, kind: str, side: str | None) -> list[str]:
        things = self.world.things[kind]
        self.spend(len(things) // 20)
        return [name for name, own in things.items() if own.get("owner") == side]

    def team(self, side: str) -> list[str]:
        """The side itself, if it is in none."""
        sides = self.world.things["side"]
        team = sides[side].get("team")
        return [
            each for each in sides if each == side or (team and sides[each].get("team") == team)
        ]

    def teams(self) -> dict[str, list[str]]:
        sides = self.world.things["side"]
        return {str(own["team"]): self.team(side) for side, own in sides.items() if own.get("team")}

    def confidants(self, side: str) -> list[str]:
        """The side, and those whose secrets it shares: its team, unless couriers lie between."""
        return [side] if self.scenario.sight and self.scenario.sight.couriers else self.team(side)

    def liege(self, side: str) -> str:
        """Its overlord's overlord, and so on to the top."""
        while overlord := self.world.things["side"][side].get("overlord"):
            side = str(overlord)
        return side

    def side_in_a_circle(self) -> str | None:
        """The first whose overlords have no top, as a file or an edit may have left them."""
        sides = self.world.things["side"]
        for side in sides:
            above: Stored = side
            for _ in sides:
                above = above and sides[str(above)].get("overlord")
            if above:
                return side
        return None

    def vassals(self, side: str) -> list[str]:
        sides = self.world.things["side"]
        own = [each for each in sides if sides[each].get("overlord") == side]
        return [each for vassal in own for each in (vassal, *self.vassals(vassal))]

    def are_friends(self, one: str | None, other: str | None) -> bool:
        if one is None or other is None or one == other:
            return one == other
        sides = self.world.things["side"]
        return (
            bool((team := sides[one].get("team")) and team == sides[other].get("team"))
            or self.liege(one) == self.liege(other)
            or any(one in members and other in members for members in self.world.alliances)
        )

    def allies(self, side: str) -> list[str]:
        return [each for each in self.live_sides if each != side and self.are_friends(side, each)]

    def rivals(self, side: str) -> list[str]:
        return [each for each in self.live_sides if not self.are_friends(side, each)]

    def score(self, side: str) -> Number:
        score: Number = self.of("side", side, "score")
        return score

    def rank(self, side: str) -> int:
        own = self.score(side)
        return 1 + sum(self.score(each) > own for each in self.live_sides)

    # Places

    def place_owner(self, place: str) -> str | None:
        return self.owner(Thing("place", place))

    def realm(self, side: str) -> list[str]:
        return [
            place for each in (side, *self.vassals(side)) for place in self.owned("place", each)
        ]

    def frontier(self, side: str) -> list[str]:
        """The places next to its own. An ally's land is crossed for nothing."""
        links, friends = self.scenario.board.links, {side, *self.allies(side)}
        reached = self.owned("place", side)
        seen = set(reached)
        for place in reached:
            beyond = links[place].keys() - seen
            seen |= beyond
            reached += (other for other in beyond if self.place_owner(other) in friends)
        self.spend(len(seen))
        found = seen.difference(reached)
        return [place for place in links if place in found]

    def regions(self, side: str) -> list[str]:
        realm, is_whole = set(self.realm(side)), dict[str, bool]()
        self.spend(len(self.scenario.board.places))
        for place in self.scenario.board.places:
            if region := self.of("place", place, "region"):
                is_whole[region] = is_whole.get(region, True) and place in realm
        return [region for region in is_whole if is_whole[region]]

    def steps_from(self, place: str) -> dict[str, int]:
        if place not in self._steps:
            self._steps[place] = steps_from(place, self.scenario.board.links.__getitem__)
            self.spend(len(self._steps[place]))
        return self._steps[place]

    # Armies and units

    def where(self, army: str) -> str:
        return str(self.world.things["army"][army]["at"])

    def army_owner(self, army: str) -> str | None:
        return self.owner(Thing("army", army))

    def armies_at(self, place: str) -> list[str]:
        return [name for name, own in self.world.things["army"].items() if own["at"] == place]

    def enemies_at(self, place: str, side: str | None) -> list[str]:
        return [a for a in self.armies_at(place) if not self.are_friends(side, self.army_owner(a))]

    def units_in(self, army: str) -> list[str]:
        return [name for name, own in self.world.things["unit"].items() if own.get("army") == army]

    def unit_keys(self, side: str) -> set[str]:
        """The names that a new unit of the side's cannot have."""
        return {key_of(unit_name(unit)) for unit in self.owned("unit", side)}

    def unit_points(self, unit: str) -> Number:
        price, strength, full = (self.of("unit", unit, k) for k in ("price", "strength", "full"))
        return whole_if_it_is(Fraction(price * strength) / full) if full else 0

    def army_points(self, army: str) -> Number:
        strength: Number = self.of("army", army, "strength")
        return strength + sum(map(self.unit_points, self.units_in(army)))

    def in_words(self, text: tuple[str | Formula, ...], names: Names, occasion: Occasion) -> str:
        said = (p if isinstance(p, str) else shown(self.value(p, names, occasion)) for p in text)
        return "".join(said)


def side_called(name: str | None) -> Thing | None:
    return Thing("side", name) if name else None


def failed(what: str) -> RuleFailed:
    return RuleFailed(
        f"The rules cannot be played: {what}. Mend the file, and send it with "
        "`judge scenario update NAME FILE --now`, or attached to a mail that says UPDATE NOW"
    )

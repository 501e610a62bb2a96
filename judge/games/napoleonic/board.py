"""The public position with each piece as an object, and the questions that rules ask of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from judge.games.napoleonic.scenario import Scenario
from judge.games.napoleonic.scenario.file import Camp, Terrain
from judge.games.napoleonic.state import Force, Options, World

Kind = Literal["division", "general", "squadron", "hull"]
"""A hull is a squadron that is still being built."""


@dataclass(eq=False, slots=True)
class Piece:
    nation: str
    kind: Kind
    place: str
    """Empty once it is lost."""
    name: str = ""
    inside: bool = False
    damage: int = 0
    # The rest lasts for one round.
    steps: int = 0
    travel: Literal["", "march", "ride", "ship"] = ""
    stopped: bool = False
    fought: bool = False
    held_up: bool = False
    """It has fought a battle here that was no overrun, and so cannot besiege."""
    shaken: bool = False
    """It has lost, withdrawn or intercepted, which cancels what is left of its orders."""
    column: str = ""
    """The formation that it has set out with."""


def of_kind(pieces: Iterable[Piece], kind: Kind) -> list[Piece]:
    return [piece for piece in pieces if piece.kind == kind]


def surviving(pieces: Iterable[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.place]


def largest_contingent(pieces: Iterable[Piece]) -> str:
    """By divisions or squadrons, then by generals, then alphabetically."""
    sizes: Counter[str] = Counter()
    for piece in pieces:
        sizes[piece.nation] += 1 if piece.kind == "general" else 100
    return min(sizes, key=lambda nation: (-sizes[nation], nation))


def rival_camp(camp: Camp) -> Camp:
    return "Coalition" if camp == "Imperial" else "Imperial"


class Board:
    def __init__(self, scenario: Scenario, options: Options, world: World) -> None:
        self.scenario, self.options, self.world = scenario, options, world
        self.powers = world.powers
        self.emperor = scenario.leaders["Imperial"]
        self.sea_power = scenario.leaders["Coalition"]
        self._at: dict[str, list[Piece]] = defaultdict(list)
        for nation, forces in world.forces.items():
            for place, force in forces.items():
                self._at[place] += _pieces(nation, place, force)

    # Pieces

    def at(self, place: str) -> list[Piece]:
        return list(self._at.get(place, ()))

    def pieces(self, nation: str | None = None) -> list[Piece]:
        return [
            piece
            for place in sorted(self._at)
            for piece in self._at[place]
            if nation is None or piece.nation == nation
        ]

    def troops(self, place: str) -> list[Piece]:
        """The divisions and generals in the open."""
        here = self._at.get(place, ())
        return [p for p in here if p.kind in ("division", "general") and not p.inside]

    def enemies(self, nation: str, place: str, kind: Kind | None = None) -> list[Piece]:
        """Hostile troops in the open, or else all hostile pieces of one kind."""
        here = of_kind(self._at.get(place, ()), kind) if kind else self.troops(place)
        return [piece for piece in here if self.at_war(nation, piece.nation)]

    def friends(self, nation: str, place: str, kind: Kind | None = None) -> list[Piece]:
        here = of_kind(self._at.get(place, ()), kind) if kind else self.troops(place)
        return [piece for piece in here if self.allied(nation, piece.nation)]

    def general(self, name: str) -> Piece | None:
        return next((p for here in self._at.values() for p in here if p.name == name), None)

    def add(self, nation: str, kind: Kind, place: str, name: str = "") -> Piece:
        self._at[place].append(Piece(nation, kind, place, name))
        return self._at[place][-1]

    def put(self, pieces: Iterable[Piece], place: str) -> None:
        for piece in list(pieces):
            self._at[piece.place].remove(piece)
            piece.place, piece.inside = place, False
            if place:
                self._at[place].append(piece)

    def remove(self, pieces: Iterable[Piece]) -> None:
        self.put(pieces, "")

    def room_for(self, nation: str, kind: Literal["division", "squadron"]) -> int:
        """What its force limit still allows."""
        limits = self.scenario.nations[nation]
        counts = Counter([p.kind for here in self._at.values() for p in here if p.nation == nation])
        if kind == "division":
            return max(0, limits.divisions - counts["division"])
        return max(0, limits.squadrons - counts["squadron"] - counts["hull"])

    def forces(self) -> dict[str, dict[str, Force]]:
        """The pieces, in the form that a position keeps them."""
        groups: dict[str, dict[str, list[Piece]]] = {name: {} for name in self.scenario.nations}
        for piece in self.pieces():
            groups[piece.nation].setdefault(piece.place, []).append(piece)
        return {
            nation: {place: _force(pieces) for place, pieces in places.items()}
            for nation, places in groups.items()
            if places
        }

    def service(self, general: str) -> str:
        """The nation that he now serves."""
        record = self.scenario.generals[general]
        abroad = record.serves if general not in self.world.changed else None
        return abroad.nation if abroad else record.nation

    # Powers

    def allied(self, one: str | None, other: str | None) -> bool:
        if one is None or other is None:
            return False
        a, b = self.powers[one], self.powers[other]
        if one == other or (a.camp is not None and a.camp == b.camp):
            return True
        neutral = not (a.camp or b.camp or a.subject_to or b.subject_to)
        return neutral and (one in self.pacts(other) or other in self.pacts(one))

    def at_war(self, one: str | None, other: str | None) -> bool:
        if one is None or other is None:
            return False
        a, b = self.powers[one], self.powers[other]
        if a.camp == b.camp or not (a.camp and b.camp) or a.leaning or b.leaning:
            return False
        spared = other in a.victors or one in b.victors
        return not spared and (min(one, other), max(one, other)) not in self.world.truces

    def pacts(self, patron: str) -> list[str]:
        return [n for n, p in self.powers.items() if p.patron == patron and p.relation == "Pact"]

    def majors_in(self, camp: Camp | None) -> list[str]:
        return [name for name in self.scenario.majors if camp and self.powers[name].camp == camp]

    def is_out(self, nation: str) -> bool:
        return bool(self.powers[nation].victors)

    @property
    def last_turn(self) -> int:
        full = len(self.scenario.turns) - (not self.world.abdicated)
        return min(full, self.options.last_turn or full)

    # Ground

    def owner(self, place: str) -> str | None:
        if place in self.scenario.islands:
            return self.emperor
        duchy = self.scenario.duchies.get(place)
        return self.world.ceded.get(place) or (duchy.owner if duchy else None)

    def holder(self, place: str) -> str | None:
        return self.world.occupied.get(place) or self.owner(place)

    def held_by(self, nation: str) -> list[str]:
        changed = self.world.ceded | self.world.occupied
        return [p for p, d in self.scenario.duchies.items() if changed.get(p, d.owner) == nation]

    def keys(self, nation: str) -> int:
        return sum(self.scenario.duchies[place].key for place in self.held_by(nation))

    def is_home(self, nation: str | None, place: str) -> bool:
        return nation is not None and self.scenario.homeland(place) == self.owner(place) == nation

    def may_recruit(self, nation: str, duchy: str) -> bool:
        """Whether the duchy is of its colour, whoever holds it."""
        return nation in self.scenario.recruiters(duchy) or nation == self.owner(duchy)

    def is_friendly(self, nation: str, place: str) -> bool:
        return self.allied(nation, self.holder(place))

    def is_hostile(self, nation: str, place: str) -> bool:
        return self.at_war(nation, self.holder(place))

    def may_enter(self, nation: str, place: str) -> bool:
        holder, camp = self.holder(place), self.powers[nation].camp
        if self.allied(nation, holder) or self.at_war(nation, holder):
            return True
        if camp is None or self.powers[nation].leaning:
            return False
        return holder is None or self.powers[holder].subject_to == camp

    def fortress(self, place: str) -> int:
        return self.world.fortresses.get(place) or self.scenario.duchies[place].fortress

    def terrain(self, start: str, end: str) -> Terrain:
        terrain = self.scenario.routes[start][end]
        flooded = start in self.world.flooded or end in self.world.flooded
        return "marsh" if flooded and terrain != "strait" else terrain

    def is_closed(self, nation: str, start: str, end: str) -> bool:
        """Whether this is a strait with an enemy fleet in its zone or in either port."""
        zone = self.scenario.straits.get(frozenset((start, end)))
        return zone is not None and any(
            self.enemies(nation, place, "squadron") for place in (zone, start, end)
        )

    # Water

    def fleet_dice(self, squadrons: Iterable[Piece]) -> int:
        nations = self.scenario.nations
        return sum(max(0, nations[each.nation].squadron_dice - each.damage) for each in squadrons)

    def home_ports(self, nation: str) -> list[str]:
        homes = (place for place in self.held_by(nation) if self.is_home(nation, place))
        return [place for place in homes if self.scenario.waters[place]]

    def controls(self, nation: str, zone: str) -> bool:
        ours = self.fleet_dice(self.friends(nation, zone, "squadron"))
        return ours > self.fleet_dice(self.enemies(nation, zone, "squadron"))


def _pieces(nation: str, place: str, force: Force) -> list[Piece]:
    pieces = [Piece(nation, "general", place, name) for name in force.generals]
    pieces += [Piece(nation, "division", place) for _ in range(force.divisions)]
    pieces += [Piece(nation, "division", place, inside=True) for _ in range(force.sheltering)]
    sound = (0,) * (force.squadrons - len(force.damage))
    pieces += [Piece(nation, "squadron", place, damage=lost) for lost in sound + force.damage]
    return pieces + [Piece(nation, "hull", place) for _ in range(force.building)]


def _force(pieces: list[Piece]) -> Force:
    inside = sum(piece.inside for piece in pieces)
    return Force(
        generals=tuple(sorted(piece.name for piece in of_kind(pieces, "general"))),
        divisions=len(of_kind(pieces, "division")) - inside,
        sheltering=inside,
        squadrons=len(of_kind(pieces, "squadron")),
        damage=tuple(sorted(piece.damage for piece in pieces if piece.damage)),
        building=len(of_kind(pieces, "hull")),
    )

"""The kinds of unit, and the limits and prices that go with them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from judge.games.dragon_king import figures

CLASSES = ("A", "B", "C")


class TroopType(Struct, frozen=True):
    name: str
    cost: int
    sp: int
    courage: int
    armour: int
    hit: int
    fights: Literal["A", "B", "C"]
    move: int
    recon: int
    mounted: bool = False
    flying: bool = False


BASIC = (
    TroopType("Elite Riders", 6, 6, 3, 4, 3, "B", 3, 1, mounted=True),
    TroopType("Heavy Riders", 4, 6, 4, 3, 4, "B", 3, 2, mounted=True),
    TroopType("Light Riders", 4, 6, 5, 3, 5, "B", 3, 3, mounted=True),
    TroopType("Greater Warbeasts", 6, 6, 3, 4, 3, "B", 3, 0, mounted=True),
    TroopType("Lesser Warbeasts", 4, 6, 4, 3, 4, "B", 3, 0, mounted=True),
    TroopType("Elite Foot", 6, 6, 3, 4, 3, "C", figures.FOOT_MOVE, 0),
    TroopType("Heavy Foot", 4, 12, 4, 3, 5, "C", figures.FOOT_MOVE, 0),
    TroopType("Light Foot", 3, 12, 4, 2, 5, "C", figures.FOOT_MOVE, 0),
    TroopType("Bellicose Foot", 4, 12, 4, 2, 3, "C", figures.FOOT_MOVE, 0),
    TroopType("Heavy Missiles", 4, 12, 4, 2, 4, "A", figures.FOOT_MOVE, 0),
    TroopType("Light Missiles", 4, 12, 4, 2, 5, "A", figures.FOOT_MOVE, 2),
    TroopType("Scouts", 2, 6, 5, 1, 6, "A", 3, 4),
    TroopType("Hordes", 1, 12, 5, 1, 6, "C", 3, 0),
)


def _with_upgrades(basic: TroopType) -> Iterator[TroopType]:
    price = basic.cost + figures.FLYING_COST
    winged = replace(basic, name=f"Flying {basic.name}", cost=price, move=3, recon=4, flying=True)
    for troop in (basic, winged):
        yield troop
        for caster, cost in figures.CASTER_COSTS.items():
            name = f"{troop.name} {caster}"
            yield replace(troop, name=name, cost=troop.cost + cost, hit=5, fights="A")


TROOPS: Mapping[str, TroopType] = {t.name: t for basic in BASIC for t in _with_upgrades(basic)}
GARRISON_KINDS = tuple(troop.name for troop in BASIC if troop.cost <= figures.GARRISON_POINTS)


class Unit(Struct, frozen=True):
    id: str
    kind: str
    sp: int

    @property
    def troop(self) -> TroopType:
        return TROOPS[self.kind]

    @property
    def is_whole(self) -> bool:
        return self.sp == self.troop.sp

    @property
    def rebuilt_sp(self) -> int:
        half = self.troop.sp // 2
        return half if self.sp < half else self.troop.sp

    @property
    def rebuilding_cost(self) -> int:
        return (self.troop.cost + 1) // 2 + 1


def points(units: Iterable[Unit]) -> int:
    """Units count at their full cost, however weak they are."""
    return sum(unit.troop.cost for unit in units)


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)


def in_waves(units: Iterable[Unit]) -> list[list[Unit]]:
    """The boatloads of an opposed landing, in roster order."""
    waves: list[list[Unit]] = []
    for unit in units:
        if not waves or points([*waves[-1], unit]) > figures.WAVE_LIMIT:
            waves.append([])
        waves[-1].append(unit)
    return waves

"""The kinds of unit, and the limits and prices that go with them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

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
    sort: str = ""
    """Its name without its upgrades."""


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


class Upgrade(Struct, frozen=True):
    name: str
    cost: int
    changes: Mapping[str, Any] = {}
    """To the figures of a `TroopType`."""

    @property
    def text(self) -> str:
        return f"{self.name} {self.cost:+}"


FLYING = Upgrade("Flying", figures.FLYING_COST, {"move": 3, "recon": 4, "flying": True})
CASTERS = tuple(Upgrade(n, c, {"hit": 5, "fights": "A"}) for n, c in figures.CASTER_COSTS.items())
STOCK_UPGRADES = (FLYING.name, *figures.CASTER_COSTS)


def upgraded(basic: TroopType, upgrades: Sequence[Upgrade]) -> TroopType:
    """Named like `Flying Heavy Foot Spellcaster (Offensive +2)`."""
    troop, name, others = basic, basic.name, []
    for upgrade in sorted(upgrades, key=lambda each: each.name):
        troop = replace(troop, cost=troop.cost + upgrade.cost, **upgrade.changes)
        if upgrade.name == FLYING.name:
            name = f"{upgrade.name} {name}"
        elif upgrade.name in figures.CASTER_COSTS:
            name = f"{name} {upgrade.name}"
        else:
            others.append(upgrade.text)
    return replace(troop, name=name + f" ({', '.join(others)})" * bool(others), sort=basic.name)


TROOPS: Mapping[str, TroopType] = {
    troop.name: troop
    for basic in BASIC
    for wings in ((), (FLYING,))
    for magic in ((), *((caster,) for caster in CASTERS))
    for troop in [upgraded(basic, (*wings, *magic))]
}


class Unit(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: str
    sp: int
    figures: TroopType | None = None
    """None for one of the stock `TROOPS`."""
    title: str = ""
    """Its player's own name for it."""

    @classmethod
    def fresh(cls, name: str, troop: TroopType, title: str = "") -> "Unit":
        is_stock = TROOPS.get(troop.name) == troop
        return cls(name, troop.name, troop.sp, None if is_stock else troop, title)

    @property
    def troop(self) -> TroopType:
        return self.figures or TROOPS[self.kind]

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

"""The orders, each with its canonical text and its meaning."""

from typing import ClassVar

from msgspec import Struct

from judge.games.dragon_king.figures import ARMY_OR_FLEET_COST
from judge.games.dragon_king.troops import TroopType
from judge.rules.wording import count_of, listing


class Troops(Struct, frozen=True):
    """An army, some loose units, or with neither whatever stands at `at` after the builds."""

    at: str
    """Empty for an army that has yet to be raised."""
    army: str | None = None
    units: tuple[str, ...] = ()
    parent: str | None = None
    """The army that these units leave."""

    @property
    def text(self) -> str:
        return self.army or ", ".join(self.units) or f"FROM {self.at}"

    @property
    def name(self) -> str:
        return self.army or listing(self.units) or f"the force in {self.at}"


def _quoted(title: str) -> str:
    return f' "{title}"' if title else ""


class _Single(Struct, frozen=True):
    group: ClassVar[None] = None


class _Purchase(Struct, frozen=True):
    key: ClassVar[None] = None
    group: ClassVar[str] = "BUILD"


class BuildUnits(_Purchase, frozen=True):
    count: int
    troop: TroopType
    city: str | None
    army: str | None = None
    surcharge: int = 0
    title: str = ""

    @property
    def kind(self) -> str:
        return self.troop.name

    @property
    def text(self) -> str:
        site = f"FOR {self.army}" if self.army else f"AT {self.city}"
        return f"BUILD {self.count} {self.kind}{_quoted(self.title)} {site}"

    @property
    def meaning(self) -> str:
        site = f"for {self.army}" if self.army else f"at {self.city}"
        extra = f", plus {self.surcharge} in a conquered city" if self.surcharge else ""
        each = " each" if self.count > 1 else ""
        price = f"{self.troop.cost}{each}{extra}"
        goods = f"{count_of(self.count, 'unit')} of {self.kind}{_quoted(self.title)}"
        return f"Buys {goods} {site}, at a cost of {price}."


class BuildArmy(_Purchase, frozen=True):
    army: str
    city: str
    free: bool
    title: str = ""

    @property
    def text(self) -> str:
        return f"BUILD ARMY {self.army}{_quoted(self.title)} AT {self.city}"

    @property
    def meaning(self) -> str:
        army, price = self.army + _quoted(self.title), ARMY_OR_FLEET_COST
        if self.free:
            return f"{army} starts at {self.city}."
        return f"Raises {army} at {self.city}, for {price} gold. Loose units there join it."


class BuildFleet(_Purchase, frozen=True):
    city: str
    free: bool

    @property
    def text(self) -> str:
        return f"BUILD FLEET AT {self.city}"

    @property
    def meaning(self) -> str:
        if self.free:
            return f"Your fleet starts at {self.city}."
        return f"Builds a fleet at {self.city}, for {ARMY_OR_FLEET_COST} gold."


class Rebuild(_Single, frozen=True):
    unit: str
    meaning: str

    @property
    def text(self) -> str:
        return f"REBUILD {self.unit}"

    @property
    def key(self) -> str:
        return self.text


class Rename(_Single, frozen=True):
    piece: str
    """An army or a unit."""
    title: str

    @property
    def text(self) -> str:
        return f'{self.key} "{self.title}"'

    @property
    def meaning(self) -> str:
        if not self.title:
            return f"{self.piece} has no other name."
        return f'{self.piece} is known as "{self.title}", in orders too from the next phase.'

    @property
    def key(self) -> str:
        return f"RENAME {self.piece}"


class Assign(_Single, frozen=True):
    unit: str
    army: str
    dropped: bool

    @property
    def text(self) -> str:
        return f"ASSIGN {self.unit} TO {'LOOSE' if self.dropped else self.army}"

    @property
    def meaning(self) -> str:
        if self.dropped:
            return f"If {self.army} leaves its hex this turn, {self.unit} stays behind, loose."
        return f"{self.unit} stays in {self.army}."

    @property
    def key(self) -> str:
        return f"ASSIGN {self.unit}"


class _ToTroops(_Single, frozen=True):
    troops: Troops

    @property
    def key(self) -> str:
        return self.troops.text


class Move(_ToTroops, frozen=True):
    path: tuple[str, ...]
    """For an army that has yet to be raised, only the hexes that its player gave."""
    forced: int
    meaning: str

    @property
    def text(self) -> str:
        who = self.troops.army or f"{self.troops.text} TO"
        return f"MOVE {who} {' '.join(self.path)}{f' FORCE {self.forced}' if self.forced else ''}"

    @property
    def in_short(self) -> str:
        """With the goal alone, so that another can be put in its place."""
        pace = f" FORCE {self.forced}" if self.forced else ""
        return f"MOVE {self.troops.text} TO {self.path[-1]}{pace}"


class Load(_ToTroops, frozen=True):
    fleet: str

    @property
    def text(self) -> str:
        return f"LOAD {self.troops.text} ON {self.fleet}"

    @property
    def meaning(self) -> str:
        return f"Puts {self.troops.name} aboard {self.fleet}, which can sail next turn."


class Hold(_Single, frozen=True):
    key: str
    """The troops or the fleet, as an order names them."""
    units: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return f"HOLD {self.key}"

    @property
    def meaning(self) -> str:
        return f"No move this turn for {self.key}."


class _ToFleet(_Single, frozen=True):
    fleet: str

    @property
    def key(self) -> str:
        return self.fleet


class Sail(_ToFleet, frozen=True):
    path: tuple[str, ...]
    landing: str | None
    meaning: str

    @property
    def text(self) -> str:
        landing = ("LAND", self.landing) if self.landing else ()
        return " ".join(("SAIL", self.fleet, *self.path, *landing))

    @property
    def in_short(self) -> str:
        return f"SAIL {self.fleet} {f'LAND {self.landing}' if self.landing else self.path[-1]}"


class Supply(_ToFleet, frozen=True):
    army: str
    source: str

    @property
    def text(self) -> str:
        return f"SUPPLY {self.army} BY {self.fleet} FROM {self.source}"

    @property
    def meaning(self) -> str:
        return f"{self.fleet} spends the turn carrying supplies from {self.source} to {self.army}."


class Garrison(_Single, frozen=True):
    kind: str
    count: int
    key: ClassVar[str] = "GARRISON"

    @property
    def text(self) -> str:
        return f"GARRISON {self.kind}"

    @property
    def meaning(self) -> str:
        units = count_of(self.count, "unit")
        return f"Each of your cities will be guarded by {units} of {self.kind}."


class Ally(_Single, frozen=True, tag=True):
    kingdom: str
    wanted: bool

    @property
    def text(self) -> str:
        return f"ALLY {self.kingdom}{'' if self.wanted else ' NO'}"

    @property
    def meaning(self) -> str:
        if self.wanted:
            return f"You are allied with {self.kingdom} for as long as both of you order it."
        return f"You are not allied with {self.kingdom}, from the next moves on."

    @property
    def key(self) -> str:
        return f"ALLY {self.kingdom}"


class Switch(_Single, frozen=True, tag=True):
    key: str
    """LOOT or WALLS."""
    on: bool

    @property
    def text(self) -> str:
        return f"{self.key} {'YES' if self.on else 'NO'}"

    @property
    def meaning(self) -> str:
        deed = {"LOOT": "loot the cities that you take", "WALLS": "defend cities behind a wall"}
        return f"You {'will' if self.on else 'will not'} {deed[self.key]}."


class Reroll(_Single, frozen=True, tag=True):
    below: int
    key: ClassVar[str] = "REROLL"

    @property
    def text(self) -> str:
        return f"REROLL BELOW {self.below}"

    @property
    def meaning(self) -> str:
        return f"A new leader whose trait roll is under {self.below} rolls once more, for good."


class Retreat(_Single, frozen=True, tag=True):
    army: str | None
    place: str

    @property
    def text(self) -> str:
        return f"{self.key} TOWARD {self.place}"

    @property
    def meaning(self) -> str:
        who = self.army or "any force with no such order of its own"
        return f"If beaten, {who} falls back toward {self.place}."

    @property
    def key(self) -> str:
        return f"RETREAT {self.army or 'ALL'}"


StandingOrder = Ally | Switch | Reroll | Retreat
Purchase = BuildUnits | BuildArmy | BuildFleet | Rebuild
Action = Move | Load | Sail
Order = StandingOrder | Purchase | Action | Assign | Hold | Supply | Garrison | Rename

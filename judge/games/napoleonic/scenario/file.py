"""The shape of a scenario's file."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from judge.rules.maps.diagram import Latitude, Longitude
from judge.rules.maps.scene import Colour

Camp = Literal["Imperial", "Coalition"]
Terrain = Literal["plain", "rough", "pass", "marsh", "strait"]
Role = Literal["attacking", "defending"]
Trigger = Literal["battle", "siege", "sea battle", "card", "entry", "attrition"]
Deed = Literal[
    "dice", "hinder", "cancel", "halt", "spare", "attrition", "cp", "draw", "discard", "steal",
    "troops", "shift", "break", "war", "raid", "system", "abdication", "succession",
]  # fmt: skip
Count = Annotated[int, Meta(ge=0, le=200)]
Small = Annotated[int, Meta(ge=0, le=20)]
Modifier = Annotated[int, Meta(ge=-12, le=12)]

TERRAINS: tuple[Terrain, ...] = ("plain", "rough", "pass", "marsh")
REGROUPING = "Regrouping"
"""The place, off the board, of pieces that have been scattered."""
CHOSEN = "chosen"
"""In an effect, the power or duchy that the card's player names."""


class Special(Struct, frozen=True):
    cp: Small = 0
    dice: Small = 0
    draw: Small = 0
    zones: Small = 0
    """The sea zones that must be controlled. Such a power suffers from the trade war."""


class Nation(Struct, frozen=True, kw_only=True):
    keys: Count
    hand: tuple[Small, Small]
    land_dice: Small
    squadron_dice: Small
    divisions: Count
    squadrons: Count
    reinforcements: Count
    conquest: Modifier
    aliases: tuple[str, ...] = ()
    colour: Colour | None = None
    major: bool = False
    leads: Camp | None = None
    decisive: bool = False
    key_value: Small = 1
    neutral_until: Small = 0
    forages: bool = False
    barren: bool = False
    occupation_cost: Small = 1
    enemy_dice: Small = 0
    seamanship: Modifier = 0
    maritime: bool = False
    specials: dict[str, Special] = {}


class Duchy(Struct, frozen=True):
    lat: Latitude
    lon: Longitude
    owner: str | None = None
    home: bool = True
    recruiters: tuple[str, ...] = ()
    key: Small = 0
    capital: bool = False
    fortress: Literal[0, 2, 3, 4] = 0
    port: tuple[str, ...] = ()
    strait: Literal["fires", "watches"] | None = None
    floods: bool = False
    exempt: bool = False
    regions: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


class Zone(Struct, frozen=True):
    lat: Latitude
    lon: Longitude
    borders: tuple[str, ...] = ()
    island: str | None = None
    aliases: tuple[str, ...] = ()


class Strait(Struct, frozen=True):
    between: tuple[str, str]
    zone: str


class Rating(Struct, frozen=True):
    """Takes the place of a general's printed rating while all of its conditions hold."""

    br: Small | None = None
    cr: Small | None = None
    role: Role | None = None
    terrain: Terrain | None = None
    against: str | None = None
    not_against: str | None = None
    from_turn: Small = 0
    at_home: bool = False


class Service(Struct, frozen=True):
    nation: str
    br: Small


class General(Struct, frozen=True):
    nation: str
    br: Small
    cr: Small
    aliases: tuple[str, ...] = ()
    ratings: tuple[Rating, ...] = ()
    once_br: Small = 0
    kills_in_round: Small = 0
    rout_kills: Small = 0
    steady: Small = 0
    hardy: Small = 0
    staff_dice: Small = 1
    intercept: Modifier = 0
    evade: Modifier = 0
    glory: Modifier = 0
    bonus_cp: Small = 0
    levy: str | None = None
    enters: Small = 1
    leaves: Small | None = None
    nemesis: str | None = None
    proud: Literal["always", "until defeated"] | None = None
    never_under: str | None = None
    junior_until_kills: Small = 0
    confined: str | None = None
    slow: bool = False
    immortal: bool = False
    replaced: bool = False
    royal: bool = False
    heir: str | None = None
    serves: Service | None = None


class Effect(Struct, frozen=True):
    do: Deed
    n: Small = 1
    on: str | None = None
    at: str | None = None
    foe: str | None = None


class Card(Struct, frozen=True):
    title: str
    cp: Annotated[int, Meta(ge=1, le=12)]
    effects: tuple[Effect, ...] = ()
    kind: Literal["event", "battle", "response"] = "event"
    trigger: Trigger | None = None
    role: Role | None = None
    powers: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    from_turn: Small = 1
    once: bool = False
    compulsory: bool = False

    def is_for(self, nation: str) -> bool:
        """Whether that nation may use its text, once its turn has come."""
        return nation in (self.powers or (nation,)) and nation not in self.barred

    def total(self, deed: Deed) -> int:
        return sum(effect.n for effect in self.effects if effect.do == deed)

    @property
    def target(self) -> Literal["power", "duchy"] | None:
        """What its player must name."""
        if any(effect.on == CHOSEN for effect in self.effects):
            return "power"
        return "duchy" if any(effect.at == CHOSEN for effect in self.effects) else None


class File(Struct, frozen=True, kw_only=True):
    title: str
    geometry: str = ""
    turns: tuple[str, ...]
    nations: dict[str, Nation]
    zones: dict[str, Zone] = {}
    duchies: dict[str, Duchy]
    routes: dict[str, dict[str, tuple[str, ...]]]
    straits: tuple[Strait, ...] = ()
    generals: dict[str, General]
    cards: dict[str, Card]
    start: dict[str, Any]

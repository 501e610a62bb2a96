"""What can happen. Places are given as hexes where the picture needs them, with `place` to read."""

from typing import Literal

from msgspec import Struct

from judge.games.dragon_king.troops import Unit
from judge.rules.battles.battle import How
from judge.rules.causes import Cause, causes_of
from judge.rules.events import Event
from judge.rules.maps.hexes import Direction
from judge.rules.orders import Illegal

cause = causes_of("dragon-king")

Step = Literal["kingdoms", "muster", "builds", "moves", "events", "income", "score"]
Stop = Literal["arrived", "enemy", "spent", "crowded"]
SkirmishEnding = Literal["hits", "destroyed", "ties"]
RetreatRule = Literal["ordered", "away", "back", "home"]
Mishap = Literal["rebellion", "storm", "plague", "raid"]


class Who(Struct, frozen=True):
    """An army, loose units, or with neither a garrison. With no seat it is neutral."""

    seat: str | None
    army: str | None = None
    units: tuple[str, ...] = ()
    title: str = ""


class StepBegan(Event, frozen=True):
    step: Step
    turn: int


class KingdomFounded(Event, frozen=True):
    seat: str
    capital: str
    cities: tuple[str, ...]
    home_terrain: str


class Mustered(Event, frozen=True):
    seat: str
    by_default: bool
    points: int
    garrison: str


class Built(Event, frozen=True):
    seat: str
    what: str
    """A kind of unit, "army" or "fleet"."""
    names: tuple[str, ...]
    at: str
    place: str
    army: str | None
    cost: int
    surcharge: int
    gold_left: int


class Rebuilt(Event, frozen=True):
    seat: str
    unit: Unit
    before: int
    cost: int
    gold_left: int


class Renamed(Event, frozen=True):
    seat: str
    piece: str
    title: str


class OrderFailed(Event, frozen=True):
    seat: str
    order: str
    reason: Cause


class Impossible(Illegal):
    """Raised by the rules that both play and receipts use. In play it becomes `OrderFailed`."""

    reason: Cause

    def __init__(self, reason: Cause) -> None:
        super().__init__(reason)


class AllianceChanged(Event, frozen=True):
    kingdoms: tuple[str, str]
    allied: bool


class CardsDrawn(Event, frozen=True):
    cards: tuple[tuple[str, str | None], ...]


class Check(Struct, frozen=True):
    """One unit's Courage rolls."""

    unit: Unit
    courage: int
    rolls: tuple[int, ...]
    before: int


class MarchForced(Event, frozen=True):
    who: Who
    tried: int
    roll: int
    by_road: bool
    gained: int
    checks: tuple[Check, ...]


class Marched(Event, frozen=True):
    who: Who
    path: tuple[str, ...]
    places: tuple[str, ...]
    costs: tuple[int, ...]
    stop: Stop
    barred: str | None
    """The hex that it did not enter."""


class Dropped(Event, frozen=True):
    who: Who
    army: str
    place: str


class Joined(Event, frozen=True):
    who: Who
    army: str


class HengeTaken(Event, frozen=True):
    seat: str
    henge: str


class Loaded(Event, frozen=True):
    who: Who
    fleet: str
    place: str


class Sailed(Event, frozen=True):
    seat: str
    fleet: str
    path: tuple[str, ...]
    places: tuple[str, ...]
    finished: bool


class Landed(Event, frozen=True):
    who: Who
    path: tuple[str, str]
    place: str
    opposed: bool


class Ferried(Event, frozen=True):
    seat: str
    fleet: str
    army: str
    source: str
    fed: tuple[str, ...]
    unfed: tuple[str, ...]
    """The army's units that have no supplies where it stands, with all its fleets at work."""


class Wave(Struct, frozen=True):
    roll: int
    units: tuple[str, ...]
    """Empty if the roll failed."""


class Volley(Struct, frozen=True):
    unit: Unit
    dice: tuple[int, ...]
    needs: int
    hits: int
    struck: dict[str, int]
    """The strength left to each unit that was hit."""


class SkirmishRound(Struct, frozen=True):
    wave: Wave | None
    volleys: tuple[Volley, ...]
    attacker_hits: int
    defender_hits: int


class Skirmished(Event, frozen=True):
    at: str
    place: str
    attacker: Who
    defender: Who
    garrison: tuple[Unit, ...]
    first_wave: tuple[str, ...]
    rounds: tuple[SkirmishRound, ...]
    attacker_won: bool
    reason: SkirmishEnding


class TraitRolled(Event, frozen=True):
    who: Who
    throws: tuple[tuple[int, ...], ...]


class BattleJoined(Event, frozen=True):
    at: str
    place: str
    attacker: Who
    defender: Who
    points: tuple[int, int]
    terrain: str
    layout: int
    walls: bool


class Blow(Struct, frozen=True):
    unit: str
    dice: int
    needs: int
    hits: int
    target: str
    armour: int
    lost: int
    left: int
    test: tuple[int, ...] = ()
    modifier: int = 0
    courage: int = 0
    routed: bool = False
    leader_fell: bool = False


class BattleRound(Struct, frozen=True):
    first: str
    initiative: int | None
    """None while reconnaissance decides it."""
    wave: Wave | None
    blows: tuple[Blow, ...]
    ending: tuple[int, int] | None
    """The units that the reduced side has left, and the die."""


class BattleDiced(Event, frozen=True):
    place: str
    units: dict[str, tuple[Unit, ...]]
    rounds: tuple[BattleRound, ...]
    losses: tuple[tuple[str, int, int], ...]
    """Each side, the points that it lost, and the points that it had."""


class StrengthsDiced(BattleDiced, frozen=True):
    """The battle's result was reported, so only the fates of some units are taken from the dice."""

    wanted: tuple[str, ...]


class Award(Struct, frozen=True):
    larger: int
    for_size: int
    margin: int
    for_odds: int
    for_leader: int
    for_wipe_out: int

    @property
    def total(self) -> int:
        return self.for_size + self.for_odds + self.for_leader + self.for_wipe_out


class BattleEnded(Event, frozen=True):
    at: str
    place: str
    winner: Who
    loser: Who
    how: How
    award: Award
    leaders_killed: tuple[str, ...]


class Rallied(Event, frozen=True):
    who: Who
    won: bool
    penalties: tuple[Cause, ...]
    checks: tuple[Check, ...]


class Retreated(Event, frozen=True):
    who: Who
    path: tuple[str, ...]
    places: tuple[str, ...]
    rule: RetreatRule
    supplied: bool


class Destroyed(Event, frozen=True):
    who: Who
    at: str
    place: str
    cause: Literal["losses", "trapped", "overrun", "aboard"]


class CityTaken(Event, frozen=True):
    seat: str
    place: str
    loser: str | None
    fleets: tuple[str, ...]


class Retaken(Event, frozen=True):
    """Its own rebel city, which a kingdom does not loot."""

    seat: str
    city: str


class Looted(Event, frozen=True):
    seat: str
    city: str
    value: int
    roll: int
    times: int


class RegionsDiced(Event, frozen=True):
    rolls: dict[str, int]
    needs: int


class Spared(Event, frozen=True):
    region: str
    mishap: Mishap


class Rebellion(Event, frozen=True):
    region: str
    place: str
    seat: str


class Plague(Event, frozen=True):
    region: str
    place: str


class Raid(Event, frozen=True):
    region: str
    place: str


class Storm(Event, frozen=True):
    region: str


class Drifted(Event, frozen=True):
    seat: str | None
    fleet: str
    roll: int
    direction: Direction
    path: tuple[str, ...]


class Sunk(Event, frozen=True):
    seat: str | None
    fleet: str
    at: str


class Paid(Event, frozen=True):
    seat: str
    cities: dict[str, int]
    gold: int
    eliminated: bool


class Unsupplied(Event, frozen=True):
    who: Who
    place: str


class Score(Struct, frozen=True):
    seat: str
    battles: int
    gold: int
    cities: int
    henges: int
    capitals: int
    total: int


class Scored(Event, frozen=True):
    score: Score

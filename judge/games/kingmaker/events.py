"""What can happen in Kingmaker. `templates/kingmaker/events.txt` words each of these."""

from typing import Literal

from msgspec import Struct

from judge.games.kingmaker.orders import House
from judge.games.kingmaker.scenario import Holding
from judge.games.kingmaker.state import Item
from judge.rules.battles.battle import How
from judge.rules.events import Event

Result = Literal["won", "drew", "lost"]
Why = Literal[
    "countryside",
    "out of reach",
    "no ship",
    "housemate",
    "battle",
    "no siege",
    "not empty",
    "no enemy",
    "too strong",
]


class Change(Struct, frozen=True):
    """An army before and after it gained or lost a percentage."""

    before: int
    percent: int
    after: int


class Obstacle(Struct, frozen=True):
    """Why one of a lord's choices was passed over."""

    choice: str
    why: Why
    lord: str | None = None
    points: int | None = None


class Throw(Struct, frozen=True):
    lord: str
    points: int
    dice: tuple[int, int]


class HouseScore(Struct, frozen=True):
    house: House
    areas: tuple[str, ...]
    places: int


class StepBegan(Event, frozen=True):
    step: Literal["draft", "muster", "marches", "sieges", "offices", "accounts"]
    year: int


class Picked(Event, frozen=True):
    seat: str
    lord: str
    points: int
    home: str
    house: House
    second: bool
    taken: tuple[str, ...]
    """The lords higher on his list whom others had picked."""
    by_default: bool
    overruled: bool
    """Whether he had asked for the other House."""


class LeftOut(Event, frozen=True):
    lords: tuple[str, ...]


class OrderRolled(Event, frozen=True):
    year: int | None
    """None for the draft."""
    order: tuple[str, ...]


class _Deed(Event, frozen=True):
    lord: str


class Mustered(_Deed, frozen=True):
    pounds: int
    before: int
    after: int


class Activated(_Deed, frozen=True):
    order: str | None
    origin: str
    """His place, or his area if he is in the countryside. The map draws his march from it."""


class PassedOver(_Deed, frozen=True):
    obstacle: Obstacle


class Defaulted(_Deed, frozen=True):
    place: str | None
    """Where he goes from the countryside. None if there is nowhere, and he waits."""


class _DeedAt(_Deed, frozen=True):
    place: str


class Stayed(_DeedAt, frozen=True):
    besieging: bool


class Voyaged(_DeedAt, frozen=True):
    port: str
    roll: int
    storm: Change | None
    ship_lost: bool


class Occupied(_DeedAt, frozen=True):
    previous: str | None
    by_force: bool


class _Meeting(_DeedAt, frozen=True):
    enemy: str


class Pinned(_Meeting, frozen=True):
    pass


class Confined(_Meeting, frozen=True):
    pass


class Attacked(_Meeting, frozen=True):
    pass


class SiegeLaid(_Meeting, frozen=True):
    pass


class Sortied(_Meeting, frozen=True):
    pass


class ReliefCame(_Meeting, frozen=True):
    pass


class SiegeAbandoned(_Meeting, frozen=True):
    pass


class SiegeGoesOn(_Meeting, frozen=True):
    pass


class SiegeLifted(_DeedAt, frozen=True):
    pass


class Deserted(_Deed, frozen=True):
    area: str
    holder: House
    change: Change


class DiceThrown(Event, frozen=True):
    place: str
    attacker: Throw
    defender: Throw
    conceded: bool


class FateRolled(_Deed, frozen=True):
    result: Result
    enemy_roll: int
    percent: int
    men: int
    death_roll: int
    death_risk: int


class BattleEnded(Event, frozen=True):
    place: str
    attacker: str
    defender: str
    winner: str | None
    how: How


class Bled(_Deed, frozen=True):
    result: Result
    lost: int
    men: int
    before: int
    after: int


class Withdrew(_Deed, frozen=True):
    area: str


class Starved(_DeedAt, frozen=True):
    roll: int
    change: Change


class Destroyed(_Deed, frozen=True):
    home: str
    forfeited: tuple[str, ...]


class Succeeded(_Deed, frozen=True):
    cause: Literal["battle", "age"]
    roll: int
    change: Change
    points: int
    """The heir's army, once it has been held within the limits."""
    forfeited: tuple[str, ...]


class BishopJoined(_Deed, frozen=True):
    title: str


class BishopsLeft(_Deed, frozen=True):
    titles: tuple[str, ...]
    cause: Literal["death", "weakness"]


class BishopDied(Event, frozen=True):
    title: str
    followed: str | None


class Aged(Event, frozen=True):
    rolls: tuple[tuple[str, int], ...]


class ShipsReplaced(Event, frozen=True):
    ports: tuple[str, ...]


class Reckoned(Event, frozen=True):
    standings: tuple[HouseScore, ...]
    areas_to_win: int


class OfficeFilled(Event, frozen=True):
    office: str
    most: Holding
    count: int
    leaders: tuple[str, ...]
    paid: tuple[str, ...]
    income: int


class Accounted(_Deed, frozen=True):
    seat: str
    house: House
    points: int
    points_book: tuple[Item, ...]
    treasury: int
    pounds_book: tuple[Item, ...]


class WarEnded(Event, frozen=True):
    house: House | None
    by: Literal["areas", "places"]

"""A club's campaign at one moment."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field, msgpack

from judge.games.club.file.load import load_scenario
from judge.games.club.formulas.working import Working
from judge.games.club.orders import Order
from judge.games.club.scenario import MOST_TURNS, Scenario
from judge.games.club.values import KINDS, Stored
from judge.rules.game import Outcome

Stage = Literal["draft", "orders", "umpire", "battles", "aftermath", "end"]
Source = Literal["attack", "armies", "challenge", "pairing", "track", "league"]


class Options(Struct, frozen=True):
    last_turn: Annotated[int, Meta(ge=1, le=MOST_TURNS)] | None = None
    """Ends the campaign sooner than its file does."""
    title: str | None = None


class Party(Struct, omit_defaults=True):
    """One side of a battle."""

    name: str
    sides: list[str] = []
    """None for neutrals, and several for allies."""
    is_attacking: bool = False
    armies: list[str] = []
    supports: list[str] = []
    garrison: Stored = 0
    stand_in: str | None = None
    points: Stored = None
    working: Working = ()
    is_working_secret: bool = False
    briefing: list[str] = []
    units: dict[str, Stored] = {}
    """The strength of each that takes the field."""

    @property
    def seats(self) -> list[str]:
        """Who comes to the table for it."""
        return [self.stand_in] if self.stand_in else self.sides

    @property
    def lead(self) -> str | None:
        """Its first side, which stands for all of them. None for neutrals."""
        return self.sides[0] if self.sides else None


class Clash(Struct, omit_defaults=True):
    source: Source
    parties: list[Party]
    place: str | None = None
    id: str = ""
    name: str = ""
    stake: str = ""
    game: int = 1
    last_winner: str | None = None
    waiting: list[list[str]] = []
    """Attackers who come next, against whoever then holds the place."""

    @property
    def sides(self) -> list[str]:
        return [side for party in self.parties for side in party.sides]

    @property
    def seats(self) -> list[str]:
        return [seat for party in self.parties for seat in party.seats]

    def foes_of(self, party: Party) -> list[Party]:
        return [each for each in self.parties if each is not party]


class Sighting(Struct):
    side: str | None
    place: str
    turn: int
    name: str = ""
    size: int = 0
    is_rough: bool = False
    is_in_sight: bool = False


class Knowledge(Struct, omit_defaults=True):
    """What one side has seen."""

    places: dict[str, dict[str, Stored]] = {}
    """The changed counters of those that have any, as they were when it last looked."""
    seen: dict[str, int] = {}
    """The turn in which it last saw each place."""
    in_sight: list[str] = []
    sightings: list[Sighting] = []


class Dispatch(Struct, omit_defaults=True):
    """Something that a courier is carrying."""

    due: int
    to: str
    sent: int
    sender: str | None = None
    words: str = ""
    sightings: list[Sighting] = []
    battle: tuple[str, list[str], str | None] | None = None
    """Where it was, between whom, and who won."""


class World(Struct, omit_defaults=True):
    """All that changes in play. Once it is in a state or a view, it is never changed again."""

    turn: int = 0
    stage: Stage = "draft"
    step: int = 1
    """Which phase of its stage this is, in a turn that has several."""
    awaited: list[str] = []
    queue: list[str] = []
    """The sides that have yet to move in this turn, in order."""
    things: dict[str, dict[str, dict[str, Stored]]] = field(
        default_factory=lambda: {kind: {} for kind in KINDS}
    )
    """By kind and name, the counters that no longer follow the file."""
    newcomers: list[str] = []
    alliances: list[list[str]] = []
    offers: list[tuple[str, str, int]] = []
    """Of alliance: from whom, to whom and in which turn."""
    met: dict[str, list[str]] = {}
    beaten: dict[str, list[str]] = {}
    hands: dict[str, list[str]] = {}
    drawn: dict[str, list[str]] = {}
    """From each deck, since it was last shuffled."""
    serials: dict[str, int] = {}
    attacks: dict[str, list[str]] = {}
    helpers: dict[str, list[str]] = {}
    """Like the attackers of this turn, by place."""
    fixtures: list[Clash] = []
    supports: dict[str, str] = {}
    """The place or army that each supporting army helps."""
    assaults: list[str] = []
    arrivals: list[str] = []
    """The armies that have moved in this turn, the first to stop first."""
    clashes: list[Clash] = []
    plans: dict[str, list[Order]] = {}
    sealed: dict[str, list[Order]] = {}
    """The orders that the umpire has before him."""
    answers: dict[str, list[str]] = {}
    known: dict[str, Knowledge] = {}
    post: list[Dispatch] = []
    outcome: Outcome | None = None
    readers: list[str] | None = None
    """In a view, the sides whose secrets it has. None in the whole truth."""

    def copy(self) -> "World":
        return msgpack.decode(msgpack.encode(self), type=World)


class State(Struct, frozen=True, kw_only=True):
    scenario: Any
    """A `Scenario`, whose formulas msgspec cannot look into, as the campaign began."""
    options: Options
    world: World
    rules_text: str = ""
    next_rules_text: str = ""

    @property
    def rules(self) -> Scenario:
        """Those in force."""
        rules: Scenario = load_scenario(self.rules_text) if self.rules_text else self.scenario
        return rules

"""A rules file, once it has been read. A part that the file does not have is None."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from judge.games.club.board import Board, Values
from judge.games.club.formulas.effects import Effects, Text
from judge.games.club.formulas.formula import Formula
from judge.games.club.values import Counter, Number
from judge.rules.enclosures import Picture
from judge.rules.maps.scene import Colour

MOST_SIDES = 24
MOST_TURNS = 500
"""Even a campaign with no end stops here."""


@dataclass(frozen=True)
class SideEntry:
    values: Values
    aliases: tuple[str, ...] = ()
    colour: Colour | None = None


@dataclass(frozen=True)
class Turns:
    count: int | None = None
    called: str = "Turn"
    names: tuple[str, ...] = ()
    seasons: tuple[str, ...] = ()
    first_year: int | None = None
    order: str = "together"

    def season(self, turn: int) -> str:
        return self.seasons[(turn - 1) % len(self.seasons)] if self.seasons else ""

    def year(self, turn: int) -> int:
        first = 1 if self.first_year is None else self.first_year
        return first + (max(turn, 1) - 1) // max(1, len(self.seasons))

    def title(self, turn: int) -> str:
        if turn <= len(self.names):
            return self.names[turn - 1]
        if self.seasons:
            year = f"of year {self.year(turn)}" if self.first_year is None else self.year(turn)
            return f"{self.season(turn)} {year}"
        return f"{self.called} {turn}" if self.first_year is None else f"Year {self.year(turn)}"


@dataclass(frozen=True)
class Start:
    deal: int = 0
    draft: int = 0
    among: Formula | None = None
    apart: int = 0


@dataclass(frozen=True)
class Rule:
    name: str
    when: str
    each: Formula | None
    item_names: tuple[str, ...]
    condition: Formula | None
    effects: Effects
    is_for_each_side: bool
    """Else it is applied once, and in a list `side` is the owner of each item."""
    is_secret: bool = False
    about: str = ""


@dataclass(frozen=True)
class Deed:
    """An order that the file makes: one of its own, a card's, or one such as ATTACK."""

    verb: str
    effects: Effects
    targets: Formula | None = None
    choices: tuple[str, ...] = ()
    has_amount: bool = False
    is_an_armys: bool = False
    condition: Formula | None = None
    price: tuple[tuple[Counter, Formula], ...] = ()
    limit: Formula | None = None
    when: str = "orders"
    is_secret: bool = False
    is_built_in: bool = False
    card: str = ""
    about: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def is_given_late(self) -> bool:
        """An army's order is given with the others, whenever it takes effect."""
        return self.when == "after battles" and not self.is_an_armys

    @property
    def target_kind(self) -> str:
        return self.targets.part.type.base if self.targets else ""


@dataclass(frozen=True)
class Attacks:
    must: bool = False
    rivals: str = "together"


@dataclass(frozen=True)
class Step:
    """Of a track. `next` is by a side's name, or by "attacker", "defender" or "draw"."""

    next: Mapping[str, str]
    attacker: str | None = None


@dataclass(frozen=True)
class Track:
    steps: Mapping[str, Step]
    start: str
    is_a_ladder: bool


@dataclass(frozen=True)
class Figure:
    label: str
    is_each_sides: bool = False
    is_a_flag: bool = False
    default: int | None = None
    most: int = 100_000
    dice: Formula | None = None


@dataclass(frozen=True)
class BattleRules:
    points: Formula | None = None
    measure: str = "points"
    briefing: tuple[Text, ...] = ()
    results: tuple[str, ...] = ()
    has_draws: bool = True
    figures: Mapping[str, Figure] = field(default_factory=dict)
    dice: Formula | None = None
    garrison: Formula | None = None
    neutrals: str = "Neutrals"
    most: int | None = None
    unplayed: str = "dice"


@dataclass(frozen=True)
class Force:
    values: Values
    units: tuple[tuple[str, str], ...] = ()
    """The type and the name of each. The name may be empty."""


@dataclass(frozen=True)
class Armies:
    called: str
    speed: Formula
    cost: Formula | None
    routes: Mapping[str, Number]
    forced_march: int
    stack: Formula | None
    size: Formula | None
    has_supports: bool
    may_split: bool
    smallest: int
    number: Formula | None
    raise_at: Formula | None
    retreat: int
    takes: Formula | None
    slips: Formula | None
    are_cautious: bool
    forces: Mapping[str, Force]


@dataclass(frozen=True)
class Rosters:
    types: Mapping[str, Values]
    money: Counter | None
    start: tuple[str, ...]
    condition: Formula | None
    keeps_losses: bool
    keeps_destroyed: bool


@dataclass(frozen=True)
class Sieges:
    turns: Formula
    falls: Formula | None


@dataclass(frozen=True)
class Supply:
    sources: Formula
    reach: int | None
    through: Formula | None


@dataclass(frozen=True)
class Sight:
    of_armies: Formula
    of_places: Formula | None
    detail: str
    hidden: Formula | None
    blocked: Formula | None
    is_unexplored: bool
    are_owners_known: bool
    are_battles_known: bool
    remember: int
    couriers: int | None


@dataclass(frozen=True)
class Victory:
    reach: Number | None = None
    places: tuple[str, ...] = ()
    condition: Formula | None = None
    out: Formula | None = None
    ties: tuple[Formula, ...] = ()
    measure: str = "Score"


@dataclass(eq=False, repr=False)
class Scenario:
    title: str = "A club campaign"
    played_with: str = ""
    about: str = ""
    credit: str = ""
    picture: Picture | None = None
    draws_borders: bool = True
    draws_names: bool = True
    sides: dict[str, SideEntry] = field(default_factory=dict)
    """Empty if the players name their own."""
    most_sides: int = MOST_SIDES
    takes_late_joiners: bool = False
    turns: Turns = field(default_factory=Turns)
    start: Start = field(default_factory=Start)
    board: Board = field(default_factory=Board)
    counters: dict[str, dict[str, Counter]] = field(default_factory=dict)
    computed: dict[tuple[str, str], Formula] = field(default_factory=dict)
    rules: tuple[Rule, ...] = ()
    deeds: dict[str, Deed] = field(default_factory=dict)
    largest_alliance: int = 0
    attacks: Attacks | None = None
    pairings: str | None = None
    league_games: int = 0
    """How often each pair may play in a turn, at will."""
    track: Track | None = None
    battle: BattleRules = field(default_factory=BattleRules)
    armies: Armies | None = None
    rosters: Rosters | None = None
    sieges: Sieges | None = None
    supply: Supply | None = None
    sight: Sight | None = None
    has_umpire: bool = False
    victory: Victory = field(default_factory=Victory)

    @property
    def space_count(self) -> int:
        return len(self.board.places)

    @cached_property
    def has_map(self) -> bool:
        return any(self.track is None or p not in self.track.steps for p in self.board.places)

    @cached_property
    def has_secrets(self) -> bool:
        counters = (counter for some in self.counters.values() for counter in some.values())
        return (
            bool(self.sight or self.has_umpire)
            or any(each.seen_by != "all" and each.origin != "judge" for each in counters)
            or any(rule.is_secret for rule in self.rules)
            or any(deed.is_secret or deed.card for deed in self.deeds.values())
        )

    @property
    def army_noun(self) -> str:
        return self.armies.called if self.armies else "army"

    @property
    def keeps_losses(self) -> bool:
        return self.rosters is not None and self.rosters.keeps_losses

    @property
    def has_only_league_games(self) -> bool:
        others = self.attacks or self.pairings or self.track or self.armies or self.has_umpire
        return bool(self.league_games) and not (others or "CHALLENGE" in self.deeds)

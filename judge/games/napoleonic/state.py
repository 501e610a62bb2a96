"""A campaign at one moment."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, json

from judge.games.napoleonic.orders.standing import AnyStandingOrder, Arm, Restore
from judge.games.napoleonic.scenario.file import Camp, Count, Small
from judge.rules.game import Outcome

Stage = Literal["round", "interphase", "reinforcement", "over"]
Relation = Literal["Unaligned", "Cordial", "Cooperative", "Partner", "Pact"]
Absence = Literal["wounded", "dead", "retired", "returning", "exiled"]


class Options(Struct, frozen=True):
    last_turn: Annotated[int, Meta(ge=1, le=20)] | None = None
    peace: bool = True
    last_conquest: bool = True
    glory_roll: Literal["at most", "lower"] = "at most"
    riders_occupy: bool = True


class Force(Struct, omit_defaults=True):
    """One nation's pieces in one place."""

    generals: tuple[str, ...] = ()
    divisions: Count = 0
    sheltering: Count = 0
    """More divisions, inside the fortress."""
    squadrons: Count = 0
    damage: tuple[Small, ...] = ()
    """The dice lost by each of those squadrons that is damaged."""
    building: Count = 0


class Power(Struct, omit_defaults=True):
    camp: Camp | None = None
    leaning: bool = False
    """Allied to its camp, but at war with nobody."""
    glory: Count = 0
    patron: str | None = None
    relation: Relation = "Unaligned"
    subject_to: Camp | None = None
    victors: tuple[str, ...] = ()
    """Those who beat it, for as long as it is out of play."""
    used: tuple[str, ...] = ()
    voted: bool = False


class World(Struct):
    """All that is public. A phase changes a copy, never the one that a state holds."""

    turn: Annotated[int, Meta(ge=1)] = 1
    round: Annotated[int, Meta(ge=1, le=999)] = 1
    stage: Stage = "round"
    powers: dict[str, Power] = {}
    truces: list[tuple[str, str]] = []
    forces: dict[str, dict[str, Force]] = {}
    occupied: dict[str, str] = {}
    ceded: dict[str, str] = {}
    fortresses: dict[str, Literal[2, 3, 4]] = {}
    works: list[str] = []
    flooded: list[str] = []
    absent: dict[str, Absence] = {}
    changed: list[str] = []
    """Generals whose one change has come: a ban lifted, a gift spent, or a crown taken."""
    discards: list[int] = []
    removed: list[int] = []
    abdicated: bool = False
    open_ports: Count | None = None
    """At the last count. None while there is no Continental System."""
    played_last: str | None = None
    """The nation whose card was the last to be played, and so cannot be the next."""

    @property
    def is_opening(self) -> bool:
        return (self.turn, self.round, self.stage) == (1, 1, "round")

    @property
    def code(self) -> str:
        ending = {"round": f"R{self.round}", "interphase": "I", "reinforcement": "B", "over": "END"}
        return f"T{self.turn}{ending[self.stage]}"

    def make_truces(self, nation: str, others: Iterable[str]) -> None:
        self.truces += [(min(nation, other), max(nation, other)) for other in others]

    def end_truces(self, *nations: str) -> None:
        self.truces = [pair for pair in self.truces if not set(pair).intersection(nations)]

    def copy(self) -> "World":
        return json.decode(json.encode(self), type=World)


class Secret(Struct):
    hand: list[int] = []
    standing: list[AnyStandingOrder] = []

    def tidied(self) -> "Secret":
        """A copy, without the orders for cards that have left the hand."""
        held = (0, *self.hand)
        kept = [o for o in self.standing if not isinstance(o, Arm | Restore) or o.card in held]
        return Secret(list(self.hand), kept)


class State(Struct, frozen=True):
    scenario: Any
    options: Options
    seats: tuple[str, ...]
    world: World
    secrets: dict[str, Secret]
    outcome: Outcome | None = None


def player_of(world: World, seats: tuple[str, ...], nation: str) -> str | None:
    """The seat that gives a nation's orders, or None if it plays itself."""
    power = world.powers[nation]
    if nation in seats:
        return nation
    return power.patron if power.relation == "Pact" else None

"""What can happen. `templates/napoleonic/events.txt` puts each into words."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from judge.games.napoleonic.scenario.file import Camp, Effect
from judge.games.napoleonic.state import Relation
from judge.rules.causes import Cause
from judge.rules.events import Event

Terms = tuple[tuple[Cause | str, int], ...]
"""The parts of a sum, each with its reason. Events of format 1 have that in words."""
Pursuit = tuple[tuple[str, int], ...]
"""The generals who killed more in a rout, and how many."""
Rolls = tuple[int, ...]
Step = Literal[
    "cards", "sea", "land", "pre-emption", "turn end", "conquest", "camps", "reinforcement", "deal"
]
Verdict = Literal["hits", "rout", "tie", "annihilation"]
Attempt = Literal["intercept", "withdraw", "patrol", "evade"]
Fate = Literal["wounded", "dead", "returning"]
CampChange = Literal["joined", "leans", "expelled", "attacked"]
Defeat = Literal["utterly", "roll", "submission", "capitulation"]
Ending = Literal["last turn", "peace", "triumph"]


def terms(parts: Mapping[Cause, int]) -> Terms:
    return tuple((reason, int(value)) for reason, value in parts.items() if value)


def total(parts: Terms) -> int:
    return sum(value for _, value in parts)


class Contingent(Struct, frozen=True):
    nation: str
    generals: tuple[str, ...] = ()
    divisions: int = 0
    squadrons: int = 0


class Body(Contingent, frozen=True):
    """Some pieces, as a report names them, under the nation that leads them."""

    contingents: tuple[Contingent, ...] = ()
    """By nation, if any are another's. Events of rules version 1 lack this."""


class Volley(Struct, frozen=True):
    nation: str
    pool: Terms
    rolls: Rolls
    kills: int
    disrupts: int
    traits: Terms = ()
    """Kills that generals added, and disruptions that they ignored."""


class StepBegan(Event, frozen=True):
    step: Step


class Halted(Event, frozen=True):
    orders: tuple[str, ...]
    reason: Cause


# Cards


class HandDealt(Event, frozen=True):
    nation: str
    keys: int
    sum: Terms
    glory: int


class Drew(Event, frozen=True):
    nation: str
    cards: tuple[tuple[int, str], ...]


class Discarded(Event, frozen=True):
    nation: str
    cards: tuple[tuple[int, str], ...]
    why: Literal["redraw", "forced", "new hand"]


class Reshuffled(Event, frozen=True):
    cards: int


class CardPlayed(Event, frozen=True):
    nation: str
    card: int
    title: str
    cp: int
    by_default: bool = False


class Preempted(Event, frozen=True):
    """The next card is this nation's extra one."""

    nation: str


class Waited(Event, frozen=True):
    """Its go is put off, since the last card was its own."""

    nation: str


class EventPlayed(Event, frozen=True):
    nation: str
    card: int
    title: str
    target: str
    effects: tuple[Effect, ...]


class Fizzled(Event, frozen=True):
    reason: Cause


class CardFired(Event, frozen=True):
    nation: str
    card: int
    title: str
    on: str
    effects: tuple[Effect, ...]


class Stolen(Event, frozen=True):
    nation: str
    victim: str


class CardLost(Event, frozen=True):
    nation: str
    cards: tuple[tuple[int, str], ...]


class PowerUsed(Event, frozen=True):
    nation: str
    power: str
    cp: int
    dice: int
    draw: int


class GlorySpent(Event, frozen=True):
    nation: str


class Accounted(Event, frozen=True):
    nation: str
    income: Terms
    spent: float


# Land


class Recruited(Event, frozen=True):
    body: Body
    place: str
    how: Literal["raised", "regrouped", "free", "appeared", "laid down", "launched"]
    cp: float = 0


class Fortified(Event, frozen=True):
    nation: str
    place: str
    level: int
    ready: bool


class Marched(Event, frozen=True):
    body: Body
    route: tuple[str, ...]
    cp: float
    how: Literal["march", "ride", "pursuit", "ship", "sail"]


class Occupied(Event, frozen=True):
    nation: str
    place: str
    cp: int
    liberated: bool


class Wasted(Event, frozen=True):
    nation: str
    place: str
    causes: tuple[Cause, ...]
    rolls: Rolls
    losses: Terms


class Attempted(Event, frozen=True):
    kind: Attempt
    body: Body
    route: tuple[str, ...]
    rolls: Rolls
    modifiers: Terms
    succeeded: bool


class Sheltered(Event, frozen=True):
    body: Body
    place: str


class BattleBegan(Event, frozen=True):
    place: str
    attacker: Body
    defender: Body


class RoundFought(Event, frozen=True):
    number: int
    attacker: Volley
    defender: Volley
    at_sea: bool = False


class BattleEnded(Event, frozen=True):
    place: str
    winner: str | None
    how: Verdict
    losses: tuple[Body, Body]
    pursuit: Pursuit = ()


class GeneralHit(Event, frozen=True):
    general: str
    roll: int
    fate: Fate


class GeneralChanged(Event, frozen=True):
    general: str
    change: Literal["retired", "disgraced", "humbled", "promoted", "crowned", "exiled", "inspired"]


class GloryRolled(Event, frozen=True):
    nation: str
    roll: int
    needed: Terms
    gained: bool


class Retreated(Event, frozen=True):
    body: Body
    origin: str
    to: str | None


class Stormed(Event, frozen=True):
    place: str
    strength: int
    besiegers: Volley
    fortress: Volley
    lost: Body
    result: Literal["falls", "again", "stands"]


class Bombarded(Event, frozen=True):
    place: str
    volley: Volley
    lost: Body
    at_sea: bool


class Flooded(Event, frozen=True):
    place: str
    flood: bool


class Captured(Event, frozen=True):
    """Pieces lost with a fortress or a port."""

    body: Body
    place: str


class Scattered(Event, frozen=True):
    body: Body
    place: str


# Politics and trade


class RelationChanged(Event, frozen=True):
    minor: str
    patron: str | None
    relation: Relation
    by: str
    cp: int


class PactRestored(Event, frozen=True):
    nation: str
    minor: str
    card: int
    powers: tuple[str, ...]


class CampChanged(Event, frozen=True):
    nation: str
    camp: Camp | None
    how: CampChange
    sparing: tuple[str, ...]


class WarDeclared(Event, frozen=True):
    nation: str
    target: str
    cp: int


class WarBegan(Event, frozen=True):
    title: str
    body: Body


class WarRolled(Event, frozen=True):
    nation: str
    title: str
    roll: int


class PortsCounted(Event, frozen=True):
    ports: tuple[str, ...]


class SystemRepealed(Event, frozen=True):
    nation: str
    with_glory: bool


# Conquest and the end


class ConquestRolled(Event, frozen=True):
    nation: str
    loser: str
    roll: int
    modifiers: Terms
    succeeded: bool


class Defeated(Event, frozen=True):
    victor: str
    loser: str
    how: Defeat
    roll: int | None
    seized: tuple[tuple[str, str], ...]
    """Duchies that go to their old owners or their occupiers, before the treaty."""
    ceded: tuple[str, ...]


class PeaceRolled(Event, frozen=True):
    roll: int
    votes: Terms
    made: bool


class GameEnded(Event, frozen=True):
    why: Ending
    scores: tuple[tuple[str, float], ...]

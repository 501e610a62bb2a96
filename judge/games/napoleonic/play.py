"""A phase as it is played: the position, with the hands, the dice and the story so far."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from judge.games.napoleonic.board import Board, Piece, largest_contingent, of_kind
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Body, Contingent, Halted, Rolls, Step, StepBegan
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.standing import (
    AnyStandingOrder,
    Consent,
    Reaction,
    Refuges,
    Stance,
)
from judge.games.napoleonic.purse import Purse
from judge.games.napoleonic.state import Secret, State, player_of
from judge.games.napoleonic.view import View
from judge.rules.causes import Cause
from judge.rules.dice import Dice, slug
from judge.rules.events import Event

O = TypeVar("O", bound=Order)  # noqa: E741


class Go(NamedTuple):
    """A nation's place in a round's order of play."""

    nation: str
    second: bool = False
    before: str = ""


class Departure(NamedTuple):
    """A force as it set out, and the other troops that were there."""

    force: Body
    place: str
    others: list[Piece]


class Play(Board):
    """Begun from a view, it is a rehearsal of one seat's orders, which nobody opposes."""

    def __init__(self, start: State | View, dice: Dice) -> None:
        super().__init__(start.scenario, start.options, start.world.copy())
        self.is_rehearsal = isinstance(start, View)
        self.rehearsing = start.seat if isinstance(start, View) else None
        self.seats, self.outcome = start.seats, start.outcome
        known = {name: start.secrets.get(name) or Secret() for name in self.scenario.nations}
        self.secrets = {name: secret.tidied() for name, secret in known.items()}
        self.dice = dice
        self.events: list[Event] = []
        self.failures: list[tuple[Order, Unplayable]] = []
        self._labels: Counter[str] = Counter()
        self.guards: dict[str, tuple[str, int]] = {}
        """Special powers that wait for their nation's next battle."""
        self._sieges: dict[str, str] = {}
        self.departures: list[Departure] = []
        sizes = start.hand_sizes if isinstance(start, View) else {}
        self.unseen_hands = {n for n, size in sizes.items() if size and n not in start.secrets}
        """In a rehearsal, the other players' nations that hold cards."""
        self._is_second = False
        self.begin([])

    def begin(self, orders: Sequence[Order]) -> None:
        """Start a round or a step of the interphase, with these orders."""
        self.orders = orders
        self.ledgers = [
            {name: Purse(on_credit=self.is_rehearsal) for name in self.scenario.nations}
            for _ in ("first play", "extra play")
        ]
        self.marching: set[str] = set()
        """Generals who have an order to move, occupy or besiege."""

    @property
    def purses(self) -> dict[str, Purse]:
        return self.ledgers[self._is_second]

    @contextmanager
    def during(self, go: Go) -> Iterator[None]:
        """Meanwhile `ordered` and `purses` are those of that play."""
        was, self._is_second = self._is_second, go.second
        try:
            yield
        finally:
            self._is_second = was

    def state(self) -> State:
        world = replace(self.world, forces=self.forces())
        secrets = {name: secret.tidied() for name, secret in self.secrets.items()}
        return State(self.scenario, self.options, self.seats, world, secrets, self.outcome)

    # Orders

    def player(self, nation: str) -> str | None:
        return player_of(self.world, self.seats, nation)

    def file_standing(self, orders: Sequence[Order]) -> None:
        for nation, secret in self.secrets.items():
            secret.standing = [
                o for o in orders if o.nation == nation and isinstance(o, AnyStandingOrder)
            ]

    def ordered(self, nation: str, kind: type[O]) -> list[O]:
        own = (o for o in self.orders if o.nation == nation and o.second == self._is_second)
        return [order for order in own if isinstance(order, kind)]

    def standing(self, nation: str, kind: type[O]) -> list[O]:
        return [order for order in self.secrets[nation].standing if isinstance(order, kind)]

    def stance(self, pieces: Sequence[Piece], reaction: Reaction) -> str | float | None:
        """What a force is to do: by its generals' orders, else its place's, else its nation's."""
        generals = [(piece.nation, piece.name) for piece in of_kind(pieces, "general")]
        nation = generals[0][0] if generals else largest_contingent(pieces)
        for owner, subject in (*generals, (nation, pieces[0].place), (nation, "")):
            for stance in self.standing(owner, Stance):
                if (stance.reaction, stance.subject) == (reaction, subject):
                    return stance.when
        return None

    def refuges(self, nation: str) -> list[str]:
        return [place for order in self.standing(nation, Refuges) for place in order.places]

    def consents(self, nation: str, to: str, *, treaty: bool = False) -> bool:
        """A rehearsal takes others' consent for granted, since it is their secret."""
        given = Consent(to, treaty, nation=nation) in self.secrets[nation].standing
        return given or self.is_rehearsal or self.player(nation) == self.player(to)

    def dismiss(self, nation: str) -> None:
        """Drops the orders of a nation that has been beaten, or has changed hands."""
        self.orders = [order for order in self.orders if order.nation != nation]
        if nation not in self.seats:
            self.secrets[nation].standing = []

    def begin_siege(self, nation: str, place: str) -> None:
        if nation in self._sieges:
            raise Thwarted(cause("one_siege", nation=nation, place=self._sieges[nation]))
        self._sieges[nation] = place

    def halt(self, order: Order, failure: Unplayable, lapsed: Sequence[Order] = ()) -> None:
        self.failures.append((order, failure))
        texts = tuple(each.text for each in (order, *lapsed))
        self.whisper(order.nation, Halted(texts, failure.reason))

    @contextmanager
    def trying(self, order: Order) -> Iterator[None]:
        try:
            yield
        except Unplayable as failure:
            self.halt(order, failure)

    def check_has_played(self, nation: str) -> None:
        if not self.purses[nation].has_played:
            raise Unplayable(cause("no_play", nation=nation))

    def refuse_in_rehearsal(self, reason: Cause) -> None:
        """Once play has begun, the order does what it still can."""
        if self.is_rehearsal:
            raise Unplayable(reason)

    # Dice and news

    def label(self, *parts: str) -> str:
        """Unique in the campaign, and unchanged by whatever happens elsewhere."""
        label = "/".join(slug(part) for part in (self.world.code, *parts))
        self._labels[label] += 1
        return label if self._labels[label] == 1 else f"{label}-{self._labels[label]}"

    def roll(self, count: int, *parts: str) -> Rolls:
        return self.dice.throw(count, self.label(*parts))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    @contextmanager
    def step(self, step: Step) -> Iterator[None]:
        """Puts a heading over whatever the public is told meanwhile."""
        first = len(self.events)
        yield
        if any(event.audience is None for event in self.events[first:]):
            self.events.insert(first, StepBegan(step))

    def whisper(self, nation: str, event: Event) -> None:
        if seat := self.player(nation):
            self.tell(replace(event, audience=(seat,)))


def body(pieces: Iterable[Piece], nation: str | None = None) -> Body:
    pieces = list(pieces)
    generals = of_kind(pieces, "general")
    leader = nation or (generals[0].nation if generals else largest_contingent(pieces))
    nations = sorted({piece.nation for piece in pieces}, key=lambda each: (each != leader, each))
    contingents = tuple(
        Contingent(each, *_counted([piece for piece in pieces if piece.nation == each]))
        for each in ([] if nations == [leader] else nations)
    )
    return Body(leader, *_counted(pieces), contingents)


def _counted(pieces: Sequence[Piece]) -> tuple[tuple[str, ...], int, int]:
    return (
        tuple(piece.name for piece in of_kind(pieces, "general")),
        len(of_kind(pieces, "division")),
        sum(piece.kind in ("squadron", "hull") for piece in pieces),
    )


def odds_met(stance: str | float, more: int, fewer: int) -> bool:
    if isinstance(stance, str):
        return stance == "ALWAYS"
    return more * 10 >= round(stance * 10) * fewer

"""The passes on land: each formation takes one step in turn, until all have finished."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judge.games.napoleonic.board import Piece, of_kind, surviving
from judge.games.napoleonic.cards.armed import response
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Marched
from judge.games.napoleonic.land.attrition import FREE_STEPS, hardships, waste
from judge.games.napoleonic.land.command import check_may_go, may_lead
from judge.games.napoleonic.land.encounter import arrive
from judge.games.napoleonic.land.ground import besiege, occupy
from judge.games.napoleonic.land.mustering import armies, at_hand, in_the_field, is_free, muster
from judge.games.napoleonic.land.reactions import Advance
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.forces import Group, Move, Party, Ride, Take, generals_in
from judge.games.napoleonic.passes import Formation, take_turns
from judge.games.napoleonic.play import Go, Play, body
from judge.rules.causes import Cause
from judge.rules.paths import paths

LONGEST_RIDE = 8
_RIDE_CP = 0.5

Task = Move | Ride | Take


class NotNextTo(Unplayable):
    """A step between duchies that do not touch. A receipt words it afresh, with a line to send."""

    def __init__(self, reason: Cause, start: str, goal: str) -> None:
        super().__init__(reason)
        self.step = start, goal


def march_all(play: Play, goes: Sequence[Go]) -> None:
    columns: list[Formation] = []
    for go in goes:
        with play.during(go):
            tasks: dict[str, list[Task]] = {}
            for number, order in enumerate(play.ordered(go.nation, Order)):
                is_overseas = isinstance(order, Take) and order.place in play.scenario.islands
                if isinstance(order, Task) and not is_overseas:
                    led = order.party.general if isinstance(order, Move) else order.general
                    tasks.setdefault(led or f"{go.nation} {go.second} {number}", []).append(order)
            columns += [_formation(play, go, name, orders) for name, orders in tasks.items()]
    take_turns(play, goes, columns)


def _formation(play: Play, go: Go, name: str, orders: Sequence[Task]) -> Formation:
    groups = [group for group in play.ordered(go.nation, Group) if group.party.general == name]
    generals = generals_in([*orders, *groups])
    routes = [order.route for order in orders if not isinstance(order, Take)]
    starts = {piece.place for piece in map(play.general, generals) if piece}
    starts |= {route[0] for route in routes if not generals}
    visits = {place for route in routes for place in route}
    return Formation(go, name, generals | starts, visits, _Column(play, name).steps(orders))


class _Column:
    """A general, or a pair of divisions, with the orders that they carry out in turn."""

    def __init__(self, play: Play, name: str) -> None:
        self._play, self._name = play, name
        self._pieces: list[Piece] = []

    def steps(self, orders: Sequence[Task]) -> Iterator[None]:
        for number, order in enumerate(orders, start=1):
            try:
                self._play.check_has_played(order.nation)
                if isinstance(order, Move):
                    yield from self._march(order)
                elif isinstance(order, Ride):
                    yield from self._ride(order)
                elif self._play.is_friendly(order.nation, order.place):
                    # An overrun or an ally has done the work, which is no reason to stop.
                    self._play.halt(order, Thwarted(cause("held_already", place=order.place)))
                else:
                    self._take(order)
                    yield
            except Unplayable as failure:
                self._play.halt(order, failure, orders[number:])
                return

    def _together(self) -> list[Piece]:
        """Those of its pieces that are still with it, or the reason why it can do no more."""
        pieces = [piece for piece in surviving(self._pieces) if piece.column == self._name]
        if not pieces or (self._pieces[0].kind == "general" and pieces[0] is not self._pieces[0]):
            raise Thwarted(cause("force_gone"))
        if pieces[0].shaken:
            raise Thwarted(cause("force_shaken"))
        return [piece for piece in pieces if piece.place == pieces[0].place and not piece.inside]

    def _party(self, order: Move) -> Party:
        for group in self._play.ordered(order.nation, Group):
            if group.party.general == order.party.general and not order.party.escort:
                given = group.party.divisions
                return replace(group.party, divisions="ALL" if given is None else given)
        return order.party

    def _march(self, order: Move) -> Iterator[None]:
        play = self._play
        if order.party.escort or not self._pieces:
            party = self._party(order)
            self._pieces = muster(play, order.nation, party, order.route[0], self._name, "march")
        for place in _onward(order.route, self._together()[0].place):
            quarry = _step(play, order, self._together(), place, pursuing=False)
            yield
            pursued = False
            while quarry and self._can_pursue(order.nation, quarry):
                quarry, pursued = _step(play, order, self._together(), quarry, pursuing=True), True
                yield
            if pursued:
                return

    def _can_pursue(self, nation: str, place: str) -> bool:
        """A pursuit that cannot be made is no written step, and so cancels nothing."""
        play = self._play
        try:
            pieces = self._together()
            _check_route(play, nation, pieces[0].place, place)
            _check_able(play, nation, pieces, place)
            play.purses[nation].check(armies(play, pieces), pieces[0].name)
        except Unplayable:
            return False
        return True

    def _ride(self, order: Ride) -> Iterator[None]:
        play = self._play
        general = in_the_field(play, order.general)
        if general.travel not in ("", "ride"):
            raise Unplayable(cause("ride_after_march", general=general.name))
        self._pieces, general.column = [general], self._name
        leg = [general.place]
        route = _onward(order.route, general.place)
        if route[-1] not in play.scenario.duchies:
            raise Unplayable(cause("ride_ends_at_sea", place=route[-1]))
        for place in route:
            leg.append(place)
            if place in play.scenario.duchies:
                _ride_leg(play, order, self._together()[0], leg)
                leg = [place]
                yield

    def _take(self, order: Take) -> None:
        play = self._play
        general = in_the_field(play, order.general)
        if not may_lead(play, general.name):
            raise Unplayable(cause("cannot_act_alone", general=general.name))
        pieces = self._together() if self._pieces else at_hand(play, general)
        (occupy if order.verb == "OCCUPY" else besiege)(play, order, general, pieces)


def _onward(route: tuple[str, ...], here: str) -> tuple[str, ...]:
    """A route may be written with or without its starting point."""
    if route == (here,):
        raise Unplayable(cause("there_already", place=here))
    return route[1:] if route[0] == here else route


def _step(
    play: Play, order: Move, pieces: list[Piece], place: str, *, pursuing: bool
) -> str | None:
    nation, start = order.nation, pieces[0].place
    _check_route(play, nation, start, place)
    _check_able(play, nation, pieces, place)
    cp = armies(play, pieces)
    play.purses[nation].pay(cp, order, pieces[0].name)
    play.tell(Marched(body(pieces), (start, place), cp, "pursuit" if pursuing else "march"))
    play.put(pieces, place)
    for piece in pieces:
        piece.steps, piece.travel, piece.held_up = piece.steps + 1, "march", False
    causes = hardships(play, nation, start, place)
    tired = [piece for piece in pieces if piece.steps > FREE_STEPS]
    forced = [cause("forced_march")] if of_kind(tired, "division") else []
    waste(play, pieces if causes else [*tired, *of_kind(pieces, "general")], causes + forced)
    _suffer_response(play, nation, surviving(pieces), place)
    commander = pieces[0] if pieces[0].kind == "general" else None
    terrain = play.terrain(start, place)
    return arrive(play, Advance(nation, pieces, commander, place, start, terrain))


def _suffer_response(play: Play, nation: str, pieces: list[Piece], place: str) -> None:
    if card := response(play, "entry", nation, place) if pieces else None:
        waste(play, pieces, [cause("card", title=card.title)] if card.total("attrition") else [])
        for piece in pieces:
            piece.stopped |= bool(card.total("halt"))


def way_by_land(play: Play, nation: str, start: str, goal: str) -> Sequence[str]:
    """A shortest one, with both its ends. Empty if there is none that the nation may take."""
    routes = play.scenario.routes
    ways = paths(start, lambda at: (to for to in routes.get(at, ()) if play.may_enter(nation, to)))
    return ways.get(goal, ())


def _check_route(play: Play, nation: str, start: str, place: str) -> None:
    routes = play.scenario.routes
    if place not in routes:
        raise Unplayable(cause("march_at_sea", place=place))
    if place == start:
        raise Unplayable(cause("named_twice", place=place))
    if place not in routes[start]:
        way, near = way_by_land(play, nation, start, place), list(routes[start])
        reason = cause("no_route", start=start, place=place, way=way, near=near)
        raise NotNextTo(reason, start, place)
    if not play.may_enter(nation, place):
        raise Unplayable(cause("no_entry", nation=nation, place=place, holder=play.holder(place)))
    if play.is_closed(nation, start, place):
        raise Thwarted(cause("strait_closed", start=start, end=place))


def _check_able(play: Play, nation: str, pieces: Sequence[Piece], place: str) -> None:
    if pieces[0].stopped:
        raise Unplayable(_hindrance(play, pieces[0]))
    if not is_free(pieces[0], "march"):
        raise Unplayable(cause("march_after_journey"))
    if play.enemies(nation, place) and not of_kind(pieces, "division"):
        raise Thwarted(cause("attacking_alone", place=place))
    for piece in of_kind(pieces, "general"):
        if play.scenario.generals[piece.name].slow and piece.steps >= FREE_STEPS:
            raise Unplayable(cause("slow", general=piece.name, steps=FREE_STEPS))
        check_may_go(play, piece.name, place)


def _hindrance(play: Play, piece: Piece) -> Cause:
    if piece.held_up:
        return cause("stopped_by_battle", place=piece.place)
    if not play.fortress(piece.place):
        return cause("stopped_by_card", place=piece.place)
    walls = play.is_rehearsal or play.is_hostile(piece.nation, piece.place)
    return cause("stopped_by_fortress", place=piece.place, certain=walls)


def _ride_leg(play: Play, order: Ride, general: Piece, leg: Sequence[str]) -> None:
    """From one duchy to the next, by land or across zones."""
    nation, start, place = order.nation, leg[0], leg[-1]
    if len(leg) == 2:
        _check_route(play, nation, start, place)
        if (terrain := play.terrain(start, place)) in ("pass", "marsh"):
            raise Unplayable(cause("ride_across", terrain=terrain, start=start, end=place))
    else:
        play.scenario.check_sailing(leg)
    if not play.is_friendly(nation, place) or play.enemies(nation, place):
        raise Thwarted(cause("ride_unfriendly", place=place))
    if general.steps >= LONGEST_RIDE:
        raise Unplayable(cause("ride_too_long", steps=LONGEST_RIDE))
    check_may_go(play, general.name, place)
    cp = _RIDE_CP * (len(leg) - 1)
    play.purses[nation].pay(cp, order, general.name)
    play.tell(Marched(body([general]), tuple(leg), cp, "ride"))
    play.put([general], place)
    general.steps, general.travel = general.steps + 1, "ride"
    arrive(play, Advance(nation, [general], general, place, start if len(leg) == 2 else None))

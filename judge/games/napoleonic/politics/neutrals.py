"""How a minor with no player spends its points."""

from judge.games.napoleonic.board import Board, of_kind
from judge.games.napoleonic.causes import Unplayable
from judge.games.napoleonic.land.command import (
    LEADERLESS_PAIR,
    command_rating,
    for_hire,
    may_go,
    price_of_general,
)
from judge.games.napoleonic.land.recruiting import build, depot, scattered
from judge.games.napoleonic.orders.forces import Build
from judge.games.napoleonic.play import Play


def buy_as_a_neutral(play: Play, nation: str) -> None:
    """It buys the next thing on its list, for as long as it can."""
    if play.is_rehearsal:
        # Its cards are unknown there, and on credit it would buy up to its force limits.
        return
    while (place := depot(play, nation)) and (order := _next_purchase(play, nation, place)):
        try:
            build(play, order)
        except Unplayable:
            return


def _next_purchase(b: Board, nation: str, place: str) -> Build | None:
    own = [piece for piece in b.troops(place) if piece.nation == nation]
    waiting = scattered(b, nation)
    generals = of_kind(own, "general")
    room = sum(command_rating(b, general.name) for general in generals) or LEADERLESS_PAIR
    back = bool(of_kind(waiting, "division"))
    if len(of_kind(own, "division")) < room and (back or b.room_for(nation, "division")):
        return Build("division", place, regroup=back, nation=nation)
    names = [piece.name for piece in of_kind(waiting, "general")]
    hires = [*names, *sorted(for_hire(b, nation), key=lambda name: price_of_general(b, name))]
    if not generals and (name := next((g for g in hires if may_go(b, g, place)), None)):
        return Build("general", place, general=name, regroup=name in names, nation=nation)
    free = [port for port in b.home_ports(nation) if not of_kind(b.at(port), "hull")]
    back = bool(of_kind(waiting, "squadron"))
    return Build("squadron", free[0], regroup=back, nation=nation) if free else None

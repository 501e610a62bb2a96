"""Surrender on agreed terms."""

from msgspec.structs import replace

from judge.games.napoleonic.board import Board, of_kind
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Defeated
from judge.games.napoleonic.orders.politics import Submit
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.politics.conquest import cedable, cede, subdue


def may_submit(b: Board, nation: str) -> bool:
    own = hostile = 0
    for place in b.scenario.duchies:
        if b.owner(place) == nation:
            own += sum(piece.nation == nation for piece in of_kind(b.at(place), "division"))
            hostile += len(b.enemies(nation, place, "division"))
    return hostile > own or any(b.is_hostile(nation, c) for c in b.scenario.capitals[nation])


def submit_all(play: Play) -> bool:
    """Whether anybody did."""
    offers = [order for order in play.orders if isinstance(order, Submit)]
    done: list[Submit] = []
    for order in offers:
        other = order.victor if order.nation == order.loser else order.loser
        if order not in done:
            with play.trying(order):
                _check_terms(play, order)
                if not play.is_rehearsal:
                    if (answer := replace(order, nation=other)) not in offers:
                        raise Thwarted(cause("other_terms", nation=other))
                    _submit(play, order)
                    done.append(answer)
    return bool(done)


def _check_terms(play: Play, order: Submit) -> None:
    loser = order.loser
    if not play.at_war(loser, order.victor):
        raise Unplayable(cause("not_at_war", loser=loser, victor=order.victor))
    if not may_submit(play, loser):
        raise Unplayable(cause("cannot_submit", loser=loser))
    for place in order.cedes:
        if place not in cedable(play, loser):
            raise Unplayable(cause("cannot_cede", loser=loser, place=place))


def _submit(play: Play, order: Submit) -> None:
    for place in order.cedes:
        cede(play, place, order.victor)
    play.powers[order.loser].glory = 0
    play.tell(Defeated(order.victor, order.loser, "submission", None, (), order.cedes))
    subdue(play, order.victor, order.loser)

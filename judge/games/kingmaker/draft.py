"""The draft. One ranked list from each player serves for both of its rounds."""

from collections.abc import Mapping, Sequence

from judge.games.kingmaker.events import LeftOut, Picked, StepBegan
from judge.games.kingmaker.orders import HOUSES, House, Order, Pick
from judge.games.kingmaker.play import Play
from judge.games.kingmaker.state import Lord, PublicState


def pick_order(draft: PublicState) -> tuple[str, ...]:
    """Who makes each pick: everybody, and then back again for as long as lords are left."""
    return (*draft.order, *reversed(draft.order))[: len(draft.scenario.lords)]


def hold_draft(play: Play, orders: Mapping[str, Sequence[Order]]) -> None:
    play.tell(StepBegan("draft", play.state.year))
    for seat in pick_order(play.state):
        _pick(play, seat, [order for order in orders.get(seat, ()) if isinstance(order, Pick)])
    state = play.state
    play.change(lords=tuple(lord for seat in state.seats for lord in state.lords_of(seat)))
    if absent := _free(state):
        play.tell(LeftOut(tuple(absent)))


def _pick(play: Play, seat: str, picks: list[Pick]) -> None:
    state = play.state
    free, own = _free(state), state.lords_of(seat)
    listed = list(dict.fromkeys(name for pick in picks for name in pick.lords))
    name = next((name for name in listed if name in free), free[0])
    higher = listed[: listed.index(name)] if name in listed else listed
    wish = next((pick.house for pick in reversed(picks) if pick.house), None)
    house = own[0].house if own else _house(state, wish)
    peer = state.scenario.lords[name]
    lord = Lord(name=name, seat=seat, house=house, points=peer.points, area=peer.home)
    play.change(lords=(*state.lords, lord))
    play.tell(
        Picked(
            seat,
            name,
            peer.points,
            peer.home,
            house,
            second=bool(own),
            taken=tuple(other for other in higher if state.lord(other) not in own),
            by_default=name not in listed,
            overruled=not own and wish not in (None, house),
        )
    )


def _free(state: PublicState) -> list[str]:
    picked = [lord.name for lord in state.lords]
    return [name for name in state.scenario.by_strength() if name not in picked]


def _house(state: PublicState, wish: House | None) -> House:
    houses = [lord.house for lord in state.lords]
    return min(HOUSES, key=lambda house: (houses.count(house), house != wish))

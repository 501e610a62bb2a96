"""What a HOLD takes back. A later letter replaces a general's lines, but one letter keeps all."""

from collections.abc import Iterator, Sequence

from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.forces import Group, Hold, Move, Ride, Sail, Ship
from judge.rules.orders import Remark

_Journey = Move | Ride | Sail | Ship


def in_force(orders: Sequence[Order]) -> list[Order]:
    """Less each journey that a later HOLD takes back, with whatever was to follow it."""
    kept: list[Order] = []
    for order in orders:
        if isinstance(order, Hold):
            journeys = (isinstance(o, _Journey) and o.group == order.group for o in kept)
            first = next((at for at, is_one in enumerate(journeys) if is_one), len(kept))
            kept[first:] = [later for later in kept[first:] if later.group != order.group]
        kept.append(order)
    return kept


def remarks_on_holds(orders: Sequence[Order]) -> Iterator[Remark]:
    kept = in_force(orders)
    for order in dict.fromkeys(orders):
        if order not in kept:
            yield Remark("note", f"{order.text} is not carried out: a later HOLD takes it back.")
    for at, hold in enumerate(kept):
        if isinstance(hold, Hold):
            for other in (o for o in kept[:at] if _takes_along(o, hold)):
                reason = f'{hold.general} goes with "{other.text}". Send that again without him.'
                yield Remark("refused", reason, hold.text)
            later = (o for o in kept[at:] if _takes_along(o, hold) or _sets_out(o, hold))
            if other_order := next(later, None):
                yield Remark("note", f"{hold.text} gives way to the later {other_order.words}.")


def _sets_out(order: Order, hold: Hold) -> bool:
    return isinstance(order, _Journey) and order.group == hold.group


def _takes_along(order: Order, hold: Hold) -> bool:
    is_led = isinstance(order, Move | Ship | Group) and hold.general in order.party.others
    return is_led and order.second == hold.second

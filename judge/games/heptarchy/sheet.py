"""A kingdom's sheet as a whole: what carries over, what is missing, and a form to start from."""

from collections.abc import Iterator, Sequence

from judge.games.heptarchy.orders import Authorize, Convoy, Move, Order, Stand, Support, UnitOrder
from judge.games.heptarchy.retreats import default_refuge, ordered_refuge, refuges
from judge.games.heptarchy.view import View
from judge.games.heptarchy.winter import adjustments
from judge.rules.armies.board import Unit
from judge.rules.armies.conditions.plans import plan_of
from judge.rules.armies.orders import Build, Remove, Retreat
from judge.rules.armies.winter import too_many
from judge.rules.orders import Remark
from judge.rules.wording import listing


def standing(view: View) -> list[Order]:
    """The plans that can still come to something."""
    if view.stage == "adjustments" and view.seat:
        return [
            _adjustment(view, unit)
            for unit, chosen in adjustments(view, view.seat, view.own_plans)
            if chosen == "ordered"
        ]
    return [
        plan
        for plan in view.own_plans
        if not isinstance(plan_of(plan), Retreat)
        or any(ordered_refuge(view, unit, [plan_of(plan)]) for unit in view.at_risk(view.seat))
    ]


def review(view: View, orders: Sequence[Order]) -> list[Remark]:
    if view.seat is None or view.outcome:
        return []
    if view.stage == "movement":
        return list(_review_moves(view, orders))
    if view.stage == "adjustments":
        return list(_review_adjustments(view, view.seat, orders))
    return [
        Remark("missing", f"{beaten.unit.text} retreats to {default_refuge(view, beaten)}.")
        for beaten in view.dislodged
        if view.stage == "retreats" and beaten.unit.power == view.seat
        if refuges(view, beaten.unit) and not ordered_refuge(view, beaten.unit, orders)
    ]


def form(view: View) -> str:
    if view.seat is None or view.outcome:
        return ""
    if view.stage == "movement":
        return "\n".join(Stand(unit).text for unit in view.units_of(view.seat))
    lines = []
    if view.stage == "adjustments":
        owed = view.surplus(view.seat)
        if owed > 0 and (sites := view.building_sites(view.seat)):
            lines.append(f"# Build {min(owed, len(sites))}, in {listing(sites, 'or')}")
        elif owed < 0:
            lines.append(f"# Remove {-owed} of your units")
        changes = adjustments(view, view.seat, view.own_plans)
        lines += [_adjustment(view, unit).text for unit, _ in changes]
    for beaten in view.dislodged:
        if beaten.unit.power == view.seat and (spaces := refuges(view, beaten.unit)):
            refuge = ordered_refuge(view, beaten.unit, view.own_plans)
            lines.append(f"# {beaten.unit.text} can go to {listing(spaces, 'or')}")
            lines.append(Retreat(beaten.unit.space, (refuge or default_refuge(view, beaten),)).text)
    return "\n".join(lines)


def _adjustment(view: View, unit: Unit) -> Build | Remove:
    return (Build if view.surplus(view.seat) > 0 else Remove)(unit.kind, unit.space)


def _review_moves(view: View, orders: Sequence[Order]) -> Iterator[Remark]:
    by_space = {unit.space: Stand(unit) for unit in view.units_of(view.seat)} | {
        order.unit.space: order for order in orders if isinstance(order, UnitOrder)
    }
    carried = {(order.army, order.to) for order in orders if isinstance(order, Convoy | Authorize)}
    marching = {(order.unit.space, order.to) for order in orders if isinstance(order, Move)}
    for order in orders:
        if warning := _mismatch(order, by_space, marching | carried):
            yield Remark("warning", f"{order.text}: {warning}")
    for space, order in by_space.items():
        if order not in orders and not any(space == army for army, _ in carried):
            yield Remark("missing", f"{order.unit.text} stands.")


def _mismatch(order: Order, own: dict[str, UnitOrder], moves: set[tuple[str, str]]) -> str | None:
    """How an order is at odds with the kingdom's other orders, if it is."""
    match order:
        case Convoy(army=army) | Authorize(army=army) if army in own:
            if not isinstance(own[army], Stand):
                return f"this will fail, as the army in {army} must stand to be convoyed."
        case Support(origin=str(origin), space=space) if origin in own:
            if (origin, space) not in moves:
                return f"your unit in {origin} is not ordered to {space}."
        case Support(origin=None, space=space) if isinstance(leaving := own.get(space), Move):
            if not any(to == space for _, to in moves):
                meant = f"{order.unit.text} S {leaving.unit.text} - {leaving.to}"
                return f'that unit is leaving {space}. To support its move, write "{meant}".'
        case Remove(space=space) if isinstance(leaving := own.get(space), Move):
            if not any(to == space for _, to in moves):
                meant = Remove(leaving.unit.kind, leaving.to).text
                return (
                    f'that unit is leaving {space}. To remove it after its move, write "{meant}".'
                )
        case Move():
            return _obstacle(order, own, moves)
    return None


def _obstacle(move: Move, own: dict[str, UnitOrder], moves: set[tuple[str, str]]) -> str | None:
    if (move.to, move.unit.space) in moves:
        return "two of your units cannot swap places."
    if move.to in own and not any(origin == move.to for origin, _ in moves):
        return f"your unit in {move.to} is not leaving, so this will be blocked."
    if sum(to == move.to for _, to in moves) > 1:
        return f"more than one of your units is going to {move.to}, and only one can."
    return None


def _review_adjustments(view: View, seat: str, orders: Sequence[Order]) -> Iterator[Remark]:
    yield from too_many(view, seat, orders)
    for unit, chosen in adjustments(view, seat, orders):
        if chosen == "default":
            yield Remark("missing", f"{_adjustment(view, unit).text} is ordered for you.")

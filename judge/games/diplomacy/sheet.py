"""A power's sheet as a whole: what carries over, what is missing, and a form to start from."""

from collections.abc import Iterator, Mapping, Sequence

from judge.games.diplomacy.convoys import route
from judge.games.diplomacy.orders import Convoy, Hold, Move, Order, Support, UnitOrder, Waive
from judge.games.diplomacy.retreats import decision
from judge.games.diplomacy.view import View
from judge.games.diplomacy.winter import possible_builds, removed_in_disorder, still_to_decide
from judge.rules.armies.conditions.plans import plan_of
from judge.rules.armies.orders import Build, Remove, Retreat
from judge.rules.armies.winter import ordered_builds, ordered_removals, too_many
from judge.rules.orders import Remark
from judge.rules.wording import listing

_OwnOrders = Mapping[str, UnitOrder]
"""By space, with a hold for each unit that has no order."""


def standing(view: View) -> list[Order]:
    """The plans that can still come to something."""
    plans, seat = view.own_plans, view.seat
    if not plans or seat is None:
        return []
    if view.stage == "adjustments":
        return [
            *(Build(u.kind, u.space, u.coast) for u in ordered_builds(view, seat, plans)),
            *(Remove(u.kind, u.space) for u in ordered_removals(view, seat, plans)),
            *(plan for plan in plans if plan == Waive() and view.surplus(seat) > 0),
        ]
    retreating = {b.unit.space for b in view.dislodged_of(seat) if decision(view, b, plans)}
    # Until its retreat is made, a removal that named a dislodged unit's space would disband it.
    beaten = {each.unit.space for each in view.dislodged_of(seat)}
    return [
        plan
        for plan in plans
        if not (isinstance(plan, Retreat) and plan.space not in retreating)
        if not (isinstance(inner := plan_of(plan), Remove) and inner.space in beaten)
    ]


def review(view: View, orders: Sequence[Order]) -> list[Remark]:
    if view.seat is None or view.outcome:
        return []
    if view.stage == "movement":
        return _review_moves(view, orders)
    if view.stage == "adjustments":
        return list(_review_adjustments(view, view.seat, orders))
    return [
        Remark("missing", f"{beaten.unit.text} is disbanded.")
        for beaten in view.dislodged_of(view.seat)
        if decision(view, beaten, orders) is None
    ]


def refusals(view: View, orders: Sequence[Order]) -> list[Remark]:
    if view.stage != "adjustments" or view.seat is None or view.outcome:
        return []
    return list(too_many(view, view.seat, orders))


def form(view: View) -> str:
    if view.seat is None or view.outcome:
        return ""
    if view.stage == "movement":
        return "\n".join(Hold(unit).text for unit in view.units_of(view.seat))
    if view.stage == "adjustments":
        return "\n".join(_winter_form(view, view.seat))
    lines = []
    for beaten in view.dislodged_of(view.seat):
        if refuges := view.refuges(beaten):
            order = decision(view, beaten, view.own_plans)
            lines.append(f"# {beaten.unit.text} can go to {listing(refuges, 'or')}, or DISBAND")
            lines.append((order or Retreat(beaten.unit.space, (refuges[0],))).text)
    return "\n".join(lines)


def _winter_form(view: View, seat: str) -> Iterator[str]:
    planned = standing(view)
    if builds := possible_builds(view, seat):
        sites = view.building_sites(seat)
        yield f"# Build up to {builds}, in {listing(sites, 'or')}, or WAIVE"
        left = [site for site in sites if all(plan.key != Build("A", site).key for plan in planned)]
        planned += [Build("A", site) for site in left[: still_to_decide(view, seat, planned)]]
    elif view.surplus(seat) < 0:
        yield f"# Remove {-view.surplus(seat)} of your units"
        units = [each.unit for each in removed_in_disorder(view, seat, planned)]
        planned += [Remove(unit.kind, unit.space) for unit in units]
    yield from (order.text for order in planned)


def _review_moves(view: View, orders: Sequence[Order]) -> list[Remark]:
    given = {order.unit.space: order for order in orders if isinstance(order, UnitOrder)}
    idle = {u.space: Hold(u) for u in view.units if u.power == view.seat and u.space not in given}
    own = given | idle if idle else given
    remarks = [
        Remark("warning", f"{order.text}: {warning}")
        for order in given.values()
        if (warning := _mismatch(view, order, own))
    ]
    return remarks + [Remark("missing", f"{hold.unit.text} holds.") for hold in idle.values()]


def _mismatch(view: View, order: UnitOrder, own: _OwnOrders) -> str | None:
    """How an order is at odds with the power's other orders, if it is."""
    if isinstance(order, Move):
        return _move_mismatch(view, order, own)
    if isinstance(order, Support) and (helped := own.get(order.helped.space)):
        move = helped if isinstance(helped, Move) else None
        if not order.fits(move):
            fault = f'this matches no order of yours, since you have "{helped.text}".'
            meant = Support(order.unit, order.helped, move.to if move else None)
            could = meant.into in view.scenario.landings(order.unit)
            return f'{fault} To support that, write "{meant.text}".' if could else fault
    if isinstance(order, Convoy) and (army := own.get(order.army.space)):
        fits = isinstance(army, Move) and _carries(order, army)
        return None if fits else f'this matches no order of yours, since you have "{army.text}".'
    return None


def _move_mismatch(view: View, move: Move, own: _OwnOrders) -> str | None:
    if move.by_convoy:
        busy = {space for space, order in own.items() if not _carries(order, move)}
        if not route(view.scenario, view.manned_seas - busy, move.unit.space, move.to):
            return "this cannot arrive unless more of your fleets are ordered to convoy it."
    ahead = own.get(move.to)
    if ahead is None:
        return None
    if not isinstance(ahead, Move):
        return f"your unit in {move.to} is not leaving, and you cannot dislodge your own."
    if ahead.to == move.unit.space and not any(
        each.by_convoy or any(_carries(order, each) for order in own.values())
        for each in (move, ahead)
    ):
        return "two units cannot swap places without a convoy."
    return None


def _carries(order: UnitOrder, move: Move) -> bool:
    return isinstance(order, Convoy) and (order.army, order.to) == (move.unit, move.to)


def _review_adjustments(view: View, seat: str, orders: Sequence[Order]) -> Iterator[Remark]:
    yield from too_many(view, seat, orders)
    undecided = still_to_decide(view, seat, orders)
    if undecided and view.surplus(seat) > 0:
        builds = "1 build is" if undecided == 1 else f"{undecided} builds are"
        yield Remark("missing", f"{builds} waived.")
    elif undecided:
        for removed in removed_in_disorder(view, seat, orders):
            yield Remark("missing", f"{removed.unit.text} is removed.")

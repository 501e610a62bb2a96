"""A player's sheet as a whole: what carries over, what is missing, and a form to start from."""

from collections.abc import Iterator, Sequence

from judge.games.kingmaker.choices import confinement, default_refuge
from judge.games.kingmaker.draft import pick_order
from judge.games.kingmaker.orders import Choice, March, Muster, Order, Pick, Stance
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View
from judge.rules.orders import Remark


def standing(view: View) -> list[Order]:
    """Stances, and the marches written ahead that can still be made."""
    marches = [march for march in view.own_marches if not confinement(view, view.lord(march.lord))]
    return [*view.own_stances, *marches]


def due_to_march(view: View) -> list[Lord]:
    """The player's lords whose marches this phase decides, and who may be free to make them."""
    if view.stage == "one-by-one":
        names = view.still_to_march[:1]
    else:
        names = view.still_to_march if view.options.marches == "together" else ()
    own = view.lords_of(view.seat)
    return [lord for lord in own if lord.name in names and not confinement(view, lord)]


def due_to_muster(view: View) -> list[Lord]:
    own = view.lords_of(view.seat) if view.stage == "opening" else []
    return [lord for lord in own if view.can_muster(lord)]


def review(view: View, orders: Sequence[Order]) -> list[Remark]:
    if view.seat is None:
        return []
    if view.stage == "draft":
        return list(_review_picks(view, view.seat, orders))
    marches = {order.lord: order for order in orders if isinstance(order, March)}
    mustering = [order.lord for order in orders if isinstance(order, Muster)]
    only_muster = view.options.marches == "one-by-one"
    remarks = [
        Remark("missing" if only_muster else "warning", f"{lord.name} musters no troops.")
        for lord in due_to_muster(view)
        if lord.name not in mustering
    ]
    remarks += [
        Remark("missing", _without_orders(lord))
        for lord in due_to_march(view)
        if lord.name not in marches and not view.besieger_of(lord)
    ]
    return remarks + [
        Remark("warning", f"{march.text}: {warning} Add a second choice with ELSE.")
        for march in marches.values()
        if (warning := _likely_to_fail(view, march, list(marches.values())))
    ]


def form(view: View) -> str:
    if view.seat is None:
        return ""
    if view.stage == "draft":
        return Pick(tuple(view.scenario.by_strength())).text
    written = {march.lord: march for march in view.own_marches}
    stances = {stance.lord: stance for stance in view.own_stances}
    orders: list[Order] = []
    for lord in view.lords_of(view.seat) if view.still_to_march else ():
        if lord in due_to_muster(view):
            orders.append(Muster(lord.name, None))
        if lord in due_to_march(view) and (march := written.get(lord.name) or _idle(view, lord)):
            orders.append(march)
        orders.append(stances.get(lord.name, Stance(lord.name, sortie=False)))
    return "\n".join(order.text for order in orders)


def _idle(view: View, lord: Lord) -> March | None:
    if lord.place:
        return March(lord.name, (Choice("STAY"),))
    refuge = default_refuge(view, lord)
    return March(lord.name, (Choice("MARCH", refuge),)) if refuge else None


def _without_orders(lord: Lord) -> str:
    if lord.place is None:
        return f"{lord.name} marches to the richest empty place, in {lord.area} if there is one."
    return f"{lord.name} {'stays in' if lord.occupies else 'keeps up the siege of'} {lord.place}."


def _review_picks(view: View, seat: str, orders: Sequence[Order]) -> Iterator[Remark]:
    listed = {name for order in orders if isinstance(order, Pick) for name in order.lords}
    last = max(number for number, picker in enumerate(pick_order(view), 1) if picker == seat)
    if not listed:
        yield Remark("missing", "You get the largest army left when your turn comes.")
    elif len(listed) < last:
        yield Remark(
            "warning",
            f"Your last pick is number {last}, and your list has only {len(listed)}. "
            "If it runs out, you get the largest army left.",
        )


def _likely_to_fail(view: View, march: March, marches: list[March]) -> str | None:
    only, *others = march.choices
    if others or only.place is None or only.is_relief:
        return None
    lord = view.lord(march.lord)
    for friend in view.lords_at(only.place):
        if friend.house == lord.house and not view.besieger_of(friend):
            return f"his housemate {friend.name} is there, and bars the way unless he leaves first."
    for other in marches:
        sooner = view.order.index(other.lord) < view.order.index(march.lord)
        if sooner and other.choices[0].place == only.place:
            return f"{other.lord} goes there first, and two of one House cannot share a place."
    return None

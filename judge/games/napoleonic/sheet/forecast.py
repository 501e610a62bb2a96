"""What a rehearsal of a seat's orders shows that their writer may not expect."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from judge.games.napoleonic.events import Contingent, Marched, PowerUsed
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.forces import Group, Move
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.view import View
from judge.rules.wording import count_of, listing


def departures(play: Play) -> Iterator[str]:
    """Who sets out with each general, and who is left when all have gone."""
    own = {nation for nation in play.powers if play.player(nation) == play.rehearsing}
    for force, place, others in play.departures:
        if not force.generals:
            continue
        chief, *staff = force.generals
        taken = listing([*staff, count_of(force.divisions, "division")])
        left = [piece for piece in others if piece.place == place and piece.nation in own]
        behind = f"leaves {_pieces(body(left))}" if left else "leaves nobody"
        yield f"{chief} sets out from {place} with {taken}, and {behind} there."


def _pieces(some: Contingent) -> str:
    divisions = [count_of(some.divisions, "division")] if some.divisions else []
    return listing([*some.generals, *divisions])


def surprises(view: View, play: Play, orders: Sequence[Order]) -> Iterator[str]:
    """What is legal, but may not go as its writer expects."""
    b, moves = view.board, [order for order in orders if isinstance(order, Move)]
    attacks: dict[str, list[str]] = defaultdict(list)
    for order in orders:
        if isinstance(order, Group) and all(m.party.general != order.party.general for m in moves):
            yield f"{order.text} does nothing without a MOVE for {order.party.general}."
        elif isinstance(order, Move):
            place = next((p for p in order.route if b.enemies(order.nation, p)), None)
            if place in order.route[:-1]:
                yield (
                    f"{order.text} meets enemy troops at {place}, as things stand. "
                    "The march ends there unless they withdraw or are wiped out."
                )
            if place:
                attacks[place].append(order.party.general or f"the troops from {order.route[0]}")
    for place, columns in attacks.items():
        if len(names := list(dict.fromkeys(columns))) > 1:
            yield (
                f"{listing(names)} march on {place} separately, so they will fight there one at a "
                "time. To fight as one they must start in the same duchy, and march under one "
                "general: write WITH or GROUP."
            )
    marches = [e.body for e in play.events if isinstance(e, Marched) and e.how == "march"]
    for name in dict.fromkeys(m.party.general for m in moves if m.party.divisions != 0):
        if any(each.generals[:1] == (name,) and not each.divisions for each in marches):
            yield f"{name} would march with no divisions: none are free where he starts."
    yield from _wasted_powers(play, is_attacking=bool(attacks))


def _wasted_powers(play: Play, *, is_attacking: bool) -> Iterator[str]:
    for used in (event for event in play.events if isinstance(event, PowerUsed)):
        purse, once = play.purses[used.nation], "It can be used only once a turn."
        if used.dice and not is_attacking:
            yield (
                f"The {used.power} of {used.nation} helps only in a battle this round, and none of "
                f"your marches meets an enemy as things stand, so it may be wasted. {once}"
            )
        elif used.cp and not used.draw and purse.spent and purse.left >= used.cp:
            yield (
                f"{used.nation} can pay for its orders without its {used.power}, whose {used.cp} "
                f"CP will be wasted. {once}"
            )

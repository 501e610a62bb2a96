"""The two camps: joining, leaving, and declaring war."""

from collections.abc import Sequence

from judge.games.napoleonic.board import rival_camp
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import CampChange, CampChanged, WarDeclared
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.politics import Declare, Expel, Join
from judge.games.napoleonic.orders.standing import Admit
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.politics.borders import untangle
from judge.games.napoleonic.politics.pacts import follow_patron, relate
from judge.games.napoleonic.scenario.file import Camp

DECLARATION_CP = 7


def change_camps(play: Play) -> bool:
    """The interphase's step. Whether anything changed."""
    told = len(play.events)
    for nation in play.scenario.nations:
        for order in play.ordered(nation, Order):
            if isinstance(order, Join | Declare | Expel):
                with play.trying(order):
                    take_sides(play, order)
    return any(event.audience is None for event in play.events[told:])


def take_sides(play: Play, order: Join | Declare | Expel) -> None:
    if isinstance(order, Join):
        _join(play, order)
    elif isinstance(order, Declare):
        _declare(play, order)
    elif order.nation != play.emperor or order.target not in play.majors_in("Imperial"):
        raise Unplayable(cause("cannot_expel", emperor=play.emperor))
    else:
        _enter(play, order.target, None, "expelled")


def _join(play: Play, order: Join) -> None:
    nation, power = order.nation, play.powers[order.nation]
    if power.camp == order.camp and (order.leaning or not power.leaning):
        raise Unplayable(cause("in_camp_already", nation=nation, camp=order.camp))
    if play.world.stage == "round" and power.camp not in (None, order.camp):
        raise Unplayable(cause("camp_change_in_round", cp=DECLARATION_CP))
    _check_admitted(play, nation, order.camp)
    _enter(play, nation, order.camp, "leans" if order.leaning else "joined", order.sparing)


def _check_admitted(play: Play, nation: str, camp: Camp) -> None:
    record, power = play.scenario.nations[nation], play.powers[nation]
    if record.leads:
        raise Unplayable(cause("leads_camp", nation=nation, camp=record.leads))
    if play.world.turn < record.neutral_until:
        raise Unplayable(cause("neutral_until", nation=nation, turn=record.neutral_until))
    members = [] if play.is_rehearsal or power.camp == camp else play.majors_in(camp)
    if against := [m for m in members if Admit(nation, nation=m) not in play.secrets[m].standing]:
        raise Thwarted(cause("not_admitted", nation=nation, against=against))


def _enter(
    play: Play, nation: str, camp: Camp | None, how: CampChange, sparing: Sequence[str] = ()
) -> None:
    power = play.powers[nation]
    power.camp, power.leaning, power.subject_to = camp, how == "leans", None
    play.world.end_truces(nation)
    spared = {each for other in sparing for each in (other, *play.pacts(other))} - {nation}
    play.world.make_truces(nation, sorted(spared))
    for minor in play.pacts(nation):
        follow_patron(play, minor)
    play.tell(CampChanged(nation, camp, how, tuple(sparing)))
    untangle(play)


def _declare(play: Play, order: Declare) -> None:
    nation, victim = order.nation, play.powers[order.target]
    # A war on a minor with a pact is a war on its patron, unless he has been knocked out of it.
    shielded = victim.relation == "Pact" and play.allied(order.target, victim.patron)
    target = str(victim.patron) if shielded else order.target
    camp = _camp_for_war(play, nation, target)
    is_switch, other = camp != play.powers[nation].camp, play.powers[target]
    if is_switch:
        _check_defection(play, order, camp)
    is_paid_for = is_switch or (play.scenario.nations[target].major and not other.leaning)
    cp = DECLARATION_CP if is_paid_for and play.world.stage == "round" else 0
    play.purses[nation].pay(cp, order)
    play.tell(WarDeclared(nation, order.target, cp))
    if is_switch:
        _enter(play, nation, camp, "joined")
    _rally_round(play, nation, target, rival_camp(camp))


def _check_defection(play: Play, order: Declare, camp: Camp) -> None:
    """The order does not say that it changes the nation's camp, so its receipt must."""
    nation, target = order.nation, order.target
    patron = None if play.powers[target].relation == "Pact" else play.powers[target].patron
    means = cause("war_changes_camp", nation=nation, target=target, camp=camp, patron=patron)
    try:
        _check_admitted(play, nation, camp)
    except Unplayable as failure:
        raise type(failure)(cause("change_barred", change=means, bar=failure.reason)) from failure
    if play.is_rehearsal and (members := play.majors_in(camp)):
        needs = cause("change_needs_admission", change=means, nation=nation, members=members)
        play.failures.append((order, Thwarted(needs)))


def _camp_for_war(play: Play, nation: str, target: str) -> Camp:
    """The camp that the nation must be in, to be at war with the target."""
    power, other = play.powers[nation], play.powers[target]
    if target == nation or target in play.pacts(nation):
        raise Unplayable(cause("war_on_own_client", nation=nation))
    if play.at_war(nation, target):
        raise Thwarted(cause("at_war_already", nation=nation, target=target))
    if nation in other.victors or target in power.victors:
        raise Unplayable(cause("war_after_conquest"))
    if power.subject_to and other.camp:
        return rival_camp(other.camp)
    if power.camp is None or power.leaning:
        raise Unplayable(cause("neutral_declares", nation=nation))
    allys_client = other.patron != nation and play.allied(nation, other.patron)
    return rival_camp(power.camp) if play.allied(nation, target) or allys_client else power.camp


def _rally_round(play: Play, attacker: str, target: str, camp: Camp) -> None:
    """The target joins the attacker's opponents, and they must all defend it."""
    other, members = play.powers[target], play.majors_in(camp)
    if play.scenario.nations[target].major:
        if other.camp != camp or other.leaning:
            _enter(play, target, camp, "attacked")
    elif other.camp != camp:
        last = members[-1] if members else play.scenario.leaders[camp]
        relate(play, target, other.patron if other.patron in members else last, "Pact")
        other.camp, other.leaning = camp, False
    play.world.end_truces(attacker, *play.pacts(attacker))
    for ally in play.majors_in(camp):
        if play.powers[ally].leaning:
            _enter(play, ally, camp, "attacked")
    untangle(play)

"""A round: the cards in order, the passes at sea and on land, a last pre-emption, glory draws."""

from collections.abc import Sequence

from judge.games.napoleonic.cards import plays
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import Accounted, Preempted, StepBegan, Waited
from judge.games.napoleonic.holds import in_force
from judge.games.napoleonic.land.ground import work_sluices
from judge.games.napoleonic.land.marches import march_all
from judge.games.napoleonic.land.recruiting import build, default_builds
from judge.games.napoleonic.orders import Order, forces
from judge.games.napoleonic.orders.cards import GloryDraw, PlayCard, UsePower
from judge.games.napoleonic.orders.politics import Court, Declare, EndWar, Join, Repeal
from judge.games.napoleonic.play import Go, Play
from judge.games.napoleonic.politics.camps import take_sides
from judge.games.napoleonic.politics.crowns import mourn
from judge.games.napoleonic.politics.foreign_wars import try_to_end_war
from judge.games.napoleonic.politics.neutrals import buy_as_a_neutral
from judge.games.napoleonic.politics.pacts import court
from judge.games.napoleonic.politics.submission import submit_all
from judge.games.napoleonic.sea.battle import repair
from judge.games.napoleonic.sea.trade import repeal
from judge.games.napoleonic.sea.voyages import sail_all

Movement = forces.Move | forces.Ride | forces.Take | forces.Sail | forces.Ship
_Affair = Join | Declare | Court | EndWar | Repeal | forces.Sluice


def play_round(play: Play, orders: Sequence[Order]) -> None:
    repair(play)
    play.begin(in_force(orders))
    with play.step("conquest"):
        submit_all(play)
    play.tell(StepBegan("cards"))
    goes, extra = [Go(nation) for nation in play.scenario.nations], _extra_go(play)
    if extra and extra.before:
        goes.insert(goes.index(Go(extra.before)), extra)
    _impulse(play, goes)
    draws = [order for name in play.powers for order in play.ordered(name, GloryDraw)]
    if extra and not extra.before and _may_preempt(play, extra):
        play.tell(StepBegan("pre-emption"))
        for piece in play.pieces():
            piece.stopped, piece.column = False, ""
        _impulse(play, [extra])
    for order in draws:
        with play.trying(order):
            plays.draw_for_glory(play, order)


def _extra_go(play: Play) -> Go | None:
    orders = [order for order in play.orders if order.second]
    before = next((order.before for order in orders if isinstance(order, PlayCard)), "")
    return Go(orders[0].nation, True, before) if orders else None


def _may_preempt(play: Play, go: Go) -> bool:
    """If not, all the orders of the extra play lapse."""
    with play.during(go):
        orders, cards = play.ordered(go.nation, Order), play.ordered(go.nation, PlayCard)
    failure: Unplayable
    if not any(order.card in play.secrets[go.nation].hand for order in cards):
        failure = Unplayable(cause("preempt_needs_card"))
    elif play.world.played_last == go.nation:
        failure = Thwarted(cause("two_cards_in_a_row"))
    else:
        return True
    for order in orders:
        play.halt(order, failure)
    return False


def _impulse(play: Play, goes: Sequence[Go]) -> None:
    told = len(play.events)
    plays_due = {go.second for go in goes}
    play.marching = forces.generals_in(o for o in play.orders if o.second in plays_due)
    goes = _play_cards(play, goes)
    with play.step("sea"):
        sail_all(play, goes)
    with play.step("land"):
        march_all(play, goes)
    mourn(play, told)
    for go in goes:
        purse = play.ledgers[go.second][go.nation]
        if purse.income:
            play.whisper(go.nation, Accounted(go.nation, purse.income, purse.spent))


def _play_cards(play: Play, goes: Sequence[Go]) -> list[Go]:
    """The goes as they were taken: whoever played the last card waits for somebody else's."""
    due, taken, waited = list(goes), [], set[Go]()
    while due:
        go = next((go for go in due if not _must_wait(play, go)), due[0])
        if go != due[0] and due[0] not in waited:
            waited.add(due[0])
            play.tell(Waited(due[0].nation))
        due.remove(go)
        if go.second and not _may_preempt(play, go):
            continue
        if go.before:
            play.tell(Preempted(go.nation))
        with play.during(go):
            _take_go(play, go.nation)
        taken.append(go)
    return taken


def _must_wait(play: Play, go: Go) -> bool:
    if play.world.played_last != go.nation or not play.secrets[go.nation].hand:
        return False
    with play.during(go):
        return bool(play.ordered(go.nation, PlayCard) or not play.ordered(go.nation, UsePower))


def _take_go(play: Play, nation: str) -> None:
    purse = play.purses[nation]
    if nation in play.unseen_hands:
        play.world.played_last = nation
    for card in play.ordered(nation, PlayCard):
        with play.trying(card):
            plays.play_card(play, card)
    for power in play.ordered(nation, UsePower):
        with play.trying(power):
            plays.use_power(play, power)
    is_silent = not purse.has_played
    is_barred = play.world.played_last == nation
    if is_silent and not is_barred and (unprompted := plays.unprompted_play(play, nation)):
        with play.trying(unprompted):
            plays.play_card(play, unprompted, by_default=True)
    orders = play.ordered(nation, Order)
    for affair in (order for order in orders if isinstance(order, _Affair)):
        with play.trying(affair):
            _attend_to(play, affair)
    builds = play.ordered(nation, forces.Build)
    if play.player(nation) is None:
        buy_as_a_neutral(play, nation)
    elif is_silent and is_idle(orders):
        builds = default_builds(play, nation, purse.left)
    for order in builds:
        with play.trying(order):
            build(play, order)
    if any(isinstance(order, Movement) for order in orders):
        plays.grant_movement_bonus(play, nation)


def is_idle(orders: Sequence[Order]) -> bool:
    """Whether a nation's orders leave its points with nothing to do."""
    return not any(isinstance(order, Movement | _Affair | forces.Build) for order in orders)


def _attend_to(play: Play, order: _Affair) -> None:
    match order:
        case Join() | Declare():
            take_sides(play, order)
        case Court():
            court(play, order)
        case EndWar():
            try_to_end_war(play, order)
        case Repeal():
            repeal(play, order)
        case forces.Sluice():
            work_sluices(play, order)

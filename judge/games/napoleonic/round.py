"""A round: cards in national order, the passes at sea and on land, a pre-emption, glory draws."""

from collections.abc import Sequence

from judge.games.napoleonic.cards import plays
from judge.games.napoleonic.causes import Unplayable, cause
from judge.games.napoleonic.events import Accounted, CardPlayed, EventPlayed, StepBegan
from judge.games.napoleonic.holds import in_force
from judge.games.napoleonic.land.ground import work_sluices
from judge.games.napoleonic.land.marches import march_all
from judge.games.napoleonic.land.recruiting import build, default_builds
from judge.games.napoleonic.orders import Order, forces
from judge.games.napoleonic.orders.cards import GloryDraw, PlayCard, UsePower
from judge.games.napoleonic.orders.politics import Court, Declare, EndWar, Join, Repeal
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.politics.camps import take_sides
from judge.games.napoleonic.politics.crowns import mourn
from judge.games.napoleonic.politics.foreign_wars import try_to_end_war
from judge.games.napoleonic.politics.neutrals import keep_house
from judge.games.napoleonic.politics.pacts import court
from judge.games.napoleonic.politics.submission import submit_all
from judge.games.napoleonic.sea.battle import repair
from judge.games.napoleonic.sea.trade import repeal
from judge.games.napoleonic.sea.voyages import sail_all

Movement = forces.Move | forces.Ride | forces.Take | forces.Sail | forces.Ship
_Affair = Join | Declare | Court | EndWar | Repeal | forces.Sluice


def play_round(play: Play, orders: Sequence[Order]) -> None:
    orders = in_force(orders)
    repair(play)
    play.begin([order for order in orders if not order.second])
    with play.step("conquest"):
        submit_all(play)
    play.tell(StepBegan("cards"))
    _impulse(play, list(play.scenario.nations))
    draws = [order for name in play.powers for order in play.ordered(name, GloryDraw)]
    _preempt(play, [order for order in orders if order.second])
    for order in draws:
        with play.trying(order):
            plays.draw_for_glory(play, order)


def _preempt(play: Play, orders: Sequence[Order]) -> None:
    if not orders:
        return
    nation = orders[0].nation
    players = {e.nation for e in play.events if isinstance(e, CardPlayed | EventPlayed)}
    cards = [order.card for order in orders if isinstance(order, PlayCard)]
    if not set(cards) & set(play.secrets[nation].hand):
        reason = cause("preempt_needs_card")
    elif not (players - {nation} or play.is_rehearsal):
        reason = cause("two_cards_in_a_row")
    else:
        play.tell(StepBegan("pre-emption"))
        for piece in play.pieces():
            piece.stopped, piece.column = False, ""
        play.begin(orders)
        _impulse(play, [nation])
        return
    for order in orders:
        play.halt(order, Unplayable(reason))


def _impulse(play: Play, nations: Sequence[str]) -> None:
    told = len(play.events)
    for order in play.orders:
        if isinstance(order, forces.Move | forces.Ride | forces.Ship | forces.Group):
            party = forces.Party(order.general) if isinstance(order, forces.Ride) else order.party
            play.marching |= {party.general, *party.others} - {""}
        elif isinstance(order, forces.Take) and order.general:
            play.marching.add(order.general)
    for nation in nations:
        _take_go(play, nation)
    with play.step("sea"):
        sail_all(play)
    with play.step("land"):
        march_all(play)
    mourn(play, told)
    for nation in nations:
        purse = play.purses[nation]
        if purse.income:
            play.whisper(nation, Accounted(nation, purse.income, purse.spent))


def _take_go(play: Play, nation: str) -> None:
    purse = play.purses[nation]
    for card in play.ordered(nation, PlayCard):
        with play.trying(card):
            plays.play_card(play, card)
    for power in play.ordered(nation, UsePower):
        with play.trying(power):
            plays.use_power(play, power)
    is_silent = not purse.has_played
    if is_silent and (unprompted := plays.unprompted_play(play, nation)):
        with play.trying(unprompted):
            plays.play_card(play, unprompted, by_default=True)
    orders = play.ordered(nation, Order)
    for affair in (order for order in orders if isinstance(order, _Affair)):
        with play.trying(affair):
            _attend_to(play, affair)
    builds = play.ordered(nation, forces.Build)
    if play.player(nation) is None:
        keep_house(play, nation)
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

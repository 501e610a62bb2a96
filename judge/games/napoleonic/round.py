"""A round: cards in national order, then the passes, then the draws bought with glory."""

from collections.abc import Sequence

from judge.games.napoleonic.cards.plays import (
    draw_for_glory,
    grant_movement_bonus,
    lowest_card,
    play_card,
    use_power,
)
from judge.games.napoleonic.events import Accounted, StepBegan
from judge.games.napoleonic.land.ground import work_sluices
from judge.games.napoleonic.land.marches import march_all
from judge.games.napoleonic.land.recruiting import build, default_builds
from judge.games.napoleonic.orders import (
    Build,
    GloryDraw,
    Group,
    Move,
    Order,
    Party,
    PlayCard,
    Ride,
    Sail,
    Ship,
    Sluice,
    Take,
    UsePower,
)
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.sea.battle import repair
from judge.games.napoleonic.sea.voyages import sail_all

MOVEMENT = (Move, Ride, Take, Sail, Ship)


def play_round(play: Play, orders: Sequence[Order]) -> None:
    play.tell(StepBegan("cards"))
    repair(play)
    play.begin(orders)
    _impulse(play, list(play.scenario.nations))
    for nation in play.scenario.nations:
        for order in play.ordered(nation, GloryDraw):
            with play.trying(order):
                draw_for_glory(play, order)


def _impulse(play: Play, nations: Sequence[str]) -> None:
    for order in play.orders:
        if isinstance(order, Move | Ride | Ship | Group):
            party = Party(order.general) if isinstance(order, Ride) else order.party
            play.marching |= {party.general, *party.others} - {""}
    for nation in nations:
        _take_go(play, nation)
    with play.step("sea"):
        sail_all(play)
    with play.step("land"):
        march_all(play)
    for nation in nations:
        purse = play.purses[nation]
        if purse.income:
            play.whisper(nation, Accounted(nation, purse.income, purse.spent))


def _take_go(play: Play, nation: str) -> None:
    purse = play.purses[nation]
    for card in play.ordered(nation, PlayCard):
        with play.trying(card):
            play_card(play, card)
    for power in play.ordered(nation, UsePower):
        with play.trying(power):
            use_power(play, power)
    is_silent = not purse.has_played
    if is_silent and (lowest := lowest_card(play, nation)) is not None:
        play_card(play, PlayCard(lowest, nation=nation), by_default=True)
    moves = [order for order in play.ordered(nation, Order) if isinstance(order, MOVEMENT)]
    builds = play.ordered(nation, Build)
    if is_silent and not (moves or builds):
        builds = default_builds(play, nation, purse.left)
    for order in builds:
        with play.trying(order):
            build(play, order)
    for sluice in play.ordered(nation, Sluice):
        with play.trying(sluice):
            work_sluices(play, sluice)
    if moves:
        grant_movement_bonus(play, nation)

"""The Continental System, and what the trade war does to the Admiralty."""

from judge.games.napoleonic.cards.deck import discard_at_random, draw, steal
from judge.games.napoleonic.events import PortsCounted, SystemRepealed
from judge.games.napoleonic.orders import Repeal
from judge.games.napoleonic.play import Play, Thwarted
from judge.games.napoleonic.politics.conquest import impose_treaty
from judge.games.napoleonic.sea.indies import raiders
from judge.games.napoleonic.situation import Situation
from judge.rules.orders import Illegal

_FAILING = 7
_PINCHING = 4
_ZONES_WHEN_PINCHED = 8
_REPEAL_CP = 6


def open_ports(s: Situation) -> list[str]:
    return [
        name
        for name, duchy in s.scenario.duchies.items()
        if duchy.key
        and duchy.port
        and not duchy.exempt
        and s.scenario.homeland(name) != s.sea_power
        if not ((holder := s.holder(name)) and s.powers[holder].camp == "Imperial")
    ]


def impose_system(play: Play) -> None:
    if play.world.open_ports is not None or not play.at_war(play.emperor, play.sea_power):
        raise Thwarted("The Continental System is in force already, or has no war to serve.")
    count_ports(play)
    feel_the_system(play)


def count_ports(play: Play) -> bool:
    """Whether the count brings the sea power down."""
    ports = open_ports(play)
    play.world.open_ports = len(ports)
    play.tell(PortsCounted(tuple(ports)))
    if not ports:
        impose_treaty(play, play.emperor, play.sea_power, "capitulation")
    return not ports


def feel_the_system(play: Play) -> None:
    """What the last count does to the hands."""
    ports = play.world.open_ports
    if ports is None:
        return
    if ports >= _FAILING:
        discard_at_random(play, play.emperor, 1)
    elif ports == _PINCHING - 1:
        draw(play, play.emperor, 1)
    elif ports < _PINCHING:
        steal(play, play.emperor, play.sea_power, 1)


def repeal(play: Play, order: Repeal) -> None:
    power = play.powers[order.nation]
    if order.nation != play.emperor:
        raise Illegal(f"Only {play.emperor} can repeal the Continental System.")
    if play.world.open_ports is None:
        raise Illegal("The Continental System is not in force, so there is nothing to repeal.")
    if order.with_glory and not power.glory:
        raise Illegal(f"{order.nation} has no glory to spend. REPEAL alone costs {_REPEAL_CP} CP.")
    if not order.with_glory:
        play.purses[order.nation].pay(_REPEAL_CP, order)
    power.glory -= order.with_glory
    play.world.open_ports = None
    play.tell(SystemRepealed(order.nation, order.with_glory))


def check_command_of_the_sea(s: Situation, nation: str, power: str, zones: int) -> None:
    ports = s.world.open_ports
    if raiders(s):
        raise Illegal(f"The {power} cannot be used while there are raiders in the Indies.")
    if ports is not None and ports < _PINCHING:
        raise Illegal(f"The {power} cannot be used with fewer than {_PINCHING} key ports open.")
    needed = _ZONES_WHEN_PINCHED if ports == _PINCHING else zones
    held = sum(s.controls(nation, name) for name, z in s.scenario.zones.items() if not z.island)
    if held < needed:
        raise Illegal(f"The {power} needs control of {needed} sea zones, and {nation} has {held}.")

"""The Continental System, and what the trade war does to the Admiralty."""

from collections.abc import Mapping
from typing import Literal

from judge.games.napoleonic.board import Board
from judge.games.napoleonic.cards.deck import discard_at_random, draw, steal
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import PortsCounted, SystemRepealed
from judge.games.napoleonic.orders.politics import Repeal
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.politics.conquest import impose_treaty
from judge.games.napoleonic.sea.indies import raiders

Band = Literal["ruin", "choking", "biting", "pinching", "harmless", "failing"]
BANDS: Mapping[Band, tuple[int, ...]] = {
    "ruin": (0,),
    "choking": (1, 2),
    "biting": (3,),
    "pinching": (4,),
    "harmless": (5, 6),
    "failing": (7,),
}
"""How the System works with so many key ports open. The last band has no upper end."""
ZONES_WHEN_PINCHED = 8
REPEAL_CP = 6


def band_of(ports: int | None) -> Band:
    if ports is None:
        return "harmless"
    return next((band for band, counts in BANDS.items() if ports in counts), "failing")


def open_ports(b: Board) -> list[str]:
    imperial = [name for name, power in b.powers.items() if power.camp == "Imperial"]
    counted = (name for name, d in b.scenario.duchies.items() if d.key and d.port and not d.exempt)
    abroad = (port for port in counted if b.scenario.homeland(port) != b.sea_power)
    return [port for port in abroad if b.holder(port) not in imperial]


def impose_system(play: Play) -> None:
    if play.world.open_ports is not None or not play.at_war(play.emperor, play.sea_power):
        raise Thwarted(cause("cannot_impose_system"))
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
    band = band_of(play.world.open_ports)
    if band == "failing":
        discard_at_random(play, play.emperor, 1)
    elif band == "biting":
        draw(play, play.emperor, 1)
    elif band in ("choking", "ruin"):
        steal(play, play.emperor, play.sea_power, 1)


def repeal(play: Play, order: Repeal) -> None:
    power = play.powers[order.nation]
    if order.nation != play.emperor:
        raise Unplayable(cause("cannot_repeal", emperor=play.emperor))
    if play.world.open_ports is None:
        raise Unplayable(cause("no_system"))
    if order.with_glory and not power.glory:
        raise Unplayable(cause("no_glory_to_repeal", nation=order.nation, cp=REPEAL_CP))
    if not order.with_glory:
        play.purses[order.nation].pay(REPEAL_CP, order)
    power.glory -= order.with_glory
    play.world.open_ports = None
    play.tell(SystemRepealed(order.nation, order.with_glory))


def check_command_of_the_sea(b: Board, nation: str, power: str, zones: int) -> None:
    band = band_of(b.world.open_ports)
    if raiders(b):
        raise Unplayable(cause("raiders_at_large", power=power))
    if band in ("biting", "choking", "ruin"):
        raise Unplayable(cause("few_ports_open", power=power, ports=min(BANDS["pinching"])))
    needed = ZONES_WHEN_PINCHED if band == "pinching" else zones
    held = sum(b.controls(nation, name) for name, z in b.scenario.zones.items() if not z.island)
    if held < needed:
        raise Unplayable(cause("few_zones", power=power, needed=needed, nation=nation, held=held))

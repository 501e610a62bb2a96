"""Orders that raise and move forces, on land and at sea."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from judge.games.napoleonic.orders.base import Order, joined
from judge.rules.wording import count_of, listing


class Build(Order, frozen=True):
    what: Literal["division", "squadron", "fortress", "general"]
    place: str
    count: int = 1
    general: str = ""
    regroup: bool = False

    stages = ("round", "interphase", "reinforcement")
    series = "builds"
    replaces_its_list = False

    @property
    def thing(self) -> str:
        return self.general or (
            "fort" if self.what == "fortress" else count_of(self.count, self.what)
        )

    @property
    def words(self) -> str:
        thing = self.general or self.thing.upper()
        return f"{'REGROUP' if self.regroup else 'BUILD'} {thing} AT {self.place}"

    @property
    def deed(self) -> str:
        if self.what == "fortress":
            return f"Work starts on the fortress of {self.place}, to be ready next interphase"
        verb = "brings back" if self.regroup else "raises"
        return f"{self.nation} {verb} {self.thing} at {self.place}"


class Party(Struct, frozen=True):
    """Who goes with an order."""

    general: str = ""
    others: tuple[str, ...] = ()
    divisions: int | Literal["ALL"] | None = None
    """None is as many as make up one army."""

    @property
    def escort(self) -> str:
        parts = [*self.others, *([] if self.divisions is None else [str(self.divisions)])]
        return f"WITH {', '.join(parts)}" if parts else ""

    @property
    def words(self) -> str:
        return joined(self.general, self.escort) if self.general else f"{self.divisions} FROM"

    @property
    def described(self) -> str:
        if isinstance(self.divisions, int):
            troops = f"{self.divisions} division{'' if self.divisions == 1 else 's'}"
        else:
            troops = "all that they can lead" if self.divisions else "his divisions"
        if not self.general:
            return troops
        return f"{self.general}, with {listing([*self.others, troops])},"


class _Journey(Order, frozen=True):
    party: Party
    route: tuple[str, ...]

    @property
    def series(self) -> str:
        return self.party.general or f"from {self.route[0]}"


class Move(_Journey, frozen=True):
    @property
    def words(self) -> str:
        return f"MOVE {self.party.words} {' - '.join(self.route)}"

    @property
    def deed(self) -> str:
        return f"{self.party.described} will march {_way(self.route)}"


class Ride(Order, frozen=True):
    general: str
    route: tuple[str, ...]

    @property
    def series(self) -> str:
        return self.general

    @property
    def words(self) -> str:
        return f"RIDE {self.general} {' - '.join(self.route)}"

    @property
    def deed(self) -> str:
        return f"{self.general} rides alone {_way(self.route)}"


class Hold(Order, frozen=True):
    """Takes back the journeys of a general, or of the fleet in a berth."""

    general: str = ""
    berth: str = ""

    @property
    def series(self) -> str:
        return self.general or f"fleet at {self.berth}"

    @property
    def words(self) -> str:
        return f"HOLD {self.general or f'FLEET AT {self.berth}'}"

    @property
    def deed(self) -> str:
        if self.general:
            return f"{self.general} does not march. He still reacts, by your standing orders"
        return f"The fleet at {self.berth} does not sail. It still reacts, by your standing orders"


class Group(Order, frozen=True):
    party: Party

    @property
    def slot(self) -> str:
        return self.party.general

    @property
    def words(self) -> str:
        return f"GROUP {self.party.words}"

    @property
    def deed(self) -> str:
        return f"{self.party.described} will move as one this round"


class Take(Order, frozen=True):
    verb: Literal["OCCUPY", "SIEGE"]
    general: str
    place: str

    @property
    def series(self) -> str:
        return self.general or f"from {self.place}"

    @property
    def words(self) -> str:
        return joined(self.general, self.verb, self.place)

    @property
    def deed(self) -> str:
        verb = "occupies" if self.verb == "OCCUPY" else "besieges"
        return f"{self.general or self.nation} {verb} {self.place}"


class Sluice(Order, frozen=True):
    """Floods the approaches to a duchy in a round, or drains them in an interphase."""

    place: str
    flood: bool

    stages = ("round", "interphase", "reinforcement")

    @property
    def slot(self) -> str:
        return self.place

    @property
    def words(self) -> str:
        return f"{'FLOOD' if self.flood else 'DRAIN'} {self.place}"

    @property
    def deed(self) -> str:
        return f"The routes into {self.place} {'become marsh' if self.flood else 'are drained'}"


class Sail(Order, frozen=True):
    route: tuple[str, ...]
    count: int | None = None
    patrols: int = 0
    allies: tuple[str, ...] = ()

    @property
    def series(self) -> str:
        return f"fleet at {self.route[0]}"

    @property
    def words(self) -> str:
        allies = self.allies and f"WITH {', '.join(self.allies)}"
        patrols = self.patrols and f"PATROL {self.patrols}"
        return joined("SAIL", self.count, "FROM", " - ".join(self.route), allies, patrols)

    @property
    def deed(self) -> str:
        ships = count_of(self.count, "squadron") if self.count else "The fleet"
        allies = self.allies and f"with the squadrons of {listing(self.allies)}"
        acts = [f"sail {_way(self.route[1:])}"] if self.route[1:] else []
        acts += [f"patrol up to {count_of(self.patrols, 'time')}"] if self.patrols else []
        return joined(ships, f"at {self.route[0]}", allies, f"will {listing(acts)}")


class Ship(_Journey, frozen=True):
    @property
    def words(self) -> str:
        return f"SHIP {self.party.words} {' - '.join(self.route)}"

    @property
    def deed(self) -> str:
        start = self.route[1:] and f"from {self.route[0]}"
        zones = self.route[2:] and f"through {listing(self.route[1:-1])}"
        return joined(self.party.described, "will go by sea", start, zones, "to", self.route[-1])


def generals_in(orders: Iterable[Order]) -> set[str]:
    """Those whom the orders set to move, occupy or besiege."""
    names: set[str] = set()
    for order in orders:
        if isinstance(order, _Journey | Group):
            names |= {order.party.general, *order.party.others}
        elif isinstance(order, Ride | Take):
            names.add(order.general)
    return names - {""}


def _way(route: tuple[str, ...]) -> str:
    return f"to {route[0]}" if len(route) == 1 else f"by the route {' - '.join(route)}"

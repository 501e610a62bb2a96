"""The shapes of the orders that spend gold or points."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from judge.games.dragon_king.figures import ARMY_NAMES, FREE_ARMIES
from judge.games.dragon_king.orders import BuildArmy, BuildUnits
from judge.games.dragon_king.phrasebook import names
from judge.games.dragon_king.troops import TROOPS
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_ITEM = (
    Slot("count", NUMBER, "_ of on with for to", unsaid="optional"),
    Slot("wings", "wings", "_ of on with to upgraded note", unsaid="optional"),
    Slot("troop", "troop", "_ of on with for to"),
    Slot("caster", "caster", "_ with to upgraded note", unsaid="optional"),
    Slot("price", "price", "_ note for in", unsaid="optional"),
    Slot("sum", NUMBER, "note", unsaid="optional"),
)
_EACH_ITEM = " ".join(slot.name for slot in _ITEM)
_TOTAL = Slot("total", "price", "_ note for with", unsaid="optional")
_BUYING = "build wish made_of send batch upgraded coin army start models"
_CITY = Slot("city", "place", "_ in for to from", unsaid="optional")


def raised(earlier: Sequence[Any]) -> dict[str, str]:
    """The city of each army that is being raised."""
    return {order.army: order.city for order in earlier if isinstance(order, BuildArmy)}


def _thrift(match: Match) -> Written:
    if any(getattr(order, "group", None) for order in match.earlier):
        raise Illegal("You have ordered purchases. Are they to go?", "CANCEL BUILDS")
    return []


class Purchases:
    def __init__(self, view: View) -> None:
        self._view = view
        self._is_muster = view.stage == "muster"

    def shapes(self) -> list[Shape]:
        army = Slot("army", "army", "_ for in to of", ARMY_NAMES, "optional")
        last = Slot("army", "army", "", ARMY_NAMES, "recalled")
        named = Slot("army", "army", "_ called", ARMY_NAMES, "optional")
        count = Slot("count", NUMBER, unsaid="optional")
        items = (*_ITEM, _TOTAL, _CITY)
        buying = partial(Shape, each=_EACH_ITEM, unless="uncounted")
        shapes = [
            Shape(_thrift, (), "thrift"),
            buying(self._buy, (*items, army), "build", f"{_BUYING} loose"),
            buying(self._list, (*items, army), "", f"{_BUYING} loose both all"),
            buying(self._fill, (*items, last), "" if self._is_muster else "therein|made_of|with", f"{_BUYING} therein"),
            Shape(self._copy, (army, _CITY), "same", "build wish send"),
            Shape(self._launch, (count, _CITY), "ship build|wish", "coin"),
        ]
        if not self._is_muster:
            raising = Shape(self._raise, (named, _CITY), "build|wish|form", "army coin")
            return [*shapes, raising, *self._rebuilds()]
        placed = Slot("army", "army", "_", FREE_ARMIES, "implied")
        site = Slot("city", "place", "in from to")
        guards = Slot("troop", "troop", "_ with by of for to")
        return [
            *shapes,
            Shape("BUILD ARMY {army} AT {city}", (placed, site), "start|send", "both", "army"),
            Shape("BUILD FLEET AT {city}", (site,), "ship", "start send"),
            Shape("GARRISON {troop}", (guards,), "garrison", "choice all wish made_of send upgraded"),
        ]

    def _item(self, match: Match) -> str | None:
        """With no count, a price may be how many are wanted: "12 points of Scouts"."""
        kind = " ".join(filter(None, (match["wings"], match["troop"], match["caster"])))
        count, cost = int(match["count"] or 1), TROOPS[kind].cost
        price = match["price"] or match.values.get("total")
        if match["count"] is None and (match.has("coin") or int(price or cost) != cost):
            return None
        return f"{count} {kind}" if match["sum"] in (None, str(count * cost)) else None

    def _buy(self, match: Match) -> Written:
        item, army, city = self._item(match), match["army"], match["city"]
        if item is None or (army and match.has("loose")):
            return None
        if army and city and self._is_muster:
            return None
        is_for_the_last = match.cues & {"with", "made_of"} or (self._is_muster and match.in_letter)
        if not (army or city) and is_for_the_last and not match.has("loose"):
            return None
        return f"BUILD {item}" + (f" AT {city}" if city else "") + (f" FOR {army}" if army else "")

    def _list(self, match: Match) -> Written:
        """After the muster, a list with no verb may only say what is there."""
        army, city = match["army"], match["city"]
        if match.cues & {"both", "all"}:
            item = self._item(match)
            is_for_both = item and self._is_muster and match.has("army") and not (army or city)
            return [f"BUILD {item} FOR {name}" for name in FREE_ARMIES] if is_for_both else None
        if not (army or city or match.has("wish")):
            return None
        if self._is_muster or match.cues & {"wish", "for", "coin"}:
            return self._buy(match)
        at = self._view.scenario.hex_of.get(city)
        there = self._view.force_at(self._view.seat, at) if at else None
        is_there = there and any(match["troop"] in unit.kind for unit in there.units)
        is_own = at and self._view.owners.get(at) == self._view.seat
        if army:
            is_new = army in raised(match.earlier) or (match.has("send") and match["count"])
        else:
            is_new = is_own and not is_there and match["count"] and not match.has("to")
        return self._buy(match) if is_new else None

    def _fill(self, match: Match) -> Written:
        item = self._item(match)
        may_buy = self._is_muster or match.has("build") or match["army"] in raised(match.earlier)
        if not item or match["city"] or not (may_buy or match.has("wish")):
            return None
        return f"BUILD {item} FOR {match['army']}"

    def _copy(self, match: Match) -> Written:
        bought = [o for o in reversed(match.earlier) if isinstance(o, BuildUnits)]
        if not bought or bool(match["army"]) == bool(match["city"]):
            return None
        alike = takewhile(lambda o: (o.army, o.city) == (bought[0].army, bought[0].city), bought)
        site = f"FOR {match['army']}" if match["army"] else f"AT {match['city']}"
        return [f"BUILD {order.count} {order.kind} {site}" for order in alike][::-1]

    def _launch(self, match: Match) -> Written:
        return f"BUILD {match['count'] or ''} FLEET {match['city'] or ''}"

    def _new_army(self, match: Match) -> str | None:
        unused = self._view.unused_armies(self._view.seat)
        if match["army"]:
            return match["army"] if match["army"] in unused else None
        free = (name for name in unused if name not in raised(match.earlier))
        return next(free, None) if match.has("army") else None

    def _raise(self, match: Match) -> Written:
        army = self._new_army(match)
        return army and f"BUILD ARMY {army} {match['city'] or ''}"

    def _rebuilds(self) -> list[Shape]:
        forces = names.own_forces(self._view)
        armies = [name for name in forces if names.is_army(name)]
        hurt = {u.id: name for name in armies for u in forces[name].units if not u.is_whole}

        def unit(match: Match) -> Written:
            is_in_it = match["army"] in (None, hurt[match["unit"]])
            return f"REBUILD {match['unit']}" if is_in_it else None

        def army(match: Match) -> Written:
            is_idle = match.has("both") and match["army"] not in hurt.values()
            return [] if is_idle else f"REBUILD {match['army']}"

        whose = Slot("army", "army", "_ in of for", armies, "optional")
        whole = Slot("army", "army", "_ in of for", armies, "implied")
        where = "hurt army send wish"
        return [
            Shape(unit, (Slot("unit", "unit", "_ for of", hurt), whose), "rebuild", where, "unit"),
            Shape(army, (whole,), "rebuild", f"{where} both", "army"),
            Shape(
                lambda match: f"REBUILD {match['army'] or 'ALL'}", (whose,), "rebuild all", where
            ),
        ]

"""The shapes of the orders that spend gold or points."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from judge.games.dragon_king.figures import ARMY_NAMES, FREE_ARMIES
from judge.games.dragon_king.orders import BuildArmy, BuildUnits
from judge.games.dragon_king.phrasebook import names
from judge.games.dragon_king.phrasebook.lists import Item, items_in
from judge.games.dragon_king.view import View
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_ARMY = Slot("army", "army", "_ for in to", ARMY_NAMES, "optional")
_CITY = Slot("city", "place", "_ in for to from", unsaid="optional")
_TITLE = Slot("title", "title", "_ called", unsaid="optional")
_LIST = (
    Slot("count", NUMBER, unsaid="optional"),
    *(Slot(kind, kind, unsaid="optional") for kind in ("wings", "troop", "caster", "price")),
    Slot("extra", "extra", unsaid="optional"),
    _TITLE,
    _ARMY,
    _CITY,
)
# Where a word gives several of these, it counts as the first.
_BUYING = """note , and models therein loose each_army each both all could_i build wish
    made_of form called start send batch lots upgraded coin army the owned to in on for of with"""
_GOODS = ("troop", "wings", "batch")
_GETTING = "build wish coin the , and to in for with"


def raised(earlier: Sequence[Any]) -> dict[str, str]:
    """The city of each army that is being raised."""
    return {order.army: order.city for order in earlier if isinstance(order, BuildArmy)}


class Purchases:
    def __init__(self, view: View) -> None:
        self._view = view
        self._is_muster = view.stage == "muster"
        self._armies = names.own_armies(view)

    def shapes(self) -> list[Shape]:
        buying = partial(Shape, self._buy, _LIST, allows=_BUYING, unless="uncounted", in_turn=True)
        count = Slot("count", NUMBER, unsaid="optional")
        piece = (Slot("army", "army", "_ called", ARMY_NAMES), Slot("title", "title", "_ called"))
        shapes = [
            Shape('RENAME {army} "{title}"', piece, "called", "wish army"),
            buying(""),
            buying("build|could_i"),
            Shape(_thrift, (), "thrift", "coin"),
            Shape("", (), "spare"),
            Shape("", (Slot("price", "price", "_ note in to"),), "total"),
            Shape(_copy, (_ARMY, _CITY), "same", "build wish send"),
            *(
                Shape(_launch, (count, _CITY), needs, f"next_ship ship {_GETTING}", in_turn=True)
                for needs in ("ship|next_ship", "ship build")
            ),
        ]
        if not self._is_muster:
            founding = f"called form army {_GETTING}"
            raising = Shape(
                self._raise, (_ARMY, _CITY, _TITLE), "build|wish|form", founding, in_turn=True
            )
            return [*shapes, raising, *self._rebuilds()]
        placed = Slot("army", "army", "_ with", FREE_ARMIES, "implied")
        site = Slot("city", "place", "in from to")
        guards = Slot("troop", "troop", "_ with by of for to")
        choosing = "choice all each wish made_of send upgraded batch"
        return [
            *shapes,
            Shape("BUILD ARMY {army} AT {city}", (placed, site), "start|send|in", "both", "army"),
            Shape("BUILD FLEET AT {city}", (site,), "ship", "start send"),
            Shape("GARRISON {troop}", (guards,), "garrison", choosing),
        ]

    def _buy(self, match: Match) -> Written:
        items = items_in(self._view.scenario.catalogue, match.steps)
        armies, cities = (
            list(dict.fromkeys(step.value for step in match.steps if step.label == label))
            for label in ("army", "city")
        )
        if not items or self._is_in_doubt(match, items):
            return None
        if _is_restated(match, items, is_placed=bool(armies or cities)):
            return None
        if armies and cities:
            is_one = len(set(armies) - {""}) == len(cities) == 1
            return self._with_an_army(match, items) if is_one else None
        is_for_each = bool(match.cues & {"each", "both", "all", "each_army"})
        if not (armies or cities):
            if is_for_each and not match.has("each_army"):
                return None
            armies, cities = (self._armies, []) if is_for_each else self._understood(match)
        if (len(armies + cities) > 1 and not is_for_each) or (armies and match.has("loose")):
            return None
        if not self._is_an_order(match, items, armies, cities):
            return None
        sites = [f"FOR {army}" for army in armies] + [f"AT {city}" for city in cities]
        return [f"BUILD {item.text} {site}" for site in sites or [""] for item in items]

    def _is_in_doubt(self, match: Match, items: list[Item]) -> bool:
        counts = [item.count for item in items]
        is_a_boast = match.has("owned") and not match.cues & {"build", "wish"}
        may_be_owned = not self._is_muster and (is_a_boast or _follows(match, "the", *_GOODS))
        lacks_a_count = bool(match.cues & {"coin", "lots"}) and not all(counts)
        # "Could I buy scouts at Ash?" may be about the rules.
        is_a_question = match.steps[0].label == "could_i" and not any(counts)
        return may_be_owned or lacks_a_count or is_a_question

    def _understood(self, match: Match) -> tuple[list[str], list[str]]:
        """The army or city of the heading, or the army that the last order was for."""
        if match["army"] or match["city"]:
            return ([match["army"]], []) if match["army"] else ([], [match["city"]])
        last = match.in_letter[-1] if match.in_letter else None
        goes_on = self._is_muster or match.cues & {"therein", "made_of", "with"}
        if goes_on and isinstance(last, BuildArmy | BuildUnits) and last.army:
            return [last.army], []
        return [], []

    def _with_an_army(self, match: Match, items: list[Item]) -> Written:
        army, city, at = match["army"], match["city"], self._view.scenario.hex_of[match["city"]]
        lines = [f"BUILD {item.text} FOR {army}" for item in items]
        is_raising = match.cues & {"build", "form"}
        if self._is_muster and match.has("to"):
            return None
        if self._is_muster or (is_raising and army not in self._armies):
            is_placed = raised(match.earlier).get(army) == city or self._is_at(army, at)
            return [f"BUILD ARMY {army} AT {city}"] * (not is_placed) + lines
        return lines if match.cues & {"build", "wish"} and self._is_at(army, at) else None

    def _is_at(self, army: str, at: str) -> bool:
        force = self._view.army(self._view.seat, army)
        return force is not None and force.at == at

    def _is_an_order(
        self, match: Match, items: list[Item], armies: list[str], cities: list[str]
    ) -> bool:
        """After the muster, a list with no verb may only say what is there, or who is to go."""
        is_wished = match.has("wish") and not (cities and match.has("to"))
        if match.cues & {"build", "could_i"} or is_wished:
            return True
        if self._is_muster or not (armies or cities):
            return bool(armies or cities or (self._is_muster and items[0].count))
        if armies:
            is_new = all(army in raised(match.earlier) for army in armies)
            return is_new or bool(match.cues & {"for", "send", "coin"} and items[0].count)
        places = [self._view.scenario.hex_of[city] for city in cities]
        forces = self._view.forces_of(self._view.seat)
        there = [unit.kind for force in forces if force.at in places for unit in force.units]
        is_own = all(self._view.owners.get(at) == self._view.seat for at in places)
        is_news = all(item.kind in there for item in items) or match.has("made_of")
        is_counted = any(item.count for item in items) or "batch" in match.cues
        return is_own and is_counted and not (is_news or match.has("to"))

    def _raise(self, match: Match) -> Written:
        unused = self._view.unused_armies(self._view.seat)
        free = (name for name in unused if name not in raised(match.earlier) and match.has("army"))
        army = match["army"] or next(free, None)
        if not _is_for_a_new(match, "army"):
            return None
        title = f' "{match["title"]}"' if match["title"] else ""
        return f"BUILD ARMY {army}{title} {match['city'] or ''}" if army in unused else None

    def _rebuilds(self) -> list[Shape]:
        forces = names.own_forces(self._view)
        hurt = {u.id: name for name in self._armies for u in forces[name].units if not u.is_whole}

        def units(match: Match) -> Written:
            named = [unit for unit in match["unit"].split(", ") if unit in hurt]
            is_in_it = named and all(match["army"] in (None, hurt[unit]) for unit in named)
            return [f"REBUILD {unit}" for unit in named] if is_in_it else None

        def army(match: Match) -> Written:
            if match["army"] is None and not match.cues & {"all", "both", "hurt"}:
                return None
            if match.has("except") != bool(match["spared"]):
                return None
            if not match["spared"]:
                return f"REBUILD {match['army'] or 'ALL'}"
            spared = ", ".join(match["spared"]).split(", ")
            whose = [unit for unit, name in hurt.items() if match["army"] in (None, name)]
            return [f"REBUILD {unit}" for unit in whose if unit not in spared]

        whose = Slot("army", "army", "_ in of for", self._armies, "optional")
        last = Slot("army", "army", "", self._armies, "implied")
        spared = Slot("spared", "unit", "except", unsaid="optional", many="and ,")
        allowed = "hurt army send wish"
        return [
            Shape(units, (Slot("unit", "unit", "_ for of"), whose), "rebuild", allowed, "unit"),
            Shape(army, (whose, spared), "rebuild", f"{allowed} all both"),
            Shape(army, (last, spared), "rebuild", allowed),
        ]


def _follows(match: Match, first: str, *then: str) -> bool:
    return any(a.label == first and b.label in then for a, b in pairwise(match.steps))


def _is_restated(match: Match, items: list[Item], is_placed: bool) -> bool:
    """ "3 Scouts, sorry, 4 Scouts" is not seven."""
    wanted = [(item.kind, int(item.count)) for item in items if item.count]
    last = match.in_letter[-1] if match.in_letter else None
    is_bare = not (is_placed or match["army"] or match["city"] or match.has("build"))
    if is_bare and isinstance(last, BuildUnits):
        wanted.insert(0, (last.kind, last.count))
    return not match.has("models") and any(a[0] == b[0] and a != b for a, b in pairwise(wanted))


def _is_for_a_new(match: Match, piece: str) -> bool:
    """ "Get the fleet to Sallow" is about one that he has."""
    named = [step.label for step in match.steps if step.label in ("city", "count")]
    armies = {step.value for step in match.steps if step.label == "army"} - {""}
    is_one = len(named) == len(set(named)) and len(armies) < 2
    is_old = _follows(match, "the", piece) and not armies
    return is_one and not (is_old or _follows(match, "to", "city"))


def _launch(match: Match) -> Written:
    is_bought = match.cues & {"build", "wish", "next_ship"} and _is_for_a_new(match, "ship")
    is_counted = match["count"] is None or _follows(match, "count", "ship", "build")
    order = f"BUILD {match['count'] or ''} FLEET {match['city'] or ''}"
    return order if is_bought and is_counted else None


def _thrift(match: Match) -> Written:
    if any(getattr(order, "group", None) for order in match.in_letter):
        return None
    return ["CANCEL BUILDS"] * any(getattr(order, "group", None) for order in match.earlier)


def _copy(match: Match) -> Written:
    bought = [order for order in reversed(match.in_letter) if isinstance(order, BuildUnits)]
    if not bought or bool(match["army"]) == bool(match["city"]):
        return None
    alike = takewhile(lambda o: (o.army, o.city) == (bought[0].army, bought[0].city), bought)
    site = f"FOR {match['army']}" if match["army"] else f"AT {match['city']}"
    return [f"BUILD {order.count} {order.kind} {site}" for order in alike][::-1]

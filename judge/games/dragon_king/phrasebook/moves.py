"""The shapes of the orders to troops and fleets."""

from collections.abc import Iterable
from itertools import pairwise

from msgspec.structs import replace

from judge.games.dragon_king.figures import ARMY_NAMES
from judge.games.dragon_king.orders import BuildUnits
from judge.games.dragon_king.phrasebook import names
from judge.games.dragon_king.phrasebook.purchases import raised
from judge.games.dragon_king.state import Force
from judge.games.dragon_king.troops import ids
from judge.games.dragon_king.view import View
from judge.rules.maps.hexes import around, distance
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import Match, Shape, Slot, Written
from judge.rules.wording import listing

_FURTHEST_GUESS = 10
_GOING = "departs|to|toward|move|send|enter|attack|retreat|forced"
_MARCHING = f"{_GOING} army force_1 force_2 unforced urgent reach purpose"
_PACES = ("forced", "force_1", "force_2", "unforced")
_SAILING = "to toward move send enter attack sail coast reach army afloat"

_ORIGIN = Slot("origin", "place", "from in departs", unsaid="optional")
_START = Slot("origin", "place", "from", unsaid="optional")
_GOALS = Slot(
    "goals",
    "place",
    "to toward on for enter attack against reach move forced retreat",
    many="to toward then on enter attack",
)
_VIA = Slot("via", "place", "via by", unsaid="optional", many="and , then _ to")
_HEXES = Slot("hexes", "place", "_ to via from move", many="_ , to then and")
_FOE = Slot("foe", "kingdom", "attack against on", unsaid="optional")


class Moves:
    def __init__(self, view: View, troops: Iterable[str]) -> None:
        self._view = view
        self._hex = view.scenario.hex_of
        self._forces = names.own_forces(view)
        self._fleets = {fleet.id: fleet for fleet in view.fleets_of(view.seat)}
        self._homes = {unit.id: f for f in self._forces.values() for unit in f.units}
        parts = [name for name in troops if self._force(name)]
        unused = view.unused_armies(view.seat)
        self._who = Slot(
            "army", "army", "_ with for move forced retreat", [*self._forces, *unused], "implied"
        )
        self._some = Slot("army", "army", self._who.after, [*parts, *unused])

    def shapes(self) -> list[Shape]:
        left = Slot("left", "unit", "drop", unsaid="optional", many="and ,")
        way = (_ORIGIN, _GOALS, _VIA, _FOE)
        where = Slot("origin", "place", "_ in hold", unsaid="optional")
        there = (_START, Slot("goals", "place", "in", many="then"), _VIA, _FOE)
        barracks = Slot("origin", "place", "from", unsaid="recalled")
        subjects = ((self._who, "all both"), (self._some, ""))
        shapes = [
            Shape(self._walk, (self._who, _HEXES), "", _MARCHING),
            Shape(self._march, (self._who, *way), f"{_GOING} rest", _MARCHING),
            Shape(self._recruits, (barracks, *way[1:]), _GOING, _MARCHING),
        ]
        for who, everyone in subjects:
            shapes += [
                Shape(self._march, (who, *way), _GOING, f"{_MARCHING} {everyone}", "army"),
                Shape(self._march, (who, *there), "attack|send|wish", _MARCHING),
                Shape(self._march, (who, *way, left), f"{_GOING} drop", f"{_MARCHING} behind"),
            ]
        halted = replace(self._who, after=f"{self._who.after} hold")
        holding = Shape(
            self._hold, (), "hold|unmoved|afloat", "army send", "army", unless="as_sent departs"
        )
        no_pace, any_pace = " ".join(_PACES), "|".join(_PACES)
        return [
            # "Force" is also filler, so a pace that is typed has to be accounted for.
            *(replace(shape, unless=f"flee {no_pace}") for shape in shapes),
            *(replace(shape, needs=f"{shape.needs} {any_pace}", unless="flee") for shape in shapes),
            replace(holding, slots=(halted, where), allows="army send keep all both rest"),
            replace(holding, slots=(self._who, where), needs="keep in"),
            replace(holding, slots=(self._some, where)),
            Shape("", (self._who,), "as_sent"),
            *self._transfers(),
            *(self._voyages() if self._fleets else ()),
        ]

    def _force(self, name: str) -> Force | None:
        return self._forces.get(name) or self._homes.get(name.partition(",")[0])

    def _is_meant(self, match: Match, force: Force) -> bool:
        return self._is_at(match, force.at) and bool(force.army or not match.has("army"))

    def _march(self, match: Match) -> Written:
        name, force = match["army"], self._force(match["army"])
        if force is None:
            city = raised(match.earlier).get(name)
            return city and self._order(f"FROM {city}", match)
        left = match.values.get("left") or ()
        if not self._is_meant(match, force) or not set(left) <= set(ids(force.units)):
            return None
        if match.has("drop") != bool(left):
            return None
        if match.is_guess and not self._is_worth_offering(match, force):
            return None
        if force.aboard:
            is_plain = not (left or match["via"] or match["goals"][1:] or _pace(match))
            return f"SAIL {force.aboard} LAND {match['goals'][0]}" if is_plain else None
        order = self._order(name, match)
        return order and [order, *(f"ASSIGN {unit} TO LOOSE" for unit in left)]

    def _is_at(self, match: Match, at: str) -> bool:
        """A heading such as `F1` names the fleet, and not the hex."""
        return self._hex.get(match["origin"]) in (None, at, *self._fleets)

    def _is_worth_offering(self, match: Match, force: Force) -> bool:
        """Unnamed troops are offered no march of many turns, nor chosen for being near."""
        goal = self._hex[match["goals"][-1]]
        away = [each for each in self._forces.values() if each.at != goal]
        near = [each for each in away if distance(each.at, goal) <= _FURTHEST_GUESS]
        if near == [force] and away != near and not match.has("rest"):
            raise Illegal(f"Who marches? Name {listing((each.name for each in away), 'or')}.")
        return force in near

    def _order(self, troops: str, match: Match) -> str | None:
        *first, goal = match["goals"]
        if (pace := _pace(match)) is None or match["foe"] == self._view.seat:
            return None
        # In "Red to Yew and the other army to Ash", Ash is no part of Red's way.
        if first and (match["via"] or match.cues & {"all", "both", "rest", "army"}):
            return None
        return f"MOVE {troops} TO {' '.join([*first, *(match['via'] or ()), goal])}{pace}"

    def _recruits(self, match: Match) -> Written:
        """New units have no numbers yet, and march from where they are bought."""
        last, city = match.earlier[-1] if match.earlier else None, match["origin"]
        if not (match.has("them") and isinstance(last, BuildUnits) and last.city == city):
            return None
        is_alone = self._view.force_at(self._view.seat, self._hex[city]) is None
        return self._order(f"FROM {city}", match) if is_alone else None

    def _walk(self, match: Match) -> Written:
        """With no word between the hexes to say so, only their touching makes them a path."""
        if (force := self._forces.get(match["army"])) is None:
            return None
        way = [force.at, *(self._hex[name] for name in match["hexes"])]
        way = way[1:] if way[0] == way[1] else way
        if len(way) < 3 or not all(b in around(a) for a, b in pairwise(way)):
            return None
        pace = _pace(match)
        return None if pace is None else f"MOVE {match['army']} TO {' '.join(way[1:])}{pace}"

    def _hold(self, match: Match) -> Written:
        force = self._force(match["army"])
        if force is None or not self._is_meant(match, force):
            return None
        is_anybodys = match.is_guess and len(self._forces) > 1 and not match.has("rest")
        if is_anybodys or (match.has("afloat") and not force.aboard):
            return None
        fleet_has_an_order = any(getattr(o, "key", "") == force.aboard for o in match.earlier)
        if match.has("afloat") and fleet_has_an_order:
            return []
        return f"HOLD {force.aboard or match['army']}" if _is_told(match, force) else None

    def _transfers(self) -> list[Shape]:
        armies = names.own_armies(self._view)
        loose = [name for name in self._some.among or () if name not in ARMY_NAMES]

        def drop(match: Match) -> Written:
            force = self._homes[match["unit"]]
            fits = match["army"] in (None, force.army) and self._is_meant(match, force)
            return f"ASSIGN {match['unit']} TO LOOSE" if fits else None

        def detach(match: Match) -> Written:
            force = self._homes[match["unit"].partition(",")[0]]
            is_in_it = match["army"] in (None, force.army)
            return self._order(match["unit"], match) if is_in_it else None

        parent = Slot("army", "army", "_ from of in", armies, "optional")
        way = (parent, _GOALS, _VIA, _FOE)
        joining = (
            Slot("loose", "army", "_", loose),
            Slot("army", "army", "_ to with", armies),
            Slot("origin", "place", "in", unsaid="optional"),
        )
        return [
            Shape(drop, (Slot("unit", "unit"), parent, _ORIGIN), "drop", "behind", "unit"),
            Shape(detach, (Slot("unit", "unit"), *way), f"drop {_GOING}", "send"),
            Shape(detach, (Slot("unit", "numbered"), *way), _GOING, "send", unless="drop"),
            Shape("{loose} JOINS {army}", joining, "join", "move send"),
        ]

    def _voyages(self) -> list[Shape]:
        ashore = [name for name, force in self._forces.items() if not force.aboard]
        afloat = [name for name, force in self._forces.items() if force.aboard]
        fleet = Slot("fleet", "fleet", "_ with by on from via sail land", self._fleets, "implied")
        ship = Slot("fleet", "fleet", "_ to on in with", self._fleets, "implied")
        onto = Slot("fleet", "fleet", "to on", self._fleets)
        boarders = Slot("army", "army", "_ with", ashore, "implied")
        cargo = Slot("army", "army", "_ with land sail", afloat, "optional")
        stops = Slot(
            "stops",
            "place",
            "to toward for in on via land attack enter reach sail",
            many="to then in on land attack enter _",
        )
        supplied = Slot("army", "army", "_ to for", list(self._forces), "implied")
        source = Slot("source", "place", "from via", unsaid="optional")
        named = Slot("fleet", "fleet", "_ sail", self._fleets)
        voyage = (fleet, cargo, _START, stops, _FOE)
        return [
            Shape(self._load, (boarders, ship, _ORIGIN), "load", "move send rest army"),
            Shape(self._load, (boarders, onto, _ORIGIN), "to|send|move", "rest army"),
            Shape(self._sail, voyage, "sail|land", _SAILING),
            Shape(self._sail, (named, *voyage[1:]), _GOING, _SAILING),
            Shape(self._anchor, (named, _ORIGIN), "hold|unmoved", "coast", "fleet"),
            Shape(self._supply, (fleet, supplied, source), "supply", "hold send sail"),
        ]

    def _load(self, match: Match) -> Written:
        force = self._forces[match["army"]]
        fits = self._is_meant(match, force) and self._fleets[match["fleet"]].at == force.at
        return f"LOAD {match['army']} ON {match['fleet']}" if fits else None

    def _sail(self, match: Match) -> Written:
        fleet, stops = self._fleets[match["fleet"]], list(dict.fromkeys(match["stops"]))
        if match["army"] and self._forces[match["army"]].aboard != fleet.id:
            return None
        if not self._is_at(match, fleet.at):
            return None
        lands = match.has("land") or match.has("attack")
        if match.has("afloat") and (lands or self._means_a_landing(stops[-1])):
            return None
        if lands:
            stops.insert(-1, "LAND")
        return f"SAIL {fleet.id} {' '.join(stops)}"

    def _means_a_landing(self, place: str) -> bool:
        view, at = self._view, self._hex[place]
        return view.scenario.is_land(at) and not view.is_friendly_port(view.seat, at)

    def _anchor(self, match: Match) -> Written:
        is_there = self._is_at(match, self._fleets[match["fleet"]].at)
        return f"HOLD {match['fleet']}" if is_there else None

    def _supply(self, match: Match) -> Written:
        source = f" FROM {match['source']}" if match["source"] else ""
        return f"SUPPLY {match['army']} BY {match['fleet']}{source}"


def _is_told(match: Match, force: Force) -> bool:
    """Troops at sea, and an army with no units, are no part of "everyone"."""
    return bool(force.units and not force.aboard) or not match.cues & {"all", "rest"}


def _pace(match: Match) -> str | None:
    extras = [n for n in (1, 2) if match.has(f"force_{n}")] or [1] * match.has("forced")
    if len(extras) + match.has("unforced") > 1 or (match.has("urgent") and not extras):
        return None
    return "".join(f" FORCE {extra}" for extra in extras)

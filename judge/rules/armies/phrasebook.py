"""The shapes of the orders that Heptarchy and Diplomacy share, for letters in plain English."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from judge.rules.armies.board import Unit, berth
from judge.rules.armies.holdings import Holdings
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written
from judge.rules.reading.names import Names

WORDS = {
    "convoy": "convoy, ferry, transport, carry, ship, lift, take across/over, give lift",
    "convoyed": "convoyed/carried/ferried/shipped/transported across/over? by/via",
    "remove": """remove, disband, scuttle, dismiss, demobilise, demob, pay off, get rid of,
        lose, scrap, sacrifice, give up, drop, stand down, take off, can/must go, no retreat,
        have/has to go, off board, decommission, take it? off board, off the board, disbanded,
        stood down, paid off, removed, scrapped, destroy, sink, axe, bin, ditch, send home,
        let go, say goodbye to, goodbye, dissolve, mothball, dis""",
    "waive": """waive, waived, skip, forgo, forego, pass on, decline, no build, not build,
        do not build, build nothing, not going to? build anything?, will not build anything?,
        do not build anything, no more builds, will not be building anything?,
        not building anything, leave unused, unused""",
    "excuse": "arranged/agreed/planned/prearranged bounce/standoff, for bounce, to bounce",
    "attack": "kick/throw/drive/push/turf/boot out, dislodge, evict",
    "in": "one in/at/for",
    "spare": "second/third/fourth/last/spare/final one?",
    "one_each": "each, one each, apiece, one in/at each",
    "in_winter": """in/for/this/come winter, when winter comes, at year end,
        if/assuming/provided i get it/one/build, if/assuming/provided i have build, if i can""",
    "beaten_unit": "beaten, defeated, dislodged, routed, retreating",
    "support": "attack by, move by",
    "its_move": "move, attack, advance, assault, push, landing, effort, attempt",
    "filler": """coast, waters, port, harbour, squadron leader, piece, force,
        to claim/take/keep/secure city/centre, capital, admiralty, home centre/city,
        supply centre, shipwright""",
}
AHEAD = {"winter": ("BUILD", "REMOVE", "WAIVE")}

_KINDS = {
    **dict.fromkeys(["a", "army", "armies"], "A"),
    **dict.fromkeys(["f", "fleet", "fleets", "ship", "ships", "navy", "boat", "boats"], "F"),
    **dict.fromkeys(["squadron", "longships", "flotilla", "galleys", "keels", "armada"], "F"),
    **dict.fromkeys(["corps", "infantry", "warband", "warbands", "fyrd", "regiment"], "A"),
}
_SIDES = ("north", "south", "east", "west")
_COASTS = {
    spelling: f"{side[0]}c"
    for side in _SIDES
    for spelling in (f"{side[0]}c", f"{side} coast", f"{side}ern coast")
}
_KIND_NAMES = Names("kind", {}, codes=_KINDS)
_PLURALS = Names("kinds", {}, codes={"armies": "A", "fleets": "F", "ships": "F"})
_COAST_NAMES = Names("coast", {}, codes=_COASTS)

MOVING = "move send enter attack sail"
KIND = Slot("kind", "kind", "_ with for to by", unsaid="optional")
COAST = Slot("coast", "coast", "_ on to in", unsaid="optional")
GOAL = Slot("to", "place", "to on for in enter attack against")


def names(holdings: Holdings) -> dict[str, Names]:
    board = holdings.scenario
    coasts = {"coast": _COAST_NAMES} if board.coasts else {}
    kinds = {"kind": _KIND_NAMES, "kinds": _PLURALS}
    return {"place": board.places, "power": board.power_names} | kinds | coasts


class Forces:
    """One seat's units, and the shapes of what they can be told."""

    def __init__(self, holdings: Holdings, seat: str, stay: str) -> None:
        self._holdings, self._seat, self._stay = holdings, seat, stay
        self._attackers_retreat = stay == "STAND"
        self._own = {unit.space: unit for unit in holdings.units_of(seat)}
        self.subject = Slot("unit", "place", "_ from in on with of", self._own, "implied")

    def unit(self, match: Match, slot: str = "unit", kind: str = "kind") -> Unit | None:
        """The seat's unit in that slot, unless it has been called the other kind."""
        unit = self._own.get(match[slot])
        return unit if unit and match.values.get(kind) in (None, unit.kind) else None

    def move(self, match: Match) -> str | None:
        unit = self.unit(match)
        if unit is None or match["to"] == unit.space:
            return None
        if match.has("retreat") and unit.space in _ordered(match):
            return None
        return f"{unit.text} - {berth(match['to'], match.values.get('coast') or '')}"

    def moves(self) -> list[Shape]:
        helper = Slot("helper", "place", "supported in from", self._own, "implied", many="and ,")
        helpers_kind = Slot("helpers_kind", "kind", "supported", unsaid="optional")
        goes = (self.subject, KIND, GOAL, COAST)
        foe = Slot("foe", "power", "attack against", unsaid="optional")
        by_name = Slot("unit", "place", "with from", self._own)
        by_kind = (
            replace(self.subject, after="with for in from"),
            Slot("kind", "kind", "with for _"),
        )
        return [
            Shape(
                self.move, (*goes, foe), f"to|retreat|{MOVING.replace(' ', '|')}", f"{MOVING} rest"
            ),
            Shape(self.move, (self.subject, KIND, replace(GOAL, after="move"), COAST), "move"),
            Shape(self.move, (replace(GOAL, after="_"), *by_kind, COAST), "with|for", MOVING),
            Shape(self.move, (self.subject, KIND, replace(GOAL, after="in")), "want in"),
            Shape(
                self.move,
                (replace(GOAL, after="_ enter attack"), by_name),
                "enter|attack with|from",
            ),
            Shape(self._supported, (*goes, helper, helpers_kind), "supported", MOVING),
            Shape(
                self._hold, (self.subject, KIND), "hold|unmoved", "all both rest send keep", "unit"
            ),
            Shape(self._hold, (replace(self.subject, after="in"), KIND), "keep in"),
            Shape(self._all_hold, (Slot("kinds", "kinds", many="and"),), "hold|unmoved", "keep"),
            Shape(self._mentions, (self.subject, KIND), "want"),
            *self._supports(),
        ]

    def _hold(self, match: Match) -> Written:
        unit = self.unit(match)
        return f"{unit.text} {self._stay}" if unit else None

    def _all_hold(self, match: Match) -> Written:
        kinds = match["kinds"]
        return [f"{u.text} {self._stay}" for u in self._own.values() if u.kind in kinds] or None

    def _mentions(self, match: Match) -> Written:
        """ "I have an army in Cardiff" only says what the next sentence is about."""
        return [] if self.unit(match) and match["kind"] and match.has("in") else None

    def _supported(self, match: Match) -> Written:
        if (move := self.move(match)) is None:
            return None
        helpers = [self._own[space] for space in match["helper"] if space != match["unit"]]
        if not helpers or any(match["helpers_kind"] not in (None, u.kind) for u in helpers):
            return None
        return [move, *(f"{helper.text} S {move}" for helper in helpers)]

    def _supports(self) -> list[Shape]:
        subject = Slot("unit", "place", "_ in with from", self._own, "implied")
        helped = Slot(
            "helped", "place", "support from in for of to its_move hold", unsaid="optional"
        )
        goal = Slot("to", "place", "to on against attack enter", unsaid="optional")
        whose = Slot("whose", "power", "support for of _ by to", unsaid="optional")
        helped_kind = Slot("helped_kind", "kind", "support for of to _", unsaid="optional")
        slots = (subject, KIND, helped, helped_kind, whose, goal)
        foreign: tuple[Slot, ...] = (
            subject,
            KIND,
            replace(helped, after=f"_ {helped.after}"),
            helped_kind,
        )
        foreign += (replace(whose, after="support to for", unsaid="never"), goal)
        allows = f"{MOVING} its_move hold all both rest"
        return [Shape(self._support, each, "support", allows, "unit") for each in (slots, foreign)]

    def _support(self, match: Match) -> Written:
        unit, space, to = self.unit(match), match["helped"], match["to"]
        moves = {o.unit.space: o for o in match.earlier if hasattr(o, "unit") and _goal_of(o)}
        if space is None and to is None and match.earlier and hasattr(match.earlier[-1], "unit"):
            space = match.earlier[-1].unit.space
        elif space is None:
            movers = [origin for origin, order in moves.items() if _goal_of(order) == to]
            space = movers[0] if len(movers) == 1 else None
        helped = self._holdings.unit_at(space) if space else None
        if unit is None or helped is None or helped == unit:
            return None
        if match["whose"] not in (None, helped.power) or match["helped_kind"] not in (
            None,
            helped.kind,
        ):
            return None
        if to is None and not match.has("hold") and space in moves:
            to = _goal_of(moves[space])
        if to is None and match.cues & {"its_move", "move", "attack"}:
            return None
        return f"{unit.text} S {helped.text}" + (f" - {to}" if to else "")

    def convoys(self, army_moves_too: bool) -> list[Shape]:
        """With `army_moves_too`, the convoyed army needs an order of its own."""
        fleet = Slot(
            "unit", "place", "_ in with from via by convoyed", self._own, "implied", "and , then"
        )
        army = Slot("army", "place", "_ convoy from in", self._holdings.occupants, "implied")
        slots = (
            fleet,
            army,
            Slot("kinds", "kind", "_ convoy convoyed with via by", unsaid="optional"),
            Slot("other_kind", "kind", "_ convoy convoyed with via by", unsaid="optional"),
            Slot("whose", "power", "convoy _", unsaid="optional"),
            GOAL,
        )
        by_army = (slots[1], slots[0], *slots[2:])
        write = partial(self._convoy, army_moves_too)
        return [Shape(write, each, "convoy|convoyed", MOVING) for each in (slots, by_army)]

    def _convoy(self, army_moves_too: bool, match: Match) -> Written:
        fleets = [self._own[space] for space in match["unit"]]
        army = self._holdings.occupants[match["army"]]
        if army.kind != "A" or any(fleet.kind != "F" for fleet in fleets):
            return None
        if match["whose"] not in (None, army.power):
            return None
        move = f"{army.text} - {match['to']}"
        is_wanted = army_moves_too and army.power == self._seat
        return [*(f"{fleet.text} C {move}" for fleet in fleets), *[move] * is_wanted]

    def retreats(self, beaten: Sequence[Unit], *, is_due: bool) -> list[Shape]:
        """`beaten` are the units that have to retreat, or that may have to after a battle."""
        kinds = {unit.space: unit.kind for unit in beaten}
        spaces = kinds or {*self._own, *self._holdings.scenario.terrain}
        origin = Slot(
            "unit",
            "place",
            "_ from in if beaten",
            kinds or None,
            "implied" if kinds else "optional",
        )
        refuges = Slot("to", "place", "to for toward in on", many="or , then")

        def write(match: Match) -> Written:
            space = match["unit"] or self._last_space(match) or ""
            if space not in spaces or match["kind"] not in (None, kinds.get(space, match["kind"])):
                return None
            if not (kinds or match.has("if") or space in _ordered(match)):
                return None
            first, *others = match["to"]
            choices = " ELSE ".join([berth(first, match["coast"] or ""), *others])
            return f"RETREAT {space} TO {choices}"

        slots = (origin, KIND, refuges, COAST)
        allows = f"{MOVING} retreat beaten_unit"
        bare = (origin, KIND, replace(refuges, after=f"_ {refuges.after}"), COAST)
        return [
            Shape(write, bare if is_due else slots, "" if is_due else "retreat", allows),
            *[Shape(write, slots, "move|send", allows)] * bool(beaten and not is_due),
            Shape(write, bare, "if beaten", allows),
        ]

    def _last_space(self, match: Match) -> str | None:
        """Where the unit that was last spoken of would be fighting."""
        last = match.earlier[-1] if match.earlier else None
        unit = getattr(last, "unit", None)
        if unit is None or type(last).__name__ in ("Support", "Convoy"):
            return None
        return (_goal_of(last) if self._attackers_retreat else None) or str(unit.space)

    def adjustments(self) -> list[Shape]:
        holdings, surplus = self._holdings, self._holdings.surplus(self._seat)
        is_winter = holdings.stage == "adjustments"
        count = Slot("count", NUMBER, unsaid="optional")
        kind = Slot("kind", "kind", "_ to for with", unsaid="optional")
        sites = Slot("sites", "place", "_ in for on from", many="and , in")

        def build(match: Match) -> Written:
            if match["count"] not in (None, "1" * match.has("one_each"), str(len(match["sites"]))):
                return None
            coast = match["coast"] or ""
            return [f"BUILD {match['kind'] or ''} {berth(s, coast)}" for s in match["sites"]]

        def remove(match: Match) -> Written:
            unit = self.unit(match)
            return f"REMOVE {unit.text}" if unit else None

        building = (count, kind, sites, COAST)
        shapes = [Shape(build, building, "build", "want send both one_each in_winter")]
        shapes.append(
            Shape(
                build, (count, Slot("kind", "kind", kind.after), sites, COAST), "in_winter", "want"
            )
        )
        if is_winter and surplus > 0:
            named = (count, Slot("kind", "kind", kind.after), sites, COAST)
            shapes.append(Shape(build, named, "", "build want send both all one_each"))
            shapes.append(Shape("WAIVE", (), "waive", "build rest spare"))
        if holdings.stage != "retreats":
            shapes.append(Shape(remove, (self.subject, KIND), "remove", "", "unit"))
        return shapes


def _ordered(match: Match) -> set[str]:
    """Where the units are that this letter has given orders."""
    return {order.unit.space for order in match.in_letter if hasattr(order, "unit")}


def _goal_of(order: Any) -> str | None:
    """Where it sends its own unit, if it is a move."""
    return getattr(order, "to", None) if type(order).__name__ == "Move" else None

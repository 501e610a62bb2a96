"""Marching, riding, and shipping troops."""

from functools import partial

from msgspec.structs import replace

from judge.games.napoleonic.board import of_kind
from judge.games.napoleonic.land.command import LEADERLESS_PAIR, command_rating, followers
from judge.games.napoleonic.orders.forces import Build, Move, Party, Ship
from judge.games.napoleonic.phrasebook import slots
from judge.games.napoleonic.phrasebook.generals import Generals
from judge.games.napoleonic.phrasebook.slots import DIVISIONS, GENERAL, OUT_OF, ROUTE, VIA, WHO
from judge.games.napoleonic.phrasebook.writing import (
    also,
    amount,
    asking,
    given,
    last_order,
    signed,
)
from judge.games.napoleonic.view import View
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_GOING = "to|via|move|send|attack|head_for|give_ground|ship"
_MANNER = "army all both sail bring no_occupy others_stay"
_VERBS = f"{_GOING.replace('|', ' ')} {_MANNER}"
_COUNT = Slot("count", NUMBER, "_ with bring", unsaid="optional")
_UNIT = Slot("unit", "unit", "_ with bring of", DIVISIONS, "optional")
_ORIGIN = Slot("origin", "place", "_ from in quit", unsaid="optional")
_STAFF = (WHO, replace(GENERAL, name="leaders", many="and ,"), slots.OTHERS)
_PARTY = (*_STAFF, _COUNT, OUT_OF, _UNIT, _ORIGIN, VIA)


class Marches:
    def __init__(self, view: View, generals: Generals) -> None:
        self._view, self._board = view, view.board
        self._places, self._place_of = generals.places, generals.place_of

    def shapes(self) -> list[Shape]:
        short = Slot("short", "place", "not_on", unsaid="optional")
        met = (
            Slot("met", "officer", "attack against meet to on", unsaid="optional"),
            Slot("foe", "power", "attack against meet on", unsaid="optional"),
            replace(ROUTE, after=f"{ROUTE.after} in", unsaid="optional"),
        )
        start = replace(_ORIGIN, after=f"{_ORIGIN.after} of", unsaid="never")
        detached = (WHO, _COUNT, OUT_OF, replace(_UNIT, after="_ of"), start, VIA, ROUTE)
        march, whole, named = self._march, (*_PARTY, ROUTE), replace(GENERAL, unsaid="never")
        shapes = [
            Shape(march, (*whole, short), _GOING, _MANNER, unless="alone ride goes_too"),
            also("alone", Shape(march, whole, _GOING, _MANNER, unless="ride")),
            Shape(march, whole, "ride", f"{_VERBS} alone"),
            Shape(march, (*_PARTY, replace(ROUTE, after="in")), "gather|move", "gather move"),
            Shape(
                self._accompanied, (*whole, Slot("second", "general")), f"{_GOING} goes_too", "army"
            ),
            also("army", Shape(self._army_at, (start, VIA, ROUTE), _GOING, unless="alone")),
            Shape(self._meeting, (*_PARTY, *met), "attack|against|meet", _VERBS, unless="alone"),
            Shape(march, (*_PARTY, replace(ROUTE, after="land")), "land", "ship"),
            self._and_take("OCCUPY", "go_occupy"),
            self._and_take("SIEGE", "go_besiege"),
            Shape(self._detachment, detached, _GOING, "both all sail garrison others_stay"),
            Shape(self._following, (named,), "join_him", "move send bring army to"),
            Shape(self._where_to, (named, replace(start, after="from")), "from", _VERBS),
            Shape(asking("Say where each general is to go."), (), "all|rest move|attack", "army"),
        ]
        counted = tuple(replace(s, unsaid="never") if s is _COUNT else s for s in whole)
        return [
            *(replace(s, unless=f"{s.unless} leaving any_general all_counted") for s in shapes),
            # "All 5 divisions" is a number, though "all 5" could be read as one word.
            also("all", Shape(march, counted, _GOING, _MANNER, unless="leaving alone ride")),
            *self._with_rearguard(),
        ]

    def _with_rearguard(self) -> list[Shape]:
        left = Slot("left", NUMBER, "leave", unsaid="optional")
        stayers = Slot("stayers", "officer", "leave", unsaid="optional", many="and ,")
        going = (
            *_STAFF,
            replace(_COUNT, after="with bring"),
            *(OUT_OF, _UNIT, _ORIGIN, VIA, ROUTE),
            Slot("left_unit", "unit", "_ leave of", DIVISIONS, "optional"),
            Slot("base", "place", "in guard", unsaid="optional"),
        )
        cues, staying = f"{_MANNER} behind remainder", replace(left, after="_")
        return [
            also("leave", Shape(self._leaving, (*going, left, stayers), _GOING, cues)),
            Shape(self._leaving, (*going, staying), f"{_GOING} divisions_stay", cues),
        ]

    def _and_take(self, verb: str, cue: str) -> Shape:
        goal = replace(ROUTE, after=f"{ROUTE.after} {cue}")
        return Shape(partial(self._march_and, verb), (*_PARTY, goal), cue, f"{_VERBS} the_place")

    def _march(self, match: Match, going: int | None = None) -> list[str] | None:
        leaders, origin = match["leaders"], match["origin"]
        start = self._places.get(leaders[0], "")
        if not _is_sound(match) or (origin not in (None, start) and not match.has("from")):
            return None
        count = going if going is not None else amount(match["count"], match["unit"])
        count = 2 if match.has("both") and len(leaders) != 2 else count
        way = slots.threaded(match, origin or start, self._view.scenario.routes)
        staff = (*leaders[1:], *(match["others"] or ()))
        if match.has("alone") and (count or match["others"] or match.has("all")):
            return None
        if leaders[1:] and (match.has("ride") or len({*map(self._places.get, leaders)}) > 1):
            # Each goes by himself, so a number or a second place could be for any of them.
            if match["others"] or count or origin or way[1:]:
                return None
            return [self._journey(match, Party(name), way) for name in leaders]
        size = 0 if match.has("alone") else count
        party = Party(leaders[0], staff, "ALL" if size is None and match.has("all") else size)
        return [self._journey(match, party, way)]

    def _journey(self, match: Match, party: Party, way: list[str]) -> str:
        is_by_sea = match.cues & {"ship", "sail", "land"}
        start = match["origin"] or (is_by_sea and self._place_of(party.general, match))
        order = f"{'SHIP' if is_by_sea else 'MOVE'} {party.words}"
        if match.has("ride") and not (party.others or party.divisions or match["unit"]):
            order = f"RIDE {party.general}"
        return signed(match, f"{order} {' - '.join([start, *way] if start else way)}")

    def _march_and(self, verb: str, match: Match) -> Written:
        lines = None if match["route"][1:] else self._march(match)
        return [f"{lines[0]} THEN {verb}"] if lines and len(lines) == 1 else None

    def _accompanied(self, match: Match) -> Written:
        return self._march(given(match, leaders=(*match["leaders"], match["second"])))

    def _army_at(self, match: Match) -> Written:
        here = [name for name, place in self._places.items() if place == match["origin"]]
        if len(here) != 1 or self._board.service(here[0]) not in self._view.nations:
            return None
        way = slots.threaded(match, match["origin"], self._view.scenario.routes)
        return None if match.has("ship") else f"MOVE {here[0]} {' - '.join(way)}"

    def _following(self, match: Match) -> Written:
        last, general = last_order(match), match["general"]
        if not isinstance(last, Move) or general in (last.party.general, *last.party.others):
            return None
        return f"MOVE {general} {last.route[-1]}"

    def _leaving(self, match: Match) -> Written:
        names: list[str] = [*match["leaders"], *(match["others"] or ())]
        chief, *staff = names
        start, stayers = self._places.get(chief), match.values.get("stayers") or ()
        named = {match["base"] or start, match["origin"] or start}
        if not start or named | {*map(self._places.get, [*stayers, *staff])} != {start}:
            return None
        is_loose = match["unit"] and not match["count"] and not match.has("all")
        if is_loose or {chief, *staff} & {*stayers}:
            return None
        left, taken = amount(match["left"], match["left_unit"]), amount(match["count"], None)
        if left is not None:
            going = self._all_but(left, taken, match, start, names)
            return self._march(given(match, origin=start), going)
        is_clear = taken if match.has("remainder") else stayers and not match["left_unit"]
        return self._march(given(match, origin=None)) if is_clear else None

    def _all_but(
        self, left: int, taken: int | None, match: Match, start: str, names: list[str]
    ) -> int:
        b, (chief, *staff) = self._board, names
        if any(self._changes(order, start, chief) for order in match.earlier):
            raise Illegal(f"Other orders change the force at {start}. Say how many {chief} takes.")
        nations = followers(b, b.service(chief))
        here = sum(piece.nation in nations for piece in of_kind(b.troops(start), "division"))
        if left > here or taken not in (None, here - left):
            raise Illegal(f"{start} has {here} divisions for {chief}. Say how many he takes.")
        return taken or min(here - left, command_rating(b, chief) - len(staff))

    def _changes(self, order: object, place: str, chief: str) -> bool:
        if isinstance(order, Move | Ship) and order.party.general != chief:
            return place in (self._places.get(order.party.general), *order.route)
        return isinstance(order, Build) and order.place == place

    def _meeting(self, match: Match) -> Written:
        """A march on another general goes to where he is, or to where his own orders take him."""
        met, route = match["met"], match["route"]
        if not met:
            return self._march(match) if match["foe"] and route else None
        is_own = self._board.service(met) in self._view.nations
        there = self._place_of(met, match) if is_own else self._places.get(met)
        if not there or met in match["leaders"] or (is_own and not match.has("meet")):
            return None
        route = route or (there,)
        return self._march(given(match, route=route)) if route[-1] == there else None

    def _detachment(self, match: Match) -> Written:
        origin, count = match["origin"], amount(match["count"], match["unit"])
        divisions = of_kind(self._board.at(origin), "division")
        here = sum(piece.nation in self._view.nations for piece in divisions)
        is_of_troops = match["unit"] or match.has("garrison") or (count and match.has("from"))
        if not is_of_troops or (match["out_of"] and not match["count"]):
            return None
        if count is None and not (here and (here <= LEADERLESS_PAIR or match.has("all"))):
            return None
        verb = "SHIP" if match.cues & {"ship", "sail"} else "MOVE"
        way = " - ".join([origin, *slots.threaded(match, origin, self._view.scenario.routes)])
        return signed(match, f"{verb} {count or here} FROM {way}")

    def _where_to(self, match: Match) -> Written:
        if self._places.get(match["general"]) != match["origin"]:
            return None
        raise Illegal(f"Say where {match['general']} is to go from {match['origin']}.")


def _is_sound(match: Match) -> bool:
    """Each word that limits a march must have found what it limits."""
    count, unit, short = match["count"], match["unit"], match.values.get("short")
    has_party = match.cues & {"with", "bring"}
    return not (
        match.has("not_on") != bool(short)
        or short in match["route"]
        or (match.has("both") and len(match["leaders"]) != 2 and (count or not unit))
        or (match.has("quit") and (not match["origin"] or match.has("in")))
        or ((match["out_of"] or match.has("others_stay")) and not count)
        # "Lannes to Ulm, 2 divisions at Mainz" may be a build, and "Lannes to Ulm, 33" a card.
        or (count and not has_party and (not unit or match.has("in")))
    )

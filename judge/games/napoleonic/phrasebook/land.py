"""Marching, riding, shipping troops, occupying and standing still."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from judge.games.napoleonic.board import of_kind
from judge.games.napoleonic.land.command import LEADERLESS_PAIR, command_rating, followers
from judge.games.napoleonic.orders.forces import Build, Move, Party, Ride, Ship
from judge.games.napoleonic.phrasebook.names import (
    DIVISIONS,
    GENERAL,
    OUT_OF,
    WHO,
    amount,
    asking,
    last_order,
    signed,
)
from judge.games.napoleonic.reading.vocabulary import own_generals
from judge.games.napoleonic.view import View
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_GOING = "to|via|move|send|attack|head_for|give_ground|ship"
_MANNER = "army all both sail bring no_occupy others_stay"
_LEADERS = replace(GENERAL, name="leaders", many="and ,")
_OTHERS = Slot("others", "officer", "with bring", unsaid="optional", many="and , with")
_COUNT = Slot("count", NUMBER, "_ with bring", unsaid="optional")
_UNIT = Slot("unit", "unit", "_ with bring of", DIVISIONS, "optional")
_ORIGIN = Slot("origin", "place", "_ from in quit", unsaid="optional")
VIA = Slot("via", "place", "via", unsaid="optional", many="and , then via")
ROUTE = Slot(
    "route", "place", "to for on head_for attack against", many="to then , and on head_for attack"
)
_Journey = Move | Ride | Ship


def threaded(match: Match, start: str, links: dict[str, Sequence[str]]) -> list[str]:
    """The route, with the places that it goes "via" put in where they join up."""
    route, via = list(match["route"] or ()), match.values.get("via") or ()
    ways = [[*route[:at], *via, *route[at:]] for at in range(len(route))] or [[]]
    joined = (w for w in ways if all(b in links.get(a, ()) for a, b in pairwise([start, *w])))
    return next(joined, ways[-1])


class Armies:
    def __init__(self, view: View) -> None:
        self._view, self._board = view, view.board
        self._places = {p.name: p.place for p in of_kind(self._board.pieces(), "general")}

    def journeys(self) -> list[Shape]:
        party = (WHO, _LEADERS, _OTHERS, _COUNT, OUT_OF, _UNIT, _ORIGIN, VIA)
        goal = replace(ROUTE, many="")
        left = Slot("left", NUMBER, "leave", unsaid="optional")
        leaving = (
            *party[:3],
            replace(_COUNT, after="with bring"),
            *party[4:],
            ROUTE,
            Slot("left_unit", "unit", "_ leave of", DIVISIONS, "optional"),
            Slot("base", "place", "in guard", unsaid="optional"),
        )
        short = Slot("short", "place", "not_on", unsaid="optional")
        stayers = Slot("stayers", "officer", "leave", unsaid="optional", many="and ,")
        met = (
            Slot("met", "officer", "attack against meet to on", unsaid="optional"),
            Slot("foe", "power", "attack against meet on", unsaid="optional"),
            replace(ROUTE, after=f"{ROUTE.after} in", unsaid="optional"),
        )
        verbs = f"{_GOING.replace('|', ' ')} {_MANNER}"
        return [
            Shape(
                self._march, (*party, ROUTE, short), _GOING, _MANNER, unless="alone ride leaving"
            ),
            Shape(self._march, (*party, ROUTE), f"{_GOING} alone", _MANNER, unless="ride leaving"),
            Shape(self._march, (*party, ROUTE), "ride", f"{verbs} alone", unless="leaving"),
            Shape(self._march, (*party, replace(ROUTE, after="in", many="")), "gather", "move"),
            Shape(
                self._march,
                (*party[:-2], replace(ROUTE, after="_")),
                "with",
                "army all bring",
                unless="alone leaving",
            ),
            Shape(self._following, (replace(GENERAL, unsaid="never"),), "join_him", verbs),
            Shape(asking("Say where each general is to go."), (), "all|rest move|attack", "army"),
            Shape(
                self._leaving,
                (*leaving, left, stayers),
                f"{_GOING} leave",
                f"{_MANNER} behind remainder",
            ),
            Shape(
                self._leaving,
                (*leaving, replace(left, after="_")),
                f"{_GOING} divisions_stay",
                f"{_MANNER} behind",
            ),
            Shape(self._meeting, (*party, *met), "attack|against|meet", verbs, unless="leaving"),
            *(
                Shape(
                    partial(self._march_and, verb),
                    (*party, replace(goal, after=f"{goal.after} {cue}")),
                    cue,
                    f"{verbs} the_place",
                )
                for verb, cue in (("OCCUPY", "go_occupy"), ("SIEGE", "go_besiege"))
            ),
            Shape(
                self._detachment,
                (
                    WHO,
                    _COUNT,
                    OUT_OF,
                    replace(_UNIT, after="_ of"),
                    replace(_ORIGIN, after=f"{_ORIGIN.after} of", unsaid="never"),
                    VIA,
                    ROUTE,
                ),
                _GOING,
                "both all sail garrison others_stay",
                unless="leaving",
            ),
            Shape(
                self._where_to,
                (GENERAL, replace(_ORIGIN, after="from", unsaid="never")),
                "from",
                verbs,
            ),
        ]

    def halts(self) -> list[Shape]:
        own = [name for name in own_generals(self._view) if name in self._places]
        everyone = replace(GENERAL, among=own, unsaid="optional")
        where = Slot("place", "place", "_ in", unsaid="optional")
        target = Slot("place", "place", "_ in of", unsaid="optional")
        taking = "hold unmoved army the_place next_door"
        return [
            Shape(
                self._hold,
                (WHO, replace(everyone, unsaid="implied"), where),
                "hold|unmoved",
                "army",
                "general",
                "attacked threatened",
            ),
            Shape(
                self._forbidden,
                (
                    replace(GENERAL, unsaid="never"),
                    replace(ROUTE, after=f"_ {ROUTE.after}", unsaid="optional", many=""),
                ),
                "never move|attack|head_for",
                "army",
            ),
            Shape(self._all_hold, (everyone,), "hold|unmoved all|rest", "army", "general"),
            Shape(partial(self._take, "OCCUPY"), (WHO, GENERAL, target), "occupy", taking),
            Shape(partial(self._take, "SIEGE"), (WHO, GENERAL, target), "besiege", taking),
            Shape(
                self._group, (GENERAL, replace(_OTHERS, after="_ with", unsaid="never")), "group"
            ),
            Shape("FLOOD {place}", (target,), "flood"),
            Shape("DRAIN {place}", (target,), "drain"),
        ]

    def _march(self, match: Match, divisions: int | None = None) -> list[str] | None:
        leaders, others, origin = (
            match["leaders"],
            match["others"] or (),
            match.values.get("origin"),
        )
        if type(match["route"]) is str:
            match = replace(match, values={**match.values, "route": (match["route"],)})
        start = self._places.get(leaders[0], "")
        has_party = bool(match.cues & {"with", "bring"})
        if origin and not match.has("from") and origin != start:
            return None
        if match.has("not_on") != bool(match.values.get("short")):
            return None
        if match.has("both") and len(leaders) != 2 and not match["unit"]:
            return None
        if match.has("both") and len(leaders) != 2:
            match = replace(match, values={**match.values, "count": match["count"] or "2"})
        if match.has("quit") and (not origin or match.has("in")):
            return None
        # "Lannes to Ulm, 2 divisions at Mainz" may be a build, and "Lannes to Ulm, 33" a card.
        if match["out_of"] and not match["count"]:
            return None
        if match["count"] and not has_party and (not match["unit"] or match.has("in")):
            return None
        count = amount(match["count"], match["unit"]) if divisions is None else divisions
        if match.has("alone") and (count or others or match.has("all")):
            return None
        if (match.has("others_stay") and not count) or match.values.get("short") in match["route"]:
            return None
        way = [
            *filter(None, [origin]),
            *threaded(match, origin or start, self._view.scenario.routes),
        ]
        if len({self._places.get(name) for name in leaders}) > 1 or (
            match.has("ride") and leaders[1:]
        ):
            if others or count or origin or len(way) > 1:
                return None
            parties = [Party(name) for name in leaders]
        else:
            size = 0 if match.has("alone") else count
            staff = (*leaders[1:], *others)
            is_all = size is None and match.has("all")
            parties = [Party(leaders[0], staff, "ALL" if is_all else size)]
        lines = [self._journey(match, party, way) for party in parties]
        return None if None in lines else [signed(match, str(line)) for line in lines]

    def _journey(self, match: Match, party: Party, way: list[str]) -> str | None:
        start = (
            []
            if match.values.get("origin")
            else [*filter(None, [self._place_of(party.general, match)])]
        )
        if match.cues & {"ship", "sail"}:
            return f"SHIP {party.words} {' - '.join([*start, *way])}"
        if match.has("ride") and not (party.others or party.divisions or match["unit"]):
            return f"RIDE {party.general} {' - '.join(way)}"
        return f"MOVE {party.words} {' - '.join(way)}"

    def _march_and(self, verb: str, match: Match) -> Written:
        lines = self._march(match)
        return [f"{lines[0]} THEN {verb}"] if lines and len(lines) == 1 else None

    def _following(self, match: Match) -> Written:
        last = last_order(match)
        if not isinstance(last, Move) or match["general"] in (
            last.party.general,
            *last.party.others,
        ):
            return None
        return (
            None
            if match.cues & {"alone", "all", "ship", "sail"}
            else f"MOVE {match['general']} {last.route[-1]}"
        )

    def _leaving(self, match: Match) -> Written:
        chief, *staff = *match["leaders"], *(match["others"] or ())
        start, stayers = self._places.get(chief), match.values.get("stayers") or ()
        left, taken = (
            amount(match["left"], match["left_unit"]),
            amount(match["count"], match["unit"]),
        )
        if start is None or not {
            match["base"],
            match["origin"],
            *map(self._places.get, stayers),
        } <= {None, start}:
            return None
        if {chief, *staff} & {*stayers} or any(self._places.get(name) != start for name in staff):
            return None
        if match["unit"] and not match["count"] and not match.has("all"):
            return None
        if left is None:
            is_clear = (
                taken is not None if match.has("remainder") else stayers and not match["left_unit"]
            )
            plain = replace(
                match, cues=match.cues - {"in"}, values={**match.values, "origin": None}
            )
            return self._march(plain) if is_clear else None
        if any(self._changes(order, start, chief) for order in match.earlier):
            raise Illegal(
                f"Other orders change the force at {start}. Say how many go with {chief}."
            )
        nations = followers(self._board, self._board.service(chief))
        here = sum(p.nation in nations for p in of_kind(self._board.troops(start), "division"))
        if left > here or taken not in (None, here - left):
            raise Illegal(f"{start} has {here} divisions for {chief}. Say how many go with him.")
        going = taken or min(here - left, command_rating(self._board, chief) - len(staff))
        return self._march(replace(match, values={**match.values, "origin": start}), going)

    def _changes(self, order: object, place: str, chief: str) -> bool:
        if isinstance(order, Move | Ship) and order.party.general != chief:
            return place in (self._places.get(order.party.general), *order.route)
        return isinstance(order, Build) and order.place == place

    def _meeting(self, match: Match) -> Written:
        """A march on another general, or on a power's troops, goes to where they now are."""
        met, foe, route = match["met"], match["foe"], match["route"]
        if not (met or foe) or met in match["leaders"]:
            return None
        is_own = met and self._board.service(met) in self._view.nations
        there = self._place_of(met, match) if is_own else self._places.get(met)
        if met and (there is None or (route and route[-1] != there)):
            return None
        if not (route or there) or (is_own and not match.has("meet")):
            return None
        if (
            match["origin"]
            and not match.has("from")
            and match["origin"] != self._places.get(match["leaders"][0])
        ):
            return None
        return self._march(replace(match, values={**match.values, "route": route or (there,)}))

    def _detachment(self, match: Match) -> Written:
        origin, count = match["origin"], amount(match["count"], match["unit"])
        if match.has("quit") and match.has("in"):
            return None
        here = [
            p for p in of_kind(self._board.at(origin), "division") if p.nation in self._view.nations
        ]
        if match["out_of"] and not match["count"]:
            return None
        if not (match["unit"] or match.has("garrison") or (count and match.has("from"))):
            return None
        if count is None and not 0 < len(here) <= (99 if match.has("all") else LEADERLESS_PAIR):
            return None
        is_by_sea = match.cues & {"ship", "sail"}
        way = " - ".join([origin, *threaded(match, origin, self._view.scenario.routes)])
        return signed(match, f"{'SHIP' if is_by_sea else 'MOVE'} {count or len(here)} FROM {way}")

    def _where_to(self, match: Match) -> Written:
        if self._places.get(match["general"]) != match["origin"]:
            return None
        raise Illegal(f"Say where {match['general']} is to go from {match['origin']}.")

    def _place_of(self, general: str, match: Match) -> str | None:
        """Where he will be after the orders so far."""
        place = self._places.get(general)
        for order in match.earlier:
            if isinstance(order, _Journey) and order.series == general:
                place = order.route[-1]
            elif isinstance(order, Move | Ship) and general in order.party.others:
                place = order.route[-1]
        return place

    def _take(self, verb: str, match: Match) -> Written:
        place = match["place"] or self._place_of(match["general"], match)
        if match.has("next_door") and not match["place"]:
            return None
        return place and signed(match, f"{match['general']} {verb} {place}")

    def _hold(self, match: Match) -> Written:
        general, place = match["general"], match["place"]
        if place and place != self._places[general]:
            return [] if place == self._place_of(general, match) else None
        # "Davout to Ulm and hold" keeps him at Ulm, but "he stays" may be a second thought.
        if not place and isinstance(last := last_order(match), _Journey) and last.series == general:
            return None
        return signed(match, f"HOLD {general}")

    def _forbidden(self, match: Match) -> Written:
        """ "Not to attack Venice" stops a march that goes nowhere else."""
        general, goal = match["general"], match["route"]
        own = [o for o in match.earlier if isinstance(o, _Journey) and o.series == general]
        places = {place for order in own for place in order.route} - {self._places.get(general)}
        is_whole = places == {goal} if goal else not match.has("attack")
        return (
            f"HOLD {general}" if is_whole and not any(o in own for o in match.in_letter) else None
        )

    def _all_hold(self, match: Match) -> Written:
        """Only those who have been told to march need an order to stay."""
        orders = [o for o in match.earlier if isinstance(o, _Journey)]
        return [f"HOLD {match['general']}"] * any(o.series == match["general"] for o in orders)

    def _group(self, match: Match) -> Written:
        return f"GROUP {match['general']} WITH {', '.join(match['others'])}"

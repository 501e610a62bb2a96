"""Where the generals are, and what one can be told besides marching."""

from functools import partial

from msgspec.structs import replace

from judge.games.napoleonic.board import of_kind
from judge.games.napoleonic.orders.forces import Move, Ride, Ship
from judge.games.napoleonic.phrasebook.slots import GENERAL, OTHERS, ROUTE, WHO
from judge.games.napoleonic.phrasebook.writing import also, last_order, signed
from judge.games.napoleonic.view import View
from judge.rules.prose.shapes import Match, Shape, Slot, Written

_Journey = Move | Ride | Ship


class Generals:
    def __init__(self, view: View) -> None:
        self.places = {p.name: p.place for p in of_kind(view.board.pieces(), "general")}
        self._own = [name for name in view.own_generals if name in self.places]

    def shapes(self) -> list[Shape]:
        own, named = replace(GENERAL, among=self._own), replace(GENERAL, unsaid="never")
        everyone = replace(own, unsaid="optional")
        place = Slot("place", "place", "_ in of", unsaid="optional")
        goal = replace(ROUTE, after=f"_ {ROUTE.after}", unsaid="optional", many="")
        base = Slot("base", "place", "from", unsaid="optional")
        taking, staying = "hold unmoved army the_place next_door once_there", "hold|unmoved"
        return [
            Shape(self._hold, (WHO, own, place), staying, "army", "general", "attacked threatened"),
            also("both", Shape(_both_hold, (replace(named, many="and ,"),), staying)),
            also("leave", Shape(self._hold, (named, replace(place, after="in", unsaid="never")))),
            also("never", Shape(self._forbidden, (named, goal), "move|attack|head_for", "army")),
            Shape(_all_hold, (everyone,), f"{staying} all|rest", "army", "general"),
            Shape(partial(self._take, "OCCUPY"), (WHO, GENERAL, place, base), "occupy", taking),
            Shape(partial(self._take, "SIEGE"), (WHO, GENERAL, place), "besiege", taking),
            Shape(
                "GROUP {general} WITH {others}",
                (GENERAL, replace(OTHERS, after="_ with", unsaid="never")),
                "group",
            ),
            Shape("FLOOD {place}", (place,), "flood"),
            Shape("DRAIN {place}", (place,), "drain"),
        ]

    def place_of(self, general: str, match: Match) -> str | None:
        """Where he will be after the orders so far."""
        place = self.places.get(general)
        for order in match.earlier:
            is_taken_along = isinstance(order, Move | Ship) and general in order.party.others
            if is_taken_along or (isinstance(order, _Journey) and order.series == general):
                place = order.route[-1]
        return place

    def _take(self, verb: str, match: Match) -> Written:
        last = last_order(match)
        # After a march of divisions alone, "occupy" is not for the general who was named before.
        is_unled = isinstance(last, Move) and not last.party.general
        if not match["place"] and (match.cues & {"next_door", "from"} or is_unled):
            return None
        place = match["place"] or self.place_of(match["general"], match)
        return place and signed(match, f"{match['general']} {verb} {place}")

    def _hold(self, match: Match) -> Written:
        general, place, last = match["general"], match["place"], last_order(match)
        if place and place != self.places.get(general):
            return [] if place == self.place_of(general, match) else None
        # "Davout to Ulm and hold" keeps him at Ulm, but "he stays" may be a second thought.
        if not place and isinstance(last, _Journey) and last.series == general:
            return None
        return signed(match, f"HOLD {general}")

    def _forbidden(self, match: Match) -> Written:
        """Not to attack Venice stops a march that goes nowhere else."""
        general, goal = match["general"], match["route"]
        own = _journeys(match)
        places = {place for order in own for place in order.route} - {self.places.get(general)}
        is_whole = places == {goal} if goal else not match.has("attack")
        is_new = any(order in own for order in match.in_letter)
        return f"HOLD {general}" if is_whole and not is_new else None


def _journeys(match: Match) -> list[_Journey]:
    return [o for o in match.earlier if isinstance(o, _Journey) and o.series == match["general"]]


def _both_hold(match: Match) -> Written:
    return [f"HOLD {name}" for name in match["general"]] if len(match["general"]) == 2 else None


def _all_hold(match: Match) -> Written:
    """Only those who have been told to march need an order to stay."""
    return [f"HOLD {match['general']}"] if _journeys(match) else []

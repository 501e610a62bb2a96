"""Sailing and patrolling."""

from collections import Counter

from msgspec.structs import replace

from judge.games.napoleonic.board import of_kind
from judge.games.napoleonic.orders.base import joined
from judge.games.napoleonic.orders.forces import Sail
from judge.games.napoleonic.phrasebook.slots import OUT_OF, ROUTE, SQUADRONS, VIA, WHO, threaded
from judge.games.napoleonic.phrasebook.writing import also, asking, last_order, signed
from judge.games.napoleonic.view import View
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_GOING = "sail move send head_for"


class Fleets:
    def __init__(self, view: View) -> None:
        self._view = view
        ships = of_kind(view.board.pieces(), "squadron")
        self._ships = Counter((p.place, p.nation) for p in ships if p.nation in view.nations)
        self._berths = [*dict.fromkeys(place for place, _ in self._ships)]

    def shapes(self) -> list[Shape]:
        unit = Slot("unit", "unit", "_ with of", SQUADRONS, "optional")
        berth = Slot("berth", "place", "_ from in of with quit", self._berths, "optional")
        who = replace(WHO, after="_ for of")
        fleet = (who, Slot("count", NUMBER, "_ with", unsaid="optional"), OUT_OF, unit, berth, VIA)
        route = replace(ROUTE, after="to for head_for to_sea join_fleet", many="to then , and")
        allies = Slot("allies", "power", "with of", unsaid="optional", many="and ,")
        search = (
            replace(route, after=f"{route.after} patrol", unsaid="optional"),
            Slot("times", "times", "_ for patrol", unsaid="optional"),
            Slot("patrols", NUMBER, "patrol make", unsaid="optional"),
        )
        cues = f"{_GOING} both all single port others_stay"
        ships = replace(unit, unsaid="never")
        which = asking("Say which fleet, and each zone that it enters.")
        return [
            Shape(
                self._sail,
                (*fleet, replace(route, unsaid="optional"), allies),
                "to|sail|head_for|to_sea|join_fleet",
                cues,
            ),
            Shape(self._sail, (*fleet, *search), "patrol", f"{cues} hold unmoved"),
            Shape(self._hold, (who, ships, berth), "hold|unmoved", "port all"),
            also("sail|to_sea|port", Shape(which, (ships,), "", cues)),
        ]

    def _berth(self, match: Match) -> str | None:
        if match["berth"]:
            return str(match["berth"])
        own = [place for place, nation in self._ships if match["who"] in (None, nation)]
        return own[0] if match["unit"] and len(set(own)) == 1 else None

    def _sail(self, match: Match) -> Written:
        scenario, berth, last = self._view.scenario, self._berth(match), last_order(match)
        route = threaded(match, berth or "", scenario.waters)
        is_patrol = match.has("patrol")
        if is_patrol and not berth and len(route) == 1 and route[0] in self._berths:
            is_arriving = match.has("to") or (isinstance(last, Sail) and last.route[-1] == route[0])
            berth = None if is_arriving else route[0]
        if berth is None or not (match["unit"] or match.cues & {"sail", "to_sea", "patrol"}):
            return None
        if match.has("to_sea") and not route and len(scenario.waters[berth]) == 1:
            route = list(scenario.waters[berth])
        route = route[1:] if route[:1] == [berth] else route
        there = max(n for (place, _), n in self._ships.items() if place == berth)
        if match["out_of"] and not match["count"]:
            return None
        is_one = match["unit"] == "squadron" and (match.has("single") or (there == 1 and route))
        count = match["count"] or ("1" if is_one else "2" if match.has("both") else "")
        patrols = is_patrol and (match["times"] or match["patrols"])
        # "Two patrols in Biscay" counts no ships.
        if is_patrol and match["count"] and not (patrols or match["unit"] or match["out_of"]):
            if route or match.has("with"):
                return None
            count, patrols = "", count
        # "A squadron" is one, and "the Brest squadron" may be all that are there.
        if not count and match["unit"] == "squadron" and there > 1:
            return None
        if (match.has("both") and there != 2) or not (route or is_patrol):
            return None
        if is_patrol and (route or [berth])[-1] not in scenario.zones:
            return None
        allies = match.values.get("allies")
        # In "with the squadrons of Spain", the order is not Spain's.
        if match.has("with") != bool(allies) and (allies or match["who"]):
            return None
        words = [
            f"SAIL {count} FROM {' - '.join([berth, *route])}",
            allies and f"WITH {', '.join(allies)}",
            is_patrol and f"PATROL {patrols or 1}",
        ]
        return signed(match, joined(*words))

    def _hold(self, match: Match) -> Written:
        berth = self._berth(match)
        return berth and signed(match, f"HOLD FLEET AT {berth}")

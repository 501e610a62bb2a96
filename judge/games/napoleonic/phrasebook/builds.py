"""Raising divisions, generals, squadrons and forts."""

from msgspec.structs import replace

from judge.games.napoleonic.land.command import for_hire, price_of_general
from judge.games.napoleonic.land.recruiting import (
    DIVISION_CP,
    FORTRESS_CP,
    depot,
    price_of_squadron,
)
from judge.games.napoleonic.orders.cards import PlayCard, UsePower
from judge.games.napoleonic.orders.forces import Build
from judge.games.napoleonic.orders.standing import StandingOrder
from judge.games.napoleonic.phrasebook.slots import DIVISIONS, WHO, WORTH
from judge.games.napoleonic.phrasebook.writing import also, amount, asking, last_order, orders_of
from judge.games.napoleonic.sheet import points_to_build
from judge.games.napoleonic.view import View
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_VERBS = frozenset(["build", "raise", "regroup", "fortify", "spend"])
_BOUGHT = "_ for on to in with of"


class Builds:
    def __init__(self, view: View) -> None:
        self._view, self._board = view, view.board
        self._is_a_round = view.world.stage == "round"
        self._for_hire = [name for each in view.nations for name in for_hire(self._board, each)]

    def shapes(self) -> list[Shape]:
        slots = (
            WHO,
            WORTH,
            *(replace(WORTH, name=f"price{n}", after="_ for") for n in (2, 3)),
            Slot("budget", NUMBER, "spend budget", unsaid="optional"),
            Slot("generals", "officer", _BOUGHT, self._for_hire, "optional", "and , _"),
            Slot("count", NUMBER, _BOUGHT, unsaid="optional"),
            Slot("unit", "unit", _BOUGHT, DIVISIONS, "optional"),
            Slot("more", "officer", "_", self._for_hire, "optional", "and ,"),
            Slot("places", "place", "_ in for to on", unsaid="optional", many="and , in"),
        )
        cues = "would_like place fort warship apiece all remainder mine depot use further"
        unless = "any_general unnamed contrast"
        # Only the cues that a shape needs count as verbs, which can stand as a heading.
        return [
            Shape(self._build, slots, "|".join(sorted(_VERBS)), cues, unless=unless),
            Shape(self._listed, slots, "", cues, unless=f"{unless} as_things_are"),
            Shape(
                asking("Say what to build, how many, and where."),
                (),
                "some_troops",
                "build raise spend warship half",
            ),
        ]

    def changes(self) -> list[Shape]:
        new = Slot("new", "officer", "_ for with to", self._for_hire)
        old = Slot("old", "officer", "contrast swap", self._for_hire)
        count, unit = Slot("count", NUMBER, unsaid="optional"), Slot("unit", "unit", "_", DIVISIONS)
        site = Slot("site", "place")
        pair = (count, unit, site)
        second = tuple(replace(slot, name=f"{slot.name}2") for slot in pair)
        return [
            also(
                "contrast|swap",
                Shape(self._swapped, (new, old), "", "build raise would_like unchanged"),
            ),
            also("keep", Shape(self._kept, (count, unit))),
            Shape(_no_fort, (), "no_fort"),
            Shape(self._confirmed, (Slot("place", "place", "in for"),), "all|both"),
            Shape(
                self._two_sites, (*pair, *second), "", "build raise", unless="as_things_are later"
            ),
        ]

    def _on_file(self, match: Match) -> list[Build]:
        return [order for order in match.earlier[: match.filed] if isinstance(order, Build)]

    def _swapped(self, match: Match) -> Written:
        """A letter replaces all the builds, so the others are given again."""
        builds, old = self._on_file(match), match["old"]
        if all(order.general != old for order in builds):
            return None
        return [
            replace(o, general=match["new"] if o.general == old else o.general).text for o in builds
        ]

    def _kept(self, match: Match) -> Written:
        builds = (o for o in self._on_file(match) if o.what == "division")
        return [o.text for o in builds if match["count"] in (None, str(o.count))] or None

    def _two_sites(self, match: Match) -> Written:
        """As in "1 div Warsaw 1 div Berlin", with nothing to part the two."""
        counts = [amount(match[f"count{n}"], match[f"unit{n}"]) for n in ("", "2")]
        is_due = match.cues & _VERBS or isinstance(last_order(match), PlayCard | UsePower)
        if None in counts or not is_due:
            return None
        return [
            f"BUILD {n} AT {match[site]}" for n, site in zip(counts, ("site", "site2"), strict=True)
        ]

    def _confirmed(self, match: Match) -> Written:
        """As in "all in Paris", under a list of builds that are there already."""
        places = {order.place for order in match.in_letter if isinstance(order, Build)}
        return [] if isinstance(last_order(match), Build) and places == {match["place"]} else None

    def _listed(self, match: Match) -> Written:
        """With no verb, "2 divisions in Lyon" may only say how things stand."""
        places = match["places"]
        things = [
            *(match["generals"] or ()),
            *(match["more"] or ()),
            *match.cues & {"fort", "warship"},
        ]
        is_asked = match.cues & {"would_like", "paid"}
        if match["count"] and not match["unit"] and not match.has("warship"):
            return None
        if not (is_asked or places or match["unit"] or match.has("depot") or len(things) > 1):
            return None
        if self._is_a_round and not match.has("paid"):
            follows = isinstance(last_order(match), PlayCard | UsePower | Build)
            if not (things and (places or is_asked)) and not follows:
                return None
        return self._build(match)

    def _build(self, match: Match) -> Written:
        generals = [*(match["generals"] or ()), *(match["more"] or ())]
        nation, places = self._nation(match, generals), match["places"] or ("",)
        # Two generals stand apart only in "Ney, 2 divisions and Victor", and not "Ney for Victor".
        if match["more"] and not (match["unit"] or match.cues & {"fort", "warship"}):
            return None
        if nation is None or (len(places) > 1 and (generals or not match.has("apiece"))):
            return None
        # "Two more" may be as well as those already ordered, or in their place.
        if match.has("further") and self._on_file(match):
            return None
        has_fort = bool(match.cues & {"fort", "fortify"})
        things = [*generals, *["FORT"] * has_fort]
        if match.has("warship"):
            things.append(f"{1 if match['unit'] else match['count'] or 1} SQUADRONS")
        if match["unit"] or (match["count"] and not match.has("warship")):
            if (divisions := self._divisions(match, nation, generals, has_fort)) is None:
                return None
            things.append(divisions)
        if not things or (not match["places"] and self._is_elsewhere(match, nation)):
            return None
        verb = f"{nation}: {'REGROUP' if match.has('regroup') else 'BUILD'}"
        return [f"{verb} {thing} {place and f'AT {place}'}" for place in places for thing in things]

    def _nation(self, match: Match, generals: list[str]) -> str | None:
        b, own, last = self._board, self._view.nations, last_order(match)
        nations = {b.service(general) for general in generals} | {match["who"]} - {None}
        if match.has("mine"):
            nations.add(own[0])
        for place in match["places"] or ():
            if place not in b.scenario.duchies:
                return None
            entitled = [n for n in own if b.may_recruit(n, place)]
            nations |= set() if nations.intersection(entitled) else set(entitled[:1])
        if not nations and isinstance(last, PlayCard):
            return last.nation
        if not nations:
            return own[0] if last is None or last.nation == own[0] else None
        # In "five divisions, Spain takes Blake" the divisions are not Spain's.
        is_mixed = generals and match["unit"] and not (match["places"] or match.has("paid"))
        return None if len(nations) > 1 or (is_mixed and own[0] not in nations) else nations.pop()

    def _only_card(self, match: Match, nation: str) -> int:
        """Its points, if nothing else adds to them or spends them."""
        plays = [o for o in orders_of(match, nation) if not isinstance(o, StandingOrder)]
        if len(plays) == 1 and isinstance(plays[0], PlayCard) and not plays[0].event:
            return int(self._view.scenario.cards[plays[0].card].cp)
        return 0

    def _is_elsewhere(self, match: Match, nation: str) -> bool:
        """After a build away from the capital, the next may be meant for either place."""
        last = last_order(match)
        if not isinstance(last, Build) or last.nation != nation or match.has("depot"):
            return False
        return last.place != depot(self._board, nation) and last.what != "fortress"

    def _divisions(
        self, match: Match, nation: str, generals: list[str], has_fort: bool
    ) -> str | None:
        count, last = amount(match["count"], match["unit"]), last_order(match)
        if match["unit"] == "division" and count != 1 and match.has("warship"):
            return None
        if not match["unit"]:
            # "Spend 4 in Paris" counts points, and "Ney and 4" who knows what.
            if match.has("spend") or generals or has_fort or not match["places"]:
                return None
            if isinstance(last, Build) and last.what == "squadron":
                return None
        if count is not None:
            # In "two, and the rest on troops", the two are something else.
            is_first = not (generals or has_fort or match.has("warship") or match.earlier)
            return None if is_first and match.has("remainder") else str(count)
        if match["price2"] or match["price3"]:
            return None
        points = match["budget"] or match["worth"]
        if not points and not self._is_a_round and match.cues & {"all", "remainder"}:
            bought = [o for o in match.in_letter if isinstance(o, Build) and o.nation == nation]
            # Builds on file may be meant to stay, or to go.
            if self._on_file(match) and not bought and match.has("remainder"):
                return None
            points = points_to_build(self._view, nation, bought)
        elif not points and match.cues & {"all", "spend"}:
            points = self._only_card(match, nation) or (
                not match.earlier and match.values.get("points")
            )
        elif points and (generals or has_fort) and match.cues & {"remainder", "budget"}:
            # "Ney, and the other 4 points on divisions" has paid for Ney, and "with my 18" has not.
            return None
        ship = price_of_squadron(self._board) if match.has("warship") else 0
        others = sum(price_of_general(self._board, name) for name in generals)
        left = float(points or 0) - others - FORTRESS_CP * has_fort - ship
        if left < DIVISION_CP or match.has("regroup"):
            return None
        return str(int(left // DIVISION_CP))


def _no_fort(match: Match) -> Written:
    forts = [o for o in match.earlier if isinstance(o, Build) and o.what == "fortress"]
    return f"CANCEL {forts[0].text}" if len(forts) == 1 else None

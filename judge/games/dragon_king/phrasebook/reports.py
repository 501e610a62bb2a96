"""The shapes of a battle's report: who won, and what became of the units and leaders."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from judge.games.dragon_king.phrasebook.names import BOTH
from judge.games.dragon_king.view import View
from judge.rules.battles.battle import Battle
from judge.rules.prose.battles import TELLING, US, battle_shapes, battle_slot, side_in
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_FATES = ("destroyed", "unhurt", "routed")
_TOLD = "figures each came utterly"


class Reports:
    def __init__(self, view: View, battles: Sequence[Battle]) -> None:
        self._view, self._seat = view, str(view.seat)
        self._battles = {battle.name: battle for battle in battles}

    def shapes(self) -> list[Shape]:
        battles = list(self._battles.values())
        where = battle_slot(battles)
        # A unit that is named after the deed is somebody's victim: "we routed the Scouts".
        units = Slot("units", "unit", "_ from of for on in to", many="and ,")
        figure = Slot("figure", NUMBER, "_ to on in with by of note routed")
        whole = Slot("whole", NUMBER, "of from note", unsaid="optional")
        tally = Slot("tally", "tally", "", unsaid="optional")
        at = Slot("battle", "battle", "_ in", self._battles, "optional")
        counted, bare = (units, figure, whole, tally, at), (units, tally, at)
        fated = (*bare, Slot("victim", "unit", "destroyed routed", unsaid="optional"))
        leader = Slot("leader", "leader", "_ killed")
        teller = Slot("teller", "side", "_ by", unsaid="optional")
        winner = Slot("side", "side", "_ to for", unsaid="optional")
        told = [
            # A shape's needs carry on to the next clause, which only "lost" should.
            Shape(self._count, counted, "", f"{_TOLD} toll left routed"),
            Shape(self._count, counted, "toll", _TOLD),
            Shape(self._fate, fated, "destroyed|unhurt|routed", f"{_TOLD} left"),
            Shape(self._fate, bare),
            Shape(self._rest, (where,), "rest unhurt", f"{_TOLD} left"),
            Shape(self._rest, (where,), "no_more", _TOLD),
            Shape(self._unscathed, (where, winner), "won unhurt", f"{TELLING} with came"),
            Shape(partial(self._leader, "KILLED"), (where, leader, teller), "killed", TELLING),
            Shape(partial(self._leader, "SURVIVED"), (where, leader), "survived", TELLING),
        ]
        return [*battle_shapes(battles, self._seat), *(replace(s, unless="future") for s in told)]

    def _count(self, match: Match) -> Written:
        is_loss = match.has("toll") or (match["tally"] == "LOSSES" and not match.has("left"))
        is_left = match.has("left") or match["whole"] or match["tally"] in ("ROSTER", "ROUTED")
        if match.has("toll") and match.has("left") or match.has("destroyed"):
            return None
        if match["units"][1:] and not match.has("each"):
            return None
        if not (is_loss or is_left or match.cues & {"on", "in", "routed"}):
            return None
        figure = "/".join(filter(None, (match["figure"], match["whole"])))
        routed = " ROUTED" * (match.has("routed") or match["tally"] == "ROUTED")
        return _roster(match, f"LOST {figure}{routed}" if is_loss else f"{figure}{routed}")

    def _fate(self, match: Match) -> Written:
        fates = [
            fate.upper() for fate in _FATES if match.has(fate) or match["tally"] == fate.upper()
        ]
        is_plain = fates and fates[:2] != ["DESTROYED", "UNHURT"] and not match.has("them")
        if fates == ["ROUTED"] and (left := _reported(match)) is not None:
            fates.append(str(left))
        is_own = not match.values.get("victim")
        return _roster(match, " ".join(fates)) if is_plain and is_own else None

    def _rest(self, match: Match) -> Written:
        return None if match.has("them") else f"REPORT {match['battle']} {self._seat} REST UNHURT"

    def _unscathed(self, match: Match) -> Written:
        at = match["battle"]
        side = side_in(self._battles[at], self._seat, match["side"] or US)
        return side and [f"BATTLE {at} WINNER {side}", f"REPORT {at} {side} REST UNHURT"]

    def _leader(self, fate: str, match: Match) -> Written:
        battle, named = self._battles[match["battle"]], match["leader"]
        sides = [side.name for side in battle.sides]
        meant = sides if named == BOTH else [side_in(battle, self._seat, named)]
        if None in meant:
            return None
        return [f"REPORT {battle.name} LEADER {fate} {side}" for side in meant]


def _reported(match: Match) -> object:
    """The strength that has been given for the one unit, which is now said to have routed."""
    (unit, *others) = match["units"]
    said = [claim.fields[unit] for claim in match.earlier if unit in getattr(claim, "fields", ())]
    return said[-1] if said and not others else None


def _roster(match: Match, fate: str) -> str:
    units = ", ".join(match["units"]).split(", ")
    return f"REPORT {match['battle'] or ''} {', '.join(f'{unit} {fate}' for unit in units)}"

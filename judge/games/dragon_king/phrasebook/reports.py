"""The shapes of a battle's report: who won, and what became of the units and leaders."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from judge.games.dragon_king.phrasebook.names import BOTH
from judge.games.dragon_king.phrasebook.rosters import CUES, roster_lines
from judge.games.dragon_king.view import View
from judge.rules.battles.battle import Battle
from judge.rules.prose.battles import TELLING, US, battle_shapes, battle_slot, side_in
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written


class Reports:
    def __init__(self, view: View, battles: Sequence[Battle]) -> None:
        self._seat = str(view.seat)
        self._battles = {battle.name: battle for battle in battles}

    def shapes(self) -> list[Shape]:
        battles = list(self._battles.values())
        where = battle_slot(battles)
        roster = (
            Slot("unit", "unit", unsaid="optional"),
            Slot("figure", NUMBER, unsaid="optional"),
            Slot("tally", "tally", unsaid="optional"),
            Slot("battle", "battle", "_", self._battles, "optional"),
        )
        taken = (Slot("figure", NUMBER, "_ toll"), Slot("unit", "unit", "from of"))
        leader = Slot("leader", "leader", "_ killed")
        teller = Slot("teller", "side", "_ by", unsaid="optional")
        winner = Slot("side", "side", "_ to for", unsaid="optional")
        killed = partial(self._leader, "KILLED")
        survived = partial(self._leader, "SURVIVED")
        fates, day_or_other = "other_one killed survived", "and_day day_and other_one"
        told = [
            Shape(partial(roster_lines, seat=self._seat), roster, "", CUES, in_turn=True),
            # A cue that some shape needs is a verb, and so can be a heading, as "Fled:" is.
            Shape(lambda _: None, (), "routed|destroyed"),
            Shape(_taken, taken, "toll from", "figures"),
            Shape(self._rest, (where,), "rest|no_more unhurt|no_more", "figures came left"),
            Shape(self._whole, (where, Slot("side", "side", "_ for on")), "no_toll", "came"),
            Shape(self._unscathed, (where, winner), "won unhurt", f"{TELLING} with came"),
            Shape(killed, (where, leader, teller), "killed", TELLING, unless=day_or_other),
            Shape(self._leaders, (where, leader), fates, f"{fates} , and", in_turn=True),
            Shape(self._undone, (where, leader, teller), "", "lost and_day day_and"),
            Shape(survived, (where, leader), "survived", TELLING, unless="other_one"),
        ]
        past = (replace(shape, unless=f"{shape.unless} foretold box") for shape in told)
        return [*battle_shapes(battles, self._seat), *past]

    def _rest(self, match: Match) -> Written:
        return None if match.has("them") else f"REPORT {match['battle']} {self._seat} REST UNHURT"

    def _whole(self, match: Match) -> Written:
        side = side_in(self._battles[match["battle"]], self._seat, match["side"])
        return side and f"REPORT {match['battle']} {side} NO LOSSES"

    def _unscathed(self, match: Match) -> Written:
        at = match["battle"]
        side = side_in(self._battles[at], self._seat, match["side"] or US)
        return side and [f"BATTLE {at} WINNER {side}", f"REPORT {at} {side} REST UNHURT"]

    def _undone(self, match: Match) -> Written:
        """ "He lost his general and the battle"."""
        if not (match.has("day_and") or {"lost", "and_day"} <= match.cues):
            return None
        battle = self._battles[match["battle"]]
        loser = side_in(battle, self._seat, match["leader"])
        if not loser or loser != side_in(battle, self._seat, match["teller"] or US):
            return None
        winner = next(side.name for side in battle.sides if side.name != loser)
        return [
            f"BATTLE {battle.name} WINNER {winner}",
            f"REPORT {battle.name} LEADER KILLED {loser}",
        ]

    def _leaders(self, match: Match) -> Written:
        """ "My leader was killed, hers survived"."""
        steps = [s for s in match.steps if s.label in ("leader", "killed", "survived", "other_one")]
        battle = self._battles[match["battle"]]
        first = side_in(battle, self._seat, match["leader"])
        if not first or [step.label for step in steps[::2]] != ["leader", "other_one"]:
            return None
        if (first == self._seat) == (steps[2].word in ("mine", "ours")):
            return None
        sides = first, next(side.name for side in battle.sides if side.name != first)
        fates = zip(steps[1::2], sides, strict=False)
        return [f"REPORT {battle.name} LEADER {fate.label.upper()} {side}" for fate, side in fates]

    def _leader(self, fate: str, match: Match) -> Written:
        battle, named = self._battles[match["battle"]], match["leader"]
        sides = [side.name for side in battle.sides]
        meant = sides if named == BOTH else [side_in(battle, self._seat, named)]
        if None in meant:
            return None
        return [f"REPORT {battle.name} LEADER {fate} {side}" for side in meant]


def _taken(match: Match) -> Written:
    return None if match.has("them") else f"REPORT {match['unit']} LOST {match['figure']}"

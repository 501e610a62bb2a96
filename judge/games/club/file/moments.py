"""When a rule can apply, and what its formulas can name then."""

from collections.abc import Collection, Mapping

from judge.games.club.formulas.formula import Scope
from judge.games.club.scenario import Figure
from judge.games.club.values import (
    ARMIES,
    ARMY,
    FLAG,
    NUMBER,
    PLACE,
    SIDE,
    SIDES,
    TEXT,
    UNIT,
    UNITS,
    Type,
)

OF_THE_TURN = ("start", "turn begins", "after moves", "turn ends", "the end")
AFTER_A_BATTLE = ("after battle", "win", "draw", "defeat")
# The others, each with the part of the file that it needs.
OF_THINGS = {
    "side out": "",
    "place taken": "places",
    **dict.fromkeys(["army moves", "army enters", "place explored"], "armies"),
    **dict.fromkeys(["army raised", "army destroyed"], "armies"),
}
SYNONYMS = {
    **dict.fromkeys(["turn starts", "start of turn"], "turn begins"),
    "end of turn": "turn ends",
    "loss": "defeat",
}

A_SIDE = Scope({"side": SIDE}, ("side",))
A_PLACE = Scope({"side": SIDE, "place": PLACE}, ("place", "side"))
AN_ARMY = Scope({"side": SIDE, "place": PLACE, "army": ARMY}, ("army", "side", "place"))
A_UNIT = Scope({"side": SIDE, "unit": UNIT}, ("unit", "side"))
A_STEP = AN_ARMY.plus(None, origin=PLACE, route=TEXT, downstream=FLAG)
OF_A_KIND = {"campaign": Scope(), "side": A_SIDE, "place": A_PLACE, "army": AN_ARMY, "unit": A_UNIT}

_SAME_FOR_ALL = {"attacker": SIDE, "defender": SIDE, "fighters": SIDES}
_SAME_FOR_ALL |= {"stake": TEXT, "game": NUMBER, "last_winner": SIDE}
_EACH_SIDES = {"side": SIDE, "enemy": SIDE, "attacking": FLAG, "defending": FLAG}
_BY_PART = {
    "places": {"garrison": NUMBER},
    "armies": {"army": ARMY}
    | dict.fromkeys(["armies", "enemy_armies", "supports", "enemy_supports"], ARMIES),
    "units": {"units": UNITS, "enemy_units": UNITS},
}
_POINTS = {"points": NUMBER, "enemy_points": NUMBER}
_VERDICT = {"won": FLAG, "lost": FLAG, "drew": FLAG}
_RESULT = {"winner": SIDE, "loser": SIDE, "result": TEXT, "conceded": FLAG, "diced": FLAG}
BATTLE_WORDS = {*_SAME_FOR_ALL, *_EACH_SIDES, *_POINTS, *_VERDICT, *_RESULT, "place", "garrison"}


class BattleScopes:
    def __init__(
        self, parts: Collection[str], figures: Mapping[str, Figure], results: Collection[str]
    ) -> None:
        own = _EACH_SIDES | {k: v for part in parts for k, v in _BY_PART.get(part, {}).items()}
        place = {"place": PLACE} if "places" in parts else {}
        self.before = Scope(_SAME_FOR_ALL | own | place, ("side", *place), has_dice=True)
        self.briefed = self.before.plus(None, **_POINTS)
        self.decided = self.briefed.plus(None, **_VERDICT, **_RESULT).among(result=results)
        told: dict[str, Type] = {}
        for key, figure in figures.items():
            names = (key, f"enemy_{key}") if figure.is_each_sides else (key,)
            told |= dict.fromkeys(names, FLAG if figure.is_a_flag else NUMBER)
            own |= dict.fromkeys(names, NUMBER) if figure.is_each_sides else {}
        self.after = self.decided.plus(None, **told)
        self.each_sides = {*own, *_POINTS, *_VERDICT}

    def of_moment(self, moment: str) -> Scope:
        if moment == "before battle":
            return self.before.with_dice("no battle", "dice decide", "X wins")
        if moment in AFTER_A_BATTLE:
            return self.after.with_dice("fight again")
        if moment in ("army moves", "army enters", "place explored"):
            return A_STEP.with_dice("stop")
        scopes = {
            "place taken": A_PLACE.plus(None, loser=SIDE),
            "army raised": AN_ARMY,
            "army destroyed": AN_ARMY.plus(None, enemy=SIDE),
        }
        return scopes.get(moment, A_SIDE).with_dice()

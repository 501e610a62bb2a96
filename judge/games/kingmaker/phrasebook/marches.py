"""Writes a march from plain words."""

import re
from functools import partial

from judge.games.kingmaker.choices import sieges_to_relieve
from judge.games.kingmaker.phrasebook.conditions import Action, choices_in
from judge.games.kingmaker.phrasebook.steps import JOINER, labels, require, values
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View

GOING = frozenset("move send enter attack sail ship retreat relieve aid shelter leave".split())
STAYING = frozenset(["hold", "unmoved", "keep_siege"])

_SMALL = frozenset("lord men to on in for of with against mine and then , place".split())
_AIMED = r"\b(?:attack|enter|relieve|aid|on|against|to|for|of|from) (?:foe |men )?other=\S+ "


def march(view: View, lord: Lord, text: str) -> str:
    text = re.sub(r"\bleave (?=(lord |men )*(in |unmoved |hold )|lord $)", "hold ", text)
    text = re.sub(r"\bleave (?=place=)", "move from ", text)
    if "ranked" in labels(text):
        text = re.sub(
            rf"(place=\S+ ){JOINER}+(?=place=|hold )", r"\1or ", text.replace("ranked ", "")
        )
    text = re.sub(r"\bor in ", "or ", text)
    if lord.posture == "besieging":
        text = re.sub(r"\babandon (?:(?:of|in|on) )?(place=\S+ )?", r"move \1", text)
    lines = []
    text = text.replace("abandon ", "relieve ")
    for action, test in choices_in(text, partial(_actions, view, lord)):
        tested = (test and test.place) or action.place
        require(not test or (tested or action.text.endswith("ANY")))
        require(not test or all(_place_of(view, name) == tested for name in test.others))
        lines.append(f"{action.text} IF {tested or ''} {test.text}" if test else action.text)
    # After the first, a place by itself is left to the grammar, which knows a voyage from a march.
    return re.sub("^TO ", "MARCH ", " ELSE ".join(lines).replace("ELSE TO ", "ELSE "))


def _actions(view: View, lord: Lord, text: str) -> list[Action]:
    """A comma parts two actions only if each says where to go or to stay."""
    pieces = [""]
    for piece in text.split(", "):
        if _says_where(lord, pieces[-1]) and _says_where(lord, piece):
            pieces.append(piece)
        else:
            pieces[-1] += piece
    return [_action(view, lord, piece) for piece in pieces]


def _says_where(lord: Lord, text: str) -> bool:
    return bool(set(values(text, "place")) - {lord.place} or labels(text) & STAYING)


def _action(view: View, lord: Lord, text: str) -> Action:
    text = re.sub(r"(place=\S+ (?:and|to|then) )(?:hold|unmoved) (?:unmoved )?$", r"\1", text)
    said, places = labels(text), values(text, "place")
    if said & STAYING:
        text = re.sub(r"\b(?:attack|shelter) ", "", text) if lord.posture == "besieging" else text
        require(labels(text) <= STAYING | _SMALL | {"send"} and len(set(places)) < 2)
        verb = "CONTINUE SIEGE" if "keep_siege" in said else "STAY"
        return Action(" ".join([verb, *places[:1]]), lord.place)
    require(said <= GOING | _SMALL | {"from", "other", "anyone", "foe", "up_to", "attacked"})
    require("foe" not in said or labels(text.partition("foe ")[0]) & GOING)
    # A ship that is named after the goal is a reason for going there.
    require(not re.search(r"\bto place=\S+ .*ship ", text))
    place, is_relief = _goal(view, lord, text), bool(said & {"relieve", "aid"})
    # From inside a siege, an attack is a sortie.
    require(not (view.besieger_of(lord) and place == lord.place))
    by_sea = bool(said & {"sail", "ship"})
    if is_relief:
        sieges = sieges_to_relieve(view, lord)
        is_any = place is None and bool(said & {"anyone", "attacked"})
        place = sieges[0] if place is None and len(sieges) == 1 and not is_any else place
        require(is_any or place in sieges or (place and "relieve" in said))
        return Action(f"{'SAIL TO ' if by_sea else ''}RELIEVE {place or 'ANY'}", place)
    require(not said & {"anyone", "attacked"} and (place or (said & GOING and not by_sea)))
    verb = "SAIL" if by_sea else "MARCH" if said & GOING else "TO"
    return Action(f"{verb} {place}", place) if place else Action("")


def _goal(view: View, lord: Lord, text: str) -> str | None:
    """The one place that is not where he sets out from, and where any lord who is named stands."""
    here = (lord.place, lord.area)
    origins = values(" ".join(re.findall(r"\bfrom place=\S+", text)), "place")
    require(all(origin in here for origin in origins))
    text = re.sub(r"\bfrom place=\S+ ", "", text)
    others, places = values(text, "other"), values(text, "place")
    require(len(re.findall(_AIMED, text)) == len(others))
    require(not re.search(r"other=\S+ to place=", text))
    if (len(places) > 1 or others) and places[:1] and places[0] in here:
        text, places = re.sub(r"place=\S+ ", "", text, count=1), places[1:]
    areas = {view.scenario.places[name].area for name in places if name in view.scenario.places}
    goals = {*places, *(_place_of(view, name) or name for name in others)} - areas
    # In "York attacks" and "York is under siege", nobody is sent to York.
    before = text.partition("place=")[0]
    require(not places or labels(before) & {*GOING, "to"} or not labels(text) & GOING)
    require(
        labels(text) & GOING or not re.search(r"\b(in|of|with|against) place=", before + "place=")
    )
    require(len(goals) < 2)
    return next(iter(goals), None)


def _place_of(view: View, name: str) -> str | None:
    return next((lord.place for lord in view.lords if lord.name == name), None)

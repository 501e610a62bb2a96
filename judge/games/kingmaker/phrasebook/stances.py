"""Writes a stance from plain words."""

import re

from judge.games.kingmaker.phrasebook.conditions import Action, choices_in
from judge.games.kingmaker.phrasebook.steps import labels, require
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View

_WHEN_ATTACKED = (
    r"(?:(?:if|against) (?:(?:lord|anyone|foe) )*attack(?:ed)?|attacked) (?:(?:or|and) attacked )?"
    r"(?:(?:to |on )?lord )?(?:in (?:or )?)?|against (?:anyone |foe )+(?=$|, |and |if |unless )"
)


def stance(view: View, lord: Lord, text: str) -> str:
    here = (lord.place or "").replace(" ", "_")
    text, is_attacked = re.subn(
        _WHEN_ATTACKED, "", re.sub(rf"\b(in|of) place={re.escape(here)} ", "in ", text)
    )
    if besieger := view.besieger_of(lord):
        text = text.replace(f"attack other={besieger.name} ", "sortie ")
    text = re.sub(r"\bnot (to )?sortie ", "walls ", text)
    require(labels(text) & {"sortie", "walls"} or is_attacked)

    def actions(part: str) -> list[Action]:
        said = labels(part) - {"lord", "men", "to", "in", "on", "of", ",", "and", "then", "send"}
        if not said:
            return []
        if said <= {"sortie", "move", "attack", "foe"} and said & {"sortie", "attack"}:
            return [Action("SORTIE")]
        require(said <= {"walls", "hold", "unmoved", "shelter", "withdraw", "retreat"})
        require(said - {"withdraw", "retreat"})
        return [Action("WALLS")]

    # "Behind the walls unless he is weaker" leaves the sortie unsaid.
    if re.search(r"(walls|hold) (, )?unless ", text) and "sortie" not in labels(text):
        text += "case sortie "
    (first, test), *rest = choices_in(text, actions)
    require(rest in ([], [(Action("WALLS"), None)]) and (test or not rest))
    if test is None:
        return f"STANCE {first.text}"
    require(first.text == "SORTIE" and test.others in ([], [besieger and besieger.name]))
    return f"STANCE SORTIE IF {test.place or ''} {test.text}"

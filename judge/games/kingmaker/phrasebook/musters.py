"""Writes a muster from plain words."""

import re

from judge.games.kingmaker.figures import POINTS_A_POUND
from judge.games.kingmaker.phrasebook.steps import labels, require
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View

_MUSTERING = frozenset(
    """lord muster half first most nothing number pounds points money men up_to send enter not to
    on in for of with""".split()
)


def muster(view: View, lord: Lord, text: str) -> str:
    text = re.sub(rf"(?<=\d )(pounds )?of (most )?number={lord.treasury} ", "", text)
    text = re.sub(r"\b(lord|muster) , ", r"\1 ", text)
    text = re.sub(r"all_but number=(\d+)", lambda m: f"number={lord.treasury - int(m[1])}", text)
    said = labels(text)
    require("=-" not in text and said <= _MUSTERING and not re.search(r"number=\d+ men ", text))
    is_spent = re.search(r"(most|number=\d+|pounds|money) (on|to|for|of|in) men |most men ", text)
    is_topped_up = "up_to" in said or re.search(r"(send|enter) (lord |men )+to number=", text)
    is_short = re.fullmatch(r"(lord )?(pounds number=\d+|number=\d+ pounds) (for lord )?", text)
    require(
        said & {"muster", "nothing"} or is_spent or is_topped_up or (is_short and "lord" in said)
    )
    if said & {"nothing", "not"}:
        require(len(said & {"nothing", "not", "number", "most"}) == 1)
        return "MUSTER 0"
    sums = set()
    if "half" in said:
        require(lord.treasury % 2 == 0 and said & {"most", "money"})
        sums.add(lord.treasury // 2 * POINTS_A_POUND)
    for before, figure, after in re.findall(r"(?:(\w+) )?number=(\d+) (?=(\w*))", text):
        if "pounds" in (before, after) and after != "points":
            sums.add(int(figure) * POINTS_A_POUND)
        elif before in ("up_to", "to") and int(figure) >= lord.points:
            sums.add((int(figure) - lord.points) // POINTS_A_POUND * POINTS_A_POUND)
        else:
            require(before != "to" and ("muster" in said or is_spent))
            sums.add(int(figure) * (1 if after == "points" else POINTS_A_POUND))
    require(len(sums) == 1 or (not sums and "most" in said))
    return f"MUSTER {sums.pop()} POINTS" if sums else "MUSTER ALL"

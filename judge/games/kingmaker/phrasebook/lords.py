"""Writes the orders of one or both lords from plain words: a muster, a march and a stance."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from judge.games.kingmaker.orders import HOUSES, POINTS_A_POUND, March
from judge.games.kingmaker.phrasebook.choices import Action, choices_in
from judge.games.kingmaker.phrasebook.marches import GOING, STAYING, march
from judge.games.kingmaker.phrasebook.steps import JOINER, Unclear, labels, require, spelt, values
from judge.games.kingmaker.reading import lord_names
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View
from judge.rules.prose.shapes import Match, Step, Written

_MOST_STEPS = 60
_VERBS = GOING | STAYING | {"muster", "most", "nothing", "sortie", "walls", "abandon"}
_PLURAL = ("both", "neither", "others")
_PLAIN_WORDS = frozenset(
    """please pls the my lord will shall should i then instead this now just castle city town for it
    earl duke sir thanks cheers there preferably choice =""".split()
)
_SURE_WORDS = frozenset(
    "stay stays staying remain remains remaining hold holding sit sitting stand no not do am will dig sortie walls behind".split()
)
_MUSTERING = frozenset(
    """lord muster half first most nothing number pounds points money men up_to send enter not to on in
    for of with""".split()
)
_WHEN_ATTACKED = (
    r"(?:(?:if|against) (?:(?:lord|anyone|foe) )*attack(?:ed)?|attacked) (?:(?:or|and) attacked )?"
    r"(?:(?:to |on )?lord )?(?:in (?:or )?)?|against (?:anyone |foe )+(?=$|, |and |if |unless )"
)


def write_orders(view: View, match: Match) -> Written:
    with suppress(Unclear):
        require(len(match.steps) <= _MOST_STEPS)
        steps = _tidied(match.steps)
        require(not any(lord_names(view).is_vague([step.word]) for step in steps))
        lords = _subjects(view, match, steps)
        _check_it_is_meant(view, match, steps)
        text = re.sub(r"\b(lord=\S+|both|neither|others) ", "lord ", spelt(steps))
        text = re.sub(rf"lord (?:{JOINER}*lord )+", "lord ", text)
        if any(step.label == "neither" for step in steps):
            require(re.fullmatch(r"lord (to )?(move|muster|sortie) ", text))
            text = (
                text.replace("move", "hold").replace("muster", "nothing").replace("sortie", "walls")
            )
        if "muster" in match.cues and re.fullmatch(r"lord (, |to )?number=\d+ ", text):
            text = f"muster {text}{'points ' * ('points' in match.cues)}".replace("to ", "")
        return [f"{lord.name}: {deed}" for lord in lords for deed in _deeds(view, lord, text)]
    return None


def _tidied(steps: Sequence[Step]) -> list[Step]:
    """Settles the words whose sense depends on those around them."""
    tidied: list[Step] = []
    for index, step in enumerate(steps):
        before, after = spelt(tidied), spelt(steps[index + 1 :]).partition(" ")[0]
        # By itself, "Richard" is another player.
        require(step.label != "forename" or any(s.value for s in steps[index + 1 : index + 2]))
        is_helped = re.search(r"(relieve|aid) (of |on )?$", before) or (
            after == "aid" and before.endswith("to ")
        )
        if step.label == "lord" and is_helped:
            tidied.append(step._replace(label="other"))
        elif step.word == "-":
            tidied.append(step._replace(label="to"))
        elif step.word != "should" or after not in {*_VERBS, "not"}:
            tidied += [step._replace(label=label) for label in step.label.split("+")]
    return tidied


def _subjects(view: View, match: Match, steps: Sequence[Step]) -> list[Lord]:
    own, text = view.lords_of(view.seat), spelt(steps)
    named = list(dict.fromkeys(values(text, "lord")))
    if labels(text) & set(_PLURAL) or len(named) > 1:
        subject = rf"(?:(?:lord=\S+|{'|'.join(_PLURAL)}) {JOINER}*)+"
        require(len(re.findall(subject, text)) == 1 and len(named) != 1)
        if "others" in labels(text):
            marching = {order.lord for order in match.in_letter if isinstance(order, March)}
            require(len(marching) == 1 < len(own))
            return [lord for lord in own if lord.name not in marching]
        return own
    if named or match["heading"] == match["lord"]:
        return [view.lord(named[0] if named else match["lord"])]
    lord = view.lord(match["lord"])
    require(lord.name not in values(text, "other"))
    pronouns = {step.word for step in steps[:2] if step.label == "he"}
    require(not (match.is_guess and pronouns))
    if len(own) > 1:
        # After an order to both, or to one who cannot do this, nothing shows who is meant.
        deeds = [order.text.partition(": ")[2] for order in match.in_letter[-2:]]
        require(len(set(deeds)) == len(deeds) or pronouns & {"he", "him"})
        require(not pronouns & {"they", "them"})
        is_placed = lord.place in values(text, "place") or "keep_siege" in labels(text)
        require(not match.is_guess or is_placed or not (match.in_letter or "muster" in match.cues))
    return [lord]


def _check_it_is_meant(view: View, match: Match, steps: Sequence[Step]) -> None:
    """With no lord or no verb, the same words may be only a remark: "hold on", "good old York"."""
    text = spelt(steps)
    said, is_named = labels(text), bool(labels(text) & {"lord", *_PLURAL})
    if not is_named:
        require(not re.fullmatch(r"hold (on|to|in) |(for|on) place=\S+ ", text))
        if said <= {"hold", "nothing", "sortie", "walls", "on", "to", ",", "and", "then"}:
            require(any(step.word in _SURE_WORDS and step.label in _VERBS for step in steps))
    if said & _VERBS:
        return
    require(view.still_to_march or "attacked" in said)
    is_sent = "to" in said or "mine" in said
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        is_before_to = following is not None and following.label == "to"
        if step.label == "copula":
            require(((is_named or step.word == "am") and is_before_to) or said & {"if", "unless"})
        elif step.label in ("filler", "courtesy") and step.word not in _PLAIN_WORDS:
            require(is_sent and (is_named or step.label == "filler" or not is_before_to))
    is_bare = not (is_named or is_sent or said & {"or", "if", "unless", "failing"})
    if is_bare and match.is_guess:
        is_a_goal = set(values(text, "place")) <= view.scenario.places.keys() - HOUSES
        require(is_a_goal and len(view.lords_of(view.seat)) == 1)
    if not said & {"pounds", "points", "number"}:
        # In "Percy relieves York and Tudor Harlech", the verb may hold for both.
        last = match.in_letter[-1] if match.in_letter else None
        require(
            not isinstance(last, March) or "to" in said or last.choices[0].verb in ("MARCH", "STAY")
        )
        require(not isinstance(last, March) or last.lord != match["lord"] or is_named)


def _deeds(view: View, lord: Lord, text: str) -> list[str]:
    """The division of the words that gives him the most orders, each of a different kind."""

    @cache
    def read(part: str) -> dict[str, str]:
        part = re.sub(rf"^(lord (?:to )?)?{JOINER}+|{JOINER}+$", r"\1", part)
        for kind, write in (("muster", _muster), ("march", march), ("stance", _stance)):
            with suppress(Unclear):
                return {kind: write(view, lord, part)}
        return {}

    def divisions(rest: str, left: int) -> Iterator[dict[str, str]]:
        yield from filter(None, [read(rest)])
        for cut in re.finditer(rf"{JOINER}+", rest) if left > 1 else ():
            head, tail = rest[: cut.start()], rest[cut.end() :]
            if (first := read(head)) and ("lord" in labels(head) or "lord" not in labels(tail)):
                yield from (first | d for d in divisions(tail, left - 1) if not first.keys() & d)

    found = list(divisions(text, 3))
    fullest = [each for each in found if len(each) == max(map(len, found))]
    require(fullest and all(each == fullest[0] for each in fullest))
    deeds = fullest[0]
    if view.besieger_of(lord) or not view.still_to_march:
        # He has no march to make, so "sits tight" is only a part of his stance.
        deeds = {k: v for k, v in deeds.items() if v[:4] != "STAY" or "stance" not in deeds}
    return list(deeds.values())


def _muster(view: View, lord: Lord, text: str) -> str:
    text = re.sub(rf"(?<=\d )(pounds )?of (most )?number={lord.treasury} ", "", text)
    said = labels(text)
    require(said <= _MUSTERING and not re.search(r"number=\d+ men ", text))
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


def _stance(view: View, lord: Lord, text: str) -> str:
    text, is_attacked = re.subn(
        _WHEN_ATTACKED, "", text.replace(f"in place={_spelt(lord)} ", "in ")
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


def _spelt(lord: Lord) -> str:
    return (lord.place or "").replace(" ", "_")

"""Writes the orders of one or both lords from plain words: a muster, a march and a stance."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from judge.games.kingmaker.orders import HOUSES, March
from judge.games.kingmaker.phrasebook.marches import GOING, STAYING, march
from judge.games.kingmaker.phrasebook.musters import muster
from judge.games.kingmaker.phrasebook.stances import stance
from judge.games.kingmaker.phrasebook.steps import JOINER, Unclear, labels, require, spelt, values
from judge.games.kingmaker.reading import lord_names
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View
from judge.rules.prose.shapes import Match, Step, Written

_MOST_STEPS = 60
_VERBS = GOING | STAYING | {"muster", "most", "nothing", "sortie", "walls", "abandon"}
_NO_MARCH = frozenset("muster most nothing up_to men pounds points sortie walls attacked".split())
_PLURAL = ("both", "neither", "others")
_PLAIN_WORDS = frozenset(
    """please pls the my lord will shall should i then instead this now just castle city town for it
    earl duke sir thanks cheers there preferably choice =""".split()
)
_BOASTS = frozenset("crush smash clobber thump bash whack wallop finish sort deal hunt".split())
_SURE_WORDS = frozenset(
    """stay stays staying remain remains remaining hold holding sit sitting stand no not do am will
    dig sortie walls behind""".split()
)


def write_orders(view: View, match: Match) -> Written:
    with suppress(Unclear):
        require(len(match.steps) <= _MOST_STEPS)
        steps = _tidied(match.steps)
        names = lord_names(view)
        require(not any(names.is_vague([step.word]) for step in steps))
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
        before, after = spelt(tidied[-5:]), spelt(steps[index + 1 : index + 5]).partition(" ")[0]
        # By itself, "Richard" is another player.
        require(step.label != "forename" or any(s.value for s in steps[index + 1 : index + 2]))
        is_helped = re.search(r"(relieve|aid) (of |on )?$", before) or (
            after == "aid" and before.endswith("to ")
        )
        rest = spelt(steps[index + 1 :])
        if step.word == "before" and re.fullmatch(r"other=\S+ (attacked |move |enter )?", rest):
            # "Before Warwick arrives" is only a reason.
            break
        if step.label == "lord" and is_helped:
            tidied.append(step._replace(label="other"))
        elif step.label == "rival":
            tidied.append(step._replace(label="foe"))
        elif step.word.startswith("fight") and after.startswith("other="):
            tidied.append(step._replace(label="attack"))
        elif step.word == "he" and re.search(r"(anyone|nobody|foe) $", before):
            # It ends the condition in "if anyone is there he goes home".
            tidied.append(step._replace(label=","))
        elif step.label == "then" and after.startswith("place=") and _is_tried(steps[:index]):
            tidied.append(step._replace(label="or"))
        elif step.word == "-":
            tidied.append(step._replace(label="to"))
        elif step.word != "should" or after not in {*_VERBS, "not"}:
            tidied += [step._replace(label=label) for label in step.label.split("+")]
    return tidied


def _is_tried(steps: Sequence[Step]) -> bool:
    return any(step.word in ("try", "tries") and step.label in GOING for step in steps)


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
        typed = {step.word for step in steps}
        require("place" in said or not (typed & _BOASTS and typed & {"will", "shall", "going"}))
        require(not re.fullmatch(r"hold (on|to|in) |(for|on) place=\S+ ", text))
        if said <= {"hold", "nothing", "sortie", "walls", "on", "to", ",", "and", "then"}:
            require(any(step.word in _SURE_WORDS and step.label in _VERBS for step in steps))
    if said & _VERBS:
        is_told = any(step.label == "copula" for step in steps) and said <= {"lord", "walls"}
        require(not is_told or any(step.word in _SURE_WORDS - {"behind"} for step in steps))
    else:
        _check_verbless(view, match, steps, is_named)


def _check_verbless(view: View, match: Match, steps: Sequence[Step], is_named: bool) -> None:
    text = spelt(steps)
    said = labels(text)
    require(view.still_to_march or "attacked" in said)
    # "Percy for king" does not send him to Kingston.
    require(all(step.word != "king" for step in steps))
    is_sent = "to" in said or "mine" in said
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        is_before_to = following is not None and following.label == "to"
        if step.label == "copula":
            require(((is_named or step.word == "am") and is_before_to) or said & {"if", "unless"})
        elif step.label in ("filler", "courtesy") and step.word not in _PLAIN_WORDS:
            require(is_sent and (is_named or step.label == "filler" or not is_before_to))
    is_bare = not (is_named or is_sent or said & {"or", "if", "unless", "failing", "ranked"})
    if is_bare and match.is_guess:
        is_a_goal = set(values(text, "place")) <= view.scenario.places.keys() - HOUSES
        require(is_a_goal and len(view.lords_of(view.seat)) == 1)
    last = match.in_letter[-1] if match.in_letter else None
    if isinstance(last, March) and not said & {"pounds", "points", "number"}:
        # In "Percy relieves York and Tudor Harlech", the verb may hold for both.
        require("to" in said or last.choices[0].verb in ("MARCH", "STAY"))
        require(last.lord != match["lord"] or is_named)


def _deeds(view: View, lord: Lord, text: str) -> list[str]:
    """The division of the words that gives him the most orders, each of a different kind."""

    @cache
    def read(part: str) -> dict[str, str]:
        part = re.sub(rf"^(lord (?:to )?)?{JOINER}+|{JOINER}+$", r"\1", part)
        for kind, write in (("muster", muster), ("march", march), ("stance", stance)):
            with suppress(Unclear):
                return {kind: write(view, lord, part)}
        return {}

    def divisions(rest: str, left: int) -> Iterator[dict[str, str]]:
        yield from filter(None, [read(rest)])
        is_mixed = left > 1 and not _NO_MARCH.isdisjoint(labels(rest))
        for cut in re.finditer(rf"{JOINER}+", rest) if is_mixed else ():
            head, tail = rest[: cut.start()], rest[cut.end() :]
            if (first := read(head)) and ("lord" in labels(head) or "lord" not in labels(tail)):
                yield from (first | d for d in divisions(tail, left - 1) if not first.keys() & d)

    require(text.count("muster ") <= 3)
    found = list(divisions(text, 3))
    fullest = [each for each in found if len(each) == max(map(len, found))]
    require(fullest and all(each == fullest[0] for each in fullest))
    deeds = fullest[0]
    if "stance" in deeds and (view.besieger_of(lord) or not view.still_to_march):
        # He has no march to make, so "sits tight" is only a part of his stance.
        return [deed for deed in deeds.values() if not deed.startswith("STAY")]
    return list(deeds.values())

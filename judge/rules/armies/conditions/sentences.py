"""Sentences such as "If I take Belgium, build F Brest, otherwise A Paris"."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from judge.rules.armies.conditions.condition import Condition, denied, joined
from judge.rules.armies.conditions.wording import DEEPEST, LONGEST
from judge.rules.orders import Illegal

Reader = Callable[[str], Condition]
Branch = tuple[Condition, str]

_VERBS = r"(?:please |just )?(?:build|retreat|remove|disband|waive|[br](?= [af] ))\b"
_UNIT = r"(?:an? )?(?:[af]|army|fleet) "
_ELSE = "otherwise|else|o/w|in (?:all other cases|any other case)"
_COUNTED = r"(?:with |for |on )?((?:only |just )?\w+(?: or more)? builds?) ?[:,=-] *"
PLAN = re.compile(f"(?i){_VERBS}")
THEN = re.compile(
    rf"(?i),? then,? |[,:] +| (?={_VERBS}|{_UNIT}|i (?:will|want|would)\b|i'(?:ll|d) )"
)
MAY_HAVE_ONE = re.compile(rf"(?i)\b(?:if|unless)\b|(?:^|[;.] ){_COUNTED}")

_IF = re.compile(rf"(?i)(?:(builds?|retreats?|removals?) ?[:-] *)?(?:(?:if|(unless)) |{_COUNTED})")
_OTHERWISE = re.compile(rf"(?i)[,;.]? (?:but |and |or )?({_ELSE}|if not|in which case)[,:]? ")
_GOES_ON = re.compile(rf"(?i)(?:{_ELSE}|if not(?=[,:]| {_VERBS}))[,:]? (?!if\b[^,]*$)\S")
_NEXT = re.compile(rf"(?i)[;.,] +(?:but |and )?(?=if (?!not\b)|{_COUNTED})")
_AFTERWARDS = re.compile(r"(?i)(.+?),? (?:but )?(?:only )?(if|unless) (.+)")
_THAT = re.compile(r"(?i)\bif (?:(?:that|this|it)(?: move)? |(?=(?:un)?successful\b))")
_OF_THE_SAME_UNIT = re.compile(
    r"(?i)(?:it )?(?:disbands?(?: it)?|(?:retreats? |r |goes )?(?:otb|off the board)|"
    r"(?:should |will )?(?:retreats?|ret|r|go(?:es)?|falls? back)(?: it)? "
    r"(?:to |on |- ?)?(?P<to>.+))"
)
_OFF = "(?:disbands?|(?:retreats?|r|goes) (?:otb|off the board))"
_IF_DISLODGED = re.compile(
    rf"(?i)if dislodged,? (?:disband (.+)|(.+?) {_OFF})|"
    rf"(?:disband (.+?)|(.+?) {_OFF}),? if dislodged"
)
_BARE_COUNT = re.compile(r"(?i)\bif (?:only |just )?(?:[1-9]|one|two|three|four)(?=[,:])")
_BETWEEN_UNITS = re.compile(rf"(?i)(?:[,;]| and| &| \+|,? then) (?={_UNIT})")
_MOST_SENTENCES = 12


def tried(read: Reader, text: str) -> Condition | None:
    with suppress(Illegal):
        return read(text)
    return None


def is_whole_in_itself(line: str) -> bool:
    """Whether its condition, though it cannot be tested, plainly governs a plan of its own."""
    return bool(_IF.match(line) and re.search(rf"(?i)\b{_VERBS} \w", line)) and line[-1] != ":"


def one_to_a_line(read: Reader, lines: Sequence[str]) -> list[str]:
    """Each sentence of "if" on a line of its own, with its "otherwise"."""
    whole: list[str] = []
    for line in map(str.strip, lines):
        is_a_tail = whole and _GOES_ON.match(line) and MAY_HAVE_ONE.search(whole[-1])
        whole += [f"{whole.pop()} {line}" if is_a_tail and THEN.search(whole[-1]) else line]
    found: list[str] = []
    for line in map(_with_builds_named, whole):
        starts = [(0, 0), *(cut.span() for cut in _NEXT.finditer(line))][:_MOST_SENTENCES]
        tail: list[str] = []
        for (_, before), (end, start) in reversed(list(pairwise(starts))):
            sentence = _with_that_named(read, line[start:], line[before:end])
            # It may be a condition on the words before it, or lie under a condition among them.
            is_free = line[end] != "," or branches_of(read, line[before:end])
            if is_free and _IF.match(sentence) and branches_of(read, sentence):
                line, tail = line[:end], [sentence, *tail]
        found += [_with_that_named(read, line, "".join(found[-1:])), *tail]
    return found


def _with_builds_named(line: str) -> str:
    """In "Builds: if 2, F Brest and A Paris; if 1, A Paris"."""
    counts_builds = re.search(r"(?i)\bbuilds\b|\b(one|1) build\b", line)
    return _BARE_COUNT.sub(r"\g<0> builds", line) if counts_builds else line


def _with_that_named(read: Reader, sentence: str, before: str) -> str:
    """Puts the move that was just ordered into "if that works"."""
    move = before.rstrip(". ")
    if not (_THAT.match(sentence) and tried(read, f"{move} succeeds")):
        return sentence
    named = _THAT.sub(lambda _: f"If {move} ", sentence, count=1)
    return named if branches_of(read, named) else sentence


def branches_of(read: Reader, line: str, depth: int = 0) -> list[Branch]:
    if depth > DEEPEST or not MAY_HAVE_ONE.search(line):
        return []
    # In "if beaten, retreat to Paris else Gascony", it is only a second choice.
    cuts = (
        cut
        for cut in _OTHERWISE.finditer(line[: 3 * LONGEST])
        if not re.search(r"(?i)\b(retreats?|r)\b(?!.* (if|unless) )", line[: cut.start()])
        or re.match(rf"(?i)if |{_VERBS}|{_UNIT}", line[cut.end() :])
    )
    cut = next((c for c in cuts if c[1] != "in which case" or " unless " in line), None)
    first, other = (line[: cut.start()], line[cut.end() :].rstrip(". ")) if cut else (line, "")
    if len(first) > 3 * LONGEST or not (found := _branch(read, first.rstrip(". "))):
        return []
    condition, order = found
    rest = branches_of(read, other, depth + 1)
    rest = [(joined("and", [denied(condition), later]), each) for later, each in rest]
    return [found, *(rest or [(denied(condition), _like(order, other))] * bool(other))]


def _like(order: str, other: str) -> str:
    """Gives "otherwise A Paris" or "otherwise Gascony" the words that it leaves out."""
    verb = PLAN.match(order)
    if not verb or PLAN.match(other) or MAY_HAVE_ONE.match(other):
        return _listed(other)
    if not re.match(f"(?i){_UNIT}", other) and (to := re.match(r"(?i)retreat .*( to |-)", order)):
        return f"{to[0]} {other.removeprefix('to ')}"
    return _listed(f"{verb[0]} {other}")


def _branch(read: Reader, text: str) -> Branch | None:
    if own := _IF_DISLODGED.fullmatch(text):
        unit = own[1] or own[2] or own[3] or own[4]
        text = f"if {unit} is dislodged, disband it"
    if start := _IF.match(text):
        cuts = [(text[start.end() : c.start()], c.end()) for c in THEN.finditer(text, start.end())]
        for words, end in [(start[3], start.end())] if start[3] else cuts[:6]:
            if condition := tried(read, words):
                order = _in_full(read, condition, text[end:], start[1] or "")
                return denied(condition) if start[2] else condition, order
    if (match := _AFTERWARDS.fullmatch(text)) and (condition := tried(read, match[3])):
        order = _in_full(read, condition, match[1], "")
        return condition if match[2].lower() == "if" else denied(condition), order
    return None


def _in_full(read: Reader, condition: Condition, order: str, heading: str) -> str:
    """With the verb or the unit that the condition, or a heading before it, has given."""
    order = re.sub(r"(?i)^i(?: will| want to| would like to|'ll|'d like to)? | only$", "", order)
    order = re.sub(r"(?i)^(?:b|add)(?= [af] )", "build", order)
    beaten = [each.space for each in condition.parts or [condition] if each.op == "dislodged"]
    if len(beaten) == 1 and condition.op != "not" and (match := _OF_THE_SAME_UNIT.fullmatch(order)):
        if not match["to"]:
            return f"disband {beaten[0]}"
        if not re.search(rf"(?i)^{_UNIT}| to |-", match["to"]):
            return f"retreat {beaten[0]} to {match['to']}"
    # Units that are named with no order can only be builds.
    units = [tried(read, each) for each in _BETWEEN_UNITS.split(order)[:_MOST_SENTENCES]]
    is_of_builds = all(unit and unit.op == "in" and unit.kind for unit in units)
    is_of_builds |= any(test.op == "builds" and test.count for test in condition.tests())
    verb = {"b": "build", "ret": "retreat", "rem": "remove"}.get(
        re.sub(r"(?i)^(b|ret|rem).*", r"\1", heading).lower(), "build" * is_of_builds
    )
    return _listed(f"{verb} {order}" if verb and re.match(f"(?i){_UNIT}", order) else order)


def _listed(order: str) -> str:
    """So that its verb serves each unit."""
    return _BETWEEN_UNITS.sub(" and ", order) if PLAN.match(order) else order

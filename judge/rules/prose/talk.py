"""Tells talk from what may be an order, and a harmless remark from one that may change an order."""

from collections.abc import Sequence
from itertools import pairwise

from judge.rules.prose.sentences import PREPOSITIONS, Phrase, Sentence

Words = Sequence[Phrase]

_IDLE = ("filler", "courtesy", "weak_correction", "own_seat", ",", "and", "then", "now")
_DANGERS = ("negation", "condition", "hedge", "later", "offer", "correction", "cancel", "contrast")
_SUBJECTS = frozenset("i we it he they that this she there".split())
_ASKING = frozenset("what why how who which whose".split())
_AUXILIARIES = frozenset(
    "is are am was were does did can could would should will shall may has".split()
)
_SHORTEST_TALE = 6
_RATHER = ("instead", "actually", "ps", "change", "make", "oops", "correction")
_CONTINUING = frozenset(
    "but unless only except provided providing assuming or otherwise else with without via not "
    "though although however until leaving taking keeping using instead".split()
)


def is_idle(phrase: Phrase) -> bool:
    return phrase.has(*_IDLE) and not phrase.has("name")


def is_danger(phrase: Phrase) -> bool:
    return phrase.has(*_DANGERS) and not phrase.has("courtesy", "excuse", "filler")


def pith(words: Words) -> list[Phrase]:
    return [phrase for phrase in words if not is_idle(phrase)]


def is_courtesy(words: Words) -> bool:
    """A greeting or a farewell, which may have somebody's name after it."""
    rest = pith(words)
    is_named = any(p.has("courtesy", "sign_off") for p in words) and not any(
        phrase.labels - {"rival", "all"} for phrase in rest
    )
    return not rest or (is_named and len(rest) <= 2 and rest[0].start > words[0].start)


def is_only_courtesy(words: Words) -> bool:
    return is_courtesy(words) and not any(p.has("verb") and not p.has("courtesy") for p in words)


def is_a_second_choice(words: Words) -> bool:
    rest = [p for p in words if p.has("or", "name", "verb")]
    return any(phrase.has("or") for phrase in rest[:1] + rest[-1:])


def names_a_piece(words: Words) -> bool:
    return any(p.has("own") and not p.has("own_seat") for p in words)


def is_a_footer(words: Words) -> bool:
    is_of_the_game = any(p.has("name") for p in words)
    return words[0].has("sign_off") and words[0].word in ("sent", "get") and not is_of_the_game


def may_be_a_signature(sentence: Sentence) -> bool:
    """A short word or two, which only a slip could make into one of the game's names."""
    tags = [tag for each in sentence.tags for tag in each]
    return len(sentence) <= 2 and all(tag.values and tag.cost and not tag.is_solid for tag in tags)


def is_a_second_thought(words: Words) -> bool:
    is_firm = not any(p.has("if") and p.word != "should" for p in words)
    return any(map(is_danger, words)) and is_firm and _is_for_now(words)


def is_a_correction(words: Words) -> bool:
    """Whether it says outright that something is to change, as "make it 4" or "4, not 5" does."""
    is_marked = any(
        p.has("weak_correction")
        or p.word in _RATHER
        or (p.has("correction") and p.end - p.start > 1)
        for p in words
    )
    recounts = any(
        (p.has("contrast") or p.word == "only") and q.has("number") for p, q in pairwise(words)
    )
    is_an_afterthought = words[0].word == "ps" and any(p.has("if") for p in words)
    return (is_marked or recounts) and _is_for_now(words) and not is_an_afterthought


def _is_for_now(words: Words) -> bool:
    return not any(p.has("later", "season") for p in words)


def is_commentary(words: Words) -> bool:
    """For "Massena is holding Milan nicely", which tells how something goes."""
    verb = next((p for p in words if p.has("verb") and p.word.endswith(("ing", "s"))), None)
    return any(verb and p.start >= verb.end and p.has("appraisal") for p in words)


def leaves_as_sent(words: Words) -> bool:
    """For "the rest is fine" and "keep the others as they are"."""
    rest = [
        p
        for p in pith(words)
        if not p.has("unchanged", "as_sent", "hold", "keep", "number", "them")
    ]
    if len(rest) == 1 and rest[0].has("own"):
        return any(p.has("as_sent") for p in words) and not any(p.has("hold") for p in words)
    is_of_the_rest = bool(rest) and all(p.has("rest") for p in rest)
    return is_of_the_rest and any(p.has("unchanged", "as_sent") or p.word == "leave" for p in words)


def is_a_summary(words: Words) -> bool:
    """For "all three fleets put to sea", which the orders after it spell out."""
    rest = [p for p in pith(words) if not p.has("all", "both", "number", "move", "sail")]
    return words[0].has("all", "both") and len(rest) <= 1 and not any(map(is_danger, rest))


def is_request(words: Words) -> bool:
    first = next((p for p in words if p.has("request", "can_we") or not is_idle(p)), None)
    is_of_a_battle = any(p.has("postpone", "dice") for p in words)
    return first is not None and (first.has("request") or (first.has("can_we") and is_of_a_battle))


def is_question(sentence: Sentence) -> bool:
    words = [p for p in sentence.phrases() if not p.has("courtesy", ",", "and")]
    first, second = [*(p.word for p in words), "", ""][:2]
    is_inverted = first in _AUXILIARIES and (
        second in _SUBJECTS | {"my", "the", "you"} or any(p.has("name") for p in words[1:2])
    )
    is_asking = first in _ASKING and words[0].end == words[0].start + 1
    is_a_condition = first in ("should", "were") and (second != "i" or "," in sentence.text)
    return sentence.is_question or is_asking or (is_inverted and not is_a_condition)


def is_continuing(words: Words) -> bool:
    return any(phrase.word in _CONTINUING for phrase in pith(words)[:1])


def is_of_the_game(words: Words, is_reporting: bool = False) -> bool:
    """Whether it has a name of the game's, or starts with one of its verbs."""
    pithy = (
        p
        for p in words
        if p.has("verb") or not (is_idle(p) or p.word == "not" or p.has("all", "both"))
    )
    first = next(pithy, None)
    commands = first is not None and first.has("verb") and not first.has("courtesy")
    counts = any(p.has("verb") for p in words) and (
        is_reporting or any(p.has("number") for p in words)
    )
    counts |= is_reporting and sum(p.has("number") for p in words) > 1
    return (
        commands or counts or any(p.has("name") and not p.has("rival", "own_seat") for p in words)
    )


def is_for_others(words: Words) -> bool:
    """Whether a whole sentence is hearsay, musing, or said to another player."""
    rest = pith(words)
    after = next((p for p in words if rest and p.start == rest[0].end), None)
    is_addressed = bool(rest and rest[0].has("rival") and after and after.word == ",")
    opening = [p for p in [*words[:1], *rest[:2]] if not p.has("verb")]
    return is_addressed or any(p.has("hearsay", "you") and not p.has("vague") for p in opening)


def is_past(phrase: Phrase) -> bool:
    return phrase.has("past") or (phrase.word.endswith("ed") and not phrase.has("name"))


def is_a_tale(words: Words) -> bool:
    return len(words) >= _SHORTEST_TALE and any(map(is_past, words))


def is_plainly_a_tale(words: Words) -> bool:
    looks_ahead = any(p.has("future", "request", "retreat", "build") for p in words)
    return is_a_tale(words) and sum(map(is_past, words)) > 1 and not looks_ahead


def adds_only_colour(words: Words) -> bool:
    """Whether it tells of a battle with nothing that could change its report."""
    weighty = ["number", "won", "lost", "beat", "drew", "correction", "hedge", "muddle"]
    weighty += ["name"] * (not is_plainly_a_tale(words))
    is_apart = words[0].word not in _CONTINUING and not any(p.has(*weighty) for p in words)
    return is_apart and is_a_tale(words) and len(pith(words)) >= _SHORTEST_TALE


def is_news(words: Words, is_reporting: bool) -> bool:
    """Whether a clause tells how things are or were, and so is unlikely to be an order."""
    rest = pith(words)
    if not is_reporting and any(
        p.has("rival") for p in rest[: 1 + (bool(rest) and rest[0].has("if"))]
    ):
        return True
    if len(rest) > 1 and rest[0].has("name") and rest[1].has("condition"):
        return False
    if any(p.word in ("is", "are") and p.has("filler") and p.end - p.start == 2 for p in words):
        return False
    if rest and rest[0].has("verb") and not rest[0].has("past") and rest[0].word[-3:] != "ing":
        return False
    for phrase in words:
        is_over = phrase.has("past") or (not phrase.labels and phrase.word.endswith("ed"))
        following = next((p for p in words if p.start >= phrase.end and p.word != "not"), None)
        is_under_way = following and (following.has("to", "verb") or following.word[-3:] == "ing")
        if phrase.has("hearsay", "you") and not phrase.has("verb"):
            return True
        if not is_reporting and (is_over or (phrase.has("copula") and not is_under_way)):
            return True
    return False


def is_aside(words: Words, *, is_reason: bool, is_bracketed: bool, is_first: bool) -> bool:
    """Whether words beside an order, in the same sentence, can be passed over."""
    rest = pith(words)
    if is_courtesy(words) and (is_first or not rest):
        return True
    if rest[0].has("excuse"):
        commands = any(p.has("own") for p in rest) and any(p.has("verb") for p in rest[2:])
        return not (commands and not is_reason) and not any(
            p.has("condition", "offer") and not p.has("story") and p.word not in ("until", "once")
            for p in rest[1:]
        )
    is_of_the_past = any(p.has("later") and p.word == "last" for p in rest[1:])
    if is_bracketed and is_of_the_past and not any(p.has("name", "verb", "number") for p in rest):
        return True
    if _is_history(words):
        return True
    if is_reason and (is_news(words, False) or not _has_an_order(words)):
        return not any(
            p.has("if", "offer", "later", "you") or p.word in ("maybe", "might", "unless")
            for p in rest
            if is_danger(p) or p.has("you")
        )
    if any(
        is_danger(p) or p.has("you", "number") or (p.has("name") and not p.has("rival"))
        for p in rest
    ):
        return False
    is_a_story = all(p.has("story", "battle", "rival", "them", *PREPOSITIONS) for p in rest)
    if is_a_story and not rest[0].has(*PREPOSITIONS - {"in", "on"}):
        return True
    if any(p.has("verb") or (not p.labels and p.word.endswith("ly")) for p in rest):
        return False
    first = next(p for p in words if not p.has(",", "and"))
    is_a_clause = first.word in _SUBJECTS or first.has("past", "story") or first.word.endswith("ed")
    return (is_bracketed and (len(rest) > 1 or rest[0].has("rival"))) or (
        is_a_clause and len(words) > 2
    )


def _has_an_order(words: Words) -> bool:
    return any(p.has("own") for p in words) and any(p.has("verb", "to") for p in words)


def _is_history(words: Words) -> bool:
    """What somebody else did, as in "he never got across the ford"."""
    rest = pith(words)
    is_past = any(p.has("past") or (not p.labels and p.word.endswith("ed")) for p in rest[1:])
    return (
        rest[0].has("rival", "them")
        and is_past
        and not any(p.has("verb", "number", "own", "condition", "later") for p in rest[1:])
        and not any(p.has("hedge") and p.word != "but" for p in rest)
    )


def _ends_in_a_remark(words: Words) -> bool:
    """For "if I go down, I shall sulk"."""
    starts = [at for at, phrase in enumerate(words) if at > 1 and phrase.word == "i"]
    rest = pith(words[starts[-1] :]) if starts else []
    is_strange = any(not p.labels for p in rest)
    return is_strange and not any(is_danger(p) or p.has("name", "verb", "number") for p in rest)


def goes_on(words: Words, named: set[tuple[str, str]], *, is_doubtful: bool) -> bool:
    """Whether a sentence that is no order may qualify the one before, which has `named`."""
    rest = pith(words)
    if not rest or rest[0].has("excuse"):
        return False
    if rest[0].word in _CONTINUING or (rest[0].has("offer") and len(rest) <= 3):
        return True
    points_back = any(p.has("anaphor", "these") and p.end == p.start + 1 for p in words)
    if len(rest) > 2 and rest[0].has("name") and rest[1].word == "only":
        return True
    is_conditional = rest[0].has("if") and any(p.has("name") for p in rest)
    if (
        is_doubtful
        and (is_conditional or words[0].word in ("he", "they"))
        and not rest[0].has("past")
    ):
        return not any(p.has("later") for p in rest) and not (
            is_conditional and any(p.has("own") for p in rest)
        )
    if rest[0].has("own", "rival") or any(p.has("you") for p in rest):
        return False
    if rest[0].has("if") and _ends_in_a_remark(words):
        return False
    names = {name for p in rest for name in p.names}
    if any(p.has("later") for p in rest) and names - named:
        return False
    is_a_fragment = not any(p.has("copula", "past", "hearsay", "excuse") for p in words)
    is_a_command = rest[0].has("verb") and not words[0].has("then") and rest[0].word[-3:] != "ing"
    is_over = any(map(is_past, rest[:2]))
    if is_over and not any(is_danger(p) or p.has("verb", "number", "name") for p in rest):
        return False
    is_dependent = points_back or (is_a_fragment and not is_a_command)
    if is_doubtful and is_dependent and not any(p.has("own") for p in rest):
        return True
    if any(p.has("verb") for p in rest) and any(map(is_danger, rest)):
        return not any(p.has("past", "name") for p in rest) or rest[0].has("condition")
    dangers = [p for p in rest if is_danger(p) and p.word not in ("but", "though", "yet", "when")]
    is_told = any(p.has("past") for p in rest) and not any(p.has("later", "hedge") for p in dangers)
    return bool(dangers) and not is_told and (points_back or len(rest) <= 3)

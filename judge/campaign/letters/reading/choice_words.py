"""Recognises a line that only answers our questions: YES, NO, or the numbers of suggestions."""

import re

from msgspec import Struct

from judge.rules.reading.numbers import NUMBER_WORDS, ORDINAL_WORDS

_LONGEST = 80
_YES = {"yes", "y", "yep", "yup", "yeah", "aye"}
_NO = {"no", "nope", "neither"}
_ALL = {"all", "both"}
_ORDINALS = {
    word: number
    for words in (ORDINAL_WORDS[:5], ("1st", "2nd", "3rd", "4th", "5th"))
    for number, word in enumerate(words, 1)
}
_CARDINALS = {word: number for number, word in enumerate(NUMBER_WORDS[1:6], 1)}
_IDLE = re.compile(
    r"\b(please|pls|thanks?( you)?|cheers|ta|sorry|oops|ok|okay|hi|hello|i meant?|i did|of them"
    r"|(that'?s|that is) (right|it|correct|what i meant|the one)|(that|this) one|the|and|to|for"
    r"|(option|number|suggestion|choice)s?)\b|[.,;:!#&+()*\"']|(?<= )[-–—](?= )"
)
_AS_GOOD_AS_YES = re.compile(r"^(that'?s|that is) (the one|what i meant)|^(correct\W+)?go ahead")
_PAIR = re.compile(r"\b[0-9]{1,2}\W{0,3}(?:yes|no)\b|\b(?:yes|no) to [0-9]{1,2}\b", re.I)
_NO_TO = re.compile(r"no to\b|[0-9].*\bno\W*$")


class Answer(Struct, frozen=True):
    is_yes: bool
    numbers: tuple[int, ...] = ()
    is_for_all: bool = False


def answers_in(line: str) -> list[Answer]:
    """Empty unless that is all that the line says. It has several in "1 yes, 2 no"."""
    if len(line) > _LONGEST:
        return []
    text = _AS_GOOD_AS_YES.sub("yes", line.lower().replace("’", "'"))
    is_in_pairs = not _IDLE.sub("", _PAIR.sub("", text)).strip()
    answers = [_answer(each) for each in (_PAIR.findall(text) if is_in_pairs else [text])]
    return [answer for answer in answers if answer]


def _answer(text: str) -> Answer | None:
    # "The second one" has no 1 in it, and nor has "1.5" a 5.
    bare = re.sub(rf"\b({'|'.join(_ORDINALS)}) one\b", r"\1", text)
    words = [] if re.search(r"[0-9][.:][0-9]", text) else _IDLE.sub(" ", bare).split()
    figures = [_number(word) for word in words if word not in _YES | _NO | _ALL]
    numbers, said = tuple(each for each in figures if each is not None), set(words)
    is_a_greeting = said <= _ALL and not text.startswith(tuple(_ALL))  # "Thanks, all"
    if not words or len(numbers) < len(figures) or is_a_greeting:
        return None
    if not said & _NO:
        return Answer(True, numbers, bool(said & _ALL) and not numbers)
    # "No 2" may refuse the second or choose it.
    is_unclear = said & _YES or (numbers and not _NO_TO.match(text))
    return None if is_unclear else Answer(False, numbers)


def _number(word: str) -> int | None:
    return int(word) if re.fullmatch("[0-9]{1,2}", word) else (_ORDINALS | _CARDINALS).get(word)

"""Says how much of the game there is in words that are meant for a person."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from judge.rules.orders import Reading
from judge.rules.prose import talk
from judge.rules.prose.letter import Addressee
from judge.rules.prose.sentences import Phrase, Sentence, Tagger, sentences_in
from judge.rules.prose.shapes import Phrasebook
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.words import tidy

_OF_A_REPORT = frozenset("won winner lost beat drew concede dice postpone agree dispute".split())
_OF_THE_OPEN_PHASE = _OF_A_REPORT | {"retreat", "build"}
_DETERMINERS = frozenset("the an his her their our my".split())


class Ear:
    """It knows the words of each addressee's phase. With none, it knows only English."""

    def __init__(self, addressees: Sequence[Addressee] = ()) -> None:
        self._addressees = addressees

    @cached_property
    def _taggers(self) -> list[Tagger]:
        taggers = [Tagger(to.phrasebook, to.seat_cues, ()) for to in self._addressees]
        return taggers or [Tagger(Phrasebook(), {}, ())]

    def is_courtesy(self, text: str) -> bool:
        return all(
            talk.is_a_footer(words) or talk.is_only_courtesy(words)
            for words in self._sentences(text, self._taggers[0])
        )

    def touches_the_game(self, text: str) -> bool:
        """Whether a rival could learn anything from it. In doubt, it does."""
        words = [phrase for each in self._all_sentences(text) for phrase in each]
        return any(phrase.has("name", "rival", "verb") for phrase in words) or any(
            type(reading) is not Reading or reading.entries or reading.problem
            for to in self._addressees
            for reading in to.game.read(to.view, text)
        )

    def names_the_game(self, text: str) -> bool:
        """Whether it has a place or a piece in it."""
        return any(_is_a_thing(phrase) for each in self._all_sentences(text) for phrase in each)

    def may_be_a_move(self, text: str) -> bool:
        """Whether a sentence has a place or a piece, and something for it to do."""
        return any(map(_may_be_a_move, self._all_sentences(text)))

    def is_a_story(self, text: str) -> bool:
        return all(map(talk.is_plainly_a_tale, self._all_sentences(text)))

    def is_a_command(self, text: str) -> bool:
        """Whether it says what a piece is to do, and not what one did."""
        return any(
            any(map(_is_a_thing, words)) and _has_a_verb(words) and not talk.is_a_tale(words)
            for words in self._all_sentences(text)
        )

    def has_a_command_in_it(self, text: str) -> bool:
        """Whether a clause says what is to be done, whatever the others tell of the past."""
        return any(
            _is_a_command(list(clause))
            for words in self._all_sentences(text)
            for _, clause in groupby(words, lambda p: p.has(","))
        )

    def tells_of_a_battle(self, text: str) -> bool:
        return any(p.has(*_OF_A_REPORT) for each in self._all_sentences(text) for p in each)

    def is_minor_business(self, text: str) -> bool:
        """Whether it is about a battle, a retreat or a build, and so not next turn's move."""
        return any(p.has(*_OF_THE_OPEN_PHASE) for each in self._all_sentences(text) for p in each)

    def _all_sentences(self, text: str) -> Iterator[list[Phrase]]:
        for tagger in self._taggers:
            yield from self._sentences(text, tagger)

    def _sentences(self, text: str, tagger: Tagger) -> Iterator[list[Phrase]]:
        sentences = (Sentence(each, tagger) for each in sentences_in(tidy(text[: MAX_LINE * 4])))
        return (sentence.phrases() for sentence in sentences if len(sentence))


def _is_a_thing(phrase: Phrase) -> bool:
    return phrase.has("name") and not phrase.has("rival", "own_seat")


def _has_a_verb(words: Sequence[Phrase]) -> bool:
    return any(p.has("verb") and not (p.has(*_OF_A_REPORT) or talk.is_past(p)) for p in words)


def _is_a_command(clause: Sequence[Phrase]) -> bool:
    nouns = [q for p, q in pairwise(clause) if p.word in _DETERMINERS]
    has_a_verb = _has_a_verb([phrase for phrase in clause if phrase not in nouns])
    return has_a_verb and any(map(_is_a_thing, clause)) and not any(map(talk.is_past, clause))


def _may_be_a_move(words: Sequence[Phrase]) -> bool:
    has_a_goal = any(p.has("to") for p in words) and not talk.is_a_tale(words)
    has_a_verb = _has_a_verb(words) and not talk.is_plainly_a_tale(words)
    return any(map(_is_a_thing, words)) and (has_a_verb or has_a_goal)

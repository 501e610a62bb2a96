"""How much work one letter may cost. It is counted, and not timed, so that a reading repeats."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from judge.rules.game import AnyGame
from judge.rules.orders import Problem, Reading
from judge.rules.prose.plain import trusted
from judge.rules.reading.reader import MAX_LINE, MAX_PARTS
from judge.rules.reading.words import split_words

MOST_LINES, MOST_CHARACTERS = 300, 15_000
TOO_LONG = Problem("This letter is too long, so I have read no orders from this line on.")
TOO_MUCH = Problem(
    "I can puzzle over only so much of one letter, and have not read this. Send it again."
)

_MOST_LOOSE_CHARACTERS = 6_000
_MOST_SEARCHED_WORDS = 10_000
_LEAST_FOR_A_LINE, _LEAST_FOR_A_CANCEL = 60, 200


def lines_allowed(lines: Sequence[str]) -> int:
    sizes = accumulate(min(len(line), MAX_LINE * 4) for line in lines[:MOST_LINES])
    return bisect_right(list(sizes), MOST_CHARACTERS)


class Allowance:
    """It reads lines by the game's grammar, each only once, and keeps count."""

    def __init__(self, game: AnyGame, view: Any) -> None:
        self._game, self._view = game, view
        self._readings: dict[str, Sequence[Reading]] = {}
        self._loose = self._searched = 0

    def grammar(self, line: str) -> Sequence[Reading]:
        if line not in self._readings:
            found = self._game.read(self._view, line)
            self._readings[line] = [trusted(reading, self.grammar) for reading in found]
        return self._readings[line]

    def counted_grammar(self, line: str) -> Sequence[Reading]:
        if line not in self._readings:
            # The grammar searches a line again from each of its commas.
            words = split_words(line[:MAX_LINE])
            self._searched += len(words) * min(1 + sum(w.is_mark for w in words), MAX_PARTS)
        return self.grammar(line)

    def note_loose(self, line: str) -> None:
        is_a_cancel = line.lower().startswith("cancel")
        self._loose += max(len(line), _LEAST_FOR_A_CANCEL if is_a_cancel else _LEAST_FOR_A_LINE)

    @property
    def is_spent(self) -> bool:
        return self._loose >= _MOST_LOOSE_CHARACTERS or self._searched > _MOST_SEARCHED_WORDS

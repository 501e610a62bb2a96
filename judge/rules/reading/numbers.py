"""Reads a number, in digits or as a word."""

import re

from judge.rules.reading.names import is_misspelling

NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six",
    "seven", "eight", "nine", "ten", "eleven", "twelve",
)  # fmt: skip
ORDINAL_WORDS = tuple("first second third fourth fifth sixth seventh eighth ninth tenth".split())
_DIGITS = re.compile(r"([0-9]{1,9})(?:st|nd|rd|th)?")
# Words in their own right, each one letter away from a number.
_LOOKALIKES = {"there", "thee", "threw", "tree", "seen", "sever", "eighty", "elven"}


def from_digits(typed: str) -> int | None:
    digits = _DIGITS.fullmatch(typed)
    return int(digits[1]) if digits else None


def from_misspelling(typed: str) -> int | None:
    """As with keywords, a slip is forgiven only in a long word, and not in its first letter."""
    for number, word in enumerate(() if typed in _LOOKALIKES else NUMBER_WORDS):
        if len(word) >= 5 and typed[0] == word[0] and is_misspelling(typed, word):
            return number
    return None

"""Lists, counts and hints in plain English."""

from collections.abc import Iterable
from difflib import get_close_matches


def listing(words: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def count_of(count: int, one: str, many: str | None = None) -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def nearest(wrong: str, known: Iterable[str]) -> str | None:
    by_lower = {word.lower(): word for word in known}
    found = get_close_matches(wrong.lower()[:100], by_lower, n=1)
    return by_lower[found[0]] if found else None


def hint(wrong: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of the known words, and all of them if they are few."""
    by_lower = {word.lower(): word for word in known}
    meant = nearest(wrong, by_lower.values())
    sentences = [f'Did you mean "{meant}"?'] if meant else []
    if 0 < len(by_lower) <= 20:
        sentences.append(f"Expected {listing(by_lower.values(), 'or')}.")
    return " ".join(sentences) or "Check the spelling."


FILTERS = {
    "listing": listing,
    "count_of": count_of,
    "thousands": "{:,}".format,
    "possessive": possessive,
}
"""As templates know them."""

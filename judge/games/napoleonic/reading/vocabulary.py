"""The names that a seat's line may use, beyond those of the scenario."""

from functools import lru_cache
from itertools import pairwise

from rapidfuzz import fuzz

from judge.games.napoleonic.view import View
from judge.rules.reading.names import Names, cached_names
from judge.rules.reading.pieces import Pieces
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.splits import Vocabulary
from judge.rules.reading.words import folded_words, split_words

_TELLING = {"is", "was", "are", "were", "has", "had", "looks"}
# The reader skips these, and yet `Davout Ulm` is a march where `Davout in Ulm` is not.
_WHEREABOUTS = {"in", "at", "and", "("}
_SHIPS = ("fle", "squ", "ship")
_PURPOSES = {("for", "cp"), ("as", "cp"), ("for", "event"), ("as", "event")}
_NEARLY_THE_SAME = 85


def vocabulary(view: View, line: str) -> Vocabulary:
    scenario = view.scenario
    words = [word.folded for word in split_words(line[:MAX_LINE])]
    own = tuple((name, tuple(scenario.generals[name].aliases)) for name in view.own_generals)
    names: dict[str, Names] = scenario.vocabulary | {"OWN": cached_names("general of yours", own)}
    if _TELLING.isdisjoint(words):
        if any(word.startswith(_SHIPS) for word in words):
            names["BERTH"] = names["PLACE"]
        if _WHEREABOUTS.isdisjoint(words):
            names["GOAL"] = scenario.duchy_names
    if titles := _titles_in(view, words):
        names["TITLE"] = cached_names("card in your hand", titles)
    return names


def pieces(view: View) -> Pieces:
    return Pieces(view.own_generals, ("GENERAL",), view.scenario.duchy_names)


def held_titles(view: View) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """With their aliases. Only held cards have titles, so that no query can tell of any other."""
    held = (view.scenario.cards[n].title for secret in view.secrets.values() for n in secret.hand)
    return tuple((title, (title.removeprefix("A "),)) for title in dict.fromkeys(held))


def _titles_in(view: View, words: list[str]) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """Part of a title counts only in a line about cards: `I will play in the morning` is talk."""
    is_a_play = "arm" in words[:2] or not _PURPOSES.isdisjoint(pairwise(words))
    is_about_cards = is_a_play and not any(map(str.isdigit, words))
    letters = "".join(words)
    return tuple(
        (title, aliases)
        for title, aliases in held_titles(view)
        if is_about_cards or _holds(letters, _letters_of(title))
    )


@lru_cache(maxsize=256)
def _letters_of(title: str) -> str:
    return "".join(folded_words(title.removeprefix("A ").removeprefix("The ")))


def _holds(letters: str, title: str) -> bool:
    compare = fuzz.partial_ratio if len(letters) >= len(title) else fuzz.ratio
    return compare(title, letters) >= _NEARLY_THE_SAME

"""Finds the names that a player gives to his armies and units."""

import re
from collections.abc import Iterator

from judge.games.dragon_king.figures import ARMY_NAMES, LONGEST_TITLE
from judge.games.dragon_king.reading.vocabulary import is_known, spot_of
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import Spot
from judge.rules.reading.words import folded_words

_PIECE = rf"(?:(?:{'|'.join(ARMY_NAMES)})(?: army)?|army(?: [1-8])?|[UF][0-9]+)"
_CALLED = r"(?:called|named|known as)"
_RENAMING = re.compile(
    rf"(?i)\b(?:(?P<verb>rename|name|call|christen) (?:my |the |our )?{_PIECE}"  # Call my Red army
    rf"|{_PIECE} (?:is|are|will be|shall be)(?: now| to be)?(?= {_CALLED} ))"  # U3 is now called
)
_IN_QUOTES = r'["“”„](?P<name>[^"“”;]{0,80})["“”]'
_FULL_STOP = r"(?<!\bSt)\.(?: |$)"
_BARE = r'(?P<name>[^,;!?()"“”]{2,80}?)' + rf"(?= (?:at|for|in|with) | ?[,;!?(]|{_FULL_STOP}|$)"
# The three ways in which a name follows its piece: `"Wasps"`, `called Wasps` and `to Wasps`.
_QUOTED = re.compile(rf"(?i),? ?(?:{_CALLED} |(?P<link>to|as|[:=-]) )?{_IN_QUOTES}")
_INTRODUCED = re.compile(rf"(?i),? (?:to be )?{_CALLED} {_BARE}")
_UNMARKED = re.compile(rf"(?i)(?: to| as| ?[:=-])? {_BARE}")

_ALLOWED = re.compile(r"[^\W_](?:[^\W_]|[ '’&.-])*")
_LIKE_A_NUMBER = re.compile(r"[A-Za-z]?[0-9 ]+")


def checked_title(view: View, title: str) -> str:
    if title and (len(title) > LONGEST_TITLE or not _ALLOWED.fullmatch(title)):
        raise Illegal(f"A name has up to {LONGEST_TITLE} letters, digits and spaces.")
    if title and (is_known(view, title) or _LIKE_A_NUMBER.fullmatch(title)):
        raise Illegal(f'"{title}" already means something here. Choose another name.')
    return title


def titles_in(view: View, text: str) -> Iterator[Spot]:
    """Those that follow a piece or a city."""
    for renaming in _RENAMING.finditer(text):
        if found := _new_name(text, renaming):
            yield spot_of(found, "title", found["name"].strip())
    cities = "|".join(re.escape(city.name) for city in view.scenario.cities.values())
    for lead in re.finditer(rf"(?i)\b(?:{_PIECE}|(?:at|in) (?:{cities}))\b", text):
        if spot := title_at(view, text, lead.end()):
            yield spot


def title_at(view: View, text: str, at: int) -> Spot | None:
    quoted = _QUOTED.match(text, at)
    found = quoted or _INTRODUCED.match(text, at)
    # In `Red to "Yew"` or `Red: "hold"` the quotes make no name.
    if not found or (quoted and quoted["link"]):
        return None
    if not _is_a_name(found["name"], is_expected=bool(quoted)) or is_known(view, found["name"]):
        return None
    return spot_of(found, "title", found["name"].strip())


def _new_name(text: str, renaming: re.Match[str]) -> re.Match[str] | None:
    at, verb = renaming.end(), (renaming["verb"] or "").lower()
    if found := _QUOTED.match(text, at):
        return found
    if (found := _INTRODUCED.match(text, at)) and _is_a_name(found["name"]):
        return found
    found = _UNMARKED.match(text, at)
    return found if found and _is_a_name(found["name"], is_expected=verb == "rename") else None


def _is_a_name(words: str, *, is_expected: bool = False) -> bool:
    """In "Call Red back" there is none. One that is expected needs no capitals, if it is short."""
    typed = [word for word in words.split() if word not in ("of", "the", "and")]
    if not typed or "to" in folded_words(words):
        return False
    is_capitalised = all(not word[0].islower() for word in typed) and not words.isupper()
    return is_capitalised or (is_expected and len(typed) <= 3 and " and " not in words.lower())

"""Finds the words that a player has made up: upgrades with their prices, and names for his troops.

Neither reader could know them, so each is given a stretch of them as one word.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from judge.games.dragon_king.catalogue import UPGRADE, Catalogue, wishes_in
from judge.games.dragon_king.figures import ARMY_NAMES, CASTER_COSTS, LONGEST_TITLE
from judge.games.dragon_king.reading.kinds import formal_names, spellings
from judge.games.dragon_king.reading.vocabulary import ARMIES
from judge.games.dragon_king.troops import FLYING
from judge.games.dragon_king.view import View
from judge.rules.dice import slug
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import Spot
from judge.rules.reading.words import folded_words

EXTRA, TITLE = "extra", "title"

_STOCK = (FLYING.name, *CASTER_COSTS)
_PIECE = rf"(?:(?:{'|'.join(ARMY_NAMES)})(?: army)?|army(?: [1-8])?|[UF][0-9]+)"
_PRICED = r"[^\W\d_][^\d()+,;:.\"]{1,40}? ?(?:\([-+−–] ?[0-9]{1,2}\)|(?<= )[-+−–][0-9]{1,2}\b)"
_BRACKET = re.compile(r" ?[(\[](?P<words>[^()\[\]]{2,160})[)\]]")
_PRICE_FIRST = re.compile(r"(?<![^ ,])([-+−–][0-9]{1,2}) ([^\W\d_][^,]*)")
_WITH = re.compile(rf"(?i),? (?:(?:with|and|\+) )?(?P<words>{_PRICED})")
_ANY_STOCK = rf"(?:{'|'.join(_STOCK)})s?"
_PASSED = re.compile(
    rf"(?i) (?:(?:x ?[0-9]+|[0-9]+ ?x|(?:with |\+ ?)?{_ANY_STOCK})\b|\((?:{_ANY_STOCK}[ ,]*)+\))"
)
_CALLED = r"(?:called|named|known as)"
_IN_QUOTES = r"[\"“”„](?P<words>[^\"“”;]{0,80})[\"“”]"
_QUOTED = re.compile(rf"(?i),? ?(?:{_CALLED} |to |as |[:=-] )?{_IN_QUOTES}")
_BARE = r"(?P<words>[^,;!?()\"“”]{2,80}?)(?= (?:at|for|in|with) | ?[,;!?(]|(?<!\bSt)\.(?: |$)|$)"
_UNQUOTED = re.compile(rf"(?i),? (?:to be )?{_CALLED} {_BARE}")
_RENAMING = re.compile(
    rf"(?i)\b(?:(?P<verb>rename|name|call|christen) (?:my |the |our )?{_PIECE}"
    rf"|{_PIECE} (?:is|are|will be|shall be)(?: now| to be)?(?= {_CALLED} ))"
)
_NEW_NAME = re.compile(rf"(?i)(?: to| as| ?[:=-])? {_BARE}")
_SMALL_WORDS = ("of", "the", "and")
_SOUND_TITLE = re.compile(r"[^\W_](?:[^\W_]|[ '’&.-])*")


def own_words(view: View, text: str) -> list[Spot]:
    spots: list[Spot] = []
    for spot in sorted([*_beside_kinds(view, text), *_titles(view, text)]):
        if not spots or spot.start >= spots[-1].end:
            spots.append(spot)
    return spots


def checked_title(view: View, title: str) -> str:
    if title and (len(title) > LONGEST_TITLE or not _SOUND_TITLE.fullmatch(title)):
        raise Illegal(f"A name has up to {LONGEST_TITLE} letters, digits and spaces.")
    if title and (_is_known(view, title) or re.fullmatch(r"[A-Za-z]?[0-9 ]+", title)):
        raise Illegal(f'"{title}" already means something here. Choose another name.')
    return title


def kinds_named(view: View, text: str) -> list[re.Match[str]]:
    return list(_kinds(view.scenario.catalogue).finditer(text))


@lru_cache(maxsize=8)
def _kinds(catalogue: Catalogue) -> re.Pattern[str]:
    names = {name for each in spellings(catalogue).values() for name in each}
    return re.compile(rf"\b(?:{_any_of(names)})\b", re.IGNORECASE)


@lru_cache(maxsize=8)
def _listed(catalogue: Catalogue) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The scenario's own upgrades need no price: those before a kind, and those after it."""
    names = _any_of({u.name for u in catalogue.upgrades.values() if u.name not in _STOCK})
    kind = _kinds(catalogue).pattern
    return (
        re.compile(rf"(?i)\b(?P<words>{names}) (?:{FLYING.name} )?$"),
        re.compile(rf"(?i) (?:with |and |\+ ?)?(?P<words>{names})\b(?! {kind})"),
    )


def _any_of(names: set[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=lambda n: (-len(n), n)))) or "(?!)"


def _beside_kinds(view: View, text: str) -> Iterator[Spot]:
    before, after = _listed(view.scenario.catalogue)
    for kind in kinds_named(view, text):
        at = kind.start()
        while found := before.search(text, max(0, at - 60), at):
            yield Spot(*found.span("words"), EXTRA, found["words"])
            at = found.start()
        at = kind.end()
        while True:
            if spot := _extra(view, text, at, after) or _title(view, text, at):
                yield spot
                at = spot.end
            elif passed := _PASSED.match(text, at):
                at = passed.end()
            else:
                break


def _extra(view: View, text: str, at: int, listed: re.Pattern[str]) -> Spot | None:
    kinds = _kinds(view.scenario.catalogue)
    for pattern in (_BRACKET, _WITH, listed):
        if not (found := pattern.match(text, at)):
            continue
        words = found["words"]
        words = _PRICE_FIRST.sub(r"\2 \1", words) if _PRICE_FIRST.match(words) else words
        wishes = list(wishes_in(words))
        is_all = re.fullmatch(r"(?i)(?:[ ,&]|and|with)*", UPGRADE.sub("", words))
        # In "Scouts please +2 Hordes" the figure is no price.
        is_a_count = pattern is _WITH and (
            kinds.match(text, found.end() + 1) or kinds.search(words)
        )
        is_news = any(price is not None or name.title() not in _STOCK for name, price in wishes)
        is_news |= len(wishes) > 1
        if is_all and is_news and not is_a_count and all(_is_an_upgrade(view, *w) for w in wishes):
            said = (name if price is None else f"{name} {price:+}" for name, price in wishes)
            return _spot(found, EXTRA, ", ".join(said))
    return None


def _is_an_upgrade(view: View, name: str, price: int | None) -> bool:
    if slug(name) in view.scenario.catalogue.upgrades:
        return True
    words = folded_words(name)
    if _kinds(view.scenario.catalogue).fullmatch(name) or any(
        _is_known(view, word) for word in words
    ):
        return False
    is_a_title = name.istitle() and view.stage != "battles" and not kinds_named(view, name)
    is_a_pace = not {"force", "forced", "march"}.isdisjoint(words)
    return not is_a_pace and (price is not None or is_a_title)


def _titles(view: View, text: str) -> Iterator[Spot]:
    for lead in _RENAMING.finditer(text):
        found = _QUOTED.match(text, lead.end()) or _UNQUOTED.match(text, lead.end())
        bare = _NEW_NAME.match(text, lead.end())
        if found and (found.re is _QUOTED or _is_a_name(found["words"])):
            yield _spot(found, TITLE, found["words"].strip())
        elif bare and _is_a_name(bare["words"], (lead["verb"] or "").lower() == "rename"):
            yield _spot(bare, TITLE, bare["words"].strip())
    places = "|".join(map(re.escape, (city.name for city in view.scenario.cities.values())))
    for lead in re.finditer(rf"(?i)\b(?:{_PIECE}|(?:at|in) (?:{places}))\b", text):
        if spot := _title(view, text, lead.end()):
            yield spot


def _title(view: View, text: str, at: int) -> Spot | None:
    found = _QUOTED.match(text, at) or _UNQUOTED.match(text, at)
    if not found or not found["words"] or _is_known(view, found["words"]):
        return None
    # In `Red to "Yew"` or `Red: "hold"` the quotes make no name.
    is_led = found.re is _QUOTED and re.match(r"(?i),? ?(to|as|[:=-]) ", found[0])
    if is_led or not _is_a_name(found["words"], is_sure=found.re is _QUOTED):
        return None
    return _spot(found, TITLE, found["words"].strip())


def _is_a_name(words: str, is_sure: bool = False) -> bool:
    """In "Call Red back" there is none."""
    typed = [word for word in words.split() if word not in _SMALL_WORDS]
    if not typed or "to" in folded_words(words):
        return False
    is_capitalised = all(not word[0].islower() for word in typed) and not words.isupper()
    return is_capitalised or (is_sure and len(typed) <= 3 and " and " not in words.lower())


def _is_known(view: View, text: str) -> bool:
    known = (view.scenario.places, ARMIES, formal_names(view.scenario.catalogue))
    return any(names.find(text) for names in known) or slug(text) in map(slug, view.seats)


def _spot(found: re.Match[str], kind: str, value: str) -> Spot:
    return Spot(found.end() - len(found[0].lstrip()), found.end(), kind, value)

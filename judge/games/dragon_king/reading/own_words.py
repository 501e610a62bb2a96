"""Finds the words that a player has made up: upgrades with their prices, and names for his troops.

Neither reader could know them, so each is given a stretch of them as one word.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from judge.games.dragon_king.catalogue import LETTER, SIGN, UPGRADE, Catalogue, wishes_in
from judge.games.dragon_king.reading.kinds import any_kind, any_of
from judge.games.dragon_king.reading.titles import title_at, titles_in
from judge.games.dragon_king.reading.vocabulary import is_known, spot_of
from judge.games.dragon_king.troops import FLYING, STOCK_UPGRADES
from judge.games.dragon_king.view import View
from judge.rules.dice import slug
from judge.rules.prose.shapes import Spot
from judge.rules.reading.words import folded_words

# After a kind of unit: `(Offensive +2, Fear +2)`, or `with Offensive +2`.
_BRACKETED = re.compile(r" ?[(\[](?P<words>[^()\[\]]{2,160})[)\]]")
_NAME = LETTER + r'[^\d()+,;:."]{1,40}?'
_PRICE = rf"(?:\({SIGN} ?[0-9]{{1,2}}\)|(?<= ){SIGN}[0-9]{{1,2}}\b)"
_RUN_ON = re.compile(rf"(?i),? (?:(?:with|and|\+) )?(?P<words>{_NAME} ?{_PRICE})")
_PRICE_FIRST = re.compile(rf"(?<![^ ,])(?P<price>{SIGN}[0-9]{{1,2}}) (?P<name>{LETTER}[^,]*)")
_ONLY_JOINERS = re.compile(r"(?i)(?:[ ,&]|and|with)*")

# What the readers follow unaided: `x2`, `with Flying` and `(Flying, Wizardling)`.
_COUNT = r"x ?[0-9]+|[0-9]+ ?x"
_STOCK = rf"(?:{'|'.join(STOCK_UPGRADES)})s?"
_ORDINARY = re.compile(rf"(?i) (?:(?:{_COUNT}|(?:with |\+ ?)?{_STOCK})\b|\((?:{_STOCK}[ ,]*)+\))")


def own_words(view: View, text: str) -> list[Spot]:
    spots: list[Spot] = []
    for spot in sorted([*_beside_kinds(view, text), *titles_in(view, text)]):
        if not spots or spot.start >= spots[-1].end:
            spots.append(spot)
    return spots


@lru_cache(maxsize=8)
def _listed(catalogue: Catalogue) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The scenario's own upgrades need no price: those before a kind, and those after it."""
    names = any_of({u.name for u in catalogue.upgrades.values() if u.name not in STOCK_UPGRADES})
    kind = any_kind(catalogue).pattern
    return (
        re.compile(rf"(?i)\b(?P<words>{names}) (?:{FLYING.name} )?$"),
        re.compile(rf"(?i) (?:with |and |\+ ?)?(?P<words>{names})\b(?! {kind})"),
    )


def _beside_kinds(view: View, text: str) -> Iterator[Spot]:
    before, after = _listed(view.scenario.catalogue)
    for kind in any_kind(view.scenario.catalogue).finditer(text):
        at = kind.start()
        while found := before.search(text, max(0, at - 60), at):
            yield Spot(*found.span("words"), "extra", found["words"])
            at = found.start()
        at = kind.end()
        while True:
            if spot := _upgrades_at(view, text, at, after) or title_at(view, text, at):
                yield spot
                at = spot.end
            elif ordinary := _ORDINARY.match(text, at):
                at = ordinary.end()
            else:
                break


def _upgrades_at(view: View, text: str, at: int, listed: re.Pattern[str]) -> Spot | None:
    kinds = any_kind(view.scenario.catalogue)
    for pattern in (_BRACKETED, _RUN_ON, listed):
        if not (found := pattern.match(text, at)):
            continue
        words = found["words"]
        # In "Scouts please +2 Hordes" the figure is no price.
        if pattern is _RUN_ON and (kinds.match(text, found.end() + 1) or kinds.search(words)):
            continue
        if upgrades := _as_upgrades(view, words):
            return spot_of(found, "extra", upgrades)
    return None


def _as_upgrades(view: View, words: str) -> str | None:
    """Like `Offensive +2, Flying`. None unless they are all upgrades, and new to the readers."""
    if _PRICE_FIRST.match(words):
        words = _PRICE_FIRST.sub(r"\g<name> \g<price>", words)
    wishes = list(wishes_in(words))
    are_stock = all(price is None and name.title() in STOCK_UPGRADES for name, price in wishes)
    if (are_stock and len(wishes) < 2) or not _ONLY_JOINERS.fullmatch(UPGRADE.sub("", words)):
        return None
    if not all(_is_an_upgrade(view, name, price) for name, price in wishes):
        return None
    return ", ".join(name if price is None else f"{name} {price:+}" for name, price in wishes)


def _is_an_upgrade(view: View, name: str, price: int | None) -> bool:
    if slug(name) in view.scenario.catalogue.upgrades:
        return True
    words, kinds = folded_words(name), any_kind(view.scenario.catalogue)
    is_a_pace = not {"force", "forced", "march"}.isdisjoint(words)
    if is_a_pace or kinds.fullmatch(name) or any(is_known(view, word) for word in words):
        return False
    lacks_only_its_price = name.istitle() and view.stage != "battles" and not kinds.search(name)
    return price is not None or lacks_only_its_price

"""Reads the kinds of unit and the upgrades that a scenario adds to the catalogue."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from judge.errors import Refusal
from judge.games.dragon_king.catalogue import Catalogue
from judge.games.dragon_king.figures import ARMY_LIMIT, FOOT_MOVE
from judge.games.dragon_king.troops import CLASSES, TROOPS, TroopType, Upgrade
from judge.rules.dice import slug
from judge.rules.faults import Faults
from judge.rules.wording import hint, listing

# For each word: the field that it sets, and the values that the judge's dice can work with.
_FIGURES: dict[str, tuple[str, Sequence[int | str]]] = {
    "cost": ("cost", range(1, ARMY_LIMIT + 1)),
    "strength": ("sp", (6, 12, 18, 24)),
    "courage": ("courage", range(2, 7)),
    "armour": ("armour", range(1, 7)),
    "hits on": ("hit", range(2, 7)),
    "class": ("fights", CLASSES),
    "move": ("move", range(1, 7)),
    "recon": ("recon", range(10)),
}
_OTHER_SPELLINGS = {"points": "cost", "sp": "strength", "armor": "armour", "hit": "hits on"}
_FLAGS = ("mounted", "flying")
_FACT = re.compile(r"(?P<word>.+?)(?:[ :=]+(?P<value>[0-9]{1,3}|[abc])\+?)?")
_USUAL = {"fights": "C", "move": FOOT_MOVE, "recon": 0}


def add_sort(catalogue: Catalogue, name: str, facts: Sequence[str]) -> None:
    """One with the name of a stock kind changes that kind."""
    name = next((each for each in catalogue.sorts if slug(each) == slug(name)), name)
    if name in catalogue.sorts and catalogue.sorts[name] != TROOPS.get(name):
        raise Refusal(f"{name} is listed twice.")
    if name not in catalogue.sorts and slug(name) in map(slug, TROOPS):
        raise Refusal(f"{name} is a stock unit with an upgrade. Give yours another name.")
    like = [fact for fact in facts if fact.lower().startswith("like ")]
    model = catalogue.troop(like[0][5:]) if like else catalogue.sorts.get(name)
    given = (asdict(model) if model else _USUAL) | _figures([f for f in facts if f not in like])
    if lacking := [word for word, (field, _) in _FIGURES.items() if field not in given]:
        raise Refusal(f'{name} needs its {listing(lacking)}, or "like" and a kind to copy.')
    catalogue.sorts[name] = TroopType(**given | {"name": name, "sort": name})


def add_upgrade(catalogue: Catalogue, name: str, facts: Sequence[str]) -> None:
    """One with the name of a stock upgrade changes its price."""
    price = re.fullmatch(r"(?:cost )?([-+]?[0-9]{1,2})", re.sub("[−–]", "-", facts[0].lower()))
    if price is None:
        raise Refusal(f'an upgrade starts with its price, like "{name}: +2".')
    if len(re.split("[ '’-]", name)) > 4 or re.search(r"(?i)\b(and|with)\b", name):
        raise Refusal('an upgrade\'s name has at most four words, and no "and" or "with".')
    stock = Catalogue().upgrades.get(slug(name))
    if catalogue.upgrades.get(slug(name)) != stock:
        raise Refusal(f"{name} is listed twice.")
    changes = {**(stock.changes if stock else {}), **_figures(facts[1:])}
    if "cost" in changes:
        raise Refusal("an upgrade has only one price.")
    catalogue.upgrades[slug(name)] = Upgrade(stock.name if stock else name, int(price[1]), changes)


def _figures(facts: Sequence[str]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    with Faults() as faults:
        for parts in filter(None, (_FACT.fullmatch(fact.lower()) for fact in facts)):
            word, typed = _OTHER_SPELLINGS.get(parts["word"], parts["word"]), parts["value"] or ""
            if word in _FLAGS and not typed:
                given[word] = True
            elif word not in _FIGURES:
                known = [*_FIGURES, *_FLAGS]
                faults.add(f'"{parts[0][:40]}" is no figure of a unit. {hint(word, known)}')
            else:
                field, values = _FIGURES[word]
                given[field] = int(typed) if typed.isdigit() else typed.upper()
                if given[field] not in values:
                    faults.add(f"{word} must be {_allowed(values)}.")
    return given


def _allowed(values: Sequence[int | str]) -> str:
    is_a_range = isinstance(values, range)
    return f"from {values[0]} to {values[-1]}" if is_a_range else listing(values, "or")

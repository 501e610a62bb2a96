"""Follows an army list from left to right: "2 Scouts, Heavy Foot x3 (12) = 16 points"."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from judge.errors import Refusal
from judge.games.dragon_king.catalogue import Catalogue
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import Step

_PARTS = ("count", "wings", "troop", "caster", "price", "extra", "title")
_SITES = ("army", "city")
_JOINERS = (",", "and")
_IN_DOUBT = re.compile(
    r"\b(?:for|to) troop"  # Dictated, "for Scouts" and "to Scouts" may be four and two.
    r"|troop (?:count )?(?:extra )+(?:wings )?troop"  # The upgrade may be either kind's.
    r"|^(?:(?!troop).)*title|(?:army|city) title"  # The name is no unit's.
)


class Item(Struct):
    catalogue: Catalogue
    count: str = ""
    wings: str = ""
    troop: str = ""
    caster: str = ""
    price: str = ""
    extra: str = ""
    title: str = ""

    def takes(self, part: str, value: str) -> bool:
        """False if it has that part already."""
        if part == "extra":
            self.extra = f"{self.extra} ({value})".strip()
        elif getattr(self, part):
            return False
        else:
            setattr(self, part, value)
        return True

    @property
    def kind(self) -> str:
        return " ".join(filter(None, (self.wings, self.troop, self.caster, self.extra)))

    @property
    def each(self) -> int:
        try:
            return self.catalogue.troop(self.kind).cost
        except Refusal as refusal:
            raise Illegal(str(refusal)) from None

    @property
    def cost(self) -> int:
        return int(self.count or 1) * self.each

    @property
    def text(self) -> str:
        return f"{self.count or 1} {self.kind}" + f' "{self.title}"' * bool(self.title)


def items_in(catalogue: Catalogue, steps: Sequence[Step]) -> list[Item]:
    """Empty if any part is in doubt, or if an army or a city divides the list."""
    if _IN_DOUBT.search(" ".join(step.label for step in steps)):
        return []
    wanted = (*_PARTS, *_SITES, *_JOINERS, "note")
    steps = [step for step in _plainer(steps) if step.label in wanted]
    troops = [at for at, step in enumerate(steps) if step.label == "troop"]
    if not troops or any(step.label in _SITES for step in steps[troops[0] : troops[-1]]):
        return []
    items, sums = [Item(catalogue)], []
    for at, (label, word, value) in enumerate(steps):
        item, following = items[-1], [step.label for step in steps[at + 1 : at + 2]]
        leads = following in (["troop"], ["wings"]) or (label, following) == ("count", ["caster"])
        is_bracketed = at > 0 and steps[at - 1].word == "("
        if label in (*_JOINERS, *_SITES):
            # It is the end of the item before, in a list that has been cut at a bracket.
            if item.count and not item.troop and label in _JOINERS:
                return []
            items += [Item(catalogue)] if item.troop and word != ")" else []
        elif label == "price" and (item.price or not (item.troop or leads)):
            sums.append(value)
        elif label == "count" and item.troop and not leads and (item.count or is_bracketed):
            if not _takes_figure(items, value):
                return []
        elif label in _PARTS:
            if item.troop and (label == "troop" or (leads and label not in ("caster", "title"))):
                items.append(item := Item(catalogue))
            if not item.takes(label, value) or [label, *following] == ["troop", "troop"]:
                return []
    items = [item for item in items if item != Item(catalogue)]
    return items if _are_plain(items, sums) else []


def _takes_figure(items: Sequence[Item], figure: str) -> bool:
    """One that comes after the kind is a price or a count. "Scouts (2)" could be either."""
    item = items[-1]
    is_a_price = int(figure) in (item.each, item.cost, sum(i.cost for i in items))
    if item.count:
        return is_a_price
    if is_a_price:
        raise Illegal(f'Is {figure} the price, or how many? Write how many first: "{item.text}".')
    item.count = figure
    return True


def _plainer(steps: Sequence[Step]) -> Iterator[Step]:
    for at, step in enumerate(steps):
        first, second = [*(each.label for each in steps[at + 1 : at + 3]), "", ""][:2]
        adds_an_upgrade = first in ("wings", "caster") and second != "troop"
        if step.label == "count" and first in ("coin", "on"):
            yield step._replace(label="price")
        elif not (step.word == "+" and adds_an_upgrade):
            yield step


def _are_plain(items: Sequence[Item], sums: Sequence[str]) -> bool:
    """With no count, a price may be how many are wanted: "12 points of Scouts"."""
    if not all(item.troop for item in items):
        return False
    total = str(sum(item.cost for item in items))
    return all(
        item.count or (item.price in ("", str(item.cost), total) and set(sums) <= {total})
        for item in items
    )

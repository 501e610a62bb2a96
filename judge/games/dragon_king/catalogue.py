"""What a scenario has for sale: the stock units and upgrades, and its own."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from judge.errors import Refusal
from judge.games.dragon_king.figures import (
    ARMY_LIMIT,
    CASTER_COSTS,
    GARRISON_POINTS,
    MOST_UPGRADES,
    USUAL_GARRISON,
)
from judge.games.dragon_king.troops import (
    BASIC,
    CASTERS,
    FLYING,
    TROOPS,
    TroopType,
    Upgrade,
    upgraded,
)
from judge.rules.dice import slug
from judge.rules.wording import capitalised, hint

LETTER, SIGN = r"[^\W\d_]", "[-+−–]"
_NAME = rf"(?P<name>{LETTER}{{2,20}}(?:[ '’-]{LETTER}{{1,20}}){{0,3}}?)"
_PRICE = rf"[ ,:]{{0,2}}\(?(?P<price>{SIGN} ?[0-9]{{1,2}})(?: ?(?:pts?|points?))?\)?"
_END_OF_ITEM = r"(?= ?(?:[,&)]|and |$))"
UPGRADE = re.compile(f"{_NAME}(?:{_PRICE}|{_END_OF_ITEM})", re.IGNORECASE)
_STOCK = re.compile(
    rf"(?P<wings>{FLYING.name} )?(?P<sort>.+?)(?P<magic> (?:{'|'.join(CASTER_COSTS)}))?",
    re.IGNORECASE,
)

Wish = tuple[str, int | None]
"""An upgrade's name, and its price if that was given."""


def wishes_in(text: str) -> Iterator[Wish]:
    for found in UPGRADE.finditer(re.sub(r"(?i)\b(and|with) ", ", ", text)):
        price = re.sub("[−–]", "-", found["price"] or "").replace(" ", "")
        yield found["name"], int(price) if price else None


@dataclass(eq=False)
class Catalogue:
    sorts: dict[str, TroopType] = field(
        default_factory=lambda: {troop.name: TROOPS[troop.name] for troop in BASIC}
    )
    upgrades: dict[str, Upgrade] = field(
        default_factory=lambda: {slug(each.name): each for each in (FLYING, *CASTERS)}
    )
    """By slug."""

    @property
    def garrison_kinds(self) -> list[str]:
        cheap = (name for name, troop in self.sorts.items() if troop.cost <= GARRISON_POINTS)
        return list(dict.fromkeys([*cheap, USUAL_GARRISON]))

    def guards(self, kind: str) -> int:
        """How many units of this kind make a garrison."""
        return max(1, GARRISON_POINTS // self.sorts[kind].cost)

    def troop(self, kind: str) -> TroopType:
        """From its whole name, such as `Flying Scouts (Venomous +3)`."""
        if kind in self.sorts:
            return self.fitted(kind, ())
        head, _, brackets = (part.strip() for part in kind.partition("("))
        by_slug = {slug(name): name for name in self.sorts}
        wishes = list(wishes_in(brackets))
        if slug(head) not in by_slug and (parts := _STOCK.fullmatch(head)):
            head = parts["sort"]
            wishes += [(each.strip(), None) for each in parts.group("wings", "magic") if each]
        if slug(head) not in by_slug:
            raise Refusal(f'there is no kind of unit "{head[:40]}". {hint(head, self.sorts)}')
        return self.fitted(by_slug[slug(head)], wishes)

    def fitted(self, sort: str, wishes: Iterable[Wish]) -> TroopType:
        upgrades = {slug(name): self._upgrade(sort, name, price) for name, price in wishes}
        if sum(upgrade.name in CASTER_COSTS for upgrade in upgrades.values()) > 1:
            raise Refusal("A unit can be a Spellcaster or a Wizardling, but not both.")
        if len(upgrades) > MOST_UPGRADES:
            raise Refusal(f"A unit can have {MOST_UPGRADES} upgrades at most.")
        troop = upgraded(self.sorts[sort], list(upgrades.values()))
        if not 1 <= troop.cost <= ARMY_LIMIT:
            raise Refusal(f"{troop.name} would cost {troop.cost}: a unit costs 1 to {ARMY_LIMIT}.")
        return troop

    def _upgrade(self, sort: str, name: str, price: int | None) -> Upgrade:
        if listed := self.upgrades.get(slug(name)):
            if price not in (None, listed.cost):
                raise Refusal(f"Here {listed.name} costs {listed.cost:+}, not {price:+}.")
            return listed
        if price is None:
            raise Refusal(
                f"Give an upgrade with its price, as in {sort} ({name} +2), or the unit's own "
                f'name in quotes, as in {sort} "{name}".'
            )
        return Upgrade(capitalised(name), price)

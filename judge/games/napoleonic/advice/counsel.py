"""What a caretaker knows while it thinks about one nation."""

from collections.abc import Sequence
from typing import TypeVar

from judge.games.napoleonic.view import View
from judge.rules.dice import Dice, slug

T = TypeVar("T")


class Counsel:
    def __init__(self, view: View, nation: str, dice: Dice) -> None:
        b = view.board
        self.view, self.b, self.nation, self._dice = view, b, nation, dice
        self.record, self.power = b.scenario.nations[nation], b.powers[nation]
        self.hand, self.standing = view.secrets[nation].hand, view.secrets[nation].standing
        self.foes = [other for other in b.powers if b.at_war(nation, other)]
        self._whims = 0

    def _label(self, about: str) -> str:
        self._whims += 1
        return f"{slug(self.nation)}/{about}/{self._whims}"

    def chance(self, percent: int, about: str) -> bool:
        return self._dice.roll(100, self._label(about)) <= percent

    def pick(self, items: Sequence[T], about: str) -> T:
        return self._dice.choose(items, self._label(about))

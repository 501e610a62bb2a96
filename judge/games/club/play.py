"""A phase while it is being played."""

from collections import Counter as Tally
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from judge.games.club.facts import Facts, Worked, failed
from judge.games.club.formulas.formula import Occasion
from judge.games.club.formulas.working import Working
from judge.games.club.scenario import Scenario
from judge.games.club.state import World
from judge.games.club.values import Thing, stored
from judge.rules.dice import Dice, slug
from judge.rules.events import Event

MOST_EVENTS = 20_000
Audience = tuple[str, ...] | None
Fire = Callable[["Play", str, Mapping[str, Any]], None]


class Play(Facts):
    def __init__(self, scenario: Scenario, world: World, dice: Dice, stem: str, fire: Fire) -> None:
        """`stem` starts each roll's label. `fire` applies the rules of a moment."""
        super().__init__(scenario, world)
        self.events: list[Event] = []
        self.signals: dict[str, tuple[str, Thing | None]] = {}
        """Effects such as "stop", each with the rule that gave it and any side that it names."""
        self.chain: list[str] = []
        self.garrisons: dict[tuple[str, str | None], Worked] = {}
        self._dice, self._stem, self._fire = dice, stem, fire
        self._rolled: Tally[str] = Tally()

    def fire(self, moment: str, **names: Any) -> None:
        self._fire(self, moment, names)

    @contextmanager
    def listening(self) -> Iterator[dict[str, tuple[str, Thing | None]]]:
        outer, self.signals = self.signals, {}
        yield self.signals
        self.signals = outer

    def roll(self, sides: int, occasion: Occasion) -> int:
        """In fog even a label could give a position away, so all the dice are hidden."""
        label = f"{self._stem}/{occasion.label}".rstrip("/")
        self._rolled[label] += 1
        self.spend(10)
        dice = self._dice.hidden if occasion.is_secret or self.scenario.sight else self._dice
        return dice.roll(sides, f"{label}/{self._rolled[label]}")

    def choose(self, items: list[str], *label: object) -> str:
        return items[self.roll(len(items), for_dice(*label)) - 1] if items[1:] else items[0]

    def shuffled(self, items: list[str], *label: object) -> list[str]:
        left = list(items)
        return [left.pop(left.index(self.choose(left, *label))) for _ in items]

    def put(self, kind: str, name: str, /, **values: Any) -> None:
        """With no word to anybody."""
        own = self.world.things[kind].setdefault(name, {})
        own |= {key: stored(value) for key, value in values.items()}

    def tell(self, *events: Event) -> None:
        self.events += events
        if len(self.events) > MOST_EVENTS:
            raise failed(f"its rules do more than {MOST_EVENTS:,} things in one phase")

    def only(self, *sides: str | None) -> tuple[str, ...]:
        """These sides, and those that share their secrets."""
        sharing = {mate for side in sides if side for mate in self.confidants(side)}
        return tuple(side for side in self.world.things["side"] if side in sharing)

    def witnesses(self, *sides: str | None, is_secret: bool = False) -> Audience:
        """Everybody, unless there is fog."""
        return self.only(*sides) if is_secret or self.scenario.sight else None

    def fit_for(self, audience: Audience, worked: Worked | None) -> Working:
        """Its working, unless that would give a secret to one of them."""
        if worked is None:
            return ()
        readers = [set()] if audience is None else [set(self.confidants(s)) for s in audience]
        return worked.working if all(worked.secrets <= each for each in readers) else ()


def for_dice(*parts: object, why: str = "", is_secret: bool = False) -> Occasion:
    return Occasion(why, "/".join(filter(None, (slug(str(p or "")) for p in parts))), is_secret)

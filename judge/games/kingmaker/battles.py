"""Clashes as battles for the table, what a report of one holds, and the dice that can stand in."""

from collections.abc import Sequence
from fractions import Fraction
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from judge.games.kingmaker.events import DiceThrown, FateRolled, Result, Throw
from judge.games.kingmaker.figures import CLOSE_ENOUGH_TO_DRAW, MEN_A_POINT
from judge.games.kingmaker.play import rounded
from judge.games.kingmaker.state import Clash, Lord, PublicState
from judge.rules.battles.battle import DRAW, WINNER, Battle, Field, Fields, Side, Value
from judge.rules.dice import Dice, slug
from judge.rules.events import Event

_FAR_LARGER = 1.25
_CASUALTIES: dict[Result, int] = {"won": 10, "drew": 15, "lost": 20}
_DEATH_RISK: dict[Result, int] = {"won": 5, "drew": 10, "lost": 20}


class Losses(Struct, frozen=True):
    """A percentage is so many of 100 men."""

    lord: str
    lost: int
    men: int
    killed: bool

    @property
    def fields(self) -> dict[str, Value]:
        return dict(zip(_losses_fields(self.lord), (self.lost, self.men, self.killed), strict=True))

    @property
    def text(self) -> str:
        toll = f"{self.lost}%" if self.men == 100 else f"{self.lost} OF {self.men}"
        return f"LOSSES {self.lord} {toll}{' KILLED' if self.killed else ''}"

    @property
    def meaning(self) -> str:
        toll = f"{self.lost}% of his" if self.men == 100 else f"{self.lost:,} of {self.men:,}"
        return f"{self.lord} lost {toll} men, and {'was killed' if self.killed else 'lived'}."


def losses_in(fields: Fields, lord: str) -> Losses | None:
    """None in a conceded battle, whose report has no figures."""
    lost, men, killed = (fields.get(key) for key in _losses_fields(lord))
    return None if lost is None or men is None else Losses(lord, int(lost), int(men), bool(killed))


def result_for(lord: str, winner: str) -> Result:
    if winner == DRAW:
        return "drew"
    return "won" if winner == lord else "lost"


def battle_id(state: PublicState, place: str) -> str:
    return slug(f"{state.year} {place}")


def roll_battle(
    state: PublicState, clash: Clash, dice: Dice, conceded_to: str | None = None
) -> tuple[dict[str, Value], list[Event]]:
    label = f"battle/{battle_id(state, clash.place)}"
    attacker, defender = (_throw(lord, dice, label) for lord in clash.lords)
    winner = conceded_to or _winner(attacker, defender)
    fields: dict[str, Value] = {WINNER: winner}
    events: list[Event] = [DiceThrown(clash.place, attacker, defender, conceded_to is not None)]
    for own, enemy in ((attacker, defender), (defender, attacker)):
        result = result_for(own.lord, winner)
        men, percent = own.points * MEN_A_POINT, sum(enemy.dice) + _CASUALTIES[result]
        death, risk = dice.roll(100, f"{label}/{slug(own.lord)}/death"), _DEATH_RISK[result]
        fields |= Losses(own.lord, rounded(Fraction(men * percent, 100)), men, death <= risk).fields
        events.append(FateRolled(own.lord, result, sum(enemy.dice), percent, men, death, risk))
    return fields, events


class Table:
    def battles(self, state: PublicState) -> list[Battle]:
        return [_as_battle(state, c) for c in state.clashes] if state.stage == "battles" else []

    def fight(
        self, state: PublicState, battle: Battle, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        return roll_battle(state, _clash_of(state, battle), dice)

    def fight_for_figures(
        self, state: PublicState, battle: Battle, given: Fields, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        fields, events = roll_battle(state, _clash_of(state, battle), dice, str(given[WINNER]))
        told = [e for e in events if not (isinstance(e, FateRolled) and losses_in(given, e.lord))]
        return fields, told

    def swapped(self, state: PublicState, battle: Battle, fields: Fields) -> Fields | None:
        """An army's men go with its points, so the far smaller one should not have far more."""
        small, large = sorted((state.lord(s.name) for s in battle.sides), key=attrgetter("points"))
        few, many = losses_in(fields, small.name), losses_in(fields, large.name)
        if not (few and many) or 100 in (few.men, many.men):
            return None
        if min(large.points / small.points, few.men / many.men) < _FAR_LARGER:
            return None
        return replace(few, lord=large.name).fields | replace(many, lord=small.name).fields

    def report_lines(self, battle: Battle, fields: Fields) -> Sequence[str]:
        return [losses.text for side in battle.sides if (losses := losses_in(fields, side.name))]


TABLE = Table()


def _clash_of(state: PublicState, battle: Battle) -> Clash:
    return next(clash for clash in state.clashes if clash.place == battle.name)


def _losses_fields(lord: str) -> tuple[str, str, str]:
    return f"{lord}/lost", f"{lord}/men", f"{lord}/killed"


def _throw(lord: Lord, dice: Dice, label: str) -> Throw:
    first, second = dice.throw(2, f"{label}/{slug(lord.name)}")
    return Throw(lord.name, lord.points, (first, second))


def _winner(*throws: Throw) -> str:
    (low, _), (high, winner) = sorted((t.points * sum(t.dice), t.lord) for t in throws)
    return DRAW if low >= high * CLOSE_ENOUGH_TO_DRAW else winner


def _as_battle(state: PublicState, clash: Clash) -> Battle:
    scenario = state.scenario
    attacker, defender = (Side(lord.name, lord.seat) for lord in clash.lords)
    fields = tuple(
        Field(key, f"{lord.name}'s losses", lord.seat, default)
        for lord in clash.lords
        for key, default in zip(_losses_fields(lord.name), (None, None, False), strict=True)
    )
    aliases = scenario.places[clash.place].aliases
    return Battle(battle_id(state, clash.place), clash.place, attacker, defender, fields, aliases)

"""Reads and writes the `battle_line` of `common.lark`, which is the same in every game."""

from collections.abc import Sequence
from typing import Any

from judge.rules.battles.battle import DRAW, WINNER, Act, Battle, Claim, Fields, Tabletop
from judge.rules.orders import Problem
from judge.rules.reading.grammar import Clause
from judge.rules.reading.names import Names, cached_names
from judge.rules.validation import listing

NO_BATTLE = "You have no battle to report now."

_ACTS: dict[str, tuple[Act, str]] = {
    "AGREE": ("agree", "Accepts the other side's report of battle {}."),
    "DISPUTE": ("dispute", "Asks the GM to rule on battle {}."),
    "CONCEDE": ("concede", "Gives up battle {}."),
    "DICE": ("dice", "Asks for battle {} to be decided by dice. Both sides must ask."),
    "POSTPONE": ("postpone", "Asks for more time to play battle {}. Both sides must ask."),
}


def battle_vocabulary(battles: Sequence[Battle]) -> dict[str, Names]:
    sides = [side for battle in battles for side in battle.sides]
    return {
        "BATTLE_NAME": cached_names("open battle", tuple((b.name, b.aliases) for b in battles)),
        "SIDE": cached_names("side in a battle", tuple((s.name, s.aliases) for s in sides)),
    }


def own_battles(battles: Sequence[Battle], seat: str | None) -> list[Battle]:
    """With no seat it is the GM who speaks, and he may speak of any battle."""
    return [battle for battle in battles if seat is None or seat in battle.seats]


def read_battle_line(
    clause: Clause, battles: Sequence[Battle], seat: str | None
) -> Claim | Problem | tuple[()]:
    """A seat of None is the GM."""
    is_bare_agreement = clause.has("AGREE") and len(clause.parts) == 1
    if is_bare_agreement and not any(seat in battle.seats for battle in battles):
        # With nothing to agree to, "Agreed" is conversation.
        return ()
    verdict = clause.child("verdict") or clause
    battle = _which(clause.find("BATTLE_NAME"), verdict.find("SIDE"), battles, seat)
    if isinstance(battle, Problem):
        return battle
    for word, (act, meaning) in _ACTS.items():
        if clause.has(word):
            return Claim(
                battle.id, act, f"BATTLE {battle.name} {word}", meaning.format(battle.name)
            )
    winner = verdict.find("SIDE")
    if winner is None:
        return result_claim(battle, DRAW)
    if winner not in (side.name for side in battle.sides):
        return Problem(
            f"{winner} is not in battle {battle.name}, which is between "
            f"{battle.attacker.name} and {battle.defender.name}."
        )
    return result_claim(battle, winner)


def result_claim(battle: Battle, winner: str) -> Claim:
    if winner == DRAW:
        text, meaning = "DRAW", f"Battle {battle.name} was drawn."
    else:
        text, meaning = f"WINNER {winner}", f"{winner} won battle {battle.name}."
    return Claim(battle.id, "report", f"BATTLE {battle.name} {text}", meaning, {WINNER: winner})


def written_report(tabletop: Tabletop[Any], battle: Battle, fields: Fields) -> list[str]:
    """The lines that report a whole result."""
    return [result_claim(battle, str(fields[WINNER])).text, *tabletop.report_lines(battle, fields)]


def _which(
    name: str | None, winner: str | None, battles: Sequence[Battle], seat: str | None
) -> Battle | Problem:
    own = own_battles(battles, seat)
    if name is not None:
        battle = next(battle for battle in battles if battle.name == name)
        if battle in own:
            return battle
        parties = listing(battle.seats)
        return Problem(f"Only {parties} can speak for battle {name}.", unlikely=True)
    fitting = [b for b in own if winner in (b.attacker.name, b.defender.name)] or own
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        return Problem(NO_BATTLE)
    names = listing((f"BATTLE {battle.name}" for battle in fitting), "or")
    return Problem(f"Which battle? Start the line with {names}.")

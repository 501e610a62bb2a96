"""Reads and writes the `battle_line` of `common.lark`, which is the same in every game."""

from collections.abc import Sequence
from typing import Any

from judge.rules.battles.battle import DRAW, WINNER, Act, Battle, Claim, Fields, Tabletop
from judge.rules.orders import Problem
from judge.rules.reading.grammar import Clause
from judge.rules.reading.names import Names, cached_names
from judge.rules.wording import listing

NO_BATTLE = "You have no battle to report now."

_MOST_OFFERED = 24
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
    if sentence := clause.child("told", "told_request", "told_but"):
        # With nothing to report, "We won" is conversation.
        return _read_sentence(sentence, battles, seat) if own_battles(battles, seat) else ()
    is_opinion = clause.has("AGREE") or clause.find("DISPUTE") == "disagree"
    has_a_battle = any(seat in battle.seats for battle in battles)
    if is_opinion and len(clause.parts) == 1 and not has_a_battle:
        # With nothing to agree to, "Agreed" is conversation.
        return ()
    verdict = clause.child("verdict") or clause
    battle = _which(clause.find("BATTLE_NAME"), verdict.find("SIDE"), battles, seat)
    if isinstance(battle, Problem):
        return battle
    for word in _ACTS:
        if clause.has(word):
            return _request(battle, word)
    winner = verdict.find("SIDE")
    if winner is None:
        return result_claim(battle, DRAW)
    if winner not in (side.name for side in battle.sides):
        sides = listing(side.name for side in battle.sides)
        return Problem(f"{winner} is not in battle {battle.name}, which is between {sides}.")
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


def _request(battle: Battle, word: str) -> Claim:
    act, meaning = _ACTS[word]
    return Claim(battle.id, act, f"BATTLE {battle.name} {word}", meaning.format(battle.name))


def _read_sentence(clause: Clause, battles: Sequence[Battle], seat: str | None) -> Claim | Problem:
    if clause.rule == "told":
        return _told_result(clause, own_battles(battles, seat), seat)
    if clause.rule == "told_but":
        return Problem(
            "AGREE accepts the whole report, so I have not taken this. If a part is wrong, send "
            "only the line that corrects it, or send DISPUTE."
        )
    battle = _which(clause.find("BATTLE_NAME"), None, battles, seat)
    if isinstance(battle, Problem):
        return battle
    claim = _request(battle, "DICE" if clause.has("TOLD_DICE") else "DISPUTE")
    if clause.has("TOLD_WRONG"):
        return Problem("If you mean a battle report, send the true result or DISPUTE.", claim.text)
    return claim


def _told_result(clause: Clause, own: Sequence[Battle], seat: str | None) -> Claim | Problem:
    name, parties = clause.find("BATTLE_NAME"), clause.children("party")
    is_defeat = clause.has("TOLD_LOST") or clause.has("TOLD_LOST_TO")
    # Without "at", "we lost 2" and "I lost my car" only seem to name a battle.
    is_unsure = name is not None and clause.has("TOLD_LOST") and not clause.has("TOLD_AT")
    claims = []
    for battle in own:
        sides = [side for party in parties if (side := _side(party, battle, seat))]
        if is_unsure or name not in (None, battle.name) or len(sides) < len(parties):
            continue
        if len(set(sides)) < len(sides):
            return Problem("Sides cannot beat themselves. Write WINNER and the side that won.")
        if is_defeat:
            winners = sides[1:] or [side.name for side in battle.sides if side.name not in sides]
        else:
            winners = sides[:1] or [DRAW]
        claims += [result_claim(battle, winner) for winner in winners]
    firm = {battle.id for battle in own if not battle.is_casual}
    claims = [claim for claim in claims if claim.battle in firm] or claims
    if len(claims) == 1:
        return claims[0]
    choices = claims or [result_claim(battle, side.name) for battle in own for side in battle.sides]
    lines = listing((f'"{claim.text}"' for claim in choices[:_MOST_OFFERED]), "or")
    return Problem(f"Name the battle and its winner: {lines}.", unlikely=True)


def _side(party: Clause, battle: Battle, seat: str | None) -> str | None:
    """The name of the side that is meant, if it is one of this battle's."""
    if named := party.find("SIDE"):
        return next((side.name for side in battle.sides if side.name == named), None)
    is_own = party.has("TOLD_US")
    if battle.others and not is_own:
        return None
    return next((s.name for s in battle.sides if seat and (seat in s.seats) == is_own), None)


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
    fitting = [b for b in own if winner in [side.name for side in b.sides]] or own
    fitting = [battle for battle in fitting if not battle.is_casual] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if not fitting:
        return Problem(NO_BATTLE)
    names = listing((f"BATTLE {battle.name}" for battle in fitting[:_MOST_OFFERED]), "or")
    return Problem(f"Which battle? Start the line with {names}.")

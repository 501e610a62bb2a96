"""Reads losses, and results that are told as sentences."""

from judge.games.alto_peru.battles import TABLE, example_losses, losses_field, losses_line
from judge.games.alto_peru.figures import ELEMENTS
from judge.games.alto_peru.view import View
from judge.rules.battles.battle import Battle, Claim
from judge.rules.battles.lines import result_claim
from judge.rules.orders import Illegal, Note
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.wording import count_of, listing

_RESULTS = ("victory", "defeat", "tale")
REPORTS = ("losses", "score", *_RESULTS)


def read_report(view: View, clause: Clause) -> Built:
    is_result = clause.rule in _RESULTS
    if battles := TABLE.battles(view):
        read = _result if is_result else _losses
        return read(view, battles[0], clause)
    if is_result or clause.rule == "score":
        # Once the battle is settled, "We won" is conversation.
        return ()
    raise Illegal(f"Battle {view.battle} is settled. If its losses were wrong, ask the GM.")


def _result(view: View, battle: Battle, clause: Clause) -> Built:
    side = clause.find("FACTION") or view.seat
    if side is None:
        raise Illegal(f"Name the side: BATTLE {battle.name} WINNER {battle.attacker.name}.")
    if clause.rule == "tale":
        return _tale(battle, clause, view.scenario.enemy(side) if clause.has("ENEMY") else side)
    if any(beaten.get("FACTION") == side for beaten in clause.children("beaten")):
        raise Illegal(f"The {side} cannot beat themselves. Write WINNER and the side that won.")
    if clause.has("NUMBER") and clause.rule == "victory":
        example = example_losses(battle.seats)
        note = Note(f'A score can count kills or losses, so I left it out. Send it as "{example}".')
        return result_claim(battle, side), note
    if clause.rule == "victory":
        return result_claim(battle, side)
    note = Note("That is a defeat, with the elements actually lost. The report needs those too.")
    return result_claim(battle, battle.opponent(side).name), note


def _tale(battle: Battle, clause: Clause, side: str) -> tuple[Claim, ...]:
    example, enemy = example_losses(battle.seats), battle.opponent(side).name
    losses = {}
    for toll in clause.children():
        amount = toll.child("amount")
        losses[enemy if toll.rule == "kills" else side] = _count(amount, example) if amount else 0
    if clause.has("TOLD_VICTORY") or clause.has("TOLD_DEFEAT"):
        winner = side if clause.has("TOLD_VICTORY") else enemy
        return result_claim(battle, winner), _losses_claim(battle, losses)
    return (_losses_claim(battle, losses),)


def _losses(view: View, battle: Battle, clause: Clause) -> Claim:
    example = example_losses(battle.seats)
    losses: dict[str, int] = {}
    for part in clause.children():
        count = _count(part.need("amount"), example)
        implied = view.scenario.enemy(view.seat) if view.seat and part.has("ENEMY") else view.seat
        sides = part.all("FACTION") or ([implied] if implied else [])
        if not sides:
            raise Illegal(f'Say whose losses these are, as in "{example}".')
        for side in sides:
            if losses.setdefault(side, count) != count:
                raise Illegal(f'This gives the {side} two figures. Give one, as in "{example}".')
    claim = _losses_claim(battle, losses)
    if clause.rule == "score":
        raise Illegal("Are these the elements that each side lost?", claim.text)
    return claim


def _losses_claim(battle: Battle, counts: dict[str, int]) -> Claim:
    losses = {seat: counts[seat] for seat in battle.seats if seat in counts}
    told = listing(f"the {seat} lost {count_of(lost, 'element')}" for seat, lost in losses.items())
    return Claim(
        battle.id,
        "report",
        losses_line(losses),
        f"In battle {battle.name}, {told}.",
        {losses_field(seat): count for seat, count in losses.items()},
    )


def _count(amount: Clause, example: str) -> int:
    numbers = [int(number) for number in amount.all("NUMBER")]
    if len(numbers) > 1:
        raise Illegal(f'Give each side\'s name and then one whole number, as in "{example}".')
    if amount.has("OTHER_MEASURE"):
        raise Illegal(f'Losses are counted in elements, from 0 to {ELEMENTS}, as in "{example}".')
    count = numbers[0] if numbers else 0
    if count > ELEMENTS:
        raise Illegal(
            f"An army has {ELEMENTS} elements, so it cannot lose {count}. "
            f"Give a number from 0 to {ELEMENTS}."
        )
    return count

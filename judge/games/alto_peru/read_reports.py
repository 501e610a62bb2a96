"""Reads losses, and results that are told as sentences."""

from collections.abc import Sequence

from judge.games.alto_peru.battles import losses_field, losses_line
from judge.games.alto_peru.state import ELEMENTS
from judge.games.alto_peru.view import View
from judge.rules.battles.battle import DRAW, Battle, Claim
from judge.rules.battles.lines import result_claim
from judge.rules.orders import Note, Problem
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.validation import listing

_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"


def example_losses(seats: Sequence[str]) -> str:
    return f'"{losses_line(dict(zip(seats, (2, 6), strict=True)))}"'


def read_result(view: View, battle: Battle, clause: Clause) -> Built:
    if clause.rule == "drawn":
        return result_claim(battle, DRAW)
    side = clause.find("FACTION") or view.seat
    if side is None:
        return Problem(f"Name the side: BATTLE {battle.name} WINNER {battle.attacker.name}.")
    if any(beaten.get("FACTION") == side for beaten in clause.children("beaten")):
        return Problem(f"The {side} cannot beat themselves. Write WINNER and the side that won.")
    if clause.has("NUMBER") and clause.rule == "victory":
        example = example_losses(battle.seats)
        note = Note(f"A score can count kills or losses, so I left it out. Send it as {example}.")
        return result_claim(battle, side), note
    if clause.rule == "victory":
        return result_claim(battle, side)
    note = Note("That is a defeat, with the elements actually lost. The report needs those too.")
    return result_claim(battle, battle.opponent(side).name), note


def read_losses(view: View, battle: Battle, clause: Clause) -> Claim | Problem:
    example = example_losses(battle.seats)
    losses: dict[str, int] = {}
    for part in clause.children():
        count = _count(part.need("amount"), example)
        if isinstance(count, Problem):
            return count
        implied = view.scenario.enemy(view.seat) if view.seat and part.has("ENEMY") else view.seat
        sides = part.all("FACTION") or ([implied] if implied else [])
        if not sides:
            return Problem(f"Say whose losses these are, as in {example}.")
        for side in sides:
            if losses.setdefault(side, count) != count:
                return Problem(f"This gives the {side} two figures. Give one, as in {example}.")
    losses = {seat: losses[seat] for seat in battle.seats if seat in losses}
    if clause.rule == "score":
        return Problem("Are these the elements that each side lost?", losses_line(losses))
    told = listing(
        f"the {seat} lost {count} element{'' if count == 1 else 's'}"
        for seat, count in losses.items()
    )
    return Claim(
        battle.id,
        "report",
        losses_line(losses),
        f"In battle {battle.name}, {told}.",
        {losses_field(seat): count for seat, count in losses.items()},
    )


def _count(amount: Clause, example: str) -> int | Problem:
    numbers = [int(number) for number in amount.all("NUMBER")]
    numbers += [_COUNTS.split().index(word) for word in amount.all("COUNT")]
    if len(numbers) > 1:
        return Problem(f"Give each side's name and then one whole number, as in {example}.")
    if amount.has("OTHER_MEASURE"):
        return Problem(f"Losses are counted in elements, from 0 to {ELEMENTS}, as in {example}.")
    count = numbers[0] if numbers else 0
    if count > ELEMENTS:
        return Problem(
            f"An army has {ELEMENTS} elements, so it cannot lose {count}. "
            f"Give a number from 0 to {ELEMENTS}."
        )
    return count

"""A player who is never late: for demonstrations, for tests, and for trying out a rule set."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from judge.rules.battles.battle import Report
from judge.rules.battles.lines import written_report
from judge.rules.battles.settlement import Statement, assess, report_to_play
from judge.rules.dice import Dice, derive_seed
from judge.rules.game import AnyGame, Seating
from judge.rules.orders import Order, Problem, Reading
from judge.rules.play import Played, advance, begin, open_battles
from judge.rules.prose.letter import Addressee, read_letter
from judge.rules.sheet import read_lines, take

_COLOURS = "Red Blue Green Gold Black White Purple Silver Orange Brown Grey Pink"


class Turn(Struct, frozen=True):
    """A phase played from text."""

    before: Any
    letters: dict[str, Sequence[str]]
    refused: dict[str, list[Reading]]
    sheets: dict[str, Sequence[Order]]
    played: Played
    reports: dict[str, Report] = {}


def trial_seats(seating: Seating) -> tuple[str, ...]:
    count = min(seating.most, max(seating.fewest, 6))
    return seating.names or tuple(_COLOURS.split()[:count])


def write_letter(game: AnyGame, state: Any, seat: str, seed: str) -> list[str]:
    """A seat's orders, and its report of each battle as if both sides had met at a table."""
    lines = game.suggest(game.view(state, seat), Dice(derive_seed(seed, seat))).splitlines()
    for battle in open_battles(game, state):
        dice = table_dice(derive_seed(seed, battle.id))
        # Of the games that it may play at will, a seat plays about two.
        is_played = not battle.is_casual or dice.roll(len(game.seats(state)), "played") <= 2
        if game.tabletop and seat in battle.seats and is_played:
            fields, _ = game.tabletop.fight(state, battle, dice)
            lines += written_report(game.tabletop, battle, fields)
    return lines


def table_dice(seed: str) -> Dice:
    return Dice(seed, Dice(seed))


def play_letters(
    game: AnyGame,
    state: Any,
    letters: dict[str, Sequence[str]],
    dice: Dice,
    *,
    dice_battles: bool = False,
) -> Turn:
    """End the phase now. A full report stands unless contradicted; other battles are diced."""
    sheets: dict[str, Sequence[Order]] = {}
    refused = {}
    statements = []
    battles = open_battles(game, state)
    for seat, lines in letters.items():
        view = game.view(state, seat)
        standing, readings = game.standing(view), read_lines(game, view, lines)
        # Where the grammar follows every word, the second reader would only slow a long trial.
        if [each for each in readings if not each.entries and type(each.problem) is not Problem]:
            readings = read_letter(Addressee(game, state, seat, view, standing), lines)
        taken = take(game, view, standing, readings)
        sheets[seat] = taken.sheet
        if battles:
            statements += [Statement(seat, claim) for claim in taken.claims]
        if failures := taken.refused:
            refused[seat] = failures
    reports: dict[str, Report] = {
        battle.id: report
        for battle in battles
        if (report := report_to_play(battle, assess(battle, statements)))
    }
    played = advance(game, state, sheets, reports, dice, dice_battles=dice_battles)
    return Turn(state, letters, refused, sheets, played, reports)


def phase_dice(seed: str, number: int) -> Dice:
    return Dice(derive_seed(seed, f"phase/{number}"), Dice(derive_seed(seed, "hidden")))


def self_play(
    game: AnyGame, scenario: Any, seats: Sequence[str], options: Any, seed: str
) -> Iterator[Turn]:
    """Caretakers play every seat, through order text, for as long as the game lasts."""
    state = begin(game, scenario, seats, options, phase_dice(seed, 0)).state
    number = 0
    while game.outcome(state) is None:
        number += 1
        letters: dict[str, Sequence[str]] = {
            seat: write_letter(game, state, seat, f"{seed}/{number}")
            for seat in game.phase(state).awaited
        }
        turn = play_letters(game, state, letters, phase_dice(seed, number))
        yield turn
        state = turn.played.state

"""Checks each way in which a battle can be briefed, reported and settled."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from judge.conformance.differences import first_difference
from judge.conformance.trial import MOST_GAMES, Trial
from judge.rules.battles.battle import DRAW, WINNER, Battle, Fields, Report
from judge.rules.battles.lines import written_report
from judge.rules.battles.settlement import Assessment, assess
from judge.rules.play import advance, open_battles

_BATTLES_REFOUGHT = 3


def a_game_with_a_tabletop_comes_to_a_battle(trial: Trial) -> None:
    game = trial.game
    assert not game.tabletop or any(trial.battles()), (
        f"Caretakers played {MOST_GAMES} games without a battle, so battles are untested. Have "
        "`suggest` attack sometimes, or give `trial_options` for a longer game. If there are no "
        "table battles, set `tabletop = None`."
    )
    for turn in trial.turns:
        phase, battles = game.phase(turn.before), open_battles(game, turn.before)
        if phase.kind == "battles" and phase.is_veiled:
            continue
        battles = [each for each in battles if phase.kind == "battles" or not each.is_casual]
        assert bool(battles) == (phase.kind == "battles"), (
            f'{phase.title} is of the kind "{phase.kind}", and has {len(battles)} open battles. '
            'A phase must be of the kind "battles" exactly when it has some.'
        )


def dice_give_the_fields_of_a_report_that_players_could_type(trial: Trial) -> None:
    for state, battle in trial.battles():
        fields, _ = trial.diced(state, battle)
        wanted = {WINNER, *(field.name for field in battle.fields)}
        assert set(fields) == wanted, (
            f"For battle {battle.name}, `fight` gives the fields {sorted(fields)}. It must give "
            f"the winner and each of the battle's `fields`: {sorted(wanted)}."
        )
        winners = DRAW, *(side.name for side in battle.sides)
        assert fields[WINNER] in winners, (
            f"For battle {battle.name}, `fight` gives the winner {fields[WINNER]!r}. It must be "
            f"one of {winners}."
        )
        lines, standing = _reported(trial, state, battle, fields)
        heard = standing.report and first_difference(fields, standing.report.fields)
        assert standing.report == Report(fields, "agreed"), (
            f"Both sides of battle {battle.name} sent {lines}, but the report "
            f"{f'differs at {heard}' if heard else f'is {standing.status}'}. `report_lines` must "
            "write each field, and `read` must give a Claim with the same names and values."
        )


def both_sides_of_a_battle_are_briefed(trial: Trial) -> None:
    for state, battle in trial.battles():
        for seat in battle.seats:
            assert trial.text("briefing", state, seat, battle=battle), (
                f"briefing.txt tells {seat} nothing about battle {battle.name}."
            )


def a_battle_can_be_won_by_either_side_drawn_or_diced(trial: Trial) -> None:
    """Every briefing offers all four, however seldom `fight` gives a draw."""
    for state, battle in islice(trial.battles(), _BATTLES_REFOUGHT):
        fields, _ = trial.diced(state, battle)
        for winner in (*(side.name for side in battle.sides), DRAW, None):
            told = fields | {WINNER: winner} if winner else None
            report = _reported(trial, state, battle, told)[1].report if told else None
            result = f"the result {winner}" if winner else "dice"
            try:
                _play(trial, state, battle, report)
            except Exception as error:
                raise AssertionError(
                    f"Battle {battle.name} cannot be settled with {result}: {error}"
                ) from error


def any_battle_can_be_conceded(trial: Trial) -> None:
    for state, battle in trial.battles():
        line = f"BATTLE {battle.name} CONCEDE"
        said = [s for side in battle.sides[1:] for s in trial.statements(state, side.seat, [line])]
        report = assess(battle, said).report
        assert (report and report.winner) == battle.attacker.name, (
            f'"{line}" does not concede the battle. `read` must hand each battle_line to '
            "api.read_battle_line."
        )
        try:
            words = _play(trial, state, battle, report)
        except Exception as error:
            raise AssertionError(
                f"Battle {battle.name} cannot be conceded: {error}\nA conceded report has only the "
                "winner and the fields with defaults, so read the rest with report.fields.get."
            ) from error
        assert "conceded" in words, (
            f"The result does not say that battle {battle.name} was conceded. Put report.how in "
            "an event, and word it with `settled` from words.txt."
        )


def _reported(
    trial: Trial, state: Any, battle: Battle, fields: Fields
) -> tuple[Sequence[str], Assessment]:
    """The lines that report these fields, and how the battle stands once both sides send them."""
    assert trial.game.tabletop, "Only a game with a tabletop has battles."
    lines = written_report(trial.game.tabletop, battle, fields)
    statements = [said for seat in battle.seats for said in trial.statements(state, seat, lines)]
    return lines, assess(battle, statements)


def _play(trial: Trial, state: Any, battle: Battle, report: Report | None) -> str:
    reports = {battle.id: report} if report else {}
    return trial.words(advance(trial.game, state, {}, reports, trial.dice(1)))

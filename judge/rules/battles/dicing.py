"""Dice for a battle that nobody reported, or for the figures that its report lacks."""

from collections.abc import Sequence
from typing import Any

from judge.rules.battles.battle import BY_DICE, WINNER, Battle, Report, Tabletop
from judge.rules.dice import Dice
from judge.rules.events import Event


def whole_report(
    tabletop: Tabletop[Any], state: Any, battle: Battle, report: Report | None, dice: Dice
) -> tuple[Report, Sequence[Event]]:
    if report is None or report == BY_DICE:
        fields, events = tabletop.fight(state, battle, dice)
        return Report(fields, "diced"), events
    missing = battle.missing_from(report.fields)
    if not missing or report.how == "conceded":
        return report, ()
    if for_figures := getattr(tabletop, "fight_for_figures", None):
        fields, events = for_figures(state, battle, report.fields, dice)
    else:
        fields, events = tabletop.fight(state, battle, dice)
        # They would tell of the wrong side's victory.
        events = events if fields[WINNER] == report.winner else ()
    diced = {field.name: fields[field.name] for field in battle.fields if field.title in missing}
    return Report(report.fields | diced, report.how), events

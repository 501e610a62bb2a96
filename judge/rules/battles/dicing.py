"""Dice for a battle that nobody reported, or for the figures that its report lacks."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from judge.rules.battles.battle import BY_DICE, CONCEDED, WINNER, Battle, Report, Tabletop
from judge.rules.dice import Dice
from judge.rules.events import Event


def whole_report(
    tabletop: Tabletop[Any], state: Any, battle: Battle, report: Report | None, dice: Dice
) -> tuple[Report, Sequence[Event]]:
    if report is None or report.is_to_be_diced:
        fields, events = tabletop.fight(state, _less_conceders(battle, report or BY_DICE), dice)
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


def _less_conceders(battle: Battle, report: Report) -> Battle:
    first, second, *others = (s for s in battle.sides if CONCEDED + s.name not in report.fields)
    return replace(battle, attacker=first, defender=second, others=tuple(others))

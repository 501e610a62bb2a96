"""Clashes as battles: on land they go to the table, and at sea they are diced at once."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from judge.games.heptarchy.events import BattleArose, BattleEnded, DiceThrown
from judge.games.heptarchy.state import Clash, Dislodged, PublicState, State
from judge.rules.battles.battle import DRAW, WINNER, Battle, Fields, Report, Side, Value
from judge.rules.dice import Dice, slug
from judge.rules.events import Event


def battle_id(state: PublicState, space: str) -> str:
    return slug(f"{state.season[0]}{state.year} {space}")


class Table:
    def battles(self, state: PublicState) -> list[Battle]:
        return [_as_battle(state, clash) for clash in state.clashes]

    def fight(
        self, state: PublicState, battle: Battle, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        clash = next(clash for clash in state.clashes if clash.space == battle.name)
        lead = len(clash.attacker.supports) - len(clash.defender.supports)
        throws: list[tuple[int, int]] = []
        while not throws or throws[-1][0] + lead == throws[-1][1]:
            label = f"battle/{battle.id}/{len(throws) + 1}"
            throws.append((dice.roll(6, f"{label}/attacker"), dice.roll(6, f"{label}/defender")))
        winner = battle.attacker if throws[-1][0] + lead > throws[-1][1] else battle.defender
        return {WINNER: winner.name}, [DiceThrown(clash.attacker, clash.defender, tuple(throws))]

    def report_lines(self, battle: Battle, fields: Fields) -> Sequence[str]:
        return ()


TABLE = Table()


def join_battles(state: State, dice: Dice) -> tuple[State, list[Event]]:
    """Announce the season's battles, and fight those at sea."""
    events: list[Event] = []
    for clash in state.clashes:
        naval = state.scenario.terrain[clash.space] == "sea"
        events.append(BattleArose(clash.attacker, clash.defender, naval))
        if naval:
            fields, throws = TABLE.fight(state, _as_battle(state, clash), dice)
            state, ended = _end(state, clash, Report(fields, "diced"))
            events += [*throws, ended]
    return state, events


def end_battles(state: State, reports: Mapping[str, Report]) -> tuple[State, list[Event]]:
    events: list[Event] = []
    for clash in state.clashes:
        state, ended = _end(state, clash, reports[battle_id(state, clash.space)])
        events.append(ended)
    return state, events


def _end(state: State, clash: Clash, report: Report) -> tuple[State, Event]:
    winner, loser = clash.defender, clash.attacker
    if report.winner == clash.attacker.unit.power:
        winner, loser = loser, winner
    beaten = Dislodged(clash.number, loser.unit, loser.origin)
    after = replace(
        state,
        units=tuple(unit for unit in state.units if unit != loser.unit),
        clashes=tuple(other for other in state.clashes if other != clash),
        dislodged=tuple(sorted((*state.dislodged, beaten))),
    )
    return after, BattleEnded(winner.unit, loser.unit, report.winner == DRAW, report.how)


def _as_battle(state: PublicState, clash: Clash) -> Battle:
    attacker, defender = (
        Side(kingdom, kingdom, state.scenario.power_aliases[kingdom])
        for kingdom in (clash.attacker.unit.power, clash.defender.unit.power)
    )
    aliases = state.scenario.aliases[clash.space]
    return Battle(battle_id(state, clash.space), clash.space, attacker, defender, aliases=aliases)

"""Major battles for the table, and the fields that a report of one holds."""

from collections.abc import Sequence

from msgspec.structs import asdict

from judge.games.dragon_king.combat.clashes import Clash, clash_at
from judge.games.dragon_king.combat.dice_battle import DiceBattle
from judge.games.dragon_king.events import BattleDiced, StrengthsDiced
from judge.games.dragon_king.figures import battle_winner
from judge.games.dragon_king.state import PublicState
from judge.rules.battles.battle import WINNER, Battle, Field, Fields, Side, Value
from judge.rules.dice import Dice, slug
from judge.rules.events import Event

_UNITS_A_LINE = 6


def routed_field(unit: str) -> str:
    return f"{unit}/routed"


def leader_field(seat: str | None) -> str:
    return f"{seat}/leader"


def battle_id(clash: Clash) -> str:
    return slug(clash.label)


def open_clashes(state: PublicState) -> list[Clash]:
    return [clash for at in sorted(state.battlefields) if (clash := clash_at(state, at))]


def roster_line(at: str, units: Sequence[str], fields: Fields) -> str:
    fates = (f"{u} {'ROUTED ' if fields.get(routed_field(u)) else ''}{fields[u]}" for u in units)
    return f"REPORT {at} {', '.join(fates)}"


def leader_line(at: str, seat: str, *, killed: bool) -> str:
    return f"REPORT {at} LEADER {'KILLED' if killed else 'SURVIVED'} {seat}"


class Table:
    def battles(self, state: PublicState) -> list[Battle]:
        return [_as_battle(state, clash) for clash in open_clashes(state)]

    def fight(
        self, state: PublicState, battle: Battle, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        clash = next(clash for clash in open_clashes(state) if clash.at == battle.name)
        melee = DiceBattle(clash, dice, walls=state.battlefields[clash.at].walls)
        rounds = melee.fight()
        losses = tuple((str(p.seat), melee.lost(p), p.points) for p in clash.parties)
        fields: dict[str, Value] = {WINNER: battle_winner(losses), **melee.sp}
        fields |= {routed_field(unit): unit in melee.routed for unit in melee.sp}
        fields |= {leader_field(p.seat): p in melee.leaderless for p in clash.parties if p.army}
        units = {str(party.seat): party.units for party in clash.parties}
        return fields, [BattleDiced(state.scenario.label(clash.at), units, rounds, losses)]

    def fight_for_figures(
        self, state: PublicState, battle: Battle, given: Fields, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        fields, (fought,) = self.fight(state, battle, dice)
        wanted = tuple(f.name for f in battle.fields if f.default is None and f.name not in given)
        return fields, [StrengthsDiced(**asdict(fought), wanted=wanted)]

    def report_lines(self, battle: Battle, fields: Fields) -> Sequence[str]:
        lines = []
        for seat in battle.seats:
            own = (f.name for f in battle.fields if f.owner == seat and f.default is None)
            units = [unit for unit in own if unit in fields]
            lines += [
                roster_line(battle.name, units[start : start + _UNITS_A_LINE], fields)
                for start in range(0, len(units), _UNITS_A_LINE)
            ]
        fates = {s: fields[leader_field(s)] for s in battle.seats if leader_field(s) in fields}
        if fates and not any(fates.values()):
            return [*lines, f"REPORT {battle.name} LEADERS SURVIVED"]
        return lines + [leader_line(battle.name, s, killed=bool(fates[s])) for s in fates]


TABLE = Table()


def _as_battle(state: PublicState, clash: Clash) -> Battle:
    fields = []
    for party in clash.parties:
        for unit in party.units:
            title = f"{unit.id} ({party.seat})"
            fields += [
                Field(unit.id, title, party.seat),
                Field(routed_field(unit.id), title, party.seat, default=False),
            ]
        if party.army:
            title = f"the fate of the leader of {party.seat}"
            fields.append(Field(leader_field(party.seat), title, default=False, is_asked=True))
    attacker, defender = (Side(str(party.seat), str(party.seat)) for party in clash.parties)
    name = state.scenario.name(clash.at)
    aliases = () if name == clash.at else (name,)
    return Battle(battle_id(clash), clash.at, attacker, defender, tuple(fields), aliases)

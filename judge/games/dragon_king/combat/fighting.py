"""Takes the contested hexes in turn: skirmishes at once, and major battles by way of the table."""

from collections.abc import Mapping

from msgspec.structs import replace

from judge.games.dragon_king.combat.aftermath import Result, settle
from judge.games.dragon_king.combat.battles import (
    battle_id,
    leader_field,
    open_clashes,
    routed_field,
)
from judge.games.dragon_king.combat.clashes import Clash, clashes
from judge.games.dragon_king.combat.skirmish import skirmish
from judge.games.dragon_king.events import BattleEnded, BattleJoined, Destroyed, TraitRolled
from judge.games.dragon_king.figures import USUAL_REROLL
from judge.games.dragon_king.orders import Reroll
from judge.games.dragon_king.play import Play, who
from judge.games.dragon_king.scoring import award
from judge.games.dragon_king.state import Battlefield, Force
from judge.rules.battles.battle import Report
from judge.rules.dice import slug


def fight_clashes(play: Play) -> None:
    """Leaves a battlefield for each major battle that is now due."""
    while minor := next((clash for clash in clashes(play.state) if not clash.is_major), None):
        settle(play, minor, Result(*skirmish(play, minor)))
    play.change(battlefields={clash.at: _join(play, clash) for clash in clashes(play.state)})
    for force in play.state.forces:
        is_settled = not force.units and force.at not in play.state.battlefields
        if is_settled and force.at in play.state.enemy_troops(force.seat):
            play.swap([force])
            play.tell(Destroyed(who(force), force.at, play.board.label(force.at), "overrun"))


def end_battles(play: Play, reports: Mapping[str, Report]) -> None:
    for clash in open_clashes(play.state):
        report = reports[battle_id(clash)]
        result = _result(clash, report)
        winner, loser = clash.parties if result.attacker_won else clash.parties[::-1]
        won = award(
            winner.points,
            loser.points,
            leader_killed=loser.seat in result.leaders_killed,
            wiped_out=result.wipes_out(loser),
        )
        seat, glory = str(winner.seat), play.state.glory
        play.change(glory=glory | {seat: glory[seat] + won.total})
        place, killed = play.board.label(clash.at), tuple(result.leaders_killed)
        play.tell(BattleEnded(clash.at, place, winner.who, loser.who, report.how, won, killed))
        settle(play, clash, result)


def _result(clash: Clash, report: Report) -> Result:
    """A battle conceded unfought has no strengths in its report, and costs none."""
    fields, units = report.fields, clash.attacker.units + clash.defender.units
    return Result(
        report.winner == clash.attacker.seat,
        {unit.id: min(unit.sp, int(fields.get(unit.id, unit.sp))) for unit in units},
        [unit.id for unit in units if fields.get(routed_field(unit.id))],
        [str(party.seat) for party in clash.parties if fields.get(leader_field(party.seat))],
    )


def _join(play: Play, clash: Clash) -> Battlefield:
    attacker, defender = clash.parties
    terrain = play.board.terrain[clash.at]
    deck = range(1, len(play.board.layouts[terrain]) + 1)
    layout = play.dice.choose(deck, f"{clash.label}/layout")
    walls = clash.in_own_city and play.wants(str(defender.seat), "WALLS")
    place, sizes = play.board.label(clash.at), (attacker.points, defender.points)
    play.tell(
        BattleJoined(clash.at, place, attacker.who, defender.who, sizes, terrain, layout, walls)
    )
    for party in clash.parties:
        if party.force and party.army and party.force.trait is None:
            _roll_trait(play, party.force, f"{clash.label}/trait/{slug(party.force.seat)}")
    return Battlefield(layout, walls)


def _roll_trait(play: Play, army: Force, label: str) -> None:
    wish = play.standing(army.seat, Reroll.key)
    throws = [play.dice.throw(3, label)]
    if sum(throws[0]) < (wish.below if isinstance(wish, Reroll) else USUAL_REROLL):
        throws.append(play.dice.throw(3, f"{label}/again"))
    play.swap([army], [replace(army, trait=sum(throws[-1]))])
    play.tell(TraitRolled(who(army), tuple(throws)))

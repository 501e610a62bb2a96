"""What the year's battles and sieges do to the armies in them."""

from collections.abc import Mapping
from fractions import Fraction

from judge.games.kingmaker import events as happened
from judge.games.kingmaker.battles import battle_id, losses_in, result_for, roll_battle
from judge.games.kingmaker.fates import occupy, succeed, suffer, win_bishop
from judge.games.kingmaker.figures import LOSS_RATES, STARVATION
from judge.games.kingmaker.play import Play, changed_by, look_up, rounded
from judge.games.kingmaker.state import Clash, Lord
from judge.rules.battles.battle import DRAW, Fields, Report


def end_battles(play: Play, reports: Mapping[str, Report]) -> None:
    captured = [
        clash.place
        for clash in play.state.clashes
        if _end_battle(play, clash, reports[battle_id(play.state, clash.place)])
    ]
    # The battles are fought at once, so a bishop freed by any of them is free for all.
    for place in captured:
        win_bishop(play, place)


def starve(play: Play) -> None:
    sieges = [
        (garrison, garrison.place, besieger)
        for garrison in play.state.in_order()
        if garrison.place and (besieger := play.state.besieger_of(garrison))
    ]
    if sieges:
        play.tell(happened.StepBegan("sieges", play.state.year))
    fallen = []
    for garrison, place, besieger in sieges:
        roll = play.d100("siege", place, garrison.name)
        change = changed_by(garrison.points, look_up(STARVATION, roll))
        play.tell(happened.Starved(garrison.name, place, roll, change))
        if not suffer(play, garrison.name, change.after, "starvation"):
            occupy(play, besieger.name, place, by_force=True)
            fallen.append(place)
    for place in fallen:
        win_bishop(play, place)


def _end_battle(play: Play, clash: Clash, report: Report) -> bool:
    """True if the attacker takes the place."""
    attacker, defender, winner = clash.attacker.name, clash.defender.name, report.winner
    fields: Fields = report.fields
    unfought = any(losses_in(fields, lord.name) is None for lord in clash.lords)
    if unfought and play.state.options.conceded_losses == "dice":
        fields, throws = roll_battle(play.state, clash, play.dice, conceded_to=winner)
        play.tell(*throws)
    victor = None if winner == DRAW else winner
    play.tell(happened.BattleEnded(clash.place, attacker, defender, victor, report.how))
    survivors = [lord.name for lord in clash.lords if _bleed(play, lord, winner, fields)]
    for name in _leaving(clash, winner, survivors):
        play.change_lord(name, place=None, posture="countryside")
        play.tell(happened.Withdrew(name, play.lord(name).area))
    garrison = play.state.occupier(clash.place)
    if garrison is None and play.lord(attacker).place == clash.place:
        occupy(play, attacker, clash.place, by_force=True)
        return True
    if garrison and clash.kind != "attack":
        play.change_lord(garrison.name, posture="inside")
        if besieger := play.state.besieger_of(garrison):
            play.tell(happened.SiegeGoesOn(garrison.name, clash.place, besieger.name))
        else:
            play.tell(happened.SiegeLifted(garrison.name, clash.place))
    return False


def _bleed(play: Play, lord: Lord, winner: str, fields: Fields) -> bool:
    """False if his army is destroyed."""
    losses = losses_in(fields, lord.name)
    if losses is None:
        return True
    result = result_for(lord.name, winner)
    share = min(Fraction(losses.lost, losses.men) * LOSS_RATES[result], Fraction(1))
    points = rounded(lord.points * (1 - share))
    play.tell(happened.Bled(lord.name, result, losses.lost, losses.men, lord.points, points))
    if not suffer(play, lord.name, points, "battle"):
        return False
    if losses.killed:
        succeed(play, lord.name, "battle")
    return True


def _leaving(clash: Clash, winner: str, survivors: list[str]) -> list[str]:
    """Those of the survivors who go to the countryside."""
    attacker, defender = clash.attacker.name, clash.defender.name
    repelled = {
        "attack": winner == defender or (winner == DRAW and defender in survivors),
        "sortie": winner == defender,
        "relief": True,
    }[clash.kind]
    leaves = {attacker: repelled, defender: winner == attacker and clash.kind != "sortie"}
    return [name for name in survivors if leaves[name]]

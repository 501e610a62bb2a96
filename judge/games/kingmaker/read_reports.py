"""Reads the LOSSES lines of a battle report."""

from judge.games.kingmaker.battles import TABLE, Losses
from judge.games.kingmaker.parsed import house_in, in_play
from judge.games.kingmaker.view import View
from judge.rules.battles.battle import Battle, Claim
from judge.rules.battles.lines import NO_BATTLE, own_battles
from judge.rules.orders import Illegal, Problem
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing


def read_death(view: View, clause: Clause) -> Problem | tuple[()]:
    """A death is a part of the LOSSES line, where silence about it means that the lord lived."""
    if not clause.has("LORD") and not own_battles(TABLE.battles(view), view.seat):
        return ()
    name = ""
    if not clause.has("TOLD_HE"):
        _, name = _subject(view, clause)
        in_play(view, name, house_in(clause))
    lord = name or own_battles(TABLE.battles(view), view.seat)[0].attacker.name
    example = Losses(lord, 3500, 16000, killed=True).text
    return Problem(f'Put that at the end of the line of his losses, as in "{example}".')


def read_losses(view: View, clause: Clause) -> tuple[Claim, ...]:
    return tuple(_losses(view, each) for each in (clause, *clause.children("other_losses")))


def _losses(view: View, clause: Clause) -> Claim:
    battle, name = _subject(view, clause)
    in_play(view, name, house_in(clause))
    example = Losses(name, 3500, 16000, killed=clause.has("KILLED")).text
    if set(clause.all("LORD")) - {name}:
        raise Illegal(f'Give each lord a line of his own, as in "{example}".')
    lost, *men = (int(number) for number in clause.all("NUMBER"))
    if clause.has("PERCENT"):
        if lost > 100:
            raise Illegal(f"{name} cannot lose {lost:,}% of his men. Give 0% to 100%.")
        men = [100]
    if not men or men == [0]:
        raise Illegal(f'Say how many men he began the battle with, as in "{example}".')
    if lost > men[0]:
        raise Illegal(
            f"{name} cannot lose {lost:,} of {men[0]:,} men. "
            f'The men lost come first, and then all that he began with, as in "{example}".'
        )
    is_killed = clause.has("KILLED") or (clause.has("I_DIED") and view.lord(name).seat == view.seat)
    losses = Losses(name, lost, men[0], is_killed)
    return Claim(battle.id, "report", losses.text, losses.meaning, losses.fields)


def _subject(view: View, clause: Clause) -> tuple[Battle, str]:
    """No lord fights twice in a year, so his name is enough to find the battle."""
    battles = own_battles(TABLE.battles(view), view.seat)
    allowed = {side.name: battle for battle in battles for side in battle.sides}
    if not allowed:
        raise Illegal(NO_BATTLE, unlikely=True)
    own = [side.name for battle in battles for side in battle.sides if side.seat == view.seat]
    name = clause.find("OTHER_LORD") or clause.find("LORD") or (own[0] if len(own) == 1 else None)
    if name is None or name not in allowed:
        fault = f"{name} is in no battle of yours." if name else "Whose losses?"
        raise Illegal(f"{fault} After LOSSES, write {listing(allowed, 'or')}.", unlikely=True)
    return allowed[name], name

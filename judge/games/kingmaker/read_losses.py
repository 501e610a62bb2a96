"""Reads the LOSSES lines of a battle report."""

from judge.games.kingmaker.battles import TABLE, Losses
from judge.games.kingmaker.parsed import house_in, in_play
from judge.games.kingmaker.state import View
from judge.rules.battles.battle import Battle, Claim
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Illegal
from judge.rules.validation import listing


def read_losses(view: View, clause: Clause) -> Claim:
    battle, name = _subject(view, clause)
    in_play(view, name, house_in(clause))
    example = Losses(name, 3500, 16000, killed=clause.has("KILLED")).text
    if clause.rule == "death":
        raise Illegal(f'Put that at the end of the line of his losses, as in "{example}".')
    if set(clause.all("LORD")) - {name}:
        raise Illegal(f'Give each lord a line of his own, as in "{example}".')
    lost, *men = (int(number) for number in clause.all("NUMBER"))
    if clause.has("PERCENT"):
        men = [100]
    if not men or men == [0]:
        raise Illegal(f'Say how many men he began the battle with, as in "{example}".')
    if lost > men[0]:
        raise Illegal(
            f"{name} cannot lose {lost:,} of {men[0]:,} men. "
            f'The men lost come first, and then all that he began with, as in "{example}".'
        )
    losses = Losses(name, lost, men[0], clause.has("KILLED"))
    return Claim(battle.id, "report", losses.text, losses.meaning, losses.fields)


def _subject(view: View, clause: Clause) -> tuple[Battle, str]:
    """No lord fights twice in a year, so his name is enough to find the battle."""
    sides = [(battle, side) for battle in TABLE.battles(view) for side in battle.sides]
    allowed = {s.name: b for b, s in sides if view.seat is None or view.seat in b.seats}
    if not allowed:
        raise Illegal("You have no battle to report now.", unlikely=True)
    own = [side.name for _, side in sides if side.seat == view.seat]
    name = clause.find("LORD") or (own[0] if len(own) == 1 else None)
    if name is None or name not in allowed:
        fault = f"{name} is in no battle of yours." if name else "Whose losses?"
        raise Illegal(f"{fault} After LOSSES, write {listing(allowed, 'or')}.", unlikely=True)
    return allowed[name], name

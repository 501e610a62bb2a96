"""A caretaker's statecraft: side against the leader, win minors, and know when to give in."""

from collections.abc import Iterator

from judge.games.napoleonic.advice.counsel import Counsel
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.politics import Court, Declare, EndWar, Join, Repeal, Submit
from judge.games.napoleonic.orders.standing import Admit, Restore
from judge.games.napoleonic.politics.conquest import conqueror_of
from judge.games.napoleonic.politics.foreign_wars import wars_of
from judge.games.napoleonic.politics.pacts import PRICES, TRACK
from judge.games.napoleonic.scenario.file import Camp


def affairs(c: Counsel) -> Iterator[Order]:
    """The orders that cost nothing."""
    b, nation = c.b, c.nation
    if b.world.stage == "reinforcement" or not c.record.major:
        return
    if b.world.stage == "round":
        yield from _terms(c)
        for minor in b.pacts(nation) if c.hand and c.chance(20, "restore") else ():
            yield Restore(minor, c.hand[-1], nation=nation)
        if nation == b.emperor and (b.world.open_ports or 0) > 5 and c.chance(20, "repeal"):
            yield Repeal(with_glory=True, nation=nation)
    elif c.power.camp:
        yield from (Admit(m, nation=nation) for m in b.scenario.majors if not b.powers[m].camp)
        neutral = [name for name in b.powers if not (b.powers[name].camp or b.powers[name].patron)]
        if neutral and c.chance(8, "declare"):
            yield Declare(c.pick(neutral, "victim"), nation=nation)
    elif c.chance(80, "join"):
        scores = {name: score.total for name, score in c.view.scores.items()}
        feared = scores[b.emperor] == max(scores.values())
        camp: Camp = "Coalition" if feared or c.chance(50, "camp") else "Imperial"
        yield Join(camp, nation=nation)


def _terms(c: Counsel) -> Iterator[Order]:
    """Both sides reckon the same terms: all that the victor occupies, but for the capital."""
    b = c.b
    for loser in b.scenario.majors:
        victor = conqueror_of(b, loser)
        if victor and c.nation in (loser, victor) and c.chance(40, "terms"):
            taken = (p for p in b.held_by(victor) if b.owner(p) == loser)
            cedes = tuple(sorted(p for p in taken if not b.scenario.duchies[p].capital))
            yield Submit(loser, victor, cedes, nation=c.nation)


def statecraft(c: Counsel, points: int) -> list[Order]:
    """A use for a round's points, now and then."""
    b, nation = c.b, c.nation
    if wars_of(b, nation) and c.chance(25, "end war"):
        return [EndWar(points, nation=nation)]
    minors = [n for n, p in b.powers.items() if n not in b.scenario.majors and p.relation != "Pact"]
    if not (c.record.major and minors and c.chance(15, "court")):
        return []
    minor = c.pick(minors, "minor")
    power, level = b.powers[minor], TRACK.index(b.powers[minor].relation)
    if power.patron in c.foes:
        return [Court(minor, 1, against=True, nation=nation)]
    steps = max(n for n in range(len(TRACK) - level) if sum(PRICES[level : level + n]) <= points)
    return [Court(minor, steps, nation=nation)] if steps and power.patron in (None, nation) else []

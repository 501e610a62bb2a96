"""Reads the orders that concern war and peace."""

from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.politics import (
    Court,
    Declare,
    EndWar,
    Expel,
    Join,
    Peace,
    Repeal,
    Submit,
)
from judge.games.napoleonic.orders.standing import Admit, Restore
from judge.games.napoleonic.politics.foreign_wars import wars_of
from judge.games.napoleonic.reading.parsed import Line
from judge.games.napoleonic.scenario.file import Camp
from judge.rules.orders import Illegal


def read_peace(line: Line) -> Order:
    nation = line.nation()
    if not line.view.options.peace:
        raise Illegal("This campaign has no peace roll.")
    if line.count() != 1 or nation != line.view.seat:
        raise Illegal("Each player can move the peace die by 1, with a card of his own power.")
    return Peace(1 if line.clause.has("PLUS") else -1, nation=nation)


def _major(line: Line) -> str:
    nation = line.nation()
    if not line.view.scenario.nations[nation].major:
        raise Illegal(f"That is for the major powers, and {nation} is a minor.")
    return nation


def read_court(line: Line) -> Order:
    against = line.clause.has("UNDERMINE")
    nation = line.nation() if against else _major(line)
    return Court(line.minor(line.other_nation(nation)), line.count(), against, nation=nation)


def read_declare(line: Line) -> Order:
    return Declare(line.other_nation(_major(line)), nation=_major(line))


def read_join(line: Line) -> Order:
    camp: Camp = "Imperial" if line.clause.has("IMPERIAL") else "Coalition"
    sparing = tuple(dict.fromkeys(line.clause.all("NATION")))
    if (leader := line.view.scenario.leaders[camp]) in sparing:
        raise Illegal(f"{leader} leads the {camp} camp. SPARING names powers of the other one.")
    return Join(camp, line.clause.has("LEAN"), sparing, nation=_major(line))


def read_admit(line: Line) -> Order:
    applicant = line.other_nation(_major(line))
    if applicant not in line.view.scenario.majors:
        raise Illegal(f"{applicant} is a minor, and joins a camp only by a pact: COURT it.")
    return Admit(applicant, nation=_major(line))


def read_expel(line: Line) -> Order:
    return Expel(line.other_nation(_major(line)), nation=_major(line))


def read_submit(line: Line) -> Order:
    *named, victor = line.clause.all("NATION")
    loser = named[0] if named else line.nation()
    nation = loser if line.clause.has("SUBMIT") else victor
    if nation not in line.view.nations:
        raise Illegal(
            f"That is for {nation} to send. The loser sends SUBMIT, and the victor ACCEPT."
        )
    return Submit(loser, victor, tuple(sorted(set(map(line.duchy, line.places())))), nation=nation)


def read_restore(line: Line) -> Order:
    card = line.card_number()
    minor, nation = line.minor(line.clause.get("NATION")), line.card(card)
    if not line.view.scenario.nations[nation].major:
        raise Illegal(f"Card {card} belongs to {nation}. A patron restores a pact with his own.")
    return Restore(minor, card, nation=nation)


def read_end_war(line: Line) -> Order:
    return EndWar(line.count(), nation=line.nation(lambda each: wars_of(line.board, each)))


def read_repeal(line: Line) -> Order:
    return Repeal(line.clause.has("GLORY"), nation=line.nation())

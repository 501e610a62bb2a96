"""Reads who won a battle, and what became of the leaders."""

from judge.games.dragon_king.combat.battles import TABLE, battle_id, leader_field, leader_line
from judge.games.dragon_king.combat.clashes import Clash
from judge.games.dragon_king.reading.parsed import hexes_in
from judge.games.dragon_king.troops import ids
from judge.games.dragon_king.view import View
from judge.rules.battles.battle import DRAW, WINNER, Claim
from judge.rules.battles.lines import NO_BATTLE, own_battles, read_battle_line, result_claim
from judge.rules.orders import Illegal, Note
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.wording import listing


def read_result(view: View, clause: Clause) -> Built:
    battles = TABLE.battles(view)
    claim = read_battle_line(clause, battles, view.seat)
    if not isinstance(claim, Claim) or claim.fields.get(WINNER) != DRAW:
        return claim
    battle = next(battle for battle in battles if battle.id == claim.battle)
    note = Note("No battle here is drawn: a tie goes to the defender.")
    return result_claim(battle, battle.defender.name), note


def read_leader(view: View, clause: Clause) -> Built:
    clash, killed = battle_meant(view, clause), clause.has("KILLED")
    led = [str(party.seat) for party in clash.parties if party.army]
    seat = clause.find("KINGDOM")
    if view.seat and (clause.has("OUR") or clause.has("THEIR")):
        seat = next(p.seat for p in clash.parties if (p.seat == view.seat) == clause.has("OUR"))
    if seat is None or seat not in led:
        raise Illegal(f"Whose leader? End the line with {listing(led, 'or')}.")
    return _leader_claim(clash, seat, killed=killed)


def read_leaders(view: View, clause: Clause) -> Built:
    clash, killed = battle_meant(view, clause), clause.has("KILLED") and not clause.has("NEITHER")
    led = (str(party.seat) for party in clash.parties if party.army)
    return tuple(_leader_claim(clash, seat, killed=killed) for seat in led)


def _leader_claim(clash: Clash, seat: str, *, killed: bool) -> Claim:
    meaning = f"The leader of {seat} {'was killed in' if killed else 'survived'} battle {clash.at}."
    text = leader_line(clash.at, seat, killed=killed)
    return Claim(battle_id(clash), "report", text, meaning, {leader_field(seat): killed})


def battle_meant(view: View, clause: Clause, unit: str | None = None) -> Clash:
    own = [battle.name for battle in own_battles(TABLE.battles(view), view.seat)]
    if not own:
        raise Illegal(NO_BATTLE, unlikely=True)
    clashes = view.clashes
    holding = [at for at in own if any(unit in ids(p.units) for p in clashes[at].parties)]
    meant = hexes_in(view, clause) or holding or own
    if len(meant) > 1 or meant[0] not in own:
        starts = listing((f"BATTLE {at}" for at in own), "or")
        raise Illegal(f"Which of your battles? Start the line with {starts}.", unlikely=True)
    return clashes[meant[0]]

"""Reads the lines of a battle report that go beyond the winner."""

from judge.games.dragon_king.battles import (
    TABLE,
    battle_id,
    leader_field,
    leader_line,
    roster_line,
    routed_field,
)
from judge.games.dragon_king.clashes import Clash
from judge.games.dragon_king.parsed import hexes_in
from judge.games.dragon_king.troops import Unit, ids
from judge.games.dragon_king.view import View
from judge.rules.battles.battle import DRAW, WINNER, Claim, Value
from judge.rules.battles.lines import NO_BATTLE, own_battles, read_battle_line, result_claim
from judge.rules.orders import Illegal, Note
from judge.rules.reading.grammar import Clause
from judge.rules.reading.phrase import Built
from judge.rules.validation import listing


def read_result(view: View, clause: Clause) -> Built:
    battles = TABLE.battles(view)
    claim = read_battle_line(clause, battles, view.seat)
    if not isinstance(claim, Claim) or claim.fields.get(WINNER) != DRAW:
        return claim
    battle = next(battle for battle in battles if battle.id == claim.battle)
    note = Note("No battle here is drawn: a tie goes to the defender.")
    return result_claim(battle, battle.defender.name), note


def read_roster(view: View, clause: Clause) -> Built:
    fates = clause.children("fate")
    names = [fate.get("FIGHTER") for fate in fates]
    clash = _battle(view, clause, names[0])
    units = {unit.id: unit for party in clash.parties for unit in party.units}
    fields: dict[str, Value] = {}
    said = []
    for name, fate in zip(names, fates, strict=True):
        if name not in units:
            raise Illegal(f"{name} is not in battle {clash.at}, which has {listing(units)}.")
        if name in fields:
            raise Illegal(f"{name} is on this line twice.")
        left = _strength(
            units[name], fate, counts_losses=clause.rule == "losses" or fate.has("LOST")
        )
        fields |= {name: left, routed_field(name): fate.has("ROUTED")}
        ending = f"{'routed' if fate.has('ROUTED') else 'ended'} at {left} of {units[name].sp}"
        said.append(f"{name} {ending if left else 'was destroyed'}")
    text = roster_line(clash.at, names, fields)
    claim = Claim(battle_id(clash), "report", text, f"{listing(said)}.", fields)
    for party in clash.parties:
        if view.seat not in (None, party.seat) and set(names) & set(ids(party.units)):
            return claim, Note(f"Only your own units go on your word: {party.seat} may object.")
    return claim


def read_leader(view: View, clause: Clause) -> Built:
    clash, killed = _battle(view, clause), clause.has("KILLED")
    led = [str(party.seat) for party in clash.parties if party.army]
    seat = clause.find("KINGDOM")
    if view.seat and (clause.has("OUR") or clause.has("THEIR")):
        seat = next(p.seat for p in clash.parties if (p.seat == view.seat) == clause.has("OUR"))
    if seat is None or seat not in led:
        raise Illegal(f"Whose leader? End the line with {listing(led, 'or')}.")
    meaning = f"The leader of {seat} {'was killed in' if killed else 'survived'} battle {clash.at}."
    text = leader_line(clash.at, seat, killed=killed)
    return Claim(battle_id(clash), "report", text, meaning, {leader_field(seat): killed})


def _battle(view: View, clause: Clause, unit: str | None = None) -> Clash:
    own = [battle.name for battle in own_battles(TABLE.battles(view), view.seat)]
    if not own:
        raise Illegal(NO_BATTLE, unlikely=True)
    clashes = view.clashes
    holding = [at for at in own if any(unit in ids(p.units) for p in clashes[at].parties)]
    meant = hexes_in(view, clause) or holding or own
    if len(meant) > 1 or meant[0] not in own:
        starts = listing((f"REPORT {at}" for at in own), "or")
        raise Illegal(f"Which of your battles? Start the line with {starts}.", unlikely=True)
    return clashes[meant[0]]


def _strength(unit: Unit, fate: Clause, *, counts_losses: bool) -> int:
    if (kind := fate.find("TROOP")) and kind not in unit.kind:
        raise Illegal(f"{unit.id} is {unit.kind}, not {kind}. Check its number on the roster.")
    if (whole := fate.child("out_of")) and int(whole.get("NUMBER")) not in (unit.sp, unit.troop.sp):
        raise Illegal(f"{unit.id} began the battle at {unit.sp}, not {whole.get('NUMBER')}.")
    if fate.has("DESTROYED") or fate.has("UNHURT"):
        return unit.sp * fate.has("UNHURT")
    if not fate.has("NUMBER"):
        raise Illegal(f'Give the strength that it routed at, as in "{unit.id} ROUTED 4".')
    if (number := int(fate.get("NUMBER"))) > unit.sp:
        deed = "lose" if counts_losses else "end at"
        raise Illegal(f"{unit.id} began the battle at {unit.sp}, so it cannot {deed} {number}.")
    return unit.sp - number if counts_losses else number

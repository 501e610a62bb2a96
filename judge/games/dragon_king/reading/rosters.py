"""Reads the strengths with which units ended a battle."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from judge.games.dragon_king.combat.battles import TABLE, battle_id, roster_line, routed_field
from judge.games.dragon_king.combat.clashes import Clash, Party
from judge.games.dragon_king.reading.parsed import own_army
from judge.games.dragon_king.reading.reports import battle_meant
from judge.games.dragon_king.troops import Unit, ids
from judge.games.dragon_king.view import View
from judge.rules.battles.battle import Claim, Value
from judge.rules.battles.lines import own_battles
from judge.rules.orders import Illegal, Note
from judge.rules.reading.grammar import Clause, Leaf
from judge.rules.reading.phrase import Built
from judge.rules.wording import listing

_BOX = re.compile(
    r"\b(?P<fate>routed|(?<=leader )killed):? ?"
    r"(?:[\[(][\s_]{0,4}(?P<mark>[^\w\s\])]{1,2}|x|y|yes|no?)?[\s_]{0,4}[\])]|☐)",
    re.IGNORECASE,
)
_MINUS = re.compile(r"(\bu[0-9]+\b[a-z ()]{0,40}?)[ :=(]{1,3}[-−–](?=[0-9])", re.IGNORECASE)
_ENDED = ("ends", "ended", "finished", "down to", ", ends")


class _Ending(NamedTuple):
    left: int
    routed: bool = False


def with_marks_in_words(line: str) -> str:
    """The reader skips ticks and signs. To it `Routed [ ]` would be a rout, and `U4 -3` 3 left."""

    def in_words(box: re.Match[str]) -> str:
        is_clear = (box["mark"] or "no").lower() in ("n", "no", "-")
        return "not " * is_clear + box["fate"].lower()

    return _MINUS.sub(r"\1 lost ", _BOX.sub(in_words, line))


def read_roster(view: View, clause: Clause) -> Built:
    fates = [(name, fate) for fate in clause.children("fate") for name in _named(fate)]
    clash = battle_meant(view, clause, fates[0][0])
    units = _units(clash)
    endings: dict[str, _Ending] = {}
    for name, fate in fates:
        if name not in units:
            raise Illegal(f"{name} is not in battle {clash.at}, which has {listing(units)}.")
        if name in endings:
            raise Illegal(f"{name} is on this line twice.")
        is_left = fate.has("LEFT") or fate.find("ENDS") in _ENDED
        is_loss = _counts_losses(fate) or (clause.rule == "losses" and not is_left)
        endings[name] = _Ending(_left(units[name], fate, is_loss=is_loss), fate.has("ROUTED"))
    if any(fate.has("COMMA") for _, fate in fates[:-1]):
        raise Illegal('Which unit routed? Put ROUTED after its number, as in "U1 ROUTED 4".')
    if clause.rule == "roster":
        _check_figures_are_plain(units, fates)
    others = clause.child("others")
    if others is None:
        return _claim(view, clash, endings)
    if others.has("NO_LOSSES"):
        raise Illegal('Who had no losses? Name the units, or end with "the rest unhurt".')
    sides = [party for party in clash.parties if not endings.keys().isdisjoint(ids(party.units))]
    return *_claim(view, clash, endings), *(_rest_unhurt(clash, party) for party in sides)


def _rest_unhurt(clash: Clash, party: Party) -> Claim:
    fields: dict[str, Value] = {}
    for unit in party.units:
        fields |= {unit.id: unit.sp, routed_field(unit.id): False}
    text = f"REPORT {clash.at} {party.seat} REST UNHURT"
    meaning = f"Each unit of {party.seat} for which you give no figure is unhurt."
    return Claim(battle_id(clash), "report", text, meaning, fields, presumed=tuple(fields))


def read_unscathed(view: View, clause: Clause) -> Built:
    if not own_battles(TABLE.battles(view), view.seat):
        return ()
    army = own_army(view, clause.get("ARMY")) if clause.has("ARMY") else None
    clash = battle_meant(view, clause, army.units[0].id if army and army.units else None)
    seat = clause.find("KINGDOM") or view.seat
    party = next((party for party in clash.parties if party.seat == seat), None)
    if party is None or (army and army.at != clash.at):
        sides = listing(party.seat for party in clash.parties)
        raise Illegal(f"Who had no losses? Battle {clash.at} is between {sides}.")
    if clause.has("REMAINDER") or clause.has("NO_MORE"):
        return _rest_unhurt(clash, party)
    return _claim(view, clash, {unit.id: _Ending(unit.sp) for unit in party.units})


def _named(fate: Clause) -> list[str]:
    return [*fate.all("FELLOW"), fate.get("FIGHTER")]


def _units(clash: Clash) -> dict[str, Unit]:
    return {unit.id: unit for party in clash.parties for unit in party.units}


def _claim(view: View, clash: Clash, endings: Mapping[str, _Ending]) -> tuple[Claim | Note, ...]:
    units, said = _units(clash), []
    fields: dict[str, Value] = {}
    for name, (left, routed) in endings.items():
        fields |= {name: left, routed_field(name): routed}
        ending = f"{'routed' if routed else 'ended'} at {left} of {units[name].sp}"
        said.append(f"{name} {ending if left else 'was destroyed'}")
    text = roster_line(clash.at, list(endings), fields)
    claim = Claim(battle_id(clash), "report", text, f"{listing(said)}.", fields)
    for party in clash.parties:
        if view.seat not in (None, party.seat) and endings.keys() & ids(party.units):
            return claim, Note(f"Only your own units go on your word: {party.seat} may object.")
    return (claim,)


def _counts_losses(fate: Clause) -> bool:
    return fate.has("LOST") or fate.has("TOLL")


def _is_bare(fate: Clause) -> bool:
    """Whether it has a figure, and nothing to say what that counts."""
    terminals = [part.terminal for part in fate.parts if isinstance(part, Leaf)]
    if "NUMBER" not in terminals or "ROUTED" in terminals[: terminals.index("NUMBER")]:
        return False
    return not (_counts_losses(fate) or fate.child("out_of") or {"ENDS", "LEFT"} & {*terminals})


def _check_figures_are_plain(
    units: Mapping[str, Unit], fates: Sequence[tuple[str, Clause]]
) -> None:
    """`lost` may carry on to the figures after it, and `casualties` back to those before."""
    for index, (name, fate) in enumerate(fates):
        follows_a_loss = any(_counts_losses(other) for _, other in fates[:index])
        ends_in_losses = _counts_losses(last := fates[-1][1]) and not last.has("LOST")
        if _is_bare(fate) and (follows_a_loss or ends_in_losses):
            number = int(fate.get("NUMBER"))
            if 2 * number != units[name].sp:
                raise Illegal(
                    f"Did {name} lose {number}, or end at {number}? Send the line again with "
                    f'"{name} LOST {number}" or "{name} {number} LEFT".'
                )


def _left(unit: Unit, fate: Clause, *, is_loss: bool) -> int:
    if (kind := fate.find("TROOP")) and kind != unit.troop.sort:
        raise Illegal(f"{unit.id} is {unit.kind}, not {kind}. Check its number on the roster.")
    if (whole := fate.child("out_of")) and int(whole.get("NUMBER")) not in (unit.sp, unit.troop.sp):
        raise Illegal(f"{unit.id} began the battle at {unit.sp}, not {whole.get('NUMBER')}.")
    if fate.has("DESTROYED") or fate.has("UNHURT"):
        return unit.sp * fate.has("UNHURT")
    if not fate.has("NUMBER"):
        if fate.has("LOST"):
            raise Illegal(f'Write "{unit.id} DESTROYED", or a figure, as in "{unit.id} LOST 2".')
        if fate.has("ROUTED"):
            raise Illegal(f'Give the strength that it routed at, as in "{unit.id} ROUTED 4".')
        raise Illegal(f'Give the strength that it ended at, as in "{unit.id} Ends {unit.sp}".')
    number, names = int(fate.get("NUMBER")), _named(fate)
    if names[1:] and not fate.has("EACH"):
        raise Illegal(f"Give {listing(names)} a figure each, or write EACH after the {number}.")
    if fate.find("TOLL") in ("dead", "killed") and number == 0:
        raise Illegal(f'Write "{unit.id} DESTROYED" or "{unit.id} UNHURT".')
    if number > unit.sp:
        deed = "lose" if is_loss else "end at"
        raise Illegal(f"{unit.id} began the battle at {unit.sp}, so it cannot {deed} {number}.")
    return unit.sp - number if is_loss else number

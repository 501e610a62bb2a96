"""Reads a line of orders to a lord: who is meant, and his muster and stance."""

from collections.abc import Iterator

from judge.games.kingmaker.figures import LARGEST_ARMY, POINTS_A_POUND
from judge.games.kingmaker.orders import Muster, Stance
from judge.games.kingmaker.parsed import house_in, in_play, whereabouts
from judge.games.kingmaker.read_marches import read_condition, read_march
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View
from judge.rules.orders import Entry, Illegal, Note
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing


def read_orders(view: View, line: Clause) -> tuple[Entry | Note, ...]:
    if view.stage == "draft":
        wanted = ", ".join(view.scenario.by_strength()[:3])
        raise Illegal(f'Nobody has a lord until the draft is over. Send "PICK {wanted}", say.')
    clauses = line.children("march", "muster", "stance")
    if len({clause.rule for clause in clauses}) < len(clauses):
        raise Illegal("A lord has one march, muster and stance. Put ELSE before a second choice.")
    readers = {"march": read_march, "muster": _muster, "stance": _stance}
    parts: list[Entry | Note] = []
    for lord in _lords(view, line):
        for clause in clauses:
            parts += readers[clause.rule](view, lord, clause)
        parts += _strength(lord, line)
    return tuple(parts)


def _lords(view: View, line: Clause) -> list[Lord]:
    own = view.lords_of(view.seat)
    names = [lord.name for lord in own]
    subject = line.child("subject") or Clause("subject", ())
    if subject.has("NUMBER") or subject.has("ROMAN"):
        raise Illegal(f"An army goes by its lord's name. Start with {listing(names, 'or')}.")
    if subject.has("ALL_LORDS"):
        return own
    # In "MOVE Tudor TO Cardiff" and "HOLD Tudor" he stands where a place would.
    objects = [clause.find("PLACE") or "" for clause in _within(line, "origin", "stay")]
    meant = subject.all("LORD") or [name for name in objects if name in view.scenario.lords]
    named = [in_play(view, name, house_in(subject)) for name in dict.fromkeys(meant)]
    for lord in named:
        if lord not in own:
            reason = f"{lord.name} is {lord.seat}'s lord. You play {listing(names)}."
            raise Illegal(reason, unlikely=True)
    if named or len(own) == 1:
        return named or own
    # "From Lincoln", or "one more siege of York", says which lord it is.
    places = [clause.find("PLACE") for clause in _within(line, "origin", "keep_siege")]
    fitting = [lord for lord in own if (lord.place or lord.area) in places]
    if len(fitting) != 1:
        raise Illegal(f"Which lord? Start the line with {listing(names, 'or')}.")
    return fitting


def _within(clause: Clause, *rules: str) -> Iterator[Clause]:
    for child in clause.children():
        yield from [child] if child.rule in rules else _within(child, *rules)


def _strength(lord: Lord, line: Clause) -> Iterator[Note]:
    if any(int(clause.get("NUMBER")) != lord.points for clause in _within(line, "strength")):
        yield Note(f"{lord.name} has {lord.points} points now, and his army is never divided.")


def _muster(view: View, lord: Lord, clause: Clause) -> Iterator[Muster | Note]:
    if view.stage != "opening":
        raise Illegal(f"The muster of {view.year} is over. Send it when the next year opens.")
    if not (clause.has("NUMBER") or clause.has("ALL") or clause.has("NONE")):
        raise Illegal(f"How many pounds? {lord.name} has £{lord.treasury}.")
    pounds = None if clause.has("ALL") else int(clause.find("NUMBER") or 0)
    if pounds and clause.has("POINTS"):
        pounds, odd = divmod(pounds, POINTS_A_POUND)
        if odd:
            reason = f"Points come {POINTS_A_POUND} to the pound, and only whole pounds are spent."
            raise Illegal(reason, Muster(lord.name, min(pounds, lord.can_spend)).text)
    if pounds != 0 and view.besieger_of(lord):
        raise Illegal(f"{lord.name} is besieged in {lord.place}, and cannot muster until freed.")
    if pounds and pounds > lord.treasury:
        reason = f"{lord.name} has only £{lord.treasury}, and MUSTER counts pounds, not points."
        bought, odd = divmod(pounds, POINTS_A_POUND)
        raise Illegal(
            reason, Muster(lord.name, None if odd or bought > lord.treasury else bought).text
        )
    yield Muster(lord.name, pounds)
    if pounds is None or pounds > lord.can_spend:
        cap = f", as no army may pass {LARGEST_ARMY:,}" if lord.can_spend < lord.treasury else ""
        points = lord.points + lord.can_spend * POINTS_A_POUND
        yield Note(f"{lord.name} will spend £{lord.can_spend} and have {points:,} points{cap}.")


def _stance(view: View, lord: Lord, clause: Clause) -> Iterator[Stance | Note]:
    walls = Stance(lord.name, sortie=False)
    if clause.find("PLACE") not in (None, lord.place):
        raise Illegal(
            f"{lord.name} is {whereabouts(lord)}, and cannot withdraw to another place when "
            "attacked. He can MARCH there in his turn, or shelter behind walls where he stands.",
            walls.text,
        )
    condition = read_condition(view, clause)
    if condition and (condition.place or condition.test in ("EMPTY", "ENEMY")):
        example = f"{lord.name}: STANCE SORTIE IF ENEMY UNDER {lord.points}"
        raise Illegal("A sortie can depend only on the besieger's strength.", example)
    yield Stance(lord.name, clause.has("SORTIE"), condition)
    if clause.has("WITHDRAW") and lord.place and not view.scenario.places[lord.place].walled:
        yield Note(f"{lord.place} has no walls: if he is attacked there, he must fight.")

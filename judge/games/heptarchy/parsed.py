"""What the readers of moves and of plans share."""

from judge.rules.board import KIND_NAMES, Kind, Unit
from judge.rules.reading.grammar import Clause, Leaf
from judge.rules.reading.phrase import Illegal
from judge.rules.validation import listing


def kind_of(clause: Clause) -> Kind | None:
    """The kind of unit that a clause names, if it names one."""
    for part in (clause.child("kind") or clause).parts:
        if isinstance(part, Leaf) and part.terminal.endswith(("ARMY", "FLEET")):
            return "A" if part.terminal.endswith("ARMY") else "F"
    return None


def pick_unit(clause: Clause, candidates: list[Unit], what: str = "unit") -> Unit:
    """The one of a kingdom's own units that the clause names."""
    space = clause.get("PLACE")
    unit = next((unit for unit in candidates if unit.space == space), None)
    if unit is None:
        have = f" You have {listing(unit.text for unit in candidates)}." if candidates else ""
        raise Illegal(f"You have no {what} in {space}.{have}", unlikely=True)
    return unit


def wrong_kind(clause: Clause, unit: Unit) -> str | None:
    """A sentence to say so, if the clause calls a fleet an army or an army a fleet."""
    if kind_of(clause) in (None, unit.kind):
        return None
    return (
        f"The unit in {unit.space} is {'an' if unit.kind == 'A' else 'a'} {KIND_NAMES[unit.kind]}."
    )

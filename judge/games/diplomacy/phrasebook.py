"""The shapes of Diplomacy's orders, for letters in plain English."""

from judge.games.diplomacy.view import View
from judge.rules.armies import phrasebook as armies
from judge.rules.prose.shapes import Match, Phrasebook, Shape, Slot, Written

_RULERS = {"Russia": "tsar, czar", "Turkey": "sultan, sublime porte", "Germany": "kaiser"}


def phrasebook(view: View) -> Phrasebook:
    assert view.seat is not None
    forces = armies.Forces(view, view.seat, "HOLD")
    beaten = {each.unit.space: each.unit for each in view.dislodged if each.unit.power == view.seat}
    is_retreating = view.stage == "retreats"

    def disband(match: Match) -> Written:
        unit = beaten[match["unit"]]
        return f"DISBAND {unit.text}" if match["kind"] in (None, unit.kind) else None

    shapes = [*forces.retreats(list(beaten.values()), is_due=is_retreating), *forces.adjustments()]
    if is_retreating:
        unit = Slot("unit", "place", "_ in from", beaten, "implied")
        shapes.append(Shape(disband, (unit, armies.KIND), "remove", "both beaten_unit", "unit"))
    else:
        shapes += [*forces.moves(), *forces.convoys(army_moves_too=True)]
    words = armies.WORDS | {"own_seat": _RULERS.get(view.seat, "")}
    return Phrasebook(armies.names(view), shapes, words, ("kind",), armies.AHEAD)

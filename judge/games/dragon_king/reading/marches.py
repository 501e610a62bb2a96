"""Reads marches, finding the way wherever the player has left it to the judge."""

from collections.abc import Sequence

from msgspec.structs import replace

from judge.games.dragon_king.figures import ARMY_NAMES
from judge.games.dragon_king.movement.ways import account, way_through
from judge.games.dragon_king.orders import Assign, Hold, Move, Troops
from judge.games.dragon_king.reading.parsed import (
    hexes_in,
    origin_in,
    own_army,
    own_fleet,
    troops_ashore,
    units_in,
    units_of_kind,
)
from judge.games.dragon_king.state import Force
from judge.games.dragon_king.troops import ids
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal, Note
from judge.rules.reading.grammar import Clause, Leaf
from judge.rules.reading.phrase import Built, Slip
from judge.rules.wording import listing


def read_march(view: View, clause: Clause) -> tuple[Move | Note, ...]:
    way, named = clause.need("way"), clause.child("troops")
    stops = hexes_in(view, way) or hexes_in(view, way, "GOAL")
    origin = origin_in(view, way)
    if kind := clause.find("KIND"):
        named = units_of_kind(view, kind, origin)
    troops = troops_ashore(view, named, origin if named or origin else _implied_origin(view, stops))
    if via := clause.child("via"):
        stops[-1:-1] = hexes_in(view, via)
    strength, points = clause.child("strength"), _marchers(view, troops).points
    if strength and troops.at and int(strength.get("NUMBER")) != points:
        raise Illegal(
            f"{troops.name} has {points} points, and marches as one. Leave the number out."
        )
    if kind and troops.parent:
        move = _move(view, troops, stops, _pace(clause))[0]
        raise Illegal(
            f"Your {kind} are in {troops.parent}. To detach them, give their numbers.",
            move.in_short,
            unlikely=True,
        )
    # A slip, so that `Scout C5 C6` is still read by its verb.
    notes = [Slip(f"I took {kind} to mean {troops.name}.")] if kind else []
    return *_move(view, troops, stops, _pace(clause)), *notes


def read_several(view: View, clause: Clause) -> Built:
    parts = [part for march in clause.children("march") for part in read_march(view, march)]
    return tuple(dict.fromkeys(parts))


def read_together(view: View, clause: Clause) -> Built:
    way = clause.need("way")
    if any(name not in ARMY_NAMES for name in clause.all("PIECE")):
        raise Illegal("Give each fleet a line of its own.")
    marches = tuple(Clause("march", (_army(name), way)) for name in clause.all("PIECE"))
    return read_several(view, Clause("marches", marches))


def read_holds(view: View, clause: Clause) -> Built:
    if clause.has("EVERYONE"):
        if not view.own_ashore:
            raise Illegal("You have no troops ashore.")
        return tuple(Hold(force.name, ids(force.units)) for force in view.own_ashore)
    return tuple(_hold_one(view, name) for name in dict.fromkeys(clause.all("PIECE")))


def read_no_moves(view: View, clause: Clause) -> Built:
    """Whether it is meant to take back the marches on file would be a guess."""
    raise Illegal(
        "Troops with no order stay where they are, so that needs no line. To take back a march, "
        "write HOLD and the army, or HOLD ALL. If you have no more to send, write READY."
    )


def _hold_one(view: View, name: str) -> Hold:
    named = _army(name) if name in ARMY_NAMES else Leaf("FLEET", name)
    return read_hold(view, Clause("hold", (named,)))


def _army(name: str) -> Clause:
    return Clause("troops", (Leaf("ARMY", name),))


def read_hold(view: View, clause: Clause) -> Hold:
    if clause.has("FLEET"):
        return Hold(own_fleet(view, clause.get("FLEET")).id)
    origin = origin_in(view, clause)
    kind = clause.find("KIND")
    named = units_of_kind(view, kind, origin) if kind else clause.child("troops")
    troops = troops_ashore(view, named, origin)
    if troops.parent:
        raise Illegal(
            f"{troops.units[0]} is in {troops.parent}, and goes where the army goes. To leave it "
            f'behind when the army marches, write "ASSIGN {troops.units[0]} TO LOOSE".'
        )
    if not troops.at:
        own_army(view, troops.name)
    return Hold(troops.text, ids(_marchers(view, troops).units))


def read_assign(view: View, clause: Clause) -> Built:
    named = clause.need("troops")
    if named.has("ARMY"):
        raise Illegal('Name the units one by one, as in "ASSIGN U3 TO LOOSE".')
    found = units_in(view, named)
    name = clause.find("ARMY") if clause.rule == "assign" else None
    if name and not any(force.army == name for force, _ in found):
        goal = own_army(view, name).at
        note = Note(f"Units join {name} by reaching its hex, so I made that a march.")
        return _move(view, troops_ashore(view, named, None), [goal], 0)[0], note
    orders = []
    for force, unit in found:
        if force.army is None:
            raise Illegal(f"{unit.id} is already loose.")
        if name not in (None, force.army):
            raise Illegal(f"{unit.id} is in {force.army}. Give it a line of its own.")
        orders.append(Assign(unit.id, force.army, dropped=name is None))
    return tuple(orders)


def _implied_origin(view: View, stops: list[str]) -> str:
    """Where a march that names no troops starts."""
    own = view.own_ashore
    if len(stops) > 1 and any(force.at == stops[0] for force in own):
        return stops[0]
    if len(own) == 1:
        return own[0].at
    names = listing((force.name for force in own), "or")
    reason = f"Who marches? Write MOVE and then {names}." if own else "You have no troops ashore."
    raise Illegal(reason, unlikely=True)


def _pace(clause: Clause) -> int:
    pace = clause.child("pace")
    if pace is None:
        return int(clause.has("FORCED"))
    if (extra := int(pace.find("NUMBER") or 1)) not in (1, 2):
        raise Illegal("A forced march tries for 1 or 2 more points: write FORCE 1 or FORCE 2.")
    return extra


def _marchers(view: View, troops: Troops) -> Force:
    here = view.force_at(view.seat, troops.at) or Force(seat=str(view.seat), at=troops.at)
    if not troops.units:
        return here
    return replace(here.loose, units=tuple(u for u in here.units if u.id in troops.units))


def _move(
    view: View, troops: Troops, stops: Sequence[str], forced: int
) -> tuple[Move] | tuple[Move, Note]:
    board, force = view.scenario, _marchers(view, troops)
    if sea := next((stop for stop in stops if not board.is_land(stop)), None):
        raise Illegal(f"{sea} is sea. Troops cross it with LOAD and SAIL.")
    if not troops.at:
        goals = ", then ".join(map(board.label, stops))
        pace = f", forcing the march for +{forced}" if forced else ""
        meaning = f"Marches {troops.name}, once it is raised, to {goals}{pace}."
        return (Move(troops, tuple(stops), forced, meaning),)
    way = way_through(view, force, stops)
    if len(way) == 1:
        raise Illegal(
            f"That is where it stands. To stay, write HOLD {troops.parent or troops.text}."
        )
    meaning = account(view, troops.name, force, way, forced)
    if troops.parent:
        meaning += f" That detaches {'them' if troops.units[1:] else 'it'} from {troops.parent}."
    move = Move(troops, tuple(way[1:]), forced, meaning)
    return (move,) if set(way[1:]) <= set(stops) else (move, Note("I chose the quickest way."))

"""Who may share a hex, and how troops are picked out of a force or merged into one."""

from collections.abc import Collection
from typing import TypeVar

from msgspec.structs import replace

from judge.games.dragon_king.events import Impossible, cause
from judge.games.dragon_king.figures import ARMY_LIMIT, LOOSE_LIMIT
from judge.games.dragon_king.orders import Troops
from judge.games.dragon_king.state import Force, PublicState
from judge.games.dragon_king.troops import ids
from judge.rules.causes import Cause

AnyState = TypeVar("AnyState", bound=PublicState)


def crowding(state: PublicState, force: Force, at: str) -> Cause | None:
    """Why a force from elsewhere cannot stand in the hex, if it cannot."""
    for other in state.ashore(at):
        place = state.scenario.label(at)
        if other.seat != force.seat:
            if state.are_friends(force.seat, other.seat):
                return cause("allies_in_hex", seat=other.seat, place=place)
        elif other.army and force.army:
            return cause("army_in_hex", army=other.army, place=place)
        else:
            army, total = force.army or other.army, force.points + other.points
            limit = ARMY_LIMIT if army else LOOSE_LIMIT
            if total > limit:
                return cause("hex_overfull", points=total, place=place, army=army, limit=limit)
    return None


def crowded_hexes(state: PublicState, force: Force) -> set[str]:
    friends = {other.at for other in state.forces if state.are_friends(force.seat, other.seat)}
    return {at for at in friends - {force.at} if crowding(state, force, at)}


def placed(state: AnyState, force: Force) -> AnyState:
    resident = state.force_at(force.seat, force.at)
    if resident is None:
        return state.with_forces(come=[force])
    head, rest = (force, resident) if force.army else (resident, force)
    merged = replace(
        resident,
        army=head.army,
        trait=head.trait,
        title=head.title,
        units=head.units + rest.units,
        landed=resident.landed and force.landed,
    )
    return state.with_forces([resident], [merged])


def divide(
    state: PublicState, seat: str, troops: Troops, dropped: Collection[str] = ()
) -> tuple[Force, Force, Force]:
    """The force that the troops are in, the part of it that goes, and the part that stays."""
    whole = state.army(seat, troops.army) if troops.army else state.force_at(seat, troops.at)
    if whole is None and not troops.at:
        raise Impossible(cause("no_such_army", army=troops.army))
    if whole is None:
        raise Impossible(cause("no_troops", place=state.scenario.label(troops.at)))
    if troops.units and whole.army not in (None, troops.parent):
        raise Impossible(cause("taken_into_army", army=whole.army, units=list(troops.units)))
    names = troops.units or [name for name in ids(whole.units) if name not in dropped]
    going = replace(whole, units=tuple(unit for unit in whole.units if unit.id in names))
    if not going.units:
        raise Impossible(cause("no_units", army=whole.army))
    staying = replace(whole, units=tuple(unit for unit in whole.units if unit.id not in names))
    going, staying = (going.loose, staying) if troops.units else (going, staying.loose)
    for part in (going, staying):
        if not part.army and part.points > LOOSE_LIMIT:
            raise Impossible(cause("too_many_left", points=part.points, limit=LOOSE_LIMIT))
    return whole, going, staying

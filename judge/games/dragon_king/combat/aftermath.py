"""After any fight: stragglers, the retreat, and the fall of a city."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from judge.games.dragon_king import events as happened
from judge.games.dragon_king.combat.clashes import Clash, Party
from judge.games.dragon_king.events import Check, RetreatRule, cause
from judge.games.dragon_king.figures import LOSER_SHORTFALL, STRAGGLERS, WINNER_SHORTFALL
from judge.games.dragon_king.movement.stacking import crowded_hexes
from judge.games.dragon_king.orders import Retreat
from judge.games.dragon_king.play import Play, who
from judge.games.dragon_king.state import Force
from judge.games.dragon_king.troops import Unit
from judge.rules.dice import slug
from judge.rules.maps.hexes import beyond, distance

_LOOT = (2, 2, 2, 3, 3, 4)


class Result(Struct, frozen=True):
    attacker_won: bool
    sp: Mapping[str, int]
    routed: Collection[str] = ()
    leaders_killed: Collection[str] = ()

    def wipes_out(self, party: Party) -> bool:
        return all(not self.sp[unit.id] or unit.id in self.routed for unit in party.units)


def settle(play: Play, clash: Clash, result: Result) -> None:
    winner, loser = clash.parties if result.attacker_won else clash.parties[::-1]
    play.swap(party.force for party in clash.parties if party.force)
    victors = _rally(play, clash, winner, result, won=True)
    if beaten := _rally(play, clash, loser, result, won=False):
        _retreat(play, clash, beaten, supplied=loser.supplied)
    if victors:
        play.put(victors)
        if clash.in_own_city and result.attacker_won:
            _capture(play, clash, victors.seat)


def _rally(play: Play, clash: Clash, party: Party, result: Result, *, won: bool) -> Force | None:
    force = party.force
    if force is None:
        return None
    checks: dict[str, Check] = {}
    for is_fed in (True, False):
        faults = (
            (result.wipes_out(party), cause("penalty_wiped_out")),
            (not is_fed, cause("penalty_unsupplied")),
            (not force.army, cause("penalty_loose")),
        )
        penalties = tuple(fault for applies, fault in faults if applies)
        rolled = {
            unit.id: _stragglers(play, clash, unit, result.sp[unit.id], len(penalties), won=won)
            for unit in force.units
            if result.sp[unit.id] < unit.sp and (unit.id in party.fed) == is_fed
        }
        if rolled:
            play.tell(happened.Rallied(who(force), won, penalties, tuple(rolled.values())))
        checks |= rolled
    if force.seat in result.leaders_killed:
        force = replace(force, trait=None)
    return play.survivors(force, (checks[u.id].unit if u.id in checks else u for u in force.units))


def _stragglers(
    play: Play, clash: Clash, unit: Unit, left: int, penalty: int, *, won: bool
) -> Check:
    cap, sp = unit.sp - (WINNER_SHORTFALL if won else LOSER_SHORTFALL), left
    rolls: list[int] = []
    while len(rolls) < (unit.sp - left) // STRAGGLERS and sp < cap:
        rolls.append(play.dice.roll(6, f"{clash.label}/rally/{slug(unit.id)}/{len(rolls) + 1}"))
        if rolls[-1] - penalty < unit.troop.courage:
            break
        sp = min(cap, sp + STRAGGLERS)
    return Check(replace(unit, sp=sp), unit.troop.courage, tuple(rolls), left)


def _retreat(play: Play, clash: Clash, force: Force, *, supplied: bool) -> None:
    barred = play.state.hostile_hexes(force.seat) | crowded_hexes(play.state, force)
    entry = clash.attacker.force.came_from if clash.attacker.force else None
    rule: RetreatRule = "back" if force.seat == clash.attacker.seat else "away"
    straight = beyond(entry, clash.at) if entry and rule == "away" else entry
    way, rules = [clash.at], []
    for far in (1,) if supplied else (1, 2):
        near = play.board.land_around[way[-1]]
        free = [at for at in near if at not in barred and distance(at, clash.at) == far]
        if not free:
            break
        step, chosen = _retreat_hex(play, force, way[-1], free, straight)
        straight = beyond(way[-1], step)
        way.append(step)
        rules.append(chosen or rule)
    if not rules:
        play.tell(happened.Destroyed(who(force), clash.at, play.board.label(clash.at), "trapped"))
        return
    play.tell(happened.Retreated(who(force), tuple(way), play.labels(way), rules[0], supplied))
    play.put(replace(force, at=way[-1], came_from=None, landed=False))


def _retreat_hex(
    play: Play, force: Force, here: str, free: list[str], straight: str | None
) -> tuple[str, RetreatRule | None]:
    """The hex, and the rule that chose it unless it is the one straight on."""
    wish = play.standing(force.seat, f"RETREAT {force.army}")
    wish = wish or play.standing(force.seat, "RETREAT ALL")
    if isinstance(wish, Retreat):
        goal = play.board.hex_of[wish.place]
        best = min(free, key=lambda at: distance(at, goal))
        if distance(best, goal) < distance(here, goal):
            return best, "ordered"
    if straight is not None and straight in free:
        return straight, None
    capital = play.board.capital(force.seat).at
    return min(free, key=lambda at: distance(at, capital)), "home"


def _capture(play: Play, clash: Clash, seat: str) -> None:
    state, city = play.state, play.board.cities[clash.at]
    prizes = [f for f in state.fleets if f.at == city.at and not state.are_friends(seat, f.seat)]
    names = tuple(fleet.id for fleet in prizes)
    play.tell(happened.CityTaken(seat, play.board.label(city.at), state.owners.get(city.at), names))
    play.change(
        owners=state.owners | {city.at: seat},
        rebels=tuple(at for at in state.rebels if at != city.at),
        former_lords={at: lord for at, lord in state.former_lords.items() if at != city.at},
    )
    for fleet in prizes:
        play.drown(fleet.id)
        play.state = play.state.with_fleet(replace(fleet, seat=seat))
    if state.former_lords.get(city.at) == seat:
        play.tell(happened.Retaken(seat, city.name))
    elif play.wants(seat, "LOOT"):
        roll = play.dice.roll(6, f"{clash.label}/loot")
        play.state = play.state.with_gold(seat, city.value * _LOOT[roll - 1])
        play.tell(happened.Looted(seat, city.name, city.value, roll, _LOOT[roll - 1]))

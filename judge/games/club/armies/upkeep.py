"""What armies and units need from turn to turn: their number, sieges, supply and pay."""

from collections.abc import Iterable

from judge.games.club import changes
from judge.games.club import events as happened
from judge.games.club.acts import raise_by_rule
from judge.games.club.armies import ground
from judge.games.club.doing import Doer
from judge.games.club.facts import side_called
from judge.games.club.legality import spendable
from judge.games.club.play import Play, for_dice
from judge.games.club.scenario import Armies, Supply
from judge.games.club.values import Thing, shown
from judge.rules.paths import steps_from_any


def forget_the_last_turn(play: Play) -> None:
    for own in play.world.things["army"].values():
        for key in ("moved", "forced", "fought", "retreated"):
            own.pop(key, None)


def muster(play: Play, side: str) -> None:
    """Raise armies, or send the newest home, until the side has as many as the file says."""
    rules = play.scenario.armies
    if rules is None or rules.number is None:
        return
    wanted = max(0, int(play.for_side(rules.number, side)))
    free = [army for army in play.owned("army", side) if not ground.is_in_contact(play, army)]
    for army in free[::-1][: max(0, len(play.owned("army", side)) - wanted)]:
        changes.remove(play, Thing("army", army), "excess")
    for _ in range(wanted - len(play.owned("army", side))):
        if place := _mustering_place(play, side, rules):
            raise_by_rule(play, side, place, "")


def _mustering_place(play: Play, side: str, rules: Armies) -> str | None:
    if rules.raise_at:
        places = [place.name for place in play.for_side(rules.raise_at, side)]
    else:
        home = play.of("side", side, "home")
        steps = play.steps_from(home) if home else {}
        places = sorted(play.owned("place", side), key=lambda place: steps.get(place, len(steps)))

    def has_room(place: str) -> bool:
        room = play.for_place(rules.stack, place) if rules.stack else 0
        return not rules.stack or len(play.armies_at(place)) < (1 if rules.size else room)

    return next((p for p in places if not play.enemies_at(p, side) and has_room(p)), None)


def press_sieges(play: Play) -> None:
    sieges, places = play.scenario.sieges, play.world.things["place"]
    if sieges is None:
        return
    fought_for = {clash.place for clash in play.world.clashes}
    occupied = dict.fromkeys(map(play.where, play.world.things["army"]))
    for place in [p for p in places if p not in occupied]:
        places[place].pop("besieged", None)
    for place in [p for p in play.scenario.board.places if p in occupied and p not in fought_for]:
        side, most = ground.taker(play, place), ground.siege_turns(play, place)
        turns = play.of("place", place, "besieged") + 1
        places.get(place, {}).pop("besieged", None)
        if side is None or most <= 0:
            continue
        play.put("place", place, besieged=turns)
        holder = play.place_owner(place)
        army = next(each for each in play.armies_at(place) if play.army_owner(each) == side)
        occasion = for_dice("siege", place, why=f"The siege of {place}")
        doer = Doer(play, play.names_of(Thing("army", army)), occasion)
        if turns > most or (sieges.falls and doer.holds(sieges.falls)):
            del places[place]["besieged"]
            changes.take_place(play, place, side, "siege")
        else:
            audience = play.witnesses(side, holder)
            play.tell(happened.Besieged(place, side, holder, turns, shown(most), audience=audience))


def trace_supply(play: Play) -> None:
    supply = play.scenario.supply
    if supply is None:
        return
    for side in play.live_sides:
        reached = _in_supply(play, side, supply)
        for place in play.owned("place", side):
            play.put("place", place, supplied=place in reached)
        for army in play.owned("army", side):
            if (is_supplied := play.where(army) in reached) != play.of("army", army, "supplied"):
                play.put("army", army, supplied=is_supplied)
                play.tell(happened.Supplied(army, side, is_supplied, audience=play.witnesses(side)))


def _in_supply(play: Play, side: str, supply: Supply) -> set[str]:
    """A line can end in a place that it could not pass through."""
    names, links = {"side": side_called(side)}, play.scenario.board.links
    armies = play.world.things["army"]
    foes = {play.where(a) for a in armies if not play.are_friends(side, play.army_owner(a))}
    held = {play.where(a) for a in armies if play.are_friends(side, play.army_owner(a))}

    def is_open(place: str) -> bool:
        if place in foes and place not in held:
            return False
        if supply.through:
            return bool(play.value(supply.through, names | {"place": Thing("place", place)}))
        owner = play.place_owner(place)
        is_enemys = owner is not None and not play.are_friends(side, owner)
        return (place in held or not is_enemys) and bool(play.of("place", place, "cost") > 0)

    sources = [place.name for place in play.value(supply.sources, names) if is_open(place.name)]
    steps = steps_from_any(sources, lambda place: links[place] if is_open(place) else ())
    return {place for place in steps if supply.reach is None or steps[place] <= supply.reach}


def bury_units(play: Play, units: Iterable[str]) -> None:
    """Those of them that have no strength left."""
    rosters = play.scenario.rosters
    for unit in list(units) if rosters and not rosters.keeps_destroyed else ():
        if unit in play.world.things["unit"] and not play.of("unit", unit, "strength"):
            changes.remove(play, Thing("unit", unit), "lost")


def pay_units(play: Play, side: str) -> None:
    """The newest units leave, until the rest can be paid."""
    rosters = play.scenario.rosters
    if rosters is None or rosters.money is None:
        return
    wages = {unit: play.of("unit", unit, "upkeep") for unit in play.owned("unit", side)}
    paid = [unit for unit in wages if wages[unit] > 0]
    while paid and sum(map(wages.__getitem__, paid)) > spendable(play, side, rosters.money.key):
        changes.remove(play, Thing("unit", paid.pop()), "unpaid")
    total = sum(map(wages.__getitem__, paid))
    changes.adjust(play, Thing("side", side), rosters.money.key, "-", total, "Upkeep")

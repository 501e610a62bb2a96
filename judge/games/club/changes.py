"""Every way in which a counter, an owner or a piece changes. Each is told to those it concerns."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from judge.games.club import events as happened
from judge.games.club.facts import Worked, failed, side_called
from judge.games.club.file.forces import MOST_ARMIES, MOST_UNITS
from judge.games.club.formulas.formula import Occasion
from judge.games.club.play import Audience, Play
from judge.games.club.values import LARGEST, NUMBER, Counter, Stored, Thing, key_of, shown, stored


def change(
    play: Play,
    thing: Thing,
    counter: Counter,
    sign: str,
    worked: Worked,
    occasion: Occasion,
    by: str | None = None,
) -> None:
    if thing.kind in ("army", "unit") and thing.name not in play.world.things[thing.kind]:
        return
    before, amount = play.get(thing, counter.key), worked.value
    after = unbounded = amount if sign == "=" else _result(before, sign, amount, counter)
    if counter.holds == NUMBER:
        after = counter.loaded(stored(counter.bounded(unbounded)))
    if (thing.kind, counter.key) == ("place", "owner"):
        take_place(play, thing.name, after and after.name, "rule", occasion.why)
    elif (thing.kind, counter.key) == ("side", "out") and after:
        put_out(play, thing.name)
    elif after != before or worked.has_rolled:
        audience, owner = _who_sees(play, thing, counter, by), play.owner(thing)
        _store(play, thing, counter, after)
        is_discreet = occasion.is_secret and audience != play.only(by or owner)
        told = happened.Changed(
            "" if is_discreet else occasion.why,
            str(thing),
            owner,
            counter.label,
            shown(before),
            shown(after),
            sign,
            shown(amount),
            () if is_discreet else play.fit_for(audience, worked),
            counter.holds == NUMBER and counter.bounded(unbounded) != unbounded,
            audience=audience,
        )
        (_tell_of_a_unit if thing.kind == "unit" else Play.tell)(play, told)


def _tell_of_a_unit(play: Play, told: happened.Changed) -> None:
    """What one rule does to a counter of a side's units is told as one thing."""
    change = happened.UnitChange(told.thing, told.before, told.after, told.working)
    new = happened.UnitsChanged(
        told.why, told.side, told.counter, (change,), audience=told.audience
    )
    for index in reversed(range(len(play.events))):
        old = play.events[index]
        if not isinstance(old, happened.UnitsChanged) or old.why != new.why:
            break
        if replace(old, changes=new.changes) == new:
            play.events[index] = replace(old, changes=(*old.changes, change))
            return
    play.tell(new)


def adjust(play: Play, thing: Thing, key: str, sign: str, amount: Any, why: str) -> None:
    """By a figure that needs no working."""
    counter = play.scenario.counters[thing.kind][key]
    change(play, thing, counter, sign, Worked(amount), Occasion(why))


def _result(before: Any, sign: str, amount: Any, counter: Counter) -> Any:
    after = before * amount if sign == "*" else before + (amount if sign == "+" else -amount)
    if not -LARGEST <= counter.bounded(after) <= LARGEST:
        raise failed(f'"{counter.label}" has grown too large. Give it a max')
    return after


def _who_sees(play: Play, thing: Thing, counter: Counter, by: str | None) -> Audience:
    if counter.seen_by != "all":
        return play.only(play.owner(thing)) if counter.seen_by == "owner" else ()
    is_on_the_map = thing.kind not in ("side", "campaign")
    return play.witnesses(play.owner(thing), by) if is_on_the_map else None


def _store(play: Play, thing: Thing, counter: Counter, value: Any) -> None:
    if (thing.kind, counter.key) == ("side", "overlord") and value:
        if value == thing:
            return
        # Nobody can be the vassal of his own vassal.
        if value.name in play.vassals(thing.name):
            play.put("side", value.name, overlord=play.of("side", thing.name, "overlord"))
    if (thing.kind, counter.key) == ("army", "owner"):
        for unit in play.units_in(thing.name):
            play.put("unit", unit, owner=value)
    play.put(thing.kind, thing.name, **{counter.key: value})


def take_place(play: Play, place: str, side: str | None, how: Any, why: str = "") -> None:
    loser, sight = play.place_owner(place), play.scenario.sight
    if loser == side:
        return
    play.put("place", place, owner=side)
    audience = None if sight and sight.are_owners_known else play.witnesses(side, loser)
    play.tell(happened.Taken(place, side, loser, how, why, audience=audience))
    if side and play.of("side", side, "home") is None:
        play.put("side", side, home=place)
    if side and how not in ("dealt", "drafted"):
        names = {"side": side_called(side), "loser": side_called(loser)}
        play.fire("place taken", place=Thing("place", place), **names)


def put_out(play: Play, side: str) -> None:
    """Its land has no owner, its armies go home, and its vassals are free."""
    if play.of("side", side, "out"):
        return
    play.put("side", side, out=True, overlord=None)
    play.tell(happened.SideOut(side))
    play.fire("side out", side=side_called(side))
    for vassal in play.vassals(side):
        if play.of("side", vassal, "overlord") == side:
            play.put("side", vassal, overlord=None)
    for place in play.owned("place", side):
        take_place(play, place, None, "out")
    for army in play.owned("army", side):
        remove(play, Thing("army", army), "out")
    play.world.plans.pop(side, None)


def raise_army(
    play: Play,
    side: str | None,
    place: str,
    why: str,
    name: str = "",
    values: Mapping[str, Stored] | None = None,
) -> Thing:
    armies = play.world.things["army"]
    if len(armies) >= MOST_ARMIES:
        raise failed(f"it would have more than {MOST_ARMIES} armies")
    stem = side or play.scenario.battle.neutrals
    while not name or name in armies:
        name = f"{stem} {_next_serial(play, f'army/{stem}')}"
    start = play.scenario.counters["army"]["strength"].start
    armies[name] = {"strength": start, **(values or {}), "owner": side, "at": place}
    play.tell(happened.Raised(why, "army", name, side, place, audience=play.witnesses(side)))
    return Thing("army", name)


def recruit(play: Play, side: str, kind: str, army: str | None, why: str, name: str = "") -> Thing:
    units = play.world.things["unit"]
    if len(units) >= MOST_UNITS:
        raise failed(f"it would have more than {MOST_UNITS:,} units")
    taken = play.unit_keys(side)
    while not name or key_of(name) in taken or f"{side}/{name}" in units:
        name = f"{_ordinal(_next_serial(play, f'unit/{side}/{kind}'))} {kind}"
    units[f"{side}/{name}"] = {"owner": side or None, "type": kind, "army": army}
    play.tell(happened.Raised(why, "unit", name, side, army, audience=play.witnesses(side)))
    return Thing("unit", f"{side}/{name}")


def remove(play: Play, thing: Thing, how: Any, why: str = "", enemy: str | None = None) -> None:
    things = play.world.things[thing.kind]
    if thing.name not in things or things[thing.name].get("#going"):
        return
    side, place = play.owner(thing), None
    if thing.kind == "army":
        place, things[thing.name]["#going"] = play.where(thing.name), True
        if how in ("lost", "trapped"):
            play.fire("army destroyed", **play.names_of(thing), enemy=side_called(enemy))
        for unit in play.units_in(thing.name):
            remove(play, Thing("unit", unit), how, why)
    del things[thing.name]
    audience = play.witnesses(side, enemy)
    play.tell(happened.Removed(why, thing.kind, str(thing), side, place, how, audience=audience))


def _next_serial(play: Play, key: str) -> int:
    """Each side counts for itself, so that a name says nothing of what the others have."""
    play.world.serials[key] = play.world.serials.get(key, 0) + 1
    return play.world.serials[key]


def _ordinal(number: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(0 if 10 < number % 100 < 14 else number % 10, "th")
    return f"{number}{ending}"

"""Checks that a phase's events account for every piece, place and number that it changes."""

from judge.games.club.facts import Facts
from judge.games.club.values import Thing, shown


def books(state):
    """What there is, and each number of the file's own and each strength, as it is shown."""
    facts, things = Facts(state.rules, state.world), state.world.things
    found = {("owner", place): facts.place_owner(place) for place in state.rules.board.places}
    for kind in ("side", "army", "unit"):
        counters = state.rules.counters[kind].values()
        counted = [c for c in counters if c.origin != "judge" or c.key == "strength"]
        for thing in (Thing(kind, name) for name in things[kind]):
            key = facts.owner(thing), str(thing)
            found[*key, "is"] = True
            for counter in (each for each in counted if not each.is_computed):
                found[*key, counter.label] = shown(facts.get(thing, counter.key))
    return found


def unexplained(turn):
    told, after = books(turn.before), books(turn.played.state)
    new, slips = set(), []

    def change(key, before, now):
        slips.extend([key] * (told.get(key, before) != before))
        told[key] = now

    for e in turn.played.events:
        match type(e).__name__:
            case "Raised":
                told[e.side, e.name, "is"] = True
                new.add((e.side, e.name))
            case "Removed":
                told = {key: value for key, value in told.items() if key[:2] != (e.side, e.name)}
            case "Taken":
                change(("owner", e.place), e.loser, e.side)
            case "Changed" if (e.side, e.thing, e.counter) in told:
                change((e.side, e.thing, e.counter), e.before, e.after)
            case "UnitsChanged":
                for each in e.changes:
                    change((e.side, each.unit, e.counter), each.before, each.after)
    # A piece that has just been raised starts with what the file gives it.
    keys = [key for key in {*told, *after} if key in told or key[:2] not in new]
    return slips + [key for key in keys if told.get(key) != after.get(key)]

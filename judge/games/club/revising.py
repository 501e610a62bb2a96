"""New rules for a campaign that is under way."""

from judge.errors import Refusal
from judge.games.club.scenario import Scenario
from judge.games.club.state import World
from judge.games.club.values import Type
from judge.rules.faults import Faults
from judge.rules.wording import listing


def check_fit(old: Scenario, new: Scenario, world: World) -> None:
    """Refuse rules under which something that the campaign has would have no meaning."""
    things = world.things
    with Faults() as faults:
        if new.sides and (others := set(new.sides) ^ set(things["side"])):
            cure = (
                "A new side comes in by ADMIT, once the file says late_joiners or names no sides."
            )
            faults.add(
                f"its sides differ from the campaign's, by {listing(sorted(others))}. {cure}"
            )
        if gone := [place for place in old.board.places if place not in new.board.places]:
            faults.add(
                f"it lacks {listing(gone[:8])}. A place cannot be removed or renamed in play."
            )
        for part in ("armies", "rosters", "sight", "track"):
            if (getattr(old, part) is None) != (getattr(new, part) is None) and (
                part in ("sight", "track") or getattr(new, part) is None
            ):
                faults.add(f"[{part}] cannot be added or removed in play.")
        types = new.rosters.types if new.rosters else {}
        if lost := sorted({str(own["type"]) for own in things["unit"].values()} - types.keys()):
            faults.add(f"it lacks {listing(lost)}, of which there are units. Keep them in [units].")
        for kind, counters in old.counters.items():
            for key, counter in counters.items():
                holds = new.counters[kind].get(key, counter).holds
                if holds != counter.holds and not counter.is_computed:
                    faults.add(
                        f"{counter.label} of {Type(kind)} was {counter.holds}, and must stay so."
                    )
    if world.stage == "end":
        raise Refusal("The campaign is over.")


def carry_over(scenario: Scenario, world: World) -> None:
    """Counters that the new rules do not store are dropped, and new places get their owners."""
    for kind, things in world.things.items():
        kept = {key for key, counter in scenario.counters[kind].items() if not counter.is_computed}
        for name, own in things.items():
            things[name] = {key: value for key, value in own.items() if key in kept}
    for side, entry in scenario.sides.items():
        own = world.things["side"][side]
        own |= {key: value for key, value in entry.values.items() if key not in {*own, "overlord"}}
    for name, place in scenario.board.places.items():
        if place.values.get("owner"):
            world.things["place"].setdefault(name, {}).setdefault("owner", place.values["owner"])

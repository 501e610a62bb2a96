"""The random events that open a turn."""

from typing import get_args

from msgspec.structs import replace

from judge.games.dragon_king import events as happened
from judge.games.dragon_king.figures import SINKING_ROLL
from judge.games.dragon_king.play import Play
from judge.games.dragon_king.state import Fleet, PublicState
from judge.rules.dice import slug
from judge.rules.maps.hexes import DIRECTIONS, around
from judge.rules.paths import steps_from

_DRIFT = 3


def roll_events(play: Play) -> None:
    board, needs = play.board, 7 - play.state.options.event_chance
    if needs > 6:
        return
    labels = {region: f"t{play.state.turn}/event/{slug(region)}" for region in board.regions}
    rolls = {region: play.dice.roll(6, label) for region, label in labels.items()}
    play.begin("events")
    play.tell(happened.RegionsDiced(rolls, needs))
    # Taken beforehand, so that no fleet is blown out of one storm into another.
    at_sea = [fleet for fleet in play.state.fleets if board.is_sea(fleet.at)]
    for region in (region for region, roll in rolls.items() if roll >= needs):
        mishap = play.dice.choose(get_args(happened.Mishap), f"{labels[region]}/kind")
        if mishap != "storm":
            _strike_city(play, region, mishap, f"{labels[region]}/city")
            continue
        play.change(storms=(*play.state.storms, region))
        play.tell(happened.Storm(region))
        for fleet in at_sea:
            if board.region_of[fleet.at] == region:
                _ride_out_storm(play, fleet, f"{labels[region]}/{slug(fleet.id)}")


def is_border_city(state: PublicState, start: str) -> bool:
    """A kingdom's port, or a city from which a road's next city is not that kingdom's."""
    board, owner = state.scenario, state.owners.get(start)
    if owner is None or board.is_port(start):
        return owner is not None
    ends = board.cities.keys() - {start}
    near = steps_from(start, lambda at: () if at in ends else board.roads.get(at, ()))
    return any(state.owners.get(at) != owner for at in ends & near.keys())


def _strike_city(play: Play, region: str, mishap: happened.Mishap, label: str) -> None:
    state = play.state
    cities = [at for at in play.board.cities if play.board.region_of[at] == region]
    if mishap == "rebellion":
        cities = [at for at in cities if state.is_conquered(at)]
    elif mishap == "raid":
        cities = [at for at in cities if is_border_city(state, at)]
    if not cities:
        play.tell(happened.Spared(region, mishap))
        return
    at = play.dice.choose(cities, label)
    if mishap == "rebellion":
        loyal = {city: seat for city, seat in state.owners.items() if city != at}
        lords = state.former_lords | {at: state.owners[at]}
        play.change(owners=loyal, rebels=(*state.rebels, at), former_lords=lords)
        play.tell(happened.Rebellion(region, play.board.label(at), state.owners[at]))
    else:
        play.change(afflicted=state.afflicted | {at: mishap})
        kind = happened.Plague if mishap == "plague" else happened.Raid
        play.tell(kind(region, play.board.label(at)))


def _ride_out_storm(play: Play, fleet: Fleet, label: str) -> None:
    roll = play.dice.roll(6, f"{label}/sinks")
    if roll == SINKING_ROLL:
        play.tell(happened.Sunk(fleet.seat, fleet.id, fleet.at))
        play.drown(fleet.id)
        play.change(fleets=tuple(each for each in play.state.fleets if each != fleet))
        return
    wind, way = play.dice.roll(6, f"{label}/wind") - 1, [fleet.at]
    while len(way) <= _DRIFT and play.board.is_sea(there := around(way[-1])[wind]):
        way.append(there)
    play.state = play.state.with_fleet(replace(fleet, at=way[-1]))
    play.tell(happened.Drifted(fleet.seat, fleet.id, roll, DIRECTIONS[wind], tuple(way)))

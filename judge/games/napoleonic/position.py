"""The position as plain JSON, and the checks on one that a GM or a scenario gives."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from msgspec.structs import asdict, replace

from judge.errors import Refusal
from judge.games.napoleonic.board import Board
from judge.games.napoleonic.scenario import Scenario
from judge.games.napoleonic.scenario.file import REGROUPING
from judge.games.napoleonic.state import Force, Options, Power, Secret, State, World, player_of
from judge.games.napoleonic.view import View
from judge.rules.events import plain
from judge.rules.faults import Faults
from judge.rules.validation import convert


def position(view: View) -> dict[str, Any]:
    """Each power is given in full, since a GM can edit only what is shown."""
    powers = {name: plain(asdict(power)) for name, power in view.world.powers.items()}
    shown = {**plain(view.world), "powers": powers, "hand_sizes": dict(view.hand_sizes)}
    if view.world.played_last is None:
        del shown["played_last"]
    return shown


@lru_cache(maxsize=4)
def opening_world(scenario: Scenario) -> World:
    """Shared by every campaign on the scenario, so it is only to be copied."""
    blank = World(powers={nation: Power() for nation in scenario.nations})
    return _patched(scenario, Options(), blank, scenario.start)


def load_scenario(text: str) -> Scenario:
    """Its `start` is a position, and is checked as one."""
    scenario = Scenario(text)
    opening_world(scenario)
    return scenario


def amend(state: State, patch: Mapping[str, Any]) -> State:
    scenario = state.scenario
    public = {key: value for key, value in patch.items() if key not in ("hands", "hand_sizes")}
    world = _patched(scenario, state.options, state.world, public)
    if world.stage == "over" and state.outcome is None:
        raise Refusal('stage cannot be set to "over". FINISH ends a campaign.')
    hands = {nation: secret.hand for nation, secret in state.secrets.items()}
    if "hands" in patch:
        given = convert({"hands": patch["hands"]}, dict[str, dict[str, list[int]]])["hands"]
        with Faults() as faults:
            faults.known("hands", "power", given, scenario.nations)
        hands = {nation: sorted(given.get(nation, ())) for nation in hands}
    elif patch.get("hand_sizes") not in (None, {name: len(hand) for name, hand in hands.items()}):
        raise Refusal('hand_sizes follows from the hands. Give "hands" to change them all.')
    held = [card for hand in hands.values() for card in hand]
    _check_cards(scenario, [*world.discards, *world.removed, *held])

    def secret(nation: str) -> Secret:
        same = player_of(world, state.seats, nation) == player_of(state.world, state.seats, nation)
        return Secret(hands[nation], state.secrets[nation].standing if same else []).tidied()

    outcome = state.outcome if world.stage == "over" else None
    return replace(state, world=world, secrets={n: secret(n) for n in hands}, outcome=outcome)


def _patched(scenario: Scenario, options: Options, old: World, patch: Mapping[str, Any]) -> World:
    given = {**plain(old), **patch}
    for key in ("occupied", "ceded", "fortresses", "absent"):
        if isinstance(given[key], Mapping):
            given[key] = {name: value for name, value in given[key].items() if value is not None}
    if isinstance(given["powers"], Mapping):
        given["powers"] = {n: _over(old.powers.get(n), p) for n, p in given["powers"].items()}
    world = convert(given, World)
    with Faults() as faults:
        faults.known("powers", "power", world.powers, scenario.nations)
        world.powers = {name: world.powers.get(name, power) for name, power in old.powers.items()}
        world.truces = [(min(pair), max(pair)) for pair in world.truces]
        _check_names(scenario, world, faults)
        for name, power in world.powers.items():
            _check_power(scenario, name, power, faults)
        for nation, forces in world.forces.items():
            for place, force in forces.items():
                _check_force(scenario, f"forces.{nation}", place, force, faults)
    board = Board(scenario, options, world)
    if world.turn > board.last_turn + (world.stage in ("interphase", "over")):
        raise Refusal(f"turn is {world.turn}, but the last is turn {board.last_turn}.")
    _check_pieces(board)
    return replace(world, forces=board.forces())


def _over(old: Power | None, entry: object) -> object:
    """A power's entry, with the keys that it leaves out as they were."""
    if old is None or not isinstance(entry, Mapping):
        return entry
    is_freed = entry.get("relation") == "Unaligned" or entry.get("patron", "") is None
    return {**plain(replace(old, patron=None, relation="Unaligned") if is_freed else old), **entry}


def _check_names(scenario: Scenario, world: World, faults: Faults) -> None:
    nations, duchies = scenario.nations, scenario.duchies
    faults.known("forces", "power", world.forces, nations)
    faults.known("played_last", "power", [world.played_last], nations)
    faults.known("truces", "power", (name for pair in world.truces for name in pair), nations)
    faults.known("occupied", "duchy", world.occupied, [*duchies, *scenario.islands])
    faults.known("occupied", "power", world.occupied.values(), nations)
    faults.known("ceded", "duchy", world.ceded, duchies)
    faults.known("ceded", "power", world.ceded.values(), nations)
    faults.known("fortresses", "duchy", world.fortresses, duchies)
    faults.known("works", "duchy", world.works, duchies)
    low_lying = [name for name, duchy in duchies.items() if duchy.floods]
    faults.known("flooded", "duchy that floods", world.flooded, low_lying)
    faults.known("absent", "general", world.absent, scenario.generals)
    faults.known("changed", "general", world.changed, scenario.generals)
    for place in (*world.fortresses, *world.works):
        is_held = place in world.occupied or place in world.ceded
        if place in duchies and not (duchies[place].owner or is_held):
            faults.add(f"{place} is held by nobody, so it cannot be fortified.")
    for place in world.ceded:
        if place in duchies and duchies[place].capital:
            faults.add(f"{place} is a capital, which is never ceded.")


def _check_power(scenario: Scenario, name: str, power: Power, faults: Faults) -> None:
    where, nation = f"powers.{name}", scenario.nations[name]
    faults.known(where, "major power", [power.patron], scenario.majors)
    faults.known(where, "power", power.victors, scenario.nations)
    faults.known(where, "special power", power.used, nation.specials)
    if (power.patron is None) != (power.relation == "Unaligned") or (power.patron and nation.major):
        faults.add(f"in {where}, only a minor has a patron, and then it needs a relation too.")
    if nation.leads and power.camp != nation.leads and not power.victors:
        faults.add(f'{name} leads a camp, so it needs camp = "{nation.leads}".')


def _check_force(scenario: Scenario, where: str, place: str, force: Force, faults: Faults) -> None:
    off_board = [REGROUPING, *scenario.wars, *scenario.islands]
    faults.known(where, "general", force.generals, scenario.generals)
    if not faults.known(where, "place", [place], [*scenario.waters, *off_board]):
        return
    duchy = scenario.duchies.get(place)
    if place in scenario.zones and (force.generals or force.divisions):
        faults.add(f"in {where}, troops cannot stay at sea, in {place}.")
    afloat = place == REGROUPING or scenario.waters.get(place) or place in scenario.zones
    if (force.squadrons and not afloat) or (force.building and not (duchy and duchy.port)):
        faults.add(f"in {where}, {place} has squadrons, but is not a port.")
    if len(force.damage) > force.squadrons or force.sheltering > (2 if duchy else 0):
        faults.add(f"in {where}, {place} has more damaged or sheltering pieces than it can.")


def _check_pieces(b: Board) -> None:
    generals = [piece for piece in b.pieces() if piece.name]
    for name, count in Counter([*(piece.name for piece in generals), *b.world.absent]).items():
        if count > 1:
            raise Refusal(f"{name} is in two places, or is both on the board and absent.")
    for piece in generals:
        if piece.nation != b.service(piece.name):
            raise Refusal(f"{piece.name} serves {b.service(piece.name)}, not {piece.nation}.")
    for place in b.scenario.duchies:
        for piece in b.troops(place):
            if enemies := b.enemies(piece.nation, place):
                raise Refusal(
                    f"{piece.nation} and {enemies[0].nation} are both at {place}, at war."
                )


def _check_cards(scenario: Scenario, cards: list[int]) -> None:
    """The refusal names no card that is in a hand, since a GM may be a player too."""
    if unknown := [card for card in cards if card not in scenario.cards]:
        raise Refusal(f"there is no card {unknown[0]}.")
    if len(set(cards)) < len(cards):
        raise Refusal("a card is in two places: look at the hands, discards and removed.")

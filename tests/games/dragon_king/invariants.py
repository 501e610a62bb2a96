"""What must hold after every phase of a game between caretakers."""

from collections import Counter

from judge.games import default_scenario
from judge.games.dragon_king import GAME, events
from judge.games.dragon_king.state import Options
from judge.rules.caretaker import phase_dice, play_letters, write_letter
from judge.rules.play import begin
from tests.games.cases import event_kinds

BOARD = default_scenario(GAME)
EVENT_KINDS = event_kinds(events)


def check_game(number, seats=tuple(BOARD.kingdoms), **options):
    """The last state and every event. Battles are reported in even games, and diced in odd ones."""
    seed = f"game/{number}"
    played = begin(GAME, BOARD, seats, Options(**options), phase_dice(seed, 0))
    told = list(played.events)
    phase = 0
    while not GAME.outcome(state := played.state):
        phase += 1
        awaited = GAME.phase(state).awaited
        letters = {seat: write_letter(GAME, state, seat, f"{seed}/{phase}") for seat in awaited}
        turn = play_letters(GAME, state, letters, phase_dice(seed, phase), dice_battles=number % 2)
        assert not turn.refused, (number, turn.refused)
        played = turn.played
        check_phase(state, played)
        told += played.events
    return state, told


def check_phase(before, played):
    _check_map(played.state)
    _check_books(before, played.state, played.events)


def _check_map(state):
    units = [unit for force in state.forces for unit in force.units]
    assert len({unit.id for unit in units}) == len(units)
    assert all(0 < unit.sp <= unit.troop.sp for unit in units)
    ashore = [force for force in state.forces if not force.aboard]
    assert len({(force.seat, force.at) for force in ashore}) == len(ashore)
    for force in state.forces:
        assert force.points <= (48 if force.army else 24 if force.aboard else 30)
        if force.aboard:
            fleet = state.fleet(force.aboard)
            assert (fleet.seat, fleet.at) == (force.seat, force.at)
        else:
            assert BOARD.is_land(force.at)
    assert all(BOARD.is_sea(fleet.at) or BOARD.is_port(fleet.at) for fleet in state.fleets)
    shared = {at for at, count in Counter(force.at for force in ashore).items() if count > 1}
    assert shared == set(state.battlefields)


def _check_books(before, after, told):
    """Every coin and every victory point is accounted for by an event."""
    gold = Counter({} if before.stage == "muster" else before.gold)
    glory = Counter(before.glory)
    for event in told:
        match event:
            case events.Built() | events.Rebuilt():
                gold[event.seat] -= event.cost
            case events.Paid():
                gold[event.seat] += sum(event.cities.values())
            case events.Looted():
                gold[event.seat] += event.times * event.value
            case events.BattleEnded():
                glory[event.winner.seat] += event.award.total
        assert min(gold.values(), default=0) >= 0
    assert (gold, glory) == (Counter(after.gold), Counter(after.glory))

"""Seeded games between caretakers, and what must be true after each of their phases."""

from collections import Counter

from judge.games import default_scenario
from judge.games.kingmaker import GAME, events
from judge.games.kingmaker.state import Options
from judge.rules.caretaker import phase_dice, play_letters, write_letter
from judge.rules.dice import Dice, derive_seed
from judge.rules.play import begin, open_battles
from tests.games.cases import event_kinds

REALM = default_scenario(GAME)
EVENT_KINDS = event_kinds(events)
_HOUSE_RULES = {
    "castles_inherited": False,
    "castles_forfeited": False,
    "office_ties": "all",
    "lost_ships": "replaced",
    "conceded_losses": "none",
}


def play_game(number, years):
    """Yields (the state before, what was played) for each phase.

    The number sets the players, from 4 to 12. Every fourth game is under all the house rules, and
    every fifth goes one by one. One letter in ten is never sent, and one battle in ten conceded.
    """
    seed = f"kingmaker/{number}"
    options = Options(
        marches="one-by-one" if number % 5 == 4 else "together",
        last_year=REALM.first_year + years - 1,
        **(_HOUSE_RULES if number % 4 == 3 else {}),
    )
    seats = [f"Seat {letter}" for letter in "ABCDEFGHIJKL"[: 4 + number % 9]]
    state, count = begin(GAME, REALM, seats, options, phase_dice(seed, 0)).state, 0
    while not state.outcome:
        count += 1
        letters = _letters(state, f"{seed}/{count}")
        turn = play_letters(GAME, state, letters, phase_dice(seed, count))
        assert not turn.refused, turn.refused
        yield state, turn.played
        state = turn.played.state


def _letters(state, seed):
    whim = Dice(derive_seed(seed, "whim"))
    letters = {
        seat: write_letter(GAME, state, seat, seed)
        for seat in GAME.phase(state).awaited
        if whim.roll(10, f"silence/{seat}") > 1
    }
    for battle in open_battles(GAME, state):
        if whim.roll(10, battle.id) == 1:
            letters.setdefault(battle.defender.seat, []).append(f"BATTLE {battle.name} CONCEDE")
    return letters


def check_game(number, years):
    """Returns the last state, and every event."""
    told, year = [], []
    purses = Counter()
    for before, played in play_game(number, years):
        _check_position(played.state)
        _check_battles(played.state)
        told += played.events
        year += played.events
        if played.state.year > before.year or played.state.outcome:
            _check_treasuries(played.state, year, purses)
            year = []
    _check_armies(played.state, told)
    return played.state, told


def _check_position(state):
    for lord in state.lords:
        assert 200 <= lord.points <= 1000, lord
        assert lord.treasury >= 0, lord
        assert not lord.occupies or state.control[lord.place] == lord.name, lord
    occupied = [lord.place for lord in state.lords if lord.occupies]
    assert len(occupied) == len(set(occupied)), occupied
    assert all(state.lord(name).points > 200 for name in state.bishops.values())
    assert GAME.amend(state, GAME.position(state)) == state


def _check_battles(state):
    sides = [side.name for battle in open_battles(GAME, state) for side in battle.sides]
    assert len(sides) == len(set(sides)), sides
    for battle in open_battles(GAME, state):
        fighting = [state.lord(side.name) for side in battle.sides]
        assert {lord.house for lord in fighting} == {"York", "Lancaster"}, battle
        for lord in state.lords_at(battle.name):
            assert lord in fighting or lord.posture == "inside", battle


def _check_treasuries(state, year, purses):
    """Each treasury is worked out afresh from the map and the year's events."""
    sailed = {e.port for e in year if isinstance(e, events.Voyaged)}
    idle = set(REALM.ports) - sailed - set(state.lost_ships)
    control = dict(state.control)
    bishops = {REALM.sees[see].title: name for see, name in state.bishops.items()}
    incomes = {bishop.title: bishop.income for bishop in REALM.sees.values()}
    ageing = next((n for n, e in enumerate(year) if isinstance(e, events.Aged)), len(year))
    for event in year[ageing:]:
        # Income was paid before old age took these.
        if isinstance(event, events.BishopsLeft):
            bishops |= dict.fromkeys(event.titles, event.lord)
        elif isinstance(event, events.BishopDied) and event.followed:
            bishops[event.title] = event.followed
        elif isinstance(event, events.Succeeded):
            control |= dict.fromkeys(event.forfeited, event.lord)
    for event in year:
        if isinstance(event, events.Mustered):
            assert event.after - event.before == 5 * event.pounds, event
            purses[event.lord] -= event.pounds
        elif isinstance(event, events.OfficeFilled):
            purses.update(dict.fromkeys(event.paid, REALM.offices[event.office].income))
    if not state.outcome:
        for place, name in control.items():
            purses[name] += REALM.places[place].income + 5 * (place in idle)
        for title, name in bishops.items():
            purses[name] += incomes[title]
    for lord in state.lords:
        assert lord.treasury == purses[lord.name], lord


def _check_armies(state, told):
    """Each year's accounts start from where the last year's ended."""
    points = {lord.name: REALM.lords[lord.name].points for lord in state.lords}
    pounds = Counter()
    for event in told:
        if isinstance(event, events.Accounted):
            points[event.lord] += sum(item.amount for item in event.points_book)
            pounds[event.lord] += sum(item.amount for item in event.pounds_book)
            assert (points[event.lord], pounds[event.lord]) == (event.points, event.treasury)

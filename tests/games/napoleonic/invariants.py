"""Whole games between caretakers, with what must hold after every phase."""

from collections import Counter

from judge.games.napoleonic import GAME, events
from judge.games.napoleonic.state import Options
from judge.reports.render import renderer
from judge.rules.caretaker import self_play
from judge.rules.events import plain
from tests.games.cases import event_kinds
from tests.games.napoleonic.positions import EUROPE

EVENT_KINDS = event_kinds(events)


def check_game(number, **options):
    """The last state, and every event."""
    told = []
    for turn in self_play(GAME, EUROPE, EUROPE.majors, Options(**options), f"game/{number}"):
        state = turn.played.state
        assert not turn.refused, turn.refused
        assert GAME.amend(state, GAME.position(GAME.view(state, None))) == state
        assert renderer().events(GAME.name, plain(turn.played.events))
        check_cards(state, turn)
        check_pieces(state, turn)
        told += turn.played.events
    return state, told


def stock(state):
    held = [card for secret in state.secrets.values() for card in secret.hand]
    used = [*held, *state.world.discards, *state.world.removed]
    assert len(set(used)) == len(used)
    return EUROPE.cards.keys() - used


def check_cards(state, turn):
    """No card is in two places, and one goes back into the deck only by a reshuffle."""
    if not any(isinstance(event, events.Reshuffled) for event in turn.played.events):
        assert stock(state) <= stock(turn.before)
    assert set(turn.before.world.removed) <= set(state.world.removed)
    assert stock(state).isdisjoint(state.world.removed)


def strength(state):
    forces = [force for places in state.world.forces.values() for force in places.values()]
    return Counter(
        divisions=sum(force.divisions + force.sheltering for force in forces),
        squadrons=sum(force.squadrons + force.building for force in forces),
    )


def losses_in(event):
    match event:
        case events.BattleEnded(losses=bodies):
            return bodies
        case events.Stormed(lost=body) | events.Bombarded(lost=body) | events.Captured(body=body):
            return [body]
        case events.Retreated(to=None, body=body):
            return [body]
        case events.Wasted(losses=terms):
            return [events.Body(event.nation, divisions=sum(count for _, count in terms))]
    return []


def check_pieces(state, turn):
    """Every piece that comes or goes is accounted for by an event, and no limit is passed."""
    expected = strength(turn.before)
    for event in turn.played.events:
        if isinstance(event, events.Recruited) and event.how not in ("regrouped", "launched"):
            expected.update(divisions=event.body.divisions, squadrons=event.body.squadrons)
        for body in losses_in(event):
            expected.subtract(divisions=body.divisions, squadrons=body.squadrons)
    assert strength(state) == expected, (GAME.phase(turn.before).code, strength(state), expected)
    s = GAME.view(state, None).board
    for name, nation in EUROPE.nations.items():
        kinds = Counter(piece.kind for piece in s.pieces(name))
        assert kinds["division"] <= nation.divisions
        assert kinds["squadron"] + kinds["hull"] <= nation.squadrons

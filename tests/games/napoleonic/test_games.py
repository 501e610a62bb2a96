"""Whole games: between caretakers, and between players who write whatever the grammar allows."""

import random
import re

import pytest

from judge.games.napoleonic import GAME
from judge.games.napoleonic.state import Options
from judge.reports.render import renderer
from judge.rules.caretaker import phase_dice, play_letters
from judge.rules.events import plain
from tests.games.napoleonic.invariants import check_cards, check_game, check_pieces
from tests.games.napoleonic.positions import EUROPE

SHAPES = (
    "PLAY c FOR CP/PLAY c FOR EVENT/PLAY c FOR EVENT n/PLAY c FOR EVENT p/ARM c/POWER Reserve/"
    "MOVE g r/MOVE g r THEN OCCUPY/MOVE g r THEN SIEGE/MOVE g WITH g, i r/GROUP g WITH g/RIDE g r/"
    "MOVE 2 FROM r/g OCCUPY p/SIEGE p/SAIL r/SAIL r WITH n PATROL i/SHIP g r/SHIP 2 FROM r/"
    "SHIP 2 FROM h - p/BUILD i AT h/BUILD g AT h/BUILD SQUADRON AT h/BUILD FORT AT h/"
    "REGROUP 1 AT p/"
    "COURT n i/UNDERMINE n/DECLARE n/JOIN Imperial/JOIN Coalition SPARING n/LEAN Coalition/ADMIT n/"
    "EXPEL n/CONSENT n/ENDWAR i/FLOOD/STANDING INTERCEPT ALWAYS/STANDING PURSUE ALWAYS/"
    "STANDING SHELTER YES/STANDING RETREAT p/PREEMPT c FOR CP/PREEMPT MOVE g r/GLORY DRAW"
)


@pytest.mark.parametrize("number", range(2))
def test_in_a_whole_game_no_piece_or_card_is_lost_or_made(number):
    last, told = check_game(number, peace=False)
    assert last.outcome.winners
    assert len({type(event) for event in told}) > 25


def wild_line(view, chance):
    own = [piece for piece in view.board.pieces() if piece.nation in view.nations]
    piece = chance.choice(own)
    places = [*EUROPE.waters, *EUROPE.islands]
    route = [piece.place]
    for _ in range(chance.randint(1, 3)):
        near = [*EUROPE.routes.get(route[-1], ()), *EUROPE.waters.get(route[-1], ())]
        route.append(chance.choice(near if near and chance.random() < 0.95 else places))
    choices = {
        "c": [card for secret in view.secrets.values() for card in secret.hand] or [1],
        "g": [p.name for p in own if p.name and p.place == piece.place] or list(EUROPE.generals),
        "h": [piece.place],
        "i": [1, 2, 3],
        "n": list(EUROPE.nations),
        "p": places,
        "r": [" - ".join(route)],
    }
    shape = chance.choice(SHAPES.split("/"))
    return re.sub(r"\b[a-z]\b", lambda slot: str(chance.choice(choices[slot[0]])), shape)


def wild_game(seed, phases):
    chance = random.Random(seed)
    state, _ = GAME.setup(EUROPE, EUROPE.majors, Options(peace=False), phase_dice(seed, 0))
    while phases and not state.outcome:
        views = {seat: GAME.view(state, seat) for seat in GAME.phase(state).awaited}
        letters = {s: [wild_line(view, chance) for _ in range(12)] for s, view in views.items()}
        yield (turn := play_letters(GAME, state, letters, phase_dice(seed, phases)))
        state, phases = turn.played.state, phases - 1


def check_wild_turn(turn):
    state = turn.played.state
    check_pieces(state, turn)
    check_cards(state, turn)
    assert GAME.amend(state, GAME.position(GAME.view(state, None))) == state
    assert renderer().events(GAME.name, plain(turn.played.events))


def test_whatever_players_write_leaves_a_legal_position():
    for turn in wild_game("wild", 8):
        check_wild_turn(turn)

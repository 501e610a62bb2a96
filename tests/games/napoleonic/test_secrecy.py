"""Two states that differ only in one power's secrets look the same to everybody else."""

from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace

from judge.games.napoleonic import GAME
from judge.games.napoleonic.orders.standing import Consent, Refuges, Stance
from judge.games.napoleonic.state import Options, Secret
from judge.reports.render import renderer
from judge.rules.caretaker import phase_dice, self_play
from judge.rules.events import known_to, plain
from judge.rules.play import begin
from judge.rules.sheet import read_lines, take
from tests.games.napoleonic.positions import EUROPE


@pytest.fixture(scope="module")
def turns():
    played = list(islice(self_play(GAME, EUROPE, EUROPE.majors, Options(peace=False), "secret"), 9))
    return played[0], played[2], next(t for t in played if t.before.world.stage != "round")


def with_other_secrets(state, nation):
    old = state.secrets[nation]
    seen = {*state.world.discards, *state.world.removed}
    seen |= {card for secret in state.secrets.values() for card in secret.hand}
    standing = [
        Stance("INTERCEPT", "ALWAYS", nation=nation),
        Refuges(("Ulm",), nation=nation),
        *(Consent(other, nation=nation) for other in EUROPE.majors if other != nation),
    ]
    hand = sorted(EUROPE.cards.keys() - seen)[: len(old.hand)]
    return replace(state, secrets=state.secrets | {nation: Secret(hand, standing)})


def all_that_is_shown(state, seat, letter):
    view = GAME.view(state, seat)
    taken = take(GAME, view, GAME.standing(view), read_lines(GAME, view, letter))
    pages = ("position", "wanted", "guide")
    return (
        plain(msgspec.structs.replace(view, scenario=None)),
        GAME.position(view),
        GAME.form(view),
        GAME.phase(state),
        [renderer().text(f"napoleonic/{page}.txt", view=view) for page in pages],
        taken,
        GAME.picture(view, []),
    )


@pytest.mark.parametrize("nation", ["France", "Russia"])
def test_ruling_5_nothing_shown_to_others_depends_on_a_hand_or_standing_orders(turns, nation):
    for turn in turns:
        state, changed = turn.before, with_other_secrets(turn.before, nation)
        cards = (*state.secrets[nation].hand[:1], *changed.secrets[nation].hand[:1])
        prying = [f"{who}PLAY {card} FOR CP" for card in cards for who in ("", f"{nation}: ")]
        prying += ["GROUP Schwarzenberg WITH Kutuzov", "MOVE Schwarzenberg Vienna - Olmutz"]
        for seat in (None, *EUROPE.majors):
            letter = [*turn.letters.get(seat, ()), *prying]
            shown = [all_that_is_shown(each, seat, letter) for each in (state, changed)]
            assert (shown[0] == shown[1]) == (seat != nation)


def test_only_its_player_is_told_what_a_nation_draws():
    played = begin(GAME, EUROPE, EUROPE.majors, Options(), phase_dice("deal", 0))
    for seat, nations in [(None, []), ("France", ["France", "Spain"]), ("Russia", ["Russia"])]:
        news = known_to(seat, plain(played.events))
        assert [event["nation"] for event in news if "cards" in event] == nations


def test_hands_come_from_the_hidden_dice_whose_labels_never_repeat():
    labels = []
    state = begin(
        GAME, EUROPE, EUROPE.majors, Options(last_turn=2), dice := phase_dice("x", 0)
    ).state
    assert not dice.rolls
    while not state.outcome:
        labels += [roll.label for roll in dice.hidden.rolls]
        state, _ = GAME.resolve(state, {}, {}, dice := phase_dice("x", len(labels)))
    assert len(set(labels)) == len(labels) > 31

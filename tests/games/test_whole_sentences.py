"""In every game, a sound order with something added that could change it is never filed bare."""

import random
from functools import cache
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.games import default_scenario, find_game, game_names
from judge.rules.caretaker import self_play, trial_seats
from judge.rules.prose.letter import Addressee, read_letter
from judge.rules.sheet import take

QUALIFIED = [
    "Don't {}", "Do not do this: {}", "Never {}", "Maybe {}", "Next year, {}", "Next turn {}",
    "I'm not going to {}", "If it rains, {}", "If he attacks:\n{}", "Unless he objects, {}",
    "Should I {}?", "How about {}?", "Plan B:\n{}", "I was going to {}", "Last turn I sent {}",
    "{} if he agrees", "{} unless he objects", "{}, but only if it is safe", "{} (if he is gone)",
    "{} at a crawl",
    "{}, except on Sundays", "{} next turn", "{}, but not yet", "{}, probably", "{} or maybe not",
    "{} without the baggage train", "{}, leaving the wounded behind", "{} stealthily",
    "{}. Actually no", "{}. Scratch that.", "{}. Only joking!", "{}. Not really.", "{}. Deal?",
    "{}\nunless he objects", "{}\nbut only if he keeps his word", "{}\nOr perhaps not",
    "{}\nDon't do that yet", "{}. I take that back", "{}, provided that nobody minds",
]  # fmt: skip


@cache
def sound_orders(name):
    """Orders that a caretaker wrote, each of which files by itself, and whose letter it was."""
    game, found = find_game(name), []
    scenario = default_scenario(game)
    seats = trial_seats(game.seating(scenario))
    for turn in islice(self_play(game, scenario, seats, game.options_type(), "words"), 8):
        for seat, lines in turn.letters.items():
            view = game.view(turn.before, seat)
            to = Addressee(game, turn.before, seat, view, game.standing(view))
            # "Not yet" cannot change an order that already says no.
            found += [(to, line) for line in lines[:4] if filed(to, line) and line[:3] != "NO "]
    return found


def filed(to, text):
    taken = take(to.game, to.view, to.sheet, read_letter(to, text.splitlines()))
    return {entry.text for reading in taken.readings for entry in reading.entries}


@pytest.mark.parametrize("name", game_names())
def test_a_qualifier_or_a_negation_never_leaves_the_bare_order_on_file(name):
    pick = random.Random(name)
    for frame in QUALIFIED:
        for to, line in pick.sample(sound_orders(name), 2):
            assert not filed(to, line) & filed(to, frame.format(line)), frame.format(line)


@pytest.mark.parametrize("name", game_names())
def test_a_greeting_and_a_signature_change_nothing_and_are_not_listed(name):
    for to, line in random.Random(name).sample(sound_orders(name), 10):
        letter = ["Morning all!", f"{line}, thanks", "Best wishes,", "Sam", "Sent from my iPad"]
        readings = read_letter(to, letter)
        assert {entry.text for each in readings for entry in each.entries} == filed(to, line)
        assert all(reading.entries for reading in readings)


@pytest.mark.parametrize("name", game_names())
def test_an_order_after_two_slashes_is_asked_about_and_a_remark_is_not(name):
    for to, line in random.Random(name).sample(sound_orders(name), 5):
        *before, asked = read_letter(to, [f"{line} // as we agreed // {line}"])
        assert {entry.text for each in before for entry in each.entries} == filed(to, line)
        assert not asked.entries
        assert filed(to, asked.problem.suggestion) == filed(to, line)
        assert read_letter(to, [f"{line} // as we agreed"]) == before
        assert read_letter(to, [f"// {line}"]) == []


@pytest.mark.parametrize("name", game_names())
@settings(max_examples=40)
@given(data=st.data())
def test_any_mixture_of_orders_and_english_is_read_without_an_exception(name, data):
    to, line = data.draw(st.sampled_from(sound_orders(name)))
    english = " ".join(QUALIFIED).replace("{}", " ").split()
    word = st.sampled_from([*line.split() * 9, *english, *"-,;:()./\n", "with", "and", "instead"])
    text = " ".join(data.draw(st.lists(word, max_size=14)))
    for reading in read_letter(to, text.splitlines()):
        assert not (reading.entries and reading.problem)


@pytest.mark.parametrize("name", game_names())
def test_an_order_after_a_number_sign_is_asked_about_and_a_comment_is_not(name):
    to, line = sound_orders(name)[0]
    (reading,) = read_letter(to, [f"#1 {line}"])
    assert not reading.entries
    assert filed(to, reading.problem.suggestion) == filed(to, line)
    for comment in (f"# {line}", "#1 fan of this club"):
        assert not any(each.entries or each.problem for each in read_letter(to, [comment]))
    assert filed(to, f"{line} #1 priority") == filed(to, line)

"""Every game's scenario: borders from one end, all the faults at once, and the limit of size."""

import random
import re

import pytest

from benchmarks.large_boards import board
from judge.errors import Refusal
from judge.games import find_game


def shipped(name):
    return next(iter(find_game(name).scenarios.values())).read_text("utf-8")


def faults(name, text):
    with pytest.raises(Refusal) as refusal:
        find_game(name).load_scenario(text)
    return refusal.value.faults


def spoilt(name, slips):
    text = shipped(name)
    for right, wrong, _ in slips:
        assert right in text
        text = text.replace(right, wrong, 1)
    return text


SLIPS = {
    "heptarchy": [
        ("first_year = 651", "first_year = soon", "not valid TOML"),
        ('colour = "orange"', 'color = "orange"', 'Did you mean "colour"'),
        ('"F Dover"', '"F Dovver"', 'Did you mean "Dover"'),
        ('"A Bristol"', '"A London"', "two units start in London"),
        ('"F Belfast"', '"Belfast"', "Write A or F"),
        ("side_points = 6", "side_points = 0", "side_points is 0"),
    ],
    "kingmaker": [
        ("areas_to_win = ", "areas_to_win = 9", "areas_to_win is"),
        ("kind = ", "knid = ", 'Did you mean "kind"'),
        ('home = "', 'home = "X', "there is no area"),
    ],
    "napoleonic": [
        ("Ulm = { lat", "Ulm = { fortress = 2, lat", "needs an owner"),
        ('Dublin = ["Cork"]', 'Dublin = ["Corc"]', 'Did you mean "Cork"'),
        ('nemesis = "Napoleon"', 'nemesis = "Nappy"', "Nappy"),
        ("keys = 14", "keys = 18", "add up to 14"),
    ],
    "alto-peru": [
        ("title = ", "titel = ", 'Did you mean "title"'),
        ("aliases = [", 'aliases = ["DRAW", ', "cannot name a side"),
    ],
    "dragon-king": [
        (" 2  ~ w w", " 2  ~ x y", 'B2 is "x"'),
        (" 2  ~ x y", " 2  ~ x y", 'C2 is "y"'),
        ("Sallow: G6, value 2", "Sallow: G6, valu 2", "valu 2"),
        ("[henges]", "[hengse]", 'Did you mean "henges"'),
        ("Dwarves Red at Anvil:", "Dwarves Red at Anvil: Dragons,", "Dragons"),
    ],
}


@pytest.mark.parametrize("name", SLIPS)
def test_one_check_lists_every_fault_and_none_that_only_follows_from_another(name):
    found = faults(name, spoilt(name, SLIPS[name]))
    for *_, words in SLIPS[name]:
        assert any(words in fault for fault in found), found
    assert len(found) == len(SLIPS[name]), found


def test_the_command_shows_them_all(club, tmp_path):
    (path := tmp_path / "ours.toml").write_text(spoilt("heptarchy", SLIPS["heptarchy"]))
    said = club.judge("scenario", "check", "heptarchy", path, code=1)
    assert "6 faults" in said
    assert all(words in said for *_, words in SLIPS["heptarchy"])


def test_a_border_from_one_end_runs_both_ways_and_to_the_right_coast():
    cape = find_game("diplomacy").load_scenario(
        """title = "The Cape"
        first_year = 1
        powers.North.units = ["F Northport"]
        powers.South.units = ["F Cape/sc"]
        coast.Northport = { city = true, fleets = ["Cape/nc"], armies = ["Cape"] }
        coast.Cape = { city = true, coasts = { nc = [], sc = ["Bay"] } }
        sea.Bay = {}"""
    )
    reach = [dict(cape.landings(cape.unit("North", u))) for u in ("F Cape/nc", "F Bay", "A Cape")]
    assert reach == [{"Northport": ("",)}, {"Cape": ("sc",)}, {"Northport": ("",)}]


def test_a_realm_keeps_its_borders_when_one_area_lists_none():
    game, text = find_game("kingmaker"), shipped("kingmaker")
    whole = game.load_scenario(text)
    lean = game.load_scenario(re.sub(r"borders = \[[^]]*\]", "borders = []", text, count=1))
    assert {a: set(lean.areas[a].borders) for a in lean.areas} == {
        a: set(whole.areas[a].borders) for a in whole.areas
    }


def test_a_route_may_be_given_from_both_ends():
    game, text = find_game("napoleonic"), shipped("napoleonic")
    twice = text.replace('Dublin = ["Cork"]', 'Dublin = ["Cork"]\nCork = ["Dublin"]')
    assert game.load_scenario(twice).routes == game.load_scenario(text).routes


@pytest.mark.parametrize("name", SLIPS)
def test_a_mangled_scenario_loads_or_is_refused_and_never_crashes(name):
    chance, lines = random.Random(name), shipped(name).splitlines()
    refused = 0
    for _ in range(12):
        mangled = list(lines)
        for at in chance.sample(range(len(lines)), 3):
            cut = chance.randrange(len(lines[at]) + 1)
            mangled[at] = lines[at][:cut] + lines[at][cut + chance.choice([1, 3, 99]) :]
        try:
            find_game(name).load_scenario("\n".join(mangled))
        except Refusal:
            refused += 1
    assert refused


@pytest.mark.parametrize("is_placed", [True, False])
def test_a_board_of_400_spaces_is_sound(club, tmp_path, is_placed):
    (path := tmp_path / "large.toml").write_text(board(400, is_placed=is_placed))
    assert "is a sound scenario" in club.judge("scenario", "check", "heptarchy", path)


def test_a_board_past_the_limit_is_refused_with_the_limit(club, tmp_path):
    (path := tmp_path / "large.toml").write_text(board(1001, is_placed=False))
    assert "may have 1,000" in club.judge("scenario", "check", "heptarchy", path, code=1)

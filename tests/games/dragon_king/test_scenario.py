"""The shipped map, and the faults that a GM's own can have."""

from collections import Counter

import pytest

from judge.errors import Refusal
from judge.games.dragon_king import GAME
from judge.games.dragon_king.map.board import LAND
from judge.games.dragon_king.map.routes import Gait, route
from judge.rules.maps.hexes import around, distance
from tests.games.dragon_king.invariants import BOARD

TEXT = GAME.scenarios["sundered-empire"].read_text("utf-8")


def test_the_map_has_all_that_the_rules_need():
    assert (len(BOARD.terrain), len(BOARD.regions)) == (295, 8)
    assert (len(BOARD.cities), len(BOARD.henges)) == (28, 4)
    assert set(BOARD.terrain.values()) == {*LAND, "sea"}
    assert [len(BOARD.layouts[terrain]) for terrain in LAND] == [3] * 6
    assert BOARD.bridges < BOARD.rivers
    assert route(BOARD, Gait(), "C3", BOARD.hex_of["Wyrm"]) is None


def test_every_kingdom_has_the_same_income_and_the_same_prizes_at_the_same_distances():
    def prospects(kingdom):
        return Counter(
            (home.value, home.port, city.value, city.homeland is None, distance(home.at, city.at))
            for home in BOARD.homeland(kingdom)
            for city in BOARD.cities.values()
        )

    for kingdom in BOARD.kingdoms:
        assert sum(city.value for city in BOARD.homeland(kingdom)) == 8
        assert prospects(kingdom) == prospects("Elves")


def test_neighbours_are_mutual_and_one_hex_apart():
    assert around("B1") == ("B0", "C1", "C2", "B2", "A2", "A1")
    for at, near in BOARD.land_around.items():
        assert all(at in around(other) and distance(at, other) == 1 for other in near)


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        ("[henges]", "[hinges]", 'Did you mean "henges"?'),
        (" 2  ~ w w", " 2  ~ x w", 'B2 is "x"'),
        (" 2  ~ w w", " 2  w w", "row 2 has 18 hexes, but row 1 has 19"),
        (" 3  ~ w .", " 4  ~ w .", "row 3 should come next"),
        ("Northmarch: H1", "Northmarch: G1", "G1 is already in Greenwood"),
        ("Northmarch: H1 to L8", "Northmarch: up north", "two corners"),
        ("Elves: woods", "Elves: jungle", 'no terrain "jungle"'),
        ("Orcs: rough, red", "Orcs: rough, beige", 'no colour "beige"'),
        ("Yew: C6", "Yew: Z6", "not a hex of the map"),
        ("Yew: C6", "Yew: G7", "G7 is sea"),
        ("Yew: C6", "Yew: C3", "Ash already stands in C3"),
        ("Yew: C6", "ash: C6", "already in use"),
        ("Yew: C6", "B6: C6", "will not do as a name"),
        ("Yew: C6, value 1,", "Yew: C6,", "needs a value"),
        ("Yew: C6, value 1,", "Yew: C6, value 1, walled,", '"walled" is not'),
        ("Yew: C6, value 1,", "Yew: C6, value 1, port,", "does not touch the sea"),
        ("Yew: C6, value 1, homeland", "Yew: C6, value 1, capital", "second capital"),
        ("Tollen: H2, value 1", "Tollen: H2, value 1, fleet", "only a neutral port"),
        ("Crow Henge: J2", "Crow Henge J2", "lines here look like"),
        ("J7 J8 J9", "J7 J9", "J7 and J9 are not neighbours"),
        ("J7 J8 J9", "F4 G4", "add F4/G4 under [bridges]"),
        ("F3/G3 N3/M3 F13", "C3/C4 N3/M3 F13", "no river runs between C3 and C4"),
        ("woods: C6/B6", "woods: C6-B6", "like C4/C5"),
        ("Elves Blue at Sallow", "Elves Blue at Keel", 'no homeland city "Keel"'),
        ("Elves Blue at Sallow:", "Elves Blue at Sallow: Hordes,", "61 points, of 60"),
        ("Elves Red at Ash:", "Elves Red at Ash: 13 Hordes,", "49 points"),
        ("Elves Red at Ash:", "Elves Red at Ash: Dragons,", 'no kind of unit "Dragons"'),
    ],
)
def test_a_fault_is_refused_with_its_line_and_the_reason(good, bad, reason):
    line = TEXT[: TEXT.index(good)].count("\n") + 1
    with pytest.raises(Refusal, match=f"(?m)^(- )?line {line}: ") as refusal:
        GAME.load_scenario(TEXT.replace(good, bad, 1))
    assert reason in str(refusal.value)


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        ("Dust: M11 to S16", "", r"line \d+: every hex needs a region"),
        ("capital of Orcs", "homeland of Orcs", r"line \d+: no city is the .capital of Orcs"),
        (
            "homeland of Orcs, port",
            "homeland of Orcs",
            r"line \d+: the homeland of Orcs needs a port",
        ),
        ("Orcs Blue at", "# Orcs Blue at", r"line \d+: Orcs needs a line for each of Red and Blue"),
        ("\nswamp:", "\nclear:", r"line \d+: the map has swamp hexes"),
        ("The Sundered Empire", "", r"the section \[title\] is missing"),
        ("[title]", "", r"line \d+: a scenario starts with a heading"),
    ],
)
def test_something_left_out_is_refused(good, bad, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.load_scenario(TEXT.replace(good, bad))


def test_no_damage_to_a_line_raises_anything_but_a_refusal():
    lines, refused = TEXT.splitlines(), 0
    for number, line in enumerate(lines):
        damaged = line[: len(line) // 2] if number % 2 else line[len(line) // 3 :]
        try:
            GAME.load_scenario("\n".join([*lines[:number], damaged, *lines[number + 1 :]]))
        except Refusal:
            refused += 1
    assert refused > len(lines) // 2

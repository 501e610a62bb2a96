"""njudge's map and seed files become a scenario, and the options of variant boards."""

import random
import re
from contextlib import suppress

import pytest

from judge.authoring.njudge.importing import scenario_of
from judge.errors import Refusal
from judge.rules.armies.board import Board
from judge.rules.maps.diagram import arrange
from judge.rules.maps.untangling import crossings
from tests.games.cases import Table
from tests.games.diplomacy.positions import board
from tests.games.heptarchy.positions import board as saxon_board
from tests.reports.maps.checks import assert_legible

MAP = """\
# An island with a cape.
Northwick,     N nwk north
Southby,       S sby
Cape Grim,     x gri cape
Moor,          l moo
The Peaks,     l pea
Upper Sea,     w upp
Lower Sea,     w low
-1
nwk-mv: moo gri
nwk-xc: upp gri/nc
sby-mv: moo gri
sby-xc: low gri/sc
gri-mv: nwk sby moo
gri-nc: nwk upp
gri-sc: sby low
moo-mv: nwk sby gri
pea-mv: pea
upp-xc: nwk gri/nc low
low-xc: sby gri/sc upp
-1
Dummy
-1
"""
SEED = "S1820M\nN: F Northwick\nS: A sby\n-1\n"


def imported(map_text=MAP, seed=SEED, **names):
    text, notes = scenario_of(map_text, seed, names, "Grim")
    return Board(text), " ".join(notes)


@pytest.fixture
def files(tmp_path):
    for name, text in (("map.grim", MAP), ("seed.grim", SEED)):
        (tmp_path / name).write_text(text)
    return tmp_path / "map.grim", tmp_path / "seed.grim", "--out", tmp_path / "grim.toml"


def test_names_abbreviations_coasts_centres_units_and_the_year_carry_over():
    grim, notes = imported(N="Norland")
    assert (grim.powers, grim.first_year, notes) == (("Norland", "Power S"), 1820, "")
    assert [unit.text for unit in grim.starting_units] == ["F Northwick", "A Southby"]
    assert (grim.space("cape"), grim.abbreviations["Cape Grim"]) == ("Cape Grim", "gri")
    assert grim.cities == {"Northwick", "Southby", "Cape Grim"}
    assert (list(grim.coasts), grim.impassable) == (["Cape Grim"], {"The Peaks"})
    assert grim.landings(grim.starting_units[0])["Cape Grim"] == ("nc",)


@pytest.mark.parametrize("game", ["diplomacy", "heptarchy"])
def test_both_games_play_it_to_an_end_by_mail_and_draw_it(club, files, game):
    said = club.judge("scenario", "import", *files, "--power", "N=Norland", "--power", "s=Sudland")
    assert "Norland and Sudland" in said
    club.judge("demo", game, "--scenario", files[-1], "--out", club.path / "demo")
    assert "1 campaign," in club.judge("scenario", "try", game, files[-1], "--games", "1")
    table = Table(game, scenario=str(files[-1]))
    assert_legible(table.scene)
    assert "impassable" in table.refusal("Sudland", "A Southby - The Peaks").reason


def test_an_import_overwrites_nothing(club, files):
    files[-1].write_text("mine")
    assert "exists already" in club.judge("scenario", "import", *files, code=1)
    assert files[-1].read_text() == "mine"


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("moo-mv: nwk sby gri", "moo-mv: nwk sby", "Cape Grim to Moor was one-way"),
        ("moo-mv: nwk", "moo-mv: xyz nwk", '"xyz", which is no space'),
        ("moo-mv: nwk", "moo-mv: upp nwk", "no armies can be in Upper Sea"),
        ("moo-mv: nwk", "moo-mv: nwk/mx", "ordinary border"),
        ("upp-xc: nwk gri/nc", "upp-xc: nwk gri/sc", "no true coast of Cape Grim"),
        ("upp-xc: nwk gri/nc", "upp-xc: nwk gri", ""),
        ("w upp", "v upp", "ice sea"),
        ("l moo", "l moo nwk", '"nwk" stands for Northwick'),
        ("pea-mv: pea\n", "", "No unit can reach The Peaks"),
        ("Dummy", "Famine: moo", "Machiavelli"),
        ("\n", "\r\n", ""),
    ],
)
def test_a_small_error_or_a_special_rule_is_listed_and_the_board_is_as_it_was_meant(old, new, note):
    (mended, notes), (clean, _) = imported(MAP.replace(old, new)), imported()
    assert (note in notes, bool(notes)) == (True, bool(note))
    for kind in "AF":
        assert [mended.reach(kind, s) for s in clean.terrain] == [
            clean.reach(kind, s) for s in clean.terrain
        ]


@pytest.mark.parametrize(
    ("line", "units", "note"),
    [
        ("S: F gri/sc", ["F Cape Grim/sc"], ""),
        ("S: F Cape Grim (south coast)", ["F Cape Grim/sc"], ""),
        ("S: F gri", ["F Cape Grim/nc"], "put on its coast"),
        ("S: F moo", ["A Moor"], "plain army"),
        ("S: G gri", ["A Cape Grim"], "garrison"),
        ("S: A Atlantis", [], "line 4"),
        ("S: A nwk", [], "no room"),
    ],
)
def test_a_unit_is_placed_as_well_as_it_can_be(line, units, note):
    grim, notes = imported(seed=SEED.replace("-1", f"{line}\n-1"))
    assert [unit.text for unit in grim.starting_units if unit.space != "Southby"][1:] == units
    assert (note in notes, bool(notes)) == (True, bool(note))


def test_a_seed_can_start_with_builds_and_say_who_owns_what(tmp_path):
    text, _ = scenario_of(MAP, "F1819B\n-1\nNSS....\n-1\n", {}, "Grim")
    (file := tmp_path / "grim.toml").write_text(text)
    table = Table("diplomacy", scenario=str(file))
    assert (table.phase.code, table.position["centres"]["Power S"]) == ("W1819A", ["gri", "sby"])
    table.play({"Power N": "BUILD F nwk", "Power S": "BUILD A sby"})
    assert (table.phase.code, table.position["units"]["Power N"]) == ("S1820M", ["F nwk"])


@pytest.mark.parametrize(
    ("map_text", "seed", "cause"),
    [
        (SEED, MAP, "no spaces"),
        (MAP.partition("-1")[0], SEED, "no borders"),
        (MAP, SEED[7:], "start with a phase"),
        (MAP.replace("S sby", "x sby"), SEED.replace("S: A sby\n", ""), "two powers"),
        ("Moor, l moo\n" * 3000, SEED, "1,000 spaces"),
    ],
    ids=["swapped", "borders", "phase", "one power", "size"],
)
def test_only_what_could_not_be_played_is_refused(map_text, seed, cause):
    with pytest.raises(Refusal, match=cause):
        imported(map_text, seed)


def test_whatever_word_is_lost_or_changed_it_is_imported_or_refused_with_a_reason():
    dice, imports = random.Random(1), 0
    for _ in range(200):
        words = re.split(r"(\s+)", f"{MAP}\0{SEED}")
        for _ in range(2):
            at = dice.randrange(len(words))
            words[at] = words[at] if "\0" in words[at] else dice.choice(["", *words[:90]])
        with suppress(Refusal):
            imports += bool(imported(*"".join(words).split("\0")))
    assert imports > 170


def test_the_option_lets_a_power_build_in_any_empty_centre_that_it_owns():
    position = {"centres": {"France": "par bel spa"}, "France": "A spa"}
    assert "home" in board("W1901A", **position).refusal("France", "BUILD F Belgium").reason
    table = board("W1901A", options={"build_anywhere": True}, **position)
    assert "occupied" in table.refusal("France", "BUILD A Spain").reason
    assert "not yours" in table.refusal("France", "BUILD A Holland").reason
    assert table.play(France="BUILD F Belgium").position["units"]["France"] == ["A spa", "F bel"]


def test_heptarchy_has_the_option_too():
    position = {"centres": {"Wales": "Cardiff, London"}, "Wales": "A Cardiff"}
    table = saxon_board("W651A", options={"build_anywhere": True}, **position)
    assert "A London" in table.play(Wales="BUILD A London").position["units"]["Wales"]


@pytest.mark.parametrize(
    ("game", "seat", "build", "spring"),
    [
        ("diplomacy", "Russia", "F St Petersburg/nc", "S1901M"),
        ("heptarchy", "Wales", "F Cardiff", "S651M"),
    ],
)
def test_a_winter_start_has_each_power_choose_its_units(club, game, seat, build, spring):
    club.start("winter_start=yes", game=game, seats=Table(game).state.scenario.powers)
    assert (club.phase[0], club.units(seat)) == ("W", [])
    assert "BUILD" in club.last(seat).text
    club.play(**{seat: f"BUILD {build}"})
    assert club.phase == spring
    assert any(unit.lower().startswith(build.lower()[:4]) for unit in club.units(seat))
    club.judge("verify", "saxons")


def test_a_large_diagram_does_not_lie_folded_over_itself():
    """A continent of hexagons with a sea round it and bays in it, listed in no order."""
    for seed in range(3):
        dice = random.Random(seed)
        cells = [(x, y) for x in range(10) for y in range(14)]
        seas = {c for c in cells if c[0] in (0, 9) or c[1] in (0, 13) or dice.random() < 0.15}
        dice.shuffle(cells)
        steps = [(1, 0), (0, 1), (1, -1), (-1, 0), (0, -1), (-1, 1)]
        near = {(x, y): [(x + a, y + b) for a, b in steps] for x, y in cells}
        links = {
            str(c): {str(n): 2 ** len({c, n} & seas) for n in near[c] if n in near} for c in cells
        }
        assert crossings(links, arrange(links, {}, 100)[0]) < sum(map(len, links.values())) / 8

"""A club's real warbands: its own kinds of unit, any upgrade, and the players' own names."""

import random

import pytest

from judge.errors import Refusal
from judge.games.dragon_king import GAME
from judge.rules.snapshots import dump_state, load_state
from tests.games.cases import Table
from tests.games.dragon_king.positions import War, battle

TEXT = GAME.scenarios["sundered-empire"].read_text("utf-8")
OWN = """
[units]
Huscarls: like Elite Foot, cost 8, armour 5
War Mammoths: cost 9, strength 18, courage 3+, armour 4, hits on 3, class B, recon 1, mounted
Light Foot: cost 2

[upgrades]
Offensive: +2, hits on 4
Short Range: -1
Flying: +3
"""


@pytest.fixture
def muster(tmp_path):
    (path := tmp_path / "ours.txt").write_text(TEXT.replace("[rosters]", OWN + "[rosters]"))
    return Table("dragon-king", scenario=str(path), options={"event_chance": 0})


def units(table, army="Red"):
    return table.state.army("Elves", army).units


def test_any_upgrade_is_bought_by_name_and_price_and_is_on_every_roster():
    """ "Units cost their "points" cost per the Dragon Rampant rule book.\""""
    war = War("Elves Red C3: Scouts").play(Elves="BUILD Heavy Foot (Offensive +2) FOR Red")
    assert units(war)[1].troop.cost == 6
    assert war.told("Built")[0].cost == 6
    assert all("Heavy Foot (Offensive +2)" in war.page("position", s) for s in ("Elves", "Orcs"))
    assert "U1 Heavy Foot (Offensive +2), 6 pts" in battle(
        "Heavy Foot (Offensive +2)", "Scouts"
    ).briefing("Dwarves")


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("heavy foot (offensive +2)", "Heavy Foot (Offensive +2)"),
        ("Heavy Foot [Offensive, +2pts]", "Heavy Foot (Offensive +2)"),
        ("Heavy Foot (+2 Offensive)", "Heavy Foot (Offensive +2)"),
        ("Heavy Foot with Offensive (+2)", "Heavy Foot (Offensive +2)"),
        ("Heavy Foot, Offensive +2", "Heavy Foot (Offensive +2)"),
        ("Light Riders (Short range missiles -1)", "Light Riders (Short range missiles -1)"),
        ("Heavy Foot (Fearful –2)", "Heavy Foot (Fearful -2)"),
        ("Scouts (Venomous +3 and Fear +2)", "Scouts (Fear +2, Venomous +3)"),
        (
            "Elite Foot (Spellcaster +4, Flying, Cleric +4)",
            "Flying Elite Foot Spellcaster (Cleric +4)",
        ),
    ],
)
def test_an_upgrade_is_read_however_a_list_has_it(typed, kind):
    muster, order = Table("dragon-king"), f"BUILD 2 {kind} FOR Red"
    for letter in (f"BUILD 2 {typed} FOR Red", f"Red army\n2 x {typed}", order):
        assert muster.reads("Elves", letter) == [order]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Heavy Foot (Offensive)", "with its price"),
        ("Hordes (Fearful -2)", "costs 1 to 48"),
        ("Elite Foot (Spellcaster +1)", "costs +4"),
        ("Scouts (Aa +1, Bb +1, Cc +1, Dd +1, Ee +1, Ff +1, Gg +1)", "6 upgrades at most"),
    ],
)
def test_a_doubtful_upgrade_buys_nothing(typed, reason):
    assert reason in Table("dragon-king").refusal("Elves", f"BUILD {typed} FOR Red").reason


def test_a_scenarios_own_units_and_upgrades_are_bought_with_their_figures(muster):
    prices = muster.page("wanted", "Elves")
    assert all(words in prices for words in ("War Mammoths", "Offensive +2", "Flying +3"))
    muster.play(
        Elves="Red:\nhuscarl\n1 War Mammoth\nOffensive Light Foot\nFlying Scouts\n"
        "Light Missiles (Short Range)\nGARRISON Light Foot"
    )
    figures = [(u.kind, u.troop.cost, u.sp, u.troop.armour, u.troop.hit) for u in units(muster)]
    assert figures == [
        ("Huscarls", 8, 6, 5, 3),
        ("War Mammoths", 9, 18, 4, 3),
        ("Light Foot (Offensive +2)", 4, 12, 2, 4),
        ("Flying Scouts", 5, 6, 1, 6),
        ("Light Missiles (Short Range -1)", 3, 12, 2, 5),
    ]
    assert len(muster.state.garrison("C3")) == 2


def test_such_units_survive_storage_the_position_and_a_battle_by_dice(muster):
    forces = {
        "Elves Red": {"at": "I3", "units": ["U1 War Mammoths (Fear +2, Offensive)", "U2 Huscarls"]},
        "Dwarves Red": {"at": "J3", "units": ["U3 Huscarls", "U4 War Mammoths 7"]},
    }
    position = {"phase": "T1M", "forces": forces, "names": {"U2": "The Few"}}
    scenario = muster._case["scenario"]
    war = Table("dragon-king", position, scenario=scenario, options={"battles": "dice"})
    state = war.state
    assert load_state(GAME, state.scenario, dump_state(GAME, state)) == state
    assert GAME.amend(state, war.position) == state
    assert "U1 War Mammoths (Fear +2, Offensive +2) 18:" in war.play(Elves="MOVE Red J3").story


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("[units]\nOgres: cost 6", "needs its strength, courage, armour and hits on"),
        ("[units]\nOgres: like Elite Fot", 'Did you mean "Elite Foot"'),
        ("[units]\nOgres: like Scouts, strength 7", "strength must be 6, 12, 18 or 24"),
        ("[units]\nOgres: like Scouts, curage 3", 'Did you mean "courage"'),
        ("[units]\nAsh: like Scouts", "already in use"),
        ("[units]\nOgres: like Scouts\nOgres: like Hordes", "listed twice"),
        ("[upgrades]\nFear: hits on 3", "starts with its price"),
    ],
)
def test_a_faulty_unit_or_upgrade_is_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.load_scenario(f"{TEXT}\n{line}")


def test_armies_and_units_bear_their_players_names_in_mail_and_in_orders():
    war = War("Elves Red C3: Heavy Foot, Scouts")
    war.play(Elves='RENAME Red The Iron Host\nCall U2 "Wasps"\nBUILD Scouts called Gnats FOR Red')
    assert all(name in war.page("position", "Elves") for name in ("Iron Host", "Wasps", "Gnats"))
    assert 'Red "The Iron Host"' in war.page("position", "Orcs")
    assert war.reads("Elves", "MOVE Wasps TO C4") == ["MOVE U2 TO C4"]
    assert war.asks("Orcs", "MOVE Iron Host TO C4")
    war.play(Elves="The Iron Host marches on Linden")
    assert 'Red "The Iron Host" (Elves) marches' in war.story
    assert not war.play(Elves='RENAME Red ""').state.army("Elves", "Red").title


def test_a_new_army_is_named_as_it_is_raised():
    war = War().play(Elves='BUILD ARMY "Sky Host" AT Linden')
    assert war.state.army("Elves", "Red").title == "Sky Host"


@pytest.mark.parametrize(
    "letter",
    ["Call Red back", "Call Red off", 'RENAME Red "Ash"', 'RENAME U1 "U2"', 'RENAME Red "<b>"'],
)
def test_what_is_no_name_renames_nothing(letter):
    assert War("Elves Red C3: Scouts, Scouts").asks("Elves", letter)


def test_an_armys_name_is_not_given_to_the_unit_that_is_bought_beside_it():
    filed = Table("dragon-king").files("Elves", "Call my Red army The Iron Host, and buy 2 scouts")
    assert not any('Scouts "' in order for order in filed)


def test_whatever_is_bought_reads_back_as_the_same_order():
    chance, muster = random.Random(20), Table("dragon-king")
    words = ["Fear", "Mixed Weapons", "Cleric", "Half-plate", "Éclat", "Flying", "Wizardling"]
    for _ in range(40):
        chosen = chance.sample(words, chance.randint(1, 3))
        extras = ", ".join(w if w in words[-2:] else f"{w} +{chance.randint(0, 4)}" for w in chosen)
        title = chance.choice(["", ' "St. Olaf\'s Own"', ' "2nd Guards"'])
        kind = chance.choice(["Scouts", "Elite Riders", "Light Missiles"])
        taken = muster.check("Elves", f"BUILD {kind} ({extras}){title} AT Ash")
        assert not taken.refused
        (order,) = taken.sheet
        assert list(muster.check("Elves", order.text).sheet) == [order]


def eight_kingdoms(count=8):
    names = ["Elves", "Orcs", "Gnomes", "Trolls", "Men", "Ghouls", "Satyrs", "Giants", "Imps"][
        :count
    ]
    columns = "ABCDEFGHIJKLMNOPQR"
    lines = ["[title]", "Many", "[map]", "1 " + ". " * 18, "2 " + "~ " * 18, "[regions]"]
    lines += ["All: A1 to R2", "[layouts]", "clear: Fields.", "[kingdoms]"]
    lines += [f"{name}: clear" for name in names]
    for n, name in enumerate(names):
        lines += [
            "[cities]",
            f"{name}ton: {columns[2 * n]}1, value 3, capital of {name}, port",
            f"{name}by: {columns[2 * n + 1]}1, value 1, homeland of {name}",
            "[rosters]",
            f"{name} Red at {name}ton: 4 Heavy Foot",
            f"{name} Blue at {name}by: 2 Scouts (Venomous +3, Fear +2)",
        ]
    return "\n".join(lines)


def test_a_scenario_may_have_eight_kingdoms_and_no_more(tmp_path):
    (path := tmp_path / "eight.txt").write_text(eight_kingdoms())
    seats = GAME.seating(GAME.load_scenario(eight_kingdoms())).names
    war = Table("dragon-king", scenario=str(path), seats=seats, options={"event_chance": 0})
    war.play().play(Giants="MOVE Red TO Satyrsby")
    assert (len(war.state.seats), len(war.scene.sides)) == (8, 8)
    assert war.phase.awaited == ("Satyrs", "Giants")
    with pytest.raises(Refusal, match="2 to 8 kingdoms"):
        GAME.load_scenario(eight_kingdoms(9))

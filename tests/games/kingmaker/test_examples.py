"""The source's worked examples, and cases at the edges, typed as orders and reports."""

from itertools import product

import pytest

from judge.games.kingmaker import GAME
from judge.rules.dice import LoadedDice
from judge.rules.play import open_battles
from tests.games.kingmaker.positions import (
    SIEGE,
    WALES,
    armies,
    fight,
    held,
    points,
    pounds,
    quiet_end,
    report,
    war,
)

NORTH = "countryside of Northern England"


def test_tudor_marches_from_harlech_to_coventry():
    table = war({"Tudor": "Harlech"}, {"Percy": "Berwick"}, armies={"Tudor": 772})
    table.play(Tudor="Tudor (with 772 points) marches from Harlech to Coventry.")
    assert (armies(table)["Tudor"], points(table, "Tudor")) == ("Coventry", 772)


@pytest.mark.parametrize(
    ("winner", "percy", "talbot"),
    [
        ("Percy", "besieging Pontefract", 360),
        (None, "besieging Pontefract", 360),
        ("Neville", NORTH, 400),
    ],
)
def test_four_lords_at_pontefract(winner, percy, talbot):
    table = war(
        {"Percy": "King's Lynn", "Stafford": "Lincoln"},
        {"Talbot": "Pontefract", "Warwick": "Harlech"},
        order=["Percy", "Talbot", "Warwick", "Stafford"],
        dice=[] if winner == "Neville" else [50],
    ).play(
        Percy="Percy (Lancaster) marches on Talbot at Pontefract",
        Talbot="Talbot withdraws within the walls",
        Warwick="Neville marches to lift a siege at Pontefract",
        Stafford="Stafford: MARCH Pontefract ELSE York",
    )
    (battle,) = open_battles(GAME, table.state)
    assert [side.name for side in battle.sides] == ["Warwick", "Percy"]
    assert "Not MARCH Pontefract: his housemate Percy is there." in table.story
    report(table, "Pontefract", winner, Percy="1000 OF 18000", Neville="1000 OF 20000")
    assert armies(table) == {
        "Percy": percy,
        "Stafford": "York",
        "Talbot": "Pontefract",
        "Warwick": NORTH,
    }
    assert points(table, "Talbot") == talbot
    assert table.position["control"]["Talbot"] == ["Pontefract"]
    assert held(table, "bishops") == {"Stafford": ["York"]}


def test_beaufort_goes_from_750_to_668_to_346_to_398():
    table = war(
        {"Beaufort": "Bristol"},
        {"Stafford": "Exeter", "Warwick": "Winchester"},
        armies={"Beaufort": 750},
        dice=[*quiet_end(3), 77],
    )
    table.play(Beaufort="MARCH Exeter").play(
        Beaufort="BATTLE Exeter WINNER Beaufort\nLOSSES Beaufort 3,500 OF 16,000",
        Stafford="BATTLE Exeter WINNER Beaufort\nLOSSES Stafford 3000 OF 12000",
    )
    assert "Beaufort: 750 points, won, lost 3,500 of 16,000 men, halved: 668" in table.story
    assert points(table, "Beaufort") == 668
    table.play(Beaufort="MARCH Winchester")
    report(table, "Winchester", "Warwick", Beaufort="4500 OF 14000 KILLED", Warwick="0 OF 20000")
    assert "668 points, defeated, lost 4,500 of 14,000 men, times 1.5: 346" in table.story
    assert "His heir rolls 77 (76-100). 346 points plus 15%: 398." in table.story
    assert ": 668 - 322 in battle + 52 on the heir's roll = 398 points" in table.story
    assert points(table, "Beaufort") == 398


@pytest.mark.parametrize(("lost", "left", "destroyed"), [(1000, 200, False), (1004, 400, True)])
def test_edge_1_ruling_3_exactly_200_survives_without_its_bishops(lost, left, destroyed):
    bishops = {"Talbot": ["Norwich"]}
    table = fight("Percy", "0%", f"{lost} OF 3000", points=(600, 400), bishops=bishops)
    assert (points(table, "Talbot"), bool(table.told("Destroyed"))) == (left, destroyed)
    assert held(table, "bishops") == {}


@pytest.mark.parametrize(("before", "after"), [(285, 200), (284, 199), (345, 242), (295, 207)])
def test_edge_2_ruling_1_halves_round_up_exactly(before, after):
    table = war(*SIEGE, armies={"Talbot": before}, dice=[76]).play()
    assert table.told("Starved")[0].change.after == after
    assert (armies(table)["Talbot"] == "Pontefract") == (after >= 200)


@pytest.mark.parametrize(
    ("before", "dice", "after"), [(210, [15, 51], 200), (210, [16], 210), (900, [15, 76], 1000)]
)
def test_edges_3_and_4_an_heir_is_held_between_200_and_1000(before, dice, after):
    rolls = [*dice, *quiet_end(2)[1:]]
    table = war({"Percy": "Lincoln"}, {"Talbot": "Coventry"}, armies={"Percy": before}, dice=rolls)
    assert points(table.play(), "Percy") == after


def test_edge_5_ruling_22_muster_spends_whole_pounds_within_the_cap():
    table = war(
        {"Percy": "Bamburgh"},
        {"Talbot": "Harlech"},
        armies={"Percy": 993},
        treasuries={"Percy": 10},
    ).play(Percy="MUSTER ALL")
    assert (points(table, "Percy"), pounds(table, "Percy")) == (998, 9)


@pytest.mark.parametrize(
    ("roll", "left", "place", "lost"),
    [
        (10, 480, "Berwick", []),
        (11, 420, "Berwick", ["Berwick"]),
        (20, 420, "Berwick", ["Berwick"]),
        (21, 600, "Plymouth", ["Berwick"]),
        (30, 600, "Plymouth", ["Berwick"]),
        (31, 600, "Plymouth", []),
    ],
)
def test_edge_6_k33_the_voyage_table(roll, left, place, lost):
    table = war({"Percy": "Berwick"}, {"Talbot": "Harlech"}, armies={"Percy": 600}, dice=[roll])
    table.play(Percy="SAIL Plymouth")
    assert (points(table, "Percy"), armies(table)["Percy"]) == (left, place)
    assert table.position["wrecked"] == lost


def test_edge_7_ruling_21_an_army_that_desertion_destroys_pins_nobody():
    table = war(
        {"Percy": "Lincoln"},
        {"Talbot": "Cardiff"},
        armies={"Percy": 220},
        control={"Talbot": WALES},
    ).play(Percy="MARCH Cardiff", Talbot="MARCH Coventry")
    assert "220 points less 10%: 198" in table.story
    assert armies(table) == {"Percy": "countryside of Northern Marches", "Talbot": "Coventry"}


def test_edge_8_ruling_2_losses_stop_at_the_whole_army_and_no_heir_rolls():
    table = fight("Talbot", "7000 OF 10000 KILLED", "0%", points=(800, 500))
    assert (table.told("Bled")[0].after, points(table, "Percy")) == (0, 400)
    assert not any(roll.label.startswith("heir") for roll in table.last.rolls)


def test_edge_9_ruling_16_a_draw_repels_the_attacker():
    table = fight(None, "20%", "20%")
    assert armies(table) == {"Percy": "countryside of Midlands", "Talbot": "Coventry"}
    assert table.position["armies"] == {"Percy": 480, "Talbot": 400}


def test_edge_10_every_pound_of_income_is_shown_by_its_source():
    table = war(
        {"Warwick": "London"},
        {"Talbot": "Lincoln"},
        control={"Warwick": ["Sandwich"]},
        bishops={"Warwick": ["Winchester"], "Talbot": ["York"]},
    ).play()
    assert pounds(table, "Warwick") == 25
    assert (
        "/ £0 + £8 London + £2 Sandwich + £5 ship of Sandwich + £6 Bishop of Winchester"
        " + £2 Lord High Admiral + £2 Warden of the Cinque Ports = £25"
    ) in table.story


@pytest.mark.parametrize(("first", "taken"), [("Percy", "Lincoln"), ("Stafford", "York")])
def test_edge_11_ruling_11_a_choice_is_judged_when_the_lord_acts(first, taken):
    order = list(dict.fromkeys([first, "Percy", "Stafford", "Talbot"]))
    table = war({"Percy": "Durham", "Stafford": "York"}, {"Talbot": "Exeter"}, order=order)
    table.play(Percy="MARCH York ELSE Lincoln", Stafford="MARCH Coventry")
    assert armies(table)["Percy"] == taken


def test_edge_12_ruling_19_a_besieger_who_acts_first_may_leave():
    table = war(*SIEGE).play(Percy="MARCH Lincoln", Talbot="STANCE SORTIE")
    assert (table.phase.code, points(table, "Talbot")) == ("1456M", 400)
    assert armies(table) == {"Percy": "Lincoln", "Talbot": "Pontefract"}


def test_edge_12_k16_a_sortie_that_comes_first_pins_the_besieger():
    table = war(*SIEGE, order=["Talbot", "Percy"])
    table.play(Percy="MARCH Lincoln", Talbot="STANCE SORTIE")
    assert armies(table) == {"Percy": "besieging Pontefract", "Talbot": "sallying from Pontefract"}
    assert table.phase.code == "1455B"


def test_dice_battle_600_rolling_8_beats_500_rolling_7():
    table = war(
        {"Percy": "Lincoln"},
        {"Talbot": "Coventry"},
        armies={"Percy": 600, "Talbot": 500},
        options={"battles": "dice"},
        dice=[4, 4, 3, 4, 6, 21],
    ).play(Percy="MARCH Coventry")
    assert [(e.lost, e.men) for e in table.told("Bled")] == [(2040, 12000), (2800, 10000)]
    assert table.position["armies"] == {"Percy": 549, "Talbot": 290}


def diced(strengths, rolls):
    state = war(
        {"Percy": "attacking Coventry"},
        {"Talbot": "Coventry"},
        phase="1455B",
        armies=dict(zip(("Percy", "Talbot"), strengths, strict=True)),
    ).state
    (battle,) = open_battles(GAME, state)
    return [GAME.tabletop.fight(state, battle, LoadedDice(list(r), "seed"))[0] for r in rolls]


@pytest.mark.parametrize(
    ("strengths", "wins", "draws"), [((500, 500), 43, 14), ((750, 500), 72, 11)]
)
def test_dice_battle_odds(strengths, wins, draws):
    winners = [fields["winner"] for fields in diced(strengths, product(range(1, 7), repeat=4))]
    assert [round(100 * winners.count(each) / 6**4) for each in ("Percy", "draw")] == [wins, draws]


def test_dice_battle_kills_a_winner_on_5_a_loser_on_20_and_either_in_a_draw_on_10():
    rolls = [(6, 6, 1, 1, 5, 21), (6, 6, 1, 1, 6, 20), (3, 3, 3, 3, 10, 11)]
    deaths = [(each["Percy/killed"], each["Talbot/killed"]) for each in diced((500, 500), rolls)]
    assert deaths == [(True, False), (False, True), (True, False)]

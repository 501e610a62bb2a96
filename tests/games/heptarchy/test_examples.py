"""The source's example, twelve edge cases, the odds of the dice, and the board."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from judge.rules.dice import LoadedDice
from tests.games.heptarchy.positions import CONVOY, FERRY, board, cities, points, units, won_by

SUPPORT = "A Stanraer S F North Channel"
OFFSHORE = "F Belfast - North Channel"
BOARD = board().state.scenario


def test_the_sources_convoy_lands_the_army_and_leaves_the_fleet():
    table = board(Scotland=FERRY).play(Scotland=f"A Stanraer STAND\n{CONVOY}")
    assert units(table, "Scotland") == "A Belfast, F North Channel"


def test_the_receipt_spells_out_a_support_from_the_shore():
    (order,) = board(Scotland=FERRY).check("Scotland", SUPPORT).sheet
    assert order.text == "A Stranraer S F North Channel"
    assert order.meaning == (
        "The army in Stranraer stays and supports the fleet in North Channel: +1 to its roll, "
        "if it fights there this season. A supporting army cannot be convoyed."
    )


@pytest.mark.parametrize(
    ("fleets", "orders", "helped"),
    [
        ({"Ireland": "F North Channel"}, {"Scotland": "F Glasgow - North Channel"}, "Scotland"),
        (
            {"Ireland": "F North Channel", "Wales": "F Irish Sea"},
            {"Wales": "F Irish Sea - North Channel"},
            "Ireland",
        ),
        (
            {"Ireland": "F Belfast", "Wales": "F Irish Sea"},
            {"Ireland": OFFSHORE, "Wales": "F Irish Sea - North Channel"},
            None,
        ),
    ],
)
def test_that_support_is_for_an_own_fleet_or_else_the_one_that_began_there(fleets, orders, helped):
    table = board(Scotland="A Stranraer, F Glasgow", dice=(6, 1), **fleets)
    table.play(orders | {"Scotland": f"{SUPPORT}\n{orders.get('Scotland', '')}"})
    bonuses = [kingdom for kingdom in BOARD.powers if f"{kingdom} 6 + 1" in table.story]
    bonuses += [kingdom for kingdom in BOARD.powers if f"{kingdom} 1 + 1" in table.story]
    assert bonuses == ([helped] if helped else [])


def test_case_1_support_from_the_shore_wins_a_sea_battle():
    table = board(Scotland=FERRY, Ireland="F Belfast", dice=(4, 4))
    assert "Ireland 4, Scotland 4 + 1 = 5." in table.play(Scotland=SUPPORT, Ireland=OFFSHORE).story
    assert units(table.play(), "Ireland") == "F Belfast"


def test_case_2_a_supporting_army_is_not_convoyed():
    table = board(Scotland=FERRY).play(Scotland=f"{SUPPORT}\n{CONVOY}")
    assert units(table, "Scotland") == "A Stranraer, F North Channel"


@pytest.mark.parametrize("dice", [(6, 1), (1, 6)])
def test_case_3_an_earlier_attack_cancels_a_convoy_whoever_wins(dice):
    table = board(Scotland=FERRY, Ireland="F Belfast", dice=dice)
    assert "A Stranraer" in units(table.play(Scotland=CONVOY, Ireland=OFFSHORE), "Scotland")


def test_case_4_only_a_later_kingdom_is_pinned():
    chase, flee = "A Oxford - Cambridge", "A Cambridge - Norwich"
    pinned = board(Anglia="A Oxford", Mercia="A Cambridge").play(Anglia=chase, Mercia=flee)
    assert points(pinned) == {"Cambridge": (6, 6)}
    free = board(Mercia="A Oxford", Anglia="A Cambridge").play(Mercia=chase, Anglia=flee)
    assert free.position["units"] == {"Anglia": ["A Norwich"], "Mercia": ["A Cambridge"]}


def three_for_cotswold(nerve=""):
    return board(dice=(3, 3, 2, 5)).play(
        Anglia="A Oxford - Cotswold",
        Cornubia=f"A Bristol - Cotswold {nerve}",
        Mercia="F Gloucester - Cotswold",
    )


def test_case_5_three_units_make_for_cotswold():
    table = three_for_cotswold()
    assert "F Gloucester" in units(table, "Mercia")
    table.play()
    assert "Cornubia 3, Anglia 3. A tie, so again." in table.story
    assert table.position["dislodged"] == {"Cornubia": ["A Cotswold"]}


def test_case_6_the_second_withdraws_and_the_third_attacks():
    table = three_for_cotswold("WITHDRAW")
    assert "A Bristol" in units(table, "Cornubia")
    assert table.position["battles"][0]["attacker"]["kingdom"] == "Mercia"
    assert points(table) == {"Cotswold": (6, 6)}


@pytest.mark.parametrize("blockade", [{}, {"Wales": "F The Wash"}])
def test_case_7_eight_points_against_ten_at_kings_lynn(blockade):
    table = board(
        Anglia="A Cambridge, A Norwich",
        Mercia="F King's Lynn, A Nottingham, A Lincolnshire, A Ipswich",
        dice=(5, 3),
        **blockade,
    ).play(
        Anglia="A Cambridge - King's Lynn\nA Norwich S A Cambridge - King's Lynn",
        Mercia="A Nottingham S F King's Lynn\nA Lincolnshire S F King's Lynn\nA Ipswich - Norwich",
    )
    assert points(table) == {"King's Lynn": (8, 10), "Norwich": (6, 6)}
    table.play(Mercia=won_by("Anglia", "Norwich") + "RETREAT Norwich TO Ipswich")
    assert "Anglia 5 + 1 = 6, Mercia 3 + 2 = 5." in table.story
    fleet = "" if blockade else ", F The Wash"
    assert units(table, "Mercia") == f"A Ipswich, A Lincolnshire, A Nottingham{fleet}"


def test_case_8_an_army_beaten_on_an_island_is_destroyed():
    table = board(Scotland=FERRY, Ireland="F Isle of Man", dice=(1, 6))
    table.play(Scotland="F North Channel C A Stranraer - Isle of Man").play()
    assert (table.phase.code, units(table, "Scotland")) == ("F651M", "F North Channel")


def test_case_9_converting_needs_both_a_coast_and_a_city():
    table = board(Northumbria="A Durham, A York, A Argyll")
    assert "York is inland" in table.refusal("Northumbria", "A York CONVERT").reason
    assert "Argyll has no city" in table.refusal("Northumbria", "A Argyll CONVERT").reason
    assert "F Durham" in units(table.play(Northumbria="A Durham CONVERT"), "Northumbria")


def test_case_10_a_city_held_only_in_spring_stays_neutral():
    table = board().play(Scotland="F Glasgow - Stranraer")
    table.play(Scotland="F Stranraer - North Channel")
    assert (table.phase.code, cities(table, "Scotland")) == (
        "S652M",
        "Aberdeen, Edinburgh, Glasgow",
    )


def test_case_11_one_free_home_city_gives_one_build():
    owned = {"Scotland": "Aberdeen, Dumfries, Edinburgh, Glasgow, Stranraer"}
    table = board("W651A", Scotland="F Aberdeen, F Glasgow, A Dumfries", centres=owned).play()
    assert units(table, "Scotland") == "A Dumfries, A Edinburgh, F Aberdeen, F Glasgow"


def test_case_12_a_head_on_meeting_is_one_battle():
    table = board(Anglia="A Oxford", Mercia="A Cambridge", dice=(6, 2))
    table.play(Anglia="A Oxford - Cambridge", Mercia="A Cambridge - Oxford")
    assert list(points(table)) == ["Cambridge"]
    assert units(table.play().play(Mercia="RETREAT Cambridge TO Oxford"), "Mercia") == "A Oxford"


@pytest.mark.parametrize("leader", ["attacker", "defender"])
@pytest.mark.parametrize(("lead", "odds"), list(enumerate(["1/2", "21/31", "13/16", "10/11"])))
def test_the_odds_of_a_dice_battle_by_enumeration(lead, odds, leader):
    supporters = ["A Essex", "A London", "A Norwich"]
    helped = {"attacker": "A Oxford - Cambridge", "defender": "A Cambridge"}[leader]
    table = board(Anglia="A Oxford", Mercia="A Cambridge", Wales=", ".join(supporters)).play(
        Anglia="A Oxford - Cambridge",
        Wales="\n".join(f"{unit} S {helped}" for unit in supporters[:lead]),
    )
    (battle,) = table.game.tabletop.battles(table.state)
    wins = Counter()
    for throw in product(range(1, 7), repeat=2):
        dice = LoadedDice(list(throw), "0" * 64)
        fields, _ = table.game.tabletop.fight(table.state, battle, dice)
        if len(dice.rolls) == 2:
            wins[fields["winner"]] += 1
    assert Fraction(wins[getattr(battle, leader).name], wins.total()) == Fraction(odds)


def test_the_board_has_91_spaces_260_borders_and_38_cities():
    assert Counter(BOARD.terrain.values()) == {"inland": 19, "coast": 49, "sea": 23}
    assert len({frozenset((a, b)) for a in BOARD.terrain for b in BOARD.borders(a)}) == 260
    assert len(BOARD.cities) == 38


def test_the_starting_units_and_the_sixteen_neutral_cities():
    table = board()
    assert {kingdom: units(table, kingdom) for kingdom in BOARD.powers} == {
        "Anglia": "A London, A Oxford, F Dover",
        "Cornubia": "A Bristol, A Exeter, F Plymouth",
        "Ireland": "F Belfast, F Cork, F Dublin",
        "Mercia": "A Birmingham, A Nottingham, F Gloucester, F King's Lynn",
        "Northumbria": "A Durham, A York, F Lancaster",
        "Scotland": "A Edinburgh, F Aberdeen, F Glasgow",
        "Wales": "A Cardiff, A Llandudno, F Swansea",
    }
    assert ", ".join(sorted(BOARD.cities - set(table.state.cities))) == (
        "Cambridge, Chester, Dumfries, Flanders, Ipswich, Isle of Man, Liverpool, Manchester, "
        "Norwich, Portsmouth, Scillonia, Sheffield, Shrewsbury, Southampton, Stranraer, "
        "The Hebrides"
    )


def test_three_islands_and_the_continent_are_cut_off_by_land():
    land = [space for space in BOARD.terrain if BOARD.can_hold("A", space)]
    islands = {space for space in land if not BOARD.reach("A", space)}
    assert islands == {"Isle of Man", "Scillonia", "The Hebrides"}
    assert BOARD.distances("A", ["Calais"]) == {"Calais": 0, "Flanders": 1}


@pytest.mark.parametrize(
    ("alias", "space"),
    [
        ("Stanraer", "Stranraer"),
        ("Cotswald", "Cotswold"),
        ("Northern Penines", "Northern Pennines"),
        ("Southern Penines", "Southern Pennines"),
        ("Scillies", "Scillonia"),
    ],
)
def test_the_boards_other_spellings_are_exact_names(alias, space):
    assert BOARD.space(alias) == space

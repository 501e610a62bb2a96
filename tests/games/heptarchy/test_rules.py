"""The source's rules, H1 to H26."""

import pytest

from tests.games.heptarchy.positions import (
    CONVOY,
    FERRY,
    KINGDOMS,
    board,
    cities,
    clash_at_cambridge,
    points,
    units,
    won_by,
)


def test_h1_there_are_seven_kingdoms():
    assert board().phase.awaited == KINGDOMS


def test_h2_each_starts_with_three_units_and_mercia_with_four():
    counts = {kingdom: len(own) for kingdom, own in board().position["units"].items()}
    assert counts == dict.fromkeys(KINGDOMS, 3) | {"Mercia": 4}


def test_h3_a_year_is_spring_fall_and_winter():
    table = board()
    assert table.phase.code == "S651M"
    assert table.play(Anglia="A London - Cambridge").phase.code == "F651M"
    assert table.play().phase.code == "W651A"
    assert table.play().phase.code == "S652M"


def test_h4_a_unit_has_one_order_of_five_kinds():
    table = board(Scotland="F Glasgow, A Stranraer, F North Channel")
    orders = [
        "F Glasgow - Argyll",
        "F Glasgow STAND",
        "F Glasgow S F North Channel",
        "F Glasgow C A Stranraer - Argyll",
        "F Glasgow CONVERT",
    ]
    letter = "\n".join(orders)
    assert table.reads("Scotland", letter) == orders
    assert [order.text for order in table.check("Scotland", letter).sheet] == orders[-1:]


def test_h5_a_move_goes_to_an_adjacent_space():
    assert "A Essex" in units(board().play(Anglia="A London - Essex"), "Anglia")
    assert "does not border Norwich" in board().refusal("Anglia", "A London - Norwich").reason


def test_h6_armies_keep_to_the_land():
    assert "cannot put to sea" in board().refusal("Anglia", "A London - Thames Estuary").reason


def test_h7_fleets_keep_to_seas_and_coasts():
    table = board(Anglia="F Dover, F London, F Thames Estuary")
    assert "is inland" in table.refusal("Anglia", "F London - Oxford").reason
    assert "no stretch of coast" in table.refusal("Anglia", "F London - Sussex").reason
    table.play(Anglia="F Thames Estuary - Essex\nF Dover - Straits of Dover\nF London - Dover")
    assert units(table, "Anglia") == "F Dover, F Essex, F Straits of Dover"


def test_h8_a_standing_unit_stays():
    assert units(board(Anglia="A Oxford").play(Anglia="A Oxford STAND"), "Anglia") == "A Oxford"


def test_h9_a_supporter_borders_the_space_and_need_not_border_the_unit():
    table = board(Anglia="A Oxford, A Norwich, F Dover", Mercia="A Cambridge")
    refusal = table.refusal("Anglia", "F Dover S A Oxford - Cambridge")
    assert "cannot support into Cambridge" in refusal.reason
    table.play(Anglia="A Oxford - Cambridge\nA Norwich S A Oxford - Cambridge")
    assert points(table) == {"Cambridge": (8, 6)}


def test_h10_a_support_helps_only_the_unit_that_it_names():
    table = board(Anglia="A Oxford, A London, A Norwich", Mercia="A Cambridge")
    table.play(Anglia="A Oxford - Cambridge\nA Norwich S A London - Cambridge")
    assert points(table) == {"Cambridge": (6, 6)}


def test_h11_a_convoy_joins_two_coasts_that_the_fleet_touches():
    table = board(Scotland=f"{FERRY}, A Dumfries")
    for convoy in ("Stranraer - Dublin", "Dumfries - Belfast", "Stranraer - Irish Sea"):
        assert "two coasts" in table.refusal("Scotland", f"F North Channel C A {convoy}").reason
    table.play(Scotland=CONVOY)
    assert units(table, "Scotland") == "A Belfast, A Dumfries, F North Channel"


@pytest.mark.parametrize(
    ("order", "after"), [("- Dumfries", "A Dumfries"), ("CONVERT", "F Stranraer")]
)
def test_h12_a_convoyed_army_must_stand(order, after):
    table = board(Scotland=FERRY).play(Scotland=f"{CONVOY}\nA Stranraer {order}")
    assert set(table.position["units"]["Scotland"]) == {after, "F North Channel"}
    assert "the army was not ordered to stand" in table.story


@pytest.mark.parametrize(
    ("leave", "after"),
    [
        ("AUTHORIZE A Stranraer - Belfast", "A Belfast"),
        ("AUTHORIZE A Stranraer - Argyll", "A Stranraer"),
        ("A Stranraer STAND", "A Stranraer"),
    ],
)
def test_h13_a_foreign_army_is_carried_only_where_its_owner_allows(leave, after):
    table = board(Ireland="F North Channel", Scotland="A Stranraer")
    assert units(table.play(Ireland=CONVOY, Scotland=leave), "Scotland") == after


def test_h14_a_unit_converts_either_way_in_a_coastal_city():
    table = board().play(Anglia="F Dover CONVERT\nA London CONVERT")
    assert units(table, "Anglia") == "A Dover, A Oxford, F London"


def test_h15_kingdoms_act_in_turn_whoever_wrote_first():
    table = board().play(Wales="A Cardiff - Gwent", Mercia="F Gloucester - Gwent")
    (battle,) = table.position["battles"]
    assert (battle["attacker"]["kingdom"], battle["defender"]["kingdom"]) == ("Wales", "Mercia")


@pytest.mark.parametrize(("nerve", "battles"), [("", {"Belfast": (6, 6)}), ("WITHDRAW", {})])
@pytest.mark.parametrize("order", ["F North Channel - Belfast", CONVOY])
def test_h16_a_unit_that_meets_a_foreign_one_returns_or_fights(order, nerve, battles):
    table = board(Scotland=FERRY, Ireland="F Belfast").play(Scotland=f"{order} {nerve}")
    assert points(table) == battles
    assert (units(table, "Scotland") == "A Stranraer, F North Channel") == (not battles)


def test_h17_fleets_too_fight_on_land_with_six_points():
    table = board(Scotland="F North Channel", Ireland="F Belfast")
    assert points(table.play(Scotland="F North Channel - Belfast")) == {"Belfast": (6, 6)}


def test_h18_each_support_adds_two_points():
    table = board(Anglia="A Oxford, A London, A Essex", Mercia="A Cambridge, A Norwich").play(
        Anglia="A Oxford - Cambridge\nA London S A Oxford - Cambridge\nA Essex S Cambridge",
        Mercia="A Norwich S A Cambridge",
    )
    assert points(table) == {"Cambridge": (10, 8)}
    assert "10 points (6, plus 2 for each of A Essex, A London)" in table.story


@pytest.mark.parametrize(("dice", "loser"), [((4, 3), "Scotland"), ((3, 4), "Ireland")])
def test_h19_a_sea_battle_is_an_opposed_roll(dice, loser):
    table = board(Ireland="F Belfast", Scotland="F North Channel", dice=dice)
    table.play(Ireland="F Belfast - North Channel")
    assert table.position["dislodged"] == {loser: ["F North Channel"]}


def test_h20_a_loser_retreats_to_any_adjacent_space():
    table = clash_at_cambridge().play(Mercia=won_by("Mercia"))
    assert "cannot retreat to Dover" in table.refusal("Anglia", "RETREAT Cambridge TO Dover").reason
    assert "must retreat" in table.refusal("Anglia", "DISBAND A Cambridge").reason
    assert units(table.play(Anglia="RETREAT Cambridge TO Norwich"), "Anglia") == "A Norwich"


@pytest.mark.parametrize("season", "SF")
def test_h21_each_season_has_its_battles_after_its_moves(season):
    table = clash_at_cambridge(f"{season}651M")
    assert (table.phase.code, table.phase.awaited) == (f"{season}651B", ("Anglia", "Mercia"))


@pytest.mark.parametrize(
    "order", ["A Cambridge - Essex", "F Dover CONVERT", "RETREAT Cambridge TO Essex"]
)
def test_h22_nothing_moves_in_winter(order):
    table = board("W651A", Anglia="A Cambridge, F Dover")
    assert {"A Cambridge", "F Dover"} < set(
        table.play(Anglia=order, refusals=1).position["units"]["Anglia"]
    )


def test_h23_a_city_is_kept_until_an_enemy_winters_in_it():
    table = board("F651M", Anglia="A Essex", Mercia="A Oxford").play()
    assert cities(table, "Anglia") == "Dover, London"
    assert "Oxford" in cities(table, "Mercia")


def test_h24_units_are_made_equal_to_cities():
    table = board("F651M", Anglia="A Cambridge, A Oxford, A Norwich", Mercia="A Essex")
    table.play(Anglia="A Oxford - Cotswold").play()
    assert {kingdom: len(own) for kingdom, own in table.position["units"].items()} == {
        kingdom: len(own) for kingdom, own in table.position["centres"].items()
    }
    assert len(table.position["units"]["Anglia"]) == 5


def test_h25_builds_appear_only_in_home_cities():
    table = board("W651A", Anglia="A Essex", centres={"Anglia": "Cambridge, London"})
    assert "Dover, London and Oxford" in table.refusal("Anglia", "BUILD A Cambridge").reason
    assert units(table.play(Anglia="BUILD F London"), "Anglia") == "A Essex, F London"


def test_h26_a_surplus_unit_is_removed_anywhere():
    table = board("W651A", Anglia="A Essex, A London", centres={"Anglia": "London"})
    assert units(table.play(Anglia="REMOVE A London"), "Anglia") == "A Essex"

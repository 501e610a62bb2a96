"""Sieges, sorties and reliefs."""

import pytest

from tests.games.kingmaker.positions import (
    SIEGE,
    armies,
    held,
    points,
    pounds,
    quiet_end,
    report,
    war,
)

NORTH = "countryside of Northern England"


def relief(**keys):
    return war(SIEGE[0], SIEGE[1] | {"Warwick": "Harlech"}, **keys)


@pytest.mark.parametrize("place", ["York", "Pontefract"])
@pytest.mark.parametrize(
    ("stance", "phase"),
    [
        ("", "1456M"),
        ("STANCE SORTIE", "1455B"),
        ("STANCE SORTIE IF ENEMY UNDER 900", "1456M"),
        ("STANCE SORTIE IF ENEMY UNDER 901", "1455B"),
    ],
)
def test_k13_a_lord_attacked_behind_walls_sorties_or_is_besieged(place, stance, phase):
    table = war({"Percy": "Lincoln"}, {"Talbot": place}, order=["Talbot", "Percy"], dice=[1])
    table.play(Percy=f"BESIEGE {place}", Talbot=stance)
    assert (table.phase.code, armies(table)["Percy"]) == (phase, f"besieging {place}")


def test_ruling_12_a_stance_stands_in_secret_until_it_is_changed():
    table = war({"Percy": "Lincoln"}, {"Talbot": "Pontefract"}).play(Talbot="STANCE SORTIE")
    assert "SORTIE" not in table.story + str(table.position)
    assert table.view("Percy").own_stances == ()
    assert [order.text for order in table.check("Talbot", "").sheet] == ["Talbot: STANCE SORTIE"]
    assert table.play(Percy="BESIEGE Pontefract").phase.code == "1456B"


def test_k14_ruling_6_the_besieged_cannot_march_or_muster_but_keep_their_income():
    table = war(
        {"Percy": "besieging York"},
        {"Talbot": "York"},
        order=["Talbot", "Percy"],
        treasuries={"Talbot": 3},
        dice=[1],
    )
    assert "cannot march" in table.refusal("Talbot", "MARCH Lincoln").reason
    assert "cannot muster" in table.refusal("Talbot", "MUSTER 3").reason
    assert pounds(table.play(), "Talbot") == 10
    assert held(table, "control") == {"Talbot": ["York"]}


@pytest.mark.parametrize(("percy", "talbot"), [("MARCH York", "Lincoln"), ("STAY", "Pontefract")])
def test_ruling_19_a_garrison_marches_only_if_its_besieger_has_left(percy, talbot):
    table = war(*SIEGE, years=0).play(Percy=percy, Talbot="MARCH Lincoln")
    assert armies(table)["Talbot"] == talbot


@pytest.mark.parametrize("order", ["RELIEVE Pontefract", "RELIEVE ANY", "MARCH Pontefract"])
def test_k15_k16_a_relief_pins_the_besieger_and_occupies_nothing(order):
    table = relief(order=["Warwick", "Percy", "Talbot"]).play(Warwick=order, Percy="MARCH York")
    assert armies(table) == SIEGE[0] | SIEGE[1] | {"Warwick": "relieving Pontefract"}
    assert held(table, "control") == {"Talbot": ["Pontefract"], "Warwick": ["Harlech"]}


@pytest.mark.parametrize(
    ("order", "talbot", "warwick"),
    [
        (["Talbot", "Warwick", "Percy"], "sallying from Pontefract", "Harlech"),
        (["Warwick", "Talbot", "Percy"], "Pontefract", "relieving Pontefract"),
    ],
)
def test_k17_ruling_12_the_earlier_of_sortie_and_relief_prevails(order, talbot, warwick):
    table = relief(order=order).play(Talbot="STANCE SORTIE", Warwick="RELIEVE Pontefract")
    assert armies(table) == SIEGE[0] | {"Talbot": talbot, "Warwick": warwick}


def test_k17_ruling_13_a_siege_draws_only_one_relief():
    table = war(SIEGE[0], SIEGE[1] | {"Warwick": "Harlech", "Tudor": "Cardiff"})
    table.play(Warwick="RELIEVE ANY", Tudor="RELIEVE ANY ELSE Lincoln")
    assert armies(table)["Tudor"] == "Lincoln"


def test_relieve_any_goes_to_the_weakest_garrison_that_its_condition_allows():
    def goes(order):
        besiegers = SIEGE[0] | {"Tudor": "besieging York"}
        table = war(besiegers, SIEGE[1] | {"Stanley": "York", "Warwick": "Harlech"})
        return armies(table.play(Warwick=order))["Warwick"]

    assert goes("RELIEVE ANY") == "relieving Pontefract"
    assert goes("RELIEVE ANY IF ENEMY UNDER 600") == "relieving York"


def test_ruling_11_a_relief_of_a_siege_that_never_begins_is_passed_over():
    table = war({"Percy": "Lincoln"}, SIEGE[1] | {"Warwick": "Harlech"})
    assert armies(table.play(Warwick="RELIEVE Pontefract ELSE York"))["Warwick"] == "York"


@pytest.mark.parametrize("winner", ["Percy", None])
def test_k18_ruling_18_a_sortie_that_does_not_win_starves_inside_that_same_year(winner):
    table = war({"Percy": "Lincoln"}, SIEGE[1], dice=[1])
    table.play(Percy="BESIEGE Pontefract", Talbot="STANCE SORTIE")
    report(table, "Pontefract", winner, Percy="0%", Talbot="0%")
    assert (armies(table), points(table, "Talbot")) == (SIEGE[0] | SIEGE[1], 360)


def test_k20_a_sortie_that_wins_drives_the_besieger_to_the_countryside():
    table = war(*SIEGE).play(Talbot="STANCE SORTIE")
    report(table, "Pontefract", "Talbot", Percy="0%", Talbot="0%")
    assert (armies(table), points(table, "Talbot")) == ({"Percy": NORTH} | SIEGE[1], 400)


@pytest.mark.parametrize(("winner", "percy"), [("Warwick", NORTH), ("Percy", SIEGE[0]["Percy"])])
def test_k19_ruling_17_a_reliever_ends_in_the_countryside_of_the_battle(winner, percy):
    table = relief(dice=[1] * (winner == "Percy")).play(Warwick="RELIEVE ANY")
    report(table, "Pontefract", winner, Percy="0%", Warwick="0%")
    assert armies(table) == {"Percy": percy, "Talbot": "Pontefract", "Warwick": NORTH}


def test_ruling_20_a_besieger_destroyed_in_a_draw_besieges_no_more():
    table = relief().play(Warwick="RELIEVE ANY")
    report(table, "Pontefract", None, Percy="90%", Warwick="0%")
    assert points(table, "Talbot") == 400
    assert "That ends the siege of Pontefract" in table.story


@pytest.mark.parametrize(("winner", "percy"), [("Percy", "Pontefract"), ("Talbot", NORTH)])
def test_ruling_20_only_an_undefeated_besieger_takes_over_from_a_destroyed_sortie(winner, percy):
    table = war(*SIEGE, armies={"Talbot": 300}).play(Talbot="STANCE SORTIE")
    report(table, "Pontefract", winner, Percy="0%", Talbot="90%")
    assert armies(table) == {"Percy": percy, "Talbot": "countryside of Midlands"}


@pytest.mark.parametrize(("roll", "left"), [(1, 360), (50, 360), (51, 320), (75, 320), (76, 280)])
def test_k22_the_starvation_table(roll, left):
    assert points(war(*SIEGE, dice=[roll]).play(), "Talbot") == left


def test_k23_ruling_15_a_starved_city_and_its_bishop_go_to_the_besieger_only_when_it_falls():
    table = war(
        {"Percy": "besieging York"},
        {"Talbot": "York"},
        armies={"Talbot": 230},
        dice=[1, *quiet_end(2), 1],
    )
    assert held(table.play(), "bishops") == {}
    table.play()
    assert armies(table) == {"Percy": "York", "Talbot": "countryside of Midlands"}
    assert held(table, "control") == held(table, "bishops") == {"Percy": ["York"]}

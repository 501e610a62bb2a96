import pytest

from tests.games.napoleonic.positions import (
    FIGHT,
    FIVE,
    SIX,
    TWO,
    at,
    board,
    force,
    pools,
    throw,
    told,
    where,
)

AUSTRIA = {"Austria": [SIX]}


def total_of(table, kind):
    attempt = told(table, "Attempted", kind=kind)[0]
    return sum(attempt["rolls"]) + sum(value for _, value in attempt["modifiers"])


def test_n41_n42_example_8_napoleon_intercepts_over_a_pass():
    t = board(
        France={"Lyon": "Napoleon, 6"},
        Austria={"Milan": "John, 2"},
        hands=AUSTRIA,
        dice=[1, 1, 2, 2],
    )
    t.play(Austria="MOVE John Milan - Turin")
    assert (total_of(t, "intercept"), where(t, "Napoleon")) == (9, "Turin")
    assert told(t, "BattleBegan")[0]["attacker"]["nation"] == "Austria"


def test_n41_nobody_intercepts_where_the_enemy_already_is():
    t = board(France={"Lyon": "Napoleon, 6"}, Austria={"Milan": "2", "Turin": "1"}, hands=AUSTRIA)
    assert not told(t.play(Austria="MOVE 2 FROM Milan - Turin"), "Attempted")


def test_n41_new_troops_can_be_intercepted():
    t = board(France={"Linz": "Napoleon, 6"}, hands=AUSTRIA, dice=[6, 6])
    t.play(Austria="BUILD 2 AT Vienna", France="STANDING INTERCEPT ALWAYS")
    assert told(t, "BattleBegan")[0]["place"] == "Vienna"


def test_n42_n43_mixed_forces_are_slower_and_easier_to_catch():
    t = board(
        France={"Metz": "Ney, 2"},
        Spain={"Metz": "1"},
        Austria={"Munich": "Ferdinand, 2"},
        Russia={"Munich": "Tormassov, 1"},
    )
    t.play(
        France="MOVE Ney Metz - Ulm", Austria="STANDING INTERCEPT ALWAYS", Russia="CONSENT Austria"
    )
    assert dict(told(t, "Attempted")[0]["modifiers"]) == {
        "for Ferdinand's rating": 1,
        "from ground not held": -1,
        "as a group or mixed force": -1,
        "against a mixed force": 1,
    }


@pytest.mark.parametrize(
    ("defence", "orders", "tries"),
    [
        ("Davout, 6", "", True),
        ("Ney, 1", "", False),
        ("Davout, 6", "MOVE Davout Paris - Caen", False),
        ("6", "STANDING INTERCEPT ALWAYS", False),
        ("Ney, 1", "STANDING Ney INTERCEPT ODDS 0.5", True),
        ("Davout, 6", "STANDING INTERCEPT ALWAYS\nSTANDING Davout INTERCEPT NEVER", False),
    ],
)
def test_ruling_19_only_idle_armies_as_strong_as_the_enemy_intercept_by_default(
    defence, orders, tries
):
    t = board(
        France={"Paris": defence},
        Britain={"Brest": "Moore, 4"},
        occupied={"Brest": "Britain"},
        hands={"Britain": [SIX], "France": [TWO]},
    )
    t.play(Britain="MOVE Moore Brest - Caen", France=f"PLAY 4 FOR CP\n{orders}")
    assert bool(told(t, "Attempted", kind="intercept")) == tries


def test_the_strongest_army_tries_first_and_the_rest_stop_at_a_success():
    t = board(
        France={"Paris": "Ney, 4", "Lyon": "Davout, 6", "Metz": "Murat, 3"},
        Austria={"Zurich": "1"},
        hands=AUSTRIA,
        dice=[1, 1, 1, 6, 6],
    )
    t.play(Austria="MOVE 1 FROM Zurich - Dijon")
    assert [e["body"]["generals"] for e in told(t, "Attempted")] == [["Davout"], ["Ney"]]


def test_ruling_18_an_army_that_has_fought_does_not_intercept():
    t = board(
        France={"Metz": "Davout, 6"},
        Austria={"Ulm": "2", "Tyrol": "2"},
        hands={"France": [SIX], "Austria": [FIVE]},
        dice=[5],
    )
    t.play(
        France="MOVE Davout Metz - Ulm\nSTANDING INTERCEPT ALWAYS",
        Austria=f"{FIGHT}\nMOVE 2 FROM Tyrol - Zurich",
    )
    assert where(t, "Davout") == "Ulm"
    assert not told(t, "Attempted")


def test_n42_n45_example_9_kutuzov_fails_to_withdraw_and_loses_the_ground():
    t = board(
        France={"Dresden": "Davout, 6"},
        Russia={"Prague": "Kutuzov, 2"},
        occupied={"Dresden": "France"},
        dice=[1, 2],
    )
    t.play(France="MOVE Davout Dresden - Prague")
    assert total_of(t, "withdraw") == 8
    assert (pools(t), pools(t, 2)) == ((12, 6), (11, 6))


def test_n43_ruling_19_a_lone_general_always_runs_and_is_hit_if_caught():
    t = board(France={"Metz": "Ney, 1"}, Austria={"Ulm": "John"}, dice=[1, 1, 3])
    t.play(France="MOVE Ney Metz - Ulm")
    assert ["for a general alone", 1] in told(t, "Attempted")[0]["modifiers"]
    assert t.position["absent"] == {"John": "wounded"}


def test_n44_nobody_withdraws_through_the_attacker_or_into_enemies_or_their_fortresses():
    t = board(
        France={"Turin": "Davout, 6", "Zurich": "1", "Florence": "1"},
        Austria={"Milan": "1"},
        occupied={"Venice": "France"},
    )
    assert not told(t.play(France="MOVE Davout Turin - Milan"), "Attempted")


@pytest.mark.parametrize(("orders", "place"), [("", "Linz"), ("STANDING RETREAT Tyrol", "Tyrol")])
def test_a_force_falls_back_towards_its_capital_or_where_it_is_told(orders, place):
    t = board(France={"Ulm": "Davout, 6"}, Austria={"Munich": "John, 1"}, dice=[6, 6])
    assert where(t.play(France="MOVE Davout Ulm - Munich", Austria=orders), "John") == place


@pytest.mark.parametrize(
    ("orders", "place"), [("", "Nuremberg"), ("STANDING PURSUE ALWAYS", "Linz")]
)
def test_n46_an_attacker_keeps_his_path_or_pursues_and_the_pursued_may_run_again(orders, place):
    t = board(France={"Ulm": "Davout, 6"}, Austria={"Munich": "John, 1"}, dice=[6, 6])
    t.play(France=f"MOVE Davout Ulm - Munich - Nuremberg\n{orders}")
    assert told(t, "Marched")[1]["route"] == ["Munich", place]
    assert len(told(t, "Attempted", kind="withdraw")) == (2 if orders else 1)


def test_n47_a_retreat_into_unfriendly_ground_costs_attrition():
    t = board(France={"Metz": "Ney, 2"}, Austria={"Ulm": "3"}, dice=[*throw(5, 5), *throw(4), 6])
    t.play(France="MOVE Ney Metz - Ulm", Austria=FIGHT)
    assert at(t, "Austria", "Munich") == force("2")


def test_n47_a_loser_with_nowhere_to_go_dies():
    t = board(
        France={"Dublin": "Ney, 2"}, Britain={"Cork": "3"}, occupied={"Dublin": "France"}, dice=[5]
    )
    t.play(France="MOVE Ney Dublin - Cork", Britain=FIGHT)
    assert "Britain" not in t.position["forces"]


def test_n46_a_pursuit_that_a_fortress_prevents_does_not_cancel_the_siege():
    t = board(France={"Milan": "Davout, 6"}, Austria={"Venice": "John, 1"}, dice=[6, 6])
    t.play(France="MOVE Davout Milan - Venice THEN SIEGE\nSTANDING PURSUE ALWAYS")
    assert (where(t, "John"), len(told(t, "Stormed")), told(t, "Halted")) == ("Graz", 1, [])


def test_n46_nobody_pursues_without_the_points():
    t = board(France={"Paris": "Davout, 6"}, Austria={"Munich": "John, 1"}, dice=[6, 6])
    t.play(
        France="POWER Reserve\nBUILD 1 AT Lyon\nMOVE Davout Dijon - Metz - Ulm - Munich\n"
        "STANDING PURSUE ALWAYS"
    )
    assert (where(t, "Davout"), where(t, "John"), told(t, "Halted")) == ("Munich", "Linz", [])


@pytest.mark.parametrize(("orders", "tries"), [("", False), ("STANDING INTERCEPT ODDS 1", True)])
def test_an_army_told_to_besiege_does_not_leave_to_intercept_by_default(orders, tries):
    t = board(
        France={"Linz": "2"},
        Austria={"Olmutz": "Charles, 6"},
        occupied={"Olmutz": "France"},
        hands=AUSTRIA | {"France": [TWO]},
    )
    t.play(France="MOVE 2 FROM Linz - Vienna", Austria=f"Charles SIEGE Olmutz\n{orders}")
    assert bool(told(t, "Attempted", kind="intercept")) == tries

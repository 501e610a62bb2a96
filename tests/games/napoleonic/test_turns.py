import pytest

from tests.games.cases import Table
from tests.games.napoleonic.positions import (
    COALITION,
    EUROPE,
    FIGHT,
    FOUR,
    IMPERIAL,
    SIX,
    TWO,
    at,
    board,
    force,
    hand,
    held,
    interphase,
    last_round,
    points,
    pools,
    power,
    spent,
    told,
    where,
    why,
)

AUSTRIAN_KEYS = ("Vienna", "Graz", "Prague", "Buda", "Lemberg", "Cracow", "Venice")


def test_n1_n2_ruling_13_14_the_board_has_the_sources_keys():
    s = board().view(None).board
    assert [s.keys(nation) for nation in EUROPE.nations] == [14, 7, 7, 7, 6, 5, 5, 3, 2]
    assert EUROPE.majors == ("France", "Britain", "Austria", "Russia", "Prussia")
    assert (EUROPE.duchies["Paris"].key, EUROPE.duchies["London"].key) == (2, 3)
    assert EUROPE.recruiters("Milan") == ("France", "Austria")


def test_n3_ruling_15_39_the_fifth_turn_is_the_last():
    t = last_round(turn=5, powers={"Austria": COALITION | {"glory": 3}})
    assert t.phase.title == "Turn 5 (1813-14), round 2"
    assert t.play().outcome.winners == ("Austria",)


@pytest.mark.parametrize(("option", "winner"), [(True, "France"), (False, "Russia")])
def test_ruling_15_a_last_conquest_counts_unless_the_option_says_not(option, winner):
    t = last_round(
        turn=5,
        occupied=held("France", "Vienna"),
        powers={"Russia": COALITION | {"glory": 3}},
        options={"last_conquest": option},
        dice=[6, 6],
    )
    if option:
        assert t.play().phase.title == "The last conquests"
    assert t.play().outcome.winners == (winner,)


@pytest.mark.parametrize(("glory", "over"), [(4, True), (0, False)])
def test_n4_the_fall_of_britain_ends_the_game_if_france_has_seven(glory, over):
    t = interphase(
        occupied=held("France", "London"),
        powers={"France": IMPERIAL | {"glory": glory}, "Russia": COALITION | {"glory": 20}},
        dice=[6, 6],
    )
    t.play()
    assert (t.outcome and t.outcome.winners) == (("Russia",) if over else None)


def test_n5_ruling_1_play_opens_with_a_round_and_an_interphase_is_one_deadline():
    assert Table("napoleonic").phase.code == "T1R1"
    t = last_round().play()
    assert t.phase.code == "T2I"
    assert t.play().phase.code == "T2R1"
    assert [event["step"] for event in told(t, "StepBegan")] == ["reinforcement", "deal"]


def test_ruling_1_after_a_conquest_the_builds_are_asked_for_again():
    t = interphase(occupied=held("France", "Vienna"), dice=[6]).play(France="BUILD 2 AT Paris")
    assert (t.phase.code, at(t, "France", "Paris")) == ("T2B", {})
    assert at(t.play(France="BUILD 1 AT Paris"), "France", "Paris") == force("1")


def test_n6_example_19_votes_move_the_peace_die():
    t = interphase(dice=[5]).play(France="PEACE +1", Britain="PEACE +1", Austria="PEACE -1")
    assert "at the peace" in t.outcome.reason


def test_n6_a_vote_costs_a_card_and_the_option_removes_the_roll():
    t = interphase(dice=[6]).play(France="PEACE -1")
    assert (t.outcome, len(hand(t, "France"))) == (None, 6)
    assert interphase(dice=[6], options={"peace": False}).play().outcome is None


def test_n7_ruling_12_the_deal_is_one_card_for_two_keys_rounded_up():
    sizes = Table("napoleonic").position["hand_sizes"]
    assert list(sizes.values()) == [7, 4, 4, 4, 3, 3, 3, 2, 1]


def test_n7_a_redraw_is_one_card_smaller():
    t = interphase().play(France="REDRAW BELOW 60", Britain="REDRAW BELOW 2")
    assert (len(hand(t, "France")), len(hand(t, "Britain"))) == (6, 4)


def test_n19_ruling_12_a_deal_above_the_maximum_gives_glory_and_none_falls_below_the_minimum():
    t = interphase(occupied=held("France", "Graz", "Prague", "Buda", "Lemberg", "Cracow")).play()
    assert (len(hand(t, "France")), power(t, "France").glory, len(hand(t, "Austria"))) == (8, 2, 2)


def test_ruling_3_the_turn_ends_with_one_hand_left_which_is_kept():
    t = last_round(hands={"France": [1, 2, 3, 4], "Britain": [5]}).play()
    assert t.phase.code == "T2I"
    t.play()
    assert {1, 2, 3} < set(hand(t, "France"))
    assert (len(hand(t, "France")), power(t, "France").glory) == (8, 0)


def test_n8_silence_plays_the_lowest_card_and_buys_divisions():
    t = board(hands={"France": [FOUR, SIX]}).play()
    assert (hand(t, "France"), at(t, "France", "Paris")) == ([SIX], force("2"))


def test_n9_ruling_16_a_special_power_is_a_whole_play_once_a_turn():
    t = board(spare=False, hands={"France": [SIX], "Sweden": [2, 3, 4], "Denmark": [5, 6, 7]})
    t.play(France="POWER Guard\nPOWER Reserve\nBUILD 3 AT Paris")
    assert (hand(t, "France"), power(t, "France").used) == ([SIX], ("Reserve",))
    assert "has used its Reserve" in why(t, "France", "POWER Reserve")


def test_n9_the_guard_adds_two_dice_to_the_rounds_first_battle():
    t = board(France={"Metz": "Ney, 2"}, Austria={"Ulm": "3"})
    assert (
        pools(t.play(France="PLAY 12 FOR CP\nPOWER Guard\nMOVE Ney Metz - Ulm", Austria=FIGHT))[0]
        == 7
    )


def test_n20_ruling_7_glory_buys_a_card_for_the_next_round():
    t = board(powers={"France": IMPERIAL | {"glory": 2}}).play(France="GLORY DRAW\nGLORY DRAW")
    assert (len(hand(t, "France")), power(t, "France").glory) == (1, 1)
    assert "no glory" in why(t, "Britain", "GLORY DRAW")


def test_n15_example_7_keys_glory_and_pacts_add_up():
    t = board(
        occupied=held("France", "Munich", "Lisbon", "Naples", "Venice"),
        powers={"France": IMPERIAL | {"glory": 5}},
    )
    assert points(t, "France") == 10


def test_n16_n17_example_20_imperial_austria():
    t = board(
        occupied=held("Austria", "Munich", "Ulm", "Zurich", "Kassel"),
        powers={"Austria": IMPERIAL | {"glory": 1}},
    )
    assert (points(t, "Austria"), points(t, "France")) == (2.6, 0)


def test_n18_ruling_14_home_keys_score_only_when_ceded_but_capitals_at_once():
    assert points(board(occupied=held("Austria", "Lyon")), "Austria") == 0
    assert points(board(ceded=held("Austria", "Lyon")), "Austria") == 2
    t = board(occupied=held("Austria", "Paris") | held("France", "Venice"))
    assert (points(t, "Austria"), points(t, "France")) == (3, 0)


def test_ruling_14_a_tie_is_shared():
    assert last_round(
        turn=5, powers={"Russia": COALITION | {"glory": 1}}
    ).play().outcome.winners == ("France", "Russia")


def test_n21_reinforcements_come_at_the_capital_within_the_force_limit():
    t = interphase(Britain={"York": "27"})
    assert "recruits at Paris" in why(t, "France", "BUILD 1 AT Lyon")
    assert "room for 1 division" in why(t, "Britain", "BUILD 2 AT London")
    t.play()
    assert (at(t, "France", "Paris"), at(t, "Britain", "London")) == (force("9"), force("1"))


def test_ruling_29_without_its_capital_a_power_recruits_next_door():
    t = interphase(occupied=held("France", "Vienna")).play()
    assert at(t, "Austria", "Buda") == force("4")


def test_n22_a_division_costs_two_in_a_duchy_of_its_colour():
    t = board(occupied=held("France", "Venice", "Graz"))
    assert "not one of its colour" in why(t, "France", "BUILD 1 AT Graz")
    assert "costs 8 CP, and only 6" in why(t, "France", "BUILD 4 AT Paris")
    assert spent(t.play(France="BUILD 2 DIVISIONS AT Venice")) == 4


def test_n24_a_general_costs_his_command_rating_or_half_if_wounded():
    t = board(absent={"Davout": "wounded", "Soult": "dead"})
    assert "home duchy" in why(t, "France", "BUILD Ney AT Milan")
    assert "He is dead" in why(t, "France", "BUILD Soult AT Paris")
    t.play(France="PLAY 12 FOR CP\nPOWER Reserve\nBUILD Ney AT Lyon\nBUILD Davout AT Paris")
    assert (spent(t), t.position["absent"]) == (7, {"Soult": "dead"})


def test_n25_a_fortress_is_begun_in_one_interphase_and_ready_for_the_next():
    assert "only in an interphase" in why(board(), "France", "BUILD FORT AT Lyon")
    t = interphase().play(France="BUILD FORT AT Lyon\nBUILD FORT AT Metz")
    assert (spent(t), t.position["fortresses"]) == (6, {})
    assert last_round(works=t.position["works"]).play().position["fortresses"] == {
        "Lyon": 2,
        "Metz": 3,
    }


def test_n26_ruling_28_scattered_pieces_come_home_for_one_point_each():
    t = board(France={"Regrouping": "Ney, 3"}).play(France="REGROUP 2 AT Lyon\nREGROUP Ney AT Lyon")
    assert (spent(t), at(t, "France", "Lyon")) == (3, force("Ney, 2"))


def test_n83_a_major_with_no_key_falls_without_a_roll():
    t = interphase(occupied=held("France", *AUSTRIAN_KEYS) | held("Austria", "Munich")).play()
    (defeated,) = told(t, "Defeated")
    assert not told(t, "ConquestRolled")
    assert sorted(EUROPE.duchies[place].key for place in defeated["ceded"]) == [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(("roll", "falls"), [(5, True), (4, False)])
def test_n84_n85_example_15_austria_has_lost_vienna_and_another_key(roll, falls):
    t = interphase(occupied=held("France", "Vienna", "Graz"), dice=[roll, 3]).play()
    assert sorted(t.position["ceded"]) == (["Cracow", "Dalmatia", "Venice"] if falls else [])


def test_n84_russia_needs_both_capitals_and_a_roll_can_be_declined():
    assert not told(interphase(occupied=held("France", "Moscow")).play(), "ConquestRolled")
    both = held("France", "Moscow", "St Petersburg")
    assert told(interphase(occupied=both).play(), "ConquestRolled")
    assert not told(interphase(occupied=both).play(France="TREATY Russia NEVER"), "ConquestRolled")


@pytest.mark.parametrize(("consent", "taken"), [("", "Cracow"), ("CONSENT France TREATY", "Tyrol")])
def test_n86_occupied_non_home_duchies_go_free_and_home_duchies_last(consent, taken):
    t = interphase(occupied=held("France", "Vienna", "Venice"), dice=[6, 1])
    assert "never ceded" in why(t, "France", "TREATY Austria TAKE Vienna")
    t.play(France="TREATY Austria TAKE Tyrol", Austria=consent)
    assert t.position["ceded"] == held("France", "Venice", taken)


def test_n86_a_duchy_once_lost_goes_back_free():
    t = interphase(ceded=held("Austria", "Lyon"), occupied=held("France", "Vienna"), dice=[6, 1])
    assert told(t.play(), "Defeated")[0]["seized"] == [["Lyon", "France"]]
    assert "Lyon" not in t.position["ceded"]


@pytest.mark.parametrize("consent", ["", "CONSENT Austria TREATY"])
def test_n87_what_an_ally_occupies_is_taken_only_by_consent(consent):
    t = interphase(occupied=held("Austria", "Paris") | held("Russia", "Lyon"), dice=[6, 1])
    t.play(Austria="TREATY France TAKE Lyon", France="CONSENT Austria TREATY", Russia=consent)
    assert ("Lyon" in t.position["ceded"]) == bool(consent)


def test_n88_n89_n90_ruling_32_the_loser_is_out_for_a_turn():
    t = interphase(
        France={"Vienna": "Ney, 2"},
        Austria={"Milan": "John, 2", "Buda": "1"},
        Russia={"Prague": "2"},
        occupied=held("France", "Vienna", "Graz") | held("Austria", "Milan"),
        dice=[6, 1],
    )
    t.play()
    assert (power(t, "France").glory, t.position["occupied"], where(t, "Ney")) == (1, {}, "Graz")
    assert t.position["forces"]["Austria"] == {"Buda": force("1"), "Regrouping": force("John, 2")}
    assert (at(t, "Russia", "Regrouping"), hand(t, "Austria")) == (force("2"), [])
    assert "Austria" not in t.play().phase.awaited
    assert not hand(t, "Austria")
    assert t.reads("France", "MOVE Ney Graz - Agram")
    assert "out until the next interphase" in why(t, "Austria", "POWER Reserve")


def test_ruling_31_32_after_its_turn_out_a_subject_stays_one_but_a_leader_rejoins():
    out = {"subject_to": "Imperial", "victors": ["France"]}
    t = last_round(powers={"Austria": out, "Britain": out}).play()
    assert (power(t, "Austria").subject_to, power(t, "Britain").camp) == ("Imperial", "Coalition")
    assert "Austria" in t.phase.awaited


def test_ruling_5_the_same_orders_and_dice_give_the_same_round():
    def played():
        return (
            Table("napoleonic").play(France="MOVE Davout Metz - Ulm - Munich", Austria=FIGHT).last
        )

    first = played()
    sides = [roll.label.split("/")[3] for roll in first.rolls if "/battle/" in roll.label]
    assert (first.events, sides[0]) == (played().events, "attacker")


def test_ruling_6_a_patron_orders_his_pact_minor_unless_it_has_a_player():
    hands = {"Spain": [TWO]}
    assert board(hands=hands).reads("France", "PLAY 4 FOR CP") == ["Spain: PLAY 4 FOR CP"]
    t = board(hands=hands, seats=[*EUROPE.majors, "Spain"])
    assert "not of Spain" in why(t, "France", "Spain: PLAY 4 FOR CP")
    assert t.reads("Spain", "PLAY 4 FOR CP")


def test_n84_of_two_who_hold_russias_capitals_the_one_in_st_petersburg_rolls():
    t = interphase(occupied=held("France", "Moscow") | held("Spain", "St Petersburg")).play()
    assert [event["nation"] for event in told(t, "ConquestRolled")] == ["Spain"]


def test_n89_a_conquered_power_keeps_the_small_states_that_it_occupies():
    t = interphase(occupied=held("France", "Vienna") | held("Austria", "Munich"), dice=[6, 6])
    assert t.play().position["occupied"] == {"Munich": "Austria"}

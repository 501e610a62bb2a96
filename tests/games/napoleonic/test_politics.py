import pytest

from tests.games.napoleonic.positions import (
    COALITION,
    FIVE,
    FOUR,
    IMPERIAL,
    SIX,
    THREE,
    TWO,
    UNALIGNED,
    at,
    at_war,
    board,
    card,
    client,
    event,
    force,
    hand,
    held,
    interphase,
    points,
    pools,
    power,
    spent,
    told,
    where,
    why,
)

SEVEN = "PLAY 12 FOR CP\nPOWER Reserve"
SUBJECT = {"camp": None, "subject_to": "Imperial"}
OUT = SUBJECT | {"victors": ["France", "Spain"]}


def standing_of(table, minor):
    return power(table, minor).patron, power(table, minor).relation


@pytest.mark.parametrize(
    ("steps", "cp", "relation"), [(1, 2, "Cordial"), (2, 4, "Cooperative"), (3, 8, "Partner")]
)
def test_n95_each_step_of_courting_has_its_price(steps, cp, relation):
    t = board().play(France=f"{SEVEN}\nCOURT Turkey {steps}")
    assert (spent(t), standing_of(t, "Turkey")) == (cp, ("France", relation))


def test_n95_a_pact_costs_five_and_brings_a_point_a_camp_and_the_minors_hand():
    assert "first round" in why(board(round=1), "France", "COURT Denmark")
    assert "for the major powers" in why(board(), "France", "Spain: COURT Denmark")
    t = board().play(France="COURT Denmark")
    assert (spent(t), points(t, "France"), at_war(t, "Denmark", "Britain")) == (5, 2, True)
    assert "Denmark" in t.view("France").secrets


def test_n96_example_5_anybody_reverses_a_step_at_the_same_price_but_not_a_pact():
    t = board(hands={"Britain": [FOUR], "Austria": [SIX]})
    t.play(Britain="UNDERMINE Denmark", Austria="UNDERMINE Spain")
    assert (spent(t, "Britain"), standing_of(t, "Denmark")) == (4, ("France", "Cooperative"))
    assert standing_of(t, "Spain") == ("France", "Pact")


@pytest.mark.parametrize(
    ("typed", "warning"),
    [
        ("UNDERMINE Turkey", "Turkey is Unaligned already."),
        ("UNDERMINE Sweden 4", "only 3 steps from Unaligned."),
        ("COURT Denmark 2", "only 1 step from a Pact."),
    ],
)
def test_n95_n96_a_step_off_the_end_of_the_track_is_warned_of(typed, warning):
    assert any(warning in remark.text for remark in board().check("France", typed).remarks)


def test_n96_a_minor_can_undermine_too():
    t = board(hands={"Spain": [FOUR]}).play(France="Spain: UNDERMINE Sweden")
    assert standing_of(t, "Sweden") == ("Britain", "Cooperative")


@pytest.mark.parametrize(
    ("spare", "used", "kept"), [(FIVE, [], True), (THREE, [], True), (THREE, ["Reserve"], False)]
)
def test_n97_a_patron_restores_a_broken_pact_with_a_card_and_his_reserve(spare, used, kept):
    t = event(
        "Madrid in Revolt",
        hands={"France": [spare, TWO]},
        powers={"France": IMPERIAL | {"used": used}},
        orders={"France": f"PLAY 4 FOR CP\nRESTORE Spain WITH {spare}"},
    )
    assert (standing_of(t, "Spain")[1] == "Pact", hand(t, "France") == []) == (kept, kept)
    assert bool(power(t, "France").used) == (spare == THREE)
    assert ["2 short" in each["reason"] for each in told(t, "Halted")] == [True] * (not kept)


def test_n97_a_minors_own_card_cannot_restore_its_pact():
    assert "belongs to Spain" in why(
        board(hands={"Spain": [FIVE]}), "France", "RESTORE Spain WITH 5"
    )


def test_n98_n99_n100_a_minor_whose_pact_is_broken_goes_its_own_way():
    t = event(
        "Madrid in Revolt",
        hands={"Spain": [2, 3, 6]},
        France={"Burgos": "2", "Cadiz": "1s", "Florence": "1"},
        Spain={"Lyon": "2", "Brest": "1s", "Biscay": "1s"},
        ceded={"Florence": "Spain", "Turin": "Spain"},
        occupied={"Turin": "Austria"},
        orders={"France": "Spain: STANDING PURSUE ALWAYS"},
    )
    assert (power(t, "Spain").camp, t.state.secrets["Spain"].standing) == (None, [])
    assert told(t, "Discarded", nation="Spain", why="new hand")
    assert "Spain" not in t.view("France").secrets
    assert {(e["body"]["nation"], e["place"]) for e in told(t, "Scattered")} == {
        ("Spain", "Lyon"),
        ("Spain", "Brest"),
        ("France", "Burgos"),
        ("France", "Florence"),
    }
    assert (at(t, "France", "Cadiz"), t.position["ceded"]) == (
        force("1s"),
        {"Florence": "Spain", "Turin": "Austria"},
    )


@pytest.mark.parametrize(("when", "place"), [("ALWAYS", "Regrouping"), ("NEVER", "Turin")])
def test_n99_the_occupants_of_a_held_duchy_stay_or_regroup_as_they_choose(when, place):
    t = event(
        "Madrid in Revolt",
        Austria={"Turin": "John, 2"},
        ceded={"Turin": "Spain"},
        occupied={"Turin": "Austria"},
        orders={"Austria": f"STANDING Turin REGROUP {when}"},
    )
    assert (at(t, "Austria", place), t.position["ceded"]) == (
        force("John, 2"),
        {"Turin": "Austria"},
    )


def test_n100_a_former_allys_squadron_has_no_batteries_to_cover_it():
    t = board(
        France={"Cadiz": "1s"},
        Britain={"Atlantic": "1s"},
        powers={"Spain": UNALIGNED},
        hands={"Britain": [SIX]},
    )
    assert pools(t.play(Britain="SAIL Atlantic - Cadiz")) == (3, 2)
    assert not told(t, "Bombarded")


@pytest.mark.parametrize(
    ("admitters", "camp"),
    [(["Britain", "Austria", "Russia"], "Coalition"), (["Britain", "Austria"], None)],
)
def test_n101_n105_joining_a_camp_needs_every_major_in_it_and_brings_war(admitters, camp):
    t = interphase().play(dict.fromkeys(admitters, "ADMIT Prussia"), Prussia="JOIN Coalition")
    assert (power(t, "Prussia").camp, at_war(t, "Prussia", "Spain")) == (camp, bool(camp))
    assert t.phase.code == ("T2B" if camp else "T2R1")


def test_n101_the_leaders_never_change_camp_and_france_can_expel():
    t = interphase(powers={"Prussia": IMPERIAL})
    assert "can never change" in why(t, "Britain", "JOIN Imperial")
    assert "Only France can expel" in why(t, "Britain", "EXPEL Austria")
    assert power(t.play(France="EXPEL Prussia"), "Prussia").camp is None


def test_n101_a_minor_is_not_admitted_and_the_new_camps_leader_is_not_spared():
    t = interphase()
    assert "COURT it" in why(t, "France", "ADMIT Denmark")
    assert "powers of the other" in why(t, "Prussia", "JOIN Imperial SPARING France")


def test_n101_a_change_of_camp_takes_pact_minors_along_and_parts_old_allies():
    t = interphase(
        powers={"Turkey": COALITION | client("Austria", "Pact")},
        Austria={"Vienna": "2"},
        Russia={"Vienna": "3"},
    )
    assert "in an interphase" in why(board(), "Austria", "JOIN Imperial")
    t.play(Austria="JOIN Imperial", France="ADMIT Austria")
    assert (power(t, "Turkey").camp, at(t, "Russia", "Regrouping")) == ("Imperial", force("3"))


def test_n14_prussia_stays_neutral_in_the_first_turn_unless_it_is_invaded():
    t = board(France={"Brussels": "Ney, 2"})
    assert "neutral until turn 2" in why(t, "Prussia", "JOIN Coalition")
    t.play(France=f"{SEVEN}\nDECLARE Prussia\nMOVE Ney Brussels - Munster")
    assert (power(t, "Prussia").camp, where(t, "Ney"), spent(t)) == ("Coalition", "Munster", 8)


def test_n105_a_neutral_cannot_attack_but_may_join_in_a_round():
    t = board(turn=2, Prussia={"Munster": "Kleist, 2"}, hands={"Prussia": [SIX]})
    assert "must JOIN" in why(t, "Prussia", "DECLARE France")
    assert "it is neutral" in why(t, "Prussia", "MOVE Kleist Munster - Kassel")
    t.play(Prussia="JOIN Imperial\nMOVE Kleist Munster - Brussels", France="ADMIT Prussia")
    assert (where(t, "Kleist"), spent(t, "Prussia")) == ("Brussels", 1)


def test_n102_allies_need_not_share_every_war_but_must_defend_each_other():
    t = interphase().play(Prussia="JOIN Imperial SPARING Russia, Austria", France="ADMIT Prussia")
    assert [at_war(t, "Prussia", other) for other in ("Britain", "Austria", "Russia")] == [
        True,
        False,
        False,
    ]
    t = interphase(powers={"Prussia": IMPERIAL}, truces=t.position["truces"]).play(
        Prussia="DECLARE Austria"
    )
    assert at_war(t, "Prussia", "Russia")


def test_n102_an_ally_may_play_a_hostile_event():
    assert told(
        event("A Run on the Bank", "Britain", "Russia", hands={"Russia": [2]}),
        "Discarded",
        nation="Russia",
    )


@pytest.mark.parametrize(
    ("turkey", "gone"),
    [({}, 4), (client("Britain", "Cordial"), 0), (client("France", "Cordial"), 4)],
)
def test_n103_a_turkish_war_spares_the_camp_whose_client_turkey_is(turkey, gone):
    t = event("War on the Danube", "France", Russia={"Kiev": "6"}, powers={"Turkey": turkey})
    assert at(t, "Russia", "War on the Danube").get("divisions", 0) == gone


def test_n104_ruling_30_a_leaning_neutral_gives_access_and_is_attacked_free():
    t = interphase().play(
        dict.fromkeys(["Britain", "Austria", "Russia"], "ADMIT Prussia"), Prussia="LEAN Coalition"
    )
    assert not at_war(t, "Prussia", "France")
    t = board(
        powers={"Prussia": t.position["powers"]["Prussia"]},
        Russia={"Vilna": "2"},
        hands={"France": [TWO], "Russia": [SIX]},
    )
    assert t.reads("Russia", "MOVE 2 FROM Vilna - Warsaw")
    assert (spent(t.play(France="DECLARE Prussia")), at_war(t, "Prussia", "France")) == (0, True)


def test_n106_a_declaration_on_a_major_costs_seven_in_a_round_and_nothing_between_turns():
    reason = why(board(), "France", "DECLARE Prussia")
    assert "costs 7 CP" in reason
    assert "France has 6 CP" in reason
    assert told(interphase().play(France="DECLARE Prussia"), "WarDeclared", cp=0)


@pytest.mark.parametrize(
    ("minor", "patron"), [("Turkey", "Russia"), ("Sweden", "Britain"), ("Denmark", "Russia")]
)
def test_n106_n108_ruling_34_an_invaded_minor_makes_a_pact_with_the_other_camp(minor, patron):
    t = board().play(France=f"DECLARE {minor}")
    assert (spent(t), standing_of(t, minor), at_war(t, "France", minor)) == (
        0,
        (patron, "Pact"),
        True,
    )


@pytest.mark.parametrize("admitted", [True, False])
def test_n107_ruling_37_example_6_attacking_an_allys_client_means_changing_camp(admitted):
    t = board(hands={"Russia": [SIX]})
    t.play(Russia=f"{SEVEN}\nDECLARE Sweden", France="ADMIT Russia" if admitted else "")
    assert (spent(t, "Russia"), power(t, "Russia").camp) == (
        (7, "Imperial") if admitted else (0, "Coalition")
    )


def test_n107_the_receipt_says_that_a_declaration_would_change_your_camp():
    t = interphase(powers={"Turkey": client("Russia", "Cordial")})
    (warning,) = [r.text for r in t.check("Russia", "DECLARE Sweden").remarks if "camp" in r.text]
    assert "take Russia into the Imperial camp" in warning
    assert "ADMIT Russia from France" in warning
    assert "UNDERMINE it until it is no client of Russia" in why(t, "Britain", "DECLARE Turkey")


def test_n108_example_6_a_client_bought_down_first_is_attacked_free():
    t = board(hands={"Russia": [SIX]}, powers={"Prussia": IMPERIAL})
    t.play(Russia=f"{SEVEN}\nUNDERMINE Sweden 3\nDECLARE Sweden")
    assert (spent(t, "Russia"), power(t, "Russia").camp, standing_of(t, "Sweden")) == (
        8,
        "Coalition",
        ("Prussia", "Pact"),
    )


def test_n90_conqueror_and_conquered_cannot_fight_for_a_turn_even_by_changing_camp():
    assert "before the next interphase" in why(
        board(powers={"Austria": OUT}), "France", f"{SEVEN}\nDECLARE Austria"
    )
    t = board(
        turn=2,
        powers={"Austria": OUT | {"victors": ["France", "Prussia"]}, "Prussia": COALITION},
        hands={"Britain": [SIX]},
    )
    t.play(Britain=f"{SEVEN}\nDECLARE Austria")
    assert (at_war(t, "Britain", "Austria"), at_war(t, "Prussia", "Austria")) == (True, False)


def test_n91_ruling_36_a_conquered_patron_keeps_its_minor_but_not_their_open_borders():
    t = interphase(
        occupied=held("Austria", "Paris"), Spain={"Bayonne": "2", "Burgos": "2"}, dice=[6, 1]
    ).play()
    assert (standing_of(t, "Spain"), at_war(t, "Spain", "Britain")) == (("France", "Pact"), True)
    assert at(t, "Spain", "Regrouping") == force("2")
    assert "cannot enter Bayonne" in why(t.play(), "France", "MOVE 2 FROM Burgos - Bayonne")


def test_n92_a_subject_neutral_declares_only_on_a_camp_and_so_joins_the_other():
    t = interphase(powers={"Austria": SUBJECT})
    assert "must JOIN" in why(t, "Austria", "DECLARE Prussia")
    assert "must JOIN" in why(t, "Prussia", "DECLARE Austria")
    t.play(Austria="DECLARE France", Britain="ADMIT Austria", Russia="ADMIT Austria")
    assert (power(t, "Austria").camp, power(t, "Austria").subject_to) == ("Coalition", None)


def test_n93_a_conquered_minor_is_unaligned_and_deaf_to_envoys_for_a_turn():
    t = interphase(occupied=held("Britain", "Madrid", "Burgos"), dice=[6, 1]).play().play()
    assert standing_of(t, "Spain") == (None, "Unaligned")
    assert "receives nobody" in why(t, "France", "COURT Spain")


@pytest.mark.parametrize(("accepted", "agreed"), [("Tyrol, Venice", True), ("Venice", False)])
def test_n94_submission_needs_the_same_terms_from_both(accepted, agreed):
    t = board(
        France={"Linz": "3"}, Austria={"Vienna": "2"}, powers={"Austria": COALITION | {"glory": 2}}
    )
    t.play(
        Austria="SUBMIT TO France CEDE Venice, Tyrol",
        France=f"ACCEPT Austria TO France CEDE {accepted}",
    )
    result = (sorted(t.position["ceded"]), power(t, "Austria").glory, power(t, "France").glory)
    assert result == ((["Tyrol", "Venice"], 0, 1) if agreed else ([], 2, 0))


def test_n94_nobody_submits_while_he_holds_his_own():
    t = board(France={"Linz": "2"}, Austria={"Vienna": "2"})
    assert "only if outnumbered" in why(t, "Austria", "SUBMIT TO France")
    assert board(occupied=held("France", "Vienna")).reads("Austria", "SUBMIT TO France")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("1", force("Yusuf, 2")),
        ("Yusuf, 2", force("Yusuf, 4")),
        ("Yusuf, 3", force("Yusuf, 4") | {"building": 1}),
    ],
)
def test_n109_ruling_33_a_neutral_fills_its_capital_then_buys_a_general_then_a_ship(before, after):
    t = board(Turkey={"Constantinople": before}, hands={"Turkey": [SIX]}).play()
    assert at(t, "Turkey", "Constantinople") == after


@pytest.mark.parametrize(
    ("title", "turn", "played"),
    [
        ("Paper Florins", 1, True),
        ("Uproar in the Barracks", 1, False),
        ("A Marshal for the North", 2, False),
        ("A Marshal for the North", 3, True),
        ("A Good Harvest", 1, False),
    ],
)
def test_n109_a_neutral_always_plays_the_listed_events_that_it_may(title, turn, played):
    t = board(turn=turn, hands={"Turkey": [card(title), TWO]}).play()
    assert bool(told(t, "EventPlayed", nation="Turkey")) == played


def test_n110_a_foreign_war_holds_troops_until_a_six_is_bought():
    t = board(Britain={"War in the Deccan": "2"}, hands={"Britain": [SIX]}, dice=[5, 6]).play(
        Britain="ENDWAR 5"
    )
    assert (spent(t, "Britain"), t.position["forces"]["Britain"]) == (2, {"Regrouping": force("2")})


def test_n110_the_turkish_war_ends_when_turkey_is_conquered():
    t = interphase(
        Russia={"War on the Danube": "4"},
        powers={"Turkey": IMPERIAL},
        occupied=held("Russia", "Constantinople", "Sofia"),
        dice=[6, 1],
    )
    assert at(t.play(), "Russia", "Regrouping") == force("4")


def test_a_squadron_on_the_slips_of_a_ceded_port_is_lost():
    t = interphase(
        Austria={"Venice": {"building": 1}}, occupied=held("France", "Vienna"), dice=[6, 5]
    ).play()
    assert (told(t, "Captured")[0]["place"], "Austria" in t.position["forces"]) == ("Venice", False)

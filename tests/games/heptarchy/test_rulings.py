"""The 23 rulings, with their options, and what silence does."""

from itertools import permutations

import pytest

from judge.errors import Refusal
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

CITIES = sorted(board().state.scenario.cities)
ATTACK = "A Oxford - Cambridge"


@pytest.mark.parametrize(
    ("phase", "rotate", "first"),
    [("F652M", "no", 0), ("S651M", "yes", 0), ("F651M", "yes", 1), ("S655M", "yes", 1)],
)
def test_ruling_1_kingdoms_act_in_a_fixed_order_or_rotate(phase, rotate, first):
    story = board(phase, options={"rotate": rotate}).play().story.splitlines()
    assert tuple(line for line in story if line in KINGDOMS) == KINGDOMS[first:] + KINGDOMS[:first]


@pytest.mark.parametrize(
    "lines", list(permutations(["F Dover - London", "A London - Oxford", ATTACK]))
)
def test_ruling_2_a_column_advances_in_any_written_order(lines):
    assert units(board().play(Anglia="\n".join(lines)), "Anglia") == (
        "A Cambridge, A Oxford, F London"
    )


def test_ruling_2_swaps_fail_and_the_first_written_of_two_arrives():
    swapped = board().play(Anglia="F Dover - London\nA London - Dover")
    assert units(swapped, "Anglia") == "A London, A Oxford, F Dover"
    raced = board().play(Anglia=f"{ATTACK}\nA London - Cambridge")
    assert units(raced, "Anglia") == "A Cambridge, A London, F Dover"


def test_ruling_3_an_attacker_vacates_its_origin_at_once():
    table = board(Anglia="A Oxford", Mercia="A Cambridge, A Warwickshire")
    table.play(Anglia=ATTACK, Mercia="A Warwickshire - Oxford")
    assert list(points(table)) == ["Cambridge"]
    assert units(table, "Mercia") == "A Cambridge, A Oxford"


@pytest.mark.parametrize("order", ["- Argyll", "C A Stranraer - Argyll", "CONVERT"])
def test_ruling_4_a_unit_attacked_before_it_acts_is_pinned(order):
    table = board(Ireland="F North Channel", Scotland="F Glasgow, A Stranraer")
    table.play(Ireland="F North Channel - Glasgow", Scotland=f"F Glasgow {order}")
    assert units(table, "Scotland") == "A Stranraer, F Glasgow"
    assert "cancelled, as Ireland attacked it first" in table.story


def test_ruling_5_a_third_unit_stays_out_of_a_battle():
    table = board(Anglia="A Oxford, A London", Mercia="A Cambridge", Wales="A Essex")
    table.play(Anglia=f"{ATTACK}\nA London - Cambridge", Wales="A Essex - Cambridge")
    assert (units(table, "Anglia"), units(table, "Wales")) == ("A Cambridge, A London", "A Essex")


def test_ruling_6_a_unit_that_withdraws_pins_nobody():
    table = clash_at_cambridge(anglia=f"{ATTACK} WITHDRAW", mercia="A Cambridge - Norwich")
    assert (units(table, "Anglia"), units(table, "Mercia")) == ("A Oxford", "A Norwich")


@pytest.mark.parametrize(
    ("backing", "battles"), [("", {}), ("A Essex S A Oxford - Cambridge", {"Cambridge": (8, 8)})]
)
def test_ruling_6_outnumbered_counts_the_supports_of_kingdoms_yet_to_act(backing, battles):
    table = board(Anglia="A Oxford", Mercia="A Cambridge, A Norwich", Wales="A Essex").play(
        Anglia=f"{ATTACK} WITHDRAW IF OUTNUMBERED", Mercia="A Norwich S A Cambridge", Wales=backing
    )
    assert points(table) == battles
    assert ("8 points against 6" in table.story) == (not battles)


def test_ruling_6_a_defender_cannot_decline():
    assert points(clash_at_cambridge(mercia="A Cambridge STAND WITHDRAW")) == {"Cambridge": (6, 6)}


def test_ruling_7_even_a_supporter_is_an_enemy():
    table = board("F651M", Anglia="A London, A Essex", Mercia="A Cambridge, F Dover")
    table.play(Anglia="A Essex - Cambridge", Mercia="A Cambridge S A London\nF Dover S A London")
    assert list(points(table)) == ["Cambridge"]
    table.play(Mercia=won_by("Mercia"), Anglia="RETREAT Cambridge TO Essex")
    assert "Dover" in cities(table, "Mercia")


@pytest.mark.parametrize("order", ["A Stranraer S F North Channel", "F Glasgow S A Edinburgh"])
def test_ruling_8_support_crosses_any_border_unless_the_option_says_otherwise(order):
    forces = f"{FERRY}, F Glasgow, A Edinburgh"
    assert board(Scotland=forces).reads("Scotland", order) == [order]
    strict = board(Scotland=forces, options={"support": "move"})
    assert "cannot support into" in strict.refusal("Scotland", order).reason
    assert strict.reads("Scotland", "F Glasgow S A Stranraer")


def test_ruling_9_support_for_a_move_counts_when_the_mover_is_then_attacked():
    table = board(Anglia="A Oxford, A London", Mercia="A Norwich")
    table.play(Anglia=f"{ATTACK}\nA London S {ATTACK}", Mercia="A Norwich - Cambridge")
    assert points(table) == {"Cambridge": (6, 8)}


def test_ruling_9_support_never_counts_against_its_own_kingdom():
    table = board(Anglia="A Oxford", Mercia="A Cambridge, A Norwich")
    table.play(Anglia=ATTACK, Mercia=f"A Norwich S {ATTACK}")
    assert points(table) == {"Cambridge": (6, 6)}
    assert "does not count against its own kingdom" in table.story


@pytest.mark.parametrize(("cut", "strength"), [("no", 8), ("yes", 6)])
def test_ruling_10_an_attack_cuts_support_only_by_option(cut, strength):
    table = board(
        Anglia="A Oxford, A London", Mercia="A Cambridge, A Sussex", options={"cut_support": cut}
    )
    table.play(Anglia=f"{ATTACK}\nA London S {ATTACK}", Mercia="A Sussex - London")
    assert points(table) == {"Cambridge": (strength, 6), "London": (6, 6)}


def test_ruling_10_supports_are_unlimited():
    ring = ["Essex", "Ipswich", "King's Lynn", "London", "Northamptonshire", "Norwich"]
    table = board(Anglia=", ".join(f"A {s}" for s in ["Oxford", *ring]), Mercia="A Cambridge")
    table.play(Anglia="\n".join([ATTACK, *(f"A {space} S {ATTACK}" for space in ring)]))
    assert points(table) == {"Cambridge": (18, 6)}


def test_ruling_11_only_a_battle_at_sea_is_diced_at_once():
    table = board(Ireland="F Belfast, F Irish Sea", Scotland="F North Channel, F Isle of Man")
    table.play(Ireland="F Belfast - North Channel\nF Irish Sea - Isle of Man")
    assert list(points(table)) == ["Isle of Man"]
    assert table.last.rolls
    assert all("north-channel" in roll.label for roll in table.last.rolls)


def test_ruling_12_a_coastal_fleet_convoys_along_its_own_borders():
    table = board(Scotland="F Glasgow, A Stranraer, A Edinburgh")
    assert "two coasts" in table.refusal("Scotland", "F Glasgow C A Edinburgh - Argyll").reason
    table.play(Scotland="F Glasgow C A Stranraer - Argyll")
    assert units(table, "Scotland") == "A Argyll, A Edinburgh, F Glasgow"


def test_ruling_12_an_army_travels_once_and_in_the_fleets_go():
    table = board(Scotland=f"{FERRY}, F Solway Firth, F Irish Sea")
    assert (
        "no unit in Belfast" in table.refusal("Scotland", "F Irish Sea C Belfast - Dublin").reason
    )
    table.play(Scotland=f"{CONVOY}\nF Solway Firth C A Stranraer - Cumbria")
    assert units(table, "Scotland").startswith("A Belfast")
    early = board(Anglia="F North Channel", Ireland="A Ulster", Scotland="A Stranraer").play(
        Anglia=CONVOY, Ireland="A Ulster - Belfast", Scotland="AUTHORIZE A Stranraer - Belfast"
    )
    assert early.position["battles"][0]["defender"]["kingdom"] == "Scotland"


def test_ruling_13_a_pinned_army_cannot_be_carried():
    table = board(Scotland=FERRY, Mercia="A Dumfries")
    table.play(Scotland=CONVOY, Mercia="A Dumfries - Stranraer")
    assert units(table, "Scotland") == "A Stranraer, F North Channel"


@pytest.mark.parametrize(
    "owner",
    [
        "AUTHORIZE A Stranraer - Belfast WITHDRAW",
        "AUTHORIZE A Stranraer - Belfast\nA Stranraer - Belfast WITHDRAW",
    ],
)
def test_ruling_13_the_armys_owner_says_whether_a_landing_withdraws(owner):
    table = board(Wales="F North Channel", Scotland="A Stranraer", Ireland="F Belfast")
    assert "Only Scotland can say" in table.refusal("Wales", f"{CONVOY} WITHDRAW").reason
    table.play(Wales=CONVOY, Scotland=owner)
    assert (points(table), units(table, "Scotland")) == ({}, "A Stranraer")


@pytest.mark.parametrize(
    ("order", "refusals"), [("", 0), ("A Stranraer - Belfast", 0), ("A Stranraer - York", 1)]
)
def test_ruling_14_an_illegal_or_missing_order_stands_and_permits_a_convoy(order, refusals):
    table = board(Scotland=FERRY).play(Scotland=f"{order}\n{CONVOY}", refusals=refusals)
    assert units(table, "Scotland") == "A Belfast, F North Channel"


def test_ruling_14_a_foreign_fleet_needs_authority_given_that_season():
    table = board(Ireland="F North Channel", Scotland="A Stranraer")
    table.play(Scotland="AUTHORIZE A Stranraer - Belfast")
    table.play(Ireland=CONVOY, Scotland="A Stranraer - Belfast")
    assert units(table, "Scotland") == "A Stranraer"


def test_ruling_15_a_unit_converts_in_anybodys_city():
    table = board(Wales="A Durham, A Chester").play(Wales="A Durham CONVERT\nA Chester CONVERT")
    assert units(table, "Wales") == "F Chester, F Durham"


def test_ruling_16_a_draw_is_the_attackers_defeat():
    table = clash_at_cambridge().play(Anglia="BATTLE Cambridge DRAW", Mercia="AGREE")
    assert table.position["dislodged"] == {"Anglia": ["A Cambridge"]}


def test_ruling_17_retreats_are_made_in_the_order_that_the_battles_arose():
    table = board(Anglia="A Oxford, F Dover", Mercia="A Cambridge", Wales="A London")
    table.play(Anglia=f"F Dover - London\n{ATTACK}")
    table.play(Anglia=won_by("Anglia") + won_by("Anglia", "London"))
    table.play(Mercia="RETREAT Cambridge TO Essex ELSE Oxford", Wales="RETREAT London TO Essex")
    assert (units(table, "Wales"), units(table, "Mercia")) == ("A Essex", "A Oxford")


def test_ruling_17_a_retreat_needs_an_empty_space_that_the_unit_could_move_to():
    table = board(Anglia="A Cambridge", Mercia="F King's Lynn, A Norwich")
    table.play(Anglia="A Cambridge - King's Lynn").play(Anglia=won_by("Anglia", "King's Lynn"))
    assert "cannot retreat" in table.refusal("Mercia", "RETREAT King's Lynn TO Cambridge").reason
    assert "an empty space" in table.refusal("Mercia", "RETREAT King's Lynn TO Norwich").reason


def test_ruling_18_a_convoyed_loser_has_no_return_trip():
    table = board(Scotland=FERRY, Ireland="F Belfast, F Dublin, A Ulster, A Donegal")
    table.play(Scotland=CONVOY).play(Ireland=won_by("Ireland", "Belfast"))
    assert units(table, "Scotland") == "F North Channel"
    assert "nowhere to go, and is destroyed" in table.story


def test_ruling_19_cities_change_hands_after_the_fall_retreats():
    table = clash_at_cambridge("F651M").play(Anglia=won_by("Anglia"))
    assert "Cambridge" not in cities(table, "Anglia")
    table.play(Mercia="RETREAT Cambridge TO Oxford")
    assert cities(table, "Anglia") == "Cambridge, Dover, London"
    assert "Mercia takes Oxford from Anglia" in table.story


def test_ruling_20_a_build_needs_an_empty_owned_home_city_and_a_fleet_a_coast():
    owned = {"Anglia": "Cambridge, Ipswich, Dover, Oxford", "Mercia": "London"}
    table = board("W651A", Anglia="F Dover", centres=owned)
    assert "is occupied" in table.refusal("Anglia", "BUILD A Dover").reason
    assert "no longer yours" in table.refusal("Anglia", "BUILD A London").reason
    assert table.refusal("Anglia", "BUILD F Oxford").suggestion == "BUILD A Oxford"
    assert units(table.play(), "Anglia") == "A Oxford, F Dover"
    assert "Anglia loses 2 builds" in table.story


def test_ruling_21_a_kingdom_with_no_city_is_out():
    owned = {"Anglia": "Oxford", "Mercia": "Nottingham", "Wales": "Cardiff"}
    table = board("F651M", Anglia="A Essex", Mercia="A Oxford", Wales="A Cardiff", centres=owned)
    table.play()
    assert (units(table, "Anglia"), table.phase.awaited) == ("", ("Mercia", "Wales"))
    assert "Anglia has no city left" in table.story


def winter_with(anglia, wales, phase="F651M", **options):
    owned = {"Anglia": ", ".join(CITIES[:anglia]), "Wales": ", ".join(CITIES[-wales:])}
    return board(phase, Anglia="A Essex", centres=owned, options=options).play().outcome


@pytest.mark.parametrize(
    ("anglia", "wales", "options", "winners"),
    [
        (19, 18, {}, ("Anglia",)),
        (18, 17, {}, None),
        (19, 19, {}, None),
        (4, 10, {"victory_cities": 10}, ("Wales",)),
        (30, 1, {"victory_cities": 0}, None),
        (4, 5, {"last_year": 651}, ("Wales",)),
        (5, 5, {"last_year": 651}, ("Anglia", "Wales")),
        (4, 5, {"last_year": 652}, None),
    ],
)
def test_ruling_21_who_wins_in_winter(anglia, wales, options, winners):
    outcome = winter_with(anglia, wales, **options)
    assert (outcome and outcome.winners) == winners


def test_ruling_21_nobody_wins_in_spring():
    assert winter_with(19, 1, "S651M", last_year=651) is None


def test_the_last_kingdom_left_wins_whatever_the_options():
    table = board("F651M", Anglia="A Cardiff", centres={"Wales": "Cardiff"}).play()
    assert (table.outcome.winners, table.phase.awaited) == (("Anglia",), ())


def test_a_last_year_before_the_first_is_refused():
    with pytest.raises(Refusal, match="give last_year=655"):
        board(options={"last_year": 5})


@pytest.mark.parametrize(
    ("anglia", "mercia", "how"),
    [
        (won_by("Anglia"), "AGREE", "agreed"),
        (won_by("Anglia"), "", "unanswered"),
        ("", "CONCEDE", "conceded"),
        ("BATTLE Cambridge DICE", "DICE", "diced"),
        ("", "", "diced"),
    ],
)
def test_ruling_22_battles_are_settled_as_in_every_game(anglia, mercia, how):
    table = clash_at_cambridge(dice=(6, 1)).play(Anglia=anglia, Mercia=mercia)
    assert table.position["dislodged"] == {"Mercia": ["A Cambridge"]}
    assert table.last.events[-1].how == how


def test_ruling_22_only_its_two_sides_report_a_battle():
    table = clash_at_cambridge()
    assert "Only Anglia and Mercia" in table.refusal("Wales", won_by("Anglia")).reason


def test_ruling_22_the_dice_option_leaves_no_battle_open():
    table = clash_at_cambridge(dice=(6, 1), options={"battles": "dice"})
    assert (table.phase.code, table.phase.awaited) == ("S651R", ("Mercia",))


@pytest.mark.parametrize("early", [True, False])
def test_ruling_23_a_retreat_may_come_with_the_moves_or_the_report(early):
    retreat = "RETREAT Cambridge TO Norwich"
    table = clash_at_cambridge(mercia=retreat if early else "")
    table.play(Mercia=won_by("Anglia") + ("" if early else retreat))
    assert (table.phase.code, units(table, "Mercia")) == ("F651M", "A Norwich")


def test_ruling_23_a_retreat_on_file_takes_no_deadline_though_a_rival_forestalls_it():
    table = board(Anglia="A Oxford, F Dover", Mercia="A Cambridge", Wales="A London").play(
        Anglia=f"F Dover - London\n{ATTACK}",
        Mercia="RETREAT Cambridge TO Essex",
        Wales="RETREAT London TO Essex",
    )
    table.play(Anglia=won_by("Anglia") + won_by("Anglia", "London"))
    assert (table.phase.code, units(table, "Mercia")) == ("F651M", "A King's Lynn")


def test_ruling_23_a_retreat_lapses_with_its_season():
    table = board(Anglia="A Oxford", Mercia="A Cambridge").play(Mercia="RETREAT Cambridge TO Essex")
    assert table.play(Anglia=ATTACK).play(Anglia=won_by("Anglia")).phase.code == "F651R"


def test_ruling_23_builds_and_removals_written_in_fall_save_winter_its_deadline():
    assert "from Fall on" in board().refusal("Anglia", "BUILD F London").reason
    table = board("F651M").play(
        Anglia="A Oxford - Cambridge\nA London - Essex\nBUILD A Dover\nBUILD F London",
        Mercia="F Gloucester - Cotswold\nREMOVE A Nottingham",
        Wales="A Cardiff - Gwent",
    )
    assert table.phase.code == "S652M"
    assert units(table, "Anglia") == "A Cambridge, A Essex, F Dover, F London"
    assert "A Nottingham" in units(table, "Mercia")


def test_ruling_23_a_removal_written_in_fall_is_made():
    owned = {"Anglia": "London", "Wales": "Cardiff"}
    table = board("F651M", Anglia="A London, A Essex", Wales="A Cardiff", centres=owned)
    table.play(Anglia="REMOVE A London")
    assert (table.phase.code, units(table, "Anglia")) == ("S652M", "A Essex")


def test_ruling_23_a_single_legal_choice_takes_no_deadline():
    table = board("F651M").play(Anglia=ATTACK)
    assert table.phase.code == "S652M"
    assert "Anglia raises an army in Oxford (the only choice)" in table.story


def test_by_default_units_stand():
    assert board().play().position["units"] == board().position["units"]


@pytest.mark.parametrize(
    ("winner", "owned", "loser", "after"),
    [
        ("Mercia", {"Anglia": "London"}, "Anglia", "A Oxford"),
        ("Anglia", {"Mercia": "Norwich, London"}, "Mercia", "A London"),
        ("Anglia", {"Mercia": "Nottingham"}, "Mercia", "A Essex"),
    ],
)
def test_by_default_a_loser_goes_to_its_origin_or_a_city_or_the_first_by_alphabet(
    winner, owned, loser, after
):
    table = clash_at_cambridge(centres=owned).play(Anglia=won_by(winner)).play()
    assert units(table, loser) == after


def test_by_default_the_starting_kinds_are_built_alphabetically():
    table = board("W651A", Scotland="A Argyll").play()
    assert units(table, "Scotland") == "A Argyll, A Edinburgh, F Aberdeen"


def test_by_default_units_outside_cities_are_removed_first_and_then_alphabetically():
    forces = "A Cambridge, A London, A Sussex, F Essex"
    for owned, left in (
        ("Dover, London, Oxford", "A Cambridge, A London, A Sussex"),
        ("London", "A London"),
    ):
        table = board("W651A", Anglia=forces, centres={"Anglia": owned}).play()
        assert units(table, "Anglia") == left

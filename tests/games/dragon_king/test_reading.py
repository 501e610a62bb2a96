"""Orders as people type them."""

import pytest

from judge.rules.play import open_battles
from tests.games.cases import Table
from tests.games.dragon_king.positions import War, battle, fleet


@pytest.fixture(scope="module")
def war():
    return War(
        "Elves Red C3: Heavy Foot 5, Elite Foot 5, Scouts",
        "Elves Blue G6: Heavy Foot",
        "Elves loose C5: Scouts, Hordes",
        "Elves Green G7 F2: Scouts",
        "Orcs Red C14: Scouts",
        fleets={"F1": fleet("G6"), "F2": fleet("G7"), "F3": fleet("G8"), "F4": fleet("G9", "Orcs")},
    )


@pytest.fixture(scope="module")
def fought():
    return battle("2 Heavy Foot", "Scouts")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Army 2 marches to Linden", "MOVE Blue G5 F4 F3"),
        ("Army II marches Sallow --> Linden", "MOVE Blue G5 F4 F3"),
        ("2nd army marches Sallow -- > Linden", "MOVE Blue G5 F4 F3"),
        ("Red forced march to YEW , thanks", "MOVE Red C4 C5 C6 FORCE 1"),
        ("ELVES Army I withdraws to Yew.", "MOVE Red C4 C5 C6"),
        ("Scout C5-C6-C7", "MOVE FROM C5 TO C6 C7"),
        ("Red MOVES FROM C3 TO Yew IN C6", "MOVE Red C4 C5 C6"),
        ("Red BESIEGE Tollen (still sore about last time)", "MOVE Red D2 E3 F3 G3 H2"),
        ("Red (with 12 points) marches from Ash to Yew.", "MOVE Red C4 C5 C6"),
        ("March to Yew with Red", "MOVE Red C4 C5 C6"),
        ("red army to lindn", "MOVE Red D2 E3 F3"),
        ("Red C4 C5", "MOVE Red C4 C5"),
        ("move red c4,c5,c6 force +2", "MOVE Red C4 C5 C6 FORCE 2"),
        ("move u5 and u6 to yew", "MOVE U5, U6 TO C6"),
        ("U5 joins Red", "MOVE U5 TO C4 C3"),
        ("drop U3", "ASSIGN U3 TO LOOSE"),
        ("ASSIGN U3 TO Red", "ASSIGN U3 TO Red"),
        ("Red stays at Ash", "HOLD Red"),
        ("Blue EMBARK ON F1", "LOAD Blue ON F1"),
        ("load blue", "LOAD Blue ON F1"),
        ("Sail F2 from G7 to I7 to siege Wyrm", "SAIL F2 H6 I7 LAND J7"),
        ("SAIL Green TO Wyrm", "SAIL F2 H6 I7 LAND J7"),
        ("Green lands at F6", "SAIL F2 LAND F6"),
        ("F2 to G8", "SAIL F2 G8"),
        ("F3 supplies Red from Sallow", "SUPPLY Red BY F3 FROM Sallow"),
        ("LOAD Blue ON F1 / SAIL F2 G8 LAND H8", "LOAD Blue ON F1; SAIL F2 G8 LAND H8"),
        (
            "build hvy foot and two scouts at ash",
            "BUILD 1 Heavy Foot AT Ash; BUILD 2 Scouts AT Ash",
        ),
        ("build two heavy foot at C6", "BUILD 2 Heavy Foot AT Yew"),
        ("build heavy foot two at C6", "BUILD 2 Heavy Foot AT Yew"),
        ("build twelve hordes at C6", "BUILD 12 Hordes AT Yew"),
        ("reroll below nine", "REROLL BELOW 9"),
        ("move Red to Yew force two", "MOVE Red C4 C5 C6 FORCE 2"),
        ("build 2x heavy foot at C6", "BUILD 2 Heavy Foot AT Yew"),
        ("buy hordes x3 for Blue", "BUILD 3 Hordes FOR Blue"),
        (
            "buy a unit of elite foot with wizardling in Red",
            "BUILD 1 Elite Foot Wizardling FOR Red",
        ),
        ("raise an army at Yew", "BUILD ARMY Amber AT Yew"),
        ("REBUILD U1 (5 to 6, for 3 gold)", "REBUILD U1"),
        ("rebuild red", "REBUILD U1; REBUILD U2"),
        ("ally with orks", "ALLY Orcs"),
        ("break with Orcs", "ALLY Orcs NO"),
        ("no looting", "LOOT NO"),
        ("Red retreats to C6", "RETREAT Red TOWARD Yew"),
        ("reroll never", "REROLL BELOW 3"),
        ("Red to Yew, Blue to G5", "MOVE Red C4 C5 C6; MOVE Blue G5"),
        ("move red to C4 force 1 and u5 to yew", "MOVE Red C4 FORCE 1; MOVE U5 TO C6"),
        ("don't loot", "LOOT NO"),
        ("move red to linden via d3", "MOVE Red D3 E3 F3"),
        ("Red forced march +2 to Yew", "MOVE Red C4 C5 C6 FORCE 2"),
        ("move red to yew (force march 2)", "MOVE Red C4 C5 C6 FORCE 2"),
        ("add 2 lt foot to red", "BUILD 2 Light Foot FOR Red"),
        ("Red recruits a lesser beast", "BUILD 1 Lesser Warbeasts FOR Red"),
        ("build 2 fleets", "BUILD FLEET AT Sallow; BUILD FLEET AT Sallow"),
        ("rebuild all", "REBUILD U1; REBUILD U2"),
        ("Red and Blue hold", "HOLD Red; HOLD Blue"),
        ("hold Red, Blue and F1", "HOLD Red; HOLD Blue; HOLD F1"),
        ("Red holds, good luck", "HOLD Red"),
        ("Great, Red holds", "HOLD Red"),
        ("I'll move Red to Yew", "MOVE Red C4 C5 C6"),
        ("Red heads for Yew", "MOVE Red C4 C5 C6"),
        ("HOLD ALL", "HOLD Red; HOLD Blue; HOLD U5, U6"),
        ("all hold", "HOLD Red; HOLD Blue; HOLD U5, U6"),
        ("Scouts to Yew", "MOVE U5 TO C6"),
        ("move the hordes to Yew", "MOVE U6 TO C6"),
        ("Scouts hold", "HOLD U5"),
        ("I want Red over at Linden", "MOVE Red D2 E3 F3"),
        ("the rest hold", "HOLD Red; HOLD Blue; HOLD U5, U6"),
        ("Blue to Linden not Ash", "MOVE Blue G5 F4 F3"),
        ("Red Linden", "MOVE Red D2 E3 F3"),
        ("Red Yew force 1, Blue G5", "MOVE Red C4 C5 C6 FORCE 1; MOVE Blue G5"),
        ("Red and Blue to Linden", "MOVE Red D2 E3 F3; MOVE Blue G5 F4 F3"),
    ],
)
def test_a_line_with_one_meaning_is_followed_and_its_canonical_form_reads_back(war, typed, read):
    assert "; ".join(war.reads("Elves", typed)) == read
    assert war.check("Elves", read).sheet == war.check("Elves", typed).sheet


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("Forced march to Yew", "more than one way"),
        ("Red (with 40 points) marches from Ash to Yew.", "Red has 12 points"),
        ("Red marches from Yew to Vesper", "Red is in Ash (C3), not C6"),
        ("Orcs Red marches to Tusk", "only to Elves"),
        ("Move Red to Z99", 'no hex or city called "Z99"'),
        ("MOVE Red TO Wyrm", "no way by land"),
        ("MOVE Red TO G7", "G7 is sea"),
        ("MOVE Red TO Ash", "write HOLD Red"),
        ("MOVE Red C4 FORCE 3", "FORCE 1 or FORCE 2"),
        ("MOVE Red Gnash Anvil Gnash Anvil", "over 60 hexes"),
        ("MOVE Amber C4", "You have no Amber army"),
        ("MOVE U8 C13", "not one of your units"),
        ("MOVE U5 C6\nMOVE U5, U6 TO C4", "already moves U5"),
        ("Blue moves to Linden if Red holds", "condition"),
        ("SAIL F4 G10", "not one of your fleets"),
        ("SAIL F3 LAND H8", "no troops aboard"),
        ("SAIL Red TO Wyrm", "Red is ashore"),
        ("SAIL TO G9", "more than one way"),
        ("build heavy at ash", "Which is it?"),
        ("BUILD Scouts Spellcaster Wizardling AT Ash", "not both"),
        ("build spellcaster at ash", "Name the unit that takes the upgrade"),
        ("Red: 2 Scouts", "write BUILD"),
        ("supply blue by F3", "End the line with FROM"),
        ("MOVE U5, U6 TO C6\nHOLD U5", "already moves U5"),
        ("MOVE FROM C5 TO C6\nHOLD U5, U6", "already moves U5 and U6"),
        ("PASS", "that needs no line"),
        ("DISBAND U3", "Nothing can be disbanded"),
        ("Elite Foot to Yew", "Elite Foot are in Red"),
        ("Heavy Foot to Yew", "U1 in Ash (C3) or U4 in Sallow (G6)"),
        ("Light Riders to Yew", "You have no Light Riders"),
        ("ALLY Elves", "Name another kingdom"),
        ("REROLL BELOW 40", "from 3 to 18"),
    ],
)
def test_an_unclear_or_illegal_line_is_refused_with_the_reason(war, typed, reason):
    assert reason in war.why(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "I think Red is in trouble",
        "Red is at Ash",
        "Scouts are useless",
        "The hordes are at the gates",
        "Casualties were heavy",
        "all the best",
    ],
)
def test_chat_is_not_an_order(war, typed):
    taken = war.check("Elves", typed)
    assert (taken.sheet, taken.refused) == ((), [])


@pytest.mark.parametrize(
    "typed", ["We will attack next week", "The walls are high", "Red alert", "no losses"]
)
def test_talk_in_the_games_own_words_may_be_asked_about_but_orders_nothing(war, typed):
    assert war.check("Elves", typed).sheet == ()


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("BUILD ARMY Amber AT Yew", "Raises Amber at Yew, for 5 gold."),
        ("BUILD Scouts AT Ash", "Buys 1 unit of Scouts at Ash, at a cost of 2."),
        ("BUILD FLEET", "Builds a fleet at Sallow, for 5 gold."),
        ("ASSIGN U3 TO LOOSE", "If Red leaves its hex this turn, U3 stays behind"),
        ("MOVE Red TO Vesper FORCE 2", "for +2 may reach B7, and risks losses."),
        ("MOVE Blue H5", "Cost this turn: 2 (its Move is 2)."),
        ("SAIL F2 LAND Wyrm", "Lands Green in Wyrm (J7), against opposition."),
        ("SAIL F2 LAND Quill", "so nobody lands in Quill"),
        ("WALLS NO", "You will not defend cities behind a wall."),
        ("RETREAT TOWARD Ash", "falls back toward Ash."),
        ("REROLL BELOW 9", "under 9 rolls once more"),
    ],
)
def test_a_receipt_says_what_an_order_will_do(war, typed, meaning):
    assert meaning in war.check("Elves", typed).sheet[0].meaning


@pytest.mark.parametrize(
    "typed",
    [
        "MOVE Red TO Linden ELSE Yew",
        "Blue to Linden or Ash",
        "Red C4 C5 force 1, otherwise hold",
        "SAIL F2 TO G8 or H6",
        "Red forced march to YEW , no baggage",
        "March 5 on K7",
        "March G4 with 3 Armies (still sore about last time)",
        "2 Army marches H11",
        "Sail 3 armies with 2 catapults from G7 to H8 to siege Wyrm",
    ],
)
def test_a_second_choice_a_qualifier_or_a_bare_count_is_refused_whole(war, typed):
    taken = war.check("Elves", typed)
    assert (taken.sheet, bool(taken.refused)) == ((), True)


def test_a_later_order_replaces_the_one_for_the_same_troops(war):
    sheet = war.check("Elves", "MOVE Blue G5\nMOVE Red C4\nLOAD Blue ON F1").sheet
    assert [order.text for order in sheet] == ["MOVE Red C4", "LOAD Blue ON F1"]


def test_part_of_a_group_can_march_though_the_forms_hold_is_on_file(war):
    assert war.reads("Elves", "HOLD U5, U6\nMOVE U5 TO C6") == ["HOLD U5, U6", "MOVE U5 TO C6"]


def test_a_march_that_new_units_will_slow_is_warned_of():
    war = War("Elves Red C3: Heavy Riders")
    assert war.remarks("BUILD Scouts FOR Red\nMOVE Red TO C7") == []
    orders = "BUILD Heavy Foot FOR Red\nMOVE Red TO C7"
    ((kind, text),) = war.remarks(orders)
    assert (kind, "gets only to Yew (C6)" in text) == ("warning", True)
    assert war.play(Elves=orders).at("U1") == "C6"


def test_in_the_muster_a_list_of_units_buys_them_and_there_is_one_fleet():
    muster = Table("dragon-king")
    assert muster.reads("Elves", "Red: 2 scouts, hordes\n3 heavy foot for blue") == [
        "BUILD 2 Scouts FOR Red",
        "BUILD 1 Hordes FOR Red",
        "BUILD 3 Heavy Foot FOR Blue",
    ]
    assert "one fleet" in muster.refusal("Elves", "BUILD 2 FLEETS").reason


def test_an_army_with_no_order_is_listed_as_missing(war):
    assert war.remarks("HOLD Red") == [("missing", "Blue stays in Sallow (G6).")]


def test_two_forces_sent_where_only_one_fits_are_warned_of(war):
    ((kind, text),) = war.remarks("MOVE Red TO Linden\nMOVE Blue TO Linden")
    assert (kind, "not all will fit" in text) == ("warning", True)


def test_nothing_moves_in_the_muster():
    assert "Moves start in turn 1" in Table("dragon-king").refusal("Elves", "MOVE Red C4").reason


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("u1 7, u2 4 routed", "REPORT J3 U1 7, U2 ROUTED 4"),
        ("Battle J3: U1 = 7 and U2 destroyed", "REPORT J3 U1 7, U2 0"),
        ("U1 7/12 routed", "REPORT J3 U1 ROUTED 7"),
        ("U1 Heavy Foot: 7 of 12, U2 killed", "REPORT J3 U1 7, U2 0"),
        ("u1 lost 3, u2 routed with 4", "REPORT J3 U1 9, U2 ROUTED 4"),
        ("U1 ended on 7", "REPORT J3 U1 7"),
        ("my leader was killed", "REPORT J3 LEADER KILLED Elves"),
        ("their general died", "REPORT J3 LEADER KILLED Dwarves"),
        ("LOSSES U1 5", "REPORT J3 U1 7"),
        ("Dwarves leader was killed", "REPORT J3 LEADER KILLED Dwarves"),
        ("Battle for J3 ends in a DRAW.", "BATTLE J3 WINNER Dwarves"),
    ],
)
def test_reports_as_typed(fought, typed, read):
    assert fought.reads("Elves", typed) == [read]


@pytest.mark.parametrize(
    ("typed", "reason"), [("U1 Scouts 4", "U1 is Heavy Foot"), ("U1 4/6", "at 12, not 6")]
)
def test_a_report_that_describes_another_unit_is_refused(fought, typed, reason):
    assert reason in fought.why(typed)


def test_a_report_still_to_come_is_asked_for_by_unit_and_kingdom(fought):
    (fight,) = open_battles(fought.game, fought.state)
    wanted = [field.title for field in fight.fields if field.default is None]
    assert wanted == ["U1 (Elves)", "U2 (Elves)", "U3 (Dwarves)"]


def test_a_courtesy_after_a_march_is_no_waypoint_but_an_unknown_name_is(war):
    (march,) = war.reads("Elves", "Red to Yew")
    assert war.reads("Elves", "Red to Yew, good luck") == [march]
    assert 'called "Atlantis"' in war.why("Red to Yew, Atlantis")

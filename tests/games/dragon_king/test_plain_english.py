"""Orders and reports in a player's own words."""

import pytest

from tests.games.cases import Table
from tests.games.dragon_king.positions import War, battle, fleet, holding


@pytest.fixture(scope="module")
def tables():
    war = War(
        "Elves Red C3: Heavy Foot 5, Elite Foot 5, Scouts",
        "Elves Blue G6: Heavy Foot",
        "Elves loose C5: Light Riders",
        "Elves Green G7 F2: Hordes",
        "Orcs Red C14: Scouts",
        fleets={"F1": fleet("G6"), "F2": fleet("G7"), "F3": fleet("G8")},
    )
    fought = battle("Elite Foot, 2 Heavy Foot, Light Riders", "Scouts")
    return {"muster": Table("dragon-king"), "moves": war, "battle": fought}


def upshot(table, letter):
    """The orders and the facts reported, however they are divided into lines."""
    taken = table.check("Elves", letter)
    assert not taken.refused, taken.refused
    facts = {name: value for claim in taken.claims for name, value in claim.fields.items()}
    return sorted(order.text for order in taken.sheet), facts


def cases(**by_phase):
    return [(phase, *case) for phase, rows in by_phase.items() for case in rows]


READ = cases(
    muster=[
        ("Red:\nHordes - 3\nBlue:\nElite Riders: 2", "Red: 3 Hordes; Blue: 2 Elite Riders"),
        ("Red army\n2x Scouts\nBlue army\n3x Hordes", "Red: 2 Scouts; Blue: 3 Hordes"),
        (
            "Blue (10 pts)\nScouts x2 (4)\n2 lt foot = 6\nTotal 10 pts",
            "Blue: 2 Scouts, 2 Light Foot",
        ),
        ("Army 1\nElite Foot + Wizardling", "Red: Elite Foot Wizardling"),
        ("Give Blue a brace of winged light cavalry", "Blue: 2 Flying Light Riders"),
        ("Red (at Yew): 2 hordes", "BUILD ARMY Red AT Yew; Red: 2 Hordes"),
        ("Every army gets 3 hordes", "Red: 3 Hordes; Blue: 3 Hordes"),
        ("2 scouts for Red, ditto for Blue", "Red: 2 Scouts; Blue: 2 Scouts"),
        ("Blue: Scouts (3)", "Blue: 3 Scouts"),
        ("Two lots of hordes for Blue", "Blue: 2 Hordes"),
        ("Deploy Blue at Linden", "BUILD ARMY Blue AT Linden"),
        ("I'll go with scouts for the garrisons", "GARRISON Scouts"),
    ],
    moves=[
        ("Red C3-C4-C5\nforce 2", "MOVE Red C4 C5 FORCE 2"),
        ("Send Red on a force march to Linden", "MOVE Red TO Linden FORCE 1"),
        ("The Sallow army hikes to Linden", "MOVE Blue TO Linden"),
        ("Red attacks the Orcs at Herring", "MOVE Red TO Herring"),
        ("Red falls back on Linden", "MOVE Red TO Linden"),
        ("Red to D2. If beaten, fall back to Ash", "MOVE Red D2; RETREAT Red TOWARD Ash"),
        ("Red heads for Linden, leaving the scouts behind", "MOVE Red TO Linden; DROP U3"),
        ("Red\nmove to D2\nBlue\nmove to G5", "MOVE Red D2; MOVE Blue G5"),
        ("The cavalry ride for Vesper", "MOVE U5 TO Vesper"),
        ("Put Blue on the boat", "LOAD Blue ON F1"),
        ("Green invades Wyrm", "SAIL F2 LAND Wyrm"),
        ("F3 keeps Blue supplied from Sallow", "SUPPLY Blue BY F3 FROM Sallow"),
        ("I want the light riders in Yew", "MOVE U5 TO Yew"),
        ("Red to Linden. No, make that Yew", "MOVE Red TO Yew"),
        ("Could I have another ship at Sallow", "BUILD FLEET"),
        ("Leave Blue where it is", "HOLD Blue"),
        ("Heal the elite foot", "REBUILD U2"),
        ("Repair everything in Red except U2", "REBUILD U1"),
        ("Yew: 2 hordes\nLinden: 1 scouts", "BUILD 2 Hordes AT Yew; BUILD Scouts AT Linden"),
        (
            "Form Amber at Yew with two light cavalry and march it to Vesper",
            "BUILD ARMY Amber AT Yew; BUILD 2 Light Riders FOR Amber; MOVE FROM Yew TO Vesper",
        ),
        ("I renounce my treaty with the greenskins", "ALLY Orcs NO"),
        ("The Orcs are our allies", "ALLY Orcs"),
        ("We fight in the open", "WALLS NO"),
        ("Halt Blue where it stands", "HOLD Blue"),
        ("Red goes C4, C5 and finishes in C6", "MOVE Red C4 C5 C6"),
        ("Everyone retreats to Ash if beaten", "RETREAT ALL TOWARD Ash"),
        ("Hire 2 hordes at Yew and a ship at Sallow", "BUILD 2 Hordes AT Yew; BUILD FLEET"),
        (
            "Raise an army at Yew named Amber with 2 hordes",
            "BUILD ARMY Amber AT Yew; BUILD 2 Hordes FOR Amber",
        ),
        ("My troops are not to plunder", "LOOT NO"),
        ("Reroll traits of 8 or less", "REROLL BELOW 9"),
    ],
    battle=[
        ("Casualties:\nU2 - 5\nU3 4, U4 destroyed", "U2 7, U3 8, U4 0"),
        ("losses\nU2: 5 (ouch)\nU3 ended on 2", "U2 7, U3 2"),
        ("Casualties:\nU1 2\nSurvivors:\nU2 5", "U1 4, U2 5"),
        ("Casualties:\nBattle J3\nU1 2", "U1 4"),
        ("Lost:\nU1 2\nFled:\nU2 4", "U1 4, U2 ROUTED 4"),
        ("We suffered no casualties at all", "no losses"),
        ("U2 -3", "U2 9"),
        ("U2 - 3", "U2 3"),
        ("Battle J3\nU2 -3\nU1 Ends 4 Routed [ ]", "U2 9, U1 4"),
        ("Sadly we lost, U2 7", "WINNER Dwarves; U2 7"),
        ("We won and their general died", "WINNER Elves; LEADER KILLED Dwarves"),
        ("The elite foot took 2 wounds and the cavalry fled with 3 left", "U1 4, U4 ROUTED 3"),
        ("U1 is down to 2, all the others are fine", "U1 2, the rest unhurt"),
        ("I lost my leader and the day", "WINNER Dwarves; LEADER KILLED Elves"),
        ("Both heavy foot were wiped out", "U2 0, U3 0"),
        ("U2 has 6 left\nU2 ran away too", "U2 ROUTED 6"),
    ],
)


@pytest.mark.parametrize(("phase", "typed", "meant"), READ)
def test_a_sentence_with_one_meaning_is_followed(tables, phase, typed, meant):
    assert upshot(tables[phase], typed) == upshot(tables[phase], meant)


@pytest.mark.parametrize(
    ("phase", "typed"),
    [
        ("muster", "12 points of scouts for Red"),
        ("muster", "Some hordes for Blue"),
        ("muster", 'Can Red be called "The Old Guard"'),
        ("muster", "Red gets 3 cavalry"),
        ("muster", "Red: 2 elite foot, one a spellcaster"),
        ("muster", "Red: Scouts (2)"),
        ("muster", "Red: Heavy Foot (4), Scouts (2)"),
        ("muster", "Blue gets 2 hordes, sorry, 5 hordes"),
        ("moves", "Red to Linden, forced march if necessary"),
        ("moves", "Red moves next to Vesper"),
        ("moves", "Red marches round Vesper"),
        ("moves", "Spend 8 on scouts at Yew"),
        ("moves", "Red to Linden at the double"),
        ("moves", "Half of Red goes to Linden"),
        ("moves", "Reinforce the army at Yew"),
        ("moves", "Red leaves Ash"),
        ("battle", "Figures lost per unit\nU1 2"),
        ("battle", "Dead:\nU2 4"),
        ("battle", "I wiped out the elite foot"),
        ("battle", "His general killed mine"),
        ("battle", "My cavalry killed 3"),
        ("battle", "The heavy foot ended on 5"),
    ],
)
def test_a_sentence_in_doubt_is_asked_about_and_none_of_it_taken(tables, phase, typed):
    taken = tables[phase].check("Elves", typed)
    assert (taken.sheet, taken.claims, bool(taken.refused)) == ((), [], True)


@pytest.mark.parametrize(
    ("phase", "typed"),
    [
        ("muster", "Heavy foot are great value"),
        ("moves", "There are 2 heavy foot in Ash"),
        ("moves", "I have 2 hordes at Yew"),
        ("moves", "The Dwarves want an alliance"),
        ("moves", "Their Red army is heading for Yew"),
        ("moves", "The Orcs will break the alliance"),
        ("moves", "They never loot"),
        ("moves", "Orcs Red is going to Mire"),
        ("battle", "I am going to have their general killed"),
    ],
)
def test_talk_orders_nothing(tables, phase, typed):
    taken = tables[phase].check("Elves", typed)
    assert (taken.sheet, taken.claims) == ((), [])


@pytest.mark.parametrize("typed", ["Red attacks the Dwarves", "Red to Elvis", "March on Ossuary"])
def test_no_long_march_is_offered_as_a_guess(tables, typed):
    assert tables["moves"].refusal("Elves", typed).choices == ()


@pytest.mark.parametrize("phase", ["muster", "moves", "battle"])
def test_the_example_in_a_refusal_is_an_order_for_the_open_phase(tables, phase):
    example = tables[phase].refusal("Elves", "REROLL").reason.split('"')[-2]
    assert tables[phase].reads("Elves", example)


def test_a_list_as_long_as_a_line_is_one_order(tables):
    line = f"BUILD {', '.join(['1 Hordes'] * 45)} FOR Red"
    assert tables["muster"].reads("Elves", line) == ["BUILD 1 Hordes FOR Red"] * 45


@pytest.mark.parametrize(
    ("phase", "orders"),
    [
        ("muster", "BUILD ARMY Red AT Yew; BUILD FLEET; GARRISON Scouts; BUILD 2 Scouts FOR Red"),
        ("moves", "BUILD ARMY Amber AT Yew; BUILD FLEET; BUILD Scouts AT Ash; REBUILD U1"),
        ("moves", "MOVE Red TO Vesper FORCE 2; MOVE Blue TO Linden; MOVE U5 TO Yew; DROP U3"),
        ("moves", "HOLD Red; LOAD Blue; SAIL F2 LAND Wyrm; SUPPLY Red BY F3 FROM Sallow"),
        ("moves", "SAIL F2 G8; RETREAT TOWARD Ash; REROLL BELOW 9; ALLY Orcs; LOOT NO; WALLS NO"),
        ("battle", "U1 4, U2 ROUTED 3, U3 0; LEADER KILLED Dwarves; the rest unhurt"),
    ],
)
def test_what_a_receipt_says_of_an_order_can_be_sent_back(tables, phase, orders):
    table = tables[phase]
    for reading in table.check("Elves", orders).readings:
        (entry,) = reading.entries
        assert table.reads("Elves", entry.meaning) == [entry.text]


def test_the_account_of_a_voyage_that_falls_short_can_be_sent_back(tables):
    (order,) = tables["moves"].check("Elves", "SAIL F2 LAND Quill").readings[0].entries
    assert "nobody lands" in order.meaning
    assert tables["moves"].reads("Elves", order.meaning) == [order.text]


def test_a_unit_that_ran_a_number_is_asked_about(tables):
    assert tables["battle"].asks("Elves", "U2 ran 3")
    assert not tables["battle"].asks("Elves", "U2 ran with 3 left")


@pytest.mark.parametrize(
    ("typed", "fallen", "alive"),
    [
        ("My leader was killed, hers survived.", "Elves", "Dwarves"),
        ("Their leader was killed, mine survived.", "Dwarves", "Elves"),
        ("Our general survived, his was killed", "Dwarves", "Elves"),
    ],
)
def test_two_leaders_in_one_sentence_each_keep_their_own_fate(typed, fallen, alive):
    assert set(battle("Scouts", "Scouts").reads("Elves", typed)) == {
        f"REPORT J3 LEADER KILLED {fallen}",
        f"REPORT J3 LEADER SURVIVED {alive}",
    }


def test_a_city_garrison_is_reported_by_that_word():
    war = War("Elves Red I3: Scouts", "Dwarves Red H2: Scouts", cities=holding(Dwarves=["Tollen"]))
    war.play(Elves="MOVE Red TO Tollen")
    assert war.reads("Dwarves", "The garrison was destroyed.") == ["REPORT H2 G1 0"]


@pytest.mark.parametrize("typed", ["Send U2 to Yew.", "Detach the scouts and send them to Yew"])
def test_a_unit_is_sent_off_from_its_army(typed):
    war = War("Elves Red C3: Heavy Foot, Scouts")
    assert war.reads("Elves", typed) == ["MOVE U2 TO C4 C5 C6"]

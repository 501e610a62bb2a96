"""Orders and reports in a player's own words."""

import pytest

from judge.games.kingmaker import GAME
from tests.games.cases import Table

SEATS = {
    "Red": {"house": "Lancaster", "lords": ["Percy"]},
    "Blue": {"house": "York", "lords": ["Talbot", "Herbert"]},
    "Green": {"house": "Lancaster", "lords": ["Tudor"]},
    "Gold": {"house": "York", "lords": ["Stanley"]},
}
SIEGE = {"Tudor": "Harlech", "Stanley": "besieging Harlech", "Herbert": "Cardiff"}
DRAFT = Table("kingmaker", seats=list(SEATS))
MARCHES = Table(
    "kingmaker",
    {
        "seats": SEATS,
        "whereabouts": SIEGE | {"Percy": "Kingston", "Talbot": "Coventry"},
        "treasuries": {"Percy": 12, "Talbot": 6, "Herbert": 4},
    },
)
BATTLES = Table(
    "kingmaker",
    {
        "phase": "1455B",
        "seats": SEATS,
        "whereabouts": SIEGE | {"Percy": "attacking Coventry", "Talbot": "Coventry"},
    },
)


def filed(table, seat, typed):
    return [entry.text for each in table.check(seat, typed).readings for entry in each.entries]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Percy quits Kingston for Lincoln", "MARCH Lincoln"),
        ("Percy to York. Actually no, make that Lincoln", "MARCH Lincoln"),
        ("I'm going after Talbot", "MARCH Coventry"),
        ("Ride for York if it's free, otherwise Lincoln", "MARCH York IF EMPTY ELSE Lincoln"),
        ("Ride for York if it's free otherwise Lincoln", "MARCH York IF EMPTY ELSE Lincoln"),
        ("Ride for York, or Lincoln if that's taken", "MARCH York IF EMPTY ELSE Lincoln"),
        ("Ride for York, or Lincoln if it's vacant", "MARCH York ELSE Lincoln IF EMPTY"),
        ("Ride for York.\nIf somebody is there, Lincoln.", "MARCH York IF EMPTY ELSE Lincoln"),
        ("MARCH York\nELSE Lincoln", "MARCH York ELSE Lincoln"),
        ("York first, Lincoln as a backup", "MARCH York ELSE Lincoln"),
        ("Hit Coventry unless the enemy has over 500", "MARCH Coventry IF ENEMY UNDER 501"),
        ("Hit Coventry provided I outnumber him", "MARCH Coventry IF ENEMY WEAKER"),
        ("Sit tight unless York is empty, in which case go there", "MARCH York IF EMPTY ELSE STAY"),
        ("Try York, then Lincoln", "MARCH York ELSE Lincoln"),
        ("Ride for York, and if that fails Lincoln", "MARCH York ELSE Lincoln"),
        ("Ride for York before Talbot arrives", "MARCH York"),
        ("Percy rides to York after hiring 10 points", "MARCH York; MUSTER 2"),
        ("Maximum muster", "MUSTER ALL"),
        ("Set sail for Cardiff", "SAIL Cardiff"),
        ("Go and rescue Tudor", "RELIEVE Harlech"),
        ("Help whoever needs it, else don't budge", "RELIEVE ANY ELSE STAY"),
        ("Percy stays behind the walls", "STANCE WALLS"),
        ("If besieged I will never sally out", "STANCE WALLS"),
        ("Keep the gates shut unless the besieger is smaller", "STANCE SORTIE IF ENEMY WEAKER"),
        ("Sink seven quid into archers", "MUSTER 7"),
        ("Hire 35 more points", "MUSTER 7"),
        ("Bring the army up to 950", "MUSTER 10"),
        ("Recruit as many men as possible", "MUSTER ALL"),
        ("Percy saves his money", "MUSTER 0"),
        ("Blow £3 on billmen before riding to York", "MUSTER 3; MARCH York"),
    ],
)
def test_a_lords_orders_are_read(typed, read):
    assert MARCHES.reads("Red", typed) == [f"Percy: {each}" for each in read.split("; ")]


@pytest.mark.parametrize(
    ("seat", "typed", "read"),
    [
        ("Blue", "Talbot and Herbert dig in", "Talbot: STAY; Herbert: STAY"),
        (
            "Blue",
            "They both hire all they can and sit tight",
            "Talbot: MUSTER ALL; Talbot: STAY; Herbert: MUSTER ALL; Herbert: STAY",
        ),
        (
            "Blue",
            "Talbot nips to Norwich, the other one waits",
            "Talbot: MARCH Norwich; Herbert: STAY",
        ),
        (
            "Blue",
            "Talbot\nhire 10 points\noff to Norwich\nHerbert:\nsit tight",
            "Talbot: MUSTER 2; Talbot: MARCH Norwich; Herbert: STAY",
        ),
        ("Gold", "Press on with the siege", "Stanley: STAY"),
        ("Gold", "Stanley raises the siege and goes to York", "Stanley: MARCH York"),
        ("Green", "Tudor bursts out and attacks Stanley", "Tudor: STANCE SORTIE"),
    ],
)
def test_headings_pairs_and_sieges(seat, typed, read):
    assert MARCHES.reads(seat, typed) == read.split("; ")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Give me Tudor, or Talbot if he's been taken", "PICK Tudor, Talbot"),
        ("If Percy is gone I'll settle for Tudor", "PICK Percy, Tudor"),
        ("Talbot second and Tudor first", "PICK Tudor, Talbot"),
        ("Shortlist:\n1. Tudor\n2. Percy\nWhite rose please", "PICK Tudor, Percy FOR York"),
        ("PICK Tudor, Percy\nHouse: York", "PICK Tudor, Percy FOR York"),
        ("House York", "DECLARE FOR York"),
        ("Count me in with the Lancastrians", "DECLARE FOR Lancaster"),
    ],
)
def test_picks_are_read(typed, read):
    assert DRAFT.reads("Red", typed) == [read]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (
            "Percy won, losing 900 of 18000 men. Talbot lost 2500 of his 8000 and was cut down.",
            "BATTLE Coventry WINNER Percy; LOSSES Percy 900 OF 18000; "
            "LOSSES Talbot 2500 OF 8000 KILLED",
        ),
        (
            "Talbot won, losing 900 of 8000",
            "BATTLE Coventry WINNER Talbot; LOSSES Talbot 900 OF 8000",
        ),
        ("I won. He lost 30%", "BATTLE Coventry WINNER Percy; LOSSES Talbot 30%"),
        (
            "Lost, and Percy was slain. 900 casualties out of 18000",
            "BATTLE Coventry WINNER Talbot; LOSSES Percy 900 OF 18000 KILLED",
        ),
        ("Percy captured Coventry", "BATTLE Coventry WINNER Percy"),
        ("Percy lost 20%, not 25%", "LOSSES Percy 20%"),
        ("Talbot - 900 of 8000", "LOSSES Talbot 900 OF 8000"),
        ("I took 5% casualties and he took 40%", "LOSSES Percy 5%; LOSSES Talbot 40%"),
        ("Each side lost 15 per cent", "LOSSES Percy 15%; LOSSES Talbot 15%"),
        ("I began with 18000 and ended with 17000", "LOSSES Percy 1000 OF 18000"),
        ("Talbot fielded 8000, and 900 are dead", "LOSSES Talbot 900 OF 8000"),
        ("They lost 30% and their general fell", "LOSSES Talbot 30% KILLED"),
    ],
)
def test_reports_are_read(typed, read):
    assert BATTLES.reads("Red", typed) == read.split("; ")


@pytest.mark.parametrize(
    ("table", "seat", "typed"),
    [
        (MARCHES, "Red", "Percy to York then Lincoln"),
        (MARCHES, "Red", "Percy to York unless Talbot moves"),
        (MARCHES, "Red", "Percy to York if it is occupied"),
        (MARCHES, "Red", "Percy rides to York.\nBut only if Tudor agrees."),
        (MARCHES, "Red", "Percy attacks Talbot at York"),
        (MARCHES, "Red", "Percy rides from Lincoln to York"),
        (MARCHES, "Red", "Percy recruits 10 archers"),
        (MARCHES, "Red", "Send Talbot to York"),
        (MARCHES, "Blue", "Hire 30 points"),
        (MARCHES, "Blue", "Neither goes to York"),
        (DRAFT, "Red", "Tudor if Percy has gone"),
        (DRAFT, "Red", "Anybody but Tudor"),
        (BATTLES, "Red", "I killed 3000 of his 8000"),
        (BATTLES, "Red", "Percy beat Talbot, who lost 3000 of 8000"),
        (DRAFT, "Red", "They will all pick Tudor"),
        (BATTLES, "Red", "Percy lost, 3000 of 18000"),
        (BATTLES, "Red", "He lost 3000 of 8000"),
    ],
)
def test_a_doubtful_sentence_is_refused_whole(table, seat, typed):
    assert table.check(seat, typed).refused
    assert filed(table, seat, typed) == []


def test_next_years_march_is_asked_about_and_leaves_this_years():
    typed = "Percy to York. Next year, Percy to Lincoln"
    assert filed(MARCHES, "Red", typed) == ["Percy: MARCH York"]
    assert "Lincoln" in MARCHES.check("Red", typed).refused[0].typed


def test_what_one_lord_cannot_do_is_not_given_to_the_other():
    assert filed(MARCHES, "Blue", "Talbot hires 10 points and rides to Bristol") in (
        [],
        ["Talbot: MUSTER 2"],
    )


@pytest.mark.parametrize(
    ("table", "typed"),
    [
        (MARCHES, "Percy is in Kingston"),
        (MARCHES, "Is Norwich too far for Percy?"),
        (MARCHES, "I nearly marched on Coventry"),
        (DRAFT, "Warwick is far too strong"),
        (BATTLES, "How many men does Talbot have?"),
    ],
)
def test_chat_is_left_alone(table, typed):
    assert table.reads("Red", typed) == []


@pytest.mark.parametrize(
    "typed",
    [
        *("Good old York", "We fight on", "Relax", "Richard, march on York", "York attacks"),
        *("I shall crush Talbot", "Percy for king", "Percy is afraid to attack Coventry"),
    ],
)
def test_a_cry_is_never_an_order(typed):
    assert filed(MARCHES, "Red", typed) == []


@pytest.mark.parametrize(
    ("table", "order"),
    [
        (MARCHES, "STAY"),
        (MARCHES, "MARCH York IF EMPTY ELSE Coventry IF ENEMY UNDER 600 ELSE STAY"),
        (MARCHES, "MARCH Coventry IF ENEMY"),
        (MARCHES, "MARCH Coventry IF ENEMY WEAKER ELSE Lincoln IF York EMPTY"),
        (MARCHES, "MARCH Lincoln IF Coventry ENEMY UNDER 500"),
        (MARCHES, "MARCH Lincoln ELSE Coventry IF ENEMY"),
        (MARCHES, "SAIL TO RELIEVE Harlech ELSE RELIEVE ANY"),
        (MARCHES, "MUSTER 7"),
        (MARCHES, "MUSTER 0"),
        (MARCHES, "MUSTER ALL"),
        (MARCHES, "STANCE WALLS"),
        (MARCHES, "STANCE SORTIE"),
        (MARCHES, "STANCE SORTIE IF ENEMY UNDER 600"),
        (MARCHES, "STANCE SORTIE IF ENEMY WEAKER"),
        (DRAFT, "PICK Percy"),
        (DRAFT, "PICK Percy, Tudor, Talbot"),
        (DRAFT, "DECLARE FOR York"),
        (BATTLES, "LOSSES Percy 3500 OF 16000"),
        (BATTLES, "LOSSES Talbot 14% KILLED"),
    ],
)
def test_an_orders_meaning_can_be_sent_back(table, order):
    ((entry,),) = (reading.entries for reading in GAME.read(table.view("Red"), order))
    assert table.reads("Red", entry.meaning) == [entry.text]


def test_the_meaning_of_a_pick_with_a_house_gives_both():
    (pick,) = DRAFT.check("Red", "PICK Percy, Tudor FOR York").sheet
    assert DRAFT.reads("Red", pick.meaning) == ["PICK Percy, Tudor", "DECLARE FOR York"]


@pytest.mark.parametrize(
    ("table", "seat", "example"),
    [
        (DRAFT, "Red", "PICK Warwick"),
        (MARCHES, "Blue", "Talbot: STAY"),
        (BATTLES, "Blue", "Talbot"),
    ],
)
def test_examples_are_of_the_seats_own_lords_in_this_phase(table, seat, example):
    (reading,) = GAME.read(table.view(seat), "MUSTER 2.5")
    assert example in reading.problem.reason.partition("look like")[2]


def test_no_suggestion_spends_more_or_fights_unasked():
    assert MARCHES.refusal("Red", "MUSTER").suggestion is None
    assert MARCHES.refusal("Red", "MUSTER 25").suggestion == "Percy: MUSTER 5"
    assert MARCHES.refusal("Green", "MARCH York").suggestion != "Tudor: STANCE SORTIE"


def test_a_second_choice_is_not_taken_without_the_first():
    assert DRAFT.asks("Red", "Being a Shropshire lad I want Talbot. Percy as backup.")

"""Lines as players type them, and the examples in the mail and the manual."""

import json
import re
from pathlib import Path

import pytest

from judge.games.kingmaker import GAME
from judge.post import ECHO_PREFIX
from judge.reports.render import renderer
from tests.games.cases import Table
from tests.games.kingmaker.wars import war

MANUAL = (Path(__file__).parents[3] / "docs" / "games" / "kingmaker.md").read_text("utf-8")
SEATS = {
    "Ann": {"house": "Lancaster", "lords": ["Percy"]},
    "Bob": {"house": "York", "lords": ["Talbot", "Warwick"]},
    "Cy": {"house": "Lancaster", "lords": ["Stafford", "Salisbury"]},
}
SIEGE = {"Warwick": "Harlech", "Stafford": "besieging Harlech"}
DRAFT = Table("kingmaker", seats=["Ann", "Bob", "Cy", "Di"])
MARCHES = Table(
    "kingmaker",
    {
        "seats": SEATS,
        "whereabouts": SIEGE | {"Percy": "King's Lynn", "Talbot": "Pontefract"},
        "treasuries": {"Percy": 12},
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


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("muster £10", "MUSTER 10"),
        ("Percy recruits 50 points", "MUSTER 10"),
        ("per march pon", "MARCH Pontefract"),
        ("Percy: BESIEGE Pontefact", "MARCH Pontefract"),
        ("Percy - York or Lincoln", "MARCH York ELSE Lincoln"),
        ("I'll march on York", "MARCH York"),
        ("Percy's army marches to York", "MARCH York"),
        ("Percy marches Kings Lynn --> York", "MARCH York"),
        ("Percy marches Kings Lynn -- > York", "MARCH York"),
        ("Forced march to YORK , no baggage", "MARCH York"),
        ("March 5 on York", "MARCH York"),
        ("March York with 3 Armies (still sore about last time)", "MARCH York"),
        ("Percy has seen better days... moves to York", "MARCH York"),
        ("Percy MOVES FROM Lynn TO York IN Northern England", "MARCH York"),
        ("Sail 3 armies from Lynn to Plymouth to siege Bristol", "SAIL Bristol"),
        ("Sail to grab Exeter", "SAIL Exeter"),
        ("Percy goes by ship to attack Exeter", "SAIL Exeter"),
        ("sail Plymouth else Exeter", "SAIL Plymouth ELSE SAIL Exeter"),
        ("if York is empty, march to York, otherwise stay", "MARCH York IF EMPTY ELSE STAY"),
        ("Percy: lift the siege of Harlech", "RELIEVE Harlech"),
        ("LANCASTER Percy withdraws behind the walls.", "STANCE WALLS"),
        ("sortie if weaker", "STANCE SORTIE IF ENEMY WEAKER"),
    ],
)
def test_campaign_style_orders(typed, read):
    assert MARCHES.reads("Ann", typed) == [f"Percy: {read}"]


@pytest.mark.parametrize(
    ("seat", "typed", "read"),
    [
        ("Cy", "One more siege on Harlech.", ["Stafford: STAY"]),
        ("Cy", "Stafford continue sieging fort Harlech", ["Stafford: STAY"]),
        ("Bob", "march from Pontefract to York", ["Talbot: MARCH York"]),
        ("Bob", "Neville/Warwick: sortie", ["Warwick: STANCE SORTIE"]),
        ("Bob", "Talbot and NW: walls", ["Talbot: STANCE WALLS", "Warwick: STANCE WALLS"]),
        ("Bob", "Talbot: stay, Warwick: sortie", ["Talbot: STAY", "Warwick: STANCE SORTIE"]),
        (
            "Cy",
            "Salisbury: muster all, march York",
            ["Salisbury: MUSTER ALL", "Salisbury: MARCH York"],
        ),
    ],
)
def test_which_of_two_lords_is_meant(seat, typed, read):
    assert MARCHES.reads(seat, typed) == read


def test_a_wrong_strength_is_pointed_out_and_divides_nothing():
    (wrong,) = MARCHES.check("Ann", "Percy (with 640 points) marches to York.").readings
    (right,) = MARCHES.check("Ann", "Percy (with 900 points) marches to York.").readings
    assert (wrong.entries, right.notes) == (right.entries, ())
    assert "has 900 points" in wrong.notes[0]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Battle for COVENTRY ends in a DRAW.", "BATTLE Coventry DRAW"),
        ("BATTLE Coventry WINNER Lancaster", "BATTLE Coventry WINNER Percy"),
        ("battle coventry winner Bob", "BATTLE Coventry WINNER Talbot"),
        ("Lancaster Percy suffers 14% casualties", "LOSSES Percy 14%"),
        ("I lost 3,500 men out of 16,000", "LOSSES Percy 3500 OF 16000"),
        ("LOSSES Tal 4500/14000. Talbot was killed.", "LOSSES Talbot 4500 OF 14000 KILLED"),
    ],
)
def test_campaign_style_reports(typed, read):
    assert BATTLES.reads("Ann", typed) == [read]


@pytest.mark.parametrize(
    ("table", "seat", "typed", "reason"),
    [
        (DRAFT, "Ann", "PICK Percy, Neville", "could be Warwick or Salisbury"),
        (DRAFT, "Ann", "PICK Percy, Smith", 'no lord called "Smith". Write Warwick, Percy'),
        (DRAFT, "Ann", "Percy: MARCH York", "until the draft is over"),
        (MARCHES, "Ann", "PICK Percy", "draft is over"),
        (MARCHES, "Bob", "Neville: STANCE SORTIE", "could be Warwick or Salisbury"),
        (MARCHES, "Ann", "Talbot: MARCH York", "Talbot is Bob's lord. You play Percy."),
        (MARCHES, "Ann", "Tudor: MARCH York", "not in play"),
        (MARCHES, "Ann", "Smith: MARCH York", 'no lord called "Smith"'),
        (MARCHES, "Bob", "MARCH York", "Start the line with Talbot or Warwick"),
        (MARCHES, "Ann", "Army II marches to York", "goes by its lord's name"),
        (MARCHES, "Ann", "2 Army marches York", "goes by its lord's name"),
        (MARCHES, "Ann", "MARCH Leicester", 'no place on this map called "Leicester"'),
        (MARCHES, "Ann", "MARCH Wales", "Carmarthen, St David's, Cardiff or Harlech"),
        (MARCHES, "Ann", "MARCH York in Wales", "York is in Northern England"),
        (MARCHES, "Ann", "Percy marches from Lincoln to York", "is at King's Lynn"),
        (MARCHES, "Ann", "Percy withdraws to York", "cannot withdraw"),
        (MARCHES, "Ann", "York Percy stays", "is for Lancaster, not York"),
        (MARCHES, "Ann", "continue the siege", "no siege to keep up"),
        (MARCHES, "Ann", "STAY at York", "write MARCH"),
        (MARCHES, "Ann", "MARCH York IF Wales EMPTY", "about a place"),
        (MARCHES, "Cy", "Stafford: RELIEVE Harlech", "at Harlech himself"),
        (MARCHES, "Ann", "RELIEVE Coventry", "no walls"),
        (MARCHES, "Ann", "RELIEVE York IF EMPTY", "never empty"),
        (MARCHES, "Ann", "SAIL Exeter ELSE York", "By land or by sea?"),
        (MARCHES, "Ann", "MARCH York, MARCH Lincoln", "Put ELSE"),
        (MARCHES, "Ann", "ELSE Lincoln", "same line"),
        (MARCHES, "Ann", "MARCH York unless Talbot is there", 'but not "unless Talbot is there"'),
        (MARCHES, "Ann", "MARCH York" + " or Caris if free" * 20, "out of reach"),
        (MARCHES, "Ann", "MARCH York" + " or York if free" * 28, "fewer choices"),
        (MARCHES, "Ann", "STANCE SORTIE IF EMPTY", "besieger's strength"),
        (MARCHES, "Ann", "MUSTER", "How many pounds?"),
        (MARCHES, "Ann", "MUSTER 13", "only £12"),
        (MARCHES, "Ann", "MUSTER 52 points", "whole pounds"),
        (MARCHES, "Ann", "MUSTER 2.5", 'but not "2.5"'),
        (MARCHES, "Ann", "LOSSES Percy 1 OF 2", "no battle"),
        (BATTLES, "Ann", "MARCH York", "marches of 1455 are over"),
        (BATTLES, "Ann", "LOSSES Percy 17000 OF 16000", "cannot lose 17,000 of 16,000"),
        (BATTLES, "Ann", "LOSSES Percy 0 OF 0", "how many men"),
        (BATTLES, "Ann", "LOSSES Percy 3500", "how many men"),
        (BATTLES, "Ann", "LOSSES Percy -5 OF 100", "LOSSES Percy 3500 OF 16000"),
        (BATTLES, "Ann", "LOSSES Stafford 1 OF 2", "write Percy or Talbot"),
        (BATTLES, "Ann", "LOSSES Percy 1 OF 2, Talbot killed", "a line of his own"),
        (BATTLES, "Ann", "Talbot killed", "LOSSES Talbot 3500 OF 16000 KILLED"),
        (BATTLES, "Cy", "LOSSES Percy 1 OF 2", "no battle"),
        (BATTLES, "Ann", "BATTLE Coventry WINNER Stafford", "between Percy and Talbot"),
    ],
)
def test_an_impossible_line_is_refused_with_its_reason(table, seat, typed, reason):
    assert reason in table.refusal(seat, typed).reason


@pytest.mark.parametrize(
    "typed",
    [
        "hold on",
        "take care",
        "stay safe",
        "Sally",
        "Good luck to York",
        "March was cold",
        "Percy is besieged in York",
        "Wales",
    ],
)
def test_chat_is_not_an_order(typed):
    (reading,) = MARCHES.check("Ann", typed).readings
    assert (reading.entries, reading.problem) == ((), None)


def test_the_sheet_says_what_silence_will_do_and_warns_of_a_barred_march():
    table = war({"Percy": "Lincoln", "Stanley": "York"}, {"Talbot": None}, treasuries={"Percy": 1})
    remarks = [(remark.kind, remark.text) for remark in table.check("Percy", "").remarks]
    assert remarks == [
        ("warning", "Percy musters no troops."),
        ("missing", "Percy stays in Lincoln."),
    ]
    (warning,) = table.check("Percy", "MUSTER 0\nMARCH York").remarks
    assert "housemate Stanley is there" in warning.text
    assert table.check("Percy", "MUSTER 0\nMARCH York ELSE STAY").remarks == ()


def test_a_receipt_says_in_plain_words_what_a_march_will_do():
    (march,) = MARCHES.check("Ann", "SAIL Exeter IF ENEMY UNDER 600 ELSE RELIEVE ANY").sheet
    assert march.meaning == (
        "Percy sails to Exeter, unless an enemy there has 600 points or more. Failing that, he "
        "marches to relieve the weakest besieged housemate that he can reach."
    )


def test_the_form_has_a_line_for_each_thing_that_a_lord_can_do():
    assert GAME.form(MARCHES.view("Ann")) == "Percy: MUSTER ALL\nPercy: STAY\nPercy: STANCE WALLS"
    assert GAME.form(MARCHES.view("Bob")).endswith("Talbot: STANCE WALLS\nWarwick: STANCE WALLS")
    assert "Salisbury: MARCH Newcastle" in GAME.form(MARCHES.view("Cy"))


def test_two_lords_sent_to_one_place_are_warned():
    remarks = MARCHES.check("Cy", "Salisbury: MARCH York\nStafford: MARCH York").remarks
    assert [remark.text.split(": ")[2][:26] for remark in remarks] == ["Stafford goes there first,"]


def test_every_example_in_the_guide_and_the_manual_is_read():
    guide = renderer().text("kingmaker/guide.txt", view=DRAFT.view("Ann"))
    echoed = [line[2:] for line in guide.splitlines() if line.startswith(ECHO_PREFIX)]
    manual = "".join(re.findall(r"```orders\n(.*?)```", MANUAL, re.DOTALL)).splitlines()
    assert len(echoed) > 10 < len(manual)
    tables = {"PICK": DRAFT, "DECLARE": DRAFT, "BATTLE": BATTLES, "LOSSES": BATTLES}
    for line in echoed + manual:
        assert tables.get(line.split()[0], MARCHES).reads("Ann", line), line


def test_the_manuals_position_is_one_that_the_judge_would_show():
    (text,) = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)
    assert GAME.position(GAME.amend(DRAFT.state, json.loads(text))) == json.loads(text)

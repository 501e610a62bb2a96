"""Lines as players type them, and the examples in the mail and the manual."""

import json

import pytest

from judge.games.kingmaker import GAME
from judge.mail_types import ECHO_PREFIX
from tests.games.cases import Table
from tests.games.kingmaker.positions import war
from tests.games.manuals import examples

SEATS = {
    "Red": {"house": "Lancaster", "lords": ["Percy"]},
    "Blue": {"house": "York", "lords": ["Talbot", "Warwick"]},
    "Green": {"house": "Lancaster", "lords": ["Stafford", "Salisbury"]},
}
SIEGE = {"Warwick": "Harlech", "Stafford": "besieging Harlech"}
DRAFT = Table("kingmaker", seats=["Red", "Blue", "Green", "Gold"])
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
        ("Percy heads for York", "MARCH York"),
        ("march north to York unless occupied", "MARCH York IF EMPTY"),
        ("stay here", "STAY"),
        ("Percy defends King's Lynn", "STAY"),
        ("buy 50 points", "MUSTER 10"),
        ("sortie if attacked", "STANCE SORTIE"),
        ("sortie if weaker", "STANCE SORTIE IF ENEMY WEAKER"),
    ],
)
def test_campaign_style_orders(typed, read):
    assert MARCHES.reads("Red", typed) == [f"Percy: {read}"]


@pytest.mark.parametrize(
    ("seat", "typed", "read"),
    [
        ("Green", "One more siege on Harlech.", ["Stafford: STAY"]),
        ("Green", "Stafford continue sieging fort Harlech", ["Stafford: STAY"]),
        ("Blue", "march from Pontefract to York", ["Talbot: MARCH York"]),
        ("Blue", "Neville/Warwick: sortie", ["Warwick: STANCE SORTIE"]),
        ("Blue", "Talbot and NW: walls", ["Talbot: STANCE WALLS", "Warwick: STANCE WALLS"]),
        ("Blue", "Talbot: stay, Warwick: sortie", ["Talbot: STAY", "Warwick: STANCE SORTIE"]),
        (
            "Green",
            "Salisbury: muster all, march York",
            ["Salisbury: MUSTER ALL", "Salisbury: MARCH York"],
        ),
    ],
)
def test_which_of_two_lords_is_meant(seat, typed, read):
    assert MARCHES.reads(seat, typed) == read


def test_a_wrong_strength_is_pointed_out_and_divides_nothing():
    (wrong,) = MARCHES.check("Red", "Percy (with 640 points) marches to York.").readings
    (right,) = MARCHES.check("Red", "Percy (with 900 points) marches to York.").readings
    assert (wrong.entries, right.notes) == (right.entries, ())
    assert "has 900 points" in wrong.notes[0]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Battle for COVENTRY ends in a DRAW.", "BATTLE Coventry DRAW"),
        ("BATTLE Coventry WINNER Lancaster", "BATTLE Coventry WINNER Percy"),
        ("battle coventry winner Blue", "BATTLE Coventry WINNER Talbot"),
        ("I won", "BATTLE Coventry WINNER Percy"),
        ("Talbot wins at Coventry", "BATTLE Coventry WINNER Talbot"),
        ("Talbot beat Percy", "BATTLE Coventry WINNER Talbot"),
        ("It was a draw", "BATTLE Coventry DRAW"),
        ("Talbot: 4500 of 14000 killed", "LOSSES Talbot 4500 OF 14000 KILLED"),
        ("Lancaster Percy suffers 14% casualties", "LOSSES Percy 14%"),
        ("LOSSES Talbot -500 OF 8000", "LOSSES Talbot 500 OF 8000"),
        ("I lost 3,500 men out of 16,000", "LOSSES Percy 3500 OF 16000"),
        ("LOSSES Tal 4500/14000. Talbot was killed.", "LOSSES Talbot 4500 OF 14000 KILLED"),
    ],
)
def test_campaign_style_reports(typed, read):
    assert BATTLES.reads("Red", typed) == [read]


def test_both_lords_losses_may_share_a_line():
    read = BATTLES.reads("Red", "LOSSES Percy 3500/16000 Talbot 4500/14000 KILLED")
    assert read == ["LOSSES Percy 3500 OF 16000", "LOSSES Talbot 4500 OF 14000 KILLED"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Percy, Tudor, Talbot", "PICK Percy, Tudor, Talbot"),
        ("I'd like Talbot please", "PICK Talbot"),
        ("FOR York", "DECLARE FOR York"),
    ],
)
def test_a_wish_is_a_pick_in_the_draft_and_no_order_after_it(typed, read):
    assert DRAFT.reads("Red", typed) == [read]
    assert MARCHES.check("Red", typed).filing == ()


def test_talk_of_winning_reports_nothing_without_a_battle():
    assert BATTLES.reads("Green", "We won") == BATTLES.reads("Red", "I won't") == []


@pytest.mark.parametrize(
    ("table", "seat", "typed", "reason"),
    [
        (DRAFT, "Red", "PICK Percy, Smith", 'no lord called "Smith". Write Warwick, Percy'),
        (DRAFT, "Red", "Percy: MARCH York", "until the draft is over"),
        (MARCHES, "Red", "MARCH York if not empty", "IF EMPTY, IF ENEMY"),
        (MARCHES, "Red", "MARCH York if enemy over 600", "IF ENEMY UNDER 600"),
        (BATTLES, "Red", "LOSSES Percy 120%", "0% to 100%"),
        (BATTLES, "Red", "LOSSES Percy 35 of 160 men killed", "Which is it?"),
        (BATTLES, "Red", "Percy beat Stafford", '"BATTLE Coventry WINNER Talbot"'),
        (MARCHES, "Red", "PICK Percy", "draft is over"),
        (MARCHES, "Blue", "Neville: STANCE SORTIE", "could be Warwick or Salisbury"),
        (MARCHES, "Red", "Talbot: MARCH York", "Talbot is Blue's lord. You play Percy."),
        (MARCHES, "Red", "Tudor: MARCH York", "not in play"),
        (MARCHES, "Red", "Smith: MARCH York", 'no lord called "Smith"'),
        (MARCHES, "Blue", "MUSTER 0", "Start the line with Talbot or Warwick"),
        (MARCHES, "Red", "Army II marches to York", "goes by its lord's name"),
        (MARCHES, "Red", "2 Army marches York", "goes by its lord's name"),
        (MARCHES, "Red", "MARCH Leicester", 'no place on this map called "Leicester"'),
        (MARCHES, "Red", "MARCH Wales", "Carmarthen, St David's, Cardiff or Harlech"),
        (MARCHES, "Red", "MARCH York in Wales", "York is in Northern England"),
        (MARCHES, "Red", "Percy marches from Lincoln to York", "is at King's Lynn"),
        (MARCHES, "Red", "Percy withdraws to York", "cannot withdraw"),
        (MARCHES, "Red", "York Percy stays", "is for Lancaster, not York"),
        (MARCHES, "Red", "continue the siege", "no siege to keep up"),
        (MARCHES, "Red", "STAY at York", "write MARCH"),
        (MARCHES, "Red", "MARCH York IF Wales EMPTY", "about a place"),
        (MARCHES, "Green", "Stafford: RELIEVE Harlech", "at Harlech himself"),
        (MARCHES, "Red", "RELIEVE Coventry", "no walls"),
        (MARCHES, "Red", "RELIEVE York IF EMPTY", "never empty"),
        (MARCHES, "Red", "SAIL Exeter ELSE York", "By land or by sea?"),
        (MARCHES, "Red", "MARCH York, MARCH Lincoln", "Put ELSE"),
        (MARCHES, "Red", "ELSE Lincoln", "cannot follow"),
        (MARCHES, "Red", "MARCH York unless Talbot is there", "this condition"),
        (MARCHES, "Red", "MARCH York" + " or Caris if free" * 20, "out of reach"),
        (MARCHES, "Red", "MARCH York" + " or York if free" * 28, "fewer choices"),
        (MARCHES, "Red", "STANCE SORTIE IF EMPTY", "besieger's strength"),
        (MARCHES, "Red", "MUSTER", "How many pounds?"),
        (MARCHES, "Red", "MUSTER 13", "only £12"),
        (MARCHES, "Red", "MUSTER 52 points", "whole pounds"),
        (MARCHES, "Red", "MUSTER 2.5", 'but not "2.5"'),
        (MARCHES, "Red", "LOSSES Percy 1 OF 2", "no battle"),
        (BATTLES, "Red", "MARCH York", "marches of 1455 are over"),
        (BATTLES, "Red", "LOSSES Percy 17000 OF 16000", "cannot lose 17,000 of 16,000"),
        (BATTLES, "Red", "LOSSES Percy 0 OF 0", "how many men"),
        (BATTLES, "Red", "LOSSES Percy 3500", "how many men"),
        (BATTLES, "Red", "LOSSES Stafford 1 OF 2", "write Percy or Talbot"),
        (BATTLES, "Red", "LOSSES Percy 1 OF 2, Talbot killed", "a line of his own"),
        (BATTLES, "Red", "Talbot killed", "LOSSES Talbot 3500 OF 16000 KILLED"),
        (BATTLES, "Green", "LOSSES Percy 1 OF 2", "no battle"),
        (BATTLES, "Red", "BATTLE Coventry WINNER Stafford", "between Percy and Talbot"),
    ],
)
def test_an_impossible_line_is_refused_with_its_reason(table, seat, typed, reason):
    assert reason in table.refusal(seat, typed).reason


@pytest.mark.parametrize(
    ("table", "seat", "typed", "choices"),
    [
        (DRAFT, "Red", "PICK Percy, Neville", {"PICK Percy, Warwick", "PICK Percy, Salisbury"}),
        (MARCHES, "Green", "MARCH York", {"Stafford: MARCH York", "Salisbury: MARCH York"}),
    ],
)
def test_a_line_that_fits_two_lords_offers_each(table, seat, typed, choices):
    assert set(table.refusal(seat, typed).choices) == choices


@pytest.mark.parametrize(
    "typed", ["hold on", "take care", "Good luck to York", "Percy is besieged in York"]
)
def test_chat_is_not_an_order(typed):
    assert MARCHES.reads("Red", typed) == []


@pytest.mark.parametrize(
    "typed",
    [
        "stay safe",
        "Sally",
        "March was cold",
        "Wales",
        "Come out and fight!",
        "Talbot Warwick",
        "Cheers, Talbot",
        "Percy Lincoln",
    ],
)
def test_words_that_only_look_like_an_order_file_nothing(typed):
    assert MARCHES.check("Blue", typed).filing == ()
    assert typed == "Percy Lincoln" or MARCHES.check("Red", typed).filing == ()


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
    (march,) = MARCHES.check("Red", "SAIL Exeter IF ENEMY UNDER 600 ELSE RELIEVE ANY").sheet
    assert march.meaning == (
        "Percy sails to Exeter, unless an enemy there has 600 points or more. Failing that, he "
        "marches to relieve the weakest besieged housemate that he can reach."
    )


def test_the_form_has_a_line_for_each_thing_that_a_lord_can_do():
    assert GAME.form(MARCHES.view("Red")) == "Percy: MUSTER ALL\nPercy: STAY\nPercy: STANCE WALLS"
    assert GAME.form(MARCHES.view("Blue")).endswith("Talbot: STANCE WALLS\nWarwick: STANCE WALLS")
    assert "Salisbury: MARCH Newcastle" in GAME.form(MARCHES.view("Green"))


def test_two_lords_sent_to_one_place_are_warned():
    remarks = MARCHES.check("Green", "Salisbury: MARCH York\nStafford: MARCH York").remarks
    assert [remark.text.split(": ")[2][:26] for remark in remarks] == ["Stafford goes there first,"]


def test_every_example_in_the_guide_and_the_manual_is_read():
    guide = DRAFT.page("guide", "Red")
    echoed = [line[2:] for line in guide.splitlines() if line.startswith(ECHO_PREFIX)]
    manual = "".join(examples("kingmaker", "orders")).splitlines()
    assert len(echoed) > 7 < len(manual)
    tables = {"PICK": DRAFT, "DECLARE": DRAFT, "BATTLE": BATTLES, "LOSSES": BATTLES}
    at_home = war({"Warwick": "Sandwich"}, {"Percy": "York"}, treasuries={"Warwick": 10})
    assert all(DRAFT.reads("Red", line) for line in echoed[:1])
    assert all(at_home.reads("Warwick", line) for line in echoed[1:])
    for line in manual:
        assert tables.get(line.split()[0], MARCHES).reads("Red", line), line


def test_the_manuals_position_is_one_that_the_judge_would_show():
    (text,) = examples("kingmaker", "json")
    assert GAME.position(GAME.amend(DRAFT.state, json.loads(text))) == json.loads(text)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("MOVE Talbot TO York", ["Talbot: MARCH York"]),
        ("march Talbot - York else Lincoln", ["Talbot: MARCH York ELSE Lincoln"]),
        ("HOLD Talbot", ["Talbot: STAY"]),
        ("MOVE Talbot Lincoln", ["Talbot: MARCH Lincoln"]),
        ("Talbot Lincoln", ["Talbot: MARCH Lincoln"]),
        ("both lords muster none", ["Talbot: MUSTER 0", "Warwick: MUSTER 0"]),
        ("Warwick will come out and fight", ["Warwick: STANCE SORTIE"]),
        ("Talbot was unlucky at York", []),
        ("He was killed", []),
    ],
)
def test_loose_lines_about_a_lord(typed, read):
    assert MARCHES.reads("Blue", typed) == read


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("HOLD Percy", "Percy is Red's lord"),
        ("Warwick: MOVE Talbot TO York", "Name only where he is to go"),
        ("Talbot should quickly march", "cannot follow"),
    ],
)
def test_a_loose_line_that_cannot_be_followed_is_not_ignored(typed, reason):
    problem = MARCHES.refusal("Blue", typed)
    assert reason in problem.reason
    assert problem.suggestion is None


@pytest.mark.parametrize("death", ["He was killed", "Talbot died"])
def test_a_death_on_the_next_line_joins_the_losses(death):
    read = BATTLES.reads("Red", f"LOSSES Talbot 4500 of 14000\n{death}")
    assert read == ["LOSSES Talbot 4500 OF 14000 KILLED"]


def test_the_writers_own_death_is_not_put_on_the_other_lord():
    taken = BATTLES.check("Red", "LOSSES Talbot 4500 of 14000\nI was killed")
    assert taken.refused
    assert not any("KILLED" in claim.text for claim in taken.claims)
    assert BATTLES.reads("Red", "LOSSES Percy 9%\nI was killed") == ["LOSSES Percy 9% KILLED"]

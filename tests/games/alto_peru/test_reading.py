import pytest

from judge.mail_types import ECHO_PREFIX
from tests.games.alto_peru.positions import campaign
from tests.games.manuals import examples

BOTH = "LOSSES Royalists 2 Patriots 6"


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (f"BATTLE 2 WINNER Royalists {BOTH}", f"BATTLE 2 WINNER Royalists; {BOTH}"),
        ("Battle II won by the patriots", "BATTLE 2 WINNER Patriots"),
        ("Battle 2 ends in a DRAW.", "BATTLE 2 DRAW"),
        ("we won, lost 2", "BATTLE 2 WINNER Royalists; LOSSES Royalists 2"),
        ("PATRIOTS Army II withdraws to Aldmoor.", "BATTLE 2 WINNER Royalists"),
        ("Patriot Army I suffers 4 casualties", "LOSSES Patriots 4"),
        ("Roy and Pat lose 2", "LOSSES Royalists 2 Patriots 2"),
        ("Roy lose 2, Pat none", "LOSSES Royalists 2 Patriots 0"),
        ("battle 2 losses: Patroits six , Spanish two", BOTH),
        ("LOSSES 2 Royalists, 6 Patriots", BOTH),
        ("I won and killed 6, losing 2", f"BATTLE 2 WINNER Royalists; {BOTH}"),
        ("Patriots won and killed 2, losing 6", f"BATTLE 2 WINNER Patriots; {BOTH}"),
        ("We won, no losses", "BATTLE 2 WINNER Royalists; LOSSES Royalists 0"),
        ("I killed 6 and lost 2", BOTH),
        ("we lost 2", "LOSSES Royalists 2"),
        ("It was a draw", "BATTLE 2 DRAW"),
        ("Patriots beat the Royalists", "BATTLE 2 WINNER Patriots"),
        ("we lost 2, they lost 6", BOTH),
        ("I'll take an uncontrolled token", "ACTION TAKE"),
        ("I'll proclaim", "PROCLAIM"),
        ("LOSSES Royalists zero Patriots twelve", "LOSSES Royalists 0 Patriots 12"),
        ("battle two losses Royalists two Patriots sevn", "LOSSES Royalists 2 Patriots 7"),
        ("proclaim if four", "PROCLAIM IF 4"),
        ("fight on", "NO PROCLAMATION"),
        ("action sieze", "ACTION SEIZE"),
        ("Royalists: seize a token (still sore about last time)", "ACTION SEIZE"),
        ("take, or else force. proclaim if 4+", "ACTION TAKE ELSE FORCE; PROCLAIM IF 4"),
        ("no action", "ACTION NONE"),
        ("If I win, PROCLAIM", "PROCLAIM"),
        ("proclaim if my capital is at least 4", "PROCLAIM IF 4"),
        ("proclaim if capital >= 4", "PROCLAIM IF 4"),
        ("proclaim if capital is over 3", "PROCLAIM IF 4"),
        ("I won't proclaim", "NO PROCLAMATION"),
        ("Proclaim: no", "NO PROCLAMATION"),
    ],
)
def test_a_line_with_one_meaning_is_read(typed, read):
    assert "; ".join(campaign().reads("Royalists", typed)) == read


def test_a_score_gives_the_winner_and_its_figures_are_asked_for_again():
    (reading,) = campaign().check("Patriots", "Royalists won 6-0").readings
    assert [entry.text for entry in reading.entries] == ["BATTLE 2 WINNER Royalists"]
    assert BOTH in reading.notes[0]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("We beat the Royalists", "cannot beat themselves"),
        ("LOSSES Royalists 13 Patriots 6", "from 0 to 12"),
        ("Patriot Army I suffers 14% casualties", "counted in elements"),
        ("LOSSES Patriots 12 AP", "counted in elements"),
        ("LOSSES 6-0", BOTH),
        ("LOSSES 0, 6", BOTH),
        ("LOSSES Royalists 1 Patriots 2.5", BOTH),
        ("Royalists 6 Patriots 0", "Are these the elements that each side lost?"),
        ("LOSSES Royalists 1 Royalists 2", "two figures"),
        ("LOSSES Royalists 1 French 2", "Write Royalists or Patriots"),
        ("BATTLE 3 WINNER Royalists", "no open battle"),
        ("Patriots seize a token", "You play the Royalists"),
        ("take and force", "one action"),
        ("ACTION NONE ELSE TAKE", "last choice"),
        ("ACTION BRIBE", "ACTION TAKE ELSE FORCE"),
        ("PROCLAIM IF 0", "1 or more"),
        ("PROCLAIM IF 50%", "least capital"),
        ("proclaim if capital > 4", "least capital"),
        ("PROCLAIM, unless it rains", "condition"),
    ],
)
def test_a_refusal_names_the_cause(typed, reason):
    assert reason in campaign().refusal("Royalists", typed).reason


@pytest.mark.parametrize(
    ("phase", "tokens", "typed", "reason"),
    [
        ("A2", (3, 3), "TAKE", "uncontrolled. You can order ACTION FORCE, ACTION SEIZE or"),
        ("B2", (3, 0), "SEIZE", "The enemy has no token. You can order ACTION TAKE or"),
        ("P2", (3, 2), "FORCE", "Your one action for battle 2 is past"),
        ("P2", (3, 2), "Yes", "PROCLAIM or NO PROCLAMATION"),
        ("A2", (2, 2), BOTH, "Battle 2 is settled"),
        ("E2", (2, 2), "PROCLAIM", "over"),
    ],
)
def test_an_order_that_the_position_rules_out_is_refused(phase, tokens, typed, reason):
    assert reason in campaign(phase, tokens=tokens).refusal("Royalists", typed).reason


def test_a_boast_that_is_like_a_report_is_asked_about():
    assert campaign().refusal("Royalists", "I will win")


@pytest.mark.parametrize(
    "typed", ["Take care", "I lost my dice", "Should I proclaim?", "Yes, good game"]
)
def test_conversation_is_not_obeyed(typed):
    assert campaign().reads("Royalists", typed) == []


def test_the_gm_must_name_the_side():
    table = campaign()
    assert table.reads(None, BOTH) == [BOTH]
    assert "Say whose" in table.refusal(None, "LOSSES 3").reason
    assert "Only a side" in table.refusal(None, "PROCLAIM").reason


def test_a_minimum_that_is_out_of_reach_is_pointed_out():
    (reading,) = campaign("P2", tokens=(4, 1)).check("Royalists", "PROCLAIM IF 4").readings
    assert reading.notes == ("Your capital is 3, so you will not proclaim.",)


def test_a_later_decision_replaces_an_earlier_one():
    taken = campaign().check("Royalists", "TAKE\nPROCLAIM\nSEIZE\nNO PROCLAMATION\nPROCLAIM IF 2")
    assert [order.text for order in taken.sheet] == ["ACTION SEIZE", "PROCLAIM IF 2"]


@pytest.mark.parametrize(
    ("phase", "name"),
    [("B2", "guide"), ("B2", "briefing"), *((p, "wanted") for p in ("B1", "B2", "A1", "A2", "P2"))],
)
def test_every_example_in_the_mail_is_an_order(phase, name):
    table = campaign(phase)
    lines = [
        line for line in table.page(name, "Royalists").splitlines() if line.startswith(ECHO_PREFIX)
    ]
    assert lines
    for line in lines:
        example = line.removeprefix(ECHO_PREFIX)
        assert table.reads("Royalists", example) == [example]


def test_every_order_in_the_manual_is_read():
    blocks = examples("alto-peru", "orders")
    assert blocks
    for line in "".join(blocks).splitlines():
        assert campaign().reads("Royalists", line), line

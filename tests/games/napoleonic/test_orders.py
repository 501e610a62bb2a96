"""How lines are read and priced, and the examples that players are shown."""

import pytest

from judge.campaign.commands.editing import apply_edit
from judge.games.napoleonic import GAME
from judge.mail_types import ECHO_PREFIX
from tests.games.cases import Table
from tests.games.manuals import examples, manual
from tests.games.napoleonic.positions import EUROPE, why

HANDS = {"France": [17, 12, 20, 24, 49, 58], "Spain": [4], "Britain": [1, 2]}


def opening(**position):
    return Table("napoleonic", {"hands": HANDS} | position, seats=EUROPE.majors)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("play card 12 for points", "France: PLAY 12 FOR CP"),
        ("Davout marches to Ulm", "France: MOVE Davout Ulm"),
        ("davout metz -> ulm --> munich", "France: MOVE Davout Metz - Ulm - Munich"),
        ("Davuot moves to Ulm with 3 units + murat", "France: MOVE Davout WITH Murat, 3 Ulm"),
        (
            "Move Davout with Murat and 5 divisions from Metz to Ulm",
            "France: MOVE Davout WITH Murat, 5 Metz - Ulm",
        ),
        ("2 divisions march from Lyons to Turin.", "France: MOVE 2 FROM Lyon - Turin"),
        ("recruit a division in Paris", "France: BUILD 1 DIVISION AT Paris"),
        ("move two divisions from Lyon to Turin", "France: MOVE 2 FROM Lyon - Turin"),
        ("build 1 at madrid", "Spain: BUILD 1 DIVISION AT Madrid"),
        ("Davout withdraws never", "France: STANDING Davout WITHDRAW NEVER"),
        ("standing intercept odds 2", "France: STANDING INTERCEPT ODDS 2"),
        ("standing intercept odds 3:2", "France: STANDING INTERCEPT ODDS 1.5"),
        ("intercept odds 1,5", "France: STANDING INTERCEPT ODDS 1.5"),
        ("Davout never withdraws", "France: STANDING Davout WITHDRAW NEVER"),
        ("card 12 for 6 cp", "France: PLAY 12 FOR CP"),
        ("Napoleon and Soult to Paris then Metz", "France: MOVE Napoleon WITH Soult Paris - Metz"),
        ("move Marshal Murat alone to Paris", "France: MOVE Murat WITH 0 Paris"),
        ("2 divs Lyon - Turin", "France: MOVE 2 FROM Lyon - Turin"),
        ("occupy Ulm with Davout", "France: Davout OCCUPY Ulm"),
        ("I'll move Davout to Ulm", "France: MOVE Davout Ulm"),
        ("Davout heads for Ulm", "France: MOVE Davout Ulm"),
        ("Davout Ulm", "France: MOVE Davout Ulm"),
        ("Davout, Murat Ulm Munich", "France: MOVE Davout WITH Murat Ulm - Munich"),
        ("Brest fleet to Biscay", "France: SAIL FROM Brest - Biscay"),
        ("the fleet in Cadiz sails to Atlantic", "France: SAIL FROM Cadiz - Atlantic"),
        ("2 squadrons Brest to Biscay", "France: SAIL 2 FROM Brest - Biscay"),
        ("12 for CP", "France: PLAY 12 FOR CP"),
        ("play the turned flank", "France: PLAY 12 FOR CP"),
        ("Run on the Bank for event Britain", "France: PLAY 49 FOR EVENT Britain"),
        ("play tyhpus for cp", "France: PLAY 58 FOR CP"),
        ("PLAY A Cloud of Skirmishers", "Spain: PLAY 4 FOR CP"),
        ("arm upwind", "France: ARM 17"),
        ("retreat to Metz, Paris", "France: STANDING RETREAT Metz, Paris"),
    ],
)
def test_orders_are_read_as_people_type_them(typed, read):
    assert opening().reads("France", typed) == [read]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("PLAY 1 FOR CP", "France does not hold card 1. It holds 12, 17"),
        ("MOVE Charles Venice - Milan", "takes his orders from Austria"),
        ("MOVE Davout to Munich", "Munich is not next to Metz"),
        ("MOVE Davout to London", "no way by land is open"),
        ("send Davout towards Ulm", "This may be an order"),
        ("PASS", "France holds a card, and so cannot pass"),
        ("3 for CP", "France does not hold card 3"),
        ("Typhus", '"PLAY 58 FOR CP" or "PLAY 58 FOR EVENT"'),
        ("ALLY Spain", "on your side already"),
        ("MOVE Davout WITH 7 Metz - Ulm", "Metz has 6 divisions"),
        ("MOVE Davout WITH Soult Metz - Ulm", "Soult is not at Metz"),
        ("MOVE Napoleon Boulogne - Channel", "with SHIP"),
        ("MOVE 2 Lyon", "where the divisions start"),
        ("MOVE Ney Paris - Metz", "not on the board"),
        ("MOVE Massena Milan - Venice THEN OCCUPY", "write SIEGE"),
        ("Davout SIEGE Ulm", "write OCCUPY"),
        ("MOVE 2 FROM Lyon - Dijon THEN OCCUPY", "Only a general can occupy"),
        ("MOVE Davout Ulm - Ulm", "names Ulm twice running"),
        ("fortify Lyon", "only in an interphase"),
        ("STANDING Channel SHELTER YES", "Channel is not a duchy"),
        ("STANDING WITHDRAW ODDS 3 to 0", "from 0.1 to 9.9"),
        ("BUILD 0 AT Paris", "from 1 to 99"),
        ("PEACE +1", "an order for an interphase"),
        ("POWER Admiralty", "It has Reserve and Guard"),
    ],
)
def test_a_refusal_names_its_cause(typed, reason):
    (*_, refused) = opening().check("France", typed).refused
    assert reason in refused.problem.reason


def test_a_second_order_after_a_comma_and_then_is_taken_too():
    assert opening().reads("France", "Davout to Ulm, then Lannes to Kassel") == [
        "France: MOVE Davout Ulm",
        "France: MOVE Lannes Kassel",
    ]


def test_an_order_after_a_condition_and_then_is_not_taken():
    assert "condition" in why(opening(), "France", "if Mack runs, then Lannes to Kassel")


@pytest.mark.parametrize(
    "typed",
    [
        "Good luck, everybody",
        "Typhus is a nasty card",
        "Charles stays in Venice",
        "Charles stands no chance",
        "hold on",
        "Our ally Spain is useless",
        "the Plymouth fleet is doomed",
        "Time will pass",
    ],
)
def test_chat_is_no_order(typed):
    readings = opening().check("France", typed).readings
    assert not any(reading.entries or reading.problem for reading in readings)


@pytest.mark.parametrize(
    "typed",
    [
        "I will play at dawn",
        "Napoleon Bonaparte",
        "We will hold Paris",
        "stay safe",
        "2 for movement",
    ],
)
def test_talk_that_resembles_an_order_files_nothing(typed):
    assert opening().check("France", typed).sheet == ()


def test_saying_where_a_general_is_does_not_march_him():
    assert opening().check("France", "Davout in Ulm").sheet == ()


@pytest.mark.parametrize(
    ("seat", "typed", "offered"),
    [
        ("France", "RETREAT Davout TO Paris", "STANDING RETREAT Paris"),
        (
            "France",
            "Davout retreats to Paris if attacked",
            "STANDING Davout WITHDRAW ALWAYS; STANDING RETREAT Paris",
        ),
        ("France", "ALLY Prussia", "ADMIT Prussia"),
        ("France", "ally with Denmark", "COURT Denmark"),
        ("Prussia", "ALLY Britain", "JOIN Coalition"),
    ],
)
def test_a_wish_that_no_one_order_fits_is_answered_with_the_nearest(seat, typed, offered):
    t = opening(turn=2, round=2, hands=HANDS | {"France": [12], "Prussia": [5]})
    assert t.refusal(seat, typed).suggestion == offered
    assert t.reads(seat, offered)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Davout marches to Munich", "MOVE Davout Metz - Ulm - Munich"),
        ("Davout to Munich then occupy", "MOVE Davout Metz - Ulm - Munich THEN OCCUPY"),
        ("Davout Paris - Ulm", "MOVE Davout Paris - Metz - Ulm"),
        ("RIDE Murat Boulogne", "RIDE Murat Metz - Brussels - Boulogne"),
    ],
)
def test_a_route_with_a_gap_is_refused_with_a_line_to_send(typed, offered):
    assert why(opening(), "France", typed).endswith(f'send "France: {offered}".')
    assert opening().reads("France", f"France: {offered}")


@pytest.mark.parametrize("line", ["PLAY {} FOR CP", "play {}", "ARM {}", "{} for event"])
def test_the_title_of_a_card_that_is_not_held_is_answered_like_one_that_does_not_exist(line):
    titles = ("Massed Batteries", "Massed Bateries", "Heavy Mortars", "Purple Bananas")
    (answer,) = {opening().refusal("France", line.format(title)) for title in titles}
    assert answer.reason.startswith("I find no card of yours in that. You hold 12 (The Turned")


def test_the_receipt_prices_the_orders_and_refuses_what_is_left_unpaid():
    letter = "PLAY 17 FOR CP\nMOVE Davout Metz - Ulm - Munich\nDavout OCCUPY Munich"
    assert (
        "France has 5 CP (3 from card 17, 2 as the card only moves troops), and spends 3: "
        "2 for MOVE Davout Metz - Ulm - Munich; 1 for Davout OCCUPY Munich."
    ) in [remark.text for remark in opening().check("France", letter).remarks]
    reason = why(opening(), "France", f"{letter}\nBUILD 1 AT Paris")
    assert reason.startswith("This costs 2 CP, and nothing is left")
    assert reason.endswith("only if it pays for nothing but moves.")


@pytest.mark.parametrize(
    ("letter", "warning"),
    [
        ("PLAY 12", "France has 6 CP (6 from card 12), and spends none."),
        ("MOVE Davout Ulm\nMOVE Murat Mainz", "Murat would march with no divisions"),
        ("GROUP Napoleon WITH Soult", "does nothing without a MOVE for Napoleon"),
        ("MOVE Davout Ulm - Munich - Nuremberg", "meets enemy troops at Munich"),
    ],
)
def test_the_receipt_warns_of_what_is_legal_but_may_not_be_meant(letter, warning):
    (given,) = [r.text for r in opening().check("France", letter).remarks if r.kind == "warning"]
    assert warning in given


def test_the_receipt_says_what_an_unnamed_card_will_pay_for():
    remarks = opening().check("France", "MOVE Davout Ulm").remarks
    assert [remark.text for remark in remarks if remark.kind == "missing"] == [
        "France plays its lowest card, 17, and the points pay for its orders.",
        "Spain plays its lowest card, 4, and the points buy divisions at the capital.",
    ]


def test_two_generals_on_one_line_keep_their_own_routes():
    assert opening().reads("France", "Davout to Ulm, then to Zurich, Lannes to Kassel") == [
        "France: MOVE Davout Ulm - Zurich",
        "France: MOVE Lannes Kassel",
    ]


def test_the_call_for_orders_marks_fortresses_and_offers_nobody_who_is_leaving():
    def wanted(**position):
        return opening(**position).page("wanted", "Russia")

    assert "Olmutz (fortress) / Breslau (rough), Cracow" in wanted()
    assert "Cracow / Breslau, Kaschau (pass), Lemberg, Olmutz (fortress)" in wanted()
    offered = ["Tormassov" in wanted(turn=turn, stage="interphase") for turn in (4, 5)]
    assert offered == [True, False]


def test_a_gm_can_edit_a_powers_figures_and_lift_an_occupation():
    t = opening()
    position = GAME.position(t.view(None))
    for text in ("France: GLORY +2", "Prussia: CAMP Coalition", "Hanover: OCCUPIED NONE"):
        apply_edit(position, text, list(EUROPE.majors))
    world = GAME.amend(t.state, position).world
    assert (world.powers["France"].glory, world.powers["Prussia"].camp) == (2, "Coalition")
    assert sorted(world.occupied) == ["Lisbon", "Naples", "Palermo"]


def test_a_gm_can_add_an_occupation_and_a_force_in_an_empty_duchy():
    t = opening()
    position = GAME.position(t.view(None))
    for text in (
        "OCCUPIED ADD Ulm = France",
        "forces france add Dijon: DIVISIONS = 2",
        "France Dijon ADD general = Ney",
    ):
        apply_edit(position, text, list(EUROPE.majors))
    after = GAME.position(GAME.view(GAME.amend(t.state, position), None))
    assert after["occupied"]["Ulm"] == "France"
    assert after["forces"]["France"]["Dijon"] == {"generals": ["Ney"], "divisions": 2}


def test_a_general_raised_this_round_can_march():
    t = opening().play(France="PLAY 12 FOR CP\nBUILD Ney AT Paris\nMOVE Ney Paris - Dijon")
    assert t.position["forces"]["France"]["Dijon"] == {"generals": ["Ney"], "divisions": 4}


def test_standing_orders_last_until_they_are_cancelled():
    t = opening().play(France="STANDING PURSUE ALWAYS")
    assert [order.text for order in GAME.standing(t.view("France"))] == [
        "France: STANDING PURSUE ALWAYS"
    ]


def is_read(line, views):
    return any(all(reading.entries for reading in GAME.read(view, line)) for view in views)


def test_every_example_in_the_guide_and_the_manual_is_read():
    guide = opening().page("guide", "France")
    lines = [
        line.removeprefix(ECHO_PREFIX)
        for line in guide.splitlines()
        if line.startswith(ECHO_PREFIX)
    ]
    blocks = examples("napoleonic", "orders")
    lines += "".join(blocks).splitlines()
    assert len(lines) > 25
    views = [opening(turn=2, stage=stage).view("France") for stage in ("round", "interphase")]
    assert [line for line in lines if not is_read(line, views)] == []


def test_the_manuals_first_round_is_accepted_whole_and_priced_as_it_says():
    taken = opening().check("France", examples("napoleonic", "orders")[0])
    assert not taken.refused
    assert all(remark.text in manual("napoleonic") for remark in taken.remarks)


def test_a_second_order_after_a_comma_is_no_part_of_the_first():
    read = opening().reads("France", "Davout Ulm, Lannes to Kassel")
    assert read == ["France: MOVE Davout Ulm", "France: MOVE Lannes Kassel"]

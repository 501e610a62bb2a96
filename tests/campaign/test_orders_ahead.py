"""Orders for a later phase are kept in private, and read when it opens."""

import pytest

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import open_home
from judge.campaign.play.orders_ahead import MOST_LETTERS
from judge.games import find_game, game_names
from judge.rules.caretaker import trial_seats
from judge.rules.phase_names import name_of_phase, phase_named
from tests.campaign import situations
from tests.club import GM, address

MOVE = "A Cardiff - Gwent"


@pytest.fixture
def battle(kept):
    return kept(situations.a_battle)


def to_the_fall(club):
    club.play(Anglia="CONCEDE\nRETREAT Cotswold TO Oxford")
    assert club.phase == "F651M"


@pytest.mark.parametrize(
    "letter",
    [
        f"NEXT TURN\n{MOVE}",
        f"Next turn: {MOVE}",
        f"PHASE F651M\n{MOVE}",
        f"Fall 651\n{MOVE}\nCheers,\nDai",
        "Here are my Fall orders, I'm away.\nThe army in Cardiff marches to Gwent.",
        f"Orders for autumn:\n{MOVE}",
        f"Here are my autumn orders as I'm away:\n{MOVE}",
    ],
)
def test_they_are_shown_by_orders_and_filed_with_a_receipt_when_their_phase_opens(battle, letter):
    assert list(battle.say("Wales", letter)) == ["wales"]
    assert ("Gwent" in battle.ask("Wales", "ORDERS").text, battle.orders("Wales")) == (True, [])
    assert "Gwent" not in battle.ask("Mercia", "STATUS\nORDERS").text
    to_the_fall(battle)
    assert battle.orders("Wales") == [MOVE]
    receipt = battle.last("Wales")
    assert ("sent ahead" in receipt.subject, f"| {MOVE}" in receipt.text) == (True, True)


def test_a_letter_can_have_orders_for_this_phase_and_two_later_ones(saxons):
    saxons.ask("Wales", f"{MOVE}\nFall\nA Gwent - Cardiff\nSpring 652\nA Cardiff STAND")
    seen = []
    for _ in range(3):
        seen.append(saxons.orders("Wales"))
        saxons.play()
    assert seen == [[MOVE], ["A Gwent - Cardiff"], ["A Cardiff STAND"]]


def test_what_no_longer_fits_is_queried_and_keeps_the_phase_from_being_played_early(saxons):
    saxons.ask("Wales", "NEXT TURN\nA Gwent - Cardiff")
    saxons.play()
    assert "REFUSED OR IN DOUBT" in saxons.last("Wales").text
    saxons.all_say("READY", but=["Wales"])
    saxons.run(hours=2)
    assert saxons.phase == "F651M"


@pytest.mark.parametrize(
    "line",
    [
        "CANCEL AHEAD",
        "CANCEL NEXT TURN",
        "Please scrap my Fall orders",
        "Fall\nCANCEL Cardiff",
        "CANCEL ALL",
    ],
)
def test_they_can_be_cancelled(battle, line):
    battle.ask("Wales", f"Fall\n{MOVE}")
    assert "No longer kept" in battle.ask("Wales", line).text
    to_the_fall(battle)
    assert battle.orders("Wales") == []


@pytest.mark.parametrize("seat", ["Wales", "Anglia"])
def test_moves_sent_while_battles_are_open_are_offered_as_orders_ahead(battle, seat):
    move = MOVE if seat == "Wales" else "F Dover STAND"
    sent = battle.say(seat, move)
    assert (list(sent), "orders ahead" in sent[seat.lower()].text) == ([seat.lower()], True)
    battle.ask(seat, "Yes")
    to_the_fall(battle)
    assert move in battle.orders(seat)


def test_an_order_that_names_its_later_turn_is_offered_too(saxons):
    assert "orders ahead" in saxons.ask("Wales", "Cardiff to Gwent next turn").text
    saxons.ask("Wales", "yes")
    assert saxons.orders("Wales") == []
    saxons.play()
    assert saxons.orders("Wales") == [MOVE]


def test_a_move_for_next_turn_is_never_taken_for_a_retreat(battle):
    battle.ask("Anglia", "NEXT TURN\nA Cotswold - Somerset")
    battle.play(Anglia="CONCEDE")
    assert (battle.phase, battle.orders("Anglia")) == ("S651R", [])


def test_orders_for_a_phase_that_never_comes_are_handed_back(saxons):
    saxons.ask("Wales", "Winter\nBUILD A Cardiff")
    saxons.play()
    saxons.play()
    assert ("have not used them" in saxons.last("Wales").text, saxons.phase) == (True, "S652M")


def test_they_outlast_an_undo_and_are_read_once(saxons):
    saxons.ask("Wales", f"NEXT TURN\n{MOVE}")
    saxons.play()
    saxons.ask(GM, "UNDO S651M")
    assert saxons.orders("Wales") == []
    saxons.play()
    assert saxons.orders("Wales") == [MOVE]
    saxons.play()
    assert saxons.orders("Wales") == []


def test_only_so_many_letters_are_kept(saxons):
    for year in range(652, 653 + MOST_LETTERS):
        saxons.write("Wales", f"Spring {year}\n{MOVE}")
    receipts = [mail for mail in saxons.run() if mail.to == address("Wales")]
    assert ["REFUSED" in mail.text for mail in receipts] == [False] * MOST_LETTERS + [True]


@pytest.mark.parametrize(
    ("title", "code", "heading", "meant"),
    [
        ("Spring 1901", "S1901M", "PHASE F1901M", "Fall 1901"),
        ("Spring 1901", "S1901M", "phase f1901b", "Winter 1901"),
        ("Spring 1901", "S1901M", "F01R", "Fall 1901 retreats"),
        ("Winter 1901 adjustments", "W1901A", "Spring:", "Spring 1902"),
        ("1455 battles", "1455B", "1456 marches", "1456"),
        ("1455 draft", "DRAFT", "Next year", "the next turn"),
        ("Opening muster", "T0", "Turn one", "turn 1"),
        ("Turn 1 (1805), round 2", "T1R2", "Round 3", "turn 1 round 3"),
        ("Turn 1 (1805), round 2", "T1R2", "Interphase before turn 2", "turn 2 interphase"),
        ("Battle 1", "B1", "Action after battle 2", "battle 2 action"),
        ("Spring 651", "S651M", "Turn 3", None),
        ("Spring 651", "S651M", "Spring is coming", None),
        ("1455 marches", "1455M", "3500", None),
    ],
)
def test_a_heading_names_its_phase(title, code, heading, meant):
    now = name_of_phase(title, code)
    name = phase_named(heading, now, has_battles=False)
    assert (name and name.title) == meant
    assert name is None or phase_named(name.title, now, has_battles=False) == name


AHEAD = {
    "heptarchy": ("Wales", MOVE),
    "diplomacy": ("England", "F London - North Sea"),
    "kingmaker": ("Red", "Percy: MARCH York"),
    "alto-peru": ("Royalists", "ACTION TAKE"),
    "dragon-king": ("Elves", "BUILD Scouts AT Linden"),
    "napoleonic": ("France", "PLAY {} FOR CP"),
    "club": ("Aldmark", "ATTACK Highmoor"),
}


@pytest.mark.parametrize("name", game_names())
def test_every_game_takes_orders_under_next_turn(club, name):
    game = find_game(name)
    seating = game.seating(game.load_scenario(next(iter(game.scenarios.values())).read_text()))
    seats = situations.LORDS if name == "kingmaker" else seating.names or trial_seats(seating)
    seat, line = AHEAD[name]
    club.start(game=name, seats=seats)
    now = {"kingmaker": {"Red": "PICK Percy"}, "alto-peru": {"Patriots": "CONCEDE"}}.get(name, {})
    if name == "napoleonic":
        with open_home(club.path) as home, home.work() as work:
            hand = Campaign.named(work, "saxons").view(seat).secrets[seat].hand
        now, line = {seat: line.format(hand[0])}, line.format(hand[1])
    club.judge("submit", "saxons", seat, "-", input=f"NEXT TURN\n{line}")
    assert club.orders(seat) == []
    club.play(**now)
    assert ("ACCEPTED" in club.last(seat).text, len(club.orders(seat))) == (True, 1), club.last(
        seat
    )


def test_a_quick_turn_is_a_turn_both_for_doubtful_orders_and_for_orders_ahead(club):
    club.start(game="dragon-king", seats=("Elves", "Dwarves"))
    for _ in range(2):
        club.play(Elves="LOOT NO")
    assert club.show()["position"]["short"]
    receipt = club.ask("Elves", "Red swings wide round Yew if it feels like it")
    assert "cannot count" not in receipt.text
    club.ask("Elves", "Next turn:\nMOVE Red TO Yew")
    club.play(Dwarves="LOOT NO")
    assert "MOVE Red C4 C5 C6" in club.orders("Elves")


BRANCHES = """Fall 651
IF Welsh Army Gwent AND NOT Mercian Army Cardiff
A Gwent - Cardiff
ELSE IF Army Cardiff
A Cardiff STAND
ENDIF"""


@pytest.mark.parametrize(
    ("spring", "fall"), [(MOVE, "A Gwent - Cardiff"), ("A Cardiff STAND", "A Cardiff STAND")]
)
def test_a_condition_is_said_back_and_tested_when_its_phase_opens(saxons, spring, fall):
    receipt = saxons.ask("Wales", f"{spring}\n{BRANCHES}").text
    assert "If Wales has an army in Gwent and Mercia has no army in Cardiff: A Gwent" in receipt
    assert "and there is an army in Cardiff: A Cardiff STAND" in receipt
    saxons.play()
    assert saxons.orders("Wales") == [fall]
    receipt = saxons.last("Wales").text
    assert ("NOT TAKEN" in receipt, "REFUSED" in receipt) == (True, False)
    saxons.play()
    saxons.judge("verify", "saxons")


def test_a_condition_that_cannot_be_tested_is_refused_at_once_and_the_rest_is_kept(saxons):
    letter = f"Fall 651\nIF Mercia is friendly\nA Gwent - Cardiff\nENDIF\n{MOVE}"
    assert "mercia is friendly" in saxons.ask("Wales", letter).text
    saxons.play()
    assert saxons.orders("Wales") == [MOVE]

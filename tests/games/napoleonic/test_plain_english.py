"""Letters in a club member's own words."""

import re

import pytest

from judge.games.napoleonic import GAME
from judge.rules.prose.letter import Addressee, read_letter
from judge.rules.sheet import reread, take
from tests.games.cases import Table
from tests.games.manuals import manual
from tests.games.napoleonic.positions import EUROPE

HANDS = {"France": [11, 12, 20, 24, 39, 49, 58], "Spain": [4], "Britain": [1, 2]}
ROUND, INTERPHASE = (
    Table("napoleonic", {"hands": HANDS, "turn": 2} | position, seats=EUROPE.majors)
    for position in ({"round": 2}, {"stage": "interphase"})
)


def letter(table, text, on_file="", seat="France"):
    view = table.view(seat)
    sheet = reread(GAME, view, on_file.split("; "))
    to = Addressee(GAME, table.state, seat, view, sheet, int(bool(sheet)))
    return take(GAME, view, sheet, read_letter(to, text.splitlines()))


def filed(*args, **given):
    taken = letter(*args, **given)
    assert not taken.refused, taken.refused
    return "; ".join(order.text.removeprefix("France: ") for order in taken.sheet)


IN_A_ROUND = {
    "Lannes to Kassel but leave a division behind": "MOVE Lannes WITH 4 Mainz - Kassel",
    "Lannes to Kassel.\nLeave 3 in Mainz.": "MOVE Lannes WITH 2 Mainz - Kassel",
    "Lannes to Kassel, 2 divisions stay in Mainz": "MOVE Lannes WITH 3 Mainz - Kassel",
    "Davout goes to Ulm, leaving Murat in Metz": "MOVE Davout Ulm",
    "Boney brings Soult and five divs to Metz by way of Paris": (
        "MOVE Napoleon WITH Soult, 5 Paris - Metz"
    ),
    "Davout and Lannes both head for Ulm": "MOVE Davout Ulm; MOVE Lannes Ulm",
    "Murat goes to Paris on his own": "MOVE Murat WITH 0 Paris",
    "Send Lannes to Kassel to occupy it": "MOVE Lannes Kassel; Lannes OCCUPY Kassel",
    "Davout:\nmarch to Ulm\nseize it\nMurat to Mainz": (
        "MOVE Davout Ulm; Davout OCCUPY Ulm; MOVE Murat Mainz"
    ),
    "Davout to Ulm. Murat goes with him.": "MOVE Davout WITH Murat Ulm",
    "The army at Mainz marches to Kassel": "MOVE Lannes Kassel",
    "39 as the event, two divisions in Lyon": "PLAY 39 FOR EVENT Lyon",
    "If the enemy runs, Murat chases him": "STANDING Murat PURSUE ALWAYS",
    "12 for points, build a ship at Toulon": "PLAY 12 FOR CP; BUILD 1 SQUADRON AT Toulon",
    "Shift the Lyon garrison to Turin": "MOVE 2 FROM Lyon - Turin",
    "one of the four Paris divisions goes up to Metz": "MOVE 1 FROM Paris - Metz",
    "Toulon fleet puts to sea": "SAIL FROM Toulon - Gulf of Lions",
    "send one ship out of Brest into Biscay": "SAIL 1 FROM Brest - Biscay",
    "play 12 and reserve": "PLAY 12 FOR CP; POWER Reserve",
    "Commit the Imperial Guard": "POWER Guard",
    "Inflict Typhus on Munich": "PLAY 58 FOR EVENT Munich",
    "Use Steady Squares when I'm defending Metz": "ARM 11 WHEN DEFENDING AT Metz",
    "12 for points\nBuilds:\n2 divisions Paris\n1 at Lyon": (
        "PLAY 12 FOR CP; BUILD 2 DIVISIONS AT Paris; BUILD 1 DIVISION AT Lyon"
    ),
    "Spain: play 4 for CP and build a division": (
        "Spain: PLAY 4 FOR CP; Spain: BUILD 1 DIVISION AT Madrid"
    ),
    "Spain plays 4 for its points and raises a division": (
        "Spain: PLAY 4 FOR CP; Spain: BUILD 1 DIVISION AT Madrid"
    ),
    "39 as the event at Lyon, since I want an extra card": "PLAY 39 FOR EVENT Lyon",
    "Davout and Lannes both stay put": "HOLD Davout; HOLD Lannes",
    "Arm card 11 for when I am defending": "ARM 11 WHEN DEFENDING",
    "Davout marches east to Ulm": "MOVE Davout Ulm",
    "Lannes charges into Kassel": "MOVE Lannes Kassel",
    "Davout and Murat go to Ulm with all six divisions": "MOVE Davout WITH Murat, 6 Ulm",
    "12 for the CPs and use them to raise two more divisions at Lyon": (
        "PLAY 12 FOR CP; BUILD 2 DIVISIONS AT Lyon"
    ),
    "12 for CP, spend 4 on courting the Turks": "PLAY 12 FOR CP; COURT Turkey 2 STEPS",
    "Pre-empt with 12 for points and march Lannes to Kassel": (
        "PREEMPT PLAY 12 FOR CP; PREEMPT MOVE Lannes Kassel"
    ),
    "Massena is to stand and fight if attacked": "STANDING Massena WITHDRAW NEVER",
    "Only intercept at 3:2 or better": "STANDING INTERCEPT ODDS 1.5",
    "Davout intercepts with at least as many dice as the enemy": "STANDING Davout INTERCEPT ODDS 1",
    "Davout intercepts if at least as strong as the enemy": "STANDING Davout INTERCEPT ODDS 1",
    "Our fleets must not try to evade": "STANDING FLEET EVADE NEVER",
    "Line of retreat is Metz, then Paris": "STANDING RETREAT Metz, Paris",
    "If I conquer Austria I want Venice and Tyrol": "TREATY Austria TAKE Venice, Tyrol",
}


@pytest.mark.parametrize(("typed", "read"), IN_A_ROUND.items())
def test_a_round_is_ordered_in_everyday_words(typed, read):
    assert filed(ROUND, typed) == read


@pytest.mark.parametrize(
    ("seat", "typed", "read"),
    [
        (
            "France",
            "Ney and the rest on divisions",
            "BUILD Ney AT Paris; BUILD 7 DIVISIONS AT Paris",
        ),
        (
            "France",
            "five divisions, Spain takes Blake",
            "BUILD 5 DIVISIONS AT Paris; Spain: BUILD Blake AT Madrid",
        ),
        ("France", "Knock one off the peace roll", "PEACE -1"),
        ("France", "Let the Prussians in", "ADMIT Prussia"),
        ("Austria", "Strengthen the fortress at Venice", "Austria: BUILD FORT AT Venice"),
        ("Prussia", "Prussia sides with the Allies", "Prussia: JOIN Coalition"),
        ("Russia", "We go to war with the Ottomans", "Russia: DECLARE Turkey"),
        ("Russia", "Mulligan anything under 11 points", "Russia: REDRAW BELOW 11"),
    ],
)
def test_an_interphase_is_ordered_in_everyday_words(seat, typed, read):
    assert filed(INTERPHASE, typed, seat=seat) == read


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("Don't move Lannes", "PLAY 11 FOR CP"),
        ("Lannes is not to march to Kassel", "PLAY 11 FOR CP; HOLD Lannes"),
        ("Lannes had better sit tight", "PLAY 11 FOR CP; HOLD Lannes"),
        ("Leave Lannes at Mainz", "PLAY 11 FOR CP; HOLD Lannes"),
        ("Swap 11 for 12", "MOVE Lannes Kassel; PLAY 12 FOR CP"),
        ("Use 12 instead of 11", "MOVE Lannes Kassel; PLAY 12 FOR CP"),
    ],
)
def test_a_second_letter_changes_the_first(typed, left):
    assert filed(ROUND, typed, "PLAY 11 FOR CP; MOVE Lannes Kassel") == left


def test_a_number_of_patrols_is_not_a_number_of_ships():
    assert filed(ROUND, "Two patrols in the Channel", seat="Britain") == (
        "Britain: SAIL FROM Channel PATROL 2"
    )


def test_one_general_is_swapped_for_another_and_the_other_builds_stay():
    sheet = filed(INTERPHASE, "Swap Ney for Victor", "BUILD Ney; BUILD 7")
    assert sheet == "BUILD Victor AT Paris; BUILD 7 DIVISIONS AT Paris"


@pytest.mark.parametrize(
    "typed",
    [
        "Lannes to Nuremberg, leaving the troops in Mainz",
        "Lannes to Nuremberg, leaving a garrison",
        "Lannes to Nuremberg, leaving 9 divisions",
        "Lannes to Nuremberg, leaving 2 divisions in Ulm",
        "Davout to Ulm with half his men",
        "Davout to Ulm or Mainz",
        "Next round Davout goes to Ulm",
        "Massena is not to attack Venice",
        "Massena falls back to Turin if attacked",
        "Don't play Steady Squares if I'm attacked",
        "Build a general and two divisions",
        "Use Veterans Recalled to raise a division",
        "Send the fleet out",
        "Davout to Ulm, but only with Austria's permission",
        "Napoleon goes to Paris with a marshal",
        "No war with Turkey",
        "Keep Camp Fever ready if",
        "Murat always pursues, only if attacked",
        "If Davout is attacked, Lannes intercepts",
    ],
)
def test_a_sentence_that_a_gm_would_ask_about_files_nothing(typed):
    taken = letter(ROUND, typed)
    assert taken.refused
    assert not taken.sheet


@pytest.mark.parametrize(
    "typed",
    [
        "On to Vienna!",
        "Regards,\nNey",
        "I have 2 divisions in Lyon",
        "Welcome, Prussia",
        "Sweden is on side",
        "Poor Davout. It is going to be Ulm",
        "Peace is more likely now",
        "Three marshals, rest on troops",
        "One marshal and three divisions",
    ],
)
@pytest.mark.parametrize("table", [ROUND, INTERPHASE], ids=["round", "interphase"])
def test_talk_is_never_obeyed(table, typed):
    assert not letter(table, typed).sheet


@pytest.mark.parametrize(
    "line",
    [
        "GLORY DRAW",
        "MOVE Napoleon WITH Soult, 6 Boulogne - Paris",
        "HOLD Davout",
        "SAIL FROM Cadiz - Atlantic WITH Spain",
        "SHIP 2 FROM Toulon - Gulf of Lions - Valencia",
        "PREEMPT MOVE Davout Ulm",
        "UNDERMINE Sweden 2",
        "RESTORE Spain WITH 12",
        "TREATY Austria TAKE Venice, Tyrol",
        "STANDING Murat PURSUE ODDS 1.5",
        "STANDING FLEET EVADE NEVER",
    ],
)
def test_the_receipts_words_for_an_order_can_be_sent_back(line):
    view = ROUND.view("France")
    (order,) = reread(GAME, view, [line])
    readings = read_letter(Addressee(GAME, ROUND.state, "France", view, ()), [order.meaning])
    assert [entry for reading in readings for entry in reading.entries] == [order]
    assert not any(reading.problem for reading in readings)


def test_the_manuals_sentences_are_filed_as_it_says():
    section = manual("napoleonic").partition("### In your own words")[2].partition("###")[0]
    rows = re.findall(r"^\| (.+) \| `(.+)` \|$", section, re.MULTILINE)
    assert len(rows) > 5
    for typed, orders in rows:
        read = filed(ROUND, typed, "PLAY 12 FOR CP").removeprefix("PLAY 12 FOR CP; ")
        assert read == orders.replace("`, `", "; ").removeprefix("PLAY 12 FOR CP; ")


def test_withdrawing_only_when_he_is_the_stronger_is_no_order():
    assert ROUND.asks("France", "Davout always withdraws when at least as strong as the enemy")


def test_the_general_in_a_lead_in_is_not_lost():
    typed = "Standing order for Lannes: always intercept"
    assert ROUND.reads("France", typed) == ["France: STANDING Lannes INTERCEPT ALWAYS"]


@pytest.mark.parametrize(
    ("table", "typed"),
    [
        (ROUND, "Davout is holding Metz nicely"),
        (ROUND, "#12 for CP"),
        (INTERPHASE, "A few generals, and whatever's useful with the change"),
    ],
)
def test_what_is_nearly_an_order_is_asked_about(table, typed):
    taken = letter(table, typed)
    assert taken.refused
    assert not taken.sheet


def test_a_pronoun_is_no_slip_for_a_generals_name():
    taken = letter(INTERPHASE, "Time for Wellington. Raise him in London", seat="Britain")
    assert (bool(taken.refused), taken.sheet) == (True, ())


def test_consent_that_is_given_in_passing_is_not_passed_over():
    typed = "I'm happy to be led by the Russians, you have my consent"
    assert letter(INTERPHASE, typed, seat="Austria").refused


def test_a_card_may_have_a_number_sign():
    assert filed(ROUND, "Play #12 for CP") == "PLAY 12 FOR CP"


@pytest.mark.parametrize("play", ["Spain: PLAY 4 FOR CP", "Spain: play 99"])
def test_a_bare_build_after_a_minors_play_may_be_either_powers(play):
    choices = letter(ROUND, f"{play}\nbuild a division").refused[-1].problem.choices
    assert choices == ("Spain: BUILD 1 DIVISION AT Madrid", "France: BUILD 1 DIVISION AT Paris")


@pytest.mark.parametrize("build", ["BUILD 1 DIVISION", "France:\nbuild a division"])
def test_a_formal_or_headed_build_is_the_seats_own(build):
    assert filed(ROUND, f"Spain: PLAY 4 FOR CP\n{build}").endswith("; BUILD 1 DIVISION AT Paris")


def test_the_only_squadron_in_a_port_is_counted():
    assert filed(ROUND, "Plymouth squadron to Channel", seat="Britain").startswith(
        "Britain: SAIL 1"
    )


@pytest.mark.parametrize("table", [ROUND, INTERPHASE], ids=["round", "interphase"])
def test_the_examples_in_a_refusal_can_be_sent(table):
    reason = letter(table, "PLAY FOR FOR").refused[0].problem.reason
    for line in re.findall('"(.+?)"', reason.split("look like")[1]):
        assert filed(table, line, "PLAY 12 FOR CP")


def test_a_general_who_is_not_on_the_map_cannot_be_left_anywhere():
    assert not letter(ROUND, "Leave Ney in Paris").sheet

"""What the published campaigns leave untried, of armies and rosters."""

import pytest

from judge.errors import Refusal
from judge.games.club.book import markdown
from tests.club import GM
from tests.games.club.playing import CLUB, Campaign, start, text_of

ROAD = """
turns = 6
sides = ["Red", "Blue"]
[grid]
shape = "squares"
columns = 7
rows = 2
[places]
A1 = { owner = "Red" }
G1 = { owner = "Blue" }
[armies]
strength = 500
"""


def test_an_army_keeps_marching_over_later_turns_until_it_is_there():
    war = Campaign(ROAD).play(Red="MOVE to D1")
    assert [war.play().at("Red 1") for _ in range(3)] == ["C1", "D1", "D1"]


def test_a_march_goes_round_dear_ground_and_its_receipt_says_how():
    war = Campaign(ROAD.replace("[armies]", "B1 = { cost = 5 }\n[armies]\nspeed = 2"))
    assert "A2, B2 and C2" in war.check("Red", "MOVE to C1").remarks[0].text
    assert war.play(Red="MOVE to C1").at("Red 1") == "B2"


def test_armies_meet_on_the_way_where_their_speeds_bring_them_together():
    war = Campaign(ROAD + 'speed = "IF(side = Red, 8, 4)"')
    assert list(war.play(Red="MOVE to G1", Blue="MOVE to A1").clashes) == ["E1"]


def test_a_place_takes_no_more_than_its_stack_by_a_march_or_a_muster():
    war = Campaign(ROAD + "stack = 1\nnumber = 2")
    assert war.armies_of("Red") == ["Red 1"]
    war.play(Red="MOVE to B1").play(Red="MOVE Red 2 to B1")
    assert (war.at("Red 1"), war.at("Red 2")) == ("B1", "A1")


@pytest.mark.parametrize(("strength", "battles"), [(400, []), (500, ["C1"])])
def test_a_stance_has_an_army_fall_back_if_it_is_outnumbered(strength, battles):
    war = Campaign(ROAD).put(Red_1="B1", Blue_1={"at": "C1", "strength": strength})
    war.play(Blue="STANCE FALL BACK IF OUTNUMBERED").play(Red="MOVE to C1")
    assert (list(war.clashes), war.at("Blue 1")) == (battles, "C1" if battles else "D1")


def test_a_loser_retreats_where_it_was_told_and_the_place_is_taken_by_battle():
    war = Campaign(ROAD).put(Red_1="B1", Blue_1="C1").play(Red="MOVE to C1")
    war.play(Blue="I lost\nRETREAT to C2")
    assert (war.at("Blue 1"), war.told("Taken")[0].how) == ("C2", "battle")


def test_an_army_that_is_attacked_in_turn_is_told_so_and_its_march_lapses():
    war = Campaign(ROAD.replace("turns = 6", 'turns = { order = "fixed" }'))
    war.put(Red_1="B1", Blue_1="C1").play(Red="MOVE to C1")
    assert "nowhere" in war.page("wanted", "Blue")
    assert "must fight" in war.check("Blue", "MOVE to C2").remarks[0].text
    war.play(Blue="MOVE to F2").win("Blue")
    assert not CLUB.standing(war.view("Blue"))


def test_a_roaming_force_wanders_by_dice():
    forces = '[forces]\nTroll = { at = "D1", roams = true }\nHost = { side = "Red", at = "A1" }'
    places = {Campaign(ROAD + forces).play({"roam": roll}).at("Troll") for roll in (1, 2, 3)}
    assert places == {"C1", "E1", "D2"}


def test_a_detachment_can_be_named():
    war = Campaign(ROAD + "split = true").play(Red="SPLIT Red 1: 200 TO B1 AS Vanguard")
    assert war.play(Red="Vanguard to C1").at("Red Vanguard") == "C1"


def test_units_leave_when_they_cannot_be_paid_or_have_no_strength():
    war = Campaign("empires", sides={"Akkar": {"gold": 15}})
    units = {name: {} for name in war.position["units"]} | {"Cyrene/1st Spears": {"strength": 0}}
    war.edit(rules=text_of("empires").replace("strength += 1", "strength += 0"), units=units).play()
    gone = [(e.side, e.name, e.how) for e in war.told("Removed")]
    assert gone == [("Cyrene", "1st Spears", "lost"), ("Akkar", "2nd Archers", "unpaid")]


def test_a_teams_total_is_told_and_wins():
    teams = ROAD.replace('["Red", "Blue"]', '{ Red = "East", Blue = "West", Green = "West" }')
    war = Campaign(teams, phase="T6").give("Green", "G2").play()
    assert war.outcome.winners == ("Blue", "Green")
    assert "the team West: 1 + 1 = 2" in war.story


def test_the_rule_book_keeps_secret_rules_and_the_umpires_counters():
    secrets = """
        [counters]
        plague = { on = "place", start = false, seen_by = "umpire" }
        [rules.Pest]
        when = "turn ends"
        each = "armies WHERE at.plague"
        do = "roll on Pox"
        secret = true
        [tables.Pox]
        1 = { do = "strength -= 1" }
    """
    book = markdown(CLUB.load_scenario(ROAD + secrets))
    assert [word for word in ("plague", "Pest", "Pox") if word in book] == []


def at_the_table(club):
    results = 'results = ["victory", "rout"]\ngarrison ='
    start(club, text_of("empires").replace("garrison =", results))
    club.judge("edit", "ours", "Belisar 1: AT E2")
    return club.play(Akkar="MOVE Akkar 1 to E2")


def test_a_side_is_asked_for_its_own_losses_before_it_agrees(kept):
    club = kept(at_the_table)
    word = club.say("Akkar", "I won, rout. 1st Spears lost 1.")["belisar"]
    assert "LOSSES Belisar: 1st Spears = __" in word.text
    assert "cannot lose 9" in club.ask("Belisar", "BATTLE E2 LOSSES 1st Spears = 9").text


def test_a_draw_needs_no_grade(club):
    start(club, text_of("first") + 'results = ["victory", "rout"]')
    club.play(Axis="ATTACK Gabes")
    club.ask("Axis", "It was a draw")
    club.ask("Vichy", "We drew")
    club.run(hours=2)
    assert club.phase == "T2"


def test_a_unit_is_edited_by_its_own_name(club):
    start(club, text_of("c16"))
    club.judge("edit", "ours", "Hill 1st Hero: STRENGTH 3")
    assert club.show()["position"]["units"]["Hill/1st Hero"]["strength"] == 3


@pytest.mark.parametrize(
    "letter",
    [
        "UMPIRE: take hill #3 at dawn",
        "UMPIRE: take the hill // attack at dawn",
        "Hello\nUMPIRE: take hill #3 at dawn\nand hold it",
        "Hello\nUMPIRE: take the hill // attack at dawn\nand hold it",
        "We creep up hill #3 at dawn",
    ],
)
def test_words_for_the_umpire_are_not_cut_at_the_sign_of_a_comment(club, letter):
    start(club, "umpired")
    club.ask("Rebels", letter)
    assert "at dawn" in " ".join(club.orders("Rebels"))


def test_the_umpire_turns_words_into_an_order_for_this_turn(club):
    start(club, "umpired")
    receipt = club.ask("Rebels", "Rebels 1 creeps stealthily to Mines")
    assert ("UMPIRE: Rebels 1" in receipt.text, "MOVE Rebels 1 TO Mines" in receipt.text) == (
        True,
        True,
    )
    club.play()
    assert set(club.say(GM, "FOR Rebels: MOVE Rebels 1 TO Mines")) == {"gm"}
    club.say(GM, "RUN T1U")
    assert club.show("--umpire")["position"]["armies"]["Rebels 1"]["at"] == "Mines"
    club.judge("verify", "ours")


def test_an_armys_attack_does_not_count_against_the_limit_of_attacks_on_places():
    orders = ["ATTACK Gabes WITH Axis 1", "ATTACK Sirte"]
    war = Campaign(f"{text_of('first')}[armies]\n")
    assert war.sheet_after("Axis", "\n".join(orders)) == orders


def test_an_edit_cannot_give_an_army_a_name_that_no_order_could_have():
    with pytest.raises(Refusal, match="cannot name an army"):
        Campaign(ROAD).edit(armies={"Horse & Foot": {"at": "B1"}})

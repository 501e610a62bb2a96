"""What a side can learn in fog, and what it cannot."""

import json

import pytest
from msgspec.structs import replace

from judge.conformance import Trial
from judge.conformance.two_worlds import (
    two_worlds_that_a_seat_cannot_tell_apart_give_it_the_same_mail as check_two_worlds,
)
from judge.games.club import view
from judge.rules.events import UMPIRE
from tests.club import GM
from tests.games.club.playing import CLUB, Campaign, start, text_of

PLAIN = """
turns = 6
sides = ["Red", "Blue", "Green"]
[counters]
gold = 5
[grid]
shape = "squares"
columns = 12
rows = 2
[places]
A1 = { owner = "Red" }
L1 = { owner = "Blue" }
L2 = { owner = "Green" }
[armies]
strength = 1240
[rules]
Luck = { when = "turn ends", each = "armies", do = "gold += d6" }
[sight]
"""


def elsewhere(state, seat, dice):
    """In the second world the unseen armies are weaker, and all in one place, where they fight."""
    truth, known = CLUB.position(CLUB.view(state, UMPIRE)), state.world.known[seat]
    near = state.rules.board.within([*known.in_sight, *(s.place for s in known.sightings)], 1)
    far = [place for place in state.rules.board.places if place not in near]
    unseen = [name for name, army in truth["armies"].items() if army["at"] in far]
    if not unseen:
        return None
    state = replace(state, world=replace(state.world, plans={}))
    place = dice.choose(far, f"{seat}/{state.world.turn}")
    moved = {name: {"at": place, "strength": 777} for name in unseen}
    return state, CLUB.amend(state, {"armies": {name: {} for name in truth["armies"]} | moved})


@pytest.fixture
def trial(tmp_path):
    (tmp_path / "plain.toml").write_text(PLAIN)
    return Trial("club", scenario=str(tmp_path / "plain.toml"), two_worlds=elsewhere)


def test_two_worlds_that_differ_only_in_what_a_side_cannot_see_give_it_the_same_mail(trial):
    check_two_worlds(trial)


def test_the_check_of_two_worlds_finds_a_leak(trial, monkeypatch):
    monkeypatch.setattr(view, "_pieces", lambda facts, kind, _: facts.world.things[kind])
    # The words alone give this leak away.
    trial.options = {**trial.options, "maps": "no"}
    with pytest.raises(AssertionError, match="can tell the two worlds apart"):
        check_two_worlds(trial)


@pytest.mark.parametrize(
    ("detail", "told"),
    [
        ("exact", "Blue 1 (1,240) at C1"),
        ("rough", "a force of Blue (about 1,000) at C1"),
        ("presence", "a force of Blue at C1"),
    ],
)
def test_an_enemy_is_seen_as_exactly_as_the_file_says(detail, told):
    war = Campaign(f'{PLAIN}detail = "{detail}"').put(Blue_1="C1").play(Red="MOVE to B1")
    assert f"In sight: {told}." in war.page("position", "Red")
    assert "C1" not in war.page("position", "Green")


def test_an_enemy_is_remembered_where_and_when_it_was_last_seen_for_a_while():
    war = Campaign(f"{PLAIN}remember = 2").put(Blue_1="B1").until("T2").play(Blue="MOVE to F1")
    assert "Last seen, Turn 2: Blue 1 (1,240) at B1." in war.page("position", "Red")
    assert "Blue 1" not in war.until("T5").page("position", "Red")


def test_a_refusal_is_the_same_for_an_unseen_army_as_for_none():
    war = Campaign(PLAIN)
    real, unreal = (war.refuses("Red", f"MOVE Blue {n} to B1") for n in (1, 7))
    assert real == unreal.replace("7", "1")


def test_a_team_sees_together_unless_couriers_lie_between():
    teams = PLAIN.replace('["Red", "Blue", "Green"]', '{ Red = "A", Blue = "B", Green = "A" }')
    assert Campaign(teams).sees("Red") == ["L1"]
    war = Campaign(f"{teams}couriers = 5").play(Green="COURIER Red: Come quickly")
    assert "Come quickly" not in war.until("T2").until("T3").story
    assert (war.sees("Red"), "Blue 1" in war.page("position", "Red")) == ([], False)
    assert "Come quickly" in war.until("T4").story
    assert "Last seen, Turn 1: Blue 1" in war.page("position", "Red")


def test_news_of_a_battle_is_late_by_its_distance():
    war = Campaign(f'{PLAIN}couriers = 10\nbattles = "known"').play(Blue="MOVE to L2")
    assert not war.win("Blue").told("Heard")
    (news,) = war.until("T3").told("Heard")
    assert (news.audience, news.place, news.winner) == (("Red",), "L2", "Blue")


def test_a_battle_is_told_to_its_sides_and_the_umpire_alone(club):
    start(club, PLAIN)
    mails = {mail.to.partition("@")[0]: mail for mail in club.play(Blue="MOVE to L2")}
    assert "L2" in mails["gm"].text
    assert "Battle L2" not in mails["red"].text + club.ask("Red", "STATUS\nHISTORY").text
    assert club.show()["waiting_for"] == club.show("--seat", "Red")["waiting_for"] == []
    assert club.show("--umpire")["waiting_for"] == ["Blue", "Green"]
    assert "armies" not in club.show()["position"]
    assert list(club.show("--seat", "Red")["position"]["armies"]) == ["Red 1"]


def test_an_account_of_a_battle_waits_for_the_end_and_no_longer(club):
    start(club, PLAIN.replace("turns = 6", "turns = 1")).play(Blue="MOVE to L2")
    club.ask("Blue", "ACCOUNT: We came out of the mist.")
    club.run(days=2)
    record = club.path / "state" / "archive" / "ours"
    assert "mist" not in "".join(page.read_text() for page in record.glob("*.html"))
    club.ask("Green", "ACCOUNT: They had all the luck.")
    club.play()
    assert "the luck" in "".join(page.read_text() for page in record.glob("*.html"))


def test_the_rule_book_has_no_forces(club):
    start(club, "hidden-march")
    assert "Uhlans" not in club.ask("Empire", "RULES").text + club.mails("Empire")[0].text


def test_an_umpires_edit_is_private_until_all_is_revealed(club):
    start(club, PLAIN.replace("turns = 6", "turns = 1"), "maps=yes")
    assert set(club.say(GM, "GAME ours\nEDIT Blue 1: AT G2")) == {"gm"}
    assert club.show("--umpire")["position"]["armies"]["Blue 1"]["at"] == "G2"
    club.play()
    record = club.path / "state" / "archive" / "ours"
    so_far = "".join(page.read_text() for page in record.glob("*.[hj]*"))
    assert [each for each in ("edited", "G2", "[sight]") if each in so_far] == []
    club.play()
    assert "G2" in "".join(page.read_text() for page in record.glob("phase*.html"))
    assert (record / "phase-000.html").read_text().count('src="maps/') == 1 + 3
    phases = json.loads((record / "record.json").read_text())["phases"]
    assert any(phase["hidden_rolls"] for phase in phases)
    club.judge("verify", record / "record.json")


def test_a_gm_who_plays_gets_his_own_view_and_any_other_look_is_announced(club):
    start(club, PLAIN, Red=[GM])
    assert "Blue 1" not in "".join(mail.text for mail in club.mails(GM) + club.play()[:1])
    club.show("--seat", "Red")
    assert not club.run()
    club.show("--umpire")
    assert "looked at" in club.run()[0].text


def test_the_umpire_gets_free_orders_in_one_mail_and_the_turn_waits_for_him(club):
    start(club, "umpired")
    words = "We bribe the harbour master with rum."
    assert club.ask("Rebels", f"{words}\nMOVE Rebels 1 to Mines").accepts_all
    club.ask("Company", "Double the guard on the warehouses.")
    (orders,) = [mail for mail in club.run(days=30) if "you to answer" in mail.subject]
    assert (orders.to, words in orders.text, "Double the guard" in orders.text) == (GM, True, True)
    assert not [mail for mail in club.run(days=30) if mail.to != GM]
    told = club.say(GM, "SECRET ROLL 2d6 for the rum\nTELL Rebels: He takes it.", to=orders)
    assert (set(told), club.phase) == ({"gm"}, "T1U")
    told = club.say(GM, "RUN T1U")
    assert ("He takes it." in told["rebels"].text, "He takes it." in told["company"].text) == (
        True,
        False,
    )
    assert "rum" not in told["company"].text + told["government"].text
    assert club.show("--umpire")["position"]["armies"]["Rebels 1"]["at"] == "Mines"


def test_nor_do_rosters_sieges_supply_or_unexplored_land_give_anything_away(tmp_path):
    fog = "[supply]\n[sight]\nunexplored = true\n"
    (tmp_path / "ours.toml").write_text(text_of("empires").replace("count = 12", "count = 3") + fog)
    check_two_worlds(Trial("club", scenario=str(tmp_path / "ours.toml"), two_worlds=elsewhere))

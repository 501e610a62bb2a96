"""What any player can ask for, in any game."""

import hashlib
import hmac
import re

import pytest

from tests.club import GM, KINGDOMS, STRANGER, address

ORDER = "A Edinburgh - Tayside"


def test_help_lists_the_gms_commands_only_for_the_gm(saxons):
    text = saxons.ask("Wales", "help").text
    assert ("| PRESS TO" in text, "| UNDO" in text) == (True, False)
    assert "| UNDO" in saxons.ask(GM, "Help please").text


def test_rules_status_orders_and_history_answer_for_this_campaign(club):
    club.start("last_year=660").play(Scotland=ORDER)
    club.ask("Wales", "A Cardiff - Gwent\nWAIT")
    assert re.search("last_year +660", club.ask("Wales", "RULES").text)
    status = club.ask("Scotland", "STATUS").text
    assert "Waiting for: Anglia, Cornubia, Ireland, Mercia, Northumbria and Scotland." in status
    assert "Gwent" not in status
    assert "| A Cardiff - Gwent" in club.ask("Wales", "ORDERS").text
    assert f"| {ORDER}: arrives." in club.ask("Wales", "HISTORY s651m").text
    assert "Ask for ALL, or for setup or S651M" in club.ask("Wales", "HISTORY F700M").text


def test_press_reaches_only_those_named_and_its_lines_are_not_orders(saxons):
    token = re.search(r"ref-\w+", saxons.last("Scotland").text)[0]
    saxons.write(
        "Scotland",
        f"PRESS TO wales and Ireland\nI shall play\n{ORDER}\n{token}\nEND PRESS\nF Glasgow H",
    )
    wales, ireland, receipt = saxons.run()
    assert (wales.to, ireland.to, receipt.to) == tuple(
        map(address, ["Wales", "Ireland", "Scotland"])
    )
    assert f"| I shall play\n| {ORDER}\n" in wales.text
    assert token.encode() not in wales.raw
    assert saxons.orders() == ["F Glasgow STAND"]


@pytest.mark.parametrize("ending", ["", "\nEND", "\nPRESS TO Mercia\nHello\nEND PRESS"])
def test_press_with_no_end_marker_never_sends_orders_out(saxons, ending):
    receipt = saxons.ask("Scotland", f"PRESS TO Wales\nShall we talk?\n{ORDER}{ending}")
    assert "This message was not sent" in receipt.text
    assert len(saxons.mails("Wales")) == 1
    assert saxons.orders() == [ORDER]


@pytest.mark.parametrize(
    "press", ["PRESS TO Wales: Shall we\ntalk?", "PRESS TO Wales\nShall we\ntalk?\nEND"]
)
def test_short_press_needs_no_end_marker(saxons, press):
    saxons.ask("Scotland", f"{press}\n{ORDER}")
    assert "| Shall we\n| talk?\n\n" in saxons.last("Wales").text
    assert saxons.orders() == [ORDER]


def test_a_broadcast_reaches_everybody_and_the_record(saxons):
    saxons.write("Scotland", "BROADCAST: Peace to all.")
    assert (
        sum("| Peace to all." in mail.text and "Broadcast" in mail.subject for mail in saxons.run())
        == 8
    )
    assert "Scotland wrote to all:\n| Peace to all." in saxons.play()[-1].text


def test_a_question_is_passed_to_the_gm_without_the_orders_below_it(saxons):
    saxons.ask("Scotland", f"GM: May I swap my fleet\nfor a dragon?\n{ORDER}")
    assert "| May I swap my fleet\n| for a dragon?\n\n" in saxons.last(GM).text
    assert saxons.orders() == [ORDER]


def test_rolls_are_numbered_sent_to_all_and_checkable_with_the_phases_seed(saxons):
    saxons.ask("Wales", "ROLL 3d6+1, d100 for the ambush")
    announced = saxons.last("Mercia").text
    saxons.ask("Wales", "SHUFFLE hill, wood, marsh")
    assert "Roll 2, by Wales. Shuffled hill, wood, marsh into: " in saxons.last("Mercia").text
    result = saxons.play()[-1].text
    seed = re.search(r"Seed of S651M:\n(\w+)", result)[1].encode()
    a, b, c, d = (
        1 + int(hmac.new(seed, f"roll/1/{n}".encode(), hashlib.sha256).hexdigest(), 16) % sides
        for n, sides in enumerate([6, 6, 6, 100], start=1)
    )
    sums = f"3d6+1: {a} + {b} + {c} + 1 = {a + b + c + 1}; 1d100: {d}."
    told = f"Roll 1, by Wales for the ambush. {sums}"
    assert told in announced
    assert told in result
    assert "6 rolls" in saxons.judge("verify", "saxons")


@pytest.mark.parametrize(
    ("dice", "limit"),
    [("101d6", "1 to 100 dice"), ("0d6", "1 to 100 dice"), ("d1", "2 to 1,000,000 sides")],
)
def test_impossible_dice_are_refused_and_nobody_else_hears(saxons, dice, limit):
    saxons.write("Wales", f"ROLL {dice}")
    (receipt,) = saxons.run()
    assert limit in receipt.text


def test_a_draw_needs_every_vote(saxons):
    saxons.all_say("VOTE DRAW", but=["Wales"])
    saxons.ask("Mercia", "VOTE NONE")
    saxons.ask("Wales", "vote for a draw")
    assert saxons.show()["outcome"] is None
    saxons.ask("Mercia", "VOTE DRAW")
    assert saxons.show()["outcome"]["winners"] == list(KINGDOMS)
    assert "Seed of the hidden dice" in saxons.last("Wales").text
    assert "This campaign is over" in saxons.ask("Scotland", ORDER).text
    saxons.judge("verify", "saxons")


def test_the_others_can_concede_to_one_seat_but_votes_lapse_with_the_season(saxons):
    saxons.all_say("VOTE CONCEDE TO Wales", but=["Wales", "Mercia"])
    saxons.play()
    saxons.ask("Mercia", "VOTE CONCEDE TO Wales")
    assert saxons.show()["outcome"] is None
    saxons.all_say("VOTE CONCEDE TO Wales", but=["Wales", "Mercia"])
    assert saxons.show()["outcome"]["winners"] == ["Wales"]


def test_a_second_address_that_agrees_gets_a_handover_and_can_order(saxons):
    saxons.ask("Scotland", "ADDRESS ADD Work@Example.test")
    saxons.play()
    (invitation,) = saxons.mails("work")
    saxons.ask("work", "JOIN saxons", to=invitation)
    pack = next(mail for mail in saxons.mails("work") if "You now play this seat" in mail.subject)
    saxons.ask("work", f"{ORDER}\nADDRESS REMOVE scotland@example.test", to=pack)
    assert saxons.orders() == [ORDER]
    assert "only address" in saxons.ask("work", "ADDRESS REMOVE work@example.test", to=pack).text


def test_a_changed_address_takes_over_only_once_it_has_replied(saxons):
    saxons.ask("Scotland", "ADDRESS CHANGE new@example.test")
    assert address("Scotland") in [mail.to for mail in saxons.play()]
    saxons.ask("new", "JOIN saxons")
    assert {address("Scotland"), address("new")} & {m.to for m in saxons.play()} == {address("new")}


def test_nobody_can_draw_a_rival_into_his_own_seat(saxons):
    assert "plays another seat" in saxons.ask("Wales", "ADDRESS ADD scotland@example.test").text
    saxons.write("Scotland", ORDER)
    assert [mail.to for mail in saxons.run()] == [address("Scotland")]


def test_players_join_by_mail_and_the_dice_deal_contested_seats(club):
    assert "waiting for 6 more players" in club.judge(
        "new", "saxons", "--game=heptarchy", "--player=Wales=w@example.test", "--seed=1"
    )
    club.run()
    wishes = ["AS Mercia, Anglia", "PREFER mercia or anglia", "AS Wales, Ireland", "", "", ""]
    for number, wish in enumerate(wishes):
        question = club.ask(f"p{number}", f"JOIN Saxons {wish}", to=None)
        assert "saxons" not in question.raw.decode().lower()
        assert club.phase == "setup"
        club.ask(f"p{number}", "CONFIRM")
    seats = [
        next(m.subject for m in club.mails(f"p{n}") if "Welcome" in m.subject)
        .split()[1]
        .rstrip(":")
        for n in range(6)
    ]
    assert sorted(seats) == list(KINGDOMS[:6])
    assert "The dice dealt" in club.last("w").text
    club.judge("verify", "saxons")


def test_a_wish_that_nobody_else_can_take_first_is_granted(new_club):
    club = new_club(trust="address")
    club.judge("new", "saxons", "--game=heptarchy")
    assert 'Did you mean "Mercia"?' in club.ask("one", "JOIN saxons AS Mersia", to=None).text
    club.ask("one", "JOIN saxons AS Mercia", to=None)
    club.judge("start", "saxons")
    club.run()
    assert "Mercia: Welcome" in club.last("one").subject
    assert club.show()["waiting_for"] == ["Mercia"]


def test_a_watcher_gets_the_public_results_until_he_leaves(new_club):
    club = new_club(trust="address").start()
    assert "No campaign called" in club.ask(STRANGER, "WATCH normans", to=None).text
    club.ask(STRANGER, "WATCH saxons", to=None)
    assert "hold no seat" in club.ask(STRANGER, "BROADCAST: Boo").text
    club.play(Scotland=ORDER)
    assert f"| {ORDER}: arrives." in club.last(STRANGER).text
    club.ask(STRANGER, "RESIGN")
    assert STRANGER not in [mail.to for mail in club.play()]


def miss_a_deadline(club, seat):
    club.all_say("READY", but=[seat])
    return club.run(days=8)


def test_after_two_silent_phases_a_caretaker_plays_and_a_reserve_is_invited(new_club):
    club = new_club(trust="address").start()
    for reserve in ("first", "second"):
        assert "you are a reserve" in club.ask(reserve, "JOIN saxons", to=None).text
    assert not any("caretaker" in mail.subject for mail in miss_a_deadline(club, "Wales"))
    sent = miss_a_deadline(club, "Wales")
    assert sum("A caretaker plays Wales" in mail.subject for mail in sent) == 10
    assert [mail.to for mail in sent if "take over Wales" in mail.subject] == [address("first")]
    assert "REPLACE Wales WITH" in club.last(GM).text

    units = club.units("Wales")
    club.all_say("READY")
    club.run(hours=1)
    assert club.phase.startswith(("F652", "S652B"))
    assert club.units("Wales") != units

    assert address("second") in [m.to for m in club.run(days=4) if "take over Wales" in m.subject]
    club.ask("second", "JOIN saxons")
    (pack,) = (mail for mail in club.mails("second") if "You now play" in mail.subject)
    assert all(part in pack.text for part in ("THE GAME", "WHAT HAPPENED", "Wales (you)"))
    assert "you are a reserve" in club.ask("first", "JOIN saxons").text
    assert "given to another player" in club.last("Wales").subject


def test_a_player_who_comes_back_takes_his_seat_from_the_caretaker(saxons):
    for _ in range(2):
        miss_a_deadline(saxons, "Wales")
    saxons.ask("Wales", "A Cardiff - Gwent")
    assert "Wales is back" in saxons.last("Mercia").subject
    saxons.play()
    assert saxons.units("Wales") == ["A Gwent", "A Llandudno", "F Swansea"]


def test_resigning_hands_the_seat_to_a_caretaker_at_once(saxons):
    assert "You have left Wales" in saxons.ask("Wales", "RESIGN").text
    assert "has resigned" in saxons.last("Mercia").text
    assert "Wales" not in saxons.show()["waiting_for"]
    assert address("Wales") not in [mail.to for mail in saxons.play()]


@pytest.mark.parametrize(
    "text", ["PRESS TO Mercia: I may as well\nresign.", "I may as well\nresign."]
)
def test_the_last_word_of_a_wrapped_sentence_resigns_nobody(saxons, text):
    saxons.ask("Wales", text)
    assert "Wales" in saxons.show()["waiting_for"]


@pytest.mark.parametrize(
    "rest",
    [
        f"{ORDER}\nPRESS Mercia\nLet us stab Wales\nEND PRESS",
        "My orders:\nStab Wales with all I have",
    ],
)
def test_what_follows_short_press_does_not_go_with_it(saxons, rest):
    saxons.ask("Scotland", f"PRESS TO Wales: Peace?\n{rest}")
    assert "everybody" not in saxons.last("Wales").text
    assert "to Wales:\n| Peace?\n\n" in saxons.last("Wales").text


def test_one_sender_can_cause_only_so_much_mail_and_can_still_order(saxons):
    saxons.write("Scotland", "BROADCAST: Hear me!\n" * 39 + ORDER)
    sent = saxons.run()
    assert (len(sent), saxons.orders()) == (121, [ORDER])
    assert "Send this again tomorrow" in sent[-1].text


def test_a_vote_carries_when_the_last_who_had_not_voted_resigns(saxons):
    saxons.all_say("VOTE DRAW", but=["Wales"])
    saxons.ask("Wales", "RESIGN")
    assert "a draw" in saxons.show()["outcome"]["reason"]


def test_the_gm_has_a_day_to_bar_a_stranger_who_asks_for_a_vacant_seat(new_club):
    club = new_club(trust="address").start()
    club.ask("Wales", "RESIGN")
    club.ask(STRANGER, "JOIN saxons\nJOIN saxons", to=None)
    club.run(hours=20)
    club.ask(GM, f"DISMISS {STRANGER}")
    assert "No campaign called" in club.ask(STRANGER, "JOIN saxons", to=None).text
    club.ask("friend", "JOIN saxons", to=None)
    assert [m.to for m in club.run(days=2) if "take over" in m.subject] == [address("friend")]


def test_help_uses_the_names_of_the_readers_own_campaign(club):
    club.start(name="andes", game="alto-peru", seats=("Royalists", "Patriots"))
    text = club.ask("Royalists", "HELP").text
    assert all(each in text for each in ("PRESS TO Patriots:", "GAME andes", "SEAT Royalists"))


def test_a_newcomer_may_apply_in_the_subject_and_confirms_only_once(club):
    club.judge("new", "roses", "--game=kingmaker")
    question = club.ask(STRANGER, "Hello!", to=None, subject="Join roses")
    assert "asks to join or watch a campaign" in question.text
    assert "What shall I call you?" in club.ask(STRANGER, "CONFIRM").text
    assert "You are in roses" in club.ask(STRANGER, "JOIN roses AS Dan").text


def test_a_stranger_is_told_how_to_join_and_gets_no_token(club):
    answer = club.ask(STRANGER, "Hi, I would like to play", to=None)
    assert ("says JOIN" in answer.text, b"ref-" in answer.raw) == (True, False)


def test_a_made_up_campaign_is_not_repeated_to_a_stranger(club):
    assert "buy-pills" not in club.ask(STRANGER, "JOIN buy-pills", to=None).text


def test_a_players_slip_is_not_mended_into_one_of_the_gms_commands(saxons):
    assert "Send RULES" in saxons.ask("Wales", "DISCRAD 12").text
    assert 'looks like "DISCARD 12"' in saxons.ask(GM, "DISCRAD 12").text

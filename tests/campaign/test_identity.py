"""Nobody orders for a rival, and no real player is turned away without a word."""

import stat

from judge.campaign.letters import limits
from tests.club import GM, KINGDOMS, STRANGER, address

ORDER = "A Edinburgh - Tayside"


def test_a_letter_without_proof_is_held_until_the_player_confirms_it(saxons):
    question = saxons.ask("Scotland", ORDER, to=None)
    assert f"| {ORDER}" in question.text
    assert saxons.orders() == []
    saxons.ask("Scotland", "What is this?", to=question)
    assert saxons.orders() == []
    saxons.write("Scotland", "Confirm", to=question)
    (receipt,) = saxons.run()
    assert "moves to Tayside" in receipt.text
    assert saxons.orders() == [ORDER]


def test_confirm_releases_only_the_letter_that_it_answers(saxons):
    welcome = saxons.last("Scotland")
    saxons.ask("Scotland", "F Glasgow - Argyll", to=None)
    genuine = saxons.ask("Scotland", ORDER, to=None)
    assert "Which letter?" in saxons.ask("Scotland", "CONFIRM", to=welcome).text
    saxons.ask("Scotland", "CONFIRM", to=genuine)
    assert saxons.orders() == [ORDER]


def test_a_rival_cannot_confirm_his_forgery_nor_use_his_own_token(saxons):
    saxons.write("Scotland", ORDER, to=saxons.last("Ireland"))
    (question,) = saxons.run()
    assert question.to == address("Scotland")
    saxons.write("Scotland", "CONFIRM 1", to=None)
    assert "No letter of yours" in saxons.ask("Ireland", "CONFIRM 1").text
    assert "You have no seat" in saxons.ask("Ireland", f"SEAT Scotland\n{ORDER}").text
    assert saxons.orders() == []


def test_a_confirmed_letter_counts_as_of_its_first_arrival(saxons):
    welcome = saxons.last("Scotland")
    question = saxons.ask("Scotland", f"{ORDER}\nF Glasgow - Argyll", to=None)
    saxons.ask("Scotland", "A Edinburgh - Northumberland", to=welcome)
    saxons.now = saxons.deadline.replace(day=20)
    saxons.write("Scotland", "CONFIRM", to=question)
    saxons.run()
    assert saxons.units("Scotland") == ["A Northumberland", "F Aberdeen", "F Argyll"]


def test_the_marker_line_is_proof_when_the_mail_program_drops_the_headers(saxons):
    marker = saxons.last("Scotland").text.splitlines()[0]
    saxons.ask("Scotland", f"{ORDER}\n> {marker}", to=None)
    assert saxons.orders() == [ORDER]


def test_with_trust_in_addresses_the_sender_is_enough(new_club):
    club = new_club(trust="address").start()
    club.ask("Scotland", ORDER, to=None)
    assert club.orders() == [ORDER]


def test_a_password_set_in_a_reply_proves_later_letters_and_is_kept_nowhere(saxons):
    assert "Your password is set" in saxons.ask("Scotland", "PASSWORD Haggis#4;ever").text
    assert "confirm" in saxons.ask("Scotland", f"PASSWORD Neeps4ever\n{ORDER}", to=None).subject
    saxons.ask("Scotland", "PASSWROD Haggis#4;ever", to=None)
    saxons.ask(
        "Scotland", f"PRESS TO Wales\nHello\npassword: haggis#4;ever\nEND PRESS\n{ORDER}", to=None
    )
    assert saxons.orders() == [ORDER]
    for file in (each for each in (saxons.path / "state").rglob("*") if each.is_file()):
        assert b"aggis" not in file.read_bytes(), file


def test_a_forger_cannot_set_a_password_and_a_player_can_change_his(saxons):
    saxons.ask("Scotland", "PASSWORD forged-one", to=None)
    saxons.ask("Scotland", f"PASSWORD forged-one\n{ORDER}", to=None)
    assert saxons.orders() == []
    saxons.ask("Scotland", "PASSWORD first-one")
    assert "not your password" in saxons.ask("Scotland", "PASSWORD second-one").text
    saxons.ask("Scotland", "NEW PASSWORD second-one")
    saxons.ask("Scotland", f"PASSWORD second-one\n{ORDER}", to=None)
    assert saxons.orders() == [ORDER]


def test_dmarc_counts_only_from_the_named_server_and_a_fail_overrides_a_token(real_club):
    real_club.reconfigure("[imap]\n", '[imap]\nauthserv_id = "mx.example.test"\n')
    club = real_club.start()

    def verdict(server, result):
        return {"Authentication-Results": f"{server}; dmarc={result} header.from=example.test"}

    club.ask("Scotland", ORDER, to=None, headers=verdict("mx.elsewhere.test", "pass"))
    held = club.ask("Scotland", ORDER, headers=verdict("mx.example.test", "fail"))
    assert "could not verify" in held.text
    assert club.orders() == []
    club.ask("Scotland", ORDER, to=None, headers=verdict("mx.example.test", "pass"))
    assert club.orders() == [ORDER]


def test_any_member_of_a_team_may_order_and_all_get_the_receipt(club):
    club.start(Scotland=["north", "south"])
    club.write("south", ORDER)
    assert sorted(mail.to for mail in club.run()) == [address("north"), address("south")]
    assert club.orders() == [ORDER]


def test_a_teammate_who_confirms_a_letter_does_not_get_the_powers_of_its_sender(club):
    club.start(Scotland=["gm", "mate"])
    club.write("gm", "PAUSE\nADDRESS CHANGE mate2@example.test", to=None)
    club.run()
    club.write("mate", "CONFIRM")
    assert all("Only the GM" in mail.text and "Only the player" in mail.text for mail in club.run())


def test_a_player_in_two_campaigns_is_understood_by_token_subject_or_game_line(new_club):
    club = new_club(trust="address").start(name="north")
    north = club.last("Scotland")
    club.start(name="south")
    unclear = club.ask("Scotland", ORDER, to=None)
    assert "GAME north or GAME south" in unclear.text
    club.ask("Scotland", "F Glasgow - Argyll", to=north, subject="Hello")
    club.ask("Scotland", "F Aberdeen - Tayside", to=None, subject="My orders for North")
    club.ask("Scotland", f"game south\n{ORDER}", to=None)
    assert club.orders() == [ORDER]
    club.name = "north"
    assert club.orders() == ["F Glasgow - Argyll", "F Aberdeen - Tayside"]


def test_a_game_line_that_contradicts_the_mail_answered_is_queried(club):
    club.start(name="north")
    north = club.last("Scotland")
    club.start(name="south")
    question = club.ask("Scotland", f"GAME south\n{ORDER}", to=north)
    assert "It says GAME south, but it answers a mail about north" in question.text
    assert club.orders() == []
    club.ask("Scotland", "CONFIRM")
    assert club.orders() == [ORDER]


def test_a_player_with_two_seats_is_understood_by_token_or_seat_line(new_club):
    club = new_club(trust="address").start(Scotland=["both"], Wales=["both"])
    scotland, _ = club.mails("both")
    assert "SEAT Scotland or SEAT Wales" in club.ask("both", ORDER, to=None).text
    club.ask("both", ORDER, to=scotland)
    club.ask("both", "SEAT wales\nA Cardiff - Gwent", to=None)
    assert (club.orders(), club.orders("Wales")) == ([ORDER], ["A Cardiff - Gwent"])


def test_orders_that_answer_a_closed_phase_are_held_but_a_question_is_answered(saxons):
    welcome = saxons.last("Scotland")
    saxons.play()
    assert "FALL 651" in saxons.ask("Scotland", "STATUS", to=welcome).text
    assert "confirm" in saxons.ask("Scotland", "ADDRESS ADD x@example.test", to=welcome).subject
    question = saxons.ask("Scotland", ORDER, to=welcome)
    assert "seems to be for Spring 651, which has closed" in question.text
    assert saxons.orders() == []
    saxons.ask("Scotland", "CONFIRM")
    assert saxons.orders() == [ORDER]


def test_orders_that_arrived_before_the_phase_opened_are_held(new_club):
    club = new_club(trust="address").start()
    earlier = club.now
    club.run(hours=1)
    club.play()
    question = club.ask("Scotland", ORDER, to=None, arrived=earlier, written=earlier)
    assert "seems to be for Spring 651" in question.text
    assert club.orders() == []


def test_a_letter_confirmed_after_its_phase_has_closed_is_asked_about_again(saxons):
    question = saxons.ask("Scotland", ORDER, to=None)
    saxons.play()
    assert "To use it for Fall 651" in saxons.ask("Scotland", "CONFIRM", to=question).text
    assert saxons.orders() == []


def test_a_token_of_a_closed_phase_stops_being_proof(club):
    welcome = club.start("deadline=none").last("Scotland")
    club.run(days=61)
    assert "Receipt" in club.ask("Scotland", "STATUS", to=welcome).subject
    club.play()
    assert "confirm" in club.ask("Scotland", "PRESS TO Wales: War!", to=welcome).subject


def test_a_reply_from_an_unknown_address_is_put_to_the_seat_and_tells_the_sender_nothing(saxons):
    saxons.write(STRANGER, ORDER, to=saxons.last("Scotland"))
    (question,) = saxons.run()
    assert (question.to, saxons.orders()) == (address("Scotland"), [])
    saxons.write("Scotland", "CONFIRM")
    assert [mail.to for mail in saxons.run()] == [address("Scotland")]
    assert saxons.orders() == [ORDER]


def test_strangers_learn_nothing_and_cause_little_mail(saxons):
    for number in range(30):
        saxons.write(f"spam{number % 15}", f"GAME saxons\nSTATUS\n{ORDER}", to=None)
    sent = saxons.run()
    assert len(sent) == limits.MOST_ANSWERS_TO_STRANGERS + 1
    for mail in (each for each in sent if each.to != GM):
        assert not any(word in mail.raw.decode() for word in ("saxons", "ref-", *KINGDOMS))


def test_a_flood_of_forgeries_neither_floods_the_player_nor_locks_him_out(saxons):
    welcome = saxons.last("Scotland")
    for number in range(25):
        saxons.write("Scotland", f"Forgery {number}", to=None)
    sent = [mail.to for mail in saxons.run()]
    assert (sent.count(address("Scotland")), sent.count(GM)) == (
        limits.MOST_UNPROVEN_LETTERS,
        1,
    )
    saxons.ask("Scotland", ORDER, to=welcome)
    assert saxons.orders() == [ORDER]


def test_an_unmarked_automatic_reply_is_not_answered_for_ever(saxons):
    for _ in range(limits.MOST_EMPTY_RECEIPTS + 3):
        saxons.write("Scotland", "I am out of the office.")
        saxons.run()
    assert len(saxons.mails("Scotland")) == 1 + limits.MOST_EMPTY_RECEIPTS


def test_letters_past_the_daily_limit_are_refused_with_one_notice(saxons, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LETTERS", 2)
    for text in ("STATUS", "STATUS", ORDER, ORDER):
        saxons.write("Scotland", text)
    notices = [mail.to for mail in saxons.run() if "Too many letters" in mail.subject]
    assert (notices, saxons.orders()) == ([address("Scotland"), GM], [])
    saxons.run(hours=25)
    saxons.ask("Scotland", ORDER)
    assert saxons.orders() == [ORDER]


def test_the_database_and_the_mail_are_readable_by_their_owner_alone(saxons):
    saxons.judge("backup")
    files = [each for each in (saxons.path / "state").rglob("*") if each.is_file()]
    assert {each.suffix for each in files} >= {".db", ".eml"}
    private = [each for each in files if "archive" not in each.parts]
    assert {stat.S_IMODE(each.stat().st_mode) for each in private} == {0o600}


def test_a_held_letter_keeps_the_phase_from_being_played_early_and_is_not_forgotten(saxons):
    saxons.all_say("READY", but=["Wales"])
    saxons.ask("Scotland", "F Glasgow H\nF Aberdeen H\nA Edinburgh H")
    saxons.ask("Scotland", ORDER, to=None)
    saxons.ask("Wales", "READY")
    (reminder,) = saxons.run(days=6)
    assert "Letter 8 is held until" in reminder.text


def test_a_letter_too_long_to_quote_cannot_be_confirmed(saxons):
    question = saxons.ask("Scotland", "Chatter, and yet more of it.\n" * 1000 + ORDER, to=None)
    assert "cannot be confirmed" in question.text
    saxons.ask("Scotland", "CONFIRM")
    assert saxons.orders() == []


def test_another_judges_password_is_not_repeated(saxons):
    receipt = saxons.ask("Scotland", f"SIGNON Ssaxons haggis\n{ORDER}\nSIGNOFF")
    assert ("haggis" in receipt.text, saxons.orders()) == (False, [ORDER])

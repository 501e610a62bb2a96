"""The GM's desk, by mail and at the terminal."""

import re
from datetime import timedelta

import pytest

from tests.club import GM, KINGDOMS, address

ORDER = "A Edinburgh - Tayside"


def told(mails, text):
    return {mail.to for mail in mails if text in mail.text}


EVERYBODY = {GM, *map(address, KINGDOMS)}


@pytest.fixture(params=["by mail", "at the terminal"])
def gm(request, saxons):
    """Gives a command, and returns the mail that follows."""

    def command(line):
        if request.param == "by mail":
            saxons.write(GM, line)
        else:
            keyword, *rest = line.split()
            saxons.judge(keyword.lower(), "saxons", *rest)
        return saxons.run()

    return command


@pytest.mark.parametrize(
    "line",
    [
        "EXTEND 3 days",
        "PAUSE",
        "RUN S651M",
        "FOR Wales: A Cardiff H",
        "UNDO S651M",
        "SET grace = none",
        "RELEASE 1",
    ],
)
def test_a_player_cannot_give_the_gms_commands(saxons, line):
    saxons.write("Scotland", line)
    (receipt,) = saxons.run()
    assert "Only the GM can do that" in receipt.text


def test_a_letter_in_the_gms_name_needs_proof_like_any_other(saxons):
    saxons.write(GM, "FINISH WINNER Wales", to=None)
    (question,) = saxons.run()
    assert ("confirm" in question.subject, saxons.show()["outcome"]) == (True, None)


@pytest.mark.parametrize("how", ["3 days", "TO 16 January", "until Thursday 16 January 12:01"])
def test_an_extension_is_announced_and_goes_on_the_record(saxons, gm, how):
    deed = "The GM moved the deadline of Spring 651 to Thursday 16 January 2087, 12:01 GMT."
    assert told(gm(f"EXTEND {how}"), deed) == EVERYBODY
    assert saxons.deadline.day == 16
    assert told(saxons.play(), deed) == EVERYBODY


def test_a_paused_campaign_takes_orders_plays_nothing_and_resumes_with_a_full_deadline(saxons, gm):
    gm("PAUSE")
    assert "The campaign is paused" in saxons.ask("Scotland", ORDER).text
    (digest,) = saxons.run(days=30)
    assert "paused for over two weeks" in digest.text
    assert told(gm("RESUME"), "going again") == EVERYBODY
    assert saxons.phase == "S651M"
    assert saxons.deadline - saxons.now > timedelta(days=6, hours=23)


def test_run_must_name_the_open_phase_so_that_a_repeat_plays_nothing(saxons):
    saxons.write(GM, "RUN S651M")
    saxons.write("Scotland", ORDER)
    assert told(saxons.run(), "The GM had Spring 651 played") == EVERYBODY
    assert "A Tayside" in saxons.units("Scotland")
    assert "send RUN F651M" in saxons.ask(GM, "RUN S651M").text
    assert saxons.phase == "F651M"


def test_a_replacement_gets_a_handover_and_the_old_player_loses_the_seat(saxons, gm):
    saxons.ask("Scotland", ORDER)
    old = saxons.last("Scotland")
    gm("REPLACE Scotland WITH new@example.test")
    assert f"Your orders on file\n| {ORDER}" in saxons.mails("new")[0].text
    saxons.write("Scotland", "A Edinburgh - Glasgow", to=old)
    saxons.run()
    assert saxons.orders() == [ORDER]


def test_the_gm_can_order_for_a_seat_without_seeing_or_publishing_its_orders(saxons):
    saxons.ask("Scotland", "F Aberdeen - Norwegian Sea")
    saxons.write(GM, f"FOR Scotland: {ORDER}\nFOR Scotland: F Glasgow H")
    sent = saxons.run()
    assert told(sent, "gave orders on behalf of Scotland") == EVERYBODY
    assert (told(sent, ORDER), told(sent, "Norwegian")) == ({GM, address("Scotland")}, set())
    assert saxons.orders() == ["F Aberdeen - Norwegian Sea", ORDER, "F Glasgow STAND"]
    assert "Nothing was done" in saxons.ask(GM, "FOR Scotland: A Edinburgh - London").text


def test_the_gm_can_release_or_discard_a_held_letter(saxons, gm):
    saxons.ask("Scotland", ORDER, to=None)
    saxons.ask("Scotland", "F Glasgow H", to=None)
    assert told(gm("RELEASE 1"), "released letter 1, from Scotland") == EVERYBODY
    gm("DISCARD 2")
    assert "No letter of yours" in saxons.ask("Scotland", "CONFIRM 2").text
    assert saxons.orders() == [ORDER]


def test_a_deputy_may_do_all_but_name_a_deputy_and_only_in_his_campaign(saxons, gm):
    gm("DEPUTY helper@example.test")
    saxons.start(name="other")
    assert "The deputy paused" in saxons.ask("helper", "PAUSE").text
    assert "Only the GM" in saxons.ask("helper", "DEPUTY wales@example.test").text
    assert "no campaign called" in saxons.ask("helper", "GAME other\nPAUSE").text


def test_the_gm_can_end_the_campaign_which_reveals_the_last_seed(saxons, gm):
    assert told(gm("FINISH WINNER Wales and Mercia"), "Seed of S651M:") == EVERYBODY
    assert saxons.show()["outcome"] == {"winners": ["Wales", "Mercia"], "reason": "ended by the GM"}
    saxons.judge("verify", "saxons")


def test_an_option_changes_from_the_next_phase_on(saxons, gm):
    gm("SET deadline = 3 days")
    gm("SET rotate yes")
    assert saxons.deadline.day == 13
    saxons.play()
    assert saxons.deadline == saxons.now + timedelta(days=3)
    assert "one at a time: Cornubia, Ireland" in saxons.last("Wales").text
    saxons.judge("verify", "saxons")


def test_a_wrong_option_is_refused_with_what_was_expected(saxons):
    assert 'Did you mean "rotate"?' in saxons.ask(GM, "SET rotat = yes").text
    assert '"dice" or "table" was expected' in saxons.judge(
        "set", "saxons", "battles=cards", code=1
    )


def test_the_position_can_be_edited_and_orders_that_no_longer_fit_are_reported(saxons, gm):
    saxons.ask("Scotland", f"{ORDER}\nF Glasgow H")
    sent = gm("EDIT Scotland: UNITS REMOVE A Edinburgh; units Wales ADD a gwent")
    assert told(sent, "The GM edited the position") == EVERYBODY
    assert told(sent, f"when they fit:\n| {ORDER}") == {address("Scotland")}
    assert (saxons.orders(), "A Gwent" in saxons.units("Wales")) == (["F Glasgow STAND"], True)
    saxons.play()
    saxons.judge("verify", "saxons")


def test_two_edits_of_one_entry_are_announced_as_one_change(gm):
    sent = gm("EDIT Wales: UNITS REMOVE A Cardiff; Wales: UNITS ADD A Gwent")
    change = "was A Cardiff, A Llandudno, F Swansea, and is now A Llandudno, F Swansea, A Gwent."
    assert told(sent, change) == EVERYBODY


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("Wales: UNITS ADD F York", "no fleet can stand there"),
        ("Wales: UNITS ADD A London", "too many units"),
        ("Atlantis: GOLD 5", "The entries include: phase, units Anglia"),
        ("Wales ADD A Gwent", "Which do you mean"),
        ("Wales: UNITS A Gwent", "Say ADD, REMOVE, SET or NONE"),
        ("gold ADD Wales = 5", "name the table that gets the new entry"),
        ("units ADD Wales = A Gwent", "is there already"),
        ("units ADD Wales: ships = 2", "has a value, and no entries"),
        ("units ADD Atlantis = 2", "not be a legal position"),
        ("phase F651M", "cannot change the phase"),
    ],
)
def test_an_impossible_edit_is_refused_with_the_reason(saxons, edit, reason):
    before = saxons.show()
    assert reason in saxons.judge("edit", "saxons", edit, code=1)
    assert saxons.show() == before


def rolls(mail):
    return re.findall(r"battle/\S+ d6 = \d", mail.text)


def test_a_correction_replays_the_phase_with_the_same_dice_and_says_what_changed(club):
    club.start("battles=dice", seed=None)
    result = club.play(
        Anglia="A Oxford - Cotswold\nRETREAT Cotswold TO Oxford",
        Cornubia="A Bristol - Cotswold\nRETREAT Cotswold TO Bristol",
        Scotland=ORDER,
    )[-1]
    club.ask("Wales", "A Cardiff - Gwent")
    club.ask(GM, "CORRECT Scotland: A Edinburgh - Northumberland")
    mail = club.last("Wales")
    assert "Corrected result of Spring 651" in mail.subject
    assert (
        f"No longer so\n| {ORDER}: arrives.\n\nNow so\n| A Edinburgh - Northumberland" in mail.text
    )
    assert rolls(mail) == rolls(result) != []
    assert re.search(r"Commitment for F651M:\n(\w+)", result.text)[1] not in mail.text
    assert "Seed of F651M:" in mail.text
    assert ("A Northumberland" in club.units("Scotland"), club.orders("Wales")) == (
        True,
        ["A Cardiff - Gwent"],
    )
    club.judge("verify", "saxons")


def test_a_battles_report_can_be_corrected(saxons, gm):
    saxons.play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    saxons.play(Anglia="BATTLE Cotswold WINNER Anglia")
    gm("CORRECT BATTLE Cotswold WINNER Cornubia")
    assert saxons.show()["position"]["dislodged"] == {"Anglia": ["A Cotswold"]}
    assert "nothing would change" in saxons.ask(GM, "CORRECT BATTLE Cotswold WINNER Cornubia").text
    saxons.judge("verify", "saxons")


def test_undo_reopens_the_phase_under_a_new_seed_with_its_orders_on_file(saxons, gm):
    first = re.search(r"Commitment for S651M:\n(\w+)", saxons.last("Wales").text)[1]
    saxons.all_say("READY")
    saxons.play(Scotland=f"{ORDER}\nF Glasgow H\nF Aberdeen H")
    saxons.play()
    gm("UNDO F651M")
    assert told(gm("UNDO S651M"), "The GM undid Spring 651") == EVERYBODY
    assert re.search(r"Commitment for S651M:\n(\w+)", saxons.last("Wales").text)[1] != first
    assert ("A Edinburgh" in saxons.units("Scotland"), saxons.orders()[0]) == (True, ORDER)
    saxons.all_say("READY", but=["Scotland"])
    saxons.run(hours=5)
    assert saxons.phase == "S651M"
    assert "No phase has been played" in saxons.ask(GM, "UNDO S651M").text
    saxons.play()
    saxons.judge("verify", "saxons")


def test_a_gm_who_plays_cannot_look_at_a_rivals_orders_in_secret(club):
    club.start(Wales=["gm"])
    club.orders("Wales")
    assert club.run() == []
    for look in (
        ["orders", "saxons", "--seat", "Scotland"],
        ["check", "saxons", "Scotland", "-"],
        ["submit", "saxons", "Scotland", "-"],
        ["adjudicate", "saxons", "--dry-run"],
    ):
        club.judge(*look, input=ORDER)
        assert len(told(club.run(), "The GM, who plays Wales, ")) == 7


def test_a_dry_run_uses_throw_away_dice_and_changes_nothing(club):
    club.start("battles=dice")
    club.judge("submit", "saxons", "Anglia", "-", input="A Oxford - Cotswold")
    club.judge("submit", "saxons", "Cornubia", "-", input="A Bristol - Cotswold")
    club.run()
    before = club.show()
    assert len({club.judge("adjudicate", "saxons", "--dry-run") for _ in range(10)}) > 1
    assert (club.show(), club.run()) == (before, [])


def test_the_gm_gets_one_digest_for_all_his_campaigns(club):
    club.start(name="north").start(name="south")
    (digest,) = (mail for mail in club.run(days=9) if "holding up" in mail.subject)
    assert (digest.to, digest.subject) == (GM, "What is holding up north and south")
    assert "GAME north or GAME south" in club.ask(GM, "RUN S651M", to=digest).text
    assert "north: Spring 651; waiting for" in club.ask(GM, "STATUS", to=digest).text
    club.ask(GM, "GAME south\nRUN S651M", to=digest)
    assert club.phase == "F651M"


def test_a_gm_who_holds_no_seat_is_told_why_he_was_refused_and_nobody_else_is(saxons):
    saxons.write(GM, "FOR Scotland: CANCEL Tayside")
    (receipt,) = saxons.run()
    assert (receipt.to, "Nothing was done" in receipt.text) == (GM, True)


def test_a_check_rolls_no_dice(saxons):
    output = saxons.judge("check", "saxons", "Wales", "-", input="ROLL 3d100")
    assert ("carries out none" in output, "Roll 1" in output) == (True, False)


def test_a_player_is_told_of_orders_that_a_correction_takes_off_his_sheet(saxons):
    saxons.play(Anglia="A Oxford - Cotswold")
    saxons.ask("Wales", "A Cardiff - Gwent")
    saxons.ask(GM, "CORRECT Cornubia: A Bristol - Cotswold")
    assert "when they fit:\n| A Cardiff - Gwent" in saxons.last("Wales").text


def test_an_ending_by_the_gm_can_be_undone_and_is_not_undone_by_a_correction(saxons):
    saxons.play()
    saxons.ask("Scotland", ORDER)
    saxons.ask(GM, "FINISH")
    assert "send UNDO F651M" in saxons.ask(GM, f"CORRECT Scotland: {ORDER}").text
    saxons.ask(GM, "UNDO F651M")
    assert (saxons.phase, saxons.show()["outcome"], saxons.orders()) == ("F651M", None, [ORDER])
    saxons.judge("verify", "saxons")
    saxons.judge("verify", saxons.path / "state/archive/saxons/record.json")


def test_a_player_who_comes_in_at_the_last_moment_is_given_time(saxons):
    saxons.all_say("READY", but=["Wales"])
    saxons.run(days=7, hours=22)
    saxons.ask(GM, "REPLACE Wales WITH new@example.test")
    assert saxons.deadline == saxons.now + timedelta(days=2)


def test_the_gm_can_fill_a_seat_before_the_start(club):
    club.judge(
        "new", "saxons", "--game=alto-peru", "--player=Patriots=p@example.test", "--option=maps=no"
    )
    club.judge("replace", "saxons", "royalists", "WITH", "r@example.test")
    assert club.phase == "B1"


def test_an_act_that_answers_a_closed_phase_is_held(saxons):
    old = saxons.last(GM)
    saxons.play()
    assert "confirm" in saxons.ask(GM, f"FOR Scotland: {ORDER}", to=old).subject


def test_a_phase_is_named_as_the_options_that_open_with_it_have_it(club):
    club.start(name="roses", game="kingmaker", seats=["Red", "Blue", "Green", "Gold"]).play()
    club.judge("set", "roses", "marches=one-by-one")
    club.play()
    assert "Result of 1456 muster" in club.play()[-1].subject


def test_all_the_acts_of_one_letter_are_announced_in_one_mail(saxons):
    saxons.write(GM, "SET grace = none\nEXTEND 3 days\nDEPUTY wales@example.test")
    (mail,) = (mail for mail in saxons.run() if mail.to == address("Mercia"))
    assert all(each in mail.text for each in ("set grace", "moved the deadline", "as deputy"))
    assert b"deadline.ics" in mail.raw


def test_nobody_is_briefed_on_a_battle_that_the_same_letter_undoes(saxons):
    saxons.play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    saxons.play()
    saxons.write(GM, "UNDO S651B\nUNDO S651M")
    assert [mail.subject for mail in saxons.run() if "Briefing" in mail.subject] == []
    assert saxons.phase == "S651M"


def test_run_and_undo_take_a_phases_title_and_say_what_to_send_without_one(saxons):
    assert "send RUN S651M" in saxons.ask(GM, "RUN").text
    saxons.ask(GM, "RUN Spring 651")
    assert saxons.phase == "F651M"
    assert "Send UNDO S651M" in saxons.ask(GM, "UNDO").text
    saxons.ask(GM, "undo spring 651.")
    assert saxons.phase == "S651M"


def test_an_extension_into_a_holiday_goes_on_to_the_end_of_it(saxons):
    saxons.ask("Mercia", "AWAY 16 January TO 24 January")
    receipt = saxons.ask(GM, "EXTEND 5 days")
    assert "26 January 2087, 12:01 GMT, after a player's holiday" in receipt.text
    assert saxons.deadline.day == 26


def test_a_correction_keeps_an_extension_of_the_open_phase(saxons):
    saxons.play(Scotland=ORDER)
    saxons.ask(GM, "EXTEND 20 days")
    deadline = saxons.deadline
    saxons.ask(GM, "CORRECT Scotland: A Edinburgh STAND")
    assert saxons.deadline == deadline


def test_the_gm_is_told_when_a_letter_that_he_releases_is_too_late(saxons):
    number = re.search(r"This is letter (\d+)", saxons.ask("Scotland", ORDER, to=None).text)[1]
    saxons.play()
    receipt = saxons.ask(GM, f"RELEASE {number}")
    assert "It was written for Spring 651, which has closed" in receipt.text
    assert saxons.orders() == []

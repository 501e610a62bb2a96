"""What the judge is in doubt about: how it asks, how one word answers, and what then waits."""

import pytest

from judge.campaign.letters.reading.choice_words import Answer, answers_in
from tests.club import GM

ARGYLL, SEA, TAYSIDE = "F Glasgow - Argyll", "F Aberdeen - Norwegian Sea", "A Edinburgh - Tayside"
DOUBT = "F Glasgow sails gaily to Argyll"
OTHER_DOUBT = "F Aberdeen sails gaily to Norwegian Sea"
BUILDS = ["BUILD F Glasgow", "BUILD A Edinburgh"]
SHEET = f"{TAYSIDE}\n{SEA}\nF Glasgow STAND"


def submit(club, text, code=0, command="submit"):
    return club.judge(command, club.name, "Scotland", "-", input=text, code=code)


@pytest.mark.parametrize(
    ("line", "numbers"),
    [
        *((line, ()) for line in ("YES", "Yes please", "yep, that's right!", "Y")),
        *(
            (line, (2,))
            for line in ("2", "#2", "2 please", "yes, 2", "the second one", "Option 2.")
        ),
        *((line, (1, 3)) for line in ("1 and 3", "1,3", "1 & 3 thanks", "the first and the third")),
    ],
)
def test_an_answer_may_be_put_in_many_ways(line, numbers):
    assert answers_in(line) == [Answer(True, numbers)]


@pytest.mark.parametrize(
    "line",
    [
        "Thanks",
        "Hi all",
        "OK",
        "yes but not 2",
        "no 2",
        "2?",
        "1.5",
        "1-3",
        "-3",
        "2 divisions",
        "651",
    ],
)
def test_a_line_that_says_anything_else_is_no_answer(line):
    assert answers_in(line) == []


def test_questions_head_the_receipt_and_its_subject_and_are_numbered_through_it(saxons):
    receipt = saxons.ask("Scotland", f"Hello\n{TAYSIDE}\n{DOUBT}\n{OTHER_DOUBT}\nCheers,\nMorag")
    assert "QUESTION" in receipt.subject
    places = [receipt.text.index(each) for each in (f"1. {ARGYLL}", f"2. {SEA}", "ACCEPTED")]
    assert places == sorted(places)
    assert ("Hello" in receipt.text, "Morag" in receipt.text) == (False, False)


@pytest.mark.parametrize("answer", ["YES", "#1", "Hi,\nYes please\nMorag", "Yes. Thanks a lot"])
def test_one_word_files_the_suggestion(saxons, answer):
    saxons.ask("Scotland", f"{TAYSIDE}\n{DOUBT}")
    assert "QUESTION" not in saxons.ask("Scotland", answer).subject
    assert saxons.orders() == [TAYSIDE, ARGYLL]


def test_among_several_suggestions_yes_is_asked_which_and_each_keeps_its_number(saxons):
    first = saxons.ask("Scotland", f"{DOUBT}\n{OTHER_DOUBT}")
    for answer in ("yes", "3"):
        assert "Reply with 1 or 2" in saxons.ask("Scotland", answer).text
    assert saxons.orders() == []
    assert f"2. {SEA}" in saxons.ask("Scotland", "1").text
    saxons.ask("Scotland", "2", to=first)
    assert saxons.orders() == [ARGYLL, SEA]


@pytest.mark.parametrize(
    ("answer", "orders"),
    [
        ("1 and 2", [ARGYLL, SEA]),
        ("1 no, 2 yes", [SEA]),
        ("NO", []),
        (f"both\n{TAYSIDE}", [ARGYLL, SEA, TAYSIDE]),
        (TAYSIDE, [TAYSIDE]),
        ("READY", []),
    ],
)
def test_what_closes_the_questions(saxons, answer, orders):
    asked = saxons.ask("Scotland", f"{DOUBT}\n{OTHER_DOUBT}")
    assert "DOUBT" not in saxons.ask("Scotland", answer).text
    assert "No question of mine is open" in saxons.ask("Scotland", "1", to=asked).text
    assert saxons.orders() == orders


def test_a_second_doubt_replaces_only_a_question_about_the_same_piece(saxons):
    saxons.ask("Scotland", f"{DOUBT}\n{OTHER_DOUBT}")
    text = saxons.ask("Scotland", "F Glasgow sails gaily to North Channel").text
    assert (ARGYLL in text, f"2. {SEA}" in text) == (False, True)


def test_a_qualified_answer_files_nothing(saxons):
    saxons.ask("Scotland", DOUBT)
    saxons.ask("Scotland", "Yes\nbut only if Ireland stays in Belfast")
    assert saxons.orders() == []


def test_only_a_reply_to_a_mail_that_put_the_question_answers_it(saxons):
    older = saxons.ask("Scotland", "F Glasgow sails gaily to North Channel")
    saxons.ask("Scotland", DOUBT)
    saxons.ask("Wales", "PRESS TO Scotland: Shall we be friends?")
    for mail in (older, saxons.last("Scotland")):
        assert f"1. {ARGYLL}" in saxons.ask("Scotland", "Yes", to=mail).text
        assert saxons.orders() == []
    saxons.ask("Scotland", "Yes")
    assert saxons.orders() == [ARGYLL]


def test_a_letter_that_came_before_the_question_does_not_answer_it(new_club):
    club = new_club(trust="address").start()
    for text in (DOUBT, "YES"):
        club.write("Scotland", text, to=None)
    club.run()
    assert club.orders() == []
    club.ask("Scotland", "YES", to=None)
    assert club.orders() == [ARGYLL]


def test_a_question_ends_with_its_phase_and_the_result_says_so_to_its_seat_alone(saxons):
    asked = saxons.ask("Scotland", DOUBT)
    assert [mail.to for mail in saxons.play() if DOUBT in mail.text] == [asked.to]
    saxons.ask("Scotland", "YES", to=asked)
    assert saxons.orders() == []


def test_yes_in_a_message_is_part_of_the_message(saxons):
    saxons.ask("Scotland", DOUBT)
    saxons.ask("Scotland", "PRESS TO Wales\nYes\nEND PRESS")
    assert (saxons.orders(), "Yes" in saxons.last("Wales").text) == ([], True)


def test_the_terminal_fails_on_a_question_and_can_answer_it(saxons):
    submit(saxons, DOUBT, code=1, command="check")
    assert "No question of mine is open" in submit(saxons, "YES", code=1)
    submit(saxons, DOUBT, code=1)
    submit(saxons, "YES", command="check")
    assert saxons.orders() == []
    submit(saxons, "YES")
    assert saxons.orders() == [ARGYLL]


def test_a_question_is_as_secret_as_an_order(saxons):
    saxons.ask("Scotland", DOUBT)
    shown = [saxons.ask(who, "STATUS").text for who in ("Wales", GM)]
    shown += [saxons.judge("show", "saxons", *more) for more in ([], ["--json"])]
    saxons.play()
    shown += [path.read_text() for path in saxons.path.glob("state/archive/saxons/*.[jh]*")]
    assert len(shown) > 5
    assert not any("gaily" in text or ARGYLL in text for text in shown)


def all_ready_but_scotland(club):
    club.start().all_say("READY", but=["Scotland"])


@pytest.fixture
def others_ready(kept):
    return kept(all_ready_but_scotland)


@pytest.mark.parametrize("answer", ["YES", "NO", "READY"])
def test_a_question_delays_early_play_until_it_is_closed(others_ready, answer):
    club = others_ready
    club.ask("Scotland", f"{SHEET}\nREADY\n{DOUBT}")
    club.run(hours=5)
    assert f"1. {ARGYLL}" in club.ask("Scotland", "STATUS").text
    club.ask("Scotland", answer)
    assert club.phase == "S651M"
    club.run(hours=1)
    assert club.phase != "S651M"


def test_the_reminder_repeats_it_and_can_be_answered(others_ready):
    others_ready.ask("Scotland", f"{SHEET}\n{DOUBT}")
    digest, reminder = sorted(others_ready.run(days=6, hours=1), key=lambda mail: mail.to)
    assert digest.to == GM
    assert f"1. {ARGYLL}" in reminder.text
    others_ready.ask("Scotland", "yes", to=reminder)
    assert ARGYLL in others_ready.orders()


def test_a_question_does_not_put_off_the_deadline(others_ready):
    others_ready.ask("Scotland", f"{SHEET}\n{DOUBT}")
    others_ready.run(days=7)
    assert others_ready.phase != "S651M"


def test_a_player_whose_only_letter_was_questioned_has_not_missed_the_deadline(saxons):
    for _ in range(2):
        phase = saxons.phase
        saxons.all_say("READY", but=["Scotland"])
        saxons.ask("Scotland", DOUBT)
        saxons.run(days=8)
        assert saxons.phase != phase
    told = "".join(mail.text for mail in saxons.mails(GM))
    assert [
        each for each in ("No orders came", "caretaker plays", "nothing from") if each in told
    ] == []


@pytest.mark.parametrize(("answer", "orders"), [("1", BUILDS), ("2", BUILDS[1:])])
def test_a_number_says_whether_a_build_is_as_well_or_instead(saxons, answer, orders):
    saxons.play()
    saxons.ask("Scotland", BUILDS[0])
    saxons.ask("Scotland", BUILDS[1])
    assert "Choose only one" in saxons.ask("Scotland", "1 and 2").text
    assert "DOUBT" not in saxons.ask("Scotland", answer).text
    assert saxons.orders() == orders


def test_a_build_that_is_written_twice_is_asked_about_once(saxons):
    saxons.play()
    saxons.ask("Scotland", BUILDS[0])
    assert saxons.ask("Scotland", f"{BUILDS[1]}\n{BUILDS[1]}").text.count("or instead?") == 1


def test_a_suggestion_joins_the_list_that_its_letter_began(saxons):
    saxons.play()
    saxons.ask("Scotland", f"{BUILDS[0]}\n| {BUILDS[1]}")
    assert saxons.orders() == BUILDS[:1]
    saxons.ask("Scotland", "YES")
    assert saxons.orders() == BUILDS


def test_a_question_outlives_a_move_to_another_gm(saxons, new_club, tmp_path):
    saxons.ask("Scotland", DOUBT)
    saxons.judge("export", "saxons", tmp_path / "saxons.db")
    other = new_club()
    other.judge("import", tmp_path / "saxons.db")
    submit(other, "YES")
    assert other.orders() == [ARGYLL]


def test_a_receipt_is_of_bounded_size_and_says_how_much_it_leaves_out(saxons):
    lines = [TAYSIDE] * 150 + [f"F Glasgow - Nowher{'e' * 30}"] * 60
    receipt = saxons.ask("Scotland", "\n".join([*lines, *["HELP"] * 30]))
    assert len(receipt.text) < 40_000
    assert "with 60 lines refused" in receipt.subject
    assert "40 more lines" in receipt.text
    assert "I took 30 more" in receipt.text


def test_a_letter_past_the_limits_is_taken_as_far_as_they_go_and_its_writer_told(saxons):
    receipt = saxons.ask("Scotland", "\n".join([TAYSIDE] * 200 + [ARGYLL] * 1500))
    assert saxons.orders() == [TAYSIDE]
    assert "One letter can have 200 orders" in receipt.text
    assert len(receipt.text) < 40_000


def test_the_gm_orders_and_corrects_in_plain_english_or_not_at_all(saxons):
    refusal = saxons.ask(GM, f"FOR Scotland: {TAYSIDE}\nFOR Scotland: {DOUBT}").text
    assert (saxons.orders(), ARGYLL in refusal) == ([], True)
    saxons.ask(GM, "FOR Scotland: Please have the Glasgow fleet sail over to Argyll.")
    assert saxons.orders() == [ARGYLL]
    saxons.play()
    saxons.judge("correct", "saxons", f"Scotland: {TAYSIDE}, but not if it rains", code=1)
    saxons.judge("correct", "saxons", "Scotland: Please send the Edinburgh army up to Tayside")
    assert "A Tayside" in saxons.units("Scotland")


def test_an_answer_with_the_order_written_again_leaves_no_question_open(saxons):
    letter = "F Abberdeenshyre - Norwegian Sea\nA Edinburgh - Cardiff"
    asked = saxons.ask("Scotland", letter).text
    assert ("2 lines" in saxons.last("Scotland").subject, "| 2. " in asked) == (True, False), asked
    assert "IN DOUBT" not in saxons.ask("Scotland", "1\nA Edinburgh - Tayside").text


@pytest.mark.parametrize("words", ["Yes that's the one", "That's the one", "Correct, go ahead"])
def test_other_ways_to_say_yes_choose_the_suggestion(saxons, words):
    saxons.ask("Scotland", "F Abberdeenshyre - Norwegian Sea")
    saxons.ask("Scotland", words)
    assert saxons.orders() == ["F Aberdeen - Norwegian Sea"]


def test_the_status_names_a_seat_whose_question_keeps_the_phase_from_being_played(saxons):
    saxons.ask("Scotland", "A Edinburgh - Tayside\nF Abberdeenshyre - Norwegian Sea")
    assert "or to answer me: Scotland." in saxons.judge("show", "saxons")


@pytest.mark.parametrize(
    "wish",
    [
        "Don't run it yet, I might change my mind",
        "Hold off on running the turn",
        "Could you leave it until the deadline rather than running it early?",
        "No early adjudication please.",
        "Please wait until the deadline before playing this turn",
    ],
)
def test_a_wish_that_the_turn_be_not_run_yet_is_offered_as_wait(saxons, wish):
    assert "| 1. WAIT" in saxons.ask("Scotland", f"Edinburgh to Tayside\n\n{wish}").text
    assert saxons.orders() == ["A Edinburgh - Tayside"]
    saxons.ask("Scotland", "YES")
    assert "played early by: Scotland" in saxons.judge("show", "saxons")


def test_an_unknown_name_in_one_order_casts_no_doubt_on_the_order_above_it(saxons):
    saxons.ask("Scotland", "A Edinburgh - Tayside\nF Abberdeenshyre - Norwegian Sea")
    assert saxons.orders() == ["A Edinburgh - Tayside"]

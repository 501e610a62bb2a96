"""Reply means reply: talk goes to the other party, and orders never do."""

import pytest

from tests.campaign import situations
from tests.club import GM, address

ORDER = "A Cardiff - Gwent"


def pressed(club):
    club.start().say("Scotland", "PRESS TO Wales: Shall we be friends?")


@pytest.fixture
def talking(kept):
    return kept(pressed)


@pytest.mark.parametrize(
    "words",
    [
        "Gladly, if the terms are right.",
        "Yes",
        "Ready?",
        "How about this. Cardiff to Gwent, you take Chester. Deal?",
        "I'll go to Gwent if you stay out of Chester.",
        "Mercia is the real danger here.\nWhat do you make of them?",
        "Away next week, so be patient with me",
    ],
)
def test_a_reply_that_is_all_talk_goes_to_the_other_party_and_changes_no_order(talking, words):
    talking.judge("submit", "saxons", "Wales", "-", input="A Cardiff STAND")
    press = next(mail for mail in talking.mails("Wales") if "Press from" in mail.subject)
    sent = talking.say("Wales", words, to=press)
    assert all(f"| {line}\n" in sent["scotland"].text for line in words.splitlines())
    assert (sorted(sent), talking.orders("Wales")) == (["scotland", "wales"], ["A Cardiff STAND"])


def test_a_conversation_stays_in_one_thread_and_shows_no_address(talking):
    first = talking.last("Wales")
    letter = talking.letter("Wales", "What have you in mind?")
    talking.post(letter)
    answer = next(mail for mail in talking.run() if mail.to == address("Scotland"))
    third = talking.say("Scotland", "An alliance against the south.", to=answer)["wales"]
    assert third.subject == f"Re: {first.subject}"
    assert f"Message-ID: {third.message['In-Reply-To']}".encode() in letter
    assert (b"scotland@" in third.raw, b"wales@" in answer.raw) == (False, False)


@pytest.mark.parametrize(
    "text", [ORDER, f"Evening!\n{ORDER}\nThanks", "Please move my Cardiff army to Gwent"]
)
def test_a_reply_that_is_all_orders_is_obeyed_and_reaches_nobody(talking, text):
    assert (list(talking.say("Wales", text)), talking.orders("Wales")) == (["wales"], [ORDER])


@pytest.mark.parametrize("text", ["A Cardiff - Norfolk", "A Cardiff to Gwent probably"])
def test_a_refused_order_in_a_reply_reaches_nobody(talking, text):
    assert list(talking.say("Wales", text)) == ["wales"]


@pytest.mark.parametrize(
    "text",
    [
        f"I like the sound of that.\n{ORDER}",
        "I'll move Cardiff to Gwent",
        "OK, Cardiff to Gwent",
        "Can you help me next year?\nA Cardiff - Norfolk",
        "Stay out of Gwent",
    ],
)
def test_a_reply_that_could_be_either_is_neither_sent_nor_obeyed(talking, text):
    sent = talking.say("Wales", text)
    assert (list(sent), talking.orders("Wales")) == (["wales"], [])
    assert "QUESTION" in sent["wales"].subject


@pytest.mark.parametrize(
    ("answer", "heard", "orders"),
    [
        ("Send", ["I like the sound of that.", ORDER], []),
        ("orders please", [], [ORDER]),
        ("BOTH", ["I like the sound of that."], [ORDER]),
        ("2", [], [ORDER]),
        ("No", [], []),
        ("Yes", [], []),
    ],
)
def test_one_word_settles_a_mixed_reply(talking, answer, heard, orders):
    talking.say("Wales", f"I like the sound of that.\n{ORDER}")
    sent = talking.say("Wales", answer)
    lines = sent["scotland"].text.splitlines() if "scotland" in sent else []
    assert [line[2:] for line in lines if line.startswith("| ")] == heard
    assert (talking.orders("Wales"), "gm" in sent) == (orders, False)


def test_words_that_were_never_sent_stay_out_of_the_record(talking):
    talking.say("Wales", f"Let us carve up Mercia.\n{ORDER}")
    assert "carve up" in next(m.text for m in talking.play() if m.to == address("Wales"))
    talking.judge("finish", "saxons")
    talking.judge("archive", "saxons", "--out", talking.path / "out")
    assert not any(b"carve up" in f.read_bytes() for f in (talking.path / "out").glob("*.*"))


def test_lines_beside_press_for_a_third_party_do_not_go_to_the_one_being_answered(talking):
    sent = talking.say("Wales", "PRESS TO Mercia: Scotland is lying.\nWe must act.")
    assert sorted(sent) == ["mercia", "wales"]


def test_a_reply_to_a_broadcast_goes_to_its_writer_alone(saxons):
    saxons.say("Scotland", "BROADCAST: Peace to all.")
    assert sorted(saxons.say("Wales", "And to you, old friend.")) == ["scotland", "wales"]


def test_talk_in_reply_to_the_press_of_a_closed_phase_is_not_held(talking):
    press = talking.last("Wales")
    talking.play()
    assert (
        "| Sorry, only just saw this."
        in talking.say("Wales", "Sorry, only just saw this.", to=press)["scotland"].text
    )


def test_two_unmarked_automatic_replies_do_not_answer_each_other_for_ever(talking):
    waiting, rounds = [talking.last("Wales")], 0
    while waiting:
        for mail in waiting:
            talking.write(
                mail.to, "Thank you for your message, which I shall read on Monday.", to=mail
            )
        waiting, rounds = talking.run(), rounds + 1
        assert rounds < 20
    assert len(talking.mails()) < 70


@pytest.mark.parametrize(
    "text",
    [
        "Tell Wales that I accept the terms.",
        "Message for Dai: I accept the terms.",
        "PRESS TO dai jones: I accept the terms.",
    ],
)
def test_press_can_be_started_in_plain_words_and_by_a_players_name(kept, text):
    sent = kept(situations.named_players).say("Scotland", text)
    assert (sorted(sent), "I accept the terms." in sent["wales"].text) == (
        ["scotland", "wales"],
        True,
    )


def test_orders_under_words_for_another_player_are_asked_about(saxons):
    sent = saxons.say("Scotland", "Tell Wales that I accept.\nA Edinburgh - Tayside")
    assert (list(sent), saxons.orders()) == (["scotland"], [])


@pytest.mark.parametrize("team", ["team", "my House", "Lancaster", "the Lancastrians"])
def test_press_to_a_house_reaches_its_seats_and_so_does_the_reply(kept, team):
    club = kept(situations.drafted)
    assert sorted(club.say("Red", f"PRESS TO {team}: Who takes London?")) == ["gold", "red"]
    assert sorted(club.say("Gold", "Leave that to me.")) == ["gold", "red"]


def test_an_outsider_who_writes_to_a_house_is_answered_by_one_seat_at_a_time(kept):
    club = kept(situations.drafted)
    assert sorted(club.say("Red", "PRESS TO York: Surrender!")) == ["blue", "green", "red"]
    assert sorted(club.say("Blue", "Never!")) == ["blue", "red"]


def test_press_can_go_to_a_lord_and_an_order_to_ones_own_lord_is_not_press(kept):
    club = kept(situations.drafted)
    assert sorted(club.say("Red", "PRESS TO Warwick: A word?")) == ["blue", "red"]
    assert list(club.say("Red", "Tell Percy to march to York")) == ["red"]
    assert club.orders("Red") == ["Percy: MARCH York"]


def test_press_can_go_to_a_camp(club):
    club.start(
        name="wars", game="napoleonic", seats=["France", "Britain", "Austria", "Russia", "Prussia"]
    )
    assert sorted(club.say("Britain", "PRESS TO the Coalition: Vienna?")) == [
        "austria",
        "britain",
        "russia",
    ]


def test_the_notices_of_a_gm_who_plays_go_out_as_the_gms(kept):
    club = kept(situations.a_gm_who_plays)
    assert "from The GM" in club.say(GM, "BROADCAST: No club this week.")["wales"].subject
    assert "| Is that for" in club.say("Wales", "Is that for the whole week?")["gm"].text
    assert "from Anglia" in club.say(GM, "SEAT Anglia\nBROADCAST: Tremble!")["wales"].subject


def test_one_sentence_that_says_to_tell_a_player_is_sent_without_its_opening(saxons):
    sent = saxons.say(
        "Scotland", "A Edinburgh - Tayside\nTell Wales that I'll leave Chester alone."
    )
    assert "| I'll leave Chester alone." in sent["wales"].text
    assert saxons.orders() == ["A Edinburgh - Tayside"]


def test_a_gm_who_only_says_that_he_will_extend_the_deadline_is_told_the_command(saxons):
    before = saxons.deadline
    saxons.say("Wales", "GM: Any chance of more time?")
    receipt = saxons.ask(GM, "No problem, I'll extend the deadline by 3 days.")
    assert ("send EXTEND 3 days." in receipt.text, saxons.deadline) == (True, before)
    assert saxons.ask(GM, "Extend the deadline by 3 days please").accepts_all
    assert (saxons.deadline - before).days == 3


@pytest.mark.parametrize("opening", ["Tell Wales that", "Please let Wales know", "Note for Wales:"])
def test_a_message_that_names_a_place_can_be_parted_from_the_order_beneath_it(saxons, opening):
    saxons.ask("Scotland", f"{opening} Glasgow is mine.\n\nA Edinburgh - Tayside")
    told = saxons.say("Scotland", "BOTH")["wales"].text
    assert ("Glasgow is mine." in told, "Tayside" in told) == (True, False)
    assert saxons.orders() == ["A Edinburgh - Tayside"]


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("Please give everyone two more days.", "EXTEND two days"),
        ("Could you push the deadline back by a week?", "EXTEND a week"),
        ("Let's move the deadline to 16 January at 8pm", "EXTEND TO 16 January 20:00"),
        ("Put the deadline back to Saturday.", "EXTEND TO 18 January"),
        ("Please shift the deadline to Sunday 19 January.", "EXTEND TO 19 January"),
        ("Bring the deadline forward two days", "SHORTEN two days"),
        ("make the deadline next Friday", "SHORTEN TO 10 January"),
    ],
)
def test_a_gm_who_asks_for_more_time_in_his_own_words_is_given_the_command(saxons, words, command):
    assert f"Send {command}," in saxons.ask(GM, words).text
    assert saxons.ask(GM, command).accepts_all

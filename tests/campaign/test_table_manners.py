"""The GM's rules for press and for draws, and gunboat."""

import re

import pytest

from tests.club import GM, KINGDOMS, address

PRESS = "PRESS TO Mercia, Anglia: Shall we talk?"
TRACES = re.compile(r"(?i)wales|welsh|dai\b")


def whole(mail):
    return f"{mail.message.items()} {mail.text} {mail.html}"


def as_the_gm(club, text):
    return club.ask(GM, text, to=club.mails(GM)[0]).text


@pytest.mark.parametrize(
    ("press", "text", "readers"),
    [
        ("signed", PRESS, 2),
        ("anonymous", PRESS, 2),
        ("broadcast", PRESS, 0),
        ("broadcast", "BROADCAST: Peace.", 6),
        ("off", PRESS, 0),
        ("off", "BROADCAST: Peace.", 0),
    ],
)
def test_press_goes_only_as_far_as_the_option_allows(club, press, text, readers):
    told = club.start(f"press={press}").say("Wales", text)
    assert len(told.keys() - {"wales", "gm"}) == readers
    assert ("not sent" in told["wales"].text) == (not readers)


def test_a_reply_to_a_broadcast_is_no_way_round_the_ban_on_private_press(club):
    club.start("press=broadcast").say("Wales", "BROADCAST: Peace.")
    assert list(club.say("Mercia", "Let us two talk in private.")) == ["mercia"]


def test_with_no_press_the_gm_can_still_be_reached_and_can_write_to_all(club):
    assert "gm" in club.start("press=off").say("Wales", "GM: When is the next club night?")
    club.write(GM, "BROADCAST: On Friday.", to=club.mails(GM)[0])
    assert len(club.run()) > len(KINGDOMS)


@pytest.mark.parametrize("text", [PRESS, "BROADCAST: Shall we talk?"])
def test_anonymous_press_has_no_trace_of_its_writer_however_long_the_talk_goes_on(club, text):
    club.start("press=anonymous").ask("Wales", "NAME Dai")
    seen = len(club.mails("Mercia"))
    club.write("Wales", text, headers={"References": "<dai@wales.test>"})
    club.run()
    assert "Who is this?" in club.say("Mercia", "Who is this?")["wales"].text
    assert "A friend." in club.say("Wales", "A friend.", to=club.mails("Wales")[-1])["mercia"].text
    for mail in club.mails("Mercia")[seen:]:
        assert not TRACES.search(whole(mail)), whole(mail)


def test_a_right_guess_at_the_writer_is_answered_as_a_wrong_one_is(club):
    press = club.start("press=anonymous").say("Wales", PRESS)["mercia"]
    answers = [
        club.ask("Mercia", f"PRESS TO {seat}: Was it you, {seat}?", to=press).text.replace(seat, "")
        for seat in ("Wales", "Ireland")
    ]
    assert answers[0] == answers[1]


def test_the_record_does_not_say_who_wrote_an_anonymous_broadcast(club):
    club.start("press=anonymous").say("Wales", "BROADCAST: Shall we talk?")
    club.play()
    club.judge("archive", "saxons", "--out", club.path / "site")
    pages = "".join(page.read_text() for page in (club.path / "site").glob("*.html"))
    assert ("Somebody wrote to all" in pages, "Wales wrote" in pages) == (True, False)


def test_a_gm_who_holds_no_seat_can_trace_it_and_a_player_cannot(club):
    club.start("press=anonymous").say("Wales", PRESS)
    assert re.search("Wales to Mercia and Anglia.*Shall we talk", as_the_gm(club, "TRACE"))
    assert "Wales to" in club.judge("trace", "saxons")
    assert not TRACES.search(club.ask("Mercia", "TRACE").text)


def test_a_gm_who_plays_cannot_trace_it(club):
    club.start("press=anonymous", Anglia=[GM]).say("Wales", "PRESS TO Mercia: Shall we talk?")
    assert "Wales to" not in as_the_gm(club, "TRACE")
    assert "You play" in club.judge("trace", "saxons", code=1)


def test_in_gunboat_nobody_learns_who_plays_what_until_the_end(club):
    club.start("gunboat=yes", Wales=["dai"], Anglia=[GM])
    club.ask("dai", "NAME Dai\nSHARE ADDRESS")
    club.say("dai", PRESS)
    club.say("dai", "BROADCAST: Peace.", to=club.mails("dai")[0])
    club.judge("orders", "saxons", "--seat", "Wales")
    club.ask("dai", "ROLL 2d6", to=club.mails("dai")[0])
    club.judge("replace", "saxons", "Ireland", "WITH", f"Dai Jones <{address('jones')}>")
    club.ask("Mercia", "WHO\nSTATUS", to=club.mails("Mercia")[0])
    club.play()
    club.judge("archive", "saxons", "--out", club.path / "site")
    seen = [*map(whole, club.mails("Mercia"))]
    seen += [page.read_text() for page in (club.path / "site").glob("*.*ml")]
    assert not re.findall(r"(?i).{30}(?:\bdai\b|plays Anglia)", "".join(seen))
    assert "Wales writes" in "".join(seen)
    club.judge("finish", "saxons")
    club.run()
    assert address("dai") in club.ask("Mercia", "WHO").text


def test_in_gunboat_a_players_name_does_not_find_his_seat(club):
    club.start("gunboat=yes", Wales=["dai"]).ask("dai", "NAME Dai")
    told = club.say("Mercia", "PRESS TO Dai: Which are you?")
    assert ("dai" in told, "Sent to" in told["mercia"].text) == (False, False)


def test_they_serve_every_game(club):
    seats = ("Royalists", "Patriots")
    club.start("press=anonymous", "gunboat=yes", name="peru", game="alto-peru", seats=seats)
    assert "gunboat" in club.mails("Patriots")[0].text
    assert "Somebody" in club.say("Royalists", "PRESS TO Patriots: Yield!")["patriots"].subject


def test_by_default_a_draw_is_of_all_the_survivors(saxons):
    assert "every survivor" in saxons.ask("Wales", "VOTE DRAW Wales, Mercia").text


def test_a_named_draw_needs_every_survivors_vote_for_the_same_names(club):
    club.start("draws=named").all_say("VOTE DRAW Wales, Mercia", but=["Ireland"])
    club.ask("Ireland", "VOTE DRAW Wales and Ireland")
    assert club.show()["outcome"] is None
    club.ask("Ireland", "vote draw between mercia and wales")
    assert club.show()["outcome"]["winners"] == ["Mercia", "Wales"]

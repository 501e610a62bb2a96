"""Members have names, and their addresses are their own."""

import re
from pathlib import Path

import pytest

from tests.campaign import situations
from tests.club import GM

ROOT = Path(__file__).parents[2]


@pytest.fixture
def named(kept):
    return kept(situations.named_players)


def with_name(club, sender, name, text):
    letter = club.letter(sender, text)
    club.post(
        letter.replace(
            f"From: {sender.lower()}@example.test".encode(),
            f"From: {name} <{sender.lower()}@example.test>".encode(),
        )
    )
    club.run()


def test_welcomes_status_who_and_the_list_say_who_plays_what_and_give_no_address(named):
    texts = [
        named.last("Scotland").text,
        named.ask("Scotland", "STATUS").text,
        named.ask("Scotland", "Who is playing?").text,
    ]
    assert all("Wales: Dai Jones." in text and "wales@" not in text for text in texts)
    assert "Dai Jones plays Wales" in named.judge("list")


def test_a_name_comes_from_the_from_header_until_its_owner_chooses_one(named):
    with_name(named, "Scotland", '"Reid, Morag"', "WAIT")
    with_name(named, "Wales", "D Jones", "WAIT")
    who = named.ask("Anglia", "WHO").text
    assert ("Scotland: Morag Reid." in who, "Wales: Dai Jones." in who) == (True, True)
    with_name(named, "Scotland", "Morag Reid", "NAME Mo")
    assert "Scotland: Mo." in named.ask("Anglia", "WHO").text
    with_name(named, "Scotland", "Morag Reid", "NAME NONE")
    with_name(named, "Scotland", "Morag Reid", "WAIT")
    assert "Morag" not in named.ask("Anglia", "WHO").text


@pytest.mark.parametrize("name", ["The GM", "G.M.", "Wales", "scotland@example.test", "<b>x</b>"])
def test_a_name_cannot_pass_for_another_or_be_an_address(named, name):
    assert "REFUSED" in named.ask("Scotland", f"NAME {name}").text


def test_an_address_is_shown_only_while_it_is_shared(named):
    named.ask("Wales", "SHARE ADDRESS")
    assert "wales@example.test" in named.ask("Scotland", "WHO").text
    named.ask("Wales", "HIDE ADDRESS")
    assert "wales@example.test" not in named.ask("Scotland", "WHO").text


def test_a_name_works_wherever_a_seat_does(named):
    named.ask(GM, "FOR Dai: A Cardiff - Gwent")
    assert named.orders("dai jones") == ["A Cardiff - Gwent"]
    assert "conceding to Anglia" in named.ask("Wales", "VOTE CONCEDE TO Jo").text
    assert (
        "Mercia (Sam Jones) or Wales (Dai Jones)"
        in named.ask("Anglia", "PRESS TO Jones: Hello").text
    )
    named.play(Jo="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    assert "Your opponent: Anglia (Jo)." in named.last("Cornubia").text
    named.ask("Cornubia", "Jo beat me")
    assert named.orders("Cornubia") == ["BATTLE Cotswold WINNER Anglia"]
    named.ask(GM, "REPLACE Dai WITH Bryn Evans <bryn@example.test>")
    assert "Bryn Evans plays Wales" in named.judge("list")


def test_the_shared_mail_calls_no_player_he():
    templates = [*(ROOT / "templates").glob("*.txt"), *(ROOT / "templates" / "record").glob("*")]
    texts = [re.sub(r"{#.*?#}", "", path.read_text()) for path in templates]
    for path in (ROOT / "judge" / "campaign").rglob("*.py"):
        code = re.sub(r'(?s)""".*?"""|# .*?\n|\br[f]?"[^\n]*"', "", path.read_text())
        texts += re.findall(r'"[^"\n]* [^"\n]*"', code)
    assert [text for text in texts if re.search(r"(?i)\b(he|him|his|himself)\b", text)] == []

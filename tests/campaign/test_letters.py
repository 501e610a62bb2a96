"""What a letter's lines do, and what its receipt says."""

import codecs
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.campaign.commands.registry import VERBS
from judge.campaign.commands.syntax import parse_command
from judge.campaign.letters.script import Text, read_script
from judge.mail import limits
from judge.mail_types import Line
from tests.club import GM, JUDGE

SAMPLES = Path(__file__).parents[1] / "mail" / "letters"
THREE = [
    "A Edinburgh - Southern Uplands",
    "F Glasgow - North Channel",
    "F Aberdeen - Norwegian Sea",
]
KEYWORDS = [verb.keyword for verb in VERBS.values()]
SHEET = "\n".join(THREE)


def test_every_kind_of_letter_gives_the_orders_of_a_clean_sheet(new_club):
    club = new_club(trust="address").start()
    samples = [*SAMPLES.glob("orders/*.eml"), *SAMPLES.glob("scripts/*.eml")]
    assert len(samples) > 40
    for sample in sorted(samples):
        club.post(sample.read_bytes())
        (receipt,) = club.run()
        assert (club.orders(), "REFUSED" in receipt.text) == (THREE, False), (sample, receipt)
        club.ask("Scotland", "CANCEL ALL", written=club.now.replace(year=2020))


def test_automatic_mail_is_neither_obeyed_nor_answered(new_club):
    club = new_club(trust="address").start()
    for sample in SAMPLES.glob("automatic/*.eml"):
        club.post(sample.read_bytes())
    club.write("Scotland", SHEET, headers={"Auto-Submitted": "auto-replied"})
    assert {mail.to for mail in club.run()} <= {GM}
    assert club.orders() == []


def test_a_receipt_says_how_each_line_was_read_and_what_is_left_to_do(saxons):
    receipt = saxons.ask(
        "Scotland",
        "Evening all\nA Edinbrugh - Tayside\nF Glasgow - Leicester\nF Aberdeen - idinburg",
    )
    assert "with 2 lines refused" in receipt.subject
    for part in (
        "| A Edinburgh - Tayside\nThe army in Edinburgh moves to Tayside.",
        'I read "Edinbrugh" as Edinburgh.',
        '| F Glasgow - Leicester\nThere is no place on this board called "Leicester".',
        "Your orders on file\n| A Edinburgh - Tayside",
        "If you send none:\n| F Aberdeen stands.\n| F Glasgow stands.",
        "Deadline: Monday 13 January 2087, 12:01 GMT",
    ):
        assert part in receipt.text
    assert "Evening all" not in receipt.text


def test_a_later_order_replaces_only_its_own_unit_and_cancel_withdraws_one(saxons):
    saxons.ask("Scotland", SHEET)
    receipt = saxons.ask("Scotland", "A Edinburgh - Tayside\nCANCEL Aberdeen")
    assert saxons.orders() == ["F Glasgow - North Channel", "A Edinburgh - Tayside"]
    assert "No longer on file: F Aberdeen - Norwegian Sea." in receipt.text


def test_the_same_letter_delivered_twice_takes_effect_once(saxons):
    first = saxons.letter("Scotland", "A Edinburgh - Tayside")
    saxons.post(first)
    saxons.run()
    saxons.ask("Scotland", "A Edinburgh - Glasgow")
    saxons.post(b"Received: by another route\n" + first)
    assert saxons.run() == []
    assert saxons.orders() == ["A Edinburgh - Glasgow"]


def test_crossed_letters_apply_in_the_order_that_they_were_written(saxons):
    slow = saxons.letter("Scotland", "A Edinburgh - Tayside\nF Glasgow - Argyll")
    saxons.run(hours=1)
    saxons.ask("Scotland", "A Edinburgh - Northumberland")
    saxons.post(slow)
    (receipt,) = saxons.run()
    assert saxons.orders() == ["F Glasgow - Argyll", "A Edinburgh - Northumberland"]
    assert "crossed with one that was written later" in receipt.text


def test_a_date_in_the_future_does_not_put_a_letter_after_later_ones(saxons):
    saxons.ask("Scotland", "A Edinburgh - Tayside", written=saxons.now.replace(year=2099))
    saxons.ask("Scotland", "A Edinburgh - Northumberland")
    assert saxons.orders() == ["A Edinburgh - Northumberland"]


def unmarked_reply(club, typed, quoted):
    head = f"From: {JUDGE}\nSent: Monday\nTo: scotland@example.test\nSubject: News\n\n"
    club.write("Scotland", f"{typed}\n\n________________________________\n{head}{quoted}", to=None)
    (receipt,) = club.run()
    return receipt


def test_our_own_mail_changes_nothing_when_it_comes_back_with_or_without_quote_marks(saxons):
    welcome = saxons.last("Scotland")
    old_receipt = saxons.ask("Scotland", "A Edinburgh - Tayside")
    saxons.ask("Scotland", SHEET)
    for mail in (welcome, old_receipt):
        assert "nothing was taken" in saxons.ask("Scotland", "", to=mail).subject
        assert "nothing was taken" in unmarked_reply(saxons, "", mail.text).subject
        narrow = mail.text.replace(" - ", " -\n").replace(", ", ",\n").replace(" S ", " S\n")
        assert "nothing was taken" in unmarked_reply(saxons, "", narrow).subject
    assert saxons.orders() == THREE


def test_a_form_pasted_in_and_edited_is_obeyed(saxons):
    form = "F Aberdeen STAND\nA Edinburgh STAND\nF Glasgow STAND"
    assert form in saxons.last("Scotland").text
    saxons.ask("Scotland", form.replace("Glasgow STAND", "Glasgow - Argyll"))
    assert saxons.orders() == ["F Aberdeen STAND", "A Edinburgh STAND", "F Glasgow - Argyll"]


def test_orders_typed_into_an_unmarked_quote_are_obeyed_even_if_the_mail_has_the_same_words(saxons):
    edited = saxons.last("Scotland").text.replace(
        "\nF Aberdeen STAND\n", "\nF Aberdeen - Firths of Forth and Tay\nWAIT\n"
    )
    receipt = unmarked_reply(saxons, "", edited)
    assert saxons.orders() == ["F Aberdeen - Firths of Forth and Tay"]
    assert "will not be played before its deadline" in receipt.text


def test_an_attachment_that_cannot_be_read_is_named(new_club):
    club = new_club(trust="address").start()
    club.post((SAMPLES / "orders" / "attached-unreadable.eml").read_bytes())
    (receipt,) = club.run()
    assert "I cannot read " in receipt.text
    assert ".docx" in receipt.text


def test_a_letter_past_a_limit_is_refused_with_the_limit(saxons):
    receipt = saxons.ask("Scotland", "A Edinburgh - Tayside\n" * (limits.MAX_TYPED_LINES + 1))
    assert "past the limit of 2,000 typed lines" in receipt.text
    assert saxons.orders() == []


def test_one_overlong_line_spoils_no_other(saxons):
    receipt = saxons.ask("Scotland", f"A Edinburgh - {'Tayside ' * 900}\nF Glasgow - Argyll")
    assert "over 500 characters" in receipt.text
    assert saxons.orders() == ["F Glasgow - Argyll"]


@pytest.mark.parametrize(
    "content",
    [
        SHEET.encode("utf-16"),
        codecs.BOM_UTF8 + SHEET.replace("\n", "\r\n").encode(),
        SHEET.replace("-", "–").replace("\n", "\r").encode("cp1252"),
        "".join(f"{n}.\t{order}\xa0\n\n" for n, order in enumerate(THREE, 1)).encode(),
        f"\x1b[1;31m{SHEET}\x1b[0m".encode(),
    ],
    ids=["utf-16", "notepad", "word", "numbered", "coloured"],
)
def test_an_order_file_is_read_however_it_was_saved(saxons, content):
    saxons.post(content, name="Saxons/scotland.TXT")
    (receipt,) = saxons.run()
    assert (receipt.to, saxons.orders()) == ("scotland@example.test", THREE)
    assert list((saxons.path / "state" / "inbox").rglob("*.TXT")) == []


def test_a_misnamed_order_file_comes_back_to_the_gm_whole(saxons):
    saxons.post(SHEET.encode(), name="saxons/Scotlnd.txt")
    (mail,) = saxons.run(code=1)
    assert mail.to == GM
    assert 'Did you mean "Scotland"?' in mail.text
    assert all(order in mail.text for order in THREE)


def test_a_file_that_cannot_be_taken_is_left_and_the_gm_is_told_once(saxons):
    saxons.post(b"PK", name="saxons/Scotland.docx")
    assert ["Scotland.docx was not read" in mail.text for mail in saxons.run(code=1)] == [True]
    assert saxons.run(code=1) == []


@pytest.mark.parametrize(
    "line",
    [
        "Game on!",
        "Roll on Thursday",
        "Back soon",
        "ORDERS FOR SPRING",
        "John",
        "Press on",
        "History repeats",
    ],
)
def test_a_sentence_that_starts_like_a_command_is_only_chat(saxons, line):
    receipt = saxons.ask("Scotland", f"{line}\n{SHEET}")
    assert (saxons.orders(), "REFUSED" in receipt.text) == (THREE, False), receipt


@pytest.mark.parametrize("line", ["Help me into Belfast", "Run away!"])
def test_one_with_something_of_the_game_in_it_is_no_command_and_spoils_no_order(saxons, line):
    receipt = saxons.ask("Scotland", f"{line}\n{SHEET}")
    assert (saxons.orders(), f"| {line}" in receipt.text) == (THREE, True)
    assert ("WHAT I UNDERSTAND" in receipt.text, "Only the GM" in receipt.text) == (False, False)


@pytest.mark.parametrize(
    ("line", "example"),
    [
        ("STAUTS", "STATUS"),
        ("Histroy", "HISTORY"),
        ("BRODCAST hello", "BROADCAST: Peace"),
        ("ROLL lots", "ROLL 3d6+1"),
        ("VOTE", "VOTE DRAW"),
    ],
)
def test_a_mistyped_command_gets_the_nearest_one_with_an_example(saxons, line, example):
    assert f'The nearest command looks like "{example}' in saxons.ask("Scotland", line).text


def test_the_example_of_every_command_is_a_command():
    for verb in VERBS.values():
        assert parse_command(verb.example).verb is verb


@given(st.lists(st.text() | st.tuples(st.sampled_from(KEYWORDS), st.text()).map(" ".join)))
def test_any_lines_make_a_script_without_an_exception(lines):
    for part in read_script([Line(text) for text in lines]):
        typed = part.line if isinstance(part, Text) else part.typed
        assert any(typed in line for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        "Campaign orders\n{}",
        "GAME ON!\n{}",
        "Seat Scotland: {}",
        "For Scotland: {}",
        "CANCEL ALL; {}",
        "{}; WAIT",
    ],
)
def test_an_order_is_not_lost_beside_something_like_a_command(saxons, text):
    receipt = saxons.ask("Scotland", text.format(THREE[0]))
    assert (saxons.orders(), "REFUSED" in receipt.text) == (THREE[:1], False)
    assert ("will not be played before" in receipt.text) == ("WAIT" in text)

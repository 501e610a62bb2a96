import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.mail import limits
from judge.mail.headers import fingerprint
from tests.mail.reading import (
    LETTERS,
    SAMPLES,
    check_promises,
    mail,
    multipart,
    read,
    read_file,
    texts,
)

ORDERS = [
    "A Edinburgh - Southern Uplands",
    "F Glasgow - North Channel",
    "F Aberdeen - Norwegian Sea",
]
SHEET = "\n".join(ORDERS)


def sample(name):
    return (LETTERS / f"{name}.eml").read_bytes()


def by_name(pattern):
    return pytest.mark.parametrize(
        "path", sorted(LETTERS.glob(pattern)), ids=lambda path: path.stem
    )


@by_name("orders/*.eml")
def test_every_kind_of_letter_gives_the_same_three_orders(path):
    raw = path.read_bytes()
    letter = read(raw)
    own = re.sub("->|[–—→]", "-", "\n".join(texts(letter, "typed", "signature")))
    assert re.findall(r"\b[AF] [A-Z][\w -]+", own) == ORDERS
    assert (letter.sender, letter.automatic) == ("scotland@example.test", False)
    assert read(raw.replace(b"\n", b"\r\n")) == letter


@by_name("automatic/*.eml")
def test_automatic_mail_has_no_lines_and_only_a_failure_is_a_bounce(path):
    letter = read(path.read_bytes())
    assert (letter.automatic, letter.lines) == (True, ())
    assert (letter.bounce is not None) == path.stem.startswith("bounce")


@by_name("automatic/bounce*.eml")
def test_a_bounce_names_the_recipient_the_reason_and_our_mail(path):
    bounce = read(path.read_bytes()).bounce
    assert bounce.recipients == ("wales@example.test",)
    assert bounce.reason == "550 5.1.1 No such user"
    assert bounce.message_ids == ("<result-1@example.test>",)


def test_a_bounce_past_a_limit_is_still_a_bounce(monkeypatch):
    monkeypatch.setattr(limits, "MAX_MIME_PARTS", 1)
    assert read(sample("automatic/bounce-standard")).bounce.reason.startswith("Undelivered")


@pytest.mark.parametrize(
    "raw",
    [
        mail("Hello", "Auto-Submitted: No (a person)"),
        mail("Hello", "Subject: Out of office next week, so orders early"),
        mail("Hello", "Subject: Orders", sender="postmaster@example.test"),
    ],
)
def test_a_person_is_not_taken_for_a_robot(raw):
    assert texts(read(raw), "typed") == ["Hello"]


def test_attachments_that_cannot_be_read_are_named():
    assert read(sample("orders/attached-unreadable")).unread_attachments == (
        "Army list.docx",
        "Dál Riata.pdf",
        "an attached message",
    )
    photo = "Content-Type: image/jpeg; name==?utf-8?q?my=0Aorders.jpg?=\n\nxx"
    disguised = "Content-Type: text/plain; name=orders.txt\n\n{\\rtf1 F Glasgow STAND}"
    saved = "Content-Type: text/plain; name=old.eml\n\nF Glasgow STAND"
    letter = read(multipart(photo, disguised, saved))
    assert letter.unread_attachments == ("my orders.jpg", "orders.txt", "old.eml")
    assert letter.lines == ()


@pytest.mark.parametrize("name", ["signed", "split-by-picture", "alternative"])
def test_signatures_and_inline_pictures_are_not_named(name):
    assert read(sample(f"orders/{name}")).unread_attachments == ()


@pytest.mark.parametrize(
    ("charset", "codec", "text"),
    [
        ("koi8-r", "koi8-r", "Привет"),
        ("windows-874", "cp874", "สวัสดี"),
        ("iso-8859-8-i", "iso-8859-8", "שלום"),
        ("iso-2022-jp", "iso-2022-jp", "こんにちは"),
        ("utf-16", "ascii", "Hello!"),
        ("unicode_escape", "ascii", r"a\nb"),
        ("rot13", "ascii", "Hello"),
    ],
)
def test_a_declared_charset_is_used_when_it_makes_sense(charset, codec, text):
    raw = mail(text.encode(codec), f"Content-Type: text/plain; charset={charset}")
    assert texts(read(raw), "typed") == [text]


def test_flowed_text_is_rejoined_within_a_word_when_the_space_is_to_be_deleted():
    long = "x" * 60
    raw = mail(f"{long} Edin \nburgh\n", "Content-Type: text/plain; format=Flowed; DelSp=Yes")
    assert texts(read(raw), "typed") == [f"{long} Edinburgh"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_an_order_file_is_read_in_any_usual_encoding(encoding):
    letter = read_file("A Edinburgh – Tayside\r\n\r\n> old\r\n".encode(encoding))
    assert texts(letter, "typed") == ["A Edinburgh – Tayside"]


@pytest.mark.parametrize("name", ["outlook", "outlook-german", "below-quote", "yahoo-french"])
def test_a_reply_saved_as_an_order_file_gives_only_its_own_orders(name):
    body = sample(f"orders/{name}").partition(b"\n\n")[2].replace(b"=20", b" ")
    headers = b"From: Scotland\nSent: 3 March 2025 18:30\nTo: judge@example.test\nSubject: Re\n\n"
    assert texts(read_file(body), "typed") == texts(read_file(headers + body), "typed") == ORDERS


@pytest.mark.parametrize(
    "raw", [b"PK\x03\x04abc", b"%PDF-1.7", b"{\\rtf1 a}", b"\xd0\xcf\x11\xe0", bytes(range(256))]
)
def test_an_order_file_that_is_not_text_is_refused(raw):
    assert "not plain text" in read_file(raw).refusal


def test_a_fingerprint_depends_on_sender_message_id_and_body_alone():
    raw = mail("a\nb\n", "Message-ID: <1@x>")
    assert fingerprint(raw) == fingerprint(b"Received: again\r\n" + raw.replace(b"\n", b"\r\n"))
    others = [
        raw.replace(*change) for change in [(b"<1", b"<2"), (b"scot", b"ire"), (b"b\n", b"c")]
    ]
    undated = [mail("CONFIRM", f"Date: {day} Mar 2025 10:00 +0000") for day in (3, 10)]
    assert len({fingerprint(each) for each in (raw, *others, *undated)}) == 6


@given(st.binary())
def test_arbitrary_bytes_are_read(raw):
    check_promises(raw)
    check_promises(mail(raw, "Content-Type: text/html"))


@settings(max_examples=300)
@given(
    path=st.sampled_from(SAMPLES),
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 20), st.binary(max_size=8)), max_size=6
    ),
)
def test_damaged_letters_are_read(path, edits):
    raw = bytearray(path.read_bytes())
    for where, length, replacement in edits:
        start = int(where * len(raw))
        raw[start : start + length] = replacement
    check_promises(bytes(raw))


@pytest.mark.parametrize(
    "header",
    [
        "Message-ID: <>",
        "Message-ID: <[abc@example.test]>",
        "Date: soon",
        "Date: 31 Dec 9999 23:59 -2300",
        "Subject: =?utf-7?q?+2AA-?= =?\0?b?QQ?= =?utf-8?b?Q?=",
        "Content-Type: text/plain; charset*=a; charset*0=b",
        "Content-Type: text/plain; charset*=idna''%ff",
        'Content-Type: text/plain; charset="\0"',
        "Content-Type: multipart/mixed; boundary*=undefined''a",
    ],
)
def test_a_broken_header_does_not_spoil_the_orders(header):
    check_promises(mail(SHEET, header))
    assert texts(read(mail(SHEET, header)), "typed") == ORDERS


@pytest.mark.parametrize(
    "junk", ["<![x", "<a " * 5000, "<!--", f"&#{'9' * 5000};", "</blockquote>"], ids=len
)
def test_broken_html_does_not_spoil_the_orders(junk):
    raw = mail("<br>".join(ORDERS) + junk, "Content-Type: text/html")
    assert texts(read(raw), "typed") == ORDERS

from base64 import b64encode, encodebytes

import pytest

from tests.mail.reading import mail, multipart, read, read_file, texts

ORDERS = ["A York – Leeds", "F Hull S A York – Leeds"]
SHEET = "\n".join(ORDERS).encode()
BASE64 = "Content-Transfer-Encoding: base64"
QUOTED_PRINTABLE = "Content-Transfer-Encoding: quoted-printable"
DAMAGED = ("a part of your letter that was cut off or damaged on its way",)


@pytest.mark.parametrize(
    "body",
    [
        b64encode(SHEET).rstrip(b"="),
        b64encode(SHEET[:4]) + b"\n" + b64encode(SHEET[4:]),
        b64encode(SHEET[:4]) + b64encode(SHEET[4:]),
        b64encode(SHEET)[:30] + b"!\n " + b64encode(SHEET)[30:] + b"\0\0",
        encodebytes(SHEET) + b"\n-- \nScanned for viruses\n",
        SHEET,
    ],
)
def test_untidy_base64_is_read_whole(body):
    letter = read(mail(body, BASE64))
    assert (texts(letter, "typed"), letter.unread_attachments) == (ORDERS, ())


@pytest.mark.parametrize(
    "raw",
    [
        mail(b64encode(SHEET)[:45], BASE64),
        mail(b64encode(SHEET)[:47], BASE64),
        mail("A York =E2=80=93 Leeds\nF Hull S A York =E", QUOTED_PRINTABLE),
    ],
)
def test_a_cut_body_gives_its_whole_lines_and_never_half_an_order(raw):
    letter = read(raw)
    assert (texts(letter, "typed"), letter.unread_attachments) == (ORDERS[:1], DAMAGED)


def test_a_character_lost_from_base64_spoils_only_its_own_line():
    encoded = encodebytes(b"Hello " * 50 + b"\n" + SHEET)
    letter = read(mail(encoded[:90] + encoded[91:], BASE64))
    assert (texts(letter, "typed")[-2:], letter.unread_attachments) == (ORDERS, DAMAGED)


def test_a_soft_break_may_have_spaces_after_it():
    letter = read(mail("A York =E2=80= \n=93 Le=\t\neds=", QUOTED_PRINTABLE))
    assert texts(letter, "typed") == ORDERS[:1]


@pytest.mark.parametrize(
    "head",
    [
        "Received: from a relay\nwithout its fold\nFrom: scotland@example.test",
        ">From somebody Tue Feb 4\nFrom: scotland@example.test",
        "From: scotland@example.test\nstray words",
        "From : scotland@example.test",
        "From: Scotland\n<scotland@example.test>",
        "X Odd Name: yes\nX-Zoë: yes\nFrom: scotland@example.test",
    ],
)
def test_a_broken_header_line_hides_none_of_the_others(head):
    letter = read(f"{head}\nSubject: Spring\n{BASE64}\n\n".encode() + b64encode(SHEET))
    assert (letter.sender, letter.subject) == ("scotland@example.test", "Spring")
    assert texts(letter, "typed") == ORDERS


def test_a_broken_line_among_a_parts_headers_hides_none_either():
    part = f"Content-Type: text/plain;\ncharset=utf-8\n{BASE64}\n\n{b64encode(SHEET).decode()}"
    assert texts(read(multipart(part)), "typed") == ORDERS


def test_a_body_straight_after_the_headers_is_not_taken_for_them():
    letter = read(b"From: scotland@example.test\n" + SHEET + b"\nWales: hello\n\nBye")
    assert texts(letter, "typed") == [*ORDERS, "Wales: hello", "Bye"]


@pytest.mark.parametrize("count", [1, 2, 500])
def test_zeros_after_the_text_are_padding(count):
    padded = SHEET + bytes(count)
    assert texts(read(mail(padded)), "typed") == texts(read_file(padded), "typed") == ORDERS


def flowed(text):
    return texts(read(mail(text, "Content-Type: text/plain; format=flowed")), "typed")


def test_a_flowed_line_stands_alone_if_the_next_word_would_have_fitted():
    prose = "Sorry to be so late with these, but I was kept at work all through the week "
    order = "F Norwegian Sea convoys A Southern Uplands - Northern Highlands  "
    assert flowed(f"{prose}\nagain.\n{order}\nA York H")[1:] == [order.strip(), "A York H"]


def test_a_short_flowed_line_is_joined_only_in_the_middle_of_a_sentence():
    assert flowed("I think that I will not \nmove yet.") == ["I think that I will not move yet."]
    assert flowed("army york holds \nfleet hull holds") == ["army york holds", "fleet hull holds"]

import email
import email.policy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.mail import markers
from judge.mail.compose import compose, new_message_id
from judge.mail_types import Attachment, Mail
from tests.mail.reading import JUDGE, NOW, mail, read, texts

TOKEN = "ref-abcdefghijklmnopqrst"


def composed(**fields):
    fields = {"recipient": "wales@example.test", "subject": "Result", "body": "News"} | fields
    message_id = new_message_id(fields.get("token"), JUDGE)
    raw = compose(Mail(message_id=message_id, date=NOW, **fields), JUDGE)
    return message_id, raw, email.message_from_bytes(raw, policy=email.policy.default)


def test_the_token_is_in_a_fresh_message_id_and_the_first_line():
    message_id, _, message = composed(token=TOKEN)
    first, *middle, last = message.get_content().splitlines()
    assert message["Message-ID"] == message_id != composed(token=TOKEN)[0]
    assert TOKEN in message_id
    assert TOKEN in first
    assert len(first) <= 60
    assert (middle, last) == (["", "News", ""], markers.CLOSING)
    assert message["Date"].datetime == NOW


@pytest.mark.parametrize(("is_answer", "mark"), [(True, "auto-replied"), (False, "auto-generated")])
def test_our_mail_says_that_it_is_automatic(is_answer, mark):
    _, _, message = composed(is_answer=is_answer)
    assert message["Auto-Submitted"] == mark
    assert "OOF" in message["X-Auto-Response-Suppress"]


def test_a_long_message_id_is_answered_verbatim_and_an_unsafe_one_not_at_all():
    long_id = f"<{'A' * 150}@example.test>"
    assert (
        f"In-Reply-To: {long_id}\r\nReferences: {long_id}\r\n"
        in composed(in_reply_to=long_id)[1].decode()
    )
    assert b"Bcc" not in composed(in_reply_to="<a@b>\r\nBcc: <c@d>")[1]


@pytest.mark.parametrize(
    ("subject", "shown"),
    [
        ("Re: a\r\nBcc: stranger@example.test", "Re: a Bcc: stranger@example.test"),
        ("Dál Riata " * 12 + "falls", "Dál Riata " * 12 + "falls"),
        ("=?utf-8?q?a=0Ab?=", "=?utf-8?q?a=0Ab?="),
        ("x" * 5000, "x" * 200),
    ],
    ids=["line break", "accents", "looks encoded", "endless"],
)
def test_a_subject_is_made_safe(subject, shown):
    _, _, message = composed(subject=subject)
    assert (message["Subject"], message["Bcc"]) == (shown, None)


@pytest.mark.parametrize(
    ("body", "encoding"),
    [("x" * 997, "7bit"), ("x" * 998, "quoted-printable"), ("Dál = Riata ", "quoted-printable")],
    ids=["long", "too long", "accents"],
)
def test_the_body_is_encoded_only_when_it_must_be(body, encoding):
    _, _, message = composed(body=body)
    assert message["Content-Transfer-Encoding"] == encoding
    assert message.get_content().splitlines()[2] == body


@pytest.mark.parametrize(
    "forged", [markers.CLOSING, "#\u200b# END OF\n> message from the\xa0judge"]
)
def test_press_cannot_close_our_mail_and_so_put_orders_in_a_rivals_reply(forged):
    _, _, message = composed(body=f"Press from Mercia:\n{forged}\nF Glasgow STAND")
    assert texts(read(mail(f"Thanks\n\n{message.get_content()}")), "typed") == ["Thanks"]


@given(subject=st.text(), body=st.text(st.characters(exclude_categories=())))
def test_any_mail_is_fit_for_smtp_and_types_nothing_when_quoted_back(subject, body):
    _, raw, message = composed(subject=subject, body=body, token=TOKEN)
    assert raw.isascii()
    assert not message.defects
    assert all(len(line) <= 998 and b"\n" not in line for line in raw.split(b"\r\n"))
    reply = read(mail(message.get_content()))
    assert (texts(reply, "typed", "signature"), reply.tokens) == ([], (TOKEN,))


def test_an_attachment_arrives_whole_beside_the_text():
    attachment = Attachment("deadline.ics", "text/calendar", b"BEGIN:VCALENDAR\r\n")
    _, _, message = composed(attachments=(attachment,))
    (part,) = message.iter_attachments()
    assert (part.get_filename(), part.get_payload(decode=True)) == (
        "deadline.ics",
        attachment.content,
    )
    assert "News" in message.get_body(("plain",)).get_content()

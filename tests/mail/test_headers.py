from datetime import UTC, datetime

import pytest

from judge.mail import markers
from tests.mail.reading import mail, multipart, read

OLD, NEW, OTHER = (f"ref-{letter * 20}" for letter in "abc")
PASS = "Authentication-Results: mx.example.test; dmarc=pass (p=NONE) header.from=example.test"


@pytest.mark.parametrize(
    "written",
    [
        "Scotland@Example.Test",
        "Scots, King of <scotland@example.test>",
        '"wales@example.test <wales@example.test>" <scotland@example.test>',
        "scotland@example.test <scotland@example.test>",
        "scotland@example.test (wales@example.test (really))",
        "=?utf-8?q?a=0Ab?=\n <scotland@example.test>",
        "Dál Riata <scotland@example.test>",
    ],
)
def test_the_sender_is_the_one_address_in_from(written):
    assert read(mail(sender=written)).sender == "scotland@example.test"


@pytest.mark.parametrize(
    "written",
    [
        "",
        "scotland@",
        "scotland@example.test <wales@example.test>",
        "scotland@example.test, wales@example.test",
        "<scotland@example.test>, <wales@example.test>",
        "scotland@example.test\nFrom: wales@example.test",
        "Allies: scotland@example.test;",
        '"Scotland <scotland@example.test>',
        "scot\u200bland@example.test",
        "\u212aent@example.test",
    ],
)
def test_a_doubtful_from_gives_no_sender(written):
    assert read(mail(sender=written)).sender is None


def test_other_headers_are_decoded():
    headers = ("Subject: =?iso-8859-1?q?D=E1l=0A?=\n Riata é", "Date: 3 Mar 2025 10:00 +0100")
    letter = read(mail("", *headers, "Message-ID:\n <1@x> (one)", sender="dál@example.test"))
    assert (letter.sender, letter.subject) == ("dál@example.test", "Dál Riata é")
    assert (letter.message_id, letter.date) == ("<1@x>", datetime(2025, 3, 3, 9, tzinfo=UTC))


@pytest.mark.parametrize(
    ("written", "subject"),
    [
        ("=?iso-8859-2?q?=A3=F3d=BC?= or =?koi8-r*ru?B?0Q==?=", "Łódź or я"),
        ("=?iso-2022-jp?b?GyRCRWw1fhsoQg==?=", "東京"),
        ("=?iso-8859-1?q?it=92s?= =?utf-8?q?_Zo=C3?=\n =?utf-8?q?=AB?=", "it’s Zoë"),
        ("Київ =?unknown-8bit?q?=A35?=", "Київ £5"),
        ("=?utf-8?b?Q?=", "=?utf-8?b?Q?="),
    ],
)
def test_each_encoded_word_is_read_in_its_own_charset(written, subject):
    assert read(mail("", f"Subject: {written}")).subject == subject


def test_the_token_of_the_mail_being_answered_comes_first():
    references = f"References: <{OLD}.1@x>\n <{NEW}.2@x>"
    assert read(mail("", references)).tokens == (NEW, OLD)
    body = f"> {markers.opening(OTHER)}"
    assert read(mail(body, references, f"In-Reply-To: <{OLD}.1@x>")).tokens == (OLD, OTHER, NEW)


def test_an_attached_message_proves_nothing():
    inner = f"{PASS}\nIn-Reply-To: <{OLD}.1@x>\n\n{markers.opening(OLD)}"
    letter = read(multipart("\nHello", f"Content-Type: message/rfc822\n\n{inner}"))
    assert (letter.tokens, letter.dmarc) == ((), None)


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        (
            ["MX.example.test;\n dkim=pass header.b=a/b+;\n dmarc=pass header.from=Example.test;"],
            "pass",
        ),
        (
            ["mx.example.test; spf=pass", "mx.example.test; dmarc=fail header.from=example.test"],
            "fail",
        ),
        (["mx.example.test; dmarc=fail", PASS], "fail"),
        (["mx.example.test; dmarc=none header.from=example.test", PASS], None),
        (["mx.example.test; dmarc=fail (", PASS], None),
        (["mx.example.test; dmarc=pass header.from=other.test"], None),
        (["mx.example.test; dmarc=pass"], None),
        (["mx.example.test; spf=pass (dmarc=pass header.from=example.test)"], None),
        (["mx.example.test.other.test; dmarc=pass header.from=example.test"], None),
        (["spf=pass; dmarc=pass action=none header.from=example.test"], None),
        ([f"mx.example.test; dmarc=pass {'(' * 2000}"], None),
    ],
)
def test_dmarc_is_the_named_servers_first_verdict_on_the_from_domain(values, verdict):
    headers = [value if value is PASS else f"Authentication-Results: {value}" for value in values]
    assert read(mail("", *headers)).dmarc == verdict


def test_dmarc_is_ignored_unless_a_server_is_named():
    assert read(mail("", PASS)).dmarc == "pass"
    assert read(mail("", PASS), authserv_id=None).dmarc is None

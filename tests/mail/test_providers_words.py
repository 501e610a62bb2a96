import base64
import re

import pytest
from msgspec.structs import replace

from judge.mail import imap, smtp
from judge.mail.blame import blame
from judge.mail.compose import compose
from judge.mail.faults import LettersUnserved, MailFault
from judge.mail_types import Attachment, Mail, Parcel
from tests.flaky_proxy import FlakyProxy
from tests.mail.reading import JUDGE, NOW, mail, read

OURS = "Authentication-Results: mx.example.test;"
PASS = f"{OURS} dmarc=pass header.from=example.test"
STAMP = "Received: from out.example.test by mx.example.test with ESMTPS"


@pytest.mark.parametrize(
    ("words", "whose"),
    [
        ("554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException", "account"),
        ("Domain x.test has exceeded the max emails per hour (9/9) allowed.", "account"),
        ("550 5.1.8 Access denied, bad outbound sender", "account"),
        ("552 5.2.2 Mailbox quota exceeded", "mailbox"),
        ("550 The user is receiving mail at a rate above the rate limit", "mailbox"),
        ("550 Requested action not taken. Try again later", None),
    ],
)
def test_words_are_blamed_only_when_they_are_clear(words, whose):
    assert blame(words) == whose


@pytest.mark.parametrize(
    ("headers", "verdict"),
    [
        ([STAMP, "Received-SPF: pass", PASS, "Received: by out.example.test"], "pass"),
        ([f"{OURS} arc=none", f"{OURS} dkim=pass header.d=example.test", PASS, STAMP], "pass"),
        ([f"{OURS} arc=none", STAMP, PASS], None),
        ([f"{OURS} arc=none", "Subject: Hello", PASS], None),
        ([STAMP, f"{OURS} spf=pass smtp.mailfrom=a@forger.test", PASS], None),
        ([STAMP, f"{OURS} spf=softfail smtp.mailfrom=a@example.test", PASS], None),
        ([STAMP, "Received: by forger.test", PASS], None),
        (["Authentication-Results: spf=fail; dmarc=fail", PASS], None),
        ([f"{OURS} dmarc=fail (p=NONE sp=NONE dis=NONE) header.from=example.test"], None),
        ([f"{OURS} dmarc=fail policy.published-domain-policy=none"], None),
        ([f"{OURS} dmarc=fail (p=REJECT sp=NONE dis=NONE)"], "fail"),
        ([f"{OURS} spf=fail (a; dmarc=fail p=none); dmarc=fail (p=reject)"], "fail"),
    ],
)
def test_only_the_servers_own_block_and_the_domains_own_policy_count(headers, verdict):
    assert read(mail("", *headers)).dmarc == verdict


def test_no_two_mails_share_a_content_id():
    picture = Attachment("map.png", "image/png", b"same")
    facts = {"recipient": JUDGE, "subject": "", "body": "", "date": NOW, "pictures": (picture,)}
    raws = [
        compose(Mail(message_id=f"<{n}@x>", html='<img src="cid:map.png">', **facts), JUDGE)
        for n in "12"
    ]
    ids = [re.search(rb"Content-ID: <(.+@.+)>", raw)[1] for raw in raws]
    assert ids[0] != ids[1]
    assert all(b'"cid:%b"' % each in raw for each, raw in zip(ids, raws, strict=True))


def test_a_bounce_is_matched_by_references_if_our_message_id_was_replaced():
    returned = "Message-ID: <theirs@x>\nReferences: <letter@x>\n <ours@x>\n"
    bounce = read(
        mail(f"550 No such user\n\n{returned}", sender="mailer-daemon@example.test")
    ).bounce
    assert bounce.message_ids == ("<theirs@x>", "<letter@x>", "<ours@x>")


def test_smtp_greets_by_address_and_quotes_the_server_without_the_password(rig, config):
    login = base64.b64encode(f"\0{JUDGE}\0{rig.password}".encode()).decode()
    rig.data_replies.append(f"535 5.7.8 {rig.password} in {login} is locked, see example.test/help")
    with pytest.raises(MailFault) as caught, smtp.connect(config) as send:
        send(Parcel(JUDGE, b"Subject: Hello\r\n\r\n", "hello"))
    assert str(caught.value).endswith(
        'said: "535 5.7.8 ... in ... is locked, see example.test/help"'
    )
    assert rig.greetings == ["[127.0.0.1]"]


def test_imap_quotes_the_server_too(config):
    (config.home / "password").write_text("not-the-one")
    with pytest.raises(MailFault, match=r'said: "\[AUTHENTICATIONFAILED\] Authentication failed."'):
        imap.check_login(config)


def test_without_ca_file_the_systems_certificates_are_used(rig, config, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", rig.ca_file)
    imap.check_login(replace(config, imap=replace(config.imap, ca_file=None)))
    with smtp.connect(replace(config, smtp=replace(config.smtp, ca_file=None))):
        assert rig.logins == [("PLAIN", True)]


def test_a_letter_that_always_drops_the_line_is_passed_over_at_the_second_poll(rig, config):
    for text in ("first", "poison", "last"):
        rig.deliver(JUDGE, mail(text))
    kept = []
    with FlakyProxy(rig.imap_port) as proxy:
        proxy.fail("drop", on=b"poison")
        config = replace(config, imap=replace(config.imap, port=proxy.port, security="none"))
        with pytest.raises(LettersUnserved) as caught:
            imap.poll(config, {}, NOW, lambda *each: kept.append(each), has_failed=True)
    assert [(each.uid, each.sender) for each in caught.value.letters] == [
        (2, "scotland@example.test")
    ]
    assert [each.raw.split()[-1] for arrivals, _ in kept for each in arrivals] == [
        b"first",
        b"last",
    ]
    assert (kept[-1][1].last_uid, kept[-1][1].unserved) == (3, (2,))

"""Shorthand for reading a letter, shared by the tests and the fuzzer."""

import re
from datetime import UTC, datetime
from pathlib import Path

from judge.mail.headers import fingerprint
from judge.mail.letters import read_letter
from judge.mail_types import Arrival, OrderFile

JUDGE = "judge@example.test"
AUTHSERV_ID = "mx.example.test"
NOW = datetime(2025, 3, 3, 19, 0, tzinfo=UTC)
LETTERS = Path(__file__).parent / "letters"
SAMPLES = sorted(LETTERS.rglob("*.eml"))

_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def read(raw, authserv_id=AUTHSERV_ID):
    return read_letter(Arrival(raw, len(raw), NOW, fingerprint(raw)), JUDGE, authserv_id)


def read_file(raw):
    arrival = Arrival(raw, len(raw), NOW, "claim", OrderFile("spring", "Scotland"))
    return read_letter(arrival, JUDGE, None)


def mail(body="Hello", *headers, sender="scotland@example.test"):
    head = "".join(f"{header}\n" for header in (*headers, f"From: {sender}"))
    return f"{head}\n".encode() + (body if isinstance(body, bytes) else body.encode())


def multipart(*parts, headers=()):
    body = "".join(f"--cut\n{part}\n" for part in parts) + "--cut--\n"
    return mail(body, *headers, "Content-Type: multipart/mixed; boundary=cut")


def texts(letter, *kinds):
    return [line.text for line in letter.lines if line.kind in kinds]


def check_promises(raw):
    """What `Letter` promises, whatever the bytes, read both as a mail and as an order file."""
    for letter in (read(raw), read_file(raw)):
        strings = [letter.sender, letter.message_id, letter.subject, letter.refusal]
        strings += [*letter.tokens, *letter.unread_attachments]
        strings += [line.text for line in letter.lines]
        if bounce := letter.bounce:
            assert letter.automatic
            strings += [bounce.reason, *bounce.recipients, *bounce.message_ids]
        assert not _UNSAFE.search("".join(filter(None, strings)))
        assert all(line.text.strip() for line in letter.lines)
        assert all(line.kind == "quoted" for line in letter.lines if line.text[0] in ">|")
        assert not (letter.lines and (letter.automatic or letter.refusal))
        assert letter.date is None or letter.date.utcoffset() is not None

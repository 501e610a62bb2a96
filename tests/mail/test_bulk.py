import base64
import hashlib
import quopri

import pytest

from judge.mail import limits
from judge.mail.bulk import without_bulk
from judge.mail.headers import fingerprint
from judge.mail.letters import read_letter
from judge.mail_types import Arrival
from tests.mail.reading import AUTHSERV_ID, JUDGE, NOW, SAMPLES, mail, multipart, read

DATA = bytes(range(32, 256)) * 100
BASE64 = f"Content-Transfer-Encoding: base64\n\n{base64.encodebytes(DATA).decode()}"
PHOTO = f"Content-Type: image/png\n{BASE64}"


def split(raw):
    files = {}
    arrival = without_bulk(Arrival(raw, len(raw), NOW, ""), files.__setitem__)
    assert read_letter(arrival, JUDGE, AUTHSERV_ID) == read(raw)
    return arrival.raw, files


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_bulky_parts_are_taken_from_any_depth_and_text_is_left(line_end):
    raw = multipart(
        f"Content-Type: multipart/related; boundary=cut2\n\n--cut2\n\nA York H\n--cut2\n{PHOTO}",
        f"Content-Type: message/rfc822\n\nSubject: Look\n{PHOTO}",
        'Content-Type: application/x-bat; name="a.bat"\n'
        f"Content-Transfer-Encoding: quoted-printable\n\n{quopri.encodestring(DATA).decode()}",
        'Content-Type: application/octet-stream; name="orders.txt"\n\n' + "F Hull H " * 3000,
        "\nContent-Type: image/png\n\n" + "Not a photo. " * 2000,
    ).replace(b"\n", line_end)
    left, files = split(raw)
    assert files == {"001.png": DATA, "002.png": DATA, "003.bin": DATA}
    assert len(left) < 55_000


def test_every_sample_reads_the_same_without_its_files(monkeypatch):
    monkeypatch.setattr(limits, "BULKY_BYTES", 0)
    assert sum(len(split(path.read_bytes())[1]) for path in SAMPLES) > 0


def test_endless_text_is_not_stored_and_its_sender_is_told_the_limit():
    left, _ = split(mail("x" * (limits.MAX_STORED_BYTES + 1)))
    assert len(left) < 100


def test_a_fingerprint_does_not_depend_on_the_pieces_that_it_is_made_in(monkeypatch):
    body = b" \r\n" + b"ab\r\nc\r\r\n" * 9 + b" \r\n" * 5
    whole = b"scotland@example.test\n<1@x>\n" + body.replace(b"\r\n", b"\n").strip()
    for size in range(1, 9):
        monkeypatch.setattr(limits, "MEGABYTE", size)
        assert fingerprint(mail(body, "Message-ID: <1@x>")) == hashlib.sha256(whole).hexdigest()

"""Neither a password nor a photo stays in the database."""

import base64
import random
import sqlite3
import stat
from contextlib import closing

import pytest

from judge.campaign.core.passwords import without_password
from judge.campaign.mailroom import attachments
from judge.config import load_config
from tests.club import STRANGER

ORDER = "A Edinburgh - Tayside"
PHOTO = random.Random(1).randbytes(300_000)


def assert_forgotten(club):
    for file in (each for each in (club.path / "state").rglob("*") if each.is_file()):
        assert b"aggis" not in file.read_bytes(), file


def test_a_password_proves_a_letter_from_any_place_in_a_line_and_is_kept_nowhere(saxons):
    saxons.ask("Scotland", "STATUS; PASSWORD Haggis; neeps")
    for text in (
        f"{ORDER}; password Haggis; neeps",
        f"SEAT Scotland: PASSWORD haggis; neeps\n{ORDER}",
        "PRESS TO Wales: Peace?; PASSWORD haggis; neeps",
        f"{ORDER}. PASSWORD haggis; neeps",
    ):
        assert "Receipt" in saxons.ask("Scotland", text, to=None).subject
    assert (saxons.orders(), "| Peace?\n" in saxons.last("Wales").text) == ([ORDER], True)
    assert_forgotten(saxons)


def test_nor_is_one_that_is_typed_where_it_proves_nothing(saxons):
    for text in (
        f"{ORDER}; PASSWROD haggis",
        "Hello, my password is haggis",
        f"{ORDER} password haggis",
        "Password:\nhaggis1",
        f"SIGNON Ssaxons haggis; {ORDER}",
        "> WAIT; PASSWORD haggis",
        "PASSWORD haggis\n" + "Chat\n" * 2001,
    ):
        saxons.write("Scotland", text)
        saxons.write("Wales", text, to=None)
    saxons.write("Scotland", ORDER, subject="Orders. Password haggis")
    saxons.write("Scotland", "PASSWORD haggis", headers={"Auto-Submitted": "auto-replied"})
    saxons.write(STRANGER, "Hi; PASSWORD haggis", to=None)
    saxons.judge("submit", "saxons", "Scotland", "-", input=f"{ORDER}; PASSWORD haggis", code=1)
    saxons.run()
    assert_forgotten(saxons)


def test_talk_of_passwords_is_left_alone():
    for line in (
        "GM: I forgot my password again",
        "GM: my password is not working",
        "GM: password forgotten again",
        "A passport to Wales",
    ):
        assert without_password(line) == line


def test_a_line_of_nothing_but_semicolons_has_no_password():
    assert without_password(";" * 100_000) == ";" * 100_000


def with_photo(club, sender, text):
    head, _, _ = club.letter(sender, "", to=club.last("Scotland")).partition(b"Content-Type")
    return head + (
        b"In-Reply-To: %b\nContent-Type: multipart/mixed; boundary=cut\n\n--cut\n"
        b'Content-Type: image/jpeg; name="../field.jpg"\nContent-Transfer-Encoding: base64\n\n'
        b"%b--cut\n\n%b\n--cut--\n"
    ) % (club.last("Scotland").id.encode(), base64.encodebytes(PHOTO), text.encode())


def stored(club):
    """The size of each letter, and its files."""
    config = load_config(club.path)
    with closing(sqlite3.connect(config.database)) as database:
        rows = database.execute("SELECT length(raw), fingerprint FROM letters ORDER BY id")
        return [(size, attachments.files_of(config, key)) for size, key in rows]


def test_a_photo_is_kept_beside_the_database_for_a_time(club):
    club.start("deadline=none")
    letter = with_photo(club, "Scotland", ORDER)
    club.post(letter)
    club.post(letter.replace(b"\n", b"\r\n"))
    (receipt,) = club.run()
    assert ("I cannot read ../field.jpg" in receipt.text, club.orders()) == (True, [ORDER])
    ((size, (file,)),) = stored(club)
    assert (size < 1000, file.name, file.read_bytes()) == (True, "001.jpeg", PHOTO)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    club.run(days=89)
    assert file.exists()
    club.run(days=2)
    assert not file.exists()


@pytest.mark.parametrize("room", [0, len(PHOTO)])
def test_the_files_have_a_limit_and_a_held_letter_needs_none_of_them(saxons, monkeypatch, room):
    monkeypatch.setattr(attachments, "MOST_BYTES", room)
    saxons.post(with_photo(saxons, "Scotland", "WAIT"))
    saxons.post(with_photo(saxons, STRANGER, ORDER))
    saxons.run()
    saxons.ask("Scotland", "CONFIRM")
    assert [len(files) for _, files in stored(saxons)] == [bool(room), 0, 0]
    assert saxons.orders() == [ORDER]

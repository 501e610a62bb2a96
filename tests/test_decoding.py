import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.decoding import decode

SHORT = ["", "a", "£", "£5", "’", "“hi”", "Zoë", "José", "Straße", "°\n", "A Lon – Wal\n"]
SHEET = "A Edinburgh - Southern Uplands\n" * 8


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("declared", [None, "utf-8", "us-ascii", "utf-16", "unknown-8bit", "rot13"])
def test_the_usual_encodings_need_no_right_label(encoding, declared):
    for text in (*SHORT, *(SHEET + text for text in SHORT)):
        assert decode(text.encode(encoding), declared) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("declared", [None, "iso-8859-1"])
def test_utf_16_is_read_in_either_order_with_or_without_its_mark(encoding, mark, declared):
    for text in ("HOLD", "A Lon – Wal\n", SHEET + "Dál Riata"):
        assert decode((mark + text).encode(encoding), declared) == text


@pytest.mark.parametrize(
    ("declared", "encoding", "word"),
    [
        ("ISO-8859-1", "cp1252", "it’s"),
        ("iso-8859-2", "iso-8859-2", "Łódź"),
        ("ISO_8859-2:1987", "iso-8859-2", "ő"),
        ("iso-8859-15", "iso-8859-15", "€"),
        ("koi8-r", "koi8-r", "я"),
        ("windows-1251", "cp1251", "Київ"),
        ("Shift_JIS", "shift_jis", "あ"),
        ("iso-2022-jp", "iso-2022-jp", "東京"),
        ("gb2312", "gbk", "朱镕基"),
        ("ks_c_5601-1987", "cp949", "똠방"),
        ("UTF-16LE", "utf-16-le", "£"),
        ("koi8-r", "utf-8", "Zoë"),
        ("shift_jis", "cp1252", "José"),
    ],
)
def test_a_label_that_fits_beats_any_guess_but_not_utf_8(declared, encoding, word):
    for text in (word, f"{word}\n", f"{word} \n", f"{SHEET}{word}\n", f"charset=cp1252 {word}"):
        assert decode(text.encode(encoding), declared) == text


def test_line_ends_become_unix_ones():
    assert decode(b"a\r\nb\rc\n") == decode("a\r\nb\rc\n".encode("utf-16")) == "a\nb\nc\n"


def test_stray_bytes_do_not_spoil_the_rest():
    assert decode(b"A Lon - Wal\n\0\0") == "A Lon - Wal\n\0\0"
    assert decode(b"A Lon \x81- Wal") == "A Lon \ufffd- Wal"
    assert decode(b"\x1b$B\x1b(B\x1b.J\x1bNA Lon", "iso-2022-jp-2").endswith("A Lon")


@given(st.binary(), st.text(max_size=8) | st.sampled_from(["iso-2022-jp", "utf-16le", "idna"]))
def test_any_bytes_with_any_label_give_text(data, declared):
    assert b"\r" not in decode(data, declared).encode()


def test_plain_settings_and_plain_letters_import_no_detector_or_parser():
    script = (
        "import sys, judge.mail.letters, judge.decoding; judge.decoding.decode('Zo\\xeb'.encode());"
        "sys.exit('charset_normalizer' in sys.modules or 'lxml' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)

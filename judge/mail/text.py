"""Making strings from the outside world safe to store and to show."""

import codecs
import re

from judge.decoding import decode
from judge.mail_types import TOKEN_PATTERN

_CONTROLS = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff"
_CONTROL = re.compile(f"[{_CONTROLS}]+")
_INVISIBLE = re.compile(
    # A terminal's colour code, and then any control or formatting character.
    r"\x1b\[[0-9;]{0,20}m|"
    f"[{_CONTROLS}\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufffc]"
)
_EXCERPT_LENGTH = 300

_CHARSET_ALIASES = {
    "windows-874": "cp874",
    "iso-8859-8-i": "iso-8859-8",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
}
# Labels that say less than the bytes do, and Python codecs that are not character sets.
_UNHELPFUL_CODECS = re.compile(
    r"ascii|iso8859-1|utf-(8|16|32).*|idna|punycode|undefined|charmap|.*escape"
)


def one_line(text: str) -> str:
    """With single plain spaces, and without line breaks, controls or invisible marks."""
    return " ".join(_INVISIBLE.sub("", text).split())


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def excerpt(text: str) -> str:
    """A server's words, fit to pass on: short, and without any reply token that they quote."""
    return re.sub(TOKEN_PATTERN, "...", one_line(text), flags=re.I)[:_EXCERPT_LENGTH]


def ascii_domain(address: str) -> str:
    try:
        return address.rpartition("@")[2].encode("idna").decode()
    except UnicodeError:
        return "localhost"


def decode_text(data: bytes, charset: str = "") -> str:
    """Trusts the declared character set only where the bytes do not speak for themselves."""
    label = charset.strip().lower()
    if label and not _is_unicode(data):
        try:
            codec = codecs.lookup(_CHARSET_ALIASES.get(label, label)).name
            if not _UNHELPFUL_CODECS.fullmatch(codec):
                return data.decode(codec)
        # RuntimeError is how the ISO-2022 codecs report some broken escapes.
        except (LookupError, ValueError, RuntimeError):
            return decode(data)
    return decode(data)


def _is_unicode(data: bytes) -> bool:
    if b"\0" in data:
        return True
    try:
        return not data.decode().isascii()
    except UnicodeDecodeError:
        return False

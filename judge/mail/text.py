"""Making strings from the outside world safe to store and to show."""

import base64
import re

from judge.mail_types import TOKEN_PATTERN

_CONTROLS = "\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff"
_CONTROL = re.compile(f"[{_CONTROLS}]+")
_INVISIBLE = re.compile(
    # A terminal's colour code, and then any control or formatting character.
    r"\x1b\[[0-9;]{0,20}m|"
    f"[{_CONTROLS}\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufeff\ufffc]"
)
_EXCERPT_LENGTH = 300


def one_line(text: str) -> str:
    """With single plain spaces, and without line breaks, controls or invisible marks."""
    return " ".join(_INVISIBLE.sub("", text).split())


def without_controls(text: str) -> str:
    return _CONTROL.sub("", text)


def excerpt(text: str, secret: str = "") -> str:
    """A server's words, fit to pass on: short, and without our secret or any reply token."""
    if secret:
        text = _without_secret(text, secret)
    return re.sub(TOKEN_PATTERN, "...", one_line(text), flags=re.I)[:_EXCERPT_LENGTH]


def _without_secret(text: str, secret: str) -> str:
    """A server may repeat a login as it was sent: plain, in quotes, or in base64."""

    def unless_secret(run: re.Match[str]) -> str:
        data = base64.b64decode(run[0][: len(run[0]) - (len(run[0]) % 4 == 1)] + "==")
        return "..." if secret.encode()[:4] in data else run[0]

    quoted = secret.replace("\\", "\\\\").replace('"', '\\"')
    for form in (quoted, secret, secret.replace(" ", "")):
        text = re.sub(re.escape(form), "...", text, flags=re.I)
    return re.sub(r"[A-Za-z0-9+/]{6,}", unless_secret, text)


def ascii_domain(address: str) -> str:
    try:
        return address.rpartition("@")[2].encode("idna").decode()
    except UnicodeError:
        return "localhost"

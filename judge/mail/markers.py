"""The two lines that enclose each mail of ours, so that we know it when it comes back quoted."""

import re

from judge.mail.text import one_line
from judge.mail_types import TOKEN_PATTERN, TOKEN_PREFIX

_OPENING_WORDS = "Reply above this line"
_CLOSING_WORDS = "End of message from the judge"

OPENING = f"## {_OPENING_WORDS} ##"
CLOSING = f"## {_CLOSING_WORDS} ##"

# A client may break a marker at any space, and put quote marks before the rest.
_GAP = r"[\s>|]*+"
_TOKEN = TOKEN_PATTERN.replace(TOKEN_PREFIX, TOKEN_PREFIX + _GAP)
MARKER = re.compile(
    rf"##{_GAP}(?:(?P<opening>{_OPENING_WORDS.replace(' ', _GAP)})"
    rf"(?:{_GAP}\[{_GAP}(?P<token>{_TOKEN}){_GAP}\])?"
    rf"|{_CLOSING_WORDS.replace(' ', _GAP)})(?:{_GAP}##)?",
    re.I | re.A,
)


def opening(token: str | None) -> str:
    return f"## {_OPENING_WORDS} [{token}] ##" if token else OPENING


def token_of(marker: re.Match[str]) -> str | None:
    return re.sub(r"[\s>|]", "", marker["token"]).lower() if marker["token"] else None


def defuse(text: str) -> str:
    """Spoil any marker in text that we pass on.

    Otherwise press could close our mail early, and what followed would come back in the reader's
    reply as if he had typed it.
    """
    return text.replace("#", "*") if "#" in text and MARKER.search(one_line(text)) else text

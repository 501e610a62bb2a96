"""Recognises a plain yes or no, in answer to a mail that asked for one."""

import re
from collections.abc import Sequence

from judge.mail_types import Line

_YES = frozenset(
    "yes y yep yup yeah yea aye ok okay sure correct confirm confirmed confirming agreed indeed "
    "absolutely definitely certainly ahead affirmative 👍".split()
)
_NO = frozenset("no nope nah not never didnt wasnt isnt dont ignore drop discard".split())
_IDLE = frozenset(
    "please pls sorry oh i im id it its is was that thats this the my me mine letter mail email "
    "one from did do does wrote write sent send mean meant go use right of course would like love "
    "want to join watch play count in and all am sir".split()
)
_IS_MINE = re.compile(
    r"(it|that|this)('?s| is| was) (from )?(me|mine|right)|i (did|do|(wrote|sent) (it|that))"
)
_GREETING = re.compile(r"(hi|hello|hey|dear)\b[\w ]{0,20}[,!.]?", re.I)
_SIGN_OFF = re.compile(r"\b(many thanks|thanks|thank you|cheers|regards|ta)\b[,!. ]*(\w+\W*)?$")
_PROVISO = re.compile(
    r"\W*(but|except|only|unless|if|although|though|however|actually|wait)\b", re.I
)


def find_verdict(lines: Sequence[Line]) -> tuple[int, bool] | None:
    """Which line gives it, and whether it is yes. It must come first, and not be taken back."""
    texts = [line.text for line in lines[:6]]
    at = int(len(texts) > 1 and bool(_GREETING.fullmatch(texts[0])) and _verdict(texts[0]) is None)
    verdict = _verdict(texts[at]) if texts else None
    if verdict is None:
        return None
    is_taken_back = any(_PROVISO.match(t) or _verdict(t) is (not verdict) for t in texts[at + 1 :])
    return None if is_taken_back else (at, verdict)


def _verdict(line: str) -> bool | None:
    if len(line) > 80 or "?" in line:
        return None
    text = _SIGN_OFF.sub("", re.sub(r"^(hi|hello)\W+", "", line.lower().replace("’", "'")))
    words = set(re.findall(r"\w+|👍", text.replace("'", "")))
    is_yes = bool(words & _YES or _IS_MINE.fullmatch(text.strip(" .,!")))
    if not words <= _YES | _NO | _IDLE or is_yes == bool(words & _NO):
        return None
    return is_yes

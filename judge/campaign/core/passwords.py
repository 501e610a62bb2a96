"""Passwords: how they are kept, and how they and reply tokens are kept out of everything else."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterator

from rapidfuzz import process
from rapidfuzz.distance import OSA

from judge.campaign.core.home import UnitOfWork
from judge.mail_types import TOKEN_PATTERN
from judge.store.rows import PasswordRow

MASK = "********"
_WORD = re.compile(r"\b(?P<word>pass ?word|[a-z]{6,10})\b", re.I)
_KEYWORD = re.compile(
    r"(?:\b(?P<lead>new|set|change|my|the|a|your|his|her|their|our|no|this|that) )?"
    + _WORD.pattern,
    re.I,
)
_MOST_SLIPS = 2
_START = re.compile(r"\W*(?:\d+[.)] )?(?:please,? )?", re.I)
_ONE_WORD = re.compile(r" *+[:=]?+ *+\S{1,200}+$")
_SOMETHING = re.compile(r"[^\s:=.,;?!]")
_GIVEN = re.compile(r" *[:=]| is (?!not\b|no\b)", re.I)
# Players from other judges start a letter with SIGNON, their game and a password.
_SIGN_ON = re.compile(r"((?:^|;)[^\w;]*+sign ?on ++[^\s;]++) ++[^\s;]++\s*+(?=;|$)", re.I)
_TOKEN = re.compile(TOKEN_PATTERN, re.I)


def set_password(work: UnitOfWork, address: str, password: str) -> None:
    salt = secrets.token_hex(16)
    work.tx.delete(PasswordRow, address=address)
    work.tx.add(PasswordRow(address=address, salt=salt, digest=_digest(password, salt)))


def has_password(work: UnitOfWork, address: str) -> bool:
    return work.tx.count(PasswordRow, address=address) > 0


def is_password(work: UnitOfWork, address: str, password: str) -> bool:
    stored = work.tx.last(PasswordRow, address=address)
    return stored is not None and hmac.compare_digest(stored.digest, _digest(password, stored.salt))


def without_password(line: str) -> str:
    """The line with its password struck out, wherever it is, even if the keyword is misspelt."""
    line = _SIGN_ON.sub(rf"\1 {MASK}", line)
    for keyword in _keywords(line):
        is_followed = _SOMETHING.search(line, keyword.end())
        if is_followed and (_starts_a_command(keyword) or _gives_one(keyword)):
            return f"{line[: keyword.end()]} {MASK}"
    return line


def password_apart(line: str) -> list[str]:
    """The line, divided before a password that follows something else."""
    keyword = next(filter(_starts_a_command, _keywords(line)), None)
    if keyword is None or _START.fullmatch(line, 0, keyword.start()):
        return [line]
    return [line[: keyword.start()].rstrip(" ;,"), line[keyword.start() :]]


def lacks_its_password(line: str) -> bool:
    keyword = next(filter(_starts_a_command, _keywords(line)), None)
    return keyword is not None and not line[keyword.end() :].strip(" :=")


def _keywords(line: str) -> Iterator[re.Match[str]]:
    # Every quoted line comes here, and hardly one has such a word.
    words = [word.lower() for word in _WORD.findall(line)]
    if not process.extractOne("password", words, scorer=OSA.distance, score_cutoff=_MOST_SLIPS):
        return
    for found in _KEYWORD.finditer(line):
        word = found["word"].lower()
        slips = OSA.distance(word, "password")
        # Within a sentence, "passport" is only a word.
        if word == "password" or (slips <= _MOST_SLIPS and _starts_a_piece(found)):
            yield found


def _starts_a_piece(keyword: re.Match[str]) -> bool:
    before = keyword.string[max(0, keyword.start() - 40) : keyword.start()]
    is_own = (keyword["lead"] or "my").lower() in ("new", "set", "change", "my")
    is_near = ";" in before or keyword.start() <= 40
    return is_own and is_near and bool(_START.fullmatch(before.rpartition(";")[2]))


def _starts_a_command(keyword: re.Match[str]) -> bool:
    """After a lesser stop than a semicolon, it must look more like one than like a remark."""
    before = keyword.string[max(0, keyword.start() - 3) : keyword.start()].rstrip()
    is_like_one = keyword["word"].isupper() or _ONE_WORD.match(keyword.string, keyword.end())
    is_own = (keyword["lead"] or "new").lower() in ("new", "set", "change")
    stops = ",.:" if keyword.string[:5].upper() in ("SEAT ", "GAME ") else ",."
    return _starts_a_piece(keyword) or bool(is_own and is_like_one and before.endswith((*stops,)))


def _gives_one(keyword: re.Match[str]) -> bool:
    """As "I forgot my password again" does not."""
    is_bare = (keyword["lead"] or "new").lower() == "new"
    is_last = is_bare and _ONE_WORD.match(keyword.string, keyword.end())
    return bool(keyword["word"].isupper() or is_last or _GIVEN.match(keyword.string, keyword.end()))


def without_secrets(line: str) -> str:
    return _TOKEN.sub("...", without_password(line))


def _digest(password: str, salt: str) -> str:
    # Phones capitalise as they please, so case does not count.
    key = password.casefold().encode()
    return hashlib.scrypt(key, salt=bytes.fromhex(salt), n=2**14, r=8, p=1).hex()

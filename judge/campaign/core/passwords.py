"""Passwords: how they are kept, and how they and reply tokens are kept out of everything else."""

import hashlib
import hmac
import re
import secrets

from rapidfuzz.distance import OSA

from judge.campaign.core.home import UnitOfWork
from judge.mail_types import TOKEN_PATTERN
from judge.store.rows import PasswordRow

MASK = "********"
_PASSWORD_LINE = re.compile(
    r"(\W*(?:\d+[.)] )?(?:please,? )?(?:(?:new|set|change|my) )?([a-z]{6,10})\b)\W*\S", re.I
)
# Players from other judges start a letter with SIGNON, their game and a password.
_SIGN_ON = re.compile(r"(\W*sign ?on +\S+) +\S+\s*$", re.I)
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
    """The line with its password struck out, even if the keyword is misspelt."""
    if sign_on := _SIGN_ON.match(line):
        return f"{sign_on[1]} {MASK}"
    match = _PASSWORD_LINE.match(line)
    if match and OSA.distance(match[2].lower(), "password") <= 2:
        return f"{match[1]} {MASK}"
    return line


def without_secrets(line: str) -> str:
    return _TOKEN.sub("...", without_password(line))


def _digest(password: str, salt: str) -> str:
    # Phones capitalise as they please, so case does not count.
    key = password.casefold().encode()
    return hashlib.scrypt(key, salt=bytes.fromhex(salt), n=2**14, r=8, p=1).hex()

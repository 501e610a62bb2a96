"""Recognises a command line by `commands.lark`, and helps with one that is mistyped."""

import re
from functools import cache
from typing import NamedTuple

from lark import Lark, UnexpectedInput
from msgspec import Struct
from rapidfuzz.distance import OSA

from judge.resources import shipped

MAX_COMMAND_LINE = 5000
_BULLET = re.compile(r"^(?:[-*•·–]+ ?|[0-9]{1,2}[.)] )|^[\"“*]+|(?<=[A-Z])[\"”*]+$")


class Usage(NamedTuple):
    example: str
    is_everyday_word: bool = False
    """If it also starts ordinary sentences, a lower-case line that fails is only conversation."""


USAGE = {
    "GAME": Usage("GAME saxons", True),
    "SEAT": Usage("SEAT Scotland", True),
    "PASSWORD": Usage("PASSWORD and then your password"),
    "CONFIRM": Usage("CONFIRM"),
    "CANCEL": Usage("CANCEL ALL"),
    "HELP": Usage("HELP"),
    "RULES": Usage("RULES"),
    "STATUS": Usage("STATUS"),
    "ORDERS": Usage("ORDERS"),
    "MAP": Usage("MAP"),
    "HISTORY": Usage("HISTORY", True),
    "JOIN": Usage("JOIN saxons AS Wales, Mercia", True),
    "WATCH": Usage("WATCH saxons", True),
    "WAIT": Usage("WAIT"),
    "READY": Usage("READY"),
    "AWAY": Usage("AWAY 3 August TO 17 August"),
    "BACK": Usage("BACK"),
    "RESIGN": Usage("RESIGN"),
    "ADDRESS": Usage("ADDRESS ADD second@example.org"),
    "VOTE": Usage("VOTE DRAW"),
    "PRESS": Usage("PRESS TO Wales: Shall we talk?"),
    "BROADCAST": Usage("BROADCAST: Peace to all."),
    "ROLL": Usage("ROLL 3d6+1 for the ambush"),
    "SHUFFLE": Usage("SHUFFLE hill, wood, marsh", True),
    "START": Usage("START", True),
    "EXTEND": Usage("EXTEND 3 days"),
    "PAUSE": Usage("PAUSE"),
    "RESUME": Usage("RESUME"),
    "RUN": Usage("RUN S651M", True),
    "REPLACE": Usage("REPLACE Wales WITH new@example.org"),
    "DISMISS": Usage("DISMISS watcher@example.org"),
    "FOR": Usage("FOR Wales: A Cardiff - Gwent", True),
    "RELEASE": Usage("RELEASE 12"),
    "DISCARD": Usage("DISCARD 12"),
    "RULE": Usage("RULE BATTLE Belfast WINNER Scotland", True),
    "DEPUTY": Usage("DEPUTY deputy@example.org"),
    "FINISH": Usage("FINISH WINNER Wales", True),
    "SET": Usage("SET deadline = 5 days", True),
    "EDIT": Usage("EDIT Percy: ARMY 650", True),
    "CORRECT": Usage("CORRECT Wales: A Cardiff - Gwent", True),
    "UNDO": Usage("UNDO S651M"),
}
# These also head a sheet ("ORDERS FOR SPRING") or start a shouted sentence.
_ALONE_OR_NOT_AT_ALL = {"ORDERS", "MAP", "HELP", "RULES", "STATUS", "BACK", "READY", "FOR", "START"}
# Each is hard to take back, and can be the last word of a wrapped sentence.
_ONLY_IN_CAPITALS = ("resign", "finish", "start_campaign")
_OTHER_FIRST_WORDS = {"CAMPAIGN", "NEW", "CHANGE", "YES", "CONFIRMED", "NO", "NOWAIT", "GM", "END"}


class Command(Struct, frozen=True):
    verb: str
    """The rule of the grammar, or "mistyped"."""
    typed: str
    args: tuple[str, ...] = ()
    body: tuple[str, ...] | None = None
    """The further lines of a message, once it is known where they end."""
    may_be_chat: bool = False


def parse_command(line: str) -> Command | None:
    """None if the line is not meant as a command. A mistyped one has an example as its argument."""
    text = _BULLET.sub("", line).strip()
    first = re.match(r"(?:please,? )?([a-z]*)", text, re.IGNORECASE | re.ASCII)
    word = first[1] if first else ""
    if word.upper() not in USAGE.keys() | _OTHER_FIRST_WORDS or len(text) > MAX_COMMAND_LINE:
        return None
    usage = USAGE.get(word.upper())
    try:
        tree = _parser().parse(text)
    except UnexpectedInput:
        is_meant = word.isupper() and word not in _ALONE_OR_NOT_AT_ALL
        return Command("mistyped", text, (usage.example,)) if usage and is_meant else None
    if tree.data in _ONLY_IN_CAPITALS and not word.isupper():
        return Command("refused", text, (f"If you mean that, write {word.upper()} in capitals.",))
    may_be_chat = bool(usage and usage.is_everyday_word and not word.isupper())
    args = tuple(str(child).strip() for child in tree.children)
    return Command(str(tree.data), text, args, may_be_chat=may_be_chat)


def nearest_example(line: str) -> str | None:
    """An example of the command that an otherwise unread line seems to misspell."""
    word, _, rest = line.partition(" ")
    word = word.rstrip(".:!")
    # A short word in lower case is more often somebody's name.
    if not word.isalpha() or not (
        (word.isupper() and len(word) > 3) or (len(word) > 5 and not rest)
    ):
        return None
    distance, keyword = min((OSA.distance(word.upper(), keyword), keyword) for keyword in USAGE)
    is_near = 0 < distance <= (2 if len(keyword) > 6 and word.isupper() else 1)
    return USAGE[keyword].example if is_near and word.upper() != "ORDER" else None


@cache
def _parser() -> Lark:
    path = shipped("grammars") / "commands.lark"
    return Lark.open(str(path), parser="lalr", maybe_placeholders=False)

"""Recognises a command line, and helps with one that is mistyped."""

import re
from functools import cache

from lark import Lark, UnexpectedInput
from rapidfuzz.distance import OSA

from judge.campaign.commands.command import Command, Mistyped, Refused, Request, Trait, Verb
from judge.campaign.commands.registry import VERBS
from judge.resources import shipped
from judge.rules.reading.lalr import lalr

MAX_COMMAND_LINE = 5000

_BULLET = re.compile(r"^(?:[-*•·–]+ ?|[0-9]{1,2}[.)] )|^[\"“*]+|(?<=[A-Z])[\"”*]+$")
_KEYWORDS = {verb.keyword: verb for verb in VERBS.values()}
_SPELLINGS = {name: verb.spelling or rf"{verb.keyword}\b" for name, verb in VERBS.items()}
_OPENING = re.compile(rf"(please\b,? *)?({'|'.join(_SPELLINGS.values())})", re.IGNORECASE)


def parse_command(line: str) -> Request | None:
    """None if the line is not meant as a command."""
    text = _BULLET.sub("", line).strip()
    first = re.match(r"(?:please,? )?([a-z]*)", text, re.IGNORECASE | re.ASCII)
    word = first[1] if first else ""
    named = _KEYWORDS.get(word.upper())
    if not (named or _OPENING.match(text)) or len(text) > MAX_COMMAND_LINE:
        return None
    try:
        tree = _parser().parse(text)
    except UnexpectedInput:
        is_meant = named and word.isupper() and Trait.HEADING_WORD not in named.traits
        return Mistyped(text, named) if named and is_meant else None
    verb = VERBS[tree.data.removesuffix("_command")]
    if Trait.CAPITALS_ONLY in verb.traits and not word.isupper():
        return Refused(text, f"If you mean that, write {word.upper()} in capitals.")
    may_be_chat = bool(named and Trait.EVERYDAY_WORD in named.traits and not word.isupper())
    args = tuple(str(child).strip() for child in tree.children)
    return Command(verb, text, args, may_be_chat=may_be_chat)


def nearest_verb(line: str) -> Verb | None:
    """The command that an otherwise unread line seems to misspell."""
    word, _, rest = line.partition(" ")
    word = word.rstrip(".:!")
    # A short word in lower case is more often somebody's name.
    if not word.isalpha() or not (
        (word.isupper() and len(word) > 3) or (len(word) > 5 and not rest)
    ):
        return None
    keywords = {k for k, verb in _KEYWORDS.items() if Trait.HOME_MADE not in verb.traits}
    keywords -= {"NEW", "GM"}
    distance, keyword = min((OSA.distance(word.upper(), key), key) for key in keywords)
    is_near = 0 < distance <= (2 if len(keyword) > 6 and word.isupper() else 1)
    return _KEYWORDS[keyword] if is_near and word.upper() != "ORDER" else None


@cache
def _parser() -> Lark:
    lines = [(shipped("grammars") / "commands.lark").read_text("utf-8")]
    lines.append(f"_command: {' | '.join(f'{name}_command' for name in VERBS)}")
    for name, verb in VERBS.items():
        # SET WAIT must be tried before SET.
        keyword, priority = f"_{name.upper()}_KEYWORD", 3 if verb.spelling else 1
        lines.append(f"{name}_command: {keyword} {verb.syntax}")
        lines.append(f"{keyword}.{priority}: /{_SPELLINGS[name]}/i")
    return lalr("\n".join(lines), maybe_placeholders=False)

"""Tidies a line as phones and word processors leave it, and cuts it into words."""

import re
import unicodedata

from msgspec import Struct

DASH = "-"
# These change what an order means, so they are never taken for a slip in some other word.
QUALIFIERS = frozenset({
    "not", "no", "never", "dont", "wont", "cant", "or", "else", "otherwise", "instead", "rather",
    "than", "if", "unless", "until", "when", "except", "without", "maybe", "perhaps",
})  # fmt: skip
PRONOUNS = frozenset(
    "i we me us my our mine ours he they him them his their theirs she her".split()
)

_APOSTROPHES = "'’‘`´ʼ"
_ARROWS = "\u2190-\u21ff\u2794-\u27bf\u27f5-\u27ff\u2900-\u297f\u2b05-\u2b0d\u2b95\u25b6\u25ba"
_DASH_CHARACTERS = f"\\-\u2010-\u2015\u2212\u2500{_ARROWS}"
_TOKEN = re.compile(
    rf"(?P<number>[0-9]{{1,3}}(?:,[0-9]{{3}})+(?![0-9]))"
    # One word, so that 2.5 is never read as 2 and the end of a sentence.
    r"|(?P<decimal>[0-9]+\.[0-9]+)"
    # A lone à or è is what Word's arrow becomes in plain text.
    rf"|(?P<dash>(?:[{_DASH_CHARACTERS}>]|=+>)(?: ?[{_DASH_CHARACTERS}>])*|(?<!\S)[àè](?!\S))"
    rf"|(?P<word>[^\W_]+(?:[{_APOSTROPHES}][^\W_]+)*)"
    r"|(?P<mark>[,;:.()/%£+?&=<])"
)
_BULLET = re.compile(
    rf"^(?:[{_DASH_CHARACTERS}*+•·◦▪‣●○■□>]+ ?|o )?(?:\(?#?[0-9]{{1,2}}[.):](?![0-9]) ?|#[0-9]+ "
    r"|\(?[a-z]\) )?"
)
_INLINE_NUMBER = re.compile(r" [0-9]{1,2}[.)] (?=\D)")
_COMMENT = re.compile(r"#|(?<!:)//")
_LEAD_IN = re.compile(
    r"^[^:]{0,40}\b(?:orders?|moves|spring|fall|autumn|winter|turn \d+)\b[^:]{0,25}: *(?=\S)",
    re.IGNORECASE,
)
_REPLACEMENTS = str.maketrans(
    {"[": "(", "]": ")", "{": "(", "}": ")", "´": "'", "\uf0e0": "-", "\uf0e8": "-", "\uf0b7": "*"}
)


class Word(Struct, frozen=True):
    folded: str
    start: int
    end: int
    is_mark: bool


def tidy(line: str) -> str:
    """The line without invisible characters, its bullet or number, and any comment."""
    if not (line.isascii() and line.isprintable()):
        line = "".join(
            " " if character.isspace() else character
            for character in unicodedata.normalize("NFKC", line.translate(_REPLACEMENTS))
            if (character.isprintable() or character.isspace()) and character != "\ufe0f"
        )
    line = " ".join(line.translate(_REPLACEMENTS).split())
    if line.startswith(("1. ", "1) ")) and re.search(r" 2[.)] ", line):
        line = _INLINE_NUMBER.sub("; ", line)
    line = _COMMENT.split(_BULLET.sub("", line, count=1), maxsplit=1)[0]
    return line.strip()


def without_lead_in(line: str) -> str:
    """The line less an opening such as "My orders for Spring:"."""
    return _LEAD_IN.sub("", line, count=1) if ":" in line else line


def split_words(line: str) -> list[Word]:
    words = []
    for match in _TOKEN.finditer(line):
        if match.lastgroup == "dash":
            folded = DASH
        elif match.lastgroup == "number":
            folded = match[0].replace(",", "")
        else:
            folded = _fold(match[0])
        if folded:
            words.append(Word(folded, *match.span(), is_mark=not folded[0].isalnum()))
    return words


def folded_words(text: str) -> list[str]:
    return [word.folded for word in split_words(text) if not word.is_mark]


def _fold(word: str) -> str:
    if word.isascii() and "'" not in word and "`" not in word:
        return word.lower()
    return "".join(
        character
        for character in unicodedata.normalize("NFKD", word.casefold())
        if character.isalnum() and character not in _APOSTROPHES
    )

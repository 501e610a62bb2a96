"""Divides what a sender wrote into commands, messages, and lines for the game to read."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.commands.command import Command, Request, Trait, has_trait, is_verb
from judge.campaign.commands.syntax import parse_command
from judge.mail_types import ECHO_PREFIX, Letter, Line
from judge.rules.reading.reader import MAX_LINE

_LIKE_A_MESSAGE = re.compile(r"\W*(PRES+|BRO?A?DCAST)\b|\W*(?i:pres+( to)? \w+:?$)")
_END_OF_MESSAGE = re.compile(
    r"\W*end ?(of )?(press|broadcast|message|gm|account|story)\W*", re.IGNORECASE
)
# Not a plain "end": that may be the last word of a wrapped sentence.
_END = ("END", "END.", "End")


class Text(Struct, frozen=True):
    line: str
    ends_a_message: bool = False
    is_after_end: bool = False

    @property
    def is_comment(self) -> bool:
        """The game's reader looks at "#46", which may be a number."""
        return self.line.startswith(("#", "//")) and not re.match("#[0-9]", self.line)


Part = Request | Text


def own_lines(lines: Sequence[Line], sent: Sequence[str]) -> list[Line]:
    """The sender's own lines, among them any that he typed into an unmarked quote of `sent`."""
    whole_lines = {
        _letters(line)
        for body in sent
        for line in body.splitlines()
        if not line.startswith(ECHO_PREFIX)
    }
    running = [_letters(body) for body in sent]
    letters = ["", *(_letters(line.text) for line in lines), ""]

    def is_ours(index: int) -> bool:
        before, this, after = letters[index : index + 3]
        # A line that the client wrapped runs on from the one before it, or into the one after.
        pairs = [pair for pair in (before + this, this + after) if pair != this]
        return this in whole_lines or any(pair in body for pair in pairs for body in running)

    return [
        Line(line.text) if line.kind == "echoed" else line
        for index, line in enumerate(lines)
        if line.kind in ("typed", "signature")
        or (line.kind == "echoed" and sent and not is_ours(index))
    ]


def with_subject(letter: Letter, lines: list[Line]) -> list[Line]:
    """A newcomer who is told to mail "JOIN saxons" may well make that the subject."""
    is_only_there = _applies(letter.subject) and not any(_applies(line.text) for line in lines)
    return [Line(letter.subject), *lines] if is_only_there else lines


def _applies(text: str) -> bool:
    command = parse_command(text)
    return is_verb(command, "join", "watch") and bool(command.args)


def read_script(lines: Sequence[Line]) -> list[Part]:
    return list(_parts(lines, [parse_command(line.text) for line in lines]))


def _divided(line: Line, command: Request | None) -> Iterator[Part]:
    """A line may have commands and orders together, as in `A York H; WAIT` or `SEAT Wales: ...`."""
    is_free_text = has_trait(command, Trait.FREE_TEXT)
    separator = r"[;:]" if is_verb(command, "seat") else ";"
    pieces = [line.text] if is_free_text else re.split(separator, line.text, maxsplit=1)
    first, *rest = (Line(piece.strip(), line.kind) for piece in pieces)
    has_command = rest and (command or any(map(parse_command, line.text.split(";")[:50])))
    if has_command and len(line.text) <= MAX_LINE:
        for piece in (piece for piece in (first, *rest) if piece.text):
            yield from _divided(piece, parse_command(piece.text))
    else:
        yield command or Text(line.text, ends_a_message=line.kind == "signature")


def commands(script: Sequence[Part], *verbs: str) -> list[Command]:
    return [part for part in script if is_verb(part, *verbs)]


def _parts(lines: Sequence[Line], parsed: Sequence[Request | None]) -> Iterator[Part]:
    index, in_message = 0, False
    while index < len(lines):
        line, command = lines[index], parsed[index]
        index += 1
        if line.text in _END and not in_message:
            yield from (Text(rest.text, is_after_end=True) for rest in lines[index:])
            return
        if line.text in _END or _END_OF_MESSAGE.fullmatch(line.text):
            in_message = False
            yield Text("", ends_a_message=True)
        elif in_message and command and _is_only_a_word(command):
            yield Text(line.text)
        elif has_trait(command, Trait.MESSAGE) and (end := _end_of_message(lines, parsed, index)):
            # A password goes on proving the letter, and never goes out with the message.
            proofs = [c for c in parsed[index:end] if is_verb(c, "password")]
            body = [lines[i].text for i in range(index, end) if parsed[i] not in proofs]
            yield from (*proofs, replace(command, body=tuple(body)))
            index, in_message = end + 1, False
        else:
            in_message = has_trait(command, Trait.MESSAGE) if command else in_message
            yield from _divided(line, command)


def _is_only_a_word(command: Request) -> bool:
    """In a message, "resign." at the start of a line is where a sentence happened to wrap."""
    is_meant = has_trait(command, Trait.MESSAGE) or is_verb(command, "password")
    return command.typed[0].islower() and not is_meant


def _end_of_message(
    lines: Sequence[Line], parsed: Sequence[Request | None], start: int
) -> int | None:
    for index in range(start, len(lines)):
        command = parsed[index]
        if _END_OF_MESSAGE.fullmatch(lines[index].text):
            return index
        if (has_trait(command, Trait.MESSAGE)) or _LIKE_A_MESSAGE.match(lines[index].text):
            break
    return None


def _letters(text: str) -> str:
    """What is left of a line whatever a mail program does to its spacing and punctuation."""
    return "".join(re.findall(r"[^\W_]+", text))

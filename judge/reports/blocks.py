"""Finds the shape of our plain text, so that one template can dress any of it as HTML."""

import re
from typing import Literal, NamedTuple

from judge.mail_types import ECHO_PREFIX

_HEX = re.compile(r"[0-9a-f]{64}")


class Row(NamedTuple):
    kind: Literal["marker", "heading", "subheading", "echo", "table", "hex", "text"]
    text: str


def blocks(text: str) -> list[list[Row]]:
    """The paragraphs, each as its lines."""
    return [rows_of(paragraph) for paragraph in paragraphs(text)]


def paragraphs(text: str) -> list[str]:
    return [each for each in text.strip("\n").split("\n\n") if each.strip("\n")]


def rows_of(paragraph: str) -> list[Row]:
    lines = paragraph.split("\n")
    return [_row(lines, index) for index in range(len(lines))]


def _row(lines: list[str], index: int) -> Row:
    line = lines[index]
    if line.startswith("## "):
        return Row("marker", line)
    if "  " in line:
        return Row("table", line)
    if line.startswith(ECHO_PREFIX):
        return Row("echo", line.removeprefix(ECHO_PREFIX))
    if _HEX.fullmatch(line):
        return Row("hex", line)
    if len(lines) == 1 and line.isupper():
        return Row("heading", line)
    # A form's first line has no full stop either, but nor has the one after it.
    introduces = index == 0 and any(
        following.startswith(ECHO_PREFIX) or following.endswith(".") for following in lines[1:2]
    )
    is_title = introduces and len(line) < 60 and line[-1] not in ".:?!" and line[0] != "#"
    return Row("subheading" if is_title else "text", line)

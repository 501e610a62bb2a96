"""Reads TOML, and goes on past a faulty line to find the others."""

import re
import tomllib
from typing import Any

from judge.errors import Refusal
from judge.rules.faults import UNREAD, Faults

_MOST_REREAD = 4_000_000
"""Each fault costs a reading of the text above it. This many characters take a second or two."""
_STRAIGHT_QUOTES = str.maketrans({"“": '"', "”": '"', "\N{NO-BREAK SPACE}": " "})
_NAME = r"""(?:"[^"]*"|[^\[\]"=#,{}.])++"""
_KEY = rf"{_NAME}(?:\.{_NAME})*+"
_HEADING = re.compile(rf"\s*+(?P<open>\[+)(?P<key>{_KEY})\]*\s*(?:#.*)?$")
_ENTRY = re.compile(rf"(?P<key>{_KEY})=")
_SOUND_NAME = re.compile(r"""[A-Za-z0-9_-]+|'[^']*'|"[^"]*\"""")


def read_past_faults(text: str, faults: Faults) -> dict[str, Any]:
    """A value that cannot be read comes back as `UNREAD`. A lost key or table is refused."""
    if isinstance(data := _parsed(text), dict):
        return data
    # Word processors curl the quotes.
    lines = text.translate(_STRAIGHT_QUOTES).replace("\r\n", "\n").split("\n")
    spent, is_whole = 0, True
    while isinstance(data := _parsed("\n".join(lines)), ValueError):
        at = re.search(r"at line ([0-9]+)", str(data))
        start, end = _statement(lines, int(at[1]) - 1 if at else len(lines) - 1)
        cure, mended = _cure(lines[start], str(data))
        where = "" if at and int(at[1]) == start + 1 else f", in what starts on line {start + 1}"
        faults.add(f"not valid TOML: {data}{where}. {cure}")
        spent += 2 * sum(map(len, lines[:end]))
        if spent > _MOST_REREAD or mended == lines[start]:
            faults.refuse()
        if not mended and lines[start].lstrip().startswith("["):
            end = next((n for n in range(end, len(lines)) if _HEADING.match(lines[n])), len(lines))
        if not mended or UNREAD in mended:
            lines[start:end] = [""] * (end - start)
        lines[start] = mended
        is_whole = is_whole and bool(mended)
    if not is_whole:
        faults.refuse()
    return data


def _parsed(text: str) -> dict[str, Any] | ValueError:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal("its brackets are nested too deeply") from None
    except ValueError as error:
        return error


def _statement(lines: list[str], wrong: int) -> tuple[int, int]:
    """The lines of the statement at fault. An unclosed list is noticed only at the next one."""
    start = wrong
    for _ in range(3):
        if start == 0 or isinstance(_parsed("\n".join(lines[:start])), dict):
            break
        start = next((n for n in reversed(range(start)) if _starts(lines[n])), 0)
    return start, next((n for n in range(start + 1, len(lines)) if _starts(lines[n])), len(lines))


def _starts(line: str) -> re.Match[str] | None:
    return _HEADING.match(line) or _ENTRY.match(line)


def _cure(line: str, error: str) -> tuple[str, str]:
    """What to tell the writer, and a line to go on with: none if even its key is lost."""
    plain = 'Lines look like key = "text", or key = ["one", "two"].'
    if error.startswith(("Cannot declare", "Cannot overwrite", "Duplicate")):
        return "Each name may be given only once.", ""
    if not (found := _starts(line)):
        return plain, ""
    names = [name.strip() for name in re.findall(_NAME, found["key"])]
    quoted = [name if _SOUND_NAME.fullmatch(name) else f'"{name}"' for name in names]
    if not all(names) or any(name.count('"') > 2 for name in quoted):
        return plain, ""
    key, in_quotes = ".".join(quoted), "Put a name with spaces, accents or marks in quotes: "
    if found.re is _HEADING:
        heading = f"{found['open']}{key}{']' * len(found['open'])}"
        advice = in_quotes if quoted != names else "A heading looks like "
        return advice + heading[:100], heading
    if quoted != names:
        return f"{in_quotes}{key[:100]} = ...", f"{key} ={line[found.end() :]}"
    return plain, f'{key} = "{UNREAD}"'

"""A scenario's picture and spreadsheets, which a campaign keeps on the last line of its text."""

import re
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from judge.errors import Refusal

_MARK = "\n#@enclosed "
_HEADING = re.compile(r"\s*\[+\s*(\w*)")
_PICTURE_KEY = re.compile(r"(?i)\s*picture\s*[=.]")
_NAMES_A_PICTURE = re.compile(r"(?i)\.(png|jpe?g|gif|webp|bmp|tiff?|heic|svg|pdf)\b")


class Picture(Struct, frozen=True):
    name: str
    width: int
    height: int
    """In the pixels of the club's own file, which is how places are put on it."""
    digest: str
    at: dict[str, tuple[float, float]] = {}
    data: bytes = b""
    """A JPEG. A game is given the picture without it."""


class Enclosures(Struct, frozen=True, omit_defaults=True):
    picture: Picture | None = None
    tables: dict[str, str] = {}


def opened(text: str) -> tuple[str, Enclosures]:
    """The text as it was written, and what is enclosed with it."""
    written, mark, rest = text.partition(_MARK)
    enclosed, line_end, added = rest.partition("\n")
    try:
        return written + line_end + added, msgspec.json.decode(
            enclosed, type=Enclosures
        ) if mark else Enclosures()
    except msgspec.DecodeError:
        raise Refusal(f'its line "{_MARK.strip()}" is damaged. Delete it.') from None


def sealed(written: str, enclosures: Enclosures) -> str:
    if enclosures == Enclosures():
        return written
    return written + _MARK + msgspec.json.encode(enclosures).decode()


def without_picture_data(text: str) -> str:
    written, enclosures = opened(text)
    if enclosures.picture is None:
        return text
    return sealed(written, replace(enclosures, picture=replace(enclosures.picture, data=b"")))


def for_the_game(text: str) -> str:
    """The lines about the picture are the judge's business, and are left blank."""
    written, enclosures = opened(without_picture_data(text))
    return sealed(picture_lines(written)[1] if enclosures.picture else written, enclosures)


def picture_lines(written: str) -> tuple[str, str]:
    """The text with only those lines, and with only the others. Every line keeps its number."""
    own, others, table = [], [], None
    for line in written.split("\n"):
        if (heading := _HEADING.match(line)) and line.split("#")[0].rstrip().endswith("]"):
            table = heading[1].lower() if heading[1][:1].isalpha() else table
        is_own = table == "picture" or (table is None and _PICTURE_KEY.match(line))
        own.append(line if is_own else "")
        others.append("" if is_own else line)
    if not _NAMES_A_PICTURE.search(lines := "\n".join(own)):
        return "", written
    return lines, "\n".join(others)


def document_of(written: str) -> Any:
    """To be changed with its comments and layout kept."""
    import tomlkit

    try:
        return tomlkit.parse(written)
    except (ValueError, tomlkit.exceptions.TOMLKitError, RecursionError):
        raise Refusal("The text is not valid TOML. Mend that first.") from None


def with_picture(written: str, name: str) -> str:
    top = document_of(written)
    key = next((key for key in top if key.lower() == "picture"), "picture")
    table = top[key] if isinstance(top.get(key), dict) else None
    (top if table is None else table)[key if table is None else "file"] = name
    return str(top.as_string())


def with_point(written: str, space: str, x: int, y: int) -> str:
    import tomlkit

    top = document_of(written)
    key = next((key for key in top if key.lower() == "picture"), None)
    if key is None:
        raise Refusal(
            "Drop in a picture first. The spaces can then be dragged to their places on it."
        )
    if not isinstance(top[key], dict):
        file = str(top.pop(key))
        top.add(tomlkit.nl())
        top[key] = {"file": file}
    top[key].setdefault("at", {})[space] = [x, y]
    return str(top.as_string())

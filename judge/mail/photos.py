"""Finds a letter's photos and other files, whether still in it or put aside as bulky."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from pathlib import Path

from judge.mail.content import is_never_read
from judge.mail.mime import Part, parse
from judge.mail_types import Photo


def photos_in(raw: bytes, put_aside: Sequence[Path]) -> list[Photo]:
    return files_in(raw, put_aside, _is_a_photo)


def files_in(
    raw: bytes,
    put_aside: Sequence[Path],
    is_wanted: Callable[[Part], object] = attrgetter("filename"),
) -> list[Photo]:
    """`put_aside` are numbered from 1, in the order of the parts that they have left empty."""
    message, files = parse(raw), {int(path.stem): path for path in put_aside}
    leaves = (part for part in message.walk() if isinstance(part, Part) and not part.children)
    emptied = [part for part in leaves if is_never_read(part) and not part.data]
    moved = {id(part): files.get(number) for number, part in enumerate(emptied, 1)}
    return [
        Photo(part.shown_name("a photo"), source)
        for part in message.own_parts()
        if is_wanted(part) and (source := part.data or moved.get(id(part)))
    ]


def _is_a_photo(part: Part) -> bool:
    """A picture in the text may be a logo or our own map. Those are seldom bulky JPEGs."""
    kinds = set(part.claimed_types)
    is_ours = part.filename in ("map.png", "map.jpg") or part.filename.startswith("front-")
    if "content-id" in part and part.get_content_disposition() != "attachment":
        return bool(kinds & {"image/jpeg", "image/heic"}) and not (part.data or is_ours)
    return any(kind.startswith("image/") for kind in kinds) and not is_ours

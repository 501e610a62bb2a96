"""What happened in a phase, as values. Only templates put them into words."""

from collections.abc import Iterable
from typing import Any

import msgspec

UMPIRE = "the umpire"
"""In the place of a seat, the reader who may know everything."""


class Event(msgspec.Struct, frozen=True, kw_only=True, tag=True, tag_field="event"):
    """Worded by the macro of the class's name in the game's `events.txt`."""

    audience: tuple[str, ...] | None = None
    """The seats that may know of it. None is everybody."""


def plain(value: object) -> Any:
    """The value as it would come back from JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def known_to(seat: str | None, events: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    if seat == UMPIRE:
        return list(events)
    return [event for event in events if event["audience"] is None or seat in event["audience"]]

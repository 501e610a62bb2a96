"""A campaign's options: the judge's own, which every game has, and the game's."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from judge.decoding import decode
from judge.errors import Refusal
from judge.games import parsed_scenario
from judge.rules.dice import slug
from judge.rules.game import AnyGame, PhaseKind
from judge.rules.validation import convert, hint

MAX_SCENARIO_BYTES = 2_000_000
_LENGTH = re.compile(r"([1-9][0-9]{0,2}) *(m|min|minute|h|hr|hour|d|day|w|wk|week)s?")
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}


class Settings(Struct, frozen=True):
    battles: Literal["table", "dice"] = "table"
    unplayed: Literal["dice", "wait"] = "dice"
    deadline: str = "7 days"
    minor_deadline: str = "2 days"
    battle_deadline: str = "14 days"

    def length(self, kind: PhaseKind) -> timedelta | None:
        """How long a phase of this kind lasts. `deadline = none` does away with all deadlines."""
        if parse_length(self.deadline, "deadline") is None:
            return None
        key = {"orders": "deadline", "minor": "minor_deadline", "battles": "battle_deadline"}[kind]
        return parse_length(getattr(self, key), key)


def parse_length(text: str, key: str) -> timedelta | None:
    typed = text.strip().lower()
    if typed == "none":
        return None
    if match := _LENGTH.fullmatch(typed):
        return timedelta(minutes=int(match[1]) * _MINUTES[match[2][0]])
    raise Refusal(f'{key} is "{text}", but a length like "5 days", or "none", was expected.')


def split_options(game: AnyGame, given: Mapping[str, object]) -> tuple[Settings, Any]:
    """The judge's settings and the game's options, both checked."""
    own, games = Settings.__struct_fields__, game.options_type.__struct_fields__
    options = {key.strip().lower().replace("-", "_"): value for key, value in given.items()}
    for key in options:
        if key not in own + games:
            raise Refusal(f'{game.title} has no option "{key}". {hint(key, own + games)}')
    settings = convert(
        {**game.settings, **{key: options[key] for key in own if key in options}}, Settings
    )
    for key in ("deadline", "minor_deadline", "battle_deadline"):
        parse_length(getattr(settings, key), key)
    return settings, convert({k: options[k] for k in games if k in options}, game.options_type)


def named_seat(typed: str, seats: Sequence[str]) -> str:
    for seat in seats:
        if slug(seat) == slug(typed):
            return seat
    raise Refusal(f'There is no seat called "{typed}". {hint(typed, seats)}')


def scenario_text(game: AnyGame, name: str | None) -> str:
    """The text of a shipped scenario, or of the file at that path, checked."""
    name = name or next(iter(game.scenarios))
    path = game.scenarios.get(name.lower(), Path(name))
    if not path.is_file():
        raise Refusal(
            f'"{name}" is neither a file nor a scenario of {game.title}. '
            + hint(name, game.scenarios)
        )
    if path.stat().st_size > MAX_SCENARIO_BYTES:
        raise Refusal(f"{path} is too large: a scenario may have {MAX_SCENARIO_BYTES:,} bytes.")
    text = decode(path.read_bytes())
    try:
        parsed_scenario(game, text)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None
    return text

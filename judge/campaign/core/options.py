"""A campaign's options: the judge's own, which every game has, and the game's."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from judge.campaign.core.schedules import Schedule, parse_hour, parse_length, parse_schedule
from judge.config import checked_timezone
from judge.errors import Refusal
from judge.rules.caretaker import phase_dice, trial_seats
from judge.rules.dice import slug
from judge.rules.game import AnyGame, PhaseKind
from judge.rules.validation import convert
from judge.rules.wording import hint

_Schedule = Annotated[str, Meta(description='a length, "Thursdays 21:00", or "none"')]
_Length = Annotated[str, Meta(description='a length, or "none"')]


class Settings(Struct, frozen=True):
    battles: Literal["table", "dice"] = "table"
    unplayed: Literal["dice", "wait"] = "dice"
    deadline: _Schedule = "7 days"
    minor_deadline: _Schedule = "2 days"
    battle_deadline: _Schedule = "14 days"
    deadline_hour: Annotated[str, Meta(description='a time like "21:00", "civil" or "any"')] = (
        "civil"
    )
    reminder: _Length = "1 day"
    grace: _Length = "1 day"
    settle: _Length = "1 hour"
    maps: bool = True
    draws: Literal["all", "named"] = "all"
    press: Literal["signed", "anonymous", "broadcast", "off"] = "signed"
    gunboat: bool = False
    timezone: Annotated[str, Meta(description="a time zone, such as Europe/Paris")] | None = None

    def schedule(self, kind: PhaseKind) -> Schedule | None:
        """When a phase of this kind closes. `deadline = none` does away with all deadlines."""
        if parse_schedule(self.deadline, "deadline") is None:
            return None
        key = {"orders": "deadline", "minor": "minor_deadline", "battles": "battle_deadline"}[kind]
        return parse_schedule(getattr(self, key), key, parse_hour(self.deadline_hour))

    def length(self, key: Literal["reminder", "grace", "settle"]) -> timedelta:
        return parse_length(getattr(self, key), key)


def option_key(typed: str) -> str:
    return "_".join(typed.lower().replace("-", " ").split())


def split_options(game: AnyGame, given: Mapping[str, object]) -> tuple[Settings, Any]:
    """The judge's settings and the game's options, both checked."""
    own = Settings.__struct_fields__
    games = {option_key(name): name for name in game.options_type.__struct_encode_fields__}
    options = {option_key(key): value for key, value in given.items()}
    for key in options:
        if key not in (known := (*own, *games)):
            raise Refusal(f'{game.title} has no option "{key}". {hint(key, known)}')
    settings = convert(
        {**game.settings, **{key: options[key] for key in own if key in options}}, Settings
    )
    for key in ("minor_deadline", "battle_deadline"):
        if settings.schedule("orders") is None and str(options.get(key, "none")).lower() != "none":
            raise Refusal(f'{key} has no effect while deadline is "none". Set deadline as well.')
    for key in ("deadline", "minor_deadline", "battle_deadline"):
        parse_schedule(getattr(settings, key), key)
    parse_hour(settings.deadline_hour)
    for key in ("reminder", "grace", "settle"):
        parse_length(getattr(settings, key), key)
    if settings.timezone is not None:
        settings = replace(settings, timezone=checked_timezone(settings.timezone, "timezone"))
    return settings, convert(
        {games[k]: options[k] for k in games if k in options}, game.options_type
    )


def trial_setup(game: AnyGame, scenario: Any, options: Mapping[str, object]) -> Any:
    """An opening state. Options that do not suit the scenario are refused."""
    seats = trial_seats(game.seating(scenario))
    return game.setup(scenario, seats, split_options(game, options)[1], phase_dice("", 0))[0]


def named_seat(typed: str, seats: Sequence[str]) -> str:
    for seat in seats:
        if slug(seat) == slug(typed):
            return seat
    raise Refusal(f'There is no seat called "{typed}". {hint(typed, seats)}')

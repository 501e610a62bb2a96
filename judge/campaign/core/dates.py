"""Lengths of time, club nights and dates, as people write them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

from msgspec import Struct

from judge.errors import Refusal

_LENGTH = re.compile(r"([0-9]{1,3}|an?|one) *(m|min|minute|h|hr|hour|d|day|w|wk|week)s?")
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME = re.compile(
    r"(?:^|[ t])(?:at )?(\d{1,2})(?:[:.](\d\d))? ?([ap]m)$|(?:^|[ t])(?:at )?(\d{1,2}):(\d\d)$"
)
_FILLER = {"every", "on", "at", "and", "the", "of"}


class Length(Struct, frozen=True):
    span: timedelta

    def after(self, start: datetime, timezone: str) -> datetime:
        return later(start, self.span, timezone)


class ClubNights(Struct, frozen=True):
    weekdays: tuple[int, ...]
    at: time

    def after(self, start: datetime, timezone: str) -> datetime:
        """The next club night, skipping one that would leave under half the usual time."""
        days = (*self.weekdays, self.weekdays[0] + 7)
        notice = timedelta(days=min(b - a for a, b in pairwise(days)) / 2)
        day = start.astimezone(ZoneInfo(timezone)).date()
        while day.weekday() not in self.weekdays or on(day, self.at, timezone) < start + notice:
            day += timedelta(days=1)
        return on(day, self.at, timezone)


Schedule = Length | ClubNights


def on(day: date, at: time, timezone: str) -> datetime:
    return datetime.combine(day, at, ZoneInfo(timezone)).astimezone(UTC)


def later(start: datetime, span: timedelta, timezone: str) -> datetime:
    """Whole days keep the time on the clock across daylight saving; hours are real hours."""
    if span % timedelta(days=1):
        return start.astimezone(UTC) + span
    return (start.astimezone(ZoneInfo(timezone)) + span).astimezone(UTC)


def find_length(text: str) -> timedelta | None:
    match = _LENGTH.fullmatch(text.strip().lower())
    if match is None:
        return None
    return timedelta(minutes=(int(match[1]) if match[1].isdigit() else 1) * _MINUTES[match[2][0]])


def parse_length(text: str, key: str) -> timedelta:
    length = timedelta() if text.strip().lower() in ("none", "0") else find_length(text)
    if length is None:
        raise Refusal(f'{key} is "{text}", but a length like "12 hours", or "none", was expected.')
    return length


def parse_schedule(text: str, key: str) -> Schedule | None:
    if text.strip().lower() == "none":
        return None
    if length := find_length(text):
        return Length(length)
    days, at = _without_time(text)
    weekdays = [_weekday(word) for word in _words(days)]
    if at is None or not weekdays or None in weekdays:
        raise Refusal(
            f'{key} is "{text}", but a length like "5 days", club nights like '
            '"Thursdays 21:00", or "none" was expected.'
        )
    return ClubNights(tuple(sorted({day for day in weekdays if day is not None})), at)


def parse_moment(text: str, today: date, default_time: time, timezone: str) -> datetime:
    day, at = _without_time(text)
    return on(parse_date(day, today), at or default_time, timezone)


def parse_date(text: str, earliest: date) -> date:
    """Without a year, it is the first such day from `earliest` on."""
    words = _words(re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text.lower()))
    if len(words) == 1 and (weekday := _weekday(words[0])) is not None:
        return earliest + timedelta(days=(weekday - earliest.weekday()) % 7)
    if words in (["today"], ["tomorrow"]):
        return earliest + timedelta(days=words == ["tomorrow"])
    words = [word for word in words if _weekday(word) is None]
    readings = {day for layout in _layouts(words) if (day := _try(words, layout, earliest))}
    if len(readings) > 1:
        first, second = (f"{day.day} {day:%B}" for day in sorted(readings))
        raise Refusal(f'"{text}" could be {first} or {second}. Write the month as a word.')
    if not readings:
        raise Refusal(f'"{text}" is not a date that I know. Write one like 3 August or 2027-08-03.')
    return readings.pop()


def _layouts(words: list[str]) -> list[str]:
    orders = ["%d %B", "%B %d", "%d %b", "%b %d", "%d %m", "%m %d"]
    if len(words) == 2:
        return orders
    return ["%Y %m %d", *(f"{order} {year}" for order in orders for year in ("%Y", "%y"))]


def _try(words: list[str], layout: str, earliest: date) -> date | None:
    text = " ".join("sep" if word == "sept" else word for word in words)
    has_year = "%y" in layout.lower()
    for year in [""] if has_year else [f" {earliest.year}", f" {earliest.year + 1}"]:
        try:
            moment = datetime.strptime(text + year, layout + (year and " %Y")).replace(tzinfo=UTC)
        except ValueError:
            continue
        if 2000 < moment.year < 2200 and (has_year or moment.date() >= earliest):
            return moment.date()
    return None


def _without_time(text: str) -> tuple[str, time | None]:
    match = _TIME.search(text := text.strip().lower())
    if match is None:
        return text, None
    hour, minute = int(match[1] or match[4]), int(match[2] or match[5] or 0)
    if hour > (12 if match[3] else 23) or minute > 59:
        return text, None
    if match[3]:
        hour = hour % 12 + (12 if match[3] == "pm" else 0)
    return text[: match.start()], time(hour, minute)


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]+|[0-9]+", text) if word not in _FILLER]


def _weekday(word: str) -> int | None:
    found = (i for i, day in enumerate(_WEEKDAYS) if len(word) >= 3 and f"{day}s".startswith(word))
    return next(found, None)

"""Lengths of time and club nights, and the deadlines that they give."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, pairwise
from zoneinfo import ZoneInfo

from msgspec import Struct

from judge.campaign.core.dates import on, weekday_of, without_time, words_of
from judge.errors import Refusal
from judge.rules.reading.numbers import NUMBER_WORDS

CIVIL_HOURS = time(9), time(22)
EVENING = time(21)

_LENGTH = re.compile(
    rf"(?:([0-9]{{1,3}}|an?|{'|'.join(NUMBER_WORDS)}|every) *)?"
    r"(m|min|minute|h|hr|hour|d|day|w|wk|week|fortnight|month)(s|ly)?"
)
_DAY = 24 * 60
_MINUTES = {"m": 1, "h": 60, "d": _DAY, "w": 7 * _DAY, "f": 14 * _DAY}
_WEEKS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "last": -1}
_MONTHLY = ("each", "month", "monthly", "in")


class Length(Struct, frozen=True):
    span: timedelta = timedelta()
    months: int = 0
    hour: tuple[time, time] | None = None
    """The times of day between which whole days end."""

    def after(self, start: datetime, timezone: str) -> datetime:
        """Whole days keep the time on the clock across daylight saving; hours are real hours."""
        if self.span % timedelta(days=1):
            return start.astimezone(UTC) + self.span
        local = start.astimezone(ZoneInfo(timezone))
        day, at = _months_after(local.date(), self.months) + self.span, local.time()
        if self.hour and not self.hour[0] <= at <= self.hour[1]:
            # A phase opens just after the last one's deadline, which must not cost a whole day.
            is_just_past = self.hour[0] == self.hour[1] and at.hour <= self.hour[1].hour + 2
            day += timedelta(days=at > self.hour[1] and not is_just_past)
            at = min(max(EVENING, self.hour[0]), self.hour[1])
        return on(day, at, timezone)


class ClubNights(Struct, frozen=True):
    weekdays: tuple[int, ...]
    at: time
    weeks: tuple[int, ...] = ()
    """Which of each weekday in the month, if not all. The last is -1."""

    def after(self, start: datetime, timezone: str) -> datetime:
        """The next club night, skipping one that would leave under half the usual time."""
        day = start.astimezone(ZoneInfo(timezone)).date()
        nights = self._nights(day)
        coming = [next(nights) for _ in range(8)]
        notice = min(min(b - a for a, b in pairwise(coming)) / 2, timedelta(days=7))
        moments = (on(night, self.at, timezone) for night in coming)
        return next(moment for moment in moments if moment >= start + notice)

    def first_from(self, day: date) -> date:
        return next(self._nights(day))

    def _nights(self, first: date) -> Iterator[date]:
        for day in (first + timedelta(days=ahead) for ahead in count()):
            is_last = (day + timedelta(days=7)).month != day.month
            is_its_week = (day.day + 6) // 7 in self.weeks or (is_last and -1 in self.weeks)
            if day.weekday() in self.weekdays and (is_its_week or not self.weeks):
                yield day


Schedule = Length | ClubNights


def _months_after(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def find_length(text: str, hour: tuple[time, time] | None = None) -> Length | None:
    match = _LENGTH.fullmatch(text.strip().lower())
    if match is None or not (match[1] or match[3] == "ly" or match[2] == "fortnight"):
        return None
    typed, unit = match[1] or "", match[2]
    number = (
        int(typed) if typed.isdigit() else {w: n for n, w in enumerate(NUMBER_WORDS)}.get(typed, 1)
    )
    if not number:
        return None
    if unit == "month":
        return Length(months=number, hour=hour)
    return Length(timedelta(minutes=number * _MINUTES[unit[0]]), hour=hour)


def parse_length(text: str, key: str) -> timedelta:
    if re.fullmatch("none|0+( *[a-z]+)?", text.strip().lower()):
        return timedelta()
    length = find_length(text)
    if length is None:
        raise Refusal(f'{key} is "{text}", but a length like "12 hours", or "none", was expected.')
    return length.span + timedelta(days=30 * length.months)


def parse_hour(text: str) -> tuple[time, time] | None:
    if (word := text.strip().lower()) in ("civil", "any"):
        return CIVIL_HOURS if word == "civil" else None
    rest, at = without_time(text)
    if at is None or rest.strip():
        raise Refusal(
            f'deadline_hour is "{text}", but a time like "21:00", "civil" or "any" was expected.'
        )
    return at, at


def parse_schedule(text: str, key: str, hour: tuple[time, time] | None = None) -> Schedule | None:
    if text.strip().lower() == "none":
        return None
    days, at = without_time(text)
    if length := find_length(days.rstrip(", "), (at, at) if at else hour):
        return length
    words = words_of(re.sub(r"\b([1-4])(st|nd|rd|th)\b", lambda m: [*_WEEKS][int(m[1]) - 1], days))
    weeks = [_WEEKS[word] for word in words if word in _WEEKS]
    rest = [word for word in words if word not in _WEEKS and not (weeks and word in _MONTHLY)]
    weekdays = [weekday_of(word) for word in rest]
    if at is None or not weekdays or None in weekdays:
        raise Refusal(
            f'{key} is "{text}", but a length like "5 days" or "1 month", club nights like '
            '"Thursdays 21:00" or "first Thursday 21:00", or "none" was expected.'
        )
    if weeks == [2] and "every second" in days and "month" not in days:
        raise Refusal(
            f'{key} is "{text}". Write "14 days", or "second {rest[0]} of the month 21:00".'
        )
    return ClubNights(tuple(sorted({d for d in weekdays if d is not None})), at, tuple(weeks))

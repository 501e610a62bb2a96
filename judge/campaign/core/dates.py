"""Dates and times of day, as people write them."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from judge.errors import Refusal

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_TIME = re.compile(
    r"(?:^|[ t])(?:at )?(\d{1,2})(?:[:.](\d\d))? ?([ap]m)$|(?:^|[ t])(?:at )?(\d{1,2}):(\d\d)$"
)
_FILLER = {"every", "on", "at", "and", "the", "of"}


def on(day: date, at: time, timezone: str) -> datetime:
    return datetime.combine(day, at, ZoneInfo(timezone)).astimezone(UTC)


def parse_moment(text: str, today: date, default_time: time, timezone: str) -> datetime:
    day, at = without_time(text)
    return on(parse_date(day, today), at or default_time, timezone)


def parse_date(text: str, earliest: date) -> date:
    """Without a year or a month, it is the first such day from `earliest` on."""
    words = words_of(re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text.lower()))
    weekdays = [day for word in words if (day := weekday_of(word)) is not None]
    if len(words) == 1 and weekdays:
        return earliest + timedelta(days=(weekdays[0] - earliest.weekday()) % 7)
    if len(words) == 2 and words[0] == "next" and weekdays:
        first = parse_date(words[1], earliest + timedelta(days=1))
        raise _either(text, [first, first + timedelta(days=7)], "Give the date.")
    readings = _readings([word for word in words if weekday_of(word) is None], earliest)
    if not readings:
        raise Refusal(f'"{text}" is not a date that I know. Write one like 3 August or 2027-08-03.')
    fitting = [day for day in readings if weekdays in ([], [day.weekday()])]
    if not fitting:
        truth = f"{readings[0].day} {readings[0]:%B %Y is a %A}"
        raise Refusal(f'"{text}" cannot be right: {truth}. Which day do you mean?')
    if fitting[1:]:
        raise _either(text, fitting, "Write the month as a word.")
    return fitting[0]


def _either(text: str, days: list[date], cure: str) -> Refusal:
    either = " or ".join(f"{day.day} {day:%B}" for day in days)
    return Refusal(f'"{text}" could be {either}. {cure}')


def _readings(words: list[str], earliest: date) -> list[date]:
    if words in (["today"], ["tonight"], ["tomorrow"]):
        return [earliest + timedelta(days=words == ["tomorrow"])]
    if len(words) == 1:
        days = (earliest + timedelta(days=ahead) for ahead in range(62))
        return [day for day in days if str(day.day) == words[0].lstrip("0")][:1]
    return sorted({day for layout in _layouts(words) if (day := _try(words, layout, earliest))})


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


def without_time(text: str) -> tuple[str, time | None]:
    match = _TIME.search(text := text.strip().lower())
    if match is None:
        return text, None
    hour, minute = int(match[1] or match[4]), int(match[2] or match[5] or 0)
    if hour > (12 if match[3] else 23) or minute > 59:
        return text, None
    if match[3]:
        hour = hour % 12 + (12 if match[3] == "pm" else 0)
    return text[: match.start()], time(hour, minute)


def words_of(text: str) -> list[str]:
    return [word for word in re.findall(r"[a-z]+|[0-9]+", text) if word not in _FILLER]


def weekday_of(word: str) -> int | None:
    word = "wed" if word == "weds" else word
    found = (i for i, day in enumerate(_WEEKDAYS) if len(word) >= 3 and f"{day}s".startswith(word))
    return next(found, None)

"""Finds the days, times and holidays that a sentence mentions."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from judge.campaign.core.dates import parse_date
from judge.errors import Refusal
from judge.rules.reading.numbers import NUMBER_WORDS
from judge.store.rows import Occasion

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b"
)
# "Sat", "sun" and "wed" are words too, unless they have a capital.
_WEEKDAY = (
    r"(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds|thu(?:rs?)?|fri"
    r"|(?-i:Sat|Sun|Wed))\b"
)
_NO_TIME = r"(?![:.]\d| ?[ap]\.?m\b|ish| ?o'?clock)"
_DATE = (
    rf"\d{{4}}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{{2,4}})?"
    rf"|(?:\d\d?(?:st|nd|rd|th)? (?:of )?{_MONTH}|{_MONTH} (?:the )?\d\d?(?:st|nd|rd|th)?\b"
    rf"{_NO_TIME})(?:,? 2\d{{3}}\b)?|\d\d?(?:st|nd|rd|th)\b(?! (?:turn|round|time|move|battle))"
)
_DAY = re.compile(
    rf"\b(?P<week>a week (?:on|from) )?(?P<day>{_WEEKDAY}(?:,? (?:the )?(?:{_DATE})"
    rf"| [12]?\d\b(?<=\d\d){_NO_TIME}| 3[01]\b)?|{_DATE}|today|tonight|tomorrow)"
    r"(?P<later> week\b| after next)?(?P<next> (?:of )?next week)?",
    re.I,
)
_HOURS = "|".join(NUMBER_WORDS[1:])
_TIME = re.compile(
    rf"(?P<at>\b(?:at|from|about|around|say) |@ ?)?(?P<half>half (?:past )?)?"
    rf"(?<![\w/-])(?P<hour>\d\d?|{_HOURS})(?:[:.](?P<minute>[0-5]\d))?"
    r" ?(?P<mark>[ap]\.?m\b|ish\b|o'?clock)?(?![\w/])",
    re.I,
)
_SPAN = re.compile(rf"\b(?:(\d\d?|an?|{_HOURS}|couple of) (day|week)s?|fortnight)\b", re.I)
_RANGE = re.compile(rf"\b(\d\d?)(?: ?[-–] ?| to )(?=\d\d?\w* (?:of )?{_MONTH})", re.I)
_UNTIL = re.compile(
    r"\b(until|till?|to|through|back|return\w*|home)( on| by| after)?( the| next)? $", re.I
)
_MORE_TIME = re.compile(
    r"\b(extend|put|push|move|shift|bring|delay|postpone|make|set|change)\w*\b.{0,20}\bdeadline\b"
    r"|\b(give|have|allow|take)\b.{0,20}\b(more|another|extra) (time|days?|weeks?)\b",
    re.I,
)
_LATER = re.compile(r"\b(back|off|later|extend|delay|postpone|push)", re.I)
_LENGTH = re.compile(r"\b(\d+|a|two|three|four|five|six|ten) (?:more |extra )?(days?|weeks?)\b")
_LAST_EVENING_HOUR = 9


def occasions_in(text: str, today: date) -> list[Occasion]:
    """Raises `Refusal` for a date that cannot be, or whose weekday is wrong."""
    found = list(_DAY.finditer(text))
    ends = [each.start() for each in found[1:]] + [len(text)]
    times = [time_in(text[each.end() : end]) for each, end in zip(found, ends, strict=False)]
    usual = time_in(_DAY.sub(" ", text))
    return [Occasion(_day(m, today), at or usual) for m, at in zip(found, times, strict=True)]


def occasion_in_words(occasion: Occasion) -> str:
    day = occasion.day
    return f"{day:%A} {day.day} {day:%B}" + (f" at {occasion.at:%H:%M}" if occasion.at else "")


def mentions_a_day(text: str) -> bool:
    return _DAY.search(text) is not None


def time_in(text: str) -> time | None:
    for match in _TIME.finditer(text):
        typed, mark = match["hour"].lower(), (match["mark"] or "").lower()[:1]
        hour = int(typed) if typed.isdigit() else NUMBER_WORDS.index(typed)
        if hour > 23 or not (match["at"] or match["half"] or match["minute"] or mark):
            continue
        is_evening = hour <= _LAST_EVENING_HOUR and typed[0] != "0" and mark != "a"
        hour += 12 * (hour < 12 and (mark == "p" or is_evening))
        return time(hour, 30 if match["half"] else int(match["minute"] or 0))
    return None


def holiday_in(text: str, today: date) -> tuple[date, date] | None:
    """Its first and last days."""
    text = _RANGE.sub(r"\1th to ", text)
    days, span = list(_DAY.finditer(text)), _SPAN.search(_DAY.sub(" ", text))
    monday = today + timedelta(days=7 - today.weekday())
    start = monday if re.search(r"(?i)\bnext week\b", _DAY.sub(" ", text)) else today
    if len(days) == 2:
        last = _day(days[1], today)
        # "The 3rd to the 17th of August" names the month once.
        is_bare = (
            days[0]["day"][-2:].lower() in ("st", "nd", "rd", "th") and len(days[0]["day"]) < 5
        )
        first = _day(days[0], last - timedelta(days=28) if is_bare else today - timedelta(days=1))
        return first, last if last >= first else _day(days[1], first)
    if len(days) == 1 and _UNTIL.search(text[: days[0].start()]):
        return start, _day(days[0], start)
    start = _day(days[0], today) if len(days) == 1 else start
    if span:
        return start, start + _length(span)
    if re.search(r"(?i)\b(this|next|all|rest of the) week\b", text) and not days:
        return start, start + timedelta(days=6 - start.weekday())
    return None


def extension_in(text: str, today: date, deadline: datetime | None) -> str | None:
    """The command for words that speak of moving the deadline, or else a likely one."""
    if not _MORE_TIME.search(text := text[:2000]):
        return None
    if length := _LENGTH.search(_DAY.sub(" ", text).lower().replace("another", "a")):
        verb = "SHORTEN" if re.search(r"(?i)\b(forward|earlier)\b", text) else "EXTEND"
        return f"{verb} {length[1]} {length[2]}"
    with suppress(Refusal):
        # "Back to Saturday" is the Saturday after the deadline.
        start = max(today, deadline.date()) if deadline and _LATER.search(text) else today
        if found := occasions_in(text, start):
            day, at = found[-1].day, found[-1].at
            verb = "SHORTEN" if deadline and day < deadline.date() else "EXTEND"
            return f"{verb} TO {day.day} {day:%B}" + (f" {at:%H:%M}" if at else "")
    return "EXTEND 3 days"


def _day(match: re.Match[str], today: date) -> date:
    typed = match["day"]
    is_weekday = typed.isalpha() and not typed.lower().startswith("to")
    if match["next"]:
        return parse_date(typed, today + timedelta(days=7 - today.weekday()))
    day = parse_date(typed, today + timedelta(days=is_weekday))
    return day + timedelta(days=7 * bool(match["week"] or match["later"]))


def _length(span: re.Match[str]) -> timedelta:
    if not span[1]:
        return timedelta(days=14)
    words = {word: n for n, word in enumerate(NUMBER_WORDS)} | {"couple of": 2}
    number = int(span[1]) if span[1].isdigit() else words.get(span[1].lower(), 1)
    return timedelta(days=number * (7 if span[2].lower() == "week" else 1))

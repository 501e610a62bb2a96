"""A deadline or a battle's date, as a calendar attachment."""

from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from icalendar import Calendar, Event


@lru_cache(maxsize=1)
def calendar_event(
    uid: str, organiser: str, summary: str, start: date, length: timedelta, stamp: datetime
) -> bytes:
    """One with the same uid and a later stamp moves the entry, instead of adding a second."""
    event = Event()
    event.add("uid", uid)
    event.add("organizer", f"mailto:{organiser}")
    event.add("sequence", int(stamp.timestamp()) // 60)
    event.add("dtstamp", stamp.astimezone(UTC))
    event.add("dtstart", start)
    event.add("dtend", start + length)
    event.add("summary", summary)
    event.add("transp", "TRANSPARENT")
    calendar = Calendar()
    calendar.add("prodid", "-//pbm-judge//EN")
    calendar.add("version", "2.0")
    calendar.add("method", "PUBLISH")
    calendar.add_component(event)
    return bytes(calendar.to_ical())

"""The date on which two opponents are to play their battle."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta

from msgspec import Struct
from msgspec.structs import replace

from judge.campaign.core import deadlines, people
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.dates import on
from judge.campaign.core.spoken_dates import (
    mentions_a_day,
    occasion_in_words,
    occasions_in,
    time_in,
)
from judge.campaign.core.tone import is_assent
from judge.campaign.mailroom.announcements import announce
from judge.campaign.mailroom.calendars import MEETING
from judge.campaign.mailroom.notices import Arranging
from judge.campaign.mailroom.outbox import Draft, tell_seat
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.mailroom.threads import battle_of, battle_thread
from judge.errors import Refusal
from judge.rules.battles.battle import Battle
from judge.rules.wording import listing
from judge.store.rows import Meeting, Occasion, Thread

FARTHEST = timedelta(days=60)
TIME_TO_REPORT = timedelta(days=2)
MOST_PROPOSED = 5
_MORNING = time(9)
_CLAUSE_END = re.compile(
    r"(?<=[!?;])|(?<=[a-z]{3}\.) |,? \b(?:but|so|though)\b|, (?=how|what|can|could)", re.I
)
_RULES_OUT = re.compile(
    r"n[o']?t\b|\b(no good|no use|never|cancel\w*|off|out|busy|away|except|until|till|by|before"
    r"|after(?! next)|instead of|played|fought|last|was|were|deadline|orders)\b",
    re.I,
)
_CALLS_OFF = re.compile(
    r"\b(can'?t|cannot|can not|won'?t|no good|cancel\w*|off|out|not able)\b", re.I
)
_EXACT_DAY = re.compile(
    r"\d(st|nd|rd|th|/| [a-z]{3})|day \d\d\b|\b(this|next|week|to(day|night|morrow))\b", re.I
)
_ABOUT_MEETING = re.compile(
    r"\?|\b(play|meet|game|battle|fight|club|free|suits?|works?|about|good|fine|ok|do|see you"
    r"|available|shall we|let'?s)\b",
    re.I,
)


class Arranged(Struct, frozen=True):
    """What a side's words have done about the date."""

    for_the_writer: str
    for_the_opponent: Draft | None = None


def unplayed_battles(campaign: Campaign, seat: str | None) -> list[Battle]:
    return [b for b, s in campaign.assessments() if seat in b.seats and s.status == "unreported"]


def battle_between(campaign: Campaign, seat: str, to: Thread) -> Battle | None:
    """The one unplayed battle that words in this conversation can be about."""
    shared = [b for b in unplayed_battles(campaign, seat) if to.seats == b.seats_but(seat)]
    found = [battle for battle in shared if battle.id == battle_of(to)] or shared
    return found[0] if len(found) == 1 and not to.team else None


def is_about_a_date(campaign: Campaign, battle: Battle, seat: str, text: str) -> bool:
    meeting = campaign.clock.meetings.get(battle.id)
    is_asked = bool(meeting and meeting.proposed and meeting.proposer != seat)
    return mentions_a_day(text) or (is_asked and (is_assent(text) or time_in(text) is not None))


def proposes_a_date(campaign: Campaign, seat: str, text: str) -> bool:
    try:
        return bool(unplayed_battles(campaign, seat) and _dates_in(campaign, text, False)[0])
    except Refusal:
        return True


def hear_of_dates(
    campaign: Campaign, battle: Battle, seat: str, lines: Sequence[str]
) -> Arranged | None:
    """None if the words neither propose a date, nor agree to one, nor call one off."""
    meeting = campaign.clock.meetings.get(battle.id) or Meeting(name=battle.name)
    theirs = meeting.proposed if meeting.proposer != seat else ()
    text = " ".join(lines).replace("’", "'")[:2000]
    try:
        named, ruled_out = _dates_in(campaign, text, bool(theirs))
    except Refusal as refusal:
        return Arranged(f"I have noted no date for the battle. {refusal}")
    at, is_by_weekday = time_in(text), not _EXACT_DAY.search(text)
    if not named and not ruled_out and len(theirs) == 1 and (at or is_assent(text)):
        named = [replace(theirs[0], at=at or theirs[0].at)]
    is_off = meeting.agreed and any(
        _accepts(each, [meeting.agreed], is_by_weekday) for each in ruled_out
    )
    left = [each for each in named if is_off or not _accepts(each, [meeting.agreed], is_by_weekday)]
    accepted = [found for each in left if (found := _accepts(each, theirs, is_by_weekday))]
    called_off = meeting.agreed if is_off else None
    meeting = replace(meeting, agreed=None) if is_off else meeting
    if len(accepted) == 1:
        return _agree(campaign, battle, seat, accepted[0])
    if left:
        meeting = replace(meeting, proposer=seat, proposed=tuple(left[:MOST_PROPOSED]))
    else:
        days = [each.day for each in ruled_out]
        meeting = replace(meeting, proposed=tuple(p for p in meeting.proposed if p.day not in days))
    campaign.set_meeting(battle.id, meeting)
    return _news(campaign, battle, seat, left[:MOST_PROPOSED], called_off)


def _dates_in(
    campaign: Campaign, text: str, is_an_answer: bool
) -> tuple[list[Occasion], list[Occasion]]:
    """Those that would suit its writer, and those that would not."""
    today = deadlines.local_today(campaign)[0].date()
    named: list[Occasion] = []
    ruled_out: list[Occasion] = []
    for clause in filter(mentions_a_day, _CLAUSE_END.split(text)):
        if _CALLS_OFF.search(clause):
            ruled_out += occasions_in(clause, today)
        elif not _RULES_OUT.search(clause) and (
            is_an_answer or _ABOUT_MEETING.search(text) or len(text.split()) < 8
        ):
            named += occasions_in(clause, today)
    if far := next((each for each in named if not today <= each.day <= today + FARTHEST), None):
        raise Refusal(f"{occasion_in_words(far)} is not within the next {FARTHEST.days} days.")
    return [replace(each, at=each.at or time_in(text)) for each in dict.fromkeys(named)], ruled_out


def _accepts(
    named: Occasion, proposed: Sequence[Occasion | None], is_by_weekday: bool
) -> Occasion | None:
    """ "Thursday" answers "Thursday the 23rd", though another may come sooner."""
    for each in filter(None, proposed):
        is_its_day = each.day == named.day or (
            is_by_weekday and each.day.weekday() == named.day.weekday()
        )
        if is_its_day and (None in (each.at, named.at) or each.at == named.at):
            return Occasion(each.day, each.at or named.at)
    return None


def _agree(campaign: Campaign, battle: Battle, seat: str, occasion: Occasion) -> Arranged:
    campaign.set_meeting(battle.id, Meeting(name=battle.name, agreed=occasion))
    agreed, deadline = occasion_in_words(occasion), campaign.clock.deadline
    if (
        deadline
        and deadline < _morning_after(campaign, occasion) + timedelta(days=1)
        and not battle.is_casual
    ):
        at = deadlines.local_today(campaign)[1]
        later = deadlines.extend(campaign, on(occasion.day + TIME_TO_REPORT, at, campaign.timezone))
        text = f"Battle {battle.name} is to be played on {agreed}, so the deadline is {later}."
        text = f"The deadline is {later}." if campaign.is_veiled else text
        announce(campaign, "seat", "The battles are postponed", text, sets_deadline=True)
    notice = Arranging(battle.name, people.with_players(campaign, seat), [], agreed, None)
    return Arranged(
        f"Battle {battle.name} is arranged for {agreed}. A calendar entry is attached, and I "
        "will ask for the result the morning after.",
        Draft(notice, topic=MEETING + battle.id),
    )


def _news(
    campaign: Campaign, battle: Battle, seat: str, named: list[Occasion], off: Occasion | None
) -> Arranged | None:
    proposed, called_off = [*map(occasion_in_words, named)], occasion_in_words(off) if off else None
    if not (proposed or called_off):
        return None
    said = [f"The game on {called_off} is off."] * bool(called_off)
    said += [f"I have proposed {listing(proposed, 'or')} for battle {battle.name}."] * bool(named)
    notice = Arranging(battle.name, people.with_players(campaign, seat), proposed, None, called_off)
    return Arranged(" ".join(said), Draft(notice))


def _morning_after(campaign: Campaign, occasion: Occasion) -> datetime:
    return on(occasion.day + timedelta(days=1), _MORNING, campaign.timezone)


def results_due(campaign: Campaign) -> dict[str, datetime]:
    """When to ask for the result of each battle that has a date."""
    return {
        battle: _morning_after(campaign, meeting.agreed)
        for battle, meeting in campaign.clock.meetings.items()
        if meeting.agreed and not meeting.is_followed_up
    }


def ask_for_results(campaign: Campaign) -> None:
    for battle, assessment in campaign.assessments() if results_due(campaign) else ():
        due = results_due(campaign).get(battle.id)
        if due is None or due > campaign.work.now:
            continue
        meeting = campaign.clock.meetings[battle.id]
        campaign.set_meeting(battle.id, replace(meeting, is_followed_up=True))
        for seat in battle.seats if assessment.status == "unreported" else ():
            text = TemplateContext(campaign, seat).write("morning_after.txt", battle=battle)
            tell_seat(campaign, seat, Draft(text, thread=battle_thread(battle, seat)))

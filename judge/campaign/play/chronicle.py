"""Players' accounts and photos of battles, which are published after their writers are told."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from judge.campaign.core import deadlines, people
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import contained
from judge.campaign.core.home import Home
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.battle_roll import fought_in
from judge.campaign.mailroom.template_context import past_results
from judge.errors import Refusal
from judge.rules.wording import count_of, listing
from judge.store.rows import AccountRow, CampaignRow, MailRow, PhaseRow

WAIT = timedelta(days=1)
LONGEST_ACCOUNT = 20_000
MOST_FOR_A_BATTLE = 12
"""Photos and texts together, from each seat."""
MOST_FOR_A_CAMPAIGN = 400


class Subject(NamedTuple):
    """A battle that an account can be about."""

    phase_code: str
    name: str
    title: str


def battles_of(campaign: Campaign, seat: str) -> Iterator[list[Subject]]:
    """A seat's own, phase by phase from the latest."""
    arranged = (b for b, state in campaign.assessments() if not deadlines.is_unarranged(b, state))
    if own := [battle.name for battle in arranged if seat in battle.seats]:
        yield [Subject(campaign.phase.code, name, name) for name in own]
    for result in reversed(past_results(campaign)):
        if fought := [each for each in fought_in(campaign, result, seat) if seat in each.seats]:
            code = campaign.one(PhaseRow, number=result.phase).code
            yield [Subject(code, each.name, each.title or each.name) for each in fought]


def add(
    campaign: Campaign, seat: str, about: Subject, content: str | bytes, *, is_asked_for: bool
) -> AccountRow:
    """Unless it `is_asked_for`, it is kept until its writer says that it may be published."""
    own = campaign.all(AccountRow, seat=seat, phase_code=about.phase_code, battle=about.name)
    kept = [each for each in own if each.status != "removed"]
    if same := next((each for each in kept if content in (each.text, each.photo)), None):
        if is_asked_for and same.status == "offered":
            release(campaign, same)
        return same
    total = campaign.count(AccountRow)
    if len(kept) >= MOST_FOR_A_BATTLE:
        raise Refusal(f"I keep {MOST_FOR_A_BATTLE} photos and accounts of a battle from each side.")
    if total - campaign.count(AccountRow, status="removed") >= MOST_FOR_A_CAMPAIGN:
        raise Refusal(f"I keep {MOST_FOR_A_CAMPAIGN} photos and accounts for a campaign.")
    if isinstance(content, str) and len(content) > LONGEST_ACCOUNT:
        raise Refusal(f"An account can have {LONGEST_ACCOUNT:,} characters. Send it in parts.")
    row = AccountRow(
        campaign_id=campaign.id,
        number=total + 1,
        phase_code=about.phase_code,
        battle=about.name,
        seat=seat,
        author=people.with_players(campaign, seat),
        status="waiting" if is_asked_for else "offered",
        at=campaign.work.now,
        text=content if isinstance(content, str) else "",
        photo=content if isinstance(content, bytes) else None,
    )
    return campaign.work.tx.add(row)


def release(campaign: Campaign, row: AccountRow) -> None:
    campaign.work.tx.update(row, status="waiting", at=campaign.work.now)


def remove(campaign: Campaign, row: AccountRow) -> None:
    if row.status == "published":
        campaign.note_record_is_stale()
    campaign.work.tx.update(row, status="removed", text="", photo=None)


def in_words(rows: Sequence[AccountRow]) -> str:
    photos = sum(row.photo is not None for row in rows)
    parts = ["an account"] * (photos < len(rows)) + [count_of(photos, "photo")] * bool(photos)
    return listing(parts)


def publish(campaign: Campaign, sent_by: datetime) -> None:
    """Those that came by then, and whose receipts have left. The next result mentions them."""
    waiting = campaign.all(AccountRow, status="waiting", at__until=sent_by)
    # In fog they wait for the end.
    due = [row for row in waiting if _has_been_told(campaign, row) and not campaign.is_veiled]
    for (author, battle), group in groupby(due, key=lambda row: (row.author, row.battle)):
        rows = list(group)
        for row in rows:
            campaign.work.tx.update(row, status="published")
        campaign.note_record_is_stale()
        if campaign.is_playing:
            text = f"{author} has sent {in_words(rows)} of battle {battle}, for the record."
            put_on_record(campaign, "seat", text)


def _has_been_told(campaign: Campaign, row: AccountRow) -> bool:
    receipts = {"campaign_id": campaign.id, "seat": row.seat, "kind": "receipt"}
    states = campaign.work.tx.column(MailRow, "status", created_at__from=row.at, **receipts)
    return "sent" in states or not states


def publish_those_that_have_waited(home: Home) -> None:
    with home.work() as work:
        due = work.tx.column(AccountRow, "campaign_id", status="waiting", at__until=work.now - WAIT)
    for campaign_id in dict.fromkeys(due):
        with contained(home, "An account was not published"), home.work() as work:
            publish(Campaign(work, work.tx.one(CampaignRow, id=campaign_id)), work.now - WAIT)

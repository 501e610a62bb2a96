"""What the record shows of each battle: its result, and the players' accounts and photos."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.battle_roll import as_fought
from judge.campaign.record.entries import Entry, without_addresses
from judge.rules.battles.battle import DRAW
from judge.rules.battles.fought import Fought
from judge.rules.dice import slug
from judge.store.rows import AccountRow


class Account(NamedTuple):
    number: int
    author: str
    paragraphs: list[str]
    photo: str
    """Its file, if it is one."""


class BattlePage(NamedTuple):
    page: str
    fought: Fought
    phase_title: str
    phase_index: int | None
    """Its phase's place among the record's. None while it is still open."""
    accounts: list[Account]
    has_had_accounts: bool


def named_pages(entry: Entry) -> Iterator[tuple[str, Fought]]:
    return _named(entry.phase, entry.battles)


def _named(code: str, battles: Sequence[Fought]) -> Iterator[tuple[str, Fought]]:
    """One place may see several battles in a phase."""
    seen: Counter[str] = Counter()
    for fought in battles:
        stem = _stem(code, fought.name)
        seen[stem] += 1
        yield f"{stem}{f'-{seen[stem]}' * (seen[stem] > 1)}.html", fought


def _stem(code: str, name: str) -> str:
    return f"battle-{slug(code)}-{slug(name)}"[:100]


def battle_pages(campaign: Campaign, entries: list[Entry], in_force: list[int]) -> list[BattlePage]:
    accounts = _accounts(campaign)
    pages = [
        BattlePage(page, fought, entries[at].title, at, accounts.get(page, []), page in accounts)
        for at in in_force
        for page, fought in named_pages(entries[at])
    ]
    still_open = [as_fought(battle, DRAW) for battle in campaign.battles] if accounts else []
    return pages + [
        BattlePage(page, fought, campaign.phase.title, None, accounts[page], True)
        for page, fought in _named(campaign.phase.code, still_open)
        if accounts.get(page)
    ]


def _accounts(campaign: Campaign) -> dict[str, list[Account]]:
    """By page. The photos themselves are left in the database until one has to be written."""
    names = ("number", "phase_code", "battle", "author", "status", "text", "at")
    columns = (campaign.work.tx.column(AccountRow, n, campaign_id=campaign.id) for n in names)
    found: dict[str, list[Account]] = defaultdict(list)
    for number, code, battle, author, status, text, at in zip(*columns, strict=True):
        shown = found[f"{_stem(code, battle)}.html"]
        if status == "published":
            # After a restore, another photo may have the same number.
            mark = hashlib.sha256(at.isoformat().encode()).hexdigest()[:8]
            photo = "" if text else f"photos/{number:03}-{mark}.jpg"
            paragraphs = without_addresses(text).splitlines()
            shown.append(Account(number, without_addresses(author), paragraphs, photo))
    return dict(found)

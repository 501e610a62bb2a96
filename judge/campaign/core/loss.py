"""Tells a home that has lost its database from one that is new."""

import re
from contextlib import suppress

from judge.config import Config
from judge.errors import StorageFault
from judge.mail_types import TOKEN_PATTERN
from judge.store.rows import CampaignRow, LetterRow, TokenRow
from judge.store.transaction import Transaction

# What a home that has had a campaign leaves in `state/`, if it is older than the mark itself.
_TRACES = ("archive/*/record.json", "backups/*.db", "judge.db.before-*")


def require_database(config: Config) -> None:
    """Before it is opened, which would make a new one. A new one is never an empty file."""
    if config.database.exists():
        if not config.database.stat().st_size:
            raise _lost(config, "is empty")
    elif config.in_use.exists() or any(any(config.state.glob(each)) for each in _TRACES):
        raise _lost(config, "is missing")


def require_campaigns(config: Config, count: int) -> None:
    """No campaign is ever deleted, so a home that has had one has one."""
    if not count and config.in_use.exists():
        raise _lost(config, "has lost its campaigns")


def note_use(config: Config, tx: Transaction) -> None:
    if tx.count(CampaignRow):
        with suppress(OSError):
            config.in_use.touch(mode=0o600)


def require_no_forgotten_players(config: Config, tx: Transaction) -> None:
    """If all of `state/` has gone, the only sign is a reply to mail that was never sent."""
    if tx.count(CampaignRow):
        return
    for number in tx.column(LetterRow, "id", status="new"):
        tokens = re.findall(TOKEN_PATTERN.encode(), tx.one(LetterRow, id=number).raw)
        if tokens and not tx.count(TokenRow, token=tokens[0].decode()):
            cure = "If this home is meant to be new, start a campaign with `judge new`."
            raise _lost(config, "has no campaign, yet a letter answers a judge's mail", cure)


def _lost(
    config: Config, how: str, last_resort: str = "To start with nothing, use `judge init --again`."
) -> StorageFault:
    latest = max(config.backups.glob("*.db"), key=lambda path: path.stat().st_mtime, default=None)
    example = f"; the latest is {latest}" if latest else ""
    return StorageFault(
        f"The database {config.database} {how}. Put it back, or give a backup to "
        f"`judge restore`{example}. {last_resort}"
    )

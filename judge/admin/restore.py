"""Goes back to a backup. All is done in a copy, so that no run can see the backup as it was."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from judge.admin.backup import BEFORE_RESTORE, opened_copy, unused
from judge.admin.transfer import EXPORTED, copy_rows, write_export
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import RESTORED, Home, UnitOfWork, locked
from judge.campaign.core.jumps import LAST_RUN
from judge.campaign.core.loss import note_use
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.outbox import Draft, tell_all
from judge.campaign.mailroom.spares import spare_letters
from judge.campaign.play.founding import vacancies
from judge.campaign.play.hidden_seed import has_hidden_rolls, renew_hidden_seed
from judge.campaign.play.phases import SETUP, commit_to_seed, end_campaign
from judge.campaign.play.reopening import reopen
from judge.campaign.record.archive import RECORD
from judge.campaign.record.entries import Record
from judge.config import Config
from judge.errors import Refusal
from judge.rules.dice import commitment
from judge.rules.game import Outcome
from judge.rules.wording import count_of, listing
from judge.store.copies import copy_files, remove_database
from judge.store.database import Database
from judge.store.rows import CampaignRow, LetterRow, MailRow, PhaseRow
from judge.store.transaction import Transaction


def restore(path: Path, source: Path) -> list[str]:
    """Returns what to tell the GM."""
    with locked(path) as config, opened_copy(source, config.state) as database:
        with ExitStack() as stack:
            present = _present(config, stack)
            tx = stack.enter_context(database.rewriting_history())
            work = UnitOfWork(Home(config, database, None), tx)
            news = [*_save_younger_campaigns(work, present, source)]
            work.tx.delete(MailRow, status="queued")
            work.set_flag(RESTORED)
            # The time since the backup is no gap between runs, and casts no doubt on the clock.
            if work.flag(LAST_RUN):
                work.set_flag(LAST_RUN)
            for row in work.tx.all(CampaignRow):
                news += _make_playable(work, row, present)
            if count := _bring_back_letters(work, present):
                news.append(f"{count_of(count, 'later letter')} will be read again.")
        database.checkpoint()
        database.close()
        kept = _make_way(config, database.path)
        with closing(Database(config.database)) as restored, restored.transaction() as tx:
            note_use(config, tx)
    replaced = f" The database that it replaces is {kept}." if kept else ""
    return [f"Restored {source}.{replaced}", *news]


def start_again(path: Path) -> Path | None:
    """Give a home that has lost its database a new one. Returns where the remains were put."""
    with locked(path) as config:
        with ExitStack() as stack:
            present = _present(config, stack)
            if present and (names := present.column(CampaignRow, "name")):
                raise Refusal(f"This home still has {listing(names)}, so it need not start again.")
        Database.create(fresh := config.state / ".fresh.db")
        return _make_way(config, fresh)


def _present(config: Config, stack: ExitStack) -> Transaction | None:
    """The database that is to be replaced, if it can be read."""
    with suppress(Refusal, FileNotFoundError):
        database = stack.enter_context(opened_copy(config.database, config.state))
        tx = stack.enter_context(database.transaction(keep=False))
        tx.all(CampaignRow)
        return tx
    return None


def _make_way(config: Config, new: Path) -> Path | None:
    kept = None
    if config.database.exists():
        copy_files(config.database, kept := unused(config.state / f"judge{BEFORE_RESTORE}.db"))
    remove_database(config.database)
    new.replace(config.database)
    config.in_use.unlink(missing_ok=True)
    return kept


def _save_younger_campaigns(
    work: UnitOfWork, present: Transaction | None, source: Path
) -> Iterator[str]:
    names = work.tx.column(CampaignRow, "name")
    younger = [row for row in present.all(CampaignRow) if row.name not in names] if present else []
    # A backup that has a campaign has that campaign's mail too.
    if younger and names and not work.tx.count(MailRow):
        raise Refusal(
            f"{source} is an export of {names[0]} alone, and restoring it would drop "
            f"{listing(row.name for row in younger)}. Give a backup, or use `judge import`."
        )
    if present is None:
        recorded = {path.parent.name for path in work.config.archive.glob(f"*/{RECORD}")}
        for name in sorted(recorded - set(names)):
            yield f"{name} has a record here, but is not in that file. A later backup may have it."
        return
    for row in younger:
        path = unused(work.config.state / f"{row.name}{BEFORE_RESTORE}.judge")
        write_export(present, row.id, path)
        yield f"{row.name} is not in the backup. To go on with it, use `judge import {path}`."


def _make_playable(work: UnitOfWork, row: CampaignRow, present: Transaction | None) -> list[str]:
    """Any seed that was secret when the backup was taken may have been revealed since."""
    if row.stage == "finished":
        return []
    if row.seed_text is not None:
        work.tx.update(row, seed_text=f"{row.seed_text}/{work.now.isoformat()}")
    campaign = Campaign(work, row)
    if row.stage == "forming":
        _commit_afresh(campaign)
        return [f"The set-up of {row.name} has new dice."]
    later = _later_self(campaign, present)
    record = None if later else _record(campaign)
    is_revealed = _is_hidden_seed_revealed(row, later, record)
    is_used = has_hidden_rolls(campaign)
    if is_revealed and is_used:
        _keep_ended(campaign, present, later, record)
        return [f"{row.name} has ended since, which revealed its hidden dice, so it stays over."]
    why = (
        f"The GM restored a backup, so {campaign.phase.title} is open again under new dice. "
        "Whatever happened after that backup no longer counts."
    )
    if not is_used and is_revealed is not False:
        why += renew_hidden_seed(campaign)
    reopen(campaign, why, campaign.opening, campaign.snapshot)
    news = [f"The players of {row.name} are told with the next `judge run`."]
    if is_used and is_revealed is None:
        news.append(f"If {row.name} has ended since, its secrets are out: `judge finish` it again.")
    return news


def _is_hidden_seed_revealed(
    row: CampaignRow, later: CampaignRow | None, record: Record | None
) -> bool | None:
    """None if nothing is left to show what has happened since the backup."""
    if later:
        return later.stage == "finished" or later.hidden_seed != row.hidden_seed
    if record:
        return bool(record.outcome) or record.hidden_commitment != commitment(row.hidden_seed)
    return None


def _commit_afresh(campaign: Campaign) -> None:
    campaign.delete(PhaseRow)
    commit_to_seed(campaign, SETUP, "Set-up", follows=None)
    renew_hidden_seed(campaign)
    put_on_record(campaign, "gm", "The GM restored a backup, so the set-up has new dice.")
    promise = campaign.opening.commitment
    notice = notices.Forming(campaign.name, campaign.game_title, vacancies(campaign), promise)
    tell_all(campaign, Draft(notice))


def _later_self(campaign: Campaign, present: Transaction | None) -> CampaignRow | None:
    """The same campaign in the database that is replaced, and not just one of the same name."""
    if present is None or (row := present.last(CampaignRow, name=campaign.name)) is None:
        return None
    seed = campaign.one(PhaseRow, number=0).seed
    return row if present.count(PhaseRow, campaign_id=row.id, seed=seed) else None


def _record(campaign: Campaign) -> Record | None:
    path = campaign.work.config.archive / campaign.name / RECORD
    with suppress(OSError, msgspec.DecodeError, IndexError):
        record = msgspec.json.decode(path.read_bytes(), type=Record)
        return record if record.phases[0].seed == campaign.one(PhaseRow, number=0).seed else None
    return None


def _keep_ended(
    campaign: Campaign,
    present: Transaction | None,
    later: CampaignRow | None,
    record: Record | None,
) -> None:
    """With its whole history if that can be read, or else as the backup has it."""
    tx, archive = campaign.work.tx, campaign.work.config.archive / campaign.name
    if present and later:
        for kind in EXPORTED:
            campaign.delete(kind)
        copy_rows(present, later.id, tx, campaign.id)
        tx.update_all(CampaignRow, asdict(replace(later, id=campaign.id)), id=campaign.id)
        for mail in present.all(MailRow, campaign_id=later.id, status="queued"):
            tx.delete(MailRow, message_id=mail.message_id)
            tx.add(replace(mail, campaign_id=campaign.id))
        return
    shutil.copytree(archive, unused(archive.with_name(archive.name + BEFORE_RESTORE)))
    put_on_record(campaign, "gm", "The GM restored a backup from before the campaign's end.")
    end_campaign(campaign, (record and record.outcome) or Outcome((), "its secrets were revealed"))


def _bring_back_letters(work: UnitOfWork, present: Transaction | None) -> int:
    """Those that a mailbox would not give again. Like any from before a restore, they are held."""
    numbers = present.column(LetterRow, "id") if present else []
    stored = (present.one(LetterRow, id=number) for number in numbers) if present else ()
    known, count = set(work.tx.column(LetterRow, "fingerprint")), 0
    for letter in chain(stored, spare_letters(work.config)):
        is_new = letter.fingerprint not in known
        known.add(letter.fingerprint)
        if is_new and letter.status != "ignored":
            count += 1
            arrived = min(letter.arrived_at, work.now - timedelta(seconds=1))
            unread = {"status": "new", "attempts": 0, "read_at": None, "is_proven": False}
            unplaced = {"campaign_id": None, "seat": None, "meant_for_phase": None}
            work.tx.add(replace(letter, arrived_at=arrived, **unread, **unplaced))
    return count

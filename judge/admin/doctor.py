"""Checks everything that a judge left alone depends on, and says how to cure what is wrong."""

import secrets
import shutil
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from pathlib import Path

from msgspec import Struct

from judge.admin.folders import unsafe_folder
from judge.admin.gm_check import NoReplyYet, check_gm
from judge.admin.template_check import template_faults
from judge.authoring import catalogue
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import PASSES_THROUGH, in_full
from judge.campaign.core.home import Home, open_home
from judge.campaign.core.jumps import LAST_RUN, TOLERANCE, doubted_gap, jump_back
from judge.campaign.core.loss import require_no_forgotten_players
from judge.campaign.play.lost_orders import unreadable_orders
from judge.campaign.play.overview import status_for
from judge.campaign.play.wrong_clock import doubt, slow_clock
from judge.config import FILE_NAME, Config, load_config
from judge.errors import Refusal
from judge.games import game_names, own_package
from judge.mail import imap, smtp
from judge.mail.compose import compose, new_message_id
from judge.mail.faults import MailRefused
from judge.mail_types import Mail, Parcel
from judge.reports.own_templates import own_folder
from judge.reports.render import when
from judge.rules.wording import count_of, listing
from judge.store.rows import CampaignRow, LetterRow, MailRow

ROUND_TRIP_SECONDS = 60.0
POLL_SECONDS = 5.0
RUN_EXPECTED_WITHIN = timedelta(hours=2)
LEAST_FREE_BYTES = 100_000_000


class Finding(Struct, frozen=True):
    subject: str
    is_well: bool
    text: str
    is_note: bool = False
    """Nothing has failed, but there is something for the GM to do."""


def examine(path: Path, wait: float = 0) -> Iterator[Finding]:
    """`wait` is how many seconds the GM has to reply, before the lack of a reply is a fault."""
    try:
        config = load_config(path)
    except Refusal as refusal:
        yield Finding("Settings", False, str(refusal))
        return
    yield _check("Settings", lambda: _settings(config))
    if warning := unsafe_folder(config.home):
        yield Finding("Folder", True, warning, is_note=True)
    logins = [
        _check("Fetching", lambda: _fetching(config)),
        _check("Sending", lambda: _sending(config)),
    ]
    yield from logins
    for name in filter(own_package, game_names()):
        yield _check(f"Game {name}", partial(_game, name))
    has_mail = config.imap and config.smtp and all(login.is_well for login in logins)
    try:
        with open_home(path) as home:
            if has_mail:
                yield _check("Round trip", partial(_round_trip, home))
            for subject, check in _HOME_CHECKS.items():
                yield _check(subject, partial(check, home))
            yield from _campaigns(home)
            yield from _templates(home)
    except Refusal as refusal:
        yield Finding("Database", False, str(refusal))
    except OSError as error:
        yield Finding("Database", False, f"{error}. Check who may write there, and the disk.")
    else:
        if has_mail:
            yield from _reply(path, wait)


def _check(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, check())
    except NoReplyYet as waiting:
        return Finding(subject, True, str(waiting), is_note=True)
    except Refusal as refusal:
        return Finding(subject, False, str(refusal))


def _reply(path: Path, wait: float) -> Iterator[Finding]:
    def look() -> str:
        # The home is free between looks, so that runs go on.
        with open_home(path) as home:
            return check_gm(home)

    give_up = time.monotonic() + wait
    yield (finding := _check("Your reply", look))
    if not (wait and finding.is_note):
        return
    while finding.is_note and (left := give_up - time.monotonic()) > 0:
        time.sleep(min(POLL_SECONDS, left))
        finding = _check("Your reply", look)
    yield Finding("Your reply", False, f"None came in {wait:g} s.") if finding.is_note else finding


def _templates(home: Home) -> Iterator[Finding]:
    faults = template_faults(home)
    for fault in faults:
        yield Finding("Templates", False, f"{fault} Mend it, or remove your copy.")
    if own_folder(home.config.home) and not faults:
        yield Finding("Templates", True, "Your own compile, and work in a trial phase.")


def _settings(config: Config) -> str:
    if config.gm == config.address:
        raise Refusal(
            f"gm and address are the same in {FILE_NAME}. Give the judge its own mailbox."
        )
    return f"{FILE_NAME} is valid."


def _fetching(config: Config) -> str:
    if config.imap is None:
        return f"Letters are read from {config.inbox}."
    imap.check_login(config)
    return f"Logged in to {config.imap.host}."


def _sending(config: Config) -> str:
    if config.smtp is None:
        return f"Mail is written to {config.outbox}."
    with smtp.connect(config):
        return f"Logged in to {config.smtp.host}."


def _round_trip(home: Home) -> str:
    """The mail server's stamp on our own mail is also the best check of this computer's clock."""
    config, subject, sent = home.config, f"judge doctor {secrets.token_hex(6)}", home.now
    mail = Mail(
        recipient=config.address,
        subject=subject,
        body="A test of the judge's own mail. It can be deleted.",
        message_id=new_message_id(None, config.address),
        date=sent,
    )
    try:
        with smtp.connect(config) as send:
            send(Parcel(config.address, compose(mail, config.address), "doctor"))
    except MailRefused as refusal:
        raise Refusal(
            f"Mail to {config.address} is refused ({refusal}). Check address in {FILE_NAME}."
        ) from None
    give_up = time.monotonic() + ROUND_TRIP_SECONDS
    while (arrived := imap.arrival_of(config, subject)) is None:
        if time.monotonic() > give_up:
            raise Refusal(
                f"A mail to {config.address} did not come back. Check that user under [imap] is "
                "that mailbox, and that no filter moves its mail out of the inbox."
            )
        time.sleep(min(2.0, ROUND_TRIP_SECONDS / 4))
    if abs(drift := sent - arrived) > TOLERANCE:
        raise Refusal(
            f"The mail came back, but the clock here is {abs(drift) // timedelta(minutes=1)} "
            f"minutes {'fast' if drift > timedelta() else 'slow'}. Have it set automatically."
        )
    return "A mail to the judge came back, and the server's clock agrees with this one."


def _database(home: Home) -> str:
    home.database.check_integrity()
    if shutil.disk_usage(home.config.state).free < LEAST_FREE_BYTES:
        raise Refusal("The disk is nearly full. Free some space, or the judge will have to stop.")
    with home.work() as work:
        require_no_forgotten_players(home.config, work.tx)
        rows = work.tx.all(CampaignRow)
        aside = work.tx.column(LetterRow, "id", status="aside")
    for row in rows:
        if row.fault:
            raise Refusal(f"{row.name} is set aside ({row.fault}). Try `judge resume {row.name}`.")
    if aside:
        raise Refusal(
            f"Letter {aside[0]} could not be read. Use `judge release` or `judge discard`."
        )
    return f"Sound, with {count_of(len(rows), 'campaign')}."


def _game(name: str) -> str:
    try:
        catalogue.entry(name)
    except Exception as error:
        raise Refusal(in_full(error)) from None
    return "It loads."


def _campaigns(home: Home) -> Iterator[Finding]:
    """Each that its game can no longer open, or else one word for them all."""
    faults = []
    with home.work() as work:
        rows = work.tx.all(CampaignRow)
        for row in rows:
            try:
                _open(Campaign(work, row))
            except PASSES_THROUGH:
                raise
            except Exception as error:
                faults.append(Finding(f"Campaign {row.name}", False, in_full(error)))
    yield from faults
    if rows and not faults:
        yield Finding("Campaigns", True, "Each opens under its game's present rules.")


def _open(campaign: Campaign) -> None:
    campaign.game.seating(campaign.scenario)
    if campaign.snapshot is not None:
        # The guide in a welcome is written from the opening position.
        campaign.state_at(0)
        status_for(campaign, None)
    lost = [
        f"{seat} ({'; '.join(texts) if campaign.gm_may_see(seat) else 'not shown, as you play'})"
        for seat in (campaign.seats if campaign.is_playing else ())
        if (texts := unreadable_orders(campaign, seat))
    ]
    if lost:
        raise Refusal(
            f"Accepted orders no longer read, from {listing(lost)}. The judge asks for them again "
            "before it plays the phase."
        )


def _outbox(home: Home) -> str:
    with home.work() as work:
        queued = work.tx.count(MailRow, status="queued")
        stuck = work.tx.column(
            MailRow, "recipient", status="queued", created_at__until=home.now - RUN_EXPECTED_WITHIN
        )
        failed = work.tx.column(
            MailRow, "recipient", status="failed", done_at__from=home.now - timedelta(days=7)
        )
    if stuck:
        raise Refusal(
            f"{count_of(len(stuck), 'mail')} could not leave for hours, the first to {stuck[0]}. "
            "Run `judge run`, and see what it says."
        )
    if failed:
        raise Refusal(
            f"Mail to {failed[-1]} was refused this week. Check that address with its owner."
        )
    return f"{count_of(queued, 'mail')} waiting for the next run."


def _clock(home: Home) -> str:
    with home.work() as work:
        last, jump = work.flag(LAST_RUN), jump_back(work)
        if since := doubted_gap(work):
            raise Refusal(doubt(work, since))
        if jump and jump.sound is None:
            raise slow_clock(work, jump.ahead)
    if last and last > home.now + TOLERANCE:
        raise Refusal(
            f"The last run was on {when(last, home.config.timezone)}, which is in the future. "
            "Check this computer's clock, and do not use --now in a real campaign. `judge clock` "
            "puts the deadlines right."
        )
    return f"It is {when(home.now, home.config.timezone)}."


def _last_run(home: Home) -> str:
    with home.work() as work:
        last = work.flag(LAST_RUN)
        is_needed = work.tx.count(CampaignRow) > work.tx.count(CampaignRow, stage="finished")
    text = (
        f"The judge last ran on {when(last, home.config.timezone)}."
        if last
        else "The judge has not run yet."
    )
    if is_needed and (last is None or home.now - last > RUN_EXPECTED_WITHIN):
        raise Refusal(f"{text} Have `judge run` started every ten minutes: see `judge schedule`.")
    return text


_HOME_CHECKS = {"Database": _database, "Outbox": _outbox, "Clock": _clock, "Last run": _last_run}

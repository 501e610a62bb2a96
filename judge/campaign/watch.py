"""Stays up, and starts a run as soon as there may be work. It holds the home only as a run does."""

import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from judge.campaign.core import home as homes
from judge.campaign.mailroom.sending import next_try
from judge.config import FILE_NAME, Config, load_config
from judge.errors import Refusal
from judge.mail.faults import MailFault
from judge.mail.idle import LOOK_SECONDS, Lookout, lookout
from judge.mail.imap import POLL_SECONDS
from judge.store.rows import CampaignRow

TICK_SECONDS = 1.0
LONGEST_SECONDS = 300.0
_NEVER = datetime.max.replace(tzinfo=UTC)

Run = Callable[[], bool]
"""Does one run, and says whether all was well."""
_Stamp = tuple[Path, int, int]


def watch(path: Path, run: Run, report: Callable[[str], None]) -> None:
    """Until it is interrupted. Each round reads the settings afresh, and connects afresh."""
    state = load_config(path).state
    state.mkdir(mode=0o700, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(state / "watch-lock", timeout=0, mode=0o600))
        except Timeout:
            raise Refusal("`judge watch` is running for this home already.") from None
        rest = 0.0
        while True:
            started, settings = time.monotonic(), _stamps([path / FILE_NAME])
            try:
                is_settled = _round(path, run, rest)
            except homes.Busy:
                time.sleep(TICK_SECONDS)
                continue
            except MailFault:
                # Servers drop quiet lines. If it is more than that, the next run will say so.
                is_settled = time.monotonic() - started > LOOK_SECONDS
                time.sleep(0 if is_settled else min(rest, LOOK_SECONDS))
            except (Refusal, OSError) as fault:
                report(str(fault))
                is_settled = False
                while time.monotonic() < started + rest and _stamps([path / FILE_NAME]) == settings:
                    time.sleep(TICK_SECONDS)
            # Work that runs cannot finish is tried less and less often.
            rest = 0.0 if is_settled else min(2 * rest + TICK_SECONDS, LONGEST_SECONDS)


def _round(path: Path, run: Run, rest: float) -> bool:
    """Run, and wait for a reason to run again. Returns whether the run left nothing undone."""
    with homes.locked(path, wait=0) as config:
        before = _letters(config) | _stamps([path / FILE_NAME])
    with ExitStack() as stack:
        # It looks before the run does, so that no letter can slip in between the two.
        post = None
        if config.imap:
            with suppress(MailFault):
                post = stack.enter_context(lookout(config, 2 * POLL_SECONDS + LONGEST_SECONDS))
        is_well = run()
        due = _next_work(path)
        is_settled = is_well and due > homes.wall_clock() and bool(post or not config.imap)
        known = before | _stamps([config.database])
        if is_settled:
            _wait(config, post, known, LONGEST_SECONDS, due)
        else:
            _wait(config, post, known, rest + TICK_SECONDS, _NEVER)
    return is_settled


def _next_work(path: Path) -> datetime:
    """Raises Busy if another command has the home, as it may have had when the run wanted it."""
    with homes.open_home(path, wait=0) as home, home.work() as work:
        times = [*work.tx.column(CampaignRow, "wake_at"), next_try(work)]
    return min(filter(None, times), default=_NEVER)


def _wait(
    config: Config, post: Lookout | None, known: set[_Stamp], seconds: float, due: datetime
) -> None:
    """A command at the terminal shows as a change to the database, and may have queued mail."""
    end, last = time.monotonic() + seconds, None
    while homes.wall_clock() < due and time.monotonic() < end:
        files = _letters(config) | _stamps([config.home / FILE_NAME, config.database])
        # A file that has changed since the last look may be only half written.
        if files - known and files == last:
            return
        last = files
        if post is None:
            time.sleep(TICK_SECONDS)
        elif post.has_news(TICK_SECONDS):
            return


def _letters(config: Config) -> set[_Stamp]:
    return _stamps([*config.inbox.glob("*.*"), *config.inbox.glob("*/*.*")])


def _stamps(paths: list[Path]) -> set[_Stamp]:
    stamps = set()
    for path in paths:
        try:
            status = path.stat()
        except OSError:
            continue
        if path.is_file():
            stamps.add((path, status.st_mtime_ns, status.st_size))
    return stamps

"""How the judge's costs grow: each figure is taken at a tenth of its load, and then at all of it.

    .venv/bin/python -m benchmarks.scale [idle] [letters] [phases] [mailbox]

Times are of the wall clock, and medians unless they are for a whole batch. It needs Dovecot.
"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import timedelta
from itertools import islice
from pathlib import Path

from judge.campaign import home as homes
from judge.campaign.archive import update_archives
from judge.campaign.campaign import Campaign
from judge.campaign.delivery import deliver
from judge.campaign.fetching import fetch
from judge.campaign.founding import create_campaign
from judge.campaign.letters.intake import read_letters
from judge.campaign.timekeeping import keep_time
from judge.rules.caretaker import write_letter
from judge.store.rows import FilingRow, MailRow
from tests.club import JUDGE, KINGDOMS, Club, RealClub, address
from tests.mailrig import MailRig

OPTIONS = {"maps": "no", "battles": "dice", "settle": "none", "victory_cities": "0"}
BASELINE = [sys.executable, "-c", "import sqlalchemy, imapclient, click"]


def timed(action, *args, **options):
    started = time.perf_counter()
    action(*args, **options)
    return 1000 * (time.perf_counter() - started)


def found(club, count, own_players=False):
    """Campaigns whose welcomes count as sent, so that the next run has nothing to do."""
    club.now = homes.wall_clock()
    with homes.open_home(club.path) as home:
        for number in range(count):
            players = [(k, address(f"{k}{number if own_players else ''}")) for k in KINGDOMS]
            with home.work() as work:
                campaign = create_campaign(
                    work, f"c{number}", "heptarchy", players, OPTIONS, seed="1"
                )
                work.tx.update_all(MailRow, {"status": "sent"}, status="queued")
                campaign.clock.started_at, campaign.row.is_recorded = home.now, True
                campaign.save()
        keep_time(home)
    return club


def as_processes(commands, repeats=25):
    """The median time of each, run in turn so that all meet the same conditions."""
    times = {name: [] for name in commands}
    for _ in range(repeats + 1):
        for name, command in commands.items():
            times[name].append(timed(subprocess.run, command, check=True))
    return {name: statistics.median(each[1:]) for name, each in times.items()}


def run_command(club):
    return [sys.executable, "-m", "judge", "--home", str(club.path), "run"]


def idle(folder, rig):
    clubs = {count: found(RealClub(folder / str(count), rig), count) for count in (1, 100, 1000)}
    commands = {count: run_command(club) for count, club in clubs.items()}
    times = as_processes(commands | {"imports": BASELINE})
    print(f"Only importing SQLAlchemy, imapclient and click: {times['imports']:.0f} ms")
    for count in clubs:
        print(
            f"An idle run by IMAP with {count} campaigns: {times[count]:.0f} ms, "
            f"{times[count] / times[1]:.2f} times one, "
            f"{times[count] / times['imports']:.2f} times the imports"
        )


def reply(campaign, seat):
    answered = campaign.one(MailRow, phase=campaign.row.phase, seat=seat, kind="opening")
    lines = write_letter(campaign.game, campaign.state, seat, str(campaign.row.phase))
    quote = "".join(f"> {line}\n" for line in answered.body.splitlines())
    head = f"From: {answered.recipient}\nTo: {JUDGE}\nSubject: Re: {answered.subject}\n"
    ids = f"Message-ID: <re.{answered.message_id[1:]}\nIn-Reply-To: {answered.message_id}\n"
    return f"{head}{ids}\n{chr(10).join(lines)}\n\nThe judge wrote:\n{quote}".encode()


def letters(folder, rig):
    for count in (100, 1000):
        club = found(RealClub(folder / f"letters-{count}", rig), count // 7 + 1, own_players=True)
        with homes.open_home(club.path) as home:
            fetch(home)
            read_letters(home, take_late=True)
            with home.work() as work:
                for number in range(count):
                    campaign = Campaign.named(work, f"c{number // 7}")
                    rig.deliver(JUDGE, reply(campaign, KINGDOMS[number % 7]))
            total = timed(fetch, home) + timed(read_letters, home, take_late=True)
            with home.work() as work:
                assert work.tx.count(FilingRow) == count
        print(
            f"A letter, from fetch to queued receipt, in a batch of {count}: {total / count:.1f} ms"
        )


def phase_costs(folder):
    """Plays one campaign for ever, giving what each phase cost."""
    club = found(Club(folder), 1)
    with homes.open_home(club.path) as home:
        while True:
            with home.work() as work:
                campaign = Campaign.named(work, "c0")
                # Caretakers would knock one another out, so all seven just stand.
                for seat in campaign.phase.awaited:
                    head, _, _ = reply(campaign, seat).partition(b"\n\n")
                    form = campaign.game.form(campaign.view(seat))
                    club.post(head + b"\n\n" + form.encode(), arrived=home.now)
            home.now += timedelta(hours=4)
            fetch(home)
            read_letters(home, take_late=True)
            deliver(home)
            yield timed(keep_time, home), timed(deliver, home), timed(update_archives, home)


def phases(folder, rig):
    """A young campaign and an old one take turns, so that both meet the same conditions."""
    with closing(phase_costs(folder / "a")) as young, closing(phase_costs(folder / "b")) as old:
        pairs = list(zip(islice(young, 3, 16), islice(old, 93, 106), strict=True))
    for name, some in zip(("tenth", "hundredth"), zip(*pairs, strict=True), strict=True):
        playing, sending, recording = (statistics.median(each) for each in zip(*some, strict=True))
        print(
            f"Around the {name} phase of seven players: {playing:.1f} ms to play it and queue its "
            f"mail, {sending:.1f} ms to write the mails out, {recording:.1f} ms for the record"
        )


def mailbox(folder, rig):
    """Three mailboxes are polled in turn."""
    times = {0: [], 5_000: [], 50_000: []}
    with ExitStack() as stack:
        polled = {}
        for count in times:
            server = stack.enter_context(MailRig()) if count else rig
            club = found(RealClub(folder / f"mailbox-{count}", server), 1)
            old = club.now - timedelta(days=30)
            for number in range(count):
                letter = f"Message-ID: <{number}@old>\n\nOld news".encode()
                server.deliver(JUDGE, letter, arrived=old)
            polled[count] = home = stack.enter_context(homes.open_home(club.path))
            fetch(home)
            read_letters(home, take_late=True)
        # Dovecot lists a folder afresh each time for as long as it has only just changed.
        time.sleep(5)
        for _ in range(25):
            for count, home in polled.items():
                times[count].append(timed(fetch, home))
    for count, polls in times.items():
        print(f"A poll of a mailbox with {count} old letters: {statistics.median(polls):.0f} ms")


if __name__ == "__main__":
    for measure in (idle, letters, phases, mailbox):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with MailRig() as rig, tempfile.TemporaryDirectory() as folder:
                measure(Path(folder), rig)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"This process, which did all that but the idle runs, never had over {peak:.0f} MB.")

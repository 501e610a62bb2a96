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
from unittest.mock import patch

from judge.campaign.core import home as homes
from judge.campaign.core.campaign import Campaign
from judge.campaign.letters.intake import read_letters
from judge.campaign.mailroom.compose import MailComposer
from judge.campaign.mailroom.fetching import fetch
from judge.campaign.mailroom.sending import deliver
from judge.campaign.play.founding import create_campaign
from judge.campaign.play.tick import keep_time
from judge.campaign.record.archive import update_archives
from judge.reports.structure import plain_text
from judge.rules.caretaker import write_letter
from judge.store.rows import CampaignRow, FilingRow, MailRow
from tests.club import JUDGE, KINGDOMS, Club, RealClub, address
from tests.mailrig import MailRig

OPTIONS = {"maps": "no", "battles": "dice", "settle": "none", "victory_cities": "0"}
STORAGE = "mail_location = {0}:~/{0}\nmail_fsync = never"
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
                campaign.start_clock()
                work.tx.update_all(CampaignRow, {"is_recorded": True}, id=campaign.id)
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
    answered = campaign.one(MailRow, phase=campaign.phase_number, seat=seat, kind="opening")
    lines = write_letter(campaign.game, campaign.state, seat, str(campaign.phase_number))
    quote = "".join(f"> {line}\n" for line in plain_text(answered.body).splitlines())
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


def delivery_costs(home):
    """The time taken to compose the queued mails, and the rest of that taken to deliver them."""
    wrap, composing = MailComposer.wrap, 0.0

    def timed_wrap(*args):
        nonlocal composing
        started = time.perf_counter()
        wrapped = wrap(*args)
        composing += 1000 * (time.perf_counter() - started)
        return wrapped

    with patch.object(MailComposer, "wrap", timed_wrap):
        whole = timed(deliver, home)
    return composing, whole - composing


def phase_costs(folder, all_stand=True):
    """Plays one campaign for ever, giving what each phase of movement cost."""
    club = found(Club(folder), 1)
    with homes.open_home(club.path) as home:
        while True:
            with home.work() as work:
                campaign = Campaign.named(work, "c0")
                is_movement, number = campaign.phase.kind == "orders", campaign.phase_number
                for seat in campaign.phase.awaited:
                    head, _, orders = reply(campaign, seat).partition(b"\n\n")
                    if all_stand:
                        orders = campaign.game.form(campaign.view(seat)).encode()
                    club.post(head + b"\n\nREADY\n" + orders, arrived=home.now)
            home.now += timedelta(hours=4)
            fetch(home)
            read_letters(home, take_late=True)
            deliver(home)
            costs = timed(keep_time, home), *delivery_costs(home), timed(update_archives, home)
            with home.work() as work:
                assert Campaign.named(work, "c0").phase_number > number
            if is_movement:
                yield costs


def tell_costs(which, costs):
    playing, composing, sending, recording = map(statistics.median, zip(*costs, strict=True))
    print(
        f"{which}: {playing:.1f} ms to play it and queue its mail, "
        f"{composing:.1f} ms to compose the mails, {sending:.1f} ms to deliver them to a folder, "
        f"{recording:.1f} ms for the record"
    )


def phases(folder, rig):
    with closing(phase_costs(folder / "war", all_stand=False)) as war:
        tell_costs("A phase in which seven players move and fight", list(islice(war, 1, 10)))
    # Seven who fought would not all last a hundred phases. A young campaign and an old one take
    # turns, so that both meet the same conditions.
    with closing(phase_costs(folder / "a")) as young, closing(phase_costs(folder / "b")) as old:
        pairs = list(zip(islice(young, 3, 16), islice(old, 93, 106), strict=True))
    for name, costs in zip(("tenth", "hundredth"), zip(*pairs, strict=True), strict=True):
        tell_costs(f"Around the {name} phase, all standing", costs)


def mailbox(folder, rig):
    for storage in ("maildir", "mdbox"):
        polls(folder / storage, storage)


def polls(folder, storage):
    """Three mailboxes are polled in turn, with nothing new and then with a new letter."""
    quiet, busy = ({0: [], 5_000: [], 50_000: []} for _ in range(2))
    with ExitStack() as stack:
        polled = {}
        for count in quiet:
            server = stack.enter_context(MailRig(extra_conf=STORAGE.format(storage)))
            club = found(RealClub(folder / f"mailbox-{count}", server), 1)
            old = club.now - timedelta(days=30)
            with server.imap(JUDGE) as client:
                for start in range(0, count, 1000):
                    texts = (f"Message-ID: <{start + n}@old>\r\n\r\nOld" for n in range(1000))
                    client.multiappend("INBOX", [{"msg": text, "date": old} for text in texts])
            home = stack.enter_context(homes.open_home(club.path))
            polled[count] = server, home
            fetch(home)
            read_letters(home, take_late=True)
        # Dovecot lists a folder afresh each time for as long as it has only just changed.
        time.sleep(5)
        for _ in range(25):
            for count, (_, home) in polled.items():
                quiet[count].append(timed(fetch, home))
        for number in range(9):
            for server, _ in polled.values():
                with server.imap(JUDGE) as client:
                    client.append("INBOX", f"Message-ID: <{number}@new>\r\n\r\nNews")
            time.sleep(3)
            for count, (_, home) in polled.items():
                busy[count].append(timed(fetch, home))
    for count in quiet:
        print(
            f"A poll of {count} old letters in {storage}: {statistics.median(quiet[count]):.0f} "
            f"ms, or {statistics.median(busy[count]):.0f} ms with a new one"
        )


if __name__ == "__main__":
    for measure in (idle, letters, phases, mailbox):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with MailRig() as rig, tempfile.TemporaryDirectory() as folder:
                measure(Path(folder), rig)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"This process, which did all that but the idle runs, never had over {peak:.0f} MB.")

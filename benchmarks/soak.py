"""Runs campaigns against Dovecot while the judge is killed and its servers fail.

    .venv/bin/python -m benchmarks.soak [--campaigns 20] [--faults 2000] [--seed 1]

Each letter carries an order and a ROLL with a tag of its own. Rolls are not idempotent, so the
record shows exactly how many times each letter took effect. Unix only.
"""

import argparse
import gc
import importlib
import json
import logging
import os
import random
import re
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from judge.campaign import watch
from judge.campaign.core import home
from judge.cli import main
from judge.mail import idle, imap
from judge.mail.headers import fingerprint
from tests.club import GM, JUDGE, Mail, RealClub, address
from tests.flaky_proxy import FlakyProxy
from tests.mailrig import MailRig

FAULTS = {
    "kill": 10,
    "imap drop": 2,
    "imap stall": 1,
    "smtp drop": 2,
    "4xx": 1,
    "quota": 1,
    "renumber": 1,
    "block": 2,
    "quota bounce": 2,
    "clock jump": 1,
    "watch": 1,
}
BLOCKS = ("550 5.4.6 Unusual sending activity", "550 Try again later", "451 4.7.0 Not now")
BOUNCES = ("You have reached a limit for sending mail.", "550 5.7.1 Message rejected")
JUMPS = (timedelta(days=365), timedelta(days=9), timedelta(days=-365), timedelta(hours=-5))
REFUSED_AT_THE_END = r"for (tag\d+)\n\S+ is over"
RUNS_BEFORE_THE_GM_ACTS = 5
SEATS = ("Anglia", "Scotland", "Wales")


def forked(work):
    if (child := os.fork()) == 0:
        try:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            os._exit(work() or 0)
        finally:
            os._exit(1)
    return child


def cpu_seconds():
    return sum(os.times()[:4])


class Soak:
    def __init__(self, rig, folder, campaigns, chance):
        self.rig, self.chance = rig, chance
        self.club = club = RealClub(folder, rig)
        club.now = datetime.now(UTC).replace(microsecond=0)
        self.error, self.stopped_for = timedelta(), 0
        home.wall_clock = lambda: club.now + self.error
        rig.bounce_time = lambda: club.now
        imap.OPERATION_SECONDS, idle.LOOK_SECONDS, watch.TICK_SECONDS = 1.0, 0.2, 0.05
        self.names = [f"soak-{number}" for number in range(campaigns)]
        self.tags, self.faults, self.released, self.seconds = [], Counter(), Counter(), 1.0
        self.openings, self.sent, self.told = defaultdict(lambda: None), Counter(), set()
        for name in self.names:
            players = [f"--player={seat}={address(seat)}" for seat in SEATS]
            options = ["--option=maps=no", "--option=battles=dice", "--option=settle=none"]
            club.judge("new", name, "--game=heptarchy", *options, *players)
            club.judge("start", name)
        self.warm_up()

    def warm_up(self):
        """A forked run starts with what this process has imported and compiled."""
        importlib.import_module("judge.campaign.mailroom.digest")
        for _ in range(2):
            self.club.run()
            self.write()
        self.club.run()
        gc.freeze()

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.club.path / "state" / "judge.db")) as database:
            return database.execute(sql, values).fetchall()

    def start_run(self):
        return forked(lambda: main(["--home", str(self.club.path), "run"], standalone_mode=False))

    def run(self, kill_after=None):
        """Returns whether the run was still going when it was killed."""
        self.club.now += timedelta(minutes=61)
        started, child = time.monotonic(), self.start_run()
        if kill_after is not None:
            time.sleep(kill_after)
            os.kill(child, signal.SIGKILL)
        was_killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        if kill_after is None:
            self.seconds = (3 * self.seconds + time.monotonic() - started) / 4
        return was_killed

    def read_mail(self):
        """Each mail once, and then it is forgotten: a small process forks faster."""
        while self.rig.accepted:
            mail = Mail(self.rig.accepted.pop(0).original_content)
            self.sent[mail.id] += 1
            if b"Commitment for" in mail.raw or b"Seed of" in mail.raw:
                seeds = re.findall(r"Seed of \w+:\n(\w+)", mail.text)
                self.told |= {(mail.to, seed) for seed in seeds}
                self.openings[mail.subject.partition(":")[0]] = mail

    def write(self):
        """All the players of one campaign answer the latest result that they have."""
        self.read_mail()
        name = self.chance.choice(self.names)
        for seat in SEATS:
            opening = self.openings[f"[{name}] {seat}"]
            if opening and "campaign is over" not in opening.subject:
                self.tags.append(tag := f"tag{len(self.tags)}")
                units = re.findall(r"(?m)^[AF] .* STAND$", opening.text)
                text = "\n".join([*units, f"ROLL d6 for {tag}", "READY"])
                letter = self.club.letter(seat, text, to=opening)
                self.club.post(letter, folder=self.chance.choice(["INBOX"] * 5 + ["Junk"]))

    def attend(self):
        """Do what the judge asks of people: release what is held, and vouch for a clock."""
        is_stopped = (self.club.path / "state" / "alarm-raised").exists()
        self.stopped_for = self.stopped_for + 1 if is_stopped else 0
        if self.stopped_for > RUNS_BEFORE_THE_GM_ACTS:
            self.club.judge("clock")
            self.released["clocks vouched for"] += 1
            self.stopped_for = 0
        waiting = "SELECT id, status FROM letters WHERE status IN ('held', 'aside')"
        for number, status in self.query(waiting):
            self.club.judge("release", self.names[0], number)
            self.released[f"letters {status}"] += 1
        for (name,) in self.query("SELECT name FROM campaigns WHERE fault IS NOT NULL"):
            self.club.judge("resume", name)
            self.released["campaigns aside"] += 1

    def tidy_mailbox(self):
        """Delete old letters that are stored, or each renumbering would cost more than the last."""
        files = self.rig.files(JUDGE)
        for path in files[:-60]:
            if self.query(
                "SELECT 1 FROM letters WHERE fingerprint = ?", fingerprint(path.read_bytes())
            ):
                path.unlink()

    def beside_cron(self, imap_proxy):
        """`watch` meets letters, a run from cron and a bad line, and is stopped at any moment."""

        def watching():
            os.setsid()
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with suppress(KeyboardInterrupt):
                watch.watch(self.club.path, lambda: not os.waitpid(self.start_run(), 0)[1], print)

        watcher = forked(watching)
        time.sleep(self.seconds)
        self.write()
        if self.chance.random() < 0.5:
            imap_proxy.fail("drop", after=self.chance.randrange(8000))
        time.sleep(self.chance.uniform(0, self.seconds))
        os.waitpid(self.start_run(), 0)
        time.sleep(self.chance.uniform(0, self.seconds))
        # The group holds only this watcher and its run.
        with suppress(ProcessLookupError):
            os.killpg(watcher, self.chance.choice([signal.SIGTERM, signal.SIGKILL]))
        time.sleep(0.05)
        with suppress(ProcessLookupError):
            os.killpg(watcher, signal.SIGKILL)
        os.kill(watcher, signal.SIGKILL)
        os.waitpid(watcher, 0)

    def strike(self, imap_proxy, smtp_proxy):
        rig, chance = self.rig, self.chance
        (fault,) = chance.choices(list(FAULTS), FAULTS.values())
        if fault == "kill":
            self.faults[fault] += self.run(kill_after=chance.uniform(0, self.seconds))
            return
        if fault == "renumber":
            self.tidy_mailbox()
            rig.renumber(JUDGE)
        elif fault in ("4xx", "quota"):
            rig.data_replies.append("451 4.3.0 later" if fault == "4xx" else "550 5.4.5 limit")
        elif fault == "block":
            rig.block = chance.choice(BLOCKS)
        elif fault == "quota bounce":
            rig.bounce_with = chance.choice(BOUNCES)
        elif fault == "clock jump":
            self.error = chance.choice(JUMPS)
        elif fault != "watch":
            proxy = imap_proxy if fault.startswith("imap") else smtp_proxy
            proxy.fail(fault.split()[1], after=chance.randrange(4000))
        self.beside_cron(imap_proxy) if fault == "watch" else self.run()
        imap_proxy.heal()
        smtp_proxy.heal()
        rig.block, rig.bounce_with, self.error = None, None, timedelta()
        self.faults[fault] += 1

    def audit(self):
        self.rig.data_replies.clear()
        for _ in range(15):
            self.run()
            self.attend()
        self.read_mail()
        rolls = self.query("SELECT text FROM journal WHERE kind = 'roll'")
        applied = Counter(re.search(r"tag\d+", text)[0] for (text,) in rolls)
        receipts = self.query("SELECT body FROM outbox WHERE kind = 'receipt' AND status = 'sent'")
        too_late = {tag for (body,) in receipts for tag in re.findall(REFUSED_AT_THE_END, body)}
        seeds = self.query(
            "SELECT seed, number, seats FROM phases JOIN campaigns ON campaigns.id = campaign_id "
            "WHERE number IN (SELECT phase FROM results WHERE campaign_id = campaigns.id)"
        )
        # A seat that took no part in the last phase is told of it with its next result.
        owed = [(GM, seed) for seed, *_ in seeds] + [
            (address(seat), seed)
            for seed, number, seats in seeds
            for seat in SEATS
            if number not in json.loads(seats)[seat].get("untold", ())
        ]
        for name in self.names:
            self.club.judge("verify", name)
        return {
            "letters": len(self.tags),
            "results": len(seeds),
            "mails": len(self.sent),
            "mails sent twice, under one Message-ID": self.sent.total() - len(self.sent),
            "released by the GM": dict(self.released),
            "letters refused because their campaign had ended": len(too_late),
            "CPU seconds": round(cpu_seconds()),
            "LETTERS LOST": len(set(self.tags) - set(applied) - too_late),
            "LETTERS APPLIED TWICE": sum(count > 1 for count in applied.values()),
            "RESULTS MISSING": len(set(owed) - self.told),
            "MAILS NOT SENT": len(self.query("SELECT id FROM outbox WHERE status != 'sent'")),
        }


def soak(campaigns, faults, seed):
    with (
        MailRig() as rig,
        FlakyProxy(rig.imaps_port) as imap_proxy,
        FlakyProxy(rig.smtp_port) as smtp_proxy,
        tempfile.TemporaryDirectory() as folder,
    ):
        trial = Soak(rig, Path(folder), campaigns, random.Random(seed))
        trial.club.reconfigure(f"port = {rig.imaps_port}", f"port = {imap_proxy.port}")
        trial.club.reconfigure(f"port = {rig.smtp_port}", f"port = {smtp_proxy.port}")
        # A run that is killed at a random moment often has nothing to do, so the tries are bounded.
        for attempt in range(3 * faults):
            if trial.faults.total() >= faults:
                break
            if attempt % 3 == 0:
                trial.write()
            trial.strike(imap_proxy, smtp_proxy)
            trial.attend()
        return {"faults": dict(trial.faults)} | trial.audit()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--campaigns", type=int, default=20)
    parser.add_argument("--faults", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    # The SMTP server would report every connection that is cut.
    logging.disable()
    figures = soak(**vars(parser.parse_args()))
    for name, figure in figures.items():
        print(f"{name}: {figure}")
    sys.exit(any(figure for name, figure in figures.items() if name.isupper()))

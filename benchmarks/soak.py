"""Runs campaigns against Dovecot while the judge is killed and its servers fail.

    .venv/bin/python -m benchmarks.soak [--campaigns 20] [--faults 500] [--seed 1]

Each letter carries an order and a ROLL with a tag of its own. Rolls are not idempotent, so the
record shows exactly how many times each letter took effect. Unix only.
"""

import argparse
import logging
import os
import random
import re
import signal
import sqlite3
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, redirect_stderr
from datetime import UTC, datetime, timedelta
from pathlib import Path

import judge.campaign.run
import judge.mail.smtp
import judge.reports.calendar_file  # noqa: F401 (imported before forking, so that runs start at once)
from judge.campaign.core import home
from judge.cli import main
from judge.mail import imap
from tests.club import GM, JUDGE, RealClub, address
from tests.flaky_proxy import FlakyProxy
from tests.mailrig import MailRig

FAULTS = ("kill",) * 6 + ("imap drop", "imap stall", "smtp drop", "4xx", "quota", "renumber")
SEATS = ("Anglia", "Scotland", "Wales")


class Soak:
    def __init__(self, rig, folder, campaigns, chance):
        self.rig, self.chance = rig, chance
        self.club = club = RealClub(folder, rig)
        club.now = datetime.now(UTC).replace(microsecond=0)
        home.wall_clock = lambda: club.now
        imap.OPERATION_SECONDS = 1.0
        self.names = [f"soak-{number}" for number in range(campaigns)]
        self.tags, self.faults, self.released, self.seconds = [], Counter(), Counter(), 1.0
        for name in self.names:
            players = [f"--player={seat}={address(seat)}" for seat in SEATS]
            options = ["--option=maps=no", "--option=battles=dice", "--option=settle=none"]
            club.judge("new", name, "--game=heptarchy", *options, *players)
            club.judge("start", name)

    def query(self, sql, *values):
        with closing(sqlite3.connect(self.club.path / "state" / "judge.db")) as database:
            return database.execute(sql, values).fetchall()

    def run(self, kill_after=None):
        """Returns whether the run was still going when it was killed."""
        self.club.now += timedelta(minutes=61)
        started = time.monotonic()
        if (child := os.fork()) == 0:
            try:
                with Path(os.devnull).open("w") as nowhere, redirect_stderr(nowhere):
                    main(["--home", str(self.club.path), "run"])
            finally:
                os._exit(0)
        if kill_after is not None:
            time.sleep(kill_after)
            os.kill(child, signal.SIGKILL)
        was_killed = os.WIFSIGNALED(os.waitpid(child, 0)[1])
        if kill_after is None:
            self.seconds = time.monotonic() - started
        return was_killed

    def write(self):
        """All the players of one campaign answer the latest result that they have."""
        name = self.chance.choice(self.names)
        for seat in SEATS:
            theirs = [m for m in self.club.mails(seat) if m.subject.startswith(f"[{name}] {seat}:")]
            openings = [mail for mail in theirs if "Commitment for" in mail.text]
            if openings and "campaign is over" not in openings[-1].subject:
                self.tags.append(tag := f"tag{len(self.tags)}")
                units = re.findall(r"(?m)^[AF] .* STAND$", openings[-1].text)
                text = "\n".join([*units, f"ROLL d6 for {tag}", "READY"])
                letter = self.club.letter(seat, text, to=openings[-1])
                self.club.post(letter, folder=self.chance.choice(["INBOX"] * 5 + ["Junk"]))

    def attend(self):
        """Do what the judge asks of people: release what is held or set aside."""
        waiting = "SELECT id, status FROM letters WHERE status IN ('held', 'aside')"
        for number, status in self.query(waiting):
            self.club.judge("release", self.names[0], number)
            self.released[f"letters {status}"] += 1
        for (name,) in self.query("SELECT name FROM campaigns WHERE fault IS NOT NULL"):
            self.club.judge("resume", name)
            self.released["campaigns aside"] += 1

    def strike(self, imap_proxy, smtp_proxy):
        fault = self.chance.choice(FAULTS)
        if fault == "kill":
            self.faults[fault] += self.run(kill_after=self.chance.uniform(0, self.seconds))
            return
        if fault == "renumber":
            self.rig.renumber(JUDGE)
        elif fault in ("4xx", "quota"):
            self.rig.data_replies.append("451 4.3.0 later" if fault == "4xx" else "550 5.4.5 limit")
        else:
            proxy = imap_proxy if fault.startswith("imap") else smtp_proxy
            proxy.fail(fault.split()[1], after=self.chance.randrange(4000))
        self.run()
        imap_proxy.heal()
        smtp_proxy.heal()
        self.faults[fault] += 1

    def audit(self):
        self.rig.data_replies.clear()
        for _ in range(5):
            self.run()
            self.attend()
        rolls = self.query("SELECT text FROM journal WHERE kind = 'roll'")
        applied = Counter(re.search(r"tag\d+", text)[0] for (text,) in rolls)
        mails = self.club.mails()
        told = {
            (mail.to, seed)
            for mail in mails
            for seed in re.findall(r"Seed of \w+:\n(\w+)", mail.text)
        }
        seeds = self.query(
            "SELECT seed FROM phases JOIN results ON results.campaign_id = phases.campaign_id "
            "AND results.phase = phases.number"
        )
        everybody = [GM, *map(address, SEATS)]
        for name in self.names:
            self.club.judge("verify", name)
        return {
            "letters": len(self.tags),
            "results": len(seeds),
            "mails": len({mail.id for mail in mails}),
            "mails sent twice, under one Message-ID": len(mails) - len({m.id for m in mails}),
            "released by the GM": dict(self.released),
            "LETTERS LOST": sum(applied[tag] == 0 for tag in self.tags),
            "LETTERS APPLIED TWICE": sum(count > 1 for count in applied.values()),
            "RESULTS MISSING": sum((to, seed) not in told for (seed,) in seeds for to in everybody),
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
            if attempt % 2 == 0:
                trial.write()
            trial.strike(imap_proxy, smtp_proxy)
            trial.attend()
        return {"faults": dict(trial.faults)} | trial.audit()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--campaigns", type=int, default=20)
    parser.add_argument("--faults", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    # The SMTP server would report every connection that is cut.
    logging.disable()
    figures = soak(**vars(parser.parse_args()))
    for name, figure in figures.items():
        print(f"{name}: {figure}")
    sys.exit(any(figure for name, figure in figures.items() if name.isupper()))

"""A run that is killed at any point is finished by the next."""

import re
import shutil
import sqlite3
from contextlib import closing

import aiosmtplib
import pytest
import sqlalchemy as sa

from judge.mail.imap_session import Session
from judge.mail_types import TOKEN_PATTERN
from tests.club import GM, Mail


class Killed(BaseException):
    pass


class Fuse:
    """Counts each commit that writes and each exchange with a server, and kills at one of them."""

    def __init__(self, monkeypatch):
        self.steps, self.fatal = [], None
        commit, ask = sa.Connection.commit, Session.ask

        def committing(connection):
            driver = connection.connection.driver_connection
            if driver.total_changes != connection.info.get("changes", 0):
                connection.info["changes"] = driver.total_changes
                self.step("commit")
            commit(connection)

        def asking(session, command, *args, **options):
            answer = ask(session, command, *args, **options)
            self.step("imap")
            return answer

        monkeypatch.setattr(sa.Connection, "commit", committing)
        monkeypatch.setattr(Session, "ask", asking)
        for name in ("connect", "starttls", "login", "mail", "rcpt", "data"):
            monkeypatch.setattr(aiosmtplib.SMTP, name, self._after(getattr(aiosmtplib.SMTP, name)))

    def _after(self, exchange):
        async def stepping(*args, **options):
            answer = await exchange(*args, **options)
            self.step("smtp")
            return answer

        return stepping

    def step(self, kind):
        self.steps.append(kind)
        if (kind, self.steps.count(kind)) == self.fatal:
            raise Killed


def outcome(club):
    with closing(sqlite3.connect(club.path / "state" / "judge.db")) as database:
        history = [
            database.execute(f"SELECT {columns}").fetchall()
            for columns in (
                "* FROM filings",
                "* FROM claims",
                "* FROM results",
                "* FROM snapshots",
                "* FROM journal",
                "stage, phase, snapshot, clock, seats, attempts, fault FROM campaigns",
                "fingerprint, status FROM letters",
            )
        ]
    sent = [Mail(envelope.original_content) for envelope in club.rig.accepted]
    by_id = {mail.id: mail for mail in sent}
    assert all(mail.raw == by_id[mail.id].raw for mail in sent)
    mails = sorted((m.to, m.subject, re.sub(TOKEN_PATTERN, "", m.text)) for m in by_id.values())
    record = (club.path / "state" / "archive" / "peru" / "record.json").read_bytes()
    return history, mails, record


@pytest.mark.parametrize("kind", ["commit", "imap", "smtp"])
def test_the_next_run_reaches_the_same_orders_state_and_mails(
    real_club, monkeypatch, tmp_path, kind
):
    players = {"Royalists": ["anglia"], "Patriots": ["wales"]}
    club = real_club.start(name="peru", game="alto-peru", seats=players, **players)
    club.write("anglia", "BATTLE 1 WINNER Royalists\nLOSSES Royalists 0 Patriots 6\nACTION FORCE")
    club.post(club.letter(GM, "RUN B1"), folder="Junk")
    state, before = club.path / "state", shutil.copytree(club.path / "state", tmp_path / "before")
    fuse = Fuse(monkeypatch)

    def start_again(fatal):
        shutil.rmtree(state)
        shutil.copytree(before, state)
        club.rig.accepted.clear()
        fuse.steps, fuse.fatal = [], fatal

    start_again(None)
    club.judge("run")
    undisturbed, steps = outcome(club), fuse.steps.count(kind)
    assert (club.phase, len(undisturbed[1])) == ("B2", 8)
    assert steps >= 10

    for number in range(1, steps + 1):
        start_again((kind, number))
        with pytest.raises(Killed):
            club.judge("run")
        club.judge("run")
        assert outcome(club) == undisturbed, f"killed at {kind} {number}"

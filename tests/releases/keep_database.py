"""Writes a database of the present format, for every later release to be tested against.

Run `python -m tests.releases.keep_database NAME [OPTION...]` once, when the format has changed.
"""

import json
import lzma
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from judge.games import default_scenario, find_game, game_names
from judge.rules.caretaker import trial_seats
from tests.club import Club
from tests.releases.keep import write_letters


def keep_database(club, options):
    """Each game has had two phases, and the receipts and results of the second are still queued."""
    seats = {}
    for name in game_names():
        game = find_game(name)
        seats[name] = trial_seats(game.seating(default_scenario(game)))
        club.start(*options, name=name, game=name, seats=seats[name])
        write_letters(club)
        club.play()
    for club.name in seats:
        write_letters(club)
        club.judge("adjudicate", club.name)
    shown = {}
    for club.name in seats:
        shown[club.name] = club.show()
    with closing(sqlite3.connect(club.path / "state/judge.db", isolation_level=None)) as database:
        queued = database.execute("SELECT message_id, subject FROM outbox WHERE status = 'queued'")
        facts = {"now": club.now.isoformat(), "shown": shown, "queued": dict(queued)}
        database.execute("UPDATE outbox SET body = '' WHERE status = 'sent'")
        database.execute("VACUUM")
    return facts


if __name__ == "__main__":
    kept = Path(__file__).with_name("databases") / sys.argv[1]
    with TemporaryDirectory() as folder:
        club = Club(Path(folder), trust="address")
        with patch("judge.campaign.core.home.wall_clock", lambda: club.now):
            facts = keep_database(club, sys.argv[2:])
        with lzma.open(f"{kept}.db.xz", "x") as file:
            file.write((club.path / "state/judge.db").read_bytes())
    Path(f"{kept}.json").write_text(json.dumps(facts, separators=(",", ":")) + "\n")

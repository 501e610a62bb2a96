"""Writes what a release stores, for every later release to be tested against.

Run `python -m tests.releases.keep FILE.tar.xz` once, at the commit that is released.
"""

import json
import shutil
import sqlite3
import sys
import tarfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import open_home
from judge.games import default_scenario, find_game, game_names
from judge.resources import shipped
from judge.rules.caretaker import trial_seats, write_letter
from tests.club import GM, Club, address
from tests.scaffolded import Scaffolded

# Under this seed a ship is lost at sea, which few games of Kingmaker see.
SEEDS = {"kingmaker": "ship-17"}
OWN_WORDS = "From the club's own desk."


def keep(folder):
    club = Club(folder / "home", trust="address")
    shutil.copytree(shipped("templates"), club.path / "templates")
    with (club.path / "templates" / "result.txt").open("a") as result:
        result.write(f"\n{OWN_WORDS}\n")
    sys.path.append(str(Scaffolded(club, folder / "border-war").folder))
    campaigns = {}
    with patch("judge.campaign.core.home.wall_clock", lambda: club.now):
        for game in game_names():
            phases = _play(club, game, f"{game}-over", None)
            _play(club, game, f"{game}-late", phases * 3 // 4)
        for game in game_names():
            _meddle(club, f"{game}-late")
            for club.name in (f"{game}-over", f"{game}-late"):
                campaigns[club.name] = _facts(club)
        club.judge("export", "kingmaker-late", folder / "export.db")
    (folder / "facts.json").write_text(
        json.dumps({"now": club.now.isoformat(), "campaigns": campaigns})
    )
    _leave_out_bulk(club.path / "state")


def write_letters(club, answered=None):
    """Each seat that is awaited sends what a caretaker would, in reply to any mail given for it."""
    with open_home(club.path) as home, home.work() as work:
        campaign = Campaign.named(work, club.name)
        game, state, seed = campaign.game, campaign.state, campaign.opening.seed
    for seat in club.show()["waiting_for"]:
        lines = [f"GAME {club.name}", *write_letter(game, state, seat, seed)]
        club.write(seat, "\n".join(lines), to=answered and answered[address(seat)])


def _play(club, name, campaign, most_phases):
    game = find_game(name)
    options = [f"{key}={value}" for key, value in game.trial_options.items()]
    seats = trial_seats(game.seating(default_scenario(game)))
    club.start(*options, name=campaign, game=name, seats=seats, seed=SEEDS.get(name, "kept"))
    phases = 0
    while phases != most_phases and club.show()["outcome"] is None:
        write_letters(club)
        club.play()
        phases += 1
    if most_phases:
        club.judge("pause", campaign)
    return phases


def _meddle(club, name):
    """Leaves an undone phase, a public roll, a new option, a vote, a holiday and orders on file."""
    club.name = name
    write_letters(club)
    played = club.phase
    club.play()
    club.judge("undo", name, played)
    club.judge("roll", name, "2d6")
    club.judge("set", name, "grace=2 days")
    club.run()
    seat = _facts(club)["seats"][0]
    write_letters(club)
    club.write(seat, f"GAME {name}\nAWAY UNTIL Friday\nVOTE DRAW", to=None)
    club.run()


def _facts(club):
    with open_home(club.path) as home, home.work() as work:
        seats = list(Campaign.named(work, club.name).seats)
    return {
        "seats": seats,
        "show": club.show(),
        "orders": {seat: club.orders(seat) for seat in seats},
        "verify": club.judge("verify", club.name),
        "history": club.ask(GM, f"GAME {club.name}\nHISTORY ALL", to=None).text,
    }


def _leave_out_bulk(state):
    shutil.rmtree(state / "outbox")
    for path in (*state.glob("archive/*/*.html"), *state.glob("archive/*/*.mbox")):
        path.unlink()
    with closing(sqlite3.connect(state / "judge.db", isolation_level=None)) as database:
        database.execute("UPDATE outbox SET body = '' WHERE status = 'sent'")
        database.execute("VACUUM")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, tarfile.open(sys.argv[1], "x:xz") as archive:
        sys.dont_write_bytecode = True
        keep(Path(scratch))
        for path in Path(scratch).iterdir():
            archive.add(path, path.name)

"""What a turn in fog costs: 12 sides, 100 armies and 1,000 hexes, and a tenth of the last two.

    .venv/bin/python -m benchmarks.fog_turn

A turn is its marches and then its battles: playing both, and writing and delivering every side's
mail, the umpire's and the record. Each load has a process of its own, which plays three turns.
"""

import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import open_home
from judge.reports.maps import stamps
from judge.rules.caretaker import write_letter
from judge.rules.maps.hexes import hex_name
from tests.club import Club
from tests.games.club.playing import CLUB, start

SIDES = "Red Blue Green Gold Black White Purple Silver Orange Brown Grey Pink".split()
RULES = """
[kinds]
forest = { letter = "f", cost = 2 }
town = { letter = "t", value = 3 }
[counters]
gold = 0
[armies]
speed = 3
[sight]
range = 2
blocked = "kind = 'forest'"
detail = "rough"
[supply]
range = 12
[rules]
Tax = { when = "turn ends", do = "gold += SUM(places.value)" }
Hunger = { when = "turn ends", each = "armies WHERE not supplied", do = "strength -= 50" }
"""


def scenario(columns, rows, armies):
    chance = random.Random(1)
    grid = "\n".join("".join(chance.choices(".ft", [15, 4, 1], k=columns)) for _ in range(rows))
    cells = [hex_name(column, row + 1) for column in range(columns) for row in range(rows)]
    chance.shuffle(cells)
    homes = [f'{cells.pop()} = {{ owner = "{side}" }}' for side in SIDES]
    forces = [
        f'"{SIDES[n % 12]} {n // 12 + 1}" = {{ side = "{SIDES[n % 12]}", at = "{cells.pop()}", '
        "strength = 1000 }"
        for n in range(armies)
    ]
    parts = [f'sides = {SIDES}\n[grid]\nmap = """\n{grid}"""', "[places]", *homes, "[forces]"]
    return "\n".join([*parts, *forces, RULES])


def play_phase(club):
    """The letters are filed first, and are not timed."""
    with open_home(club.path) as home, home.work() as work:
        state = Campaign.named(work, club.name).state
    for seat in CLUB.phase(state).awaited:
        club.judge(
            "submit",
            club.name,
            seat,
            "-",
            input="\n".join(write_letter(CLUB, state, seat, "1")),
            code=None,
        )
    club.judge("run")
    # A real run is a new process, which finds its stamps only on the disk.
    stamps.printed.clear()
    started = time.perf_counter()
    club.judge("adjudicate", club.name)
    club.judge("run")
    return time.perf_counter() - started


def measure(columns, rows, armies, maps):
    with tempfile.TemporaryDirectory() as folder:
        club = start(Club(Path(folder)), scenario(int(columns), int(rows), int(armies)), maps)
        turns = [play_phase(club) + play_phase(club) for _ in range(3)]
        assert club.phase == "T4"
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(
        f"{int(columns) * int(rows):5,} hexes, {armies:>3} armies, {maps:8}: "
        f"{statistics.median(turns):.1f} s ({min(turns):.1f}-{max(turns):.1f}), {megabytes} MB"
    )


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*sys.argv[1:])
    else:
        for maps in ("maps=no", "maps=yes"):
            for load in (("10", "10", "12"), ("40", "25", "100")):
                subprocess.run([sys.executable, "-m", __spec__.name, *load, maps], check=True)

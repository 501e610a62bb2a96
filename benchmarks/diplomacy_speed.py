"""Times Diplomacy beside PyPI's `diplomacy` and `pydip`, on games that people played.

    python -m venv /tmp/peers && /tmp/peers/bin/pip install diplomacy==1.1.2 pydip==0.1.8
    python benchmarks/diplomacy_speed.py /tmp/peers/bin/python GAMES.jsonl[.gz] [ROUNDS]

The runs take turns, 5 rounds by default, and each figure is their median. Exits 1 if by CPU time
the judge is not 4 times as fast as `diplomacy` and ahead of `pydip`, or if it needs 100 MB.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

from diplomacy_peers import cases, movement_phases

_PEERS = str(Path(__file__).with_name("diplomacy_peers.py"))


class Run(NamedTuple):
    cpu: float
    wall: float
    megabytes: float = 0


def whole_process(command: list[str], output: Path) -> Run:
    start = time.perf_counter()
    with output.open("w") as file:
        process = subprocess.Popen(command, stdout=file)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    per_megabyte = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    wall = time.perf_counter() - start
    return Run(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss / per_megabyte)


def self_timed(command: list[str]) -> Run:
    _, cpu, wall = subprocess.run(command, check=True, capture_output=True).stdout.split()
    return Run(float(cpu), float(wall))


def time_our_resolution(file: str) -> None:
    """From orders already read. It includes their explanations, and finding the retreats."""
    from judge.games import default_scenario, find_game
    from judge.games.diplomacy.movement import move_units
    from judge.rules.sheet import reread

    game = find_game("diplomacy")
    board = default_scenario(game)
    opening, _ = game.setup(board, board.powers, game.options_type(), None)
    turns = []
    for units, orders in movement_phases(file):
        state = game.amend(opening, {"units": units})
        turns.append((state, {p: reread(game, game.view(state, p), orders[p]) for p in orders}))
    cpu, wall = time.process_time(), time.perf_counter()
    for state, sheets in turns:
        move_units(state, sheets)
    print(len(turns), time.process_time() - cpu, time.perf_counter() - wall)


def peer_agreement(file: str, output: Path) -> int:
    """The phases after which `diplomacy` has the expected units, to show that it did the work."""
    return sum(
        sorted(u for units in step["expect"]["units"].values() for u in map(str.upper, units))
        == sorted(u for units in got["units"].values() for u in units if u[0] != "*")
        for case, line in zip(cases(file), output.read_text().splitlines(), strict=True)
        for step, got in zip(case["steps"], json.loads(line)["steps"], strict=True)
    )


def compare(title: str, phases: int, peer: str, rounds: list[tuple[Run, Run]]) -> float:
    print(f"{title}, {phases:,} phases")
    medians = [Run(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True)]
    for name, run in zip(("judge", peer), medians, strict=True):
        memory = f", {run.megabytes:.0f} MB" if run.megabytes else ""
        rate = f"{phases / run.cpu:,.0f} a CPU second"
        print(f"  {name:10} {run.cpu:5.2f} s CPU, {run.wall:5.2f} s wall, {rate}{memory}")
    ours, theirs = medians
    each = ", ".join(f"{other.cpu / own.cpu:.1f}" for own, other in rounds)
    print(
        f"  ratio      {theirs.cpu / ours.cpu:.1f} CPU ({each}), {theirs.wall / ours.wall:.1f} wall"
    )
    return theirs.cpu / ours.cpu


def main(python: str, games: str, rounds: str = "5") -> int:
    with tempfile.TemporaryDirectory() as folder:
        file, output = str(Path(folder, "games.jsonl")), Path(folder, "output.jsonl")
        opener = gzip.open if games.endswith(".gz") else open
        with opener(games, "rb") as source, Path(file).open("wb") as copy:
            shutil.copyfileobj(source, copy)
        sandbox = [sys.executable, "-m", "judge", "sandbox", "diplomacy", file, "--json"]
        # Both sides run from compiled bytecode, as an installed package does.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        whole_process([*sandbox[:-2], os.devnull], output)
        whole_process([python, _PEERS, "diplomacy", os.devnull], output)
        whole, alone = [], []
        for _ in range(int(rounds)):
            ours = whole_process(sandbox, output)
            whole.append((ours, whole_process([python, _PEERS, "diplomacy", file], output)))
            ours = self_timed([sys.executable, __file__, "resolve", file])
            alone.append((ours, self_timed([python, _PEERS, "pydip", file])))
        phases = sum(len(case["steps"]) for case in cases(file))
        overall = compare("Order text to new position", phases, "diplomacy", whole)
        print(f"  diplomacy had the expected units after {peer_agreement(file, output):,}")
        bare = compare("Resolution alone", sum(1 for _ in movement_phases(file)), "pydip", alone)
    return int(overall < 4 or bare <= 1 or max(own.megabytes for own, _ in whole) >= 100)


if __name__ == "__main__":
    if sys.argv[1:2] == ["resolve"]:
        time_our_resolution(sys.argv[2])
    else:
        sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)

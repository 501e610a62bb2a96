"""Times `judge scenario check` on made-up boards, with and without latitudes and longitudes.

.venv/bin/python benchmarks/large_boards.py [SPACES ...]
"""

import math
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

JUDGE = Path(sys.executable).with_name("judge")
SYLLABLES = ["".join(each) for each in product("bdfgklmnprstvw", "aeiou")]


def name(number):
    return (SYLLABLES[number % 70] + SYLLABLES[number // 70] + "ton").title()


def board(spaces, *, is_placed):
    """A triangular grid, with each border given from one end, and a city in every third space."""
    side = math.ceil(math.sqrt(spaces))
    lines = ['title = "A large board"', "first_year = 800"]
    for power in range(7):
        lines.append(f'powers.{name(power)}ia.units = ["A {name(power * (spaces // 21) * 3)}"]')
    for number in range(spaces):
        row, column = divmod(number, side)
        steps = [1, side + 1] * (column + 1 < side) + [side]
        near = [name(number + step) for step in steps if number + step < spaces]
        lines += [f"[inland.{name(number)}]", f"armies = {near}"]
        lines += ["city = true"] * (number % 3 == 0)
        lines += [f"lat = {58 - row / 4}", f"lon = {(column - row / 2) / 2}"] * is_placed
    return "\n".join(lines)


def seconds(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.toml")
        path.write_text(text)
        started = time.perf_counter()
        subprocess.run(
            [JUDGE, "scenario", "check", "heptarchy", path], check=True, capture_output=True
        )
        return time.perf_counter() - started


if __name__ == "__main__":
    for spaces in map(int, sys.argv[1:] or (100, 400, 1000)):
        placed, unplaced = (seconds(board(spaces, is_placed=each)) for each in (True, False))
        print(f"{spaces} spaces: {placed:.1f} s with coordinates, {unplaced:.1f} s without")

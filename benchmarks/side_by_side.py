"""Times this checkout beside an older one, as whole processes, in CPU time.

    git worktree add /tmp/older 7d29b75
    .venv/bin/python -m benchmarks.side_by_side /tmp/older [turn] [crowd] [demo]

Each checkout makes its own home, from the same seeds and the same letters, and is then run as cron
runs it. The two take turns, and each figure is a median.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import open_home
from judge.games import default_scenario, find_game
from judge.rules.caretaker import trial_seats, write_letter
from judge.rules.dice import slug

HERE = Path(__file__).parents[1]
GAMES = ("heptarchy", "diplomacy", "kingmaker", "napoleonic", "dragon-king", "alto-peru")
ROUNDS = int(os.environ.get("ROUNDS", "7"))
_MANY_COMMANDS = """
import shlex, sys
from judge.cli import main
for line in sys.stdin:
    main(shlex.split(line), standalone_mode=False)
"""


def cpu_seconds(checkout, *arguments, given=None):
    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    # Both run from compiled bytecode, as an installed package does.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": str(checkout)}
    before, command = spent(), [sys.executable, *map(str, arguments)]
    subprocess.run(
        command,
        cwd=checkout,
        env=environment,
        input=given,
        text=True,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return spent() - before


class Home:
    def __init__(self, checkout, path, games, maps):
        self.checkout, self.path = checkout, path
        lines = [f"--home {path} init"]
        for number, game in enumerate(games):
            rules = find_game(game)
            seats = trial_seats(rules.seating(default_scenario(rules)))
            players = " ".join(f"--player '{s}={slug(s)}{number}@example.org'" for s in seats)
            options = f"--option maps={maps} --option battles=dice --seed {number}"
            lines.append(f"--home {path} new c{number} --game {game} {players} {options}")
        lines += [f"--home {path} run"] * 2
        cpu_seconds(checkout, "-c", _MANY_COMMANDS, given="\n".join(lines))

    def post(self, letters):
        for name, letter in letters.items():
            (self.path / "state/inbox" / f"{name}.eml").write_text(letter)

    def run(self, *arguments):
        return cpu_seconds(self.checkout, "-m", "judge", "--home", self.path, "run", *arguments)

    def trial(self, letters=None, hours_later=0):
        """What a run costs. The home is then put back as it was."""
        state, kept = self.path / "state", self.path / "kept"
        shutil.copytree(state, kept)
        self.post(letters or {})
        later = datetime.now(UTC) + timedelta(hours=hours_later)
        before = len(list(state.glob("archive/*/phase-*")))
        cost = self.run(*["--now", later.isoformat()] * bool(hours_later))
        played = len(list(state.glob("archive/*/phase-*"))) - before
        assert played == len(list(state.glob("archive/*"))) * bool(hours_later), played
        shutil.rmtree(state)
        kept.rename(state)
        return cost


def caretakers_letters(home, count):
    """The canonical orders of every seat that is awaited, which differ in each campaign."""
    letters = {}
    with open_home(home.path) as opened, opened.work() as work:
        for number in range(count):
            campaign = Campaign.named(work, f"c{number}")
            for seat in campaign.phase.awaited:
                lines = write_letter(campaign.game, campaign.state, seat, str(number))
                writer = f"{slug(seat)}{number}"
                head = f"From: {writer}@example.org\nMessage-ID: <{writer}@example.org>\n"
                letters[writer] = f"{head}Subject: [c{number}]\n\n" + "\n".join([*lines, "READY"])
    return letters


def in_turn(homes, rounds=ROUNDS, **trial):
    costs = [[home.trial(**trial) for home in homes] for _ in range(rounds)]
    return [median(each) for each in zip(*costs, strict=True)]


def tell(what, older, ours):
    print(f"{what:44} {older:7.2f} s {ours:7.2f} s {ours / older:6.2f}", flush=True)


def homes_of(older, folder, games, maps):
    return [Home(c, folder / name, games, maps) for name, c in (("older", older), ("ours", HERE))]


def ready_to_play(homes, count):
    letters = caretakers_letters(homes[-1], count)
    for home in homes:
        home.post(letters)
        home.run()
    return homes


def turn(older, folder):
    plain = homes_of(older, folder / "plain", GAMES[:1], "no")
    tell("An idle run", *in_turn(plain, 3 * ROUNDS))
    one = dict(islice(caretakers_letters(plain[-1], 1).items(), 1))
    tell("A run that answers one letter", *in_turn(plain, 3 * ROUNDS, letters=one))
    tell("A phase without its map", *in_turn(ready_to_play(plain, 1), 3 * ROUNDS, hours_later=3))
    for game in GAMES[:-1]:
        homes = ready_to_play(homes_of(older, folder / game, [game], "yes"), 1)
        tell(f"A phase of {game} with its maps", *in_turn(homes, hours_later=3))


def crowd(older, folder):
    costs = {}
    for count in (10, 100):
        homes = homes_of(older, folder / str(count), [*islice(cycle(GAMES[:-1]), count)], "yes")
        costs[count] = in_turn(ready_to_play(homes, count), 3, hours_later=3)
        tell(f"{count} different campaigns due at once", *costs[count])
    print(f"100 cost {costs[100][1] / costs[10][1]:.1f} times as much as 10")


def demo(older, folder):
    def for_each_phase(checkout, out):
        cost = cpu_seconds(checkout, "-m", "judge", "demo", "--seed", "1", "--out", out)
        return cost, cost / len(list(out.glob("state/archive/demo/phase-*")))

    both = (older, HERE)
    rounds = [[for_each_phase(c, folder / f"{n}-{c.name}") for c in both] for n in range(3)]
    for index, what in enumerate(("The demo", "Each of its phases, with letters and maps")):
        tell(what, *(median(each[side][index] for each in rounds) for side in (0, 1)))


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    print(f"{'':44} {'older':>9} {'this':>9} {'ratio':>6}")
    for measure in (turn, crowd, demo):
        if measure.__name__ in sys.argv[2:] or not sys.argv[2:]:
            with tempfile.TemporaryDirectory() as folder:
                measure(Path(sys.argv[1]).resolve(), Path(folder))

"""Coverage-guided fuzzing of every game's grammar, and of the commands.

    python benchmarks/fuzz_grammars.py [SECONDS]

Needs atheris and the judge's own dependencies. An input's first two bytes pick a position and a
seat from self-play, and the rest is a letter. It stops at the first exception, at an order whose
canonical text does not read back, or at an input that takes five seconds.
"""

import sys
import tempfile
from datetime import date, time
from itertools import islice
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

with atheris.instrument_imports(include=["judge"]):
    from judge.campaign.commands.command import is_verb
    from judge.campaign.commands.registry import VERBS
    from judge.campaign.commands.syntax import nearest_verb
    from judge.campaign.core.dates import parse_moment
    from judge.campaign.core.options import split_options
    from judge.campaign.letters.script import Text, read_script
    from judge.errors import Refusal
    from judge.games import default_scenario, find_game, game_names
    from judge.mail_types import Line
    from judge.rules.caretaker import self_play, trial_seats
    from judge.rules.orders import Reading
    from judge.rules.sheet import Cancel, on_file, read_lines, take

    GAMES = [find_game(name) for name in game_names()]


def turns_of(game):
    scenario = default_scenario(game)
    seats, options = trial_seats(game.seating(scenario)), split_options(game, game.trial_options)[1]
    return [(game, turn) for turn in islice(self_play(game, scenario, seats, options, "fuzz"), 20)]


TURNS = [each for game in GAMES for each in turns_of(game)]


def check(data):
    if len(data) < 2:
        return
    game, turn = TURNS[data[0] % len(TURNS)]
    seats = [*turn.letters, None]
    view = game.view(turn.before, seats[data[1] % len(seats)])
    lines = data[2:].decode(errors="replace").splitlines()
    readings = read_lines(game, view, lines)
    for part in read_script([Line(line) for line in lines]):
        if isinstance(part, Text):
            nearest_verb(part.line)
        elif is_verb(part, "cancel"):
            readings.append(Reading(part.typed, entries=(Cancel(part.args[0]),)))
        elif is_verb(part, "away", "extend"):
            try:
                parse_moment(part.args[-1], date(2027, 1, 1), time(), "Europe/London")
            except Refusal:
                continue
    taken = take(game, view, game.standing(view), readings)
    assert on_file(game, view, [taken.filing]).orders == taken.sheet
    for claim in taken.claims:
        assert [e for each in game.read(view, claim.text) for e in each.entries] == [claim]


def main():
    seconds = int(sys.argv[1]) if len(sys.argv) > 1 else 600
    folder = Path(tempfile.mkdtemp(prefix="fuzz-grammars-"))
    print(f"Corpus and findings: {folder}", flush=True)
    (corpus := folder / "corpus").mkdir()
    for index, (_, turn) in enumerate(TURNS):
        for place, lines in enumerate(turn.letters.values()):
            content = bytes([index, place]) + "\n".join(lines[:4]).encode()
            (corpus / f"{index}-{place}").write_bytes(content)
    for name, verb in VERBS.items():
        (corpus / name).write_bytes(b"\0\0" + verb.example.encode())
    grammars = (Path(__file__).resolve().parent.parent / "grammars").glob("*.lark")
    words = {word for path in grammars for word in path.read_text().split('"')[1::2]}
    usable = sorted(word for word in words if word.replace(" ", "").isalpha() and word.isascii())
    (folder / "words").write_text("".join(f'" {word} "\n' for word in usable if len(word) < 30))
    options = [f"-max_total_time={seconds}", "-timeout=5", "-max_len=700", "-print_final_stats=1"]
    paths = [f"-dict={folder / 'words'}", f"-artifact_prefix={folder}/", str(corpus)]
    atheris.Setup([sys.argv[0], *options, *paths], check)
    atheris.Fuzz()


if __name__ == "__main__":
    main()

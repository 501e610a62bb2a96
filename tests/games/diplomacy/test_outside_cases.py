"""Other people's cases, through the command itself. The manual says where they come from."""

import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.games.diplomacy.positions import BOARD


@pytest.fixture
def folder():
    name = os.environ.get("DIPLOMACY_CASES")
    if not name:
        pytest.skip("DIPLOMACY_CASES is not set to the folder of outside cases")
    if not Path(name).is_dir():
        pytest.skip(f"DIPLOMACY_CASES is {name}, and there is no such folder")
    return Path(name)


@pytest.mark.parametrize(
    ("file", "count"), [("datc.jsonl", 165), ("bug-reports.jsonl", 18), ("games.jsonl.gz", 9390)]
)
def test_every_expectation_is_met_even_in_a_step_that_is_skipped(folder, file, count):
    content = (folder / file).read_bytes()
    content = gzip.decompress(content) if file.endswith(".gz") else content
    command = [sys.executable, "-m", "judge", "sandbox", "diplomacy", "-", "--json"]
    run = subprocess.run(command, input=content, capture_output=True)
    assert (run.returncode, run.stderr[:2000]) == (0, b"")
    checked = 0
    for line, answer in zip(content.splitlines(), run.stdout.splitlines(), strict=True):
        case = json.loads(line)
        for step, got in zip(case["steps"], json.loads(answer)["steps"], strict=True):
            expected = step.get("expect", {})
            assert {key: got["position"][key] for key in expected} == expected, case["id"]
            checked += bool(expected)
    assert checked == count


def test_the_board_is_the_one_that_other_judges_have(folder):
    facts = json.loads((folder / "board.json").read_bytes())
    assert len(facts["provinces"]) == len(BOARD.terrain)
    for short, province in facts["provinces"].items():
        space = BOARD.space(short)
        assert (space in BOARD.cities) == province["supply_centre"]
        assert set(BOARD.reach("A", space)) == set(map(BOARD.space, province["army"]))
        for coast, neighbours in province["fleet"].items():
            landings = BOARD.landings(BOARD.unit("", f"F {coast}"))
            fleets = [BOARD.unit("", f"F {each}") for each in neighbours]
            assert {(s, c) for s in landings for c in landings[s]} == {
                (fleet.space, fleet.coast) for fleet in fleets
            }
    assert set(BOARD.starting_units) == {
        BOARD.unit(power, text) for power, own in facts["starting_units"].items() for text in own
    }

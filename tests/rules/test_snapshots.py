import json

import pytest

from judge.errors import Refusal
from judge.rules.snapshots import FORMAT, dump_state, load_state
from tests.games.heptarchy.positions import clash_at_cambridge

TABLE = clash_at_cambridge("F651M", anglia="RETREAT Cambridge TO Essex\nBUILD F Dover")


def test_a_state_with_battles_and_secret_plans_survives_json_without_its_scenario():
    snapshot = json.loads(json.dumps(dump_state(TABLE.state)))
    assert "scenario" not in snapshot["state"]
    assert len(snapshot["state"]["plans"]["Anglia"]) == 2
    assert load_state(TABLE.game, TABLE.state.scenario, snapshot) == TABLE.state


def test_a_snapshot_from_a_newer_judge_is_refused():
    snapshot = dump_state(TABLE.state) | {"format": FORMAT + 1}
    with pytest.raises(Refusal, match="newer judge"):
        load_state(TABLE.game, TABLE.state.scenario, snapshot)

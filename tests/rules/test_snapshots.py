import json
import re
from types import SimpleNamespace
from typing import Any

import pytest
from msgspec import Struct

from judge.errors import GameFault, Refusal
from judge.rules.snapshots import FORMAT, dump_state, load_state
from tests.games.heptarchy.positions import clash_at_cambridge

TABLE = clash_at_cambridge("F651M", anglia="RETREAT Cambridge TO Essex\nBUILD F Dover")


def test_a_state_with_battles_and_secret_plans_survives_json_without_its_scenario():
    snapshot = json.loads(json.dumps(dump_state(TABLE.game, TABLE.state)))
    assert "scenario" not in snapshot["state"]
    assert len(snapshot["state"]["plans"]["Anglia"]) == 2
    assert load_state(TABLE.game, TABLE.state.scenario, snapshot) == TABLE.state


def test_a_snapshot_from_a_newer_judge_is_refused():
    snapshot = dump_state(TABLE.game, TABLE.state) | {"format": FORMAT + 1}
    with pytest.raises(Refusal, match="newer judge"):
        load_state(TABLE.game, TABLE.state.scenario, snapshot)


class Cat(Struct, tag=True):
    lives: int = 9


class Dog(Struct, tag=True, omit_defaults=True):
    tricks: int = 0


class Pair(Struct, array_like=True):
    first: Cat | None = None


class Farm(Struct, rename="camel"):
    scenario: Any
    lost_sheep: int = 0
    pets: dict[str, list[Cat | Dog]] = {}
    pair: Pair | None = None


FARM = SimpleNamespace(name="farm", state_type=Farm)


def farm(version=FORMAT, **fields):
    return load_state(FARM, None, {"format": version, "state": fields})


def test_a_field_with_a_stored_name_of_its_own_comes_back():
    assert load_state(FARM, None, dump_state(FARM, Farm(None, 3))) == Farm(None, 3)
    assert farm(1, lost_sheep=3) == Farm(None, 3)


def test_a_default_that_is_no_longer_written_out_is_no_unknown_field():
    assert farm(pets={"barn": [{"type": "Dog", "tricks": 0}]}).pets == {"barn": [Dog()]}


@pytest.mark.parametrize(
    ("fields", "path"),
    [
        ({"lostShips": []}, "lostShips"),
        ({"pets": {"secret": [{"type": "Dog", "lives": 1}]}}, "pets[...][...].lives"),
        ({"pair": [{"type": "Cat", "tricks": 1}]}, "pair.first.tricks"),
        ({"pair": [None, 2]}, "pair.0"),
    ],
)
def test_an_unknown_field_is_a_fault_at_any_depth(fields, path):
    with pytest.raises(GameFault, match=re.escape(f"unknown field `{path}`")):
        farm(**fields)

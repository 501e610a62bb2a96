"""Whole games between caretakers, and the examples in the manual and the mail."""

import json
import random

import pytest

from judge.games.dragon_king import GAME
from judge.reports.render import renderer
from judge.rules.caretaker import phase_dice, play_letters, self_play
from judge.rules.events import plain
from judge.rules.game import scene_of
from judge.rules.maps.hexes import distance
from tests.games.cases import Table
from tests.games.dragon_king.invariants import BOARD, check_game, check_phase
from tests.games.dragon_king.positions import NORTH, War, battle, fleet
from tests.games.manuals import examples
from tests.reports.maps.checks import assert_legible


def shown(text):
    return [line.removeprefix("| ") for line in text.splitlines() if line.startswith("| ")]


def in_the_field():
    return War(
        "Elves Red C3: Heavy Foot 5, Heavy Foot 9, Scouts",
        "Elves Blue G6: Heavy Foot",
        "Elves loose B3: Scouts",
        "Elves White G7 F2: Scouts",
        fleets={"F1": fleet("G6"), "F2": fleet("G7"), "F3": fleet("G8")},
    )


@pytest.mark.parametrize(
    ("number", "settings"),
    [
        (0, {}),
        (1, {"event_chance": 4}),
        (2, {"seats": ("Dwarves", "Orcs")}),
        (3, {"seats": ("Elves", "Orcs", "Undead"), "major": "one-army"}),
    ],
)
def test_caretakers_campaign_and_every_invariant_holds(number, settings):
    last, told = check_game(number, **settings)
    assert last.turn == 15
    assert {"CityTaken", "BattleEnded", "Rebuilt", "Landed"} <= {type(e).__name__ for e in told}
    assert "Victory points after turn 15" in renderer().events(GAME.name, plain(told))


def test_every_order_in_the_manual_is_accepted():
    muster, *turns, report, standing = examples("dragon-king", "orders")
    assert len(Table("dragon-king").reads("Elves", muster)) == 7
    assert len(battle("3 Heavy Foot", "Scouts").reads("Elves", report)) == 5
    for block in (*turns, standing):
        assert len(in_the_field().reads("Elves", block)) >= len(block.splitlines())


def test_the_manuals_position_is_taken():
    (example,) = map(json.loads, examples("dragon-king", "json"))
    blanks = {"trait": None, "aboard": None}
    full = example | {"forces": {name: blanks | each for name, each in example["forces"].items()}}
    full["strengths"] = example["strengths"] | {"U2": 6}
    assert Table("dragon-king", example).position.items() >= full.items()


def test_every_edit_in_the_manual_changes_the_position():
    war = War("Elves Red C3: 3 Heavy Foot", "Elves Blue G6: Scouts")
    (edits,) = examples("dragon-king", "edits")
    for line in edits.splitlines():
        assert war.edited(*line.removeprefix("EDIT ").split("; ")) != war.state


def test_the_manuals_scenario_can_be_played_and_drawn():
    board = GAME.load_scenario(*examples("dragon-king", "scenario"))
    *_, last = self_play(GAME, board, tuple(board.kingdoms), GAME.options_type(), "small")
    assert (last.refused, bool(GAME.outcome(last.played.state))) == ({}, True)
    assert_legible(scene_of(GAME, GAME.view(last.played.state, None), []))


def test_every_example_in_the_guide_is_accepted():
    muster, war = Table("dragon-king"), in_the_field()
    lines = shown(muster.page("guide", "Elves"))
    assert len(lines) == 16
    assert all(muster.reads("Elves", line) for line in lines[:4])
    assert all(war.reads("Elves", line) for line in lines[3:])


def test_the_report_lines_of_a_briefing_can_be_sent_as_they_are():
    war = battle("5 Heavy Foot 9", "Scouts")
    lines = [line for line in shown(war.briefing()) if line.startswith("BATTLE")]
    canonical = [line.replace("BATTLE", "REPORT") for line in lines]
    survivors = [f"REPORT J3 LEADER SURVIVED {seat}" for seat in ("Elves", "Dwarves")]
    assert war.reads("Elves", "\n".join(lines)) == [*canonical[:2], *survivors, *canonical[3:]]
    assert len(lines) == 5


@pytest.mark.parametrize("seed", range(2))
def test_wild_orders_break_no_invariant(seed):
    chance = random.Random(seed)
    state = Table("dragon-king", options={"event_chance": 2}).play().state
    for number in range(1, 13):
        letters = {seat: list(wild_orders(state, seat, chance)) for seat in state.seats}
        dice = phase_dice(f"wild/{seed}", number)
        played = play_letters(GAME, state, letters, dice, dice_battles=True).played
        check_phase(state, played)
        assert renderer().events(GAME.name, plain(played.events))
        state = played.state
        assert GAME.amend(state, GAME.position(GAME.view(state, None))) == state


def wild_orders(state, seat, chance):
    def near(at, far=2):
        return chance.choice([other for other in BOARD.terrain if distance(at, other) <= far])

    city = chance.choice(list(BOARD.cities) + 9 * [c.at for c in state.cities_of(seat)])
    yield f"BUILD {chance.choice(['ARMY', 'FLEET', '2 Scouts', '9 Hordes'])} AT {city}"
    yield f"MOVE FROM {city} TO {near(city)}"
    yield f"ALLY {chance.choice(state.seats)} {chance.choice(['YES', 'YES', 'NO'])}"
    for force in state.forces_of(seat):
        goal = chance.choice([near(force.at), chance.choice(state.forces).at])
        yield f"MOVE {force.name} TO {goal} {chance.choice(['', 'FORCE 2'])}"
        yield chance.choice([f"LOAD {force.name}", f"REBUILD {force.name}"])
        yield from (f"DROP {unit.id}" for unit in force.units[:1])
    for each in state.fleets_of(seat):
        yield from (f"SAIL {each.id} {how} {near(each.at, 3)}" for how in ("TO", "LAND"))


def test_a_failed_order_is_stored_as_a_cause_and_told_as_a_sentence():
    war = War("Elves Red I3: Scouts", "Dwarves Red J3: Scouts", cities=NORTH)
    (failure,) = war.play(Elves="MOVE Red J3", Dwarves="MOVE Red K3").told("OrderFailed")
    stored = plain(failure)
    assert stored["reason"] == {"cause": "dragon-king/troops_pinned", "facts": {"place": "J3"}}
    assert "The enemy has entered J3, and pins the troops there." in war.story

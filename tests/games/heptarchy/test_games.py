"""Caretakers' play, and what must hold whatever is ordered and however it is typed."""

import random
from collections import Counter

import pytest

from judge.games.heptarchy import GAME
from judge.games.heptarchy.state import Options
from judge.rules.caretaker import phase_dice, play_letters, self_play
from judge.rules.dice import Dice
from tests.games.heptarchy.positions import KINGDOMS, board

BOARD = board().state.scenario


def test_caretakers_expand_support_convoy_convert_and_fight():
    turns = list(self_play(GAME, BOARD, KINGDOMS, Options(last_year=655), "conformance"))
    events = [event for turn in turns for event in turn.played.events]
    kinds = Counter(type(event).__name__ for event in events)
    assert len(turns[-1].played.state.cities) >= 36
    assert kinds["BattleEnded"] >= 20
    assert kinds["Converted"] >= 1
    assert any(getattr(event, "result", None) == "counted" for event in events)
    assert any(getattr(event, "convoyed", False) for event in events)


@pytest.mark.parametrize(
    ("forces", "wanted"),
    [
        ({"Anglia": "A Oxford"}, ["A Oxford - Cambridge"]),
        ({"Anglia": "A Cambridge"}, ["A Cambridge STAND"]),
    ],
)
def test_a_caretaker_takes_a_free_city_and_keeps_it_for_winter(forces, wanted):
    assert GAME.suggest(board(**forces).view("Anglia"), Dice("a")).splitlines() == wanted


def random_order(state, unit, chance):
    """Mostly towards other units, so that there are battles."""
    near = [other for other in state.units if other.space in BOARD.borders(unit.space)]
    reach = BOARD.reach(unit.kind, unit.space) or (unit.space,)
    other = chance.choice(near or [unit])
    nerve = chance.choice(["", "", "WITHDRAW", "WITHDRAW IF OUTNUMBERED"])
    return chance.choice(
        [
            f"{unit.text} - {chance.choice(reach)} {nerve}",
            f"{unit.text} - {other.space} {nerve}",
            f"{unit.text} - {other.space}",
            f"{unit.text} S {other.text}",
            f"{unit.text} C {other.text} - {chance.choice(reach)}",
            f"AUTHORIZE {unit.text} - {chance.choice(BOARD.borders(other.space))}",
            f"{unit.text} CONVERT",
        ]
    )


def crowded(chance, options):
    forces = {kingdom: [] for kingdom in KINGDOMS}
    for index, space in enumerate(chance.sample(sorted(BOARD.terrain), 63)):
        kind = chance.choice([kind for kind in "AF" if BOARD.can_hold(kind, space)])
        forces[KINGDOMS[index % 7]].append(f"{kind} {space}")
    return board(options=options, **{k: ", ".join(own) for k, own in forces.items()}).state


def head_count(state):
    return Counter(unit.power for unit in (*state.units, *(d.unit for d in state.dislodged)))


@pytest.mark.parametrize("seed", range(6))
def test_random_orders_keep_one_unit_to_a_space_and_lose_none_unannounced(seed):
    chance = random.Random(seed)
    options = {"rotate": seed % 2, "cut_support": seed % 3 == 0}
    state = crowded(chance, {key: bool(value) for key, value in options.items()})
    battles = 0
    for number in range(12):
        letters = {
            seat: [random_order(state, unit, chance) for unit in state.units_of(seat)]
            for seat in KINGDOMS
            if state.stage == "movement"
        }
        played = play_letters(GAME, state, letters, phase_dice(str(seed), number)).played
        expected = head_count(state)
        for event in played.events:
            kind = type(event).__name__
            battles += kind == "BattleArose"
            if kind in ("Built", "Removed", "Destroyed"):
                expected[event.unit.power] += 1 if kind == "Built" else -1
            elif kind == "Eliminated":
                expected[event.power] = 0
        state = played.state
        assert head_count(state) == expected
        assert all(BOARD.can_hold(unit.kind, unit.space) for unit in state.units)
        extras = Counter(unit.space for unit in state.units) - Counter(set(BOARD.terrain))
        assert extras == Counter(clash.space for clash in state.clashes)
        if (state.season, state.stage) == ("Spring", "movement"):
            assert all(len(state.units_of(k)) <= len(state.cities_of(k)) for k in KINGDOMS)
    assert battles >= 10


def abbreviated(name, chance):
    return " ".join(word[: chance.randint(3, 5)] for word in name.removeprefix("The ").split())


def misspelt(name, chance):
    at = chance.choice([i for i in range(1, len(name) - 1) if name[i : i + 2].isalpha()])
    slips = [name[at + 1], name[at + 1] + name[at], name[at] * 2 + name[at + 1]]
    slips.append(chance.choice("abcdefghijklmnopqrstuvwxyz") + name[at + 1])
    return name[:at] + chance.choice(slips) + name[at + 2 :]


def typed_orders(spell, chance, count):
    """Legal moves and supports from crowded boards: the view, the line, and the order meant."""
    for number in range(count):
        if number % 50 == 0:
            state = crowded(chance, {})
        unit = chance.choice([u for u in state.units if BOARD.reach(u.kind, u.space)])
        to = chance.choice(BOARD.reach(unit.kind, unit.space))
        movers = [u for u in state.units if u != unit and to in BOARD.reach(u.kind, u.space)]
        form, names = f"{unit.kind} {{}} - {{}}", [unit.space, to]
        if movers and chance.random() < 0.4:
            mover = chance.choice(movers)
            form, names = (
                f"{unit.kind} {{}} S {mover.kind} {{}} - {{}}",
                [unit.space, mover.space, to],
            )
        typed = form.format(*(spell(name, chance) for name in names))
        case = chance.choice([str, str.lower, str.upper])
        yield GAME.view(state, unit.power), case(typed), form.format(*names)


def tally(spell, count, seed=1):
    verdicts = {"right": [], "queried": [], "wrong": []}
    for view, typed, meant in typed_orders(spell, random.Random(seed), count):
        readings = GAME.read(view, typed)
        texts = [entry.text for reading in readings for entry in reading.entries]
        is_queried = not texts and any(reading.problem for reading in readings)
        verdict = "right" if texts == [meant] else "queried" if is_queried else "wrong"
        verdicts[verdict].append((typed, meant, texts))
    return verdicts


@pytest.mark.parametrize(
    ("spell", "least_right"), [(lambda name, _: name, 400), (abbreviated, 380), (misspelt, 360)]
)
def test_an_order_is_read_rightly_or_queried_and_never_misread(spell, least_right):
    verdicts = tally(spell, 400)
    assert verdicts["wrong"] == []
    assert len(verdicts["right"]) >= least_right

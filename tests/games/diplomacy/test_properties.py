"""What must hold whatever is ordered, on crowded boards full of convoys."""

import random
from collections import Counter
from itertools import islice, product

import pytest

from judge.games.diplomacy import GAME
from judge.games.diplomacy.contest import Contest
from judge.games.diplomacy.convoys import can_be_carried, route
from judge.games.diplomacy.cycles import Solver
from judge.games.diplomacy.reading import read, read_in_full
from judge.games.diplomacy.state import Options
from judge.reports.render import renderer
from judge.resources import shipped
from judge.rules.armies.board import berth
from judge.rules.caretaker import phase_dice, play_letters, self_play
from judge.rules.events import plain
from judge.rules.reading.grammar import Grammar
from judge.rules.reading.look_alikes import LookAlikes
from judge.rules.reading.names import Fit
from judge.rules.reading.splits import Splitter
from judge.rules.reading.words import split_words
from tests.games.diplomacy.positions import BOARD, board

OPENING = board().state


def crowded(chance):
    forces = {power: [] for power in BOARD.powers}
    for space in chance.sample(sorted(BOARD.terrain), 62):
        kind = chance.choice([kind for kind in "AAF" if BOARD.can_hold(kind, space)])
        coast = chance.choice(BOARD.coasts_for(kind, space))
        forces[chance.choice(BOARD.powers)].append(f"{kind} {berth(space, coast)}")
    return GAME.amend(OPENING, {"units": forces})


def random_letters(state, chance):
    """Convoys first, then moves, then supports for what the neighbours are doing."""
    lines, goals = {}, {}
    for army in chance.sample(state.units, 25):
        idle = sorted(state.manned_seas - {unit.space for unit in lines})
        shores = [to for to in BOARD.terrain if can_be_carried(state, army, to)]
        if shores and (seas := route(BOARD, idle, army.space, to := chance.choice(shores)))[:3]:
            lines[army], goals[army] = f"{army.text} - {to}", to
            lines |= {state.unit_at(sea): f"F {sea} C {army.text} - {to}" for sea in seas[:3]}
    for unit in state.units:
        if unit not in lines and chance.random() < 0.5:
            to, coasts = chance.choice(list(BOARD.landings(unit).items()))
            lines[unit], goals[unit] = f"{unit.text} - {berth(to, coasts[0])}", to
    for unit in state.units:
        near = [u for u in state.units if goals.get(u, u.space) in BOARD.landings(unit)]
        if unit not in lines and near:
            other = chance.choice(near)
            lines[unit] = f"{unit.text} S {other.text}" + f" - {goals.get(other)}" * (
                other in goals
            )
    return {power: [lines[u] for u in lines if u.power == power] for power in BOARD.powers}


@pytest.fixture(scope="module")
def seasons():
    chance = random.Random(1901)
    states = [crowded(chance) for _ in range(40)]
    return [play_letters(GAME, s, random_letters(s, chance), phase_dice("", 0)) for s in states]


def shuffled(items, chance):
    return chance.sample(list(items), len(items))


def test_the_seasons_are_eventful_and_every_event_can_be_worded(seasons):
    events = [event for turn in seasons for event in plain(turn.played.events)]
    assert {"given", "cut", "carried", "dislodged", "against its own"} <= {
        event.get("result") for event in events
    }
    assert renderer().events("diplomacy", events).count("bounced") > 400


def test_the_order_of_the_orders_changes_neither_the_result_nor_its_telling(seasons):
    chance = random.Random(1)
    for turn in seasons:
        letters = {p: shuffled(turn.letters[p], chance) for p in shuffled(BOARD.powers, chance)}
        assert play_letters(GAME, turn.before, letters, phase_dice("", 0)).played == turn.played


def test_the_order_in_which_moves_are_settled_never_matters(seasons):
    chance = random.Random(2)
    for turn in seasons:
        orders = [order for sheet in turn.sheets.values() for order in sheet]
        outcomes = set()
        for _ in range(4):
            contest = Contest(BOARD, turn.before.occupants, shuffled(orders, chance))
            outcomes.add(frozenset(filter(contest.arrives, contest.moves)))
        assert len(outcomes) == 1


def test_a_space_holds_one_unit_and_none_is_lost_unannounced(seasons):
    for turn in seasons:
        after = turn.played.state
        driven = [e.unit for e in turn.played.events if type(e).__name__ == "DrivenOut"]
        assert len(after.occupants) == len(after.units)
        assert Counter((u.power, u.kind) for u in (*after.units, *driven)) == Counter(
            (u.power, u.kind) for u in turn.before.units
        )


def test_a_remembered_reading_is_the_one_that_the_whole_board_gives(seasons):
    chance = random.Random(3)
    lines = [line for turn in seasons[:4] for own in turn.letters.values() for line in own]
    lines += ["A stp - liv", "A tyr - ven", "tyr H", "F nor C A edi - nor", "F edi S nor - nor"]
    for turn in seasons[:8]:
        for line in lines:
            unit = turn.before.unit_at(line[2:].split(" - ")[0]) or chance.choice(turn.before.units)
            view = GAME.view(turn.before, unit.power)
            assert list(read(view, line)) == read_in_full(view, line)


def test_a_remembered_build_or_removal_is_the_one_that_the_whole_board_gives():
    chance, accepted = random.Random(4), 0
    lines = ["build A par", "F bre", "build fleets in bre and mar", "remove par", "remove F nor"]
    for _ in range(60):
        spaces = ["par", "bre", "mar", "nwy", "bel", "spa"]
        units = [f"A {space}" for space in chance.sample(spaces, chance.randint(0, 4))]
        centres = {"France": chance.sample(spaces, chance.randint(1, 5))}
        winter = {"phase": "W1901A", "units": {"France": units}, "centres": centres}
        for seat, line in product(("France", "Italy"), lines):
            view = GAME.view(GAME.amend(OPENING, winter), seat)
            found = read_in_full(view, line)
            assert list(read(view, line)) == found
            accepted += bool(found[0].entries)
    assert accepted > 20


def test_the_sandbox_refuses_a_build_too_many_as_the_review_does():
    winter = {"phase": "W1901A", "units": {"France": ["A bur", "A pic"]}}
    view = GAME.view(GAME.amend(OPENING, winter), "France")
    orders = [read(view, f"build A {home}")[0].entries[0] for home in ("par", "mar")]
    (refusal,) = GAME.in_brief.review(view, orders)
    assert (refusal.order, GAME.review(view, orders)) == ("BUILD A Marseilles", [refusal])


def test_in_brief_the_game_comes_to_the_same_positions(seasons):
    for turn in seasons:
        brief = play_letters(GAME.in_brief, turn.before, turn.letters, phase_dice("brief", 1))
        assert (brief.played.state, brief.refused) == (turn.played.state, turn.refused)
        assert len(brief.played.events) < len(turn.played.events)


def test_lines_that_look_alike_are_split_as_a_search_would_split_each(seasons):
    grammar, names = Grammar(shipped("grammars") / "diplomacy.lark"), {"PLACE": BOARD.places}
    known = LookAlikes(grammar, names)
    lines = ["A par - bur", "A swe - den", "A nor - way", "F s pa H"]
    lines += [line for turn in seasons[:3] for own in turn.letters.values() for line in own]
    for words in map(split_words, lines):
        assert known.exact_splits(words) == Splitter(grammar, names, words).complete(Fit.EXACT)


def test_the_solver_breaks_only_the_cycle_that_the_rest_wait_on():
    follows = {"tail": "a", "a": "b", "b": "a", "free": None}
    broken = []

    def break_cycle(cycle):
        broken.append(set(cycle))
        return {"a": False}

    solver = Solver({})
    solver.solve(
        follows, lambda q, hope: not follows[q] or solver.answer(follows[q], hope), break_cycle
    )
    assert broken == [{"a", "b"}]
    assert [question for question in follows if solver.answer(question, True)] == ["free"]


@pytest.mark.parametrize("scenario", GAME.scenarios)
def test_caretakers_expand_support_convoy_and_dislodge(scenario):
    played = GAME.load_scenario(GAME.scenarios[scenario].read_text("utf-8"))
    turns = list(islice(self_play(GAME, played, played.powers, Options(), "lively"), 24))
    events = [event for turn in turns for event in plain(turn.played.events)]
    assert {"DrivenOut", "Retreated", "Built", "Removed", "Convoyed", "Supported"} <= {
        event["event"] for event in events
    }
    assert not any(turn.refused for turn in turns)
    assert "unmatched" not in {event.get("result") for event in events}
    assert len(turns[-1].played.state.cities) > 0.85 * len(played.cities)

"""What must hold of every game. No test here knows one game from another."""

import hashlib
import os
import subprocess
import sys
from functools import cache
from itertools import islice

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from judge.campaign.options import split_options
from judge.games import default_scenario, find_game, game_names
from judge.reports.render import renderer
from judge.rules.battles.battle import DRAW, WINNER, Report
from judge.rules.battles.lines import written_report
from judge.rules.battles.settlement import Said, assess
from judge.rules.caretaker import phase_dice, self_play, trial_seats
from judge.rules.dice import Dice, derive_seed
from judge.rules.events import known_to, plain
from judge.rules.play import advance, begin, open_battles
from judge.rules.sheet import read_lines, reread, take
from judge.rules.snapshots import dump_state, load_state

SEED = "conformance"
MOST_PHASES = 500


@pytest.fixture(scope="module", params=game_names())
def game(request):
    return find_game(request.param)


def table_for(game):
    scenario = default_scenario(game)
    _, options = split_options(game, game.trial_options)
    return scenario, trial_seats(game.seating(scenario)), options


@cache
def turns_of(game):
    return list(islice(self_play(game, *table_for(game), SEED), MOST_PHASES))


def states_of(game):
    return [turns_of(game)[0].before] + [turn.played.state for turn in turns_of(game)]


def digest(game):
    history = [(dump_state(t.played.state), t.played.events, t.letters) for t in turns_of(game)]
    return hashlib.sha256(msgspec.json.encode(history)).hexdigest()


def reports_in(game, turn):
    talk = [
        Said(seat, claim)
        for seat, lines in turn.letters.items()
        for view in [game.view(turn.before, seat)]
        for claim in take(game, view, (), read_lines(game, view, lines)).claims
    ]
    return {battle.id: assess(battle, talk).report for battle in open_battles(game, turn.before)}


def seen_by(game, state, seat):
    view = game.view(state, seat)
    fields = msgspec.structs.asdict(view)
    fields.pop("scenario", None)
    shown = renderer().text(f"{game.name}/position.txt", view=view)
    return plain(fields), game.position(view), game.form(view), shown


def test_caretakers_play_to_an_ending_with_no_line_refused(game):
    last = states_of(game)[-1]
    assert [turn.refused for turn in turns_of(game) if turn.refused] == []
    assert set(game.outcome(last).winners) <= set(game.seats(last))
    assert game.phase(last).awaited == ()


def test_every_phase_awaits_somebody_and_has_a_code_of_its_own(game):
    phases = [game.phase(turn.before) for turn in turns_of(game)]
    assert all(phase.awaited for phase in phases)
    assert len({phase.code for phase in phases}) == len(phases)


def test_replay_from_stored_states_and_canonical_orders_matches_play(game):
    scenario = default_scenario(game)
    for number, turn in enumerate(turns_of(game), start=1):
        state = load_state(game, scenario, plain(dump_state(turn.before)))
        orders = {
            seat: reread(game, game.view(state, seat), [order.text for order in sheet])
            for seat, sheet in turn.sheets.items()
        }
        again = advance(game, state, orders, reports_in(game, turn), phase_dice(SEED, number))
        assert again == turn.played


def test_states_survive_json(game):
    for state in states_of(game):
        assert load_state(game, default_scenario(game), plain(dump_state(state))) == state


def test_a_position_is_plain_json_and_amending_with_it_changes_nothing(game):
    for state in states_of(game):
        position = game.position(game.view(state, None))
        assert plain(position) == position
        assert game.amend(state, position) == state


def test_the_fortunes_of_the_sides_change_as_the_game_goes_on(game):
    fortunes = [game.fortunes(game.view(state, None)) for state in states_of(game)]
    assert len({each.measure for each in fortunes}) == 1
    assert len({tuple(each.scores.items()) for each in fortunes}) > 1


def test_canonical_text_reads_back_as_the_same_order(game):
    for turn in turns_of(game):
        for seat in game.seats(turn.before):
            view = game.view(turn.before, seat)
            for order in (*turn.sheets.get(seat, ()), *game.standing(view)):
                assert reread(game, view, [order.text]) == [order]
                assert order.meaning.endswith(".")


def test_a_form_sent_back_unchanged_is_not_refused(game):
    for state in states_of(game):
        for seat in game.phase(state).awaited:
            view = game.view(state, seat)
            readings = read_lines(game, view, game.form(view).splitlines())
            assert take(game, view, game.standing(view), readings).refused == []


def test_a_resent_letter_leaves_the_sheet_as_it_was(game):
    for turn in turns_of(game):
        for seat, lines in turn.letters.items():
            view = game.view(turn.before, seat)
            again = take(game, view, turn.sheets[seat], read_lines(game, view, lines))
            assert again.sheet == turn.sheets[seat]


def test_a_caretaker_leaves_no_decision_missing(game):
    for turn in turns_of(game):
        for seat, sheet in turn.sheets.items():
            remarks = game.review(game.view(turn.before, seat), sheet)
            assert [remark for remark in remarks if remark.kind != "warning"] == []


@pytest.mark.parametrize("dice_battles", [False, True])
def test_total_silence_never_stops_play(game, dice_battles):
    state = begin(game, *table_for(game), phase_dice(SEED, 0), dice_battles=dice_battles).state
    for number in range(1, 40):
        if game.outcome(state):
            break
        code = game.phase(state).code
        assert not (dice_battles and open_battles(game, state))
        dice = phase_dice(SEED, number)
        state = advance(game, state, {}, {}, dice, dice_battles=dice_battles).state
        assert game.outcome(state) or game.phase(state).code != code


def test_silence_is_playable_in_every_phase(game):
    for number, turn in enumerate(turns_of(game)):
        after = advance(game, turn.before, {}, {}, phase_dice("silence", number)).state
        assert game.outcome(after) or game.phase(after).code != game.phase(turn.before).code


def test_dice_give_the_fields_of_a_report_that_players_could_type(game):
    for turn in turns_of(game):
        assert bool(open_battles(game, turn.before)) == (game.phase(turn.before).kind == "battles")
        for battle in open_battles(game, turn.before):
            fields, _ = game.tabletop.fight(turn.before, battle, Dice(derive_seed(SEED, "table")))
            assert set(fields) == {WINNER, *(field.name for field in battle.fields)}
            assert fields[WINNER] in (DRAW, battle.attacker.name, battle.defender.name)
            lines = written_report(game.tabletop, battle, fields)
            talk = [
                Said(seat, entry)
                for seat in battle.seats
                for reading in read_lines(game, game.view(turn.before, seat), lines)
                for entry in reading.entries
            ]
            assert assess(battle, talk).report == Report(fields, "agreed")


def test_any_battle_can_be_conceded(game):
    for number, turn in enumerate(turns_of(game)):
        for battle in open_battles(game, turn.before):
            view = game.view(turn.before, battle.defender.seat)
            (reading,) = game.read(view, f"BATTLE {battle.name} CONCEDE")
            report = assess(battle, [Said(battle.defender.seat, reading.entries[0])]).report
            played = advance(game, turn.before, {}, {battle.id: report}, phase_dice(SEED, number))
            assert report.winner == battle.attacker.name
            assert "conceded" in renderer().events(game.name, plain(played.events))


def test_nobody_else_can_tell_that_a_seat_has_standing_orders(game):
    """Replay each phase without the orders that it only stored: the others must see the same."""
    for number, turn in enumerate(turns_of(game), start=1):
        after = turn.played.state
        assert list(game.standing(game.view(after, None))) == []
        for seat, sheet in turn.sheets.items():
            stored = game.standing(game.view(after, seat))
            sheets = turn.sheets | {seat: [order for order in sheet if order not in stored]}
            if not stored or game.outcome(after):
                continue
            dice = phase_dice(SEED, number)
            without = advance(game, turn.before, sheets, reports_in(game, turn), dice)
            if (without.events, game.phase(without.state)) != (
                turn.played.events,
                game.phase(after),
            ):
                continue
            for other in {None, *game.seats(after)} - {seat}:
                assert seen_by(game, without.state, other) == seen_by(game, after, other)


def test_every_event_and_view_can_be_put_into_words(game):
    words = renderer()
    opening = begin(game, *table_for(game), phase_dice(SEED, 0))
    for seat in game.seats(opening.state):
        assert words.text(f"{game.name}/guide.txt", view=game.view(opening.state, seat))
    for played in (opening, *(turn.played for turn in turns_of(game))):
        for event in plain(played.events):
            assert set(event["audience"] or ()) <= set(game.seats(played.state))
            assert words.events(game.name, known_to((event["audience"] or [None])[0], [event]))
        assert words.text(f"{game.name}/position.txt", view=game.view(played.state, None))
        for seat in game.phase(played.state).awaited:
            view = game.view(played.state, seat)
            assert words.text(f"{game.name}/position.txt", view=view)
            words.text(f"{game.name}/wanted.txt", view=view)
            for battle in open_battles(game, played.state):
                if seat in battle.seats:
                    assert words.text(f"{game.name}/briefing.txt", view=view, battle=battle)


def test_play_does_not_depend_on_the_hash_seed(game):
    program = (
        "from tests.games.test_conformance import digest, find_game;"
        f"print(digest(find_game({game.name!r})))"
    )
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        run = subprocess.run(
            [sys.executable, "-c", program], env=environment, capture_output=True, text=True
        )
        assert run.stdout.strip() == digest(game), run.stderr


@settings(max_examples=150)
@given(data=st.data())
def test_any_text_is_read_without_an_exception(game, data):
    turn = data.draw(st.sampled_from(turns_of(game)))
    seat = data.draw(st.sampled_from([None, *game.seats(turn.before)]))
    known = sorted(
        {w for t in turns_of(game) for s in t.letters.values() for w in " ".join(s).split()}
    )
    word = st.sampled_from([*known, *"-,;:()./"]) | st.text(max_size=6)
    line = data.draw(st.text() | st.lists(word, max_size=12).map(" ".join))
    for reading in game.read(game.view(turn.before, seat), line):
        assert not (reading.entries and reading.problem)

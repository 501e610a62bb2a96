"""What must hold of every game. Run each of `CHECKS` on a `Trial` of it; none knows any game."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

import msgspec

from judge.campaign.options import split_options
from judge.games import default_scenario, find_game
from judge.reports.maps.drawing import svg
from judge.reports.render import renderer
from judge.rules.battles.battle import DRAW, WINNER, Battle, Claim, Report
from judge.rules.battles.lines import written_report
from judge.rules.battles.settlement import Said, assess
from judge.rules.caretaker import Turn, phase_dice, self_play, trial_seats
from judge.rules.dice import Dice, derive_seed
from judge.rules.events import known_to, plain
from judge.rules.play import Played, advance, begin, open_battles
from judge.rules.sheet import read_lines, reread, take
from judge.rules.snapshots import dump_state, load_state

__all__ = ["CHECKS", "Trial"]

_SEED = "conformance"
_MOST_PHASES = 500


class Trial:
    """One game, played to its end by caretakers through order text, under its `trial_options`."""

    def __init__(self, name: str) -> None:
        self.game = game = find_game(name)
        self.scenario = default_scenario(game)
        seats = trial_seats(game.seating(self.scenario))
        self._table = self.scenario, seats, split_options(game, game.trial_options)[1]
        self.turns = list(islice(self_play(game, *self._table, _SEED), _MOST_PHASES))
        self.states = [self.turns[0].before, *(turn.played.state for turn in self.turns)]

    def opening(self, *, dice_battles: bool = False) -> Played:
        return begin(self.game, *self._table, phase_dice(_SEED, 0), dice_battles=dice_battles)

    def numbered(self) -> Iterator[tuple[Turn, Dice]]:
        """Each turn, with fresh dice like those that it was played with."""
        return ((turn, phase_dice(_SEED, n)) for n, turn in enumerate(self.turns, start=1))

    def talk(self, state: Any, seat: str, lines: Sequence[str]) -> list[Said]:
        readings = read_lines(self.game, self.game.view(state, seat), lines)
        return [Said(seat, e) for each in readings for e in each.entries if isinstance(e, Claim)]

    def reports(self, turn: Turn) -> dict[str, Report]:
        battles = open_battles(self.game, turn.before)
        letters = turn.letters.items() if battles else ()
        talk = [said for seat, lines in letters for said in self.talk(turn.before, seat, lines)]
        return {b.id: report for b in battles if (report := assess(b, talk).report)}

    def battles(self) -> Iterator[tuple[Any, Battle]]:
        return ((state, each) for state in self.states for each in open_battles(self.game, state))

    def text(self, template: str, state: Any, seat: str | None, **more: Any) -> str:
        view = self.game.view(state, seat)
        return renderer().text(f"{self.game.name}/{template}.txt", view=view, **more)

    def seen_by(self, state: Any, seat: str | None) -> object:
        game, view = self.game, self.game.view(state, seat)
        fields = msgspec.structs.asdict(view)
        fields.pop("scenario", None)
        return (
            plain(fields),
            game.position(view),
            game.form(view),
            self.text("position", state, seat),
        )

    def digest(self) -> str:
        history = [(dump_state(t.played.state), t.played.events, t.letters) for t in self.turns]
        return hashlib.sha256(msgspec.json.encode(history)).hexdigest()


def caretakers_play_to_an_ending_with_no_line_refused(trial: Trial) -> None:
    game, last = trial.game, trial.states[-1]
    assert [turn.refused for turn in trial.turns if turn.refused] == []
    outcome = game.outcome(last)
    assert outcome is not None, "trial_options should bring the game to an end"
    assert set(outcome.winners) <= set(game.seats(last))
    assert game.phase(last).awaited == ()


def every_phase_awaits_somebody_and_has_a_code_of_its_own(trial: Trial) -> None:
    phases = [trial.game.phase(turn.before) for turn in trial.turns]
    assert all(phase.awaited for phase in phases)
    assert len({phase.code for phase in phases}) == len(phases)


def replay_from_stored_states_and_canonical_orders_matches_play(trial: Trial) -> None:
    game = trial.game
    for turn, dice in trial.numbered():
        state = load_state(game, trial.scenario, plain(dump_state(turn.before)))
        orders = {
            seat: reread(game, game.view(state, seat), [order.text for order in sheet])
            for seat, sheet in turn.sheets.items()
        }
        assert advance(game, state, orders, trial.reports(turn), dice) == turn.played


def states_survive_json(trial: Trial) -> None:
    for state in trial.states:
        assert load_state(trial.game, trial.scenario, plain(dump_state(state))) == state


def a_position_is_plain_json_and_amending_with_it_changes_nothing(trial: Trial) -> None:
    game = trial.game
    for state in trial.states:
        position = game.position(game.view(state, None))
        assert plain(position) == position
        assert game.amend(state, position) == state


def the_fortunes_of_the_sides_change_as_the_game_goes_on(trial: Trial) -> None:
    fortunes = [trial.game.fortunes(trial.game.view(state, None)) for state in trial.states]
    assert len({each.measure for each in fortunes}) == 1
    assert len({tuple(each.scores.items()) for each in fortunes}) > 1


def canonical_text_reads_back_as_the_same_order(trial: Trial) -> None:
    game = trial.game
    for turn in trial.turns:
        for seat in game.seats(turn.before):
            view = game.view(turn.before, seat)
            for order in (*turn.sheets.get(seat, ()), *game.standing(view)):
                assert reread(game, view, [order.text]) == [order]
                assert order.meaning.endswith(".")


def a_form_sent_back_unchanged_is_not_refused(trial: Trial) -> None:
    game = trial.game
    for state in trial.states:
        for seat in game.phase(state).awaited:
            view = game.view(state, seat)
            readings = read_lines(game, view, game.form(view).splitlines())
            assert take(game, view, game.standing(view), readings).refused == []


def a_resent_letter_leaves_the_sheet_as_it_was(trial: Trial) -> None:
    game = trial.game
    for turn in trial.turns:
        for seat, lines in turn.letters.items():
            view = game.view(turn.before, seat)
            again = take(game, view, turn.sheets[seat], read_lines(game, view, lines))
            assert again.sheet == turn.sheets[seat]


def a_caretaker_leaves_no_decision_missing(trial: Trial) -> None:
    for turn in trial.turns:
        for seat, sheet in turn.sheets.items():
            remarks = trial.game.review(trial.game.view(turn.before, seat), sheet)
            assert [remark for remark in remarks if remark.kind in ("missing", "refused")] == []


def total_silence_never_stops_play(trial: Trial) -> None:
    game = trial.game
    for dice_battles in (False, True):
        state = trial.opening(dice_battles=dice_battles).state
        for number in range(1, 40):
            if game.outcome(state):
                break
            code, dice = game.phase(state).code, phase_dice(_SEED, number)
            assert not (dice_battles and open_battles(game, state))
            state = advance(game, state, {}, {}, dice, dice_battles=dice_battles).state
            assert game.outcome(state) or game.phase(state).code != code


def silence_is_playable_in_every_phase(trial: Trial) -> None:
    game = trial.game
    for turn, dice in trial.numbered():
        after = advance(game, turn.before, {}, {}, dice).state
        assert game.outcome(after) or game.phase(after).code != game.phase(turn.before).code


def dice_give_the_fields_of_a_report_that_players_could_type(trial: Trial) -> None:
    game = trial.game
    for turn in trial.turns:
        assert bool(open_battles(game, turn.before)) == (game.phase(turn.before).kind == "battles")
    for state, battle in trial.battles():
        assert game.tabletop is not None
        fields, _ = game.tabletop.fight(state, battle, Dice(derive_seed(_SEED, "table")))
        assert set(fields) == {WINNER, *(field.name for field in battle.fields)}
        assert fields[WINNER] in (DRAW, battle.attacker.name, battle.defender.name)
        lines = written_report(game.tabletop, battle, fields)
        talk = [said for seat in battle.seats for said in trial.talk(state, seat, lines)]
        assert assess(battle, talk).report == Report(fields, "agreed")


def any_battle_can_be_conceded(trial: Trial) -> None:
    for state, battle in trial.battles():
        talk = trial.talk(state, battle.defender.seat, [f"BATTLE {battle.name} CONCEDE"])
        report = assess(battle, talk).report
        assert report is not None
        assert report.winner == battle.attacker.name
        played = advance(trial.game, state, {}, {battle.id: report}, phase_dice(_SEED, 1))
        assert "conceded" in renderer().events(trial.game.name, plain(played.events))


def nobody_else_can_tell_that_a_seat_has_standing_orders(trial: Trial) -> None:
    """Replay each phase without the orders that it only stored: the others must see the same."""
    game = trial.game
    for number, turn in enumerate(trial.turns, start=1):
        after = turn.played.state
        assert list(game.standing(game.view(after, None))) == []
        for seat, sheet in turn.sheets.items():
            stored = game.standing(game.view(after, seat))
            if not stored or game.outcome(after):
                continue
            sheets = turn.sheets | {seat: [order for order in sheet if order not in stored]}
            dice = phase_dice(_SEED, number)
            without = advance(game, turn.before, sheets, trial.reports(turn), dice)
            had_no_effect = without.events == turn.played.events
            if had_no_effect and game.phase(without.state) == game.phase(after):
                for other in {None, *game.seats(after)} - {seat}:
                    assert trial.seen_by(without.state, other) == trial.seen_by(after, other)


def every_event_and_view_can_be_put_into_words(trial: Trial) -> None:
    game, opening = trial.game, trial.opening()
    for seat in game.seats(opening.state):
        assert trial.text("guide", opening.state, seat)
    for played in (opening, *(turn.played for turn in trial.turns)):
        for event in plain(played.events):
            assert set(event["audience"] or ()) <= set(game.seats(played.state))
            assert renderer().events(game.name, [event])
        assert trial.text("position", played.state, None)
        for seat in game.phase(played.state).awaited:
            assert trial.text("position", played.state, seat)
            trial.text("wanted", played.state, seat)
    for state, battle in trial.battles():
        for seat in battle.seats:
            assert trial.text("briefing", state, seat, battle=battle)


def the_position_can_be_drawn(trial: Trial) -> None:
    game, played = trial.game, trial.turns[len(trial.turns) // 2].played
    scene = game.picture(game.view(played.state, None), known_to(None, plain(played.events)))
    assert svg(scene).startswith("<svg")


def play_does_not_depend_on_the_hash_seed(trial: Trial) -> None:
    program = "import sys; from judge.conformance import Trial; print(Trial(sys.argv[1]).digest())"
    # This process has a hash seed of its own, so one other is enough.
    other = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    run = subprocess.run(
        [sys.executable, "-c", program, trial.game.name],
        env=os.environ | {"PYTHONHASHSEED": other},
        capture_output=True,
        text=True,
    )
    assert run.stdout.strip() == trial.digest(), run.stderr


def jumbled_orders_are_read_without_an_exception(trial: Trial) -> None:
    game, dice = trial.game, Dice(derive_seed(_SEED, "jumble"))
    said = (line for turn in trial.turns for lines in turn.letters.values() for line in lines)
    known = sorted({word for line in said for word in line.split()} | {*"-,;:()./", "0", "é"})
    for number in range(150):
        state = dice.choose(trial.states[:-1], f"{number}/state")
        seat = dice.choose([None, *game.seats(state)], f"{number}/seat")
        words = [dice.choose(known, f"{number}/{place}") for place in range(1 + number % 8)]
        for reading in game.read(game.view(state, seat), " ".join(words)):
            assert not (reading.entries and reading.problem)


CHECKS: tuple[Callable[[Trial], None], ...] = (
    caretakers_play_to_an_ending_with_no_line_refused,
    every_phase_awaits_somebody_and_has_a_code_of_its_own,
    replay_from_stored_states_and_canonical_orders_matches_play,
    states_survive_json,
    a_position_is_plain_json_and_amending_with_it_changes_nothing,
    the_fortunes_of_the_sides_change_as_the_game_goes_on,
    canonical_text_reads_back_as_the_same_order,
    a_form_sent_back_unchanged_is_not_refused,
    a_resent_letter_leaves_the_sheet_as_it_was,
    a_caretaker_leaves_no_decision_missing,
    total_silence_never_stops_play,
    silence_is_playable_in_every_phase,
    dice_give_the_fields_of_a_report_that_players_could_type,
    any_battle_can_be_conceded,
    nobody_else_can_tell_that_a_seat_has_standing_orders,
    every_event_and_view_can_be_put_into_words,
    the_position_can_be_drawn,
    play_does_not_depend_on_the_hash_seed,
    jumbled_orders_are_read_without_an_exception,
)

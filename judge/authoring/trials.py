"""Has caretakers play a scenario many times, and sums up how it went."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from statistics import fmean
from typing import Any

from judge.campaign.core.options import split_options
from judge.campaign.core.scenario_files import scenario_text, trial_options
from judge.games import parsed_scenario
from judge.rules.caretaker import phase_dice, self_play, trial_seats
from judge.rules.events import plain
from judge.rules.game import AnyGame
from judge.rules.home_made import home_made
from judge.rules.phase_names import name_of_phase
from judge.rules.play import begin, open_battles
from judge.rules.wording import count_of, listing

_MOST_PHASES = 1000


def try_out(game: AnyGame, name: str, games: int, seed: str, show: Callable[[str], None]) -> str:
    scenario = parsed_scenario(game, scenario_text(game, name))
    trials = _Trials(game, scenario)
    for number in range(1, games + 1):
        show(f"game {number}")
        trials.play(f"{seed}/{number}")
    return "\n".join(trials.summary())


class _Trials:
    def __init__(self, game: AnyGame, scenario: Any) -> None:
        self._game, self._scenario = game, scenario
        self._seats = trial_seats(game.seating(scenario))
        self._limits = trial_options(game, scenario)
        self._options = split_options(game, self._limits)[1]
        self._lengths: list[int] = []
        self._wins: dict[str, int] = dict.fromkeys(self._seats, 0)
        self._endings: Counter[str] = Counter()
        self._battles = self._busiest = 0
        self._unused: list[str] | None = None

    def play(self, seed: str) -> None:
        game, rules = self._game, home_made(self._game)
        table = self._scenario, self._seats, self._options
        last = begin(game, *table, phase_dice(seed, 0))
        events = list(last.events)
        battles_by_turn: dict[object, Counter[str]] = {}
        for turn in islice(self_play(game, *table, seed), _MOST_PHASES):
            phase, last = game.phase(turn.before), turn.played
            counts = name_of_phase(phase.title, phase.code).counts
            turn_key = counts.get("turn") or tuple(counts.values())
            fought = battles_by_turn.setdefault(turn_key, Counter())
            for battle in open_battles(game, turn.before):
                if battle.id in turn.reports:
                    fought.update(battle.seats)
            self._battles += len(turn.reports)
            events += last.events
        self._lengths.append(len(battles_by_turn.keys() - {()}))
        for fought in battles_by_turn.values():
            self._busiest = max([self._busiest, *fought.values()])
        outcome = game.outcome(last.state)
        self._endings[outcome.reason if outcome else "no end in sight"] += 1
        for seat in outcome.winners if outcome else ():
            self._wins[seat] += 1
        unused = rules.never_used(self._scenario, plain(events)) if rules else []
        self._unused = [each for each in unused if self._unused is None or each in self._unused]

    def summary(self) -> list[str]:
        lengths, games = self._lengths, len(self._lengths)
        span = f"{min(lengths)} to {max(lengths)} turns, {fmean(lengths):.1f} on average"
        wins = ", ".join(f"{seat} {count}" for seat, count in self._wins.items())
        endings = "; ".join(f"{reason} ({count})" for reason, count in self._endings.most_common())
        # A limit that no game came near would only puzzle.
        cut = (f"{k} = {v}" for k, v in self._limits.items() if _is_felt(k, v, lengths))
        limits = ", ".join(cut)
        return [
            f"Caretakers played {count_of(games, 'campaign')}{limits and f', with {limits}'}.",
            f"Length: {span if len(set(lengths)) > 1 else count_of(lengths[0], 'turn')}.",
            f"Wins, counting a shared one for each: {wins}.",
            f"Endings: {endings}.",
            f"Games at the table: {self._battles / max(1, sum(lengths)):.1f} in a turn. "
            f"The most for one player in a turn: {self._busiest}.",
            *([f"Never did anything: {listing(self._unused)}."] if self._unused else []),
            "Caretakers know only what is legal and what places are worth. People will do better.",
        ]


def _is_felt(option: str, value: str, lengths: list[int]) -> bool:
    return option != "last_turn" or max(lengths) >= int(value)

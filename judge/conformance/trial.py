"""One game played to its end, for the checks to examine."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import msgspec

from judge.campaign.core.options import split_options
from judge.campaign.core.scenario_files import scenario_text, trial_options
from judge.games import find_game, parsed_scenario
from judge.reports.render import renderer
from judge.rules.battles.battle import Battle, Claim, Value
from judge.rules.battles.settlement import Statement
from judge.rules.caretaker import Turn, phase_dice, self_play, table_dice, trial_seats
from judge.rules.dice import Dice, Roll, derive_seed
from judge.rules.events import plain
from judge.rules.orders import Order
from judge.rules.play import Played, advance, begin, open_battles
from judge.rules.sheet import read_lines
from judge.rules.snapshots import dump_state, load_state

MOST_PHASES = 500
MOST_GAMES = 50
_SEED = "conformance"


class Trial:
    """One game, played to its end by caretakers through order text, under its `trial_options`.

    If it has a tabletop, this is the first of several such games that comes to a battle. `secrets`
    names the fields of its state that map each seat to something that no other may know.
    """

    def __init__(
        self,
        name: str,
        secrets: Sequence[str] = (),
        *,
        scenario: str | None = None,
        two_worlds: Callable[[Any, str, Dice], tuple[Any, Any] | None] | None = None,
    ) -> None:
        """`two_worlds.py` says what `two_worlds` is to give."""
        self.scenario_name, self.two_worlds = scenario, two_worlds
        self.game = game = find_game(name)
        self.secrets = (secrets,) if isinstance(secrets, str) else tuple(secrets)
        self.scenario = parsed_scenario(game, scenario_text(game, scenario))
        seats = trial_seats(game.seating(self.scenario))
        for option in msgspec.structs.fields(game.options_type):
            assert not option.required or option.name in game.trial_options, (
                f"Give the option `{option.name}` a default in {game.options_type.__name__}."
            )
        self.options = trial_options(game, self.scenario)
        self._table = self.scenario, seats, split_options(game, self.options)[1]
        for attempt in range(MOST_GAMES):
            self.seed = f"{_SEED}-{attempt}" if attempt else _SEED
            self.turns = list(islice(self_play(game, *self._table, self.seed), MOST_PHASES))
            assert self.turns, "The game has an `outcome` as soon as it is set up."
            self.states = [self.turns[0].before, *(turn.played.state for turn in self.turns)]
            if not game.tabletop or any(self.battles()) or len(self.turns) == MOST_PHASES:
                break

    def dice(self, number: int) -> Dice:
        """Fresh dice like those that a phase was played with. The set-up is number 0."""
        return phase_dice(self.seed, number)

    def opening(self, dice: Dice | None = None, *, dice_battles: bool = False) -> Played:
        return begin(self.game, *self._table, dice or self.dice(0), dice_battles=dice_battles)

    def again(
        self, number: int, dice: Dice, sheets: Mapping[str, Sequence[Order]] | None = None
    ) -> Played:
        """A phase played once more, with these dice and, where given, other sheets."""
        if number == 0:
            return self.opening(dice)
        turn = self.turns[number - 1]
        orders = {**turn.sheets, **(sheets or {})}
        return advance(self.game, turn.before, orders, turn.reports, dice)

    def numbered(self) -> Iterator[tuple[Turn, Dice]]:
        return ((turn, self.dice(n)) for n, turn in enumerate(self.turns, start=1))

    def title(self, state: Any) -> str:
        return self.game.phase(state).title

    def title_of(self, number: int) -> str:
        return self.title(self.states[number - 1]) if number else "the set-up"

    def statements(self, state: Any, seat: str, lines: Sequence[str]) -> list[Statement]:
        readings = read_lines(self.game, self.game.view(state, seat), lines)
        return [
            Statement(seat, e) for each in readings for e in each.entries if isinstance(e, Claim)
        ]

    def history(self) -> list[Played]:
        """The set-up, and then each phase."""
        return [self.opening(), *(turn.played for turn in self.turns)]

    def lines_written(self) -> list[str]:
        return [line for turn in self.turns for lines in turn.letters.values() for line in lines]

    def reloaded(self, state: Any) -> Any:
        """As it would come back from the database."""
        return load_state(self.game, self.scenario, plain(dump_state(self.game, state)))

    def battles(self) -> Iterator[tuple[Any, Battle]]:
        return ((state, each) for state in self.states for each in open_battles(self.game, state))

    def diced(self, state: Any, battle: Battle) -> tuple[dict[str, Value], Sequence[Roll]]:
        assert self.game.tabletop, "Only a game with a tabletop has battles."
        dice = table_dice(derive_seed(self.seed, "table"))
        return self.game.tabletop.fight(state, battle, dice)[0], dice.rolls

    def text(self, template: str, state: Any, seat: str | None, **more: Any) -> str:
        view = self.game.view(state, seat)
        return renderer().text(f"{self.game.name}/{template}.txt", view=view, **more)

    def words(self, played: Played) -> str:
        return renderer().events(self.game.name, plain(played.events))

    def seen_by(self, state: Any, seat: str | None) -> dict[str, Any]:
        game, view = self.game, self.game.view(state, seat)
        return {
            "view": _comparable(view),
            "position": game.position(view),
            "form": game.form(view),
            "position.txt": self.text("position", state, seat),
        }


def _comparable(view: Any) -> Any:
    """A view may be of any class. Parts that are not plain data are left out of account."""
    if isinstance(view, msgspec.Struct):
        view = msgspec.structs.asdict(view)
    fields = getattr(view, "__dict__", view)
    if isinstance(fields, dict):
        fields = {name: value for name, value in fields.items() if name != "scenario"}
    return msgspec.to_builtins(fields, enc_hook=lambda part: type(part).__name__)

"""The one Protocol that every game satisfies."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct, convert

from judge.rules.battles.battle import Report, Tabletop
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.maps.scene import Events, Scene
from judge.rules.orders import Order, Reading, Remark

State = TypeVar("State", bound=Struct)
View = TypeVar("View")
GameOrder = TypeVar("GameOrder", bound=Order)

PhaseKind = Literal["orders", "minor", "battles"]

SECRETS = ("orders", "scenario")
"""What a game may list in `secret_until_the_end`."""


class Phase(Struct, frozen=True):
    code: str
    title: str
    kind: PhaseKind
    """Sets the length of the deadline. Only a phase of orders waits if every seat is silent."""
    awaited: tuple[str, ...]
    eliminated: tuple[str, ...] = ()
    """Seats that are out for good. They have no vote, and no share in a draw."""
    is_quick_turn: bool = False
    """A minor phase that is a whole turn, with a short deadline."""
    is_veiled: bool = False
    """Only its own sides are told of a battle, and nobody of who else has one."""
    is_the_umpires: bool = False
    """It awaits no seat, and is played when the GM says so."""

    @property
    def has_moves(self) -> bool:
        return self.kind == "orders" or self.is_quick_turn


class Outcome(Struct, frozen=True, forbid_unknown_fields=True):
    winners: tuple[str, ...]
    reason: str


class Fortunes(Struct, frozen=True):
    """How each side is doing, by one measure. The record plots it from phase to phase."""

    measure: str
    scores: Mapping[str, float]


class Seating(Struct, frozen=True):
    fewest: int
    most: int
    names: tuple[str, ...] = ()
    """Empty if the players name their own seats."""


def included(state: Struct, public: type[Struct]) -> dict[str, Any]:
    """The fields of a state that its public part declares. A view starts from these."""
    return {name: getattr(state, name) for name in public.__struct_fields__}


class Game(Protocol[State, View, GameOrder]):
    """A rule set: stateless, and pure apart from the dice that it is handed.

    `State` is a frozen Struct that survives JSON, apart from its field `scenario`, which holds what
    `load_scenario` returned and is stored once per campaign. Bad scenarios, seats and positions
    raise `Refusal`.

    A game may also have these, which docs/own-game-reference.md describes: `state_upgrades`,
    `scenario_upgrades`, `secret_until_the_end`, `secret_fields`, `phrasebook`, `doubt_after`,
    `parties`, `battles_fought`, `pictured_events`, `rolls_dice`, `options_in_force`, `in_brief`
    and `template_globals`. `home_made.py` has what the club game adds.
    """

    @property
    def name(self) -> str:
        """As typed after `--game`; also the name of its grammar and its folder of templates."""

    @property
    def title(self) -> str: ...

    @property
    def rules_version(self) -> int:
        """Raised whenever the same orders and dice would give another state or other events."""

    @property
    def state_type(self) -> type[State]: ...

    @property
    def options_type(self) -> type[Struct]:
        """A Struct whose every field has a default."""

    @property
    def settings(self) -> Mapping[str, str]:
        """Where this game's defaults for the judge's own options differ, such as `deadline`."""

    @property
    def trial_options(self) -> Mapping[str, str]:
        """Options under which caretakers soon reach an ending, for `demo` and the tests."""

    @property
    def scenarios(self) -> Mapping[str, Path]:
        """The shipped scenarios by name, the default first."""

    @property
    def tabletop(self) -> Tabletop[State] | None:
        """None if the game never sends a battle to the table."""

    def load_scenario(self, text: str, /) -> Any: ...

    def seating(self, scenario: Any, /) -> Seating: ...

    def setup(
        self, scenario: Any, seats: Sequence[str], options: Any, dice: Dice, /
    ) -> tuple[State, Sequence[Event]]: ...

    def seats(self, state: State, /) -> tuple[str, ...]: ...

    def phase(self, state: State, /) -> Phase:
        """Once there is an outcome, a phase that awaits nobody."""

    def view(self, state: State, seat: str | None, /) -> View:
        """What a seat, or with None the public, may know. Built by inclusion."""

    def read(self, view: View, line: str, /) -> Sequence[Reading]:
        """One reading for each part of the line. Never raises, whatever the text."""

    def standing(self, view: View, /) -> Sequence[GameOrder]:
        """Orders given earlier that are still in force. Each phase's sheet starts with them."""

    def review(self, view: View, orders: Sequence[GameOrder], /) -> Sequence[Remark]: ...

    def resolve(
        self,
        state: State,
        orders: Mapping[str, Sequence[GameOrder]],
        reports: Mapping[str, Report],
        dice: Dice,
        /,
    ) -> tuple[State, Sequence[Event]]:
        """Play the phase, and go on through any phases in which there is nothing to decide.

        `orders` has every seat's whole sheet, standing orders included, so one that is absent has
        been cancelled. `reports` has every open battle, by its id.
        """

    def outcome(self, state: State, /) -> Outcome | None: ...

    def position(self, view: View, /) -> dict[str, Any]:
        """The view as plain JSON, in the form that the game's manual page describes."""

    def amend(self, state: State, patch: Mapping[str, Any], /) -> State:
        """Replace the top-level keys of the position that the patch gives."""

    def fortunes(self, view: View, /) -> Fortunes:
        """From the public view."""

    def form(self, view: View, /) -> str:
        """An order form, ready to edit. Sent back as it is, it gives no refused line."""

    def picture(self, view: View, events: Sequence[Any], /) -> Scene:
        """The map. `events` are those of the last phase that the viewer may know, or none.

        A game with `pictured_events`, a tuple of event classes, gets the events of those classes
        as values. Any other gets every event as plain JSON.
        """

    def suggest(self, view: View, dice: Dice, /) -> str:
        """Sensible orders, as text. Battle reports are not its business."""


AnyGame = Game[Any, Any, Any]


def scene_of(game: AnyGame, view: Any, events: Events) -> Scene:
    """The game's picture, from events as they are stored."""
    if (classes := getattr(game, "pictured_events", None)) is None:
        return game.picture(view, events)
    kinds = {kind.__name__: kind for kind in classes}
    typed = [convert(e, kinds[e["event"]], str_keys=True) for e in events if e["event"] in kinds]
    return game.picture(view, typed)

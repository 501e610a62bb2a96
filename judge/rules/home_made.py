"""What the judge can do besides, for a game whose scenario is its rules.

Each change to a campaign in play is a patch for the game's `amend`, so that the record keeps it and
a replay repeats it.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol

from judge.rules.game import AnyGame
from judge.rules.orders import Reading

Patch = dict[str, Any]


class HomeMade(Protocol):
    def has_secrets(self, state: Any, /) -> bool:
        """If so, `view` takes `UMPIRE` for a seat, and the record keeps all back until the end."""

    def position_to_edit(self, view: Any, /) -> dict[str, Any]:
        """With an entry for everything that can be changed."""

    def takes_newcomers(self, state: Any, /) -> bool:
        """Whether anybody may join, with no word from the GM."""

    def admission(self, seat: str, /) -> Patch: ...

    def answer(self, seat: str, words: str, /) -> Patch:
        """The umpire's, which goes out with the turn's result."""

    def late_orders(self, seat: str, texts: Sequence[str], /) -> Patch:
        """Adds them to those that the umpire has before him."""

    def revision(self, state: Any, text: str, is_at_once: bool, /) -> tuple[Patch, list[str]]:
        """And what changes, in sentences."""

    def revised_key(self, patch: Mapping[str, Any], /) -> str | None:
        """The key under which it has new rules, if it has any."""

    def rule_book(self, view: Any, /) -> str:
        """As Markdown."""

    def bar_to_press(self, view: Any, /) -> str | None: ...

    def gathered(self, view: Any, readings: Sequence[Reading], /) -> list[Reading]:
        """A letter's readings, with whatever is for the umpire made into orders for him."""

    def never_used(self, scenario: Any, events: Iterable[dict[str, Any]], /) -> list[str]: ...

    def board_to_edit(self, text: str, /) -> dict[str, Any]:
        """For the editor's page, as far as it can be read."""

    def edited(self, text: str, action: Mapping[str, Any], /) -> str:
        """The text as it is written, after one act in the editor."""


def home_made(game: AnyGame) -> HomeMade | None:
    found: HomeMade | None = getattr(game, "home_made", None)
    return found

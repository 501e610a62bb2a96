"""The errors that people are meant to read."""

from pathlib import Path


class Refusal(Exception):
    """Something cannot be done. The message names the cause and the cure, in a line or two."""


class StorageFault(Refusal):
    """The database cannot be read or written, so nothing more can safely be done."""


class GameFault(Exception):
    """A mistake in a game's code. It is no `Refusal`, since a letter that meets it must be kept.

    The message is a phrase that is fit for logs and mail. `cause` may quote a letter with a
    password in it, so only a terminal shows it.
    """

    def __init__(self, summary: str, cause: str = "") -> None:
        super().__init__(summary)
        self.cause = cause

    def told(self, *, with_cause: bool) -> str:
        sentence = f"{str(self)[:1].upper()}{str(self)[1:]}."
        return f"{sentence}\n{self.cause}" if with_cause and self.cause else sentence


def require_new(target: Path) -> None:
    """Of a file that a command is about to write."""
    if target.exists():
        raise Refusal(f"{target} exists already. Give another name.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}. Make it, or give another.")

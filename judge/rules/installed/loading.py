"""Imports a game, and refuses one that could not be played."""

import re
import sys
from collections.abc import Iterator
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import Any

from judge.errors import GameFault
from judge.rules.game import Game
from judge.rules.installed.blame import at, in_brief, raised_at
from judge.rules.installed.protocol import departures
from judge.rules.installed.watching import Watched
from judge.rules.reading.reader import Reader


def load(entry: EntryPoint, package: str) -> Watched:
    """No letter is in sight here, so an error's own message is fit for logs and mail."""
    start = f"the game {entry.name} is installed, but cannot be loaded"
    try:
        game = entry.load()
        why = next(_faults(game, entry.name, package), None)
    except (Exception, SystemExit) as error:
        raise GameFault(f"{start}: {in_brief(error)}{at(raised_at(error, package))}") from error
    if why:
        raise GameFault(f"{start}: {why}")
    return Watched(game, Game, entry.name, package)


def _faults(game: Any, name: str, package: str) -> Iterator[str]:
    yield from departures(game)
    if game.name != name:
        yield f'it calls itself "{game.name}". Use one name there and in pyproject.toml'
    modules = [each for key, each in list(sys.modules.items()) if key.split(".")[0] == package]
    for owner in (*modules, type(game), game):
        for value in list(getattr(owner, "__dict__", {}).values()):
            if isinstance(value, Reader):
                yield from _grammar_faults(value)


def _grammar_faults(reader: Reader) -> Iterator[str]:
    try:
        reader.compile()
    except Exception as error:
        yield f"{in_brief(error)}, at {reader.path}{_line_of(error, reader.path)}"


def _line_of(error: Exception, path: Path) -> str:
    """Lark gives the line of a slip in its syntax, but of any other only the name."""
    if found := re.search(r"\bline ([0-9]+)", str(error)):
        return f", line {found[1]}"
    named = re.search(r"'(\w+)'|<(\w+) :", str(error))
    if named and path.is_file():
        for number, line in enumerate(path.read_text("utf-8", "replace").split("\n"), start=1):
            if re.search(rf"\b{named[1] or named[2]}\b", line.partition("//")[0]):
                return f", line {number}"
    return ""

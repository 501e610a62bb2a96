"""The games: each package here that has a `GAME`, and any installed under `judge.games`."""

import importlib
import inspect
import pkgutil
from functools import lru_cache
from pathlib import Path
from typing import Any

from judge.errors import Refusal
from judge.rules.game import AnyGame
from judge.rules.validation import hint


def game_names() -> list[str]:
    return sorted({*_shipped(), *_installed()})


def find_game(name: str) -> AnyGame:
    wanted = "-".join(name.lower().replace("_", " ").split())
    if wanted in _shipped():
        shipped: AnyGame = importlib.import_module(f"{__name__}.{wanted.replace('-', '_')}").GAME
        return shipped
    entry = _installed().get(wanted)
    if entry is None:
        raise Refusal(f'There is no game called "{name}". {hint(name, game_names())}')
    try:
        game: AnyGame = entry.load()
    except Exception as error:
        raise Refusal(f"The game {wanted} is installed, but cannot be loaded: {error!r}") from error
    if game.name != wanted:
        raise Refusal(f'The game installed as "{wanted}" calls itself "{game.name}". Use one name.')
    return game


def own_templates(name: str) -> Path | None:
    """An installed game keeps its templates beside its code."""
    if name in _shipped() or name not in _installed():
        return None
    return Path(inspect.getfile(type(find_game(name)))).with_name("templates")


def parsed_scenario(game: AnyGame, text: str) -> Any:
    """Campaigns on the same scenario share one copy of it."""
    return _parsed(game.name, text)


def default_scenario(game: AnyGame) -> Any:
    return parsed_scenario(game, next(iter(game.scenarios.values())).read_text("utf-8"))


@lru_cache(maxsize=32)
def _parsed(name: str, text: str) -> Any:
    return find_game(name).load_scenario(text)


@lru_cache(maxsize=1)
def _shipped() -> frozenset[str]:
    return frozenset(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


def _installed() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group="judge.games")}

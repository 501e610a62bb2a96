"""The games. Each is a package here that has a value called `GAME`."""

import importlib
import pkgutil
from functools import lru_cache
from typing import Any

from judge.errors import Refusal
from judge.rules.game import AnyGame
from judge.rules.validation import hint


def game_names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


def find_game(name: str) -> AnyGame:
    wanted = "-".join(name.lower().replace("_", " ").split())
    if wanted not in game_names():
        raise Refusal(f'There is no game called "{name}". {hint(name, game_names())}')
    game: AnyGame = importlib.import_module(f"{__name__}.{wanted.replace('-', '_')}").GAME
    return game


def parsed_scenario(game: AnyGame, text: str) -> Any:
    """Campaigns on the same scenario share one copy of it."""
    return _parsed(game.name, text)


@lru_cache(maxsize=32)
def _parsed(name: str, text: str) -> Any:
    return find_game(name).load_scenario(text)


def default_scenario(game: AnyGame) -> Any:
    return parsed_scenario(game, next(iter(game.scenarios.values())).read_text("utf-8"))

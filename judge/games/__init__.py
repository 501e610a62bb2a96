"""The games: each package here that has a `GAME`, and any installed under `judge.games`."""

import importlib
import inspect
import pkgutil
from functools import lru_cache
from pathlib import Path
from typing import Any

from judge.errors import Refusal
from judge.rules.enclosures import for_the_game
from judge.rules.game import AnyGame
from judge.rules.wording import hint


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
    game: AnyGame = _loaded(entry)
    return game


def own_package(name: str) -> str | None:
    """The Python package of an installed game. None for any other name."""
    entry = None if name in _shipped() else _installed().get(name)
    return entry.module.partition(".")[0] if entry else None


def own_templates(name: str) -> Path | None:
    """An installed game keeps its templates beside its code."""
    if own_package(name) is None:
        return None
    return Path(inspect.getfile(type(_loaded(_installed()[name]).own))).with_name("templates")


def parsed_scenario(game: AnyGame, text: str) -> Any:
    """Campaigns on the same scenario share one copy of it."""
    return _parsed(game.name, text)


def default_scenario(game: AnyGame) -> Any:
    return parsed_scenario(game, next(iter(game.scenarios.values())).read_text("utf-8"))


@lru_cache(maxsize=32)
def _parsed(name: str, text: str) -> Any:
    return find_game(name).load_scenario(for_the_game(text))


@lru_cache(maxsize=32)
def _loaded(entry: Any) -> Any:
    from judge.rules.installed.loading import load

    return load(entry, own_package(entry.name) or "")


@lru_cache(maxsize=1)
def _shipped() -> frozenset[str]:
    return frozenset(module.name.replace("_", "-") for module in pkgutil.iter_modules(__path__))


@lru_cache(maxsize=1)
def _installed() -> dict[str, Any]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group="judge.games")}

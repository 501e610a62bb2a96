"""Compares a game with the protocol that it must satisfy."""

import inspect
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from judge.rules.battles.battle import Tabletop
from judge.rules.game import SECRETS, Game
from judge.rules.installed.blame import at, defined_at
from judge.rules.wording import listing

# A campaign can be played without these, so the lack of one is a fault only when it is wanted.
_DISPENSABLE = {"amend", "fortunes", "picture", "position", "suggest", "trial_options"}


def members(protocol: type) -> dict[str, Any]:
    return {name: member for name, member in vars(protocol).items() if not name.startswith("_")}


def departures(game: Any) -> Iterator[str]:
    """Take only the first: each test relies on those before it."""
    if isinstance(game, type):
        yield f"its entry point is the class {game.__name__}. Write GAME = {game.__name__}()"
    yield from _lacks(game, Game)
    if game.tabletop:
        yield from _lacks(game.tabletop, Tabletop)
    for name in ("state_type", "options_type"):
        if not (isinstance(kind := getattr(game, name), type) and issubclass(kind, Struct)):
            yield f"`{name}` must be a subclass of api.Struct{_at(type(game))}"
    for field in ("scenario", "options"):
        if field not in game.state_type.__struct_fields__:
            yield f"its state has no field `{field}`{_at(game.state_type)}"
    paths = game.scenarios.values() if isinstance(game.scenarios, Mapping) else ()
    if not paths or any(isinstance(path, str) for path in paths):
        yield f"`scenarios` must give a Path for each scenario's name{_at(type(game))}"
    secrets = getattr(game, "secret_until_the_end", ())
    if not isinstance(secrets, tuple | list | set) or any(each not in SECRETS for each in secrets):
        yield f"`secret_until_the_end` must be a tuple of any of {SECRETS}{_at(type(game))}"


def lack(owner: object, names: list[str]) -> str:
    return f"{type(owner).__name__} has no {listing((f'`{name}`' for name in names), 'or')}"


def _at(kind: type) -> str:
    return at(defined_at(kind))


def _lacks(owner: object, protocol: type) -> Iterator[str]:
    needed = {name: each for name, each in members(protocol).items() if name not in _DISPENSABLE}
    if missing := [name for name in needed if not hasattr(owner, name)]:
        yield lack(owner, missing) + _at(type(owner))
    for name, model in needed.items():
        if inspect.isfunction(model):
            parameters = list(inspect.signature(model).parameters)
            try:
                inspect.signature(getattr(owner, name)).bind(*parameters[1:])
            except TypeError:
                where = defined_at(getattr(owner, name)) or defined_at(type(owner))
                yield f"`{name}` must be a method that takes ({', '.join(parameters)}){at(where)}"

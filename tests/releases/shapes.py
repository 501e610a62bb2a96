"""Every field, tag and code that can be stored as JSON. Run as a module, it prints them."""

import json
from importlib import import_module

from msgspec import inspect

from judge.games import find_game, game_names
from judge.rules.events import Event
from judge.store.tables import TABLES, TypedJson


def shapes():
    """By what is stored. The number in a state's name is its version."""
    columns = [c for table in TABLES.values() for c in table.c if isinstance(c.type, TypedJson)]
    found = {"columns": {p for c in columns for p in _of(c.type.kind, f"{c.table.name}.{c.name}")}}
    for name in game_names():
        game = find_game(name)
        version = len(getattr(game, "state_upgrades", ())) + 1
        paths = _of(game.state_type, "")
        found[f"{name} state {version}"] = {p for p in paths if not p.startswith(".scenario")}
        found[f"{name} events"] = _events(f"judge.games.{name.replace('-', '_')}.events")
    return found | {"armies events": _events("judge.rules.armies.events")}


def _events(module):
    kinds = [
        v for k, v in vars(import_module(module)).items() if isinstance(v, type) and k[0] != "_"
    ]
    return {path for kind in kinds if issubclass(kind, Event) for path in _of(kind, "")}


def _of(kind, path):
    return set(_paths(inspect.type_info(kind), path))


def _paths(kind, path):
    match kind:
        case inspect.StructType():
            path += f"<{kind.tag}>" if kind.tag else ""
            for field in kind.fields:
                yield from _paths(field.type, f"{path}.{field.encode_name}")
        case inspect.LiteralType():
            yield from (f"{path}={value}" for value in kind.values)
        case inspect.UnionType(types=parts) | inspect.TupleType(item_types=parts):
            for part in parts:
                yield from _paths(part, path)
        case inspect.Metadata(type=part) | inspect.DictType(value_type=part):
            yield from _paths(part, path)
        case inspect.CollectionType(item_type=part):
            yield from _paths(part, path)
    yield path


if __name__ == "__main__":
    print(json.dumps({what: sorted(paths) for what, paths in shapes().items()}))

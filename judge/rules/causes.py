"""Why something happened, as a code and its figures, where a plain `Literal` is not enough.

Each code's sentence is a line of Jinja in `templates/GAME/causes.toml`. An event stores the cause
and never the sentence, so rewording one changes nothing that is stored or replayed.
"""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from judge.decoding import decode
from judge.resources import shipped
from judge.rules.events import plain
from judge.rules.wording import FILTERS

_NESTED = (list, dict)


class Cause(msgspec.Struct, frozen=True):
    cause: str
    """`GAME/CODE`."""
    facts: dict[str, Any]
    """Names, numbers, canonical orders and other causes, or lists of them."""

    def __hash__(self) -> int:
        return hash(self.cause)

    def __str__(self) -> str:
        return str(in_words(plain(self)))


def causes_of(game: str) -> Callable[..., Cause]:
    def cause(code: str, /, **facts: object) -> Cause:
        return Cause(f"{game}/{code}", facts)

    return cause


def is_cause(value: object) -> bool:
    return isinstance(value, dict) and value.keys() == {"cause", "facts"}


def in_words(value: Any, own_templates: Path | None = None) -> Any:
    """Plain JSON, with a sentence in the place of each cause."""
    if isinstance(value, list):
        return [in_words(v, own_templates) if type(v) in _NESTED else v for v in value]
    if not isinstance(value, dict):
        return value
    parts = {k: in_words(v, own_templates) if type(v) in _NESTED else v for k, v in value.items()}
    if not is_cause(value):
        return parts
    return _template(parts["cause"], own_templates).render(parts["facts"])


def is_same_but_for_words(stored: Any, replayed: Any) -> bool:
    """Events of format 1 have a sentence where there is now a cause."""
    if stored == replayed or (isinstance(stored, str) and is_cause(replayed)):
        return True
    if isinstance(stored, dict) and isinstance(replayed, dict) and stored.keys() == replayed.keys():
        return all(is_same_but_for_words(stored[key], replayed[key]) for key in stored)
    if isinstance(stored, list) and isinstance(replayed, list) and len(stored) == len(replayed):
        return all(map(is_same_but_for_words, stored, replayed))
    return False


def forget_sentences() -> None:
    _template.cache_clear()
    _sentences.cache_clear()


@cache
def _template(cause: str, own_templates: Path | None) -> Any:
    from jinja2 import Environment, StrictUndefined

    game, code = cause.split("/")
    sentences = _sentences(shipped("templates"), game) | _sentences(own_templates, game)
    environment = Environment(undefined=StrictUndefined)
    environment.filters |= FILTERS
    return environment.from_string(sentences[code])


@cache
def _sentences(templates: Path | None, game: str) -> dict[str, str]:
    path = templates and templates / game / "causes.toml"
    return tomllib.loads(decode(path.read_bytes())) if path and path.is_file() else {}

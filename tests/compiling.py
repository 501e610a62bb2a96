"""For tests that load a game or a home's templates afresh, and would compile the same text again.

Results are kept by their source text, so an edit is always seen, and a failure is never kept.
"""

import sys

import jinja2
import pytest

from judge import games
from judge.rules.reading import grammar

_templates, _parsers = {}, {}


def _remembering(memory, function, key_of):
    def remembered(*args, **options):
        if (key := key_of(*args, **options)) not in memory:
            memory[key] = function(*args, **options)
        return memory[key]

    return remembered


@pytest.fixture(autouse=True)
def compile_once(monkeypatch):
    """Import this into a module or a conftest.py to use it."""
    templates = _remembering(
        _templates, jinja2.Environment.compile, lambda maker, *args: (type(maker.loader), *args)
    )
    parsers = _remembering(_parsers, grammar.Lark, lambda text, **_: text)
    installed = _remembering({}, games._installed, lambda: tuple(sys.path))
    monkeypatch.setattr(jinja2.Environment, "compile", templates)
    monkeypatch.setattr(grammar, "Lark", parsers)
    monkeypatch.setattr(games, "_installed", installed)

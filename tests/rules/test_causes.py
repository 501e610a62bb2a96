"""Reasons that are stored as codes, and worded only when they are shown."""

import ast
import tomllib
from pathlib import Path

import pytest
from jinja2 import Environment, meta

from judge import games
from judge.reports.render import Renderer
from judge.resources import shipped
from judge.rules.causes import causes_of, is_same_but_for_words
from judge.rules.events import plain
from judge.rules.wording import FILTERS


def uses(game):
    for path in (Path(games.__file__).parent / game.replace("-", "_")).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "cause":
                yield node.args[0].value, frozenset(fact.arg for fact in node.keywords)


@pytest.mark.parametrize(
    "game", [p.parent.name for p in shipped("templates").glob("*/causes.toml")]
)
def test_each_cause_has_a_sentence_that_uses_just_its_facts(game):
    jinja = Environment()
    jinja.filters |= FILTERS
    sentences = tomllib.loads((shipped("templates") / game / "causes.toml").read_text("utf-8"))
    assert set(uses(game)) == {
        (code, frozenset(meta.find_undeclared_variables(jinja.parse(sentence))))
        for code, sentence in sentences.items()
    }


def test_an_old_sentence_stands_for_a_cause_and_for_nothing_else():
    cause = causes_of("alto-peru")
    replayed = plain([{"reason": cause("lost", battle=2), "order": "PROCLAIM"}])
    assert is_same_but_for_words([{"reason": "You lost.", "order": "PROCLAIM"}], replayed)
    for stored in (
        [{"reason": "You lost.", "order": "ACTION TAKE"}],
        [{"reason": plain(cause("lost", battle=3)), "order": "PROCLAIM"}],
        [{"reason": "You lost."}],
        [],
    ):
        assert not is_same_but_for_words(stored, replayed)


def test_a_home_can_reword_one_cause_and_keep_the_rest(tmp_path):
    (tmp_path / "alto-peru").mkdir()
    own = 'not_the_winner = "Batalla {{ battle }}: ¡perdida!"'
    (tmp_path / "alto-peru" / "causes.toml").write_text(own, "utf-16")
    lapsed = {"event": "OrderLapsed", "order": "PROCLAIM", "audience": None}
    cause = causes_of("alto-peru")
    reasons = (
        cause("not_the_winner", battle=2),
        cause("no_chance_to_proclaim"),
        "As it was once stored.",
    )
    text = Renderer(tmp_path).events("alto-peru", [lapsed | {"reason": plain(r)} for r in reasons])
    for words in ("Batalla 2: ¡perdida!", "no chance to proclaim", "As it was once stored."):
        assert words in text

"""A club's own game."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

from judge import api, games
from judge.conformance import CHECKS, Trial

TUTORIAL = (Path(__file__).parents[1] / "docs" / "own-game.md").read_text()


@pytest.fixture
def border_war(club, tmp_path, monkeypatch):
    """Scaffolded, and made visible as an installer would."""
    folder = tmp_path / "border-war"
    club.judge("scaffold", "border-war", "--out", folder)
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    ((name, target),) = project["entry-points"]["judge.games"].items()
    (info := folder / "judge_border_war-0.1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0.1.0\n")
    (info / "entry_points.txt").write_text(f"[judge.games]\n{name} = {target}\n")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder))
    yield folder / "border_war"
    sys.modules.pop("border_war", None)
    games._parsed.cache_clear()


def test_the_tutorial_is_the_whole_scaffolded_game_in_under_200_lines(border_war):
    code = (border_war / "__init__.py").read_text()
    shown = "\n".join(re.findall(r"(?s)```python\n(.*?)```", TUTORIAL))
    assert list(filter(None, shown.splitlines())) == list(filter(None, code.splitlines()))
    assert (border_war / "grammar.lark").read_text() in TUTORIAL
    assert len(code.splitlines()) < 200
    assert set(re.findall(r"(?m)^from (judge\S*)", code)) == {"judge", "judge.api"}


def test_it_conforms_and_the_suite_notices_when_it_does_not(border_war, monkeypatch):
    trial = Trial("border-war")
    for check in CHECKS:
        check(trial)
    monkeypatch.setattr(sys.modules["border_war"].March, "text", "MARCH somewhere")
    failures = 0
    for check in CHECKS:
        try:
            check(trial)
        except AssertionError:
            failures += 1
    assert failures >= 2


def test_it_gets_mail_battles_maps_and_a_record(border_war, club):
    assert "border-war: Border War" in club.judge("games")
    club.start("maps=yes", "turns=1", name="war", game="border-war", seats=["North", "South"])
    club.judge("edit", "war", "South: ARMY Market")
    assert "Your army marches to Mill." in club.ask("North", "march to mil").text
    club.ask("South", "Go Mill")
    club.run(hours=1)
    assert "Fight for Mill with equal armies" in club.last("South").text
    club.ask("North", "BATTLE Mill WINNER North")
    club.run(days=2)
    assert club.show()["outcome"]["winners"] == ["North"]
    assert b"image/png" in club.last("South").raw
    assert "replayed 3" in club.judge("verify", club.path / "state/archive/war/record.json")


def test_a_game_that_cannot_be_loaded_is_named(border_war, club):
    (border_war / "__init__.py").write_text("import missing_library")
    assert "border-war is installed, but cannot be loaded" in club.judge(
        "demo", "border-war", code=1
    )


@pytest.mark.parametrize(
    "name", ["Border War", "../up", "heptarchy", "email", "class", "click", "test-game"]
)
def test_a_name_that_would_not_work_is_refused(club, tmp_path, name):
    club.judge("scaffold", name, "--out", tmp_path / "new", code=1)
    assert not (tmp_path / "new").exists()


def test_the_manual_lists_exactly_the_public_names():
    table = TUTORIAL.partition("| From `judge.api` |")[2].partition("\n\n")[0]
    listed = [
        name for row in table.splitlines()[2:] for name in re.findall(r"`(\w+)`", row.split("|")[1])
    ]
    assert sorted(listed) == sorted(api.__all__)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Market", "Quarry"]\nMarket', '"Market"]\nMarket', "Ford does not list Quarry"),
        ('["Mill", "Abbey"]', '["Mill", "Abby"]', 'Did you mean "Abbey"?'),
        ("[roads]", "[roads]\nIsland = []", "Island cannot be reached"),
    ],
)
def test_the_check_names_a_faulty_map(border_war, club, tmp_path, old, new, fault):
    text = club.judge("scenario", "export", "border-war")
    assert old in text
    (tmp_path / "ours").write_text(text.replace(old, new, 1))
    assert fault in club.judge("scenario", "check", "border-war", tmp_path / "ours", code=1)

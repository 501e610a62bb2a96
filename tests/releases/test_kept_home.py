"""The home that `keep.py` made with the first release opens whole, verifies and plays on.

It has its own copy of that release's templates, and two campaigns of each game and of the
scaffolded one: GAME-over is finished, and GAME-late is paused with orders on file.
"""

import json
import re
import shutil
import tarfile
from datetime import datetime
from pathlib import Path

import pytest

from judge.games import find_game
from judge.rules.game import Outcome
from tests.club import GM
from tests.releases.keep import OWN_WORDS, write_letters
from tests.scaffolded import forget_installed_game

GAMES = "alto-peru diplomacy dragon-king heptarchy kingmaker napoleonic border-war".split()
CAMPAIGNS = [f"{game}-{stage}" for game in GAMES for stage in ("over", "late")]
# How many results the release itself could replay from the record.
BEFORE_A_SECRET = {"kingmaker-late": 2}
# Its agreed report says nothing of the leaders.
NOW_ASKED = {"dragon-king-late": {"waiting_for": ["Elves", "Dwarves"]}}


def has_new_rules(campaign):
    return find_game(campaign.rpartition("-")[0]).rules_version > 1


@pytest.fixture(scope="session")
def kept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    with tarfile.open(Path(__file__).with_name("format-1.tar.xz")) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def then(kept, club, monkeypatch):
    """What the release said of each campaign. The club's home is now the one that it left."""
    shutil.copytree(kept / "home", club.path, dirs_exist_ok=True)
    monkeypatch.syspath_prepend(kept / "border-war")
    facts = json.loads((kept / "facts.json").read_text())
    club.now = datetime.fromisoformat(facts["now"])
    yield facts["campaigns"]
    forget_installed_game()


def story(text):
    return text.partition("WHAT HAPPENED")[2].rpartition("## End")[0]


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_campaign_is_as_it_was_and_verifies(club, then, name):
    club.name, was = name, then[name]
    assert club.show() == was["show"] | NOW_ASKED.get(name, {})
    assert {seat: club.orders(seat) for seat in was["seats"]} == was["orders"]
    verdict = club.judge("verify", name)
    if has_new_rules(name):
        assert was["verify"].partition(", and replayed")[0].rstrip(".\n") in verdict
        assert "under version 1 of the rules" in verdict
    else:
        assert verdict == was["verify"]


@pytest.mark.parametrize("name", CAMPAIGNS)
def test_a_record_that_the_release_wrote_verifies(club, then, name):
    path = club.path / "state" / "archive" / name / "record.json"
    phases = json.loads(path.read_text())["phases"]
    verdict = club.judge("verify", path)
    assert f"Checked {len(phases)} seeds" in verdict
    played = sum(phase["after"] is not None for phase in phases)
    replayed = re.search("replayed ([0-9]+)", verdict)
    assert int(replayed[1] if replayed else 0) == (
        0 if has_new_rules(name) else BEFORE_A_SECRET.get(name, played)
    )


def test_old_events_are_told_as_they_were(club, then):
    for name, was in then.items():
        history = club.ask(GM, f"GAME {name}\nHISTORY ALL", to=None).text
        assert story(history) == story(was["history"]) != "", name


@pytest.mark.parametrize("has_own_templates", [True, False])
@pytest.mark.parametrize("game", GAMES)
def test_an_unfinished_campaign_plays_on(club, then, game, has_own_templates):
    club.name = name = f"{game}-late"
    if not has_own_templates:
        shutil.rmtree(club.path / "templates")
    club.judge("resume", name)
    results = [mail for mail in club.play() if "THE DICE" in mail.text]
    assert club.phase != then[name]["show"]["phase"]
    assert len(results) == len(then[name]["seats"]) + 1
    for mail in results:
        assert (OWN_WORDS in mail.text, "'cause'" in mail.text) == (has_own_templates, False)
    if has_own_templates:
        write_letters(club)
        club.play()
        assert "All is in order" in club.judge("verify", name)
        record = club.path / "state" / "archive" / name / "record.json"
        assert "All is in order" in club.judge("verify", record)


def test_an_export_is_imported_and_plays_on(kept, new_club):
    club, facts = new_club(), json.loads((kept / "facts.json").read_text())
    club.name, club.now = "kingmaker-late", datetime.fromisoformat(facts["now"])
    was = facts["campaigns"][club.name]
    assert "Imported and verified" in club.judge("import", kept / "export.db")
    assert club.show()["position"] == was["show"]["position"]
    assert {seat: club.orders(seat) for seat in was["seats"]} == was["orders"]
    club.judge("resume", club.name)
    club.play()
    assert club.phase != was["show"]["phase"]
    assert "All is in order" in club.judge("verify", club.name)


def test_rewording_a_lapse_or_an_ending_fails_no_replay(club, then, monkeypatch):
    (club.path / "templates" / "alto-peru" / "causes.toml").write_text('not_the_winner = "Alas."')
    monkeypatch.setattr(
        "judge.games.kingmaker.reckoning.Outcome", lambda winners, _: Outcome(winners, "reworded")
    )
    for name in ("alto-peru-over", "kingmaker-over"):
        assert club.judge("verify", name) == then[name]["verify"]
        record = club.path / "state" / "archive" / name / "record.json"
        assert club.judge("verify", record) == then[name]["verify"]

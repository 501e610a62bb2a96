"""A club's own scenario for one of the games."""

import re

import pytest

from judge.games import game_names

ISLE = '[areas.Man]\nborders = []\n[places.Peel]\narea = "Man"\nkind = "port"\n'


@pytest.fixture
def edited(club, tmp_path):
    """A game's scenario in a file, with the first match of a pattern replaced, or every one."""

    def edit(game, pattern, new, count=1):
        text, found = re.subn(pattern, new, club.judge("scenario", "export", game), count=count)
        assert found
        (tmp_path / "ours").write_text(text)
        return tmp_path / "ours"

    return edit


@pytest.mark.parametrize("name", game_names())
def test_an_exported_scenario_passes_the_check(club, tmp_path, name):
    club.judge("scenario", "export", name, "--out", tmp_path / "ours")
    verdict = club.judge("scenario", "check", name, tmp_path / "ours")
    assert "is a sound scenario" in verdict
    assert "Warning" not in verdict
    assert "exists already" in club.judge(
        "scenario", "export", name, "--out", tmp_path / "ours", code=1
    )


@pytest.mark.parametrize(
    ("game", "old", "new", "fault"),
    [
        ("heptarchy", r'armies = \["Flanders', 'armies = ["Irish Sea', "cannot go there"),
        ("heptarchy", r'armies = \["Flanders', 'armies = ["Flandres', 'Did you mean "Flanders"?'),
        ("heptarchy", r"\[sea\.", "[coast.Atlantis]\n\n[sea.", "Atlantis cannot be reached"),
        ("heptarchy", r'\."Peak District"\]', ".Peak District]", '[inland."Peak District"]'),
        ("kingmaker", r"\[places\.", ISLE + "[places.", "Man cannot be reached"),
        ("kingmaker", r"lat = 54\.97", "lat = 549.7", "places.Newcastle.lat is 549.7, but"),
    ],
)
def test_the_check_names_a_faulty_map(club, edited, game, old, new, fault):
    assert fault in club.judge("scenario", "check", game, edited(game, old, new), code=1)


@pytest.mark.parametrize(
    ("game", "old", "new", "count", "why"),
    [
        ("diplomacy", '"europe"', '"europa"', 1, 'no geometry "europa". Did you mean "europe"?'),
        ("diplomacy", "Burgundy", "Dijon", 0, "no outline for Dijon"),
        ("kingmaker", '"england-and-wales"', '"wales"', 1, 'no geometry "wales"'),
        ("kingmaker", r"lat = 54\.97\n", "", 1, "no lat and lon for Newcastle"),
        ("kingmaker", r"lat = 54\.97", "lat = 5.497", 1, "lat and lon put Newcastle outside "),
        ("napoleonic", r"lat = [0-9.]+", "lat = 5", 1, "off the map"),
    ],
)
def test_the_check_says_why_a_map_will_be_a_diagram(club, edited, game, old, new, count, why):
    verdict = club.judge("scenario", "check", game, edited(game, old, new, count))
    assert "Warning: The map will be a plain diagram, because" in verdict
    assert why in verdict


def test_a_new_campaign_starts_with_the_same_warning(club, edited):
    path = edited("kingmaker", r"lat = 54\.97\n", "")
    assert "no lat and lon for Newcastle" in club.judge(
        "new", "roses", "--game", "kingmaker", "--scenario", path
    )
    assert "roses (kingmaker): waiting" in club.judge("list")


def test_a_scenario_that_names_no_geometry_has_asked_for_a_diagram(club, edited):
    path = edited("kingmaker", r"(?m)^geometry = .*", "")
    assert "Warning" not in club.judge("scenario", "check", "kingmaker", path)

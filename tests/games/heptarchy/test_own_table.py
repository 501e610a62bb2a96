"""Another club's board, with another game on the table."""

import pytest

from judge.errors import Refusal
from judge.games.heptarchy import GAME
from judge.rules.snapshots import dump_state, load_state, upgraded
from tests.club import GM
from tests.games.cases import Table

TOWNS = [f"{first}{second}by" for first in "BCDFGHKLM" for second in "ao"][:17]
SEATS = ("Kent", "Essex")
HORDES = 'tabletop_game = "Hordes of the Things"\nside_points = 24\nsupport_points = 6\n'


def board(top=""):
    """Seventeen cities in a row, with each border given from one end."""
    lines = [f'{top}title = "Bretwalda"', "first_year = 800"]
    lines += ['powers.Kent.units = ["A Baby", "A Caby"]', 'powers.Essex.units = ["A Boby"]']
    for town, following in zip(TOWNS, [*TOWNS[1:], None], strict=True):
        lines.append(f"inland.{town} = {{ city = true, armies = {[following] * bool(following)} }}")
    return "\n".join(lines)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (path := tmp_path / "board.toml").write_text(text)
        return str(path)

    return save


@pytest.mark.parametrize(
    ("top", "options"),
    [
        (HORDES, {}),
        ("", {"tabletop_game": "Hordes of the Things", "side_points": 24, "support_points": 6}),
        (HORDES.replace("24", "12"), {"side_points": 24}),
    ],
)
def test_the_game_on_the_table_and_its_points_come_from_the_options_or_the_board(
    saved, top, options
):
    """ "I ran a very fun 9 player campaign using Hordes of the Things for tactical battles.\""""
    t = Table("heptarchy", scenario=saved(board(top)), options=options)
    (support,) = t.check("Kent", "A Caby S A Baby - Boby").sheet
    assert "6 more points" in support.meaning
    t.play(Kent="A Baby - Boby\nA Caby S A Baby - Boby")
    (clash,) = t.state.clashes
    assert (clash.attacker.points, clash.defender.points) == (30, 24)
    for text in (t.story, t.page("briefing", "Essex")):
        assert "30 points (24, plus 6" in text
    for page in ("briefing", "guide"):
        assert "Hordes of the Things" in t.page(page, "Essex")
        assert "Saga" not in t.page(page, "Essex")


@pytest.mark.parametrize(
    ("top", "options", "needed"),
    [
        ("", {}, 9),
        ("victory_centres = 11\n", {}, 11),
        ("victory_cities = 12\n", {}, 12),
        ("victory_cities = 12\n", {"victory_cities": 10}, 10),
    ],
)
def test_the_victory_figure_is_the_boards_unless_the_gm_sets_it(saved, top, options, needed):
    def winter(cities):
        position = {"phase": "F800M", "centres": {"Kent": TOWNS[-cities + 2 :], "Essex": ["Boby"]}}
        return Table("heptarchy", position, scenario=saved(board(top)), options=options)

    assert f"with {needed} cities wins" in winter(needed).page("guide", "Kent")
    assert winter(needed).play().outcome.winners == ("Kent",)
    assert winter(needed - 1).play().outcome is None


def test_an_unreachable_victory_figure_is_refused_in_a_board_an_option_and_a_later_change(
    saxons, saved
):
    with pytest.raises(Refusal, match="victory_cities is more than the board's 17"):
        GAME.load_scenario(board("victory_cities = 19\n"))
    new = ["new", "ours", "--game=heptarchy", f"--scenario={saved(board())}"]
    assert "only 17" in saxons.judge(*new, "--option=victory_cities=19", code=1)
    assert "only 38" in saxons.ask(GM, "SET victory_cities 39").text


@pytest.mark.parametrize(
    ("option", "title"), [([], "Bretwalda"), (["--option=title=Kings"], "Kings")]
)
def test_the_mail_bears_the_campaigns_own_title_and_the_rules_list_what_is_in_force(
    club, saved, option, title
):
    players = [f"--player={seat}={seat.lower()}@example.test" for seat in SEATS]
    new = ["new", "saxons", "--game=heptarchy", f"--scenario={saved(board(HORDES))}"]
    club.judge(*new, "--option=maps=no", *option, *players)
    welcomes = club.run()
    assert all(f"Welcome to {title}" in mail.subject for mail in welcomes)
    assert "Hordes of the Things" in club.ask("Kent", "RULES").text


@pytest.mark.parametrize(("text", "needed"), [(board(), 9), (None, 19)])
def test_a_running_campaign_keeps_nineteen_to_win_only_where_that_can_be_reached(text, needed):
    shipped = GAME.scenarios["heptarchy-iv"].read_text("utf-8")
    stored = text or shipped.replace("victory_centres = 19", "")
    scenario = GAME.load_scenario(upgraded(GAME, "scenario", 1, stored))
    snapshot = dump_state(
        GAME, GAME.setup(scenario, (), GAME.options_type(victory_cities=0), None)[0]
    )
    snapshot["state"]["options"]["victory_cities"], snapshot["version"] = 19, 1
    assert load_state(GAME, scenario, snapshot).victory_cities == needed

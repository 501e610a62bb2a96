from collections import Counter

import pytest
from msgspec.structs import replace

from tests.games.cases import Table
from tests.reports.maps.checks import assert_legible

WIN = "BATTLE 1 WINNER Royalists\nLOSSES Royalists 0 Patriots 6"


def test_tokens_and_demoralisation_are_shown_as_pieces_and_as_numbers():
    scene = Table("alto-peru").play(Royalists=f"{WIN}\nACTION TAKE").scene
    assert_legible(scene)
    assert Counter(place.side for place in scene.places) == {"Royalists": 3, None: 1, "Patriots": 2}
    shown = {label.text: label.at for label in scene.labels}
    assert "Battle 1 won by the Royalists. Losses: Royalists 0, Patriots 6" in shown
    assert {"Royalists: 3", "Uncontrolled: 1", "Royalists: 0"} <= shown.keys()
    assert [marker.at[0] for marker in scene.counters if marker.side == "Patriots"] == [
        shown["2"][0]
    ]


@pytest.mark.parametrize(
    ("deed", "roll", "kind", "boxes"),
    [("FORCE", 4, "move", [2, 1]), ("SEIZE", 3, "failed", [2, 0]), ("TAKE", 1, "move", [1, 0])],
)
def test_an_action_is_an_arrow_from_where_the_token_was(deed, roll, kind, boxes):
    table = Table("alto-peru", dice=[roll] * 5).play(Royalists=f"{WIN}\nACTION {deed}")
    (arrow,) = table.scene.arrows
    assert (arrow.kind, arrow.side) == (kind, "Royalists")
    assert [point[0] // 400 for point in (arrow.path[0], arrow.path[-1])] == boxes


def test_the_largest_scenario_fits_the_board():
    table = Table("alto-peru")
    text = table.game.scenarios["alto-peru"].read_text("utf-8").replace(" = 2\n", " = 20\n")
    position = {
        "tokens": {"Royalists": 60, "Patriots": 0},
        "demoralisation": {"Royalists": 0, "Patriots": 99},
    }
    state = replace(table.state, scenario=table.game.load_scenario(text))
    scene = table.game.picture(table.game.view(table.game.amend(state, position), None), [])
    assert len(assert_legible(scene).places) == 60
    assert "Patriots: 99" in {label.text for label in scene.labels}

"""A change of rules needs a new `rules_version`.

When a digest differs, raise the game's `rules_version` and add a line for it. Change a line only
if just the caretaker's choices have changed, which the stored campaigns' replays will bear out.
"""

import pytest

from judge.games import find_game, game_names
from tests.releases.digests import digest

DIGESTS = {
    ("alto-peru", 1): "f7d0c664c83e205dbe495099",
    ("club", 1): "66925e1abba3f45950ba421a",
    ("club", 2): "66925e1abba3f45950ba421a",
    ("diplomacy", 1): "5f5da04f0299937e5db4e1e6",
    ("dragon-king", 1): "2594fbdeedcd343921ee5e85",
    ("dragon-king", 2): "913db0497dd12952c1f1ec89",
    ("heptarchy", 1): "8852fd94f923dfecf0846a9d",
    ("heptarchy", 2): "1d4e674b5d56c4ec3c720651",
    ("kingmaker", 1): "2e7dad3bceeb1b45f56609c2",
    ("napoleonic", 1): "8ebae7ea78c9e63ab58412c0",
    ("napoleonic", 2): "852b5193af0c16458d0aa4ae",
}


@pytest.mark.parametrize("name", game_names())
def test_whole_games_go_as_they_did_under_this_rules_version(name):
    assert digest(name) == DIGESTS[name, find_game(name).rules_version]

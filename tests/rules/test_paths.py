"""The two searches, and how they break ties."""

from operator import itemgetter

import pytest

from judge.errors import Refusal
from judge.rules.borders import check_reachable
from judge.rules.paths import cheapest_first, nearest_first, rings, steps_from, steps_from_any

ONWARD = {"a": "cb", "b": "ad", "c": "ad", "d": "bce", "e": "d", "z": ""}.__getitem__


def test_of_equal_paths_the_one_by_the_neighbour_listed_first_is_taken():
    assert " ".join(map("".join, nearest_first("a", ONWARD))) == "a ac ab acd acde"


def test_steps_are_counted_from_the_nearest_start():
    assert steps_from("z", ONWARD) == {"z": 0}
    assert steps_from_any("ae", ONWARD) == {"a": 0, "e": 0, "b": 1, "c": 1, "d": 1}
    assert steps_from_any("", ONWARD) == {}


def test_a_barred_place_is_neither_entered_nor_started_from():
    assert list(rings("ae", ONWARD, barred="ce")) == [{"a": ""}, {"b": "a"}, {"d": "b"}]


def test_the_cheapest_way_may_be_longer_and_the_rest_of_the_tuple_breaks_ties():
    tolls = {"a": {"d": 5, "c": 1, "b": 1}, "b": {"d": 1}, "c": {"d": 1}, "d": {"a": 1}}

    def onward(way):
        cost, path, end = way
        return [(cost + toll, path + place, place) for place, toll in tolls[end].items()]

    ways = cheapest_first((0, "a", "a"), onward, itemgetter(2))
    assert [way[:2] for way in ways] == [(0, "a"), (1, "ab"), (1, "ac"), (2, "abd")]


def test_of_two_equal_pieces_of_a_map_the_one_listed_first_is_the_mainland():
    with pytest.raises(Refusal, match=r"^b and c cannot be reached"):
        check_reachable({"a": "d", "b": "c", "c": "b", "d": "a"})

"""The hex map."""

import math
from collections import Counter

from tests.games.dragon_king.invariants import BOARD
from tests.games.dragon_king.positions import War, battle, fleet


def hex_at(scene, point):
    centres = [[sum(axis) / 6 for axis in zip(*r.shape[0], strict=True)] for r in scene.regions]
    return min(zip(BOARD.terrain, centres, strict=True), key=lambda h: math.dist(h[1], point))[0]


def test_the_board_has_every_hex_river_road_and_place():
    scene = War().scene
    assert [label.text for label in scene.labels if label.style == "reference"] == [*BOARD.terrain]
    lines = Counter(line.kind for line in scene.lines)
    assert (lines["river"], lines["ridge"]) == (len(BOARD.rivers), len(BOARD.hexsides))
    assert 2 * lines["road"] == sum(map(len, BOARD.roads.values()))
    places = {hex_at(scene, p.at): (p.icon, p.side) for p in scene.places if p.icon != "bridge"}
    assert places.keys() == BOARD.cities.keys() | BOARD.henges.keys()
    assert (places["C3"], places["J4"]) == (("capital", "Elves"), ("port", None))


def test_a_river_is_drawn_on_the_side_that_its_two_hexes_share():
    scene = War().scene
    corners = dict(zip(BOARD.terrain, (region.shape[0] for region in scene.regions), strict=True))
    drawn = {
        frozenset(
            at
            for at, ring in corners.items()
            if all(min(math.dist(end, corner) for corner in ring) < 1 for end in line.path)
        )
        for line in scene.lines
        if line.kind == "river"
    }
    assert drawn == BOARD.rivers


def test_forces_and_their_paths_are_in_their_hexes():
    war = War(
        "Elves Red C3: 2 Heavy Foot",
        "Elves Blue G7 F1: Scouts",
        "Orcs loose C14: Hordes",
        fleets={"F1": fleet("G7")},
    )
    scene = war.play(Elves="MOVE Red TO Yew\nSAIL F1 G8").scene
    counters = {(hex_at(scene, counter.at), counter.text) for counter in scene.counters}
    assert counters == {("C6", "R:8"), ("C14", "1"), ("G8", "F1 + B:2")}
    paths = [(arrow.kind, [hex_at(scene, point) for point in arrow.path]) for arrow in scene.arrows]
    assert paths == [("move", ["C3", "C4", "C5", "C6"]), ("transport", ["G7", "G8"])]


def test_a_battle_shows_its_attack_and_then_its_retreat():
    war = battle("Scouts", "Scouts")
    assert [each.kind for each in (*war.scene.arrows, *war.scene.marks)] == [
        "attack",
        "battle",
    ]
    assert [arrow.kind for arrow in war.report("Elves").scene.arrows] == ["retreat"]

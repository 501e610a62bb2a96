"""Decides where everything stands, so that no counter, symbol or label hides another."""

import math
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from judge.reports.maps.arrows import course
from judge.reports.maps.lettering import Lettered, letter
from judge.reports.maps.palette import Liveries
from judge.reports.maps.pieces import Sprite, counter_sprite, mark_sprite, place_sprite
from judge.reports.maps.room import Box, Room, interior
from judge.reports.maps.stacks import Placed, Stack, stand
from judge.rules.maps.scene import WIDTH, Arrow, Label, Path, Point, Scene

_MARGIN = 8
_CLOSE = 40
_NEIGHBOURS = 300


class Layout(Struct, frozen=True):
    places: Sequence[Placed]
    pieces: Sequence[Placed]
    """Counters and marks."""
    arrows: Sequence[tuple[Arrow, Path]]
    labels: Sequence[Lettered]

    @property
    def smallest_type(self) -> float:
        sizes = [each.setting.type.size for each in self.labels]
        return min([math.inf, *sizes, *(each.sprite.type_size for each in self.pieces)])

    def seen_through(self, window: Box) -> "Layout":
        """Half a name would only puzzle."""
        places, pieces = (
            [each for each in some if window.meets(each.box)] for some in (self.places, self.pieces)
        )
        labels = [each for each in self.labels if window.holds(each.box)]
        return Layout(places, pieces, self.arrows, labels)


def lay_out(scene: Scene, worn: Liveries) -> Layout:
    frame = Box(0, 0, WIDTH, scene.height).grown(-_MARGIN)
    room, under_arrows = Room(frame), Room(frame)
    places = []
    for place in scene.places:
        sprite = place_sprite(place, worn[place.side])
        places.append(Placed(sprite, Box.around(place.at, sprite.width, sprite.height), place.at))
        room.take(places[-1].box)
    pieces = [piece for stack in _stacks(scene, worn) for piece in stand(stack, room)]

    def around(at: Point) -> list[Box]:
        return [s.box for s in (*places, *pieces) if s.wanted == at or s.box.distance(at) < _CLOSE]

    arrows = [(a, course(a.path, around(a.path[0]), around(a.path[-1]))) for a in scene.arrows]
    for _, points in arrows:
        for point in points[::2]:
            under_arrows.take(Box.around(point, 6, 6))
    labels = []
    for label in sorted(scene.labels, key=lambda label: _turn(label, pieces)):
        if lettered := letter(label, room, under_arrows):
            room.take(lettered.box)
            labels.append(lettered)
    return Layout(places, pieces, arrows, labels)


def _stacks(scene: Scene, worn: Liveries) -> list[Stack]:
    """Those with the least room of their own go first."""
    sprites: dict[Point, list[Sprite]] = defaultdict(list)
    for counter in scene.counters:
        sprites[counter.at].append(counter_sprite(counter, worn[counter.side]))
    for mark in scene.marks:
        sprites[mark.at].append(mark_sprite(mark.kind).scaled(mark.scale))
    counters = {counter.at: counter for counter in scene.counters}
    stacks = []
    for at, pile in sprites.items():
        last = counters.get(at)
        within, home = (last.within, last.home or at) if last else ((), at)
        others = (place.at for place in scene.places if last and not within)
        rivals = tuple(each for each in others if 0 < math.dist(each, home) < _NEIGHBOURS)
        stacks.append(Stack(at, pile, within, home, rivals))
    return sorted(stacks, key=lambda each: (each.elbow_room, each.width))


def _turn(label: Label, pieces: Sequence[Placed]) -> tuple[bool, float, int]:
    """Labels with the least choice go first: in the smallest region, or the thickest crowd."""
    is_fixed = label.within or label.style == "reference"
    crowd = 0 if is_fixed else sum(each.box.distance(label.at) < _CLOSE for each in pieces)
    return label.style == "reference", interior(label.within).area, -crowd

"""Decides where everything stands, so that no counter, symbol or label hides another."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from statistics import fmean

from msgspec import Struct

from judge.reports.maps.arrows import course
from judge.reports.maps.lettering import Lettered, letter
from judge.reports.maps.palette import Liveries
from judge.reports.maps.pieces import Sprite, counter_sprite, mark_sprite, place_sprite
from judge.reports.maps.room import Box, Room, interior, offsets
from judge.rules.maps.scene import WIDTH, Arrow, Label, Path, Point, Scene, Shape

_MARGIN = 8
_CLOSE = 40
_ROW_WIDTH = 106
_WHOLLY_OUTSIDE = 120
"""What it costs a counter to leave its region, in units of distance from its point."""


class Placed(Struct, frozen=True):
    sprite: Sprite
    box: Box
    wanted: Point
    in_region: bool = False


class Layout(Struct, frozen=True):
    places: Sequence[Placed]
    pieces: Sequence[Placed]
    """Counters and marks."""
    arrows: Sequence[tuple[Arrow, Path]]
    labels: Sequence[Lettered]


def lay_out(scene: Scene, worn: Liveries) -> Layout:
    frame = Box(0, 0, WIDTH, scene.height).grown(-_MARGIN)
    room, under_arrows = Room(frame), Room(frame)
    places = []
    for place in scene.places:
        sprite = place_sprite(place, worn[place.side])
        places.append(Placed(sprite, Box.around(place.at, sprite.width, sprite.height), place.at))
        room.take(places[-1].box)
    stacks: dict[Point, list[Sprite]] = defaultdict(list)
    for counter in scene.counters:
        stacks[counter.at].append(counter_sprite(counter, worn[counter.side]))
    for mark in scene.marks:
        stacks[mark.at].append(mark_sprite(mark.kind).scaled(mark.scale))
    regions = {counter.at: counter.within for counter in scene.counters}
    pieces = [
        piece
        for at, stack in sorted(stacks.items(), key=lambda item: _width(item[1]))
        for piece in _stack(at, stack, regions.get(at, ()), room)
    ]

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


def _stack(at: Point, sprites: Sequence[Sprite], within: Shape, room: Room) -> list[Placed]:
    """Pieces that share a point stand together in rows, in the best room that holds them."""
    region = interior(within) if within else None
    widest = max(_ROW_WIDTH, math.sqrt(2 * sum(each.width * each.height for each in sprites)))
    shapes = dict.fromkeys(_in_rows(sprites, width) for width in (widest, 0.8 * widest))
    best, least = [_shifted(box, *at) for box in next(iter(shapes))], math.inf
    for (length, across, down), shape in product(offsets(), shapes):
        if length >= least:
            break
        boxes = [_shifted(box, round(at[0] + across), round(at[1] + down)) for box in shape]
        if all(map(room.is_free, boxes)):
            outside = fmean(map(region.share_outside, boxes)) if region else 0
            if (cost := length + outside * _WHOLLY_OUTSIDE) < least:
                best, least = boxes, cost
    for box in best:
        room.take(box)
    return [
        Placed(sprite, box, at, region is not None and region.share_outside(box) < 0.8)
        for sprite, box in zip(sprites, best, strict=True)
    ]


def _in_rows(sprites: Sequence[Sprite], widest: float) -> tuple[Box, ...]:
    rows: list[list[Sprite]] = [[]]
    for sprite in sprites:
        if rows[-1] and _width([*rows[-1], sprite]) > widest:
            rows.append([])
        rows[-1].append(sprite)
    heights = [max(sprite.height for sprite in row) for row in rows]
    boxes = []
    top = -sum(heights) / 2
    for row, height in zip(rows, heights, strict=True):
        left = -_width(row) / 2
        for sprite in row:
            boxes.append(Box(left, top, left + sprite.width, top + height))
            left += sprite.width
        top += height
    return tuple(boxes)


def _shifted(box: Box, x: float, y: float) -> Box:
    return Box(box.left + x, box.top + y, box.right + x, box.bottom + y)


def _width(row: Sequence[Sprite]) -> float:
    return sum(sprite.width for sprite in row)


def _turn(label: Label, pieces: Sequence[Placed]) -> tuple[bool, float, int]:
    """Labels with the least choice go first: in the smallest region, or the thickest crowd."""
    twice_the_area = math.fsum(
        x1 * y2 - x2 * y1
        for ring in label.within
        for (x1, y1), (x2, y2) in zip(ring, ring[1:] + ring[:1], strict=True)
    )
    crowd = 0 if label.within else sum(each.box.distance(label.at) < _CLOSE for each in pieces)
    return label.style == "reference", abs(twice_the_area), -crowd

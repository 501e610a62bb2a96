"""Finds room for the counters and marks that share a point."""

import math
from collections.abc import Sequence
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from judge.reports.maps.pieces import Sprite
from judge.reports.maps.room import Box, Room, interior, offsets
from judge.rules.maps.scene import Point, Shape

_ROW_WIDTH = 106
_WHOLLY_OUTSIDE = 120
"""What it costs a counter to leave its region, in units of distance from its point."""
_SHRINKINGS = (1, 0.85, 0.7, 0.55)


class Placed(Struct, frozen=True):
    sprite: Sprite
    box: Box
    wanted: Point
    in_region: bool = False


class Stack(Struct, frozen=True):
    at: Point
    sprites: Sequence[Sprite]
    within: Shape
    home: Point
    rivals: Sequence[Point]
    """The places to which it must not seem to belong."""

    @property
    def width(self) -> float:
        return _width(self.sprites)

    @property
    def elbow_room(self) -> float:
        gap = min((math.dist(self.home, rival) for rival in self.rivals), default=math.inf)
        return gap / self.width

    def is_at_home(self, box: Box) -> bool:
        centre = box.centre
        distance = math.dist(centre, self.home)
        return all(distance < math.dist(centre, rival) for rival in self.rivals)


def stand(stack: Stack, room: Room) -> list[Placed]:
    """Together if they can be, and else one by one, as large as there is room for at home."""
    if found := _together(stack, room):
        return found
    placed = []
    for sprite in stack.sprites:
        alone = (replace(stack, sprites=[sprite.scaled(size)]) for size in _SHRINKINGS)
        anywhere = replace(stack, sprites=[sprite], rivals=())
        best = next(filter(None, (_together(each, room) for each in (*alone, anywhere))), None)
        on_its_point = Box.around(stack.at, sprite.width, sprite.height)
        placed += best or [Placed(sprite, on_its_point, stack.at)]
    return placed


def _together(stack: Stack, room: Room) -> list[Placed]:
    """In rows, in the best room that holds them."""
    at, sprites = stack.at, stack.sprites
    region = interior(stack.within) if stack.within else None
    widest = max(_ROW_WIDTH, math.sqrt(2 * sum(each.width * each.height for each in sprites)))
    shapes = dict.fromkeys(_in_rows(sprites, width) for width in (widest, 0.8 * widest))
    best, least = [], math.inf
    for (length, across, down), shape in product(offsets(), shapes):
        if length >= least:
            break
        x, y = round(at[0] + across), round(at[1] + down)
        boxes = [Box(left + x, top + y, right + x, foot + y) for left, top, right, foot in shape]
        if all(map(room.is_free, boxes)) and all(map(stack.is_at_home, boxes)):
            outside = sum(map(region.share_outside, boxes)) / len(boxes) if region else 0
            if (cost := length + outside * _WHOLLY_OUTSIDE) < least:
                best, least = boxes, cost
    for box in best:
        room.take(box)
    return [
        Placed(sprite, box, at, region is not None and region.share_outside(box) < 0.8)
        for sprite, box in zip(sprites, best, strict=False)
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


def _width(row: Sequence[Sprite]) -> float:
    return sum(sprite.width for sprite in row)

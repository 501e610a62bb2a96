"""Chooses the parts of a map that matter to one seat, to be enlarged for a phone."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.reports.maps.layout import Layout
from judge.reports.maps.room import Box
from judge.rules.maps.scene import WIDTH, Point, Scene

PHONE_WIDTH = 366
"""In pixels: 390, less a mail's margins."""
SMALLEST_NAME = 11
MOST_FRONTS = 2
_WIDEST = 540
_ZOOM = 0.89
"""Fronts come in a few widths, so that they share what has been rendered at each."""
_TALLEST = 1.35
_BORDER = 70
"""What the seat has is kept this far from the edge, so that its neighbours show."""
_IN_CONTACT = 130

_Weighted = tuple[Point, int]


class Front(NamedTuple):
    scene: Scene
    window: Box
    layout: Layout

    @property
    def smallest_name(self) -> float:
        """In pixels, on a phone."""
        return self.layout.smallest_type * PHONE_WIDTH / (self.window.right - self.window.left)


def fronts(scene: Scene, layout: Layout, seat: str) -> Iterator[Front]:
    """The busiest first. A map that is legible as a whole needs none."""
    if Front(scene, Box(0, 0, WIDTH, scene.height), layout).smallest_name >= SMALLEST_NAME:
        return
    left = _stakes(scene, seat)
    for number in range(MOST_FRONTS):
        # Places alone are not worth a second picture.
        if not any(weight > number for _, weight in left):
            return
        yield (front := _legible_front(scene, layout, left))
        left = [
            (at, weight) for at, weight in left if front.window.grown(-_BORDER / 2).distance(at)
        ]


def _stakes(scene: Scene, seat: str) -> list[_Weighted]:
    own = [each for each in scene.counters if (each.seat or each.side) == seat]
    sides = {each.side for each in own}
    foes = [each.at for each in scene.counters if each.side not in (None, *sides)]
    marks = [each.at for each in scene.marks]

    def weight(at: Point) -> int:
        is_near = (any(math.dist(at, x) < _IN_CONTACT for x in near) for near in (foes, marks))
        return 4 + 4 * sum(is_near)

    return [
        *((each.at, weight(each.at)) for each in own),
        *((each.path[-1], 1) for each in scene.arrows if each.side == seat),
        *((each.at, 1) for each in scene.places if each.side == seat),
    ]


def _legible_front(scene: Scene, layout: Layout, stakes: Sequence[_Weighted]) -> Front:
    width = _WIDEST
    while True:
        window = _window(scene, stakes, width)
        front = Front(scene, window, layout.seen_through(window))
        if front.smallest_name >= SMALLEST_NAME:
            return front
        width = math.floor(width * _ZOOM)


def _window(scene: Scene, stakes: Sequence[_Weighted], width: float) -> Box:
    """Around as much of the stakes as it can hold."""
    across, down = max(width - 2 * _BORDER, 0), max(width * _TALLEST - 2 * _BORDER, 0)
    corners = {(a[0], b[1]) for a, _ in stakes for b, _ in stakes}
    choices = (
        [
            ((x, y), n)
            for (x, y), n in stakes
            if left <= x <= left + across and top <= y <= top + down
        ]
        for left, top in sorted(corners)
    )
    held = max(choices, key=lambda some: sum(weight for _, weight in some))
    xs, ys = ([at[axis] for at, _ in held] for axis in (0, 1))
    height = min(max(max(ys) - min(ys) + 4 * _BORDER, width), width * _TALLEST, scene.height)
    left = min(max((min(xs) + max(xs) - width) / 2, 0), WIDTH - width)
    top = min(max((min(ys) + max(ys) - height) / 2, 0), scene.height - height)
    return Box(left, top, left + width, top + height)

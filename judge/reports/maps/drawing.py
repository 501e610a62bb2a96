"""A scene as SVG, for browsers, and as PNG, for mail."""

import math
from collections.abc import Iterator
from functools import cached_property
from io import BytesIO
from itertools import groupby

from PIL import Image

from judge.reports.maps import margins
from judge.reports.maps.arrows import arrow_stamp
from judge.reports.maps.fronts import PHONE_WIDTH, Front, fronts
from judge.reports.maps.ground import ground
from judge.reports.maps.layout import Layout, lay_out
from judge.reports.maps.markup import element, moved, trace, words
from judge.reports.maps.packing import Packer
from judge.reports.maps.palette import INK, PAPER, liveries
from judge.reports.maps.room import Box, bounds
from judge.reports.maps.stamps import Stamp, bar, canvas, press
from judge.reports.maps.tiles import Ground
from judge.reports.maps.typeface import embedded_fonts, printable
from judge.rules.maps.scene import WIDTH, Point, Scene

MOST_BYTES = 400_000
_FRONT_WIDTH = 2 * PHONE_WIDTH
"""Two dots for each of a phone's pixels."""
_ADRIFT = 14
"""A stack that is further than this from its point is tied to it."""


def svg(scene: Scene) -> str:
    """A document that needs nothing else: the fonts are inside it."""
    return Drawing(scene).svg()


def png(scene: Scene, most_bytes: int = MOST_BYTES) -> bytes:
    """`WIDTH` pixels wide, or as much narrower as it takes to stay under `most_bytes`.

    On a club's own picture, which may be a photograph, it is a JPEG instead.
    """
    return Drawing(scene).for_mail(most_bytes)


class Drawing:
    """A scene that has been laid out, from which any number of pictures can be taken."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._worn = scene, liveries(scene.sides)
        self._layout = lay_out(scene, self._worn)
        self._arrows = [
            arrow_stamp(points, each.kind, self._worn[each.side])
            for each, points in self._layout.arrows
        ]
        self._foot = margins.TITLE_HEIGHT + math.ceil(scene.height)

    def svg(self) -> str:
        scene, (around, height) = self._scene, self._margins()
        on_the_ground = (each.in_place for each in self._on_the_ground(self._layout))
        return element(
            "svg",
            words("title", printable(": ".join(filter(None, (scene.title, scene.subtitle))))),
            embedded_fonts(),
            moved((0, margins.TITLE_HEIGHT), ground(scene, self._worn), *on_the_ground),
            bar(Box(0, self._foot, WIDTH, height), PAPER).in_place,
            *(each.in_place for each in around),
            **canvas(WIDTH, height),
        )

    def for_mail(self, most_bytes: int = MOST_BYTES) -> bytes:
        image = whole = self._whole()
        while len(picture := self._packer.packed(image)) >= most_bytes:
            share = 0.97 * (most_bytes / len(picture)) ** 0.75
            size = int(image.width * share), int(image.height * share)
            image = whole.resize(size, Image.Resampling.LANCZOS)
        return picture

    def png(self) -> bytes:
        """Never a JPEG."""
        if not self._scene.picture:
            return self.for_mail()
        self._whole().save(file := BytesIO(), "PNG")
        return file.getvalue()

    def fronts(self, seat: str) -> list[bytes]:
        """The seat's own, enlarged."""
        found = fronts(self._scene, self._layout, seat)
        return [self._packer.packed(self._close_up(front)) for front in found]

    @cached_property
    def _ground(self) -> Ground:
        return Ground(self._scene, self._worn)

    @cached_property
    def _packer(self) -> Packer:
        return Packer(self._scene, self._worn)

    def _whole(self) -> Image.Image:
        around, height = self._margins()
        paper = self._board((WIDTH, height), self._layout, 1, (0, -margins.TITLE_HEIGHT))
        paper.paste(PAPER, (0, self._foot, WIDTH, height))
        press(paper, around, 1, (0, 0))
        return paper

    def _close_up(self, front: Front) -> Image.Image:
        left, top, right, bottom = front.window
        scale = _FRONT_WIDTH / round(right - left)
        caption, depth = margins.caption(self._scene, self._worn, front.window, _FRONT_WIDTH)
        foot = math.floor((bottom - top) * scale)
        size, corner = (_FRONT_WIDTH, foot + depth), (int(left * scale), int(top * scale))
        paper = self._board(size, front.layout, scale, corner)
        paper.paste(PAPER, (0, foot, *size))
        press(
            paper, [*(each.shifted(0, foot) for each in caption), *margins.frame(*size)], 1, (0, 0)
        )
        return paper

    def _board(
        self, size: tuple[int, int], layout: Layout, scale: float, corner: tuple[int, int]
    ) -> Image.Image:
        paper = Image.new("RGB", size, None)
        self._ground.press(paper, scale, corner)
        press(paper, self._on_the_ground(layout), scale, corner)
        return paper

    def _margins(self) -> tuple[list[Stamp], int]:
        """All that is round the board, and the height of the whole."""
        (legend, depth), foot = margins.legend(self._scene, self._worn), self._foot
        return [
            *margins.title(self._scene),
            *(each.shifted(0, foot) for each in legend),
            bar(Box(0, foot - 2, WIDTH, foot + 1), INK),
            *margins.frame(WIDTH, foot + depth),
        ], foot + depth

    def _on_the_ground(self, layout: Layout) -> list[Stamp]:
        return [
            *_pointers(layout),
            *self._arrows,
            *(each.sprite.stamp(each.box.centre) for each in (*layout.places, *layout.pieces)),
            *(lettered.stamp for lettered in layout.labels),
        ]


def _pointers(layout: Layout) -> Iterator[Stamp]:
    """Counters that keep within a region need none: the region says where they are."""
    for each in layout.labels:
        if each.is_adrift:
            yield _pointer(each.box.nearest(each.label.at), each.label.at, 1.2)
    for at, stack in groupby(layout.pieces, key=lambda piece: piece.wanted):
        nearest = min(stack, key=lambda piece: piece.box.distance(at))
        if not nearest.in_region and nearest.box.distance(at) > _ADRIFT:
            yield _pointer(nearest.box.centre, at, 3)


def _pointer(start: Point, end: Point, width: float) -> Stamp:
    markup = element("path", d=trace([(start, end)]), stroke=INK, stroke_width=width)
    return Stamp(markup, bounds([(start, end)]).grown(width))

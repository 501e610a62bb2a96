"""Prints the ground in tiles. The bare board is rendered once, and so is each region's tint."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import msgspec
from cachetools import LRUCache, cached
from msgspec.structs import replace
from PIL import Image

from judge.reports.maps import ground
from judge.reports.maps.markup import element
from judge.reports.maps.palette import Liveries
from judge.reports.maps.room import Box, bounds
from judge.reports.maps.stamps import Pixels, image_of, lay, pixels_of, printed
from judge.rules.maps.scene import WIDTH, Region, Scene, Terrain

_SIDE = 840
"""In pixels."""
_WIDEST_LINE = 9


class _Board:
    """All of a scene's ground that stays the same whoever holds it."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.boxes = [bounds(region.shape) for region in scene.regions]
        self.layers = lru_cache(maxsize=64)(self._layers)
        self.tinted = lru_cache(maxsize=2048)(self._tinted)

    def _layers(self, box: Box) -> tuple[str, str]:
        """What is under the tints there, and what is over them."""
        scene, near = self._scene, box.grown(_WIDEST_LINE)
        regions = self._regions_in(near)
        lines = [each for each in scene.lines if each.path and near.meets(bounds([each.path]))]
        fills = [ground.fill(scene, region) for region in regions]
        under = _textured(ground.backdrop(scene) + "".join(fills), regions, scene.backdrop)
        return under, ground.lines(regions, lines)

    def _tinted(self, number: int, colour: str) -> str:
        """The region, and as much of later ones as lies on top of it."""
        scene, region = self._scene, self._scene.regions[number]
        later = self._regions_in(self.boxes[number], number + 1)
        clip = element("clipPath", ground.outline(region, clip_rule="evenodd"), id="region")
        on_top = element("g", *(ground.fill(scene, r) for r in later), clip_path="url(#region)")
        markup = ground.fill(scene, region, colour) + (clip + on_top) * bool(later)
        return _textured(markup, [region, *later])

    def _regions_in(self, box: Box, first: int = 0) -> list[Region]:
        pairs = zip(self._scene.regions[first:], self.boxes[first:], strict=True)
        return [region for region, own in pairs if box.meets(own)]


class Ground:
    def __init__(self, scene: Scene, worn: Liveries) -> None:
        bare = Scene(
            title="",
            height=scene.height,
            backdrop=scene.backdrop,
            picture=scene.picture,
            regions=tuple(replace(region, side=None) for region in scene.regions),
            lines=scene.lines,
        )
        self._board = _board(bare)
        self._whole = Box(0, 0, WIDTH, scene.height)
        self._tints = [
            (number, ground.tint(scene, region, worn))
            for number, region in enumerate(scene.regions)
            if region.side and region.shape
        ]

    def press(self, paper: Image.Image, scale: float, corner: tuple[int, int]) -> None:
        """`corner` is the pixel of the whole ground at which the paper starts."""
        (x, y), (*_, width, height) = corner, pixels_of(self._whole, scale)
        columns = range(max(x, 0) // _SIDE * _SIDE, min(x + paper.width, width), _SIDE)
        rows = range(max(y, 0) // _SIDE * _SIDE, min(y + paper.height, height), _SIDE)
        for left, top in product(columns, rows):
            pixels = left, top, min(left + _SIDE, width), min(top + _SIDE, height)
            paper.paste(self._tile(pixels, scale), (left - x, top - y))

    def _tile(self, pixels: Pixels, scale: float) -> Image.Image:
        board, box = self._board, Box(*(edge / scale for edge in pixels))
        tints = tuple(each for each in self._tints if box.meets(board.boxes[each[0]]))
        under, over = board.layers(box)
        key = under, over, pixels, scale, tints
        if (tile := printed.get(key)) is None:
            tile = image_of(under, pixels, scale).convert("RGB")
            for number, colour in tints:
                part = _shared(pixels, pixels_of(board.boxes[number], scale))
                if part[0] < part[2] and part[1] < part[3]:
                    image = image_of(board.tinted(number, colour), part, scale)
                    lay(tile, image, (part[0] - pixels[0], part[1] - pixels[1]))
            lay(tile, image_of(over, pixels, scale), (0, 0))
            printed[key] = tile
        return tile


@cached(LRUCache(8), key=msgspec.msgpack.encode)
def _board(bare: Scene) -> _Board:
    return _Board(bare)


def _textured(markup: str, regions: Sequence[Region], *more: Terrain) -> str:
    return ground.textures([*more, *(region.terrain for region in regions)]) + markup


def _shared(one: Pixels, other: Pixels) -> Pixels:
    left, top, right, bottom = zip(one, other, strict=True)
    return max(left), max(top), min(right), min(bottom)

"""Makes a printed map into a small file."""

from functools import lru_cache
from io import BytesIO
from itertools import product

from PIL import Image

from judge.reports.maps import ground
from judge.reports.maps.palette import (
    BLOOD,
    BROWN_INK,
    GILT,
    INK,
    PAPER,
    SEA,
    SEA_INK,
    YELLOW,
    Liveries,
    mix,
)
from judge.rules.maps.scene import Scene

_COLOURS = 256
_LETTERING = ((INK, PAPER), (SEA_INK, SEA), (BROWN_INK, PAPER), (BLOOD, PAPER), (GILT, INK))
_PURE, _HALF, _QUARTERS, _EIGHTHS = (0, 1), (0.5,), (0.25, 0.75), (0.125, 0.375, 0.625, 0.875)
_BLENDS = (
    (0, _PURE),
    (1, _PURE),
    (0, _HALF + _QUARTERS + _EIGHTHS),
    (1, _HALF),
    (1, _QUARTERS),
    (2, _HALF),
    (1, _EIGHTHS),
    (2, _QUARTERS),
)
"""Which kind of edge gets which blends, the most needed first."""


class Packer:
    """In 256 colours, a map looks the same and takes a third of the space.

    They are chosen from the scene's inks, which is five times as fast as counting its pixels.
    """

    def __init__(self, scene: Scene, worn: Liveries) -> None:
        self._palette = None if scene.picture else _palette(*_edges(scene, worn))

    def packed(self, image: Image.Image) -> bytes:
        """A club's own picture may be a photograph, so that gives a JPEG."""
        file = BytesIO()
        if self._palette is None:
            image.save(file, "JPEG", quality=82, subsampling=0)
        else:
            image = image.quantize(palette=self._palette, dither=Image.Dither.NONE)
            image.save(file, "PNG", compress_level=1)
        return file.getvalue()


_Edges = tuple[tuple[str, str], ...]
"""Pairs of colours that meet."""


def _edges(scene: Scene, worn: Liveries) -> tuple[_Edges, _Edges, _Edges]:
    """Those of the lettering, of the other things that are drawn, and of things that cross."""
    terrains = sorted({scene.backdrop, *(region.terrain for region in scene.regions)})
    tints = sorted({ground.tint(scene, each, worn) for each in scene.regions if each.side})
    surfaces = [*(ground.FILLS[terrain] for terrain in terrains), *tints]
    lines = list(ground.inks(scene))
    drawn = (
        *((each.colour, each.ink) for each in worn.values()),
        *product([INK], surfaces),
        *lines,
        (YELLOW, INK),
        (YELLOW, BLOOD),
        ("#ffffff", INK),
    )
    crossing = (
        *product([PAPER, *(ink for ink, _ in lines)], surfaces),
        *((each.colour, INK) for each in worn.values()),
    )
    return _LETTERING, drawn, crossing


@lru_cache(maxsize=16)
def _palette(*edges: _Edges) -> Image.Image:
    """The inks themselves, and then finer and finer blends of them for as long as there is room."""
    colours = dict.fromkeys(
        mix(one, other, share)
        for kind, shares in _BLENDS
        for one, other in edges[kind]
        for share in shares
    )
    image = Image.new("P", (1, 1))
    image.putpalette(bytes.fromhex("".join(each[1:] for each in [*colours][:_COLOURS])))
    return image

"""A map is printed from stamps: pieces of SVG, each of which is rendered only once at a scale."""

import math
from collections.abc import Iterable
from io import BytesIO
from typing import NamedTuple

import resvg_py
from cachetools import LRUCache
from PIL import Image, PngImagePlugin, TgaImagePlugin

from judge import disk_cache
from judge.reports.maps.markup import element, moved
from judge.reports.maps.room import Box
from judge.reports.maps.typeface import FAMILY, FONT_FILES, fonts_for
from judge.rules.maps.scene import Point

Pixels = tuple[int, int, int, int]
"""Left, top, right and bottom."""

_MOST_PIXELS = 16_000_000
"""Four bytes each. More is no quicker, since the rest come from the disk."""
_RENDERER = f"resvg {resvg_py.__version__}, fonts {[file.stat().st_size for file in FONT_FILES]}"

printed: LRUCache[object, Image.Image] = LRUCache(_MOST_PIXELS, lambda im: im.width * im.height)
"""Whatever has been rendered lately."""

# Larger blocks are handed back to the system, which is slow to give them again.
Image.core.set_block_size(1 << 20)  # type: ignore[attr-defined]


class Stamp(NamedTuple):
    markup: str
    box: Box
    """All of the markup that shows, in its own coordinates."""
    at: Point = (0, 0)
    """Where its origin goes."""

    @property
    def in_place(self) -> str:
        return self.markup if self.at == (0, 0) else moved(self.at, self.markup)

    def shifted(self, across: float, down: float) -> "Stamp":
        return Stamp(self.markup, self.box, (self.at[0] + across, self.at[1] + down))


def bar(box: Box, colour: str) -> Stamp:
    width, height = box.right - box.left, box.bottom - box.top
    markup = element("rect", width=width, height=height, fill=colour)
    return Stamp(markup, Box(0, 0, width, height), box[:2])


def press(paper: Image.Image, stamps: Iterable[Stamp], scale: float, corner: Point) -> None:
    """`corner` is the pixel of the whole picture at which the paper starts."""
    for markup, box, (x, y) in stamps:
        across, down = round(x * scale - corner[0]), round(y * scale - corner[1])
        left, top, right, bottom = pixels = pixels_of(box, scale)
        is_seen = -right < across < paper.width - left and -bottom < down < paper.height - top
        if is_seen and left < right and top < bottom:
            lay(paper, image_of(markup, pixels, scale), (across + left, down + top))


def lay(paper: Image.Image, image: Image.Image, at: tuple[int, int]) -> None:
    paper.paste(image, at, image if image.mode == "RGBA" else None)


def pixels_of(box: Box, scale: float) -> Pixels:
    left, top, right, bottom = box
    return (
        math.floor(left * scale),
        math.floor(top * scale),
        math.ceil(right * scale),
        math.ceil(bottom * scale),
    )


def image_of(markup: str, pixels: Pixels, scale: float) -> Image.Image:
    key = markup, pixels, scale
    if (image := printed.get(key)) is None:
        image = printed[key] = _from_the_cache(_document(markup, pixels, scale))
    return image


def canvas(width: float, height: float, view: Box | None = None) -> dict[str, str | float]:
    """The attributes of an `svg` element."""
    left, top, right, bottom = view or (0, 0, width, height)
    return {
        "xmlns": "http://www.w3.org/2000/svg",
        "width": width,
        "height": height,
        "viewBox": f"{left:.4f} {top:.4f} {right - left:.4f} {bottom - top:.4f}",
        "role": "img",
        "font_family": f"{FAMILY}, sans-serif",
        "stroke_linejoin": "round",
        "stroke_linecap": "round",
    }


def rendered(document: str) -> Image.Image:
    fonts = fonts_for(document)
    png = resvg_py.svg_to_bytes(svg_string=document, skip_system_fonts=True, font_files=fonts)
    return PngImagePlugin.PngImageFile(BytesIO(png))


def _document(markup: str, pixels: Pixels, scale: float) -> str:
    left, top, right, bottom = pixels
    view = Box(*(edge / scale for edge in pixels))
    return element("svg", markup, **canvas(right - left, bottom - top, view))


def _from_the_cache(document: str) -> Image.Image:
    """It is kept as a TGA, which is read four times as fast as a PNG."""
    if kept := disk_cache.read(_RENDERER + document):
        return TgaImagePlugin.TgaImageFile(BytesIO(kept)).copy()
    image = rendered(document)
    image = image.convert("RGB") if image.getchannel("A").getextrema()[0] == 255 else image.copy()
    image.save(file := BytesIO(), "TGA", compression="tga_rle")
    disk_cache.write(_RENDERER + document, file.getvalue())
    return image

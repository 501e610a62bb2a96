"""A scene as SVG, for browsers, and as PNG, for mail."""

import math
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import groupby

import resvg_py
from PIL import Image

from judge.reports.maps import margins
from judge.reports.maps.arrows import arrow
from judge.reports.maps.fronts import PHONE_WIDTH, Front, fronts
from judge.reports.maps.ground import ground, own_picture, surface, textures
from judge.reports.maps.layout import Layout, lay_out
from judge.reports.maps.markup import element, moved, trace, words
from judge.reports.maps.palette import INK, Liveries, liveries
from judge.reports.maps.typeface import FAMILY, FONT_FILES, embedded_fonts, printable
from judge.rules.maps.scene import WIDTH, Scene, rectangle

_ADRIFT = 14
"""A stack that is further than this from its point is tied to it."""


def svg(scene: Scene) -> str:
    """A document that needs nothing else: the fonts are inside it."""
    return _document(scene, for_mail=False)


def png(scene: Scene, most_bytes: int = 400_000) -> bytes:
    """`WIDTH` pixels wide, or as much narrower as it takes to stay under `most_bytes`.

    On a club's own picture, which may be a photograph, it is a JPEG instead.
    """
    document = _document(scene, for_mail=True)
    width = WIDTH
    while len(picture := _packed(scene, rendered(document, width))) >= most_bytes:
        width = int(width * 0.97 * (most_bytes / len(picture)) ** 0.75)
    return picture


def full_png(scene: Scene) -> bytes:
    return rendered(_document(scene, for_mail=True), WIDTH) if scene.picture else png(scene)


def front_pngs(scene: Scene, layout: Layout, seat: str) -> list[bytes]:
    """The seat's own fronts, enlarged, at two dots for each of a phone's pixels."""
    return [_front_png(front) for front in fronts(scene, layout, seat)]


def _front_png(front: Front) -> bytes:
    scene, (left, top, right, bottom), layout = front
    worn, width, foot = liveries(scene.sides), right - left, bottom - top
    caption, height = margins.caption(scene, worn, front.window)
    document = element(
        "svg",
        element("defs", *_textures(scene)),
        moved((-left, -top), *_board(scene, layout, worn)),
        moved((0, foot), caption),
        element("rect", width=width, height=foot + height, fill="none", stroke=INK, stroke_width=4),
        **_canvas(width, foot + height),
    )
    return _packed(scene, rendered(document, 2 * PHONE_WIDTH))


def rendered(document: str, width: int) -> bytes:
    return resvg_py.svg_to_bytes(
        svg_string=document,
        width=width,
        skip_system_fonts=True,
        font_files=[str(file) for file in FONT_FILES],
    )


def _packed(scene: Scene, picture: bytes) -> bytes:
    """In 256 colours, a map looks the same and takes a third of the space."""
    packed = BytesIO()
    with Image.open(BytesIO(picture)) as image:
        if scene.picture:
            image.convert("RGB").save(packed, "JPEG", quality=82, subsampling=0)
        else:
            image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(packed, "PNG")
    return packed.getvalue()


def _document(scene: Scene, *, for_mail: bool) -> str:
    worn = liveries(scene.sides)
    layout = lay_out(scene, worn)
    legend, legend_height = margins.legend(scene, worn)
    foot = margins.TITLE_HEIGHT + math.ceil(scene.height)
    height = foot + legend_height
    fonts = "" if for_mail else embedded_fonts()
    return element(
        "svg",
        words("title", printable(": ".join(filter(None, (scene.title, scene.subtitle))))),
        element("defs", fonts, *_textures(scene)),
        moved((0, margins.TITLE_HEIGHT), *_board(scene, layout, worn)),
        margins.title(scene),
        moved((0, foot), legend),
        element("rect", y=foot - 2, width=WIDTH, height=3, fill=INK),
        element("rect", width=WIDTH, height=height, fill="none", stroke=INK, stroke_width=6),
        **_canvas(WIDTH, height),
    )


def _canvas(width: float, height: float) -> dict[str, str | float]:
    return {
        "xmlns": "http://www.w3.org/2000/svg",
        "width": width,
        "height": height,
        "viewBox": f"0 0 {width:g} {height:g}",
        "role": "img",
        "font_family": f"{FAMILY}, sans-serif",
        "stroke_linejoin": "round",
        "stroke_linecap": "round",
    }


def _textures(scene: Scene) -> Sequence[str]:
    return textures([scene.backdrop, *(region.terrain for region in scene.regions)])


def _board(scene: Scene, layout: Layout, worn: Liveries) -> list[str]:
    return [
        surface(trace(rectangle(0, 0, WIDTH, scene.height + 1), closed=True), scene.backdrop),
        element("g", own_picture(scene), ground(scene, worn)),
        *(lettered.pointer for lettered in layout.labels),
        *_pointers(layout),
        *(arrow(points, each.kind, worn[each.side]) for each, points in layout.arrows),
        *(moved(each.box.centre, each.sprite.markup) for each in (*layout.places, *layout.pieces)),
        *(lettered.markup for lettered in layout.labels),
    ]


def _pointers(layout: Layout) -> Iterator[str]:
    """Counters that keep within a region need none: the region says where they are."""
    for at, stack in groupby(layout.pieces, key=lambda piece: piece.wanted):
        nearest = min(stack, key=lambda piece: piece.box.distance(at))
        if not nearest.in_region and nearest.box.distance(at) > _ADRIFT:
            yield element("path", d=trace([(nearest.box.centre, at)]), stroke=INK, stroke_width=3)

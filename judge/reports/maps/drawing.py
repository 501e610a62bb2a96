"""A scene as SVG, for browsers, and as PNG, for mail."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import groupby

import resvg_py
from msgspec.structs import replace
from PIL import Image

from judge.reports.maps import margins
from judge.reports.maps.arrows import arrow
from judge.reports.maps.fronts import PHONE_WIDTH, Front, fronts
from judge.reports.maps.ground import ground, own_picture, surface, textures
from judge.reports.maps.layout import Layout, lay_out
from judge.reports.maps.markup import element, moved, trace, words
from judge.reports.maps.palette import INK, liveries
from judge.reports.maps.room import Box, Room
from judge.reports.maps.typeface import FAMILY, FONT_FILES, embedded_fonts, printable
from judge.rules.maps.scene import WIDTH, Region, Scene, rectangle

_MANY_REGIONS = 400
_ADRIFT = 14
"""A stack that is further than this from its point is tied to it."""


def svg(scene: Scene) -> str:
    """A document that needs nothing else: the fonts are inside it."""
    return _document(scene, lay_out(scene, liveries(scene.sides)), fonts=embedded_fonts())


def png(scene: Scene, most_bytes: int = 400_000, layout: Layout | None = None) -> bytes:
    """`WIDTH` pixels wide, or as much narrower as it takes to stay under `most_bytes`.

    On a club's own picture, which may be a photograph, it is a JPEG instead.
    """
    layout = layout or lay_out(scene, liveries(scene.sides))
    if (
        len(scene.regions) > _MANY_REGIONS
        and len(picture := _in_layers(scene, layout)) < most_bytes
    ):
        return picture
    document, width = _document(scene, layout), WIDTH
    while len(picture := _packed(scene, rendered(document, width))) >= most_bytes:
        width = int(width * 0.97 * (most_bytes / len(picture)) ** 0.75)
    return picture


def full_png(scene: Scene) -> bytes:
    layout = lay_out(scene, liveries(scene.sides))
    return rendered(_document(scene, layout), WIDTH) if scene.picture else png(scene, layout=layout)


def _in_layers(scene: Scene, layout: Layout) -> bytes:
    """In fog every reader has his own map of a large board, and they share its bare ground."""
    tinted = tuple(region for region in scene.regions if region.side)
    bare = Scene(
        title="",
        subtitle="",
        height=scene.height,
        backdrop=scene.backdrop,
        picture=scene.picture,
        regions=tuple(replace(region, side=None) for region in scene.regions),
        labels=tuple(label for label in scene.labels if label.style == "reference"),
    )
    covered = Room(Box(0, 0, WIDTH, scene.height))
    for region in tinted:
        covered.take(_bounds(region))
    labels = [
        each
        for each in layout.labels
        if each.label.style != "reference" or not covered.is_free(each.box)
    ]
    own = _marked(replace(scene, regions=tinted), replace(layout, labels=labels))
    with Image.open(BytesIO(rendered(_framed(scene, own), WIDTH))) as over:
        whole = Image.new("RGBA", over.size)
        whole.paste(_bare_ground(bare), (0, margins.TITLE_HEIGHT))
        whole.alpha_composite(over)
    return _saved(scene, whole)


@lru_cache(maxsize=1)
def _bare_ground(scene: Scene) -> Image.Image:
    board = _board(scene, lay_out(scene, liveries(())))
    canvas = _canvas(WIDTH, math.ceil(scene.height))
    document = element("svg", element("defs", *_textures(scene)), *board, **canvas)
    return Image.open(BytesIO(rendered(document, WIDTH)))


def _bounds(region: Region) -> Box:
    xs, ys = zip(*(point for ring in region.shape for point in ring), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def front_pngs(scene: Scene, layout: Layout, seat: str) -> list[bytes]:
    """The seat's own fronts, enlarged, at two dots for each of a phone's pixels."""
    return [_front_png(front) for front in fronts(scene, layout, seat)]


def _front_png(front: Front) -> bytes:
    scene, (left, top, right, bottom), layout = front
    worn, width, foot = liveries(scene.sides), right - left, bottom - top
    caption, height = margins.caption(scene, worn, front.window)
    in_view = (each for each in scene.regions if front.window.grown(9).meets(_bounds(each)))
    document = element(
        "svg",
        element("defs", *_textures(scene)),
        moved((-left, -top), *_board(replace(scene, regions=tuple(in_view)), layout)),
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
    with Image.open(BytesIO(picture)) as image:
        return _saved(scene, image)


def _saved(scene: Scene, image: Image.Image) -> bytes:
    """In 256 colours, a map looks the same and takes a third of the space."""
    packed = BytesIO()
    if scene.picture:
        image.convert("RGB").save(packed, "JPEG", quality=82, subsampling=0)
    else:
        image.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(packed, "PNG")
    return packed.getvalue()


def _document(scene: Scene, layout: Layout, fonts: str = "") -> str:
    return _framed(scene, _board(scene, layout), fonts)


def _framed(scene: Scene, board: list[str], fonts: str = "") -> str:
    legend, legend_height = margins.legend(scene, liveries(scene.sides))
    foot = margins.TITLE_HEIGHT + math.ceil(scene.height)
    height = foot + legend_height
    return element(
        "svg",
        words("title", printable(": ".join(filter(None, (scene.title, scene.subtitle))))),
        element("defs", fonts, *_textures(scene)),
        moved((0, margins.TITLE_HEIGHT), *board),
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


def _board(scene: Scene, layout: Layout) -> list[str]:
    backdrop = surface(trace(rectangle(0, 0, WIDTH, scene.height + 1), closed=True), scene.backdrop)
    return [backdrop, own_picture(scene), *_marked(scene, layout)]


def _marked(scene: Scene, layout: Layout) -> list[str]:
    worn = liveries(scene.sides)
    return [
        element("g", ground(scene, worn)),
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

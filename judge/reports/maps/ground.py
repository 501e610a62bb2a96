"""The board itself: terrain, tints, borders, rivers and routes."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from judge.reports.maps.markup import element, trace
from judge.reports.maps.palette import BROWN_INK, INK, LAND, PAPER, SEA, SEA_INK, Liveries, mix
from judge.rules.maps.scene import WIDTH, Line, LineKind, Region, Scene, Shape, Terrain, rectangle


class _Stroke(NamedTuple):
    colour: str
    width: float
    dashes: str | None = None


class _Texture(NamedTuple):
    tile: int
    outline: str
    colour: str
    fill: str = "none"


FILLS: dict[Terrain, str] = {
    "land": LAND,
    "sea": SEA,
    "outside": "#d9d4c5",
    "impassable": "#b9ae98",
    "paper": PAPER,
    "fields": "#e9e3a6",
    "forest": "#b3cc94",
    "hills": "#e3cb98",
    "mountains": "#c6b39c",
    "marsh": "#c5d8bd",
    "desert": "#f6dfa4",
}
_TEXTURES: dict[Terrain, _Texture] = {
    "impassable": _Texture(8, "M-1 9L9-1M-1 1L1-1M7 9L9 7", BROWN_INK),
    "fields": _Texture(32, "M3 5.5h11m-11 4h11M21.5 19v10m4-10v10", "#c2b86a"),
    "forest": _Texture(32, "M8 2l5 11H3ZM24 18l5 11H19Z", "#5e8a4c", "#7da566"),
    "hills": _Texture(36, "M2 12q7-11 14 0M20 30q7-11 14 0", "#a5834a"),
    "mountains": _Texture(40, "M1 17L10 3l9 14M10 3l2 11M21 37l9-14 9 14M30 23l2 11", BROWN_INK),
    "marsh": _Texture(32, "M2 11.5h12m-6.5 0v-6m-2 6l-2-4m6 4l2-4M19 26.5h10", "#5b8a80"),
    "desert": _Texture(16, "M3 4h1.5M11 12h1.5", "#b8934a"),
}
_STROKES: dict[LineKind, tuple[_Stroke, ...]] = {
    "grid": (_Stroke("#a39878", 1),),
    "sea border": (_Stroke("#82adc1", 2),),
    "border": (_Stroke("#8f7b59", 1.8),),
    "frontier": (_Stroke("#c9a977", 9), _Stroke(BROWN_INK, 3, "12 7 0.1 7")),
    "coast": (_Stroke("#47758b", 1.8),),
    "river": (_Stroke("#4a90c0", 4),),
    "ridge": (_Stroke("#4d3d28", 6, "1 7"), _Stroke("#4d3d28", 2.5)),
    "road": (_Stroke(BROWN_INK, 5), _Stroke(PAPER, 2.4)),
    "track": (_Stroke(BROWN_INK, 3, "7 7"),),
    "pass": (_Stroke(INK, 4.5, "0.1 8"),),
    "causeway": (_Stroke("#2f6b5c", 5.5), _Stroke(PAPER, 2.5, "3 7")),
    "ferry": (_Stroke(SEA_INK, 2.5, "9 6 0.1 6"),),
}
"""In the order in which they are drawn."""


def ground(scene: Scene, worn: Liveries) -> str:
    """All of it at once, for a browser. `tiles.py` prints it from the same parts."""
    fills = (fill(scene, r, tint(scene, r, worn) if r.side else None) for r in scene.regions)
    patterns = textures([scene.backdrop, *(region.terrain for region in scene.regions)])
    return "".join([patterns, backdrop(scene), *fills, lines(scene.regions, scene.lines)])


def backdrop(scene: Scene) -> str:
    whole = surface(
        trace(rectangle(0, 0, WIDTH + 1, scene.height + 1), closed=True), scene.backdrop
    )
    if not (scene.picture and scene.picture.data):
        return whole
    source = f"data:image/jpeg;base64,{b64encode(scene.picture.data).decode()}"
    return whole + element(
        "image", href=source, width=WIDTH, height=scene.height, preserveAspectRatio="none"
    )


def tint(scene: Scene, region: Region, worn: Liveries) -> str:
    livery = worn[region.side]
    if scene.picture:
        return livery.colour
    is_plain = region.terrain in ("land", "paper")
    return livery.tint if is_plain else mix(livery.tint, FILLS[region.terrain], 0.5)


def fill(scene: Scene, region: Region, colour: str | None = None) -> str:
    if not scene.picture:
        return surface(_traced(region.shape), region.terrain, colour)
    if colour:
        return outline(region, fill=colour, fill_opacity=0.5)
    # What is outside, or unexplored, must not show through.
    return outline(region, fill=FILLS["outside"]) if region.terrain == "outside" else ""


def outline(region: Region, **attributes: str | float) -> str:
    return element("path", d=_traced(region.shape), **attributes)


def lines(regions: Iterable[Region], others: Iterable[Line]) -> str:
    traced: dict[LineKind, list[str]] = defaultdict(list)
    for region in regions:
        if region.edge:
            traced[region.edge].append(_traced(region.shape))
    for each in others:
        traced[each.kind].append(_traced((each.path,), closed=False))
    return "".join(line("".join(traced[kind]), kind) for kind in _STROKES if kind in traced)


@lru_cache(maxsize=4096)
def _traced(shape: Shape, closed: bool = True) -> str:
    return trace(shape, closed=closed)


def surface(outline: str, terrain: Terrain, colour: str | None = None) -> str:
    paints = [colour or FILLS[terrain], *([f"url(#{terrain})"] if terrain in _TEXTURES else [])]
    return "".join(element("path", d=outline, fill=each, fill_rule="evenodd") for each in paints)


def line(outline: str, kind: LineKind) -> str:
    return "".join(
        element("path", d=outline, fill="none", stroke=ink, stroke_width=w, stroke_dasharray=dashes)
        for ink, w, dashes in _STROKES[kind]
    )


def textures(terrains: Iterable[Terrain]) -> str:
    """The patterns that `surface` refers to."""
    return "".join(
        element(
            "pattern",
            element("path", d=each.outline, stroke=each.colour, stroke_width=1.2, fill=each.fill),
            id=terrain,
            width=each.tile,
            height=each.tile,
            patternUnits="userSpaceOnUse",
        )
        for terrain in sorted(set(terrains))
        if (each := _TEXTURES.get(terrain))
    )


def inks(scene: Scene) -> Iterator[tuple[str, str]]:
    """Each colour of the lines and textures, with the one that it is mostly seen against."""
    for kind in sorted({r.edge for r in scene.regions if r.edge} | {e.kind for e in scene.lines}):
        behind = SEA if kind in ("sea border", "coast", "ferry") else LAND
        yield from ((stroke.colour, behind) for stroke in _STROKES[kind])
    for terrain in sorted({scene.backdrop, *(region.terrain for region in scene.regions)}):
        if texture := _TEXTURES.get(terrain):
            yield texture.colour, FILLS[terrain]
            yield from [(texture.fill, FILLS[terrain])] * (texture.fill != "none")

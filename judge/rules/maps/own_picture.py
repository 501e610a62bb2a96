"""Lays any game's scene on a club's own picture.

A scene does not say what its spaces are, but it names each with a label. Whatever is within a
label's region, or else nearest to it, goes to the point that the scenario gives for that name.
"""

import math
from collections.abc import Iterable, Iterator
from statistics import fmean

from msgspec.structs import replace

from judge.rules.dice import slug
from judge.rules.enclosures import Picture
from judge.rules.maps.geometry import Area, some
from judge.rules.maps.scene import WIDTH, Arrow, Label, Point, Region, Scene, circle

_DISC = 34
_ON_THE_WAY = 30
"""An arrow's bend that is as near as this to a space passes through it."""


def spaces_of(scene: Scene) -> list[Label]:
    named = (each for each in scene.labels if each.style not in ("area", "note"))
    return list({each.text: each for each in named}.values())


def on_the_picture(scene: Scene, picture: Picture) -> Scene:
    """With no points given, the picture is taken for a tracing of the game's own map."""
    if scene.picture or not picture.at or not spaces_of(scene):
        return replace(scene, picture=picture)
    moves = _Moves(scene, picture)
    return replace(
        scene,
        picture=picture,
        height=moves.height,
        regions=tuple(moves.discs(scene.regions)),
        lines=(),
        arrows=tuple(moves.arrows(scene.arrows)),
        places=tuple({(at := moves.to(p.at)): replace(p, at=at) for p in scene.places}.values()),
        counters=tuple(
            replace(each, at=moves.to(each.home or each.at), within=(), home=None)
            for each in scene.counters
        ),
        marks=tuple(replace(each, at=moves.to(each.at)) for each in scene.marks),
        labels=tuple(
            replace(each, at=(x, y + _DISC * (each.style != "reference")), within=())
            for each, (x, y) in zip(moves.spaces, moves.points, strict=True)
        ),
        credit="",
        caveat=moves.caveat,
    )


def points_on(scene: Scene, picture: Picture) -> list[Point]:
    """For each of its spaces. One that has none keeps its place in proportion."""
    scale = WIDTH / picture.width
    given = {slug(name): (x * scale, y * scale) for name, (x, y) in picture.at.items()}
    stretch = picture.height * scale / scene.height
    return [
        given.get(slug(each.text))
        or given.get(slug(each.short))
        or (each.at[0], each.at[1] * stretch)
        for each in spaces_of(scene)
    ]


class _Moves:
    def __init__(self, scene: Scene, picture: Picture) -> None:
        self.height = picture.height * WIDTH / picture.width
        self.spaces, self.points = spaces_of(scene), points_on(scene, picture)
        given = set(map(slug, picture.at))
        known = {slug(name) for each in self.spaces for name in (each.text, each.short)}
        unknown = [name for name in picture.at if slug(name) not in known]
        unplaced = [
            each.text for each in self.spaces if not {slug(each.text), slug(each.short)} & given
        ]
        faults = [f"[picture.at] has {some(unknown)}, which the map lacks."] * bool(unknown)
        faults += [f"[picture.at] has no point for {some(unplaced)}."] * bool(unplaced)
        self.caveat = " ".join(faults)

    def _nearest(self, at: Point) -> int:
        order = sorted(range(len(self.spaces)), key=lambda n: math.dist(self.spaces[n].at, at))
        inside = (n for n in order[:12] if Area(self.spaces[n].within, at).holds(at, 0))
        return next(inside, order[0])

    def to(self, at: Point) -> Point:
        return self.points[self._nearest(at)]

    def discs(self, regions: Iterable[Region]) -> Iterator[Region]:
        by_shape = {each.within: n for n, each in enumerate(self.spaces) if each.within}
        for region in (each for each in regions if each.side and each.shape):
            xs, ys = zip(*region.shape[0], strict=True)
            number = by_shape.get(region.shape)
            at = self.to((fmean(xs), fmean(ys))) if number is None else self.points[number]
            yield Region(circle(at, _DISC), "land", region.side, "border")

    def arrows(self, arrows: Iterable[Arrow]) -> Iterator[Arrow]:
        for arrow in arrows:
            first, *bends, last = arrow.path
            through = [
                b for b in bends if math.dist(self.spaces[self._nearest(b)].at, b) < _ON_THE_WAY
            ]
            path = tuple(dict.fromkeys(map(self.to, (first, *through, last))))
            if path[1:]:
                yield replace(arrow, path=path)

"""Places, counters and marks, each drawn about the origin."""

import math
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from judge.reports.maps.icons import icon
from judge.reports.maps.markup import element, moved, trace
from judge.reports.maps.palette import BLOOD, INK, PAPER, YELLOW, Livery
from judge.reports.maps.room import Box
from judge.reports.maps.stamps import Stamp
from judge.reports.maps.typeface import Type
from judge.rules.maps.scene import Counter, MarkKind, Place, Point

_HEIGHT = 28
_TAB = Type("Bold", 18)
_SWORDS = "M-7-7L7 7M7-7L-7 7M2 7L7 2M-2 7L-7 2"


class Sprite(Struct, frozen=True):
    markup: str
    width: float
    height: float
    type_size: float = math.inf
    """Of the words on it, if it has any."""

    def scaled(self, by: float) -> "Sprite":
        markup = moved((0, 0), self.markup, scale=by)
        return Sprite(markup, self.width * by, self.height * by, self.type_size * by)

    def stamp(self, at: Point) -> Stamp:
        return Stamp(self.markup, Box.around((0, 0), self.width, self.height).grown(4), at)


def place_sprite(place: Place, livery: Livery) -> Sprite:
    return _place_sprite(replace(place, at=(0, 0)), livery)


def counter_sprite(counter: Counter, livery: Livery) -> Sprite:
    return _counter_sprite(replace(counter, at=(0, 0), within=(), home=None), livery)


@lru_cache(maxsize=1024)
def _place_sprite(place: Place, livery: Livery) -> Sprite:
    if place.icon == "centre":
        return _roundel(livery).scaled(place.scale)
    markup = _disc(15, livery.colour) + icon(place.icon, (0, -0.5), livery.ink)
    if place.badge:
        markup += moved((-15, -9), _disc(15, PAPER), icon(place.badge, (0, -0.5), INK), scale=0.62)
    if not livery.initials and not place.badge:
        return Sprite(markup, 32, 32).scaled(place.scale)
    if livery.initials:
        markup += moved((15, 9), _roundel(livery).markup, scale=0.8)
    return Sprite(markup, 48, 36).scaled(place.scale)


@lru_cache(maxsize=1024)
def _counter_sprite(counter: Counter, livery: Livery) -> Sprite:
    letters = Type("Bold", 18, livery.ink)
    text = _TAB.cut(counter.text, 220)
    face = 29 + (math.ceil(letters.width(livery.initials)) + 2 if livery.initials else 0)
    tab = math.ceil(_TAB.width(text)) + 10 if text else 0
    left = -(face + tab) / 2
    corner = 11 if counter.icon == "fleet" else 3

    def card(x: float, y: float, width: float, fill: str) -> str:
        shape = {"x": x, "y": y - _HEIGHT / 2, "width": width, "height": _HEIGHT, "rx": corner}
        return element("rect", fill=fill, stroke=INK, stroke_width=1.4, **shape)

    parts = [card(left + 1.5, 2, face + tab, INK)]
    if text:
        parts += [card(left, 0, face + tab, PAPER), _TAB.set(text, (left + face + tab / 2, 0))]
    parts += [card(left, 0, face, livery.colour), icon(counter.icon, (left + 14.5, 0), livery.ink)]
    if livery.initials:
        parts.append(letters.set(livery.initials, (left + 26, 0), "start"))
    sprite = Sprite("".join(parts), face + tab + 4, _HEIGHT + 5, _TAB.size if text else math.inf)
    return (_beaten(sprite) if counter.beaten else sprite).scaled(counter.scale)


@cache
def mark_sprite(kind: MarkKind) -> Sprite:
    match kind:
        case "battle":
            burst = _star(11, 18, 12.5, YELLOW, BLOOD)
            return Sprite(burst + _strokes(_SWORDS, INK, 2.4), 36, 36).scaled(0.85)
        case "siege":
            ring = element("circle", r=13, fill=PAPER, stroke=BLOOD, stroke_width=2)
            spikes = _star(12, 18, 11, BLOOD, BLOOD)
            return Sprite(spikes + ring + icon("castle", (0, 0), INK, 0.85), 36, 36)
        case "destroyed":
            cross = "M-8-8L8 8M8-8L-8 8"
            return Sprite(_strokes(cross, PAPER, 9) + _strokes(cross, BLOOD, 5), 26, 26)
        case "raised":
            return Sprite(_star(5, 12, 5.5, "#ffffff", INK), 24, 24)


def _beaten(sprite: Sprite) -> Sprite:
    width, height = sprite.width, sprite.height + 4
    shape = {"x": 1 - width / 2, "y": 1 - height / 2, "width": width - 2, "height": height - 2}
    ring = element(
        "rect", rx=12, fill=PAPER, stroke=BLOOD, stroke_width=2.5, stroke_dasharray="4 5", **shape
    )
    turn = -math.degrees(10 / width)
    askew = element("g", sprite.markup, transform=f"rotate({turn:.0f}) scale(.8)")
    return Sprite(ring + askew, width, height, 0.8 * sprite.type_size)


def _roundel(livery: Livery) -> Sprite:
    letters = Type("Bold", 15 if len(livery.initials) < 2 else 13, livery.ink)
    inside = (
        letters.set(livery.initials, (0, 0)) if livery.initials else icon("centre", (0, 0), INK)
    )
    return Sprite(_disc(10, livery.colour) + inside, 22, 22)


def _disc(radius: float, fill: str) -> str:
    return element("circle", r=radius, fill=fill, stroke=INK, stroke_width=1.5)


def _strokes(outline: str, colour: str, width: float) -> str:
    return element("path", d=outline, fill="none", stroke=colour, stroke_width=width)


def _star(points: int, outer: float, inner: float, fill: str, edge: str) -> str:
    corners = tuple(
        (radius * math.sin(turn), -radius * math.cos(turn))
        for step in range(2 * points)
        for radius, turn in [(inner if step % 2 else outer, math.pi * step / points)]
    )
    outline = trace([corners], closed=True)
    return element("path", d=outline, fill=fill, stroke=edge, stroke_width=1.4)

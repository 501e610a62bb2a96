"""The title above a map, and the legend below it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from judge.reports.maps.arrows import arrow, course
from judge.reports.maps.ground import line, surface, textures
from judge.reports.maps.markup import element, trace
from judge.reports.maps.palette import BROWN_INK, GILT, INK, NEUTRAL, PAPER, Liveries, Livery
from judge.reports.maps.pieces import counter_sprite, mark_sprite, place_sprite
from judge.reports.maps.room import Box
from judge.reports.maps.stamps import Stamp, bar
from judge.reports.maps.typeface import Type
from judge.rules.maps.scene import WIDTH, Counter, Place, Scene, rectangle

TITLE_HEIGHT = 76
_INSET = 24
_ROW = 42
_SAMPLE = 62
_STRIP = 400
_ENTRY = Type("Medium", 24)

Entry = tuple[str, str]
"""A sample's markup, and its meaning."""


def title(scene: Scene) -> list[Stamp]:
    large, small = Type("Bold", 38, PAPER, 3), Type("Medium", 34, GILT)
    subtitle = small.cut(scene.subtitle, WIDTH / 2)
    name = large.cut(scene.title.upper(), WIDTH - 3 * _INSET - small.width(subtitle))
    return [
        bar(Box(0, 0, WIDTH, TITLE_HEIGHT), INK),
        bar(Box(0, TITLE_HEIGHT - 7, WIDTH, TITLE_HEIGHT - 5), GILT),
        _line_of(name, large).shifted(_INSET, 35),
        _line_of(subtitle, small).shifted(WIDTH - _INSET - small.width(subtitle), 36),
    ]


def legend(scene: Scene, worn: Liveries) -> tuple[list[Stamp], int]:
    """It is drawn on paper. With it comes its height."""
    sides = [
        (_swatch(worn[side.name]), f"{side.name}: {side.note}" if side.note else side.name)
        for side in scene.sides
    ]
    samples = dict(_samples(scene))
    keys = [(samples[key.sample], key.meaning) for key in scene.legend if key.sample in samples]
    stamps, height = [], 0
    for entries in filter(None, (sides, keys)):
        table, rows = _table(entries, WIDTH)
        stamps.append(bar(Box(0, height, WIDTH, height + 1), BROWN_INK))
        stamps += [each.shifted(_INSET, height + 10) for each in table]
        height += rows * _ROW + 20
    if scene.credit:
        style = Type("Italic", 17, BROWN_INK)
        credit = style.cut(scene.credit, WIDTH - 2 * _INSET)
        stamps.append(
            _line_of(credit, style).shifted(WIDTH - _INSET - style.width(credit), height + 8)
        )
        height += 30
    return stamps, height


def caption(scene: Scene, worn: Liveries, window: Box, width: int) -> tuple[list[Stamp], int]:
    """The legend of a part of the map: the sides that are seen in it."""
    things: list[Counter | Place] = [*scene.counters, *scene.places]
    seen = {each.side for each in things if not window.distance(each.at)}
    sides = [(_swatch(worn[side.name]), side.name) for side in scene.sides if side.name in seen]
    table, rows = _table(sides, width) if sides else ([], 0)
    rule = bar(Box(0, 0, width, 1), INK)
    return [rule, *(each.shifted(_INSET, 6) for each in table)], rows * _ROW + 12


def frame(width: int, height: int) -> list[Stamp]:
    across, down = bar(Box(0, 0, width, 3), INK), bar(Box(0, 0, 3, _STRIP), INK)
    sides = product((0, width - 3), range(0, height, _STRIP))
    return [across, across.shifted(0, height - 3), *(down.shifted(*at) for at in sides)]


def _table(entries: Sequence[Entry], width: float) -> tuple[list[Stamp], int]:
    """In as many columns as fit, each as wide as its longest entry. With it comes its rows."""
    room = width - 2 * _INSET
    entries = [(sample, _ENTRY.cut(text, room - _SAMPLE - 20)) for sample, text in entries]
    needs = [_SAMPLE + _ENTRY.width(text) + 16 for _, text in entries]
    for columns in range(min(6, len(entries)), 0, -1):
        widths = [max(needs[column::columns]) for column in range(columns)]
        if sum(widths) <= room:
            break
    gap = min(60, (room - sum(widths)) / columns)
    stamps = []
    for index, (sample, text) in enumerate(entries):
        row, column = divmod(index, columns)
        x, y = round(sum(widths[:column]) + gap * column), (row + 0.5) * _ROW
        stamps.append(Stamp(sample, Box.around((0, 0), _SAMPLE, _ROW), (x + 26, y)))
        stamps.append(_line_of(text, _ENTRY).shifted(x + _SAMPLE, y))
    return stamps, -(-len(entries) // columns)


@lru_cache(maxsize=1024)
def _line_of(text: str, style: Type) -> Stamp:
    box = Box(0, -style.size / 2, style.width(text), style.size / 2).grown(style.size / 3)
    return Stamp(style.set(text, (0, 0), "start"), box)


@lru_cache(maxsize=256)
def _swatch(livery: Livery) -> str:
    card = element("rect", x=-22, y=-16, width=44, height=32, rx=3, fill=livery.colour, stroke=INK)
    return card + Type("Bold", 23, livery.ink).set(livery.initials, (0, 0))


def _samples(scene: Scene) -> Iterator[tuple[str, str]]:
    """A small picture of each kind of thing that the scene has."""
    patch = trace(rectangle(-22, -15, 22, 15), closed=True)
    for terrain in {scene.backdrop, *(region.terrain for region in scene.regions)}:
        yield terrain, textures([terrain]) + surface(patch, terrain) + line(patch, "border")
    for kind in {each.kind for each in scene.lines} | {r.edge for r in scene.regions if r.edge}:
        yield kind, line("M-24 0H24", kind)
    for name in {counter.icon for counter in scene.counters}:
        yield name, counter_sprite(Counter((0, 0), name), NEUTRAL).markup
    if beaten := next((counter for counter in scene.counters if counter.beaten), None):
        yield "beaten", counter_sprite(Counter((0, 0), beaten.icon, beaten=True), NEUTRAL).markup
    for name in {each for place in scene.places for each in (place.icon, place.badge) if each}:
        yield name, place_sprite(Place((0, 0), name), NEUTRAL).markup
    if any(label.style == "note" for label in scene.labels):
        yield "note", Type("Italic", 22).set("Name", (0, 0))
    for way in {each.kind for each in scene.arrows}:
        yield way, arrow(course(((-24, 0), (0, 0), (28, 0)), (), ()), way, NEUTRAL)
    for happening in {mark.kind for mark in scene.marks}:
        yield happening, mark_sprite(happening).markup

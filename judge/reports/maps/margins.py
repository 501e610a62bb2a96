"""The title above a map, and the legend below it."""

from collections.abc import Iterator, Sequence

from judge.reports.maps.arrows import arrow, course
from judge.reports.maps.ground import line, surface
from judge.reports.maps.markup import element, moved, trace
from judge.reports.maps.palette import BROWN_INK, INK, NEUTRAL, PAPER, Liveries, Livery
from judge.reports.maps.pieces import counter_sprite, mark_sprite, place_sprite
from judge.reports.maps.room import Box
from judge.reports.maps.typeface import Type
from judge.rules.maps.scene import WIDTH, Counter, Place, Scene, rectangle

TITLE_HEIGHT = 76
_INSET = 24
_ROW = 42
_SAMPLE = 62
_CAPTION_WIDTH = 740
_ENTRY = Type("Medium", 24)

Entry = tuple[str, str]
"""A sample's markup, and its meaning."""


def title(scene: Scene) -> str:
    large, small = Type("Bold", 38, PAPER, 3), Type("Medium", 34, "#f0d58c")
    subtitle = small.cut(scene.subtitle, WIDTH / 2)
    name = large.cut(scene.title.upper(), WIDTH - 3 * _INSET - small.width(subtitle))
    return (
        element("rect", width=WIDTH, height=TITLE_HEIGHT, fill=INK)
        + element("rect", y=TITLE_HEIGHT - 7, width=WIDTH, height=2, fill=small.colour)
        + large.set(name, (_INSET, 35), "start")
        + small.set(subtitle, (WIDTH - _INSET, 36), "end")
    )


def legend(scene: Scene, worn: Liveries) -> tuple[str, float]:
    """Its markup and its height."""
    sides = [
        (_swatch(worn[side.name]), f"{side.name}: {side.note}" if side.note else side.name)
        for side in scene.sides
    ]
    samples = dict(_samples(scene))
    keys = [(samples[key.sample], key.meaning) for key in scene.legend if key.sample in samples]
    parts = []
    height = 0.0
    for entries in filter(None, (sides, keys)):
        rule = element("rect", y=height, width=WIDTH, height=1, fill=BROWN_INK)
        table, rows = _table(entries)
        parts += [rule, moved((_INSET, height + 10), table)]
        height += rows * _ROW + 20
    if scene.credit:
        style = Type("Italic", 17, BROWN_INK)
        credit = style.cut(scene.credit, WIDTH - 2 * _INSET)
        parts.append(style.set(credit, (WIDTH - _INSET, height + 8), "end"))
        height += 30
    return element("rect", width=WIDTH, height=height, fill=PAPER) + "".join(parts), height


def caption(scene: Scene, worn: Liveries, window: Box) -> tuple[str, float]:
    """For a part of the map, the sides that are seen in it. Its markup and its height."""
    things: list[Counter | Place] = [*scene.counters, *scene.places]
    seen = {each.side for each in things if not window.distance(each.at)}
    sides = [(_swatch(worn[side.name]), side.name) for side in scene.sides if side.name in seen]
    table, rows = _table(sides, _CAPTION_WIDTH) if sides else ("", 0)
    scale, height = (window.right - window.left) / _CAPTION_WIDTH, rows * _ROW + 12
    paper = element("rect", width=_CAPTION_WIDTH, height=height, fill=PAPER, stroke=INK)
    return moved((0, 0), paper, moved((_INSET, 6), table), scale=scale), height * scale


def _table(entries: Sequence[Entry], width: float = WIDTH) -> tuple[str, int]:
    """In as many columns as fit, each as wide as its longest entry."""
    room = width - 2 * _INSET
    entries = [(sample, _ENTRY.cut(text, room - _SAMPLE - 20)) for sample, text in entries]
    needs = [_SAMPLE + _ENTRY.width(text) + 16 for _, text in entries]
    for columns in range(min(6, len(entries)), 0, -1):
        widths = [max(needs[column::columns]) for column in range(columns)]
        if sum(widths) <= room:
            break
    gap = min(60, (room - sum(widths)) / columns)
    cells = (
        moved(
            (round(sum(widths[:column]) + gap * column), (row + 0.5) * _ROW),
            moved((26, 0), sample),
            _ENTRY.set(text, (_SAMPLE, 0), "start"),
        )
        for index, (sample, text) in enumerate(entries)
        for row, column in [divmod(index, columns)]
    )
    return "".join(cells), -(-len(entries) // columns)


def _swatch(livery: Livery) -> str:
    card = element("rect", x=-22, y=-16, width=44, height=32, rx=3, fill=livery.colour, stroke=INK)
    return card + Type("Bold", 23, livery.ink).set(livery.initials, (0, 0))


def _samples(scene: Scene) -> Iterator[tuple[str, str]]:
    """A small picture of each kind of thing that the scene has."""
    patch = trace(rectangle(-22, -15, 22, 15), closed=True)
    for terrain in {scene.backdrop, *(region.terrain for region in scene.regions)}:
        yield terrain, surface(patch, terrain) + line(patch, "border")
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

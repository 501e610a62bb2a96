"""What must hold of any map."""

import struct
from io import BytesIO
from itertools import combinations

from PIL import Image, ImageChops, ImageFilter

from judge.reports.maps.drawing import Drawing
from judge.reports.maps.layout import lay_out
from judge.reports.maps.palette import liveries
from judge.reports.maps.stamps import rendered
from judge.rules.maps.scene import WIDTH

SMALLEST_TYPE = 16.5


def layout_of(scene):
    return lay_out(scene, liveries(scene.sides))


def overlap(one, other):
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return across > 0.01 and down > 0.01


def size_of(png):
    assert png.startswith(b"\x89PNG\r\n\x1a\n")
    return struct.unpack(">II", png[16:24])


def assert_legible(scene):
    """Every name is set, large enough, on the map, and clear of every other thing."""
    layout = layout_of(scene)
    names = [each for each in layout.labels if each.label.style != "reference"]
    assert len(names) == sum(label.style != "reference" for label in scene.labels)
    assert min(each.setting.type.size for each in names) >= SMALLEST_TYPE
    assert len(layout.pieces) == len(scene.counters) + len(scene.marks)
    things = [(each.label.text, each.box) for each in layout.labels]
    things += [(each.wanted, each.box) for each in (*layout.pieces, *layout.places)]
    assert [(a, b) for (a, one), (b, other) in combinations(things, 2) if overlap(one, other)] == []
    for name, box in things:
        assert 0 <= box.left < box.right <= WIDTH, name
        assert 0 <= box.top < box.bottom <= scene.height, name
    return layout


def assert_printed_truly(scene):
    """Stamps go on whole pixels, so each pixel need only be like one that is next to it."""
    drawing = Drawing(scene)
    whole, printed = rendered(drawing.svg()), Image.open(BytesIO(drawing.for_mail()))
    assert printed.size == whole.size
    whole, printed = (each.convert("L").reduce(2) for each in (whole, printed))
    too_light = ImageChops.subtract(printed, whole.filter(ImageFilter.MaxFilter))
    too_dark = ImageChops.subtract(whole.filter(ImageFilter.MinFilter), printed)
    assert sum(ImageChops.lighter(too_light, too_dark).histogram()[60:]) < 20

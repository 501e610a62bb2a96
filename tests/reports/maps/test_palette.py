from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from judge.reports.maps.palette import COLOURS, INK, Livery, liveries
from judge.rules.maps.scene import Colour, Side

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
EYES = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def linear(colour):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    return np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)


def lab(colour, eye):
    xyz = XYZ @ np.clip(EYES[eye] @ linear(colour), 0, 1) / XYZ.sum(axis=1)
    x, y, z = np.where(xyz > 0.008856, np.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def contrast(*colours):
    dark, light = sorted(XYZ[1] @ linear(colour) + 0.05 for colour in colours)
    return light / dark


def worn(*names):
    return [livery for name, livery in liveries([Side(name) for name in names]).items() if name]


@pytest.mark.parametrize("eye", EYES)
def test_the_twelve_colours_are_far_apart_to_every_eye(eye):
    assert len(COLOURS) == len(get_args(Colour)) == 12
    for a, b in combinations(COLOURS, 2):
        assert np.linalg.norm(lab(COLOURS[a], eye) - lab(COLOURS[b], eye)) > 20, (a, b)


@pytest.mark.parametrize("colour", COLOURS)
def test_initials_and_names_can_be_read_on_every_colour(colour):
    livery = Livery(COLOURS[colour], "A")
    assert contrast(livery.colour, livery.ink) >= 4.5
    assert contrast(livery.tint, INK) >= 4.5


def test_a_side_wears_the_colour_that_it_is_named_after_or_wishes_for():
    sides = [Side("Tom"), Side("Red"), Side("Ann", colour="teal"), Side("Bo", colour="teal")]
    colours = [liveries(sides)[side.name].colour for side in sides]
    assert colours == [COLOURS[name] for name in ("blue", "red", "teal", "gold")]


def test_initials_are_one_letter_unless_more_are_needed():
    names = ("Anglia", "Blue", "Black", "Blake", "Bad Wolf")
    assert [livery.initials for livery in worn(*names)] == ["A", "Bl", "Ba", "Bk", "BW"]


def test_no_two_sides_share_initials_whatever_their_names():
    names = ["北", "南", "!", "a", "A", *(f"Team {n}" for n in range(15))]
    assert len({livery.initials for livery in worn(*names)} - {""}) == len(names)

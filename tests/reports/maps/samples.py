"""A hex map that uses every word of the scene's vocabulary."""

import math
from itertools import cycle
from typing import get_args

from judge.rules.maps import scene as words
from judge.rules.maps.scene import (
    Arrow,
    Counter,
    Key,
    Label,
    Line,
    Mark,
    Place,
    Region,
    Scene,
    Side,
)

RADIUS = 39
KINDS = (words.Terrain, words.LineKind, words.Icon, words.ArrowKind, words.MarkKind)
VOCABULARY = [word for kind in KINDS for word in get_args(kind)]
NAMES = "Elves Orcs Dwarves Men Trolls Goblins Giants Ents Undead Ogres Halflings Wyrms"


def centre(column, row):
    return 45 + 1.5 * RADIUS * column, 45 + math.sqrt(3) * RADIUS * (row + column % 2 / 2)


def hexagon(column, row):
    x, y = centre(column, row)
    turns = [math.pi * corner / 3 for corner in range(6)]
    return (tuple((x + RADIUS * math.cos(t), y + RADIUS * math.sin(t)) for t in turns),)


def hex_map():
    terrains, icons = get_args(words.Terrain), get_args(words.Icon)
    hexes = [(column, row) for column in range(20) for row in range(15)]
    sides = NAMES.split()
    owned = list(enumerate(zip(icons, cycle(sides))))
    return Scene(
        title="Sampler",
        subtitle="Turn 1",
        height=1080,
        sides=tuple(Side(name, "8 gold") for name in sides),
        regions=tuple(
            Region(hexagon(c, r), terrains[(c // 3 + r // 3 * 4) % len(terrains)], edge="grid")
            for c, r in hexes
        ),
        lines=tuple(
            Line((centre(n, 0), centre(n, 1), centre(n + 1, 2)), kind)
            for n, kind in enumerate(get_args(words.LineKind))
        ),
        arrows=tuple(
            Arrow((centre(3 * n, 8), centre(3 * n, 10), centre(3 * n + 1, 12)), kind, sides[n])
            for n, kind in enumerate(get_args(words.ArrowKind))
        ),
        places=tuple(Place(centre(n, 3 + n % 2 * 2), icon, side) for n, (icon, side) in owned),
        counters=tuple(
            Counter(centre(n // 2 * 2, 8), icon, side, "12" * (n % 2)) for n, (icon, side) in owned
        ),
        marks=tuple(
            Mark(centre(3 * n + 1, 12), kind) for n, kind in enumerate(get_args(words.MarkKind))
        ),
        labels=(
            *(Label(icon.title(), centre(n, 3 + n % 2 * 2), "major") for n, (icon, _) in owned),
            *(
                Label(f"{chr(65 + c)}{r + 1}", (x, y - 24), "reference")
                for c, r in hexes
                for x, y in [centre(c, r)]
            ),
        ),
        legend=tuple(Key(word, word.capitalize()) for word in VOCABULARY),
        credit="A sample",
    )

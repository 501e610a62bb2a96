"""What a game wants drawn, as plain values. `judge.reports.maps` draws it.

A map is always `WIDTH` units wide, with y downwards. A counter is about 44 by 30 units, and a name
about 8 units a letter, so a space needs about 90 by 70 to hold both. Points are wishes: the drawer
spreads counters that would overlap, and finds room for every name.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from judge.rules.enclosures import Picture

WIDTH = 1200

Events = Sequence[Mapping[str, Any]]
"""The last phase's events, as plain JSON."""
Point = tuple[float, float]
Path = tuple[Point, ...]
Shape = tuple[Path, ...]
"""Closed rings. A ring inside another is a hole."""

Colour = Literal[
    "red", "blue", "gold", "green", "purple", "white",
    "black", "sky", "orange", "pink", "brown", "teal",
]  # fmt: skip
Terrain = Literal[
    "land", "sea", "outside", "impassable", "paper",
    "fields", "forest", "hills", "mountains", "marsh", "desert",
]  # fmt: skip
LineKind = Literal[
    "border", "frontier", "coast", "sea border", "grid",
    "river", "ridge", "road", "track", "pass", "causeway", "ferry",
]  # fmt: skip
Icon = Literal[
    "army", "fleet", "leader", "camp", "bishop", "flag", "rose", "sun",
    "centre", "capital", "city", "town", "port", "castle", "fortress", "stones", "bridge",
]  # fmt: skip
ArrowKind = Literal["move", "attack", "support", "transport", "retreat", "failed"]
MarkKind = Literal["battle", "siege", "destroyed", "raised"]
LabelStyle = Literal["name", "major", "water", "area", "note", "reference"]


class Side(Struct, frozen=True):
    """Whatever belongs to a side shows its colour and its initials."""

    name: str
    note: str = ""
    """Follows the name in the legend, such as its score."""
    colour: Colour | None = None
    """A wish, granted unless an earlier side has that colour."""


class Region(Struct, frozen=True):
    shape: Shape
    terrain: Terrain = "land"
    side: str | None = None
    """Tints it. Something in it should show the side's initials too."""
    edge: LineKind | None = None


class Line(Struct, frozen=True):
    path: Path
    kind: LineKind


class Place(Struct, frozen=True):
    """A symbol that stays exactly where it is put."""

    at: Point
    icon: Icon
    side: str | None = None
    scale: float = 1
    badge: Icon | None = None
    """A second symbol, small, on its shoulder."""


class Counter(Struct, frozen=True):
    at: Point
    icon: Icon
    side: str | None = None
    text: str = ""
    """On a tab beside the icon: a name, a strength, or both."""
    within: Shape = ()
    """The region that it should keep inside."""
    beaten: bool = False
    """Drawn askew, in a broken ring. The legend knows such counters as "beaten"."""
    scale: float = 1
    home: Point | None = None
    """With no region, it stays nearer this than any other place. By default that is its point."""
    seat: str | None = None
    """Whose front it is part of, if not its side's."""


class Arrow(Struct, frozen=True):
    """It stops short of the counters and symbols at its ends."""

    path: Path
    kind: ArrowKind = "move"
    side: str | None = None


class Mark(Struct, frozen=True):
    """Something that happened at a point. It stands among the counters there."""

    at: Point
    kind: MarkKind
    scale: float = 1


class Label(Struct, frozen=True):
    """Set at its point if there is room, else as near as may be.

    A `reference`, such as a hex's number, is the exception: it is left out if its point is taken.
    """

    text: str
    at: Point
    style: LabelStyle = "name"
    within: Shape = ()
    """The region that it should keep inside."""
    short: str = ""
    """Used if it fits much better than the text."""
    scale: float = 1


class Key(Struct, frozen=True):
    """A line of the legend, shown only if the scene has such a thing."""

    sample: Terrain | LineKind | Icon | ArrowKind | MarkKind | Literal["beaten", "note"]
    meaning: str


class Scene(Struct, frozen=True, kw_only=True):
    """Drawn from the backdrop up, in the order of these fields, between a title and a legend."""

    title: str
    subtitle: str = ""
    height: float
    sides: tuple[Side, ...] = ()
    backdrop: Terrain = "sea"
    picture: Picture | None = None
    """The club's own, over the backdrop. Regions then only tint it."""
    regions: tuple[Region, ...] = ()
    lines: tuple[Line, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    places: tuple[Place, ...] = ()
    counters: tuple[Counter, ...] = ()
    marks: tuple[Mark, ...] = ()
    labels: tuple[Label, ...] = ()
    legend: tuple[Key, ...] = ()
    credit: str = ""
    caveat: str = ""
    """Not drawn. Tells whoever edits the scenario why this is not the map that he asked for."""


def rectangle(left: float, top: float, right: float, bottom: float) -> Shape:
    return (((left, top), (right, top), (right, bottom), (left, bottom)),)


def circle(at: Point, radius: float) -> Shape:
    turns = (math.tau * step / 36 for step in range(36))
    return (tuple((at[0] + radius * math.cos(t), at[1] + radius * math.sin(t)) for t in turns),)

"""Hexes by name. Columns are lettered and rows numbered; B, D, F ... sit half a hex lower."""

from functools import cache
from typing import Literal, get_args

Direction = Literal["north", "north-east", "south-east", "south", "south-west", "north-west"]
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
_STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))

Hexside = frozenset[str]


def hex_name(column: int, row: int) -> str:
    """After Z come AA, AB and so on."""
    first, last = divmod(column, 26) if column > 0 else (0, column)
    return f"{chr(ord('A') + first - 1) * bool(first)}{chr(ord('A') + last)}{row}"


def column_and_row(name: str) -> tuple[int, int]:
    column = ord(name[0]) - ord("A")
    if name[1].isalpha():
        return 26 * (column + 1) + ord(name[1]) - ord("A"), int(name[2:])
    return column, int(name[1:])


@cache
def grid_point(name: str) -> tuple[int, int]:
    """The column, and the distance down the map in half hexes."""
    column, row = column_and_row(name)
    return column, 2 * row + column % 2


@cache
def around(name: str) -> tuple[str, ...]:
    """The six neighbours in the order of `DIRECTIONS`, whether or not a map has them."""
    column, down = grid_point(name)
    return tuple(hex_name(column + across, (down + drop) // 2) for across, drop in _STEPS)


def distance(one: str, other: str) -> int:
    (x1, y1), (x2, y2) = grid_point(one), grid_point(other)
    across = abs(x1 - x2)
    return across + max(0, (abs(y1 - y2) - across) // 2)


def beyond(start: str, through: str) -> str:
    """The next hex in the straight line from `start` through its neighbour."""
    return around(through)[around(start).index(through)]


def hexside(one: str, other: str) -> Hexside:
    return frozenset((one, other))

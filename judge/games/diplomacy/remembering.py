"""Most orders depend only on the spaces that they name, and come up season after season.

So a line's reading is remembered, by who wrote it and how those spaces stood.
"""

from collections.abc import Callable, Sequence, Set

from msgspec import Struct

from judge.games.diplomacy.parsed import UNIT_RULES, Gist
from judge.games.diplomacy.view import View
from judge.rules.armies.board import Board
from judge.rules.armies.holdings import Stage
from judge.rules.orders import Reading

_Read = Callable[[View, str], Sequence[Reading]]

_MOST_LINES = 8192
_WINTER_RULES = {"build", "builds", "remove", "bare_unit"}


class _KnownLine(Struct, frozen=True):
    board: Board
    stage: Stage | None = None
    """The one in which it can be remembered."""
    spaces: tuple[str, ...] = ()
    readings: dict[tuple[object, ...], Sequence[Reading]] = {}


class _NeedsFleets(Exception):
    """The reading depends on which convoys are possible."""


class _Excerpt(View, frozen=True, kw_only=True):
    @property
    def manned_seas(self) -> Set[str]:
        raise _NeedsFleets


def remembering(read_in_full: _Read, gists_of: Callable[[Board, str], list[Gist]]) -> _Read:
    """A quicker `read_in_full`. `gists_of` gives each way to take a line that is one order."""

    # An lru_cache would spend a twentieth of a long trial in keeping its order.
    lines: dict[str, _KnownLine] = {}

    def read(view: View, line: str) -> Sequence[Reading]:
        known = lines.get(line)
        if known is None or known.board is not view.scenario:
            if len(lines) >= _MOST_LINES:
                lines.clear()
            known = lines[line] = _known_line(view.scenario, gists_of(view.scenario, line))
        if known.stage != view.stage:
            return read_in_full(view, line)
        key: tuple[object, ...] = (view.seat, *map(view.occupants.get, known.spaces))
        if known.stage == "adjustments":
            owners = map(view.cities.get, known.spaces)
            key += (view.surplus(view.seat), view.builds_anywhere, *owners)
        readings = known.readings.get(key)
        if readings is None:
            scope = _excerpt(view, known.spaces) if known.stage == "movement" else view
            readings = known.readings[key] = _if_accepted(read_in_full, scope, line)
        return readings or read_in_full(view, line)

    return read


def _known_line(board: Board, gists: Sequence[Gist]) -> _KnownLine:
    rules = {gist.clause.rule for gist in gists}
    spaces = {unit.space for gist in gists for unit in gist.units}
    if gists and rules <= UNIT_RULES:
        return _KnownLine(board, "movement", tuple(spaces))
    if gists and rules <= _WINTER_RULES:
        spaces |= {place.space for gist in gists for place in gist.places}
        return _KnownLine(board, "adjustments", tuple(spaces))
    return _KnownLine(board)


def _excerpt(view: View, spaces: Sequence[str]) -> View:
    """The board with no units but those in these spaces."""
    return _Excerpt(
        scenario=view.scenario,
        options=view.options,
        year=view.year,
        season=view.season,
        stage=view.stage,
        units=tuple(filter(None, map(view.occupants.get, spaces))),
        cities={},
        seat=view.seat,
        own_plans=(),
    )


def _if_accepted(read_in_full: _Read, view: View, line: str) -> Sequence[Reading]:
    """A refusal is not remembered, since it may list the power's other units."""
    try:
        (reading,) = read_in_full(view, line)
    except _NeedsFleets:
        return ()
    return () if reading.problem else (reading,)

"""Reads [kinds], [grid], [places] and [routes]."""

import re
from itertools import pairwise

from judge.errors import Refusal
from judge.games.club.board import ROUTES, Board, Grid, Place
from judge.games.club.file.counters import Counters
from judge.games.club.file.section import Section, split_chain
from judge.games.club.values import Stored, key_of, number_in
from judge.rules.borders import check_reachable
from judge.rules.maps import hexes
from judge.rules.maps.scene import Point

MOST_PLACES = 1000
MOST_BORDERS = 30
NO_PLACE = "-"
_SIDEWAYS = ((0, -1), (1, 0), (0, 1), (-1, 0))
_CORNERWAYS = ((1, -1), (1, 1), (-1, 1), (-1, -1))


class BoardReader:
    def __init__(self, top: Section, counters: Counters) -> None:
        self._top, self._counters = top, counters
        self.board = Board()
        self._letters: dict[str, str] = {}
        self._renamed: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        self._is_doubtful = False
        """A border could not be read, and might have joined anything."""

    def read(self) -> Board:
        self._read_kinds()
        grid = self._top.section("grid")
        cells = self._read_grid(grid) if self._top.has("grid") else {}
        entries = self._top.entries("places", "a place", "next_to", MOST_PLACES)
        borders = {name: self._read_place(name, entry) for name, entry in entries.items()}
        places = self.board.places
        self.board.links = {name: {} for name in places}
        self._spellings = {key_of(n): name for name in places for n in places[name].aliases}
        self._spellings |= {key_of(name): name for name in places}
        self._join_cells(cells, grid.flag("diagonals"))
        for name, listed in borders.items():
            for key, other in listed:
                self._join(entries[name], key, self._place(entries[name], "", name), other)
        self._read_routes(self._top.section("routes"))
        self._check(entries)
        return self.board

    def _read_kinds(self) -> None:
        for name, entry in self._top.entries("kinds", "a kind of place").items():
            letter = entry.text("letter")
            if letter in self._letters or len(letter) > 1 or letter == NO_PLACE:
                entry.fault("letter", "give each kind one letter of its own, for the grid's map.")
            self._letters |= {letter: name} if letter else {}
            self.board.kinds[name] = self._counters.values(entry, "place")

    def _read_grid(self, grid: Section) -> dict[tuple[int, int], str]:
        shape = grid.choice("shape", ("hexes", "squares"))
        rows = [re.sub(r"\s", "", line) for line in grid.lines("map")]
        columns = grid.whole("columns", 1, 100) or max(map(len, rows), default=0)
        count = grid.whole("rows", 1, 100) or len(rows)
        if not 0 < columns * count <= MOST_PLACES:
            grid.fault("", f"give columns and rows, or a map, of 1 to {MOST_PLACES:,} places.")
            raise Refusal("")
        corners = tuple(_numbers(grid, "corners", 4, "[left, top, right, bottom]"))
        self.board.grid = Grid("hexes" if shape == "hexes" else "squares", columns, count, corners)
        cells = {}
        for row, column in ((r, c) for r in range(count) for c in range(columns)):
            letter = "".join(rows[row : row + 1])[column : column + 1] or "."
            if letter != NO_PLACE:
                name = cells[column, row + 1] = hexes.hex_name(column, row + 1)
                self.board.places[name] = Place(self._kind(grid, letter), cell=(column, row + 1))
        return cells

    def _kind(self, grid: Section, letter: str) -> dict[str, Stored]:
        if letter not in (*self._letters, "."):
            grid.fault("map", f'no kind has letter = "{letter}". Add one to [kinds].', letter)
            self._letters[letter] = ""
        return {"kind": self._letters[letter]} if letter in self._letters else {}

    def _read_place(self, name: str, entry: Section) -> list[tuple[str, str]]:
        """Returns its borders, each with the key that gave it."""
        places, aliases = self.board.places, tuple(entry.names("aliases"))
        borders = [(key, other) for key in ("next_to", *ROUTES) for other in entry.names(key)]
        place = places.get(name.upper()) if self.board.grid else None
        if place and place.cell:
            name = name.upper()
        elif cell := self._cell(entry):
            place, aliases, self._renamed[cell] = places.pop(cell), (*aliases, cell), name
        else:
            place = Place(at=_point(entry))
        place.aliases = aliases
        # The dict must stay the same one, since the names in it are settled later.
        own = self._counters.values(entry, "place")
        own |= place.values | own
        if self.board.kinds and (kind := own.get("kind")):
            own["kind"] = entry.one_of("kind", str(kind), "kind", self.board.kinds) or ""
        place.values, places[name] = own, place
        return borders

    def _cell(self, entry: Section) -> str | None:
        if not (self.board.grid and isinstance(at := entry.raw("at"), str) and at[:1].isalpha()):
            return None
        free = [name for name, place in self.board.places.items() if place.cell]
        return entry.one_of("at", at, "unnamed place of the grid", free)

    def _join_cells(self, cells: dict[tuple[int, int], str], has_diagonals: bool) -> None:
        is_of_hexes = self.board.grid is not None and self.board.grid.shape == "hexes"
        names = {cell: self._renamed.get(cell, cell) for cell in cells.values()}
        for (column, row), cell in cells.items():
            steps = _SIDEWAYS + _CORNERWAYS * has_diagonals
            squares = [cells.get((column + x, row + y), "") for x, y in steps]
            around = hexes.around(cell) if is_of_hexes else squares
            self.board.links[names[cell]] |= {names[each]: "" for each in around if each in names}

    def _place(self, entry: Section, key: str, name: str) -> str | None:
        return self._spellings.get(key_of(name)) or entry.one_of(
            key, name, "place", self.board.links
        )

    def _join(self, entry: Section, key: str, one: str | None, typed: str) -> None:
        other = self._place(entry, key, typed)
        if one is None or other is None:
            self._is_doubtful = True
        elif one == other:
            entry.fault(key, f"{one} cannot be next to itself. Remove it.", typed)
        else:
            links = self.board.links
            route = key if key in ROUTES else links[one].get(other, "")
            links[one][other] = links[other][one] = route
            self.board.downstream |= {(one, other)} if key == "river" else set()

    def _read_routes(self, routes: Section) -> None:
        for key in ROUTES:
            for chain in routes.lines(key):
                names = split_chain(chain)
                if len(names) == 1 and self.board.grid:
                    names = chain.split()
                if len(names) < 2:
                    routes.fault(key, f'write each {key} as its places, like "York, Hull".', chain)
                for one, other in pairwise(names):
                    self._join(routes, key, self._place(routes, key, one), other)

    def _check(self, entries: dict[str, Section]) -> None:
        links = self.board.links
        for name, entry in entries.items():
            if len(links.get(name, ())) > MOST_BORDERS:
                entry.fault("", f"a place may have {MOST_BORDERS} borders. Remove some.")
            for alias in self.board.places.get(name, Place()).aliases:
                if self.board.names.find(alias) != name:
                    entry.fault("aliases", f'"{alias}" would name two places. Remove it.')
        if any(links.values()) and not (self._is_doubtful or self.board.grid):
            try:
                check_reachable(links)
            except Refusal as refusal:
                for fault in getattr(refusal, "faults", ()):
                    first = next((e for n, e in entries.items() if fault.startswith(n)), self._top)
                    first.fault("", f"{fault} Give it a neighbour, in next_to.")


def _point(entry: Section) -> Point | None:
    x, y = entry.number("x"), entry.number("y")
    at = _numbers(entry, "at", 2, "[across, down]")
    if at:
        return at[0], at[1]
    return None if x is None or y is None else (float(x), float(y))


def _numbers(entry: Section, key: str, count: int, shape: str) -> list[float]:
    numbers = [number_in(each) for each in re.findall(r"[^\s,;]+", " ".join(entry.lines(key)))]
    if numbers and (len(numbers) != count or None in numbers):
        entry.fault(key, f"{key} should be {count} numbers: {shape}.")
        return []
    return [float(number or 0) for number in numbers]

"""Changes a rules file's text as the editor asks, and leaves its comments and layout alone."""

import re
import string
from collections.abc import Callable, Mapping
from typing import Any

import tomlkit

from judge.errors import Refusal
from judge.games.club.board import ROUTES
from judge.games.club.editing.canvas import canvas_of
from judge.games.club.file.section import SYNONYMS, is_a_name, split_chain
from judge.games.club.file.source import Source, mended
from judge.games.club.values import as_json, key_of, number_in, spelt_as_in
from judge.rules.enclosures import document_of, for_the_game, opened, with_point
from judge.rules.faults import Faults
from judge.rules.maps.hexes import hex_name

_BORDERS = ("next_to", *ROUTES)
_NAMING_PLACES = (*_BORDERS, "at", "home", "goal", "places")


def edited(text: str, action: Mapping[str, Any]) -> str:
    file = _File(text)
    given = {key: value for key, value in action.items() if key != "do"}
    acts: dict[str, Callable[..., str | None]] = {
        "add": file.add,
        "move": file.move,
        "set": file.set,
        "remove": file.remove,
        "clear": file.clear,
        "join": file.join,
        "paint": file.paint,
        "army": file.army,
        "grid": file.grid,
        "resize": file.resize,
    }
    return acts[action["do"]](**given) or tomlkit.dumps(file.top)


class _File:
    def __init__(self, text: str) -> None:
        self.top = document_of(mended(opened(text)[0]))
        self._canvas = canvas_of(for_the_game(text))
        self._board = self._canvas.scenario.board

    def _table(self, key: str) -> Any:
        found = self.top.get(spelt := _spelt(self.top, key))
        if isinstance(found, str) and found.lower().endswith("sv"):
            raise Refusal(f"The {key} are in {found}. Change them there, in your spreadsheet.")
        if isinstance(found, list) and any(isinstance(each, dict) for each in found):
            raise Refusal(f"I can change [{key}], but not [[{key}]]. Change them in the text.")
        if not isinstance(found, dict):
            self.top.pop(spelt, None)
            self.top[spelt] = tomlkit.table()
            self.top[spelt].update({name: _inline() for name in _names(found)})
        return self.top[spelt]

    def _put(self, section: str, name: str, short: str, **values: Any) -> None:
        """A value of None removes its key. `short` is what a bare value has stood for."""
        table = self._table(section)
        old = table.get(name := _spelt(table, name), {})
        entry = dict(old) if isinstance(old, dict) else {short: old}
        for key, value in values.items():
            entry[_spelt(entry, key)] = value
        if isinstance(old, tomlkit.items.Table):
            for key, value in entry.items():
                if value is None:
                    old.pop(key, None)
                elif old.get(key) != value:
                    old[key] = value
        else:
            table[name] = _inline(
                **{key: value for key, value in entry.items() if value is not None}
            )

    def _place(self, name: str, /, **values: Any) -> None:
        self._put("places", name, "next_to", **values)

    def _pin(self, across: float = 1, down: float = 1) -> None:
        """Write down where every place is, so that the others stay still when one moves."""
        for name, (x, y) in self._canvas.points.items():
            point, place = (round(x * across), round(y * down)), self._board.places[name]
            if not place.cell and place.at != point and name in self._listed:
                self._place(name, at=list(point), x=None, y=None)

    @property
    def _listed(self) -> list[str]:
        found = self.top.get(_spelt(self.top, "places"))
        return list(found) if isinstance(found, dict | list) else []

    def resize(self, width: int, height: int) -> None:
        self._pin(width / self._canvas.width, height / self._canvas.height)
        if self._board.grid:
            self._table("grid").pop("corners", None)

    def add(self, name: str, x: int, y: int) -> None:
        self._pin()
        self._place(name, at=[x, y])

    def move(self, name: str, x: int, y: int) -> str | None:
        picture = self._canvas.scenario.picture
        if picture and (name in picture.at or name not in self._listed):
            return with_point(tomlkit.dumps(self.top), name, x, y)
        self._pin()
        self._place(name, at=[x, y], x=None, y=None)
        return None

    def set(self, name: str, key: str, value: str) -> str | None:
        if key == "name":
            return self._rename(name, value)
        if key == "kind":
            self.paint([name], value)
        elif key == "value" and value and number_in(value) is None:
            raise Refusal("A value is a number.")
        else:
            self._place(
                name, **{key: (as_json(number_in(value)) if key == "value" else value or None)}
            )
        return None

    def _rename(self, old: str, new: str) -> str | None:
        if not is_a_name(new) or self._board.names.find(new) not in (None, old):
            raise Refusal("Give it a name of its own, of up to 40 letters, digits and spaces.")
        _replace_name(self.top, old, new)
        if (cell := self._board.places[old].cell) and old == hex_name(*cell):
            places = self._table("places")
            places[new] = _inline(at=old, **places.pop(_spelt(places, old), {}))
            return None
        typed = _spelt(self._table("places"), old)
        lines = (text := tomlkit.dumps(self.top)).split("\n")
        at = Source(text, Faults()).line(("places", key_of(old))) - 1
        key = re.compile(rf"""(["']?){re.escape(typed)}\1(?=\s*[=\].])""")
        lines[at] = key.sub(lambda _: tomlkit.key(new).as_string(), lines[at], count=1)
        return "\n".join(lines)

    def remove(self, name: str) -> None:
        self._pin()
        if cell := self._board.places[name].cell:
            self._letter(cell, "-")
        self._table("places").pop(_spelt(self._table("places"), name), None)
        for other in self._board.links[name]:
            self._part(name, other)
        self._disband(lambda at, _: at == name)

    def clear(self) -> None:
        for key in ("places", "grid", "routes", "forces"):
            self.top.pop(_spelt(self.top, key), None)

    def join(self, name: str, other: str, route: str) -> None:
        was = self._board.links[name].get(other)
        self._part(name, other)
        is_in_the_grid = other in self._board.links[name] and self._board.places[name].cell
        if was != route and (route or not is_in_the_grid):
            entry = self._table("places").get(_spelt(self._table("places"), name), {})
            key = route or "next_to"
            entry = entry if isinstance(entry, dict) else {"next_to": entry}
            listed = entry.get(_spelt(entry, key))
            self._place(name, **{key: [*_names(listed), other]})

    def _part(self, one: str, other: str) -> None:
        places, ends = self._table("places"), {key_of(one), key_of(other)}
        for name in [each for each in places if key_of(each) in ends]:
            entry = places[name] if isinstance(places[name], dict) else {"next_to": places[name]}
            for key in _BORDERS:
                listed = _names(entry.get(_spelt(entry, key)))
                if (kept := [each for each in listed if key_of(each) not in ends]) != listed:
                    self._place(name, **{key: kept or None})
        routes = self.top.get(_spelt(self.top, "routes"), {})
        for key, chains in list(routes.items()):
            whole = [chains] if isinstance(chains, str) else list(chains)
            if (cut := [piece for chain in whole for piece in _cut(chain, ends)]) != whole:
                routes[key] = cut

    def paint(self, names: list[str], kind: str) -> None:
        kind = spelt_as_in(self._board.kinds, kind) or kind.strip()
        if kind and not is_a_name(kind):
            raise Refusal("A kind is a word or two, such as forest.")
        letter = self._letter_of(kind) if kind and (self._board.grid or self._board.kinds) else "."
        for name in names:
            cell = self._board.places[name].cell
            if cell:
                self._letter(cell, letter)
            if not cell or name in self._listed:
                self._place(name, kind=None if cell else kind or None)

    def _letter_of(self, kind: str) -> str:
        """It is given one, if it is new."""
        used = {place.values.get("kind") for place in self._board.places.values()}
        for each in sorted({kind, *map(str, used - {None, *self._board.kinds})}):
            self._put("kinds", each, "value")
        kinds = self._table("kinds")
        letters = {
            name: e.get(_spelt(e, "letter")) for name, e in kinds.items() if isinstance(e, dict)
        }
        wanted = kind[0] + kind[0].swapcase() + string.ascii_letters
        free = (each for each in wanted if each not in letters.values())
        letter = str(letters.get(_spelt(kinds, kind)) or next(free))
        if self._board.grid:
            self._put("kinds", kind, "value", letter=letter)
        return letter

    def _letter(self, cell: tuple[int, int], letter: str) -> None:
        grid = self._table("grid")
        assert self._board.grid is not None
        rows = _rows(grid, self._board.grid.columns, self._board.grid.rows)
        rows[cell[1] - 1][cell[0]] = letter
        _write_rows(grid, rows)

    def army(self, name: str, side: str, called: str) -> None:
        if not called and self._disband(lambda at, owner: (at, owner) == (name, side or None)):
            return
        if called and not is_a_name(called):
            raise Refusal("An army's name can have up to 40 letters, digits and spaces.")
        taken = set(map(key_of, self._table("forces")))
        numbered = (f"{side or 'Neutrals'} {number}" for number in range(1, 999))
        called = called or next(each for each in numbered if key_of(each) not in taken)
        self._put("forces", called, "at", side=side or None, at=name)

    def _disband(self, is_meant: Callable[[object, object], bool]) -> bool:
        armies = self._canvas.scenario.armies
        forces = armies.forces.items() if armies else ()
        gone = [
            n for n, force in forces if is_meant(force.values.get("at"), force.values.get("owner"))
        ]
        for name in gone:
            del self._table("forces")[_spelt(self._table("forces"), name)]
        return bool(gone)

    def grid(self, shape: str, columns: str, rows: str, corners: list[int] | None) -> None:
        grid = self._table("grid")
        if _spelt(grid, "map") in grid:
            _write_rows(grid, _rows(grid, min(int(columns), 100), min(int(rows), 100)))
        for key, value in {"shape": shape, "columns": int(columns), "rows": int(rows)}.items():
            grid[_spelt(grid, key)] = value
        if corners:
            (left, right), (top, bottom) = sorted(corners[::2]), sorted(corners[1::2])
            grid[_spelt(grid, "corners")] = [left, top, right, bottom]


def _spelt(table: Mapping[str, Any], key: str) -> str:
    """As the file has it, if it has."""
    same = (k for k in table if key_of(key) in (key_of(k), SYNONYMS.get(key_of(k))))
    return key if key in table else next(same, key)


def _inline(**values: Any) -> Any:
    pairs = ", ".join(
        f"{tomlkit.key(k).as_string()} = {tomlkit.item(v).as_string()}" for k, v in values.items()
    )
    return tomlkit.value(f"{{ {pairs} }}" if pairs else "{}")


def _names(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value] * (value is not None)
    return [name for item in items for name in split_chain(str(item))]


def _cut(chain: str, ends: set[str]) -> list[str]:
    """The pieces of a route, without the link between these two."""
    names = _names(chain) if _names(chain)[1:] else chain.split()
    breaks = [n for n in range(1, len(names)) if {key_of(names[n - 1]), key_of(names[n])} == ends]
    pieces = (names[a:b] for a, b in zip([0, *breaks], [*breaks, len(names)], strict=True))
    return [", ".join(piece) for piece in pieces if piece[1:]] if breaks else [chain]


def _replace_name(table: Any, old: str, new: str) -> None:
    whole = re.compile(rf"(?i)(^|[,;|] *| [-–>] ){re.escape(old)}(?= *$|[,;|]| [-–>] )")
    for key, value in list(table.items()):
        names_places = SYNONYMS.get(key_of(key), key_of(key)) in _NAMING_PLACES
        if isinstance(value, dict):
            _replace_name(value, old, new)
        elif isinstance(value, list) and (names_places or all(isinstance(v, str) for v in value)):
            for index, item in enumerate(value):
                if isinstance(item, str) and whole.search(item):
                    value[index] = whole.sub(lambda found: found[1] + new, item)
        elif names_places and isinstance(value, str) and whole.search(value):
            table[key] = whole.sub(lambda found: found[1] + new, value)


def _rows(grid: Any, columns: int, count: int) -> list[list[str]]:
    given = grid.get(_spelt(grid, "map"), "")
    lines = [
        re.sub(r"\s", "", line) for line in (given.split("\n") if isinstance(given, str) else given)
    ]
    rows = [*filter(None, lines), *[""] * count][:count]
    return [list(row.ljust(columns, ".")[:columns]) for row in rows]


def _write_rows(grid: Any, rows: list[list[str]]) -> None:
    text = "\n".join(["", *(" ".join(row) for row in rows), ""])
    grid[_spelt(grid, "map")] = tomlkit.string(text, multiline=True)

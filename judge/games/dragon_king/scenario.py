"""Reads a scenario's text, and refuses its faults, each with its line and the reason."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TypeVar, get_args

from judge.errors import Refusal
from judge.games.dragon_king.figures import ARMY_LIMIT, ARMY_NAMES, FREE_ARMIES, STARTING_POINTS
from judge.games.dragon_king.map.board import LAND, SEA, Board, City, Kingdom, Roster
from judge.games.dragon_king.scenario_troops import add_sort, add_upgrade
from judge.games.dragon_king.troops import TroopType
from judge.rules.borders import check_reachable
from judge.rules.dice import slug
from judge.rules.faults import Faults, Faulty
from judge.rules.game import Seating
from judge.rules.maps.hexes import Hexside, around, column_and_row, hex_name, hexside
from judge.rules.maps.scene import Colour
from judge.rules.wording import hint, listing, nearest

T = TypeVar("T", bound=str)

FEWEST_KINGDOMS, MOST_KINGDOMS = 2, 8
NEUTRAL = "neutral"
_MOST_COLUMNS, _MOST_ROWS, _LONGEST_NAME = 26, 40, 24
_SYMBOLS = dict(zip(".wrmsd~", (*LAND, SEA), strict=True))
_NO_HEX = "-"
_NEXT_ROW = "should come next"
"""Said only once: after a row that is missing, each would have the wrong number."""
_OPTIONAL = ("units", "upgrades", "henges", "roads", "rivers", "bridges", "hexsides")
_OFF_THE_MAP = ("title", "map", "kingdoms", "units", "upgrades", "layouts")


class _Section(list[tuple[int, str]]):
    """Numbered lines, and the number of their heading."""

    heading = 0


def load_scenario(text: str) -> Board:
    board = Board()
    with Faults() as faults:
        sections = _sections(text, faults)
        for name in _READERS:
            if not sections.get(name) and name not in _OPTIONAL:
                faults.add(f"the section [{name}] is missing or empty.")
        if any(not sections.get(name) for name in ("map", "kingdoms", "cities")):
            faults.refuse()
        _read(board, sections, faults)
    return board


def _read(board: Board, sections: Mapping[str, _Section], faults: Faults) -> None:
    """A fault that may only follow from an earlier one is left out."""
    lost: set[str] = set()
    is_mapped = True
    for name, read_line in _READERS.items():
        if name not in sections or not (is_mapped or name in _OFF_THE_MAP):
            continue
        is_whole = True
        for number, line in sections[name]:
            try:
                read_line(board, line)
            except Refusal as refusal:
                is_whole = False
                if not any(f"-{each}-" in f"-{slug(str(refusal))}-" for each in lost):
                    with faults.noting(f"line {number}: "):
                        raise
                lost |= _declared(name, line)
                # A row with only wrong symbols is `Faulty`, and is still on the map.
                if name == "map" and not isinstance(refusal, Faulty):
                    is_mapped = False
                    lost.add(slug(_NEXT_ROW))
        if is_whole and name in _CHECKS and (is_mapped or name == "kingdoms"):
            with faults.noting(f"line {sections[name].heading}: "):
                _CHECKS[name](board)


def _declared(section: str, line: str) -> set[str]:
    """As slugs, what a line would have added that others may mention."""
    if section == "rivers":
        return {slug(listing(sorted(pair.split("/")))) for pair in line.split()} - {""}
    if section == "bridges":
        return {slug("/".join(pair.split("/")[::way])) for pair in line.split() for way in (1, -1)}
    is_named = section in ("kingdoms", "cities", "units", "upgrades")
    return {slug(line.partition(":")[0])} - {""} if is_named else set()


def seating(board: Board) -> Seating:
    return Seating(FEWEST_KINGDOMS, len(board.kingdoms), tuple(board.kingdoms))


def one_of(text: str, known: Iterable[T], noun: str) -> T:
    """The known name that the text spells, whatever its case and punctuation."""
    names = tuple(known)
    if text in names:
        return names[names.index(text)]
    by_slug = {slug(name): name for name in names}
    if slug(text) not in by_slug:
        raise Refusal(f'there is no {noun} "{text[:40]}". {hint(text, by_slug.values())}')
    return by_slug[slug(text)]


def _sections(text: str, faults: Faults) -> dict[str, _Section]:
    sections: dict[str, _Section] = {}
    current = None
    for number, typed in enumerate(text.splitlines(), start=1):
        line = " ".join(typed.partition("#")[0].split())
        with faults.noting(f"line {number}: "):
            if line.startswith("["):
                meant = nearest(slug(line), _READERS)
                current = sections.setdefault(meant, _Section()) if meant else _Section()
                current.heading = number
                one_of(line, _READERS, "section")
            elif line and current is None:
                current = _Section()
                raise Refusal("a scenario starts with a heading, such as [title].")
            elif line and current is not None:
                current.append((number, line))
    return sections


def _entry(line: str, example: str) -> tuple[str, list[str]]:
    name, _, rest = line.partition(":")
    parts = [part.strip() for part in re.split(r",(?![^()]{0,200}\))", rest) if part.strip()]
    if not slug(name) or not parts:
        raise Refusal(f'lines here look like "{example}".')
    return name.strip(), parts


def _new_name(board: Board, name: str) -> str:
    if len(name) > _LONGEST_NAME or not re.fullmatch(r"[^\W\d_]{2}(?:[^\W\d_]|[ '’-])*", name):
        raise Refusal(f'"{name[:40]}" will not do as a name: use 2 to {_LONGEST_NAME} letters.')
    cities = (city.name for city in board.cities.values())
    taken = (*board.kingdoms, *cities, *board.henges.values(), *ARMY_NAMES, NEUTRAL)
    if slug(name) in map(slug, taken):
        raise Refusal(f'the name "{name}" is already in use.')
    return name


def _hex(board: Board, text: str) -> str:
    if text.upper() not in board.terrain:
        raise Refusal(f'"{text[:40]}" is not a hex of the map.')
    return text.upper()


def _land(board: Board, text: str) -> str:
    if not board.is_land(at := _hex(board, text)):
        raise Refusal(f"{at} is sea, and this needs land.")
    return at


def _site(board: Board, text: str) -> str:
    if board.name(at := _land(board, text)) != at:
        raise Refusal(f"{board.name(at)} already stands in {at}.")
    return at


def _touching(one: str, other: str) -> Hexside:
    if other not in around(one):
        raise Refusal(f"{one} and {other} are not neighbours.")
    return hexside(one, other)


def _sides(board: Board, text: str) -> Iterator[Hexside]:
    for pair in text.replace(",", " ").split():
        if pair.count("/") != 1:
            raise Refusal(f'write a hexside as its two hexes, like C4/C5, not "{pair[:40]}".')
        yield _touching(*(_land(board, each) for each in pair.split("/")))


def _title(board: Board, line: str) -> None:
    board.title = f"{board.title} {line}".strip()


def _map_row(board: Board, line: str) -> None:
    number, *symbols = line.lower().split()
    if number == "a":
        return
    row = board.rows = board.rows + 1
    if number != str(row):
        raise Refusal(f'row {row} {_NEXT_ROW}, starting with its number, not "{number[:9]}".')
    if row > _MOST_ROWS or len(symbols) > _MOST_COLUMNS:
        raise Refusal(f"a map may have {_MOST_COLUMNS} columns and {_MOST_ROWS} rows.")
    board.columns = board.columns or len(symbols)
    if len(symbols) != board.columns:
        raise Refusal(f"row {row} has {len(symbols)} hexes, but row 1 has {board.columns}.")
    key = ", ".join(f"{each} {terrain}" for each, terrain in _SYMBOLS.items())
    with Faults() as faults:
        for column, symbol in enumerate(symbols):
            at = hex_name(column, row)
            if symbol != _NO_HEX:
                board.terrain[at] = _SYMBOLS.get(symbol, LAND[0])
            if symbol not in (*_SYMBOLS, _NO_HEX):
                faults.add(f'{at} is "{symbol[:9]}". Use {key}, or {_NO_HEX} for no hex.')


def _region(board: Board, line: str) -> None:
    name, blocks = _entry(line, "Greenwood: A1 to G6")
    if slug(name) in map(slug, set(board.region_of.values())):
        raise Refusal(f"the region {name} is listed twice.")
    for block in blocks:
        if not re.fullmatch(r"[A-Z][0-9]{1,2}( TO [A-Z][0-9]{1,2})?", block.upper()):
            raise Refusal(f'give a hex or two corners, like A1 to G6, not "{block[:40]}".')
        columns, rows = zip(*map(column_and_row, block.upper().split(" TO ")), strict=True)
        across, down = range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
        for at in (hex_name(column, row) for row in down for column in across):
            if at in board.terrain and board.region_of.setdefault(at, name) != name:
                raise Refusal(f"{at} is already in {board.region_of[at]}.")


def _kingdom(board: Board, line: str) -> None:
    name, (terrain, *rest) = _entry(line, "Elves: woods, green")
    colour = one_of(" ".join(rest), get_args(Colour), "colour") if rest else None
    board.kingdoms[name] = Kingdom(_new_name(board, name), one_of(terrain, LAND, "terrain"), colour)


def _city(board: Board, line: str) -> None:
    name, (place, *facts) = _entry(line, "Ash: C3, value 3, capital of Elves, port")
    at, value, homeland, flags = _site(board, place), 0, None, set()
    for fact in facts:
        if worth := re.fullmatch(r"value ([1-9])", fact.lower()):
            value = int(worth[1])
        elif home := re.fullmatch(r"(capital|homeland) of (.+)", fact, re.IGNORECASE):
            homeland = one_of(home[2], board.kingdoms, "kingdom")
            flags.add(home[1].lower())
        elif fact.lower() in ("port", "fleet"):
            flags.add(fact.lower())
        else:
            raise Refusal(
                f'"{fact[:40]}" is not "value" with 1 to 9, "capital of" or "homeland of" with a '
                'kingdom, "port" or "fleet".'
            )
    marks = (flag in flags for flag in ("capital", "port", "fleet"))
    city = City(_new_name(board, name), at, value, homeland, *marks)
    _check_city(board, city)
    board.cities[at] = city


def _check_city(board: Board, city: City) -> None:
    if not city.value:
        raise Refusal(f'{city.name} needs a value, such as "value 2".')
    if city.port and not board.sea_around[city.at]:
        raise Refusal(f"{city.name} cannot be a port: {city.at} does not touch the sea.")
    if city.fleet and (city.homeland or not city.port):
        raise Refusal("only a neutral port can start with a fleet.")
    if city.capital and any(other.capital for other in board.homeland(city.homeland or "")):
        raise Refusal(f"{city.name} would be the second capital of {city.homeland}.")


def _henge(board: Board, line: str) -> None:
    name, places = _entry(line, "Crow Henge: J2")
    at = _site(board, ", ".join(places))
    board.henges[at] = _new_name(board, name)


def _unit_type(board: Board, line: str) -> None:
    name, facts = _entry(line, "Huscarls: like Elite Foot, cost 8, armour 5")
    add_sort(board.catalogue, _new_name(board, name), facts)


def _upgrade(board: Board, line: str) -> None:
    name, facts = _entry(line, "Offensive: +2, hits on 4")
    add_upgrade(board.catalogue, _new_name(board, name), facts)


def _river(board: Board, line: str) -> None:
    board.rivers.update(_sides(board, line))


def _bridge(board: Board, line: str) -> None:
    for side in _sides(board, line):
        if side not in board.rivers:
            raise Refusal(f"no river runs between {listing(sorted(side))}.")
        board.bridges.add(side)


def _road(board: Board, line: str) -> None:
    hexes = [_land(board, each) for each in re.split(r"[ ,-]+", line) if each]
    if len(hexes) < 2:
        raise Refusal("a road needs at least two hexes, like C3 C4.")
    for start, end in pairwise(hexes):
        _touching(start, end)
        if board.is_unbridged(start, end):
            raise Refusal(f"this road crosses a river: add {start}/{end} under [bridges].")
        if not board.is_road(start, end):
            board.roads.setdefault(start, []).append(end)
            board.roads.setdefault(end, []).append(start)


def _hexside(board: Board, line: str) -> None:
    terrain, sides = _entry(line, "woods: C4/C5 C4/D4")
    kind = one_of(terrain, LAND[1:], "hexside terrain")
    board.hexsides |= dict.fromkeys(_sides(board, " ".join(sides)), kind)


def _roster(board: Board, line: str) -> None:
    example = "Elves Red at Ash: 2 Heavy Foot, Scouts"
    head, items = _entry(line, example)
    if not (parts := re.fullmatch(r"(.+?) (\S+) at (.+)", head, re.IGNORECASE)):
        raise Refusal(f'lines here look like "{example}".')
    kingdom = one_of(parts[1], board.kingdoms, "kingdom")
    homes = {city.name: city.at for city in board.homeland(kingdom)}
    army = one_of(parts[2], FREE_ARMIES, "starting army")
    units = tuple(_item(board, each) for each in items)
    roster = Roster(army, homes[one_of(parts[3], homes, "homeland city")], units)
    rosters = board.rosters.setdefault(kingdom, [])
    if any(other.army == roster.army or other.at == roster.at for other in rosters):
        raise Refusal("each starting army needs one line, and a city of its own.")
    if (size := _cost([roster])) > ARMY_LIMIT:
        raise Refusal(f"this army has {size} points, and the most is {ARMY_LIMIT}.")
    if (total := _cost([*rosters, roster])) > STARTING_POINTS:
        raise Refusal(f"this brings {kingdom} to {total} points, of {STARTING_POINTS}.")
    rosters.append(roster)


def _item(board: Board, text: str) -> tuple[int, TroopType]:
    counted = re.fullmatch(r"([1-9][0-9]?) (.+)", text)
    count, kind = (int(counted[1]), counted[2]) if counted else (1, text)
    return count, board.catalogue.troop(kind)


def _cost(rosters: Iterable[Roster]) -> int:
    return sum(count * troop.cost for each in rosters for count, troop in each.units)


def _layout(board: Board, line: str) -> None:
    terrain, words = _entry(line, "woods: A glade, ringed by six woods.")
    board.layouts.setdefault(one_of(terrain, LAND, "terrain"), []).append(", ".join(words))


def _check_regions(board: Board) -> None:
    if outside := [at for at in board.terrain if at not in board.region_of]:
        raise Refusal(f"every hex needs a region, and these have none: {listing(outside[:8])}.")
    check_reachable({at: [h for h in around(at) if h in board.terrain] for at in board.terrain})


def _check_kingdoms(board: Board) -> None:
    if not FEWEST_KINGDOMS <= len(board.kingdoms) <= MOST_KINGDOMS:
        raise Refusal(f"there must be {FEWEST_KINGDOMS} to {MOST_KINGDOMS} kingdoms.")


def _check_homelands(board: Board) -> None:
    with Faults() as faults:
        for kingdom in board.kingdoms:
            if not any(city.capital for city in board.homeland(kingdom)):
                faults.add(f'no city is the "capital of {kingdom}".')
            if not any(city.port for city in board.homeland(kingdom)):
                faults.add(f"the homeland of {kingdom} needs a port, for its first fleet.")


def _check_rosters(board: Board) -> None:
    with Faults() as faults:
        for kingdom in board.kingdoms:
            if len(board.rosters.get(kingdom, ())) != len(FREE_ARMIES):
                faults.add(f"{kingdom} needs a line for each of {listing(FREE_ARMIES)}.")


def _check_layouts(board: Board) -> None:
    with Faults() as faults:
        for terrain in LAND:
            if terrain in board.terrain.values() and terrain not in board.layouts:
                faults.add(f"the map has {terrain} hexes, so {terrain} needs a layout.")


# In the order in which they depend on one another, which a file need not follow.
_READERS: Mapping[str, Callable[[Board, str], None]] = {
    "title": _title,
    "map": _map_row,
    "regions": _region,
    "kingdoms": _kingdom,
    "cities": _city,
    "henges": _henge,
    "units": _unit_type,
    "upgrades": _upgrade,
    "rivers": _river,
    "bridges": _bridge,
    "roads": _road,
    "hexsides": _hexside,
    "rosters": _roster,
    "layouts": _layout,
}
_CHECKS: Mapping[str, Callable[[Board], None]] = {
    "regions": _check_regions,
    "kingdoms": _check_kingdoms,
    "cities": _check_homelands,
    "rosters": _check_rosters,
    "layouts": _check_layouts,
}

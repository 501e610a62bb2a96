"""Reads a map file: its spaces, and then its borders, mended so that each runs both ways."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from judge.errors import Refusal
from judge.rules.armies.board import COAST_NAMES
from judge.rules.dice import slug
from judge.rules.paths import steps_from_any

ARMY = "army"
"""Stands where a fleet's coast would."""

_SPACE = re.compile(r"([^,]+?)\s*(?:,\s*|\s{2,}|\t)(\w)([wl]?)([0-7]?)(\S*)\s*(.*)")
_BORDERS = re.compile(r"(.+?)\s*-\s*(mv|mx|[xnsewc]c)\s*[:\s]\s*(.*)|(.+?)-(mv|xc):?", re.I)
_SPECIAL_SEAS = {
    "v": "an ice sea, which is open all year here",
    "h": "a high sea, for one fleet here",
}
_OTHER_TABLES = {
    "H": "Hong Kong's rule",
    "G": "gateways, such as Suez",
    "R": "railways",
    **dict.fromkeys("FPSVL", "Machiavelli's money, disasters and special units"),
}

End = tuple[str, str]
"""A space, and `ARMY` or a fleet's coast, which is empty if it has only one."""


@dataclass
class Space:
    name: str
    codes: list[str]
    is_sea: bool
    is_centre: bool
    home: str
    """A power's letter."""
    is_impassable: bool = False
    coasts: list[str] = field(default_factory=list)


def sections(text: str) -> list[list[tuple[int, str]]]:
    """Each ends with a line that starts with "-1". Their lines are numbered."""
    found: list[list[tuple[int, str]]] = [[]]
    for number, line in enumerate(text.splitlines(), 1):
        if line.lstrip().startswith("-1"):
            found.append([])
        elif line.strip() and not line.lstrip().startswith("#"):
            found[-1].append((number, line.rstrip()))
    return found


class MapFile:
    def __init__(self, text: str, notes: list[str]) -> None:
        self._note = notes.append
        self.spaces: dict[str, Space] = {}
        self.borders: dict[End, set[End]] = {}
        spaces, borders, tables = [*sections(text), [], []][:3]
        self._read_spaces(spaces)
        self._by_code = {slug(c): s.name for s in reversed(self.spaces.values()) for c in s.codes}
        self._by_code |= {_letters(name): name for name in self.spaces}
        listed = list(self._listed(borders))
        if not listed:
            raise Refusal("the map has no borders. They come after its spaces and a line of -1.")
        self._join(self._with_coasts(listed))
        lacking = (_OTHER_TABLES.get(line[0]) for _, line in tables if line[1:2].islower())
        notes += (f"Not honoured: {each}." for each in dict.fromkeys(filter(None, lacking)))

    def named(self, text: str) -> str | None:
        """By its name, an abbreviation, or the start of one name alone."""
        starting = [name for name in self.spaces if _letters(name).startswith(_letters(text))]
        exact = self._by_code.get(slug(text)) or self._by_code.get(_letters(text))
        return exact or (starting[0] if len(starting) == 1 and text[2:] else None)

    def has_fleets(self, name: str) -> bool:
        return any((name, coast) in self.borders for coast in ("", *COAST_NAMES))

    def _read_spaces(self, lines: list[tuple[int, str]]) -> None:
        matches = [(number, line, _SPACE.fullmatch(line.strip())) for number, line in lines]
        # In Machiavelli every province has an owner's letter, and a figure marks a city.
        has_cities = any(match and match[4] for _, _, match in matches)
        if has_cities:
            self._note("Machiavelli's cities are plain centres, with no income or walls.")
        for number, line, match in matches:
            if match is None:
                self._note(f'Map line {number} is no space, and is left out: "{line[:60]}".')
                continue
            typed, kind, second_kind, city, _, codes = match.groups()
            name, is_owned = self._free_name(typed), not kind.islower()
            is_centre = city > "0" if has_cities else kind == "x" or is_owned
            home = kind if is_owned and is_centre else ""
            is_sea = kind in ("w", *_SPECIAL_SEAS) and not is_centre
            self.spaces[name] = Space(name, codes.split(), is_sea, is_centre, home)
            if kind in _SPECIAL_SEAS:
                self._note(f"{name} is {_SPECIAL_SEAS[kind]}.")
            elif kind not in "lwx" and not is_owned:
                self._note(f'{name} is of the kind "{kind}", and is taken for plain land.')
            if second_kind:
                self._note(
                    f"{name} is both land and water. It is {'sea' if is_sea else 'a coast'} here."
                )
        if len(self.spaces) < 2:
            raise Refusal('the map has no spaces. Its first lines should be like "Paris, F par".')

    def _free_name(self, typed: str) -> str:
        name = " ".join(re.sub(r"[^\w'. -]", " ", typed.replace("&", " and ")).split())[:56]
        taken = set(map(_letters, self.spaces))
        names = (f"{name or 'Space'}{f' {n}' * (n > 1)}" for n in range(1, len(taken) + 3))
        free = next(each for each in names if _letters(each) not in taken)
        if free != " ".join(typed.split()):
            self._note(f'"{typed}" is called {free}.')
        return free

    def _listed(self, lines: list[tuple[int, str]]) -> Iterator[tuple[End, End]]:
        for number, line in lines:
            match = _BORDERS.fullmatch(line.strip())
            name = match and self.named(match[1] or match[4])
            if not (match and name):
                self._note(f'Map line {number} is of no space, and is left out: "{line[:60]}".')
                continue
            way = (match[2] or match[5]).lower()
            here = name, ARMY if way[0] == "m" else "" if way == "xc" else way
            words = (match[3] or "").partition("#")[0].replace(",", " ").split()
            self.spaces[name].is_impassable = [*map(self.named, words)] == [name]
            for typed, _, coast in (word.lower().partition("/") for word in words):
                if (other := self.named(typed)) is None:
                    self._note(f'{name} borders "{typed}", which is no space. Left out.')
                elif other != name:
                    if coast == "mx" and name < other:
                        self._note(f"{name} to {other} is an ordinary border, needing no support.")
                    shore = coast[:1] + "c" if coast[:1] in tuple("nsewc") else ""
                    yield here, (other, ARMY if here[1] == ARMY else shore)

    def _with_coasts(self, listed: list[tuple[End, End]]) -> list[tuple[End, End]]:
        """A space's own lines say what coasts it has, and which of them each neighbour is on."""
        shores: dict[str, dict[str, set[str]]] = {name: {} for name in self.spaces}
        for (name, coast), (other, _) in listed:
            self.spaces[name].is_impassable = False
            if coast not in (ARMY, ""):
                shores[name].setdefault(coast, set()).add(other)
        renamed = {}
        for name, own in shores.items():
            if "cc" in own and (free := [each for each in COAST_NAMES if each not in own]):
                renamed[name, "cc"] = free[0]
                self._note(f"The central coast of {name} is its {COAST_NAMES[free[0]]}.")
            coasts = [renamed.get((name, coast), coast) for coast in own]
            if len(coasts) > 1:
                self.spaces[name].coasts = [coast for coast in coasts if coast in COAST_NAMES]

        def settled(end: End, neighbour: str) -> list[End]:
            (name, coast), known = end, self.spaces[end[0]].coasts
            if coast == ARMY or not known:
                return [(name, coast if coast == ARMY else "")]
            facing = [c for c, others in shores[name].items() if neighbour in others]
            meant = [coast] if coast in (facing or shores[name]) else facing
            if not meant or (coast and coast not in meant):
                self._note(f"{neighbour} names no true coast of {name}, and is given one.")
            final = (renamed.get((name, each), each) for each in meant)
            return [(name, each) for each in final if each in known] or [(name, known[0])]

        return [(a, b) for x, y in listed for a in settled(x, y[0]) for b in settled(y, x[0])]

    def _join(self, listed: list[tuple[End, End]]) -> None:
        given = set(listed)
        for one, other in dict.fromkeys(listed):
            way = "armies" if one[1] == ARMY else "fleets"
            ends = [self.spaces[one[0]], self.spaces[other[0]]]
            barred = [s.name for s in ends if s.is_impassable or (s.is_sea and way == "armies")]
            if barred:
                self._note(f"{one[0]} to {other[0]} is left out: no {way} can be in {barred[0]}.")
                continue
            if (other, one) not in given:
                self._note(f"{one[0]} to {other[0]} was one-way for {way}, and runs both ways.")
            self.borders.setdefault(one, set()).add(other)
            self.borders.setdefault(other, set()).add(one)

    def close_what_none_can_reach(self, starts: list[str]) -> None:
        touching: dict[str, set[str]] = {name: set() for name in self.spaces}
        for (name, _), others in self.borders.items():
            touching[name] |= {other for other, _ in others}
        reached = steps_from_any(starts, touching.__getitem__)
        for space in (each for each in self.spaces.values() if each.name not in reached):
            if not space.is_impassable or space.is_centre:
                self._note(f"No unit can reach {space.name}, so it is impassable.")
            space.is_impassable, space.is_centre = True, False


def _letters(name: str) -> str:
    return slug(name).replace("-", "")

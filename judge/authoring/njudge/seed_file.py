"""Reads a seed file: the first phase, the units, and who owns the centres."""

import re
from dataclasses import dataclass, field

from judge.authoring.njudge.map_file import MapFile, Space, sections
from judge.errors import Refusal
from judge.rules.armies.board import berth

_PHASE = re.compile(r"(?i)\s*([SUFW])(-?[0-9]{1,4})([MRAB]?)\b")
_UNIT = re.compile(r"\s*(\S)[:a-z]?\s+([a-z]?)([AFGW])\s+([^/(]+?)\s*(?:[/(]\s*(\w).*)?")
_LAST_YEAR = 9000
_SPECIAL = {"G": "garrison", "W": "wing"}


@dataclass
class Power:
    units: list[str] = field(default_factory=list)
    homes: list[str] = field(default_factory=list)
    centres: list[str] = field(default_factory=list)


class SeedFile:
    def __init__(self, text: str, board: MapFile, notes: list[str]) -> None:
        self._board, self._note = board, notes.append
        self.powers: dict[str, Power] = {}
        """By their letters."""
        self.occupied: list[str] = []
        lines, owners, *_ = *sections(text), []
        self._read_phase(lines[0][1] if lines else "")
        for number, line in lines[1:]:
            self._read_unit(number, line)
        self._read_owners([line.strip() for _, line in owners])
        self.powers = {k: p for k, p in sorted(self.powers.items()) if p.units or p.centres}

    def _power(self, letter: str) -> Power:
        return self.powers.setdefault(letter.upper(), Power())

    def _read_phase(self, line: str) -> None:
        if not (phase := _PHASE.match(line)):
            raise Refusal(f'the seed should start with a phase, such as S1901M, not "{line[:30]}".')
        season, year, stage = phase[1].upper(), int(phase[2]), phase[3].upper()
        self.starts_in_winter = season == "W" or stage in ("A", "B")
        spring = year + 1 if self.starts_in_winter else year
        self.first_year = min(max(spring, 2 if self.starts_in_winter else 1), _LAST_YEAR)
        if self.first_year != spring or not (self.starts_in_winter or season == "S"):
            self._note(
                f"It cannot start in {phase[0].strip()}. Its first Spring is {self.first_year}."
            )

    def _read_unit(self, number: int, line: str) -> None:
        match = _UNIT.fullmatch(line)
        name = match and self._board.named(match[4])
        if not (match and name):
            self._note(f'Seed line {number} is no unit on the map: "{line[:60]}".')
            return
        space = self._board.spaces[name]
        if not match[1].isalnum() or name in self.occupied or space.is_impassable:
            why = "it is no power's" if not match[1].isalnum() else "there is no room for it"
            self._note(f"A unit in {name} is left out, as {why}.")
            return
        kind = "F" if space.is_sea or (match[3] == "F" and self._board.has_fleets(name)) else "A"
        if kind != match[3] or match[2]:
            was = _SPECIAL.get(match[3], "special unit" if match[2] else "unit")
            self._note(f"The {was} in {name} is a plain {'fleet' if kind == 'F' else 'army'}.")
        coast = self._coast(space, (match[5] or "").lower() + "c") if kind == "F" else ""
        self._power(match[1]).units.append(f"{kind} {berth(name, coast)}")
        self.occupied.append(name)

    def _coast(self, space: Space, typed: str) -> str:
        if space.coasts and typed not in space.coasts:
            self._note(f"The fleet in {space.name} is put on its coast {space.coasts[0]}.")
        return typed if typed in space.coasts else "".join(space.coasts[:1])

    def _read_owners(self, lines: list[str]) -> None:
        """A letter or a dot for each space, in the map's order. Without them, homes are owned."""
        spaces = list(self._board.spaces.values())
        is_by_rows = any(line[1:2] == ":" for line in lines)
        letters = "".join(x[2:] for x in lines if x[:2] == "O:") if is_by_rows else "".join(lines)
        if letters and len(letters) != len(spaces):
            self._note(f"The seed has owners for {len(letters)} spaces of {len(spaces)}.")
        for number, space in enumerate(spaces):
            owner = letters[number : number + 1] or space.home
            if space.home:
                self._power(space.home).homes.append(space.name)
            if space.is_centre and owner.isalnum():
                self._power(owner).centres.append(space.name)
        for letter, power in self.powers.items():
            if power.centres and not power.homes:
                power.homes = power.centres
                self._note(f"{letter} has no home centre, so those that it owns are homes.")

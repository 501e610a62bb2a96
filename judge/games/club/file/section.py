"""One table of a rules file. It gives its keys as what they should be, and notes each fault."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from judge.errors import Refusal
from judge.games.club.file.source import Path, Source
from judge.games.club.file.spreadsheet import rows_of
from judge.games.club.formulas.syntax import Unsound
from judge.games.club.values import Number, flag_in, key_of, number_in, spelt_as_in
from judge.rules.faults import MOST_FAULTS, UNREAD, Faults
from judge.rules.wording import hint, listing, nearest

LONGEST_TEXT = 20_000
MOST_ENTRIES = 1000
_NAME = re.compile(r"[^\W_](?:[\w'. ()-]{0,38}[\w.)'])?")
SYNONYMS = {
    **dict.fromkeys(["neighbours", "neighbors", "borders", "adjacent", "adjacent_to"], "next_to"),
    "terrain": "kind",
    "color": "colour",
    "note": "notes",
    "alias": "aliases",
    "rule": "rules",
    "order": "orders",
    "table": "tables",
    "deck": "decks",
    "for": "each",
    "for_each": "each",
    "cost": "price",
    "minimum": "min",
    "maximum": "max",
    "side": "owner",
    "place": "at",
    "battles": "battle",
    "roads": "road",
    "rivers": "river",
}


class File:
    """What all the sections of one file share."""

    def __init__(self, source: Source, tables: Mapping[str, str]) -> None:
        self.source, self.tables = source, tables
        self.sections: list[Section] = []
        self._faults: list[tuple[str, int, str]] = []

    def note(self, sheet: str, line: int, fault: str) -> None:
        self._faults.append((sheet, line, fault))
        if len(self._faults) >= MOST_FAULTS:
            raise Refusal(fault)

    def report(self, faults: Faults) -> None:
        for _, _, fault in sorted(self._faults, key=lambda each: each[:2]):
            faults.add(fault)


class Section:
    def __init__(
        self, file: File, data: Mapping[str, Any], path: Path = (), title: str = ""
    ) -> None:
        self.file, self.path, self.title = file, path, title
        self.row: tuple[str, int] | None = None
        """The spreadsheet and the line that it came from."""
        self.numeric_columns: Collection[str] = ()
        self._data: dict[str, tuple[str, Any]] = {}
        self._asked: dict[str, None] = {}
        self._sections: dict[str, Section] = {}
        self._pairs = list(data.items())
        for typed, value in data.items():
            self._data.setdefault(key_of(typed), (typed, value))
        file.sections.append(self)

    # Faults

    def where(self, key: str = "", quoting: str = "") -> str:
        if self.row:
            return f"{self.row[0]}, line {self.row[1]}"
        return f"line {self._line(key, quoting)}" + (f", in {self.title}" if self.title else "")

    def _line(self, key: str, quoting: str) -> int:
        typed = self._data.get(self._spelt(key), (key,))[0]
        return self.file.source.line((*self.path, key_of(typed)), quoting or typed)

    def fault(self, key: str, message: str, quoting: str = "") -> None:
        sheet, line = self.row or ("", self._line(key, quoting))
        self.file.note(sheet, line, f"{self.where(key, quoting)}: {message}")

    @contextmanager
    def reading(self, key: str, text: str) -> Iterator[None]:
        """Around the checking of a formula or an effect."""
        try:
            yield
        except Unsound as error:
            short = text if len(text) < 80 else f"{text[:77]}..."
            self.fault(key, f'{key} has "{short}". {error}', text)

    def close(self) -> None:
        """Note the keys that nobody has asked for."""
        for typed, _ in self._pairs:
            key = key_of(typed)
            if self._data[key][0] != typed:
                self.fault(typed, f'"{typed}" is given twice. Keep one.')
            elif key not in self._asked:
                known = [each for each in self._asked if each not in SYNONYMS or each == "at"]
                advice = hint(key, known)
                if self.path and key in self.file.sections[0]._asked:
                    advice = "A key of the whole file must come above the first [heading]."
                self.fault(typed, f'there is no key "{typed}". {advice}')

    # Values

    def _spelt(self, key: str) -> str:
        """The key as it is in this table."""
        others = (typed for typed, meant in SYNONYMS.items() if meant == key)
        return key if key in self._data else next((k for k in others if k in self._data), key)

    def raw(self, key: str) -> Any:
        self._asked |= dict.fromkeys([key, self._spelt(key)])
        value = self._data.get(self._spelt(key), ("", None))[1]
        return None if value == UNREAD else value

    def has(self, key: str) -> bool:
        return self.raw(key) is not None and self.raw(key) is not False

    def _as(self, key: str, read: Callable[[Any], Any], wanted: str) -> Any:
        if (value := self.raw(key)) is None:
            return None
        if (found := read(value)) is None:
            typed = f'"{value}"' if isinstance(value, str) else str(value).lower()
            self.fault(key, f"{key} is {typed[:60]}, but it should be {wanted}.")
        return found

    def text(self, key: str, default: str = "") -> str:
        def read(value: object) -> str | None:
            is_text = isinstance(value, str | int | float) and len(str(value)) <= LONGEST_TEXT
            return cleaned(str(value)) if is_text else None

        found = self._as(key, read, f'"text in quotes", of up to {LONGEST_TEXT:,} characters')
        return default if found is None else found

    def line(self, key: str, default: str = "") -> str:
        return " ".join(self.text(key, default).split())[:100]

    def number(self, key: str) -> Number | None:
        found: Number | None = self._as(key, number_in, "a number")
        return found

    def whole(self, key: str, least: int, most: int) -> int | None:
        def read(value: object) -> int | None:
            number = number_in(value)
            return number if isinstance(number, int) and least <= number <= most else None

        found: int | None = self._as(key, read, f"a whole number from {least} to {most:,}")
        return found

    def flag(self, key: str, default: bool = False) -> bool:
        found = self._as(key, flag_in, "true or false")
        return default if found is None else bool(found)

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        """By default the first."""
        by_key = {_bare(each): each for each in choices}
        wanted = listing((f'"{each}"' for each in choices), "or")
        found = self._as(key, lambda value: by_key.get(_bare(str(value))), wanted)
        return str(found or (next(iter(choices)) if default is None else default))

    def lines(self, key: str) -> list[str]:
        """A list of texts, or one text with a line for each."""

        def read(value: object) -> list[str] | None:
            items = value if isinstance(value, list) else [value]
            if len(items) > MOST_ENTRIES or any(isinstance(i, list | dict) for i in items):
                return None
            found = (line for item in items for line in cleaned(str(item)).split("\n"))
            return [line.strip() for line in found if line.strip()]

        return self._as(key, read, 'text, or a list like ["one", "two"]') or []

    def names(self, key: str) -> list[str]:
        """A list of names, or text with commas between them."""
        return [name for line in self.lines(key) for name in split_names(line)]

    def one_of(self, key: str, name: str, noun: str, known: Collection[str]) -> str | None:
        """The name as its own entry spells it."""
        found = name if name in known else spelt_as_in(known, name)
        if found is None:
            self.fault(key, f'there is no {noun} called "{name}". {hint(name, known)}', name)
        return found

    def checked_name(self, name: str, noun: str) -> str | None:
        name = " ".join(cleaned(name).replace("’", "'").split())
        if is_a_name(name):
            return name
        cure = "Use up to 40 letters, digits, spaces, hyphens and apostrophes."
        cure = 'Write "and" for "&".' if "&" in name else cure
        self.fault("", f'"{name[:50]}" cannot be the name of {noun}. {cure}')
        return None

    # Tables within it

    def section(self, key: str, short: str = "") -> "Section":
        """`short` is the key that a plain value stands for, as `turns = 6` gives the count."""
        if key in self._sections:
            return self._sections[key]
        value = self.raw(key)
        if short and not isinstance(value, dict | bool | None):
            value = {short: value}
        elif not isinstance(value, dict | bool | None):
            self.fault(key, f"{key} should be a heading, [{key}], with its keys beneath.")
        title = f"{self.title}.{key}".lstrip(".")
        path = (*self.path, self._spelt(key))
        self._sections[key] = Section(
            self.file, value if isinstance(value, dict) else {}, path, title
        )
        return self._sections[key]

    def entries(
        self, key: str, noun: str, short: str = "", most: int = MOST_ENTRIES
    ) -> dict[str, "Section"]:
        """Named things: from a table, a list of names or of tables, or a spreadsheet."""
        found: dict[str, Section] = {}
        seen: set[str] = set()
        for typed, entry in self._entries(key, short):
            if len(found) == most:
                self.fault(key, f"there may be {most:,} {key}, and it has more. Remove some.")
                raise Refusal("")
            if (name := entry.checked_name(typed, noun)) and key_of(name) in seen:
                entry.fault("", f'"{name}" cannot be told from an earlier name. Rename it.')
            elif name:
                found[name] = entry
                seen.add(key_of(name))
            if found.get(name or "") is not entry:
                entry.ignore_the_rest()
        return found

    def _entries(self, key: str, short: str) -> Iterator[tuple[str, "Section"]]:
        value, path = self.raw(key), (*self.path, self._spelt(key))
        title = f"{self.title}.{key}".lstrip(".")
        if isinstance(value, str) and value.strip().lower().endswith((".csv", ".tsv")):
            yield from self._rows(key, value.strip())
        elif isinstance(value, dict):
            for name, each in value.items():
                data = each if isinstance(each, dict) else {short or "value": each}
                yield name, Section(self.file, data, (*path, key_of(name)), f"{title}.{name}")
        elif isinstance(value, list) and all(isinstance(each, dict) for each in value):
            for number, each in enumerate(value):
                entry = Section(self.file, each, (*path, str(number)), title)
                yield entry.line("name", f"{key.removesuffix('s').title()} {number + 1}"), entry
        else:
            yield from ((name, Section(self.file, {}, path, title)) for name in self.names(key))

    def _rows(self, key: str, name: str) -> Iterator[tuple[str, "Section"]]:
        if name not in self.file.tables:
            self.fault(key, f'there is no file "{name}". Put it in the folder of this one.')
            raise Refusal("")
        try:
            rows = list(rows_of(self.file.tables[name]))
        except Refusal as refusal:
            self.fault(key, f"in {name}, {refusal}")
            raise
        votes: Counter[str] = Counter()
        for _, _, cells in rows:
            votes.update({key: -1 if number_in(v) is None else 1 for key, v in cells.items()})
        for line, called, cells in rows:
            entry = Section(self.file, cells)
            entry.row, entry.numeric_columns = (name, line), +votes
            yield called, entry

    def rest(self) -> Iterator[tuple[str, Any]]:
        """The keys that have not been asked for, as they were typed, with their values."""
        for key, (typed, value) in self._data.items():
            if key not in self._asked and value != UNREAD:
                self._asked[key] = None
                yield typed, value

    def ignore_the_rest(self) -> None:
        """After a fault, so that its other keys are not faults too."""
        list(self.rest())

    def pairs_but(self, *keys: str) -> list[tuple[str, Any]]:
        """For rows such as "5" and "5+", which are different although their letters are not."""
        self._pairs, pairs = [], self._pairs
        return [(typed, value) for typed, value in pairs if key_of(typed) not in keys]

    def misspelt(self, typed: str, others: Collection[str]) -> str:
        return nearest(typed, {*self._asked, *others} - {key_of(typed)}) or ""


def cleaned(text: str) -> str:
    """Without the characters that cannot be seen, some of which mark out a mail's parts."""
    text = unicodedata.normalize("NFC", text).replace("\t", " ").replace("\xa0", " ")
    return "".join(
        c for c in text if c in f"\n{UNREAD}" or unicodedata.category(c)[0] != "C"
    ).strip()


def split_names(text: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;|]", text) if name.strip()]


def split_chain(text: str) -> list[str]:
    """The places of a route, which may also have dashes or arrows between them."""
    return split_names(re.sub(r" [-–>] ", ",", text))


def _bare(words: str) -> str:
    """So that "A place is taken" is "place taken"."""
    idle = ("a", "an", "the", "is", "of", "each")
    return " ".join(word.rstrip("s") for word in key_of(words).split("_") if word not in idle)


def is_a_name(text: str) -> bool:
    """Whether an order can have it in it, and be read back."""
    return _NAME.fullmatch(text) is not None

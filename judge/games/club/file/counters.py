"""Gathers the counters: the judge's own, those of [counters], and figures that entries have."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import Any

from judge.games.club.file.section import Section, cleaned
from judge.games.club.formulas.derived import DERIVED
from judge.games.club.values import (
    ARMY,
    FLAG,
    KINDS,
    NUMBER,
    PLACE,
    SIDE,
    TEXT,
    Counter,
    Stored,
    Type,
    flag_in,
    key_of,
    number_in,
    plural,
    stored,
)

MOST_COUNTERS = 200
_HOLDS = {"number": NUMBER, "yes or no": FLAG, "text": TEXT, "side": SIDE, "place": PLACE}
_WORDS_OF_FORMULAS = {"and", "or", "not", "in", "where", "it", "yes", "no", *KINDS}


def _own(on: str, label: str, holds: Type, start: Stored = None, **more: Any) -> Counter:
    return Counter(label, on, holds, holds.empty if start is None else start, **more)


def _kept(on: str, label: str, holds: Type, start: Stored = None) -> Counter:
    return _own(on, label, holds, start, is_settable=False)


# By the part of the file that brings them.
_BUILT_IN = {
    "": (
        _kept("side", "team", TEXT),
        _own("side", "overlord", SIDE),
        _own("side", "out", FLAG),
        *(_own("side", key, NUMBER) for key in ("wins", "draws", "defeats", "played", "byes")),
    ),
    "places": (
        _own("side", "home", PLACE),
        _own("place", "owner", SIDE),
        _own("place", "value", NUMBER, 1),
        *(_own("place", key, TEXT) for key in ("kind", "region", "briefing", "looks")),
    ),
    "track": (_own("campaign", "step", PLACE), _own("campaign", "initiative", SIDE)),
    "armies": (
        _own("place", "cost", NUMBER, 1),
        _kept("place", "explored", FLAG),
        _own("army", "owner", SIDE),
        _kept("army", "at", PLACE),
        _kept("army", "came_from", PLACE),
        _own("army", "kind", TEXT),
        _own("army", "strength", NUMBER, least=0),
        _own("army", "goal", PLACE, seen_by="umpire"),
        _own("army", "roams", FLAG, seen_by="umpire"),
        *(_kept("army", key, FLAG) for key in ("moved", "forced", "fought", "retreated")),
    ),
    "units": (
        _kept("unit", "owner", SIDE),
        _kept("unit", "type", TEXT),
        _kept("unit", "army", ARMY),
        _own("unit", "strength", NUMBER, 1, least=0),
        _own("unit", "full", NUMBER, 1, least=0),
        _own("unit", "absent", FLAG),
        *(_own("unit", key, NUMBER) for key in ("price", "upkeep", "lost")),
    ),
    "sieges": (_kept("place", "besieged", NUMBER),),
    "supply": (_kept("army", "supplied", FLAG, True), _kept("place", "supplied", FLAG, True)),
}


class Counters:
    def __init__(self, top: Section, parts: Collection[str]) -> None:
        self.by_kind: dict[str, dict[str, Counter]] = {kind: {} for kind in KINDS}
        self.formulas: dict[tuple[str, str], Section] = {}
        self._figures: dict[tuple[str, str], tuple[Section, str]] = {}
        self._names: list[tuple[Section, str, Counter, dict[str, Stored]]] = []
        self._given: list[tuple[str, dict[str, Stored]]] = []
        self._parts = parts
        for part in ("", *parts):
            for counter in _BUILT_IN.get(part, ()):
                is_fogged = "sight" in parts and counter.on == "side" and counter.holds == NUMBER
                self.put(replace(counter, seen_by="owner") if is_fogged else counter)
        for name, entry in top.entries("counters", "a counter", "start", MOST_COUNTERS).items():
            self._declare(name, entry)

    def put(self, counter: Counter) -> None:
        self.by_kind[counter.on][counter.key] = counter

    def _declare(self, name: str, entry: Section) -> None:
        on = entry.choice("on", ("side", "place", "army", "unit", "campaign"))
        needed = {"place": "places", "army": "armies", "unit": "units"}.get(on)
        if needed and needed not in self._parts:
            entry.fault("on", f"the file has no {needed}. Add [{needed}], or change `on`.")
        if not self._is_free(entry, "", name, on):
            return
        start, formula = entry.raw("start"), entry.has("formula")
        if isinstance(start, str) and start.strip().startswith("="):
            entry.fault("start", f'write {name} = {{ formula = "..." }} to have it worked out.')
        holds = _HOLDS.get(entry.choice("holds", _HOLDS, ""), _type_of(0 if formula else start))
        usual = "owner" if on == "side" and "sight" in self._parts else "all"
        counter = Counter(
            name,
            on,
            holds,
            holds.empty,
            entry.number("min"),
            entry.number("max"),
            entry.choice("seen_by", ("all", "owner", "umpire"), usual),  # type: ignore[arg-type]
            "counters",
            is_computed=formula,
            about=entry.text("about"),
        )
        if start is not None and not holds.is_thing:
            counter = replace(counter, start=self._value(entry, "start", counter, start))
        self.put(counter)
        if formula:
            self.formulas[on, counter.key] = entry

    def _is_free(self, entry: Section, key: str, name: str, on: str) -> bool:
        word = key_of(name)
        if word in _WORDS_OF_FORMULAS or word in self.by_kind[on] or word in DERIVED[on]:
            entry.fault(key, f'"{name}" has a meaning of its own for {Type(on)}. Use another name.')
        elif word[:1].isdigit() or len(word) > 40:
            entry.fault(key, f'"{name[:50]}" cannot name a counter. Start it with a letter.')
        elif len(self.by_kind[on]) >= MOST_COUNTERS:
            entry.fault(key, f"{plural(on)} may have {MOST_COUNTERS} counters. Remove some.")
        else:
            return True
        return False

    def values(self, entry: Section, on: str) -> dict[str, Stored]:
        """The keys of an entry that nobody has asked for. A new one becomes a figure."""
        entry.raw("notes")
        values: dict[str, Stored] = {}
        self._given.append((on, values))
        given = [(tag, True) for tag in entry.names("tags")]
        known = [(c.key, entry.raw(c.key)) for c in self.by_kind[on].values()]
        for typed, value in (*given, *known, *entry.rest()):
            counter = self.by_kind[on].get(key_of(typed)) or self._figure(entry, typed, on, value)
            if counter is None or value is None:
                continue
            if counter.is_computed:
                entry.fault(typed, f"{typed} is worked out by its formula. Remove it here.")
            elif counter.holds.is_thing:
                values[counter.key] = cleaned(str(value))
                self._names.append((entry, typed, counter, values))
            else:
                values[counter.key] = self._value(entry, typed, counter, value)
        return values

    def _figure(self, entry: Section, typed: str, on: str, value: object) -> Counter | None:
        if isinstance(value, list | dict):
            meant = entry.misspelt(typed, self.by_kind[on])
            advice = f'Did you mean "{meant}"?' if meant else "Give it one number or word."
            entry.fault(typed, f'there is no key "{typed}". {advice}')
        elif self._is_free(entry, typed, typed, on):
            holds = NUMBER if typed in entry.numeric_columns else _type_of(value)
            self.put(Counter(cleaned(typed), on, holds, holds.empty, origin="figure"))
            self._figures[on, key_of(typed)] = entry, typed
        return self.by_kind[on].get(key_of(typed))

    def _value(self, entry: Section, key: str, counter: Counter, value: object) -> Stored:
        found: Any = cleaned(str(value)) if isinstance(value, str | int | float) else None
        if counter.holds != TEXT:
            found = number_in(value) if counter.holds == NUMBER else flag_in(value)
        if found is None:
            entry.fault(key, f'{key} is "{str(value)[:40]}", but it should be {counter.holds}.')
            return counter.start
        if counter.holds == NUMBER and counter.bounded(found) != found:
            entry.fault(key, f"{key} is outside the min and max of {counter.label}. Change one.")
        return stored(found)

    def settle_names(self, known: Mapping[str, Collection[str]]) -> None:
        """Spell each side and place that a value names as its own entry does."""
        for entry, key, counter, values in self._names:
            noun, name = counter.holds.base, str(values[counter.key])
            if key_of(name) in ("", "nobody", "none", "neutral"):
                found = None
            elif noun == "side" and not known["side"]:
                entry.fault(
                    key, f'the file names no sides. Add sides = ["{name}", ...] at the top.'
                )
                found = None
            else:
                found = entry.one_of(key, name, noun, known.get(noun, ()))
            values[counter.key] = found

    def unused_figures(
        self, used: Collection[tuple[str, str]]
    ) -> Iterator[tuple[Section, str, str]]:
        """Each is a slip, or a spreadsheet's column of private notes, which is dropped."""
        for (on, key), (entry, typed) in self._figures.items():
            if (on, key) not in used:
                meant = entry.misspelt(typed, self.by_kind[on])
                if not entry.row or meant not in ("", "notes"):
                    yield entry, typed, meant
                for values in (each for kind, each in self._given if kind == on):
                    values.pop(key, None)
                del self.by_kind[on][key]


def _type_of(value: object) -> Type:
    if isinstance(value, bool) or str(value).lower() in ("yes", "no", "true", "false"):
        return FLAG
    return NUMBER if value is None or number_in(value) is not None else TEXT

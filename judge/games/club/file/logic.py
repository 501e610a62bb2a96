"""Reads the formulas and effects in a section's keys, and the tables and decks that they use."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from judge.games.club.file.counters import Counters
from judge.games.club.file.moments import OF_A_KIND
from judge.games.club.file.section import Section
from judge.games.club.formulas import effects as does
from judge.games.club.formulas.checking import Checker
from judge.games.club.formulas.formula import Formula, Scope
from judge.games.club.formulas.glossary import Glossary
from judge.games.club.formulas.statements import MOST_NESTED, Statements
from judge.games.club.formulas.syntax import Unsound, masked
from judge.games.club.values import NUMBER, Counter, Number, Type, key_of, number_in, spelt_as_in
from judge.rules.wording import hint

MOST_ROWS = 200
MOST_USES = 500
"""Each use of a table with other names around it is checked afresh."""
_PLAIN_DICE = re.compile(r"(?i)([0-9]{0,3})d([0-9]{1,7})")
_BAND = re.compile(r"(-?[0-9]+)(?: ?(?:-|–|to) ?(-?[0-9]+)| ?(\+|or more)| ?(-|or less))?")


class Logic:
    def __init__(self, top: Section, counters: Counters, glossary: Glossary) -> None:
        self.glossary, self._counters = glossary, counters
        self.computed: dict[tuple[str, str], Formula] = {}
        self.used: set[str] = set()
        """The names that formulas have taken from their scopes, since this was last emptied."""
        self._computing: list[tuple[str, str]] = []
        self._chances: dict[object, tuple[does.Effect, set[str]]] = {}
        self._rolling: list[str] = []
        self.tables = {n: _Table(e, "a row") for n, e in top.entries("tables", "a table").items()}
        self.decks = {n: _Table(e, "a card") for n, e in top.entries("decks", "a deck").items()}
        glossary.computed = self.type_of

    def formula(
        self, section: Section, key: str, scope: Scope, wanted: Type | None, default: str = ""
    ) -> Formula | None:
        return self.formula_in(section, key, section.text(key) or default, scope, wanted)

    def formula_in(
        self, section: Section, key: str, text: str, scope: Scope, wanted: Type | None
    ) -> Formula | None:
        checker = Checker(self.glossary, section.where(key))
        with section.reading(key, text):
            found = checker.formula(text, scope, wanted) if text else None
            self.used |= checker.used
            return found
        return None

    def needed(self, section: Section, key: str, scope: Scope, kind: Type, default: str) -> Formula:
        found = self.formula(section, key, scope, kind)
        return found or Checker(self.glossary, section.where(key)).formula(default, scope, kind)

    def effects(self, section: Section, scope: Scope, depth: int = 0) -> does.Effects:
        return self.effects_in(section, "do", section.lines("do"), scope, depth)

    def effects_in(
        self, section: Section, key: str, lines: list[str], scope: Scope, depth: int = 0
    ) -> does.Effects:
        found: does.Effects = ()
        for line in lines:
            checker = Checker(self.glossary, section.where(key, line))
            with section.reading(key, line):
                more, scope = Statements(checker, self._chance, depth).line(line, scope)
                found += more
            self.used |= checker.used
        return found

    def text(self, section: Section, key: str, words: str, scope: Scope) -> does.Text:
        checker = Checker(self.glossary, section.where(key, words))
        with section.reading(key, words):
            found = Statements(checker, self._chance).text(words, scope)
            self.used |= checker.used
            return found
        return ()

    # Counters that are worked out

    def type_of(self, counter: Counter) -> Type:
        name = counter.on, counter.key
        if name in self._computing:
            raise Unsound(f'"{counter.label}" would be worked out from itself. Break the circle.')
        if len(self._computing) > MOST_NESTED:
            raise Unsound(f"Counters may be worked out from one another {MOST_NESTED} deep.")
        if entry := self._counters.formulas.pop(name, None):
            self._computing.append(name)
            used, key = set(self.used), "formula" if counter.origin == "counters" else "score"
            wanted = NUMBER if counter.key == "score" else None
            formula = self.formula(entry, key, OF_A_KIND[counter.on], wanted)
            self._computing.pop()
            self.used = used
            if formula:
                self.computed[name] = formula
                self._counters.put(replace(counter, holds=formula.part.type))
        return self._counters.by_kind[counter.on][counter.key].holds

    # Tables and decks

    def _chance(
        self, verb: str, text: str, scope: Scope, depth: int
    ) -> tuple[does.Effect, set[str]]:
        known, noun = (self.tables, "table") if verb == "roll" else (self.decks, "deck")
        cut = re.search(r" [+-] ?| *$", masked(text))
        assert cut is not None
        typed, modifier = text[: cut.start()].strip("'\""), text[cut.start() :]
        name = spelt_as_in(known, key_of(typed).removeprefix("the_")) or spelt_as_in(known, typed)
        if name is None:
            raise Unsound(f'There is no {noun} called "{typed}". {hint(typed, known)}')
        if name in self._rolling:
            raise Unsound(f"The {noun} {name} leads back to itself, and might never end.")
        if len(self._chances) > MOST_USES:
            raise Unsound(f"Tables and decks may be used in {MOST_USES} different ways.")
        use = verb, name, modifier, depth, tuple(scope.names.items()), scope.subjects, scope.signals
        if use not in self._chances:
            outer, self.used = self.used, set()
            self._rolling.append(name)
            try:
                table = known[name]
                if verb == "roll":
                    effect: does.Effect = self._roll_on(name, table, modifier, scope, depth)
                else:
                    effect = self._draw(name, table, scope, depth)
                self._chances[use], table.is_used = (effect, self.used), True
            finally:
                self._rolling.pop()
                self.used = outer
        return self._chances[use]

    def _roll_on(
        self, name: str, table: "_Table", modifier: str, scope: Scope, depth: int
    ) -> does.RollOn:
        bands = list(table.bands())
        faces = max((int(high or low or 0) for _, low, high in bands), default=6)
        dice = table.entry.text("roll") or f"d{max(2, faces) if _is_closed(bands) else 6}"
        own = self.formula_in(table.entry, "roll", dice, scope, NUMBER)
        checker = Checker(self.glossary, table.entry.where("roll"))
        roll = checker.formula(f"{own.source if own else 0}{modifier}", scope, NUMBER)
        self.used |= checker.used
        within = scope.plus(None, roll=NUMBER)
        rows = [
            replace(self._row(typed, table.rows[typed], within, depth), lowest=low, highest=high)
            for typed, low, high in bands
        ]
        # A modifier may take the total past either end of the dice, which then counts as that end.
        if rows and (plain := _PLAIN_DICE.match(dice)):
            count, faces = int(plain[1] or 1), int(plain[2])
            if rows[0].covers(count):
                rows[0] = replace(rows[0], lowest=None)
            if rows[-1].covers(count * faces):
                rows[-1] = replace(rows[-1], highest=None)
        return does.RollOn(name, roll, tuple(rows))

    def _draw(self, name: str, deck: "_Table", scope: Scope, depth: int) -> does.Draw:
        if deck.is_kept:
            self.used.add("side")
        cards = (
            does.Row(card, (entry.text("say"),), (), copies=entry.whole("copies", 1, 100) or 1)
            if deck.is_kept
            else self._row(card, entry, scope, depth)
            for card, entry in deck.rows.items()
        )
        return does.Draw(name, tuple(cards), deck.is_kept)

    def _row(self, name: str, entry: Section, scope: Scope, depth: int) -> does.Row:
        words = self.text(entry, "say", entry.text("say"), scope)
        copies = entry.whole("copies", 1, 100) or 1
        return does.Row(name, words, self.effects(entry, scope, depth), copies=copies)

    def check_unused(self) -> None:
        for verb, known in (("roll on", self.tables), ("draw from", self.decks)):
            for name, table in known.items():
                if not table.is_used:
                    table.entry.fault("", f'nothing uses it. Put "{verb} {name}" in a rule\'s do.')
                    for row in table.rows.values():
                        row.ignore_the_rest()


class _Table:
    """A table or a deck, as it is written."""

    def __init__(self, entry: Section, noun: str) -> None:
        self.entry, self.is_used = entry, False
        self.is_kept = entry.flag("keep") if noun == "a card" else False
        self.rows: dict[str, Section] = {}
        pairs = entry.pairs_but("roll" if noun == "a row" else "keep", "name")
        for typed, value in pairs[:MOST_ROWS]:
            data = value if isinstance(value, dict) else {"say": value}
            row = Section(entry.file, data, (*entry.path, key_of(typed)), entry.title)
            if name := typed.strip() if noun == "a row" else row.checked_name(typed, noun):
                self.rows[name] = row
        if not 0 < len(pairs) <= MOST_ROWS:
            entry.fault("", f"it should have from 1 to {MOST_ROWS} entries beneath its heading.")

    def bands(self) -> Iterator[tuple[str, Number | None, Number | None]]:
        found: list[tuple[str, Number | None, Number | None]] = []
        for typed, row in self.rows.items():
            if band := _BAND.fullmatch(typed.lower()):
                low, high = number_in(band[1]), number_in(band[2] or band[1])
                found.append((typed, None if band[4] else low, None if band[3] else high))
            else:
                row.fault("", f'"{typed}" is no roll. Write rows like "1", "2-4" or "5+".')
                row.ignore_the_rest()
        found.sort(key=lambda band: (band[1] is not None, band[1]))
        for (one, _, high), (other, low, _) in pairwise(found):
            if high is None or low is None or high >= low:
                self.rows[other].fault("", f"the rows {one} and {other} overlap. Change one.")
        return iter(found)


def _is_closed(bands: list[tuple[str, Number | None, Number | None]]) -> bool:
    """Whether the rows show which die is meant."""
    return bool(bands) and bands[-1][2] is not None and bands[-1][2] > 6

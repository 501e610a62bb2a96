"""What a letter has given so far, any of which its later words may still take back."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.battles.battle import Claim
from judge.rules.orders import Entry, Problem, Reading
from judge.rules.prose.clauses import Candidate, Context, replaces
from judge.rules.prose.sentence_reader import Part, SentenceReader, entries_of, is_sound
from judge.rules.prose.sentences import Sentence

CONDITIONAL = Problem(
    "This stands under a condition or a heading that I cannot follow, so I have not taken it."
)
QUALIFIED = Problem("What comes after the order could change it, and I do not follow that.")
_TAKEN_BACK = "You seem to take this back, so I have not taken it."
_MOST_LOOKED_BACK = 50


class Unit(Struct):
    """A sentence, with whatever has been found to continue it."""

    text: str
    parts: list[Part]
    before: Context

    @property
    def entries(self) -> list[Entry]:
        return entries_of(self.parts)

    @property
    def is_chat(self) -> bool:
        return not any(part.found.entries or part.found.problem for part in self.parts)


class Bar(Struct):
    """A heading under which orders are not firm ones for this phase."""

    text: str
    problem: Problem
    before: Unit | None
    allows: tuple[str, ...] = ()
    doubt: Problem | None = None
    """What to ask, if it turns out to be about no other order."""
    is_of_reports: bool = False
    """Other orders pass."""
    is_used: bool = False


class Tally:
    def __init__(
        self,
        reader: SentenceReader,
        context: Context,
        doubt_after: Callable[[Reading, Reading], Problem | None],
    ) -> None:
        self._reader, self._doubt_after = reader, doubt_after
        self.context = context
        self.units: list[Unit] = []
        self.bar: Bar | None = None
        self.is_signed = False
        self.refusals = 0
        """How many times something has been asked about or refused."""
        self.is_correcting = False
        """The last words were "no, wait", and what is to take the order's place has yet to come."""
        self._wavered_over: Unit | None = None

    def waver(self) -> None:
        """ "Changed my mind" is about the order before it, unless another follows."""
        last, on_file = self.last, self.context.on_file
        if last and not any(replaces(entry, on_file) for entry in last.entries):
            self._wavered_over = last

    def close(self) -> None:
        self.is_correcting |= self.last is not None and self.last is self._wavered_over
        self.end_correction()
        self.end_bar()

    def readings(self) -> list[Reading]:
        return [
            Reading(typed, found.entries, found.problem, found.notes)
            for unit in self.units
            for typed, found in unit.parts
        ]

    @property
    def recent(self) -> list[Unit]:
        return self.units[-_MOST_LOOKED_BACK:]

    @property
    def last(self) -> Unit | None:
        """The last that gave orders, unless one that was refused has come since."""
        unit = next((u for u in reversed(self.recent) if not u.is_chat), None)
        return unit if unit and unit.entries else None

    @property
    def has_just_refused(self) -> bool:
        return bool(self.units) and not (self.units[-1].is_chat or self.units[-1].entries)

    def note(self, text: str, problem: Problem | None = None) -> None:
        """Words that give no order, and have no bearing on any other."""
        self.units.append(Unit(text, [Part(text, Candidate(problem=problem))], self.context))

    def ask(self, text: str, problem: Problem) -> None:
        self.take(text, [Part(text, Candidate(problem=problem))])

    def take(self, text: str, parts: list[Part]) -> None:
        parts = [*map(self._in_its_place, parts[:1]), *parts[1:]]
        entries, bar = entries_of(parts), self.bar
        self.refusals += not is_sound(parts)
        if bar and (not bar.is_of_reports or any(isinstance(e, Claim) for e in entries)):
            bar.is_used = True
            if not (entries and all(entry.text.startswith(bar.allows) for entry in entries)):
                self.note(f"{bar.text}\n{text}", bar.problem)
                return
        self.end_correction(entries)
        kept = [part for part in parts if part.found.entries or part.found.problem]
        self.units.append(Unit(text, kept, self.context))
        for part in parts:
            self.context = self._reader.after(self.context, part.found)

    def _in_its_place(self, part: Part) -> Part:
        """The game may find that an order reads two ways after the one before."""
        before = next((u.parts[-1] for u in reversed(self.recent) if not u.is_chat), None)
        if before is None or self.context.heading:
            return part
        doubt = self._doubt_after(*(Reading(p.typed, p.found.entries) for p in (before, part)))
        return Part(part.typed, Candidate(problem=doubt)) if doubt else part

    def take_again(self, first: int, text: str, parts: list[Part]) -> None:
        """In place of the units from `first` on."""
        self.context = self.units[first].before
        del self.units[first:]
        self.take(text, parts)

    def refuse(self, unit: Unit, more: str, problem: Problem) -> None:
        self.refusals += 1
        self._forget(unit.entries)
        unit.text = f"{unit.text} {more}".strip()
        unit.parts = [Part(unit.text, Candidate(problem=problem))]

    def refuse_orders(self, units: Sequence[Unit], fits: Callable[[Sentence], object]) -> None:
        """Each part of these that has an order whose canonical text fits."""
        for unit in units:
            for index, (typed, found) in enumerate(unit.parts):
                if any(fits(self._reader.parse(entry.text)) for entry in found.entries):
                    unit.parts[index] = Part(typed, Candidate(problem=QUALIFIED))
                    self._forget(found.entries)

    def withdraw(self, unit: Unit, gone: Sequence[Entry]) -> None:
        parts = [
            Part(typed, replace(found, entries=tuple(e for e in found.entries if e not in gone)))
            for typed, found in unit.parts
        ]
        unit.parts = [part for part in parts if part.found.entries or part.found.problem]
        self._forget(gone)

    def _forget(self, gone: Sequence[Entry]) -> None:
        kept = tuple(entry for entry in self.context.entries if entry not in gone)
        self.context = replace(self.context, entries=kept)

    def open_bar(self, bar: Bar, is_apart: bool) -> None:
        if bar.before and not (is_apart or bar.text.lower().endswith((":", "then"))):
            self.refuse(bar.before, bar.text, bar.problem)
            bar.doubt = None
        self.bar = bar

    def end_bar(self) -> None:
        """One with nothing under it was about the order before it."""
        bar, self.bar = self.bar, None
        if bar is None or bar.is_used:
            return
        if bar.before and bar.before.entries and not bar.text.endswith(":"):
            self.refuse(bar.before, bar.text, bar.problem)
        elif bar.doubt:
            self.note(bar.text, bar.doubt)

    def end_correction(self, entries: Sequence[Entry] = ()) -> None:
        """The order that "no, wait" takes back goes. Unless these replace it, that is asked."""
        was_correcting, self.is_correcting = self.is_correcting, False
        if not (was_correcting and (last := self.last)):
            return
        subjects = {self._reader.subject_of(entry) for entry in entries}
        gone = [e for e in last.entries if replaces(e, entries)]
        gone = gone or [e for e in last.entries[-1:] if self._reader.subject_of(e) in subjects]
        if gone:
            self.withdraw(last, gone)
        else:
            self.refuse(last, "", Problem(_TAKEN_BACK, "; ".join(e.text for e in last.entries)))

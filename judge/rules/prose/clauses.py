"""Reads one clause as orders: by the game's shapes, and then through its grammar."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from judge.rules.battles.battle import Claim
from judge.rules.orders import Entry, Illegal, Problem, Reading
from judge.rules.prose.matching import Fitting, Matcher, is_met
from judge.rules.prose.plain import Grammar, is_foretold
from judge.rules.prose.sentences import Sentence
from judge.rules.prose.shapes import NUMBER, Match, Phrasebook, Shape, Slot
from judge.rules.prose.talk import is_commentary
from judge.rules.reading.words import folded_words
from judge.rules.sheet import Cancel

MOST_READINGS = 80

_SAID, _RECALLED, _GUESSED = range(3)
_FURTHER = frozenset("more another extra additional further also well too".split())
_RESULTS = frozenset(["won", "winner", "lost", "beat", "drew"])


class Context(Struct, frozen=True):
    """What the letter has said so far."""

    heading: dict[str, str] = {}
    """By kind, the names that stand over this line."""
    heading_cues: frozenset[str] = frozenset()
    mentioned: tuple[tuple[str, str], ...] = ()
    """The names in the last order or heading, each with its kind."""
    ordered: frozenset[tuple[str, str]] = frozenset()
    """Those that have had an order in this letter."""
    carried: frozenset[str] = frozenset()
    """The cues of the clause before, for one that has no verb of its own."""
    on_file: tuple[Any, ...] = ()
    entries: tuple[Any, ...] = ()


class Candidate(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    problem: Problem | None = None
    notes: tuple[str, ...] = ()
    cues: frozenset[str] = frozenset()
    mentioned: tuple[tuple[str, str], ...] = ()
    uses_heading: bool = False
    is_guess: bool = False

    @property
    def text(self) -> str:
        return "; ".join(entry.text for entry in self.entries)


class _Completion(NamedTuple):
    rank: tuple[int, int]
    """How far it rests on what was not said, and on misspelt words."""
    shape: Shape
    fitting: Fitting
    items: list[dict[str, Any]]
    uses_heading: bool


class ClauseReader:
    def __init__(self, grammar: Grammar, book: Phrasebook) -> None:
        self.grammar, self.book = grammar, book
        self._matchers = [Matcher(shape) for shape in book.shapes]

    def through_grammar(self, lines: Sequence[str]) -> Candidate | None:
        """None if any of it is not an order at all."""
        readings = [reading for line in lines for reading in self._canonical(line)]
        if problem := next((each.problem for each in readings if each.problem), None):
            return Candidate(problem=problem)
        if not all(each.entries for each in readings):
            return None
        entries = tuple(entry for each in readings for entry in each.entries)
        return Candidate(entries, notes=tuple(note for each in readings for note in each.notes))

    def _canonical(self, line: str) -> Sequence[Reading]:
        if line.startswith("CANCEL "):
            return [Reading(line, (Cancel(line.removeprefix("CANCEL ")),))]
        return self.grammar(line)

    def candidates(
        self, sentence: Sentence, start: int, end: int, context: Context, skips: int = 0
    ) -> list[Candidate]:
        """The legal readings that fit best, or else the likeliest refusal, or none."""
        if not skips and is_commentary(sentence.phrases(start, end)):
            return []
        completions = list(self._completions(sentence, start, end, context, skips))
        refusals: list[Candidate] = []
        for rank in sorted({each.rank for each in completions}):
            tier = [each for each in completions if each.rank == rank]
            if len(tier) > MOST_READINGS:
                break
            found = [
                _unless_a_further_number(sentence.typed(start, end), each.shape, c, context)
                for each in tier
                if (c := self._candidate(each, context))
            ]
            found = [c for c in found if not is_foretold(sentence.typed(start, end), c.entries)]
            if legal := {each.text: each for each in found if not each.problem}:
                if len(legal) > 1:
                    legal.pop("", None)
                return list(legal.values())
            refusals += found if rank[0] < _GUESSED or len(found) == 1 else []
            if found and rank[0] == _SAID and not skips:
                break
        return sorted(refusals, key=lambda each: bool(each.problem and each.problem.unlikely))[:1]

    def _completions(
        self, sentence: Sentence, start: int, end: int, context: Context, skips: int
    ) -> Iterator[_Completion]:
        tags = [tag for each in sentence.tags[start:end] for tag in each]
        typed = frozenset(tag.label for tag in tags)
        is_to_come = any(phrase.has("future") for phrase in sentence.phrases(start, end))
        cues = typed | context.heading_cues | context.carried
        named = {(tag.label, value) for tag in tags for value in tag.values if tag.is_solid}
        for matcher in self._matchers:
            shape = matcher.shape
            if not is_met(shape.needs, cues) or not typed.isdisjoint(shape.unless.split()):
                continue
            for fitting in matcher.fittings(sentence, start, end, skips):
                has_verb = is_met(shape.needs, fitting.cues)
                # Without a name or a verb of its own, "thanks" would repeat the clause before.
                if not (fitting.fills or (has_verb and shape.needs and not fitting.corrections)):
                    continue
                if is_to_come and fitting.cues & _RESULTS:
                    continue
                given = context.heading_cues & matcher.cues
                cues_seen = fitting.cues | given | ({"which"} & {sentence.tokens[start].word})
                is_carried = not is_met(shape.needs, cues_seen)
                cues_seen |= context.carried & matcher.cues if is_carried else frozenset()
                # In "I won, he was good", he has not won too.
                is_only_a_side = all(fill.slot.kind == "side" for fill in fitting.fills)
                if is_met(shape.needs, cues_seen) and (has_verb or not is_only_a_side):
                    whole = fitting._replace(cues=cues_seen)
                    for source, items, used in _complete(matcher, whole, context, named):
                        rank = max(source, _RECALLED * is_carried), fitting.cost
                        yield _Completion(rank, shape, whole, items, used or bool(given))

    def _candidate(self, completion: _Completion, context: Context) -> Candidate | None:
        shape, fitting = completion.shape, completion.fitting
        earlier = context.on_file + context.entries
        is_for_all = (
            bool(fitting.cues & {"all", "both", "rest"})
            and not any(fill.slot.name in shape.each.split() for fill in fitting.fills)
            and bool(shape.each)
        )
        is_guess = completion.rank[0] == _GUESSED
        match = Match({}, fitting.cues, earlier, context.entries, is_guess, fitting.steps)
        try:
            written = [_write(shape, replace(match, values=v)) for v in completion.items]
        except Illegal as illegal:
            return Candidate(problem=illegal.problem)
        kept = [lines for lines in written if lines is not None]
        if not kept or (len(kept) < len(written) and not is_for_all):
            return None
        if is_for_all and "both" in fitting.cues and len(kept) != 2:
            return None
        found = self.through_grammar([line for lines in kept for line in lines])
        if found is None or found.problem:
            return found and replace(found, uses_heading=completion.uses_heading)
        entries, source = found.entries, completion.rank[0]
        if is_for_all and "rest" in fitting.cues:
            entries = tuple(e for e in entries if not replaces(e, earlier))
        elif source != _SAID and any(replaces(entry, context.entries) for entry in entries):
            return None
        # After an order, a verb with no name is likelier to be about that order.
        is_nameless = is_guess and not (fitting.fills or is_for_all)
        if is_nameless and context.entries and not all(isinstance(e, Claim) for e in entries):
            return None
        slips = (f'I read "{typed}" as {meant}.' for typed, meant in fitting.corrections)
        last = completion.items[-1]
        return Candidate(
            entries,
            notes=(*slips, *found.notes),
            cues=fitting.cues,
            mentioned=tuple(
                (s.kind, last[s.name]) for s in shape.slots if type(last[s.name]) is str
            ),
            uses_heading=completion.uses_heading,
            is_guess=is_guess,
        )


def _unless_a_further_number(
    typed: str, shape: Shape, found: Candidate, context: Context
) -> Candidate:
    """A shape of fixed text would have "one more" take the place of the two on file."""
    if callable(shape.write) or not any(slot.kind == NUMBER for slot in shape.slots):
        return found
    lost = [old for old in (*context.on_file, *context.entries) if replaces(old, found.entries)]
    if not lost or _FURTHER.isdisjoint(folded_words(typed)):
        return found
    return Candidate(problem=Problem(f"Is this as well as {lost[-1].text}? Give the whole number."))


def replaces(entry: Any, earlier: Sequence[Any]) -> bool:
    key = getattr(entry, "key", None)
    return key is not None and any(getattr(other, "key", None) == key for other in earlier)


def _write(shape: Shape, match: Match) -> Sequence[str] | None:
    if isinstance(shape.write, str):
        values = {k: ", ".join(v) if type(v) is tuple else v or "" for k, v in match.values.items()}
        return [" ".join(shape.write.format_map(values).split())] if shape.write else []
    written = shape.write(match)
    return [written] if isinstance(written, str) else written


def _complete(
    matcher: Matcher, fitting: Fitting, context: Context, named: set[tuple[str, str]]
) -> Iterator[tuple[int, list[dict[str, Any]], bool]]:
    """Each way to supply what was left out: its source, the values, and whether by a heading."""
    slots, fills = matcher.shape.slots, fitting.fills
    items: list[dict[str, Any]] = []
    for item in range(max((fill.item for fill in fills), default=0) + 1):
        items.append({})
        for slot in slots:
            own = [
                f
                for f in fills
                if f.slot is slot and (f.item == item or slot.name not in matcher.each)
            ]
            values = tuple(fill.value for fill in own)
            items[-1][slot.name] = (values if slot.many else values[0]) if values else None
    unsaid = [slot for slot in slots if any(item[slot.name] is None for item in items)]
    for slot in unsaid:
        if slot.name in matcher.each and slot.among and fitting.cues & {"all", "both", "rest"}:
            everyone = _everyone(slot, fitting.cues, context)
            items = [items[0] | {slot.name: value} for value in everyone]
            unsaid.remove(slot)
            break
    options = [_options(slot, fitting, context, named) for slot in unsaid]
    for choice in product(*options) if items else ():
        supplied = {
            slot.name: (value,) if slot.many and value else value
            for slot, (_, value) in zip(unsaid, choice, strict=True)
        }
        whole = [{k: supplied[k] if v is None else v for k, v in item.items()} for item in items]
        used = any(value in context.heading.values() for _, value in choice)
        yield max((source for source, _ in choice), default=_SAID), whole, used


def _everyone(slot: Slot, cues: frozenset[str], context: Context) -> list[str]:
    among = list(slot.among or ())
    if "rest" in cues:
        return [value for value in among if (slot.kind, value) not in context.ordered]
    return among


def _options(
    slot: Slot, fitting: Fitting, context: Context, named: set[tuple[str, str]]
) -> list[tuple[int, str | None]]:
    def fits(value: str | None) -> bool:
        return value is not None and (slot.among is None or value in slot.among)

    over = context.heading.get(slot.kind)
    recalled = [value for kind, value in context.mentioned if kind == slot.kind and fits(value)]
    if slot.unsaid == "never":
        return []
    if slot.unsaid == "optional":
        return [(_SAID, over if fits(over) else None)]
    if slot.unsaid == "recalled":
        return [(_RECALLED, value) for value in recalled[-1:]]
    # In "move Paris", the piece is there for all to see, and is not a place for another to go to.
    among = list(slot.among or ())
    is_bare = not fitting.cues & {"to", "in", "on", "for"}
    if is_bare and any(
        (slot.kind, fill.value) in named and fill.value in among for fill in fitting.fills
    ):
        return []
    if "which" in fitting.cues:
        return [(_RECALLED, value) for value in list(dict.fromkeys(recalled))[1:2]]
    if fits(over) and recalled[:1] in ([], [over]):
        return [(_SAID, over)]
    if "rest" in fitting.cues:
        return [(_GUESSED, value) for value in _everyone(slot, fitting.cues, context)]
    guesses = [] if "them" in fitting.cues and (recalled or len(among) > 1) else among
    return [*((_RECALLED, value) for value in recalled[:1]), *((_GUESSED, v) for v in guesses)]

"""Finds each way in which one shape accounts for every word of a clause."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from judge.rules.prose.sentences import JOINERS, PREPOSITIONS, Sentence, Tag
from judge.rules.prose.shapes import Shape, Slot, Step
from judge.rules.reading.names import Fit
from judge.rules.reading.words import PRONOUNS

MOST_STEPS = 1500
SKIPPED = 10 * Fit.GUESSED
"""The cost of a word that is not accounted for, which only a suggestion can bear."""

# These are often part of a verb, so they say nothing unless a name follows.
_IDLE = frozenset(["to", "in", "on", "for", "of"])
_ALWAYS = frozenset(["filler", "them", "own_seat", "request", "courtesy", "weak_correction"])


class Fill(NamedTuple):
    slot: Slot
    item: int
    """Which time it is, for a slot that may come several times."""
    value: str


class Fitting(NamedTuple):
    at: int
    fills: tuple[Fill, ...] = ()
    cues: frozenset[str] = frozenset()
    marker: str = ""
    """The cue that has come since the last name, and that says what the next one is."""
    joiner: str = ""
    awaits_a_name: bool = False
    cost: int = 0
    corrections: tuple[tuple[str, str], ...] = ()
    steps: tuple[Step, ...] = ()


@lru_cache(maxsize=1024)
def _set(words: str) -> frozenset[str]:
    return frozenset(words.replace("|", " ").split())


def is_met(needs: str, cues: frozenset[str]) -> bool:
    return not any(map(cues.isdisjoint, _choices_in(needs)))


@lru_cache(maxsize=1024)
def _choices_in(needs: str) -> tuple[frozenset[str], ...]:
    return tuple(map(_set, needs.split()))


class Matcher:
    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.each = _set(shape.each)
        self._markers = _set(" ".join(f"{slot.after} {slot.many}" for slot in shape.slots))
        self.cues = self._markers | _set(shape.needs) | _set(shape.allows)
        self._in_each_item = self.each & {s.name for s in shape.slots if s.unsaid == "never"}
        self._kinds = {slot.kind for slot in shape.slots}
        self._in_turn = shape.allows.split() if shape.in_turn else []
        self._rank = {slot.name: rank for rank, slot in enumerate(shape.slots)}

    def fittings(self, sentence: Sentence, start: int, end: int, skips: int = 0) -> list[Fitting]:
        """With `skips`, that many words may be passed over, but no name, number or negation."""
        pending, seen = [Fitting(start)], set()
        found: list[Fitting] = []
        while pending:
            if (state := pending.pop()) in seen or state.cost >= (skips + 1) * SKIPPED:
                continue
            seen.add(state)
            if len(seen) > MOST_STEPS:
                # A search that was cut short might have missed a rival reading.
                found = []
                break
            if state.at == end:
                found += [state] * (not state.awaits_a_name)
            elif self.shape.in_turn:
                found_here = list(self._steps(sentence, state, end))
                skipped = state._replace(at=state.at + 1, cost=state.cost + SKIPPED)
                pending += found_here or [skipped] * (not _is_weighty(sentence.tags[state.at]))
            else:
                pending += self._onward(sentence, state, end, bool(skips))
        return found

    def _steps(self, sentence: Sentence, state: Fitting, end: int) -> Iterator[Fitting]:
        tags = [tag for tag in sentence.tags[state.at] if tag.end <= end]
        word, longest = sentence.tokens[state.at].word, max((t.end for t in tags), default=0)
        cues = {tag.label: tag for tag in tags if tag.end == longest and not tag.values}
        for tag, value in [(each, value) for each in tags for value in each.values]:
            slots = (s for s in self.shape.slots if s.kind == tag.label)
            if slot := next((s for s in slots if s.among is None or value in s.among), None):
                cues = {} if word in PRONOUNS and tag.end == longest else cues
                yield _noting(state, sentence, state.at, tag, value)._replace(
                    at=tag.end,
                    cost=state.cost + tag.cost,
                    fills=(*state.fills, Fill(slot, 0, value)),
                    steps=(*state.steps, Step(slot.name, word, value)),
                )
        if cue := next((cue for cue in self._in_turn if cue in cues), None):
            yield _noting(state, sentence, state.at, cues[cue], "")._replace(
                at=longest,
                cost=state.cost + cues[cue].cost,
                cues=state.cues | {cue},
                steps=(*state.steps, Step(cue, word)),
            )
        elif not _ALWAYS.isdisjoint(cues):
            yield state._replace(at=longest)

    def _onward(
        self, sentence: Sentence, state: Fitting, end: int, skips: bool
    ) -> Iterator[Fitting]:
        tags = [tag for tag in sentence.tags[state.at] if tag.end <= end]
        # Where "we" and "they" name the sides, they cannot be passed over.
        word = sentence.tokens[state.at].word
        may_be_a_side = word in PRONOUNS or any(tag.label == "own_seat" for tag in tags)
        is_a_side = may_be_a_side and any(
            tag.values and tag.label in self._kinds and (word in PRONOUNS or tag.label == "side")
            for tag in tags
        )
        if word == ":" and state.marker == "winner":
            yield state._replace(at=state.at + 1)
        for tag in tags:
            moved = state._replace(at=tag.end, cost=state.cost + tag.cost)
            if not tag.values:
                if word in ("into", "onto") and tag.end == state.at + 1:
                    moved = moved._replace(awaits_a_name=True)
                if not (is_a_side and tag.end == state.at + 1):
                    yield from self._with_cue(
                        _noting(moved, sentence, state.at, tag, ""), tag.label
                    )
            elif tag.label in self._kinds:
                for value in tag.values:
                    noted = _noting(moved, sentence, state.at, tag, value)
                    yield from self._with_name(noted, tag.label, value)
        if skips and not _is_weighty(tags):
            yield state._replace(at=state.at + 1, cost=state.cost + SKIPPED)

    def _with_cue(self, state: Fitting, cue: str) -> Iterator[Fitting]:
        if cue in JOINERS:
            yield state._replace(
                joiner=cue, marker="" if cue == "," or state.marker in _IDLE else state.marker
            )
        elif cue in _IDLE:
            yield state._replace(marker=cue) if cue != "of" or cue in self._markers else state
        elif cue in self.cues:
            marker = cue if cue in self._markers or cue in PREPOSITIONS else ""
            yield state._replace(cues=state.cues | {cue}, marker=marker)
        elif cue in _ALWAYS:
            yield state._replace(cues=state.cues | {cue}) if cue == "them" else state

    def _with_name(self, state: Fitting, kind: str, value: str) -> Iterator[Fitting]:
        cues = state.cues | {state.marker} if state.marker else state.cues
        done = state._replace(cues=cues, marker="", joiner="", awaits_a_name=False)
        for slot in self.shape.slots:
            if slot.kind != kind or (slot.among is not None and value not in slot.among):
                continue
            if slot.leads and not state.marker and is_met(self.shape.needs, state.cues):
                continue
            if (item := self._item(state, slot)) is not None:
                yield done._replace(fills=(*state.fills, Fill(slot, item, value)))
                continue
            is_named_again = any(fill.slot is slot and fill.value == value for fill in state.fills)
            if is_named_again and not value.isdigit() and (state.marker or "_") in _set(slot.after):
                yield done

    def _item(self, state: Fitting, slot: Slot) -> int | None:
        """Which time this is for the slot, if it can come here."""
        last = state.fills[-1] if state.fills else None
        link = state.marker or state.joiner or "_"
        if last and last.slot is slot and slot.many:
            return last.item if link in _set(slot.many) else None
        is_marked = (state.marker or "_") in _set(slot.after)
        if slot.name in self.each and last and last.slot.name in self.each:
            is_again = any(f.slot is slot and f.item == last.item for f in state.fills)
            filled = {fill.slot.name for fill in state.fills if fill.item == last.item}
            if (state.joiner or is_again) and not self._in_each_item <= filled:
                return None
            if state.joiner:
                return last.item + 1 if is_marked or not state.marker else None
            return (
                last.item + is_again if is_marked and (len(self.each) > 1 or not is_again) else None
            )
        for fill in state.fills:
            is_late = (
                fill.slot.kind == slot.kind and self._rank[fill.slot.name] > self._rank[slot.name]
            )
            is_apart = slot.name in self.each and fill.slot.name in self.each
            if fill.slot is slot or is_apart or (is_late and not state.marker):
                return None
        # "Paris and Burgundy" are two of a kind, and not a piece and its goal.
        is_listed = last and last.slot.kind == slot.kind and link in JOINERS - _set(slot.after)
        return 0 if is_marked and not is_listed else None


def _is_weighty(tags: list[Tag]) -> bool:
    is_only_a_name = bool(tags) and all(tag.values and not tag.cost for tag in tags)
    return is_only_a_name or any((t.values and t.is_solid) or t.label == "negation" for t in tags)


def _noting(state: Fitting, sentence: Sentence, at: int, tag: Tag, value: str) -> Fitting:
    if tag.cost < Fit.MISSPELT:
        return state
    correction = sentence.typed(at, tag.end), value or f'"{tag.correction}"'
    return state._replace(corrections=(*state.corrections, correction))

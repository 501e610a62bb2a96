"""Follows a roster from left to right: "U1 lost 2, and the Scouts fled with 3 left"."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from msgspec import Struct

from judge.rules.prose.shapes import Match, Step
from judge.rules.reading.words import DASH

# Where a word gives several of these, it counts as the first.
CUES = """toll left routed destroyed unhurt each rest except them note , and then figures came
    utterly is_fine to on in with by of from for battle"""
_FATES = frozenset(["routed", "destroyed", "unhurt"])
_JOINERS = frozenset([",", "and", "then"])
_TELLING = _FATES | {"toll", "left", "figure"}


class _Entry(Struct):
    """Some units, and what is said of them."""

    units: list[str] = []
    steps: list[Step] = []

    @property
    def labels(self) -> set[str]:
        return {step.label for step in self.steps}


def roster_lines(match: Match, seat: str) -> list[str] | None:
    """None if any part is in doubt."""
    opening, *entries = _entries(match.steps)
    if not entries or not _is_an_opening(opening) or any("tally" in e.labels for e in entries):
        return None
    tally, fates, others = _tally(match, opening), [], []
    for entry, following in zip(entries, [*entries[1:], None], strict=True):
        last = next((s.label for s in entry.steps[::-1] if s.label in _TELLING | _JOINERS), "")
        ends_there = not following or last in ("figure", *_JOINERS)
        if not ends_there or (fate := _fate(entry, tally, match.earlier)) is None:
            return None
        if entry.units == ["rest"]:
            others = [f"REPORT {match['battle'] or ''} {seat} REST UNHURT"]
            if fate != "UNHURT":
                return None
        else:
            fates += [f"{unit} {fate}" for unit in entry.units]
        if "toll" in entry.labels and tally is None:
            tally = "LOSSES"
    return [f"REPORT {match['battle'] or ''} {', '.join(fates)}"] * bool(fates) + others


def _entries(steps: Sequence[Step]) -> Iterator[_Entry]:
    """The first has no units: it is what comes before any."""
    entry = _Entry()
    for step in steps:
        if step.label not in ("unit", "rest"):
            entry.steps.append(step._replace(label="unhurt") if step.label == "is_fine" else step)
            continue
        if not entry.units or entry.labels & _TELLING:
            yield entry
            entry = _Entry()
        named = step.value.split(", ") if step.value else ["rest"]
        if entry.units and named != entry.units[-1:] and not entry.labels & _JOINERS:
            entry.steps.append(Step("them", step.word))
        entry.units += [unit for unit in named if unit not in entry.units]
    yield entry


def _is_an_opening(opening: _Entry) -> bool:
    """After "we routed" the unit is a victim, and "we lost," says nothing of its figure."""
    if opening.labels & {"them", "except", "figure"}:
        return False
    if opening.labels & _TELLING:
        return opening.steps[-1].word == ":" and not opening.labels & _JOINERS
    return not ("tally" in opening.labels and opening.labels & _JOINERS)


def _tally(match: Match, opening: _Entry) -> str | None:
    """What a heading or the opening words say of every unit. Empty if a bare figure is in doubt."""
    over = opening.labels | (match.cues - {step.label for step in match.steps})
    if fate := min(over & _FATES, default=None):
        return fate
    named = [step.value for step in opening.steps if step.label == "tally"]
    if named or over & {"toll", "left"}:
        return named[0] if named else "LOSSES" if "toll" in over else "ROSTER"
    return match["tally"] or ("" if match.has("toll") and _is_terse(match.steps) else None)


def _is_terse(steps: Sequence[Step]) -> bool:
    """The grammar asks what the 3 is in `U1 lost 2, U2 3`. In a sentence, it is a loss too."""
    words = [step.word for step in steps if step.label == "unit"]
    return all(word[1:].isdigit() for word in words) and "figures" not in {s.label for s in steps}


def _fate(entry: _Entry, tally: str | None, earlier: Sequence[Any]) -> str | None:
    """As the grammar has it after a unit's number."""
    is_one_unit = len(entry.units) == 1 and entry.units[0].startswith("U")
    if entry.labels & {"them", "except"} or ("each" in entry.labels and is_one_unit):
        return None
    fates = entry.labels & _FATES or {str(tally)} & _FATES
    if "figure" in entry.labels:
        return _fate_with_a_figure(entry, tally, fates)
    if fates == {"routed"} and len(entry.units) == 1:
        unit = entry.units[0]
        reported = [claim.fields[unit] for claim in earlier if unit in getattr(claim, "fields", ())]
        return f"ROUTED {reported[-1] if reported else ''}"
    ends, routed = fates - {"routed"}, " ROUTED" * ("routed" in fates)
    return ends.pop().upper() + routed if len(ends) == 1 and "toll" not in entry.labels else None


def _fate_with_a_figure(entry: _Entry, tally: str | None, fates: set[str]) -> str | None:
    labels, routed = entry.labels, " ROUTED" * ("routed" in fates)
    figures = [step.value for step in entry.steps if step.label == "figure"]
    if tally in ("destroyed", "unhurt") and not labels & (_TELLING - {"figure"}):
        # With no figure, the grammar asks which is meant.
        return "LOST"
    may_be_a_total = len(entry.units) > 1 and "each" not in labels
    if fates - {"routed"} or {"toll", "left"} <= labels or may_be_a_total:
        return None
    if figures[2:] or (figures[1:] and not _is_a_fraction(entry.steps)):
        return None
    is_said = labels & {"toll", "left", "on", "in"} or (routed and "with" in labels)
    if routed and not (is_said or tally) and _may_be_a_distance(entry):
        return None
    if "toll" in labels or (tally == "LOSSES" and not is_said):
        return f"LOST {'/'.join(figures)}{routed}"
    # Only the grammar can tell `U4 - 3` from `U4 -3`.
    is_unsure = tally == "" or any(step.word == DASH for step in _up_to_the_figure(entry))
    return f"{'/'.join(figures)} LEFT{routed}" if is_said or not is_unsure else None


def _up_to_the_figure(entry: _Entry) -> Iterator[Step]:
    return takewhile(lambda step: step.label != "figure", entry.steps)


def _may_be_a_distance(entry: _Entry) -> bool:
    """For "U2 ran 6", which could as well be inches, or men."""
    before = list(_up_to_the_figure(entry))[-1:]
    return any(step.label == "routed" and not step.word.startswith("rout") for step in before)


def _is_a_fraction(steps: Sequence[Step]) -> bool:
    first, last = (at for at, step in enumerate(steps) if step.label == "figure")
    return [step.word for step in steps[first + 1 : last]] in (["/"], ["of"], ["out"])

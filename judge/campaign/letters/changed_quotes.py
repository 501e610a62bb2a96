"""Finds what a player has written into our own mail: behind its bars, or inside his quote of it."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace
from rapidfuzz import fuzz, process

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import without_password
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play.questions import ChangedQuote
from judge.mail_types import ECHO_PREFIX
from judge.rules.orders import Entry, Reading
from judge.rules.prose.letter import read_letter
from judge.rules.reading.reader import MAX_LINE
from judge.store.rows import MailRow

_MOST_LINES = 2000
_MOST_CHANGES = 80
_MOST_MAILS = 30
_MOST_WRAPS = 3
_ALIKE = 70
_MARKS = re.compile(r"[>| ]*")
_TICK = re.compile(r"\[ ?[^\w\s\]]{1,2} ?\]")
# Mail programs add links, and spoil accents.
_UNSTEADY = re.compile(r"<(mailto|https?|tel):[^ >]*>|\?|[^\x00-\x7f\s–—]")
_WHERE = "in the quoted text or behind a bar ( | ), where I obey nothing"


class _Quoted(NamedTuple):
    text: str
    key: str
    depth: int
    has_bar: bool


def changed_quotes(
    campaign: Campaign, seat: str, letter: OpenLetter, typed: Sequence[Reading]
) -> list[Reading]:
    """Those that read make one question, so that one YES files a whole roster."""
    lines = [each.text for each in letter.mail.lines if each.kind in ("quoted", "echoed")]
    quoted = [line for line in map(_quoted, lines[:_MOST_LINES]) if line.key]
    if not quoted:
        return []
    to = replace(campaign.addressee(seat), letters_before=0)
    sent = _Sent(_bodies(campaign, seat, letter), to.game.form(to.view))
    own = {_key(line.text) for line in letter.lines}
    given: list[Any] = [entry for reading in typed for entry in reading.entries]
    keys = {getattr(entry, "key", None) for entry in given} - {None}
    known = {each.text for each in (*given, *to.sheet)}
    known |= {step for f in campaign.filings(seat) for step in f.steps if isinstance(step, str)}
    known |= {said.claim.text for said in campaign.statements() if said.seat == seat}
    offered: dict[str, list[Entry]] = {}
    unread = []
    for text, original in dict(_changes(quoted, sent, own)).items():
        readings, was = read_letter(to, [text]), to.game.read(to.view, original or "")
        entries = _entries(readings)
        if entries and not any(reading.problem for reading in readings):
            is_known = all(e.text in known or getattr(e, "key", None) in keys for e in entries)
            if not is_known and entries != _entries(was):
                offered[text] = entries
        elif entries or any(reading.entries or reading.problem for reading in was):
            why = next((each.problem.reason for each in readings if each.problem), "")
            reason = f"You wrote this {_WHERE}. {why or 'I cannot read it as an order.'}"
            unread.append(Reading(text, problem=ChangedQuote(reason)))
    if not offered:
        return unread
    suggestion = "; ".join(entry.text for entries in offered.values() for entry in entries)
    problem = ChangedQuote(f"You wrote this {_WHERE}, so it does not count yet.", suggestion)
    return [Reading("\n".join(offered), problem=problem), *unread]


def _entries(readings: Sequence[Reading]) -> list[Entry]:
    return [entry for reading in readings for entry in reading.entries]


def _key(text: str) -> str:
    """What is left of a line whatever a mail program does to it."""
    steady = _UNSTEADY.sub("", _TICK.sub(" x ", text))
    return " ".join(re.findall("[a-z0-9]+", steady.lower()))


def _quoted(line: str) -> _Quoted:
    text = _MARKS.sub("", line, count=1)
    marks = line[: len(line) - len(text)]
    is_fit = len(text) <= MAX_LINE and without_password(text) == text
    return _Quoted(text, _key(text) if is_fit else "", marks.count(">"), "|" in marks)


def _bodies(campaign: Campaign, seat: str, letter: OpenLetter) -> list[str]:
    tx, own = campaign.work.tx, {"campaign_id": campaign.id, "seat": seat}
    of_phase = tx.column(MailRow, "body", phase=campaign.phase_number, **own)
    named = [body for t in letter.tokens for body in tx.column(MailRow, "body", token=t.token)]
    if not of_phase:
        # The GM hands this seat its papers.
        brief = TemplateContext(campaign, seat)
        of_phase = [brief.write("briefing.txt", battle=battle) for battle, _ in brief.battles]
    bodies = list(dict.fromkeys([*named, *of_phase]))
    if len(bodies) <= _MOST_MAILS:
        return bodies
    lines = {line.text.lstrip("> ") for line in letter.mail.lines}
    return sorted(bodies, key=lambda body: len(lines & {*body.splitlines()}))[-_MOST_MAILS:]


class _Sent:
    def __init__(self, bodies: Sequence[str], form: str) -> None:
        lines = [line for body in (*bodies, form) for line in body.splitlines()]
        keys = {line: _key(line) for line in set(lines)}
        self._plain = {key for line, key in keys.items() if not line.startswith(ECHO_PREFIX)}
        self._barred = {keys[line] for line in keys if line.startswith(ECHO_PREFIX)}
        self._words = f" {' '.join(filter(None, map(keys.get, lines)))} "
        self._letters = self._words.replace(" ", "")
        to_fill_in = [*form.splitlines(), *(each for each in lines if each.startswith(ECHO_PREFIX))]
        self.to_fill_in = {keys[line]: line.removeprefix(ECHO_PREFIX) for line in to_fill_in}

    def has(self, before: str, line: _Quoted, after: str) -> bool:
        key = line.key
        if key in self._plain or (line.has_bar and key in self._barred):
            return True
        # A form may have been changed into one of our own examples, which stood somewhere else.
        runs = [f"{before} {key}", f"{key} {after}"] if key in self._barred else [key]
        is_broken_in_a_word = f"{before}{key}{after}".replace(" ", "") in self._letters
        return any(f" {run} " in self._words for run in runs) or (
            is_broken_in_a_word and bool(before and after)
        )


def _changes(
    lines: Sequence[_Quoted], sent: _Sent, own: set[str]
) -> Iterator[tuple[str, str | None]]:
    """Each line that is not as we sent it, unwrapped, with the line of ours that it was."""
    keys = ["", *(line.key for line in lines), ""]
    is_ours = [sent.has(keys[at], line, keys[at + 2]) for at, line in enumerate(lines)]
    anchors = [at for at, line in enumerate(lines) if is_ours[at] and line.key.count(" ") > 1]
    # At any other depth is a letter that quoted ours, or that ours was sent with.
    last = {lines[at].depth: at for at in anchors}
    first = {lines[at].depth: at for at in reversed(anchors)}
    changed = [
        at
        for at, line in enumerate(lines)
        if not (is_ours[at] or line.key in own) and (line.has_bar or line.depth in first)
    ]
    done = 0
    for at in changed[:_MOST_CHANGES]:
        if at < done:
            continue
        line = lines[at]
        likeness, start, end, original = max(_unwrappings(lines, at, done, sent))
        is_inside = first.get(line.depth, at) < at < last.get(line.depth, at)
        if likeness >= _ALIKE and (line.depth or is_inside or lines[start].has_bar):
            done = end
            yield " ".join(each.text for each in lines[start:end]), original
        elif line.has_bar or is_inside:
            yield line.text, None


def _unwrappings(
    lines: Sequence[_Quoted], at: int, done: int, sent: _Sent
) -> Iterator[tuple[float, int, int, str]]:
    """Each run of lines around this that may once have been one, and the most like it of ours."""
    yield 0, at, at + 1, ""
    for start in range(max(done, at - _MOST_WRAPS), at + 1):
        for end in range(at + 1, min(len(lines), start + _MOST_WRAPS + 1) + 1):
            run = lines[start:end]
            is_several = any(line.has_bar for line in run[1:]) or (
                len(run) > 1 and any(line.key in sent.to_fill_in for line in run)
            )
            key = " ".join(line.key for line in run)
            best = process.extractOne(key, sent.to_fill_in.keys(), scorer=fuzz.ratio)
            if best and not is_several:
                yield best[1], start, end, sent.to_fill_in[best[0]]

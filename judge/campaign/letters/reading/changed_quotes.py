"""Asks about what a player has written into our own mail: behind its bars, or in a quote."""

from collections.abc import Sequence
from typing import Any

from judge.campaign.core.campaign import Campaign
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.reading.sent_text import Change, SentText, key_of, quoted_lines
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play.questions import ChangedQuote
from judge.reports.structure import every_word
from judge.rules.orders import Reading, entries_in
from judge.rules.prose.letter import Addressee, read_letter
from judge.rules.sheet import reread
from judge.store.rows import MailRow

_MOST_MAILS = 30
_MOST_CHARACTERS = 4000
_WHERE = "You wrote this in the quoted text or behind a bar ( | ), where I obey nothing"


def changed_quotes(
    campaign: Campaign, seat: str, letter: OpenLetter, typed: Sequence[Reading]
) -> list[Reading]:
    """Those that read make one question, so that one YES files a whole roster."""
    lines = quoted_lines([e.text for e in letter.mail.lines if e.kind in ("quoted", "echoed")])
    if not lines:
        return []
    to = campaign.addressee(seat).afresh
    form = [*to.game.form(to.view).splitlines(), *(order.text for order in to.sheet)]
    sent = SentText(_bodies(campaign, seat, letter), form)
    changes = sent.changes(lines, {key_of(line.text) for line in letter.lines})
    read, unread = _read(to, list(changes))
    new = _new(campaign, seat, read, entries_in(typed)) if read else []
    if not new:
        return unread
    # A letter replaces a whole list, so the lines of it that he left as they were go with them.
    lists = {_list_of(entry) for each in new if not each.has_bar for entry in read[each]} - {None}
    kept = {change.at: entries for change, entries in read.items()}
    for at, line in enumerate(lines if lists else ()):
        if line.text in form and not line.has_bar:
            kept[at] = reread(to.game, to.view, [line.text])
    places = {change.at for change in new}
    texts = [
        e.text for at in sorted(kept) for e in kept[at] if at in places or _list_of(e) in lists
    ]
    problem = ChangedQuote(f"{_WHERE}, so it does not count yet.", "; ".join(texts))
    return [Reading("\n".join(change.text for change in new), problem=problem), *unread]


def _read(to: Addressee, changes: list[Change]) -> tuple[dict[Change, list[Any]], list[Reading]]:
    """The orders of those that read, and a question for each of the others that is not talk."""
    read, unread, room = {}, [], _MOST_CHARACTERS
    for change in changes:
        # Reading a line costs more than its length, and the letter's own lines have their share.
        if (room := room - len(change.text) * (1 + len(change.text) // 150)) < 0:
            reason = f"{_WHERE}. I have read no further in it."
            unread.append(Reading(change.text, problem=ChangedQuote(reason)))
            break
        readings, was = read_letter(to, [change.text]), to.game.read(to.view, change.original)
        entries, problems = entries_in(readings), [r.problem for r in readings if r.problem]
        if entries and not problems:
            if entries != entries_in(was):
                read[change] = entries
        # An unmarked quote may have the headers of an older mail in it, which offer nothing.
        elif (
            entries
            or any(change.has_bar or problem.choices for problem in problems)
            or any(reading.entries or reading.problem for reading in was)
        ):
            why = problems[0].reason if problems else "I cannot read it as an order."
            unread.append(Reading(change.text, problem=ChangedQuote(f"{_WHERE}. {why}")))
    return read, unread


def _new(
    campaign: Campaign, seat: str, read: dict[Change, list[Any]], typed: list[Any]
) -> list[Change]:
    """Not what he has also typed, or has typed something in place of, or has sent before."""
    keys = {getattr(entry, "key", None) for entry in typed} - {None}
    known = {each.text for each in (*typed, *campaign.sheet(seat))}
    known |= {step for f in campaign.filings(seat) for step in f.steps if isinstance(step, str)}
    known |= {said.claim.text for said in campaign.statements() if said.seat == seat}
    return [
        change
        for change, entries in read.items()
        if not all(e.text in known or getattr(e, "key", None) in keys for e in entries)
    ]


def _list_of(entry: object) -> str | None:
    return getattr(entry, "group", None)


def _bodies(campaign: Campaign, seat: str, letter: OpenLetter) -> list[str]:
    tx, own = campaign.work.tx, {"campaign_id": campaign.id, "seat": seat}
    of_phase = tx.column(MailRow, "body", phase=campaign.phase_number, **own)
    named = [body for t in letter.tokens for body in tx.column(MailRow, "body", token=t.token)]
    if not of_phase:
        # The GM hands this seat its papers.
        brief = TemplateContext(campaign, seat)
        of_phase = [brief.write("briefing.txt", battle=battle) for battle, _ in brief.battles]
    bodies = [every_word(body) for body in dict.fromkeys([*named, *of_phase])]
    if len(bodies) <= _MOST_MAILS:
        return bodies
    lines = {line.text.lstrip("> ") for line in letter.mail.lines}
    return sorted(bodies, key=lambda body: len(lines & {*body.splitlines()}))[-_MOST_MAILS:]

"""Keeps what was not taken from a seat's letters, as questions that stay open for the phase."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.deadlines import has_stood, questioned, stands_at
from judge.rules.battles.battle import WINNER, Battle, Claim
from judge.rules.dice import slug
from judge.rules.orders import Problem, Reading
from judge.rules.prose.ear import Ear
from judge.rules.prose.sentence_reader import MOST_CHOICES
from judge.rules.sheet import SheetUpdate, reread
from judge.store.rows import Asked, Deed, LetterRow, Question

MOST_QUESTIONS = 20
_LONGEST_CHOICE = 2000


class ChangedQuote(Problem, frozen=True):
    """The line was written into our own mail, where nothing is obeyed."""


def question_of(reading: Reading) -> Question:
    assert reading.problem
    choices = [each for each in reading.problem.choices if len(each) <= _LONGEST_CHOICE]
    is_from_a_quote = isinstance(reading.problem, ChangedQuote)
    return Question(
        typed=shortened(reading.typed, 1200 if is_from_a_quote else 300),
        reason=shortened(" ".join((*reading.notes, reading.problem.reason)), 700),
        choices=tuple(dict.fromkeys(choices))[:MOST_CHOICES],
        is_from_a_quote=is_from_a_quote,
    )


def offer(typed: str, reason: str, choice: str, deed: Deed, most_shown: int = 300) -> Question:
    """A question with one choice, for which no phase waits."""
    shown = shortened(typed, most_shown)
    return Question(
        typed=shown, reason=reason, choices=(choice,), deeds=((deed,),), is_an_offer=True
    )


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def note_questions(
    campaign: Campaign,
    seat: str,
    taken: SheetUpdate,
    written: datetime,
    answered: Sequence[Question] = (),
    *,
    more: Sequence[Question] = (),
    is_an_answer: bool = False,
    keeps_others: bool = False,
) -> list[Question]:
    """Brings the seat's questions up to date with a letter, and returns those that it raises.

    With `keeps_others`, it closes only those whose subjects it decides, or that have none.
    """
    was = campaign.clock.asked.get(seat) or Asked(written_at=written)
    left = [question for question in was.questions if question not in answered]
    filed = [step for step in taken.filing if isinstance(step, str)]
    has_orders = bool(taken.refused or taken.filing or taken.claims)
    if has_orders and not is_an_answer and written >= was.written_at:
        left = [
            question
            for question in left
            if _outlasts(campaign, seat, question, taken, keeps_others)
        ]
    filed += was.filed if left else []
    new = [question_of(reading) for reading in taken.refused[:MOST_QUESTIONS]]
    new = [*new[: MOST_QUESTIONS - len(more)], *more]
    if new:
        again = {question.typed for question in new}
        # An offer that was not taken up must not make a YES to the new question ambiguous.
        left = [each for each in left if not (each.typed in again or each.is_an_offer)]
        ask(campaign, seat, [*new, *left], filed, max(written, was.written_at))
    elif was.questions:
        campaign.set_asked(seat, replace(was, questions=left, filed=filed if left else []))
    return campaign.questions(seat)[: len(new)]


def ask(
    campaign: Campaign,
    seat: str,
    questions: Sequence[Question],
    filed: list[str],
    written: datetime,
) -> None:
    """The suggestions are numbered afresh, so no reply to an earlier mail can choose one."""
    numbered, first = [], 1
    for question in questions[:MOST_QUESTIONS]:
        numbered.append(replace(question, first=first))
        first += len(question.choices)
    was, letters = campaign.clock.asked.get(seat), campaign.work.tx.column(LetterRow, "id")
    asked = Asked(
        number=was.number + 1 if was else 1,
        questions=numbered,
        filed=filed,
        written_at=written,
        last_letter=max(letters, default=0),
    )
    campaign.set_asked(seat, asked)


def close_questions_of_battles(campaign: Campaign, seats: Collection[str]) -> None:
    """Those about the seats' battles that are settled. A retreat is still asked about."""
    unsettled = [
        battle
        for battle, found in (campaign.assessments() if seats else ())
        if found.status not in ("settled", "dice")
        if not has_stood(campaign, battle, found, campaign.work.now)
    ]
    for seat in filter(campaign.doubts, seats):
        asked, ear = campaign.clock.asked[seat], Ear([campaign.addressee(seat)])
        own = [battle for battle in unsettled if seat in battle.seats]
        left = [each for each in asked.questions if _is_live(campaign, each, own, ear)]
        campaign.set_asked(seat, replace(asked, questions=left))


def _is_live(campaign: Campaign, question: Question, unsettled: list[Battle], ear: Ear) -> bool:
    if question.deeds or ear.may_be_a_move(question.typed):
        return True
    typed = f"-{slug(question.typed)}-"
    named = [battle for battle in campaign.battles if f"-{slug(battle.name)}-" in typed]
    return any(battle in unsettled for battle in named or unsettled)


def reports_stand_at(campaign: Campaign) -> dict[str, datetime]:
    """For each seat that has a question open, and has left a report unanswered."""
    asked = questioned(campaign)
    return {
        seat: at
        for battle, found in (campaign.assessments() if asked else ())
        if found.status == "unanswered" and (at := stands_at(campaign, battle, found))
        for seat in found.waiting_for
        if seat in asked
    }


def _outlasts(
    campaign: Campaign, seat: str, question: Question, taken: SheetUpdate, keeps_others: bool
) -> bool:
    """Whether an older question stays open after a letter that does not answer it."""
    if question.deeds:
        # It holds words that have gone nowhere yet.
        return not question.is_an_offer

    def subjects(choices: Iterable[str]) -> set[object]:
        lines = [line for choice in choices for line in choice.split("; ")]
        return _subjects(reread(campaign.game, campaign.view(seat), lines))

    offered = subjects(question.choices)
    new = [c for each in taken.refused[:MOST_QUESTIONS] for c in question_of(each).choices]
    given = _subjects(entry for each in taken.readings for entry in each.entries) | subjects(new)
    if question.is_from_a_quote and campaign.battles:
        # Losses that are left in a quote count as none, so an AGREE must not sweep them away.
        return not offered <= given
    return bool((taken.refused or keeps_others) and offered) and not offered & given


def _subjects(entries: Iterable[Any]) -> set[object]:
    """What they decide: a piece's order, a list, or the fields of a report."""
    found: set[object] = set()
    for entry in entries:
        if isinstance(entry, Claim):
            found |= {(entry.battle, name) for name in entry.fields or [WINNER]}
        else:
            found.add(getattr(entry, "group", None) or getattr(entry, "key", None) or entry.text)
    return found

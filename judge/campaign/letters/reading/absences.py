"""Leaving, holidays and a wish to wait, told in plain words, are offered back as commands."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

from judge.campaign.commands.pace import LONGEST_HOLIDAY
from judge.campaign.core import deadlines, tone
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.spoken_dates import holiday_in
from judge.campaign.letters.script import Text
from judge.campaign.play.questions import offer
from judge.errors import Refusal
from judge.rules.prose.ear import Ear
from judge.rules.prose.headings import WRAPPED_LINE
from judge.rules.prose.sentences import sentences_in
from judge.store.rows import Deed, Question

_MOST_LINES = 60


def absences_in(
    campaign: Campaign, seat: str, ear: Ear, texts: Sequence[Text]
) -> tuple[list[Text], list[Question]]:
    """The lines without the sentences that became offers, and those offers."""
    offers: dict[str, Question] = {}
    left = list(texts)
    for paragraph in _paragraphs(texts[:_MOST_LINES]):
        whole = " ".join(texts[at].line for at in paragraph)
        sentences = sentences_in(whole)
        found = {s: q for s in sentences if (q := _offer_for(campaign, seat, ear, s, whole))}
        offers |= {question.deeds[0][0].verb or "": question for question in found.values()}
        if taken := [sentence for sentence in found if not ear.names_the_game(sentence)]:
            for at in paragraph:
                left[at] = replace(texts[at], line="")
            left[paragraph[0]] = Text(" ".join(s for s in sentences if s not in taken))
    return [text for text in left if text.line], list(offers.values())


def _paragraphs(texts: Sequence[Text]) -> list[list[int]]:
    """The places of the lines that a mail program has wrapped."""
    found: list[list[int]] = []
    for at, text in enumerate(texts):
        above = texts[at - 1].line if at else ""
        if (
            len(above) >= WRAPPED_LINE
            and above[-1] not in ".!?:"
            and found[-1:]
            and found[-1][-1] == at - 1
        ):
            found[-1].append(at)
        elif not text.ends_a_message:
            found.append([at])
    return found


def _offer_for(
    campaign: Campaign, seat: str, ear: Ear, sentence: str, whole: str
) -> Question | None:
    if tone.speaks_of_leaving(sentence) and not ear.names_the_game(sentence):
        reason = (
            f"If you are leaving {campaign.name}, somebody else or a caretaker will play {seat}."
        )
        return offer(sentence, reason, "RESIGN", Deed("resign"))
    if tone.asks_to_wait(sentence) and seat not in campaign.clock.waiting:
        reason = "I can keep this phase from being played early."
        return offer(sentence, reason, "WAIT", Deed("wait"))
    days = _holiday(campaign, sentence, whole) if tone.speaks_of_a_holiday(sentence) else None
    if days is None or days == campaign.seats[seat].away:
        return None
    span = " TO ".join(f"{day.day} {day:%B %Y}" for day in days)
    reason = "I can mark you as away. Then no deadline that needs you falls in that time."
    return offer(sentence, reason, f"AWAY {span}", Deed("away", (span,)))


def _holiday(campaign: Campaign, sentence: str, whole: str) -> tuple[date, date] | None:
    today = deadlines.local_today(campaign)[0].date()
    with suppress(Refusal):
        days = holiday_in(sentence, today) or holiday_in(whole[whole.find(sentence) :], today)
        if days and today <= days[1] and days[0] <= days[1] <= days[0] + LONGEST_HOLIDAY:
            return days
    return None

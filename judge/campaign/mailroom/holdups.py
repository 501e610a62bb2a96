"""What each campaign is waiting for that the GM or his deputy can cure."""

from collections.abc import Iterator
from datetime import timedelta

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.rules.battles.battle import Battle
from judge.rules.wording import listing
from judge.store.rows import HoldupRow, LetterRow

LONG_PAUSE = timedelta(days=14)


def letters_set_aside(campaign: Campaign) -> list[int]:
    """Letters that could not be read, and that may hold a seat's orders for the open phase."""
    tx = campaign.work.tx
    since = campaign.clock.accepts_from
    numbers = tx.column(LetterRow, "id", status="aside", arrived_at__from=since)
    letters = (tx.one(LetterRow, id=number) for number in numbers)
    return [
        letter.id
        for letter in letters
        if (letter.file_campaign or "").lower() == campaign.name
        or (letter.sender and campaign.seats_of(letter.sender))
    ]


def arbiter(campaign: Campaign, battle: Battle) -> str:
    """The GM, unless he is a party to the battle and has a deputy who is not."""
    gm, deputy = campaign.work.config.gm, campaign.deputy
    return (
        deputy
        if deputy and is_party(campaign, gm, battle) and not is_party(campaign, deputy, battle)
        else gm
    )


def is_party(campaign: Campaign, address: str, battle: Battle) -> bool:
    return bool(set(campaign.seats_of(address)) & set(battle.seats))


def note_holdups(campaign: Campaign) -> None:
    tx = campaign.work.tx
    current = dict.fromkeys(_holdups(campaign) if campaign.is_playing else ())
    for known in campaign.all(HoldupRow):
        if (known.recipient, known.text) in current:
            del current[known.recipient, known.text]
        else:
            tx.delete(HoldupRow, id=known.id)
    for recipient, text in current:
        tx.add(HoldupRow(campaign_id=campaign.id, recipient=recipient, text=text))


def _holdups(campaign: Campaign) -> Iterator[tuple[str, str]]:
    gm, now = campaign.work.config.gm, campaign.work.now
    phase, deadline = campaign.phase, campaign.clock.deadline
    if campaign.paused_at:
        if now - campaign.paused_at >= LONG_PAUSE:
            yield gm, "It has been paused for over two weeks. Send RESUME to go on."
        return
    is_overdue = deadline is not None and deadline <= now
    for number in letters_set_aside(campaign):
        yield gm, f"Letter {number} could not be read. Send RELEASE {number} or DISCARD {number}."
    run = f"To play it as it stands, send RUN {phase.code}."
    for seat in campaign.seats if is_overdue else ():
        for number in campaign.held_letters(seat)[-3:]:
            yield (
                gm,
                f"{seat} has not confirmed letter {number}. If it is his, send RELEASE {number}.",
            )
    if campaign.clock.is_stalled:
        yield (
            gm,
            f"Nobody has sent orders for {phase.title}. Check that the players get the judge's "
            f"mail, or send RUN {phase.code} to play it without them.",
        )
    elif phase.kind != "battles" and is_overdue and (late := deadlines.silent(campaign)):
        yield gm, f"The deadline of {phase.title} has passed, with nothing from {listing(late)}."
    elif deadline is None and (late := deadlines.holding_up(campaign)):
        last = campaign.clock.last_letter_at or campaign.clock.started_at
        if last and now - last >= 2 * LONG_PAUSE:
            yield gm, f"{phase.title} has waited four weeks for {listing(late)}. {run}"
    yield from _battle_holdups(campaign, is_overdue)
    for seat, status in campaign.seats.items():
        if status.has_caretaker and seat not in phase.eliminated:
            yield (
                gm,
                f"A caretaker plays {seat}. Send REPLACE {seat} WITH and a new player's address.",
            )


def _battle_holdups(campaign: Campaign, is_overdue: bool) -> Iterator[tuple[str, str]]:
    waits = campaign.settings.unplayed == "wait"
    for battle, assessment in campaign.assessments():
        if assessment.status == "disputed":
            trouble = f"is disputed: {_said(campaign, battle)}"
        elif is_overdue and assessment.status == "incomplete":
            trouble = f"has a report that lacks {listing(assessment.missing)}"
        elif is_overdue and assessment.status == "unreported" and waits:
            trouble = "has not been played in time"
        else:
            continue
        start = f"RULE BATTLE {battle.name}"
        cure = f"Send {start} WINNER and the winner's name, or {start} DICE."
        yield arbiter(campaign, battle), f"Battle {battle.name} {trouble}. {cure}"


def _said(campaign: Campaign, battle: Battle) -> str:
    return "; ".join(
        f'{said.seat or "the GM"} wrote "{said.claim.text}"'
        for said in campaign.statements()
        if said.claim.battle == battle.id
    )

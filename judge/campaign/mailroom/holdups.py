"""What each campaign is waiting for that the GM or his deputy can cure."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from judge.campaign.core import deadlines, people
from judge.campaign.core.campaign import Campaign
from judge.reports.render import echo
from judge.reports.structure import buttons
from judge.rules.battles.battle import DRAW, Battle
from judge.rules.battles.lines import result_claim
from judge.rules.wording import listing
from judge.store.rows import HoldupRow, LetterRow

LONG_PAUSE = timedelta(days=14)
_MOST_DOUBTS = 5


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
    """The GM, unless a party to the battle, with a deputy who is not."""
    gm, deputy = campaign.work.config.gm, campaign.deputy
    if deputy and campaign.is_veiled and campaign.seats_of(gm) and not campaign.seats_of(deputy):
        return deputy
    return (
        deputy
        if deputy and is_party(campaign, gm, battle) and not is_party(campaign, deputy, battle)
        else gm
    )


def is_party(campaign: Campaign, address: str, battle: Battle) -> bool:
    return bool(set(campaign.seats_of(address)) & set(battle.seats))


def obstacle_to_play(campaign: Campaign, by: str) -> str | None:
    """Why the GM may not have the phase played now. Dice must not overrule what the players saw."""
    for battle, assessment in campaign.assessments():
        rivals = set(assessment.waiting_for) - set(campaign.seats_of(by))
        is_answerable = assessment.status != "queried" and deadlines.is_untested(assessment)
        has_stood = deadlines.has_stood(campaign, battle, assessment, campaign.work.now)
        if is_answerable and rivals and is_party(campaign, by, battle) and not has_stood:
            return (
                f"You are a party to battle {battle.name}, so your report must have its 48 hours "
                f"or the agreement of {listing(rivals)}."
            )
        has_no_winner = assessment.status == "incomplete" and assessment.report is None
        if has_no_winner or assessment.status in ("disputed", "queried"):
            whose = arbiter(campaign, battle)
            cure = f"Rule on it first. {how_to_rule(battle)}"
            if whose != by and is_party(campaign, by, battle):
                cure = f"You are a party, so {whose} must rule on it first."
            return f"The report of battle {battle.name} is {assessment.status}. {cure}"
    return None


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
    phase, deadline, reader = campaign.phase, campaign.clock.deadline, campaign.reader(gm, None)
    if campaign.paused_at:
        if now - campaign.paused_at >= LONG_PAUSE:
            text = "It has been paused for over two weeks. Send RESUME to go on."
            yield gm, text + _taps(campaign, ["RESUME"])
        return
    is_overdue = deadline is not None and deadline <= now and deadlines.is_running(campaign)
    for number in letters_set_aside(campaign):
        cures = f"RELEASE {number}", f"DISCARD {number}"
        text = f"Letter {number} could not be read. Send {listing(cures, 'or')}."
        yield gm, text + _taps(campaign, cures)
    for seat in campaign.seats if is_overdue else ():
        for number in campaign.held_letters(seat)[-3:]:
            text = f"{seat} has not confirmed letter {number}. To accept it, send RELEASE {number}."
            yield gm, text + _taps(campaign, [f"RELEASE {number}"])
    yield from _umpiring(campaign)
    if campaign.clock.is_stalled:
        yield (
            gm,
            f"Nobody has sent orders for {phase.title}. Check that the players get the judge's "
            f"mail, or send RUN {phase.code} to play it without them."
            + _taps(campaign, [f"RUN {phase.code}"]),
        )
    elif phase.kind != "battles" and is_overdue and (late := deadlines.silent(campaign)):
        yield gm, f"The deadline of {phase.title} has passed, with nothing from {listing(late)}."
    elif deadline is None and (
        late := campaign.seats_known_to(reader, deadlines.holding_up(campaign))
    ):
        last = campaign.clock.last_letter_at or campaign.clock.started_at
        if last and now - last >= 2 * LONG_PAUSE:
            run = f" To play it as it stands, send RUN {phase.code}."
            text = f"{phase.title} has waited four weeks for {listing(late)}."
            yield gm, text + run * (not obstacle_to_play(campaign, gm))
            is_overdue = True
    yield from _doubts(campaign)
    yield from _battle_holdups(campaign, is_overdue)
    for seat, status in campaign.seats.items():
        if status.has_caretaker and seat not in phase.eliminated:
            yield (
                gm,
                f"A caretaker plays {seat}. Send REPLACE {seat} WITH and a new player's address.",
            )


def _umpiring(campaign: Campaign) -> Iterator[tuple[str, str]]:
    waited, run = campaign.work.now - campaign.opening.opened_at, f"RUN {campaign.phase.code}"
    if campaign.phase.is_the_umpires and waited >= deadlines.NUDGE_AFTER:
        text = f"The turn has waited a week for its umpire. To send it out, send {run}."
        yield campaign.work.config.gm, text + _taps(campaign, [run])


def _doubts(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """Their words go only to somebody who is no rival of the seat."""
    near = deadlines.nearly_due_at(campaign)
    for seat in deadlines.questioned(campaign) if near and near <= campaign.work.now else ():
        doubts = [each for each in campaign.doubts(seat) if not each.deeds][:_MOST_DOUBTS]
        office = people.confidant(campaign, seat)
        if doubts and office is None:
            text = f"{seat} has an order in doubt. As you play, it is not shown."
            yield campaign.work.config.gm, text
        for doubt in doubts if office else ():
            cure = f"To settle it, send FOR {seat}: and the order that was meant."
            if doubt.choices:
                cures = [f"FOR {seat}: {choice}" for choice in doubt.choices]
                cure = _advice("To settle it, send", cures) + _taps(campaign, cures)
            text = f"{seat} has not answered my question about this:\n{echo(doubt.typed)}"
            yield people.address_of(campaign, office or "GM"), f"{text}\n{doubt.reason} {cure}"


def _battle_holdups(campaign: Campaign, is_overdue: bool) -> Iterator[tuple[str, str]]:
    waits = campaign.settings.unplayed == "wait" or campaign.clock.deadline is None
    for battle, assessment in campaign.assessments():
        if assessment.status == "disputed":
            trouble = f"is disputed: {_said(campaign, battle)}"
        elif assessment.status == "queried" and (is_overdue or _is_stale(campaign, battle)):
            trouble = (
                f"has a report that {assessment.waiting_for[0]} has answered, but has not agreed "
                f"to: {_said(campaign, battle)}"
            )
        elif is_overdue and assessment.status == "incomplete" and (waits or not assessment.report):
            trouble = f"has a report that lacks {listing(assessment.missing)}"
        elif is_overdue and assessment.status == "unreported" and waits and not battle.is_casual:
            trouble = "has not been played in time"
        else:
            continue
        text = f"Battle {battle.name} {trouble}. {how_to_rule(battle)}"
        yield arbiter(campaign, battle), text + _taps(campaign, _rulings(battle))


def objections_go_to_the_gm_at(campaign: Campaign) -> dict[str, datetime]:
    objections = campaign.clock.objections.items()
    return {battle: at + deadlines.REPORT_STANDS_AFTER for battle, (_, at) in objections}


def _is_stale(campaign: Campaign, battle: Battle) -> bool:
    return objections_go_to_the_gm_at(campaign)[battle.id] <= campaign.work.now


def verdicts(battle: Battle) -> list[str]:
    return [result_claim(battle, name).text for name in (*(s.name for s in battle.sides), DRAW)]


def how_to_rule(battle: Battle) -> str:
    dice = "A figure that nobody contradicts stands, and dice give the rest. " * bool(battle.fields)
    return _advice(f"{dice}To rule, send", _rulings(battle))


def _rulings(battle: Battle) -> list[str]:
    return [f"RULE {line}" for line in (*verdicts(battle), f"BATTLE {battle.name} DICE")]


def _taps(campaign: Campaign, commands: Sequence[str]) -> str:
    """A digest may be about several campaigns."""
    return buttons((line, f"GAME {campaign.name}\n{line}") for line in commands)


def _advice(opening: str, lines: Sequence[str]) -> str:
    return f"{opening}{' one of these' * (len(lines) > 1)}:\n" + echo("\n".join(lines))


def _said(campaign: Campaign, battle: Battle) -> str:
    return "; ".join(
        f'{said.seat or "the GM"} wrote "{said.claim.text}"'
        for said in campaign.statements()
        if said.claim.battle == battle.id
    )

"""Files what is said of a battle, and passes it to the other side."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from judge.campaign.core import deadlines, people
from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.holdups import verdicts
from judge.campaign.mailroom.notices import Announcement, Objection
from judge.campaign.mailroom.outbox import Draft, everybody, send, tell_seat
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.mailroom.threads import battle_thread
from judge.rules.battles.battle import WINNER, Battle, Claim, Value
from judge.rules.battles.settlement import Assessment, postponements
from judge.rules.orders import Problem, Reading
from judge.rules.reading.words import folded_words
from judge.store.rows import ClaimRow


def claims_in(readings: Sequence[Reading]) -> list[Claim]:
    return [entry for each in readings for entry in each.entries if isinstance(entry, Claim)]


def with_reports_checked(
    campaign: Campaign, seat: str, readings: Sequence[Reading]
) -> list[Reading]:
    checked = [_if_answerable(campaign, seat, reading) for reading in readings]
    for battle in campaign.battles if claims_in(checked) else ():
        checked = _unless_swapped(campaign, seat, battle, checked)
    return checked


def with_other_battles_named(
    campaign: Campaign, answered: str | None, readings: list[Reading]
) -> list[Reading]:
    """In a reply about one battle, another's result counts only if something points to that."""
    battles = {battle.id: battle for battle in campaign.battles}
    if (own := battles.get(answered or "")) is None:
        return readings
    said = {word[:3] for reading in readings for word in folded_words(reading.typed)}

    def is_astray(claim: Claim) -> bool:
        battle = battles[claim.battle]
        sides = [side.name for side in battle.sides if side not in own.sides]
        clues = folded_words(" ".join(["both other", battle.name, *battle.aliases, *sides]))
        is_unnamed = said.isdisjoint(word[:3] for word in clues)
        return battle != own and WINNER in claim.fields and is_unnamed

    def checked(reading: Reading) -> Reading:
        if not any(map(is_astray, claims_in([reading]))):
            return reading
        first, *others = verdicts(own)
        reason = f"You are answering about battle {own.name}. Who won it?"
        return Reading(reading.typed, problem=Problem(reason, first, alternatives=tuple(others)))

    return [*map(checked, readings)]


def _if_answerable(campaign: Campaign, seat: str, reading: Reading) -> Reading:
    for claim in (each for each in claims_in([reading]) if each.act == "agree"):
        theirs = [said.claim for said in campaign.statements() if said.seat not in (seat, None)]
        if not any(each.battle == claim.battle and each.act == "report" for each in theirs):
            reason = "The other side has sent no report to agree to. You can send one yourself."
            return Reading(reading.typed, problem=Problem(reason))
    winners = [(claim.battle, claim.fields.get(WINNER)) for claim in claims_in([reading])]
    for battle, assessment in campaign.assessments() if winners else ():
        for side in (each for each in assessment.conceded if (battle.id, each) in winners):
            reason = f"{side} has conceded this battle, so only the GM can make it the winner."
            return Reading(reading.typed, problem=Problem(reason))
    return reading


def _unless_swapped(
    campaign: Campaign, seat: str, battle: Battle, readings: list[Reading]
) -> list[Reading]:
    """Figures that look swapped are asked about once. Given again, they are taken."""
    tabletop = campaign.game.tabletop
    claims = [each for each in claims_in(readings) if each.battle == battle.id]
    before = [said.claim for said in campaign.statements() if said.claim.battle == battle.id]
    given = _fields([*before, *claims])
    figures = [each for each in claims if each.fields.keys() - {WINNER}]
    is_new = not _fields(figures).items() <= _fields(before).items()
    swap = getattr(tabletop, "swapped", None)
    if not (tabletop and swap and is_new and (swapped := swap(campaign.state, battle, given))):
        return readings
    as_written, turned = ("; ".join(tabletop.report_lines(battle, f)) for f in (given, swapped))
    if any(as_written in question.choices for question in campaign.questions(seat)):
        return readings
    doubtful = [each for each in readings if any(entry in figures for entry in each.entries)]
    reason = "These figures look as if the two sides' have been swapped, so I have not taken them."
    problem = Problem(reason, turned, alternatives=(as_written,))
    others = [Reading(r.typed, tuple(e for e in r.entries if e not in figures)) for r in doubtful]
    return [
        *(each for each in readings if each not in doubtful),
        *(each for each in others if each.entries),
        Reading("\n".join(each.typed for each in doubtful), problem=problem),
    ]


def _fields(claims: Sequence[Claim]) -> dict[str, Value]:
    return {name: value for claim in claims for name, value in claim.fields.items()}


def file_claims(
    campaign: Campaign, seat: str | None, claims: Sequence[Claim], written: datetime
) -> str | None:
    """Returns what their writer is to be told of a postponement, if anything."""
    if not claims:
        return None
    work, before, said_before = campaign.work, campaign.assessments(), campaign.statements()
    for claim in claims:
        work.tx.add(
            ClaimRow(
                campaign_id=campaign.id,
                phase=campaign.phase_number,
                seat=seat,
                claim=claim,
                written_at=written,
                read_at=work.now,
            )
        )
        if _ends_the_objection(campaign, seat, claim, before):
            campaign.drop_objection(claim.battle)
    note = None
    earlier = [said.claim for said in said_before if said.seat == seat]
    for (battle, old), (_, new) in zip(before, campaign.assessments(), strict=True):
        about = [claim for claim in claims if claim.battle == battle.id]
        granted = postponements(battle, campaign.statements())
        if seat and granted > postponements(battle, said_before):
            note = _postpone(campaign, battle, seat, granted)
            about = [claim for claim in about if claim.act != "postpone"]
        # A resent report must not give the other side's 48 hours a fresh start.
        is_news = new != old or any(
            c not in earlier or _asks_again(c, battle, campaign) for c in about
        )
        for other in battle.seats_but(seat) if seat and about and is_news else ():
            facts = {"battle": battle, "standing": new, "speaker": seat, "claims": about}
            is_timed = any(claim.act != "postpone" for claim in about)
            context = TemplateContext(campaign, other, is_being_told=is_timed)
            draft = Draft(
                context.write("battle_news.txt", **facts),
                topic=battle.id if is_timed else None,
                thread=battle_thread(battle, other),
            )
            tell_seat(campaign, other, draft)
    return note


def _ends_the_objection(
    campaign: Campaign, seat: str | None, claim: Claim, before: Sequence[tuple[Battle, Assessment]]
) -> bool:
    """The objector's own next word does, and so does a report with another winner."""
    objector = campaign.clock.objections.get(claim.battle, [seat])[0]
    winners = [s.report.fields[WINNER] for b, s in before if b.id == claim.battle and s.report]
    is_changed = WINNER in claim.fields and claim.fields[WINNER] not in winners
    return is_changed or (claim.act != "postpone" and objector == seat)


def _asks_again(claim: Claim, battle: Battle, campaign: Campaign) -> bool:
    """Whether it opens a new round of requests for time, after one that was granted."""
    said = [s for s in campaign.statements() if s.claim.battle == battle.id]
    requests = [each for each in said if each.claim.act == "postpone"]
    was_granted = postponements(battle, requests[:-1]) > postponements(battle, requests[:-2])
    return claim.act == "postpone" and was_granted


def _postpone(campaign: Campaign, battle: Battle, seat: str, granted: int) -> str:
    """Every battle shares one deadline, so it moves once for each round of requests."""
    schedule, deadline = campaign.settings.schedule("battles"), campaign.clock.deadline
    both = f"Both sides of battle {battle.name} asked for more time."
    if schedule and deadline and granted > campaign.clock.postponements:
        campaign.note_postponements(granted)
        later = schedule.after(max(deadline, campaign.work.now), campaign.timezone)
        moved = f"The deadline is {deadlines.extend(campaign, later)}."
        text = f"{both} {moved}"
        put_on_record(campaign, "seat", public := moved if campaign.is_veiled else text)
        draft = Draft(Announcement("The battles are postponed", public), sets_deadline=True)
        for address, held in everybody(campaign).items():
            if address not in campaign.addresses(seat):
                send(campaign.work, address, draft, campaign, held)
        return text
    text = f"{both} The battles have no deadline, so play when you can."
    if deadline:
        text = f"{both} Another battle has already put the deadline off. For more, both ask again."
    for other in battle.seats_but(seat):
        tell_seat(campaign, other, Draft(Announcement("More time", text)))
    return text


def object_to_reports(campaign: Campaign, seat: str, battle_id: str | None) -> list[Battle]:
    """Stops the time of each report that waits for the seat's answer, or of that battle's alone."""
    stopped = [
        battle
        for battle, assessment in campaign.assessments()
        if battle_id in (None, battle.id)
        and seat in assessment.waiting_for
        and assessment.status != "queried"
        and deadlines.is_untested(assessment)
        and not deadlines.has_stood(campaign, battle, assessment, campaign.work.now)
        and any(
            s.seat != seat and s.claim.battle == battle.id and WINNER in s.claim.fields
            for s in campaign.statements()
        )
    ]
    for battle in stopped:
        campaign.note_objection(battle.id, seat)
    return stopped


def objection(campaign: Campaign, seat: str, battle: Battle) -> Draft:
    """For the others in the battle."""
    notice = Objection(battle.name, people.with_players(campaign, seat))
    return Draft(notice, goes_on=True)


def tell_of_objection(campaign: Campaign, seat: str, battle: Battle) -> None:
    draft = objection(campaign, seat, battle)
    for other in battle.seats_but(seat):
        tell_seat(campaign, other, replace(draft, thread=battle_thread(battle, other)))

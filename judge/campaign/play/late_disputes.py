"""A dispute that comes after its report has stood goes to the GM, with how to put it right."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.holdups import arbiter, verdicts
from judge.campaign.mailroom.notices import LateDispute
from judge.campaign.mailroom.outbox import Draft, send
from judge.campaign.mailroom.template_context import last_played, past_results
from judge.campaign.mailroom.threads import new_key
from judge.campaign.play.reports import claims_in
from judge.rules.battles.battle import Battle, Claim, Report
from judge.rules.battles.lines import result_claim
from judge.rules.orders import Reading
from judge.rules.play import open_battles
from judge.rules.prose.ear import Ear
from judge.rules.prose.letter import Addressee, read_letter
from judge.store.rows import Thread

PHASES_LOOKED_BACK = 3


class Stood(Struct, frozen=True):
    battle: Battle
    phase: int
    report: Report
    claims: Sequence[Claim]
    """What is now said against it."""


def disputed_now(
    campaign: Campaign, seat: str, readings: Sequence[Reading], arrived: datetime
) -> Stood | None:
    """A battle of the open phase, which has others to wait for, whose report has stood."""
    for battle, assessment in campaign.assessments() if claims_in(readings) else ():
        report = assessment.report
        claims = [claim for claim in claims_in(readings) if claim.battle == battle.id]
        is_late = seat in assessment.waiting_for and deadlines.has_stood(
            campaign, battle, assessment, arrived
        )
        if report and is_late and any(_contests(claim, report) for claim in claims):
            return Stood(battle, campaign.phase_number, report, claims)
    return None


def disputed_in(
    campaign: Campaign, seat: str, lines: Sequence[str], battle_id: str | None
) -> Stood | None:
    """A battle of the seat's, in a phase that has been played, whose result these words contest."""
    results = past_results(campaign) if campaign.game.tabletop else []
    for result in reversed(results if battle_id else results[-PHASES_LOOKED_BACK:]):
        if result.before is None or not result.inputs.reports:
            continue
        state = campaign.state_at(result.before)
        own = [
            b
            for b in open_battles(campaign.game, state)
            if seat in b.seats and battle_id in (None, b.id)
        ]
        to = Addressee(campaign.game, state, seat, campaign.view(seat, result.before), ())
        readings = read_letter(to, lines) if own else []
        is_in_doubt = battle_id and any(
            r.problem and Ear([to]).tells_of_a_battle(r.typed) for r in readings
        )
        for battle in own:
            report = result.inputs.reports.get(battle.id)
            claims = [claim for claim in claims_in(readings) if claim.battle == battle.id]
            if report and (is_in_doubt or any(_contests(claim, report) for claim in claims)):
                return Stood(battle, result.phase, report, claims)
    return None


def _contests(claim: Claim, report: Report) -> bool:
    differs = any(report.fields.get(name, value) != value for name, value in claim.fields.items())
    return differs or claim.act == "dispute"


def refer(campaign: Campaign, seat: str, stood: Stood, lines: Sequence[str]) -> str:
    """Returns what to tell the seat."""
    battle, address = stood.battle, arbiter(campaign, stood.battle)
    standing = result_claim(battle, stood.report.winner).text
    wanted = [claim.text for claim in stood.claims if claim.act == "report"]
    others = [line for line in verdicts(battle) if line != standing]
    is_open = stood.phase == campaign.phase_number and campaign.is_playing
    verb = "RULE" if is_open else "CORRECT" if stood.phase == last_played(campaign) else None
    cures = (
        [f"{verb} {line}" for line in (["; ".join(wanted)] if wanted else others)] if verb else []
    )
    notice = LateDispute(campaign.name, battle.name, seat, list(lines), standing, cures)
    thread = Thread(key=new_key(), seats=(seat,), as_office=True)
    send(campaign.work, address, Draft(notice, thread=thread), campaign)
    office = "GM" if address == campaign.work.config.gm else "deputy"
    return (
        f"The report of battle {battle.name} had already stood when this came. I have passed "
        f"your dispute to the {office}, who can change the result."
    )

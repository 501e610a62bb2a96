"""The GM's rulings on battles."""

from collections.abc import Sequence

from judge.campaign.commands.command import Command, Reply
from judge.campaign.commands.gm import act, read_for
from judge.campaign.core.actor import Actor
from judge.campaign.core.people import are_unknown
from judge.campaign.mailroom.announcements import tell_in_private
from judge.campaign.mailroom.gate import announce_look
from judge.campaign.mailroom.holdups import is_party
from judge.campaign.play.filing import latest_word
from judge.campaign.play.questions import close_questions_of_battles
from judge.campaign.play.reports import file_claims
from judge.errors import Refusal
from judge.rules.battles.battle import Battle, Claim
from judge.rules.battles.settlement import Statement, assess
from judge.rules.events import UMPIRE
from judge.rules.orders import Reading, entries_in
from judge.rules.prose.letter import Addressee
from judge.rules.wording import listing


def rule(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    view = campaign.view(UMPIRE if campaign.is_veiled else None)
    if not campaign.battles:
        raise Refusal("No battle is open. To change one that has been played, use CORRECT.")
    public = Addressee(campaign.game, campaign.state, None, view, ())
    readings = read_for(campaign, public, [command.args[0], *(command.body or ())])
    claims = ruling_claims(readings)
    battles = [b for b in campaign.battles if any(claim.battle == b.id for claim in claims)]
    bias = partiality(actor, battles)
    diced = []
    for battle in battles:
        assessment = assess(
            battle, [*campaign.statements(), *(Statement(None, claim) for claim in claims)]
        )
        is_decided = assessment.report and assessment.report.how in ("ruled", "agreed")
        if not (assessment.status == "dice" or (assessment.status == "settled" and is_decided)):
            raise Refusal(f"That does not settle battle {battle.name}. Give its winner too.")
        if assessment.missing:
            diced.append(
                f". Dice will give only {listing(assessment.missing)}, and the winner stands"
            )
    file_claims(campaign, None, claims, latest_word(campaign, None))
    close_questions_of_battles(campaign, {seat for battle in battles for seat in battle.seats})
    campaign.note_letter()
    deed = f"ruled{bias}: {'; '.join(claim.text for claim in claims)}{''.join(diced)}"
    subject = f"A ruling on battle {listing(b.name for b in battles)}"
    if not campaign.is_veiled:
        return act(actor, subject, deed)
    if not any(is_party(campaign, actor.address or actor.work.config.gm, b) for b in battles):
        announce_look(campaign, None, "ruled on a battle between others", actor)
    tell_in_private(
        campaign, [s for b in battles for s in b.seats], subject, f"The {actor.office} {deed}."
    )
    return Reply(f"The {actor.office} {deed}. Its sides are told.")


def partiality(actor: Actor, battles: Sequence[Battle]) -> str:
    """A party rules on their own battle only if nobody else can, and then it is said so."""
    campaign, gm = actor.need_campaign(), actor.work.config.gm
    other = gm if actor.office == "deputy" else campaign.deputy
    own = [battle for battle in battles if is_party(campaign, actor.address or gm, battle)]
    for battle in own:
        if other and not is_party(campaign, other, battle):
            raise Refusal(
                f"You are a party to battle {battle.name}, so the "
                f"{'GM' if other == gm else 'deputy'} must rule on it."
            )
    return ", although a party to it" if own and not are_unknown(campaign) else ""


def ruling_claims(readings: list[Reading]) -> list[Claim]:
    entries = entries_in(readings)
    claims = [e for e in entries if isinstance(e, Claim) and e.act in ("report", "dice")]
    if len(claims) < len(entries):
        raise Refusal("A ruling is a battle's report, as a player would write it, or else DICE.")
    return claims

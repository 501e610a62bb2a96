"""What the GM may do with a letter that is held or set aside."""

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.announcements import announce
from judge.errors import Refusal
from judge.rules.wording import listing
from judge.store.rows import CampaignRow, LetterRow, MemberRow, PhaseRow


def release(actor: Actor, command: Command) -> Reply:
    row = _waiting_letter(actor, command)
    # It is read again in this run. One that was held needs no further proof.
    actor.work.tx.update(row, status="new", is_proven=row.status == "held")
    return Reply(_about_letter(actor, row, "released").text + _if_too_late(actor, row))


def discard(actor: Actor, command: Command) -> Reply:
    row = _waiting_letter(actor, command)
    # One that was set aside has never been read, and may still hold a password.
    actor.work.tx.update(row, status="ignored", raw=b"")
    return _about_letter(actor, row, "threw away")


def _waiting_letter(actor: Actor, command: Command) -> LetterRow:
    row = actor.work.tx.last(LetterRow, id=int(command.args[0]))
    is_his = row and (actor.office == "GM" or row.campaign_id == actor.need_campaign().id)
    if row is None or not is_his or row.status not in ("held", "aside"):
        raise Refusal(f"Letter {command.args[0]} is neither held nor set aside.")
    return row


def _if_too_late(actor: Actor, row: LetterRow) -> str:
    if not (row.campaign_id and row.seat and row.meant_for_phase):
        return ""
    campaign = Campaign.with_id(actor.work, row.campaign_id)
    if row.meant_for_phase == campaign.phase_number or not campaign.is_playing:
        return ""
    closed = campaign.one(PhaseRow, number=row.meant_for_phase).title
    return (
        f" It was written for {closed}, which has closed, so {row.seat} is asked whether any "
        f"orders in it are to count now. To change the last phase, use CORRECT {row.seat}: and "
        "each order."
    )


def _about_letter(actor: Actor, row: LetterRow, deed: str) -> Reply:
    work = actor.work
    ids = [row.campaign_id] if row.campaign_id else []
    ids += work.tx.column(MemberRow, "campaign_id", address=row.sender, role="player") * (not ids)
    ids += work.tx.column(CampaignRow, "id", name=(row.file_campaign or "").lower())
    for campaign in (Campaign.with_id(work, each) for each in dict.fromkeys(ids)):
        whose = (
            row.seat
            or row.file_seat
            or listing(campaign.seats_of(row.sender or ""))
            or ("the GM" if row.sender == work.config.gm else "an onlooker")
        )
        text = f"The {actor.office} {deed} letter {row.id}, from {whose}."
        announce(campaign, "gm", "A letter that was waiting", text)
        campaign.wake()
    return Reply(f"You {deed} letter {row.id}.")

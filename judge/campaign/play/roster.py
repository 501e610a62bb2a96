"""Who plays each seat: drop-outs, caretakers, reserves and replacements."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from judge.campaign.core import deadlines, people
from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import announce
from judge.campaign.mailroom.outbox import Draft, send, tell_seat
from judge.campaign.mailroom.template_context import TemplateContext, past_results, story
from judge.campaign.play.telling import brief_on_battles
from judge.errors import Refusal
from judge.store.rows import MailRow, MemberRow

SILENT_PHASES = 2
MOST_ADDRESSES = 8
INVITATION_LASTS = timedelta(days=3)
_INVITATION = "invitation"


def note_silence(campaign: Campaign) -> list[str]:
    """Count the closing phase against each seat that owed orders and sent none."""
    if campaign.phase.kind == "battles":
        return []
    silent = [seat for seat in deadlines.silent(campaign) if not _ordered_ahead(campaign, seat)]
    today = campaign.work.now.astimezone(ZoneInfo(campaign.timezone)).date()
    for seat in silent:
        status = campaign.seats[seat]
        is_away = status.away is not None and status.away[0] <= today <= status.away[1]
        # A phase that the GM cut short is no sign that anybody has left.
        was_given_time = campaign.clock.deadline and campaign.clock.deadline <= campaign.work.now
        campaign.count_silence(seat, bool(was_given_time and not is_away))
    return silent


def _ordered_ahead(campaign: Campaign, seat: str) -> bool:
    """Whether its standing orders already make the one small decision that is wanted."""
    sheet = campaign.sheet(seat) if campaign.phase.kind == "minor" else ()
    remarks = campaign.game.review(campaign.view(seat), sheet)
    return bool(sheet) and all(remark.kind != "missing" for remark in remarks)


def replace_the_silent(campaign: Campaign) -> None:
    for seat, status in campaign.seats.items():
        if campaign.is_playing and status.silent_phases >= SILENT_PHASES:
            appoint_caretaker(
                campaign, seat, f"{seat} has missed {SILENT_PHASES} deadlines running"
            )


def appoint_caretaker(campaign: Campaign, seat: str, because: str) -> None:
    if campaign.seats[seat].has_caretaker or seat in campaign.phase.eliminated:
        return
    campaign.give_to_caretaker(seat)
    text = f"{because}, so a caretaker plays the seat until a player sends orders for it."
    announce(campaign, "seat", f"A caretaker plays {seat}", text)
    invite_reserves(campaign)


def note_activity(campaign: Campaign, seat: str) -> None:
    had_caretaker = campaign.seats[seat].has_caretaker
    campaign.note_active(seat)
    if had_caretaker:
        _withdraw_invitations(campaign, seat)
        announce(campaign, "seat", f"{seat} is back", f"{seat} no longer needs its caretaker.")


def invite_reserves(campaign: Campaign) -> None:
    """Offer each vacant seat to the first reserve, and to one more whenever none has answered."""
    work = campaign.work
    for seat in (seat for seat, status in campaign.seats.items() if status.has_caretaker):
        reserves = campaign.all(MemberRow, role="reserve")
        uninvited = [r for r in reserves if not r.seat and (r.not_before or work.now) <= work.now]
        recent = campaign.count(
            MailRow,
            topic=f"{_INVITATION}/{seat}",
            created_at__from=work.now - INVITATION_LASTS,
        )
        if uninvited and not (recent and any(reserve.seat == seat for reserve in reserves)):
            work.tx.update(uninvited[0], seat=seat)
            text = notices.Invitation(campaign.name, seat)
            draft = Draft(text, topic=f"{_INVITATION}/{seat}", with_map=campaign.settings.maps)
            send(work, uninvited[0].address, draft, campaign)


def require_room(campaign: Campaign, seat: str, address: str) -> None:
    if address == campaign.work.config.address:
        raise Refusal(f"{address} is the judge's own address, so it cannot play.")
    if address in (addresses := campaign.addresses(seat)):
        raise Refusal(f"{address} already plays {seat}.")
    if len(addresses) >= MOST_ADDRESSES:
        raise Refusal(f"A seat can have {MOST_ADDRESSES} addresses, and {seat} has them all.")


def add_player(campaign: Campaign, seat: str, address: str) -> None:
    require_room(campaign, seat, address)
    work, earlier = campaign.work, campaign.all(MemberRow, address=address)
    for member in earlier:
        if member.role not in ("player", "deputy"):
            work.tx.delete(MemberRow, id=member.id)
    name = next((member.name for member in earlier if member.name is not None), None)
    work.tx.add(
        MemberRow(campaign_id=campaign.id, address=address, role="player", seat=seat, name=name)
    )


def remove_player(campaign: Campaign, seat: str, address: str) -> None:
    campaign.delete(MemberRow, role="player", seat=seat, address=address)


def replace_player(campaign: Campaign, seat: str, address: str, name: str = "") -> None:
    """Give the seat to a new player alone, with all that is needed to take it up."""
    if address == campaign.work.config.address:
        raise Refusal(f"{address} is the judge's own address, so it cannot play.")
    tell_seat(campaign, seat, Draft(notices.Replaced(seat)))
    campaign.delete(MemberRow, role="invitee", seat=seat)
    for old in campaign.addresses(seat):
        remove_player(campaign, seat, old)
    add_player(campaign, seat, address)
    _withdraw_invitations(campaign, seat)
    campaign.add_seat(seat)
    if name:
        people.set_name(campaign, address, name)
    if campaign.is_playing:
        give_time(campaign, seat, f"For the new player of {seat}")
        hand_over(campaign, seat, address)
        brief_on_battles(campaign, seat)


def give_time(campaign: Campaign, seat: str, why: str) -> None:
    schedule, deadline = campaign.settings.schedule("minor"), campaign.clock.deadline
    if seat not in campaign.phase.awaited:
        return
    campaign.unsettle(seat)
    fair = schedule and schedule.after(campaign.work.now, campaign.timezone)
    if fair and deadline and deadline < fair:
        text = f"{why}, the deadline is {deadlines.extend(campaign, fair)}."
        announce(campaign, "seat", "A new deadline", text, sets_deadline=True)


def hand_over(campaign: Campaign, seat: str, address: str) -> None:
    stories = [story(campaign, result, seat) for result in past_results(campaign)[-3:]]
    text = TemplateContext(campaign, seat).write("handover.txt", stories=stories)
    send(
        campaign.work,
        address,
        Draft(text, sets_deadline=True, with_map=campaign.settings.maps),
        campaign,
        seat,
    )


def _withdraw_invitations(campaign: Campaign, seat: str) -> None:
    where = {"campaign_id": campaign.id, "role": "reserve", "seat": seat}
    campaign.work.tx.update_all(MemberRow, {"seat": None}, **where)

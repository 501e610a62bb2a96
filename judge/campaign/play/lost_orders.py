"""Orders that were accepted and no longer read: after an act of the GM's, or after an upgrade."""

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.outbox import DEADLINE, Draft, tell_gm, tell_seat
from judge.campaign.play.roster import give_time
from judge.rules.sheet import OnFile


def all_sheets(campaign: Campaign) -> dict[str, OnFile]:
    return {seat: campaign.on_file(seat) for seat in campaign.seats if campaign.is_playing}


def note_lost_orders(campaign: Campaign, before: dict[str, OnFile]) -> dict[str, list[str]]:
    """By seat, the orders that an act of the GM's has taken off its sheet."""
    found = {}
    for seat, now in all_sheets(campaign).items():
        was = before.get(seat, OnFile())
        campaign.note_lost_to_an_edit(seat, [text for text in now.unread if text in was.read])
        kept = [order.text for order in now.orders]
        if lost := [order.text for order in was.orders if order.text not in kept]:
            found[seat] = lost
            campaign.unsettle(seat)
    return found


def report_lost_orders(campaign: Campaign, before: dict[str, OnFile]) -> None:
    for seat, lost in note_lost_orders(campaign, before).items():
        tell_seat(campaign, seat, Draft(notices.OrdersLost(lost)))


def report_unreadable_orders(campaign: Campaign) -> list[str]:
    """Tell each such order's seat and the GM, once, and give it time. Returns those seats."""
    found = {seat: texts for seat in all_sheets(campaign) if (texts := _untold(campaign, seat))}
    for seat, texts in found.items():
        campaign.note_unreadable(seat, texts)
        give_time(campaign, seat, f"So that {seat} can send an order again")
        kept = [order.text for order in campaign.sheet(seat)]
        deadline = DEADLINE if campaign.clock.deadline else None
        tell_seat(campaign, seat, Draft(notices.Unreadable(seat, texts, kept, deadline)))
        shown = texts if campaign.gm_may_see(seat) else []
        tell_gm(campaign.work, notices.UnreadableOfASeat(seat, shown), campaign)
        put_on_record(
            campaign, "seat", f"After an upgrade, an order from {seat} no longer read. It was told."
        )
    return list(found)


def unreadable_orders(campaign: Campaign, seat: str) -> list[str]:
    """Those of which the seat has not been told, or has been told and has not answered."""
    clock = campaign.clock
    is_unanswered = seat in clock.unsettled and seat not in clock.ready
    return _untold(campaign, seat) + clock.unreadable.get(seat, []) * is_unanswered


def _untold(campaign: Campaign, seat: str) -> list[str]:
    told = campaign.clock.edited_out.get(seat, []) + campaign.clock.unreadable.get(seat, [])
    return [text for text in campaign.on_file(seat).unread if text not in told]

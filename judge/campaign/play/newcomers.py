"""A side that comes into a campaign after its start."""

from judge.campaign.core import people
from judge.campaign.core.campaign import Campaign
from judge.campaign.play.founding import checked_seat
from judge.campaign.play.phases import amend, amended
from judge.campaign.play.roster import add_player, hand_over, require_room
from judge.errors import Refusal
from judge.rules.game import Seating
from judge.rules.home_made import home_made


def may_join(campaign: Campaign) -> bool:
    rules = home_made(campaign.game)
    return campaign.is_playing and rules is not None and rules.takes_newcomers(campaign.state)


def admit(campaign: Campaign, typed: str, address: str, name: str = "") -> str:
    """Returns its seat. The open phase does not wait for it."""
    rules, seat = home_made(campaign.game), checked_seat(Seating(0, 0), typed, list(campaign.seats))
    assert rules is not None
    if seat in campaign.seats:
        raise Refusal(f"{seat} is a side already. Choose another name.")
    require_room(campaign, seat, address)
    try:
        amended(campaign.game, campaign.state, rules.admission(seat), None)
    except Refusal:
        raise Refusal(
            f"{campaign.name} has no room for another side. Its rules file can allow that, with "
            "late_joiners = true."
        ) from None
    amend(campaign, position=rules.admission(seat))
    campaign.add_seat(seat)
    add_player(campaign, seat, address)
    if name:
        people.set_name(campaign, address, name)
    hand_over(campaign, seat, address)
    return seat

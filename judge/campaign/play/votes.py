"""Ending a campaign by the players' agreement."""

from judge.campaign.core.campaign import Campaign
from judge.campaign.play.phases import end_campaign
from judge.rules.game import Outcome


def survivors(campaign: Campaign) -> tuple[str, ...]:
    eliminated = campaign.phase.eliminated
    return tuple(seat for seat in campaign.seats if seat not in eliminated)


def count_votes(campaign: Campaign) -> None:
    """End the campaign if every seat that has a player, and something to lose, wants one end."""
    seats = campaign.seats
    for winners in dict.fromkeys(status.vote for status in seats.values() if status.vote):
        left = survivors(campaign)
        is_draw = len(winners) > 1
        voters = [s for s in left if not seats[s].has_caretaker and (is_draw or s not in winners)]
        if voters and all(seats[seat].vote == winners for seat in voters):
            how = "a draw, by the players' vote" if is_draw else "conceded by the players' vote"
            end_campaign(campaign, Outcome(winners, how))
            return

"""The battles that a campaign has seen, and how each seat has done in them."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.campaign.core import people
from judge.campaign.core.campaign import Campaign
from judge.rules.battles.battle import DRAW, Battle
from judge.rules.battles.fought import Fought
from judge.rules.events import known_to
from judge.rules.play import open_battles
from judge.store.rows import ResultRow


class Standing(NamedTuple):
    seat: str
    names: list[str]
    score: float | None
    won: int
    drawn: int
    lost: int


def fought_in(campaign: Campaign, result: ResultRow, seat: str | None = None) -> list[Fought]:
    """A game that does not list its battles has those that were reported."""
    if result.after is None:
        return []
    if listed := getattr(campaign.game, "battles_fought", None):
        return list(
            listed(
                campaign.view(None, result.after),
                known_to(campaign.after_the_end(seat), result.events),
            )
        )
    reports = {key: each for key, each in result.inputs.reports.items() if not each.is_to_be_diced}
    if result.before is None or not reports:
        return []
    battles = open_battles(campaign.game, campaign.state_at(result.before))
    return [as_fought(each, reports[each.id].winner) for each in battles if each.id in reports]


def as_fought(battle: Battle, winner: str) -> Fought:
    names, seats = zip(*((side.name, side.seat) for side in battle.sides), strict=True)
    return Fought(battle.name, names, seats, None if winner == DRAW else winner)


def standings(campaign: Campaign, battles: Sequence[Fought]) -> list[Standing]:
    """The best score first. A seat has none if the game scores it with its team."""
    scores = campaign.game.fortunes(campaign.view(campaign.after_the_end(None))).scores
    found = [
        Standing(seat, people.names_of(campaign, seat), scores.get(seat), *_tally(seat, battles))
        for seat in campaign.seats
    ]
    return sorted(found, key=lambda each: (-(each.score or 0), -each.won))


def _tally(seat: str, battles: Sequence[Fought]) -> tuple[int, int, int]:
    parts = [
        (side, battle.winner)
        for battle in battles
        for side, player in zip(battle.sides, battle.seats, strict=True)
        if player == seat
    ]
    won, drawn = sum(side == winner for side, winner in parts), sum(not w for _, w in parts)
    return won, drawn, len(parts) - won - drawn

"""Victory points, for a battle and for the campaign."""

from judge.games.dragon_king.events import Award, Score
from judge.games.dragon_king.figures import CAPITAL_POINTS, HENGE_POINTS, SIZE_POINTS, SIZE_STEP
from judge.games.dragon_king.state import PublicState

_ODDS = ((13, 7), (9, 5), (0, 3))
"""The least margin by which the beaten army was larger, and its reward."""


def award(own: int, enemy: int, *, leader_killed: bool, wiped_out: bool) -> Award:
    larger, margin = max(own, enemy), enemy - own
    for_odds = next((reward for least, reward in _ODDS if margin >= least), 0)
    for_size = SIZE_POINTS * (larger // SIZE_STEP)
    return Award(larger, for_size, margin, for_odds, 5 * leader_killed, 10 * wiped_out)


def score(state: PublicState, seat: str) -> Score:
    """As it would be if the campaign ended now."""
    cities = state.cities_of(seat)
    rivals = [other for other in state.seats if other != seat]
    parts = (
        state.glory[seat],
        0 if state.stage == "muster" else state.gold[seat],
        sum(city.value for city in cities),
        HENGE_POINTS * list(state.henges.values()).count(seat),
        CAPITAL_POINTS * sum(city.capital and city.homeland in rivals for city in cities),
    )
    return Score(seat, *parts, sum(parts))

"""The camps, and the nations that a seat plays besides its own, as those to whom press can go."""

from typing import get_args

from judge.games.napoleonic.scenario.file import Camp
from judge.games.napoleonic.state import player_of
from judge.games.napoleonic.view import View
from judge.rules.parties import Party


def parties(view: View) -> list[Party]:
    powers = view.world.powers
    camps = [
        Party(
            f"the {camp} camp",
            tuple(seat for seat in view.seats if powers[seat].camp == camp),
            (camp, f"{camp}s"),
            is_a_team=True,
        )
        for camp in get_args(Camp)
    ]
    players = {nation: player_of(view.world, view.seats, nation) for nation in powers}
    return camps + [Party(n, (seat,)) for n, seat in players.items() if seat and seat != n]

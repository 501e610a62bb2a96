"""Each kingdom with its allies, as those to whom press can go."""

from judge.games.dragon_king.view import View
from judge.rules.parties import Party


def parties(view: View) -> list[Party]:
    return [
        Party(f"the alliance of {one} and {other}", (one, other), is_a_team=True)
        for one, other in view.alliances
    ]

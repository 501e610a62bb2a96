"""The Houses and the lords, as those to whom press can go."""

from judge.games.kingmaker.orders import FOLLOWERS, HOUSES
from judge.games.kingmaker.view import View
from judge.rules.parties import Party


def parties(view: View) -> list[Party]:
    houses = [
        Party(
            f"the House of {house}",
            tuple(dict.fromkeys(lord.seat for lord in view.lords if lord.house == house)),
            (house, f"House {house}", FOLLOWERS[house]),
            is_a_team=True,
        )
        for house in HOUSES
    ]
    return houses + [
        Party(
            lord.name, (lord.seat,), (f"Lord {lord.name}", *view.scenario.lords[lord.name].aliases)
        )
        for lord in view.lords
    ]

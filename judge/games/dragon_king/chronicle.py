"""The major battles of a phase, for the record."""

from judge.games.dragon_king.view import View
from judge.rules.battles.fought import Fought
from judge.rules.maps.scene import Events


def battles_fought(view: View, events: Events) -> list[Fought]:
    return [
        Fought(e["at"], sides, sides, sides[0], e["place"])
        for e in events
        if e["event"] == "BattleEnded"
        for sides in [(e["winner"]["seat"], e["loser"]["seat"])]
    ]

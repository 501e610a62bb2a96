"""The battles of a phase, for the record."""

from judge.games.heptarchy.view import View
from judge.rules.battles.fought import Fought
from judge.rules.maps.scene import Events


def battles_fought(view: View, events: Events) -> list[Fought]:
    return [
        Fought(e["winner"]["space"], sides, sides, None if e["drawn"] else sides[0])
        for e in events
        if e["event"] == "BattleEnded"
        for sides in [(e["winner"]["power"], e["loser"]["power"])]
    ]

"""The battles of a phase, for the record."""

from judge.games.alto_peru.view import View
from judge.rules.battles.fought import Fought
from judge.rules.maps.scene import Events


def battles_fought(view: View, events: Events) -> list[Fought]:
    first, second = view.scenario.seats
    ended = (event for event in events if event["event"] == "BattleEnded")
    return [Fought(str(e["battle"]), (first, second), (first, second), e["winner"]) for e in ended]

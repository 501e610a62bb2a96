"""The battles of a phase, by land and sea, for the record."""

from judge.games.napoleonic.state import player_of
from judge.games.napoleonic.view import View
from judge.rules.battles.fought import Fought
from judge.rules.maps.scene import Events


def battles_fought(view: View, events: Events) -> list[Fought]:
    found = []
    for event in events:
        if event["event"] == "BattleEnded":
            one, other = (body["nation"] for body in event["losses"][:2])
            ours, theirs = (player_of(view.world, view.seats, each) for each in (one, other))
            found.append(Fought(event["place"], (one, other), (ours, theirs), event["winner"]))
    return found

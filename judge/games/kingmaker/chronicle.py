"""The battles of a phase, for the record."""

from judge.games.kingmaker.view import View
from judge.rules.battles.fought import Fought
from judge.rules.maps.scene import Events


def battles_fought(view: View, events: Events) -> list[Fought]:
    return [
        Fought(e["place"], (one, other), (view.lord(one).seat, view.lord(other).seat), e["winner"])
        for e in events
        if e["event"] == "BattleEnded"
        for one, other in [(e["attacker"], e["defender"])]
    ]

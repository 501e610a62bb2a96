"""What the record and `scenario try` want to know of a phase's events."""

from collections.abc import Iterable

from judge.games.club.scenario import Scenario
from judge.games.club.view import View
from judge.rules.battles.fought import Fought
from judge.rules.maps.scene import Events


def battles_fought(view: View, events: Events) -> list[Fought]:
    ended = (event for event in events if event["event"] == "BattleEnded")
    return [Fought(e["name"], tuple(e["parties"]), tuple(e["seats"]), e["winner"]) for e in ended]


def never_used(scenario: Scenario, events: Iterable[dict[str, object]]) -> list[str]:
    """The rules, orders and cards of the file that did nothing in these events."""
    used = {event.get("why") for event in events if event.get("holds", True)}
    own = (deed.verb for deed in scenario.deeds.values() if not deed.is_built_in)
    return [name for name in (*(rule.name for rule in scenario.rules), *own) if name not in used]

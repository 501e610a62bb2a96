"""The map: who holds what, and what each unit did in the last phase."""

from collections.abc import Iterator

from judge.games.diplomacy.view import View
from judge.rules.armies.board import berth
from judge.rules.armies.picture import Deed, Spot, board_picture
from judge.rules.maps.scene import Events, Scene


def picture(view: View, events: Events) -> Scene:
    beaten = [each.unit for each in view.dislodged]
    return board_picture(view, beaten, events, _deeds(events), _losses(events))


def _deeds(events: Events) -> Iterator[Deed]:
    for event in events:
        if "order" not in event:
            continue
        unit = event["unit"]
        power, here = unit["power"], berth(unit["space"], unit.get("coast", ""))
        match event["event"]:
            case "Moved" if event["route"]:
                yield "transport", power, (here, *event["route"], event["to"])
            case "Moved":
                dislodges = event["struggle"]["opponent"] is not None
                yield "attack" if dislodges else "move", power, (here, event["to"])
            case "Bounced" | "Stranded":
                yield "failed", power, (here, *event["route"], event["to"])
            case "Supported" if event["result"] == "given":
                yield "support", power, (here, event["into"])


def _losses(events: Events) -> Iterator[Spot]:
    for event in events:
        match event["event"]:
            case "DrivenOut" if not event["refuges"]:
                yield "destroyed", event["unit"]["space"]
            case "Disbanded" | "RemovedInDisorder":
                yield "destroyed", event["unit"]["space"]
            case "RetreatsCollided":
                yield from (("destroyed", unit["space"]) for unit in event["units"])

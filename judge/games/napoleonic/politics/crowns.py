"""Generals who rule: their deaths, successions and abdications."""

from judge.games.napoleonic.causes import Thwarted, cause
from judge.games.napoleonic.events import GeneralChanged, GeneralHit, Recruited
from judge.games.napoleonic.land.recruiting import depot
from judge.games.napoleonic.orders.standing import Stance
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.politics.pacts import turn_neutral


def mourn(play: Play, since: int) -> None:
    """For each ruler killed since that event, once the fighting is over."""
    for event in play.events[since:]:
        if isinstance(event, GeneralHit) and event.fate == "dead":
            general = play.scenario.generals[event.general]
            if general.royal and not play.scenario.nations[general.nation].major:
                turn_neutral(play, general.nation, "Unaligned")
                if general.heir and _is_heir(play, general.heir):
                    crown(play, general.heir)


def _is_heir(play: Play, name: str) -> bool:
    return name not in play.world.changed and play.world.absent.get(name) not in ("dead", "retired")


def crown(play: Play, name: str) -> None:
    if not _is_heir(play, name):
        raise Thwarted(cause("cannot_be_crowned", general=name))
    _leave_the_army(play, name)
    play.world.changed.append(name)
    play.tell(GeneralChanged(name, "crowned"))
    nation = play.service(name)
    if home := depot(play, nation):
        play.tell(Recruited(body([play.add(nation, "general", home, name)]), home, "appeared"))


def abdicate(play: Play, name: str) -> None:
    nation = play.service(name)
    humbled = 3 * play.keys(nation) <= 2 * play.scenario.nations[nation].keys
    capital_lost = play.is_hostile(nation, play.scenario.capitals[nation][0])
    if play.world.abdicated or not (humbled or capital_lost):
        raise Thwarted(cause("cannot_abdicate", general=name))
    _leave_the_army(play, name)
    play.world.absent[name], play.world.abdicated = "exiled", True
    play.tell(GeneralChanged(name, "exiled"))


def _leave_the_army(play: Play, name: str) -> None:
    if piece := play.general(name):
        play.remove([piece])
    play.world.absent.pop(name, None)
    secret = play.secrets[play.service(name)]
    secret.standing = [
        o for o in secret.standing if not (isinstance(o, Stance) and o.subject == name)
    ]


def end_exile(play: Play) -> None:
    if play.world.turn == len(play.scenario.turns):
        for name, absence in play.world.absent.items():
            if absence == "exiled":
                play.world.absent[name] = "returning"

"""Conquest, and the treaties that follow it."""

from collections.abc import Sequence

from msgspec import Struct

from judge.games.napoleonic.board import Board
from judge.games.napoleonic.cards.deck import change_hand
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.events import (
    ConquestRolled,
    Defeat,
    Defeated,
    Marched,
    Terms,
    terms,
    total,
)
from judge.games.napoleonic.orders.standing import Treaty
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.politics.borders import on_board, scatter, untangle

CONQUERED_ON = 6
UTTER_SHARE = 3


def conqueror_of(b: Board, nation: str) -> str | None:
    """Whoever holds its first capital, if enemies hold them all."""
    capitals = b.scenario.capitals[nation]
    return b.holder(capitals[0]) if all(b.is_hostile(nation, c) for c in capitals) else None


class Threat(Struct, frozen=True):
    victor: str
    loser: str
    modifiers: Terms | None
    """To the conquest roll. None if the loser falls without one."""

    @property
    def needs(self) -> int:
        """On the die."""
        return CONQUERED_ON - total(self.modifiers or ())


def threat_to(b: Board, loser: str) -> Threat | None:
    if (victor := conqueror_of(b, loser)) is None:
        return None
    duchies, nation = b.scenario.duchies, b.scenario.nations[loser]
    if nation.major and not any(duchies[p].key and b.owner(p) == loser for p in b.held_by(loser)):
        return Threat(victor, loser, None)
    own = [place for place, duchy in duchies.items() if duchy.owner == b.owner(place) == loser]
    lost = sum(duchies[place].key for place in own if b.holder(place) != loser)
    modifiers = {cause("for", name=loser): nation.conquest, cause("for_keys_lost"): lost}
    return Threat(victor, loser, terms(modifiers))


def conquer_all(play: Play) -> bool:
    """Whether anybody fell."""
    fallen = False
    for victor in play.scenario.nations:
        for loser in play.scenario.nations:
            if (threat := threat_to(play, loser)) and threat.victor == victor:
                fallen |= _try_to_conquer(play, threat)
    return fallen


def _try_to_conquer(play: Play, threat: Threat) -> bool:
    victor, loser = threat.victor, threat.loser
    if threat.modifiers is None:
        impose_treaty(play, victor, loser, "utterly")
        return True
    if any(treaty.spare for treaty in _treaties(play, victor, loser)):
        return False
    (roll,) = play.roll(1, "conquest", loser)
    succeeded = roll >= threat.needs
    play.tell(ConquestRolled(victor, loser, roll, threat.modifiers, succeeded))
    if succeeded:
        impose_treaty(play, victor, loser, "roll")
    return succeeded


def _treaties(play: Play, victor: str, loser: str) -> list[Treaty]:
    return [treaty for treaty in play.standing(victor, Treaty) if treaty.loser == loser]


def most_keys_ceded(roll: int) -> int:
    return (roll + 1) // 2


def impose_treaty(play: Play, victor: str, loser: str, how: Defeat) -> None:
    claims = ((place, _claimant(play, victor, loser, place)) for place in cedable(play, loser))
    seized = tuple((place, claimant) for place, claimant in claims if claimant)
    for place, claimant in seized:
        cede(play, place, claimant)
    roll = None if how == "utterly" else play.roll(1, "treaty", loser)[0]
    keys, others = (most_keys_ceded(roll), roll) if roll else (UTTER_SHARE, UTTER_SHARE)
    ceded = _choose(play, victor, loser, roll or 2 * UTTER_SHARE, keys, others)
    play.tell(Defeated(victor, loser, how, roll, seized, tuple(ceded)))
    subdue(play, victor, loser)


def _claimant(b: Board, victor: str, loser: str, place: str) -> str | None:
    """Who on the winning side gets a duchy free: its old owner, or its occupier."""
    claims = () if b.is_home(loser, place) else (b.scenario.duchies[place].owner, b.holder(place))
    return next((nation for nation in claims if b.allied(victor, nation)), None)


def _choose(play: Play, victor: str, loser: str, count: int, keys: int, others: int) -> list[str]:
    duchies = play.scenario.duchies
    wishes = [place for treaty in _treaties(play, victor, loser) for place in treaty.wishes]
    any_order = play.consents(loser, victor, treaty=True)

    def rank(place: str) -> tuple[bool, bool, int, bool, bool, str]:
        holder = str(play.holder(place))
        an_allys = holder not in (victor, loser) and not play.consents(holder, victor, treaty=True)
        later = play.is_home(loser, place) and not (any_order and place in wishes)
        wished = wishes.index(place) if place in wishes else len(wishes)
        adjoins = any(play.owner(near) == victor for near in play.scenario.routes[place])
        return an_allys, later, wished, not duchies[place].key, not adjoins, place

    room = {True: keys, False: others}
    ceded: list[str] = []
    while len(ceded) < count:
        left = [p for p in cedable(play, loser) if room[bool(duchies[p].key)]]
        if not left:
            break
        ceded.append(min(left, key=rank))
        room[bool(duchies[ceded[-1]].key)] -= 1
        cede(play, ceded[-1], victor)
    return ceded


def cedable(b: Board, loser: str) -> list[str]:
    return [
        p for p, duchy in b.scenario.duchies.items() if b.owner(p) == loser and not duchy.capital
    ]


def cede(play: Play, place: str, to: str) -> None:
    play.world.occupied.pop(place, None)
    play.world.ceded.pop(place, None)
    if to != play.scenario.duchies[place].owner:
        play.world.ceded[place] = to


def subdue(play: Play, victor: str, loser: str) -> None:
    """What follows any defeat, once the duchies have changed hands."""
    power, camp = play.powers[loser], play.powers[victor].camp
    friends = [name for name in play.powers if name != loser and play.allied(loser, name)]
    play.powers[victor].glory += 1
    power.victors = tuple(name for name in play.powers if play.allied(victor, name))
    power.camp, power.leaning, power.subject_to = None, False, camp
    power.patron, power.relation = None, "Unaligned"
    change_hand(play, loser, 0)
    play.dismiss(loser)
    play.world.end_truces(loser)
    if play.scenario.nations[loser].leads:
        play.world.open_ports = None
    for title, war in play.scenario.wars.items():
        scatter(play, play.at(title) if war.foe == loser else ())
    for place, occupier in list(play.world.occupied.items()):
        if play.owner(place) and loser in (occupier, play.owner(place)):
            del play.world.occupied[place]
    ashore = [piece for piece in on_board(play) if piece.place in play.scenario.duchies]
    abroad = [p for p in on_board(play, loser) if play.holder(p.place) != loser]
    guests = [p for p in ashore if p.nation in friends and play.holder(p.place) == loser]
    scatter(play, abroad + guests)
    _leave_capitals(play, loser, power.victors)
    untangle(play)


def _leave_capitals(play: Play, loser: str, victors: Sequence[str]) -> None:
    scenario = play.scenario
    for capital in scenario.capitals[loser]:
        for nation in victors:
            if not (troops := [piece for piece in play.troops(capital) if piece.nation == nation]):
                continue
            ways = [
                (scenario.distance(scenario.capitals[nation][0], place), place)
                for place in scenario.routes[capital]
                if play.may_enter(nation, place) and not play.enemies(nation, place)
            ]
            if ways:
                play.tell(Marched(body(troops), (capital, min(ways)[1]), 0, "march"))
                play.put(troops, min(ways)[1])
            else:
                scatter(play, troops)


def recover(play: Play) -> None:
    """The defeated come back into play. A camp's leader has no other camp to go to."""
    for name, power in play.powers.items():
        if power.victors:
            power.victors = ()
            nation = play.scenario.nations[name]
            if nation.leads or not nation.major:
                power.camp, power.subject_to = nation.leads or power.camp, None
    untangle(play)

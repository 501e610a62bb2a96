"""Battles between fleets, the fire of batteries, and the way home for the beaten."""

from collections.abc import Sequence

from judge.games.napoleonic import events as happened
from judge.games.napoleonic.board import Board, Piece, largest_contingent, surviving
from judge.games.napoleonic.cards.armed import battle_cards
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.land.sides import battery_dice, fire
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.politics.borders import scatter
from judge.rules.paths import paths


def bombard(play: Play, fleet: Sequence[Piece], port: str, dice: int) -> None:
    pool = happened.terms({cause("for_batteries"): dice})
    volley = fire(play, str(play.holder(port)), pool, "guns", port)
    _take_hits(play, fleet, volley)
    lost = body((piece for piece in fleet if not piece.place), largest_contingent(fleet))
    play.tell(happened.Bombarded(port, volley, lost, at_sea=True))


def _take_hits(play: Play, fleet: Sequence[Piece], volley: happened.Volley) -> None:
    for _ in range(volley.kills):
        if afloat := surviving(fleet):
            nation = largest_contingent(afloat)
            play.remove([max((p for p in afloat if p.nation == nation), key=lambda p: p.damage)])
    for _ in range(volley.disrupts):
        if armed := [piece for piece in surviving(fleet) if play.fleet_dice([piece])]:
            nation = largest_contingent(armed)
            min(armed, key=lambda piece: (piece.damage, piece.nation != nation)).damage += 1


def sea_battle(
    play: Play, attackers: Sequence[Piece], defenders: Sequence[Piece], caught: Sequence[Piece] = ()
) -> bool:
    """Whether the attackers win. `caught` is whichever side has failed to evade."""
    place, fleets = attackers[0].place, (attackers, defenders)
    nations = [largest_contingent(fleet) for fleet in fleets]
    play.tell(happened.BattleBegan(place, body(attackers), body(defenders)))
    records = play.scenario.nations
    extras = [{cause("against", nation=foe): records[foe].enemy_dice} for foe in reversed(nations)]
    if place in play.scenario.duchies and play.is_friendly(nations[1], place):
        extras[1][cause("for_batteries")] = battery_dice(play, place)

    flags = [[piece.nation for piece in fleet] for fleet in fleets]
    cards = battle_cards(play, "sea battle", place, *flags)

    def broadside(side: int, number: int) -> happened.Volley:
        pool = {cause("for_squadrons"): play.fleet_dice(surviving(fleets[side]))} | extras[side]
        if number == 1:
            pool |= cards[side] | {cause("failed_evasion"): caught is fleets[1 - side]}
        role = ("attacker", "defender")[side]
        return fire(play, nations[side], happened.terms(pool), "battle", place, role)

    for number in (1, 2):
        blow, answer = broadside(0, number), broadside(1, number)
        play.tell(happened.RoundFought(number, blow, answer, at_sea=True))
        _take_hits(play, attackers, answer)
        _take_hits(play, defenders, blow)
        margin = blow.kills + blow.disrupts - answer.kills - answer.disrupts
        afloat = [bool(surviving(fleet)) for fleet in fleets]
        if margin or not all(afloat):
            break
    won = afloat[0] and (margin > 0 or not afloat[1])
    how: happened.Verdict = "annihilation" if not all(afloat) else "hits" if margin else "tie"
    sunk = [body((p for p in fleets[side] if not p.place), nations[side]) for side in (0, 1)]
    winner = nations[not won] if any(afloat) else None
    play.tell(happened.BattleEnded(place, winner, how, (sunk[0], sunk[1])))
    return won


def nearest_port(b: Board, nation: str, start: str, wishes: Sequence[str] = ()) -> str | None:
    """The nearest friendly port other than the start. Wishes choose between equals."""
    zones, waters = b.scenario.zones, b.scenario.waters
    routes = paths(start, lambda at: waters[at] if at in zones or at == start else ())
    ports = [p for p in routes if p != start and p not in zones and b.is_friendly(nation, p)]
    return min(
        ports,
        key=lambda p: (len(routes[p]), wishes.index(p) if p in wishes else len(wishes), p),
        default=None,
    )


def home_port(play: Play, nation: str) -> str | None:
    """Where its squadrons come to from the Indies."""
    ports = play.home_ports(nation)
    return next((port for port in (*play.refuges(nation), *ports) if port in ports), None)


def run_for_port(play: Play, fleet: Sequence[Piece], berth: str | None = None) -> None:
    """A beaten fleet makes for the berth that it lies in or has just left, or else the nearest."""
    if not (fleet := surviving(fleet)):
        return
    nation, place = largest_contingent(fleet), fleet[0].place
    for piece in fleet:
        piece.shaken = True
    if berth == place:
        return
    if place in play.scenario.islands.values():
        berth = home_port(play, nation)
    elif berth not in play.scenario.duchies or play.is_hostile(nation, str(berth)):
        berth = None
    if port := berth or nearest_port(play, nation, place, play.refuges(nation)):
        play.tell(happened.Retreated(body(fleet), place, port))
        play.put(fleet, port)
    else:
        scatter(play, fleet)


def repair(play: Play) -> None:
    for piece in play.pieces():
        if piece.damage and play.is_friendly(piece.nation, piece.place):
            piece.damage = 0

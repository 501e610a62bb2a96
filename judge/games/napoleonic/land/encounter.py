"""All that follows when a force enters a duchy, in the order that it happens."""

from judge.games.napoleonic.board import Piece, of_kind, surviving
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.events import Bombarded
from judge.games.napoleonic.land import reactions
from judge.games.napoleonic.land.battle import fight
from judge.games.napoleonic.land.generals import hit
from judge.games.napoleonic.land.ground import can_be_taken, seize
from judge.games.napoleonic.land.reactions import Advance
from judge.games.napoleonic.land.sides import Side, array, battery_dice, fire, suffer
from judge.games.napoleonic.play import Play, body, odds_met


def arrive(play: Play, advance: Advance) -> str | None:
    """The pieces have been put in the duchy. Returns where to pursue an enemy who withdrew."""
    nation, place = advance.nation, advance.place
    advance = advance._replace(pieces=surviving(advance.pieces))
    if not advance.pieces:
        return None
    if play.fortress(place) and can_be_taken(play, nation, place):
        for piece in advance.pieces:
            piece.stopped = True
    if play.is_rehearsal:
        play.remove(play.enemies(nation, place))
        return None
    is_first = len(play.friends(nation, place)) == len(advance.pieces)
    advance, disrupted = _brave_the_batteries(play, advance)
    if not advance.pieces:
        return None
    intercepted = is_first and reactions.intercept(play, advance)
    if not intercepted:
        reactions.shelter(play, play.enemies(nation, place), place)
    quarry = _meet(play, advance, disrupted, intercepted) if play.enemies(nation, place) else None
    reactions.leave_shelter(play)
    return quarry


def _guns(play: Play, advance: Advance) -> int:
    opposed = advance.is_landing and play.is_hostile(advance.nation, advance.place)
    return battery_dice(play, advance.place) if opposed else 0


def _brave_the_batteries(play: Play, advance: Advance) -> tuple[Advance, list[Piece]]:
    """Those who get ashore, and which of them are disrupted."""
    if not (guns := _guns(play, advance)):
        return advance, []
    place, landers = advance.place, Side(advance.pieces, advance.commander, 0)
    volley = fire(play, str(play.holder(place)), ((cause("for_batteries"), guns),), "guns", place)
    suffer(play, landers, volley.kills, volley.disrupts)
    play.tell(Bombarded(place, volley, body(landers.lost, advance.nation), at_sea=False))
    commander = advance.commander if advance.commander in landers.left else None
    return advance._replace(pieces=landers.left, commander=commander), landers.disrupted


def _meet(play: Play, advance: Advance, disrupted: list[Piece], intercepted: bool) -> str | None:
    place, defenders = advance.place, play.enemies(advance.nation, advance.place)
    attacker, defender = array(
        play, advance.pieces, advance.commander, defenders, place, advance.terrain
    )
    attacker.disrupted = disrupted
    defender.lasting[cause("for_batteries")] = _guns(play, advance)
    went = None if intercepted else reactions.withdraw(play, advance, attacker, defender)
    if isinstance(went, str):
        stance = play.stance(attacker.left, "PURSUE") or "NEVER"
        keen = defender.left and odds_met(stance, attacker.dice(play), defender.dice(play))
        return went if keen else None
    if went is False:
        defender.opening.clear()
        attacker.opening[cause("failed_withdrawal")] = 1
    _settle(play, advance, attacker, defender)
    return None


def _settle(play: Play, advance: Advance, attacker: Side, defender: Side) -> None:
    nation, place, sides = advance.nation, advance.place, (defender, attacker)
    winner: Side | None
    if lone := next((each for each in sides if not of_kind(each.pieces, "division")), None):
        for general in lone.left:
            hit(play, general)
        winner = attacker if lone is defender else defender
    else:
        winner = fight(play, attacker, defender, place)
    if winner is attacker and not defender.left:
        if can_be_taken(play, nation, place) and not play.fortress(place):
            seize(play, nation, place)
        return
    for piece in attacker.left:
        piece.stopped = piece.held_up = True
    for piece in defender.left:
        piece.held_up = True
    if winner is attacker:
        reactions.retreat(play, defender, advance, attacked=False)
    else:
        reactions.retreat(play, attacker, advance, attacked=True)

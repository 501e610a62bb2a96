"""A battle on land, up to the moment when the loser must retreat."""

from msgspec.structs import replace

from judge.games.napoleonic import events as happened
from judge.games.napoleonic.board import of_kind, surviving
from judge.games.napoleonic.cards.armed import battle_cards
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.land.generals import learn_from_defeat
from judge.games.napoleonic.land.sides import Side, fire, kill, steady, suffer
from judge.games.napoleonic.orders.standing import Arm
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.scenario.file import Role

ROUT_MARGIN = 3


def fight(play: Play, attacker: Side, defender: Side, place: str) -> Side | None:
    """The winner, or None if nobody is left."""
    sides = (attacker, defender)
    play.tell(happened.BattleBegan(place, *(body(side.left, side.nation) for side in sides)))
    for side in sides:
        if guard := play.guards.pop(side.nation, None):
            side.lasting[cause("for_power", power=guard[0])] = guard[1]
        for piece in side.pieces:
            piece.fought = True
    nations = [[piece.nation for piece in side.pieces] for side in sides]
    for side, dice in zip(sides, battle_cards(play, "battle", place, *nations), strict=True):
        side.opening |= dice
    _inspire(play, attacker, "attacking", nations[1], place)
    _inspire(play, defender, "defending", nations[0], place)
    for number in (1, 2):
        margin = _round(play, attacker, defender, place, number)
        if margin or not (attacker.left and defender.left):
            break
    return _decide(play, attacker, defender, place, margin)


def _inspire(play: Play, side: Side, role: Role, foes: list[str], place: str) -> None:
    """Gives its commander his one great battle, if it is armed for this one."""
    name = side.commander.name if side.commander else None
    for arm in play.standing(side.nation, Arm):
        if arm.general == name and arm.place in ("", place) and arm.fits(role, foes):
            side.rating = play.scenario.generals[arm.general].once_br
            play.secrets[side.nation].standing.remove(arm)
            play.world.changed.append(arm.general)
            play.tell(happened.GeneralChanged(arm.general, "inspired"))


def _round(play: Play, attacker: Side, defender: Side, place: str, number: int) -> int:
    """By how many hits the attacker wins it."""
    blow = _volley(play, attacker, defender, number, "battle", place, "attacker")
    answer = _volley(play, defender, attacker, number, "battle", place, "defender")
    play.tell(happened.RoundFought(number, blow, answer))
    suffer(play, attacker, answer.kills, answer.disrupts)
    suffer(play, defender, blow.kills, blow.disrupts)
    return blow.kills + blow.disrupts - answer.kills - answer.disrupts


def _volley(play: Play, side: Side, foe: Side, number: int, *label: str) -> happened.Volley:
    volley = fire(play, side.nation, side.pool(play, number), *label)
    leader = side.commander.name if side.commander and side.commander in side.fit else None
    extra = int(leader is not None and play.scenario.generals[leader].kills_in_round == number)
    ignored = steady(play, foe, volley.disrupts)
    return replace(
        volley,
        kills=volley.kills + extra,
        disrupts=volley.disrupts + sum(ignored.values()),
        traits=happened.terms({cause("kill_for", general=leader): extra} | ignored),
    )


def _decide(play: Play, attacker: Side, defender: Side, place: str, margin: int) -> Side | None:
    def report(winner: str | None, how: happened.Verdict, pursuit: happened.Pursuit = ()) -> None:
        losses = (body(attacker.lost, attacker.nation), body(defender.lost, defender.nation))
        play.tell(happened.BattleEnded(place, winner, how, losses, pursuit))

    if not (attacker.left or defender.left):
        report(None, "annihilation")
        return None
    attacker_wins = not defender.left or (bool(attacker.left) and margin > 0)
    winner, loser = (attacker, defender) if attacker_wins else (defender, attacker)
    if (margin if attacker_wins else -margin) >= ROUT_MARGIN:
        report(winner.nation, "rout", _rout(play, winner, loser))
        _roll_for_glory(play, winner, loser, place)
    else:
        report(winner.nation, "annihilation" if not loser.left else "hits" if margin else "tie")
    learn_from_defeat(play, loser.pieces, loser.commander, winner.commander)
    return winner


def _rout(play: Play, winner: Side, loser: Side) -> happened.Pursuit:
    """Kills the disrupted, and returns the further kills of the winner's generals."""
    for piece in surviving(loser.disrupted):
        kill(play, piece)
    generals, names = play.scenario.generals, [g.name for g in of_kind(winner.left, "general")]
    pursuit = tuple((name, kills) for name in names if (kills := generals[name].rout_kills))
    suffer(play, loser, happened.total(pursuit), 0)
    return pursuit


def _roll_for_glory(play: Play, winner: Side, loser: Side, place: str) -> None:
    if loser.commander is None:
        return
    parts = {cause("for_rating", general=loser.commander.name): loser.rating}
    parts[cause("die_must_be_lower")] = -(play.options.glory_roll == "lower")
    for piece in of_kind(winner.left, "general"):
        parts[cause("for", name=piece.name)] = play.scenario.generals[piece.name].glory
    (roll,) = play.roll(1, "glory", place)
    gained = roll <= sum(parts.values())
    play.powers[winner.nation].glory += gained
    play.tell(happened.GloryRolled(winner.nation, roll, happened.terms(parts), gained))

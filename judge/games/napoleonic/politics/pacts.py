"""The minors' leanings: courting them, and making and breaking pacts."""

from typing import get_args

from judge.games.napoleonic.cards.deck import change_hand, discard
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.events import PactRestored, RelationChanged
from judge.games.napoleonic.orders.politics import Court
from judge.games.napoleonic.orders.standing import Restore
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.politics.borders import on_board, scatter, untangle
from judge.games.napoleonic.politics.conquest import cede
from judge.games.napoleonic.state import Relation

TRACK: tuple[Relation, ...] = get_args(Relation)
PRICES = (2, 2, 4, 5)
"""Of each step up the track, and of the same step down."""


def court(play: Play, order: Court) -> None:
    nation, minor, power = order.nation, order.minor, play.powers[order.minor]
    if play.world.is_opening:
        raise Unplayable(cause("too_early_for_diplomacy"))
    check_open_to_envoys(play, minor)
    relation, patron, level = power.relation, power.patron, TRACK.index(power.relation)
    if order.against:
        goal = level - order.steps
        if goal < 0:
            raise Thwarted(cause("past_unaligned", minor=minor, relation=relation, steps=level))
    else:
        goal = level + order.steps
        if patron not in (None, nation):
            raise Thwarted(cause("anothers_client", minor=minor, relation=relation, patron=patron))
        if goal >= len(TRACK):
            left = len(PRICES) - level
            raise Thwarted(cause("past_pact", minor=minor, relation=relation, steps=left))
    cp = sum(PRICES[min(level, goal) : max(level, goal)])
    play.purses[nation].pay(cp, order)
    relate(play, minor, patron or nation, TRACK[goal], by=nation, cp=cp)


def check_open_to_envoys(play: Play, minor: str) -> None:
    power = play.powers[minor]
    if power.victors:
        raise Unplayable(cause("just_conquered", minor=minor))
    if power.relation == "Pact":
        raise Thwarted(cause("has_pact", minor=minor, patron=power.patron))


def sway(play: Play, nation: str, minor: str, steps: int) -> None:
    """Away from any other patron first, and then towards this one."""
    check_open_to_envoys(play, minor)
    power = play.powers[minor]
    level = TRACK.index(power.relation) * (1 if power.patron == nation else -1) + steps
    patron = nation if level > 0 else power.patron
    relate(play, minor, patron, TRACK[min(abs(level), len(PRICES))], by=nation)


def relate(
    play: Play, minor: str, patron: str | None, relation: Relation, by: str = "", cp: int = 0
) -> None:
    power, player = play.powers[minor], play.player(minor)
    power.patron, power.relation = None if relation == "Unaligned" else patron, relation
    play.tell(RelationChanged(minor, power.patron, relation, by, cp))
    if play.player(minor) != player:
        play.dismiss(minor)
    if relation == "Pact":
        follow_patron(play, minor)
        untangle(play)


def follow_patron(play: Play, minor: str) -> None:
    """Into his camp, and into just the wars that he is in."""
    power, world = play.powers[minor], play.world
    patron = str(power.patron)
    power.camp, power.leaning = play.powers[patron].camp, play.powers[patron].leaning
    power.subject_to = None
    world.end_truces(minor)
    spared = [other for pair in world.truces if patron in pair for other in pair if other != patron]
    world.make_truces(minor, spared)


def break_pact(play: Play, minor: str) -> None:
    patron = play.powers[minor].patron
    if patron is None or play.powers[minor].relation != "Pact":
        raise Thwarted(cause("no_pact", minor=minor))
    if not _restore(play, patron, minor):
        turn_neutral(play, minor, "Partner")


def _restore(play: Play, patron: str, minor: str) -> bool:
    power, specials = play.powers[patron], play.scenario.nations[patron].specials
    reserves = [name for name in specials if specials[name].cp and name not in power.used]
    for order in play.standing(patron, Restore):
        if order.minor == minor and order.card in play.secrets[patron].hand:
            short = PRICES[-1] - play.scenario.cards[order.card].cp
            extra = [name for name in reserves if specials[name].cp >= short > 0][:1]
            if short <= 0 or extra:
                discard(play, patron, [order.card])
                power.used += tuple(extra)
                play.tell(PactRestored(patron, minor, order.card, tuple(extra)))
                return True
            play.halt(order, Thwarted(cause("restoring_too_dear", cp=PRICES[-1], short=short)))
    return False


def turn_neutral(play: Play, minor: str, relation: Relation) -> None:
    power, had_pact = play.powers[minor], play.powers[minor].relation == "Pact"
    relate(play, minor, power.patron, relation)
    if not had_pact:
        return
    power.camp, power.leaning = None, False
    play.world.end_truces(minor)
    change_hand(play, minor, len(play.secrets[minor].hand))
    for place, occupier in list(play.world.occupied.items()):
        if play.owner(place) == minor and not play.is_home(minor, place):
            cede(play, place, occupier)
            _let_occupants_regroup(play, place)
    ashore = [piece for piece in on_board(play, minor) if piece.place in play.scenario.duchies]
    scatter(play, (piece for piece in ashore if play.owner(piece.place) != minor))
    untangle(play)


def _let_occupants_regroup(play: Play, place: str) -> None:
    for nation in play.scenario.nations:
        own = [piece for piece in play.at(place) if piece.nation == nation]
        troops = [piece for piece in own if piece.kind in ("division", "general")]
        if troops and play.stance(troops, "REGROUP") == "ALWAYS":
            scatter(play, troops)

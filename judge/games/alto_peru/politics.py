"""What the winner of a battle may do: one action on the tokens, and then a proclamation."""

from judge.games.alto_peru.events import Acted, NoActionPossible, Proclaimed, Refrained, cause
from judge.games.alto_peru.figures import FIRST_PROCLAMATION, NEEDED
from judge.games.alto_peru.orders import DEFAULT_ACTION, Action, Deed, Order, Proclaim
from judge.games.alto_peru.play import Play
from judge.games.alto_peru.state import PublicState
from judge.rules.causes import Cause

# The tokens gained, and the tokens that the enemy loses.
_STAKES = {"TAKE": (1, 0), "FORCE": (0, 1), "SEIZE": (1, 1), "NONE": (0, 0)}


def obstacle(state: PublicState, seat: str, order: Order) -> Cause | None:
    """Why the order can come to nothing, if that is already certain."""
    if state.stage == "end":
        return cause("campaign_over")
    if isinstance(order, Action):
        return _obstacle_to_action(state, seat, order)
    if isinstance(order, Proclaim) and state.options.victory == "tokens":
        return cause("no_proclamations")
    if isinstance(order, Proclaim) and state.battle_for(seat) < FIRST_PROCLAMATION:
        return cause("too_soon_to_proclaim", battles=FIRST_PROCLAMATION - 1)
    return None


def _obstacle_to_action(state: PublicState, seat: str, order: Action) -> Cause | None:
    if state.is_asked_to_proclaim(seat):
        return cause("action_past", battle=state.battle)
    tokens_may_move_first = state.stage == "action" and seat != state.winner
    if tokens_may_move_first or _first_possible(state, seat, order):
        return None
    lacks = (cause("none_free") if d == "TAKE" else cause("enemy_has_none") for d in order.choices)
    legal = [f"ACTION {deed}" for deed in (*state.possible(seat), "NONE")]
    return cause("no_token", lacks=list(dict.fromkeys(lacks)), legal=legal)


def _first_possible(state: PublicState, seat: str, order: Action) -> Deed | None:
    possible = (*state.possible(seat), "NONE")
    return next((deed for deed in order.choices if deed in possible), None)


def act(play: Play, seat: str, ordered: Action | None) -> None:
    state, order = play.state, ordered or DEFAULT_ACTION
    deed = _first_possible(state, seat, order)
    if deed is None:
        play.tell(NoActionPossible(seat))
        return
    needed, roll, succeeded = NEEDED.get(deed), None, True
    if needed:
        roll = play.dice.roll(6, f"battle/{state.battle}/action")
        succeeded = roll <= needed
    if succeeded:
        gained, lost = _STAKES[deed]
        enemy = state.scenario.enemy(seat)
        moved = {seat: state.tokens[seat] + gained, enemy: state.tokens[enemy] - lost}
        play.change(tokens=state.tokens | moved)
    acted = Acted(
        side=seat,
        deed=deed,
        skipped=order.choices[: order.choices.index(deed)],
        by_default=ordered is None,
        roll=roll,
        needed=needed,
        succeeded=succeeded,
        tokens=play.state.tokens,
        uncontrolled=play.state.uncontrolled,
    )
    play.tell(acted)


def proclaim(play: Play, seat: str, order: Order | None) -> bool:
    """True if a proclamation is made, and succeeds."""
    capital = play.state.capital(seat)
    minimum = order.minimum if isinstance(order, Proclaim) else None
    if minimum is None or capital.total < minimum:
        play.tell(Refrained(seat, capital.total, minimum, by_default=order is None))
        return False
    roll = play.dice.roll(6, f"battle/{play.state.battle}/proclamation")
    succeeded = roll <= capital.chances
    play.change(proclamations=play.state.proclamations | {seat: capital.proclamations + 1})
    play.tell(Proclaimed(seat, capital, roll, succeeded))
    return succeeded

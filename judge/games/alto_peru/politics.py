"""What the winner of a battle may do: one action on the tokens, and then a proclamation."""

from msgspec.structs import replace

from judge.games.alto_peru.events import Acted, NoActionPossible, Proclaimed, Refrained, cause
from judge.games.alto_peru.figures import FIRST_PROCLAMATION, NEEDED
from judge.games.alto_peru.orders import DEFAULT_ACTION, Action, Deed, Order, Proclaim
from judge.games.alto_peru.state import PublicState, State
from judge.rules.causes import Cause
from judge.rules.dice import Dice
from judge.rules.events import Event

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
    if state.stage == "proclamation" and seat == state.winner:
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


def act(state: State, seat: str, ordered: Action | None, dice: Dice) -> tuple[State, Event]:
    order = ordered or DEFAULT_ACTION
    deed = _first_possible(state, seat, order)
    if deed is None:
        return state, NoActionPossible(seat)
    needed, roll, succeeded = NEEDED.get(deed), None, True
    if needed:
        roll = dice.roll(6, f"battle/{state.battle}/action")
        succeeded = roll <= needed
    if succeeded:
        gained, lost = _STAKES[deed]
        enemy = state.scenario.enemy(seat)
        moved = {seat: state.tokens[seat] + gained, enemy: state.tokens[enemy] - lost}
        state = replace(state, tokens=state.tokens | moved)
    return state, Acted(
        side=seat,
        deed=deed,
        skipped=order.choices[: order.choices.index(deed)],
        by_default=ordered is None,
        roll=roll,
        needed=needed,
        succeeded=succeeded,
        tokens=state.tokens,
        uncontrolled=state.uncontrolled,
    )


def proclaim(state: State, seat: str, order: Order | None, dice: Dice) -> tuple[State, Event]:
    capital = state.capital(seat)
    minimum = order.minimum if isinstance(order, Proclaim) else None
    if minimum is None or capital.total < minimum:
        return state, Refrained(seat, capital.total, minimum, by_default=order is None)
    roll = dice.roll(6, f"battle/{state.battle}/proclamation")
    succeeded = roll <= capital.chances
    made = state.proclamations | {seat: capital.proclamations + 1}
    after = replace(state, proclamations=made, stage="end" if succeeded else state.stage)
    return after, Proclaimed(seat, capital, roll, succeeded)

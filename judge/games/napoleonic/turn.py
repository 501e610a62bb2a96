"""The course of a campaign: its set-up and its phases."""

from collections.abc import Mapping, Sequence

from judge.errors import Refusal
from judge.games.napoleonic import interphase
from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.position import opening_world
from judge.games.napoleonic.round import play_round
from judge.games.napoleonic.scenario import Scenario
from judge.games.napoleonic.state import Options, Secret, State, player_of
from judge.games.napoleonic.view import view
from judge.rules.battles.battle import Report
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import Outcome, Phase, PhaseKind
from judge.rules.wording import listing


def setup(
    scenario: Scenario, seats: Sequence[str], options: Options, dice: Dice
) -> tuple[State, Sequence[Event]]:
    if not set(scenario.majors) <= set(seats) <= set(scenario.nations):
        raise Refusal(
            f"The seats must include {listing(scenario.majors)}. Only minor powers can be added."
        )
    secrets = {nation: Secret() for nation in scenario.nations}
    seated = tuple(nation for nation in scenario.nations if nation in seats)
    play = Play(State(scenario, options, seated, opening_world(scenario), secrets), dice)
    interphase.deal_all(play)
    return play.state(), play.events


def seats(state: State) -> tuple[str, ...]:
    return state.seats


def phase(state: State) -> Phase:
    kind: PhaseKind = "minor" if state.world.stage == "reinforcement" else "orders"
    return Phase(state.world.code, view(state, None).title, kind, _awaited(state))


def outcome(state: State) -> Outcome | None:
    return state.outcome


def _awaited(state: State) -> tuple[str, ...]:
    world = state.world

    def can_act(nation: str) -> bool:
        power = world.powers[nation]
        unused = len(power.used) < len(state.scenario.nations[nation].specials)
        has_play = bool(state.secrets[nation].hand) or unused
        return not power.victors and (world.stage != "round" or has_play)

    players = {player_of(world, state.seats, name) for name in world.powers if can_act(name)}
    return () if state.outcome else tuple(seat for seat in state.seats if seat in players)


def resolve(
    state: State, orders: Mapping[str, Sequence[Order]], reports: Mapping[str, Report], dice: Dice
) -> tuple[State, Sequence[Event]]:
    events: list[Event] = []
    given = [order for sheet in orders.values() for order in sheet]
    while True:
        play = Play(state, dice)
        _play_phase(play, given)
        state = play.state()
        events += play.events
        if state.outcome or _awaited(state):
            return state, events
        given = [order for secret in state.secrets.values() for order in secret.standing]


def _play_phase(play: Play, orders: Sequence[Order]) -> None:
    play.file_standing(orders)
    if play.world.stage == "round":
        play_round(play, orders)
        if sum(bool(secret.hand) for secret in play.secrets.values()) < 2:
            interphase.end_turn(play)
        else:
            play.world.round += 1
        return
    play.begin(orders)
    if play.world.stage == "interphase":
        interphase.settle_affairs(play)
    else:
        interphase.reinforce(play)

"""The course of a year, which stops only where a player has something to decide."""

from collections.abc import Mapping, Sequence

from judge.errors import Refusal
from judge.games.kingmaker import reckoning
from judge.games.kingmaker.aftermath import end_battles, starve
from judge.games.kingmaker.choices import destination
from judge.games.kingmaker.draft import hold_draft
from judge.games.kingmaker.events import Obstacle, OrderRolled
from judge.games.kingmaker.marches import activate_next, muster
from judge.games.kingmaker.orders import March, Muster, Order, Stance
from judge.games.kingmaker.play import Play
from judge.games.kingmaker.scenario import FEWEST_PLAYERS, Scenario
from judge.games.kingmaker.state import Options, State
from judge.rules.battles.battle import Report
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import Outcome, Phase, PhaseKind
from judge.rules.years import check_last_year


def setup(
    scenario: Scenario, seats: Sequence[str], options: Options, dice: Dice
) -> tuple[State, list[Event]]:
    if not FEWEST_PLAYERS <= len(seats) <= len(scenario.lords):
        raise Refusal(
            f"Kingmaker takes {FEWEST_PLAYERS} to {len(scenario.lords)} players, not {len(seats)}."
        )
    check_last_year(scenario.first_year, options.last_year, usual_length=10)
    order = tuple(dice.shuffle(seats, "draft"))
    state = State(
        scenario=scenario,
        options=options,
        seats=tuple(seats),
        year=scenario.first_year,
        stage="draft",
        order=order,
    )
    return state, [OrderRolled(None, order)]


def seats(state: State) -> tuple[str, ...]:
    return state.seats


def phase(state: State) -> Phase:
    title, awaited = str(state.year), set(state.seats)
    kind: PhaseKind = "orders"
    match state.stage:
        case "draft":
            title = f"{title} draft"
        case "opening" if state.options.marches == "one-by-one":
            title, awaited = f"{title} muster", _mustering(state) or awaited
        case "opening":
            title = f"{title} marches"
        case "one-by-one":
            lord = state.lord(state.order[state.turn])
            title, kind, awaited = f"{title}, {lord.name}'s march", "minor", {lord.seat}
        case "battles":
            awaited = {lord.seat for clash in state.clashes for lord in clash.lords}
            title, kind = f"{title} battles", "battles"
        case "over":
            awaited = set()
    return Phase(state.code, title, kind, tuple(seat for seat in state.seats if seat in awaited))


def outcome(state: State) -> Outcome | None:
    return state.outcome


def resolve(
    state: State, orders: Mapping[str, Sequence[Order]], reports: Mapping[str, Report], dice: Dice
) -> tuple[State, list[Event]]:
    play = Play(state, dice)
    given = [order for seat in state.seats for order in orders.get(seat, ())]
    play.change(
        stances=tuple(order for order in given if isinstance(order, Stance)),
        marches=tuple(order for order in given if isinstance(order, March)),
    )
    match state.stage:
        case "draft":
            hold_draft(play, orders)
            _open_year(play, state.year)
        case "opening":
            muster(play, [order for order in given if isinstance(order, Muster)])
            _march_on(play)
        case "one-by-one":
            activate_next(play)
            _march_on(play)
        case "battles":
            end_battles(play, reports)
            _close_year(play)
    return play.state, play.events


def _open_year(play: Play, year: int) -> None:
    playing = [lord.name for lord in play.state.lords]
    names = (name for name in play.state.scenario.lords if name in playing)
    order = tuple(play.dice.shuffle(names, f"order/{year}"))
    play.change(year=year, stage="opening", order=order)
    play.tell(OrderRolled(year, order))
    if play.state.options.marches == "one-by-one" and not _mustering(play.state):
        play.change(stage="one-by-one")


def _march_on(play: Play) -> None:
    # A year begun one by one ends so, or a change of option would rob the rest of their orders.
    one_by_one = "one-by-one" in (play.state.options.marches, play.state.stage)
    while play.state.turn < len(play.state.order):
        if one_by_one and _must_ask_next(play.state):
            play.change(stage="one-by-one")
            return
        activate_next(play)
    play.change(stage="battles", turn=0, marches=())
    if not play.state.clashes:
        _close_year(play)


def _close_year(play: Play) -> None:
    starve(play)
    reckoning.check_victory(play)
    if play.state.outcome:
        reckoning.close_books(play)
        return
    reckoning.pay_income(play)
    reckoning.replace_ships(play)
    reckoning.age(play)
    reckoning.close_books(play)
    _open_year(play, play.state.year + 1)


def _mustering(state: State) -> set[str]:
    return {lord.seat for lord in state.lords if state.can_muster(lord)}


def _must_ask_next(state: State) -> bool:
    """Whether the next lord has a choice that no march sent ahead has made for him."""
    lord = state.lord(state.order[state.turn])
    if lord.place and state.clash_at(lord.place):
        return False
    if state.besieger_of(lord):
        # He may still choose a sortie.
        return True
    ahead = (choice for m in state.marches if m.lord == lord.name for choice in m.choices)
    return all(isinstance(destination(state, lord, choice), Obstacle) for choice in ahead)

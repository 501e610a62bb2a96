"""The course of the campaign: the muster, and then turn after turn."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from msgspec.structs import replace

from judge.errors import Refusal
from judge.games.dragon_king import events as happened
from judge.games.dragon_king.combat.battles import TABLE
from judge.games.dragon_king.combat.fighting import end_battles, fight_clashes
from judge.games.dragon_king.economy.building import default_roster, spend
from judge.games.dragon_king.economy.mishaps import roll_events
from judge.games.dragon_king.economy.supply import is_supplied
from judge.games.dragon_king.figures import STARTING_POINTS, USUAL_GARRISON
from judge.games.dragon_king.map.board import Board
from judge.games.dragon_king.movement.marches import move_all
from judge.games.dragon_king.orders import Ally, BuildUnits, Garrison, Order, Rename, StandingOrder
from judge.games.dragon_king.play import Play, who
from judge.games.dragon_king.scenario import FEWEST_KINGDOMS, one_of
from judge.games.dragon_king.scoring import score
from judge.games.dragon_king.state import Fleet, Force, Options, PublicState, State
from judge.rules.battles.battle import Report
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import Outcome, Phase, PhaseKind

Sheets = Mapping[str, Sequence[Order]]


def setup(
    board: Board, names: Sequence[str], options: Options, dice: Dice
) -> tuple[State, list[Event]]:
    chosen = {one_of(name, board.kingdoms, "kingdom") for name in names}
    seats = tuple(kingdom for kingdom in board.kingdoms if kingdom in chosen)
    if len(seats) < FEWEST_KINGDOMS:
        raise Refusal(f"The campaign needs at least {FEWEST_KINGDOMS} kingdoms.")
    harbours: list[tuple[str | None, str]] = [
        (seat, next(city.at for city in board.homeland(seat) if city.port)) for seat in seats
    ]
    harbours += [(None, city.at) for city in board.cities.values() if city.fleet]
    state = State(
        scenario=board,
        options=options,
        seats=seats,
        gold=dict.fromkeys(seats, STARTING_POINTS),
        glory=dict.fromkeys(seats, 0),
        garrisons=dict.fromkeys(seats, USUAL_GARRISON),
        owners={city.at: seat for seat in seats for city in board.homeland(seat)},
        fleets=tuple(Fleet(f"F{n}", *harbour) for n, harbour in enumerate(harbours, start=1)),
        last_fleet=len(harbours),
    )
    play = Play(state, dice)
    play.begin("kingdoms")
    for seat in seats:
        play.swap(come=[Force(seat=seat, at=r.at, army=r.army) for r in board.rosters[seat]])
        cities = tuple(city.name for city in board.homeland(seat) if not city.capital)
        home = board.kingdoms[seat].home_terrain
        play.tell(happened.KingdomFounded(seat, board.capital(seat).name, cities, home))
    return play.state, play.events


def seats(state: State) -> tuple[str, ...]:
    return state.seats


def phase(state: PublicState) -> Phase:
    title, out = f"Turn {state.turn}", state.eliminated
    awaited = tuple(seat for seat in state.seats if seat not in out)
    kind: PhaseKind = "minor" if state.short and state.stage == "moves" else "orders"
    match state.stage:
        case "muster":
            title = "Opening muster"
        case "battles":
            fighting = {seat for battle in TABLE.battles(state) for seat in battle.seats}
            awaited = tuple(seat for seat in awaited if seat in fighting)
            again = f", round {state.round}" if state.round > 1 else ""
            title, kind = f"{title} battles{again}", "battles"
        case "over":
            awaited = ()
    return Phase(state.code, title, kind, awaited, out, is_quick_turn=kind == "minor")


def outcome(state: State) -> Outcome | None:
    if state.stage != "over":
        return None
    totals = {seat: score(state, seat).total for seat in state.seats}
    best = max(totals.values())
    winners = tuple(seat for seat in state.seats if totals[seat] == best)
    return Outcome(winners, f"{best} victory points after turn {state.turn}")


def resolve(
    state: State, orders: Sheets, reports: Mapping[str, Report], dice: Dice
) -> tuple[State, list[Event]]:
    play = Play(state, dice)
    sheets = {seat: orders.get(seat, ()) for seat in state.seats}
    play.change(
        standing={
            seat: tuple(order for order in sheet if isinstance(order, StandingOrder))
            for seat, sheet in sheets.items()
        }
    )
    if state.stage == "muster":
        _muster(play, sheets)
        _rename(play, sheets)
        _open_turn(play)
        return play.state, play.events
    if state.stage == "moves":
        _update_alliances(play)
        _build(play, sheets)
        _rename(play, sheets)
        play.begin("moves")
        move_all(play, sheets)
    else:
        _rename(play, sheets)
        end_battles(play, reports)
    fight_clashes(play)
    if play.state.battlefields:
        play.change(stage="battles", round=play.state.round + 1)
    else:
        _close_turn(play)
    return play.state, play.events


def _muster(play: Play, sheets: Sheets) -> None:
    play.begin("muster")
    for seat, sheet in sheets.items():
        by_default = not any(isinstance(order, BuildUnits) for order in sheet)
        roster = default_roster(play.state, seat) if by_default else []
        play.state, events = spend(play.state, seat, [*sheet, *roster])
        kinds = (order.kind for order in sheet if isinstance(order, Garrison))
        garrison = next(kinds, play.state.garrisons[seat])
        play.change(garrisons=play.state.garrisons | {seat: garrison})
        points = sum(force.points for force in play.state.forces_of(seat))
        play.tell(happened.Mustered(seat, by_default, points, garrison))
        play.tell(*(event for event in events if not isinstance(event, happened.Built)))
    play.change(gold=dict.fromkeys(play.state.seats, 0))


def _update_alliances(play: Play) -> None:
    pairs = list(combinations(play.state.seats, 2))
    allied = tuple(
        (one, other)
        for one, other in pairs
        if Ally(other, wanted=True) in play.state.standing[one]
        and Ally(one, wanted=True) in play.state.standing[other]
    )
    for pair in pairs:
        if (pair in allied) != play.state.are_friends(*pair):
            play.tell(happened.AllianceChanged(pair, pair in allied))
    play.change(alliances=allied)


def _build(play: Play, sheets: Sheets) -> None:
    told: list[Event] = []
    for seat, sheet in sheets.items():
        play.state, events = spend(play.state, seat, sheet)
        told += events
    if told:
        play.begin("builds")
        play.tell(*told)


def _rename(play: Play, sheets: Sheets) -> None:
    for seat, sheet in sheets.items():
        for order in (order for order in sheet if isinstance(order, Rename)):
            if army := play.state.army(seat, order.piece):
                play.swap([army], [replace(army, title=order.title)])
            elif found := play.state.find_unit(order.piece):
                force, unit = found
                play.state = play.state.with_unit(force, replace(unit, title=order.title))
            else:
                continue
            play.tell(happened.Renamed(seat, order.piece, order.title))


def _close_turn(play: Play) -> None:
    state = play.state
    play.change(
        forces=tuple(replace(f, card=0, came_from=None, landed=False) for f in state.forces),
        fleets=tuple(Fleet(fleet.id, fleet.seat, fleet.at) for fleet in state.fleets),
        afflicted={},
        storms=(),
        short=state.round == 0,
        round=0,
    )
    if state.turn < state.options.turns and len(state.seats) - len(state.eliminated) > 1:
        _open_turn(play)
        return
    play.change(stage="over")
    play.begin("score")
    scores = (score(play.state, seat) for seat in state.seats)
    play.tell(*map(happened.Scored, sorted(scores, key=lambda each: -each.total)))


def _open_turn(play: Play) -> None:
    play.change(turn=play.state.turn + 1, stage="moves")
    roll_events(play)
    play.begin("income")
    for seat in play.state.seats:
        own = play.state.cities_of(seat)
        cities = {city.name: city.value for city in own if city.at not in play.state.afflicted}
        play.state = play.state.with_gold(seat, sum(cities.values()))
        play.tell(happened.Paid(seat, cities, play.state.gold[seat], seat in play.state.eliminated))
    for force in play.state.forces:
        if force.army and not force.aboard and not is_supplied(play.state, force):
            play.tell(happened.Unsupplied(who(force), play.board.label(force.at)))

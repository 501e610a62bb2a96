"""Takes a game from phase to phase. Campaigns, replays and the sandbox all play through here."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from judge.rules.battles.battle import BY_DICE, Battle, Report
from judge.rules.battles.dicing import whole_report
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import AnyGame
from judge.rules.orders import Order


class Played(Struct, frozen=True):
    state: Any
    events: tuple[Event, ...]


def open_battles(game: AnyGame, state: Any) -> Sequence[Battle]:
    return game.tabletop.battles(state) if game.tabletop else ()


def begin(
    game: AnyGame,
    scenario: Any,
    seats: Sequence[str],
    options: Any,
    dice: Dice,
    *,
    dice_battles: bool = False,
) -> Played:
    state, events = game.setup(scenario, seats, options, dice)
    played = Played(state, tuple(events))
    return _dice_all_battles(game, played, dice) if dice_battles else played


def advance(
    game: AnyGame,
    state: Any,
    orders: Mapping[str, Sequence[Order]],
    reports: Mapping[str, Report],
    dice: Dice,
    *,
    dice_battles: bool = False,
) -> Played:
    """A seat that `orders` leaves out keeps its standing orders. Unreported battles are diced."""
    sheets = {
        seat: orders[seat] if seat in orders else game.standing(game.view(state, seat))
        for seat in game.seats(state)
    }
    results = dict(reports)
    events: list[Event] = []
    if game.tabletop:
        for battle in game.tabletop.battles(state):
            report = reports.get(battle.id)
            if report is None and battle.if_unplayed != "dice":
                continue
            results[battle.id], fighting = whole_report(game.tabletop, state, battle, report, dice)
            events += fighting
    after, resolution = game.resolve(state, sheets, results, dice)
    played = Played(after, (*events, *resolution))
    return _dice_all_battles(game, played, dice) if dice_battles else played


def _dice_all_battles(game: AnyGame, played: Played, dice: Dice) -> Played:
    while _is_at_the_table(game, played.state):
        reports = {battle.id: BY_DICE for battle in open_battles(game, played.state)}
        following = advance(game, played.state, {}, reports, dice)
        played = Played(following.state, played.events + following.events)
    return played


def _is_at_the_table(game: AnyGame, state: Any) -> bool:
    battles, phase = open_battles(game, state), game.phase(state)
    if phase.kind == "battles":
        return bool(battles) or phase.is_veiled
    return any(not battle.is_casual for battle in battles)

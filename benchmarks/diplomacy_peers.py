"""Plays sandbox cases on other adjudicators. `diplomacy_speed.py` runs this in their own Python.

diplomacy_peers.py diplomacy CASES    order text to positions, a line of JSON for each case
diplomacy_peers.py pydip CASES        the phases, CPU seconds and wall seconds of resolution alone
"""

import json
import sys
import time
from functools import cache
from pathlib import Path

_PYDIP_SPELLINGS = {
    "bot": "Gulf of Bothnia",
    "lyo": "Gulf of Lyon",
    "lvn": "Livonia",
    "lvp": "Liverpool",
    "mao": "Mid-Atlantic Ocean",
    "naf": "North Africa",
    "nao": "North Atlantic Ocean",
    "nth": "North Sea",
    "nwg": "Norwegian Sea",
    "nwy": "Norway",
    "stp": "St. Petersburg",
    "tyr": "Tyrolia",
    "tys": "Tyrrhenian Sea",
}


def cases(file: str):
    with Path(file).open() as lines:
        yield from map(json.loads, lines)


def movement_phases(file: str):
    """The units before each movement phase, and its orders."""
    for case in cases(file):
        units = case["position"]["units"]
        for step in case["steps"]:
            if step["phase"].endswith("M"):
                yield units, step["orders"]
            units = step["expect"]["units"]


@cache
def _notation(order: str, stage: str) -> str:
    verb, _, unit = order.upper().partition(" ")
    if verb in ("BUILD", "REMOVE", "DISBAND"):
        return f"{unit} {'B' if verb == 'BUILD' else 'D'}"
    return order.upper().replace("VIA CONVOY", "VIA").replace("-", "R" if stage == "R" else "-")


def play_diplomacy(file: str) -> None:
    from diplomacy import Game

    for case in cases(file):
        game, opening = Game(), case["position"]
        game.clear_units()
        game.clear_centers()
        game.set_current_phase(opening["phase"])
        for power, units in opening["units"].items():
            game.set_units(power.upper(), [unit.upper() for unit in units])
        for power, centres in opening["centres"].items():
            game.set_centers(power.upper(), [centre.upper() for centre in centres])
        positions = []
        for step in case["steps"]:
            if game.get_current_phase() == step["phase"]:
                for power, orders in step["orders"].items():
                    texts = [_notation(order, step["phase"][-1]) for order in orders]
                    game.set_orders(power.upper(), texts, expand=False)
                game.process()
            positions.append({"units": game.get_units(), "centres": game.get_centers()})
        print(json.dumps({"id": case["id"], "steps": positions}))


def time_pydip(file: str) -> None:
    from pydip.map.predefined.vanilla_dip import generate_map
    from pydip.turn.resolve import resolve_turn

    board = generate_map()
    turns = [_Turn(board, units).commands(orders) for units, orders in movement_phases(file)]
    cpu, wall = time.process_time(), time.perf_counter()
    for commands in turns:
        resolve_turn(board, commands)
    print(len(turns), time.process_time() - cpu, time.perf_counter() - wall)


@cache
def _territory(board, place: str, kind: str) -> str:
    short, _, coast = place.partition("/")
    name = _PYDIP_SPELLINGS.get(short) or min(
        (name for name in board.name_map if name.lower().startswith(short)), key=len
    )
    shore = f"{name}{ {'': '', 'sc': ' South'}.get(coast, ' North') } Coast"
    return shore if kind == "F" and shore in board.name_map else name


class _Turn:
    """Orders as pydip's commands. One that it rejects is a hold."""

    def __init__(self, board, units) -> None:
        from pydip.player.player import Player
        from pydip.player.unit import UnitTypes

        self._board = board
        self._units = {}
        for power, texts in units.items():
            placed = [
                {
                    "territory_name": _territory(board, text[2:], text[0]),
                    "unit_type": UnitTypes.FLEET if text[0] == "F" else UnitTypes.TROOP,
                }
                for text in texts
            ]
            player = Player(power, board, placed)
            for text, unit in zip(texts, player.units, strict=True):
                self._units[text[2:5]] = player, unit

    def commands(self, orders):
        from pydip.player.command.command import HoldCommand

        commands = {space: HoldCommand(*owned) for space, owned in self._units.items()}
        for order in (order for sheet in orders.values() for order in sheet):
            try:
                commands[order[2:5]] = self._command(*order.split())
            except (AssertionError, KeyError):
                continue
        return list(commands.values())

    def _command(self, kind, place, verb, *rest):
        from pydip.player.command import command

        owned = self._units[place[:3]]
        if verb == "H":
            return command.HoldCommand(*owned)
        if verb == "-":
            to = _territory(self._board, rest[0], kind)
            marches = len(rest) == 1 and to in self._board.adjacency[owned[1].position]
            return (command.MoveCommand if marches else command.ConvoyMoveCommand)(*owned, to)
        other, to = self._units[rest[1][:3]][1], _territory(self._board, rest[-1], rest[0])
        helping = command.SupportCommand if verb == "S" else command.ConvoyTransportCommand
        return helping(*owned, other, to)


if __name__ == "__main__":
    {"diplomacy": play_diplomacy, "pydip": time_pydip}[sys.argv[1]](sys.argv[2])

"""Short ways to set out a position on the shipped map, and to fix the dice by their labels."""

import re
from copy import deepcopy
from itertools import count
from unittest.mock import patch

from judge.campaign.commands.editing import apply_edit
from judge.rules.dice import Dice
from judge.rules.play import open_battles
from tests.games.cases import Table

LAST = 99
HOMES = {
    "Elves": ["Ash", "Linden", "Sallow", "Yew"],
    "Dwarves": ["Anvil", "Delve", "Keel", "Flint"],
    "Orcs": ["Gnash", "Skarn", "Brine", "Tusk"],
    "Undead": ["Ossuary", "Dirge", "Natron", "Pall"],
}


def holding(**more):
    """The homelands, with these cities added or changing hands."""
    moved = {city for cities in more.values() for city in cities}
    return {
        seat: [city for city in own if city not in moved] + more.get(seat, [])
        for seat, own in HOMES.items()
    }


# With these, both sides are in supply along the north road: H2 I3 J3 K3 L2.
NORTH = holding(Elves=["Tollen"], Dwarves=["Corrie"])


class _Rigged(Dice):
    def __init__(self, script, seed):
        super().__init__(seed)
        self._script = script

    def _value(self, sides, label):
        for pattern, values in self._script.items():
            if values and re.search(pattern, label):
                return min(sides, values if isinstance(values, int) else values.pop(0))
        return super()._value(sides, label)


class War(Table):
    """Turn 1, with no events. Each force reads "Elves Red C4: 2 Heavy Foot 9, Scouts".

    Units are numbered from U1 as they come. `dice` gives, for the labels that match each pattern,
    one value or a list of them. Unless it says otherwise, the cards come in the kingdoms' order.
    """

    def __init__(self, *forces, dice=None, options=None, seats=(), **position):
        self._script = dice or {}
        self._script.setdefault("/cards/", 1)
        position = {"phase": "T1M", "forces": _forces(forces), "gold": {"Elves": 20}} | position
        options = {"event_chance": 0} | (options or {})
        super().__init__("dragon-king", position, options=options, seats=seats)

    def _replay(self, steps):
        script = deepcopy(self._script)
        with patch("judge.authoring.sandbox.LoadedDice", lambda _, seed, __: _Rigged(script, seed)):
            return super()._replay(steps)

    def at(self, unit):
        found = self.state.find_unit(unit)
        return found and found[0].at

    def sp(self, *units):
        strengths = [(found := self.state.find_unit(unit)) and found[1].sp for unit in units]
        return strengths if units[1:] else strengths[0]

    def rolls(self, pattern):
        return [roll.value for roll in self.last.rolls if re.search(pattern, roll.label)]

    def why(self, text, seat="Elves"):
        return self.refusal(seat, text).reason

    def remarks(self, text, seat="Elves"):
        return [(remark.kind, remark.text) for remark in self.check(seat, text).remarks]

    def edited(self, *edits):
        """The state that the GM's EDIT would make."""
        before, after = self.position, deepcopy(self.position)
        for edit in edits:
            apply_edit(after, edit, list(self.state.seats))
        changed = {key: value for key, value in after.items() if value != before[key]}
        return self.game.amend(self.state, changed)

    def briefing(self, seat="Elves"):
        (_,) = open_battles(self.game, self.state)
        return self.page("briefing", seat)

    def report(self, winner, *lines):
        """Both sides report the one open battle. Units that no line names are unhurt."""
        (battle,) = open_battles(self.game, self.state)
        unhurt = [f"{field.name} UNHURT" for field in battle.fields if field.default is None]
        text = "\n".join([f"WINNER {winner}", *unhurt, *lines])
        return self.play(dict.fromkeys(battle.seats, text))


def battle(elves, dwarves, **position):
    """Red of the Elves has marched from I3 to attack Red of the Dwarves in J3."""
    war = War(
        f"Elves Red I3: {elves}", f"Dwarves Red J3: {dwarves}", **{"cities": NORTH} | position
    )
    return war.play(Elves="MOVE Red J3")


def fleet(at, kingdom="Elves"):
    return {"kingdom": kingdom, "at": at}


def _forces(lines):
    forces, numbers = {}, count(1)
    for line in lines:
        head, _, roster = line.partition(":")
        seat, army, at, *aboard = head.split()
        force = {"at": at, "units": [], "aboard": next(iter(aboard), None)}
        for many, kind in re.findall(r"(\d+ )?([A-Z][^,]*)", roster):
            force["units"] += [f"U{next(numbers)} {kind}" for _ in range(int(many or 1))]
        forces[f"{seat} loose {len(forces)}" if army == "loose" else f"{seat} {army}"] = force
    return forces

"""What skirmishes and diced battles share: strengths as they fall, and waves still to land."""

from judge.games.dragon_king.combat.clashes import Clash, Party
from judge.games.dragon_king.events import Wave
from judge.games.dragon_king.figures import WAVE_LANDS
from judge.games.dragon_king.troops import Unit, ids
from judge.rules.dice import Dice


class Melee:
    def __init__(self, clash: Clash, dice: Dice) -> None:
        self.clash = clash
        self.dice = dice
        self.sp = {unit.id: unit.sp for party in clash.parties for unit in party.units}
        self.routed: set[str] = set()
        self._afloat = clash.waves[1:]

    def enemy_of(self, party: Party) -> Party:
        return self.clash.defender if party is self.clash.attacker else self.clash.attacker

    def is_unbroken(self, unit: Unit) -> bool:
        return self.sp[unit.id] > 0 and unit.id not in self.routed

    def unbroken(self, party: Party) -> list[Unit]:
        return list(filter(self.is_unbroken, party.units))

    def present(self, party: Party) -> list[Unit]:
        return [u for u in self.unbroken(party) if not any(u in wave for wave in self._afloat)]

    def next_wave(self, number: int) -> Wave | None:
        if number == 1 or not self._afloat:
            return None
        roll = self.dice.roll(6, f"{self.clash.label}/{number}/wave")
        return Wave(roll, ids(self._afloat.pop(0)) if roll >= WAVE_LANDS else ())

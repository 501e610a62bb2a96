"""A major battle decided by dice, when it is not played on a table."""

from msgspec.structs import replace

from judge.games.dragon_king import figures
from judge.games.dragon_king.combat.clashes import Clash, Party
from judge.games.dragon_king.combat.melee import Melee
from judge.games.dragon_king.events import BattleRound, Blow
from judge.games.dragon_king.troops import CLASSES, Unit, points
from judge.rules.dice import Dice, slug

_MOST_ROUNDS = 12
_MOST_FIELDED = 10


class DiceBattle(Melee):
    def __init__(self, clash: Clash, dice: Dice, *, walls: bool) -> None:
        super().__init__(clash, dice)
        self._walls = walls
        self.leaderless: list[Party] = []

    def fight(self) -> tuple[BattleRound, ...]:
        rounds = []
        for number in range(1, _MOST_ROUNDS + 1):
            rounds.append(self._round(number))
            ending = rounds[-1].ending
            if self._is_decided() or (ending and figures.ends_battle(*ending)):
                break
        return tuple(rounds)

    def lost(self, party: Party) -> int:
        return party.points - points(self.unbroken(party))

    def _is_decided(self) -> bool:
        return not all(map(self.unbroken, self.clash.parties))

    def _round(self, number: int) -> BattleRound:
        clash, label = self.clash, f"{self.clash.label}/{number}"
        wave, initiative, first = self.next_wave(number), None, clash.better_scouted
        if number > clash.advantage:
            initiative = self.dice.roll(6, f"{label}/first")
            first = clash.attacker if initiative <= 3 else clash.defender
        fielded = {party.seat: self.present(party)[:_MOST_FIELDED] for party in clash.parties}
        blows = []
        for fights in CLASSES:
            for party in (first, self.enemy_of(first)):
                enemy = self.enemy_of(party)
                for unit in fielded[party.seat]:
                    targets = list(filter(self.is_unbroken, fielded[enemy.seat]))
                    if unit.troop.fights == fights and self.is_unbroken(unit) and targets:
                        blows.append(self._strike(unit, enemy, targets, f"{label}/{slug(unit.id)}"))
        return BattleRound(str(first.seat), initiative, wave, tuple(blows), self._ending(label))

    def _ending(self, label: str) -> tuple[int, int] | None:
        reduced = [party for party in self.clash.parties if 2 * self.lost(party) >= party.points]
        if not reduced or self._is_decided():
            return None
        return min(len(self.unbroken(p)) for p in reduced), self.dice.roll(6, f"{label}/ending")

    def _strike(self, unit: Unit, enemy: Party, targets: list[Unit], label: str) -> Blow:
        target = self.dice.choose(targets, f"{label}/target")
        count = 12 if 2 * self.sp[unit.id] > unit.troop.sp else 6
        hits = sum(die >= unit.troop.hit for die in self.dice.throw(count, label))
        armour = target.troop.armour
        if enemy is self.clash.defender:
            is_shot = unit.troop.fights == "A"
            wall = figures.WALL_ARMOUR_WHEN_SHOT if is_shot else figures.WALL_ARMOUR
            armour += figures.HOME_ARMOUR * self.clash.on_home_ground + wall * self._walls
        lost = min(hits // armour, self.sp[target.id])
        self.sp[target.id] -= lost
        left = self.sp[target.id]
        blow = Blow(unit.id, count, unit.troop.hit, hits, target.id, armour, lost, left)
        if lost and left:
            blow = self._tested(blow, target, enemy, label)
        if self._is_led(enemy, by=target) and (not left or blow.test == (1, 1)):
            self.leaderless.append(enemy)
            return replace(blow, leader_fell=True)
        return blow

    def _tested(self, blow: Blow, unit: Unit, party: Party, label: str) -> Blow:
        test, courage = self.dice.throw(2, f"{label}/courage"), unit.troop.courage
        is_inspired = self._is_led(party, by=party.units[0]) and self.is_unbroken(party.units[0])
        is_loose = not party.army and unit not in party.garrison
        modifier = blow.left - unit.troop.sp + is_inspired - figures.LOOSE_PENALTY * is_loose
        routed = sum(test) + modifier < courage
        if routed:
            self.routed.add(unit.id)
        return replace(blow, test=test, modifier=modifier, courage=courage, routed=routed)

    def _is_led(self, party: Party, by: Unit) -> bool:
        return bool(party.army) and by == party.units[0] and party not in self.leaderless

"""Minor fights, which the judge resolves in the manner of Wizard Kings."""

from msgspec.structs import replace

from judge.games.dragon_king.combat.clashes import Clash, Party
from judge.games.dragon_king.combat.melee import Melee
from judge.games.dragon_king.events import Skirmished, SkirmishEnding, SkirmishRound, Volley
from judge.games.dragon_king.play import Play
from judge.games.dragon_king.troops import CLASSES, Unit, ids
from judge.rules.dice import slug


def skirmish(play: Play, clash: Clash) -> tuple[bool, dict[str, int]]:
    """Whether the attacker won, and every unit's strength at the end."""
    melee = Melee(clash, play.dice)
    rounds: list[SkirmishRound] = []
    verdict = None
    while verdict is None:
        rounds.append(_round(melee, len(rounds) + 1))
        verdict = _verdict(melee, rounds)
    play.tell(
        Skirmished(
            clash.at,
            play.board.label(clash.at),
            clash.attacker.who,
            clash.defender.who,
            clash.defender.garrison,
            ids(clash.waves[0]) if clash.waves[1:] else (),
            tuple(rounds),
            *verdict,
        )
    )
    return verdict[0], melee.sp


def _verdict(melee: Melee, rounds: list[SkirmishRound]) -> tuple[bool, SkirmishEnding] | None:
    clash, last = melee.clash, rounds[-1]
    for party in clash.parties:
        if not melee.unbroken(party):
            return party is clash.defender, "destroyed"
    if last.defender_hits > last.attacker_hits:
        return False, "hits"
    if last.attacker_hits > last.defender_hits:
        return None if any(map(melee.is_unbroken, clash.defender.garrison)) else (True, "hits")
    ties = sum(each.attacker_hits == each.defender_hits for each in rounds)
    return (False, "ties") if ties > 1 else None


def _round(melee: Melee, number: int) -> SkirmishRound:
    clash, wave = melee.clash, melee.next_wave(number)
    volleys = [
        _volley(melee, unit, melee.enemy_of(party), f"{clash.label}/{number}/{slug(unit.id)}")
        for fights in CLASSES
        for party in (clash.defender, clash.attacker)
        for unit in melee.present(party)
        if unit.troop.fights == fights and melee.present(melee.enemy_of(party))
    ]
    attacker, defender = (
        sum(volley.hits for volley in volleys if volley.unit.id in ids(party.units))
        for party in clash.parties
    )
    return SkirmishRound(wave, tuple(volleys), attacker, defender)


def _volley(melee: Melee, unit: Unit, enemy: Party, label: str) -> Volley:
    dice = melee.dice.throw(_sixths(melee, unit), label)
    hits = sum(die >= unit.troop.hit for die in dice)
    struck = {}
    for _ in range(hits):
        if targets := melee.present(enemy):
            target = max(targets, key=lambda each: _sixths(melee, each))
            left = max(0, melee.sp[target.id] - target.troop.sp // 6)
            struck[target.id] = melee.sp[target.id] = left
    return Volley(replace(unit, sp=melee.sp[unit.id]), dice, unit.troop.hit, hits, struck)


def _sixths(melee: Melee, unit: Unit) -> int:
    return -(-6 * melee.sp[unit.id] // unit.troop.sp)

"""What a formula can name in a battle."""

from collections.abc import Iterable
from typing import Any

from judge.games.club.doing import apply_rule
from judge.games.club.facts import Facts, side_called
from judge.games.club.formulas.derived import things
from judge.games.club.play import Play
from judge.games.club.state import Clash, Party
from judge.games.club.values import Number, Stored, Thing, number_in
from judge.rules.battles.battle import DRAW, WINNER, Fields

RESULT = "result"


def figure_field(key: str, party: Party | None) -> str:
    return f"figure/{key}/{party.name}" if party else f"figure/{key}"


def loss_field(unit: str) -> str:
    return f"lost/{unit}"


def winner_of(clash: Clash, fields: Fields) -> Party | None:
    return next((party for party in clash.parties if party.name == fields.get(WINNER)), None)


def battle_names(
    facts: Facts, clash: Clash, party: Party, side: str | None, fields: Fields | None = None
) -> dict[str, Any]:
    """With no side, they are for the whole party. With `fields`, the battle is over."""
    foes = clash.foes_of(party)

    def pieces(kind: str, names: Iterable[str]) -> tuple[Thing, ...]:
        return things(kind, (name for name in names if name in facts.world.things[kind]))

    def own(kind: str, names: Iterable[str]) -> tuple[Thing, ...]:
        return tuple(each for each in pieces(kind, names) if side in (None, facts.owner(each)))

    names = {
        "place": clash.place and Thing("place", clash.place),
        "attacker": side_called(clash.parties[0].lead),
        "defender": side_called(clash.parties[1].lead),
        "fighters": things("side", clash.sides),
        "stake": clash.stake,
        "game": clash.game,
        "last_winner": side_called(clash.last_winner),
        "side": side_called(side or party.lead),
        "enemy": side_called(foes[0].lead),
        "attacking": party.is_attacking,
        "defending": not party.is_attacking,
        "garrison": _number(party.garrison),
        "army": next(iter(own("army", party.armies)), None),
        "armies": own("army", party.armies),
        "supports": pieces("army", party.supports),
        "units": own("unit", party.units),
        "points": _number(party.points),
        "enemy_armies": pieces("army", (army for foe in foes for army in foe.armies)),
        "enemy_supports": pieces("army", (army for foe in foes for army in foe.supports)),
        "enemy_units": pieces("unit", (unit for foe in foes for unit in foe.units)),
        "enemy_points": max(_number(foe.points) for foe in foes),
    }
    return names if fields is None else names | _of_the_result(facts, clash, party, fields)


def _of_the_result(facts: Facts, clash: Clash, party: Party, fields: Fields) -> dict[str, Any]:
    winner, rules = winner_of(clash, fields), facts.scenario.battle
    foes = clash.foes_of(party)
    names: dict[str, Any] = {
        "winner": winner and side_called(winner.lead),
        "loser": winner and side_called((foes[0] if party is winner else party).lead),
        "won": party is winner,
        "lost": winner is not None and party is not winner,
        "drew": winner is None,
        "result": fields.get(RESULT, next(iter(rules.results), "")) if winner else DRAW,
        "conceded": fields.get("how") == "conceded",
        "diced": fields.get("how") == "diced",
    }
    names |= {"enemy": side_called(winner.lead)} if winner and party is not winner else {}
    for key, figure in rules.figures.items():
        kind, usual = bool if figure.is_a_flag else int, figure.default or 0
        names[key] = kind(
            fields.get(figure_field(key, party if figure.is_each_sides else None), usual)
        )
        theirs = (int(fields.get(figure_field(key, foe), usual)) for foe in foes)
        names[f"enemy_{key}"] = kind(sum(theirs))
    return names


def apply_battle_rules(play: Play, clash: Clash, fields: Fields | None = None) -> None:
    """Those for before it, or with `fields` those for after it."""
    winner = fields and winner_of(clash, fields)
    for rule in play.scenario.rules:
        for party in clash.parties if rule.is_for_each_side else [winner or clash.parties[0]]:
            verdict = "win" if party is winner else "defeat" if winner else "draw"
            moments = ("before battle",) if fields is None else ("after battle", verdict)
            if rule.when not in moments:
                continue
            sides: list[str | None] = [*party.sides] or [None] * bool(party.armies)
            for side in sides if rule.is_for_each_side else [None]:
                apply_rule(play, rule, battle_names(play, clash, party, side, fields), clash.name)


def _number(value: Stored) -> Number:
    return number_in(value) or 0

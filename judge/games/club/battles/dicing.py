"""The dice that stand for a game, and for the figures that its report lacks."""

import math
from collections.abc import Collection
from fractions import Fraction

from judge.games.club import events as happened
from judge.games.club.battles.names import RESULT, battle_names, figure_field, loss_field
from judge.games.club.play import Play, for_dice
from judge.games.club.state import Clash, Party
from judge.games.club.values import Number, number_in, shown, unit_name
from judge.rules.battles.battle import DRAW, WINNER, Fields, Value

EDGE_FOR_EACH = Fraction(1, 10)
MOST_EDGE = 5
MARGIN_FOR_EACH_RESULT = 2
HIT_ON = {"won": 1, "drew": 2, "lost": 3}
"""The highest roll on which a unit loses half its strength."""
_MOST_THROWS = 20


def dice_battle(
    play: Play, clash: Clash, fighting: Collection[str] = (), given: Fields | None = None
) -> dict[str, Value]:
    """All the fields of a report. With `fighting`, one of those wins; with `given`, its winner."""
    rules, throws = play.scenario.battle, []
    parties = [party for party in clash.parties if party.name in fighting] or clash.parties
    fields: dict[str, Value] = {WINNER: given[WINNER]} if given else {}
    margin: Number = 1
    for _ in range(0 if given else _MOST_THROWS):
        totals = {party.name: _throw(play, clash, party) for party in parties}
        throws += [throw for throw, _ in totals.values()]
        ranked = sorted(((total, name) for name, (_, total) in totals.items()), reverse=True)
        (best, name), (second, _) = ranked[:2]
        margin = best - second
        fields[WINNER] = name if margin else DRAW if rules.has_draws else parties[1].name
        if margin or rules.has_draws:
            break
    if rules.results:
        grade = max(0, math.ceil(Fraction(margin) / MARGIN_FOR_EACH_RESULT) - 1)
        fields[RESULT] = rules.results[min(grade, len(rules.results) - 1)]
    figures = _figures(play, clash, fields, given or {})
    if throws or figures:
        audience = play.witnesses(*clash.sides)
        play.tell(
            happened.BattleDiced(clash.name, tuple(throws), tuple(figures), audience=audience)
        )
    return fields


def _throw(play: Play, clash: Clash, party: Party) -> tuple[happened.Throw, Number]:
    formula, occasion = play.scenario.battle.dice, for_dice(clash.id, party.name)
    names = battle_names(play, clash, party, None)
    if formula:
        worked = play.worked(formula, names, occasion)
        working = play.fit_for(play.witnesses(*clash.sides), worked)
        return happened.Throw(party.name, working, shown(worked.value)), worked.value
    faces = play.roll(6, occasion) + play.roll(6, occasion)
    weakest = min(number_in(each.points) or 0 for each in clash.parties)
    lead = Fraction(names["points"] - weakest) / weakest if weakest > 0 else min(names["points"], 1)
    edge = min(MOST_EDGE, int(lead / EDGE_FOR_EACH))
    working = ((str(faces), "2d6"), *([(" + ", ""), (str(edge), "more_points")] if edge else ()))
    return happened.Throw(party.name, working, str(faces + edge)), faces + edge


def _figures(
    play: Play, clash: Clash, fields: dict[str, Value], given: Fields
) -> list[happened.Throw]:
    """Adds them to the fields, and returns the working of those that were rolled for."""
    told, audience = [], play.witnesses(*clash.sides)
    winners = [party for party in clash.parties if party.name == fields[WINNER]]
    for key, figure in play.scenario.battle.figures.items():
        for party in clash.parties if figure.is_each_sides else (winners or clash.parties)[:1]:
            field = figure_field(key, party if figure.is_each_sides else None)
            occasion, fields[field] = for_dice(clash.id, key, party.name), figure.default or 0
            whose = f"{figure.label} for {party.name}" if figure.is_each_sides else figure.label
            if field in given or (given and figure.default is not None):
                continue
            if figure.dice:
                names = battle_names(play, clash, party, None, fields)
                worked = play.worked(figure.dice, names, occasion)
                fields[field] = max(0, min(int(worked.value), figure.most))
                working = play.fit_for(audience, worked)
            elif figure.default is None:
                roll = play.roll(6, occasion)
                fields[field] = int(roll > 3) if figure.is_a_flag else min(roll, figure.most)
                working = ((str(roll), "d6"),)
            else:
                continue
            told.append(happened.Throw(whose, working, shown(fields[field])))
    return told + ([] if given else _losses(play, clash, fields))


def _losses(play: Play, clash: Clash, fields: dict[str, Value]) -> list[happened.Throw]:
    told = []
    for party in clash.parties if play.scenario.keeps_losses else ():
        verdict = {party.name: "won", DRAW: "drew"}.get(str(fields[WINNER]), "lost")
        for unit, strength in party.units.items():
            roll = play.roll(6, for_dice(clash.id, unit))
            lost = math.ceil(Fraction(number_in(strength) or 0) / 2) * (roll <= HIT_ON[verdict])
            fields[loss_field(unit)] = lost
            whose = f"losses of {party.name}'s {unit_name(unit)}"
            told += [happened.Throw(whose, ((str(roll), "d6"),), str(lost))] * bool(lost)
    return told

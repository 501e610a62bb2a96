"""Reads what a report gives besides the winner: the club's own result, figures and losses."""

import math
from collections.abc import Iterator

from judge.games.club.battles.names import RESULT, figure_field, loss_field
from judge.games.club.battles.table import as_battle, open_clashes, report_line
from judge.games.club.facts import Facts
from judge.games.club.state import Clash, Party
from judge.games.club.values import key_of, number_in, shown, unit_name
from judge.rules.battles.battle import Battle, Claim, Value
from judge.rules.battles.lines import NO_BATTLE, result_claim
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing, possessive


def read_report(facts: Facts, seat: str | None, clause: Clause) -> tuple[Claim, ...]:
    own = open_clashes(facts, seat)
    name = clause.find("BATTLE_NAME")
    sides = {side for part in clause.children() for side in part.all("SIDE")}
    fitting = [c for c in own if name in (None, c.name) and sides <= {p.name for p in c.parties}]
    fitting = [clash for clash in fitting if clash.source != "league"] or fitting
    if not fitting and [part.rule for part in clause.children()] in (["result"], ["no_losses"]):
        # With no battle to report, "A massacre!" is conversation.
        return ()
    if not fitting:
        raise Illegal(
            f"{listing(sorted(sides))} is not in that battle." if own else NO_BATTLE, unlikely=True
        )
    if fitting[1:]:
        names = listing((f"BATTLE {clash.name}" for clash in fitting[:8]), "or")
        raise Illegal(f"Which battle? Start the line with {names}.")
    report = _Report(facts, seat, fitting[0])
    return tuple(claim for part in clause.children() for claim in report.claims(part))


class _Report:
    def __init__(self, facts: Facts, seat: str | None, clash: Clash) -> None:
        self._facts, self._seat, self._clash = facts, seat, clash
        self._battle: Battle = as_battle(facts.scenario, clash)
        self._fields = {field.name: field for field in self._battle.fields}

    def claims(self, part: Clause) -> Iterator[Claim]:
        name = self._battle.name
        if part.rule == "victor":
            yield result_claim(self._battle, part.get("SIDE"))
        elif part.rule == "result":
            result = part.get("RESULT")
            yield self._claim(RESULT, result, f"The result of battle {name} was: {result}.")
        elif part.rule == "figure":
            yield self._figure(part)
        elif part.rule == "losses":
            yield from (self._loss(part.find("SIDE"), loss) for loss in part.children("loss"))
        else:
            none: dict[str, Value] = {f: 0 for f in self._fields if f.startswith(loss_field(""))}
            meaning = f"No unit lost anything in battle {name}, but for those that you have listed."
            yield Claim(
                self._battle.id, "report", f"BATTLE {name} NO LOSSES", meaning, none, tuple(none)
            )

    def _claim(self, field: str, value: Value, meaning: str) -> Claim:
        text = report_line(self._battle, self._fields[field], value)
        return Claim(self._battle.id, "report", text, meaning, {field: value})

    def _party(self, named: str | None) -> Party:
        """The writer's own, unless he names one."""
        for party in self._clash.parties:
            if party.name == named or (named is None and self._seat in party.seats):
                return party
        raise Illegal("Say whose it is, by the name of the side.")

    def _figure(self, part: Clause) -> Claim:
        key = key_of(part.get("FIGURE"))
        figure = self._facts.scenario.battle.figures[key]
        if len(set(part.all("SIDE"))) > 1:
            raise Illegal("Give each side's figure on a line of its own.")
        party = self._party(part.find("SIDE")) if figure.is_each_sides else None
        value = int(part.find("NUMBER") or part.has("YES"))
        if value > figure.most or (part.has("YES") and not figure.is_a_flag):
            wanted = "yes or no" if figure.is_a_flag else f"a number from 0 to {figure.most:,}"
            raise Illegal(f"{figure.label} should be {wanted}.")
        whose = f" for {party.name}" if party else ""
        said = shown(bool(value)) if figure.is_a_flag else value
        meaning = f"In battle {self._battle.name}, {figure.label}{whose}: {said}."
        return self._claim(figure_field(key, party), value, meaning)

    def _loss(self, side: str | None, loss: Clause) -> Claim:
        name = loss.get("FIELDED")
        parties = self._clash.parties if side is None else [self._party(side)]
        found = [(p, u) for p in parties for u in p.units if unit_name(u) == name]
        found = [each for each in found if self._seat in each[0].seats] or found
        if not found or found[0][0] is not found[-1][0]:
            raise Illegal(
                f"Say whose {name} it is." if found else f"{name} was not in that battle.",
                unlikely=True,
            )
        party, unit = min(found, key=lambda each: not each[1].startswith(f"{self._seat}/"))
        strength = math.ceil(number_in(party.units[unit]) or 0)
        lost = int(loss.find("NUMBER") or strength)
        if lost > strength:
            raise Illegal(f"{name} has a strength of {strength}, so it cannot lose {lost}.")
        whose = possessive(party.name)
        meaning = f"In battle {self._battle.name}, {whose} {name} lost {lost} of {strength}."
        return self._claim(loss_field(unit), lost, meaning)

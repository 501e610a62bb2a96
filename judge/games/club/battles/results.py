"""What a battle's result does."""

from typing import Any

from msgspec.structs import replace

from judge.games.club import changes, couriers
from judge.games.club import events as happened
from judge.games.club.armies.retreats import retreat
from judge.games.club.armies.upkeep import bury_units
from judge.games.club.battles import contests, fixtures
from judge.games.club.battles.names import (
    RESULT,
    apply_battle_rules,
    figure_field,
    loss_field,
    winner_of,
)
from judge.games.club.play import Play
from judge.games.club.state import Clash, Party
from judge.games.club.values import Thing, shown
from judge.rules.battles.battle import Fields

MOST_GAMES = 10
"""For one clash, by "fight again"."""


def conclude(play: Play, clash: Clash, fields: Fields, how: Any, why: str = "") -> list[Clash]:
    """Returns the clashes that follow from it."""
    winner, armies = winner_of(clash, fields), play.world.things["army"]
    present = [army for party in clash.parties for army in party.armies if army in armies]
    had_troops = [army for army in present if play.army_points(army) or play.units_in(army)]
    _record(play, clash, winner, fields, how, why)
    for army in present:
        play.put("army", army, fought=True)
    _take_losses(play, clash, fields)
    with play.listening() as signals:
        apply_battle_rules(play, clash, {**fields, "how": how})
    _bury(play, clash, had_troops, winner)
    if "fight again" in signals and clash.game < MOST_GAMES:
        again = [
            Party(p.name, p.sides, p.is_attacking, p.armies, p.supports, p.garrison)
            for p in clash.parties
        ]
        last = winner.lead if winner else None
        unnamed = replace(clash, id="", name="")
        return [replace(unnamed, parties=again, game=clash.game + 1, last_winner=last)]
    if clash.source == "track" and play.scenario.track:
        fixtures.go_along(play, play.scenario.track, clash, winner)
    return _settle_the_place(play, clash, winner)


def call_off(play: Play, clash: Clash, how: Any, why: str = "") -> list[Clash]:
    """Attackers go back, as after a draw."""
    play.tell(happened.BattleOff(clash.name, how, why, audience=play.witnesses(*clash.sides)))
    return _settle_the_place(play, clash, None)


def _record(
    play: Play, clash: Clash, winner: Party | None, fields: Fields, how: Any, why: str
) -> None:
    world, figures = play.world, {}
    for key, figure in play.scenario.battle.figures.items():
        for party in clash.parties if figure.is_each_sides else [None]:
            if (value := fields.get(figure_field(key, party))) not in (None, figure.default):
                label = f"{figure.label} for {party.name}" if party else figure.label
                figures[label] = shown(bool(value) if figure.is_a_flag else value)
    told = happened.BattleEnded(
        clash.name,
        clash.place,
        {party.name: tuple(party.sides) for party in clash.parties},
        tuple(party.lead for party in clash.parties),
        winner.name if winner else None,
        how,
        str(fields.get(RESULT, "")) if winner and how not in ("conceded", "rule") else "",
        figures,
        why,
        audience=play.witnesses(*clash.sides),
    )
    play.tell(told)
    for party in clash.parties:
        key = "wins" if party is winner else "defeats" if winner else "draws"
        foes = [side for side in clash.sides if side not in party.sides]
        for side in party.sides:
            play.put("side", side, **{k: play.of("side", side, k) + 1 for k in (key, "played")})
            world.met.setdefault(side, []).extend(foes)
            if party is winner:
                world.beaten[side] = list(dict.fromkeys([*world.beaten.get(side, ()), *foes]))
    if clash.place and play.scenario.sight and play.scenario.sight.are_battles_known:
        couriers.spread_news(play, clash.place, list(told.parties), told.winner)


def _take_losses(play: Play, clash: Clash, fields: Fields) -> None:
    for unit in (
        u for party in clash.parties for u in party.units if u in play.world.things["unit"]
    ):
        lost = min(int(fields.get(loss_field(unit), 0)), play.of("unit", unit, "strength"))
        play.put("unit", unit, lost=lost)
        changes.adjust(play, Thing("unit", unit), "strength", "-", lost, f"Losses at {clash.name}")


def _bury(play: Play, clash: Clash, had_troops: list[str], winner: Party | None) -> None:
    """Whatever has no strength left, once the rules have had their say."""
    for party in clash.parties:
        foe = winner if winner and winner is not party else clash.foes_of(party)[0]
        bury_units(play, party.units)
        for army in party.armies:
            is_there = army in had_troops and army in play.world.things["army"]
            if is_there and not (play.army_points(army) or play.units_in(army)):
                changes.remove(play, Thing("army", army), "lost", enemy=foe.lead)


def _settle_the_place(play: Play, clash: Clash, winner: Party | None) -> list[Clash]:
    place = clash.place
    if place is None or clash.source not in ("attack", "armies"):
        return []
    if clash.source == "attack":
        if winner and winner.is_attacking and winner.sides[0] in play.live_sides:
            changes.take_place(play, place, winner.sides[0], "battle")
        return contests.next_attack(play, place, clash.waiting)
    _clear_the_field(play, clash, winner)
    if winner is None:
        return []
    beaten = [party for party in clash.parties if party is not winner]
    is_stormed = any(party.garrison or not party.armies for party in beaten)
    return contests.occupy(play, place, is_won=True, is_stormed=is_stormed)


def _clear_the_field(play: Play, clash: Clash, winner: Party | None) -> None:
    """After a draw all go back, but for a defender who has not moved."""

    def present(party: Party) -> list[str]:
        armies = play.world.things["army"]
        return [army for army in party.armies if armies.get(army, {}).get("at") == clash.place]

    def has_moved(army: str) -> bool:
        return bool(play.of("army", army, "moved"))

    barred = (
        [play.of("army", a, "came_from") for a in present(winner) if has_moved(a)] if winner else []
    )
    for party in clash.parties:
        stays = not (party.is_attacking or all(map(has_moved, present(party))))
        if party is winner or (winner is None and stays):
            continue
        for army in present(party):
            enemy = winner.lead if winner else None
            retreat(play, army, "beaten" if winner else "drawn", barred, enemy)

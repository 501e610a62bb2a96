"""Makes each clash ready for the table, or settles it at once if it needs no game."""

from collections import Counter as Tally

from judge.games.club import events as happened
from judge.games.club.armies.retreats import refuges, retreat
from judge.games.club.battles.contests import occupy
from judge.games.club.battles.dicing import dice_battle
from judge.games.club.battles.fixtures import fit_to_fight
from judge.games.club.battles.names import apply_battle_rules, battle_names
from judge.games.club.battles.results import call_off, conclude
from judge.games.club.orders import AVOID, WARY
from judge.games.club.play import Play, for_dice
from judge.games.club.state import Clash, Party
from judge.games.club.values import Number, Thing, number_in, shown, stored
from judge.rules.battles.battle import WINNER
from judge.rules.dice import slug


def open_battles(play: Play, clashes: list[Clash]) -> None:
    """Those that are to be played join `world.clashes`."""
    load = Tally(seat for clash in play.world.clashes for seat in clash.seats)
    expected = Tally(side for clash in clashes for side in clash.sides)
    pending = list(clashes)
    while pending:
        clash = pending.pop(0)
        play.spend(100)
        _name(play, clash)
        following = _without_a_game(play, clash, load, expected)
        if following is None:
            load.update(seat for seat in clash.seats)
            play.world.clashes.append(clash)
        pending += following or ()


def _name(play: Play, clash: Clash) -> None:
    world = play.world
    stem = clash.place or " v ".join(party.name for party in clash.parties)
    taken = {slug(each.name) for each in world.clashes}
    names = (stem if number == 1 else f"{stem} game {number}" for number in range(1, 999))
    clash.name = next(name for name in names if slug(name) not in taken)
    key = f"t{world.turn}-{slug(clash.name)}"
    world.serials[key] = count = world.serials.get(key, 0) + 1
    clash.id = key if count == 1 else f"{key}--{count}"


def _without_a_game(
    play: Play, clash: Clash, load: Tally[str], expected: Tally[str]
) -> list[Clash] | None:
    """If it is settled, the clashes that follow from it."""
    for party in clash.parties:
        _take_the_field(play, party)
    if _is_avoided(play, clash):
        return occupy(play, clash.place or "")
    with play.listening() as signals:
        apply_battle_rules(play, clash)
    if "no battle" in signals:
        return call_off(play, clash, "rule", signals["no battle"][0])
    why, victor = signals.get("X wins", ("", None))
    if winner := next((p for p in clash.parties if victor and victor.name in p.sides), None):
        return conclude(play, clash, {WINNER: winner.name}, "rule", why)
    is_playable = _find_stand_ins(play, clash, load, expected) and "dice decide" not in signals
    _brief(play, clash, is_playable)
    return None if is_playable else conclude(play, clash, dice_battle(play, clash), "diced")


def _take_the_field(play: Play, party: Party) -> None:
    """Without armies on a map, a side brings its whole roster."""
    party.armies = [army for army in party.armies if army in play.world.things["army"]]
    units = [unit for army in party.armies for unit in play.units_in(army)]
    if play.scenario.armies is None:
        units = [unit for side in party.sides for unit in play.owned("unit", side)]
    party.units = fit_to_fight(play, units)


def _is_avoided(play: Play, clash: Clash) -> bool:
    """Parties whose armies would all rather fall back do so, as long as one is left."""
    for party in clash.parties[::-1] if clash.source == "armies" and clash.place else ():
        strongest = max(_strength(play, each) for each in clash.parties)
        shy = (AVOID, WARY) if _strength(play, party) < strongest else (AVOID,)
        plans = [order for side in party.sides for order in play.world.plans.get(side, ())]
        unwilling = {order.army for order in plans if order.kind == "stance" and order.verb in shy}
        others = [army for each in clash.foes_of(party) for army in each.armies]
        barred = [play.of("army", a, "came_from") for a in others if play.of("army", a, "moved")]
        is_shy = clash.parties[1:] and party.armies and unwilling >= set(party.armies)
        if is_shy and all(refuges(play, army, clash.place or "", barred) for army in party.armies):
            for army in party.armies:
                retreat(play, army, "unwilling", barred, None)
            clash.parties.remove(party)
    return not clash.parties[1:]


def _strength(play: Play, party: Party) -> Number:
    return _own_points(play, party) or len(party.armies) + len(party.supports)


def _own_points(play: Play, party: Party) -> Number:
    of_armies = sum(play.of("army", army, "strength") for army in party.armies)
    points: Number = of_armies + sum(map(play.unit_points, party.units))
    return points + (number_in(party.garrison) or 0)


def _find_stand_ins(play: Play, clash: Clash, load: Tally[str], expected: Tally[str]) -> bool:
    """For neutrals, and for a defender with too many games. In fog nobody can stand in."""
    most, everybody = play.scenario.battle.most, list(play.world.things["side"])
    shift = play.world.turn % len(everybody)
    for party in clash.parties:
        is_busy = most is not None and any(load[side] >= most for side in party.sides)
        if party.sides and (party.is_attacking or not is_busy):
            continue
        present = {seat for each in clash.parties for seat in (*each.sides, *each.seats)}
        foes = [side for each in clash.foes_of(party) for side in each.sides]
        free = [s for s in everybody[shift:] + everybody[:shift] if s not in present]
        free = [s for s in free if not play.scenario.sight and (most is None or load[s] < most)]
        free.sort(key=play.live_sides.__contains__)
        free.sort(
            key=lambda s: (any(play.are_friends(s, foe) for foe in foes), max(load[s], expected[s]))
        )
        party.stand_in = next(iter(free), None)
    return all(party.seats for party in clash.parties)


def _brief(play: Play, clash: Clash, is_playable: bool) -> None:
    audience, fielded = play.witnesses(*clash.sides), []
    for party in clash.parties:
        _count_points(play, clash, party)
    for party in clash.parties:
        party.stand_in = party.stand_in if is_playable else None
        names, occasion = battle_names(play, clash, party, None), for_dice(clash.id, "briefing")
        texts = play.scenario.battle.briefing if is_playable else ()
        party.briefing = [line for text in texts if (line := play.in_words(text, names, occasion))]
        points = "" if party.points is None else shown(number_in(party.points))
        working = () if party.is_working_secret else party.working
        supports = () if play.scenario.sight else tuple(party.supports)
        fielded.append(
            happened.Fielded(
                party.name, tuple(party.sides), points, working, party.stand_in, supports
            )
        )
        if clash.place and (words := play.get(Thing("place", clash.place), "briefing")):
            party.briefing.append(words)
    measure = play.scenario.battle.measure
    play.tell(
        happened.BattleArose(clash.name, clash.place, tuple(fielded), measure, audience=audience)
    )


def _count_points(play: Play, clash: Clash, party: Party) -> None:
    formula, own = play.scenario.battle.points, _own_points(play, party)
    is_a_neutral_garrison = not (party.sides or party.armies)
    worked = play.garrisons.get((clash.place or "", None)) if is_a_neutral_garrison else None
    if formula and (party.sides or not own):
        names = battle_names(play, clash, party, None)
        worked = play.worked(formula, names, for_dice(clash.id, "points", party.name))
    party.points = stored(worked.value) if worked else stored(own) or None
    if worked:
        party.working = play.fit_for(tuple(party.seats), worked)
        party.is_working_secret = bool(worked.secrets)

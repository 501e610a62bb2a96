"""Who fights whom for each place, after the attacks and the marches."""

from collections.abc import Callable, Iterable

from judge.games.club import changes
from judge.games.club import events as happened
from judge.games.club.armies import ground
from judge.games.club.play import Play
from judge.games.club.state import Clash, Party
from judge.games.club.values import stored


def from_attacks(play: Play) -> list[Clash]:
    world, found = play.world, []
    fought_for = {clash.place: clash for clash in world.clashes}
    for place in [place for place in play.scenario.board.places if place in world.attacks]:
        groups = _grouped(play, [s for s in world.attacks[place] if s in play.live_sides], str)
        if place in fought_for:
            fought_for[place].waiting += groups
        else:
            found += next_attack(play, place, groups)
    return found


def next_attack(play: Play, place: str, attackers: list[list[str]]) -> list[Clash]:
    """The battle for a place, unless it is simply taken."""
    groups = [group for group in attackers if ground.is_hostile(play, place, group[0])]
    holder = _holder(play, place) if groups else None
    if not groups or (holder is None and not groups[1:]):
        for group in groups:
            changes.take_place(play, place, group[0], "unopposed")
        return []
    is_in_sequence = play.scenario.attacks and play.scenario.attacks.rivals == "in sequence"
    count = (1 if holder else 2) if is_in_sequence else len(groups)
    first, *others = (Party(group[0], list(group), is_attacking=True) for group in groups[:count])
    clash = Clash(
        "attack", [first, *filter(None, [holder]), *others], place, waiting=groups[count:]
    )
    for helper in play.world.helpers.get(place, []):
        friends = (p for p in clash.parties if p.sides and play.are_friends(helper, p.sides[0]))
        if helper not in clash.sides and (party := next(friends, None)):
            party.sides.append(helper)
    return [clash]


def _holder(play: Play, place: str) -> Party | None:
    owner, points = play.place_owner(place), stored(ground.garrison(play, place))
    if owner is None and not points:
        return None
    return Party(owner or play.scenario.battle.neutrals, [owner] if owner else [], garrison=points)


def from_marches(play: Play) -> list[Clash]:
    occupied = set(map(play.where, play.world.things["army"]))
    occupied -= {clash.place or "" for clash in play.world.clashes}
    places = [place for place in play.scenario.board.places if place in occupied]
    found = [clash for place in places for clash in _meeting(play, place) or occupy(play, place)]
    for army in [each for each in play.world.supports if each in play.world.things["army"]]:
        _support(play, army, found)
    return found


def _meeting(play: Play, place: str) -> list[Clash]:
    """Those who were there first defend, or the owner's friends if nobody was."""
    arrivals = play.world.arrivals

    def lateness(army: str) -> tuple[bool, bool, int]:
        is_foreign = ground.is_hostile(play, place, play.army_owner(army))
        return army in arrivals, is_foreign, (*arrivals, army).index(army)

    groups = _grouped(play, sorted(ground.standing_at(play, place), key=lateness), play.army_owner)
    if not groups[1:]:
        return []
    parties = [_of_armies(play, group, is_attacking=group is not groups[0]) for group in groups]
    if not ground.is_hostile(play, place, play.army_owner(groups[0][0])):
        is_walled = ground.siege_turns(play, place) > 0
        parties[0].garrison = 0 if is_walled else stored(ground.garrison(play, place))
    return [Clash("armies", [parties[1], parties[0], *parties[2:]], place)]


def occupy(
    play: Play, place: str, *, is_won: bool = False, is_stormed: bool = False
) -> list[Clash]:
    """For armies with no enemy left in the field: they take it, besiege it, or must assault it."""
    side = ground.taker(play, place)
    if side is None:
        return []
    armies = [
        a for a in ground.standing_at(play, place) if play.are_friends(side, play.army_owner(a))
    ]
    is_walled = ground.siege_turns(play, place) > 0
    if is_stormed or not (is_walled or ground.garrison(play, place)):
        changes.take_place(play, place, side, "battle" if is_won else "unopposed")
    elif armies and (not is_walled or set(armies) & set(play.world.assaults)):
        holder = _holder(play, place) or Party(play.scenario.battle.neutrals)
        return [Clash("armies", [_of_armies(play, armies, is_attacking=True), holder], place)]
    return []


def _of_armies(play: Play, armies: list[str], *, is_attacking: bool) -> Party:
    sides = list(dict.fromkeys(filter(None, map(play.army_owner, armies))))
    return Party(next(iter(sides), play.scenario.battle.neutrals), sides, is_attacking, armies)


def _support(play: Play, army: str, clashes: list[Clash]) -> None:
    """It is cut by an attack from anywhere but the place that it is for."""
    side, here, target = play.army_owner(army), play.where(army), play.world.supports[army]
    place = play.where(target) if target in play.world.things["army"] else target
    foes = ground.foes_at(play, here, side)
    is_cut = any(play.of("army", foe, "came_from") != place for foe in foes)
    parties = (party for clash in clashes if clash.place == place for party in clash.parties)
    party = next((p for p in parties if p.sides and play.are_friends(side, p.sides[0])), None)
    if party and place in play.scenario.board.links[here]:
        party.supports += [army] * (not is_cut)
        play.tell(
            happened.Supported(army, side, (here, place), is_cut, audience=play.witnesses(side))
        )


def _grouped(
    play: Play, names: Iterable[str], side_of: Callable[[str], str | None]
) -> list[list[str]]:
    groups: list[list[str]] = []
    for name in names:
        friends = (g for g in groups if all(play.are_friends(side_of(name), side_of(n)) for n in g))
        if (group := next(friends, None)) is None:
            groups.append(group := [])
        group.append(name)
    return groups

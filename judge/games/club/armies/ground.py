"""Who meets whom in a place, what room it has, and what defends it."""

from judge.games.club.facts import Facts
from judge.games.club.play import Play, for_dice
from judge.games.club.values import Number, Thing


def slips(facts: Facts, army: str) -> bool:
    """Whether it passes enemies without a battle."""
    rule = facts.scenario.armies and facts.scenario.armies.slips
    return bool(rule and facts.for_army(rule, army))


def standing_at(facts: Facts, place: str) -> list[str]:
    return [army for army in facts.armies_at(place) if not slips(facts, army)]


def foes_at(facts: Facts, place: str, side: str | None) -> list[str]:
    return [army for army in facts.enemies_at(place, side) if not slips(facts, army)]


def is_in_contact(facts: Facts, army: str) -> bool:
    is_engaged = any(
        army in party.armies for clash in facts.world.clashes for party in clash.parties
    )
    foes = foes_at(facts, facts.where(army), facts.army_owner(army))
    return is_engaged or (bool(foes) and not slips(facts, army))


def has_room(facts: Facts, place: str, army: str, others: list[str]) -> bool:
    """`others` are the armies that would be there with it, of any side."""
    rules, side = facts.scenario.armies, facts.army_owner(army)
    if rules is None or rules.stack is None:
        return True
    friends = [each for each in others if facts.are_friends(side, facts.army_owner(each))]
    sizes = (facts.for_army(rules.size, each) if rules.size else 1 for each in {army, *friends})
    return not friends or bool(sum(sizes) <= facts.for_place(rules.stack, place))


def siege_turns(facts: Facts, place: str) -> Number:
    sieges = facts.scenario.sieges
    turns: Number = facts.for_place(sieges.turns, place) if sieges else 0
    return turns


def garrison(play: Play, place: str) -> Number:
    """It may be diced, so it is worked out once in a phase."""
    rule, key = play.scenario.battle.garrison, (place, play.place_owner(place))
    if rule and key not in play.garrisons:
        names = play.names_of(Thing("place", place))
        play.garrisons[key] = play.worked(rule, names, for_dice("garrison", place))
    points: Number = max(play.garrisons[key].value, 0) if rule else 0
    return points


def is_defended(facts: Facts, place: str) -> bool:
    """By walls or a garrison. That may be diced, so it is known only in play."""
    return siege_turns(facts, place) > 0 or (isinstance(facts, Play) and garrison(facts, place) > 0)


def is_hostile(facts: Facts, place: str, side: str | None) -> bool:
    """Unowned land is hostile to all but neutrals."""
    return not facts.are_friends(side, facts.place_owner(place))


def taker(facts: Facts, place: str) -> str | None:
    """The side of the first army there that could take it."""
    rule = facts.scenario.armies and facts.scenario.armies.takes
    for army in facts.armies_at(place):
        side = facts.army_owner(army)
        if side and is_hostile(facts, place, side) and not foes_at(facts, place, side):
            is_able = not rule or facts.for_army(rule, army)
            if is_able and not facts.of("army", army, "retreated"):
                return side
    return None

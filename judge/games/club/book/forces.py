"""The chapters of the rule book about pieces."""

from collections.abc import Iterator

from judge.games.club.battles.dicing import HIT_ON
from judge.games.club.book.effects import figures, provided, said
from judge.games.club.scenario import Scenario
from judge.games.club.values import plural, shown
from judge.rules.wording import count_of, listing

_DETAIL = {
    "exact": "its name and its size",
    "rough": "whose it is, and roughly how large",
    "presence": "only whose it is",
}


def armies(scenario: Scenario) -> Iterator[str]:
    if (rules := scenario.armies) is None:
        return
    one, many = rules.called, plural(rules.called)
    an = "an" if one[:1] in "aeiou" else "a"
    yield (
        f"Give each {one} one order in a turn. MOVE and its name, TO and a place sends it there by "
        "the cheapest way, or VIA places that you list. It keeps marching in later turns. HOLD "
        "keeps it still."
    )
    yield (
        f"Its speed, which it can spend in a turn, is {said(rules.speed)}. It can always take one "
        "step."
    )
    routes = "".join(
        f" By {route} a step costs {shown(cost)}." for route, cost in rules.routes.items()
    )
    yield (
        provided(rules.cost, "A step costs {}.")
        or f"A step costs 1, unless its place gives a cost.{routes}"
    )
    yield "A step that costs 0 cannot be taken."
    yield f"FORCE MARCH adds {rules.forced_march} to its speed for one turn." * bool(
        rules.forced_march
    )
    yield (
        f"{many.capitalize()} march step by step. Enemies that come to the same place, or that "
        "would pass on one road, stop and fight. Neither can march on until they have."
    )
    yield (
        f"With MOVE, {an} {one} halts in front of an enemy. Only ATTACK takes it in."
        * rules.are_cautious
    )
    yield provided(rules.slips, f"Any {one} passes enemies with no battle if {{}}.")
    yield f"Any {one} takes the place where it ends{provided(rules.takes, ', if {}')}."
    yield provided(
        rules.stack,
        f"A place has room for {{}} of one "
        f"side's{provided(rules.size, ', where each counts as {}')}.",
    )
    yield (
        f"SUPPORT and a neighbouring place or a friend, WITH and {an} {one}, helps in a battle "
        "there. "
        "An attack from anywhere else stops the help." * rules.has_supports
    )
    yield (
        f"SPLIT, {an} {one}, its points or units, TO and a place makes a new one of them. Each "
        "part "
        f"needs {shown(rules.smallest)} or more. MERGE joins two in one place." * rules.may_split
    )
    yield (
        f"STANCE and {an} {one}, then FIGHT, FALL BACK or FALL BACK IF OUTNUMBERED, says what it "
        "does "
        "when it meets an enemy, until you change it. At first it fights."
    )
    yield (
        f"A beaten {one} goes back {count_of(rules.retreat, 'step')}: as RETREAT, its name, TO and "
        "a place has ordered, or where it came from, or to friendly land, but not where the "
        "winner came from. With nowhere to go it is destroyed. After a draw, those that marched "
        "go back."
    )
    yield provided(
        rules.number, f"When a turn begins, a side's {many} are made up, or cut down, to {{}}."
    )
    yield provided(rules.raise_at, "New ones appear at the first with room of {}.")
    for name, force in rules.forces.items() if scenario.sight is None else ():
        yield f"{name} starts with: {figures(force.values, scenario.counters['army'])}."


def rosters(scenario: Scenario) -> Iterator[str]:
    if (rules := scenario.rosters) is None:
        return
    for name, values in rules.types.items():
        yield f"{name}: {figures(values, scenario.counters['unit'], 'full') or 'strength 1'}."
    yield f"Each side starts with {listing(rules.start)}." * bool(rules.start)
    if rules.money:
        yield (
            "RECRUIT and a type buys a unit for its price in "
            f"{rules.money.label}{provided(rules.condition, ', if {}')}. Add AS and a name, to "
            "name it. DISBAND removes one."
        )
        has_upkeep = any(values.get("upkeep") for values in rules.types.values())
        yield (
            "Upkeep is paid when a turn ends. The newest units leave if it cannot be." * has_upkeep
        )
    yield "TRANSFER, a unit, TO and an army in the same place moves it there." * bool(
        scenario.armies
    )
    if rules.keeps_losses:
        fate = "stays on the roster, and cannot fight" if rules.keeps_destroyed else "is removed"
        yield (
            "A report gives each unit's losses, which carry over. A unit with no strength left "
            f"{fate}."
        )
        yield (
            f"By dice, a unit loses half its strength on a d6 of up to {HIT_ON['won']} after a "
            f"win, {HIT_ON['drew']} after a draw and {HIT_ON['lost']} after a defeat."
        )


def sieges_and_supply(scenario: Scenario) -> Iterator[str]:
    if sieges := scenario.sieges:
        yield (
            f"A place holds out for this many turns: {said(sieges.turns)}. It falls at the end of "
            "the next, if the enemy is still there. ATTACK assaults it at once."
        )
        yield provided(sieges.falls, "It falls sooner if, when a turn ends, {}.")
    if supply := scenario.supply:
        reach = "" if supply.reach is None else f" of at most {count_of(supply.reach, 'step')}"
        through = provided(supply.through, "places where {}") or "places that are not an enemy's"
        yield (
            f"An army is supplied if it can trace a line{reach} to {said(supply.sources)}, through "
            f"{through}, and past no enemy army."
        )


def sight(scenario: Scenario) -> Iterator[str]:
    if (rules := scenario.sight) is None:
        return
    yield (
        f"An army sees this many steps: {said(rules.of_armies)}. You see your own "
        f"places{provided(rules.of_places, ', and this many steps from each: {}')}."
    )
    yield provided(rules.blocked, "Nobody sees past a place if {}.")
    yield (
        f"Of an enemy in sight you learn {_DETAIL[rules.detail]}. Your map shows where it was last "
        f"seen for {count_of(rules.remember, 'turn')}."
    )
    yield provided(rules.hidden, "An army is seen only from its own place if {}.")
    yield (
        "A place is unknown until you have seen it, and entering an unknown one ends a march."
        * rules.is_unexplored
    )
    yield (
        "All know who owns each place."
        if rules.are_owners_known
        else "A place's owner is shown as you last saw it."
    )
    yield (
        "All hear of each battle."
        if rules.are_battles_known
        else "Only those who fight a battle know of it."
    )
    if rules.couriers:
        yield (
            f"Messages, news and your team's reports travel {count_of(rules.couriers, 'step')} in "
            "a turn, to your first army. Send COURIER, a side, a colon and your words. There is "
            "no PRESS."
        )
    yield "All the dice are hidden until the end, when the record shows everything."

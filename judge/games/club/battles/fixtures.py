"""Games that need no map: pairings, a ladder or a tree, and those that a league plays at will."""

from itertools import combinations

from judge.games.club import events as happened
from judge.games.club.facts import Facts
from judge.games.club.play import Play
from judge.games.club.scenario import Track
from judge.games.club.state import Clash, Party
from judge.games.club.values import CAMPAIGN, Stored, stored
from judge.rules.dice import slug
from judge.rules.game import Outcome


def pair_sides(play: Play) -> None:
    """All that have no game yet. One that is left over has a bye."""
    method, busy = play.scenario.pairings, {s for each in play.world.fixtures for s in each.sides}
    free = [side for side in play.live_sides if side not in busy]
    if method is None:
        return
    if method == "round robin" and not busy and not any(map(play.allies, free)):
        pairs = _round_robin(free, play.world.turn)
    else:
        pairs = _by_standing(play, free, method)
    for side, enemy in pairs:
        play.tell(happened.Paired(side, enemy))
        if enemy:
            parties = [Party(side, [side], is_attacking=True), Party(enemy, [enemy])]
            play.world.fixtures.append(Clash("pairing", parties))
        else:
            play.put("side", side, byes=play.of("side", side, "byes") + 1)


def _round_robin(sides: list[str], turn: int) -> list[tuple[str, str | None]]:
    """One stays where it is, and the others go round it."""
    fixed, *ring = [*sides, *[""] * (len(sides) % 2)]
    shift = (turn - 1) % len(ring)
    seats = [fixed, *ring[shift:], *ring[:shift]]
    pairs = [(seats[n], seats[-1 - n])[:: 1 if turn % 2 else -1] for n in range(len(seats) // 2)]
    return [(one or other, (one and other) or None) for one, other in pairs]


def _by_standing(play: Play, sides: list[str], method: str) -> list[tuple[str, str | None]]:
    left = play.shuffled(sides, "pairings")
    if method in ("swiss", "rank"):
        left.sort(key=play.score, reverse=True)
    byes: list[tuple[str, str | None]] = []
    if len(left) % 2:
        byes.append((min(left[::-1], key=lambda side: play.of("side", side, "byes")), None))
        left.remove(byes[0][0])

    def meetings(one: str, other: str) -> int:
        is_avoided = method in ("swiss", "round robin")
        rematches = play.world.met.get(one, []).count(other) if is_avoided else 0
        return rematches + 1000 * play.are_friends(one, other)

    pairs = []
    while left:
        side = left.pop(0)
        left.remove(enemy := min(left, key=lambda other: meetings(side, other)))
        pairs.append((side, enemy))
    # The last two may have met, where a swap with an earlier pair spares them that.
    for late, early in combinations(reversed(range(len(pairs))), 2):
        (a, b), (c, d) = pairs[early], pairs[late]
        swaps = [[(a, b), (c, d)], [(a, c), (b, d)], [(a, d), (b, c)]]
        pairs[early], pairs[late] = min(swaps, key=lambda two: sum(meetings(*p) for p in two))
    apart = [(side, None) for pair in pairs if play.are_friends(*pair) for side in pair]
    return [*(pair for pair in pairs if not play.are_friends(*pair)), *apart, *byes]


def camps(facts: Facts) -> list[list[str]]:
    found: list[list[str]] = []
    for side in facts.live_sides:
        camp = next((each for each in found if facts.are_friends(side, each[0])), None)
        if camp is None:
            found.append(camp := [])
        camp.append(side)
    return found


def on_the_track(play: Play, track: Track) -> Clash:
    step = play.get(CAMPAIGN, "step").name
    both = camps(play)[:2]
    named = track.steps[step].attacker if step in track.steps else None
    attacker = named or play.of("campaign", "", "initiative")
    attacker = attacker or play.choose([camp[0] for camp in both], "initiative")
    both.sort(key=lambda camp: attacker not in camp)
    return Clash("track", [Party(camp[0], camp, camp is both[0]) for camp in both], step)


def go_along(play: Play, track: Track, clash: Clash, winner: Party | None) -> None:
    """On a ladder, the first side's home is the first step."""
    attacker, defender = clash.parties
    play.put("campaign", "", initiative=(winner or attacker).name)
    steps, here = list(track.steps), clash.place or ""
    if here not in track.steps:
        return
    if not track.is_a_ladder:
        following = track.steps[here].next
        role = "draw" if winner is None else "attacker" if winner is attacker else "defender"
        keys = (*winner.sides, role) if winner else (role,)
        usual = "the end" if winner else here
        goal = next((following[key] for key in keys if key in following), usual)
    elif winner:
        first_side = next(iter(play.world.things["side"]))
        at = steps.index(here) + (1 if first_side in winner.sides else -1)
        goal = steps[at] if 0 <= at < len(steps) else f"{winner.name} wins"
    else:
        goal = here
    if goal in track.steps:
        play.put("campaign", "", step=goal)
        play.tell(happened.Stepped(goal))
        return
    name = goal.removesuffix(" wins")
    victors = {"attacker": attacker.sides, "defender": defender.sides}.get(name)
    winners = () if goal == "the end" else victors or play.team(name)
    play.world.outcome = Outcome(tuple(winners), f"the last battle, at {here}")


def league_games(facts: Facts) -> list[Clash]:
    """One for each game that two sides may play in this phase, if they wish."""
    world, found = facts.world, []
    is_open = world.stage in ("orders", "battles") and world.step == 1
    if not (facts.scenario.league_games and is_open):
        return []
    taken = {clash.name for clash in world.clashes}
    rosters = {side: fit_to_fight(facts, facts.owned("unit", side)) for side in facts.live_sides}
    for one, other in combinations(facts.live_sides, 2):
        names = (f"{one} v {other}" + f" game {n}" * (n > 1) for n in range(1, 12))
        free = [name for name in names if name not in taken][: facts.scenario.league_games]
        for name in () if facts.are_friends(one, other) else free:
            parties = [
                Party(one, [one], True, units=rosters[one]),
                Party(other, [other], units=rosters[other]),
            ]
            found.append(
                Clash("league", parties, id=f"t{world.turn}-{world.stage}-{slug(name)}", name=name)
            )
    return found


def fit_to_fight(facts: Facts, units: list[str]) -> dict[str, Stored]:
    """With the strength of each."""
    strengths = {
        u: facts.of("unit", u, "strength") for u in units if not facts.of("unit", u, "absent")
    }
    return {unit: stored(strength) for unit, strength in strengths.items() if strength > 0}

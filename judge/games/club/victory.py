"""Who is out, and who has won."""

from collections.abc import Sequence

from judge.games.club import changes
from judge.games.club import events as happened
from judge.games.club.play import Play
from judge.games.club.scenario import MOST_TURNS
from judge.games.club.values import Number, Thing, shown
from judge.rules.game import Outcome
from judge.rules.wording import listing


def put_out_the_beaten(play: Play) -> None:
    """Unless the file says otherwise, a side is out when it has lost its last place and army."""
    rule = play.scenario.victory.out
    for side in [each for each in play.live_sides if each not in play.world.newcomers]:
        had_land = play.scenario.has_map and play.of("side", side, "home") is not None
        has_nothing = had_land and not (play.owned("place", side) or play.owned("army", side))
        if play.for_side(rule, side) if rule else has_nothing:
            changes.put_out(play, side)


def verdict(play: Play, last_turn: int | None) -> Outcome | None:
    """At the end of a turn. Its winners are those from whom the scores are to choose."""
    victory, sides = play.scenario.victory, play.live_sides
    totals = {side: sum(map(play.score, play.team(side))) for side in sides}
    if play.world.outcome:
        return play.world.outcome
    if not sides or set(sides) <= set(play.team(sides[0])):
        return Outcome(tuple(sides), "the last side standing" if sides else "every side is out")
    if victory.condition and (met := [s for s in sides if play.for_side(victory.condition, s)]):
        return Outcome(tuple(met), "the condition of victory is met")
    holders = (
        [s for s in sides if {*victory.places} <= {p for m in play.team(s) for p in play.realm(m)}]
        if victory.places
        else []
    )
    if holders:
        return Outcome(tuple(holders), f"holding {listing(victory.places)}")
    if victory.reach is not None and (high := [s for s in sides if totals[s] >= victory.reach]):
        return Outcome(tuple(high), f"reaching {shown(victory.reach)} in {victory.measure}")
    if play.world.turn >= (last_turn or MOST_TURNS):
        best = "highest score" if victory.measure == "score" else f"most {victory.measure}"
        return Outcome((), f"the {best} after the last turn")
    return None


def finish(play: Play, verdict: Outcome) -> None:
    scenario = play.scenario
    play.fire("the end")
    for side in play.world.things["side"]:
        formula = scenario.computed.get(("side", "score"))
        worked = formula and play.worked(formula, {"side": Thing("side", side)})
        score, working = shown(play.score(side)), worked.working if worked else ()
        play.tell(happened.Scored(side, scenario.victory.measure, score, working))
    for team, mates in play.teams().items():
        scores = [play.score(mate) for mate in mates]
        total, added = shown(sum(scores)), ((" + ".join(map(shown, scores)), ""),)
        play.tell(happened.Scored(f"the team {team}", scenario.victory.measure, total, added))
    ranks = {side: _rank(play, play.team(side)) for side in verdict.winners or play.live_sides}
    best = {m for side in ranks if ranks[side] == max(ranks.values()) for m in play.team(side)}
    winners = tuple(side for side in play.world.things["side"] if side in best)
    play.world.outcome, play.world.stage = Outcome(winners, verdict.reason), "end"
    play.world.awaited, play.world.plans = [], {}


def _rank(play: Play, team: Sequence[str]) -> list[Number]:
    """Its score, and then whatever breaks a tie."""
    ties = (sum(play.for_side(tie, side) for side in team) for tie in play.scenario.victory.ties)
    return [sum(map(play.score, team)), *ties]

"""The code, the title and the kind of the phase that a world is in."""

from judge.games.club.facts import Facts
from judge.rules.game import Phase

_LETTERS = {"orders": "", "umpire": "U", "battles": "B", "aftermath": "A"}


def phase_of(facts: Facts) -> Phase:
    world, scenario = facts.world, facts.scenario
    out = tuple(side for side in world.things["side"] if side not in facts.live_sides)
    if world.stage == "draft":
        return Phase("D", "The draft", "orders", tuple(world.awaited))
    turn = scenario.turns.title(world.turn)
    if world.stage == "end":
        return Phase("END", "The end", "minor", (), out)
    letter, again = _LETTERS[world.stage], f" {world.step}" * (world.step > 1)
    is_a_go = world.stage == "orders" and scenario.turns.order != "together"
    of_battles = f"{turn} battles, round{again}" if again else f"{turn} battles"
    titles = {
        "orders": f"{turn}, {''.join(world.awaited[:1])} to move" if is_a_go else turn,
        "umpire": f"{turn}, with the umpire",
        "battles": turn if scenario.has_only_league_games else of_battles,
        "aftermath": f"{turn} aftermath",
    }
    return Phase(
        f"T{world.turn}{letter or 'G' * (world.step > 1)}{again.strip()}",
        titles[world.stage],
        "battles" if world.stage == "battles" else "minor" if letter or is_a_go else "orders",
        tuple(world.awaited),
        out,
        is_quick_turn=is_a_go,
        is_veiled=scenario.sight is not None,
        is_the_umpires=world.stage == "umpire",
    )

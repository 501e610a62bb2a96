"""A file's rules in plain English: a list of sentences for each chapter that it has a use for."""

from judge.games.club.book import forces, general
from judge.games.club.scenario import Scenario


def chapters(scenario: Scenario) -> list[tuple[str, list[str]]]:
    found = {
        "The campaign": general.campaign(scenario),
        "Winning": general.winning(scenario),
        "Orders": general.orders(scenario),
        "Armies": forces.armies(scenario),
        "Rosters": forces.rosters(scenario),
        "Sieges and supply": forces.sieges_and_supply(scenario),
        "What you see": forces.sight(scenario),
        "Games": general.games(scenario),
        "Battles": general.battles(scenario),
        "Counters": general.counters(scenario),
        "House rules": general.rules(scenario),
        "Tables and cards": general.tables(scenario),
        "Places": general.places(scenario),
    }
    written = ((title, list(filter(None, sentences))) for title, sentences in found.items())
    return [(title, sentences) for title, sentences in written if sentences]

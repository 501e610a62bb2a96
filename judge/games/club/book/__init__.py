"""The rule book, written from the file. It has nothing that the fog hides."""

import re

from judge.games.club.book import forces, general
from judge.games.club.scenario import Scenario

_MARKS = re.compile(r"([\\`*_\[\]<>&|]|^[#+-]|(?<=\d)[.)])")


def chapters(scenario: Scenario) -> list[tuple[str, list[str]]]:
    """The title and the sentences of each that the file has a use for."""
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


def markdown(scenario: Scenario) -> str:
    lines = [f"# {_as_text(scenario.title)}"]
    for title, sentences in chapters(scenario):
        lines += ["", f"## {_as_text(title)}", "", *(f"- {_as_text(each)}" for each in sentences)]
    return "\n".join(lines) + "\n"


def differences(old: Scenario, new: Scenario) -> list[str]:
    was, now = ({s: None for _, some in chapters(each) for s in some} for each in (old, new))
    changes = [f"No longer: {each}" for each in was if each not in now]
    changes += [f"Now: {each}" for each in now if each not in was]
    pictures = (each.picture and each.picture.digest for each in (old, new))
    return changes + ["The map has a new picture."] * (len(set(pictures)) > 1)


def _as_text(words: str) -> str:
    return _MARKS.sub(r"\\\1", " ".join(words.split()))

"""The kinds of name in a sentence."""

from collections.abc import Iterable, Mapping
from functools import cache

from judge.games.napoleonic.reading.vocabulary import held_titles
from judge.games.napoleonic.scenario.file import General, Nation
from judge.games.napoleonic.view import View
from judge.rules.reading.names import Names, cached_names
from judge.rules.reading.numbers import NUMBER_WORDS

_NICKNAMES = {
    "France": "Frenchmen, Frogs",
    "Britain": "Brits, English, Great Britain",
    "Austria": "Habsburgs, Hapsburgs",
    "Turkey": "Turks, Ottoman, Porte, Sultan",
    "Spain": "Spaniards, Spanish allies, Spanish ally, Spanish friends",
    "Sweden": "Swedes",
    "Denmark": "Danes",
    "Napoleon": "Boney, Nappy, Napoleon Bonaparte, Buonaparte",
    "Wellington": "Wellesley, Nosey, Iron Duke",
    "Charles": "Karl",
    "Blucher": "Bluecher",
    "Konstantin": "Constantine",
}
_EMPEROR = ("Emperor", "Empereur", "LEmpereur", "Your Emperor")
_SPECIALS = {"Guard": ("Imperial Guard", "Old Guard", "Guards"), "Reserve": ("Reserves",)}
_UNITS = {
    **dict.fromkeys(["division", "div", "divn", "unit"], "division"),
    **dict.fromkeys(
        "divisions divs divns units regiments battalions foot infantry inf troops".split(),
        "divisions",
    ),
    **dict.fromkeys(["squadron", "ship", "sqn", "sqdn"], "squadron"),
    **dict.fromkeys(
        ["squadrons", "ships", "sqns", "sqdns", "fleet", "navy", "flotilla"], "squadrons"
    ),
}
_CAMPS = {
    **dict.fromkeys(["coalition", "allies", "allied"], "Coalition"),
    **dict.fromkeys(["imperial", "imperials", "empire", "napoleon", "emperor"], "Imperial"),
}


def names(view: View) -> dict[str, Names]:
    scenario = view.scenario
    return _amounts() | {
        "place": scenario.vocabulary["PLACE"],
        "special": cached_names(
            "special power",
            tuple((name, _SPECIALS.get(name, ())) for name in scenario.vocabulary["SPECIAL"].all),
        ),
        "title": cached_names("card in your hand", held_titles(view)),
        # A heading fills any slot of its kind, so companions and other powers are kinds apart.
        "general": _named("general", view.own_generals, scenario.generals, *_EMPEROR),
        "officer": _named("general", scenario.generals, scenario.generals),
        "nation": _named("power", view.nations, scenario.nations),
        "power": _named("power", scenario.nations, scenario.nations),
    }


def _named(
    noun: str, some: Iterable[str], records: Mapping[str, General | Nation], *titles: str
) -> Names:
    def aliases(name: str) -> tuple[str, ...]:
        nicknames = _NICKNAMES[name].split(", ") if name in _NICKNAMES else []
        return (*records[name].aliases, *nicknames, *(titles if name == "Napoleon" else ()))

    return cached_names(noun, tuple((name, aliases(name)) for name in some))


@cache
def _amounts() -> dict[str, Names]:
    """A number with its noun is one name, so that "4 CP" is never card 4 or four divisions."""
    numbers = {str(n): n for n in range(1, 31)} | {w: n for n, w in enumerate(NUMBER_WORDS) if n}

    def counted(nouns: str) -> dict[str, str]:
        return {f"{w} {noun}": str(n) for w, n in numbers.items() for noun in nouns.split(", ")}

    odds = counted("times") | {"twice": "2", "double": "2"}
    odds |= {
        f"{n / 10}{end}": f"{n / 10}" for n in range(1, 100) for end in ("", " times", " to 1")
    }
    odds |= dict.fromkeys(["evens", "even odds", "equal odds", "equal dice"], "1")
    tries = counted("times, time, tries, attempts, rolls, dice") | {"twice": "2", "thrice": "3"}
    return {
        "unit": Names("piece", {}, codes=_UNITS),
        "worth": Names(
            "points", {}, codes=counted("cp, cps, point, points, pts, ops, command points")
        ),
        "times": Names("times", {}, codes=tries | {"once": "1"}),
        "steps": Names(
            "steps",
            {},
            codes=counted("step, steps, level, levels, notch, notches, box, boxes")
            | {"a step": "1", "a level": "1"},
        ),
        "camp": Names("camp", {}, codes=_CAMPS),
        "odds": Names("odds", {}, codes=odds),
    }

"""Completes `club.lark` for one file, and gives its names to the reader."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations

from judge.games.club.scenario import Deed, Scenario
from judge.games.club.values import plural, unit_name
from judge.games.club.view import View
from judge.resources import shipped
from judge.rules.reading.names import Names, cached_names
from judge.rules.reading.reader import Reader
from judge.rules.reading.words import folded_words

_WAYS_TO_COUNT = (
    "1 1st first i,2 2nd second ii,3 3rd third iii,4 4th fourth iv,5 5th fifth v,"
    "6 6th sixth vi,7 7th seventh vii,8 8th eighth viii,9 9th ninth ix,10 10th tenth x"
)
_NUMERALS = {word: ways.split() for ways in _WAYS_TO_COUNT.split(",") for word in ways.split()}
TERMINALS = {"place": "PLACE", "side": "POWER", "army": "ARMY", "unit": "UNIT"}


@lru_cache(maxsize=16)
def reader_for(scenario: Scenario) -> Reader:
    deeds = dict(enumerate(scenario.deeds.values()))
    lines = ["battle_line", *_rules(scenario), *(f"deed_{number}" for number in deeds)]
    facts = ["result"] * bool(scenario.battle.results) + ["figure"] * bool(scenario.battle.figures)
    facts += ["losses", "no_losses"] * bool(scenario.keeps_losses)
    more = [
        f"start: {' | '.join(lines + ['report'] * bool(facts))}",
        f"_fact: {' | '.join(facts or ['result'])}",
        *(line for number, deed in deeds.items() for line in _of_a_deed(number, deed)),
    ]
    return _reader("\n".join(more))


@lru_cache(maxsize=64)
def _reader(more: str) -> Reader:
    return Reader(shipped("grammars") / "club.lark", more=more)


def _rules(scenario: Scenario) -> list[str]:
    armies, rosters = scenario.armies, scenario.rosters
    rules = ["pick"] if scenario.start.draft else []
    if armies:
        rules += ["march", "hold", "stance", "retreat", *["support"] * armies.has_supports]
        rules += ["split", "merge"] * armies.may_split
    if rosters:
        own = {deed.verb for deed in scenario.deeds.values()}
        wanted = {"recruit": rosters.money, "disband": rosters.money, "transfer": armies}
        rules += [rule for rule in wanted if wanted[rule] and rule.upper() not in own]
    return rules


def _of_a_deed(number: int, deed: Deed) -> list[str]:
    """Its details may come in any order, and the builder asks for any that are left out."""
    words = [" ".join(folded_words(verb)) for verb in (deed.verb, *deed.aliases)]
    # The reader knows the grammar's own word for an order by the end of its terminal's name.
    verb = f"_V{number}_{words[0].upper() if words[0].isascii() and words[0].isalpha() else 'X'}"
    details = ["NUMBER"] * deed.has_amount + [f"CHOICE_{number}"] * bool(deed.choices)
    details += [TERMINALS[deed.target_kind]] if deed.targets else []
    orders = {some for count in range(len(details) + 1) for some in permutations(details, count)}
    forms = [" ".join([verb, *(f"_LINK? {each}" for each in some)]) for some in sorted(orders)]
    if deed.is_an_armys:
        leading = [*(f"ARMY {form}" for form in forms), f"{verb} ARMY"]
        forms = [f"{form} (_WITH ARMY)?" for form in forms] + leading * (deed.target_kind != "army")
    spellings = " | ".join(f'"{word}"' for word in dict.fromkeys(words))
    declared = [f"%declare CHOICE_{number}"] * bool(deed.choices)
    return [f"deed_{number}: {' | '.join(forms)}", f"{verb}: {spellings}", *declared]


def vocabulary(view: View) -> dict[str, Names]:
    scenario, facts = view.scenario, view.facts
    entries = scenario.sides
    sides = tuple(
        (s, entries[s].aliases if s in entries else ()) for s in view.world.things["side"]
    )
    figures = (figure.label for figure in scenario.battle.figures.values())
    fielded = (unit for clash in view.world.clashes for p in clash.parties for unit in p.units)
    is_at_will = scenario.league_games > 0
    return {
        "PLACE": scenario.board.names,
        "POWER": cached_names("side", sides),
        "ARMY": army_names(view),
        "UNIT": _of_units(facts.owned("unit", view.seat) if view.seat else ()),
        "FIELDED": _of_units(view.world.things["unit"] if is_at_will else fielded),
        "TYPE": names_with_plurals(
            "type of unit", scenario.rosters.types if scenario.rosters else ()
        ),
        "FIGURE": names_with_plurals("figure", figures),
        "RESULT": names_with_plurals("result", scenario.battle.results),
    } | {
        f"CHOICE_{number}": names_with_plurals("choice", deed.choices)
        for number, deed in enumerate(scenario.deeds.values())
        if deed.choices
    }


def army_names(view: View) -> Names:
    """A side's own "Red 2" is also its "army 2" and "2nd army", and "II Corps" its "2nd Corps"."""
    called = view.scenario.army_noun
    armies, facts = view.world.things["army"], view.facts
    taken = {army.casefold() for army in armies}

    def aliases(army: str) -> Iterator[str]:
        (side, _, last), (first, _, rest) = army.rpartition(" "), army.partition(" ")
        for noun in dict.fromkeys(["army", called]) if side == view.seat and last.isdigit() else ():
            yield f"{noun} {last}"
            yield from (f"{each} {noun}" for each in _NUMERALS.get(last, ())[1:3])
        if army.startswith(f"{view.seat} ") and not last.isdigit():
            yield army.removeprefix(f"{view.seat} ")
        for each in _NUMERALS.get(first.lower(), ()) if rest else ():
            yield f"{each} {rest}"

    own = set(facts.owned("army", view.seat))
    free = {
        a: tuple(n for n in aliases(a) if n.casefold() not in taken) for a in armies if a in own
    }
    return cached_names(called, tuple((army, free.get(army, ())) for army in armies))


def names_with_plurals(noun: str, names: Iterable[str]) -> Names:
    return cached_names(
        noun, tuple((name, (plural(name), name.removesuffix("s"))) for name in names)
    )


def _of_units(units: Iterable[str]) -> Names:
    """The only "1st Spears" are also just "Spears"."""
    names = {n: re.sub(r"^\d+\w\w ", "", n) for n in (unit_name(each) for each in units)}
    counts = Counter(names.values())
    aliases = {name: (bare,) * (bare != name and counts[bare] == 1) for name, bare in names.items()}
    return cached_names("unit", tuple(aliases.items()))

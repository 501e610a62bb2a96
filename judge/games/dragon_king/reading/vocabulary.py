"""The names that a line may use."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from judge.games.dragon_king.combat.battles import TABLE
from judge.games.dragon_king.figures import ARMY_NAMES
from judge.games.dragon_king.reading.kinds import formal_names
from judge.games.dragon_king.view import View
from judge.rules.battles.lines import battle_vocabulary
from judge.rules.dice import slug
from judge.rules.prose.shapes import Spot
from judge.rules.reading.names import Names, cached_names
from judge.rules.reading.numbers import NUMBER_WORDS
from judge.rules.reading.pieces import Pieces
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.splits import Vocabulary
from judge.rules.reading.words import split_words

_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
ARMY_ALIASES = tuple(
    (name, (f"{name} Army", f"Army {name}", f"Army {n}", f"Army {roman}", f"{ordinal} Army"))
    for n, (name, roman, ordinal) in enumerate(
        zip(ARMY_NAMES, _NUMERALS, _ORDINALS, strict=True), start=1
    )
)
_ARMIES = Names("army", dict(ARMY_ALIASES))
# Unlike a bare figure, these may also follow the kind of unit: `Scouts x2`, `Scouts two`.
_COUNTS = Names("number", {str(n): (f"{n}x", f"x{n}", NUMBER_WORDS[n]) for n in range(1, 11)})
_BRACKETED_FIGURE = re.compile(r"\( ?[0-9]+ ?\)")
# They count only straight after a figure: `U1 4 lost` has lost 4, and `U1 4. We lost` has 4 left.
_TOLL_WORDS = (
    "casualties", "casualty", "losses", "loss", "lost",
    "wounds", "hits", "damage", "dead", "killed",
)  # fmt: skip
_TOLLS = Names("word for losses", dict.fromkeys(_TOLL_WORDS, ()))
# The reader skips these, and yet `Red Ash` is a march where `Red is at Ash` is not.
_WHEREABOUTS = {"is", "was", "at", "in", "on", "and", "("}
_BETWEEN_NAMES = {",", "and", "&", "+", "army", "fleet", "the", "my"}


def vocabulary(view: View, line: str) -> Vocabulary:
    battles, titles = TABLE.battles(view), _own_titles(view)
    fighters = (f.name for battle in battles for f in battle.fields if f.default is None)
    fleets = tuple((fleet.id, (f"Fleet {fleet.id}",)) for fleet in view.fleets)
    names = battle_vocabulary(battles) | {
        "PLACE": view.scenario.places,
        "ORIGIN": view.scenario.places,
        "ARMY": _with_titles("army", ARMY_ALIASES, titles),
        "TROOP": formal_names(view.scenario.catalogue),
        "KIND": formal_names(view.scenario.catalogue),
        "KINGDOM": cached_names("kingdom", tuple((seat, ()) for seat in view.seats)),
        "UNIT": _with_titles(
            "unit", tuple((u.id, ()) for f in view.forces for u in f.units), titles
        ),
        "FLEET": cached_names("fleet", fleets),
        "FIGHTER": _with_titles("unit in a battle", tuple((name, ()) for name in fighters), titles),
    }
    words = [word.folded for word in split_words(line[:MAX_LINE])]
    # The 2 of `Scouts (2)` would pass for `2x`, and may be the price.
    if not _BRACKETED_FIGURE.search(line):
        names["COUNT"] = _COUNTS
    # Were these always possible, `Great, Red holds` would be refused for an unknown army.
    if _WHEREABOUTS.isdisjoint(words) and _has_a_bare_goal(words, names):
        names["GOAL"] = view.scenario.places
    if any(_is_figure(one) and _TOLLS.exact((word,)) for one, word in pairwise(words)):
        names["TOLL"] = _TOLLS
    if _has_a_list(words, names["FIGHTER"]):
        names["FELLOW"] = names["FIGHTER"]
    pieces = _with_titles("army or fleet", (*ARMY_ALIASES, *fleets), titles)
    if _has_a_list(words, pieces):
        names["PIECE"] = pieces
    return names


def is_known(view: View, text: str) -> bool:
    """Whether it is the name of a place, an army, a kind of unit or a kingdom."""
    known = (view.scenario.places, _ARMIES, formal_names(view.scenario.catalogue))
    return any(names.find(text) for names in known) or slug(text) in map(slug, view.seats)


def spot_of(found: re.Match[str], kind: str, value: str) -> Spot:
    return Spot(found.end() - len(found[0].lstrip()), found.end(), kind, value)


def _own_titles(view: View) -> tuple[tuple[str, str], ...]:
    """Each name that the seat has given, with its army or unit."""
    forces = view.forces_of(view.seat)
    titled = [(force.title, force.name) for force in forces]
    titled += [(unit.title, unit.id) for force in forces for unit in force.units]
    return tuple(pair for pair in titled if pair[0])


@lru_cache(maxsize=64)
def _with_titles(
    noun: str, aliases: tuple[tuple[str, tuple[str, ...]], ...], titles: tuple[tuple[str, str], ...]
) -> Names:
    given = {name: [title for title, whose in titles if whose == name] for name, _ in aliases}
    return Names(
        noun,
        {name: (*others, *given[name]) for name, others in aliases},
        vague=[title for title, _ in titles],
    )


def pieces(view: View) -> Pieces:
    forces = view.forces_of(view.seat)
    fleets = view.fleets_of(view.seat) if view.seat else ()
    own = [force.army for force in forces if force.army]
    own += [unit.id for force in forces for unit in force.units] + [fleet.id for fleet in fleets]
    return Pieces(own, ("ARMY", "UNIT", "FLEET"), view.scenario.places)


def _has_a_bare_goal(words: Sequence[str], names: Vocabulary) -> bool:
    def is_troops(at: int) -> bool:
        tails = (words[at : at + 1], words[max(at - 1, 0) : at + 1])
        return any(names[kind].exact(tail) for kind in ("ARMY", "UNIT") for tail in tails)

    places = names["PLACE"]
    return any(
        is_troops(at) and (places.exact((word,)) or places.inexact((word,), False))
        for at, word in enumerate(words[1:])
    )


def _is_figure(word: str) -> bool:
    return word.isdigit() or word in NUMBER_WORDS or word == "sp"


def _has_a_list(words: Sequence[str], names: Names) -> bool:
    named = [names.exact((word,)) for word in words if word not in _BETWEEN_NAMES]
    return any(one and other for one, other in pairwise(named))

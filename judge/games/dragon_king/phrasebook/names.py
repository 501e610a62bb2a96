"""What people call the armies, units, fleets, kingdoms and leaders."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import product

from judge.games.dragon_king.figures import CASTER_COSTS, FREE_ARMIES
from judge.games.dragon_king.reading.kinds import spellings
from judge.games.dragon_king.reading.vocabulary import ARMY_ALIASES
from judge.games.dragon_king.state import Force
from judge.games.dragon_king.troops import Unit, ids
from judge.games.dragon_king.view import View
from judge.rules.battles.battle import Battle
from judge.rules.prose.battles import THEM, US, battle_names
from judge.rules.prose.shapes import NUMBER
from judge.rules.reading.names import Fit, Match, Names
from judge.rules.reading.numbers import ORDINAL_WORDS

BOTH = "both"
_Kinds = Mapping[str, tuple[str, ...]]

_PEOPLES = {
    "Elves": ("elf", "elven", "elvish", "elfs", "pointy ears"),
    "Dwarves": ("dwarf", "dwarven", "dwarfs", "dwarvish", "stunties"),
    "Orcs": ("orc", "orcish", "ork", "orks", "greenskins"),
}
_ADJECTIVES = [word for seat, words in _PEOPLES.items() for word in (seat, *words)] + ["Undead"]
_BODIES = ("army", "force", "forces", "troops", "lot", "lads", "host", "units")
_SHIPS = "fleet fleets ship ships boat boats navy transport transports flotilla".split()
_LEADERS = (
    "leader general commander warlord lord boss warboss king queen prince chief chieftain".split()
)
_TOLLS = ("casualties", "losses", "wounds", "damage", "hits", "casualty list")


class _WholeNames(Names):
    """A first word is short for none of them: "Heavy Foot" is not two kinds, nor "Red" riders."""

    def _inexact(self, words: tuple[str, ...], has_marks: bool) -> Match | None:
        match = super()._inexact(words, has_marks)
        return match if match and (words[1:] or match.fit == Fit.MISSPELT) else None


def _codes(noun: str, by_value: Mapping[str, Iterable[str]]) -> Names:
    return Names(noun, {}, codes={c: value for value, codes in by_value.items() for c in codes})


def _phrases(*choices: Iterable[str]) -> list[str]:
    return [" ".join(words).strip() for words in product(*choices)]


_FOR_SALE = {
    "wings": _codes("upgrade", {"Flying": "flying fly flyer flyers flight winged wings".split()}),
    "caster": Names("upgrade", {"Spellcaster": ["spell caster"], "Wizardling": []}),
    "price": _codes(
        "price",
        {str(n): _phrases([str(n)], "pts pt points point gold gp g".split()) for n in range(100)},
    ),
    NUMBER: _codes(
        "number", {"1": ["single"], "2": ["pair", "brace"], "3": ["trio"], "6": ["half a dozen"]}
    ),
}
# Each value, put before a line of figures, tells the grammar what they count.
_TALLIES = _codes(
    "heading",
    {
        "LOSSES": [
            *_phrases(["", "my", "our", "their", "his", *_ADJECTIVES], _TOLLS),
            *_phrases(["figures", "strength", "men", "sp", "what i", "what we"], ["lost"]),
            *_phrases(["figures", "models"], ["removed", "killed", "dead"]),
        ],
        "ROSTER": [
            *_phrases(["", "my", "our", "their", "his"], ["survivors", "roster", "strengths"]),
            *_phrases(["final", "end", "ending", "unit", "remaining"], ["strength", "strengths"]),
        ],
    },
)


def called(seat: str) -> tuple[str, ...]:
    return seat, *_PEOPLES.get(seat, ())


def cues(view: View) -> dict[str, str]:
    """The phrases that have a kingdom or a city in them."""
    rivals = [name for seat in view.seats if seat != view.seat for name in called(seat)]
    own = called(str(view.seat))
    cities = [name for name, at in view.scenario.hex_of.items() if name != at]
    phrases = {
        "own_seat": own,
        "rival": rivals,
        "their_doing": _phrases(rivals, ["will/shall/have? break/broken/end/ended"]),
        "beside": _phrases(["round/around"], cities),
    }
    return {cue: ", ".join(each).lower() for cue, each in phrases.items()}


def own_forces(view: View) -> dict[str, Force]:
    return {force.name: force for force in view.forces_of(view.seat)}


def on_the_map(view: View) -> dict[str, Names]:
    """An "army" is any troops that can be given an order: loose units too."""
    armies = {
        name: [*aliases, f"{name}s", f"{ordinal} army", f"{name} host", f"{name} banner"]
        for (name, aliases), ordinal in zip(ARMY_ALIASES, ORDINAL_WORDS, strict=False)
    }
    kinds, forces = spellings(view.scenario.catalogue), view.forces_of(view.seat)
    for force in forces:
        places = dict.fromkeys([force.at, view.scenario.name(force.at)])
        armies.setdefault(force.name, []).extend(
            [*_phrases(places, _BODIES), *_phrases(_BODIES, ["at", "in"], places), force.title]
        )
        for unit in () if force.army else force.units:
            alike = ", ".join(other.id for other in force.units if other.kind == unit.kind)
            armies.setdefault(unit.id, []).append(unit.title)
            armies.setdefault(alike, []).extend(_phrases(["", "loose"], _described(kinds, unit)))
            armies[force.name] += ["loose units", "loose troops"]
    fleets = {
        fleet.id: [f"fleet {fleet.id}", f"fleet {fleet.id[1:]}", *_SHIPS]
        for fleet in view.fleets_of(view.seat)
    }
    capital = view.scenario.capital(str(view.seat)).name
    rosters = [_by_kind(kinds, force.units) for force in forces if force.army]
    enlisted = {name: aliases for roster in rosters for name, aliases in roster.items()}
    for_sale = _FOR_SALE | {"troop": _names("kind of unit", kinds)}
    return (for_sale if view.stage != "battles" else {}) | {
        "place": _places(tuple(view.scenario.hex_of.items()), capital),
        "army": _names("army", armies),
        "fleet": _names("fleet", fleets),
        "unit": _names("unit", enlisted),
        "numbered": _names("unit", {u.id: [u.title] for f in forces if f.army for u in f.units}),
        "kingdom": _names("kingdom", {seat: called(seat) for seat in view.seats}),
    }


@lru_cache(maxsize=8)
def _places(hexes: tuple[tuple[str, str], ...], capital: str) -> Names:
    """A city and its hex are one place, so "scrap the march on Yew" finds one that ends in C6."""
    cities = {name: (at,) for name, at in hexes if name != at}
    others = {at: () for _, at in hexes if (at,) not in cities.values()}
    return _WholeNames(
        "hex or city", others | cities, codes={"my capital": capital, "our capital": capital}
    )


def own_armies(view: View) -> list[str]:
    if view.stage == "muster":
        return list(FREE_ARMIES)
    return [force.army for force in view.forces_of(view.seat) if force.army]


def in_battle(view: View, battles: Sequence[Battle]) -> dict[str, Names]:
    """A unit is known by its kind only to its own side."""
    parties = [party for battle in battles for party in view.clashes[battle.name].parties]
    own = [unit for party in parties if party.seat == view.seat for unit in party.units]
    fighters: dict[str, Sequence[str]] = {unit.id: () for party in parties for unit in party.units}
    fighters |= _by_kind(spellings(view.scenario.catalogue), own)
    for party in (party for party in parties if party.garrison):
        fighters[", ".join(ids(party.garrison))] = ("garrison", "whole garrison")
    return battle_names(battles, _PEOPLES) | {
        "unit": _names("unit", fighters),
        "leader": _leaders(tuple(str(party.seat) for party in parties)),
        "tally": _TALLIES,
    }


@lru_cache(maxsize=16)
def _leaders(seats: tuple[str, ...]) -> Names:
    whose = {
        US: ["my", "our", "my own", "our own", "my poor"],
        THEM: ["his", "her", "their", "enemy", "opposing", "other", "opponents"],
        **{seat: list(called(seat)) for seat in seats},
    }
    leaders = {
        side: [*_phrases(owners, _LEADERS), *_phrases(_LEADERS, ["of the"], owners)]
        for side, owners in whose.items()
    }
    leaders[BOTH] = _phrases(["both", "both the", "both our"], [f"{word}s" for word in _LEADERS])
    return _codes("leader", leaders)


def _by_kind(kinds: _Kinds, units: Sequence[Unit]) -> dict[str, Sequence[str]]:
    """Each unit, and as "U3, U4" all those of one kind."""
    found: dict[str, Sequence[str]] = {u.id: (*_described(kinds, u), u.title) for u in units}
    for kind, spelt in kinds.items():
        if len(alike := [unit.id for unit in units if unit.troop.sort == kind]) > 1:
            counts = ["all", *(["both", "two"] if len(alike) == 2 else [])]
            links = ["", "my", "the", "of my", "of the", "units of", "lots of"]
            whole = [each for each in spelt if " " in each] or spelt
            found[", ".join(alike)] = _phrases(counts, links, whole)
    return found


def _described(kinds: _Kinds, unit: Unit) -> tuple[str, ...]:
    upgrades = [word for word in unit.kind.split() if word in CASTER_COSTS]
    plain_kind = unit.kind.partition(" (")[0]
    return plain_kind, *kinds[unit.troop.sort], *upgrades, f"unit {unit.id[1:]}"


def _names(noun: str, aliases: Mapping[str, Iterable[str]]) -> Names:
    return _kept(noun, tuple((name, tuple(each)) for name, each in aliases.items()))


@lru_cache(maxsize=64)
def _kept(noun: str, aliases: tuple[tuple[str, tuple[str, ...]], ...]) -> Names:
    return _WholeNames(noun, dict(aliases))

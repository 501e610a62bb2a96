"""The names that mean the same in every formula of one file."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from judge.games.club.formulas.derived import DERIVED, SYNONYMS, Derived, things
from judge.games.club.formulas.formula import ANYBODY, Evaluation, Part
from judge.games.club.formulas.syntax import Unsound
from judge.games.club.values import TEXT, Counter, Thing, Type, key_of
from judge.rules.wording import capitalised, hint


@dataclass
class Glossary:
    counters: Mapping[str, Mapping[str, Counter]]
    """By the kind of thing that has them, and then by key."""
    parts: Collection[str]
    """Those that the file has, such as "armies"."""
    things: Mapping[str, Collection[str]]
    """The names of the places, and those of the sides if the file gives them."""
    words: Collection[str]
    """Kinds, regions, seasons and the like, which need no quotes."""
    computed: Callable[[Counter], Type] = lambda counter: counter.holds
    """Checks a counter's own formula, and gives its type."""
    used: set[tuple[str, str]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._things = {
            kind: {key_of(name): name for name in names} for kind, names in self.things.items()
        }
        self._words = {key_of(word): word for word in self.words}

    def facts_of(self, kind: str) -> list[str]:
        derived = (key for key, each in DERIVED[kind].items() if each.needs in ("", *self.parts))
        return [*self.counters[kind], *derived]

    def constant(self, key: str) -> Part | None:
        for kind, names in self._things.items():
            if key in names:
                return self.thing(kind, names[key])
        return text_part(self._words[key]) if key in self._words else None

    def thing(self, kind: str, name: str) -> Part:
        """Sides that their players name, and armies, can be looked for only in play."""
        if kind not in self._things:
            return Part(Type(kind), lambda working: working.facts.named(kind, name))
        if key_of(name) not in self._things[kind]:
            raise Unsound(f'There is no {kind} called "{name}". {hint(name, self.things[kind])}')
        found = Thing(kind, self._things[kind][key_of(name)])
        return Part(Type(kind), lambda _: found, found.name)

    def of(self, holder: Part, key: str) -> Part:
        """A fact of one thing, or of each in a list."""
        kind = holder.type.base
        key = key if key in self.facts_of(kind) else SYNONYMS.get(key, key)
        if key not in self.facts_of(kind):
            advice = hint(key, self.facts_of(kind))
            raise Unsound(f'{capitalised(str(Type(kind)))} has no "{key}". {advice}')
        self.used.add((kind, key))
        if counter := self.counters[kind].get(key):
            gives = self.computed(counter) if counter.is_computed else counter.holds
            read: Callable[[Evaluation, Thing], Any] = lambda w, thing: w.read(thing, counter)  # noqa: E731
            return _for_each(holder, gives, read)._replace(
                choices=counter.choices, holder=(holder, counter)
            )
        if key == "rank":
            self.computed(self.counters["side"]["score"])
        return _for_each(holder, DERIVED[kind][key].type, _reader(DERIVED[kind][key]))


def text_part(text: str) -> Part:
    return Part(TEXT, lambda _: text, text)


def _reader(derived: Derived) -> Callable[[Evaluation, Thing], Any]:
    def read(working: Evaluation, thing: Thing) -> Any:
        facts = working.facts
        if derived.is_hidden_by_fog and facts.scenario.sight and working.notes is not None:
            working.secrets.add((thing.kind != "place" and facts.owner(thing)) or ANYBODY)
        found = derived.of(facts, thing.name)
        if not derived.type.is_list:
            return found
        listed = things(derived.type.base, found) if derived.type.is_thing else tuple(found)
        facts.spend(len(listed))
        return listed

    return read


def _for_each(holder: Part, gives: Type, read: Callable[[Evaluation, Thing], Any]) -> Part:
    """Nobody has nothing: the gold of an unowned place's owner is 0."""
    find, empty = holder.run, gives.empty
    if not holder.type.is_list:
        return Part(gives, lambda w: read(w, thing) if (thing := find(w)) else empty)

    def run(working: Evaluation) -> tuple[Any, ...]:
        found = [read(working, thing) for thing in find(working)]
        working.facts.spend(len(found))
        found = [item for each in found for item in each] if gives.is_list else found
        return tuple(dict.fromkeys(filter(None, found)) if gives.is_thing else found)

    return Part(Type(gives.base, True), run)

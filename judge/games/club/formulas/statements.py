"""Reads and checks the lines of a `do`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from judge.games.club.formulas import effects as does
from judge.games.club.formulas.checking import Checker
from judge.games.club.formulas.formula import Formula, Part, Scope
from judge.games.club.formulas.functions import ANY_LIST
from judge.games.club.formulas.syntax import LONGEST, Unsound, masked, tidied
from judge.games.club.values import ARMY, FLAG, NUMBER, PLACE, SIDE, TEXT, UNIT, Type, key_of
from judge.rules.wording import listing

MOST_NESTED = 8
"""Conditions, lists, tables and decks, one within another."""


class Form(NamedTuple):
    pattern: str
    english: str
    """For the rule book. A part in square brackets is left out with its argument."""
    takes: tuple[Type, ...] = ()
    needs: str = ""
    """A part of the file."""
    makes: Type | None = None
    """Later effects can name it."""
    is_the_sides: bool = False


# fmt: off
ACTS = {
    "raise_neutral": Form(r"raise (?:an? )?neutral army (?:at|in) (.+)",
                          "a neutral army appears at {0}", (PLACE,), "armies", ARMY),
    "raise": Form(r"raise (?:an? )?army (?:at|in) (.+?)(?: for (.+))?",
                  "raise an army at {0}[ for {1}]", (PLACE, SIDE), "armies", ARMY, True),
    "recruit": Form(r"recruit (.+?)(?: (?:to|into) (.+))?", "recruit {0}[ into {1}]",
                    (TEXT, ARMY), "units", UNIT, True),
    "remove": Form(r"remove (.+)", "remove {0}", (ANY_LIST,)),
    "move": Form(r"move (.+?) to (.+)", "move {0} to {1}", (ARMY, PLACE), "armies"),
    "attack": Form(r"attack (.+)", "attack {0}", (PLACE,), "places", None, True),
    "reinforce": Form(r"reinforce (.+)", "join an ally's battle for {0}", (PLACE,), "places",
                      None, True),
    "challenge": Form(r"challenge (.+)", "fight {0}", (SIDE,), "", None, True),
    "ally": Form(r"ally with (.+)", "offer {0} an alliance", (SIDE,), "", None, True),
    "leave": Form(r"leave (?:the )?alliance", "leave the alliance", (), "", None, True),
    "no battle": Form(r"no battle", "there is no battle"),
    "dice decide": Form(r"(?:the )?dice decides?", "the dice decide it"),
    "X wins": Form(r"(.+) wins(?: the battle)?", "{0} wins with no game", (SIDE,)),
    "fight again": Form(r"fight again", "another game is played for it"),
    "stop": Form(r"stop", "the army stops"),
}
# fmt: on
_SIGNALS = ("no battle", "dice decide", "X wins", "fight again", "stop")
_CHANGES = (
    r"add (?P<value>.+) (?P<sign>to) (?P<target>.+)",
    r"(?:take|subtract) (?P<value>.+) (?P<sign>from) (?P<target>.+)",
    r"set (?P<target>.+?) to(?P<sign>) (?P<value>.+)",
    r"(?:set )?(?P<target>[^=<>]+?) ?(?P<sign>[-+*]?)= ?(?P<value>.+)",
)
_SIGNS = {"to": "+", "from": "-", "": "="}
_IN_BRACES = re.compile(r"(?<!\{)\{([^{}%#][^{}]*)\}(?!\})")

Chance = Callable[[str, str, Scope, int], tuple[does.Effect, set[str]]]
"""Gives the roll on a table or the draw from a deck, and the names that it uses."""


class Statements:
    def __init__(self, checker: Checker, chance: Chance, depth: int = 0) -> None:
        self._checker, self._chance, self._depth = checker, chance, depth

    def line(self, text: str, scope: Scope) -> tuple[does.Effects, Scope]:
        """Its effects, and the scope of those that follow."""
        if len(text) > LONGEST:
            raise Unsound(f"An effect may have {LONGEST:,} characters. Make two of it.")
        if self._depth > MOST_NESTED:
            raise Unsound(f"Conditions, lists and tables may be nested {MOST_NESTED} deep.")
        found = []
        for statement in _statements(tidied(text)):
            effect, scope = self._statement(statement, scope)
            found.append(effect)
        return tuple(found), scope

    def text(self, words: str, scope: Scope) -> does.Text:
        return tuple(
            self._checker.formula(piece, scope, None) if number % 2 else piece
            for number, piece in enumerate(_IN_BRACES.split(words))
            if piece
        )

    def _statement(self, text: str, scope: Scope) -> tuple[does.Effect, Scope]:
        formula = self._checker.formula
        inner = Statements(self._checker, self._chance, self._depth + 1)
        if found := _matched(r"(say|tell):? (.+)", text):
            self._checker.used.update(["side"] * (found[0].lower() == "tell"))
            words = re.sub(r"""^(['"])(.*)\1$""", r"\2", found[1])
            return does.Say(self.text(words, scope), found[0].lower() == "say"), scope
        if found := _matched(r"if (.+?),? then (.+)", text):
            test = formula(found[0], scope, FLAG)
            return does.Provided(test, inner.line(found[1], scope)[0]), scope
        if found := _matched(r"for each (?:of )?(.+?): ?(.+)", text):
            items = formula(found[0], scope, ANY_LIST)
            names, within = with_item(scope, items)
            return does.ForEach(items, names, inner.line(found[1], within)[0]), scope
        if found := _matched(r"let (\w+) ?= ?(.+)", text):
            name, value = key_of(found[0]), formula(found[1], scope, None)
            return does.Let(name, value), scope.plus(None, **{name: value.part.type})
        if found := _matched(r"(roll) on (.+)", text) or _matched(r"(draw) from (.+)", text):
            effect, used = self._chance(found[0].lower(), found[1], scope, self._depth + 1)
            self._checker.used |= used
            return effect, scope
        for name, form in ACTS.items():
            found = _matched(form.pattern, text)
            # A counter may be called "attack".
            if found is not None and not re.match(r"\w+ ?[-+*]?=", text):
                return self._act(name, form, found, scope)
        return self._change(text, scope), scope

    def _act(self, name: str, form: Form, found: list[str], scope: Scope) -> tuple[does.Act, Scope]:
        checker = self._checker
        if form.needs not in ("", *checker.glossary.parts):
            raise Unsound(f"The file has no {form.needs}. Add [{form.needs}], or remove this.")
        if name in _SIGNALS and name not in scope.signals:
            raise Unsound(f'"{name}" means nothing at this moment. Change the rule\'s `when`.')
        given = [
            checker.formula(text, scope, kind) if text else None
            for text, kind in zip(found, form.takes, strict=True)
        ]
        if name == "recruit" and given[0]:
            types = checker.glossary.counters["unit"]["type"].choices
            checker.among(given[0].part, Part(TEXT, str, None, types))
        if name == "remove" and given[0] and given[0].part.type.base not in ("army", "unit"):
            raise Unsound("Only armies and units can be removed.")
        checker.used.update(["side"] * form.is_the_sides)
        if form.makes:
            scope = scope.plus(None, **{form.makes.base: form.makes})
        return does.Act(name, tuple(given)), scope

    def _change(self, text: str, scope: Scope) -> does.Change:
        blotted = masked(text)
        found = next(filter(None, (re.fullmatch(each, blotted, re.I) for each in _CHANGES)), None)
        if found is None:
            examples = listing(['"gold += 5"', '"place.owner = side"', '"say Hello"'], "or")
            raise Unsound(f"It is no effect that I know. Effects look like {examples}.")
        named, sign, value = (text[slice(*found.span(g))] for g in ("target", "sign", "value"))
        target, sign = self._checker.formula(named, scope, None), _SIGNS.get(sign.lower(), sign)
        if target.part.holder is None:
            raise Unsound(f'"{named}" is no counter, so it cannot be changed.')
        holder, counter = target.part.holder
        if counter.is_computed or not counter.is_settable:
            raise Unsound(f'"{counter.label}" is worked out, so it cannot be changed.')
        if sign != "=" and counter.holds != NUMBER:
            raise Unsound(f'"{counter.label}" is {counter.holds}. Give it a new value with =.')
        new = self._checker.formula(value, scope, counter.holds)
        new = Formula(new.source, new.where, new.tree, self._checker.among(new.part, target.part))
        holders = self._checker.as_type(holder, ANY_LIST)
        return does.Change(Formula(named, new.where, target.tree, holders), counter, sign, new)


def with_item(scope: Scope, items: Formula) -> tuple[tuple[str, ...], Scope]:
    """The names of an item of the list, and the scope that has them. `side` stays whose it is."""
    kind = Type(items.part.type.base)
    names = (f"it#{len(scope.subjects)}", "it", "other" if kind == SIDE else kind.base)
    return names, scope.plus(names[0], **dict.fromkeys(names, kind))


def _statements(text: str) -> Iterator[str]:
    """A condition, a list or a saying takes in all that follows it on its line."""
    while text:
        end = masked(text).find(";")
        is_last = end < 0 or re.match(r"(?i)if |for each |(say|tell):? [^'\"]", text)
        yield text if is_last else text[:end].strip()
        text = "" if is_last else text[end + 1 :].strip()


def _matched(pattern: str, text: str) -> list[str] | None:
    found = re.fullmatch(pattern, masked(text), re.IGNORECASE)
    if found is None:
        return None
    return [
        text[slice(*found.span(n + 1))] if each else "" for n, each in enumerate(found.groups())
    ]

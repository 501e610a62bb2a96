"""Checks the names and types in a formula, and makes a function of it."""

import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from judge.games.club.formulas import functions
from judge.games.club.formulas.formula import Evaluation, Failure, Formula, Part, Scope
from judge.games.club.formulas.functions import ANY_LIST, FUNCTIONS, ITS_ITEM
from judge.games.club.formulas.glossary import Glossary, text_part
from judge.games.club.formulas.syntax import Node, Unsound, called, parsed, parts, tidied
from judge.games.club.values import (
    CAMPAIGN,
    FLAG,
    LARGEST,
    NOTHING,
    NUMBER,
    PLACES,
    Number,
    Type,
    key_of,
    spelt_as_in,
    whole_if_it_is,
)
from judge.rules.wording import hint

_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: Fraction(a) / b,
}
_ORDER = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_CONSTANTS = {
    **dict.fromkeys(["yes", "true"], Part(FLAG, lambda _: True)),
    **dict.fromkeys(["no", "false"], Part(FLAG, lambda _: False)),
    **dict.fromkeys(["nobody", "nowhere", "none"], Part(NOTHING, lambda _: None)),
}
_CAMPAIGN = Part(Type("campaign"), lambda _: CAMPAIGN)
_BRANCHING = ("IF", "CHOOSE")
_RANKING = {"HIGHEST": max, "LOWEST": min}
_WITH_WHERE = {
    **dict.fromkeys(["COUNTIF", "COUNTIFS"], "COUNT(places WHERE kind = 'town')"),
    **dict.fromkeys(["SUMIF", "SUMIFS"], "SUM((places WHERE kind = 'town').value)"),
}
FUNCTION_NAMES = (*FUNCTIONS, *_BRANCHING, *_RANKING)


class Checker:
    """`used` gathers those names of the scope that its formulas have used."""

    def __init__(self, glossary: Glossary, where: str = "") -> None:
        self.glossary, self.where = glossary, where
        self.used: set[str] = set()

    def formula(self, text: str, scope: Scope, wanted: Type | None) -> Formula:
        tree = parsed(source := tidied(text))
        part = self._part(tree, scope)
        return Formula(source, self.where, tree, self.as_type(part, wanted) if wanted else part)

    def as_type(self, part: Part, wanted: Type) -> Part:
        have, run = part.type, part.run
        if have == wanted or (wanted == ANY_LIST and have.is_list):
            return part
        if wanted == FLAG and (have.base != "text" or have.is_list):
            return Part(FLAG, lambda working: bool(run(working)))
        if have.base == "flag" and wanted == Type("number", have.is_list):
            count = (lambda flags: tuple(map(int, flags))) if have.is_list else int
            return Part(wanted, lambda working: count(run(working)))
        if wanted.is_list and not have.is_list:
            one = part if wanted == ANY_LIST else self.as_type(part, Type(wanted.base))
            return Part(Type(one.type.base, True), lambda w: _as_list(one.run(w)))
        if have == NOTHING and wanted.is_thing:
            return Part(wanted, run)
        if wanted.is_thing and part.literal is not None and have.base == "text":
            return self.glossary.thing(wanted.base, part.literal)
        if wanted.base == "text" and part.literal is not None:
            return text_part(part.literal)
        cure = " Put SUM( ) or COUNT( ) around it." * (have.is_list and wanted == NUMBER)
        raise Unsound(f"It has {have} where {wanted} is needed.{cure}")

    def among(self, part: Part, known: Part) -> Part:
        """Text that is written out must be one of those that the other can be."""
        if part.literal is None or known.choices is None or part.literal == "":
            return part
        if choice := spelt_as_in(known.choices, part.literal):
            return text_part(choice)
        raise Unsound(f'It can never be "{part.literal}". {hint(part.literal, known.choices)}')

    def _part(self, node: Node, scope: Scope) -> Part:
        part: Part = getattr(self, f"_{node.data}")(node, scope)
        if node.data in ("number", "text"):
            return part
        run, key = part.run, id(node)

        def noting(working: Evaluation) -> Any:
            value = run(working)
            if working.notes is not None:
                working.notes[key] = value
            return value

        return part._replace(run=noting)

    def _typed(self, node: Node, scope: Scope, wanted: Type) -> Callable[[Evaluation], Any]:
        return self.as_type(self._part(node, scope), wanted).run

    def _number(self, node: Node, scope: Scope) -> Part:
        number = whole_if_it_is(Fraction(parts(node)[0]))
        return Part(NUMBER, lambda _: number)

    def _text(self, node: Node, scope: Scope) -> Part:
        return text_part(parts(node)[0][1:-1])

    def _brackets(self, node: Node, scope: Scope) -> Part:
        return self._part(parts(node)[0], scope)

    def _dice(self, node: Node, scope: Scope) -> Part:
        _require_dice(scope)
        count, faces = (int(each or 1) for each in parts(node)[0].lower().split("d"))
        if not (1 <= count <= functions.MOST_DICE and 2 <= faces <= functions.MOST_FACES):
            raise Unsound(f"Roll from 1 to {functions.MOST_DICE} dice, of two faces or more.")
        return Part(NUMBER, lambda working: functions.throw(working, count, faces))

    def _name(self, node: Node, scope: Scope) -> Part:
        return self.name(key_of(parts(node)[0]), scope)

    def name(self, key: str, scope: Scope) -> Part:
        if key in scope.names:
            self.used.add(key)
            return Part(scope.names[key], lambda w: w.names[key], None, scope.choices.get(key))
        if key in ("own_neighbours", "own_neighbors") and {"side", "place"} <= set(scope.names):
            return self._own_neighbours(scope)
        key = "neighbours" if key == "neighbors" else key
        kinds = {subject: scope.names[subject].base for subject in scope.subjects}
        for subject, kind in kinds.items():
            if kind in self.glossary.counters and key in self.glossary.facts_of(kind):
                return self.glossary.of(self.name(subject, scope), key)
        if key in self.glossary.facts_of("campaign"):
            return self.glossary.of(_CAMPAIGN, key)
        if found := _CONSTANTS.get(key) or self.glossary.constant(key):
            return found
        raise Unsound(f'I do not know "{key}" here. {self._advice(key, scope)}')

    def _advice(self, key: str, scope: Scope) -> str:
        for kind in ("side", "place", "army", "unit"):
            if key in self.glossary.counters[kind] or key in self.glossary.facts_of(kind):
                return f"It belongs to {Type(kind)}, so say whose it is, with a dot."
        kinds = [scope.names[subject].base for subject in scope.subjects]
        known = [k for kind in (*kinds, "campaign") for k in self._facts(kind)]
        advice = hint(key, [*(name for name in scope.names if "#" not in name), *known])
        return advice if advice.startswith("Did") else "If it is a counter, list it in [counters]."

    def _facts(self, kind: str) -> list[str]:
        return self.glossary.facts_of(kind) if kind in self.glossary.counters else []

    def _own_neighbours(self, scope: Scope) -> Part:
        side, owner = self.name("side", scope).run, self.glossary.counters["place"]["owner"]
        around = self.glossary.of(self.name("place", scope), "neighbours").run
        return Part(
            PLACES, lambda w: tuple(p for p in around(w) if side(w) and w.read(p, owner) == side(w))
        )

    def _of(self, node: Node, scope: Scope) -> Part:
        holder, key = self._part(parts(node)[0], scope), key_of(parts(node)[1])
        if holder.literal is not None and not holder.type.is_thing:
            named = self.glossary.constant(key_of(holder.literal))
            kind = "army" if "armies" in self.glossary.parts else "place"
            is_known = named and named.type.is_thing
            holder = named if named and is_known else self.glossary.thing(kind, holder.literal)
        if not holder.type.is_thing:
            raise Unsound(f'Before ".{key}" there is {holder.type}, which has no counters.')
        return self.glossary.of(holder, key)

    def _percent(self, node: Node, scope: Scope) -> Part:
        number = self._typed(parts(node)[0], scope, NUMBER)
        return Part(NUMBER, lambda working: _checked(Fraction(number(working), 100)))

    def _signed(self, node: Node, scope: Scope) -> Part:
        sign, number = int(f"{parts(node)[0]}1"), self._typed(parts(node)[1], scope, NUMBER)
        return Part(NUMBER, lambda working: sign * number(working))

    def _arithmetic(self, node: Node, scope: Scope) -> Part:
        left, sign, right = parts(node)
        a, b = self._typed(left, scope, NUMBER), self._typed(right, scope, NUMBER)
        if sign == "/" and right.data == "number" and not Fraction(parts(right)[0]):
            raise Unsound("It divides by zero.")
        apply = _ARITHMETIC[sign]
        return Part(NUMBER, lambda working: _checked(apply(a(working), b(working))))

    def _not(self, node: Node, scope: Scope) -> Part:
        flag = self._typed(parts(node)[0], scope, FLAG)
        return Part(FLAG, lambda working: not flag(working))

    def _and(self, node: Node, scope: Scope) -> Part:
        a, b = (self._typed(each, scope, FLAG) for each in parts(node))
        return Part(FLAG, lambda working: a(working) and b(working))

    def _or(self, node: Node, scope: Scope) -> Part:
        a, b = (self._typed(each, scope, FLAG) for each in parts(node))
        return Part(FLAG, lambda working: a(working) or b(working))

    def _compare(self, node: Node, scope: Scope) -> Part:
        left, relation, right = parts(node)
        if relation in _ORDER:
            a, b = self._typed(left, scope, NUMBER), self._typed(right, scope, NUMBER)
            holds = _ORDER[relation]
            return Part(FLAG, lambda working: holds(a(working), b(working)))
        one, other = self._alike([self._part(left, scope), self._part(right, scope)])
        if one.type.is_list:
            raise Unsound(f'It compares {one.type}. Use "in" or COUNT( ).')
        is_equal = relation in ("=", "==")
        return Part(FLAG, lambda w: (_plain(one.run(w)) == _plain(other.run(w))) == is_equal)

    def _among(self, node: Node, scope: Scope) -> Part:
        left, right = parts(node)
        one = self._part(left, scope)
        if right.data == "list":
            one, *others = self._alike([one, *(self._part(each, scope) for each in parts(right))])
            return Part(FLAG, lambda w: _plain(one.run(w)) in [_plain(o.run(w)) for o in others])
        items = self.as_type(self._part(right, scope), ANY_LIST)
        item = self.as_type(self.among(one, items), Type(items.type.base)).run
        return Part(FLAG, lambda working: _plain(item(working)) in map(_plain, items.run(working)))

    def _alike(self, some: Sequence[Part]) -> list[Part]:
        """All as the type of the one that has least choice about it."""

        def firmness(part: Part) -> tuple[bool, ...]:
            kind = part.type
            return kind.is_list, kind != NOTHING, part.literal is None, kind.is_thing, kind != FLAG

        model = max(some, key=firmness)
        return [self.as_type(self.among(part, model), model.type) for part in some]

    def _list(self, node: Node, scope: Scope) -> Part:
        found = [self._part(each, scope) for each in parts(node)]
        named = [self.glossary.constant(key_of(each.literal or "")) or each for each in found]
        items = self._alike(named)
        lists = [self.as_type(item, ANY_LIST).run for item in items]
        kind = Type(items[0].type.base, True)
        return Part(kind, lambda working: tuple(item for run in lists for item in run(working)))

    def _where(self, node: Node, scope: Scope) -> Part:
        items, test = self._over_items(parts(node)[0], parts(node)[1], scope, FLAG)
        return Part(items.type, lambda w: tuple(item for item in items.run(w) if test(w, item)))

    def _over_items(
        self, listed: Node, each: Node, scope: Scope, wanted: Type
    ) -> tuple[Part, Callable[[Evaluation, Any], Any]]:
        """A list, and a formula for one of its items, which is `it` there."""
        items = self.as_type(self._part(listed, scope), ANY_LIST)
        name, kind = f"it#{len(scope.subjects)}", Type(items.type.base)
        run = self._typed(each, scope.plus(name, **{name: kind, "it": kind}), wanted)

        def for_item(working: Evaluation, item: Any) -> Any:
            working.facts.spend(1)
            names, outer = working.names, working.names.get("it")
            names[name] = names["it"] = item
            value, names["it"] = run(working), outer
            return value

        return items, for_item

    def _call(self, node: Node, scope: Scope) -> Part:
        name, arguments = called(node)
        if name in _BRANCHING:
            return self._branches(name, arguments, scope)
        if name in _RANKING:
            if len(arguments) != 2:
                raise Unsound(f"Write it like {name}(places, value).")
            items, measure = self._over_items(arguments[0], arguments[1], scope, NUMBER)
            best = _RANKING[name]
            return Part(
                Type(items.type.base),
                lambda w: best(items.run(w), key=lambda item: measure(w, item), default=None),
            )
        if name in _WITH_WHERE:
            raise Unsound(f"In place of {name}, write it like {_WITH_WHERE[name]}.")
        if name not in FUNCTIONS:
            raise Unsound(f"There is no function {name}. {hint(name, FUNCTION_NAMES)}")
        return self._plain_call(FUNCTIONS[name], arguments, scope)

    def _plain_call(self, function: functions.Function, nodes: list[Node], scope: Scope) -> Part:
        takes = function.takes + function.takes[-1:] * len(nodes) * function.repeats
        if not (function.fewest or len(function.takes)) <= len(nodes) <= len(takes):
            raise Unsound(f"Write it like {function.example}.")
        if function.rolls:
            _require_dice(scope)
        given = [self.as_type(self._part(n, scope), t) for n, t in zip(nodes, takes, strict=False)]
        gives = Type(given[0].type.base) if function.gives == ITS_ITEM else function.gives

        def run(working: Evaluation) -> Any:
            value = function.run(working, *[each.run(working) for each in given])
            working.facts.spend(len(value) if gives.is_list else 1)
            return gives.empty if value is None else _checked(value) if gives == NUMBER else value

        return Part(gives, run)

    def _branches(self, name: str, nodes: list[Node], scope: Scope) -> Part:
        if len(nodes) < 2 or (name == "IF" and len(nodes) > 3):
            raise Unsound("Write it like IF(turn > 3, 1000, 500), or CHOOSE(turn, 500, 750, 1000).")
        chooser = self._typed(nodes[0], scope, FLAG if name == "IF" else NUMBER)
        options = self._alike([self._part(each, scope) for each in nodes[1:]])
        empty = options[0].type.empty

        def run(working: Evaluation) -> Any:
            index = int(not chooser(working)) if name == "IF" else int(chooser(working)) - 1
            if name == "CHOOSE" and not 0 <= index < len(options):
                raise Failure(f"has no choice number {index + 1} in its CHOOSE")
            return options[index].run(working) if index < len(options) else empty

        return Part(options[0].type, run)


def _require_dice(scope: Scope) -> None:
    if not scope.has_dice:
        raise Unsound("It must give the same each time, so it cannot roll dice. Roll in a rule.")


def _checked(number: Number) -> Number:
    if not -LARGEST <= number <= LARGEST:
        raise Failure("gives a number that is too large")
    if number.denominator > LARGEST:
        return Fraction(number).limit_denominator(LARGEST)
    return whole_if_it_is(number)


def _as_list(item: Any) -> tuple[Any, ...]:
    return () if item is None else (item,)


def _plain(value: Any) -> Any:
    return value.casefold() if isinstance(value, str) else value

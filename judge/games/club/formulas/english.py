"""A formula in plain words, for the rule book and for a result's arithmetic."""

from collections.abc import Sequence

from judge.games.club.formulas.syntax import Node, called, parsed, parts
from judge.games.club.formulas.working import SIGNS
from judge.games.club.values import number_in, shown
from judge.rules.wording import listing

_NAMES = {
    **{name: f"the {name}" for name in "side place army unit winner loser enemy".split()},
    **{name: f"the {name}" for name in "attacker defender target amount choice stake".split()},
    **{name: f"the {name}" for name in "result turn year season route step game".split()},
    **{name: f"its {name}" for name in "places armies units allies rivals vassals".split()},
    **{name: f"its {name}" for name in "home overlord realm supports".split()},
    "sides": "the sides",
    "kind": "its kind",
    "besieged": "the turns of the siege",
    "frontier": "the places that border its land or an ally's",
    "regions": "the regions that it holds whole",
    "own_neighbours": "its places next to this one",
    "neighbours": "the places next to it",
    "fighters": "the sides in the battle",
    "beaten": "the sides that it has beaten",
    "attacking": "it attacks",
    "defending": "it defends",
    "won": "it won",
    "lost": "it lost",
    "drew": "it drew",
    "origin": "the place that it leaves",
}
_STATES = {
    **{name: f"is {name}" for name in ("supplied", "absent", "out")},
    **{name: f"has {name}" for name in ("moved", "fought", "retreated")},
    "forced": "has force marched",
}
_RELATIONS = {
    **dict.fromkeys(["=", "=="], ("is", "is not")),
    **dict.fromkeys(["<>", "!="], ("is not", "is")),
    "<": ("is less than", "is at least"),
    ">": ("is more than", "is at most"),
    "<=": ("is at most", "is more than"),
    ">=": ("is at least", "is less than"),
}
_CALLS = {
    "COUNT": "the number of {0}",
    "AVERAGE": "the average of {all}",
    "MIN": "the least of {all}",
    "MAX": "the greatest of {all}",
    "SUM": "the total of {all}",
    "ROUND": "({0}, rounded)",
    "ROUNDDOWN": "({0}, rounded down)",
    "INT": "({0}, rounded down)",
    "FLOOR": "({0}, rounded down)",
    "ROUNDUP": "({0}, rounded up)",
    "CEILING": "({0}, rounded up)",
    "ABS": "({0}, without its sign)",
    "SQRT": "the square root of {0}",
    "MOD": "the remainder of {0} ÷ {1}",
    "AND": "{all}",
    "FIRST": "the first of {0}",
    "RANDOM": "one at random of {0}",
    "DICE": "{0} dice of {1} faces",
    "DISTANCE": "the steps from {0} to {1}",
    "NEAREST": "the nearest to {1} of {0}",
    "HIGHEST": "whichever of {0} has the most {1}",
    "LOWEST": "whichever of {0} has the least {1}",
}


def in_english(source: str) -> str:
    """A source that starts with "?" is the reason for a figure."""
    return f"as {_words(parsed(source[1:]))}" if source[:1] == "?" else _words(parsed(source))


def working_in_english(working: Sequence[Sequence[str]]) -> str:
    return "".join(f"{text} ({in_english(source)})" if source else text for text, source in working)


def _words(node: Node) -> str:
    first, *rest = parts(node)
    match node.data:
        case "number":
            return shown(number) if isinstance(number := number_in(first), int) else str(first)
        case "dice" | "text":
            return str(first).lower() if node.data == "dice" else str(first[1:-1]) or "none"
        case "name" if first.lower() in _STATES:
            return f"it {_STATES[first.lower()]}"
        case "name":
            return _NAMES.get(first.lower(), str(first).replace("_", " "))
        case "of":
            holder, fact = _words(first), rest[0].replace("_", " ")
            if fact in _STATES:
                return f"{holder} {_STATES[fact]}"
            fact = "place" if fact == "at" else fact
            return f"its {fact}" if holder == "it" else f"the {fact} of {holder}"
        case "call":
            return _call(*called(node))
        case "where" if tag := _as_a_tag(rest[0]):
            return f"{_words(first)} {tag}"
        case "not":
            return _denied(first)
        case "list":
            return listing(map(_words, parts(node)), "or")
    return _joined(node)


def _as_a_tag(test: Node) -> str | None:
    """For a test that is only a name, with or without `not`."""
    is_denied = test.data == "not"
    node = parts(test)[0] if is_denied else test
    if node.data != "name" or (name := parts(node)[0].lower()) in _NAMES:
        return None
    if name in _STATES:
        verb, _, state = _STATES[name].partition(" ")
        return f"that {'are' if verb == 'is' else 'have'} {'not ' * is_denied}{state}"
    return f'{"not " * is_denied}marked "{_words(node)}"'


def _joined(node: Node) -> str:
    some = [_words(each) if not isinstance(each, str) else each for each in parts(node)]
    if node.data in ("arithmetic", "compare"):
        sign = _RELATIONS[some[1]][0] if node.data == "compare" else SIGNS.get(some[1], some[1])
        return f"{some[0]} {sign} {some[2]}"
    forms = {"brackets": "({})", "percent": "{}%", "signed": "{}{}", "among": "{} is one of {}"}
    return forms.get(str(node.data), f"{{}} {node.data} {{}}").format(*some)


def _denied(node: Node) -> str:
    if node.data == "brackets":
        return _denied(parts(node)[0])
    if node.data == "compare":
        left, relation, right = parts(node)
        return f"{_words(left)} {_RELATIONS[relation][1]} {_words(right)}"
    if node.data == "among":
        return " is none of ".join(map(_words, parts(node)))
    if node.data == "not":
        return _words(parts(node)[0])
    words = _words(node)
    if node.data == "name" and words.startswith(("it is ", "it has ")):
        return " ".join([*words.split()[:2], "not", *words.split()[2:]])
    return f"not {words}" if " " not in words else f"it is not so that {words}"


def _call(name: str, arguments: list[Node]) -> str:
    some = [_words(each) for each in arguments]
    if name == "IF":
        return f"({some[1]} if {some[0]}{''.join(f', or else {each}' for each in some[2:])})"
    if name == "CHOOSE":
        return f"({', '.join(f'{each} if {some[0]} is {n}' for n, each in enumerate(some[1:], 1))})"
    if name == "LOOKUP":
        bands = (f"{b} from {a}" for a, b in zip(some[1::2], some[2::2], strict=False))
        return f"(by {some[0]}: {', '.join(bands)})"
    if name == "NEAR":
        return f"the places within {(*some, '1')[1]} of {some[0]}"
    if name == "SUM" and len(some) == 1 and arguments[0].data == "of":
        return f"the total {some[0].removeprefix('the ')}"
    is_rounding = name in ("ROUND", "ROUNDDOWN", "ROUNDUP", "FLOOR", "CEILING")
    if is_rounding and some[1:] not in ([], ["0"]):
        step = f"a multiple of {some[1]}" if name[0] != "R" else f"{some[1]} decimal places"
        return f"{_CALLS[name].format(*some)[:-1]} to {step})"
    return _CALLS[name].format(*some, all=listing(some)) if name in _CALLS else listing(some, "or")

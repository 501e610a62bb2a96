"""Formulas and effects, as parts of a sentence."""

import re
from collections.abc import Iterator, Mapping

from judge.games.club.formulas import effects as does
from judge.games.club.formulas.english import in_english
from judge.games.club.formulas.formula import Formula
from judge.games.club.formulas.statements import ACTS
from judge.games.club.values import FLAG, Counter, Stored, shown


def said(formula: Formula) -> str:
    return in_english(formula.source)


def provided(formula: Formula | None, form: str) -> str:
    """The sentence with the formula in it, if there is one."""
    return form.format(said(formula)) if formula else ""


def text(words: does.Text) -> str:
    return "".join(part if isinstance(part, str) else f"[{said(part)}]" for part in words)


def done(effects: does.Effects) -> str:
    return "; ".join(map(_effect, effects)) or "nothing happens"


def _effect(effect: does.Effect) -> str:
    match effect:
        case does.Change(target, counter, sign, value):
            name, amount = said(target), said(value)
            if counter.holds == FLAG and amount in ("yes", "true", "no", "false"):
                return f"{name} becomes {'yes' if amount in ('yes', 'true') else 'no'}"
            forms = {"+": "add {1} to {0}", "-": "take {1} from {0}", "*": "multiply {0} by {1}"}
            return forms.get(sign, "{0} becomes {1}").format(name, amount)
        case does.Let(name, value):
            return f'call {said(value)} "{name.replace("_", " ")}"'
        case does.Provided(condition, effects):
            return f"if {said(condition)}, {_nested(effects)}"
        case does.ForEach(items, _, effects):
            return f"for each of {said(items)}, {_nested(effects)}"
        case does.Say(words, is_to_all):
            return f'{"all are" if is_to_all else "the side is"} told "{text(words)}"'
        case does.RollOn(table, roll, _):
            return f"roll {said(roll)} on the table {table}"
        case does.Draw(deck, _, is_kept):
            return f"draw a card from {deck}{', and keep it in secret' * is_kept}"
    form, given = ACTS[effect.name].english, [each and said(each) for each in effect.arguments]
    return re.sub(r"\[(.*)\]", r"\1" if all(given) else "", form).format(*given)


def _nested(effects: does.Effects) -> str:
    return f"({done(effects)})" if effects[1:] else done(effects)


def chances(effects: does.Effects) -> Iterator[does.RollOn | does.Draw]:
    """Each table and deck that they use, however deep it lies."""
    for effect in effects:
        if isinstance(effect, does.Provided | does.ForEach):
            yield from chances(effect.effects)
        elif isinstance(effect, does.RollOn | does.Draw):
            yield effect


def figures(values: Mapping[str, Stored], counters: Mapping[str, Counter], *left_out: str) -> str:
    """Those of an entry's values that all may know."""
    public = (
        (counters[k], v)
        for k, v in values.items()
        if k not in left_out and counters[k].seen_by == "all"
    )
    told = (
        (c.label.replace("_", " "), shown(c.loaded(value)))
        for c, value in public
        if value not in (None, False, "") or (value == 0 and value is not False)
    )
    return ", ".join(label if value == "yes" else f"{label} {value}" for label, value in told)


def sentence(words: str) -> str:
    return words and f"{words[:1].upper()}{words[1:]}{'.' * (words[-1] not in '.!?')}"

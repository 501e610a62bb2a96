"""Reads [rules]."""

from collections.abc import Collection

from judge.games.club.file import moments
from judge.games.club.file.logic import Logic
from judge.games.club.file.moments import BattleScopes
from judge.games.club.file.section import Section
from judge.games.club.formulas.functions import ANY_LIST
from judge.games.club.formulas.statements import with_item
from judge.games.club.scenario import Rule
from judge.games.club.values import FLAG

MOST_RULES = 200


def read_rules(
    top: Section, logic: Logic, scopes: BattleScopes, parts: Collection[str]
) -> tuple[Rule, ...]:
    others = (when for when, part in moments.OF_THINGS.items() if part in ("", *parts))
    whens = (*moments.OF_THE_TURN, "before battle", *moments.AFTER_A_BATTLE, *others)
    entries = top.entries("rules", "a rule", "do", MOST_RULES)
    found = (_rule(name, entry, logic, scopes, whens) for name, entry in entries.items())
    return tuple(filter(None, found))


def _rule(
    name: str, entry: Section, logic: Logic, scopes: BattleScopes, whens: tuple[str, ...]
) -> Rule | None:
    when = moments.SYNONYMS.get(entry.line("when").lower()) or entry.choice("when", whens, "")
    is_secret, about = entry.flag("secret"), entry.text("about")
    if not entry.has("when"):
        entry.fault("", 'it does not say when it applies. Add one such as when = "turn ends".')
    if not entry.has("do"):
        entry.fault("", 'it does nothing. Add an effect, such as do = "say Hello".')
    scope, logic.used = scopes.of_moment(when), set()
    each = logic.formula(entry, "each", scope, ANY_LIST) if when else None
    if not when or (entry.has("each") and each is None):
        entry.ignore_the_rest()
        return None
    is_each_sides_list = "side" in logic.used
    item_names, scope = with_item(scope, each) if each else ((), scope)
    condition, effects = logic.formula(entry, "if", scope, FLAG), logic.effects(entry, scope)
    if when in moments.OF_THE_TURN:
        is_for_each_side = is_each_sides_list if each else "side" in logic.used
    else:
        is_for_each_side = when in ("win", "draw", "defeat") or bool(logic.used & scopes.each_sides)
    return Rule(
        name, when, each, item_names, condition, effects, is_for_each_side, is_secret, about
    )

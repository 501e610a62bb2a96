"""The shapes of Alto Peru's orders, for letters in plain English."""

from msgspec.structs import replace

from judge.games.alto_peru.battles import TABLE
from judge.games.alto_peru.phrasebook import words
from judge.games.alto_peru.phrasebook.losses import Reports
from judge.games.alto_peru.view import View
from judge.rules.battles.battle import Battle
from judge.rules.orders import Illegal
from judge.rules.prose.battles import THEM, US, battle_names, battle_shapes
from judge.rules.prose.shapes import NUMBER, Match, Phrasebook, Shape, Slot
from judge.rules.reading.names import Names
from judge.rules.reading.numbers import ORDINAL_WORDS

_SECOND_CHOICES = {
    **dict.fromkeys(["force", "make an enemy token uncontrolled"], "FORCE"),
    **dict.fromkeys(["seize", "steal"], "SEIZE"),
}
_DEEDS = Names("action", {}, codes=_SECOND_CHOICES)
_FIGURES = Names("number", {}, codes=words.FIGURES)
_ANY_ACTION = "token one action if_won from off odds"


def phrasebook(view: View) -> Phrasebook:
    assert view.seat is not None
    (battle,) = TABLE.battles(replace(view, stage="battle"))
    is_due = view.seat == view.winner
    nicknames = words.NICKNAMES | {
        view.seat: [*words.NICKNAMES.get(view.seat, ()), "myself", "ourselves"]
    }
    names = battle_names([battle], nicknames) | {"battle": _battle_names(battle), "deed": _DEEDS}
    said = words.POLITICS
    shapes = [*_actions(view, view.seat, is_due and view.stage == "action"), *_proclamations(view)]
    if view.stage == "battle":
        names[NUMBER], said = _FIGURES, said | words.REPORTS
        shapes += [*battle_shapes([battle], view.seat), *Reports(view, battle, view.seat).shapes()]
    elif view.is_asked_to_proclaim(view.seat):
        said = said | words.ANSWERS
        shapes += _answers()
    # So little else is said to the judge that any of the game's verbs is worth asking about.
    is_awaited = view.stage == "battle" or is_due
    return Phrasebook(names, shapes, said, ("battle",), is_reporting=is_awaited)


def _battle_names(battle: Battle) -> Names:
    """A bare number is never the battle's, since "we lost 2" counts elements."""
    numerals = (battle.name, *battle.aliases)
    ordinals = (*ORDINAL_WORDS[int(battle.name) - 1 :][:1], *battle.aliases[-1:])
    codes = [
        spelling
        for noun in ("battle", "game")
        for spelling in (*(f"{noun} {n}" for n in numerals), *(f"{n} {noun}" for n in ordinals))
    ]
    return Names("battle", {}, codes=dict.fromkeys(codes, battle.name))


def _actions(view: View, seat: str, is_due: bool) -> list[Shape]:
    own = Slot("own", "side", "_ for to action", (US, seat), "optional")
    after = "of from off against on token one take pick pinch force seize turn"
    enemy = Slot("enemy", "side", after, (THEM, view.scenario.enemy(seat)), many=f"_ {after}")
    both, either = (own, enemy), (own, replace(enemy, unsaid="optional"))
    taking, keeping = f"{_ANY_ACTION} take pick available", f"{_ANY_ACTION} for_keeps"
    second = Slot("second", "deed")
    choosing = f"fallback available free take {taking} , of to for"

    def unclear(_: Match) -> None:
        raise Illegal(
            "TAKE is for an uncontrolled token. For one of the enemy's, send ACTION SEIZE to make "
            "it yours, or ACTION FORCE to make it uncontrolled."
        )

    # A verb that marks the enemy is allowed in each of his shapes, unless it is ruled out.
    shapes = [
        Shape("ACTION TAKE", (own,), "free take|pick", taking),
        Shape(_take_or_else, (*either, second), "take|free fallback", choosing, in_turn=True),
        Shape("ACTION FORCE", either, "force", _ANY_ACTION, unless="take seize troops"),
        Shape("ACTION FORCE", both, "force|turn free", _ANY_ACTION, unless="seize"),
        Shape("ACTION SEIZE", either, "seize", keeping, unless="take force"),
        Shape("ACTION SEIZE", both, "pinch", keeping, unless="force"),
        Shape("ACTION SEIZE", both, "take|pick for_keeps", _ANY_ACTION, unless="force"),
        Shape(unclear, both, "take", _ANY_ACTION),
        Shape("ACTION NONE", (own,), "idle", "action if_won yet"),
        Shape(unclear, (own,), "token", "one action pick"),
        Shape(lambda _: None, (), "idiom"),
    ]
    if is_due:
        shapes += [
            Shape(_free_token, (own,), "free", taking),
            Shape("ACTION TAKE", (own,), "take", taking),
            Shape("ACTION NONE", (own,), "pass", "action"),
        ]
    else:
        shapes.append(Shape("ACTION TAKE", (own,), "take if_won", taking))
    return shapes


def _take_or_else(match: Match) -> str | None:
    if "fallback" not in (labels := [step.label for step in match.steps]):
        return None
    first, then = set(labels[: labels.index("fallback")]), labels[labels.index("fallback") :]
    if first & {"enemy", "second"} or not first & {"take", "free"} or {"take", "free"} & set(then):
        return None
    return f"ACTION TAKE ELSE {match['second']}" if then.count("second") == 1 else None


def _free_token(match: Match) -> str | None:
    """Without a token, "I am free" is no order."""
    return "ACTION TAKE" if match.cues & {"token", "one"} else None


def _proclamations(view: View) -> list[Shape]:
    own = Slot("own", "side", "_ for", (US, view.seat or US), "optional")
    slots = (own, Slot("capital", NUMBER, "_ of in on to with"))
    flourish, measure = "action if_won cause", "capital least above only action if_won"

    def conditional(match: Match) -> str | None:
        if match.has("above") and match.has("least"):
            return None
        return f"PROCLAIM IF {int(match['capital']) + match.has('above')}"

    shapes = [
        Shape("PROCLAIM", (own,), "proclaim", flourish),
        Shape("NO PROCLAMATION", (own,), "refrain", "yet if_won"),
        Shape(conditional, slots, "proclaim if", measure),
        Shape(conditional, slots, "proclaim least|above", measure),
        Shape(conditional, (own, Slot("capital", NUMBER, "in on")), "proclaim capital", measure),
        Shape("PROCLAIM IF {capital}", slots, "proclaim unless_below", "if_won"),
        Shape(conditional, slots, "refrain unless", measure),
    ]
    return [replace(shape, unless="sign") for shape in shapes]


def _answers() -> list[Shape]:
    """To "Will you proclaim?"."""
    own = Slot("own", "side", "_ for", (US,), "optional")
    return [
        Shape("PROCLAIM", (own,), "assent", "proclaim cause"),
        Shape("NO PROCLAMATION", (own,), "demur", "refrain yet"),
    ]

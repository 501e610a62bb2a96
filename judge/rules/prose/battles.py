"""The shapes of a battle's result and of requests about it, which are the same in every game."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from judge.rules.battles.battle import Battle
from judge.rules.battles.lines import battle_vocabulary
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot
from judge.rules.reading.names import Names

US, THEM = "us", "them"

_PRONOUNS = {
    **dict.fromkeys(["i", "we", "me", "us", "my", "our", "mine", "ours"], US),
    **dict.fromkeys(["he", "they", "him", "them", "his", "their", "theirs", "she", "her"], THEM),
    **dict.fromkeys(["opponent", "my opponent", "enemy", "other side"], THEM),
}
_REQUESTS = {"concede": "CONCEDE", "dice": "DICE", "postpone": "POSTPONE"}
TELLING = "story battle"
"""The cues that any report may have."""


def battle_names(
    battles: Sequence[Battle], aliases: Mapping[str, Iterable[str]] | None = None
) -> dict[str, Names]:
    """The kinds "battle" and "side". A side's value may be "us" or "them": see `side_in`."""
    sides = {
        side.name: (*side.aliases, *(aliases or {}).get(side.name, ()))
        for battle in battles
        for side in battle.sides
    }
    names = battle_vocabulary(battles)["BATTLE_NAME"]
    return {"battle": names, "side": Names("side", sides, codes=_PRONOUNS if battles else {})}


def battle_slot(battles: Sequence[Battle]) -> Slot:
    return Slot("battle", "battle", "_ in for of to on", [b.name for b in battles], "implied")


def side_in(battle: Battle, seat: str, named: str) -> str | None:
    """The name of the side that a slot's value means, if it is one of this battle's."""
    for side in battle.sides:
        if named in (side.name, US if seat in side.seats else None if battle.others else THEM):
            return side.name
    return None


def battle_shapes(battles: Sequence[Battle], seat: str, *, has_figures: bool = True) -> list[Shape]:
    """`battles` are the seat's own. If a report has no figures, a score in it is passed over."""
    by_name, where = {battle.name: battle for battle in battles}, battle_slot(battles)

    def result(has_won: bool, match: Match) -> str | None:
        battle = by_name[match["battle"]]
        named = [side_in(battle, seat, match.values.get("first") or US)]
        named += [side_in(battle, seat, match["other"])] if match.values.get("other") else []
        if None in named or len(set(named)) < len(named):
            return None
        winners = named[1:] or [side.name for side in battle.sides if side.name != named[0]]
        if winners[1:] and not has_won:
            return None
        return f"BATTLE {battle.name} WINNER {named[0] if has_won else winners[0]}"

    def drawn(match: Match) -> str | None:
        battle = by_name[match["battle"]]
        is_anothers = battle.is_casual and not all(
            side_in(battle, seat, s) for s in match["other"] or ()
        )
        return None if is_anothers else f"BATTLE {battle.name} DRAW"

    won, lost = partial(result, True), partial(result, False)
    first = Slot("first", "side", unsaid="optional", leads=True)
    other = Slot("other", "side", "against", unsaid="optional")
    sides = replace(other, after="_ against with for met", many="_ , and against with")
    won_at, lost_at = (replace(where, after=f"{where.after} {cue}") for cue in ("won", "lost"))
    shapes = [
        Shape(won, (won_at, replace(first, after="_ to for by"), other), "won", TELLING),
        Shape(won, (where, Slot("first", "side", "_ winner story", leads=True)), "winner", TELLING),
        Shape(won, (where, first, Slot("other", "side", "beat")), "beat", TELLING),
        Shape(
            lost,
            (lost_at, replace(first, after="_ for"), replace(other, after="to by against")),
            "lost",
            TELLING,
        ),
        Shape(drawn, (where, sides), "drew", TELLING),
    ]
    if battles[1:]:
        shapes += [
            Shape(write, (where, first), f"{cue} both", TELLING, "battle")
            for write, cue in ((won, "won"), (lost, "lost"))
        ]
    # In "Played Wales and lost", it is not Wales that lost.
    for shape in shapes[0], shapes[3]:
        place, doer, foe = shape.slots
        met = replace(foe, after=f"{foe.after} met"), replace(doer, after=f"{doer.after} and ,")
        shapes[shapes.index(shape)] = replace(shape, unless="met")
        shapes.append(replace(shape, slots=(place, *met), needs=f"met {shape.needs}"))
    if not has_figures:
        score = Slot("score", NUMBER, unsaid="optional", many="to , against")
        shapes = [
            replace(shape, slots=(*shape.slots, replace(score, after=f"_ by {shape.needs}")))
            for shape in shapes
        ]
    parties = (
        where,
        Slot("who", "side", unsaid="optional"),
        replace(other, after="to with against"),
    )
    for cue, word in {**_REQUESTS, "agree": "AGREE", "dispute": "DISPUTE"}.items():
        allows = f"battle want both send {'story' * (cue == 'agree')}"
        shapes.append(Shape(partial(_request, by_name, seat, word), parties, cue, allows, "battle"))
    return shapes if battles else []


def _request(battles: Mapping[str, Battle], seat: str, word: str, match: Match) -> str | None:
    battle = battles[match["battle"]]
    is_own = side_in(battle, seat, match["who"] or US) == side_in(battle, seat, US)
    foes = [side.name for side in battle.opponents(seat)]
    is_in_it = match["other"] in (None, THEM) or side_in(battle, seat, match["other"]) in foes
    return f"BATTLE {battle.name} {word}" if is_own and is_in_it else None

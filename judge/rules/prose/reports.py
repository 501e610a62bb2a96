"""Figures that a letter tells piecemeal are filed as the game would write them, in one line."""

from collections.abc import Sequence
from typing import Any

from judge.rules.battles.battle import WINNER, Claim
from judge.rules.game import AnyGame
from judge.rules.orders import Entry, Reading
from judge.rules.play import open_battles
from judge.rules.prose.plain import Grammar
from judge.rules.reading.words import folded_words


def with_figures_joined(
    game: AnyGame, state: Any, grammar: Grammar, before: Sequence[Claim], readings: list[Reading]
) -> list[Reading]:
    """Only if that line is complete, with what the seat has reported `before`.

    Canonical lines stay as they were typed.
    """
    claims = [(r, claim) for r in readings for claim in r.entries if isinstance(claim, Claim)]
    told = [(r, claim) for r, claim in claims if claim.fields and WINNER not in claim.fields]
    if not told or game.tabletop is None:
        return readings
    for battle in open_battles(game, state):
        own = [(reading, claim) for reading, claim in told if claim.battle == battle.id]
        earlier = [claim for claim in before if claim.battle == battle.id]
        # To agree takes over the other side's figures, so that the seat's own may be stale.
        has_agreed = any(c.act == "agree" for c in (*earlier, *(claim for _, claim in claims)))
        said = [*([] if has_agreed else earlier), *(claim for _, claim in own)]
        fields = {k: claim.fields[k] for claim in said for k in claim.presumed if k != WINNER}
        fields |= {
            k: v for c in said for k, v in c.fields.items() if k not in (WINNER, *c.presumed)
        }
        is_whole = all(field.name in fields for field in battle.fields)
        if not is_whole or all(_is_canonical(*each) for each in own):
            continue
        lines = game.tabletop.report_lines(battle, fields)
        joined = [entry for line in lines for each in grammar(line) for entry in each.entries]
        is_new = joined != [claim for _, claim in own]
        if is_new and [getattr(entry, "fields", None) for entry in joined] == [fields]:
            readings = _merged(readings, own, joined[0])
    return readings


def _is_canonical(reading: Reading, claim: Claim) -> bool:
    return folded_words(reading.typed) == folded_words(claim.text)


def _merged(
    readings: list[Reading], told: list[tuple[Reading, Claim]], joined: Entry
) -> list[Reading]:
    """The readings that had the claims become one, in the place of the last."""
    parts, claims = [r for r in readings if any(r is t for t, _ in told)], [c for _, c in told]
    whole = Reading(
        "\n".join(part.typed for part in parts),
        (*(entry for part in parts for entry in part.entries if entry not in claims), joined),
        notes=tuple(dict.fromkeys(note for part in parts for note in part.notes)),
    )
    return [whole if r is parts[-1] else r for r in readings if r is parts[-1] or r not in parts]

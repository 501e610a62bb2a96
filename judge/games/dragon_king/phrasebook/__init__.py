"""The shapes of the game's orders and reports, for letters in plain English."""

import tomllib
from functools import cache, partial
from pathlib import Path

from msgspec.structs import replace

from judge.games.dragon_king.combat.battles import TABLE
from judge.games.dragon_king.phrasebook import names
from judge.games.dragon_king.phrasebook.moves import Moves
from judge.games.dragon_king.phrasebook.purchases import Purchases
from judge.games.dragon_king.phrasebook.reports import Reports
from judge.games.dragon_king.phrasebook.standing import standing_shapes
from judge.games.dragon_king.reading.own_words import own_words
from judge.games.dragon_king.view import View
from judge.rules.battles.lines import own_battles
from judge.rules.prose.shapes import Phrasebook, Spot


@cache
def _words() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))


def phrasebook(view: View) -> Phrasebook:
    battles = own_battles(TABLE.battles(view), view.seat)
    known, shapes, said = names.on_the_map(view), standing_shapes(view), _words()["orders"]
    if view.stage in ("muster", "moves"):
        shapes += Purchases(view).shapes()
    if view.stage == "moves":
        shapes += Moves(view, known["army"].all).shapes()
    if battles:
        known |= names.in_battle(view, battles)
        shapes += Reports(view, battles).shapes()
        said = _words()["reports"]
    headings = ("army", "battle", "tally") if battles else ("army", "fleet", "place")
    said = said | _words()["standing"] | names.cues(view)
    shapes = [replace(shape, unless=f"{shape.unless} misleading beside") for shape in shapes]
    return Phrasebook(
        known,
        shapes,
        said,
        headings,
        is_reporting=bool(battles),
        governing=("tally",),
        spots=partial(_spots, view),
    )


def _spots(view: View, text: str) -> list[Spot]:
    """In a report they only repeat the roster."""
    found = own_words(view, text)
    return [spot._replace(kind="") for spot in found] if view.stage == "battles" else found

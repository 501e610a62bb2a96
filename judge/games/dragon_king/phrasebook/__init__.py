"""The shapes of the game's orders and reports, for letters in plain English."""

from judge.games.dragon_king.combat.battles import TABLE
from judge.games.dragon_king.phrasebook import names, words
from judge.games.dragon_king.phrasebook.moves import Moves
from judge.games.dragon_king.phrasebook.purchases import Purchases
from judge.games.dragon_king.phrasebook.reports import Reports
from judge.games.dragon_king.phrasebook.standing import standing_shapes
from judge.games.dragon_king.view import View
from judge.rules.battles.lines import own_battles
from judge.rules.prose.shapes import Phrasebook

_HEADINGS = ("army", "fleet", "place", "tally")


def phrasebook(view: View) -> Phrasebook:
    battles = own_battles(TABLE.battles(view), view.seat)
    known, shapes, said = names.on_the_map(view), standing_shapes(view), words.ORDERS
    if view.stage in ("muster", "moves"):
        shapes += Purchases(view).shapes()
    if view.stage == "moves":
        shapes += Moves(view).shapes()
    if battles:
        known |= names.in_battle(view, battles)
        shapes += Reports(view, battles).shapes()
        said = words.REPORTS
    headings = ("army", "battle", "tally") if battles else _HEADINGS
    said = said | words.STANDING | names.peoples(view)
    return Phrasebook(known, shapes, said, headings, is_reporting=bool(battles))

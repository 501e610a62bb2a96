"""The judge's public Python interface: all that a club's own game needs.

docs/own-game.md is the tutorial, and docs/own-game-reference.md the reference.
"""

from msgspec import Struct
from msgspec.structs import replace

from judge.errors import Refusal
from judge.rules.battles.battle import DRAW, WINNER, Battle, Claim, Field, Report, Side, Tabletop
from judge.rules.battles.fought import Fought
from judge.rules.battles.lines import battle_vocabulary, read_battle_line
from judge.rules.borders import check_links, joined_map
from judge.rules.dice import Dice, slug
from judge.rules.events import Event
from judge.rules.faults import Faults
from judge.rules.game import Fortunes, Game, Outcome, Phase, Seating, included
from judge.rules.maps import scene
from judge.rules.maps.diagram import arrange
from judge.rules.orders import Illegal, Order, Problem, Reading, Remark
from judge.rules.parties import Party
from judge.rules.prose.battles import battle_names, battle_shapes, side_in
from judge.rules.prose.shapes import NUMBER, Match, Phrasebook, Shape, Slot, Spot
from judge.rules.reading.grammar import Clause
from judge.rules.reading.names import Names
from judge.rules.reading.reader import Reader
from judge.rules.validation import convert, parse_toml, read_toml

__all__ = [
    "DRAW",
    "NUMBER",
    "WINNER",
    "Battle",
    "Claim",
    "Clause",
    "Dice",
    "Event",
    "Faults",
    "Field",
    "Fortunes",
    "Fought",
    "Game",
    "Illegal",
    "Match",
    "Names",
    "Order",
    "Outcome",
    "Party",
    "Phase",
    "Phrasebook",
    "Problem",
    "Reader",
    "Reading",
    "Refusal",
    "Remark",
    "Report",
    "Seating",
    "Shape",
    "Side",
    "Slot",
    "Spot",
    "Struct",
    "Tabletop",
    "arrange",
    "battle_names",
    "battle_shapes",
    "battle_vocabulary",
    "check_links",
    "convert",
    "included",
    "joined_map",
    "parse_toml",
    "read_battle_line",
    "read_toml",
    "replace",
    "scene",
    "side_in",
    "slug",
]  # fmt: skip

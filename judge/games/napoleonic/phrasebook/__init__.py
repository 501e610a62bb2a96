"""The shapes of this game's orders, for letters in plain English."""

import re

from msgspec.structs import replace

from judge.games.napoleonic.phrasebook.builds import Builds
from judge.games.napoleonic.phrasebook.cards import Hand
from judge.games.napoleonic.phrasebook.land import Armies
from judge.games.napoleonic.phrasebook.names import last_order, names, written
from judge.games.napoleonic.phrasebook.politics import Politics
from judge.games.napoleonic.phrasebook.sea import Fleets
from judge.games.napoleonic.phrasebook.standing import standing_shapes
from judge.games.napoleonic.phrasebook.words import WORDS
from judge.games.napoleonic.view import View
from judge.rules.prose.shapes import Match, Phrasebook, Shape, Written


def phrasebook(view: View) -> Phrasebook:
    hand, builds, armies, politics = Hand(view), Builds(view), Armies(view), Politics(view)
    spending = [*builds.shapes(), *politics.spending()]
    moving = [*armies.journeys(), *Fleets(view).shapes()]
    playing = [*hand.plays(), *spending, *moving]
    if view.world.stage == "round":
        playing += [hand.paying_for(shape, is_a_move=False) for shape in spending]
        playing += [hand.paying_for(shape, is_a_move=True) for shape in moving]
    extra = playing if view.preemptor in view.nations else hand.plays()
    shapes = [*map(_in_first_play, playing), *map(_in_extra_play, extra)]
    shapes += [
        *hand.shapes(),
        *armies.halts(),
        *builds.changes(),
        *politics.shapes(),
        *standing_shapes(),
    ]
    shapes = [replace(s, allows=f"{s.allows} merely", unless=f"{s.unless} later") for s in shapes]
    return Phrasebook(names(view), shapes, WORDS, ("general", "nation"))


def _in_first_play(shape: Shape) -> Shape:
    def write(match: Match) -> Written:
        # What follows a pre-emption may belong to either card.
        return None if getattr(last_order(match), "second", False) else written(shape, match)

    return replace(shape, write=write)


def _in_extra_play(shape: Shape) -> Shape:
    def write(match: Match) -> Written:
        lines = written(shape, replace(match, cues=match.cues | {"play"}))
        return lines and [re.sub(r"^([^:]+: )?", r"\1PREEMPT ", line) for line in lines]

    return replace(shape, write=write, needs=f"{shape.needs} preempt")

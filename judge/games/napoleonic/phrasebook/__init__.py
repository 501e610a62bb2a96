"""The shapes of this game's orders, for letters in plain English."""

import re

from msgspec.structs import replace

from judge.games.napoleonic.phrasebook import standing
from judge.games.napoleonic.phrasebook.builds import Builds
from judge.games.napoleonic.phrasebook.cards import Hand
from judge.games.napoleonic.phrasebook.generals import Generals
from judge.games.napoleonic.phrasebook.marches import Marches
from judge.games.napoleonic.phrasebook.names import names
from judge.games.napoleonic.phrasebook.politics import Politics
from judge.games.napoleonic.phrasebook.sea import Fleets
from judge.games.napoleonic.phrasebook.words import WORDS
from judge.games.napoleonic.phrasebook.writing import last_order, written
from judge.games.napoleonic.view import View
from judge.rules.prose.shapes import Match, Phrasebook, Shape, Written


def phrasebook(view: View) -> Phrasebook:
    hand, builds, generals, politics = Hand(view), Builds(view), Generals(view), Politics(view)
    spending = [*builds.shapes(), *politics.spending()]
    moving = [*Marches(view, generals).shapes(), *Fleets(view).shapes()]
    playing = [*hand.plays(), *spending, *moving]
    if view.world.stage == "round":
        playing += [hand.paying_for(shape, is_a_move=False) for shape in spending]
        playing += [hand.paying_for(shape, is_a_move=True) for shape in moving]
    shapes = [
        *map(_in_first_play, playing),
        *map(_in_extra_play, playing if view.preemptor in view.nations else hand.plays()),
        *(*hand.shapes(), *generals.shapes(), *builds.changes(), *politics.shapes()),
        *standing.shapes(),
    ]
    shapes = [
        replace(s, allows=f"{s.allows} merely", unless=f"{s.unless} later remark") for s in shapes
    ]
    # What is said of another player's general is news, like what is said of the player.
    rivals = ", ".join(sorted(view.scenario.generals.keys() - view.own_generals)).lower()
    words = WORDS | {"rival": rivals}
    return Phrasebook(names(view), shapes, words, ("general", "nation"))


def _in_first_play(shape: Shape) -> Shape:
    def write(match: Match) -> Written:
        # What follows a pre-emption may belong to either card.
        return None if getattr(last_order(match), "second", False) else written(shape, match)

    return replace(shape, write=write)


def _in_extra_play(shape: Shape) -> Shape:
    def write(match: Match) -> Written:
        lines = written(shape, replace(match, cues=match.cues | {"play"}))
        return lines and [re.sub(r"^([^:]+: )?", r"\1PREEMPT ", line) for line in lines]

    return replace(
        shape, write=write, needs=f"{shape.needs} preempt", unless=f"{shape.unless} new_card"
    )

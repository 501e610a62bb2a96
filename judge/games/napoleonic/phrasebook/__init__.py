"""The shapes of this game's orders, for letters in plain English."""

from msgspec.structs import replace

from judge.games.napoleonic.phrasebook.builds import Builds
from judge.games.napoleonic.phrasebook.cards import Hand
from judge.games.napoleonic.phrasebook.land import Armies
from judge.games.napoleonic.phrasebook.names import names
from judge.games.napoleonic.phrasebook.politics import Politics
from judge.games.napoleonic.phrasebook.sea import Fleets
from judge.games.napoleonic.phrasebook.standing import standing_shapes
from judge.games.napoleonic.phrasebook.words import WORDS
from judge.games.napoleonic.view import View
from judge.rules.prose.shapes import Phrasebook


def phrasebook(view: View) -> Phrasebook:
    hand, armies, politics = Hand(view), Armies(view), Politics(view)
    spending = [*Builds(view).shapes(), *politics.spending()]
    moving = [*armies.journeys(), *Fleets(view).shapes()]
    shapes = [*hand.shapes(), *politics.shapes(), *standing_shapes(), *spending]
    # In an interphase "Ney in Paris" can only be a build, but a march still earns its refusal.
    shapes += [*moving, *armies.halts()]
    if view.world.stage == "round":
        shapes += [hand.paying_for(shape, is_a_move=False) for shape in spending]
        shapes += [hand.paying_for(shape, is_a_move=True) for shape in moving]
    shapes = [replace(shape, unless=f"{shape.unless} later") for shape in shapes]
    return Phrasebook(names(view), shapes, WORDS, ("general", "nation"))

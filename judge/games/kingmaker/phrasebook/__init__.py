"""The shapes of Kingmaker's orders and reports, for letters in plain English."""

from collections.abc import Callable
from functools import partial

from judge.games.kingmaker.battles import TABLE
from judge.games.kingmaker.orders import FOLLOWERS
from judge.games.kingmaker.phrasebook import words
from judge.games.kingmaker.phrasebook.lords import write_orders
from judge.games.kingmaker.phrasebook.losses import write_losses
from judge.games.kingmaker.phrasebook.picks import write_pick
from judge.games.kingmaker.reading import lord_names
from judge.games.kingmaker.view import View
from judge.rules.battles.lines import own_battles
from judge.rules.prose.battles import battle_names, battle_shapes, battle_slot
from judge.rules.prose.shapes import NUMBER, Match, Phrasebook, Shape, Slot, Written
from judge.rules.reading.names import Names, cached_names

_HOUSES = Names(
    "House",
    {},
    codes=dict.fromkeys(["york", "yorkist", "yorkists", "yorks", "white rose"], "York")
    | dict.fromkeys(["lancaster", "lancastrian", "lancastrians", "lancs", "red rose"], "Lancaster"),
)
_NUMBER = Slot("number", NUMBER, unsaid="optional")

# Where a phrase gives several cues, the first of them here is taken.
_FIGHTING = """why ranked and+nothing all_but rival only attacked sortie walls failing if+empty+or
    if+occupied or+if+occupied or unless if case empty occupied weaker stronger under over at_least
    at_most or_less or_more nobody anyone foe"""
_MARCHING = """first keep_siege abandon relieve aid leave shelter ship sail withdraw attack enter
    hold send unmoved move retreat"""
_MUSTERING = """and+muster and+muster+most muster+most half most nothing muster up_to pounds points
    money men more"""
_SMALL = "to on in for of from with against , and then"
_IDLE = "forename he copula courtesy filler"
_ORDERS = f"neither both others {_FIGHTING} {_MUSTERING} {_MARCHING} mine not {_SMALL} {_IDLE}"
_VERBS = (
    "move|send|enter|attack|sail|retreat|relieve|shelter|keep_siege|hold|unmoved|to"
    "|muster|and+muster|and+muster+most|muster+most|most|nothing|sortie|walls"
)
_PICKS = f"why same drop add gone failing if rank spare pick join want not or {_SMALL} {_IDLE}"
_LOSSES = f"""why killed lived left started toll percent men general fraction both victor overcame
    held won lost beat but not {_SMALL} by battle story copula filler"""


def phrasebook(view: View) -> Phrasebook:
    return _draft(view) if view.stage == "draft" else _war(view)


def _draft(view: View) -> Phrasebook:
    slots = (Slot("lord", "lord", unsaid="optional"), Slot("house", "house", unsaid="optional"))
    shapes = [
        Shape(write_pick, (*slots, _NUMBER), needs, _PICKS, in_turn=True)
        for needs in ("pick|join|same", "")
    ]
    return Phrasebook({"lord": lord_names(view), "house": _HOUSES}, shapes, words.DRAFT)


def _war(view: View) -> Phrasebook:
    assert view.seat is not None
    scenario, own = view.scenario, [lord.name for lord in view.lords_of(view.seat)]
    places = [(name, place.aliases) for name, place in scenario.places.items()]
    # An area goes without its aliases, one of which is "Marches".
    names = {
        "lord": lord_names(view),
        "place": cached_names("place", (*places, *((area, ()) for area in scenario.areas))),
    }
    slots = (
        Slot("lord", "lord", among=own, unsaid="implied"),
        Slot("heading", "lord", among=own, unsaid="optional"),
        Slot("other", "lord", unsaid="optional"),
        Slot("place", "place", unsaid="optional"),
        _NUMBER,
    )
    write = partial(write_orders, view)
    shapes = [
        Shape(write, slots, _VERBS, _ORDERS, in_turn=True),
        Shape(partial(_if_verbless, write), slots, "", _ORDERS, in_turn=True),
    ]
    battles = own_battles(TABLE.battles(view), view.seat)
    if not battles:
        return Phrasebook(names, shapes, words.WAR, ("lord",))
    fighting = [view.lord(side.name) for battle in battles for side in battle.sides]
    peers = scenario.lords
    aliases = {
        lord.name: (*peers[lord.name].aliases, lord.seat, lord.house, FOLLOWERS[lord.house])
        for lord in fighting
    }
    told = (battle_slot(battles), Slot("side", "side", unsaid="optional"), _NUMBER)
    losses = partial(write_losses, battles, view.seat)
    shapes += [Shape(losses, told, needs, _LOSSES, in_turn=True) for needs in ("toll|killed", "")]
    return Phrasebook(
        names | battle_names(battles, aliases),
        [*shapes, *battle_shapes(battles, view.seat)],
        words.REPORTING,
        ("lord", "side", "battle"),
        is_reporting=True,
    )


def _if_verbless(write: Callable[[Match], Written], match: Match) -> Written:
    return write(match) if match.cues.isdisjoint(_VERBS.split("|")) else None

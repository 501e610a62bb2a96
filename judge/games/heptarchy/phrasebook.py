"""The shapes of Heptarchy's orders, for letters in plain English."""

from functools import partial

from msgspec.structs import replace

from judge.games.heptarchy.battles import TABLE
from judge.games.heptarchy.view import View
from judge.rules.armies import phrasebook as armies
from judge.rules.battles.lines import own_battles
from judge.rules.prose.battles import battle_names, battle_shapes
from judge.rules.prose.shapes import Match, Phrasebook, Shape, Slot, Written

_WORDS = armies.WORDS | {
    "converts": "convert, transform, conversion",
    "convert": "turn, become, change, swap, refit, switch, make, reform",
    "shy": """do not fight/attack/engage, no fighting/fight/battle,
        without fighting/fight/battle, avoid fight/battle/combat/fighting,
        decline/refuse battle, not to fight, will not fight, do not want to? fight/battle,
        peacefully, do not pick/start fight, avoid any fight/battle/combat/fighting,
        not to? give/offer/accept battle, no combat/contact""",
    "turn_back": """withdraw, turn/pull/come/fall/go/head back, back off/out/away/down,
        turn round/around, pull out""",
    "met": """anyone/anybody/someone/somebody/enemy is? already? there/home/in, occupied,
        defended, opposed, contested, blocked,
        there is anyone/anybody/someone/somebody/enemy/opposition there?,
        meet/find anyone/anybody/someone/somebody/enemy/resistance/opposition there?,
        it means fight/battle, it would mean fight/battle/fighting, there is fight/battle,
        it comes to fight/battle/blows, it/place is occupied/defended/held/taken, challenged,
        resisted, in the way, anyone/anybody/someone/somebody? get there first, is/are there,
        turn/show up, beat me to it""",
    "empty": "empty, free, unoccupied, undefended, vacant, clear, unopposed, nobody is there",
    "outnumbered": """outnumbered, weaker, odds are against, outmatched, outgunned,
        he/they is/are/have stronger/bigger/more, he/they have got? more points/men than me/us""",
    "allow": """allow, permit, authorise, authorize, give permission/leave/consent, consent,
        let, agree to""",
    "filler": f"{armies.WORDS['filler']}, nc, sc, ec, wc",
    "story": "warlord, king, general, dead, killed, died, slain",
    "but": "but, only, though",
}


def phrasebook(view: View) -> Phrasebook:
    assert view.seat is not None
    forces = armies.Forces(view, view.seat, "STAND")
    battles = own_battles(TABLE.battles(view), view.seat)
    shapes = [
        *forces.retreats(view.at_risk(view.seat), is_due=view.stage == "retreats"),
        *forces.adjustments(),
        *battle_shapes(battles, view.seat, has_figures=False),
    ]
    if view.stage != "retreats":
        shapes += [*forces.moves(), *forces.convoys(army_moves_too=False), *_own_shapes(forces)]
    names = armies.names(view) | battle_names(battles, view.scenario.power_aliases)
    return Phrasebook(names, shapes, _WORDS, ("kind", "battle"), armies.AHEAD, bool(battles))


def _own_shapes(forces: armies.Forces) -> list[Shape]:
    def wary(nerve: str, match: Match) -> Written:
        move = forces.move(match)
        return move and f"{move} {nerve}"

    def convert(match: Match) -> Written:
        unit = forces.unit(match)
        is_plain = match["into"] or match.has("converts")
        return f"{unit.text} CONVERT" if unit and is_plain and match["into"] != unit.kind else None

    def authorize(match: Match) -> Written:
        return (move := forces.move(match)) and f"AUTHORIZE {move}"

    goes, moving = (forces.subject, armies.KIND, armies.GOAL), f"{armies.MOVING} but"
    withdraws, if_outnumbered = partial(wary, "WITHDRAW"), partial(wary, "WITHDRAW IF OUTNUMBERED")
    foe = Slot("foe", "power", unsaid="optional")
    carrier = (
        Slot("whose", "power", "_ for by convoyed"),
        Slot("by", "kind", among=("F",), unsaid="optional"),
    )
    converted = (
        replace(forces.subject, after="_ convert in"),
        Slot("kind", "kind", "_ convert", unsaid="optional"),
        Slot("into", "kind", "to for convert _", unsaid="optional"),
    )
    return [
        Shape(authorize, (*goes, *carrier), "allow convoy|convoyed"),
        Shape(withdraws, goes, "shy", moving),
        Shape(withdraws, (*goes, foe), "turn_back|shy if met", moving),
        Shape(withdraws, goes, "if empty", moving),
        Shape(if_outnumbered, goes, "turn_back|shy if outnumbered", moving),
        Shape(convert, converted, "convert|converts"),
    ]

"""The shapes of the standing orders, which can be given in any phase."""

from functools import partial

from msgspec.structs import replace

from judge.games.dragon_king.orders import Move
from judge.games.dragon_king.phrasebook import names
from judge.games.dragon_king.view import View
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written


def standing_shapes(view: View) -> list[Shape]:
    rivals = [seat for seat in view.seats if seat != view.seat]
    # With no word before it, the kingdom may be who is asking: "the Orcs want an alliance".
    friend = Slot("kingdom", "kingdom", "with to ally propose from", rivals, many="and")
    former = Slot("kingdom", "kingdom", "_ with to", rivals, many="and")
    threshold = Slot("roll", NUMBER, "_ below on of")
    shapes = [
        Shape(partial(_ally, ""), (friend,), "ally", "want both accept", unless="break"),
        Shape(_befriend, (Slot("kingdom", "kingdom", "_", rivals),), "our_ally", "copula"),
        Shape(_ask_if_allied, (replace(friend, after="with to"),), "friendly"),
        Shape(partial(_ally, " NO"), (former,), "ally|deal", "break refuse want both"),
        Shape("LOOT NO", (), "loot refuse", "captured all want"),
        Shape("LOOT YES", (), "loot always|all|captured", "want", unless="refuse"),
        Shape("WALLS NO", (), "walls refuse", "use captured all want"),
        Shape("WALLS NO", (), "in_the_open", "always captured"),
        Shape("WALLS YES", (), "walls use|always", "captured all want", unless="refuse"),
        Shape(_reroll, (threshold,), "reroll below|at_most", "trait all"),
        Shape("REROLL NO", (), "reroll refuse", "trait captured"),
    ]
    own = (replace(shape, unless=f"{shape.unless} their_doing their_habit") for shape in shapes)
    return [*own, *_retreats(view)]


def _befriend(match: Match) -> Written:
    return f"ALLY {match['kingdom']}" if match.has("copula") else None


def _ask_if_allied(match: Match) -> Written:
    orders = "; ".join(f"ALLY {name}" for name in match["kingdom"])
    raise Illegal("I cannot tell whether this is an order, or only how things stand.", orders)


def _ally(answer: str, match: Match) -> Written:
    if match.has("them") or bool(answer) != bool(match.cues & {"break", "refuse"}):
        return None
    if match.has("refuse") and not match.cues & {"with", "to"}:
        return None
    if match.has("from") and not match.has("accept"):
        return None
    return [f"ALLY {name}{answer}" for name in match["kingdom"]]


def _reroll(match: Match) -> Written:
    return f"REROLL BELOW {int(match['roll']) + match.has('at_most')}"


def _retreats(view: View) -> list[Shape]:
    """While armies can march, one that "falls back" with no "if" does so now."""
    armies = names.own_armies(view)
    army = Slot("army", "army", "_ for of with", armies, "implied")
    refuge = Slot("place", "place", "to toward on for flee enter")
    verbs = "flee" if view.stage == "moves" else "flee|retreat"
    allowed = "retreat flee move send enter if beaten ever"

    def one(match: Match) -> Written:
        return None if match.has("all") else f"RETREAT {match['army']} TOWARD {match['place']}"

    def everyone(match: Match) -> Written:
        follows_a_march = match.in_letter and isinstance(match.in_letter[-1], Move)
        is_for_one = (follows_a_march or match.has("them")) and not match.cues & {"all", "anyone"}
        return None if is_for_one or match["army"] else f"RETREAT ALL TOWARD {match['place']}"

    nobody = Slot("army", "army", "", armies, "optional")
    return [
        shape
        for needs, unless in (
            (verbs, ""),
            ("retreat if beaten", ""),
            ("if beaten", "need_be"),
            ("beaten all|ever", "need_be"),
        )
        for shape in (
            Shape(one, (army, refuge), needs, f"{allowed} both", "army", unless),
            Shape(everyone, (nobody, refuge), needs, f"{allowed} all anyone", unless=unless),
        )
    ]

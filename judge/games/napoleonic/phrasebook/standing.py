"""Standing reactions."""

from msgspec.structs import replace

from judge.games.napoleonic.phrasebook.slots import GENERAL, SQUADRONS, WHO
from judge.games.napoleonic.phrasebook.writing import also, last_order, signed
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_REACTIONS = "intercept evade pursue shelter storm_again stand_fight"
_WHEN = "standing always if attacked threatened all army but"
_COMPARING = "odds or_better or_worse outnumbered superior has_odds as_strong enemy_has"
_ODDS = (
    Slot("odds", "odds", "_ from in on with of by odds", unsaid="optional"),
    Slot("figures", NUMBER, "_ in on with of by odds", unsaid="optional", many=", to"),
)


def shapes() -> list[Shape]:
    cues, needs = f"{_WHEN} {_REACTIONS} {_COMPARING}", _REACTIONS.replace(" ", "|")
    place = Slot("place", "place", "_ in of", unsaid="optional")
    fleet = Slot("fleet", "unit", "_ for", SQUADRONS)
    refuges = Slot("places", "place", "_ to for on toward via", many="or , then and to")
    below = (
        Slot("points", NUMBER, "below", unsaid="optional"),
        Slot("worth", "worth", "below", unsaid="optional"),
    )
    stances = [
        Shape(
            _stance, (WHO, replace(GENERAL, name="generals", many="and , or"), *_ODDS), needs, cues
        ),
        Shape(_for_all, (WHO, place, *_ODDS), needs, f"{cues} garrison at_sea"),
        Shape(
            _stance, (WHO, fleet, place, *_ODDS), "intercept|evade|stand_fight", f"{cues} at_sea"
        ),
    ]
    return [
        *(replace(s, unless="they") for s in stances),
        *(also("never", replace(s, unless="always they")) for s in stances),
        Shape(
            _refuges,
            (WHO, refuges),
            "retreat|refuge|forced",
            "if beaten forced standing always all army move head_for give_ground preferably",
        ),
        Shape(
            _retreat,
            (replace(GENERAL, unsaid="never"), replace(refuges, after="to for on")),
            "retreat|give_ground",
            "if attacked beaten forced always",
        ),
        also("below", Shape(_redraw, (WHO, *below), "redraw", "if hand")),
    ]


def _for_all(match: Match) -> Written:
    """After a general's order, a reaction with no subject may be his."""
    last = last_order(match)
    is_general = match.cues & {"all", "army", "standing"} or match["place"]
    is_after_his = hasattr(last, "party") or bool(getattr(last, "general", ""))
    if match.has("them") or (not is_general and is_after_his):
        return None
    return _stance(match)


def _stance(match: Match) -> Written:
    reactions, when = match.cues.intersection(_REACTIONS.split()), _when(match)
    if reactions == {"evade", "stand_fight"} and when == "NEVER":
        reactions = frozenset(["evade"])
    elif reactions == {"stand_fight"}:
        reactions, when = frozenset(["evade"]), "NEVER" if when == "ALWAYS" else None
    # In "if Davout is attacked, Lannes intercepts", only Lannes has an order.
    is_about_another = match.has("if") and len(match.values.get("generals") or ()) > 1
    if len(reactions) != 1 or when is None or is_about_another:
        return None
    (reaction,), place = reactions, match.values.get("place") or ""
    if match.values.get("fleet") or match.has("at_sea"):
        return signed(match, f"STANDING FLEET {place} {reaction} {when}")
    word = {"evade": "WITHDRAW", "storm_again": "REPEAT"}.get(reaction, reaction)
    subjects = match.values.get("generals") or [place]
    return [signed(match, f"STANDING {subject} {word} {when}") for subject in subjects]


def _when(match: Match) -> str | None:
    """Odds are the enemy's over ours for escaping, and ours over his for the rest."""
    cues, figures = match.cues, match["figures"] or ()
    odds = match["odds"] or " to ".join(figures) or ("1" if "as_strong" in cues else "")
    if len(figures) > 2 or (len(figures) == 1 and "odds" not in cues):
        return None
    wrong = {"outnumbered", "or_worse", "enemy_has"}
    if "evade" in cues:
        wrong = {"superior", "or_better", "as_strong"}
    if cues & wrong or ("never" in cues and odds):
        return None
    if "attacked" in cues and not cues & {"evade", "stand_fight", "shelter"}:
        return None
    if "if" in cues and not (odds or cues & {"attacked", "threatened"}):
        return None
    if odds:
        return None if "stand_fight" in cues else f"ODDS {odds}"
    if cues & {"odds", "outnumbered", "superior", "or_better", "or_worse"}:
        return None
    if "never" in cues:
        return "NEVER"
    # "Ferdinand withdraws" may be a march whose end is still to come.
    is_a_rule = cues & {"always", "attacked", "threatened", "standing"}
    is_told = match.values.get("generals") or match.values.get("fleet")
    return "ALWAYS" if is_a_rule or (is_told and "evade" not in cues) else None


def _refuges(match: Match) -> Written:
    is_a_rule = match.cues & {"beaten", "forced", "standing", "always", "refuge", "preferably"}
    if not is_a_rule or (match.has("them") and not match.cues & {"army", "all"}):
        return None
    return signed(match, f"STANDING RETREAT {', '.join(match['places'])}")


def _retreat(match: Match) -> Written:
    """One general's retreat could be any of three orders, so each is only offered."""
    general, places = match["general"], ", ".join(match["places"])
    reason = "Where to retreat is one standing order, for all your forces."
    if match.has("attacked"):
        reason += " WITHDRAW is another, which tries to leave before the battle."
        raise Illegal(reason, f"STANDING {general} WITHDRAW ALWAYS; STANDING RETREAT {places}")
    if match.has("give_ground") and not match.has("if"):
        return None
    raise Illegal(
        f"{reason} To march {general} there now, write MOVE.", f"STANDING RETREAT {places}"
    )


def _redraw(match: Match) -> Written:
    points = match["points"] or match["worth"]
    return points and signed(match, f"REDRAW BELOW {points}")

"""Diplomacy, war and peace."""

from functools import partial
from itertools import accumulate

from msgspec.structs import replace

from judge.games.napoleonic.orders.politics import Join
from judge.games.napoleonic.phrasebook.cards import FIGURE, TITLE, card_named
from judge.games.napoleonic.phrasebook.slots import WHO, WORTH
from judge.games.napoleonic.phrasebook.writing import also, asking, signed, signing
from judge.games.napoleonic.politics.pacts import PRICES, TRACK
from judge.games.napoleonic.view import View
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_ONE = Slot("one", NUMBER, "_ by for", ["1"], "optional")


class Politics:
    def __init__(self, view: View) -> None:
        self._view, self._board = view, view.board
        self._others = [name for name in view.scenario.nations if name != view.seat]

    def _power(self, after: str) -> Slot:
        return Slot("power", "power", after, self._others)

    def spending(self) -> list[Shape]:
        minors = [name for name in self._others if name not in self._view.scenario.majors]
        slots = (
            WHO,
            WORTH,
            Slot("budget", NUMBER, "spend budget", unsaid="optional"),
            Slot("minor", "power", "_ with on in to for of", minors),
            Slot("steps", "steps", "_ by for", unsaid="optional"),
            Slot("patron", "power", "_ from with of", unsaid="optional"),
        )
        tries = Slot("times", "times", "_ for with", unsaid="optional")
        return [
            Shape(self._court, slots, "court|undermine|to_pact", "all pact move envoy use"),
            also("bring_round", Shape(self._court, slots, "on_side|pact", "all use")),
            also(
                "upward|downward",
                Shape(self._by_steps, slots, "", "move send", unless="court undermine"),
            ),
            also("would_like", Shape(self._court, slots, "pact", unless="hedge")),
            Shape(self._end_war, (WHO, WORTH, tries), "end_war", "spend roll"),
        ]

    def shapes(self) -> list[Shape]:
        power = self._power
        side = Slot("camp", "camp", "_ to with toward in on for from of out", unsaid="optional")
        camp = (
            side,
            Slot("friend", "power", "_ with to toward", self._others, "optional", "and ,"),
            Slot("spared", "power", "sparing", self._others, "optional", "and , or"),
        )
        places = Slot("places", "place", "_ for", many="and , then")
        ceded = replace(places, after="cede", unsaid="optional")
        partner = power("_ to with for")
        letting_in, paying = "entry join our_camp admit consent", "pay_card spend use move pay"
        which_way = asking("Which way? Write PEACE +1 or PEACE -1.")
        consent, treaty = signing("CONSENT {power}"), signing("TREATY {power} TAKE {places}")
        accept = partial(_on_terms, f"ACCEPT {{power}} TO {self._view.seat}")
        return [
            Shape(signing("DECLARE {power}"), (WHO, power("_ on against with")), "declare"),
            Shape(self._join, camp, "join|lean|enter_camp", "our_camp but neutral"),
            Shape(self._stay_neutral, (WHO,), "stay_neutral"),
            Shape(self._admit, (power("_ to for"), side), "admit", "applies if our_camp gladly"),
            also("let", Shape(self._let_in, (power("_ for to"), side), "", letting_in)),
            Shape("EXPEL {power}", (power("_"), side), "expel", "our_camp from"),
            also("kick out", Shape("EXPEL {power}", (power("_"), side), "", "our_camp")),
            Shape(self._ally, (partner,), "ally", unless="our_ally"),
            Shape(which_way, (), "peace_die", "use pay_card", unless="upward downward"),
            also("upward|downward", Shape(_peace, (_ONE,), "peace", paying)),
            Shape(consent, (WHO, partner), "consent", "our_troops gladly", unless="with"),
            also("may", Shape(consent, (WHO, partner), "our_troops")),
            also("demand", Shape(treaty, (WHO, power("_ with from of"), places), "conquer", "if")),
            also("never", Shape(signing("TREATY {power} NEVER"), (WHO, power("_")), "conquer")),
            Shape(partial(_on_terms, "SUBMIT TO {power}"), (WHO, power("to"), ceded), "submit"),
            Shape(accept, (power("_ of from"), ceded), "accept_terms"),
            Shape(self._restore, (power("_ with"), TITLE, FIGURE), "restore", "pact if broken"),
            also(
                "repeal", Shape(_repeal, (WHO, WORTH), "system", "glory spend use pay for_cp with")
            ),
        ]

    def _court(self, match: Match) -> Written:
        minor, against = match["minor"], match.has("undermine")
        power, is_for_a_pact = self._board.powers[minor], match.cues & {"pact", "to_pact"}
        level = TRACK.index(power.relation)
        prices = list(accumulate(PRICES[:level][::-1] if against else PRICES[level:]))
        if match["patron"] not in (None, power.patron) or (against and is_for_a_pact):
            return None
        if match.has("court") and (against or match["patron"] not in (None, *self._view.nations)):
            return None
        steps = int(match["steps"] or (len(prices) if is_for_a_pact else 0))
        if not steps and (points := match["budget"] or match["worth"]):
            steps = sum(price <= int(points) for price in prices)
        elif not steps and match.has("all") and len(prices) > 1 and prices[1] <= 6:
            return None
        return signed(match, f"{'UNDERMINE' if against else 'COURT'} {minor} {steps or 1}")

    def _by_steps(self, match: Match) -> Written:
        if not match["steps"] or match.has("upward") == match.has("downward"):
            return None
        verb = "court" if match.has("upward") else "undermine"
        return self._court(replace(match, cues=match.cues | {verb}))

    def _end_war(self, match: Match) -> Written:
        return signed(match, f"ENDWAR {match['times'] or match['worth'] or 1}")

    def _join(self, match: Match) -> Written:
        camps = {self._board.powers[friend].camp for friend in match["friend"] or ()}
        camps |= {match["camp"]} - {None}
        is_hedged = match.has("join") and match.cues & {"lean", "neutral"}
        if len(camps) != 1 or None in camps or is_hedged:
            return None
        own = self._board.powers[str(self._view.seat)]
        if (own.camp in camps and not own.leaning) or match.has("sparing") != bool(match["spared"]):
            return None
        if match.has("enter_camp") and not match["camp"]:
            return None
        sparing = f" SPARING {', '.join(match['spared'])}" if match["spared"] else ""
        return f"{'LEAN' if match.has('lean') else 'JOIN'} {camps.pop()}{sparing}"

    def _stay_neutral(self, match: Match) -> Written:
        is_joining = any(isinstance(order, Join) for order in match.earlier)
        return None if is_joining or self._board.powers[str(self._view.seat)].camp else []

    def _admit(self, match: Match) -> Written:
        ours = self._board.powers[str(self._view.seat)].camp
        if match["camp"] not in (None, ours):
            return None
        return None if match.has("if") and not match.has("applies") else f"ADMIT {match['power']}"

    def _let_in(self, match: Match) -> Written:
        return self._admit(match) if match["camp"] or match.cues & {"entry", "our_camp"} else None

    def _ally(self, match: Match) -> Written:
        """No one order makes an ally, and those that lead to one are too weighty to guess at."""
        b, nation, other = self._board, str(self._view.seat), match["power"]
        ours, theirs = b.powers[nation].camp, b.powers[other].camp
        if b.allied(nation, other):
            raise Illegal(f"{other} is on your side already.")
        if other not in b.scenario.majors:
            raise Illegal(
                f"{other} is a minor, and is won by steps that cost CP.", f"COURT {other}"
            )
        how = "Allies are the powers of one camp"
        if ours:
            reason = (
                f"{how}. {other} must send JOIN {ours}, and each major in that camp ADMIT {other}."
            )
            raise Illegal(reason, f"ADMIT {other}")
        if theirs:
            reason = f"{how}, and share its wars. Each major in it must also send ADMIT {nation}."
            raise Illegal(reason, f"JOIN {theirs}")
        raise Illegal(f"{how}. You and {other} would each have to JOIN the same one.")

    def _restore(self, match: Match) -> Written:
        number = card_named(self._view, match)
        return f"RESTORE {match['power']} WITH {number}" if number else None


def _peace(match: Match) -> Written:
    if match.has("upward") == match.has("downward"):
        return None
    return "PEACE +1" if match.has("upward") else "PEACE -1"


def _on_terms(line: str, match: Match) -> Written:
    if match.has("cede") != bool(match["places"]):
        return None
    return signing(line + " CEDE {places}" if match["places"] else line)(match)


def _repeal(match: Match) -> Written:
    return signed(match, "REPEAL WITH GLORY" if match.has("glory") else "REPEAL")

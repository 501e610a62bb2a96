"""Playing and arming cards, and using special powers."""

from functools import partial

from msgspec.structs import replace

from judge.games.napoleonic.cards.armed import may_play
from judge.games.napoleonic.orders.base import joined
from judge.games.napoleonic.orders.cards import PlayCard, UsePower
from judge.games.napoleonic.orders.forces import Build, Move, Ride, Sail, Ship
from judge.games.napoleonic.orders.politics import Court
from judge.games.napoleonic.phrasebook.slots import DIVISIONS, WHO, WORTH
from judge.games.napoleonic.phrasebook.writing import (
    also,
    amount,
    asking,
    given,
    orders_of,
    signed,
    signing,
    written,
)
from judge.games.napoleonic.scenario.file import Card
from judge.games.napoleonic.view import View
from judge.rules.orders import Illegal
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot, Written

_WHICH = "Which card? Give its number or its title."
_PLAYING = "play use spend card"
TITLE = Slot("title", "title", f"_ with for from of by target {_PLAYING}", unsaid="optional")
FIGURE = Slot("figure", NUMBER, f"_ with from {_PLAYING}", unsaid="optional")
_SPECIAL = Slot("special", "special", f"_ with from of {_PLAYING}", unsaid="optional")
_TRIGGERS: dict[str | None, str] = {"entry": "enters", "card": "their_event"}
_SPENDING = Build | Move | Ride | Sail | Ship | Court


def card_named(view: View, match: Match) -> int | None:
    """By its title, its number, or both."""
    title, figure = match["title"], match["figure"] and int(match["figure"])
    if title is None:
        return figure or None
    fitting = view.cards_titled(title, match.values.get("who"))
    return next((number for number in fitting if figure in (None, number)), None)


class Hand:
    def __init__(self, view: View) -> None:
        self._view = view
        self._holders = {n: nation for nation in view.nations for n in view.secrets[nation].hand}

    def plays(self) -> list[Shape]:
        named = (WHO, TITLE, FIGURE)
        event = (
            *named,
            Slot("place", "place", "_ on in to against for target", unsaid="optional"),
            Slot("power", "power", "_ on in to against for target", unsaid="optional"),
            Slot("spited", "power", "spite", unsaid="optional"),
            Slot("count", NUMBER, "_ for with , and", unsaid="optional"),
            Slot("unit", "unit", "_ for", DIVISIONS, "optional"),
        )
        instead = (
            Slot("old_title", "title", "contrast", unsaid="optional"),
            Slot("old_figure", NUMBER, "contrast", unsaid="optional"),
        )
        swapped = (
            *(replace(slot, after="_ swap from card") for slot in instead),
            *(replace(slot, after="to for with card") for slot in (TITLE, FIGURE)),
        )
        points = f"{_PLAYING} for_cp cp pay total"
        return [
            Shape(self._for_points, (*named, WORTH, _SPECIAL), "", points),
            Shape(self._for_event, event, "", f"{_PLAYING} event arrive army effect"),
            also(
                "contrast",
                Shape(self._instead, (*named, *instead), "", f"{points} event unchanged"),
            ),
            also("swap", Shape(self._instead, swapped, "", f"{points} event unchanged")),
            Shape(asking(_WHICH), (), "some_card", _PLAYING),
            Shape(asking(_WHICH), (), "play|use for_cp|event", "card"),
        ]

    def shapes(self) -> list[Shape]:
        armed = (
            WHO,
            TITLE,
            replace(FIGURE, after=f"_ {_PLAYING}"),
            Slot("general", "general", unsaid="optional"),
            Slot("place", "place", "_ in for to on enters", unsaid="optional"),
            Slot("power", "power", "_ on against for by target", unsaid="optional"),
        )
        moment = f"{_PLAYING} attacking defending attacked enters not_played"
        special = Slot("special", "special", _SPECIAL.after, many="and ,")
        return [
            also("arm|ready|if|first_chance", Shape(self._arm, armed, "", f"{moment} their_event")),
            Shape(self._bare_title, (replace(TITLE, after="_", unsaid="never"), FIGURE)),
            Shape(self._arm_each, (replace(TITLE, unsaid="never", many="and ,"),), "arm", "both"),
            Shape(self._disarm, (TITLE, FIGURE), "disarm"),
            Shape(self._pass, (WHO,), "pass"),
            Shape(asking("Which card is to be armed? Give its number or its title."), (), "arm_it"),
            Shape(
                self._special,
                (WHO, special, WORTH),
                "",
                f"{_PLAYING} power for_cp pay no_card want goes_in",
            ),
            Shape(signing("GLORY DRAW"), (WHO,), "glory new_card", "use spend pay"),
            Shape(signing("GLORY DRAW"), (WHO,), "glory_draw", "use want"),
        ]

    def paying_for(self, shape: Shape, *, is_a_move: bool) -> Shape:
        """The same order, in a sentence that also says which card or power pays for it."""
        figure = Slot("figure", NUMBER, "card play use", [*map(str, self._holders)], "optional")
        slots = (TITLE, figure, _SPECIAL, *shape.slots, *[WORTH] * (WORTH not in shape.slots))
        write = partial(self._paid, shape, is_a_move)
        allows = f"{shape.allows} {_PLAYING} for_cp cp pay power total no_card"
        return replace(shape, write=write, slots=slots, allows=allows)

    def _paid(self, shape: Shape, is_a_move: bool, match: Match) -> Written:
        number, special = card_named(self._view, match), match["special"]
        if number is None and (not special or match["title"] or match.has("card")):
            return None
        # In "33 for CP and the Reserve, divisions in Paris", the number is no count.
        if number is None and match.cues & {"for_cp", "cp"} and match.values.get("count"):
            return None
        lines = [signed(match, f"POWER {special}")] if special else []
        if number:
            card = self._view.scenario.cards[number]
            is_called_a_card = match["title"] or match.has("card")
            if match.has("no_card") or (match.has("cp") and not is_called_a_card):
                return None
            is_priced = match["worth"] == str(card.cp)
            is_plain = is_priced or match.cues & {"for_cp", "cp", "spend", "pay"}
            # "Use 2 divisions", or a battle card that is to help the attack.
            may_be_a_count = not (is_called_a_card or match.has("play") or number > 9)
            is_doubtful = may_be_a_count or (is_a_move and match["title"])
            if not is_plain and (is_doubtful or self._has_rival_event(number)):
                return None
            lines.insert(0, signed(match, f"PLAY {number} FOR CP"))
            who = match.values.get("who") or self._holders[number]
            match = given(match, who=who, points=None if special else card.cp)
        spent = written(shape, replace(match, cues=match.cues | {"paid"}))
        return [*lines, *spent] if spent else None

    def _is_playable(self, number: int) -> bool:
        """For its event."""
        card, nation = self._view.scenario.cards[number], self._holders[number]
        return card.kind == "event" and may_play(self._view.board, nation, card)

    def _has_rival_event(self, number: int) -> bool:
        """Whether its event could do what its points are wanted for."""
        effects, own = self._view.scenario.cards[number].effects, self._holders[number]
        return self._is_playable(number) and any(
            e.do in ("cp", "shift") or (e.do == "troops" and e.on in (None, own)) for e in effects
        )

    def _card(self, match: Match) -> tuple[int | None, Card | None]:
        """The card is None unless it is held, so that no reading tells of another."""
        number = card_named(self._view, match)
        return number, self._view.scenario.cards[number] if number in self._holders else None

    def _for_points(self, match: Match) -> Written:
        (number, card), worth, special = self._card(match), match["worth"], match["special"]
        if not (card or match.cues & {"play", "card"}):
            return None
        if number is None or (worth and not (card and (special or int(worth) == card.cp))):
            return None
        is_plain = match.cues & {"for_cp", "pay"} or (match["title"] and match.has("cp"))
        is_plain = is_plain or worth or {"card", "cp"} <= match.cues
        if not is_plain and not (card and self._is_meant_for_points(match, number, card)):
            return None
        power = [signed(match, f"POWER {special}")] if special else []
        return [signed(match, f"PLAY {number} FOR CP"), *power]

    def _instead(self, match: Match) -> Written:
        """Another card in the place of one that was played for its points."""
        old_names = {"title": match["old_title"], "figure": match["old_figure"]}
        old = card_named(self._view, replace(match, values=old_names))
        new, _ = self._card(match)
        was = next((o for o in match.earlier if isinstance(o, PlayCard) and o.card == old), None)
        if was is None or new is None or self._holders.get(new) != was.nation:
            return None
        if match.has("event"):
            return None if match.has("for_cp") else f"PLAY {new} FOR EVENT"
        is_plain = match.cues & {"for_cp", "cp"} or not (was.event or self._has_rival_event(new))
        return f"PLAY {new} FOR CP" if is_plain else None

    def _is_meant_for_points(self, match: Match, number: int, card: Card) -> bool:
        if match.has("spend") and not self._is_playable(number):
            return bool(match["title"] or match.has("card"))
        if not match.cues & {"play", "card"} or self._has_rival_event(number):
            return False
        own = orders_of(match, self._holders[number])
        is_needed = any(isinstance(o, _SPENDING) for o in own)
        if match["special"] or (is_needed and not any(isinstance(o, UsePower) for o in own)):
            return match.has("card") or not self._is_playable(number)
        return not (self._is_playable(number) or (match.has("use") and card.kind != "event"))

    def _for_event(self, match: Match) -> Written:
        (number, card), place, power = self._card(match), match["place"], match["power"]
        if match.has("effect") and not match.has("event"):
            return None
        if card is None or card.kind != "event":
            is_bare = not (place or power or match["count"] or match["unit"])
            return f"PLAY {number} FOR EVENT" if number and is_bare and match.has("event") else None
        troops = amount(match["count"], match["unit"])
        if troops not in (None, card.total("troops")) or (match["count"] and not match["unit"]):
            return None
        target = place if card.target == "duchy" else power if card.target else None
        is_aimed = target and (troops or match.cues & {"on", "against", "target"})
        is_a_card = match["title"] or match.cues & {"play", "card"}
        if not (match.has("event") or (is_aimed and is_a_card)):
            return None
        foretold = {name for effect in card.effects for name in (effect.on, effect.at)}
        if card.target != "duchy" and not {place, power} <= {None, target, *foretold}:
            return None
        if target in self._view.nations:
            return None
        return signed(match, f"PLAY {number} FOR EVENT {target or ''}")

    def _arm(self, match: Match) -> Written:
        (number, card), place, power = self._card(match), match["place"], match["power"]
        is_bare = not (match["title"] or match.cues & {"arm", "card", "play"})
        is_aimless = power in self._view.nations or (match.has("against") and not power)
        if bool(number) == bool(match["general"]) or is_bare or is_aimless:
            return None
        roles = {"ATTACKING"} if match.has("attacking") else set()
        roles |= {"DEFENDING"} if match.cues & {"defending", "attacked"} else set()
        triggers = match.cues & {"enters", "their_event"}
        must_say_arm = match["general"] or match.has("not_played")
        if len(roles) > 1 or (must_say_arm and not match.has("arm")):
            return None
        if match.has("if") and not (roles or triggers or match.has("first_chance")):
            return None
        if card and not triggers <= {_TRIGGERS.get(card.trigger)}:
            return None
        if card and card.role == "defending" and match.has("attacked"):
            roles = set()
        moment = [
            *(f"WHEN {role}" for role in roles),
            place and f"AT {place}",
            power and f"AGAINST {power}",
        ]
        return signed(match, joined("ARM", number or match["general"], *moment))

    def _arm_each(self, match: Match) -> Written:
        cards = (card_named(self._view, given(match, title=t, figure=None)) for t in match["title"])
        return [f"ARM {number}" for number in cards]

    def _disarm(self, match: Match) -> Written:
        number = card_named(self._view, match)
        return f"CANCEL ARM {number}" if number else None

    def _bare_title(self, match: Match) -> Written:
        number, card = self._card(match)
        if card is None:
            return None
        other = f"PLAY {number} FOR EVENT" if card.kind == "event" else f"ARM {number}"
        raise Illegal(
            f'{card.title} is your card {number}. Write "PLAY {number} FOR CP" or "{other}".'
        )

    def _pass(self, match: Match) -> Written:
        nation, duty = match["who"] or self._view.nations[0], ""
        if self._view.world.stage == "round" and self._view.secrets[nation].hand:
            duty = (
                f"{nation} holds a card, and so cannot pass: with no orders it plays its lowest, "
                "and buys divisions at the capital. "
            )
        raise Illegal(
            f"{duty}A force with no order stays where it is. To take back a march, write HOLD and "
            "the general's name. If you have no more to send, write READY."
        )

    def _special(self, match: Match) -> Written:
        if match.cues.isdisjoint("play use spend power for_cp pay no_card goes_in".split()):
            return None
        return [signed(match, f"POWER {name}") for name in match["special"]]

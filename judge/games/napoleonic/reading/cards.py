"""Reads the orders that play and arm cards and special powers."""

import re

from judge.games.napoleonic.orders import Order
from judge.games.napoleonic.orders.cards import GloryDraw, PlayCard, UsePower
from judge.games.napoleonic.orders.standing import Arm
from judge.games.napoleonic.reading.parsed import Line
from judge.games.napoleonic.scenario.file import CHOSEN, Card, Role
from judge.games.napoleonic.view import View
from judge.rules.orders import Illegal, Problem, Reading
from judge.rules.reading.numbers import NUMBER_WORDS
from judge.rules.reading.splits import Vocabulary
from judge.rules.reading.words import folded_words
from judge.rules.wording import listing

_TITLE = r"[A-Z][\w'’-]*(?:(?: [a-z]{1,4}){0,2} [A-Z][\w'’-]*){0,4}"
_PURPOSE = r" (?i:(?:for|as) (?:cp|event))\b.*"
_BY_TITLE = re.compile(
    r"(?:\w+: )?(?:"
    rf"(?i:play) (\D+){_PURPOSE}|(?:PLAY|ARM) (\D+)|(?i:play|arm) ({_TITLE})|({_TITLE}){_PURPOSE}"
    r")"
)


def read_play(line: Line) -> Order:
    clause, number = line.clause, line.card_number()
    nation = line.card(number)
    card, for_points = line.view.scenario.cards[number], PlayCard(number, nation=nation)
    has_one_use = card.kind != "event" and not clause.has("EVENT")
    if clause.has("CP") or clause.has("POINTS") or has_one_use:
        return for_points
    if not clause.has("EVENT"):
        raise Illegal(f"For its {card.cp} CP, or for its event? Add FOR CP or FOR EVENT.")
    if card.kind != "event":
        raise Illegal(
            f"{card.title} is a {card.kind} card, which waits for its moment.", f"ARM {number}"
        )
    _check_entitled(nation, card)
    if line.view.world.turn < card.from_turn:
        raise Illegal(f"{card.title} is no event until turn {card.from_turn}.", for_points.text)
    return PlayCard(number, True, _target(line, nation, card), nation=nation)


def with_unheld_card_refused(view: View, reading: Reading, names: Vocabulary) -> Reading:
    """The answer is the same whether or not the deck has a card of that title."""
    play = _BY_TITLE.fullmatch(reading.typed)
    if reading.entries or not view.seat or not play:
        return reading
    words = tuple(folded_words("".join(play.groups(""))))
    if {*words[:2]} & {*NUMBER_WORDS}:
        return reading
    known = (names[kind] for kind in ("TITLE", "SPECIAL", "GENERAL") if kind in names)
    starts = [words[:end] for end in range(1, len(words) + 1)]
    if any(each.exact(start) or each.inexact(start, False) for each in known for start in starts):
        return reading
    cards = view.scenario.cards
    held = [f"{n} ({cards[n].title})" for each in view.nations for n in view.secrets[each].hand]
    reason = f"I find no card of yours in that. You hold {listing(held) or 'no cards'}."
    return Reading(reading.typed, problem=Problem(reason))


def _check_entitled(nation: str, card: Card) -> None:
    if not card.is_for(nation):
        raise Illegal(f"{nation} can play {card.title} only for its CP.")


def _target(line: Line, nation: str, card: Card) -> str:
    power, place = line.clause.find("NATION"), line.clause.find("PLACE")
    if ("power" if power else "duchy" if place else None) != card.target:
        wanted = f"the name of a {card.target}" if card.target else "nothing"
        raise Illegal(f"{card.title} takes {wanted} after FOR EVENT.")
    if power and any(each.do in ("shift", "break") and each.on == CHOSEN for each in card.effects):
        line.minor(power)
    return line.duchy(place) if place else line.other_nation(nation) if power else ""


def read_arm(line: Line) -> Order:
    clause = line.clause
    role: Role | None = "attacking" if clause.has("ATTACKING") else None
    role = "defending" if clause.has("DEFENDING") else role
    place, against = clause.find("PLACE") or "", clause.find("NATION") or ""
    if general := clause.find("GENERAL"):
        if not line.view.scenario.generals[general].once_br or general in line.view.world.changed:
            raise Illegal(f"{general} has no great battle in him that could be armed.")
        return Arm(0, general, role, place, against, nation=line.nation_of(general))
    number = line.card_number()
    nation = line.card(number)
    card = line.view.scenario.cards[number]
    if card.kind == "event":
        raise Illegal(f"{card.title} is an event: PLAY it in a round, FOR EVENT or FOR CP.")
    _check_entitled(nation, card)
    if role and (card.kind == "response" or card.role not in (None, role)):
        raise Illegal(f"{card.title} does not wait for a battle in which you are {role}.")
    if place and card.trigger == "card":
        raise Illegal(f"{card.title} waits for a power's event, and not for a place.")
    if place:
        _check_scene(line, card, place)
    if card.kind == "battle" and against:
        line.other_nation(nation)
    return Arm(number, "", role, place, against, nation=nation)


def _check_scene(line: Line, card: Card, place: str) -> None:
    """A card that is armed where it can never fire would be lost to its holder unawares."""
    scenario = line.view.scenario
    is_an_islands_siege = card.trigger == "siege" and place in scenario.islands
    if card.trigger == "sea battle":
        if place not in scenario.zones and not scenario.waters.get(place):
            raise Illegal(f"{card.title} is for fleets. Name a zone or a port, and not {place}.")
    elif place not in scenario.duchies and not is_an_islands_siege:
        raise Illegal(f"{card.title} is for troops on land. Name a duchy, and not {place}.")


def read_power(line: Line) -> Order:
    name, nation = line.clause.get("SPECIAL"), line.nation()
    specials = line.view.scenario.nations[nation].specials
    if name not in specials:
        raise Illegal(f"{nation} has no {name}. It has {listing(specials) or 'no special power'}.")
    return UsePower(name, nation=nation)


def read_glory(line: Line) -> Order:
    return GloryDraw(nation=line.nation())

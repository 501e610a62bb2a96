"""Reads the orders that play and arm cards and special powers."""

from judge.games.napoleonic.orders import Arm, GloryDraw, Order, PlayCard, UsePower
from judge.games.napoleonic.parsed import Line
from judge.games.napoleonic.scenario_file import CHOSEN, Card, Role
from judge.rules.orders import Illegal
from judge.rules.validation import listing


def read_play(line: Line) -> Order:
    clause, number = line.clause, int(line.clause.get("NUMBER"))
    nation = line.card(number)
    card, for_points = line.view.scenario.cards[number], PlayCard(number, nation=nation)
    if clause.has("CP") or (card.kind != "event" and not clause.has("EVENT")):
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


def _check_entitled(nation: str, card: Card) -> None:
    if nation in card.barred or nation not in (card.powers or (nation,)):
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
    number = int(clause.get("NUMBER"))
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
    if card.trigger == "sea battle":
        if place not in scenario.zones and not scenario.waters.get(place):
            raise Illegal(f"{card.title} is for fleets. Name a zone or a port, and not {place}.")
    elif place not in scenario.duchies and not (
        card.trigger == "siege" and place in scenario.islands
    ):
        raise Illegal(f"{card.title} is for troops on land. Name a duchy, and not {place}.")


def read_power(line: Line) -> Order:
    name, nation = line.clause.get("SPECIAL"), line.nation()
    specials = line.view.scenario.nations[nation].specials
    if name not in specials:
        raise Illegal(f"{nation} has no {name}. It has {listing(specials) or 'no special power'}.")
    return UsePower(name, nation=nation)


def read_glory(line: Line) -> Order:
    return GloryDraw(nation=line.nation())

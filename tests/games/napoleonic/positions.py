"""Positions in a few words, and what happened in them."""

from judge.games import default_scenario
from judge.games.napoleonic import GAME
from judge.rules.causes import in_words
from judge.rules.events import plain
from tests.games.cases import Table

EUROPE = default_scenario(GAME)
TEXT = GAME.scenarios["europe-1805"].read_text("utf-8")

# Cards by their points, and two that keep a turn from ending.
TWO, THREE, FOUR, FIVE, SIX = 4, 8, 1, 5, 12
SPARE = {"Sweden": [27, 29], "Denmark": [16, 19]}
MISSES = [1] * 150
FIGHT = "STANDING WITHDRAW NEVER\nSTANDING INTERCEPT NEVER"
UNALIGNED = {"camp": None, "patron": None, "relation": "Unaligned"}
IMPERIAL, COALITION = {"camp": "Imperial"}, {"camp": "Coalition"}


def force(text):
    """`Napoleon, Soult, 6, 2s` is two generals, six divisions and two squadrons."""
    parts = text.split(", ")
    found = {
        "generals": sorted(part for part in parts if part[0].isalpha()),
        "divisions": sum(int(part) for part in parts if part.isdigit()),
        "squadrons": sum(int(part[:-1]) for part in parts if part[0].isdigit() and part[-1] == "s"),
    }
    return {key: value for key, value in found.items() if value}


def board(*, dice=(), options=None, seats=EUROPE.majors, hands=None, spare=True, **given):
    """Keys with a capital are nations' forces, and the rest are the position's. Later dice miss."""
    forces = {
        nation: {
            place: force(text) if isinstance(text, str) else text for place, text in places.items()
        }
        for nation, places in given.items()
        if nation[0].isupper()
    }
    position = {key: value for key, value in given.items() if key[0].islower()}
    hands = (SPARE if spare else {}) | ({"France": [SIX]} if hands is None else hands)
    position = {"occupied": {}, "round": 2, "forces": forces, "hands": hands} | position
    return Table("napoleonic", position, dice=[*dice, *MISSES], options=options, seats=seats)


def interphase(*, turn=2, **given):
    return board(turn=turn, round=1, stage="interphase", **{"hands": {}, "spare": False} | given)


def last_round(**given):
    return board(spare=False, **given)


def at(table, nation, place):
    return table.position["forces"].get(nation, {}).get(place, {})


def where(table, general):
    piece = table.view(None).board.general(general)
    return piece and piece.place


def told(table, kind, /, **fields):
    """As the templates see them, with each cause in words."""
    events = [event for event in in_words(plain(table.last.events)) if event["event"] == kind]
    return [event for event in events if all(event[key] == fields[key] for key in fields)]


def pools(table, number=1):
    """The dice of the attacker and the defender, in that round of the first battle."""
    fought = told(table, "RoundFought", number=number)[0]
    return len(fought["attacker"]["rolls"]), len(fought["defender"]["rolls"])


def spent(table, nation="France"):
    return told(table, "Accounted", nation=nation)[0]["spent"]


def income(table, nation="France"):
    return sum(cp for _, cp in told(table, "Accounted", nation=nation)[0]["income"])


def power(table, nation):
    return table.state.world.powers[nation]


def hand(table, nation):
    return table.state.secrets[nation].hand


def points(table, nation):
    return table.view(None).scores[nation].total


def why(table, seat, text):
    return table.refusal(seat, text).reason


def throw(count, *faces):
    """That many dice, which miss but for these."""
    return [*faces, *[1] * (count - len(faces))]


def held(nation, *places):
    return dict.fromkeys(places, nation)


def card(title):
    return next(number for number, each in EUROPE.cards.items() if each.title == title)


def event(title, by="Austria", target="", *, orders=None, hands=None, **given):
    """The round in which that card is played for its event."""
    t = board(hands={by: [card(title)]} | (hands or {}), **{"turn": 4} | given)
    letters = dict(orders or {})
    letters[by] = f"PLAY {card(title)} FOR EVENT {target}\n{letters.get(by, '')}"
    return t.play(letters)


def client(patron, relation):
    return {"patron": patron, "relation": relation}


def at_war(table, one, other):
    return table.view(None).board.at_war(one, other)

"""Short ways to set up Heptarchy. A kingdom's units are written as "A Oxford, F Dover"."""

from tests.games.cases import Table

KINGDOMS = ("Anglia", "Cornubia", "Ireland", "Mercia", "Northumbria", "Scotland", "Wales")
FERRY = "F North Channel, A Stranraer"
CONVOY = "F North Channel C A Stranraer - Belfast"


def board(phase="S651M", *, dice=(), options=None, centres=None, **armed):
    """With no units named, the opening ones."""
    position = {"phase": phase}
    if armed:
        position["units"] = _lists(armed)
    if centres is not None:
        position["centres"] = _lists(centres)
    return Table("heptarchy", position, dice=dice, options=options)


def _lists(texts):
    return {kingdom: text.split(", ") for kingdom, text in texts.items()}


def units(table, kingdom):
    return ", ".join(table.position["units"].get(kingdom, ()))


def cities(table, kingdom):
    return ", ".join(table.position["centres"].get(kingdom, ()))


def points(table):
    """For each open battle, the attacker's points and the defender's."""
    return {c.space: (c.attacker.points, c.defender.points) for c in table.state.clashes}


def clash_at_cambridge(phase="S651M", anglia="", mercia="", **setup):
    """Anglia has attacked from Oxford, and the battle is open."""
    table = board(phase, Anglia="A Oxford", Mercia="A Cambridge", **setup)
    return table.play(Anglia=f"A Oxford - Cambridge\n{anglia}", Mercia=mercia)


def won_by(kingdom, space="Cambridge"):
    return f"BATTLE {space} WINNER {kingdom}\n"

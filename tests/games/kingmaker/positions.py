"""Small wars for the rule tests, in which each lord is played by a seat of his own name."""

from tests.games.cases import Table

SIEGE = {"Percy": "besieging Pontefract"}, {"Talbot": "Pontefract"}
WALES = ["Carmarthen", "St David's", "Cardiff", "Harlech"]


def quiet_end(lords):
    """Rolls by which nobody dies of age, and next year's order is that of the scenario."""
    return [99] * (lords + 6) + [1] * (lords - 1)


def war(lancaster, york, *, dice=(), years=1, options=None, **position):
    """Each House is its lords and where they are. Unless `order` is given, they act as listed."""
    houses = dict.fromkeys(lancaster, "Lancaster") | dict.fromkeys(york, "York")
    opening = {
        "seats": {name: {"house": house, "lords": [name]} for name, house in houses.items()},
        "whereabouts": {name: where for name, where in (lancaster | york).items() if where},
        "order": list(houses),
    }
    rolls = [*dice, *quiet_end(len(houses)) * years]
    return Table("kingmaker", opening | position, dice=rolls, options=options)


def report(table, place, winner, **losses):
    """One side reports the battle in full, and is not contradicted."""
    lines = [f"BATTLE {place} {'DRAW' if winner is None else f'WINNER {winner}'}"]
    lines += [f"LOSSES {name} {toll}" for name, toll in losses.items()]
    return table.play({next(iter(losses)): "\n".join(lines)})


def fight(winner, percy, talbot, *, points=(600, 500), place="Coventry", **keys):
    """Percy attacks Talbot in a town, and the battle is reported with these losses."""
    table = war(
        {"Percy": f"attacking {place}"},
        {"Talbot": place},
        phase="1455B",
        armies=dict(zip(("Percy", "Talbot"), points, strict=True)),
        **keys,
    )
    return report(table, place, winner, Percy=percy, Talbot=talbot)


def armies(table):
    return table.position["whereabouts"]


def points(table, name):
    return table.position["armies"][name]


def pounds(table, name):
    return table.position["treasuries"][name]


def held(table, key):
    """The places or the bishops of each lord who has any."""
    return {name: own for name, own in table.position[key].items() if own}

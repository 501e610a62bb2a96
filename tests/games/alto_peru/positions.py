"""Short ways to set up Alto Peru. In every pair the Royalists' figure comes first."""

from tests.games.cases import Table

SIDES = ("Royalists", "Patriots")


def campaign(phase="B2", *, dice=(), options=None, **pairs):
    """After a battle, the Royalists are its winners."""
    position = {key: dict(zip(SIDES, values, strict=True)) for key, values in pairs.items()}
    position |= {"phase": phase, "winner": None if phase[0] == "B" else "Royalists"}
    return Table("alto-peru", position, dice=dice, options=options)


def fight(table, losses, orders="", *, winner="Royalists", patriots="", refusals=0):
    """Both sides report the battle, and add their orders."""
    verdict = "DRAW" if winner is None else f"WINNER {winner}"
    report = (
        f"BATTLE {table.state.battle} {verdict}\n"
        f"LOSSES Royalists {losses[0]} Patriots {losses[1]}\n"
    )
    return table.play(Royalists=report + orders, Patriots=report + patriots, refusals=refusals)


def pair(table, key):
    return tuple(table.position[key][side] for side in SIDES)

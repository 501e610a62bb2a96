"""The figures and sums that both the rules and their words need. Templates have them as `rules`."""

from collections.abc import Sequence
from fractions import Fraction

STARTING_POINTS = 60
ARMY_LIMIT, LOOSE_LIMIT, FLEET_LIMIT = 48, 30, 24
ARMY_OR_FLEET_COST, CONQUEST_SURCHARGE = 5, 1
FLYING_COST, CASTER_COSTS = 2, {"Spellcaster": 4, "Wizardling": 2}
MOST_UPGRADES, LONGEST_TITLE = 6, 30
GARRISON_POINTS, USUAL_GARRISON, NEUTRAL_UNITS, REBEL_UNITS = 4, "Heavy Foot", 2, 4
# Each has an initial of its own, which is all that a counter has room for.
ARMY_NAMES = ("Red", "Blue", "Green", "Amber", "White", "Purple", "Silver", "Orange")
FREE_ARMIES = ARMY_NAMES[:2]

FOOT_MOVE, FLEET_MOVE = 2, 5
FERRY_RANGE, PINNING_SHARE = 5, Fraction(1, 4)
BEACHES = ("clear", "rough")
FORCED_ROAD_PENALTY, SINKING_ROLL = 1, 1

WAVE_LIMIT, WAVE_LANDS = 12, 4
RECON_SHIFT, MODERATE_LEAD, LARGE_LEAD = 3, 5, 10
HOME_ARMOUR, WALL_ARMOUR, WALL_ARMOUR_WHEN_SHOT = 1, 1, 2
LOOSE_PENALTY, USUAL_REROLL = 1, 7
STRAGGLERS, WINNER_SHORTFALL, LOSER_SHORTFALL = 2, 1, 2

HENGE_POINTS, CAPITAL_POINTS = 3, 15
SIZE_POINTS, SIZE_STEP = 3, 12


def share_lost(side: tuple[str, int, int]) -> Fraction:
    """A side is its seat, the points that it lost, and the points that it had."""
    return Fraction(*side[1:])


def battle_winner(losses: Sequence[tuple[str, int, int]]) -> str:
    """The defender is listed last, and wins a tie."""
    return min(reversed(losses), key=share_lost)[0]


def ends_battle(units_left: int, roll: int) -> bool:
    return units_left <= roll

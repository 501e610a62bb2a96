"""The figures that both the rules and the templates use."""

from fractions import Fraction

POINTS_A_POUND = 5
SMALLEST_ARMY, LARGEST_ARMY, NEW_ARMY = 200, 1000, 400
DESERTION = -10
DIES_UP_TO = 15
MEN_A_POINT = 20
CLOSE_ENOUGH_TO_DRAW = Fraction(9, 10)
LOSS_RATES = {"won": Fraction(1, 2), "drew": Fraction(1), "lost": Fraction(3, 2)}

# Each row has the highest roll that it covers, and the percentage by which the army changes.
STARVATION = ((50, -10), (75, -20), (100, -30))
HEIRS = ((50, -10), (75, -20), (100, 15))
# With the percentage, whether the ship is lost. An army that suffers turns back.
VOYAGES = ((10, (-20, False)), (20, (-30, True)), (30, (0, True)), (100, (0, False)))

FIGURES = {
    "points_a_pound": POINTS_A_POUND,
    "smallest_army": SMALLEST_ARMY,
    "largest_army": LARGEST_ARMY,
    "new_army": NEW_ARMY,
    "desertion": DESERTION,
    "voyages": VOYAGES,
    "close_enough_to_draw": CLOSE_ENOUGH_TO_DRAW,
    "men_a_point": MEN_A_POINT,
    "loss_rates": LOSS_RATES,
    "starvation": STARVATION,
    "heirs": HEIRS,
    "dies_up_to": DIES_UP_TO,
}

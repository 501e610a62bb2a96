"""The figures that both the rules and the templates use."""

ELEMENTS = 12
STEADY, SHAKEN = 6, 4
"""The two break-points, in elements lost."""
STRIKES_FIRST = 3
"""The highest roll that costs the first side an element."""
DEMORALISATION = ((5, (-2, 2)), (3, (-2, 1)), (1, (-1, 1)))
"""The least difference in losses, and what it adds to the winner's and to the loser's."""
NEEDED = {"FORCE": 4, "SEIZE": 2}
"""The highest roll that succeeds. The other deeds need no roll."""
FIRST_PROCLAMATION = 2
"""The first battle after which one may be made."""
BEST_CAPITAL = 5
"""A 6 always fails, so more than this adds nothing."""

FIGURES = {
    "elements": ELEMENTS,
    "steady": STEADY,
    "shaken": SHAKEN,
    "strikes_first": STRIKES_FIRST,
    "demoralisation": DEMORALISATION,
    "needed": NEEDED,
    "first_proclamation": FIRST_PROCLAMATION,
    "best_capital": BEST_CAPITAL,
}

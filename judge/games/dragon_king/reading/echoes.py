"""The receipt's accounts of orders, which can be sent back."""

from judge.games.dragon_king.figures import ARMY_NAMES
from judge.rules.reading.echoes import Echoes

_PLACE = r"(?:[^().]+ \()?(?P<{}>[A-Z][0-9]+)\)?"
_START, _GOAL, _BEACH = map(_PLACE.format, ("start", "goal", "beach"))
_MARCHES = (
    rf"Marches (?:the force in \w+|(?P<who>[^.]+?)) from {_START}(?: by (?P<via>[A-Z0-9, ]+))? "
    rf"to {_GOAL}"
)
_MOVE = "MOVE {who} FROM {start} TO {via} {goal}"
_SAILS = rf"Sails (?P<fleet>F\d+) from {_START} to {_GOAL}: \d of its \d hexes"
_LANDS = rf"Lands [^.]+? in {_BEACH}(?:, against opposition)?"

ECHOES = Echoes(
    {
        r"Buys (?P<count>\d+) units? of {what}, at a cost of {cost}": "BUILD {count} {what}",
        r"Raises (?P<what>\w+ at [^,]+), for \d+ gold": "BUILD ARMY {what}",
        r"Builds a fleet at {where}, for \d+ gold": "BUILD FLEET AT {where}",
        r"Brings (?P<unit>U\d+) \({kind}\) from \d+ to \d+ strength, for \d+ gold": (
            "REBUILD {unit}"
        ),
        rf"(?P<unit>U\d+) stays in (?P<army>{'|'.join(ARMY_NAMES)})": "ASSIGN {unit} TO {army}",
        r"Each of your cities will be guarded by \d units? of {kind}": "GARRISON {kind}",
        _MARCHES: _MOVE,
        _MARCHES + r"\. Forcing the march for \+(?P<pace>[12]) {gain}, and risks losses": (
            _MOVE + " FORCE {pace}"
        ),
        _SAILS: "SAIL {fleet} {goal}",
        rf"{_SAILS}\. {_LANDS}": "SAIL {fleet} {goal} LAND {beach}",
        rf"{_SAILS}\. This turn it gets only as far as \w+, so nobody lands in {_BEACH}": (
            "SAIL {fleet} {goal} LAND {beach}"
        ),
        "If beaten, any force with no such order of its own falls back {where}": (
            "RETREAT ALL {where}"
        ),
        "A new leader whose trait roll is under {roll} rolls once more, for good": (
            "REROLL BELOW {roll}"
        ),
        r"The leader of (?P<seat>\w+) (?:was )?(?P<fate>killed|survived) (?:in )?battle {at}": (
            "REPORT {at} LEADER {fate} {seat}"
        ),
        "You are allied with {kingdom} for as long as both of you order it": "ALLY {kingdom}",
        "You are not allied with {kingdom}, from the next moves on": "ALLY {kingdom} NO",
        "Each unit of {seat} for which you give no figure is unhurt": "{seat} REST UNHURT",
    },
    remarks=r"Cost this turn:|That takes it as far as|As things stand, it stops|Loose units there"
    r"|That detaches"
    r"|This turn it gets only as far as(?! \w+, so nobody)|The troops stay aboard(?=\.)",
)

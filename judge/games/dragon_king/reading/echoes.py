"""Turns a receipt's account of an order back into that order, for whoever copies it."""

import re

from judge.games.dragon_king.figures import ARMY_NAMES
from judge.rules.reading.reader import MAX_LINE

_PLACE = r"(?:[^().]+ \()?(?P<{}>[A-Z][0-9]+)\)?"
_START, _GOAL, _BEACH = map(_PLACE.format, ("start", "goal", "beach"))
_LANDS = rf"Lands [^.]+? in {_BEACH}(?:, against opposition)?"
_REMARK = re.compile(
    r"(?:^| )(?:Cost this turn:|That takes it as far as|As things stand, it stops|Loose units there"
    r"|This turn it gets only as far as|The troops stay aboard(?=\.))[^.]*\."
)
_FORCING = re.compile(r"\. Forcing the march for \+([12]) [^.]*, and risks losses")
_ACCOUNTS = {
    r"Buys (?P<count>\d+) units? of (?P<what>[^,]+), at a cost of [^.]+": "BUILD {count} {what}",
    r"Raises (?P<what>\w+ at [^,]+), for \d+ gold": "BUILD ARMY {what}",
    r"Builds a fleet (?P<where>at [^,]+), for \d+ gold": "BUILD FLEET {where}",
    r"Brings (?P<unit>U\d+) \([^)]+\) from \d+ to \d+ strength, for \d+ gold": "REBUILD {unit}",
    rf"(?P<unit>U\d+) stays in (?P<army>{'|'.join(ARMY_NAMES)})": "ASSIGN {unit} TO {army}",
    r"Each of your cities will be guarded by \d units? of (?P<kind>[^.]+)": "GARRISON {kind}",
    rf"Marches (?:the force in \w+|(?P<who>[^.]+?)) from {_START}(?: by (?P<via>[A-Z0-9, ]+))? "
    rf"to {_GOAL}(?P<pace> FORCE [12])?": "MOVE {who} FROM {start} TO {via} {goal}{pace}",
    rf"Sails (?P<fleet>F\d+) from {_START} to {_GOAL}: \d of its \d hexes": "SAIL {fleet} {goal}",
    rf"Sails (?P<fleet>F\d+) from {_START} to {_GOAL}: \d of its \d hexes\. {_LANDS}": (
        "SAIL {fleet} {goal} LAND {beach}"
    ),
    r"If beaten, any force with no such order of its own falls back (?P<where>[^.]+)": (
        "RETREAT ALL {where}"
    ),
    r"A new leader whose trait roll is under (?P<roll>\d+) rolls once more, for good": (
        "REROLL BELOW {roll}"
    ),
    r"The leader of (?P<seat>\w+) (?:was )?(?P<fate>killed|survived) (?:in )?battle (?P<at>\w+)": (
        "REPORT {at} LEADER {fate} {seat}"
    ),
    r"Each unit of (?P<seat>\w+) for which you give no figure is unhurt": "{seat} REST UNHURT",
}
_ORDERS = {re.compile(account): order for account, order in _ACCOUNTS.items()}


def as_an_order(line: str) -> str:
    """The line as it was, unless it is such an account."""
    if not line.rstrip().endswith(".") or len(line) > MAX_LINE:
        return line
    text = _FORCING.sub(r" FORCE \1", _REMARK.sub("", line.strip())).removesuffix(".")
    for account, order in _ORDERS.items():
        if found := account.fullmatch(text):
            return order.format_map(found.groupdict(""))
    return line

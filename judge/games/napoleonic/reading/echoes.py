"""The receipt's own sentences, where no everyday shape would read them when they are sent back."""

from judge.rules.reading.echoes import Echoes

_ADMITTED = "if all its majors admit it, {nation} joins the {camp} camp, and"
_ORDERS = {
    "{nation} gives 1 glory for a card, which it can play from the next round": (
        "{nation}: GLORY DRAW"
    ),
    "a deal worth less than {worth} is changed for one with a card fewer": "REDRAW BELOW {worth}",
    "the fleet at {place} does not sail": "HOLD FLEET AT {place}",
    "the continental system is ended, for 1 glory": "REPEAL WITH GLORY",
    "the continental system is ended, for 6 cp": "REPEAL",
    "{power} is moved {steps} towards a pact with {nation}": "{nation}: COURT {power} {steps}",
    "{power} is moved {steps} away from its patron": "UNDERMINE {power} {steps}",
    "if an event breaks the pact with {power}, card {number} pays the 5 cp to restore it, "
    "with your reserve if need be": "RESTORE {power} WITH {number}",
    f"{_ADMITTED} all its wars": "JOIN {camp}",
    f"{_ADMITTED} all its wars but that with {{powers}}": "JOIN {camp} SPARING {powers}",
    f"{_ADMITTED} none of its wars": "LEAN {camp}",
    "if {nation} conquers {power}, it asks first for {places}": (
        "{nation}: TREATY {power} TAKE {places}"
    ),
    "in a treaty, {power} may take what {nation} could otherwise keep back": (
        "{nation}: CONSENT {power} TREATY"
    ),
    "if both send these terms, {power} submits to {nation} and cedes {places}": (
        "ACCEPT {power} TO {nation} CEDE {places}"
    ),
    "if both send these terms, {nation} submits to {power} and cedes {places}": (
        "SUBMIT {nation} TO {power} CEDE {places}"
    ),
    "forces that fall back make for {places}": "STANDING RETREAT {places}",
    "the routes into {place} become marsh": "FLOOD {place}",
    "the routes into {place} are drained": "DRAIN {place}",
    r"{nation} takes one card fewer, for \+1 on the peace die": "PEACE +1",
    "{nation} takes one card fewer, for -1 on the peace die": "PEACE -1",
    "{power} is put out of the camp, and becomes neutral": "EXPEL {power}",
}
ECHOES = Echoes(_ORDERS)

"""The symbols, each a silhouette in a square from -10 to 10."""

from judge.reports.maps.markup import element, moved
from judge.rules.maps.scene import Icon, Point

_OUTLINES: dict[Icon, str] = {
    "army": "M0-10Q4-7.5 8-7.5V0Q8 6.5 0 10Q-8 6.5-8 0V-7.5Q-4-7.5 0-10Z"
    "M-1.2-6V-2.2H-5.4V.2H-1.2V6.5H1.2V.2H5.4V-2.2H1.2V-6Z",
    "fleet": "M-11 1Q-8 4-5 4H5Q8 4 11 1Q10 9 4 9H-4Q-10 9-11 1Z"
    "M-.8-11H.8V-8.5H6Q8.5-3 6 2H.8V4H-.8V2H-6Q-3.5-3-6-8.5H-.8Z",
    "leader": "M-8 9V-2Q-8-10 0-10Q8-10 8-2V9L2.5 6.5V.5H6V-2.5H1V3H-1V-2.5H-6V.5H-2.5V6.5Z",
    "bishop": "M0-11Q8-5 7.5 2L6 9H-6L-7.5 2Q-8-5 0-11ZM-1-5V-2H-4V0H-1V6H1V0H4V-2H1V-5Z",
    "camp": "M-.7-11H6L3.5-9 6-7H.7V-6L10 9H3L0 1-3 9H-10L-.7-6Z",
    "flag": "M-8-10H-6V-9Q-2-11 1-8.5T9-8V2Q4 4 1 1.5T-6 1V10H-8Z",
    "rose": "M-3.8-5.3A4.2 4.2 0 1 1 3.8-5.3A4.2 4.2 0 1 1 6.2 2"
    "A4.2 4.2 0 1 1 0 6.5A4.2 4.2 0 1 1-6.2 2A4.2 4.2 0 1 1-3.8-5.3Z"
    "M0-3.6A3.6 3.6 0 1 0 0 3.6A3.6 3.6 0 1 0 0-3.6Z"
    "M0-2A2 2 0 1 0 0 2A2 2 0 1 0 0-2Z",
    "sun": "M0-11L1.6-5.8 5.5-9.5 4.2-4.2 9.5-5.5 5.8-1.6 11 0 5.8 1.6 9.5 5.5"
    " 4.2 4.2 5.5 9.5 1.6 5.8 0 11-1.6 5.8-5.5 9.5-4.2 4.2-9.5 5.5"
    "-5.8 1.6-11 0-5.8-1.6-9.5-5.5-4.2-4.2-5.5-9.5-1.6-5.8Z",
    "centre": "M0-4A4 4 0 1 0 0 4A4 4 0 1 0 0-4Z",
    "capital": "M-8 4L-10-6-4.5-1.5 0-9 4.5-1.5 10-6 8 4ZM-8 5.5H8V8H-8Z",
    "city": "M-10 8V-2L-7-7-4-2V0H-3V-4L0-11 3-4V0H4V-2L7-7 10-2V8H2V4Q0 1-2 4V8Z",
    "town": "M-7 8V0H-9.5L0-9 4-5.2V-8H6.5V-2.8L9.5 0H7V8H2V2H-2V8Z",
    "port": "M-1.2-5.2A2.7 2.7 0 1 1 1.2-5.2V-4H5V-1.8H1.2V6.5Q5 6 6 3H4L8 0 10 4.5"
    "L8.3 4Q6.5 9 0 10Q-6.5 9-8.3 4L-10 4.5-8 0-4 3H-6Q-5 6-1.2 6.5V-1.8H-5V-4H-1.2Z",
    "castle": "M-7.5-9H-4V-6H-1.7V-9H1.7V-6H4V-9H7.5V-3L5.5-1.5 7 9H2.2V4Q0 .5-2.2 4V9"
    "H-7L-5.5-1.5-7.5-3Z",
    "fortress": "M-10-10L-3-8V-6H3V-8L10-10 8-3H6V3H8L10 10 3 8V6H-3V8L-10 10-8 3H-6V-3H-8Z"
    "M-2.5-2.5V2.5H2.5V-2.5Z",
    "stones": "M-9-8H9V-3.5H-9ZM-7-2.5H-2.5L-2 9H-8ZM2.5-2.5H7L8 9H2Z",
    "bridge": "M-10-3Q0-8 10-3V7H6Q6-1 0-1T-6 7H-10Z",
}


def icon(name: Icon, at: Point, colour: str, scale: float = 1) -> str:
    outline = element("path", d=_OUTLINES[name], fill=colour, fill_rule="evenodd")
    return moved(at, outline, scale=scale)

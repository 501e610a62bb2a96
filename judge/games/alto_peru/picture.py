"""The campaign has no map, so its picture is a board of tokens and demoralisation."""

import math
from collections.abc import Iterator, Sequence

from judge.games.alto_peru.events import Acted, BattleEnded
from judge.games.alto_peru.view import View
from judge.rules.events import Event
from judge.rules.maps import scene
from judge.rules.maps.scene import WIDTH

PICTURED = (Acted, BattleEnded)
_COLOURS: tuple[scene.Colour, scene.Colour] = ("red", "sky")
_EMBLEMS: tuple[scene.Icon, scene.Icon] = ("capital", "sun")
_HEIGHT = 1010
_BOX_TOP, _BOX_BOTTOM, _BOX_WIDTH = 330, 590, 330
_TRACK_TOP, _CELL = 740, 76
_LARGE = 1.85
"""Type of this scale can be read on a phone."""
_CERTAIN = 6
"""At this demoralisation the low break-point is certain, so the track ends there."""
_PEAKS = (
    (0, 95), (70, 48), (125, 88), (215, 20), (290, 82), (345, 55), (430, 104), (520, 38),
    (585, 72), (660, 14), (760, 96), (830, 58), (890, 90), (990, 26), (1075, 92), (1140, 54),
    (WIDTH, 88),
)  # fmt: skip
_LEGEND = (
    scene.Key("move", "A token changed hands"),
    scene.Key("failed", "An attempt failed"),
    scene.Key("battle", "The last battle"),
)


def picture(view: View, events: Sequence[Event]) -> scene.Scene:
    first, second = view.scenario.seats
    boxes = {first: 30 + _BOX_WIDTH / 2, None: WIDTH / 2, second: WIDTH - 30 - _BOX_WIDTH / 2}
    tracks = {first: 30.0, second: WIDTH - 30.0 - (_CERTAIN + 1) * _CELL}
    emblems: dict[str | None, scene.Icon] = {first: _EMBLEMS[0], None: "flag", second: _EMBLEMS[1]}
    held = {first: view.tokens[first], None: view.uncontrolled, second: view.tokens[second]}
    news = "" if view.stage == "end" else _news(events)
    return scene.Scene(
        title=view.scenario.title,
        subtitle="The end" if view.stage == "end" else f"Battle {view.battle}",
        height=_HEIGHT,
        sides=(scene.Side(first, colour=_COLOURS[0]), scene.Side(second, colour=_COLOURS[1])),
        backdrop="paper",
        regions=(
            scene.Region(scene.rectangle(0, 0, WIDTH, 130), "sea"),
            scene.Region(((*_PEAKS, (WIDTH, 130), (0, 130)),), "mountains"),
            *(_box(x, side) for side, x in boxes.items()),
            *(cell for side, left in tracks.items() for cell in _track(view, side, left)),
        ),
        lines=(scene.Line(_PEAKS, "border"), scene.Line(((0, 130), (WIDTH, 130)), "border")),
        arrows=tuple(_attempts(view, events, boxes)),
        places=tuple(
            token
            for side, x in boxes.items()
            for token in _tokens(held[side], x, emblems[side], side)
        ),
        counters=tuple(_marker(view, side, left) for side, left in tracks.items()),
        marks=(scene.Mark((60, 180), "battle", scale=1.8),) if news else (),
        labels=(
            scene.Label(news or _prospect(view), (WIDTH / 2, 180), "note", scale=_LARGE),
            scene.Label("Political tokens", (WIDTH / 2, 250), "area", scale=1.4),
            *(
                scene.Label(
                    f"{side or 'Uncontrolled'}: {held[side]}", (x, 304), "major", scale=_LARGE
                )
                for side, x in boxes.items()
            ),
            scene.Label("Demoralisation", (WIDTH / 2, 655), "area", scale=1.4),
            *(label for side, left in tracks.items() for label in _track_labels(view, side, left)),
        ),
        legend=_LEGEND,
        credit=view.scenario.credit,
    )


def _box(x: float, side: str | None) -> scene.Region:
    shape = scene.rectangle(x - _BOX_WIDTH / 2, _BOX_TOP, x + _BOX_WIDTH / 2, _BOX_BOTTOM)
    return scene.Region(shape, "land", side, "road")


def _tokens(count: int, x: float, emblem: scene.Icon, side: str | None) -> Iterator[scene.Place]:
    columns = max(1, math.ceil(math.sqrt(count)))
    rows = math.ceil(count / columns)
    pitch = min(
        130, (_BOX_WIDTH - 20) / columns, (_BOX_BOTTOM - _BOX_TOP - 20) / max(rows, 1) * 1.3
    )
    for number in range(count):
        row, column = divmod(number, columns)
        abreast = min(columns, count - row * columns)
        y = (_BOX_TOP + _BOX_BOTTOM) / 2 + (row - (rows - 1) / 2) * pitch / 1.3
        yield scene.Place((x + (column - (abreast - 1) / 2) * pitch, y), emblem, side, pitch / 50)


def _track(view: View, side: str, left: float) -> Iterator[scene.Region]:
    for step in range(_CERTAIN + 1):
        x = left + step * _CELL
        reached = side if step <= view.demoralisation[side] else None
        cell = scene.rectangle(x, _TRACK_TOP, x + _CELL, _TRACK_TOP + 100)
        yield scene.Region(cell, "land", reached, "border")


def _marker(view: View, side: str, left: float) -> scene.Counter:
    x = left + (min(view.demoralisation[side], _CERTAIN) + 0.5) * _CELL
    return scene.Counter((x, _TRACK_TOP + 70), "flag", side, scale=1.4)


def _track_labels(view: View, side: str, left: float) -> Iterator[scene.Label]:
    middle = left + (_CERTAIN + 1) * _CELL / 2
    level = f"{side}: {view.demoralisation[side]}"
    yield scene.Label(level, (middle, 712), "major", scale=_LARGE)
    for step in range(_CERTAIN + 1):
        text = f"{step}+" if step == _CERTAIN else str(step)
        yield scene.Label(
            text, (left + (step + 0.5) * _CELL, _TRACK_TOP + 24), "note", scale=_LARGE
        )
    facts = []
    if view.stage == "battle":
        facts.append(f"Break-point: {view.break_points[side].elements} elements")
    if view.options.victory == "proclamation":
        facts.append(f"Political capital: {view.capital(side).total}")
        facts.append(f"Proclamations made: {view.proclamations[side]}")
    for row, fact in enumerate(facts):
        yield scene.Label(fact, (middle, _TRACK_TOP + 138 + 44 * row), "name", scale=1.92)


def _attempts(
    view: View, events: Sequence[Event], boxes: dict[str | None, float]
) -> Iterator[scene.Arrow]:
    for event in events:
        if isinstance(event, Acted) and event.deed != "NONE":
            side, enemy = event.side, view.scenario.enemy(event.side)
            ways = {"TAKE": (None, side), "FORCE": (enemy, None), "SEIZE": (enemy, side)}
            start, end = (boxes[holder] for holder in ways[event.deed])
            reach, y = math.copysign(_BOX_WIDTH / 2 - 40, end - start), _BOX_BOTTOM - 20
            path = ((start + reach, y), ((start + end) / 2, y + 50), (end - reach, y))
            yield scene.Arrow(path, "move" if event.succeeded else "failed", side)


def _news(events: Sequence[Event]) -> str:
    for event in reversed(events):
        if isinstance(event, BattleEnded):
            result = f"won by the {event.winner}" if event.winner else "drawn"
            losses = ", ".join(f"{side} {lost}" for side, lost in event.losses.items())
            return f"Battle {event.battle} {result}. Losses: {losses}"
    return ""


def _prospect(view: View) -> str:
    if view.stage == "end":
        return f"The {view.winner} have won the campaign"
    if view.stage == "battle":
        return f"The armies gather for battle {view.battle}"
    return f"The {view.winner} won battle {view.battle}"

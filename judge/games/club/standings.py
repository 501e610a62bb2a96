"""The pictures of a campaign with no map: a league table, and a ladder or a tree."""

from collections.abc import Iterator

from msgspec.structs import replace

from judge.games.club.telling import standing_rows
from judge.games.club.values import shown
from judge.games.club.view import View
from judge.rules.maps import scene
from judge.rules.maps.scene import WIDTH

_ROW = 96
_LARGE = 2.2
"""Type of this scale can be read on a phone."""
_NAMES_END = 520
_MOST_COLUMNS = 4


def table(view: View, frame: scene.Scene) -> scene.Scene:
    titles, rows = standing_rows(view, _MOST_COLUMNS)
    pitch = (WIDTH - _NAMES_END - 20) / max(1, len(titles) - 1)
    columns = [
        (110 + _NAMES_END) / 2,
        *(_NAMES_END + pitch * (n + 0.5) for n in range(len(titles) - 1)),
    ]
    scores = {side: max(float(view.facts.score(side)), 0) for side in view.scores}
    best = max(scores.values(), default=0) or 1
    regions, places = [], []
    labels = [
        scene.Label(t, (x, _ROW / 2), "note", scale=1.7)
        for t, x in zip(titles[1:], columns[1:], strict=True)
    ]
    for number, (side, *cells) in enumerate(rows, 1):
        top, bottom = _ROW * number, _ROW * (number + 1) - 10
        end = 20 + (WIDTH - 40) * scores.get(side, 0) / best
        regions.append(
            scene.Region(scene.rectangle(20, top, WIDTH - 20, bottom), "land", None, "border")
        )
        regions.append(scene.Region(scene.rectangle(20, top, end, bottom), "land", side))
        places.append(scene.Place((70, (top + bottom) / 2), "centre", side, 2))
        labels += (
            scene.Label(
                text, (x, (top + bottom) / 2), "name", scale=_LARGE * min(1, 19 / len(text))
            )
            for text, x in zip((side, *cells), columns, strict=True)
        )
    height = _ROW * (len(rows) + 1) + 10
    return replace(
        frame, height=height, regions=tuple(regions), places=tuple(places), labels=tuple(labels)
    )


def ladder(view: View, frame: scene.Scene) -> scene.Scene:
    track, facts = view.scenario.track, view.facts
    assert track is not None
    here, steps = facts.of("campaign", "", "step"), list(track.steps)
    first = next(iter(view.world.things["side"]))
    second = next(
        (side for side in view.world.things["side"] if not facts.are_friends(first, side)), None
    )
    pitch = 130
    middles = {step: 30 + pitch * (number + 0.5) for number, step in enumerate(steps)}

    def holder(step: str) -> str | None:
        if step == here or not track.is_a_ladder:
            return None
        return first if steps.index(step) < steps.index(here) else second

    boxes = {step: scene.rectangle(300, y - 48, 900, y + 48) for step, y in middles.items()}
    scores = ", ".join(f"{side} {shown(facts.score(side))}" for side in view.scores)
    foot = 30 + pitch * len(steps) + 40
    return replace(
        frame,
        height=foot + 60,
        regions=tuple(scene.Region(boxes[s], "land", holder(s), "road") for s in steps),
        arrows=tuple(_branches(view, middles)),
        places=tuple(
            scene.Place((350, middles[s]), "centre", holder(s), 2) for s in steps if holder(s)
        ),
        marks=(scene.Mark((350, middles[here]), "battle", 2),),
        labels=(
            *(
                scene.Label(s, (630, y), "name", boxes[s], scale=_LARGE * min(1, 20 / len(s)))
                for s, y in middles.items()
            ),
            scene.Label(
                f"{view.scenario.victory.measure.capitalize()}: {scores}",
                (WIDTH / 2, foot),
                "note",
                scale=1.9,
            ),
        ),
        legend=(
            scene.Key("battle", "The fighting is here"),
            scene.Key("move", "Where a win leads"),
        ),
    )


def _branches(view: View, middles: dict[str, float]) -> Iterator[scene.Arrow]:
    """From the present step only: one side's way on the left, and the other's on the right."""
    assert view.scenario.track is not None
    here = view.facts.of("campaign", "", "step")
    ways = view.scenario.track.steps[here].next.items() if here in middles else ()
    for number, (winner, goal) in enumerate(ways):
        if goal in middles and goal != here:
            edge, out = (300, -120 - 30 * number) if number % 2 == 0 else (900, 120 + 30 * number)
            start, end = middles[here], middles[goal]
            side = winner if winner in view.world.things["side"] else None
            yield scene.Arrow(
                ((edge, start), (edge + out, (start + end) / 2), (edge, end)), "move", side
            )

"""The map of a view. A campaign that has none gets its ladder, or a league table."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, get_args

from msgspec.structs import replace

from judge.games.club import events as happened
from judge.games.club import standings
from judge.games.club.chart import Chart, chart_of
from judge.games.club.facts import UNKNOWN
from judge.games.club.phases import phase_of
from judge.games.club.scenario import Scenario
from judge.games.club.values import plural, shown
from judge.games.club.view import View
from judge.rules.events import Event
from judge.rules.maps import scene
from judge.rules.maps.diagram import detour
from judge.rules.wording import capitalised

PICTURED = (happened.Marched, happened.Retreated, happened.Attacks, happened.BattleEnded)
_TERRAINS = get_args(scene.Terrain)
_SYMBOLS = "capital city town port castle fortress stones bridge camp".split()
_LOOKS_LIKE = {
    **dict.fromkeys(["wood", "woods", "jungle"], "forest"),
    **dict.fromkeys(["water", "lake", "ocean"], "sea"),
    **dict.fromkeys(["village", "hamlet", "outpost"], "town"),
    **dict.fromkeys(["fort", "stronghold", "keep", "tower"], "fortress"),
    "hill": "hills",
    "mountain": "mountains",
    "swamp": "marsh",
    "farm": "fields",
}
_LINES: dict[str, scene.LineKind] = {"": "border", "sea": "ferry"}
_FULL_SIZE = 45
"""The radius of a place that has room for counters and names as they are usually drawn."""


def picture(view: View, events: Sequence[Event]) -> scene.Scene:
    scenario, scores = view.scenario, view.scores
    sides = [
        scene.Side(
            s,
            shown(view.facts.score(s)) if s in scores and scenario.has_map else "",
            scenario.sides[s].colour if s in scenario.sides else None,
        )
        for s in view.world.things["side"]
    ]
    frame = scene.Scene(
        title=scenario.title,
        subtitle=phase_of(view.facts).title,
        height=0,
        sides=tuple(sides),
        backdrop="paper",
        credit=scenario.credit,
    )
    if scenario.has_map or (scenario.track and scenario.picture):
        return _Map(view, events).drawn(frame)
    return standings.ladder(view, frame) if scenario.track else standings.table(view, frame)


class _Map:
    def __init__(self, view: View, events: Sequence[Event]) -> None:
        self._view, self._events = view, events
        self._facts, self._scenario = view.facts, view.scenario
        self._chart: Chart = chart_of(view.scenario)
        self._at = self._chart.points
        self._scale = max(0.55, min(1.4, self._chart.radius / _FULL_SIZE))
        if view.scenario.picture and not view.scenario.board.grid:
            self._scale = max(self._scale, 1.15)
        known = view.world.known.get(view.seat or "")
        self._sightings = known.sightings if known and not view.sees_all else []
        self._looks = {place: self._looks_of(place) for place in view.scenario.board.places}

    def drawn(self, frame: scene.Scene) -> scene.Scene:
        scenario = self._scenario
        return replace(
            frame,
            height=self._chart.height,
            picture=scenario.picture,
            regions=tuple(map(self._region, scenario.board.places)),
            lines=_lines(scenario),
            arrows=tuple(self._arrows()),
            places=tuple(self._symbols()),
            counters=tuple(self._counters()),
            marks=tuple(self._marks()),
            labels=tuple(self._labels()) if scenario.draws_names else (),
            legend=tuple(self._legend()),
            caveat=self._caveat(),
        )

    def _looks_of(self, place: str) -> Any:
        kind = self._facts.of("place", place, "kind")
        word = (self._facts.of("place", place, "looks") or kind).lower()
        word = "outside" if kind == UNKNOWN else _LOOKS_LIKE.get(word, word)
        return word if word in _TERRAINS or word in _SYMBOLS else "land"

    def _region(self, place: str) -> scene.Region:
        terrain: Any = self._looks[place] if self._looks[place] in _TERRAINS else "land"
        edge: scene.LineKind = "grid" if self._scenario.board.places[place].cell else "border"
        return scene.Region(
            self._chart.shapes[place], terrain, self._facts.place_owner(place), edge
        )

    def _symbols(self) -> Iterator[scene.Place]:
        for name, place in self._scenario.board.places.items():
            owner, looks = self._facts.place_owner(name), self._looks[name]
            if looks not in _TERRAINS:
                yield scene.Place(self._at[name], looks, owner, self._scale)
            elif owner:
                yield scene.Place(
                    self._at[name], "centre", owner, self._scale * (0.7 if place.cell else 1.1)
                )

    def _counters(self) -> Iterator[scene.Counter]:
        facts, view = self._facts, self._view

        def counter(
            place: str, side: str | None, text: str, *, is_old: bool = False
        ) -> scene.Counter:
            within = self._chart.shapes[place] if self._chart.radius > 2 * _FULL_SIZE else ()
            return scene.Counter(self._at[place], "army", side, text, within, is_old, self._scale)

        for army in view.world.things["army"]:
            side = facts.army_owner(army)
            yield counter(facts.where(army), side, army.removeprefix(f"{side} "))
        for seen in self._sightings:
            size = f"~{seen.size}" if seen.size else "?"
            name = seen.name.removeprefix(f"{seen.side} ") or size
            text = name if seen.is_in_sight else f"{name}, T{seen.turn}"
            yield counter(seen.place, seen.side, text, is_old=not seen.is_in_sight)
        if self._scenario.track:
            yield scene.Counter(
                self._at[facts.of("campaign", "", "step")], "flag", scale=self._scale
            )

    def _arrows(self) -> Iterator[scene.Arrow]:
        for event in self._events:
            if isinstance(event, happened.Marched | happened.Retreated) and event.path[1:]:
                kind: scene.ArrowKind = "move" if isinstance(event, happened.Marched) else "retreat"
                yield scene.Arrow(tuple(self._at[place] for place in event.path), kind, event.side)
            elif isinstance(event, happened.Attacks):
                near = self._scenario.board.links[event.place]
                own = [p for p in near if self._facts.place_owner(p) == event.side]
                for start in own[:1]:
                    kind = "support" if event.is_help else "attack"
                    yield scene.Arrow((self._at[start], self._at[event.place]), kind, event.side)

    def _marks(self) -> Iterator[scene.Mark]:
        fought = [e.place for e in self._events if isinstance(e, happened.BattleEnded)]
        for place in dict.fromkeys([*fought, *(clash.place for clash in self._view.world.clashes)]):
            if place:
                yield scene.Mark(self._at[place], "battle", self._scale)
        for place, own in self._view.world.things["place"].items():
            if own.get("besieged"):
                yield scene.Mark(self._at[place], "siege", self._scale)

    def _labels(self) -> Iterator[scene.Label]:
        radius = self._chart.radius
        for name, place in self._scenario.board.places.items():
            (x, y), value = self._at[name], self._facts.of("place", name, "value")
            if place.cell and not any(alias[-1:].isdigit() for alias in place.aliases):
                yield scene.Label(
                    name, (x, y - radius * 0.58), "reference", scale=min(2.1, self._scale * 1.5)
                )
            else:
                text = name if value in (0, 1) else f"{name} ({shown(value)})"
                below = y + radius * (0.55 if place.cell else 1) + 14 * (not place.cell)
                yield scene.Label(text, (x, below), "name", scale=max(1, self._scale * 1.25))

    def _legend(self) -> Iterator[scene.Key]:
        kinds = {self._looks[p]: self._facts.of("place", p, "kind") for p in self._looks}
        for looks, kind in kinds.items():
            if kind and not (self._scenario.picture and looks in _TERRAINS):
                yield scene.Key(looks, "Unexplored" if kind == UNKNOWN else capitalised(kind))
        meanings: dict[Any, str] = {
            "army": plural(self._scenario.army_noun).capitalize(),
            "beaten": "Last seen there, in that turn",
            "flag": "The next battle",
            "move": "March",
            "retreat": "Retreat",
            "attack": "Attack",
            "support": "Help",
            "battle": "Battle",
            "siege": "Siege",
            "road": "Road",
            "track": "Track",
            "pass": "Pass",
            "river": "River",
            "ferry": "By water",
        }
        yield from (scene.Key(sample, meaning) for sample, meaning in meanings.items())

    def _caveat(self) -> str:
        picture = self._scenario.picture
        unplaced = (n for n, p in self._scenario.board.places.items() if not (p.at or p.cell))
        lost = [name for name in unplaced if name not in picture.at] if picture else []
        if not lost:
            return ""
        return (
            f"{len(lost)} of its places, such as {lost[0]}, have no point on the picture. Drag "
            "them there with `judge scenario edit`."
        )


@lru_cache(maxsize=8)
def _lines(scenario: Scenario) -> tuple[scene.Line, ...]:
    chart, board, lines = chart_of(scenario), scenario.board, []
    for one, others in board.links.items() if scenario.draws_borders else ():
        for other, route in others.items():
            is_in_the_grid = board.places[one].cell and board.places[other].cell
            if one < other and (route or not is_in_the_grid):
                ends = chart.points[one], chart.points[other]
                path = (
                    ends if is_in_the_grid else detour(*ends, chart.points.values(), chart.radius)
                )
                lines.append(scene.Line(path, _LINES.get(route, route)))  # type: ignore[arg-type]
    return tuple(lines)

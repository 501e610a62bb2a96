"""Searches of a map: `rings` where all steps count the same, and `cheapest_first` where not."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from heapq import heappop, heappush
from typing import Any, TypeVar

Onward = Callable[[str], Iterable[str]]
"""The places that are one step on from a place."""
Way = TypeVar("Way", bound=tuple[Any, ...])


def rings(
    starts: Iterable[str], onward: Onward, barred: Iterable[str] = ()
) -> Iterator[dict[str, str]]:
    """The starts, then the places a step away, and so on, each with the first that leads to it."""
    seen = set(barred)
    ring = {start: "" for start in starts if start not in seen}
    seen.update(ring)
    while ring:
        yield ring
        inner, ring = ring, {}
        for previous in inner:
            for place in onward(previous):
                if place not in seen:
                    seen.add(place)
                    ring[place] = previous


def nearest_first(start: str, onward: Onward) -> Iterator[tuple[str, ...]]:
    """A shortest path to each place that can be reached. Each begins with `start`."""
    found: dict[str, tuple[str, ...]] = {"": ()}
    for ring in rings([start], onward):
        for place, previous in ring.items():
            found[place] = path = found[previous] + (place,)
            yield path


def paths(start: str, onward: Onward) -> dict[str, tuple[str, ...]]:
    return {path[-1]: path for path in nearest_first(start, onward)}


def steps_from(start: str, onward: Onward) -> dict[str, int]:
    return steps_from_any([start], onward)


def steps_from_any(starts: Iterable[str], onward: Onward) -> dict[str, int]:
    return {place: steps for steps, ring in enumerate(rings(starts, onward)) for place in ring}


def cheapest_first(
    start: Way, onward: Callable[[Way], Iterable[Way]], end_of: Callable[[Way], Hashable]
) -> Iterator[Way]:
    """The least way to each end. A way is a tuple: its cost, and then whatever breaks ties."""
    queue, seen = [start], set()
    while queue:
        if (end := end_of(way := heappop(queue))) not in seen:
            seen.add(end)
            yield way
            for longer in onward(way):
                heappush(queue, longer)

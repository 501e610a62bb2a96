"""Shortest paths, on any map whose steps all count the same."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

Onward = Callable[[str], Iterable[str]]
"""The places that are one step on from a place."""


def nearest_first(start: str, onward: Onward) -> Iterator[tuple[str, ...]]:
    """A shortest path to each place that can be reached. Each begins with `start`."""
    queue: deque[tuple[str, ...]] = deque([(start,)])
    seen = {start}
    while queue:
        yield (path := queue.popleft())
        for place in onward(path[-1]):
            if place not in seen:
                seen.add(place)
                queue.append((*path, place))


def paths(start: str, onward: Onward) -> dict[str, tuple[str, ...]]:
    return {path[-1]: path for path in nearest_first(start, onward)}


def steps_from(start: str, onward: Onward) -> dict[str, int]:
    return {path[-1]: len(path) - 1 for path in nearest_first(start, onward)}

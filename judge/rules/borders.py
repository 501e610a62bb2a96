"""Completes the borders of a map, and checks them and its names."""

from collections.abc import Collection, Iterable, Mapping

from judge.rules.dice import slug
from judge.rules.faults import UNREAD, Faults
from judge.rules.paths import steps_from
from judge.rules.reading.names import Names
from judge.rules.wording import hint, listing, nearest


def two_way(listed: Mapping[str, Iterable[str]], faults: Faults) -> dict[str, list[str]]:
    """Each place's neighbours, whichever end gave the border: its own list, and then the rest.

    Notes unknown names and places that border themselves.
    """
    links: dict[str, dict[str, None]] = {place: {} for place in listed}
    for place, neighbours in listed.items():
        for other in neighbours:
            if other == place:
                faults.add(f"{place} lists itself as a neighbour.")
            elif other in links:
                links[place][other] = None
            else:
                advice = f"{hint(other, links)} If it is right, give it an entry of its own."
                faults.add(f'{place} borders "{other}", which is unknown. {advice}')
                # So that a slip of the pen does not also cut a place off.
                links[place] |= dict.fromkeys(filter(None, [nearest(other, links)]))
    for place, neighbours in links.items():
        for other in list(neighbours):
            links[other][place] = None
    return {place: list(neighbours) for place, neighbours in links.items()}


def check_reachable(links: Mapping[str, Collection[str]]) -> None:
    """Refuse a map of two-way links, for each piece that is cut off from the largest."""
    pieces: list[set[str]] = []
    seen: set[str] = set()
    for place in links:
        if place not in seen:
            pieces.append(set(steps_from(place, links.__getitem__)))
            seen |= pieces[-1]
    mainland = max(pieces, key=len, default=set())
    with Faults() as faults:
        for piece in pieces:
            if piece is not mainland:
                more = [f"{len(piece) - 8} more"] * (len(piece) > 8)
                names = listing(sorted(piece)[:8] + more)
                faults.add(f"{names} cannot be reached from the rest of the map.")


def joined_map(listed: Mapping[str, Collection[str]], faults: Faults) -> dict[str, list[str]]:
    """The two-way borders of a map that must be in one piece."""
    links = two_way(listed, faults)
    # A border that could not be read might join anything.
    if not any(UNREAD in neighbours for neighbours in listed.values()):
        with faults.noting():
            check_reachable(links)
    return links


def check_links(links: Mapping[str, Collection[str]]) -> None:
    """Refuse a map with an unknown name, a one-way border or a place that cannot be reached.

    For a game that uses the lists as they are written. `joined_map` completes them instead.
    """
    with Faults() as faults:
        joined_map({place: [o for o in links[place] if o != place] for place in links}, faults)
        for place, neighbours in links.items():
            for other in neighbours:
                if other in links and place not in links[other]:
                    faults.add(f"{place} lists {other}, but {other} does not list {place}.")


def check_distinct(names: Iterable[str], faults: Faults, lookup: Names | None = None) -> None:
    """Notes each name that a player could not write without its being taken for another."""
    seen = {""}
    for name in names:
        if slug(name) in seen or (lookup and lookup.find(name) != name):
            faults.add(f'"{name}" cannot be told from another name or alias. Rename it.')
        seen.add(slug(name))

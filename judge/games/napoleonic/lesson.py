"""Examples for a welcome, in its reader's own names. They tell nothing of any hand."""

from collections import defaultdict
from collections.abc import Iterator

from judge.games.napoleonic.board import Board, of_kind
from judge.games.napoleonic.view import View


def lesson(view: View) -> dict[str, str]:
    """By topic. One that the nation has no use for is empty."""
    b, nation = view.board, view.seat or view.seats[0]
    found: dict[str, list[str]] = defaultdict(list)
    for topic, line in (*_land(view, nation), *_sea(b, nation)):
        found[topic].append(line)
    found["points"] = [f"POWER {special}" for special in b.scenario.nations[nation].specials][:1]
    minors = [name for name in b.scenario.nations if name not in (*b.scenario.majors, *view.seats)]
    found["politics"] = [f"COURT {name}" for name in minors if not b.powers[name].camp][:1]
    found["clients"] = [
        f"{client}: BUILD 1 DIVISION AT {capital}"
        for client in b.pacts(nation)[:1]
        for capital in b.scenario.capitals[client][:1]
    ]
    return defaultdict(str, {topic: "\n".join(lines) for topic, lines in found.items()})


def _land(view: View, nation: str) -> Iterator[tuple[str, str]]:
    b = view.board
    generals = [g for g in of_kind(b.pieces(nation), "general") if _steps(b, nation, g.place)]
    generals.sort(key=lambda each: not b.is_hostile(nation, _steps(b, nation, each.place)[0]))
    for general in generals[:1]:
        to = _steps(b, nation, general.place)[0]
        yield "march", f"MOVE {general.name} {general.place} - {to}"
        yield "march", f"MOVE {general.name} WITH 2 {general.place} - {to}"
        yield "march", f"MOVE 2 FROM {general.place} - {to}"
        foreign = [place for place in b.scenario.duchies if b.is_hostile(nation, place)]
        for goal in sorted(foreign, key=lambda x: b.scenario.distance(general.place, x))[:1]:
            yield "take", f"{general.name} {'SIEGE' if b.fortress(goal) else 'OCCUPY'} {goal}"
        yield "standing", f"STANDING {general.name} WITHDRAW NEVER"
    yield "standing", "STANDING INTERCEPT ODDS 1.5"
    for capital in b.scenario.capitals[nation][:1]:
        yield "build", f"BUILD 2 DIVISIONS AT {capital}"
        for name, *_ in view.generals_on_offer(nation)[:1]:
            yield "build", f"BUILD {name} AT {capital}"


def _steps(b: Board, nation: str, place: str) -> list[str]:
    """Towards an enemy first."""
    steps = [to for to in b.scenario.routes.get(place, ()) if b.may_enter(nation, to)]
    return sorted(steps, key=lambda to: not b.is_hostile(nation, to))


def _sea(b: Board, nation: str) -> Iterator[tuple[str, str]]:
    waters = b.scenario.waters
    for squadron in of_kind(b.pieces(nation), "squadron")[:1]:
        yield "sea", f"SAIL 1 FROM {squadron.place} - {waters[squadron.place][0]}"
    ports = b.home_ports(nation)
    voyages = ((x, y) for x in ports for y in ports if x != y and set(waters[x]) & set(waters[y]))
    if voyage := next(voyages, None):
        yield "sea", "SHIP 2 FROM {} - {}".format(*voyage)

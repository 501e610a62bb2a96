"""The passes of a round, at sea or on land: each formation takes one step in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge.games.napoleonic.play import Go, Play


@dataclass(eq=False)
class Formation:
    go: Go
    name: str
    """What its pieces have as their `column`."""
    concerns: set[str]
    """The generals that its orders name, and the places where it may pick up pieces."""
    visits: set[str]
    steps: Iterator[None]
    is_disbanded: bool = False


def take_turns(play: Play, goes: Sequence[Go], formations: Sequence[Formation]) -> None:
    """`goes` are in the order of their cards, and `formations` in the order that they step."""
    awaited = {each: _forerunners(each, goes, formations) for each in formations}
    moving = list(formations)
    while moving:
        for formation in list(moving):
            if any(other in moving for other in awaited[formation]):
                continue
            for other in awaited[formation]:
                _disband(play, other)
            with play.during(formation.go):
                if next(formation.steps, True) is not None:
                    moving.remove(formation)


def _forerunners(
    formation: Formation, goes: Sequence[Go], formations: Sequence[Formation]
) -> list[Formation]:
    """Those of its nation's earlier play that may have its pieces, and so must finish first."""
    earlier = [go for go in goes[: goes.index(formation.go)] if go.nation == formation.go.nation]
    return [
        other
        for other in formations
        if other.go in earlier and formation.concerns & (other.concerns | other.visits)
    ]


def _disband(play: Play, formation: Formation) -> None:
    """Frees its pieces for another play."""
    if not formation.is_disbanded:
        formation.is_disbanded = True
        for piece in play.pieces():
            if piece.column == formation.name:
                piece.stopped, piece.column = False, ""

"""Puts pieces and flags in order after the powers' relations have changed."""

from collections.abc import Iterable
from itertools import groupby

from judge.games.napoleonic.board import Piece, largest_contingent, of_kind, surviving
from judge.games.napoleonic.events import Captured, Scattered
from judge.games.napoleonic.land.reactions import leave_shelter
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.scenario.file import REGROUPING


def scatter(play: Play, pieces: Iterable[Piece]) -> None:
    ordered = sorted(pieces, key=lambda piece: (piece.nation, piece.place))
    for hull in of_kind(ordered, "hull"):
        play.tell(Captured(body([hull]), hull.place))
        play.remove([hull])
    for (_, place), group in groupby(surviving(ordered), key=lambda p: (p.nation, p.place)):
        together = list(group)
        play.tell(Scattered(body(together), place))
        play.put(together, REGROUPING)
        for piece in together:
            piece.damage = 0


def on_board(play: Play, nation: str | None = None) -> list[Piece]:
    return [piece for piece in play.pieces(nation) if piece.place in play.scenario.waters]


def untangle(play: Play) -> None:
    """Lifts occupations between powers at peace, and scatters whoever has no right to stay."""
    for place, occupier in list(play.world.occupied.items()):
        owner = play.owner(place)
        if owner and not play.at_war(occupier, owner):
            del play.world.occupied[place]
    scatter(play, (piece for piece in on_board(play) if _trespasses(play, piece)))
    for place in play.scenario.duchies:
        if troops := play.troops(place):
            hosts = [piece for piece in troops if play.is_friendly(piece.nation, place)]
            scatter(play, play.enemies(largest_contingent(hosts or troops), place))
    leave_shelter(play)


def _trespasses(play: Play, piece: Piece) -> bool:
    if piece.place not in play.scenario.duchies:
        return False
    if piece.kind == "squadron":
        return play.is_hostile(piece.nation, piece.place)
    if piece.kind == "hull" or piece.inside:
        return not play.is_friendly(piece.nation, piece.place)
    return not play.may_enter(piece.nation, piece.place)

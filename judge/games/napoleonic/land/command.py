"""Generals' ratings, who may command whom, and how many armies a force makes."""

from collections.abc import Sequence
from typing import NamedTuple

from judge.games.napoleonic.board import Board, Piece, of_kind
from judge.games.napoleonic.causes import Unplayable, cause
from judge.games.napoleonic.scenario.file import Rating, Role, Terrain

LEADERLESS_PAIR = 2


class Occasion(NamedTuple):
    """What a battle rating may depend on."""

    place: str = ""
    role: Role | None = None
    terrain: Terrain | None = None
    foes: tuple[str, ...] = ()
    """The enemy's commander, and the nations of his troops."""


def foes_in(pieces: Sequence[Piece], commander: Piece | None) -> tuple[str, ...]:
    return (*sorted({piece.nation for piece in pieces}), *([commander.name] if commander else []))


def battle_rating(b: Board, name: str, occasion: Occasion) -> int:
    general = b.scenario.generals[name]
    if general.serves and b.service(name) != general.nation:
        return general.serves.br
    fitting = (r.br for r in general.ratings if _holds(b, r, general.nation, occasion))
    return next((br for br in fitting if br is not None), general.br)


def command_rating(b: Board, name: str) -> int:
    general = b.scenario.generals[name]
    fitting = (r.cr for r in general.ratings if _holds(b, r, general.nation, Occasion()))
    return next((cr for cr in fitting if cr is not None), general.cr)


def _holds(b: Board, rating: Rating, nation: str, occasion: Occasion) -> bool:
    return (
        b.world.turn >= rating.from_turn
        and rating.role in (None, occasion.role)
        and rating.terrain in (None, occasion.terrain)
        and rating.against in (None, *occasion.foes)
        and rating.not_against not in occasion.foes
        and (not rating.at_home or b.is_home(nation, occasion.place))
    )


def may_lead(b: Board, name: str) -> bool:
    return not b.scenario.generals[name].junior_until_kills or name in b.world.changed


def will_serve(b: Board, name: str, commander: str) -> bool:
    general = b.scenario.generals[name]
    proud = general.proud == "always" or (general.proud and name not in b.world.changed)
    return not proud and general.never_under != commander


def may_go(b: Board, name: str, place: str) -> bool:
    region = b.scenario.generals[name].confined
    duchy = b.scenario.duchies.get(place)
    return region is None or (duchy is not None and region in duchy.regions)


def check_may_go(b: Board, name: str, place: str) -> None:
    if not may_go(b, name, place):
        raise Unplayable(cause("confined", general=name, region=b.scenario.generals[name].confined))


def commander_of(b: Board, pieces: Sequence[Piece], occasion: Occasion) -> Piece | None:
    """The best general whom the others will serve under. In a mixed force, a major's."""
    generals = of_kind(pieces, "general")

    def rank(piece: Piece) -> tuple[int, bool, int, int, str]:
        refusals = sum(not will_serve(b, g.name, piece.name) for g in generals if g is not piece)
        rating = battle_rating(b, piece.name, occasion)
        outranked = is_multinational(pieces) and not b.scenario.nations[piece.nation].major
        return refusals, outranked, -rating, -command_rating(b, piece.name), piece.name

    return min((piece for piece in generals if may_lead(b, piece.name)), key=rank, default=None)


def followers(b: Board, nation: str) -> list[str]:
    """The nations whose pieces may make up an army under one of this nation's generals."""
    return [nation, *(minor for minor in b.pacts(nation) if b.allied(nation, minor))]


def armies_in(b: Board, commander: Piece, pieces: Sequence[Piece]) -> int | None:
    """The fewest armies that these pieces make under him, or None if they cannot all be led."""
    others = [p for p in of_kind(pieces, "general") if p is not commander and may_lead(b, p.name)]
    others.sort(key=lambda piece: -command_rating(b, piece.name))
    leaders = [commander]
    while unled := _unled(b, leaders, pieces):
        nations = {piece.nation for piece in unled}
        able = [g for g in others if nations.intersection(followers(b, g.nation))]
        if not able:
            return None
        leaders.append(able[0])
        others.remove(able[0])
    return len(leaders)


def _unled(b: Board, leaders: Sequence[Piece], pieces: Sequence[Piece]) -> list[Piece]:
    left = [piece for piece in pieces if piece not in leaders]
    # Those who can lead the fewest nations choose first.
    for leader in sorted(leaders, key=lambda piece: len(followers(b, piece.nation))):
        nations = followers(b, leader.nation)
        led = sorted((p for p in left if p.nation in nations), key=lambda p: p.kind == "general")
        taken = led[: command_rating(b, leader.name)]
        left = [piece for piece in left if piece not in taken]
    return left


def with_all_they_can_lead(
    b: Board, generals: Sequence[Piece], pool: Sequence[Piece], most_armies: int
) -> list[Piece]:
    """The generals, the first in command, with all that they can lead from the pool."""
    pieces = list(generals)
    most_armies = max(most_armies, armies_in(b, generals[0], pieces) or 1)
    full: set[str] = set()
    for piece in pool:
        if piece.nation not in full:
            armies = armies_in(b, generals[0], [*pieces, piece])
            if armies is not None and armies <= most_armies:
                pieces.append(piece)
            else:
                full.add(piece.nation)
    return pieces


def is_multinational(pieces: Sequence[Piece]) -> bool:
    return len({piece.nation for piece in pieces}) > 1


def is_army(pieces: Sequence[Piece]) -> bool:
    return bool(of_kind(pieces, "general") and of_kind(pieces, "division"))


def holds_ground(b: Board, pieces: Sequence[Piece]) -> bool:
    """Whether they count as an army, both to occupy a duchy and to cover those next to them."""
    can_act_alone = any(may_lead(b, general.name) for general in of_kind(pieces, "general"))
    return is_army(pieces) or (can_act_alone and b.options.riders_occupy)


def for_hire(b: Board, nation: str) -> list[str]:
    """The generals whom it could raise now."""
    on_board = {piece.name for piece in b.pieces()}
    return [
        name
        for name, general in b.scenario.generals.items()
        if b.service(name) == nation and name not in on_board and general.enters <= b.world.turn
        if b.world.absent.get(name, "wounded") == "wounded"
    ]


def price_of_general(b: Board, name: str) -> float:
    return command_rating(b, name) / (2 if name in b.world.absent else 1)

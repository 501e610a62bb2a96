"""Which pieces set out with an order, and what a step costs them."""

from collections.abc import Sequence

from judge.games.napoleonic.board import Piece, of_kind
from judge.games.napoleonic.causes import Thwarted, Unplayable, cause
from judge.games.napoleonic.land import command
from judge.games.napoleonic.orders.forces import Party
from judge.games.napoleonic.play import Departure, Play, body


def in_the_field(play: Play, name: str) -> Piece:
    general = play.general(name)
    if general is None or general.place not in play.scenario.duchies:
        raise Unplayable(cause("not_on_board", general=name))
    if general.shaken:
        raise Thwarted(cause("general_shaken", general=name))
    return general


def is_free(piece: Piece, travel: str) -> bool:
    """Whether it may set out. Nobody goes by two of foot, horse and ship in one round."""
    return not (piece.stopped or piece.shaken) and piece.travel in ("", travel)


def muster(
    play: Play, nation: str, party: Party, place: str, column: str, travel: str
) -> list[Piece]:
    """The pieces, with any commander first. `place` is where a party with no general stands."""
    generals = _staff(play, party, travel) if party.general else []
    nations = [n for general in generals for n in command.followers(play, general.nation)]
    nations = nations or [nation]
    place = generals[0].place if generals else place
    if place not in play.scenario.duchies:
        raise Unplayable(cause("start_not_a_duchy", place=place))
    pool = [
        piece
        for piece in of_kind(play.troops(place), "division")
        if piece.nation in nations and is_free(piece, travel)
    ]
    pool.sort(key=lambda p: (p.column not in ("", column), nations.index(p.nation), p.steps))
    if isinstance(party.divisions, int):
        free, asked = len(pool), party.divisions
        if free < asked:
            play.refuse_in_rehearsal(
                cause("few_free", nation=nation, place=place, free=free, asked=asked)
            )
        pieces = [*generals, *pool[:asked]]
    else:
        unattached = [piece for piece in pool if piece.column in ("", column)]
        most_armies = len(generals) if party.divisions == "ALL" else 1
        pieces = command.with_all_they_can_lead(play, generals, unattached, most_armies)
    if not pieces:
        raise Unplayable(cause("no_free_divisions", nation=nation, place=place))
    armies(play, pieces)
    others = [piece for piece in play.troops(place) if piece not in pieces]
    play.departures.append(Departure(body(pieces), place, others))
    for piece in play.at(place):
        if piece in pieces or piece.column == column:
            piece.column = column if piece in pieces else ""
    return pieces


def at_hand(play: Play, chief: Piece) -> list[Piece]:
    """A general who has not marched, and all in his duchy whom he could lead."""
    nations = command.followers(play, chief.nation)
    here = [p for p in play.troops(chief.place) if p.nation in nations and p is not chief]
    staff = [
        piece
        for piece in of_kind(here, "general")
        if command.will_serve(play, piece.name, chief.name)
        and play.consents(piece.nation, chief.nation)
    ]
    return [chief, *of_kind(here, "division"), *staff]


def _staff(play: Play, party: Party, travel: str) -> list[Piece]:
    chief = in_the_field(play, party.general)
    if party.divisions != 0 and not command.may_lead(play, chief.name):
        raise Unplayable(cause("cannot_command_yet", general=chief.name))
    staff = [chief]
    for name in party.others:
        piece = play.general(name)
        if piece is None or piece.place != chief.place or not is_free(piece, travel):
            if piece and not play.allied(chief.nation, piece.nation):
                raise Unplayable(cause("not_on_your_side", name=name))
            if piece is None or piece.nation == chief.nation:
                play.refuse_in_rehearsal(cause("not_at_hand", general=name, place=chief.place))
                continue
            raise Thwarted(cause("not_at_hand", general=name, place=chief.place))
        _check_serves(play, piece, chief)
        staff.append(piece)
    return staff


def _check_serves(play: Play, piece: Piece, chief: Piece) -> None:
    if not command.will_serve(play, piece.name, chief.name):
        raise Unplayable(cause("will_not_serve", general=piece.name, chief=chief.name))
    if piece.nation == chief.nation:
        return
    if not play.scenario.nations[chief.nation].major:
        raise Unplayable(cause("minors_general", general=chief.name))
    if not play.allied(chief.nation, piece.nation):
        raise Unplayable(cause("not_on_your_side", name=piece.name))
    if not play.consents(piece.nation, chief.nation):
        raise Thwarted(cause("no_consent", nation=piece.nation, to=chief.nation))


def armies(play: Play, pieces: Sequence[Piece]) -> int:
    """How many armies these pieces make, which is what a step costs them."""
    if pieces[0].kind != "general":
        if len(pieces) > command.LEADERLESS_PAIR:
            raise Unplayable(cause("more_than_a_pair"))
        return 1
    count = command.armies_in(play, pieces[0], pieces)
    if count is None:
        names = [general.name for general in of_kind(pieces, "general")]
        ratings = [
            cause("can_lead", general=g, rating=command.command_rating(play, g)) for g in names
        ]
        raise Unplayable(cause("too_many_to_lead", ratings=ratings, count=len(pieces) - len(names)))
    return count

"""Which pieces set out with an order, and what a step costs them."""

import math
from collections.abc import Sequence

from judge.games.napoleonic.land.command import (
    LEADERLESS_PAIR,
    armies_in,
    command_rating,
    filled,
    followers,
    may_lead,
    will_serve,
)
from judge.games.napoleonic.orders import Party, counted
from judge.games.napoleonic.play import Play, Thwarted
from judge.games.napoleonic.situation import Piece, of_kind
from judge.rules.orders import Illegal
from judge.rules.wording import listing


def in_the_field(play: Play, name: str) -> Piece:
    general = play.general(name)
    if general is None or general.place not in play.scenario.duchies:
        raise Illegal(f"{name} is not on the board by then. BUILD or REGROUP brings a general on.")
    if general.shaken:
        raise Thwarted(f"{name} has been beaten, or has withdrawn or intercepted.")
    return general


def is_free(piece: Piece, travel: str) -> bool:
    """Whether it may set out. Nobody goes by two of foot, horse and ship in one round."""
    return not (piece.stopped or piece.shaken) and piece.travel in ("", travel)


def muster(
    play: Play, nation: str, party: Party, place: str, column: str, travel: str
) -> list[Piece]:
    """The pieces, with any commander first. `place` is where a party with no general stands."""
    generals = _staff(play, party, travel) if party.general else []
    nations = [n for general in generals for n in followers(play, general.nation)]
    nations = nations or [nation]
    place = generals[0].place if generals else place
    if place not in play.scenario.duchies:
        raise Illegal(f"Troops can set out only from a duchy, and {place} is not one.")
    pool = [
        piece
        for piece in of_kind(play.troops(place), "division")
        if piece.nation in nations and is_free(piece, travel)
    ]
    pool.sort(key=lambda p: (p.column not in ("", column), nations.index(p.nation), p.steps))
    if isinstance(party.divisions, int):
        if len(pool) < party.divisions:
            free = counted(len(pool), "division")
            play.quibble(f"{place} has {free} of {nation} free to go then, not {party.divisions}.")
        pieces = [*generals, *pool[: party.divisions]]
    else:
        unattached = [piece for piece in pool if piece.column in ("", column)]
        pieces = filled(play, generals, unattached, len(generals) if party.divisions else 1)
    if not pieces:
        raise Illegal(f"{nation} has no divisions at {place} that are free to go.")
    armies(play, pieces)
    for piece in play.at(place):
        if piece in pieces or piece.column == column:
            piece.column = column if piece in pieces else ""
    return pieces


def at_hand(play: Play, chief: Piece) -> list[Piece]:
    """A general who has not marched, and all in his duchy whom he could lead."""
    nations = followers(play, chief.nation)
    here = [p for p in play.troops(chief.place) if p.nation in nations and p is not chief]
    staff = [
        piece
        for piece in of_kind(here, "general")
        if will_serve(play, piece.name, chief.name) and play.consents(piece.nation, chief.nation)
    ]
    return [chief, *of_kind(here, "division"), *staff]


def _staff(play: Play, party: Party, travel: str) -> list[Piece]:
    chief = in_the_field(play, party.general)
    if party.divisions != 0 and not may_lead(play, chief.name):
        raise Illegal(f"{chief.name} cannot command until his nation has suffered a heavy defeat.")
    staff = [chief]
    for name in party.others:
        piece = play.general(name)
        if piece is None or piece.place != chief.place or not is_free(piece, travel):
            if piece and not play.allied(chief.nation, piece.nation):
                raise Illegal(f"{name} is not on your side.")
            if piece is None or piece.nation == chief.nation:
                play.quibble(f"{name} is not at {chief.place} then, or is not free to go.")
                continue
            raise Thwarted(f"{name} is not at {chief.place} then, or is not free to go.")
        _check_serves(play, piece, chief)
        staff.append(piece)
    return staff


def _check_serves(play: Play, piece: Piece, chief: Piece) -> None:
    if not will_serve(play, piece.name, chief.name):
        raise Illegal(f"{piece.name} will not serve under {chief.name}.")
    if piece.nation == chief.nation:
        return
    if not play.scenario.nations[chief.nation].major:
        raise Illegal(f"{chief.name} is a minor power's general, and leads only his countrymen.")
    if not play.allied(chief.nation, piece.nation):
        raise Illegal(f"{piece.name} is not on your side.")
    if not play.consents(piece.nation, chief.nation):
        raise Thwarted(f"{piece.nation} has not sent CONSENT {chief.nation}.")


def armies(play: Play, pieces: Sequence[Piece]) -> int:
    """How many armies these pieces make, which is what a step costs them."""
    if pieces[0].kind != "general":
        if len(pieces) > LEADERLESS_PAIR:
            raise Illegal("Without a general, divisions move two at a time. Give each pair a line.")
        return math.ceil(len(pieces) / LEADERLESS_PAIR)
    count = armies_in(play, pieces[0], pieces)
    if count is None:
        generals = of_kind(pieces, "general")
        ratings = listing(f"{g.name} can lead {command_rating(play, g.name)}" for g in generals)
        troops = counted(len(pieces) - len(generals), "division")
        raise Illegal(f"{ratings}, which is not enough for {troops}. Take fewer, or more generals.")
    return count

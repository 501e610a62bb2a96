"""Wars off the board, which hold troops until they end."""

from collections import Counter

from judge.games.napoleonic.board import Board, of_kind
from judge.games.napoleonic.causes import Thwarted, cause
from judge.games.napoleonic.events import WarBegan, WarRolled
from judge.games.napoleonic.orders.politics import EndWar
from judge.games.napoleonic.play import Play, body
from judge.games.napoleonic.politics.borders import on_board, scatter

TRY_CP = 1
ENDS_ON = 6


def wars_of(b: Board, nation: str) -> list[str]:
    return [title for title in b.scenario.wars if any(p.nation == nation for p in b.at(title))]


def begin_war(play: Play, title: str, nation: str, count: int, foe: str | None) -> None:
    """Each division comes from whichever duchy then has the most."""
    if foe and (play.is_out(foe) or play.allied(nation, play.powers[foe].patron)):
        raise Thwarted(cause("no_foreign_foe", foe=foe, nation=nation))
    sent = []
    for _ in range(count):
        if free := [p for p in of_kind(on_board(play, nation), "division") if not p.inside]:
            sizes = Counter(piece.place for piece in free)
            sent.append(max(free, key=lambda piece: sizes[piece.place]))
            play.put(sent[-1:], title)
    play.tell(WarBegan(title, body(sent, nation)))


def try_to_end_war(play: Play, order: EndWar) -> None:
    for _ in range(order.tries):
        if not (wars := wars_of(play, order.nation)):
            raise Thwarted(cause("no_foreign_war", nation=order.nation))
        play.purses[order.nation].pay(TRY_CP, order)
        (roll,) = play.roll(1, "end war", wars[0])
        play.tell(WarRolled(order.nation, wars[0], roll))
        if roll >= ENDS_ON:
            scatter(play, (piece for piece in play.at(wars[0]) if piece.nation == order.nation))
            if len(wars) == 1:
                return

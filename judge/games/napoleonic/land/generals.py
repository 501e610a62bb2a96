"""What befalls generals: wounds, death, disgrace and retirement."""

from collections.abc import Sequence
from typing import Literal

from judge.games.napoleonic.board import Piece, of_kind
from judge.games.napoleonic.events import Fate, GeneralChanged, GeneralHit
from judge.games.napoleonic.play import Play


def hit(play: Play, piece: Piece) -> None:
    general = play.scenario.generals[piece.name]
    (roll,) = play.roll(1, "wound", piece.name)
    fate: Fate = "dead" if roll == 6 and not general.immortal else "wounded"
    if piece.nation != general.nation or (fate == "dead" and general.replaced):
        fate = "returning"
    play.remove([piece])
    play.world.absent[piece.name] = fate
    play.tell(GeneralHit(piece.name, roll, fate))


def withdraw_from_play(play: Play, name: str, why: Literal["retired", "disgraced"]) -> None:
    if play.world.absent.get(name) in ("dead", "retired"):
        return
    if piece := play.general(name):
        play.remove([piece])
    play.world.absent[name] = "retired"
    play.tell(GeneralChanged(name, why))


def retire_the_old(play: Play) -> None:
    for name, general in play.scenario.generals.items():
        if general.leaves is not None and general.leaves <= play.world.turn:
            withdraw_from_play(play, name, "retired")


def learn_from_defeat(
    play: Play, beaten: Sequence[Piece], commander: Piece | None, victor: Piece | None
) -> None:
    """`beaten` are all who began the battle on the losing side."""
    generals, changed = play.scenario.generals, play.world.changed
    if commander and victor and generals[commander.name].nemesis == victor.name:
        withdraw_from_play(play, commander.name, "disgraced")
    for piece in of_kind(beaten, "general"):
        if generals[piece.name].proud == "until defeated" and piece.name not in changed:
            changed.append(piece.name)
            play.tell(GeneralChanged(piece.name, "humbled"))
    for name, general in generals.items():
        killed = sum(piece.nation == general.nation and not piece.place for piece in beaten)
        if 0 < general.junior_until_kills <= killed and name not in changed:
            changed.append(name)
            play.tell(GeneralChanged(name, "promoted"))

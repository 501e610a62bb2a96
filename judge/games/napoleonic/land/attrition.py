"""Losses on the march."""

from collections.abc import Sequence

from judge.games.napoleonic.board import Piece, of_kind
from judge.games.napoleonic.cards.armed import response
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.events import Wasted, terms, total
from judge.games.napoleonic.play import Play
from judge.rules.causes import Cause

FREE_STEPS = 4


def hardships(play: Play, nation: str, start: str, end: str) -> list[Cause]:
    """Why one step by land causes attrition, whoever takes it and however fast."""
    terrain = play.terrain(start, end)
    causes = [cause("terrain", terrain=terrain)] if terrain in ("pass", "marsh") else []
    if play.is_hostile(nation, end) and not play.is_friendly(nation, start):
        causes.append(cause("unsupplied_advance"))
    return causes


def waste(play: Play, pieces: Sequence[Piece], causes: Sequence[Cause]) -> None:
    """One die for each division, however many the causes. The pieces are all in one place."""
    divisions = of_kind(pieces, "division") if causes else []
    hardy = {g.name: play.scenario.generals[g.name].hardy for g in of_kind(pieces, "general")}
    for nation in play.scenario.nations:
        if not (own := [piece for piece in divisions if piece.nation == nation]):
            continue
        place = own[0].place
        rolls = play.roll(len(own), "attrition", place, nation)
        losses = {cause("for_sixes"): rolls.count(6)}
        for name in hardy:
            saved = min(hardy[name], sum(losses.values()))
            losses[cause("saved_by", name=name)], hardy[name] = -saved, hardy[name] - saved
        if _forages(play, nation, place):
            losses[cause("saved_by_foraging")] = -(sum(losses.values()) // 2)
        if (due := sum(losses.values())) and (card := response(play, "attrition", nation, place)):
            losses[cause("saved_by", name=card.title)] = -min(card.total("spare"), due)
        play.remove(own[: total(terms(losses))])
        play.tell(Wasted(nation, place, tuple(causes), rolls, terms(losses)))


def _forages(play: Play, nation: str, place: str) -> bool:
    nations, homeland = play.scenario.nations, play.scenario.homeland(place)
    return nations[nation].forages and not (homeland and nations[homeland].barren)


def waste_abroad(play: Play) -> None:
    for place in sorted(play.scenario.duchies):
        exposed = [
            piece for piece in play.troops(place) if not play.is_friendly(piece.nation, place)
        ]
        waste(play, exposed, [cause("ending_turn_abroad")])

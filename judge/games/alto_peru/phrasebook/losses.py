"""The shapes of losses and withdrawals, as they are told in plain English."""

from collections.abc import Sequence
from typing import Any

from judge.games.alto_peru.battles import example_losses, losses_field, losses_line
from judge.games.alto_peru.view import View
from judge.rules.battles.battle import DRAW, WINNER, Battle, Claim
from judge.rules.battles.lines import result_claim
from judge.rules.orders import Illegal
from judge.rules.prose.battles import TELLING, US, battle_slot, side_in
from judge.rules.prose.shapes import NUMBER, Match, Shape, Slot

_TELLING = f"{TELLING} bases"


class Reports:
    """One side, telling of the open battle."""

    def __init__(self, view: View, battle: Battle, seat: str) -> None:
        self._view, self._battle, self._seat = view, battle, seat
        self._enemy = view.scenario.enemy

    def shapes(self) -> list[Shape]:
        def side(after: str, name: str = "side", *, is_needed: bool = True) -> Slot:
            return Slot(name, "side", after, unsaid="never" if is_needed else "optional")

        def count(after: str, name: str = "count") -> Slot:
            return Slot(name, NUMBER, after)

        # With "battle" and "dead" to mark them, "battle 3" and "down to 3" count no losses.
        where = Slot("battle", "battle", "_ in for of battle", (self._battle.name,), "optional")
        whose, subject = side("_ of for on"), side("_ of for", is_needed=False)
        victim = side("of kill got", "victim")
        first, second = count("_ lose cost"), count("_ lose", "theirs")
        against = side("to against", "other")
        any_loss, lost, killed = "lose|toll|dead", self._lost, self._killed
        score, won, gave_way = self._score, self._won, self._gave_way
        price, fallen = count("cost lose for", "theirs"), count("cost with in on")
        to_theirs = count("to", "theirs")
        # How each is written, its slots, the cues that it needs, and others that it allows.
        table: list[tuple[Any, tuple[Slot, ...], str, str]] = [
            (lost, (subject, count("lose cost")), "lose|cost", "toll dead with"),
            (lost, (whose, count("_")), "lose", ""),
            (lost, (side("_ of for on cost"), count("_ of with had got")), "toll|dead|cost", ""),
            (lost, (subject, count("_ with got had")), "toll|dead", "with"),
            (lost, (whose, count("had")), "had slain", ""),
            (lost, (side("of"), count("_ had")), "slain", ""),
            (lost, (subject,), "unscathed", "with"),
            (lost, (subject, first, against, second), any_loss, "toll dead"),
            (lost, (side("_"), first, side("_", "other"), second), any_loss, "toll dead"),
            (killed, (subject, count("kill")), "kill", "toll"),
            (killed, (subject, count("kill got _"), victim), "kill|got", ""),
            (killed, (subject, count("kill"), price), "kill", ""),
            (killed, (subject, count("kill got"), victim, price), "kill|got", ""),
            (killed, (subject, count("kill"), against, second), "kill", ""),
            (lost, (side("_ of slain"), count("_"), count("cost", "theirs")), "slain cost", ""),
            (score, (count("_"), to_theirs), "battle|story|bases", ""),
            (score, (count("_"), against, second), "", ""),
            (score, (count("_"), side("of"), to_theirs, side("of", "other")), "", ""),
            (won, (subject, count("cost")), "had_won", ""),
            (won, (subject, count("with")), "had_won toll|dead", ""),
            (won, (subject,), "had_won unscathed", "with"),
            (self._apiece, (subject, count("_ lose with")), "apiece", "lose toll dead slain"),
            (gave_way, (subject,), "gave_way", ""),
            (gave_way, (subject, fallen), "gave_way", "dead toll"),
            (gave_way, (subject, fallen, against, second), "gave_way", "dead"),
        ]
        return [
            *(
                Shape(write, (*slots, where), needs, f"{_TELLING} {allows}")
                for write, slots, needs, allows in table
            ),
            Shape(lost, (side("of"), count("_ to")), "toll|dead|slain", _TELLING, "side count"),
            Shape(self._drawn, (battle_slot([self._battle]), count("_")), "drew apiece", _TELLING),
        ]

    def _named(self, match: Match, slot: str) -> str | None:
        return side_in(self._battle, self._seat, match.values.get(slot) or "")

    def _subject(self, match: Match) -> str:
        return self._named(match, "side") or self._seat

    def _lost(self, match: Match) -> str | None:
        return self._losses(match, self._subject(match))

    def _killed(self, match: Match) -> str | None:
        victim = self._named(match, "victim")
        if victim and victim == self._named(match, "side"):
            return None
        return self._losses(match, victim or self._enemy(self._subject(match)))

    def _losses(self, match: Match, side: str, *, is_sure: bool = False) -> str | None:
        """`side` lost "count", and its enemy "theirs"."""
        if self._named(match, "other") == self._subject(match):
            return None
        losses = {side: int(match.values.get("count") or 0)}
        if theirs := match.values.get("theirs"):
            losses[self._enemy(side)] = int(theirs)
        told = _told(match.earlier)
        if any(told.get(losses_field(each), lost) != lost for each, lost in losses.items()):
            return None
        is_sure |= any(match.values.get(slot) for slot in ("side", "victim", "other"))
        return losses_line(losses) if is_sure or self._fits(losses, told.get(WINNER)) else None

    def _fits(self, losses: dict[str, int], winner: object) -> bool:
        """In "they won, losing 2" the subject is not the writer, and the break-points show that."""
        return winner in (None, DRAW) or all(
            (lost >= self._view.break_points[side].elements) == (side != winner)
            for side, lost in losses.items()
        )

    def _score(self, _: Match) -> None:
        example = example_losses(self._battle.seats)
        raise Illegal(f'A score can count kills or losses. Give the winner, and then "{example}".')

    def _apiece(self, match: Match) -> str | None:
        is_of_losses = match.cues & {"lose", "toll", "dead", "slain"}
        is_drawn = _told(match.earlier).get(WINNER) == DRAW
        if match["side"] not in (None, US) or not (is_of_losses or is_drawn):
            return None
        return losses_line(dict.fromkeys(self._battle.seats, int(match["count"])))

    def _drawn(self, match: Match) -> list[str]:
        losses = dict.fromkeys(self._battle.seats, int(match["count"]))
        return [result_claim(self._battle, DRAW).text, losses_line(losses)]

    def _won(self, match: Match) -> list[str] | None:
        winner = self._subject(match)
        if _told(match.earlier).get(WINNER, winner) != winner:
            return None
        losses = self._losses(match, winner, is_sure=True)
        return [result_claim(self._battle, winner).text, losses] if losses else None

    def _gave_way(self, match: Match) -> list[str] | None:
        loser = self._subject(match)
        winner = self._enemy(loser)
        if _told(match.earlier).get(WINNER, winner) != winner:
            return None
        result = result_claim(self._battle, winner).text
        if "count" not in match.values:
            return [result]
        losses = self._losses(match, loser, is_sure=True)
        return [result, losses] if losses else None


def _told(earlier: Sequence[Any]) -> dict[str, Any]:
    """What the letter has reported so far."""
    claims = (entry for entry in earlier if isinstance(entry, Claim))
    return {field: value for claim in claims for field, value in claim.fields.items()}

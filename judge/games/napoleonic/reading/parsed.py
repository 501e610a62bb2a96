"""A parsed line, and the questions that every reader of an order asks about it."""

from collections.abc import Callable

from judge.games.napoleonic.view import View
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing

LARGEST_NUMBER = 99


class Line:
    def __init__(self, view: View, whole: Clause) -> None:
        self.view, self.board = view, view.board
        self.clause = whole.child("play") or whole.need()
        self._named = whole.find("NATION")
        if self._named and self._named not in view.nations:
            raise Illegal(f"You give the orders of {listing(view.nations)}, not of {self._named}.")

    def nation(self, fits: Callable[[str], object] = bool) -> str:
        """The one that starts the line, else the first of the seat's that the order fits."""
        own = self.view.nations
        return self._named or next((nation for nation in own if fits(nation)), own[0])

    def nation_of(self, general: str) -> str:
        nation = self.board.service(general)
        if nation != self.nation(nation.__eq__):
            raise Illegal(f"{general} takes his orders from {nation}.", unlikely=True)
        return nation

    def nation_at(self, place: str, kind: str) -> str:
        present = {piece.nation for piece in self.board.at(place) if piece.kind == kind}
        return self.nation(present.__contains__)

    def card_number(self) -> int:
        """Of the card that is named, by its number or its title."""
        if title := self.clause.find("TITLE"):
            return self.view.cards_titled(title, self._named)[0]
        return int(self.clause.get("NUMBER"))

    def card(self, number: int) -> str:
        """The nation that holds this card."""
        hands = {nation: secret.hand for nation, secret in self.view.secrets.items()}
        nation = self.nation(lambda each: number in hands[each])
        if number not in hands[nation]:
            held = listing(hands[nation]) or "no cards"
            raise Illegal(f"{nation} does not hold card {number}. It holds {held}.")
        return nation

    def count(self, within: Clause | None = None) -> int:
        number = int((within or self.clause).find("NUMBER") or 1)
        if not 1 <= number <= LARGEST_NUMBER:
            raise Illegal(f"The number must be from 1 to {LARGEST_NUMBER}.")
        return number

    def duchy(self, place: str) -> str:
        if place not in self.view.scenario.duchies:
            raise Illegal(f"{place} is not a duchy.", unlikely=True)
        return place

    def minor(self, nation: str) -> str:
        if nation in self.view.scenario.majors:
            raise Illegal(f"{nation} is a major power, and that needs a minor.")
        return nation

    def places(self) -> tuple[str, ...]:
        return tuple(name for kind in ("BERTH", "GOAL", "PLACE") for name in self.clause.all(kind))

    def other_nation(self, nation: str) -> str:
        other = self.clause.get("NATION")
        if other == nation:
            raise Illegal(f"{nation} cannot do that to itself. Name another power.")
        return other

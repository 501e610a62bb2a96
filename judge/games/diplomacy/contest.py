"""The rules of movement: what cuts a support, breaks a convoy and stops a move.

Many methods take `hope`. While some outcomes are still open, it says whether to assume the best or
the worst for the order in question. Once the contest is built, all are settled and it is idle.
"""

from collections.abc import Iterable, Mapping, Set
from typing import Literal, NamedTuple

from msgspec import Struct

from judge.games.diplomacy.convoys import route
from judge.games.diplomacy.cycles import Solver
from judge.games.diplomacy.orders import Convoy, Move, Support, UnitOrder
from judge.rules.armies.board import Board, Unit

Opposition = Literal["none", "own unit", "holding", "head to head", "standoff"]


class Force(Struct, frozen=True):
    """Its strength is 1, and 1 more for each support."""

    unit: Unit
    supports: tuple[Unit, ...] = ()


class Struggle(Struct, frozen=True):
    """A move, and the strongest thing in its way."""

    attack: Force
    opposition: Opposition = "none"
    opponent: Force | None = None

    @property
    def is_won(self) -> bool:
        if self.opponent is None:
            return self.opposition == "none"
        return len(self.attack.supports) > len(self.opponent.supports)


class _Voyage(NamedTuple):
    army: str


_Question = str | _Voyage
"""Does the unit in this space arrive? Does this army's convoy hold?"""


class Contest:
    """One season's legal orders, at most one for each unit, with all their outcomes."""

    def __init__(
        self, board: Board, occupants: Mapping[str, Unit], orders: Iterable[UnitOrder]
    ) -> None:
        self._board = board
        self._occupants = occupants
        self.moves: dict[str, Move] = {}
        self._entering: dict[str, list[Move]] = {}
        self._backers: dict[str, list[Support]] = {}
        self._carriers: dict[str, list[Unit]] = {}
        others = []
        for order in orders:
            if type(order) is Move:
                self.moves[order.unit.space] = order
                self._entering.setdefault(order.to, []).append(order)
            else:
                others.append(order)
        for order in others:
            if type(order) is Support and order.fits(self.moves.get(order.helped.space)):
                self._backers.setdefault(order.helped.space, []).append(order)
            elif type(order) is Convoy and self.is_taken_up(order):
                self._carriers.setdefault(order.army.space, []).append(order.unit)
        self.at_sea = [
            space
            for space, move in self.moves.items()
            if move.by_convoy or (space in self._carriers and self._is_sent_by_sea(move))
        ]
        self.paradoxical: set[str] = set()
        unopposed: dict[_Question, bool] = {
            move.unit.space: True
            for to, (move, *rivals) in self._entering.items()
            if not (rivals or to in occupants or move.unit.space in self.at_sea)
        }
        self._struggles: dict[str, Struggle] = {}
        self._solver = Solver(unopposed)
        self._solver.solve(
            [*map(_Voyage, self.at_sea), *self.moves], self._decide, self._break_cycle
        )

    def is_taken_up(self, convoy: Convoy) -> bool:
        move = self.moves.get(convoy.army.space)
        return move is not None and move.to == convoy.to

    def arrives(self, space: str, hope: bool = True) -> bool:
        return self._solver.answer(space, hope)

    def arrivals(self) -> dict[str, Move]:
        """By the space that each has left."""
        settled = self._solver.settled
        return {space: move for space, move in self.moves.items() if settled[space]}

    def is_stood_off(self, space: str) -> bool:
        return any(
            self.gets_through(move) and self.struggle(move).opposition == "standoff"
            for move in self._entering.get(space, ())
        )

    def gets_through(self, move: Move, hope: bool = True) -> bool:
        """Whether it reaches the border at all. If not, it has no effect there."""
        space = move.unit.space
        return space not in self.at_sea or self._solver.answer(_Voyage(space), hope)

    def intruder(self, space: str, hope: bool = True) -> Move | None:
        """The move that ends in the space."""
        for move in self._entering.get(space, ()):
            if self.arrives(move.unit.space, hope):
                return move
        return None

    def ordered_route(self, move: Move) -> tuple[str, ...]:
        seas = [fleet.space for fleet in self._carriers.get(move.unit.space, ())]
        return route(self._board, seas, move.unit.space, move.to)

    def safe_route(self, move: Move, hope: bool = True) -> tuple[str, ...]:
        """A chain of convoying fleets of which none is dislodged."""
        fleets = self._carriers.get(move.unit.space, ())
        seas = [fleet.space for fleet in fleets if not self.intruder(fleet.space, not hope)]
        return route(self._board, seas, move.unit.space, move.to)

    def cutter(self, support: Support, hope: bool = True) -> Unit | None:
        """A foreign attacker. From the space that the support is into, it must dislodge."""
        for move in self._entering.get(support.unit.space, ()):
            if move.unit.power == support.unit.power:
                continue
            if move.unit.space == support.into:
                if self.arrives(move.unit.space, not hope):
                    return move.unit
            elif self.gets_through(move, not hope):
                return move.unit
        return None

    def stayer(self, move: Move, hope: bool = True) -> Unit | None:
        """The unit that the move must dislodge if it is to arrive."""
        leaves = move.to in self.moves and not self._meets(move) and self.arrives(move.to, hope)
        return None if leaves else self._occupants.get(move.to)

    def struggle(self, move: Move, hope: bool = True) -> Struggle:
        if known := self._struggles.get(move.unit.space):
            return known
        struggle = self._weigh(move, hope)
        if self._solver.is_sure:
            self._struggles[move.unit.space] = struggle
        return struggle

    def _weigh(self, move: Move, hope: bool) -> Struggle:
        defender = self.stayer(move, hope) if move.to in self._occupants else None
        if defender is None:
            worst = Struggle(self._force(move.unit, hope))
        elif defender.power == move.unit.power:
            return Struggle(Force(move.unit), "own unit")
        else:
            worst = self._assault(move, defender, hope)
        for rival in self._entering[move.to]:
            if rival is not move and self._contends(rival, not hope):
                force = self._force(rival.unit, not hope)
                if worst.opponent is None or len(force.supports) > len(worst.opponent.supports):
                    worst = Struggle(worst.attack, "standoff", force)
        return worst

    def _assault(self, move: Move, defender: Unit, hope: bool) -> Struggle:
        attack = self._force(move.unit, hope, against=defender.power)
        if self._meets(move):
            return Struggle(attack, "head to head", self._force(defender, not hope))
        # A unit whose move failed has no support where it stands.
        defence = Force(defender) if move.to in self.moves else self._force(defender, not hope)
        return Struggle(attack, "holding", defence)

    def _force(self, unit: Unit, hope: bool, against: str | None = None) -> Force:
        """No power's support helps to dislodge a unit of its own."""
        if unit.space not in self._backers:
            return Force(unit)
        backers = (each for each in self._backers[unit.space] if each.unit.power != against)
        return Force(unit, tuple([each.unit for each in backers if not self.cutter(each, hope)]))

    def _contends(self, move: Move, hope: bool) -> bool:
        """Whether it can keep others out. It cannot, of the space from which it was dislodged."""
        return self.gets_through(move, hope) and not (
            self._meets(move) and self.arrives(move.to, not hope)
        )

    def _meets(self, move: Move) -> bool:
        """Whether it and the unit that it attacks are trying to cross one border both ways."""
        other = self.moves.get(move.to)
        if other is None or other.to != move.unit.space:
            return False
        return move.unit.space not in self.at_sea and move.to not in self.at_sea

    def _is_sent_by_sea(self, move: Move) -> bool:
        """An army that could march is carried only if it or a fleet of its own power says so."""
        return any(fleet.power == move.unit.power for fleet in self._carriers[move.unit.space])

    def _decide(self, question: _Question, hope: bool) -> bool:
        if isinstance(question, _Voyage):
            return bool(self.safe_route(self.moves[question.army], hope))
        move = self.moves[question]
        return self.gets_through(move, hope) and self.struggle(move, hope).is_won

    def _break_cycle(self, cycle: Set[_Question]) -> dict[_Question, bool]:
        """The convoys in a paradox fail (Szykman's rule). Any other cycle is a ring of moves."""
        voyages = [question for question in cycle if isinstance(question, _Voyage)]
        self.paradoxical.update(voyage.army for voyage in voyages)
        return dict.fromkeys(voyages, False) if voyages else dict.fromkeys(cycle, True)

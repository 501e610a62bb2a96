"""Settles yes-or-no questions whose answers depend on one another. It knows no rule of the game."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Set
from typing import Generic, TypeVar

Question = TypeVar("Question", bound=Hashable)


class Solver(Generic[Question]):
    """A question is settled once its answer is the same however the open ones turn out."""

    def __init__(self, known: Mapping[Question, bool]) -> None:
        self.settled = dict(known)
        self._doubts: set[Question] = set()

    def answer(self, question: Question, if_open: bool) -> bool:
        if question in self.settled:
            return self.settled[question]
        self._doubts.add(question)
        return if_open

    @property
    def is_sure(self) -> bool:
        """Whether the rule, as it is being applied, has so far asked only what is settled."""
        return not self._doubts

    def solve(
        self,
        questions: Iterable[Question],
        rule: Callable[[Question, bool], bool],
        break_cycle: Callable[[Set[Question]], Mapping[Question, bool]],
    ) -> None:
        """`rule(question, hope)` gives the best case for a yes if `hope` is true, else the worst.

        It learns of other questions only through `answer`. Where questions wait only on one
        another, `break_cycle` is given them, and must answer at least one.
        """
        pending = [question for question in questions if question not in self.settled]
        while pending:
            waiting: dict[Question, set[Question]] = {}
            for question in pending:
                self._doubts.clear()
                at_best = rule(question, True)
                if at_best and self._doubts and not rule(question, False):
                    waiting[question] = set(self._doubts)
                else:
                    self.settled[question] = at_best
            if len(waiting) == len(pending):
                self.settled.update(break_cycle(_innermost_cycle(waiting)))
            pending = [question for question in waiting if question not in self.settled]
        self._doubts.clear()


def _innermost_cycle(waiting: Mapping[Question, Set[Question]]) -> set[Question]:
    """The fewest questions that wait on nothing outside themselves."""

    def all_awaited_by(question: Question) -> set[Question]:
        found, fresh = set(), [question]
        while fresh:
            if (each := fresh.pop()) not in found:
                found.add(each)
                fresh += waiting[each]
        return found

    return min(map(all_awaited_by, waiting), key=len)

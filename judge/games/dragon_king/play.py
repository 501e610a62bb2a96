"""A phase as it is being played: the state so far, what has happened, and the dice."""

from collections.abc import Iterable

from msgspec.structs import replace

from judge.games.dragon_king.events import Destroyed, HengeTaken, Joined, Step, StepBegan, Who
from judge.games.dragon_king.movement.stacking import placed
from judge.games.dragon_king.orders import StandingOrder, Switch
from judge.games.dragon_king.state import Force, State
from judge.games.dragon_king.troops import Unit, ids
from judge.rules.dice import Dice
from judge.rules.phase_in_play import PhaseInPlay


def who(force: Force) -> Who:
    return Who(force.seat, force.army, () if force.army else ids(force.units), force.title)


class Play(PhaseInPlay[State]):
    def __init__(self, state: State, dice: Dice) -> None:
        super().__init__(state, dice)
        self.board = state.scenario

    def begin(self, step: Step) -> None:
        self.tell(StepBegan(step, self.state.turn))

    def swap(self, gone: Iterable[Force] = (), come: Iterable[Force] = ()) -> None:
        self.state = self.state.with_forces(gone, come)

    def labels(self, path: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.board.label, path))

    def standing(self, seat: str, key: str) -> StandingOrder | None:
        return next((o for o in self.state.standing.get(seat, ()) if o.key == key), None)

    def wants(self, seat: str, switch: str) -> bool:
        return self.standing(seat, switch) != Switch(switch, on=False)

    def put(self, force: Force) -> None:
        """Stand a force that is off the map in its hex, with any of its own side that are there."""
        resident = self.state.force_at(force.seat, force.at)
        self.state = placed(self.state, force)
        if resident and (army := force.army or resident.army):
            self.tell(Joined(who(resident if force.army else force), army))
        self.visit(force.seat, force.at)

    def visit(self, seat: str, at: str) -> None:
        is_news = at in self.board.henges and self.state.henges.get(at) != seat
        if is_news and at not in self.state.enemy_troops(seat):
            self.change(henges=self.state.henges | {at: seat})
            self.tell(HengeTaken(seat, self.board.henges[at]))

    def survivors(self, force: Force, units: Iterable[Unit]) -> Force | None:
        """The force at these strengths, or None if that is the end of it."""
        if left := tuple(unit for unit in units if unit.sp):
            return replace(force, units=left)
        self.tell(Destroyed(who(force), force.at, self.board.label(force.at), "losses"))
        return None

    def drown(self, fleet: str) -> None:
        if cargo := self.state.cargo(fleet):
            self.swap([cargo])
            self.tell(Destroyed(who(cargo), cargo.at, self.board.label(cargo.at), "aboard"))

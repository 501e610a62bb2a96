"""What one seat may know, with the questions that its mail asks."""

from judge.games.dragon_king import scoring
from judge.games.dragon_king.combat.battles import open_clashes
from judge.games.dragon_king.combat.clashes import Clash
from judge.games.dragon_king.economy.building import default_roster
from judge.games.dragon_king.economy.supply import is_supplied, supplied_units
from judge.games.dragon_king.events import Score
from judge.games.dragon_king.orders import BuildUnits, StandingOrder
from judge.games.dragon_king.state import Force, PublicState, State
from judge.games.dragon_king.troops import TroopType
from judge.rules.game import Fortunes, included


class View(PublicState, frozen=True, kw_only=True):
    seat: str | None
    standing: tuple[StandingOrder, ...]

    @property
    def clashes(self) -> dict[str, Clash]:
        return {clash.at: clash for clash in open_clashes(self)}

    @property
    def own_ashore(self) -> list[Force]:
        """The seat's forces that could march."""
        return [force for force in self.forces_of(self.seat) if force.units and not force.aboard]

    @property
    def price_list(self) -> tuple[TroopType, ...]:
        return tuple(self.scenario.catalogue.sorts.values())

    def default_roster(self, seat: str) -> list[BuildUnits]:
        return default_roster(self, seat)

    def is_supplied(self, force: Force) -> bool:
        return is_supplied(self, force)

    def supplied_units(self, force: Force) -> tuple[str, ...]:
        return supplied_units(self, force)

    def score(self, seat: str) -> Score:
        return scoring.score(self, seat)


def view(state: State, seat: str | None) -> View:
    return View(
        **included(state, PublicState),
        seat=seat,
        standing=state.standing.get(seat, ()) if seat else (),
    )


def fortunes(view: View) -> Fortunes:
    return Fortunes("Victory points", {seat: view.score(seat).total for seat in view.seats})

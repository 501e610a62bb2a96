"""Who fights whom in a hex, and on what terms."""

from msgspec import Struct

from judge.games.dragon_king.economy.supply import supplied_units
from judge.games.dragon_king.events import Who
from judge.games.dragon_king.figures import ARMY_LIMIT, LARGE_LEAD, MODERATE_LEAD, RECON_SHIFT
from judge.games.dragon_king.play import who
from judge.games.dragon_king.state import Force, PublicState
from judge.games.dragon_king.troops import Unit, in_waves, points
from judge.rules.dice import slug


class Party(Struct, frozen=True):
    seat: str | None
    force: Force | None
    garrison: tuple[Unit, ...] = ()
    fed: tuple[str, ...] = ()
    """The units of its force that are in supply."""
    cover: str | None = None
    """The kind of hexside that it is attacked across, unless that is clear."""

    @property
    def units(self) -> tuple[Unit, ...]:
        return (self.force.units if self.force else ()) + self.garrison

    @property
    def supplied(self) -> bool:
        return self.force is None or len(self.fed) == len(self.force.units)

    @property
    def points(self) -> int:
        return points(self.units)

    @property
    def army(self) -> str | None:
        return self.force.army if self.force else None

    @property
    def who(self) -> Who:
        return who(self.force) if self.force else Who(self.seat)

    @property
    def scouting(self) -> int:
        return sum(unit.troop.recon for unit in self.units)

    @property
    def recon(self) -> int:
        return self.scouting + RECON_SHIFT * (bool(self.cover) - (not self.supplied))


class Clash(Struct, frozen=True):
    at: str
    label: str
    """Unique in the campaign: two sides meet in a hex only once a turn."""
    attacker: Party
    defender: Party
    is_major: bool
    in_own_city: bool
    on_home_ground: bool

    @property
    def parties(self) -> tuple[Party, Party]:
        return self.attacker, self.defender

    @property
    def is_landing(self) -> bool:
        return bool(self.attacker.force and self.attacker.force.landed)

    @property
    def waves(self) -> list[list[Unit]]:
        return in_waves(self.attacker.units) if self.is_landing else [list(self.attacker.units)]

    def wave_of(self, unit: Unit) -> int:
        return next(number for number, wave in enumerate(self.waves, start=1) if unit in wave)

    @property
    def better_scouted(self) -> Party:
        return max(self.parties, key=lambda party: party.recon)

    @property
    def advantage(self) -> int:
        """0 for none, then 1, 2 and 3 for small, moderate and large."""
        margin = abs(self.attacker.recon - self.defender.recon)
        return (margin > 0) + (margin >= MODERATE_LEAD) + (margin >= LARGE_LEAD)


def clashes(state: PublicState) -> list[Clash]:
    """The next fight in each contested hex, in the order that the attackers came."""
    hexes = dict.fromkeys(force.at for force in sorted(state.forces, key=lambda f: f.card))
    found = [clash for at in hexes if (clash := clash_at(state, at))]
    return sorted(found, key=lambda clash: clash.attacker.force.card if clash.attacker.force else 0)


def clash_at(state: PublicState, at: str) -> Clash | None:
    present = sorted((force for force in state.ashore(at) if force.units), key=lambda f: f.card)
    if at in state.scenario.cities:
        friends = [force for force in present if state.is_friendly_city(force.seat, at)]
        if foes := [force for force in present if force not in friends]:
            return _clash(state, foes[0], next(iter(friends), None), garrisoned=True)
    rivals = [force for force in present if not state.are_friends(force.seat, present[0].seat)]
    return _clash(state, rivals[0], present[0], garrisoned=False) if rivals else None


def _clash(
    state: PublicState, attacker: Force, defender: Force | None, *, garrisoned: bool
) -> Clash:
    board, at = state.scenario, attacker.at
    seat = defender.seat if defender else state.owners.get(at)
    is_full = defender is not None and defender.points >= ARMY_LIMIT
    are_armies = all if state.options.major == "two-armies" else any
    defence = Party(
        seat,
        defender,
        state.garrison(at) if garrisoned and not is_full else (),
        supplied_units(state, defender) if defender else (),
        board.obstacle_between(attacker.came_from, at) if attacker.came_from else None,
    )
    return Clash(
        at,
        f"t{state.turn}/{slug(at)}/{slug(attacker.seat)}-v-{slug(seat or 'neutral')}",
        Party(attacker.seat, attacker, fed=supplied_units(state, attacker)),
        defence,
        is_major=defender is not None and are_armies((attacker.army, defender.army)),
        in_own_city=garrisoned,
        on_home_ground=seat is not None and board.kingdoms[seat].home_terrain == board.terrain[at],
    )

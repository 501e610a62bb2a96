"""A Kingmaker campaign at one moment."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from judge.games.kingmaker.figures import LARGEST_ARMY, POINTS_A_POUND
from judge.games.kingmaker.orders import House, March, Stance
from judge.games.kingmaker.scenario import Scenario
from judge.rules.game import Outcome

# A year opens with the muster and, unless they go one by one, with all the marches too.
Stage = Literal["draft", "opening", "one-by-one", "battles", "over"]
Posture = Literal["countryside", "inside", "sallying", "besieging", "attacking", "relieving"]
PointsCause = Literal[
    "muster", "storm", "desertion", "battle", "starvation", "heir", "scattered", "new army"
]
PoundsCause = Literal["muster", "place", "ship", "ship at sea", "bishop", "office"]


class Options(Struct, frozen=True):
    marches: Literal["together", "one-by-one"] = "together"
    castles_inherited: bool = True
    castles_forfeited: bool = True
    office_ties: Literal["nobody", "all"] = "nobody"
    lost_ships: Literal["lost", "replaced"] = "lost"
    conceded_losses: Literal["dice", "none"] = "dice"
    last_year: Annotated[int, Meta(ge=1)] | None = None


class Item(Struct, frozen=True):
    """One line of a lord's accounts."""

    cause: PointsCause | PoundsCause
    amount: int
    name: str | None = None


class Lord(Struct, frozen=True, kw_only=True):
    name: str
    seat: str
    house: House
    points: int
    treasury: int = 0
    area: str
    place: str | None = None
    posture: Posture = "countryside"
    points_book: tuple[Item, ...] = ()
    """What has changed his army so far this year."""
    pounds_book: tuple[Item, ...] = ()

    @property
    def occupies(self) -> bool:
        return self.posture in ("inside", "sallying")

    @property
    def can_spend(self) -> int:
        """The pounds that he has, and that his army has room for."""
        return min(self.treasury, (LARGEST_ARMY - self.points) // POINTS_A_POUND)


class Clash(Struct, frozen=True):
    place: str
    kind: Literal["attack", "sortie", "relief"]
    attacker: Lord
    defender: Lord

    @property
    def lords(self) -> tuple[Lord, Lord]:
        return self.attacker, self.defender


class PublicState(Struct, frozen=True, kw_only=True):
    """All that is public."""

    scenario: Scenario
    options: Options
    seats: tuple[str, ...]
    year: int
    stage: Stage
    order: tuple[str, ...]
    """The seats in the draft, and after it the lords, in the order that they act."""
    turn: int = 0
    """How many lords have had their turn, while they go one by one."""
    lords: tuple[Lord, ...] = ()
    """Seat by seat, a first pick before a second."""
    control: dict[str, str] = {}
    """The lord who controls each place."""
    bishops: dict[str, str] = {}
    """The lord whom the bishop of each see follows."""
    lost_ships: tuple[str, ...] = ()
    sailed: tuple[str, ...] = ()
    """The ports whose ships have carried an army this year."""
    outcome: Outcome | None = None

    @property
    def code(self) -> str:
        if self.stage == "draft":
            return "DRAFT"
        ending = {"opening": "M", "one-by-one": f"M{self.turn + 1}", "battles": "B", "over": "E"}
        return f"{self.year}{ending[self.stage]}"

    @property
    def still_to_march(self) -> tuple[str, ...]:
        return self.order[self.turn :] if self.stage in ("opening", "one-by-one") else ()

    @property
    def clashes(self) -> list[Clash]:
        """The battles that the lords' postures call for."""
        found = (self.clash_at(lord.place) for lord in self.in_order() if lord.place)
        return list({clash.place: clash for clash in found if clash}.values())

    def clash_at(self, place: str) -> Clash | None:
        here = {lord.posture: lord for lord in self.lords_at(place)}
        if "attacking" in here:
            return Clash(place, "attack", here["attacking"], here["inside"])
        if "sallying" in here:
            return Clash(place, "sortie", here["besieging"], here["sallying"])
        if "relieving" in here:
            return Clash(place, "relief", here["relieving"], here["besieging"])
        return None

    def lord(self, name: str) -> Lord:
        return next(lord for lord in self.lords if lord.name == name)

    def in_order(self) -> list[Lord]:
        return sorted(self.lords, key=lambda lord: self.order.index(lord.name))

    def lords_of(self, seat: str | None) -> list[Lord]:
        return [lord for lord in self.lords if lord.seat == seat]

    def lords_at(self, place: str) -> list[Lord]:
        return [lord for lord in self.lords if lord.place == place]

    def occupier(self, place: str) -> Lord | None:
        return next((lord for lord in self.lords_at(place) if lord.occupies), None)

    def besieger_of(self, lord: Lord) -> Lord | None:
        around = self.lords_at(lord.place) if lord.place and lord.occupies else ()
        return next((other for other in around if other.posture == "besieging"), None)

    def opponent_of(self, lord: Lord) -> Lord | None:
        """The enemy whom he must fight this year, and who so pins him."""
        clash = self.clash_at(lord.place) if lord.place else None
        if clash is None or lord not in clash.lords:
            return None
        return clash.defender if lord == clash.attacker else clash.attacker

    def has_ship(self, lord: Lord) -> bool:
        return (
            lord.occupies
            and lord.place in self.scenario.ports
            and lord.place not in self.lost_ships
        )

    def can_muster(self, lord: Lord) -> bool:
        return lord.can_spend > 0 and not self.besieger_of(lord)

    def places_of(self, name: str) -> list[str]:
        return [place for place in self.scenario.places if self.control.get(place) == name]

    def sees_of(self, name: str) -> list[str]:
        return [see for see in self.scenario.sees if self.bishops.get(see) == name]

    def house_at(self, place: str) -> House | None:
        return self.lord(self.control[place]).house if place in self.control else None

    def places_held_by(self, house: House) -> int:
        return sum(self.house_at(place) == house for place in self.control)

    def holder(self, area: str) -> House | None:
        """The House that controls every place in the area."""
        houses = {self.house_at(place) for place in self.scenario.places_in(area)}
        return houses.pop() if len(houses) == 1 else None

    def hostile_holder(self, lord: Lord, area: str) -> House | None:
        """The enemy House, if his men would desert on entering its area."""
        holder = self.holder(area)
        return holder if area != lord.area and holder != lord.house else None


class State(PublicState, frozen=True, kw_only=True):
    stances: tuple[Stance, ...] = ()
    """Secret."""
    marches: tuple[March, ...] = ()
    """The orders of lords whose turn is still to come. Secret."""

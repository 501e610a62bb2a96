"""Victory points."""

from msgspec import Struct

from judge.games.napoleonic.board import Board

DUCHIES_PER_POINT = 5


class Score(Struct, frozen=True):
    gained: int
    key_value: int
    lost: int
    duchies: int
    glory: int
    pacts: int
    shame: int

    @property
    def total(self) -> float:
        whole = self.gained * self.key_value - self.lost + self.glory + self.pacts - self.shame
        return (DUCHIES_PER_POINT * whole + self.duchies) / DUCHIES_PER_POINT


def score(b: Board, nation: str) -> Score:
    gained = lost = duchies = 0
    for place in (b.world.occupied.keys() | b.world.ceded.keys()) & b.scenario.duchies.keys():
        duchy, owner = b.scenario.duchies[place], b.owner(place)
        needs_treaty = duchy.key and not duchy.capital and b.is_home(owner, place)
        scorer = owner if needs_treaty else b.holder(place)
        if scorer == nation != duchy.owner:
            gained, duchies = gained + duchy.key, duchies + (not duchy.key)
        elif duchy.owner == nation != scorer:
            lost += duchy.key
    allies = [major for major in b.majors_in("Imperial") if major != b.emperor]
    shame = len(allies) if nation == b.emperor else int(nation in allies)
    value, glory = b.scenario.nations[nation].key_value, b.powers[nation].glory
    return Score(gained, value, lost, duchies, glory, len(b.pacts(nation)), shame)

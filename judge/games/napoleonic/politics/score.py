"""Victory points."""

from msgspec import Struct

from judge.games.napoleonic.situation import Situation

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


def score(s: Situation, nation: str) -> Score:
    gained = lost = duchies = 0
    for place in (s.world.occupied.keys() | s.world.ceded.keys()) & s.scenario.duchies.keys():
        duchy, owner = s.scenario.duchies[place], s.owner(place)
        needs_treaty = duchy.key and not duchy.capital and s.is_home(owner, place)
        scorer = owner if needs_treaty else s.holder(place)
        if scorer == nation != duchy.owner:
            gained, duchies = gained + duchy.key, duchies + (not duchy.key)
        elif duchy.owner == nation != scorer:
            lost += duchy.key
    allies = [major for major in s.majors_in("Imperial") if major != s.emperor]
    shame = len(allies) if nation == s.emperor else int(nation in allies)
    value, glory = s.scenario.nations[nation].key_value, s.powers[nation].glory
    return Score(gained, value, lost, duchies, glory, len(s.pacts(nation)), shame)

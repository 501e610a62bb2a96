"""Orders about war and peace."""

from judge.games.napoleonic.orders.base import Order, joined
from judge.games.napoleonic.scenario.file import Camp
from judge.rules.wording import count_of, listing


class Court(Order, frozen=True):
    minor: str
    steps: int = 1
    against: bool = False

    series = "diplomacy"
    replaces_its_list = False

    @property
    def words(self) -> str:
        verb = "UNDERMINE" if self.against else "COURT"
        return f"{verb} {self.minor} {count_of(self.steps, 'step').upper()}"

    @property
    def deed(self) -> str:
        way = "away from its patron" if self.against else f"towards a pact with {self.nation}"
        return f"{self.minor} is moved {count_of(self.steps, 'step')} {way}"


class Declare(Order, frozen=True):
    target: str

    stages = ("round", "interphase")

    @property
    def slot(self) -> str:
        return self.target

    @property
    def words(self) -> str:
        return f"DECLARE {self.target}"

    @property
    def deed(self) -> str:
        return f"{self.nation} declares war on {self.target}"


class Join(Order, frozen=True):
    camp: Camp
    leaning: bool = False
    sparing: tuple[str, ...] = ()

    stages = ("round", "interphase")

    @property
    def words(self) -> str:
        sparing = self.sparing and f"SPARING {', '.join(self.sparing)}"
        return joined("LEAN" if self.leaning else "JOIN", self.camp, sparing)

    @property
    def deed(self) -> str:
        but = f" but that with {listing(self.sparing)}" if self.sparing else ""
        wars = "none of its wars" if self.leaning else f"all its wars{but}"
        return f"If all its majors admit it, {self.nation} joins the {self.camp} camp, and {wars}"


class Expel(Order, frozen=True):
    target: str

    stages = ("interphase",)

    @property
    def slot(self) -> str:
        return self.target

    @property
    def words(self) -> str:
        return f"EXPEL {self.target}"

    @property
    def deed(self) -> str:
        return f"{self.target} is put out of the camp, and becomes neutral"


class Submit(Order, frozen=True):
    loser: str
    victor: str
    cedes: tuple[str, ...] = ()

    stages = ("round", "interphase")

    @property
    def slot(self) -> str:
        return self.loser

    @property
    def words(self) -> str:
        verb = "SUBMIT" if self.nation == self.loser else "ACCEPT"
        return joined(
            verb, self.loser, "TO", self.victor, self.cedes and "CEDE", ", ".join(self.cedes)
        )

    @property
    def deed(self) -> str:
        ceded = listing(self.cedes) or "nothing"
        return f"If both send these terms, {self.loser} submits to {self.victor} and cedes {ceded}"


class EndWar(Order, frozen=True):
    tries: int = 1

    @property
    def words(self) -> str:
        return f"ENDWAR {self.tries}"

    @property
    def deed(self) -> str:
        return f"{self.nation} rolls up to {count_of(self.tries, 'time')} to end its foreign war"


class Repeal(Order, frozen=True):
    with_glory: bool = False

    @property
    def words(self) -> str:
        return joined("REPEAL", self.with_glory and "WITH GLORY")

    @property
    def deed(self) -> str:
        return f"The Continental System is ended, for {'1 glory' if self.with_glory else '6 CP'}"


class Peace(Order, frozen=True):
    shift: int

    stages = ("interphase",)

    @property
    def words(self) -> str:
        return f"PEACE {self.shift:+}"

    @property
    def deed(self) -> str:
        return f"{self.nation} takes one card fewer, for {self.shift:+} on the peace die"

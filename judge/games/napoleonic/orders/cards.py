"""Orders that play cards and special powers."""

from judge.games.napoleonic.orders.base import Order, joined


class PlayCard(Order, frozen=True):
    card: int
    event: bool = False
    target: str = ""
    before: str = ""
    """The power that an extra play comes before. Without one it ends the round."""

    @property
    def words(self) -> str:
        use, moment = "EVENT" if self.event else "CP", self.before and f"BEFORE {self.before}"
        return joined("PLAY", self.card, "FOR", use, self.target, moment)

    @property
    def deed(self) -> str:
        use = joined("its event", self.target and f"on {self.target}") if self.event else "its CP"
        moment = self.before and f"before {self.before}"
        return joined(f"{self.nation} plays card {self.card} for {use}", moment)


class UsePower(Order, frozen=True):
    power: str

    @property
    def words(self) -> str:
        return f"POWER {self.power}"

    @property
    def deed(self) -> str:
        return f"{self.nation} uses its {self.power}, which it can do once a turn"


class GloryDraw(Order, frozen=True):
    words = "GLORY DRAW"

    @property
    def deed(self) -> str:
        return f"{self.nation} gives 1 glory for a card, which it can play from the next round"

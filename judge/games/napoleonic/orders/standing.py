"""Secret orders that last."""

from collections.abc import Callable, Sequence
from typing import Literal

from judge.games.napoleonic.orders.base import Order, joined
from judge.games.napoleonic.scenario.file import Role
from judge.rules.wording import listing

Reaction = Literal[
    "INTERCEPT",
    "WITHDRAW",
    "PURSUE",
    "SHELTER",
    "REPEAT",
    "REGROUP",
    "FLEET INTERCEPT",
    "FLEET EVADE",
]


class StandingOrder(Order, frozen=True):
    """Secret, and in force until it is replaced or cancelled."""

    stages = ("round", "interphase", "reinforcement")


_REACTIONS: dict[Reaction, tuple[str, str]] = {
    "INTERCEPT": ("try to intercept", "with at least {} times the enemy's dice"),
    "WITHDRAW": ("try to withdraw", "from at least {} times its own dice"),
    "PURSUE": ("pursue an enemy who withdraws", "with at least {} times his dice"),
    "SHELTER": ("leave two divisions inside a fortress that is attacked", ""),
    "FLEET INTERCEPT": ("try to intercept at sea", "with at least {} times the enemy's dice"),
    "FLEET EVADE": ("try to evade at sea", "from at least {} times its own dice"),
    "REPEAT": ("storm a fortress again when it may", ""),
    "REGROUP": ("leave to regroup, if it occupies a duchy of a minor whose pact ends", ""),
}


class Stance(StandingOrder, frozen=True):
    reaction: Reaction
    when: Literal["ALWAYS", "NEVER"] | float
    subject: str = ""
    """A general or a place. Without one it holds for all the nation's forces."""

    @property
    def slot(self) -> str:
        return f"{self.reaction}/{self.subject}"

    @property
    def words(self) -> str:
        when = self.when if isinstance(self.when, str) else f"ODDS {self.when:g}"
        fleet, _, reaction = self.reaction.rpartition(" ")
        return joined("STANDING", fleet, self.subject, reaction, when)

    @property
    def deed(self) -> str:
        action, odds = _REACTIONS[self.reaction]
        who = f"The force of {self.subject}" if self.subject else f"Any force of {self.nation}"
        if isinstance(self.when, str):
            return f"{who} will {self.when.lower()} {action}"
        return f"{who} will {action} {odds.format(format(self.when, 'g'))}"


class Refuges(StandingOrder, frozen=True):
    places: tuple[str, ...]

    @property
    def words(self) -> str:
        return f"STANDING RETREAT {', '.join(self.places)}"

    @property
    def deed(self) -> str:
        return f"Forces that fall back make for {listing(self.places, 'or else')}"


class Redraw(StandingOrder, frozen=True):
    below: int

    @property
    def words(self) -> str:
        return f"REDRAW BELOW {self.below}"

    @property
    def deed(self) -> str:
        return f"A deal worth less than {self.below} CP is changed for one with a card fewer"


class Treaty(StandingOrder, frozen=True):
    loser: str
    wishes: tuple[str, ...] = ()
    spare: bool = False

    @property
    def slot(self) -> str:
        return self.loser

    @property
    def words(self) -> str:
        terms = "NEVER" if self.spare else f"TAKE {', '.join(self.wishes)}"
        return f"TREATY {self.loser} {terms}"

    @property
    def deed(self) -> str:
        if self.spare:
            return f"{self.nation} does not roll to conquer {self.loser}"
        return f"If {self.nation} conquers {self.loser}, it asks first for {listing(self.wishes)}"


class Consent(StandingOrder, frozen=True):
    to: str
    treaty: bool = False

    @property
    def slot(self) -> str:
        return f"{self.to}/{self.treaty}"

    @property
    def words(self) -> str:
        return joined("CONSENT", self.to, self.treaty and "TREATY")

    @property
    def deed(self) -> str:
        if self.treaty:
            return f"In a treaty, {self.to} may take what {self.nation} could otherwise keep back"
        return f"{self.to} may take forces of {self.nation} along with its own"


class Admit(StandingOrder, frozen=True):
    applicant: str

    @property
    def slot(self) -> str:
        return self.applicant

    @property
    def words(self) -> str:
        return f"ADMIT {self.applicant}"

    @property
    def deed(self) -> str:
        return f"{self.nation} agrees that {self.applicant} may join its camp"


class Arm(StandingOrder, frozen=True):
    """A card, or with card 0 a general's one great battle."""

    card: int
    general: str = ""
    role: Role | None = None
    place: str = ""
    against: str = ""

    def fits(self, role: Role, foes: Sequence[str]) -> bool:
        return self.role in (None, role) and self.against in ("", *foes)

    @property
    def slot(self) -> str:
        return self.general or str(self.card)

    @property
    def words(self) -> str:
        return joined("ARM", self.slot, *self._moment(str.upper))

    @property
    def deed(self) -> str:
        what = f"{self.general}'s one great battle" if self.general else f"Card {self.card}"
        return joined(what, "is used at the first chance", *self._moment(str))

    def _moment(self, cased: Callable[[str], str]) -> list[str]:
        parts = (
            ("when", self.role and cased(self.role)),
            ("at", self.place),
            ("against", self.against),
        )
        return [f"{cased(word)} {value}" for word, value in parts if value]


class Restore(StandingOrder, frozen=True):
    minor: str
    card: int

    @property
    def slot(self) -> str:
        return self.minor

    @property
    def words(self) -> str:
        return f"RESTORE {self.minor} WITH {self.card}"

    @property
    def deed(self) -> str:
        return (
            f"If an event breaks the pact with {self.minor}, card {self.card} pays the 5 CP to "
            "restore it, with your Reserve if need be"
        )


class Follow(StandingOrder, frozen=True):
    count: int

    @property
    def words(self) -> str:
        return f"STANDING FOLLOW {self.count}"

    @property
    def deed(self) -> str:
        ships = "squadron" if self.count == 1 else "squadrons"
        return f"Each raider is followed to the Indies by {self.count} {ships}"


AnyStandingOrder = Stance | Refuges | Redraw | Treaty | Consent | Admit | Arm | Restore | Follow

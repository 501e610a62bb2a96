"""Orders, as values. Each belongs to a nation, since one seat may play several."""

from typing import ClassVar, Literal

from msgspec import Struct

from judge.rules.validation import listing

Reaction = Literal[
    "INTERCEPT", "WITHDRAW", "PURSUE", "SHELTER", "REPEAT", "FLEET INTERCEPT", "FLEET EVADE"
]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


class Order(Struct, frozen=True, kw_only=True, tag=True):
    nation: str
    second: bool = False
    """Part of the extra play of a pre-emption."""

    stages: ClassVar[tuple[str, ...]] = ("round",)

    @property
    def words(self) -> str:
        raise NotImplementedError

    @property
    def deed(self) -> str:
        """Its meaning, without the last full stop."""
        raise NotImplementedError

    @property
    def slot(self) -> str | None:
        """Orders of one kind and nation replace each other if they have the same slot."""
        return ""

    @property
    def series(self) -> str | None:
        """The list that it belongs to, if it has no slot."""
        return None

    @property
    def text(self) -> str:
        return joined(f"{self.nation}:", self.second and "PREEMPT", self.words)

    @property
    def meaning(self) -> str:
        return f"{'In your extra play: ' if self.second else ''}{self.deed}."

    @property
    def key(self) -> str | None:
        kind = type(self).__name__
        return None if self.series else f"{self.nation}/{self.second}/{kind}/{self.slot}"

    @property
    def group(self) -> str | None:
        return self.series and f"{self.nation}/{self.second}/{self.series}"


# Cards


class PlayCard(Order, frozen=True):
    card: int

    @property
    def words(self) -> str:
        return f"PLAY {self.card} FOR CP"

    @property
    def deed(self) -> str:
        return f"{self.nation} plays card {self.card} for its command points"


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


# Building


class Build(Order, frozen=True):
    what: Literal["division", "squadron", "fortress", "general"]
    place: str
    count: int = 1
    general: str = ""
    regroup: bool = False

    stages = ("round", "interphase", "reinforcement")
    series = "builds"

    @property
    def thing(self) -> str:
        return self.general or (
            "fort" if self.what == "fortress" else counted(self.count, self.what)
        )

    @property
    def words(self) -> str:
        thing = self.general or self.thing.upper()
        return f"{'REGROUP' if self.regroup else 'BUILD'} {thing} AT {self.place}"

    @property
    def deed(self) -> str:
        if self.what == "fortress":
            return f"Work starts on the fortress of {self.place}, to be ready next interphase"
        verb = "brings back" if self.regroup else "raises"
        return f"{self.nation} {verb} {self.thing} at {self.place}"


# Marching


class Party(Struct, frozen=True):
    """Who goes with an order."""

    general: str = ""
    others: tuple[str, ...] = ()
    divisions: int | Literal["ALL"] | None = None
    """None is as many as make up one army."""

    @property
    def escort(self) -> str:
        parts = [*self.others, *([] if self.divisions is None else [str(self.divisions)])]
        return f"WITH {', '.join(parts)}" if parts else ""

    @property
    def words(self) -> str:
        return joined(self.general, self.escort) if self.general else f"{self.divisions} FROM"

    @property
    def described(self) -> str:
        if isinstance(self.divisions, int):
            troops = counted(self.divisions, "division")
        else:
            troops = "all that they can lead" if self.divisions else "as many divisions as he can"
        if not self.general:
            return troops
        return f"{self.general}, with {listing([*self.others, troops])},"


class Move(Order, frozen=True):
    party: Party
    route: tuple[str, ...]

    @property
    def series(self) -> str:
        return self.party.general or f"from {self.route[0]}"

    @property
    def words(self) -> str:
        return f"MOVE {self.party.words} {' - '.join(self.route)}"

    @property
    def deed(self) -> str:
        return f"{self.party.described} will march {_way(self.route)}"


class Ride(Order, frozen=True):
    general: str
    route: tuple[str, ...]

    @property
    def series(self) -> str:
        return self.general

    @property
    def words(self) -> str:
        return f"RIDE {self.general} {' - '.join(self.route)}"

    @property
    def deed(self) -> str:
        return f"{self.general} rides alone {_way(self.route)}"


class Group(Order, frozen=True):
    party: Party

    @property
    def slot(self) -> str:
        return self.party.general

    @property
    def words(self) -> str:
        return f"GROUP {self.party.words}"

    @property
    def deed(self) -> str:
        return f"{self.party.described} will move as one this round"


class Take(Order, frozen=True):
    verb: Literal["OCCUPY", "SIEGE"]
    general: str
    place: str

    @property
    def series(self) -> str:
        return self.general or f"from {self.place}"

    @property
    def words(self) -> str:
        return joined(self.general, self.verb, self.place)

    @property
    def deed(self) -> str:
        verb = "occupies" if self.verb == "OCCUPY" else "besieges"
        return f"{self.general or self.nation} {verb} {self.place}"


class Sluice(Order, frozen=True):
    """Floods the approaches to a duchy in a round, or drains them in an interphase."""

    place: str
    flood: bool

    stages = ("round", "interphase", "reinforcement")

    @property
    def slot(self) -> str:
        return self.place

    @property
    def words(self) -> str:
        return f"{'FLOOD' if self.flood else 'DRAIN'} {self.place}"

    @property
    def deed(self) -> str:
        return f"The routes into {self.place} {'become marsh' if self.flood else 'are drained'}"


# The sea


class Sail(Order, frozen=True):
    route: tuple[str, ...]
    count: int | None = None
    patrols: int = 0
    allies: tuple[str, ...] = ()

    @property
    def series(self) -> str:
        return f"fleet at {self.route[0]}"

    @property
    def words(self) -> str:
        allies = self.allies and f"WITH {', '.join(self.allies)}"
        patrols = self.patrols and f"PATROL {self.patrols}"
        return joined("SAIL", self.count, "FROM", " - ".join(self.route), allies, patrols)

    @property
    def deed(self) -> str:
        ships = counted(self.count, "squadron") if self.count else "The fleet"
        allies = self.allies and f"with the squadrons of {listing(self.allies)}"
        acts = [f"sail {_way(self.route[1:])}"] if self.route[1:] else []
        acts += [f"patrol up to {counted(self.patrols, 'time')}"] if self.patrols else []
        return joined(ships, f"at {self.route[0]}", allies, f"will {listing(acts)}")


class Ship(Order, frozen=True):
    party: Party
    route: tuple[str, ...]

    @property
    def series(self) -> str:
        return self.party.general or f"from {self.route[0]}"

    @property
    def words(self) -> str:
        return f"SHIP {self.party.words} {' - '.join(self.route)}"

    @property
    def deed(self) -> str:
        return f"{self.party.described} will go by sea to {self.route[-1]}"


def _way(route: tuple[str, ...]) -> str:
    return f"to {route[0]}" if len(route) == 1 else f"by the route {' - '.join(route)}"


# The interphase


class Peace(Order, frozen=True):
    shift: int

    stages = ("interphase",)

    @property
    def words(self) -> str:
        return f"PEACE {self.shift:+}"

    @property
    def deed(self) -> str:
        return f"{self.nation} takes one card fewer, for {self.shift:+} on the peace die"


# Standing orders


class Standing(Order, frozen=True):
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
}


class Stance(Standing, frozen=True):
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


class Refuges(Standing, frozen=True):
    places: tuple[str, ...]

    @property
    def words(self) -> str:
        return f"STANDING RETREAT {', '.join(self.places)}"

    @property
    def deed(self) -> str:
        return f"Forces that fall back make for {listing(self.places, 'or else')}"


class Redraw(Standing, frozen=True):
    below: int

    @property
    def words(self) -> str:
        return f"REDRAW BELOW {self.below}"

    @property
    def deed(self) -> str:
        return f"A deal worth less than {self.below} CP is changed for one with a card fewer"


class Treaty(Standing, frozen=True):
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


class Consent(Standing, frozen=True):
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


AnyStanding = Stance | Refuges | Redraw | Treaty | Consent

"""Kingmaker's orders, as values."""

from typing import ClassVar, Literal

from msgspec import Struct

from judge.games.kingmaker.figures import POINTS_A_POUND
from judge.rules.wording import listing

House = Literal["York", "Lancaster"]
Verb = Literal["MARCH", "SAIL", "RELIEVE", "SAIL TO RELIEVE", "STAY"]

HOUSES: tuple[House, House] = ("York", "Lancaster")
FOLLOWERS = {"York": "Yorkists", "Lancaster": "Lancastrians"}


class Condition(Struct, frozen=True):
    test: Literal["EMPTY", "ENEMY", "ENEMY UNDER", "ENEMY WEAKER"]
    points: int | None = None
    place: str | None = None
    """None is wherever the lord is going."""

    @property
    def text(self) -> str:
        parts = ("IF", self.place, self.test, self.points)
        return " ".join(str(part) for part in parts if part is not None)

    @property
    def meaning(self) -> str:
        where = f"at {self.place}" if self.place else "there"
        return {
            "EMPTY": f"if no other lord is {where}",
            "ENEMY": f"if an enemy is {where}",
            "ENEMY UNDER": f"unless an enemy {where} has {self.points} points or more",
            "ENEMY WEAKER": f"unless an enemy {where} is as strong as he is",
        }[self.test]


class Choice(Struct, frozen=True):
    verb: Verb
    place: str | None = None
    """None for STAY, and for the relief of whichever siege he can reach."""
    condition: Condition | None = None

    @property
    def by_sea(self) -> bool:
        return self.verb.startswith("SAIL")

    @property
    def is_relief(self) -> bool:
        return self.verb.endswith("RELIEVE")

    @property
    def text(self) -> str:
        place = self.place or ("ANY" if self.is_relief else None)
        parts = (self.verb, place, self.condition and self.condition.text)
        return " ".join(part for part in parts if part)

    @property
    def meaning(self) -> str:
        place = self.place or "the weakest besieged housemate that he can reach"
        deed = {
            "MARCH": f"marches to {place}",
            "SAIL": f"sails to {place}",
            "RELIEVE": f"marches to relieve {place}",
            "SAIL TO RELIEVE": f"sails to relieve {place}",
            "STAY": "stays where he is",
        }[self.verb]
        return f"{deed}, {self.condition.meaning}" if self.condition else deed


class _LordOrder(Struct, frozen=True):
    lord: str
    group: ClassVar[None] = None

    @property
    def key(self) -> str:
        return f"{type(self).__name__}/{self.lord}"


class March(_LordOrder, frozen=True):
    choices: tuple[Choice, ...]

    @property
    def text(self) -> str:
        texts = [self.choices[0].text] + [
            choice.text.removeprefix("MARCH ") if before.verb == "MARCH" else choice.text
            for before, choice in zip(self.choices, self.choices[1:], strict=False)
        ]
        return f"{self.lord}: {' ELSE '.join(texts)}"

    @property
    def meaning(self) -> str:
        return f"{self.lord} {'. Failing that, he '.join(c.meaning for c in self.choices)}."


class Muster(_LordOrder, frozen=True):
    pounds: int | None
    """None is all that he can spend."""

    @property
    def text(self) -> str:
        return f"{self.lord}: MUSTER {'ALL' if self.pounds is None else self.pounds}"

    @property
    def meaning(self) -> str:
        if self.pounds is None:
            return f"{self.lord} spends all he can on troops, at {POINTS_A_POUND} points a pound."
        return f"{self.lord} spends £{self.pounds} on {self.pounds * POINTS_A_POUND} points."


class Stance(_LordOrder, frozen=True):
    sortie: bool
    condition: Condition | None = None

    @property
    def text(self) -> str:
        condition = f" {self.condition.text}" if self.condition else ""
        return f"{self.lord}: STANCE {'SORTIE' if self.sortie else 'WALLS'}{condition}"

    @property
    def meaning(self) -> str:
        deed = "comes out to fight" if self.sortie else "stays behind the walls"
        condition = f", {self.condition.meaning}" if self.condition else ""
        return (
            f"When attacked or besieged in a city or castle, {self.lord} {deed}{condition}. "
            "This stands until you change it."
        )


class Pick(Struct, frozen=True):
    """The PICK lines of one letter make one list."""

    lords: tuple[str, ...]
    house: House | None = None
    replaces_its_list: ClassVar[bool] = True

    @property
    def key(self) -> str:
        return self.text if self.lords else "house"

    @property
    def group(self) -> str | None:
        return "pick" if self.lords else None

    @property
    def text(self) -> str:
        opening = f"PICK {', '.join(self.lords)}" if self.lords else "DECLARE"
        return f"{opening} FOR {self.house}" if self.house else opening

    @property
    def meaning(self) -> str:
        sentences = []
        if len(self.lords) > 1:
            sentences.append(f"You take the first free lord of {listing(self.lords, 'or')}.")
        elif self.lords:
            sentences.append(f"You take {self.lords[0]}, if he is free.")
        if self.house:
            sentences.append(f"You join {self.house}, unless it is the larger House by then.")
        return " ".join(sentences)


Order = March | Muster | Stance | Pick

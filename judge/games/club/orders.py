"""An order as a value. Its verbs and names come from the file, so one class serves for all."""

from typing import Literal

from msgspec import Struct

from judge.games.club.values import shown, unit_name
from judge.rules.wording import listing

Kind = Literal[
    "deed", "pick", "recruit", "disband", "transfer", "umpire", "courier",
    "move", "hold", "support", "split", "merge", "stance", "retreat",
]  # fmt: skip

FIGHT, AVOID, WARY = "FIGHT", "FALL BACK", "FALL BACK IF OUTNUMBERED"
_MARCHES = {
    "MOVE": "{army} marches to {goal}",
    "ATTACK": "{army} marches to {goal}, and attacks whatever holds it",
    "FORCE MARCH": "{army} makes a forced march to {goal}",
}
_STANCES = {
    FIGHT: "{army} stands and fights if it meets an enemy",
    AVOID: "{army} falls back from any battle, if it has somewhere to go",
    WARY: "{army} falls back from a stronger enemy, if it has somewhere to go",
}
# The canonical text, and the meaning.
_FORMS = {
    "pick": ("PICK {list}", "In the draft, you take the first of these that is free: {list}"),
    "recruit": ("RECRUIT {count}{choice}{to_army}{named}", "You recruit {count}{choice}{for_army}"),
    "disband": ("DISBAND {list}", "{all} leaves your roster, and nothing is paid back"),
    "transfer": ("TRANSFER {list} TO {army}", "{army} is joined by {all}"),
    "umpire": (
        "UMPIRE: {words}",
        "This goes to the umpire in your own words, and by itself moves nothing",
    ),
    "courier": ("COURIER {goal}: {words}", "A courier takes this to {goal}"),
    "hold": ("HOLD {army}", "{army} stays where it is"),
    "support": ("SUPPORT {goal} WITH {army}", "{army} stays, and helps {goal} in any battle"),
    "split": (
        "SPLIT {army}: {part} TO {choice}{named}",
        "{part} of {army} go to {choice}, under a name of their own",
    ),
    "merge": ("MERGE {army} INTO {goal}", "{army} becomes a part of {goal}"),
    "retreat": ("RETREAT {army} TO {choices}", "If {army} has to retreat, it goes to {either}"),
}


class Order(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    verb: str = ""
    army: str = ""
    names: tuple[str, ...] = ()
    """What it is aimed at. For a march, the places that it goes by and then its goal."""
    choice: str = ""
    amount: int = 0
    words: str = ""
    """A message, a new piece's name, or what the file says of a deed."""

    @property
    def target(self) -> str:
        return self.names[-1] if self.names else ""

    @property
    def text(self) -> str:
        if self.kind == "deed":
            amount, army = str(self.amount or ""), self.army and f"WITH {self.army}"
            return " ".join(filter(None, [self.verb, amount, self.choice, *self._shown, army]))
        if self.kind == "move":
            via = f" VIA {', '.join(self.names[:-1])}" if self.names[1:] else ""
            if self.verb == "ATTACK":
                return f"ATTACK {self.target} WITH {self.army}{via}"
            return f"{self.verb} {self.army} TO {self.target}{via}"
        if self.kind == "stance":
            return f"STANCE {self.army} {self.verb}"
        return self._filled(_FORMS[self.kind][0])

    @property
    def meaning(self) -> str:
        if self.kind == "deed":
            return f"{self.words.rstrip('.')}."
        if self.kind == "move":
            via = f", by way of {listing(self.names[:-1])}" if self.names[1:] else ""
            return f"{self._filled(_MARCHES[self.verb])}{via}."
        form = _STANCES[self.verb] if self.kind == "stance" else _FORMS[self.kind][1]
        return f"{self._filled(form)}."

    @property
    def is_an_armys_turn(self) -> bool:
        return bool(self.army) and self.kind in ("deed", "move", "hold", "support", "merge")

    @property
    def key(self) -> str | None:
        if self.is_an_armys_turn:
            return f"army/{self.army}"
        if self.kind in ("stance", "retreat", "pick", "split"):
            return f"{self.kind}/{self.army}"
        return None if self.kind in ("deed", "recruit") else self.text

    @property
    def group(self) -> str | None:
        return (self.verb or "RECRUIT") if self.key is None else None

    @property
    def _shown(self) -> list[str]:
        return [unit_name(name) for name in self.names]

    def _filled(self, form: str) -> str:
        names = self._shown
        return form.format(
            army=self.army,
            goal=self.target,
            list=", ".join(names),
            all=listing(names),
            choices=" ELSE ".join(names),
            either=", or else ".join(names),
            choice=self.choice,
            count=f"{self.amount} " * (self.amount > 1),
            part=", ".join(names) or shown(self.amount),
            to_army=self.army and f" TO {self.army}",
            for_army=self.army and f" for {self.army}",
            named=self.words and f" AS {self.words}",
            words=self.words,
        )

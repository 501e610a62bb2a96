"""What all orders share."""

from typing import ClassVar

from msgspec import Struct


def joined(*words: object) -> str:
    return " ".join(str(word) for word in words if word)


class Order(Struct, frozen=True, kw_only=True, tag=True):
    nation: str
    second: bool = False
    """Part of the extra play of a pre-emption."""

    stages: ClassVar[tuple[str, ...]] = ("round",)
    replaces_its_list: ClassVar[bool] = True
    """A general's or a fleet's new lines plainly replace the old. More builds may be additions."""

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

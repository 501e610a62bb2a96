"""Gathers the faults of something that a person wrote, so that he hears of them all at once."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from types import TracebackType

from judge.errors import Refusal
from judge.rules.wording import hint

MOST_FAULTS = 500
UNREAD = "\U0010fffd"
"""Stands in for text that could not be read. A later fault that quotes it is only an echo."""

Keys = tuple[str | int, ...]
"""The way to a value in a file: `("places", "York", "area")`."""


class Faulty(Refusal):
    def __init__(self, faults: Collection[str]) -> None:
        self.faults = tuple(faults)
        count = f"{'the first ' * (len(faults) >= MOST_FAULTS)}{len(faults)} faults:"
        super().__init__("\n- ".join([count, *faults] if len(faults) > 1 else faults))


class Faults:
    """`with Faults() as faults:` ends in one refusal that lists whatever was noted within it.

    A `Refusal` that is raised within ends the block, and joins the list.
    """

    def __init__(self) -> None:
        self._found: dict[str, None] = {}
        self._unread: set[Keys] = set()
        self._holding_unread: set[Keys] = set()

    def __enter__(self) -> "Faults":
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if isinstance(error, Refusal):
            self._note(error)
        # Any other error, after a fault, is a check that has tripped over that fault.
        if error is None or isinstance(error, Exception):
            self.refuse()

    def __len__(self) -> int:
        return len(self._found)

    def add(self, fault: str) -> None:
        if len(self._found) >= MOST_FAULTS:
            self.refuse()
        if UNREAD not in fault or not self._found:
            self._found[fault] = None

    def refuse(self) -> None:
        """Stop here if anything is wrong, for what follows cannot be judged."""
        if self._found:
            raise Faulty(self._found) from None

    @contextmanager
    def noting(self, prefix: str = "") -> Iterator[None]:
        """Note a `Refusal` that is raised within, and go on after the block."""
        try:
            yield
        except Refusal as refusal:
            self._note(refusal, prefix)

    def known(
        self, where: str, noun: str, names: Iterable[str | None], among: Collection[str]
    ) -> bool:
        """Note each name that is not among these. True if there is none."""
        unknown = [name for name in names if name is not None and name not in among]
        for name in unknown:
            self.add(f'in {where}, there is no {noun} called "{name}". {hint(name, among)}')
        return not unknown

    def mark_unread(self, keys: Keys) -> None:
        self._unread.add(keys)
        self._holding_unread.update(keys[:end] for end in range(len(keys) + 1))

    def is_read(self, *keys: str | int) -> bool:
        """False if the value at these keys, or a part of it, is a stand-in for a faulty one."""
        return keys not in self._holding_unread and not any(
            keys[:end] in self._unread for end in range(len(keys))
        )

    def _note(self, refusal: Refusal, prefix: str = "") -> None:
        for fault in refusal.faults if isinstance(refusal, Faulty) else [str(refusal)]:
            if fault not in self._found:
                self.add(prefix + fault)

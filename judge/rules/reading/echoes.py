"""Turns a receipt's account of an order back into that order, for whoever copies it."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property

from msgspec.structs import replace

from judge.rules.orders import Reading, Unread
from judge.rules.reading.reader import MAX_LINE
from judge.rules.reading.words import tidy

# An order in capitals is no account, and need not wait for the patterns.
_FORMAL = re.compile(r"([^:.]+: )?[A-Z]{3}")
_BLANK = re.compile(r"\{([a-z_]+)\}")


class Echoes:
    """`orders` has a pattern for each account, with `{name}` for a few words, and the order that
    it stands for. `remarks` matches the start of any further sentence that adds nothing.
    """

    def __init__(self, orders: Mapping[str, str], remarks: str = "(?!)") -> None:
        self._orders, self._remark = orders, rf"(?i)(?:^| )(?:{remarks})[^.]*(?:\.|$)"

    @cached_property
    def _accounts(self) -> dict[re.Pattern[str], str]:
        return {
            re.compile(_BLANK.sub(r"(?P<\1>[^.]{1,120}?)", account), re.IGNORECASE): order
            for account, order in self._orders.items()
        }

    def read(self, line: str, read: Callable[[str], list[Reading]]) -> list[Reading]:
        """None unless it is such an account."""
        if len(line) > MAX_LINE or _FORMAL.match(line):
            return []
        text = re.sub(self._remark, "", line.strip()).removesuffix(".")
        for account, order in self._accounts.items():
            if found := account.fullmatch(text):
                readings = read(order.format_map(found.groupdict("")))
                if len(readings) == 1 and _is_followed(readings[0]):
                    return [replace(readings[0], typed=tidy(line))]
        return []


def _is_followed(reading: Reading) -> bool:
    return bool(reading.entries or reading.problem) and not isinstance(reading.problem, Unread)

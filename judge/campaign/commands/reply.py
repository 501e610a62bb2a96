"""What a command gives back for the receipt."""

from msgspec import Struct


class Reply(Struct, frozen=True):
    text: str
    appendix: str = ""
    """A longer answer, which goes at the end."""
    with_map: bool = False
    tells_status: bool = False
    """It gives the deadline and the battles, so the receipt need not."""

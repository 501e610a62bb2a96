"""Why an order fails in play. `templates/napoleonic/causes.toml` has the sentences."""

from judge.rules.causes import Cause, causes_of
from judge.rules.orders import Illegal

cause = causes_of("napoleonic")


class Unplayable(Illegal):
    """The only kind that play raises and catches, since an event will keep its reason."""

    reason: Cause

    def __init__(self, reason: Cause) -> None:
        super().__init__(reason)


class Thwarted(Unplayable):
    """Unplayable as things stand, but others' moves may change that."""

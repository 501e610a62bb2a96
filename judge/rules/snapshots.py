"""A game's state as JSON. The scenario is left out, since a campaign stores it once."""

from typing import Any

import msgspec

from judge.errors import GameFault, Refusal
from judge.rules.events import plain
from judge.rules.game import AnyGame

FORMAT = 1


def dump_state(state: msgspec.Struct) -> dict[str, Any]:
    fields = msgspec.structs.asdict(state)
    del fields["scenario"]
    return {"format": FORMAT, "state": plain(fields)}


def load_state(game: AnyGame, scenario: Any, snapshot: dict[str, Any]) -> Any:
    if snapshot["format"] > FORMAT:
        raise Refusal("This campaign was saved by a newer judge. Upgrade this one to go on.")
    fields = snapshot["state"] | {"scenario": scenario}
    try:
        return msgspec.convert(fields, game.state_type, str_keys=True)
    except msgspec.ValidationError as error:
        # Other messages may quote the state, which has secrets.
        why = str(error).replace("`$.", "`")
        is_discreet = why.startswith(("Object missing", "Object contains", "Expected `"))
        raise GameFault(
            f"a stored position does not fit {game.state_type.__name__} in the game {game.name}"
            f"{f': {why}' if is_discreet else ''}. Give a new field a default, and leave old "
            "ones as they were",
            "" if is_discreet else why,
        ) from error

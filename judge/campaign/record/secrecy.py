"""What a campaign's record must keep back until the end."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from judge.campaign.core.campaign import Campaign
from judge.rules.game import SECRETS, AnyGame
from judge.rules.home_made import home_made
from judge.store.rows import ResultRow


def secrets_of(campaign: Campaign, results: Sequence[ResultRow]) -> set[str]:
    """What the game declares; or if it does not, everything once it shows any sign of a secret."""
    if home_made(campaign.game):
        return set(SECRETS if campaign.has_secrets else ())
    declared = getattr(campaign.game, "secret_until_the_end", None)
    if declared is None:
        return set(SECRETS) if any(_has_a_secret(campaign, each) for each in results) else set()
    # Even an order that came to nothing could give away a card.
    return {*declared, *(["orders"] if any(each.hidden_rolls for each in results) else [])}


def _has_a_secret(campaign: Campaign, result: ResultRow) -> bool:
    if result.hidden_rolls or any(event["audience"] is not None for event in result.events):
        return True
    numbers = (number for number in (result.before, result.after) if number is not None)
    return not all(_is_open(campaign.game, campaign.state_at(number)) for number in numbers)


def _is_open(game: AnyGame, state: Struct) -> bool:
    """Whether the public sees all of the state, and each seat the same but for its own name."""
    public = _parts(game.view(state, None))
    whole = {name: value for name, value in asdict(state).items() if name != "options"}
    if any(public.get(name) != value for name, value in whole.items()):
        return False
    return all(
        value == public.get(name) or (value == seat and not public.get(name))
        for seat in game.seats(state)
        for name, value in _parts(game.view(state, seat)).items()
    )


def _parts(view: Any) -> Mapping[str, Any]:
    if isinstance(view, Struct):
        return asdict(view)
    return view if isinstance(view, Mapping) else getattr(view, "__dict__", {})

"""The games, with what a GM needs to know to start one."""

from collections.abc import Iterator

from msgspec import Struct, inspect

from judge.campaign.options import Settings
from judge.games import default_scenario, find_game, game_names
from judge.rules.validation import describe, listing


def catalogue() -> str:
    lines = []
    for game in map(find_game, game_names()):
        seating = game.seating(default_scenario(game))
        count = f"{seating.fewest} to " * (seating.fewest < seating.most) + str(seating.most)
        lines += [
            f"{game.name}: {game.title}",
            f"  Seats: {count}, {listing(seating.names) or 'named by their players'}",
            f"  Scenarios: {', '.join(game.scenarios)}",
            *_options(game.options_type),
            *(
                f"  --option {key}={value} is this game's default"
                for key, value in game.settings.items()
            ),
            "",
        ]
    return "\n".join([*lines, "Every game:", *_options(Settings)])


def _options(kind: type[Struct]) -> Iterator[str]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        default = (
            {True: "yes", False: "no"}[field.default]
            if isinstance(field.default, bool)
            else field.default
        )
        setting = f"{field.name}=..." if default is None else f"{field.name}={default}"
        yield f"  --option {setting:<32} {describe(field.type)}"

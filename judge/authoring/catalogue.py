"""The games, with what a GM needs to know to start one."""

from collections.abc import Iterator
from textwrap import indent

from msgspec import NODEFAULT, Struct, inspect

from judge.campaign.core.guard import in_full
from judge.campaign.core.options import Settings
from judge.campaign.core.scenario_files import scenario_text
from judge.games import find_game, game_names, parsed_scenario
from judge.rules.validation import describe
from judge.rules.wording import listing


def catalogue() -> str:
    lines = []
    for name in game_names():
        try:
            lines += [*entry(name), ""]
        except Exception as error:
            lines += [f"{name}: cannot be played", indent(in_full(error), "  "), ""]
    return "\n".join([*lines, "Every game:", *_options(Settings)])


def entry(name: str) -> list[str]:
    game = find_game(name)
    seating = game.seating(parsed_scenario(game, scenario_text(game, None)))
    count = f"{seating.fewest} to {seating.most}" if seating.fewest < seating.most else seating.most
    return [
        f"{game.name}: {game.title}",
        f"  Seats: {count}, {listing(seating.names) or 'named by their players'}",
        f"  Scenarios: {', '.join(game.scenarios)}",
        *_options(game.options_type),
        *(f"  --option {key}={each} is this game's default" for key, each in game.settings.items()),
    ]


def _options(kind: type[Struct]) -> Iterator[str]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        default = field.default
        if isinstance(default, bool):
            default = "yes" if default else "no"
        setting = f"{field.encode_name}={'...' if default in (None, NODEFAULT) else default}"
        yield f"  --option {setting:<32} {describe(field.type)}"

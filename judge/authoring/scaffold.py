"""Starting points for a club's own rules: a new game's package, or a scenario to edit."""

import keyword
import re
import sys
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from judge.campaign.core.options import scenario_text, split_options
from judge.errors import Refusal
from judge.games import game_names, parsed_scenario
from judge.rules.caretaker import phase_dice, trial_seats
from judge.rules.game import AnyGame
from judge.rules.maps.scene import Scene
from judge.rules.wording import listing

SKELETON = Path(__file__).with_name("skeleton")
# The record's folder of templates, the game's own test, and what comes with pytest.
_RESERVED = ("record", "test_game", "conftest", "pytest", "py", "pluggy", "iniconfig", "packaging")


def scaffold(name: str, folder: Path) -> None:
    package = name.replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 40:
        raise Refusal(
            f'"{name[:50]}" cannot name a game. Use small letters and hyphens: border-war.'
        )
    if name in game_names():
        raise Refusal(f'The name "{name}" is taken by a game. Choose another.')
    if _is_pythons(package):
        raise Refusal(f'The name "{name}" is taken in Python. Choose another, such as {name}-war.')
    if folder.exists() and any(folder.iterdir()):
        raise Refusal(f"{folder} is not empty. Give another folder with --out.")
    words = {"PACKAGE": package, "GAME_NAME": name, "GAME_TITLE": name.replace("-", " ").title()}

    def filled(text: str) -> str:
        return re.sub("|".join(words), lambda match: words[match[0]], text)

    for source in SKELETON.rglob("*.in"):
        target = folder / filled(str(source.relative_to(SKELETON).with_suffix("")))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(filled(source.read_text("utf-8")), "utf-8")


def _is_pythons(package: str) -> bool:
    if package in (*sys.stdlib_module_names, *_RESERVED) or keyword.iskeyword(package):
        return True
    # A mere folder of that name has no origin, and would not hide the game.
    spec = find_spec(package)
    return spec is not None and spec.origin is not None


def export_scenario(game: AnyGame, name: str | None, target: Path | None) -> str:
    """Returns its text, having written it to `target` if one is given."""
    text = scenario_text(game, name)
    if target:
        if target.exists():
            raise Refusal(f"{target} exists already. Give another name.")
        target.write_text(text, "utf-8")
    return text


def check_scenario(game: AnyGame, path: Path) -> tuple[str, str]:
    """Load it, set it up and draw it, as a campaign would. Gives the verdict, and any warning."""
    from judge.reports.maps.drawing import svg

    scenario = parsed_scenario(game, scenario_text(game, str(path)))
    seating = game.seating(scenario)
    scene = _opening_scene(game, scenario, {})
    svg(scene)
    seats = listing(seating.names) or f"{seating.fewest} to {seating.most} players"
    return f"{path} is a sound scenario of {game.title}, for {seats}.", scene.caveat


def map_warning(game: AnyGame, scenario: Any, options: Mapping[str, str]) -> str:
    """Empty if the scenario will be drawn as its author asked."""
    try:
        return _opening_scene(game, scenario, options).caveat
    except Exception as error:
        # A campaign can be played without its maps.
        return f"The map cannot be drawn: {error}"


def _opening_scene(game: AnyGame, scenario: Any, options: Mapping[str, str]) -> Scene:
    seats = trial_seats(game.seating(scenario))
    state, _ = game.setup(scenario, seats, split_options(game, options)[1], phase_dice("", 0))
    return game.picture(game.view(state, None), [])

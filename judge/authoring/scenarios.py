"""Gives a GM a scenario to edit, and checks the one that he has made."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judge.campaign.core.options import scenario_text, trial_setup
from judge.errors import Refusal
from judge.games import parsed_scenario
from judge.rules.game import AnyGame, scene_of
from judge.rules.maps.scene import Scene
from judge.rules.wording import listing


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
    return scene_of(game, game.view(trial_setup(game, scenario, options), None), [])

"""Gives a GM a scenario to edit, and checks the one that he has made."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from judge.campaign.core.options import trial_setup
from judge.campaign.core.scenario_files import scenario_text
from judge.errors import Refusal, require_new
from judge.games import parsed_scenario
from judge.rules.enclosures import opened
from judge.rules.game import AnyGame, scene_of
from judge.rules.home_made import home_made
from judge.rules.maps.own_picture import on_the_picture
from judge.rules.maps.scene import Scene
from judge.rules.wording import listing


def export_scenario(game: AnyGame, name: str | None, target: Path | None) -> str:
    """Returns its text, having written it to `target` if one is given."""
    text = opened(scenario_text(game, name))[0]
    if target:
        require_new(target)
        target.write_text(text, "utf-8")
    return text


def check_scenario(game: AnyGame, path: Path) -> tuple[str, str]:
    """Load it, set it up and draw it, as a campaign would. Gives the verdict, and any warning."""
    from judge.reports.maps.drawing import svg

    text = scenario_text(game, str(path))
    seating, scene = game.seating(parsed_scenario(game, text)), opening_scene(game, text, {})
    svg(scene)
    seats = listing(seating.names) or f"{seating.fewest} to {seating.most} players"
    return f"{path} is a sound scenario of {game.title}, for {seats}.", scene.caveat


def map_warning(game: AnyGame, text: str, options: Mapping[str, str]) -> str:
    """Empty if the scenario will be drawn as its author asked."""
    try:
        return opening_scene(game, text, options).caveat
    except Exception as error:
        # A campaign can be played without its maps.
        return f"The map cannot be drawn: {error}"


def explain_scenario(game: AnyGame, name: str) -> str:
    from judge.reports.rule_book import RuleBook
    from judge.reports.structure import heading, plain_text

    if (rules := home_made(game)) is None:
        raise Refusal(f"The rules of {game.title} are not in its scenario. They are in the manual.")
    view = opening_view(game, scenario_text(game, name), {})
    sections = RuleBook(rules.rule_book(view)).sections
    return plain_text("\n\n".join(f"{heading(each.title)}\n{each.text}" for each in sections))


def opening_scene(game: AnyGame, text: str, options: Mapping[str, str]) -> Scene:
    scene, picture = scene_of(game, opening_view(game, text, options), []), opened(text)[1].picture
    return on_the_picture(scene, picture) if picture else scene


def opening_view(game: AnyGame, text: str, options: Mapping[str, str]) -> Any:
    return game.view(trial_setup(game, parsed_scenario(game, text), options), None)

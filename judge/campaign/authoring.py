"""Starting points for a club's own rules: a new game's package, or a scenario to edit."""

import keyword
import re
import sys
from pathlib import Path

from judge.campaign.options import scenario_text
from judge.errors import Refusal
from judge.games import game_names, parsed_scenario
from judge.rules.caretaker import phase_dice, trial_seats
from judge.rules.game import AnyGame
from judge.rules.validation import listing

SKELETON = Path(__file__).with_name("skeleton")


def scaffold(name: str, folder: Path) -> None:
    package = name.replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 40:
        raise Refusal(
            f'"{name[:50]}" cannot name a game. Use small letters and hyphens: border-war.'
        )
    is_taken = package in (*sys.stdlib_module_names, "judge", "record") or keyword.iskeyword(
        package
    )
    if is_taken or name in game_names():
        raise Refusal(f'The name "{name}" is taken. Choose another.')
    if folder.exists() and any(folder.iterdir()):
        raise Refusal(f"{folder} is not empty. Give another folder with --out.")
    words = {"PACKAGE": package, "GAME_NAME": name, "GAME_TITLE": name.replace("-", " ").title()}

    def filled(text: str) -> str:
        return re.sub("|".join(words), lambda match: words[match[0]], text)

    for source in SKELETON.rglob("*.in"):
        target = folder / filled(str(source.relative_to(SKELETON).with_suffix("")))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(filled(source.read_text("utf-8")), "utf-8")


def export_scenario(game: AnyGame, name: str | None, target: Path | None) -> str:
    """Returns its text, having written it to `target` if one is given."""
    text = scenario_text(game, name)
    if target:
        if target.exists():
            raise Refusal(f"{target} exists already. Give another name.")
        target.write_text(text, "utf-8")
    return text


def check_scenario(game: AnyGame, path: Path) -> str:
    """Load it, set it up and draw it, as a campaign would."""
    from judge.reports.maps.drawing import svg

    scenario = parsed_scenario(game, scenario_text(game, str(path)))
    seating = game.seating(scenario)
    state, _ = game.setup(scenario, trial_seats(seating), game.options_type(), phase_dice("", 0))
    svg(game.picture(game.view(state, None), []))
    seats = listing(seating.names) or f"{seating.fewest} to {seating.most} players"
    return f"{path} is a sound scenario of {game.title}, for {seats}."

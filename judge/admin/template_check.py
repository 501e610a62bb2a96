"""Finds what is wrong in a home's own templates, by playing a phase with them in a scratch file."""

from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from judge.admin import terminal
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import Home
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.mailroom.upkeep import version_key
from judge.campaign.play.adjudication import play_phase
from judge.campaign.play.founding import create_campaign
from judge.campaign.record.archive import write_archive
from judge.errors import GameFault, Refusal
from judge.games import default_scenario, find_game, game_names
from judge.reports.broken_templates import take_faults
from judge.reports.own_templates import own_folder, versions
from judge.reports.render import renderer
from judge.rules.caretaker import trial_seats, write_letter
from judge.store.database import Database
from judge.store.rows import CampaignRow


def template_faults(home: Home) -> list[str]:
    folder, words = home.config.home / "templates", renderer(home.config.home)
    with home.work() as work:
        flags, in_use = work.flag_keys(), work.tx.column(CampaignRow, "game")
    faults = {}
    for path in sorted(Path(path) for path, *_ in versions(folder)):
        # A run may have met a fault that only its own facts bring out.
        key = version_key(path)
        met = next((flag.removeprefix(key) for flag in flags if flag.startswith(key)), None)
        if fault := words.fault_in(path) or met:
            faults[path] = fault
    if own_folder(home.config.home) is None:
        return list(faults.values())
    games = [name for name in game_names() if name in in_use or (folder / name).is_dir()]
    with TemporaryDirectory() as scratch, closing(Database(Path(scratch) / "trial.db")) as database:
        for name in games or game_names()[:1]:
            # A fault in the game itself is reported by the checks of games and campaigns.
            with suppress(Refusal, GameFault):
                _play_a_phase(Home(home.config, database, None), name, Path(scratch) / name)
    return list((take_faults(folder) | faults).values())


def _play_a_phase(home: Home, name: str, record: Path) -> None:
    game = find_game(name)
    players = [(s, "player@example.org") for s in trial_seats(game.seating(default_scenario(game)))]
    with home.work() as work:
        campaign = create_campaign(work, name, name, players, {"maps": "no"}, seed="trial")
        seat = campaign.phase.awaited[0]
        letter = [*write_letter(game, campaign.state, seat, "trial"), "STATUS", "HELP", "RULES"]
        TemplateContext(campaign, seat).write("reminder.txt")
    terminal.submit(home, name, seat, "\n".join(letter).encode(), check=False)
    with home.work() as work:
        play_phase(campaign := Campaign.named(work, name))
        write_archive(campaign, record, afresh=True)

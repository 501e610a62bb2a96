"""Plays a whole campaign in a new home, by letters from caretakers and runs of the judge."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from judge.admin.demo.players import Players
from judge.admin.demo.tour import write_tour
from judge.admin.init import Answers, make_home
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import in_full
from judge.campaign.core.home import Home, open_home
from judge.campaign.core.scenario_files import scenario_text, trial_options
from judge.campaign.play.founding import create_campaign
from judge.campaign.record.site import INDEX
from judge.campaign.run import run
from judge.errors import GameFault, Refusal
from judge.games import parsed_scenario
from judge.rules.caretaker import trial_seats
from judge.rules.dice import slug
from judge.rules.game import AnyGame
from judge.rules.wording import listing
from judge.store.rows import CampaignRow, MailRow

NAME = "demo"
_TIME_TO_ANSWER = timedelta(days=1)
_TIME_TO_SETTLE = timedelta(hours=2)


def play_demo(
    path: Path,
    game: AnyGame,
    seed: str | None,
    scenario: str | None = None,
    show: Callable[[str], None] = lambda phase: None,
) -> str:
    """`show` is given the title of each phase as it is played. Returns what to tell the user."""
    parsed = parsed_scenario(game, scenario_text(game, scenario))
    seats, options = trial_seats(game.seating(parsed)), trial_options(game, parsed)
    make_home(path, Answers(daily_backups=0))
    now = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
    addresses, players = [(seat, f"{slug(seat)}@example.org") for seat in seats], Players(seats)
    with open_home(path, now) as home:
        with home.work() as work:
            create_campaign(work, NAME, game.name, addresses, options, scenario=scenario, seed=seed)
        run(home)
        _stop_at_trouble(home, "the set-up")
        phases = 0
        while title := _play_phase(home, players):
            phases += 1
            show(title)
        with home.work() as work:
            return _summary(Campaign.named(work, NAME), players, phases)


def _play_phase(home: Home, players: Players) -> str | None:
    """Returns its title, or None if the campaign is over."""
    with home.work() as work:
        campaign = Campaign.named(work, NAME)
        if not campaign.is_playing:
            return None
        number, title = campaign.phase_number, campaign.phase.title
        players.write(campaign)
        if campaign.phase.is_the_umpires:
            campaign.play_at_next_run()
    for wait in (_TIME_TO_ANSWER, _TIME_TO_SETTLE):
        home.now += wait
        run(home)
        _stop_at_trouble(home, title)
    with home.work() as work:
        if work.tx.count(CampaignRow, stage="playing", phase=number):
            raise Refusal(
                f"The demo is stuck in {title}. The last receipts in {home.config.outbox} show "
                "how its letters were read."
            )
    return title


def _summary(campaign: Campaign, players: Players, phases: int) -> str:
    config, outcome = campaign.work.config, campaign.outcome
    assert outcome is not None
    mails = campaign.count(MailRow)
    return (
        f"Played {phases} phases of {campaign.game_title} by mail. "
        f"Won by {listing(outcome.winners) or 'nobody'}: {outcome.reason}.\n"
        f"Its {mails} mails are in {config.outbox}, and open in any mail program.\n"
        f"Its record, with every map, is {config.archive / NAME / INDEX}\n"
        f"To read one player's mail beside the record, open {write_tour(campaign, players.letters)}"
    )


def _stop_at_trouble(home: Home, title: str) -> None:
    """A caretaker's letter has no password, so an error can be shown whole."""
    if not home.troubles:
        return
    fault = next(iter(home.faults), None)
    told = [] if isinstance(fault, GameFault | Refusal) else [" ".join(home.troubles)]
    why = "\n".join([*told, in_full(fault)] if fault else told)
    raise Refusal(f"The demo stopped in {title}. {why}")

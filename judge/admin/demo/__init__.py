"""Plays a whole campaign in a new home, by letters from caretakers and runs of the judge."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path

from judge.admin.init import Answers, make_home
from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import in_full
from judge.campaign.core.home import Home, open_home
from judge.campaign.core.scenario_files import scenario_text, trial_options
from judge.campaign.play.founding import create_campaign
from judge.campaign.run import run
from judge.errors import GameFault, Refusal
from judge.games import parsed_scenario
from judge.rules.caretaker import trial_seats, write_letter
from judge.rules.dice import derive_seed, slug
from judge.rules.game import AnyGame
from judge.rules.wording import listing
from judge.store.rows import MailRow

NAME = "demo"
_TIME_TO_ANSWER = timedelta(days=1)
_TIME_TO_SETTLE = timedelta(hours=2)


def play_demo(
    path: Path, game: AnyGame, seed: str | None, scenario: str | None = None
) -> Iterator[str]:
    """Yields the title of each phase as it is played."""
    parsed = parsed_scenario(game, scenario_text(game, scenario))
    seats, options = trial_seats(game.seating(parsed)), trial_options(game, parsed)
    make_home(path, Answers(daily_backups=0))
    now = datetime.now(UTC).replace(minute=0, second=0, microsecond=0)
    players = [(seat, f"{slug(seat)}@example.org") for seat in seats]
    with open_home(path, now) as home:
        with home.work() as work:
            create_campaign(work, NAME, game.name, players, options, scenario=scenario, seed=seed)
        run(home)
        _stop_at_trouble(home, "the set-up")
        played = None
        while True:
            with home.work() as work:
                campaign = Campaign.named(work, NAME)
                if not campaign.is_playing:
                    return
                if campaign.phase_number == played:
                    raise Refusal(
                        f"The demo is stuck in {campaign.phase.title}. The last receipts in "
                        f"{home.config.outbox} show how its letters were read."
                    )
                played, title = campaign.phase_number, campaign.phase.title
                is_at_will = any(battle.is_casual for battle in campaign.battles)
                for seat in (
                    campaign.phase.awaited if is_at_will else deadlines.waiting_for(campaign)
                ):
                    _post_letter(campaign, seat, is_at_will)
                if campaign.phase.is_the_umpires:
                    campaign.play_at_next_run()
            for wait in (_TIME_TO_ANSWER, _TIME_TO_SETTLE):
                home.now += wait
                run(home)
                _stop_at_trouble(home, title)
            yield title


def demo_summary(path: Path, phases: int) -> str:
    with open_home(path) as home, home.work() as work:
        campaign = Campaign.named(work, NAME)
        page = home.config.archive / NAME / "index.html"
        outcome, outbox, title = campaign.outcome, home.config.outbox, campaign.game_title
    assert outcome is not None
    mails = sorted(outbox.glob("*.eml"))
    return (
        f"Played {phases} phases of {title} by mail. "
        f"Won by {listing(outcome.winners) or 'nobody'}: {outcome.reason}.\n"
        f"Its {len(mails)} mails are in {outbox}, and open in any mail program.\n"
        f"To see the whole campaign, with its maps, open {page}"
    )


def _stop_at_trouble(home: Home, title: str) -> None:
    """A caretaker's letter has no password, so an error can be shown whole."""
    if not home.troubles:
        return
    fault = next(iter(home.faults), None)
    told = [] if isinstance(fault, GameFault | Refusal) else [" ".join(home.troubles)]
    why = "\n".join([*told, in_full(fault)] if fault else told)
    raise Refusal(f"The demo stopped in {title}. {why}")


def _post_letter(campaign: Campaign, seat: str, is_at_will: bool) -> None:
    config = campaign.work.config
    answered = campaign.one(MailRow, phase=campaign.phase_number, seat=seat, kind="opening")
    seed = derive_seed(campaign.opening.seed, "demo")
    letter = EmailMessage()
    letter["From"], letter["To"] = answered.recipient, config.address
    letter["Subject"] = f"Re: {answered.subject}"
    letter["In-Reply-To"] = answered.message_id
    letter["Message-ID"] = f"<{campaign.phase_number}.{slug(seat)}@example.org>"
    lines = write_letter(campaign.game, campaign.state, seat, seed)
    # Where a caretaker leaves a decision to its default, the judge would wait for the deadline.
    if not lines or is_at_will or campaign.phase.kind != "battles":
        lines.append("READY")
    letter.set_content("\n".join(lines))
    (config.inbox / f"{campaign.phase_number}-{slug(seat)}.eml").write_bytes(bytes(letter))

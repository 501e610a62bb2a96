"""Starting campaigns, running them, and looking at them."""

import json
import sys
from datetime import datetime
from typing import BinaryIO

import click

from judge.cli.base import (
    FILE_OR_INPUT,
    as_seen_by,
    fail_with,
    home_path,
    main,
    opened_home,
    pairs,
    warn,
)


@main.command()
@click.argument("name")
@click.option("--game", required=True, metavar="GAME", help="See `judge games`.")
@click.option(
    "--player",
    "players",
    multiple=True,
    callback=pairs,
    metavar="SEAT=ADDRESS",
    help='Once for each player, as in "Wales=Jo <jo@example.org>". Two with one seat are a team.',
)
@click.option("--option", "options", multiple=True, callback=pairs, metavar="KEY=VALUE")
@click.option("--scenario", metavar="NAME|FILE", help="By default the game's first.")
@click.option("--seats", type=int, metavar="N", help="Wait until this many have joined.")
@click.option("--seed", metavar="TEXT", help="Makes the dice predictable, for tests.")
def new(
    name: str,
    game: str,
    players: list[tuple[str, str]],
    options: list[tuple[str, str]],
    scenario: str | None,
    seats: int | None,
    seed: str | None,
) -> None:
    """Create a campaign. Without all its players, it waits for them to JOIN."""
    from judge.authoring.scenarios import map_warning
    from judge.campaign.play.founding import create_campaign
    from judge.campaign.play.overview import how_it_began

    with opened_home() as home, home.work() as work:
        campaign = create_campaign(
            work,
            name,
            game,
            players,
            dict(options),
            scenario=scenario,
            seed=seed,
            wanted_players=seats,
        )
        text = how_it_began(campaign)
        warning = (
            map_warning(campaign.game, campaign.scenario_texts[0], dict(options))
            if scenario
            else ""
        )
    click.echo(text)
    warn(warning)


@main.command()
@click.option("--now", metavar="ISO-TIME", help="Pretend that it is this time, for tests.")
def run(now: str | None) -> None:
    """Fetch and read letters, play what is due, and send. For cron."""
    from judge.campaign.run import run_home

    fail_with(run_home(home_path(), None if now is None else _moment(now)))


def _moment(text: str) -> datetime:
    from zoneinfo import ZoneInfo

    from judge.config import load_config

    try:
        moment = datetime.fromisoformat(text.strip())
        if not 1970 < moment.year < 9000:
            raise ValueError
    except ValueError:
        message = f'"{text}" is not a time like 2027-03-01T21:00Z.'
        raise click.BadParameter(message, param_hint="--now") from None
    return moment.replace(tzinfo=moment.tzinfo or ZoneInfo(load_config(home_path()).timezone))


@main.command()
@click.argument("name")
@click.argument("seat")
@click.argument("file", type=FILE_OR_INPUT)
def submit(name: str, seat: str, file: BinaryIO) -> None:
    """File a seat's order file (- is standard input), and print the receipt."""
    _hand_in(name, seat, file, check=False)


@main.command()
@click.argument("name")
@click.argument("seat")
@click.argument("file", type=FILE_OR_INPUT)
def check(name: str, seat: str, file: BinaryIO) -> None:
    """Print the receipt that an order file would get, and file nothing."""
    _hand_in(name, seat, file, check=True)


def _hand_in(name: str, seat: str, file: BinaryIO, *, check: bool) -> None:
    from judge.admin import terminal
    from judge.mail.limits import MAX_TEXT_BYTES

    content = file.read(MAX_TEXT_BYTES + 1)
    with opened_home() as home:
        receipt, is_good = terminal.submit(home, name, seat, content, check=check)
    click.echo(receipt)
    sys.exit(0 if is_good else 1)


@main.command()
@click.argument("name")
@click.option("--seat", required=True)
def orders(name: str, seat: str) -> None:
    """Print a seat's orders on file, one a line."""
    from judge.admin.terminal import orders_on_file

    with opened_home() as home:
        for text in orders_on_file(home, name, seat):
            click.echo(text)


@main.command()
@click.argument("name")
@click.option("--dry-run", is_flag=True, help="Only show what might happen, with throw-away dice.")
def adjudicate(name: str, dry_run: bool) -> None:
    """Fetch mail, then play the open phase now."""
    from judge.admin.terminal import adjudicate

    with opened_home() as home:
        text = adjudicate(home, name, dry=dry_run)
        click.echo(text, nl=bool(text))


@main.command()
@click.argument("name")
@click.option("--json", "as_json", is_flag=True)
@as_seen_by
def show(name: str, as_json: bool, seat: str | None, umpire: bool) -> None:
    """Print a campaign's position, by default as the public sees it."""
    from judge.campaign.core.campaign import Campaign
    from judge.campaign.play.overview import facts_for, reader_at_the_terminal, status_for

    with opened_home() as home, home.work() as work:
        campaign = Campaign.named(work, name)
        reader = reader_at_the_terminal(campaign, seat, is_umpire=umpire)
        facts = json.dumps(facts_for(campaign, reader), indent=2) if as_json else None
        click.echo(facts or status_for(campaign, reader))


@main.command("list")
def list_campaigns() -> None:
    """List the campaigns, and what each is waiting for."""
    from judge.campaign.play.overview import overview

    with opened_home() as home, home.work() as work:
        lines = [
            f"{each.name} ({each.game}): {each.summary}{each.players}" for each in overview(work)
        ]
    click.echo("\n".join(lines) or "There is no campaign yet. Start one with `judge new`.")

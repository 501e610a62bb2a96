"""Checking a campaign's past."""

import click

from judge.cli.base import opened_home


@click.command()
@click.argument("name")
def verify(name: str) -> None:
    """Check every commitment and roll of a campaign, and replay it."""
    from judge.campaign.campaign import Campaign
    from judge.campaign.verification import verify_campaign

    with opened_home() as home, home.work() as work:
        click.echo(verify_campaign(Campaign.named(work, name)).summary)


COMMANDS = (verify,)

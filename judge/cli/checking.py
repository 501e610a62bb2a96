"""A campaign's past: its map, its record, and the checking of its dice."""

from pathlib import Path

import click

from judge.cli.base import PATH, as_seen_by, main, opened_home, progress
from judge.errors import Refusal


@main.command("map")
@click.argument("name")
@click.option("--out", type=PATH, metavar="FILE", help="A .png or .svg file. By default NAME.png.")
@as_seen_by
def draw_map(name: str, out: Path | None, seat: str | None, umpire: bool) -> None:
    """Draw a campaign's present position, by default as the public sees it."""
    from judge.campaign.core.campaign import Campaign
    from judge.campaign.mailroom.maps import current_map
    from judge.campaign.play.overview import reader_at_the_terminal

    if out and out.suffix.lower() not in (".png", ".svg"):
        raise click.BadParameter("the name must end in .png or .svg.", param_hint="--out")
    with opened_home() as home, home.work() as work:
        campaign = Campaign.named(work, name)
        path = out or Path(f"{campaign.name}.png")
        reader = reader_at_the_terminal(campaign, seat, is_umpire=umpire)
        path.write_bytes(current_map(campaign, reader, as_svg=path.suffix.lower() == ".svg"))
    click.echo(f"Drew {path}")


@main.command()
@click.argument("name")
@click.option("--out", type=PATH, metavar="DIR", help="By default state/archive/NAME.")
def archive(name: str, out: Path | None) -> None:
    """Write a campaign's whole record afresh: a site, a mailbox and record.json."""
    from judge.campaign.core.campaign import Campaign
    from judge.campaign.record.archive import write_archive

    with opened_home() as home, home.work() as work, progress("Writing the record") as show:
        campaign = Campaign.named(work, name)
        folder = out or home.config.archive / campaign.name
        page = write_archive(campaign, folder, afresh=True, show=show)
    click.echo(f"Wrote the record. Open {page}")


@main.command()
@click.argument("targets", nargs=-1, required=True, metavar="NAME|FILE...")
def verify(targets: tuple[str, ...]) -> None:
    """Check the dice of a campaign, of a record.json, or of saved mails."""
    from judge.campaign.core.campaign import Campaign
    from judge.campaign.record.verify_campaign import verify_campaign
    from judge.campaign.record.verify_files import verify_files

    paths = [Path(target) for target in targets]
    # A campaign's name has no dot or slash in it.
    if len(paths) == 1 and paths[0].stem == targets[0] and not paths[0].is_file():
        with opened_home() as home, home.work() as work, progress("Replaying") as show:
            checked = verify_campaign(Campaign.named(work, targets[0]), show)
        click.echo(checked.summary)
        return
    for path in paths:
        if not path.is_file():
            raise Refusal(f"There is no file {path}. Give a record.json, or saved mails.")
    click.echo(verify_files(paths).summary)

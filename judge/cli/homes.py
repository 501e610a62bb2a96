"""Making a home, and looking after it."""

import sys
from pathlib import Path

import click

from judge.cli.base import FILE, PATH, home_path, main, opened_home, progress, warn


@main.command()
@click.option("--again", is_flag=True, help="Start with nothing in a home whose database is lost.")
@click.pass_context
def init(ctx: click.Context, again: bool) -> None:
    """Make a home. On a terminal, it asks about the mail account."""
    from judge.admin.folders import unsafe_folder
    from judge.admin.init import Answers, make_home, require_no_home
    from judge.cli.interview import interview

    path = home_path()
    if again:
        from judge.admin.restore import start_again

        kept = start_again(path)
        click.echo("The home has a new database." + (f" The old one is {kept}." if kept else ""))
        return
    require_no_home(path)
    warn(unsafe_folder(path))
    answers = interview() if _is_interactive() else Answers()
    make_home(path, answers)
    click.echo(f"Made a home in {path.resolve()}. Its settings are in judge.toml.")
    click.echo(f"It backs itself up daily, and keeps {answers.daily_backups} in state/backups/.")
    if answers.provider is None:
        click.echo("Letters are read from state/inbox/, and mail is written to state/outbox/.")
    if _is_interactive():
        click.echo("\nChecking it:")
        if not _examine():
            click.echo("\nPut that right, and check again with `judge doctor`.")
            click.echo("Then `judge schedule` says how to have the judge run by itself.")
            sys.exit(1)
        click.echo()
        ctx.invoke(schedule)
        click.echo("\nThen start a campaign with `judge new`.")


@main.command()
@click.option(
    "--wait",
    type=click.IntRange(0, 3600),
    default=0,
    metavar="SECONDS",
    help="Wait so long for your reply to its mail, and fail if none comes.",
)
def doctor(wait: int) -> None:
    """Check the settings, the mail both ways, the database, the clock and the templates."""
    sys.exit(0 if _examine(wait) else 1)


def _is_interactive() -> bool:
    return sys.stdin.isatty()


def _examine(wait: int = 0) -> bool:
    from judge.admin.doctor import examine

    is_well = True
    for finding in examine(home_path(), wait):
        mark, colour = ("ok  ", "green") if finding.is_well else ("FAIL", "red")
        mark = click.style("note", fg="yellow") if finding.is_note else click.style(mark, fg=colour)
        click.echo(f"{mark} {finding.subject}: {finding.text}")
        is_well &= finding.is_well
    return is_well


@main.command()
def schedule() -> None:
    """Print how to have `judge run` started every ten minutes."""
    from judge.admin.init import PLATFORM
    from judge.admin.schedule import scheduling_advice

    click.echo(scheduling_advice(home_path(), PLATFORM))


@main.command()
def clock() -> None:
    """Say that this computer's clock is right now, after it has been wrong."""
    from judge.campaign.play.wrong_clock import accept_clock

    with opened_home() as home, home.work() as work:
        click.echo(accept_clock(work))


@main.command()
@click.argument("file", type=PATH, required=False)
def backup(file: Path | None) -> None:
    """Copy the database, by default into state/backups/."""
    from judge.admin.backup import back_up

    click.echo(f"Saved {back_up(home_path(), file)}. It holds the secret seeds: keep it private.")


@main.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Go back to a backup. Each open phase is reopened in public, with new dice."""
    from judge.admin.restore import restore

    click.echo("\n".join(restore(home_path(), file)))


@main.command("export")
@click.argument("name")
@click.argument("file", type=PATH)
def export_campaign(name: str, file: Path) -> None:
    """Write one campaign to a file, for a new GM."""
    from judge.admin.transfer import export_campaign

    with opened_home() as home:
        export_campaign(home, name, file)
    click.echo(f"Saved {file}. Use `judge pause {name}`, so that only the new judge plays on.")


@main.command("import")
@click.argument("file", type=FILE)
def import_campaign(file: Path) -> None:
    """Take over an exported campaign."""
    from judge.admin.transfer import import_campaign

    with opened_home() as home, progress("Importing and verifying"):
        campaign = import_campaign(home, file)
    click.echo(
        f"Imported and verified {campaign.name}. Its players are told with the next `judge run`."
    )
    if campaign.paused_at:
        click.echo(f"It is paused: `judge resume {campaign.name}` sets it going.")

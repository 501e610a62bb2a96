"""Making a home, and looking after it."""

import sys
from pathlib import Path

import click

from judge.cli.base import FILE, PATH, home_path, main, opened_home, progress


@main.command()
@click.pass_context
def init(ctx: click.Context) -> None:
    """Make a home. On a terminal, it asks about the mail account."""
    from judge.admin.init import Answers, make_home, require_no_home
    from judge.cli.interview import interview

    path = home_path()
    require_no_home(path)
    answers = interview() if _is_interactive() else Answers()
    make_home(path, answers)
    click.echo(f"Made a home in {path.resolve()}. Its settings are in judge.toml.")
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
def doctor() -> None:
    """Check the settings, the mail account, the database and the clock."""
    sys.exit(0 if _examine() else 1)


def _is_interactive() -> bool:
    return sys.stdin.isatty()


def _examine() -> bool:
    from judge.admin.doctor import examine

    is_well = True
    for finding in examine(home_path()):
        mark = click.style("ok  ", fg="green") if finding.is_well else click.style("FAIL", fg="red")
        click.echo(f"{mark} {finding.subject}: {finding.text}")
        is_well &= finding.is_well
    return is_well


@main.command()
def schedule() -> None:
    """Print how to have `judge run` started every ten minutes."""
    from judge.admin.init import scheduling_advice

    click.echo(scheduling_advice(home_path()))


@main.command()
@click.argument("file", type=PATH, required=False)
def backup(file: Path | None) -> None:
    """Copy the database, by default into state/backups/."""
    from judge.admin.backup import back_up

    with opened_home() as home:
        click.echo(f"Saved {back_up(home, file)}. It holds the secret seeds: keep it private.")


@main.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Go back to a backup. Each open phase is reopened in public, with new dice."""
    from judge.admin.backup import restore

    names, kept = restore(home_path(), file)
    click.echo(f"Restored {file}." + (f" The database that it replaces is {kept}." if kept else ""))
    if names:
        click.echo(f"The players of {', '.join(names)} are told with the next `judge run`.")


@main.command("export")
@click.argument("name")
@click.argument("file", type=PATH)
def export_campaign(name: str, file: Path) -> None:
    """Write one campaign to a file, for a new GM."""
    from judge.admin.backup import export_campaign

    with opened_home() as home:
        export_campaign(home, name, file)
    click.echo(f"Saved {file}. Use `judge pause {name}`, so that only the new judge plays on.")


@main.command("import")
@click.argument("file", type=FILE)
def import_campaign(file: Path) -> None:
    """Take over an exported campaign."""
    from judge.admin.backup import import_campaign

    with opened_home() as home, progress("Importing and verifying"):
        campaign = import_campaign(home, file)
    click.echo(
        f"Imported and verified {campaign.name}. Its players are told with the next `judge run`."
    )
    if campaign.paused_at:
        click.echo(f"It is paused: `judge resume {campaign.name}` sets it going.")

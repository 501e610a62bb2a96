"""A club's own games and scenarios."""

import sys
from pathlib import Path

import click

from judge.cli.base import FILE, PATH, main, warn


@main.command()
@click.argument("name")
@click.option("--out", type=PATH, metavar="DIR", help="By default a new folder called NAME.")
def scaffold(name: str, out: Path | None) -> None:
    """Write a small, working game as a package of its own."""
    from judge.authoring.scaffold import write_package

    folder = (out or Path(name)).resolve()
    write_package(name, folder)
    click.echo(f"Wrote {folder}. To install it, see it played and test it:")
    click.echo(f'  "{sys.executable}" -m pip install --editable "{folder}[test]"')
    click.echo(f'  judge demo {name}\n  "{sys.executable}" -m pytest "{folder}"')


@main.group()
def scenario() -> None:
    """Get a scenario to edit, or check one."""


@scenario.command("export")
@click.argument("game")
@click.option("--scenario", "name", metavar="NAME", help="By default the game's first.")
@click.option("--out", type=PATH, metavar="FILE", help="By default it is printed.")
def export_scenario(game: str, name: str | None, out: Path | None) -> None:
    """Print one of a game's scenarios, or write it to a file."""
    from judge.authoring import scenarios
    from judge.games import find_game

    text = scenarios.export_scenario(find_game(game), name, out)
    click.echo(f"Wrote {out}\n" if out else text, nl=False)


@scenario.command("check")
@click.argument("game")
@click.argument("file", type=FILE)
def check_scenario(game: str, file: Path) -> None:
    """List unknown names, unreachable places and all its other faults."""
    from judge.authoring import scenarios
    from judge.games import find_game

    verdict, warning = scenarios.check_scenario(find_game(game), file)
    click.echo(verdict)
    warn(warning)

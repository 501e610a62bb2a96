"""Trying the games out, with no home of one's own."""

import gc
import sys
from pathlib import Path
from typing import BinaryIO

import click

from judge.cli.base import FILE_OR_INPUT, PATH, main, progress


@main.command()
def games() -> None:
    """List the games, with their seats, scenarios and options."""
    from judge.authoring.catalogue import catalogue

    click.echo(catalogue())


@main.command()
@click.argument("game", default="heptarchy")
@click.option("--scenario", metavar="NAME|FILE", help="By default the game's first.")
@click.option("--seed", metavar="TEXT", help="The same seed gives the same campaign.")
@click.option(
    "--out", type=PATH, metavar="DIR", help="Where to make the home. By default a temporary folder."
)
def demo(game: str, scenario: str | None, seed: str | None, out: Path | None) -> None:
    """Play a whole campaign in a new home, with no mail account."""
    from tempfile import mkdtemp

    from judge.admin.demo import play_demo
    from judge.games import find_game

    rules = find_game(game)
    path = out or Path(mkdtemp(prefix="judge-demo-"))
    with progress(f"Playing {rules.title}") as show:
        summary = play_demo(path, rules, seed, scenario, show)
    click.echo(summary)


@main.command()
@click.argument("game")
@click.argument("file", type=FILE_OR_INPUT)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each case.")
def sandbox(game: str, file: BinaryIO, as_json: bool) -> None:
    """Adjudicate the what-if cases in a file."""
    from judge.authoring.sandbox import try_cases
    from judge.games import find_game

    # Cases make many values and hardly a cycle, so the garbage collector would search in vain.
    gc.set_threshold(1_000_000)
    has_failed = False
    for text, failures in try_cases(find_game(game), file.read(), as_json=as_json):
        sys.stdout.write(text)
        for failure in failures:
            click.echo(f"Error: {failure}", err=True)
            has_failed = True
    sys.exit(1 if has_failed else 0)

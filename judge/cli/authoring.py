"""A club's own games and scenarios."""

import sys
from pathlib import Path

import click

from judge.cli.base import FILE, PATH, main, opened_home, pairs, progress, warn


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
    """Get a scenario, edit it, check it, try it, or change a campaign's rules."""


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


@scenario.command("import")
@click.argument("map_file", metavar="MAP", type=FILE)
@click.argument("seed_file", metavar="SEED", type=FILE)
@click.option("--out", type=PATH, required=True, metavar="FILE")
@click.option(
    "--power",
    "powers",
    multiple=True,
    callback=pairs,
    metavar="LETTER=NAME",
    help="Such as E=England.",
)
@click.option("--title", metavar="TEXT")
def import_scenario(
    map_file: Path, seed_file: Path, out: Path, powers: list[tuple[str, str]], title: str | None
) -> None:
    """Make a board for Diplomacy and Heptarchy from njudge's two files."""
    from judge.authoring.njudge.importing import import_board

    click.echo(import_board(map_file, seed_file, out, dict(powers), title))


@scenario.command("explain")
@click.argument("game")
@click.argument("file")
def explain_scenario(game: str, file: str) -> None:
    """Print the rule book of a club's rules file."""
    from judge.authoring import scenarios
    from judge.games import find_game

    click.echo(scenarios.explain_scenario(find_game(game), file))


@scenario.command("try")
@click.argument("game")
@click.argument("file")
@click.option("--games", type=click.IntRange(1, 10_000), default=20, show_default=True, metavar="N")
@click.option("--seed", default="try", metavar="TEXT", help="The same seed gives the same games.")
def try_scenario(game: str, file: str, games: int, seed: str) -> None:
    """Have caretakers play it, and say how it went."""
    from judge.authoring.trials import try_out
    from judge.games import find_game

    with progress("Playing") as show:
        report = try_out(find_game(game), file, games, seed, show)
    click.echo(report)


@scenario.command("edit")
@click.argument("game")
@click.argument("file", type=PATH)
@click.option("--no-browser", is_flag=True, help="Only print the address of the page.")
def edit_scenario(game: str, file: Path, no_browser: bool) -> None:
    """Edit its map and its rules in a browser. The file need not exist yet."""
    import webbrowser
    from contextlib import suppress
    from threading import Thread

    from judge.authoring.editor.server import Editor
    from judge.games import find_game

    with Editor(find_game(game), file) as editor, suppress(KeyboardInterrupt):
        click.echo(f"The editor is at {editor.address}\nWhen you have saved, stop it with Ctrl-C.")
        if not no_browser:
            Thread(target=webbrowser.open, args=[editor.address], daemon=True).start()
        editor.serve_forever()


@scenario.command("update")
@click.argument("name")
@click.argument("file")
@click.option("--now", "is_at_once", is_flag=True, help="At once, and not from the next turn.")
def update_scenario(name: str, file: str, is_at_once: bool) -> None:
    """Give a club's campaign new rules, and tell everybody what changes."""
    from judge.admin import terminal

    with opened_home() as home:
        click.echo(terminal.update_rules(home, name, file, is_at_once=is_at_once))
        click.echo("Its mail leaves with the next `judge run`.")

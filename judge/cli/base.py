"""The root command, and what every subcommand shares."""

import errno
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from judge.cli.desk import desk_commands
from judge.errors import GameFault, Refusal

if TYPE_CHECKING:
    from judge.campaign.core.home import Home

PATH = click.Path(path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE_OR_INPUT = click.File("rb")


class _Judge(click.Group):
    """The desk's commands are looked up last, since that takes the import of every handler."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return super().get_command(ctx, cmd_name) or desk_commands().get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*super().list_commands(ctx), *desk_commands()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(str(refusal)) from None
        except GameFault as fault:
            # Cron mails what `run` prints.
            text = fault.told(with_cause=ctx.invoked_subcommand != "run")
            raise click.ClickException(text) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            where = f"{error.filename}: " if error.filename else ""
            cure = "Check the path, who may write there, and that the disk is not full."
            raise click.ClickException(f"{where}{error.strerror or error}. {cure}") from None


@click.group(cls=_Judge, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    type=PATH,
    envvar="JUDGE_HOME",
    default=".",
    metavar="DIR",
    help="The folder with judge.toml. By default $JUDGE_HOME, or else the current folder.",
)
@click.option(
    "--log", is_flag=True, help="Add all output to state/run.log, instead of printing it."
)
@click.version_option(package_name="pbm-judge")
@click.pass_context
def main(ctx: click.Context, home: Path, log: bool) -> None:
    """A judge for wargame campaigns that are played by mail."""
    ctx.obj = home.expanduser()
    if log:
        from judge.config import LOG

        # A home that cannot be written still needs its run, to tell the GM so.
        with suppress(OSError):
            sys.stdout = sys.stderr = (ctx.obj / LOG).open("a", encoding="utf-8", buffering=1)


def home_path() -> Path:
    path: Path = click.get_current_context().obj
    return path


@contextmanager
def opened_home() -> Iterator["Home"]:
    from judge.campaign.core.home import open_home
    from judge.campaign.mailroom.upkeep import report_broken_templates

    with open_home(home_path()) as home:
        yield home
        for fault in report_broken_templates(home):
            warn(fault)
    fail_with(home.troubles)


def fail_with(troubles: list[str]) -> None:
    for trouble in dict.fromkeys(troubles):
        click.echo(f"Error: {trouble}", err=True)
    if troubles:
        sys.exit(1)


def warn(warning: str) -> None:
    if warning:
        click.echo(f"Warning: {warning}", err=True)


def pairs(
    _: click.Context, option: click.Parameter, values: Iterable[str]
) -> list[tuple[str, str]]:
    for value in values:
        if not value.partition("=")[0].strip() or "=" not in value:
            raise click.BadParameter(f'"{value}" is not of the form {option.metavar}.')
    return [(key.strip(), rest.strip()) for key, _, rest in (v.partition("=") for v in values)]


@contextmanager
def progress(doing: str) -> Iterator[Callable[[str], None]]:
    """Gives a function to call with each step, which is shown if there is a terminal."""
    if not sys.stderr.isatty():
        yield lambda step: None
        return

    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status(doing) as status:
        yield lambda step: status.update(Text(f"{doing}: {step}"))


def as_seen_by(command: Callable[..., None]) -> Callable[..., None]:
    @click.option("--seat", metavar="SEAT", help="As this side sees it.")
    @click.option("--umpire", is_flag=True, help="The whole truth of a club's campaign.")
    @wraps(command)
    def checked(**given: Any) -> None:
        if given["seat"] and given["umpire"]:
            raise click.UsageError("Give --seat or --umpire, and not both.")
        command(**given)

    return checked

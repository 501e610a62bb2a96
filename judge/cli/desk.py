"""The GM's desk as commands. Each takes what would follow its keyword in a letter."""

import click


def desk_commands() -> dict[str, click.Command]:
    from judge.campaign.commands.registry import VERBS

    return {
        name: _desk_command(name, *verb.terminal) for name, verb in VERBS.items() if verb.terminal
    }


def _desk_command(verb: str, metavar: str, summary: str) -> click.Command:
    @click.command(verb, help=summary, context_settings={"ignore_unknown_options": True})
    @click.argument("name")
    @click.argument("words", nargs=-1, metavar=metavar)
    def command(name: str, words: tuple[str, ...]) -> None:
        from judge.admin import terminal
        from judge.cli.base import opened_home

        with opened_home() as home:
            click.echo(terminal.command(home, name, verb, " ".join(words)))
            click.echo("Its mail leaves with the next `judge run`.")

    return command

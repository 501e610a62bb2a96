"""The GM's desk as commands. Each takes what would follow its keyword in a letter."""

import click

from judge.cli.base import opened_home

_DESK = {
    "START": ("", "Start a campaign that is not full."),
    "EXTEND": ("LENGTH|TO DATE", "Put the deadline off, as in: 3 days."),
    "PAUSE": ("", "Stop a campaign's clock."),
    "RESUME": ("", "Start it again, with a full deadline."),
    "REPLACE": ("SEAT WITH ADDRESS", "Give a seat to a new player."),
    "DISMISS": ("ADDRESS", "Drop an applicant, a reserve or a watcher."),
    "RELEASE": ("NUMBER", "Have a held or set-aside letter read."),
    "DISCARD": ("NUMBER", "Throw a held or set-aside letter away."),
    "RULE": ("REPORT", "Rule on a battle, as in: BATTLE Belfast WINNER Scotland."),
    "DEPUTY": ("ADDRESS|NONE", "Name a deputy, who may do all that the GM may."),
    "FINISH": ("[WINNER SEAT]", "End a campaign."),
    "SET": ("KEY=VALUE", "Set an option from the next phase on."),
    "EDIT": ("CHANGE", "Edit the position, as in: Percy: ARMY 650."),
    "CORRECT": ("SEAT: ORDER|REPORT", "Correct the last phase, and replay it with the same dice."),
    "UNDO": ("PHASE", "Reopen the last phase under new dice."),
    "ROLL": ("DICE", "Roll in public, as in: 3d6+1 for the ambush."),
    "SHUFFLE": ("ITEMS", "Shuffle a list in public."),
}


def _desk_command(keyword: str, metavar: str, summary: str) -> click.Command:
    @click.command(keyword.lower(), help=summary, context_settings={"ignore_unknown_options": True})
    @click.argument("name")
    @click.argument("words", nargs=-1, metavar=metavar)
    def command(name: str, words: tuple[str, ...]) -> None:
        from judge.admin import terminal

        with opened_home() as home:
            click.echo(terminal.command(home, name, keyword, " ".join(words)))
            click.echo("Its mail leaves with the next `judge run`.")

    return command


COMMANDS = tuple(_desk_command(keyword, *texts) for keyword, texts in _DESK.items())

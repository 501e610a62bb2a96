"""The `judge` command. Each subcommand imports what it needs when it runs, to start quickly."""

from judge.cli import authoring, campaigns, checking, homes, trying
from judge.cli.base import main

for _module in (homes, campaigns, checking, trying, authoring):
    for _command in _module.COMMANDS:
        main.add_command(_command)

__all__ = ["main"]

"""The `judge` command. Each subcommand imports what it needs when it runs, to start quickly."""

# Each of these adds its commands to `main`.
from judge.cli import authoring, campaigns, checking, homes, trying, watching  # noqa: F401
from judge.cli.base import main

__all__ = ["main"]

"""The games' pages of the manual, whose examples the tests try."""

import re
from pathlib import Path


def manual(game):
    return (Path(__file__).parents[2] / "docs" / "games" / f"{game}.md").read_text("utf-8")


def examples(game, kind):
    """The text of each fenced block of this kind."""
    return re.findall(rf"```{kind}\b[^\n]*\n(.*?)```", manual(game), re.DOTALL)

"""The scaffolded game, to be edited as its author would."""

import linecache
import re
import sys
import tomllib
from pathlib import Path

from judge import games
from judge.reports import render

DOCS = Path(__file__).parents[1] / "docs"
CODE = "__init__.py"
LOSSES, SECRET = "Losses in a battle report", "A secret"


class Scaffolded:
    def __init__(self, club, folder):
        self.club = club
        self.folder = folder
        self.package = folder / "border_war"
        self.advice = club.judge("scaffold", "border-war", "--out", folder)
        self.project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        ((name, target),) = self.project["entry-points"]["judge.games"].items()
        (info := folder / "judge_border_war-0.1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {self.project['name']}\nVersion: 0.1.0\n")
        (info / "entry_points.txt").write_text(f"[judge.games]\n{name} = {target}\n")

    def edit(self, file, old, new):
        """With None for `old`, the file is removed. Returns where the edit is."""
        path = self.package / file
        forget_installed_game()
        if old is None:
            path.unlink()
            return str(path)
        before, found, after = path.read_text().partition(old)
        assert found, old
        path.write_text(before + new + after)
        return f"{path}, line {before.count(chr(10)) + 1}"

    def add(self, heading, page="own-game-additions.md"):
        """Make the changes that the manual shows under this heading."""
        section = (DOCS / page).read_text().split(f"\n## {heading}\n")[1]
        for file, diff in re.findall(r"(?s)```diff (\S+)\n(.*?)```", section.split("\n## ")[0]):
            for hunk in diff.split("@@\n"):
                lines = hunk.splitlines(keepends=True)
                old, new = ("".join(x[1:] for x in lines if x[0] != other) for other in "+-")
                assert (self.folder / file).read_text().count(old) == 1, old
                self.edit(f"../{file}", old, new)

    def start(self, *options):
        return self.club.start(*options, name="war", game="border-war", seats=["North", "South"])


def forget_installed_game():
    """Leave things as a new process would find them."""
    sys.modules.pop("border_war", None)
    linecache.clearcache()
    for cached in (games._parsed, games._loaded, games._installed, render._renderer):
        cached.cache_clear()

"""Every game's package has the files that the architecture page lists."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

from judge import games

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")
FILES = re.findall(r"^\| `([a-z]+)\.py` \| (.*) \|$", PAGE, re.MULTILINE)


@pytest.mark.parametrize("package", [module.name for module in iter_modules(games.__path__)])
def test_each_file_is_there_with_the_names_that_the_page_gives_it(package):
    assert len(FILES) == 10
    for file, job in FILES:
        module = import_module(f"judge.games.{package}.{file}")
        assert set(re.findall(r"`(\w+)`", job)) <= set(vars(module)), file

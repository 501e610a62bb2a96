"""Writes a small, working game as a package, for a club to make its own."""

import keyword
import re
import sys
from importlib.util import find_spec
from pathlib import Path

from judge.errors import Refusal
from judge.games import game_names

SKELETON = Path(__file__).with_name("skeleton")
# The record's folder of templates, the game's own test, and what comes with pytest.
_RESERVED = ("record", "test_game", "conftest", "pytest", "py", "pluggy", "iniconfig", "packaging")


def write_package(name: str, folder: Path) -> None:
    package = name.replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 40:
        raise Refusal(
            f'"{name[:50]}" cannot name a game. Use small letters and hyphens: border-war.'
        )
    if name in game_names():
        raise Refusal(f'The name "{name}" is taken by a game. Choose another.')
    if _is_pythons(package):
        raise Refusal(f'The name "{name}" is taken in Python. Choose another, such as {name}-war.')
    if folder.exists() and any(folder.iterdir()):
        raise Refusal(f"{folder} is not empty. Give another folder with --out.")
    words = {"PACKAGE": package, "GAME_NAME": name, "GAME_TITLE": name.replace("-", " ").title()}

    def filled(text: str) -> str:
        return re.sub("|".join(words), lambda match: words[match[0]], text)

    for source in SKELETON.rglob("*.in"):
        target = folder / filled(str(source.relative_to(SKELETON).with_suffix("")))
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_text(filled(source.read_text("utf-8")), "utf-8")


def _is_pythons(package: str) -> bool:
    if package in (*sys.stdlib_module_names, *_RESERVED) or keyword.iskeyword(package):
        return True
    # A mere folder of that name has no origin, and would not hide the game.
    spec = find_spec(package)
    return spec is not None and spec.origin is not None

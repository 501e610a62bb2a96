"""The files in a home's `templates/`, and how to find which of them is at fault."""

import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

import jinja2

from judge.decoding import decode
from judge.resources import shipped
from judge.rules.installed.blame import raised_at

CAUSES = "causes.toml"


def own_folder(home: Path) -> Path | None:
    """A checkout is a home whose templates are the shipped ones."""
    folder = home / "templates"
    return folder if folder.is_dir() and not folder.samefile(shipped("templates")) else None


def versions(folder: Path) -> Iterator[tuple[str, int, int]]:
    """Each file's path, time and size. Asked for with every mail, so it makes no `Path`."""
    for root, _, names in os.walk(folder, followlinks=True):
        for path in (f"{root}{os.sep}{name}" for name in names if name[0] != "."):
            if path.endswith((".txt", ".html", ".toml")) and os.access(path, os.F_OK):
                status = os.stat(path)  # noqa: PTH116
                yield path, status.st_mtime_ns, status.st_size


def place_of(error: BaseException, path: Path) -> str:
    """The file and the line, if that is where the error arose."""
    where = raised_at(error)
    return where if where.startswith(f"{path}, line") else ""


def complaint(error: BaseException, path: Path) -> str:
    """Only Jinja's own words are given, since another error's may quote a letter."""
    if isinstance(error, jinja2.TemplateSyntaxError) and error.filename == str(path):
        return f"{path}, line {error.lineno}: {str(error.message).rstrip('.')}."
    if isinstance(error, jinja2.TemplateNotFound):
        why = f"there is no template {error.name}"
    elif isinstance(error, jinja2.TemplateError):
        why = str(error)
    else:
        why = (error.strerror if isinstance(error, OSError) else None) or type(error).__name__
    return f"{place_of(error, path) or path}: {why.rstrip('.')}."


def fault_in_causes(path: Path, environment: jinja2.Environment) -> str | None:
    lines = (text := decode(path.read_bytes())).split("\n")
    try:
        sentences = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        return f"{path}, line {found[1] if found else len(lines)}: {error}."
    for code, sentence in sentences.items():
        try:
            environment.compile(sentence)
        except (jinja2.TemplateSyntaxError, TypeError) as error:
            line = next((n for n, each in enumerate(lines, 1) if each.startswith(code)), 1)
            return f"{path}, line {line}: {str(error).splitlines()[0].rstrip('.')}."
    return None

"""Finds the file and line of a game that an error should be put down to."""

import inspect
from traceback import walk_tb
from typing import Any

from judge.errors import GameFault


def fault(game: str, what: str, where: str, error: BaseException | None = None) -> GameFault:
    summary = f"a fault in the game {game}: {what}{at(where)}"
    return GameFault(summary, in_brief(error) if error else "")


def at(where: str) -> str:
    return f", at {where}" if where else ""


def in_brief(error: BaseException) -> str:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {' '.join(message.split())[:300]}".rstrip(":. ")


def raised_at(error: BaseException, package: str | None = None) -> str:
    """The innermost line that is in a template or in the package. Empty if there is none."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}"
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        names = frame.f_globals
        if template := names.get("__jinja_template__"):
            return f"{template.filename}, line {template.get_corresponding_lineno(line)}"
        # Jinja has already rewritten the frames of a template that was rendered whole.
        if "__jinja_exception__" in names or names.get("__name__", "").split(".")[0] == package:
            return f"{frame.f_code.co_filename}, line {line}"
    return ""


def defined_at(thing: Any) -> str:
    """Of a class or a function. Empty if it has no source."""
    try:
        return f"{inspect.getfile(thing)}, line {inspect.getsourcelines(thing)[1]}"
    except (OSError, TypeError):
        return ""

"""A clause's steps as text, such as `lord move to place=York if empty `, for patterns to read."""

import re
from collections.abc import Iterable

from judge.rules.prose.shapes import Step

JOINER = r"(?:(?:,|\band|\bthen) )"

_UNSPOKEN = "filler courtesy copula why he forename more only story battle".split()


class Unclear(Exception):
    """The words are all known, but make no order in that sequence."""


def spelt(steps: Iterable[Step]) -> str:
    return "".join(
        f"{step.label}={step.value.replace(' ', '_')} " if step.value else f"{step.label} "
        for step in steps
        if step.value or step.label not in _UNSPOKEN
    )


def values(text: str, label: str) -> list[str]:
    return [value.replace("_", " ") for value in re.findall(rf"\b{label}=(\S+)", text)]


def labels(text: str) -> set[str]:
    return {word.partition("=")[0] for word in text.split()}


def require(condition: object) -> None:
    if not condition:
        raise Unclear

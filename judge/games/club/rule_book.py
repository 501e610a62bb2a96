"""The rule book, written from the file. It has nothing that the fog hides."""

import re
from collections.abc import Iterable, Iterator

from judge.games.club.book import chapters
from judge.games.club.scenario import Scenario

_MARKS = re.compile(r"([\\`*_\[\]<>&|]|^[#+-]|(?<=\d)[.)])")


def markdown(scenario: Scenario) -> str:
    lines = [f"# {_as_text(scenario.title)}"]
    for title, sentences in chapters(scenario):
        lines += ["", f"## {_as_text(title)}", "", *(f"- {_as_text(each)}" for each in sentences)]
    return "\n".join(lines) + "\n"


def differences(old: Scenario, new: Scenario) -> list[str]:
    was, now = (dict.fromkeys(_sentences(chapters(each))) for each in (old, new))
    changes = [f"No longer: {each}" for each in was if each not in now]
    changes += [f"Now: {each}" for each in now if each not in was]
    pictures = (each.picture and each.picture.digest for each in (old, new))
    return changes + ["The map has a new picture."] * (len(set(pictures)) > 1)


def _sentences(book: Iterable[tuple[str, list[str]]]) -> Iterator[str]:
    return (sentence for _, sentences in book for sentence in sentences)


def _as_text(words: str) -> str:
    return _MARKS.sub(r"\\\1", " ".join(words.split()))

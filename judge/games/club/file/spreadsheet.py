"""The rows of a CSV table."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from judge.errors import Refusal
from judge.games.club.values import key_of

_NAME_COLUMNS = ("name", "place", "unit", "side", "army")


def rows_of(text: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each row's line, its name, and its other cells that are not empty, by their columns."""
    text = re.sub(r"(?i)^\"?sep=.\"?(?=\n)", "", text)
    first = text.lstrip().partition("\n")[0]
    reader = csv.reader(
        StringIO(text), delimiter=max(",;\t", key=first.count), skipinitialspace=True
    )
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num} cannot be read ({error}).") from None
    rows = [(line, row) for line, row in rows if any(row)]
    titles = rows[0][1] if rows else []
    keys = [key_of(title) for title in titles]
    if repeated := [key for key in keys if key and keys.count(key) > 1]:
        raise Refusal(f'it has two columns called "{repeated[0]}". Rename one.')
    named_by = next((keys.index(key) for key in _NAME_COLUMNS if key in keys), 0)
    for line, row in rows[1:]:
        if any(row[len(titles) :]):
            raise Refusal(f"line {line} has more cells than there are columns. Add the heading.")
        cells = enumerate(zip(titles, row, strict=False))
        others = {title: cell for at, (title, cell) in cells if title and cell and at != named_by}
        yield line, "".join(row[named_by : named_by + 1]), others

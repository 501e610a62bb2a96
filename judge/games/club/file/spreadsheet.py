"""The rows of a CSV table."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from judge.errors import Refusal
from judge.games.club.values import key_of

_EITHER_WAY = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")
_NAME_COLUMNS = ("name", "place", "unit", "side", "army")


def rows_of(text: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each row's line, its name, and its other cells that are not empty, by their columns."""
    text = re.sub(r"(?i)^\"?sep=.\"?(?=\n)", "", text)
    delimiter = max("\t;,", key=lambda each: sum(each in line for line in text.split("\n")[:50]))
    reader = csv.reader(StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise Refusal(f"line {reader.line_num} cannot be read ({error}).") from None
    rows = [(line, row) for line, row in rows if any(row)]
    # A title may stand above the headings.
    del rows[: next((n for n, (_, row) in enumerate(rows) if sum(map(bool, row)) > 1), 0)]
    if not rows[1:]:
        raise Refusal("there are no rows beneath the headings.")
    titles = rows[0][1]
    keys = [key_of(title) for title in titles]
    if repeated := [key for key in keys if key and keys.count(key) > 1]:
        raise Refusal(f'it has two columns called "{repeated[0]}". Rename one.')
    named_by = next((keys.index(key) for key in _NAME_COLUMNS if key in keys), 0)
    for line, row in rows[1:]:
        if any(row[len(titles) :]):
            raise Refusal(f"line {line} has more cells than there are columns. Add the heading.")
        if delimiter == ";" and (cell := next(filter(_EITHER_WAY.fullmatch, row), None)):
            raise Refusal(f'line {line} has "{cell}", which may be thousands. Leave out the mark.')
        cells = enumerate(zip(titles, row, strict=False))
        others = {title: cell for at, (title, cell) in cells if title and cell and at != named_by}
        yield line, "".join(row[named_by : named_by + 1]), others

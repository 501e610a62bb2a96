"""The first and the last year, in the games that count in years."""

import re
from typing import Annotated

from msgspec import Meta

from judge.errors import Refusal
from judge.rules.reading.numbers import NUMBER_WORDS

FirstYear = Annotated[int, Meta(ge=1, le=9000)]


def check_last_year(first_year: int, last_year: int | None, usual_length: int) -> None:
    if last_year is not None and last_year < first_year:
        raise Refusal(
            f"last_year is {last_year}, but play starts in {first_year}. "
            f"For a campaign of {NUMBER_WORDS[usual_length]} years, "
            f"give last_year={first_year + usual_length - 1}."
        )


def undated(title: str) -> str:
    """A scenario's title less the year that it starts in, for a map that gives its own year."""
    return re.sub(r",?( in)?( AD)? \(?[0-9]{3,4}\)?$", "", title)

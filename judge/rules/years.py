"""The first and the last year, in the games that count in years."""

from typing import Annotated

from msgspec import Meta

from judge.errors import Refusal

FirstYear = Annotated[int, Meta(ge=1, le=9000)]


def check_last_year(first_year: int, last_year: int | None) -> None:
    if last_year is not None and last_year < first_year:
        raise Refusal(
            f"last_year is {last_year}, but play starts in {first_year}. "
            f"For a campaign of five years, give last_year={first_year + 4}."
        )

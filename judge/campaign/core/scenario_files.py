"""Reads a scenario with the picture and the spreadsheets that it names, as one text."""

import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from judge.decoding import decode
from judge.errors import Refusal
from judge.games import parsed_scenario
from judge.rules.enclosures import Enclosures, Picture, opened, picture_lines, sealed
from judge.rules.faults import Faults
from judge.rules.game import AnyGame
from judge.rules.home_made import home_made
from judge.rules.validation import convert, parse_toml
from judge.rules.wording import hint

MAX_SCENARIO_BYTES = 2_000_000
MAX_PICTURE_BYTES = 25_000_000
MOST_SPACES = 1000
_MOST_TABLES = 10
_NAMES_A_TABLE = re.compile(
    r"""(?im)^[ \t]*\w+[ \t]*=[ \t]*["'“‘]([^"'”’\n]{1,200}\.[ct]sv)["'”’]"""
)

Fetch = Callable[[str, int], bytes | None]
"""Gives the file of that name, unless there is none, or it has more than so many bytes."""


class _PictureKeys(Struct, frozen=True):
    file: str
    at: dict[str, tuple[float, float]] = {}


def scenario_text(game: AnyGame, name: str | None) -> str:
    """Of a shipped scenario, or of the file at that path, checked."""
    name = name or next(iter(game.scenarios))
    path = game.scenarios.get(name.lower(), Path(name))
    if not path.is_file():
        raise Refusal(
            f'"{name}" is neither a file nor a scenario of {game.title}. '
            + hint(name, game.scenarios)
        )
    if path.stat().st_size > MAX_SCENARIO_BYTES:
        raise Refusal(f"{path} is too large: a scenario may have {MAX_SCENARIO_BYTES:,} bytes.")
    try:
        return checked(game, decode(path.read_bytes()), beside(path))
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def beside(scenario: Path) -> Fetch:
    """A scenario reads nothing outside its own folder."""
    folder = scenario.parent.resolve()

    def fetch(name: str, most: int) -> bytes | None:
        path = (folder / name.replace("\\", "/").replace("\0", "")).resolve()
        if not path.is_relative_to(folder):
            raise Refusal(f'"{name}" is outside the folder of the scenario. Copy it there.')
        alike = (each for each in path.parent.glob("*") if each.name.lower() == path.name.lower())
        found = path if path.exists() else next(alike, path).resolve()
        if not (found.is_file() and found.is_relative_to(folder)):
            return None
        with found.open("rb") as file:
            return within(name, file.read(most + 1), most)

    return fetch


def within(name: str, content: bytes, most: int) -> bytes:
    if len(content) > most:
        raise Refusal(f"{name} is too large: it may have {most:,} bytes.")
    return content


def checked(game: AnyGame, text: str, fetch: Fetch, earlier: Enclosures | None = None) -> str:
    """`earlier` stands in for any file that is named, and that cannot be fetched."""
    with Faults() as faults:
        whole = enclosed(game, text, fetch, faults, earlier)
        spaces = getattr(parsed_scenario(game, whole), "space_count", 0)
        if spaces > MOST_SPACES:
            raise Refusal(f"it has {spaces:,} spaces, and a board may have {MOST_SPACES:,}.")
    return whole


def enclosed(
    game: AnyGame, text: str, fetch: Fetch, faults: Faults, earlier: Enclosures | None = None
) -> str:
    written, own = opened(text)
    earlier, tables = earlier or own, {}
    for name in _NAMES_A_TABLE.findall(written)[:_MOST_TABLES] if home_made(game) else ():
        with faults.noting():
            content = fetch(name := name.strip(), MAX_SCENARIO_BYTES)
            tables[name] = earlier.tables.get(name) if content is None else decode(content)
    lines, picture = picture_lines(written)[0], None
    if lines:
        # Even a picture that is at fault has its lines hidden from the game.
        picture, number = Picture("", 1000, 1000, ""), len(re.findall(r"\A\n*", lines)[0]) + 1
        with faults.noting(f"line {number}: "):
            picture = _picture(lines, fetch, earlier.picture)
    return sealed(written, Enclosures(picture, {n: t for n, t in tables.items() if t is not None}))


def _picture(lines: str, fetch: Fetch, earlier: Picture | None) -> Picture:
    from judge.reports.photos import for_a_map

    data = next(iter(parse_toml(lines.translate({0x2018: "'", 0x2019: "'"})).values()))
    table = {"file": data} if isinstance(data, str) else data
    keys = convert(
        {k.lower(): v for k, v in table.items()} if isinstance(table, dict) else table, _PictureKeys
    )
    if (content := fetch(keys.file, MAX_PICTURE_BYTES)) is not None:
        jpeg, width, height = for_a_map(keys.file, content)
        return Picture(
            keys.file, width, height, hashlib.sha256(jpeg).hexdigest()[:16], keys.at, jpeg
        )
    if earlier and earlier.name == keys.file and earlier.data:
        return replace(earlier, at=keys.at)
    raise Refusal(f'there is no picture "{keys.file}". Put it in the folder of the scenario.')


def trial_options(game: AnyGame, scenario: Any) -> dict[str, str]:
    """The game's own, with the last year moved by as much as this scenario's first is."""
    options = dict(game.trial_options)
    if "last_year" in options and hasattr(scenario, "first_year"):
        usual = parsed_scenario(game, scenario_text(game, None))
        options["last_year"] = str(
            int(options["last_year"]) + scenario.first_year - usual.first_year
        )
    return options

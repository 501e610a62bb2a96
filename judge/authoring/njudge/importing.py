"""Writes the scenario, and says what was mended or could not be honoured."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from judge.authoring.njudge.map_file import ARMY, MapFile, Space
from judge.authoring.njudge.seed_file import SeedFile
from judge.campaign.core.scenario_files import MAX_SCENARIO_BYTES, MOST_SPACES, within
from judge.decoding import decode
from judge.errors import Refusal, require_new
from judge.rules.armies.board import Board, berth
from judge.rules.dice import slug
from judge.rules.wording import count_of, listing

_HEADING = "Imported from njudge's files. Add a `credit` line for the board's designer."


def import_board(
    map_path: Path, seed_path: Path, out: Path, names: Mapping[str, str], title: str | None
) -> str:
    require_new(out)
    texts = [
        decode(within(p.name, p.read_bytes(), MAX_SCENARIO_BYTES)) for p in (map_path, seed_path)
    ]
    usual_title = map_path.name.removeprefix("map").strip(".").replace("_", " ").title()
    try:
        text, notes = scenario_of(texts[0], texts[1], names, title or usual_title or "Diplomacy")
        board = Board(text)
    except Refusal as refusal:
        raise Refusal(f"{map_path.name} and {seed_path.name} cannot be played: {refusal}") from None
    out.write_text(text, "utf-8")
    lines = [
        f"Wrote {out}: {count_of(board.space_count, 'space')}, {len(board.cities)} of them "
        f"centres, for {listing(board.powers)}. {board.victory_centres} centres win."
    ]
    if not names:
        lines.append("To name the powers, give --power E=England and so on.")
    if notes:
        lines += ["What was mended, or cannot be honoured:", *(f"- {note}" for note in notes)]
    return "\n".join(lines)


def scenario_of(
    map_text: str, seed_text: str, names: Mapping[str, str], title: str
) -> tuple[str, list[str]]:
    if map_text.partition("\n-1")[0].count("\n") > 2 * MOST_SPACES:
        raise Refusal(f"a board may have {MOST_SPACES:,} spaces.")
    notes: list[str] = []
    board = MapFile(map_text, notes)
    seed = SeedFile(seed_text, board, notes)
    owned = [centre for power in seed.powers.values() for centre in power.centres]
    board.close_what_none_can_reach([*seed.occupied, *owned])
    file: dict[str, Any] = {"title": title, "first_year": seed.first_year}
    if seed.starts_in_winter:
        file["starts_in_winter"] = True
    file["powers"] = _powers(board, seed, {letter.upper(): name for letter, name in names.items()})
    codes = _codes(board, notes)
    for space in board.spaces.values():
        land = "coast" if board.has_fleets(space.name) else "inland"
        group = "impassable" if space.is_impassable else "sea" if space.is_sea else land
        file.setdefault(group, {})[space.name] = _entry(board, space, codes[space.name])
    notes = list(dict.fromkeys(notes))
    comments = "".join(f"# {''.join(filter(str.isprintable, x))}\n" for x in (_HEADING, *notes))
    return f"{comments}\n{tomlkit.dumps(file)}", notes


def _powers(board: MapFile, seed: SeedFile, names: Mapping[str, str]) -> dict[str, Any]:
    if unknown := sorted(names.keys() - seed.powers.keys()):
        raise Refusal(f"no power has the letter {unknown[0]}. They are {listing(seed.powers)}.")
    powers: dict[str, Any] = {}
    for letter, power in seed.powers.items():
        name = names.get(letter, f"Power {letter}")
        if name in powers:
            raise Refusal(f"two powers are called {name}.")
        homes = [home for home in power.homes if board.spaces[home].is_centre]
        powers[name] = {"units": power.units, "homes": homes}
        if power.centres != homes:
            powers[name]["centres"] = power.centres
    return powers


def _codes(board: MapFile, notes: list[str]) -> dict[str, list[str]]:
    """Each space's abbreviations, less any that would stand for another."""
    kept = {
        name: [c for c in s.codes if board.named(c) == name] for name, s in board.spaces.items()
    }
    for name, space in board.spaces.items():
        for code in Counter(space.codes) - Counter(kept[name]):
            notes.append(f'"{code}" stands for {board.named(code) or "nothing"}, and not {name}.')
    return {name: [c for c in dict.fromkeys(kept[name]) if slug(c) != slug(name)] for name in kept}


def _entry(board: MapFile, space: Space, codes: list[str]) -> dict[str, Any]:
    def neighbours(coast: str) -> list[str]:
        ends = () if space.is_impassable else board.borders.get((space.name, coast), ())
        return sorted(berth(name, "" if shore == ARMY else shore) for name, shore in ends)

    entry = {
        "abbreviation": "".join(codes[:1]),
        "aliases": codes[1:],
        "city": space.is_centre,
        "armies": neighbours(ARMY),
        "fleets": neighbours(""),
        "coasts": {coast: neighbours(coast) for coast in space.coasts if not space.is_impassable},
    }
    return {key: value for key, value in entry.items() if value}

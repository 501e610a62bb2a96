"""A scenario while it is being edited. The page holds its text, and sends that with each act."""

from base64 import b64decode
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from judge.authoring.scenarios import opening_view
from judge.campaign.core.scenario_files import (
    MAX_PICTURE_BYTES,
    MAX_SCENARIO_BYTES,
    beside,
    checked,
    enclosed,
    within,
)
from judge.campaign.record.site import write_whole
from judge.decoding import decode
from judge.errors import Refusal
from judge.reports.maps.palette import liveries
from judge.reports.photos import for_a_map
from judge.reports.rule_book import RuleBook
from judge.rules.dice import slug
from judge.rules.enclosures import (
    Picture,
    for_the_game,
    opened,
    with_picture,
    with_point,
    without_picture_data,
)
from judge.rules.faults import Faults
from judge.rules.game import AnyGame, scene_of
from judge.rules.home_made import home_made
from judge.rules.maps.own_picture import points_on, spaces_of
from judge.rules.maps.scene import WIDTH, Side


class Draft:
    def __init__(self, game: AnyGame, path: Path) -> None:
        if path.is_dir() or not path.parent.is_dir():
            raise Refusal(
                f"{path} cannot be a file. Give a name such as ours.toml, in a folder that exists."
            )
        self._game, self._path, self._rules = game, path, home_made(game)
        self._on_disk = self._read()
        self._dropped: dict[str, bytes] = {}
        """Pictures that are written beside the file when it is saved."""
        self.picture = b""

    def _read(self) -> str:
        content = self._path.read_bytes() if self._path.exists() else b""
        return decode(within(self._path.name, content, MAX_SCENARIO_BYTES))

    def act(self, text: str, action: Mapping[str, Any]) -> dict[str, Any]:
        within("The text", text.encode(errors="replace"), MAX_SCENARIO_BYTES)
        match action["do"]:
            case "open":
                text = self._on_disk = self._read()
            case "recipe":
                text = self._game.scenarios[action["name"]].read_text("utf-8")
            case "picture":
                text = self._drop(text, action["name"], b64decode(action["data"]))
            case "save":
                self._save(text)
            case "check":
                pass
            case _ if self._rules:
                text = self._rules.edited(without_picture_data(self._whole(text)), action)
            case _:
                text = with_point(text, action["name"], action["x"], action["y"])
        return self._page(text) | {"is_saved": text == self._on_disk}

    def _fetch(self, name: str, most: int) -> bytes | None:
        return self._dropped.get(name) or beside(self._path)(name, most)

    def _whole(self, text: str) -> str:
        return enclosed(self._game, text, self._fetch, Faults())

    def _drop(self, text: str, typed: str, content: bytes) -> str:
        """It never takes the place of a file that is there."""
        _, width, height = for_a_map(typed, within(typed, content, MAX_PICTURE_BYTES))
        stem = slug(PurePosixPath(typed).stem)[:40] or "map"
        suffix = ".png" if content.startswith(b"\x89PNG") else ".jpg"
        names = (f"{stem}{f'-{n}' * (n > 1)}{suffix}" for n in range(1, 1000))
        name = next(n for n in names if self._fetch(n, MAX_PICTURE_BYTES) in (None, content))
        self._dropped[name] = content
        if self._rules:
            whole = without_picture_data(self._whole(text))
            text = self._rules.edited(whole, {"do": "resize", "width": width, "height": height})
        return with_picture(text, name)

    def _save(self, text: str) -> None:
        if (now := self._read()) != self._on_disk:
            self._on_disk = now
            raise Refusal(
                f"Something else has changed {self._path.name}. Reload the page to get that, or "
                "save again to write over it."
            )
        for name, content in self._dropped.items():
            if name in text:
                write_whole(self._path.with_name(name), content)
        write_whole(self._path.resolve(), text.encode())
        self._on_disk = text

    def _page(self, text: str) -> dict[str, Any]:
        page: dict[str, Any] = {"text": text, "file": self._path.name, "faults": [], "book": ""}
        page |= {"recipes": list(self._game.scenarios), "board": None, "picture": None}
        view = picture = None
        try:
            view = opening_view(self._game, checked(self._game, text, self._fetch), {})
        except Refusal as refusal:
            page["faults"] = list(getattr(refusal, "faults", [str(refusal)]))
        with suppress(Refusal):
            picture = opened(whole := self._whole(text))[1].picture
            if self._rules:
                page["board"] = self._rules.board_to_edit(for_the_game(whole))
            elif view:
                page["board"] = self._spaces(view, picture)
        if view and self._rules:
            page["book"] = RuleBook(self._rules.rule_book(view)).html
        if page["board"]:
            worn = liveries([Side(name, colour=c) for name, c in page["board"]["sides"].items()])
            page["board"]["sides"] = {name: worn[name].colour for name in page["board"]["sides"]}
        self.picture = picture.data if picture else b""
        return page | {"picture": picture.digest if picture else None}

    def _spaces(self, view: Any, picture: Picture | None) -> dict[str, Any]:
        """Of any other game, whose spaces can only be put in their places on a picture."""
        scene = scene_of(self._game, view, [])
        spaces, scale = spaces_of(scene), picture.width / WIDTH if picture else 1
        points = points_on(scene, picture) if picture else [each.at for each in spaces]
        return {
            "width": WIDTH * scale,
            "height": picture.height if picture else scene.height,
            "radius": 14 * scale,
            "places": [
                {"name": each.text, "x": x * scale, "y": y * scale}
                for each, (x, y) in zip(spaces, points, strict=True)
            ],
            "links": [],
            "sides": {},
            "is_fixed": True,
        }

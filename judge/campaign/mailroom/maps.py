"""A campaign's map, as one reader may see it."""

from functools import lru_cache
from typing import TYPE_CHECKING

import msgspec

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.guard import contained
from judge.mail_types import Attachment
from judge.reports.html_mail import map_attachment
from judge.rules.events import UMPIRE, known_to
from judge.rules.game import scene_of
from judge.rules.home_made import home_made
from judge.rules.maps.own_picture import on_the_picture
from judge.rules.maps.scene import Scene
from judge.store.rows import ResultRow

if TYPE_CHECKING:
    from judge.reports.maps.layout import Layout


def _scene(campaign: Campaign, snapshot: int, seat: str | None) -> Scene:
    """The position, with the moves that led to it."""
    result = campaign.last(ResultRow, after=snapshot)
    view = campaign.game.view(campaign.state_at(snapshot), seat)
    scene = scene_of(campaign.game, view, known_to(seat, result.events) if result else [])
    fitting = (
        p for p in campaign.pictures if not scene.picture or p.digest == scene.picture.digest
    )
    picture = next(fitting, None) if scene.picture or not home_made(campaign.game) else None
    return on_the_picture(scene, picture) if picture else scene


def map_or_none(campaign: Campaign, snapshot: int, seat: str | None) -> bytes | None:
    """A map that cannot be drawn must not keep a result from going out."""
    with contained(campaign.work.home, f"The map of {campaign.name} was left out"):
        return _png(_Same(_scene(campaign, snapshot, seat)))
    return None


def pictures_for_mail(campaign: Campaign, snapshot: int, seat: str | None) -> list[Attachment]:
    """The seat's own fronts, and then the whole board."""
    same = _Same(_scene(campaign, snapshot, seat))
    near = enumerate(_fronts(same, seat) if seat and seat != UMPIRE else (), 1)
    found = [map_attachment(png, f"front-{number}") for number, png in near]
    return [*found, map_attachment(_png(same))]


def current_map(campaign: Campaign, reader: str | None, *, as_svg: bool) -> bytes:
    from judge.reports.maps.drawing import full_png, svg

    scene = _scene(campaign, campaign.current_snapshot, reader)
    return svg(scene).encode() if as_svg else full_png(scene)


class _Same:
    """Makes equal scenes one key, so that seats which see the same share one drawing."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._key = msgspec.msgpack.encode(scene)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self._key == other._key


@lru_cache(maxsize=16)
def _png(same: _Same) -> bytes:
    from judge.reports.maps.drawing import png

    return png(same.scene, layout=_layout(same))


@lru_cache(maxsize=16)
def _fronts(same: _Same, seat: str) -> list[bytes]:
    from judge.reports.maps.drawing import front_pngs

    return front_pngs(same.scene, _layout(same), seat)


@lru_cache(maxsize=2)
def _layout(same: _Same) -> "Layout":
    from judge.reports.maps.layout import lay_out
    from judge.reports.maps.palette import liveries

    return lay_out(same.scene, liveries(same.scene.sides))

"""A campaign's map, as one reader may see it."""

import hashlib
from collections import deque
from typing import TYPE_CHECKING, NamedTuple

import msgspec
from cachetools import LRUCache, cached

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
    from judge.reports.maps.drawing import Drawing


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
        return _whole(_same(_scene(campaign, snapshot, seat)))
    return None


def pictures_for_mail(campaign: Campaign, snapshot: int, seat: str | None) -> list[Attachment]:
    """The seat's own fronts, and then the whole board."""
    same = _same(_scene(campaign, snapshot, seat))
    near = enumerate(_fronts(same, seat) if seat and seat != UMPIRE else (), 1)
    found = [map_attachment(png, f"front-{number}") for number, png in near]
    return [*found, map_attachment(_whole(same))]


def current_map(campaign: Campaign, reader: str | None, *, as_svg: bool) -> bytes:
    drawing = _drawing(_same(_scene(campaign, campaign.current_snapshot, reader)))
    return drawing.svg().encode() if as_svg else drawing.png()


class _Same(NamedTuple):
    """Equal scenes have one digest, so that all who see the same share one picture."""

    scene: Scene
    digest: bytes


_latest: deque[_Same] = deque(maxlen=2)


def _same(scene: Scene) -> _Same:
    """Scenes share their outlines, which makes them far quicker to compare than to digest."""
    same = next((each for each in _latest if each.scene == scene), None)
    if same is None:
        _latest.append(same := _Same(scene, hashlib.sha256(msgspec.msgpack.encode(scene)).digest()))
    return same


# The record is written after all of a run's mail has gone, and finds its maps here.
@cached(LRUCache(64_000_000, len), key=lambda same: same.digest)
def _whole(same: _Same) -> bytes:
    return _drawing(same).for_mail()


@cached(LRUCache(16), key=lambda same, seat: (same.digest, seat))
def _fronts(same: _Same, seat: str) -> list[bytes]:
    return _drawing(same).fronts(seat)


@cached(LRUCache(2), key=lambda same: same.digest)
def _drawing(same: _Same) -> "Drawing":
    from judge.reports.maps.drawing import Drawing

    return Drawing(same.scene)

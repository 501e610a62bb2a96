"""What can befall a lord at any step of the year: losses, ruin, death, and winning a place."""

from typing import Literal

from judge.games.kingmaker import events as happened
from judge.games.kingmaker.figures import HEIRS, LARGEST_ARMY, NEW_ARMY, SMALLEST_ARMY
from judge.games.kingmaker.play import Play, changed_by, look_up
from judge.games.kingmaker.state import Item, PointsCause


def set_points(play: Play, name: str, points: int, cause: PointsCause) -> None:
    lord = play.lord(name)
    book = (*lord.points_book, Item(cause, points - lord.points))
    play.change_lord(name, points=points, points_book=book)


def credit(play: Play, name: str, item: Item) -> None:
    lord = play.lord(name)
    book = (*lord.pounds_book, item)
    play.change_lord(name, treasury=lord.treasury + item.amount, pounds_book=book)


def suffer(play: Play, name: str, points: int, cause: PointsCause) -> bool:
    """Cut his army to these points. False if that destroys it."""
    set_points(play, name, points, cause)
    if points < SMALLEST_ARMY:
        _destroy(play, name)
        return False
    if points == SMALLEST_ARMY:
        _release_bishops(play, name, "weakness")
    return True


def succeed(play: Play, name: str, cause: Literal["battle", "age"]) -> None:
    lord = play.lord(name)
    roll = play.d100("heir", cause, name)
    change = changed_by(lord.points, look_up(HEIRS, roll))
    points = min(max(change.after, SMALLEST_ARMY), LARGEST_ARMY)
    set_points(play, name, points, "heir")
    castles = [] if play.state.options.castles_inherited else _castles(play, name)
    forfeited = _forfeit(play, [c for c in castles if c != lord.place])
    play.tell(happened.Succeeded(name, cause, roll, change, points, forfeited))
    _release_bishops(play, name, "death")


def occupy(play: Play, name: str, place: str, *, by_force: bool) -> None:
    play.tell(happened.Occupied(name, place, play.state.control.get(place), by_force))
    play.change_lord(name, place=place, posture="inside")
    play.change(control=play.state.control | {place: name})


def win_bishop(play: Play, place: str) -> None:
    """The bishop of the place, if it has one who follows nobody, joins its occupier."""
    state = play.state
    lord = state.occupier(place)
    is_free = place in state.scenario.sees and place not in state.bishops
    if lord and is_free and lord.points > SMALLEST_ARMY:
        play.change(bishops=state.bishops | {place: lord.name})
        play.tell(happened.BishopJoined(lord.name, state.scenario.sees[place].title))


def _destroy(play: Play, name: str) -> None:
    state = play.state
    kept = [] if state.options.castles_forfeited else _castles(play, name)
    forfeited = _forfeit(play, [place for place in state.places_of(name) if place not in kept])
    home = state.scenario.lords[name].home
    set_points(play, name, 0, "scattered")
    set_points(play, name, NEW_ARMY, "new army")
    play.change_lord(name, area=home, place=None, posture="countryside")
    play.tell(happened.Destroyed(name, home, forfeited))
    _release_bishops(play, name, "death")


def _castles(play: Play, name: str) -> list[str]:
    places = play.state.scenario.places
    return [place for place in play.state.places_of(name) if places[place].kind == "castle"]


def _forfeit(play: Play, places: list[str]) -> tuple[str, ...]:
    play.change(control={p: lord for p, lord in play.state.control.items() if p not in places})
    return tuple(places)


def _release_bishops(play: Play, name: str, cause: Literal["death", "weakness"]) -> None:
    state = play.state
    if sees := state.sees_of(name):
        play.change(bishops={see: lord for see, lord in state.bishops.items() if lord != name})
        titles = tuple(state.scenario.sees[see].title for see in sees)
        play.tell(happened.BishopsLeft(name, titles, cause))

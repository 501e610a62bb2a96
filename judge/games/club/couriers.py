"""Messages and news that take time to arrive."""

from judge.games.club import events as happened
from judge.games.club.formulas.functions import FAR
from judge.games.club.play import Play
from judge.games.club.state import Dispatch, Sighting


def headquarters(play: Play, side: str) -> str | None:
    """Where its first army is, or else its home."""
    places = (play.where(army) for army in play.owned("army", side))
    home: str | None = play.of("side", side, "home")
    return next(places, home)


def _post(play: Play, start: str | None, to: str, dispatch: Dispatch) -> None:
    sight, end = play.scenario.sight, headquarters(play, to)
    if sight and sight.couriers and start and end:
        dispatch.due += play.steps_from(start).get(end, FAR) // sight.couriers
    play.world.post.append(dispatch)


def send_words(play: Play, side: str, to: str, words: str) -> None:
    turn = play.world.turn
    _post(play, headquarters(play, side), to, Dispatch(turn, to, turn, side, words))


def send_sightings(play: Play, side: str, to: str, sightings: list[Sighting]) -> None:
    turn = play.world.turn
    _post(play, headquarters(play, side), to, Dispatch(turn, to, turn, side, sightings=sightings))


def spread_news(play: Play, place: str, sides: list[str], winner: str | None) -> None:
    turn = play.world.turn
    present = play.only(*(side for side in sides if side in play.world.things["side"]))
    for side in play.live_sides:
        if side not in present:
            _post(play, place, side, Dispatch(turn, side, turn, battle=(place, sides, winner)))


def deliver(play: Play) -> list[Dispatch]:
    """Tells of all that is due, and returns it."""
    world = play.world
    due = [dispatch for dispatch in world.post if dispatch.due <= world.turn]
    world.post = [dispatch for dispatch in world.post if dispatch.due > world.turn]
    for each in due:
        when, audience = play.scenario.turns.title(each.sent), (each.to,)
        if each.battle:
            place, sides, winner = each.battle
            play.tell(happened.Heard(each.to, place, tuple(sides), winner, when, audience=audience))
        elif each.sightings:
            seen = tuple(each.sightings)
            play.tell(happened.Spotted(each.to, seen, each.sender, audience=audience))
        else:
            play.tell(happened.Message(each.to, each.sender, each.words, when, audience=audience))
    return due

"""A few whole games. `benchmarks/kingmaker_games.py` makes the same checks on 200."""

from functools import cache

from judge.games.kingmaker import GAME
from judge.mail_types import ECHO_PREFIX
from judge.reports.render import renderer
from judge.rules.events import plain
from judge.rules.play import open_battles
from tests.games.kingmaker.invariants import EVENT_KINDS, check_game, play_game


@cache
def all_events():
    return [
        event for number in (0, 3, 4, 7, 8, 11, 15) for event in check_game(number, years=10)[1]
    ]


def test_the_invariants_hold_and_every_kind_of_event_occurs():
    assert {type(event).__name__ for event in all_events()} == EVENT_KINDS


def test_every_event_is_put_into_words():
    for event in plain(all_events()):
        words = renderer().events("kingmaker", [event])
        assert words
        assert "None" not in words


def test_mail_that_comes_back_unquoted_gives_no_order():
    for _, played in play_game(3, years=3):
        story = renderer().events("kingmaker", plain(played.events))
        for seat in GAME.phase(played.state).awaited[:3]:
            view = GAME.view(played.state, seat)
            pages = [story]
            pages += [
                renderer().text(f"kingmaker/{page}.txt", view=view)
                for page in ("position", "wanted", "guide")
            ]
            pages += [
                renderer().text("kingmaker/briefing.txt", view=view, battle=battle)
                for battle in open_battles(GAME, played.state)
            ]
            for line in dict.fromkeys("\n".join(pages).splitlines()):
                if not line.startswith(ECHO_PREFIX):
                    assert not any(reading.entries for reading in GAME.read(view, line)), line

"""Checks that a game's position and events can be given as JSON, in words and as a map."""

from itertools import islice

from judge.conformance.differences import first_difference
from judge.conformance.trial import Trial
from judge.reports.maps.drawing import svg
from judge.reports.render import renderer
from judge.rules.events import known_to, plain
from judge.rules.game import scene_of
from judge.rules.play import open_battles


def a_position_is_plain_json_and_amending_with_it_changes_nothing(trial: Trial) -> None:
    game = trial.game
    for state in trial.states:
        position = game.position(game.view(state, None))
        assert plain(position) == position, (
            f"The `position` of {trial.title(state)} is not plain JSON, at "
            f"{first_difference(position, plain(position))}. Use only dicts with text for keys, "
            "lists, text and numbers."
        )
        amended = game.amend(state, position)
        assert amended == state, (
            f"In {trial.title(state)}, `amend` with the state's own `position` changes it, at "
            f"{first_difference(state, amended)}. It must keep whatever the position leaves out."
        )


def the_fortunes_of_the_sides_change_as_the_game_goes_on(trial: Trial) -> None:
    fortunes = [trial.game.fortunes(trial.game.view(state, None)) for state in trial.states]
    measures = sorted({each.measure for each in fortunes})
    assert len(measures) == 1, f"`fortunes` must keep to one measure, but gives {measures}."
    assert len({tuple(each.scores.items()) for each in fortunes}) > 1, (
        f"`fortunes` gives {dict(fortunes[0].scores)} from start to end. Measure something that "
        "changes, and check that the orders from `suggest` change it."
    )


def every_event_and_view_can_be_put_into_words(trial: Trial) -> None:
    game, opening = trial.game, trial.states[0]
    for seat in game.seats(opening):
        assert trial.text("guide", opening, seat), f"guide.txt tells {seat} nothing."
    for played in trial.history():
        state = played.state
        for event in plain(played.events):
            assert set(event["audience"] or ()) <= set(game.seats(state)), (
                f"The `audience` of {event['event']} is {event['audience']}, but must be among "
                f"the seats, {game.seats(state)}."
            )
            assert renderer().events(game.name, [event]), (
                f"The macro {event['event']} in events.txt says nothing about {event}."
            )
        for reader in (None, *game.phase(state).awaited):
            assert trial.text("position", state, reader), (
                f"In {trial.title(state)}, position.txt tells {reader or 'the public'} nothing."
            )
            if reader:
                trial.text("wanted", state, reader)


def the_position_can_be_drawn(trial: Trial) -> None:
    game, history = trial.game, trial.history()
    middle = trial.turns[len(trial.turns) // 2].played
    with_battles = (played for played in history if open_battles(game, played.state))
    for played in (history[0], middle, *islice(with_battles, 1), history[-1]):
        for seat in (game.seats(played.state)[0], None):
            events = known_to(seat, plain(played.events))
            scene = scene_of(game, game.view(played.state, seat), events)
        if played is middle:
            assert svg(scene).startswith("<svg"), "`picture` gives a scene that cannot be drawn."

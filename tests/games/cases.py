"""Plays a rule's example through the sandbox, in the players' own notation."""

from judge.authoring.sandbox import Case, Sandbox, Step
from judge.games import find_game
from judge.reports.render import renderer
from judge.reports.structure import plain_text
from judge.rules.events import Event, plain
from judge.rules.game import scene_of
from judge.rules.play import open_battles
from judge.rules.prose.letter import Addressee, read_letter
from judge.rules.sheet import take


class Table:
    """A position, and the phases played from it. `dice` are the rolls, in order."""

    def __init__(self, game, position=None, *, dice=(), options=None, seats=(), scenario=None):
        self.game = find_game(game)
        self._case = {
            "position": position or {},
            "dice": list(dice),
            "options": options or {},
            "seats": list(seats),
            "scenario": scenario,
        }
        self._steps = []
        # A step for a phase that never comes is skipped, and leaves the opening position.
        self.last = self._replay([Step(phase="never")])

    def play(self, orders=None, *, refusals=0, **by_seat):
        """End the phase with these orders: for each seat, a text with an order on each line."""
        letters = {seat: text.splitlines() for seat, text in ((orders or {}) | by_seat).items()}
        self._steps.append(Step(orders=letters))
        self.last = self._replay(self._steps)
        assert not self.last.skipped, "the game is over"
        assert len(self.last.problems) == refusals, self.last.problems
        return self

    def _replay(self, steps):
        return Sandbox(self.game).play(Case(steps=steps, **self._case))[-1]

    @property
    def state(self):
        return self.last.state

    @property
    def position(self):
        return self.last.position

    @property
    def phase(self):
        return self.game.phase(self.state)

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    @property
    def story(self):
        """The last phase, as its result tells it."""
        return plain_text(renderer().events(self.game.name, plain(self.last.events)))

    @property
    def scene(self):
        """The public map, with the last phase on it."""
        return scene_of(self.game, self.view(None), plain(self.last.events))

    def told(self, kind):
        """The last phase's events of one kind."""
        return [event for event in self.last.events if type(event).__name__ == kind]

    def page(self, name, seat):
        """One of the game's templates. A briefing is of the first open battle."""
        battle = next(iter(open_battles(self.game, self.state)), None)
        template = f"{self.game.name}/{name}.txt"
        return plain_text(renderer().text(template, view=self.view(seat), battle=battle))

    def view(self, seat):
        return self.game.view(self.state, seat)

    def check(self, seat, text, *earlier):
        """How a letter would be taken now, after any earlier ones."""
        view = self.view(seat)
        sheet = (
            self.check(seat, earlier[-1], *earlier[:-1]).sheet
            if earlier
            else self.game.standing(view)
        )
        to = Addressee(self.game, self.state, seat, view, sheet, len(earlier))
        return take(self.game, view, sheet, read_letter(to, text.splitlines()))

    def sheet_after(self, seat, *letters):
        return [order.text for order in self.check(seat, letters[-1], *letters[:-1]).sheet]

    def reads(self, seat, text):
        """The canonical texts of a letter's orders, none of which may be refused."""
        taken = self.check(seat, text)
        assert not taken.refused, taken.refused
        return [entry.text for reading in taken.readings for entry in reading.entries]

    def files(self, seat, text):
        """The same, whatever is refused or asked about besides."""
        readings = self.check(seat, text).readings
        return [entry.text for reading in readings for entry in reading.entries]

    def asks(self, seat, text):
        """Whether a letter files nothing, and is asked about."""
        return bool(self.check(seat, text).refused) and not self.files(seat, text)

    def refusal(self, seat, text, *earlier):
        """The problem with the one refused line of a letter."""
        (reading,) = self.check(seat, text, *earlier).refused
        return reading.problem


def event_kinds(module):
    """The names of the events that a game's `events.py` defines."""
    return {
        name
        for name, kind in vars(module).items()
        if isinstance(kind, type) and issubclass(kind, Event)
        if kind is not Event and not name.startswith("_")
    }

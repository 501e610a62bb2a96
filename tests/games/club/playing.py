"""Plays a rules file, with whichever dice a test fixes."""

from pathlib import Path

from PIL import Image

from judge.authoring.sandbox import StepResult
from judge.games import find_game
from judge.games.club.facts import Facts
from judge.games.club.state import Options
from judge.rules.caretaker import play_letters, trial_seats
from judge.rules.dice import Dice, derive_seed
from judge.rules.events import UMPIRE
from judge.rules.play import begin, open_battles
from tests.games.cases import Table

CLUB = find_game("club")
CAMPAIGNS = Path(__file__).with_name("campaigns")


def file_of(name):
    return CLUB.scenarios.get(name) or CAMPAIGNS / f"{name}.toml"


def text_of(name):
    return file_of(name).read_text("utf-8")


class FixedDice(Dice):
    """`fixed` has, for a part of a label, the values of its rolls. The last one repeats."""

    def __init__(self, fixed, seed):
        super().__init__(derive_seed(seed, "test"), self)
        self._fixed = {part: [v] if isinstance(v, int) else list(v) for part, v in fixed.items()}

    def _value(self, sides, label):
        for part, values in self._fixed.items():
            if part in label:
                return min(sides, values.pop(0) if values[1:] else values[0])
        return super()._value(sides, label)


class Campaign(Table):
    """`rules` is a file's name or its text. `position` is the umpire's, and `edit` changes it."""

    def __init__(self, rules, *, seats=(), dice=None, seed="", **position):
        self.game, self._seed = CLUB, seed
        scenario = CLUB.load_scenario(rules if "\n" in rules else text_of(rules))
        seats = seats or trial_seats(CLUB.seating(scenario))
        played = begin(CLUB, scenario, seats, Options(), FixedDice(dice or {}, seed))
        self._keep(played.state, played.events)
        self.edit(**position)

    def _keep(self, state, events):
        position = CLUB.position(CLUB.view(state, UMPIRE))
        self.last = StepResult(phase="", state=state, position=position, events=events)
        return self

    def edit(self, **position):
        return self._keep(CLUB.amend(self.state, position), self.last.events)

    def put(self, **places):
        """Armies, with _ for each space in their names. The others stay as they are."""
        armies = {name: {} for name in self.position["armies"]}
        for name, to in places.items():
            armies[name.replace("_", " ")] = to if isinstance(to, dict) else {"at": to}
        return self.edit(armies=armies)

    def give(self, side, *places):
        return self.edit(owners=self.owners | dict.fromkeys(places, side))

    def play(self, dice=None, *, refusals=0, **by_seat):
        assert not self.outcome, "the campaign is over"
        letters = {seat: text.splitlines() for seat, text in by_seat.items()}
        rolls = FixedDice(dice or {}, self._seed + self.code)
        turn = play_letters(CLUB, self.state, letters, rolls)
        assert sum(map(len, turn.refused.values())) == refusals, turn.refused
        return self._keep(turn.played.state, turn.played.events)

    def until(self, code):
        """In silence."""
        while self.code != code:
            self.play()
        return self

    def win(self, side, *more, at=None, dice=None):
        """A side's report of its only battle, or that at a place, with any more lines."""
        (name,) = [b.name for b in self.battles if side in b.seats and at in (None, b.name)]
        lines = (f"BATTLE {name} {each}" for each in (f"WINNER {side}", *more))
        return self.play(dice, **{side: "\n".join(lines)})

    @property
    def code(self):
        return self.phase.code

    @property
    def owners(self):
        return self.position["owners"]

    @property
    def battles(self):
        return open_battles(CLUB, self.state)

    @property
    def clashes(self):
        """By each one's name, the names of its parties."""
        return {c.name: [party.name for party in c.parties] for c in self.state.world.clashes}

    @property
    def points(self):
        """Of the first battle."""
        return {party.name: party.points for party in self.state.world.clashes[0].parties}

    def briefing(self, seat):
        parties = (party for clash in self.state.world.clashes for party in clash.parties)
        return " ".join(next(party for party in parties if seat in party.seats).briefing)

    def of(self, name, key):
        """A counter of the side, army, unit or place that has this name."""
        things = self.state.world.things
        kind = next((k for k in ("side", "army", "unit") if name in things[k]), "place")
        return Facts(self.state.rules, self.state.world).of(kind, name, key)

    def at(self, army):
        return self.position["armies"].get(army, {}).get("at")

    def held_by(self, side):
        return [place for place, owner in self.owners.items() if owner == side]

    def armies_of(self, side):
        return [name for name, own in self.position["armies"].items() if own.get("owner") == side]

    def sees(self, seat):
        """The places where it has an enemy in sight."""
        sightings = CLUB.position(self.view(seat)).get("sightings", [])
        return [each["place"] for each in sightings if each["is_in_sight"]]

    def refuses(self, seat, text, *earlier):
        return self.refusal(seat, text, *earlier).reason


def start(club, rules, *options, seats=(), **players):
    """A campaign by mail, called "ours". `rules` is a file's name or its text."""
    path = club.path / "ours.toml"
    path.write_text(rules if "\n" in rules else text_of(rules))
    seats = seats or CLUB.load_scenario(path.read_text()).sides
    return club.start(*options, name="ours", game="club", seats=seats, scenario=path, **players)


def picture(path, size=(600, 400), colour="#d02090"):
    Image.new("RGB", size, colour).save(path)
    return path

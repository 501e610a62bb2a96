"""What one seat, or the public, may know. Its methods are what the templates ask."""

from collections import defaultdict
from typing import Any

from msgspec import Struct

from judge.games.napoleonic.board import Board, of_kind
from judge.games.napoleonic.land import command
from judge.games.napoleonic.land.command import Occasion
from judge.games.napoleonic.politics.score import Score, score
from judge.games.napoleonic.state import Options, Secret, State, World, player_of
from judge.rules.game import Fortunes, Outcome


class View(Struct, frozen=True):
    scenario: Any
    options: Options
    seats: tuple[str, ...]
    seat: str | None
    world: World
    hand_sizes: dict[str, int]
    secrets: dict[str, Secret]
    """Only of the nations that the seat plays."""
    outcome: Outcome | None

    @property
    def board(self) -> Board:
        """Made afresh each time, and only to be asked questions."""
        return Board(self.scenario, self.options, self.world)

    situation = board
    """The name that templates know it by."""

    @property
    def nations(self) -> list[str]:
        """Those that the seat plays, its own first."""
        return sorted(self.secrets, key=lambda nation: nation != self.seat)

    @property
    def lands(self) -> list[str]:
        """The duchies that the seat's nations own, whoever occupies them."""
        board, nations = self.board, self.nations
        return [place for place in self.scenario.duchies if board.owner(place) in nations]

    @property
    def scores(self) -> dict[str, Score]:
        board = self.board
        return {nation: score(board, nation) for nation in self.scenario.nations}

    @property
    def preemptor(self) -> str | None:
        """The nation that may play a second card in this round."""
        world, most = self.world, max(self.hand_sizes.values())
        largest = [nation for nation, size in self.hand_sizes.items() if size == most]
        is_open = world.stage == "round" and not world.is_opening
        return largest[0] if is_open and len(largest) == 1 else None

    @property
    def preemptible(self) -> list[str]:
        """The powers that its second card may come before, with others' cards on either side."""
        if (nation := self.preemptor) is None:
            return []
        holding = [name for name in self.scenario.nations if self.hand_sizes[name]]
        if holding[0] == self.world.played_last:
            holding[:2] = holding[:2][::-1]
        before = [self.world.played_last, *holding]
        return [
            rival
            for last, rival in zip(before, holding, strict=False)
            if nation not in (last, rival)
        ]

    def recruiting_grounds(self, nation: str) -> list[str]:
        """Where it could raise divisions in a round, as things stand."""
        b = self.board
        own = (p for p in b.scenario.duchies if nation in (*b.scenario.recruiters(p), b.owner(p)))
        return sorted(p for p in own if b.is_friendly(nation, p) and not b.enemies(nation, p))

    @property
    def duchies_by_owner(self) -> dict[tuple[str | None, bool], list[str]]:
        """By their owner, and whether they are its home."""
        b, found = self.board, defaultdict(list)
        for place in sorted(self.scenario.duchies):
            owner = b.owner(place)
            found[owner, b.is_home(owner, place)].append(place)
        return found

    def ratings(self, general: str) -> tuple[int, int]:
        return _ratings(self.board, general)

    @property
    def all_ratings(self) -> dict[str, tuple[int, int]]:
        """Of the generals who are in play."""
        b = self.board
        return {each.name: _ratings(b, each.name) for each in of_kind(b.pieces(), "general")}

    def generals_on_offer(self, nation: str) -> list[tuple[str, int, int, float]]:
        b = self.board
        leaving = {name: b.scenario.generals[name].leaves for name in command.for_hire(b, nation)}
        staying = [name for name, turn in leaving.items() if turn is None or turn > b.world.turn]
        return [(name, *_ratings(b, name), command.price_of_general(b, name)) for name in staying]

    @property
    def title(self) -> str:
        world, turns = self.world, self.scenario.turns
        if world.stage == "round":
            return f"Turn {world.turn} ({turns[world.turn - 1]}), round {world.round}"
        if world.stage == "over":
            return "The end"
        if world.turn > self.board.last_turn:
            return "The last conquests"
        return f"{world.stage.capitalize()} before turn {world.turn}"


def _ratings(b: Board, general: str) -> tuple[int, int]:
    return command.battle_rating(b, general, Occasion()), command.command_rating(b, general)


def view(state: State, seat: str | None) -> View:
    own = {
        nation: secret
        for nation, secret in state.secrets.items()
        if seat and player_of(state.world, state.seats, nation) == seat
    }
    sizes = {nation: len(secret.hand) for nation, secret in state.secrets.items()}
    return View(
        state.scenario, state.options, state.seats, seat, state.world, sizes, own, state.outcome
    )


def fortunes(view: View) -> Fortunes:
    return Fortunes("Victory points", {seat: view.scores[seat].total for seat in view.seats})

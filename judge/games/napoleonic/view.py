"""What one seat, or the public, may know. Its methods are what the templates ask."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from msgspec import Struct

from judge.games.napoleonic.board import Board, of_kind
from judge.games.napoleonic.land import command
from judge.games.napoleonic.land.command import Occasion
from judge.games.napoleonic.politics.score import Score, score
from judge.games.napoleonic.state import Options, Secret, State, World, player_of
from judge.rules.game import Fortunes, Outcome


class View(Struct, frozen=True, dict=True):
    scenario: Any
    options: Options
    seats: tuple[str, ...]
    seat: str | None
    world: World
    hand_sizes: dict[str, int]
    secrets: dict[str, Secret]
    """Only of the nations that the seat plays."""
    outcome: Outcome | None

    @cached_property
    def board(self) -> Board:
        """Only to be asked questions. `Play` has pieces of its own to move."""
        return Board(self.scenario, self.options, self.world)

    @property
    def situation(self) -> Board:
        """The name that templates know the board by."""
        return self.board

    @property
    def is_past_last_turn(self) -> bool:
        """The game is over, or only the last conquests are left."""
        return bool(self.outcome) or self.world.turn > self.board.last_turn

    @property
    def nations(self) -> list[str]:
        """Those that the seat plays, its own first."""
        return sorted(self.secrets, key=lambda nation: nation != self.seat)

    @cached_property
    def own_generals(self) -> list[str]:
        """All who serve the seat's nations, on the board or not."""
        return [name for name in self.scenario.generals if self.board.service(name) in self.secrets]

    def cards_titled(self, title: str, first: str | None) -> list[int]:
        """Among the seat's own, starting with those of the nation that is named."""
        nations = sorted(self.nations, key=lambda nation: nation != first)
        held = (number for nation in nations for number in self.secrets[nation].hand)
        return [number for number in held if self.scenario.cards[number].title == title]

    @property
    def lands(self) -> list[str]:
        """The duchies that the seat's nations own, whoever occupies them."""
        board, nations = self.board, self.nations
        return [place for place in self.scenario.duchies if board.owner(place) in nations]

    @cached_property
    def scores(self) -> dict[str, Score]:
        return {nation: score(self.board, nation) for nation in self.scenario.nations}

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
        own = (p for p in b.scenario.duchies if b.may_recruit(nation, p))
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
        b = self.board
        return command.battle_rating(b, general, Occasion()), command.command_rating(b, general)

    @property
    def all_ratings(self) -> dict[str, tuple[int, int]]:
        """Of the generals who are in play."""
        return {g.name: self.ratings(g.name) for g in of_kind(self.board.pieces(), "general")}

    def generals_on_offer(self, nation: str) -> list[tuple[str, int, int, float]]:
        b = self.board
        leaving = {name: b.scenario.generals[name].leaves for name in command.for_hire(b, nation)}
        staying = [name for name, turn in leaving.items() if turn is None or turn > b.world.turn]
        return [(name, *self.ratings(name), command.price_of_general(b, name)) for name in staying]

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

"""One side of a fight on land: its dice, and the losses that it takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.games.napoleonic.board import Board, Piece, largest_contingent, of_kind, surviving
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.events import Terms, Volley, terms, total
from judge.games.napoleonic.land.command import Occasion, battle_rating, commander_of, foes_in
from judge.games.napoleonic.land.generals import hit
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.scenario.file import Role, Terrain
from judge.rules.causes import Cause

_TERRAIN_DICE: dict[Terrain | None, int] = {"rough": 1, "pass": 2, "marsh": 3}


@dataclass
class Side:
    pieces: list[Piece]
    commander: Piece | None
    rating: int
    opening: dict[Cause, int] = field(default_factory=dict)
    """Dice for the first round only."""
    lasting: dict[Cause, int] = field(default_factory=dict)
    disrupted: list[Piece] = field(default_factory=list)
    steadied: list[str] = field(default_factory=list)

    @property
    def nation(self) -> str:
        return self.commander.nation if self.commander else largest_contingent(self.pieces)

    @property
    def left(self) -> list[Piece]:
        """The survivors, the commander first."""
        return sorted(surviving(self.pieces), key=lambda piece: piece is not self.commander)

    @property
    def fit(self) -> list[Piece]:
        return [piece for piece in self.left if piece not in self.disrupted]

    @property
    def lost(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.place]

    def pool(self, b: Board, number: int = 1) -> Terms:
        if not self.fit:
            return ()
        parts = {cause("for", name=self.commander.name): self.rating} if self.commander else {}
        parts[cause("for_divisions")] = len(of_kind(self.fit, "division"))
        for piece in of_kind(self.fit, "general"):
            if piece is not self.commander:
                parts[cause("for", name=piece.name)] = b.scenario.generals[piece.name].staff_dice
        nation = largest_contingent(self.fit)
        parts[cause("for", name=nation)] = b.scenario.nations[nation].land_dice
        return terms(parts | self.lasting | (self.opening if number == 1 else {}))

    def dice(self, b: Board) -> int:
        return max(0, total(self.pool(b)))


def side(
    b: Board, pieces: Sequence[Piece], commander: Piece | None, occasion: Occasion, foe: str
) -> Side:
    rating = battle_rating(b, commander.name, occasion) if commander else 0
    lasting = {cause("against", nation=foe): b.scenario.nations[foe].enemy_dice}
    return Side(list(pieces), commander, rating, lasting=lasting)


def array(
    b: Board,
    attackers: Sequence[Piece],
    commander: Piece | None,
    defenders: Sequence[Piece],
    place: str,
    terrain: Terrain | None,
) -> tuple[Side, Side]:
    """The attacker and the defender, as they would stand in a battle there."""

    def occasion(role: Role, foes: Sequence[Piece], leader: Piece | None) -> Occasion:
        return Occasion(place, role, terrain, foes_in(foes, leader))

    defence = occasion("defending", attackers, commander)
    chief = commander_of(b, defenders, defence)
    attack = occasion("attacking", defenders, chief)
    attacker = side(b, attackers, commander, attack, largest_contingent(defenders))
    defender = side(b, defenders, chief, defence, largest_contingent(attackers))
    defender.opening[cause("for_terrain", terrain=terrain)] = _TERRAIN_DICE.get(terrain, 0)
    if b.fortress(place) and b.is_friendly(defender.nation, place):
        attacker.lasting[cause("for_fortress")] = -1
    return attacker, defender


def battery_dice(b: Board, port: str) -> int:
    return 4 if b.fortress(port) else 2


def fire(play: Play, nation: str, pool: Terms, *label: str) -> Volley:
    rolls = play.roll(total(pool), *label)
    return Volley(nation, pool, rolls, rolls.count(6), rolls.count(5))


def first_to_fall(pieces: Sequence[Piece], commander: Piece | None = None) -> Piece:
    """A division of the largest contingent. Generals come last, and their commander last of all."""
    if divisions := of_kind(pieces, "division"):
        nation = largest_contingent(divisions)
        return next(piece for piece in divisions if piece.nation == nation)
    return min(pieces, key=lambda piece: (piece is commander, piece.name))


def kill(play: Play, piece: Piece) -> None:
    if piece.kind == "general":
        hit(play, piece)
    else:
        play.remove([piece])


def suffer(play: Play, side: Side, kills: int, disrupts: int) -> None:
    for _ in range(kills):
        if targets := of_kind(side.fit, "division") or side.left:
            kill(play, first_to_fall(targets, side.commander))
    for _ in range(disrupts):
        if side.fit:
            side.disrupted.append(first_to_fall(side.fit, side.commander))


def steady(b: Board, side: Side, disrupts: int) -> dict[Cause, int]:
    """The disruptions that its generals ignore, each once in a battle."""
    ignored = {}
    for piece in of_kind(side.left, "general"):
        spare = b.scenario.generals[piece.name].steady - side.steadied.count(piece.name)
        count = min(spare, disrupts)
        side.steadied += [piece.name] * count
        ignored[cause("ignored_by", general=piece.name)], disrupts = -count, disrupts - count
    return ignored

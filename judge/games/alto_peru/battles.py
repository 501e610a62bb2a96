"""Break-points, the battle itself, and what its losses do to morale."""

from collections.abc import Sequence

from judge.games.alto_peru import events as happened
from judge.games.alto_peru.figures import DEMORALISATION, SHAKEN, STEADY, STRIKES_FIRST
from judge.games.alto_peru.play import Play
from judge.games.alto_peru.state import BreakPoint, PublicState
from judge.rules.battles.battle import DRAW, WINNER, Battle, Field, Fields, Report, Side, Value
from judge.rules.dice import Dice, slug
from judge.rules.events import Event

_OTHER_NUMERALS = {
    1: "one i 1st", 2: "two ii 2nd", 3: "three iii 3rd", 4: "four iv 4th", 5: "five v 5th",
    6: "six vi 6th", 7: "seven vii 7th", 8: "eight viii 8th", 9: "nine ix 9th", 10: "ten x 10th",
}  # fmt: skip


def losses_field(seat: str) -> str:
    return f"losses/{seat}"


def losses_line(losses: dict[str, int]) -> str:
    return " ".join(["LOSSES", *(f"{seat} {count}" for seat, count in losses.items())])


def example_losses(seats: Sequence[str]) -> str:
    return losses_line(dict(zip(seats, (2, 6), strict=True)))


class Table:
    def battles(self, state: PublicState) -> list[Battle]:
        if state.stage != "battle":
            return []
        sides = state.scenario.sides
        first, second = (Side(seat, seat, side.aliases) for seat, side in sides.items())
        fields = tuple(Field(losses_field(s), f"the losses of the {s}", owner=s) for s in sides)
        numerals = _OTHER_NUMERALS.get(state.battle, "").split()
        number = str(state.battle)
        return [Battle(number, number, first, second, fields, tuple(numerals))]

    def fight(
        self, state: PublicState, battle: Battle, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        limits = {seat: point.elements for seat, point in state.break_points.items()}
        rolls, losses = _rounds(battle, dice, limits, limits)
        broken = next(seat for seat in battle.seats if losses[seat] == limits[seat])
        fields: dict[str, Value] = {WINNER: battle.opponent(broken).name}
        fields |= {losses_field(seat): count for seat, count in losses.items()}
        return fields, [
            happened.DiceThrown(state.battle, _pair(battle), rolls, broken, limits[broken])
        ]

    def fight_for_figures(
        self, state: PublicState, battle: Battle, given: Fields, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        """Only the beaten side can reach its break-point. A draw stops one element short."""
        winner = given[WINNER]
        limits = {
            seat: point.elements - (winner in (seat, DRAW))
            for seat, point in state.break_points.items()
        }
        ends = {seat: limit for seat, limit in limits.items() if seat != winner}
        rolls, losses = _rounds(battle, dice, limits, ends)
        wanted = {seat: n for seat, n in losses.items() if losses_field(seat) not in given}
        fields: dict[str, Value] = {losses_field(seat): count for seat, count in wanted.items()}
        return fields, [happened.LossesDiced(state.battle, _pair(battle), rolls, limits, wanted)]

    def swapped(self, state: PublicState, battle: Battle, fields: Fields) -> Fields | None:
        """A side that reaches its break-point has lost, unless the other has reached its own."""
        losses, winner = _losses(battle.seats, fields), fields.get(WINNER)
        broken = [seat for seat, n in losses.items() if n >= state.break_points[seat].elements]
        if len(losses) < 2 or broken != [winner]:
            return None
        return {losses_field(battle.opponent(seat).seat): n for seat, n in losses.items()}

    def report_lines(self, battle: Battle, fields: Fields) -> Sequence[str]:
        losses = _losses(battle.seats, fields)
        return [losses_line(losses)] if losses else []


TABLE = Table()


def _pair(battle: Battle) -> tuple[str, str]:
    return battle.attacker.seat, battle.defender.seat


def _rounds(
    battle: Battle, dice: Dice, limits: dict[str, int], ends: dict[str, int]
) -> tuple[tuple[int, ...], dict[str, int]]:
    """Rolls until a side has lost as many as `ends` gives. None loses more than its limit."""
    losses = dict.fromkeys(battle.seats, 0)
    rolls: list[int] = []
    while all(losses[seat] < end for seat, end in ends.items()):
        rolls.append(dice.roll(6, f"battle/{battle.id}/round/{len(rolls) + 1}"))
        struck = battle.seats[0 if rolls[-1] <= STRIKES_FIRST else 1]
        losses[struck] = min(losses[struck] + 1, limits[struck])
    return tuple(rolls), losses


def open_next_battle(play: Play) -> None:
    number = play.state.battle + 1
    break_points = {}
    for seat, points in play.state.demoralisation.items():
        roll = play.dice.roll(6, f"battle/{number}/break-point/{slug(seat)}")
        break_points[seat] = BreakPoint(SHAKEN if roll <= points else STEADY, roll, points)
    play.change(battle=number, stage="battle", winner=None, break_points=break_points)
    play.tell(happened.BattleOpened(number, break_points))


def end_battle(play: Play, report: Report) -> None:
    state = play.state
    losses = _losses(state.scenario.seats, report.fields)
    winner = None if report.winner == DRAW else report.winner
    play.tell(happened.BattleEnded(state.battle, winner, losses, report.how))
    if winner is None:
        return
    loser = state.scenario.enemy(winner)
    # A battle given up unfought has no losses.
    winner_lost, loser_lost = losses.get(winner, 0), losses.get(loser, 0)
    changes = next((row for least, row in DEMORALISATION if loser_lost - winner_lost >= least), ())
    before = state.demoralisation
    shifts = tuple(
        happened.Shift(seat, before[seat], change, max(0, before[seat] + change))
        for seat, change in zip((winner, loser), changes, strict=False)
    )
    play.change(winner=winner, demoralisation=before | {each.side: each.after for each in shifts})
    play.tell(happened.DemoralisationChanged(winner_lost, loser_lost, shifts))


def _losses(seats: Sequence[str], fields: Fields) -> dict[str, int]:
    return {s: int(fields[losses_field(s)]) for s in seats if losses_field(s) in fields}

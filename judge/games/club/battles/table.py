"""A clash as a battle for the table, with the fields of its report."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from judge.games.club.battles.dicing import dice_battle
from judge.games.club.battles.fixtures import league_games
from judge.games.club.battles.names import RESULT, figure_field, loss_field
from judge.games.club.doing import fire
from judge.games.club.facts import Facts
from judge.games.club.play import Play
from judge.games.club.scenario import Scenario
from judge.games.club.state import Clash, Party, State
from judge.games.club.values import unit_name
from judge.rules.battles.battle import Battle, Field, Fields, Side, Value
from judge.rules.dice import Dice
from judge.rules.events import Event

Named = TypeVar("Named", Battle, Side)


def open_clashes(facts: Facts, seat: str | None = None) -> list[Clash]:
    """A seat's own. With none it is the GM who asks, and he may speak of any."""
    arranged = facts.world.clashes if facts.world.stage == "battles" else []
    return [c for c in arranged + league_games(facts) if seat is None or seat in c.seats]


def battles_of(facts: Facts, seat: str | None) -> list[Battle]:
    battles = [as_battle(facts.scenario, clash) for clash in open_clashes(facts, seat)]
    # A stand-in's name may mean his side in this battle, unless it is a side's in another.
    names = {b.name for b in battles} | {side.name for b in battles for side in b.sides}

    def plain(named: Named) -> Named:
        return replace(named, aliases=tuple(each for each in named.aliases if each not in names))

    return [
        replace(
            plain(b),
            attacker=plain(b.attacker),
            defender=plain(b.defender),
            others=tuple(map(plain, b.others)),
        )
        for b in battles
    ]


def as_battle(scenario: Scenario, clash: Clash) -> Battle:
    def side(party: Party) -> Side:
        entry, (seat, *allies) = scenario.sides.get(party.name), party.seats
        aliases = (
            *(entry.aliases if entry else ()),
            *party.sides[1:],
            *filter(None, [party.stand_in]),
        )
        return Side(party.name, seat, aliases, tuple(allies))

    attacker, defender, *others = map(side, clash.parties)
    place = scenario.board.places.get(clash.name)
    turned = clash.name.replace(
        f"{attacker.name} v {defender.name}", f"{defender.name} v {attacker.name}"
    )
    return Battle(
        clash.id,
        clash.name,
        attacker,
        defender,
        tuple(_fields(scenario, clash)),
        place.aliases if place else (turned,),
        tuple(others),
        "void" if clash.source == "league" else scenario.battle.unplayed,  # type: ignore[arg-type]
        is_casual=clash.source == "league",
    )


def _fields(scenario: Scenario, clash: Clash) -> Iterator[Field]:
    """A title is also what a line of a report calls the field."""
    rules = scenario.battle
    if rules.results:
        yield Field(
            RESULT, "the result", default=rules.results[0], is_asked=True, is_for_a_win=True
        )
    for key, figure in rules.figures.items():
        for party in clash.parties if figure.is_each_sides else [None]:
            title = f"{figure.label} for {party.name}" if party else figure.label
            yield Field(
                figure_field(key, party), title, None, figure.default, figure.default is not None
            )
    for party in clash.parties if scenario.keeps_losses else ():
        for unit in party.units:
            title = f"LOSSES {party.name}: {unit_name(unit)}"
            yield Field(loss_field(unit), title, party.seats[0], 0, is_asked=True)


def report_line(battle: Battle, field: Field, value: Value) -> str:
    if field.name == RESULT:
        return f"BATTLE {battle.name} RESULT {value}"
    return f"BATTLE {battle.name} {field.title} = {value}"


def blank_lines(battle: Battle, given: Fields, seat: str | None) -> list[str]:
    """For the fields that a report lacks, other than another side's losses."""
    own = seat and battle.side_of(seat).seat
    wanted = (f for f in battle.fields if f.name not in given and f.owner in (None, own))
    return [report_line(battle, field, "__") for field in wanted]


def unreported_losses(battle: Battle, given: Fields, seat: str | None) -> list[str]:
    """The blank lines for a side's losses, if the report has it losing nothing."""
    own = [f for f in battle.fields if seat and f.owner == battle.side_of(seat).seat]
    is_unhurt = not any(given.get(field.name) for field in own)
    return [report_line(battle, field, "__") for field in own if is_unhurt]


class Table:
    def battles(self, state: State) -> list[Battle]:
        return battles_of(Facts(state.rules, state.world), None)

    def fight(
        self, state: State, battle: Battle, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        return self.fight_for_figures(state, battle, {}, dice)

    def fight_for_figures(
        self, state: State, battle: Battle, given: Fields, dice: Dice
    ) -> tuple[dict[str, Value], list[Event]]:
        """Dice change nothing in the world, so it need not be copied."""
        play = Play(state.rules, state.world, dice, "battle", fire)
        clash = next(each for each in open_clashes(play) if each.id == battle.id)
        return dice_battle(play, clash, [side.name for side in battle.sides], given), play.events

    def report_lines(self, battle: Battle, fields: Fields) -> Sequence[str]:
        """Of the units that lost nothing, one stands for all."""
        given = [field for field in battle.fields if field.name in fields]
        unhurt = [f for f in given if f.name.startswith(loss_field("")) and not fields[f.name]]
        lines = [report_line(battle, f, fields[f.name]) for f in given if f not in unhurt]
        is_bloodless = unhurt and not any(line for line in lines if " LOSSES " in line)
        return [*lines, *[f"BATTLE {battle.name} NO LOSSES"] * bool(is_bloodless)]


TABLE = Table()

"""The course of a turn. Each step returns the next, or None where a phase opens.

begin > orders (together, or a side at a time) > the umpire > marches > battles > aftermath > end
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from judge.games.club import events as happened
from judge.games.club import sight, start, victory
from judge.games.club.armies import upkeep
from judge.games.club.armies.marches import move_armies
from judge.games.club.battles import contests, fixtures
from judge.games.club.battles.opening import open_battles
from judge.games.club.battles.results import call_off, conclude
from judge.games.club.doing import fire
from judge.games.club.facts import Facts, failed
from judge.games.club.file.load import load_scenario
from judge.games.club.formulas.formula import Failure
from judge.games.club.legality import legal_deeds, obstacle, waits_for_battles
from judge.games.club.obeying import drop_the_impossible, obey, take_orders
from judge.games.club.orders import Order
from judge.games.club.phases import phase_of
from judge.games.club.play import Play
from judge.games.club.revising import carry_over
from judge.games.club.scenario import Scenario
from judge.games.club.state import Clash, Options, State, World
from judge.rules.battles.battle import Report
from judge.rules.dice import Dice
from judge.rules.events import Event
from judge.rules.game import Outcome, Phase, Seating

Progress = tuple[State, list[Event]]
Step = Callable[[], Any] | None


def seating(scenario: Scenario) -> Seating:
    names = tuple(scenario.sides)
    return Seating(len(names) or 2, len(names) or scenario.most_sides, names)


def options_in_force(scenario: Scenario, options: Options) -> Options:
    return replace(options, title=options.title or scenario.title)


def setup(scenario: Scenario, seats: Sequence[str], options: Options, dice: Dice) -> Progress:
    state = State(scenario=scenario, options=options, world=World())
    course = _Course(state, Play(scenario, World(), dice, "start", fire))
    return course.run(lambda: course.set_up(seats))


def seats(state: State) -> tuple[str, ...]:
    return tuple(state.world.things["side"])


def phase(state: State) -> Phase:
    return phase_of(Facts(state.rules, state.world))


def outcome(state: State) -> Outcome | None:
    return state.world.outcome if state.world.stage == "end" else None


def resolve(
    state: State, orders: Mapping[str, Sequence[Order]], reports: Mapping[str, Report], dice: Dice
) -> Progress:
    world = state.world.copy()
    world.plans = {side: list(orders[side]) for side in seats(state) if orders.get(side)}
    course = _Course(state, Play(state.rules, world, dice, phase(state).code.lower(), fire))
    return course.run(lambda: course.close_the_phase(reports))


class _Course:
    def __init__(self, state: State, play: Play) -> None:
        self._state, self._play, self._world = state, play, play.world
        self._following: list[Clash] = []
        self._later: dict[str, list[Order]] = {}

    def run(self, step: Step) -> Progress:
        try:
            while step:
                step = step()
            drop_the_impossible(self._play)
        except Failure as failure:
            raise failed(f"one of its rules {failure}") from None
        return replace(self._state, world=self._world.copy()), self._play.events

    def _open(self, stage: Any, awaited: Sequence[str]) -> None:
        world = self._world
        world.step = world.step + 1 if stage == world.stage else 1
        world.stage, world.awaited = stage, list(awaited)

    def set_up(self, seats: Sequence[str]) -> Step:
        play = self._play
        start.set_out(play, seats)
        if not play.scenario.start.draft:
            return self._take_up
        sight.look(play)
        self._world.awaited = play.live_sides
        return None

    def _take_up(self) -> Step:
        play = self._play
        start.deal(play, play.live_sides, play.scenario.start.deal)
        self._world.newcomers = []
        start.take_up(play, play.live_sides, is_late=False)
        return self._begin

    def close_the_phase(self, reports: Mapping[str, Report]) -> Step:
        play, world = self._play, self._world
        if world.stage == "draft":
            start.draft(play)
            return self._take_up
        league = [clash for clash in fixtures.league_games(play) if clash.id in reports]
        if play.scenario.has_only_league_games and world.stage == "battles" and world.step == 1:
            obey(play, self._in_order(play.live_sides), "orders")
        for clash in league:
            report = reports[clash.id]
            self._following += conclude(play, clash, report.fields, report.how)
        if world.stage == "battles":
            return self._take_results(reports)
        if world.stage == "aftermath":
            return self._end
        if world.stage == "orders" and play.scenario.has_umpire:
            world.sealed, world.plans = world.plans, {}
            world.stage, world.awaited = "umpire", []
            return None
        return self._unseal if world.stage == "umpire" else self._move

    # The opening of a turn

    def _begin(self) -> Step:
        play, world, state = self._play, self._world, self._state
        if state.next_rules_text:
            self._state = replace(state, rules_text=state.next_rules_text, next_rules_text="")
            play.scenario = load_scenario(state.next_rules_text)
            carry_over(play.scenario, world)
        world.turn, world.stage, world.step = world.turn + 1, "draft", 1
        world.offers = [offer for offer in world.offers if offer[2] >= world.turn - 1]
        world.serials = {key: count for key, count in world.serials.items() if "/" in key}
        play.tell(
            happened.TurnBegan(play.scenario.turns.title(world.turn), bool(state.next_rules_text))
        )
        newcomers, world.newcomers = world.newcomers, []
        play.tell(*map(happened.Joined, newcomers))
        start.deal(play, newcomers, play.scenario.start.deal + play.scenario.start.draft)
        start.take_up(play, newcomers, is_late=True)
        upkeep.forget_the_last_turn(play)
        for side in play.live_sides:
            upkeep.muster(play, side)
        upkeep.trace_supply(play)
        play.fire("turn begins")
        sight.look(play)
        if "CHALLENGE" not in play.scenario.deeds:
            fixtures.pair_sides(play)
        world.queue = self._order_of_play()
        return self._next_orders

    def _order_of_play(self) -> list[str]:
        play, how = self._play, self._play.scenario.turns.order
        if how in ("together", "fixed"):
            return play.live_sides
        order = play.shuffled(play.live_sides, "order", self._world.turn)
        order = sorted(order, key=play.score) if how == "weakest first" else order
        play.tell(happened.OrderOfPlay(tuple(order), how))
        return order

    def _next_orders(self) -> Step:
        play, world, scenario = self._play, self._world, self._play.scenario
        world.queue = [side for side in world.queue if side in play.live_sides]
        if scenario.has_only_league_games or not world.queue:
            world.queue = []
            return self._after_moves
        movers = world.queue if scenario.turns.order == "together" else world.queue[:1]
        awaited = [side for side in movers if self._has_a_choice(side, is_late=False)]
        is_first = world.stage != "orders" and movers[-1] == world.queue[-1]
        has_fixtures = scenario.pairings or scenario.track or scenario.league_games
        if is_first and not (awaited or has_fixtures):
            # Something must stop a turn in which nobody can do anything.
            awaited = movers
        if not awaited or (movers is not world.queue and self._has_ordered_ahead(movers[0])):
            return self._move
        self._open("orders", awaited)
        return None

    def _has_a_choice(self, side: str, *, is_late: bool) -> bool:
        play, scenario = self._play, self._play.scenario
        deeds = [deed for deed in scenario.deeds.values() if deed.is_given_late == is_late]
        has_more = (
            scenario.armies or scenario.has_umpire or (scenario.rosters and scenario.rosters.money)
        )
        # Who is awaited is public, and must not show what a side can afford.
        if (has_more and not is_late) or (deeds and scenario.has_secrets):
            return True
        play.targets.clear()
        return any(legal_deeds(play, side, deeds))

    def _has_ordered_ahead(self, side: str) -> bool:
        """Only where all its choices are deeds, since a march on file may be an old one."""
        play = self._play
        plans = [o for o in self._world.plans.get(side, ()) if not waits_for_battles(play, o)]
        is_simple = not (play.scenario.armies or play.scenario.has_umpire)
        return is_simple and bool(plans) and not any(obstacle(play, side, order) for order in plans)

    # Orders and marches

    def _in_order(self, sides: Sequence[str]) -> list[str]:
        """Where orders given together conflict, each side in its turn comes first."""
        shift = (self._world.turn - 1) % max(1, len(sides))
        return [*sides[shift:], *sides[:shift]]

    def _unseal(self) -> Step:
        """Orders that came while the umpire had the turn are for the next."""
        play, world = self._play, self._world
        self._later, world.plans, world.sealed = world.plans, world.sealed, {}
        world.stage = "orders"
        for side in play.live_sides:
            take_orders(play, side, lambda order: order.kind == "umpire")
        return self._move

    def _move(self) -> Step:
        play, world = self._play, self._world
        count = len(world.queue) if play.scenario.turns.order == "together" else 1
        movers, world.queue = self._in_order(world.queue[:count]), world.queue[count:]
        obey(play, movers, "orders")
        move_armies(play, movers, with_neutrals=not world.queue)
        for side, answers in world.answers.items():
            play.tell(*(happened.Message(side, None, words, audience=(side,)) for words in answers))
        world.answers = {}
        return self._next_orders

    def _after_moves(self) -> Step:
        play, world, scenario = self._play, self._world, self._play.scenario
        upkeep.trace_supply(play)
        if "CHALLENGE" in scenario.deeds:
            fixtures.pair_sides(play)
        self._following += contests.from_marches(play)
        if not scenario.has_only_league_games:
            obey(play, self._in_order(play.live_sides), "after moves")
        for side, orders in self._later.items():
            keys = {order.key for order in orders}
            kept = [order for order in world.plans.get(side, ()) if order.key not in keys]
            world.plans[side] = kept + orders
        self._later = {}
        play.fire("after moves")
        self._following += [*contests.from_attacks(play), *world.fixtures]
        if scenario.track and not any(clash.source == "track" for clash in world.clashes):
            self._following.append(fixtures.on_the_track(play, scenario.track))
        world.fixtures = []
        open_battles(play, self._following)
        self._following = []
        if world.clashes or scenario.league_games or self._must_hide_that_there_are_none:
            return self._to_the_table()
        return self._aftermath

    # Battles

    @property
    def _must_hide_that_there_are_none(self) -> bool:
        """In fog, a side must not learn that others have fought from there being battles."""
        play = self._play
        return (
            bool(play.scenario.sight)
            and len({tuple(play.confidants(s)) for s in play.live_sides}) > 2
        )

    def _to_the_table(self) -> Step:
        play, world = self._play, self._world
        sight.look(play)
        seats = {seat for clash in world.clashes for seat in clash.seats}
        if play.scenario.league_games and world.stage != "battles":
            seats.update(play.live_sides)
        self._open("battles", [side for side in world.things["side"] if side in seats])
        return None

    def _take_results(self, reports: Mapping[str, Report]) -> Step:
        play, world = self._play, self._world
        waiting = []
        for clash in list(world.clashes):
            if clash.id not in reports and play.scenario.battle.unplayed == "next turn":
                audience = play.witnesses(*clash.sides)
                play.tell(happened.BattleOff(clash.name, "next turn", audience=audience))
                waiting.append(clash)
                continue
            world.clashes.remove(clash)
            if report := reports.get(clash.id):
                self._following += conclude(play, clash, report.fields, report.how)
            else:
                self._following += call_off(play, clash, "void")
        open_battles(play, [] if world.outcome else self._following)
        self._following = []
        is_more = len(world.clashes) > len(waiting) and not self._must_hide_that_there_are_none
        return self._to_the_table() if is_more else self._aftermath

    # The end of a turn

    def _aftermath(self) -> Step:
        play, world = self._play, self._world
        awaited = [side for side in play.live_sides if self._has_a_choice(side, is_late=True)]

        def has_ordered(side: str) -> bool:
            deeds = map(play.deed_of, world.plans.get(side, ()))
            return any(deed and deed.is_given_late for deed in deeds)

        awaited = [side for side in awaited if play.scenario.has_secrets or not has_ordered(side)]
        if world.outcome or not awaited:
            return self._end
        sight.look(play)
        self._open("aftermath", awaited)
        return None

    def _end(self) -> Step:
        play, world = self._play, self._world
        world.stage = "aftermath"
        obey(play, self._in_order(play.live_sides), "after battles")
        upkeep.press_sieges(play)
        upkeep.trace_supply(play)
        play.fire("turn ends")
        upkeep.bury_units(play, world.things["unit"])
        for side in play.live_sides:
            upkeep.pay_units(play, side)
        victory.put_out_the_beaten(play)
        sight.look(play)
        sight.exchange_reports(play)
        world.attacks, world.helpers, world.supports = {}, {}, {}
        world.assaults, world.arrivals = [], []
        last_turn = self._state.options.last_turn
        if self._state.next_rules_text and not world.outcome:
            # New rules may give the campaign more turns.
            count = load_scenario(self._state.next_rules_text).turns.count
        else:
            count = play.scenario.turns.count
        if verdict := victory.verdict(play, min(filter(None, (last_turn, count)), default=None)):
            victory.finish(play, verdict)
            return None
        return self._begin

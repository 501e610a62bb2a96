"""Between turns: attrition, conquest, peace, reinforcements and the deal."""

from judge.games.napoleonic.cards.deck import deal
from judge.games.napoleonic.causes import cause
from judge.games.napoleonic.events import (
    Accounted,
    Ending,
    GameEnded,
    PeaceRolled,
    StepBegan,
    terms,
)
from judge.games.napoleonic.land import recruiting
from judge.games.napoleonic.land.attrition import waste_abroad
from judge.games.napoleonic.land.generals import retire_the_old
from judge.games.napoleonic.land.ground import work_sluices
from judge.games.napoleonic.land.reactions import leave_shelter
from judge.games.napoleonic.orders.forces import Build, Sluice
from judge.games.napoleonic.orders.politics import Peace
from judge.games.napoleonic.play import Play
from judge.games.napoleonic.politics.camps import change_camps
from judge.games.napoleonic.politics.conquest import conquer_all, conqueror_of, recover
from judge.games.napoleonic.politics.crowns import end_exile
from judge.games.napoleonic.politics.neutrals import buy_as_a_neutral
from judge.games.napoleonic.politics.score import score
from judge.games.napoleonic.politics.submission import submit_all
from judge.games.napoleonic.sea.battle import repair
from judge.games.napoleonic.sea.indies import bring_home, raiders
from judge.games.napoleonic.sea.trade import count_ports, feel_the_system
from judge.rules.game import Outcome

TRIUMPH = 7
PEACE_ON = 6
_ENDINGS = {
    "last turn": "after the last turn",
    "peace": "at the peace",
    "triumph": "at the triumph",
}


def end_turn(play: Play) -> None:
    """Up to the interphase's deadline, which bears the number of the turn to come."""
    world = play.world
    with play.step("turn end"):
        waste_abroad(play)
        leave_shelter(play)
    threatened = any(conqueror_of(play, nation) for nation in play.powers)
    if _is_triumph(play):
        finish(play, "triumph")
    elif world.turn >= play.last_turn and not (threatened and play.options.last_conquest):
        finish(play, "last turn")
    else:
        world.turn, world.round, world.stage = world.turn + 1, 1, "interphase"
        for power in play.powers.values():
            power.used = ()
        recover(play)
        recruiting.finish_fortresses(play)
        repair(play)


def settle_affairs(play: Play) -> None:
    with play.step("conquest"):
        upheaval = submit_all(play) | conquer_all(play)
    if _is_triumph(play):
        finish(play, "triumph")
    elif play.world.turn > play.last_turn:
        finish(play, "last turn")
    elif play.options.peace and _make_peace(play):
        finish(play, "peace")
    else:
        with play.step("camps"):
            upheaval |= change_camps(play)
            upheaval |= play.world.open_ports is not None and count_ports(play)
        if _is_triumph(play):
            finish(play, "triumph")
        elif upheaval:
            play.world.stage = "reinforcement"
        else:
            reinforce(play)


def _is_triumph(play: Play) -> bool:
    nations = play.scenario.nations
    fallen = any(nation.decisive and play.is_out(name) for name, nation in nations.items())
    return fallen and score(play, play.emperor).total >= TRIUMPH


def _make_peace(play: Play) -> bool:
    votes = {}
    for nation, power in play.powers.items():
        for order in [] if play.is_out(nation) else play.ordered(nation, Peace):
            votes[cause("for", name=nation)], power.voted = order.shift, True
    (roll,) = play.roll(1, "peace")
    made = roll + sum(votes.values()) >= PEACE_ON
    play.tell(PeaceRolled(roll, terms(votes), made))
    return made


def reinforce(play: Play) -> None:
    play.tell(StepBegan("reinforcement"))
    retire_the_old(play)
    end_exile(play)
    at_large = raiders(play)
    for name in play.scenario.nations:
        if play.is_out(name):
            bring_home(play, name)
            continue
        purse = play.purses[name]
        open_accounts(play, name)
        for sluice in play.ordered(name, Sluice):
            with play.trying(sluice):
                work_sluices(play, sluice)
        if play.player(name) is None:
            buy_as_a_neutral(play, name)
            continue
        for order in play.ordered(name, Build) or recruiting.default_builds(play, name, purse.left):
            with play.trying(order):
                recruiting.build(play, order)
        play.whisper(name, Accounted(name, purse.income, purse.spent))
    deal_all(play, at_large)
    feel_the_system(play)
    play.world.stage = "round"


def open_accounts(play: Play, nation: str) -> None:
    """Its reinforcements, and all that happens to them without an order."""
    play.purses[nation].gain(cause("reinforcements"), play.scenario.nations[nation].reinforcements)
    bring_home(play, nation)
    recruiting.launch(play, nation)
    recruiting.free_reinforcements(play, nation)


def deal_all(play: Play, raiders: int = 0) -> None:
    play.tell(StepBegan("deal"))
    for nation in play.powers:
        if not play.is_out(nation):
            deal(play, nation, raiders if nation == play.sea_power else 0)


def finish(play: Play, why: Ending) -> None:
    scores = {seat: score(play, seat).total for seat in play.seats}
    best = max(scores.values())
    winners = tuple(seat for seat in scores if scores[seat] == best)
    play.world.stage = "over"
    play.outcome = Outcome(winners, f"the most victory points, {best:g}, {_ENDINGS[why]}")
    play.tell(GameEnded(why, tuple(sorted(scores.items(), key=lambda each: -each[1]))))

"""The muster, and each lord's turn to march."""

from collections.abc import Sequence

from judge.games.kingmaker import events as happened
from judge.games.kingmaker.choices import default_refuge, destination, unmet
from judge.games.kingmaker.fates import credit, occupy, set_points, suffer, win_bishop
from judge.games.kingmaker.figures import DESERTION, POINTS_A_POUND, VOYAGES
from judge.games.kingmaker.orders import March, Muster
from judge.games.kingmaker.play import Play, changed_by, look_up
from judge.games.kingmaker.state import Item, Lord


def muster(play: Play, orders: Sequence[Muster]) -> None:
    wanted = {order.lord: order.pounds for order in orders}
    told = []
    for lord in play.state.in_order():
        asked = wanted.get(lord.name, 0)
        pounds = lord.can_spend if asked is None else min(asked, lord.can_spend)
        if pounds and play.state.can_muster(lord):
            points = lord.points + pounds * POINTS_A_POUND
            credit(play, lord.name, Item("muster", -pounds))
            set_points(play, lord.name, points, "muster")
            told.append(happened.Mustered(lord.name, pounds, lord.points, points))
    if told:
        play.tell(happened.StepBegan("muster", play.state.year), *told)


def activate_next(play: Play) -> None:
    state = play.state
    lord = state.lord(state.order[state.turn])
    order = next((march for march in state.marches if march.lord == lord.name), None)
    if state.turn == 0:
        play.tell(happened.StepBegan("marches", state.year))
    play.change(turn=state.turn + 1, marches=tuple(m for m in state.marches if m != order))
    play.tell(happened.Activated(lord.name, order.text if order else None, lord.place or lord.area))
    if lord.place and (enemy := state.opponent_of(lord)):
        play.tell(happened.Pinned(lord.name, lord.place, enemy.name))
    elif lord.place and (besieger := state.besieger_of(lord)):
        if not _sortie(play, lord, besieger, lord.place):
            play.tell(happened.Confined(lord.name, lord.place, besieger.name))
    else:
        _obey(play, lord, order)


def _obey(play: Play, lord: Lord, order: March | None) -> None:
    for choice in order.choices if order else ():
        place = destination(play.state, lord, choice)
        if isinstance(place, happened.Obstacle):
            play.tell(happened.PassedOver(lord.name, place))
            continue
        if place == lord.place:
            _stay(play, lord, place)
        elif not choice.by_sea or _sail(play, lord, place):
            _travel(play, lord.name, place)
        return
    if lord.place:
        _stay(play, lord, lord.place)
        return
    refuge = default_refuge(play.state, lord)
    play.tell(happened.Defaulted(lord.name, refuge))
    if refuge:
        _travel(play, lord.name, refuge)


def _stay(play: Play, lord: Lord, place: str) -> None:
    play.tell(happened.Stayed(lord.name, place, besieging=not lord.occupies))
    if lord.occupies:
        win_bishop(play, place)


def _sail(play: Play, lord: Lord, place: str) -> bool:
    """False if a storm drives him back."""
    port = str(lord.place)
    roll = play.d100("voyage", lord.name)
    percent, ship_lost = look_up(VOYAGES, roll)
    storm = changed_by(lord.points, percent) if percent else None
    play.change(sailed=tuple(sorted({*play.state.sailed, port})))
    if ship_lost:
        play.change(lost_ships=tuple(sorted({*play.state.lost_ships, port})))
    play.tell(happened.Voyaged(lord.name, place, port, roll, storm, ship_lost))
    if storm:
        suffer(play, lord.name, storm.after, "storm")
    return storm is None


def _travel(play: Play, name: str, place: str) -> None:
    lord = play.lord(name)
    area = play.state.scenario.places[place].area
    if lord.place and (garrison := play.state.occupier(lord.place)) and garrison != lord:
        play.tell(happened.SiegeAbandoned(name, lord.place, garrison.name))
    if holder := play.state.hostile_holder(lord, area):
        change = changed_by(lord.points, DESERTION)
        play.tell(happened.Deserted(name, area, holder, change))
        if not suffer(play, name, change.after, "desertion"):
            return
    play.change_lord(name, area=area)
    _arrive(play, name, place)


def _arrive(play: Play, name: str, place: str) -> None:
    occupier = play.state.occupier(place)
    if occupier is None:
        occupy(play, name, place, by_force=False)
        win_bishop(play, place)
    elif besieger := play.state.besieger_of(occupier):
        play.change_lord(name, place=place, posture="relieving")
        play.tell(happened.ReliefCame(name, place, besieger.name))
    elif play.state.scenario.places[place].walled:
        play.change_lord(name, place=place, posture="besieging")
        play.tell(happened.SiegeLaid(name, place, occupier.name))
        _sortie(play, occupier, play.lord(name), place)
    else:
        play.change_lord(name, place=place, posture="attacking")
        play.tell(happened.Attacked(name, place, occupier.name))


def _sortie(play: Play, garrison: Lord, besieger: Lord, place: str) -> bool:
    """Whether the garrison's stance brings it out, with no relief there before it."""
    state = play.state
    stance = next((stance for stance in state.stances if stance.lord == garrison.name), None)
    if stance is None or not stance.sortie or state.clash_at(place):
        return False
    if unmet(state, garrison, stance.condition, place):
        return False
    play.change_lord(garrison.name, posture="sallying")
    play.tell(happened.Sortied(garrison.name, place, besieger.name))
    return True

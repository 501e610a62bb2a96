"""The end of a year: who is winning, who is paid, and who dies in bed."""

from judge.games.kingmaker import events as happened
from judge.games.kingmaker.fates import credit, succeed
from judge.games.kingmaker.figures import DIES_UP_TO
from judge.games.kingmaker.orders import HOUSES
from judge.games.kingmaker.play import Play
from judge.games.kingmaker.scenario import Holding, Office
from judge.games.kingmaker.state import Item, PublicState
from judge.rules.game import Outcome


def house_scores(state: PublicState) -> tuple[happened.HouseScore, ...]:
    return tuple(
        happened.HouseScore(
            house,
            tuple(area for area in state.scenario.areas if state.holder(area) == house),
            state.places_held_by(house),
        )
        for house in HOUSES
    )


def check_victory(play: Play) -> None:
    state = play.state
    both = house_scores(state)
    play.tell(happened.Reckoned(both, state.scenario.areas_to_win))
    conqueror = max(both, key=lambda each: len(each.areas))
    behind, ahead = sorted(both, key=lambda each: each.places)
    if len(conqueror.areas) >= state.scenario.areas_to_win:
        ending = happened.WarEnded(conqueror.house, "areas")
        reason = f"{conqueror.house} holds {len(conqueror.areas)} whole areas"
    elif state.options.last_year is None or state.year < state.options.last_year:
        return
    elif ahead.places > behind.places:
        ending = happened.WarEnded(ahead.house, "places")
        reason = f"{ahead.house} leads by {ahead.places} places to {behind.places} in {state.year}"
    else:
        ending = happened.WarEnded(None, "places")
        reason = f"the Houses are level in {state.year}, with {ahead.places} places each"
    winners = dict.fromkeys(lord.seat for lord in state.lords if ending.house in (None, lord.house))
    play.tell(ending)
    play.change(stage="over", outcome=Outcome(tuple(winners), reason))


def pay_income(play: Play) -> None:
    state, scenario = play.state, play.state.scenario
    for lord in state.lords:
        for place in state.places_of(lord.name):
            if income := scenario.places[place].income:
                credit(play, lord.name, Item("place", income, place))
            if place in state.sailed:
                credit(play, lord.name, Item("ship at sea", 0, place))
            elif place in scenario.ports and place not in state.lost_ships:
                credit(play, lord.name, Item("ship", scenario.ship_income, place))
        for see in state.sees_of(lord.name):
            bishop = scenario.sees[see]
            credit(play, lord.name, Item("bishop", bishop.income, bishop.title))
    if scenario.offices:
        play.tell(happened.StepBegan("offices", state.year))
    for title, office in scenario.offices.items():
        _fill_office(play, title, office)


def replace_ships(play: Play) -> None:
    if play.state.lost_ships and play.state.options.lost_ships == "replaced":
        play.tell(happened.ShipsReplaced(play.state.lost_ships))
        play.change(lost_ships=())


def age(play: Play) -> None:
    start = len(play.events)
    rolls = []
    for name in play.state.order:
        rolls.append((name, roll := play.d100("age", name)))
        if roll <= DIES_UP_TO:
            succeed(play, name, "age")
    for see, bishop in play.state.scenario.sees.items():
        rolls.append((bishop.title, roll := play.d100("age", "bishop", see)))
        if roll <= DIES_UP_TO:
            bishops = dict(play.state.bishops)
            play.tell(happened.BishopDied(bishop.title, bishops.pop(see, None)))
            play.change(bishops=bishops)
    play.events.insert(start, happened.Aged(tuple(rolls)))


def close_books(play: Play) -> None:
    play.tell(happened.StepBegan("accounts", play.state.year))
    for lord in play.state.lords:
        books = (lord.points, lord.points_book, lord.treasury, lord.pounds_book)
        play.tell(happened.Accounted(lord.name, lord.seat, lord.house, *books))
        play.change_lord(lord.name, points_book=(), pounds_book=())
    play.change(sailed=())


def _fill_office(play: Play, title: str, office: Office) -> None:
    state = play.state
    counts = {
        seat: sum(_count(state, lord.name, office.most) for lord in state.lords_of(seat))
        for seat in state.seats
    }
    most = max(counts.values())
    leaders = tuple(seat for seat, count in counts.items() if count == most > 0)
    holders = leaders if len(leaders) == 1 or state.options.office_ties == "all" else ()
    paid = tuple(state.lords_of(seat)[0].name for seat in holders)
    for name in paid:
        credit(play, name, Item("office", office.income, title))
    play.tell(happened.OfficeFilled(title, office.most, most, leaders, paid, office.income))


def _count(state: PublicState, name: str, holding: Holding) -> int:
    if holding == "bishops":
        return len(state.sees_of(name))
    kind = "castle" if holding == "castles" else "port"
    places = [place for place in state.places_of(name) if state.scenario.places[place].kind == kind]
    return sum(holding != "ships" or place not in state.lost_ships for place in places)

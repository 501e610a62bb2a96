"""Reads builds and removals, which may be written from Fall on."""

from judge.rules.armies.board import Kind
from judge.rules.armies.holdings import Holdings
from judge.rules.armies.orders import Build, Remove
from judge.rules.armies.parsed import Place, kind_of, named, pick_unit, places, wrong_kind
from judge.rules.orders import Entry, Illegal, Note
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing


def read_adjustment(holdings: Holdings, seat: str, clause: Clause) -> tuple[Entry | Note, ...]:
    """The clause is a `build`, `builds`, a `remove`, or a `bare_unit` to be built."""
    check_season(holdings)
    if clause.rule == "remove":
        orders: list[Build | Remove] = [_remove(holdings, seat, clause.need("unit"))]
        proviso = "have too many units, and one of them is there"
    else:
        wanted = clause.need() if clause.rule == "bare_unit" else clause
        orders = [_build(holdings, seat, place, kind_of(wanted)) for place in places(wanted)]
        proviso = f"have a build left, and the {holdings.city_words[0]} is yours and empty"
    if holdings.season == "Winter":
        return tuple(orders)
    return *orders, Note(f"It applies only if you then {proviso}.")


def check_season(holdings: Holdings) -> None:
    if holdings.season == "Spring":
        raise Illegal("Units are built and removed in Winter. You can order it from Fall on.")


def check_build_is_due(holdings: Holdings, seat: str) -> None:
    if holdings.season == "Winter" and holdings.surplus(seat) <= 0:
        raise Illegal(f"You have no build: {_count(holdings, seat)}.")


def _build(holdings: Holdings, seat: str, place: Place, kind: Kind | None) -> Build:
    board, (space, coast) = holdings.scenario, place
    if holdings.builds_anywhere and space not in board.cities:
        raise Illegal(f"{space} is no {holdings.city_words[0]}.", unlikely=True)
    if not holdings.builds_anywhere and space not in (homes := board.homes(seat)):
        cities = holdings.city_words[1]
        raise Illegal(f"You build only in your home {cities}: {listing(homes)}.", unlikely=True)
    check_build_is_due(holdings, seat)
    if holdings.season == "Winter" and space not in (sites := holdings.building_sites(seat)):
        fault = "is occupied" if holdings.cities.get(space) == seat else "is no longer yours"
        fault = fault if space in board.homes(seat) else fault.replace("no longer", "not")
        where = listing(sites, "or") or f"no {holdings.city_words[0]}"
        raise Illegal(f"{space} {fault}. You can build in {where}.")
    if not board.can_hold("F", space):
        if kind == "F":
            raise Illegal(f"{space} is inland.", Build("A", space).text)
        return Build("A", space)
    if kind == "A":
        return Build("A", space)
    fleets = [Build("F", space, each) for each in board.coasts_for("F", space)]
    for fleet in fleets:
        if fleet.coast == coast if fleet.coast else kind == "F":
            return fleet
    choices = fleets if kind else [Build("A", space), *fleets]
    question = "On which coast?" if kind else "An army or a fleet?"
    texts = listing((f'"{choice.text}"' for choice in choices), "or")
    raise Illegal(f"{question} Write {texts}.")


def _remove(holdings: Holdings, seat: str, clause: Clause) -> Remove:
    wanted = named(clause)
    if holdings.season != "Winter":
        return Remove(wanted.kind, wanted.space)
    unit = pick_unit(wanted, holdings.units_of(seat))
    if holdings.surplus(seat) >= 0:
        raise Illegal(f"You have no unit to remove: {_count(holdings, seat)}.")
    order = Remove(unit.kind, unit.space)
    if mistake := wrong_kind(wanted, unit):
        raise Illegal(mistake, order.text, unlikely=True)
    return order


def _count(holdings: Holdings, seat: str) -> str:
    cities, units = len(holdings.cities_of(seat)), len(holdings.units_of(seat))
    return f"your {holdings.city_words[1]} number {cities}, your units {units}"

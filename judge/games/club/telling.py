"""The rows and lists that the templates show of a view."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

from judge.games.club.armies.ground import is_in_contact
from judge.games.club.armies.retreats import refuges_in_sight
from judge.games.club.armies.ways import Ways
from judge.games.club.facts import Facts, RuleFailed
from judge.games.club.legality import legal_deeds, limit_of, obstacle, on_offer, prices
from judge.games.club.orders import Order
from judge.games.club.values import Counter, Thing, shown, unit_name
from judge.games.club.view import View
from judge.rules.wording import listing

MOST_LISTED = 30
_SHOWN_OF_THE_JUDGES = ("team", "overlord", "besieged", "forced", "absent", "supplied")


def standing_rows(view: View, most_figures: int = 3) -> tuple[list[str], list[list[str]]]:
    """The best first. Besides the score: the sides' own counters, or else their games."""
    facts, scenario, sides = view.facts, view.scenario, view.world.things["side"]
    counters, measure = scenario.counters["side"], scenario.victory.measure
    own = [c for c in counters.values() if c.origin != "judge" and c.seen_by == "all"]
    own = [c for c in own if c.label != measure and c.key != "score" and not c.holds.is_list]
    games = [counters[key] for key in ("wins", "draws", "defeats")]
    columns = own if own and len(own) < most_figures else games if most_figures > 3 else []

    def cell(side: str, counter: Counter) -> str:
        return _value(facts, Thing("side", side), counter) or "?"

    def row(side: str) -> list[str]:
        record = [] if columns else ["-".join(cell(side, counter) for counter in games)]
        return [side, *(cell(side, counter) for counter in (counters["score"], *columns)), *record]

    ranked = sorted(view.scores, key=facts.score, reverse=True)
    titles = ["Side", _title(measure), *([_title(c.label) for c in columns] or ["W-D-L"])]
    return titles, [row(side) for side in (*ranked, *(s for s in sides if s not in ranked))]


def _title(label: str) -> str:
    of_games = {"wins": "Won", "draws": "Drawn", "defeats": "Lost"}
    return of_games.get(label) or label[:1].upper() + label[1:].replace("_", " ")


def _value(facts: Facts, thing: Thing, counter: Counter) -> str | None:
    """None if the reader may not know it."""
    own = facts.world.things[thing.kind].get(thing.name, {})
    is_open = facts.may_read(thing, counter)
    if counter.key not in own and (not is_open or (counter.is_computed and thing.kind == "side")):
        return None
    with suppress(RuleFailed):
        return shown(facts.get(thing, counter.key))
    return None


def details(view: View, kind: str, name: str, shown_already: Collection[str] = ()) -> str:
    """Its counters in a few words, as in "gold 5, veteran". Those that say nothing are left out."""
    facts, thing, found = view.facts, Thing(kind, name), []
    changed = view.world.things[kind].get(name, {})
    for key, counter in view.scenario.counters[kind].items():
        is_listed = counter.origin == "counters" or key in _SHOWN_OF_THE_JUDGES
        is_listed |= counter.origin == "figure" and (kind in ("side", "army") or key in changed)
        is_listed |= key == "kind" and (kind == "army" or key in changed)
        is_listed &= key != "score" and _title(counter.label) not in shown_already
        value = _value(facts, thing, counter) if is_listed else None
        is_idle = value in ("no", "", "nobody", "none") or (
            value == "0" and kind not in ("side", "campaign")
        )
        label = counter.label.replace("_", " ")
        if key == "supplied":
            found += ["out of supply"] * (value == "no" and kind == "army")
        elif value is not None and not is_idle and not (counter.is_computed and kind == "place"):
            found.append(
                label if value == "yes" else value if key == "kind" else f"{label} {value}"
            )
    return ", ".join(found)


def holdings(view: View, side: str) -> str:
    places = view.facts.owned("place", side)
    board = view.scenario.board.places
    named = [p for p in places if not board[p].cell or board[p].aliases]
    listed = places if len(places) <= MOST_LISTED else named[:MOST_LISTED]
    noted = [f"{p} ({more})" if (more := details(view, "place", p)) else p for p in listed]
    return listing(noted + [f"{len(places) - len(listed)} more"] * (len(places) > len(listed)))


def roster_rows(view: View, side: str, army: str | None = None) -> Iterator[list[str]]:
    facts = view.facts
    for unit in facts.units_in(army) if army else facts.owned("unit", side):
        name = unit_name(unit)
        kind, strength, full = (facts.of("unit", unit, key) for key in ("type", "strength", "full"))
        notes = ["" if name.endswith(kind) else kind, details(view, "unit", unit)]
        yield [name, f"{shown(strength)} of {shown(full)}", ", ".join(filter(None, notes))]


def within_reach(view: View, army: str) -> str:
    assert view.scenario.armies is not None
    with suppress(RuleFailed):
        if is_in_contact(view.facts, army):
            return ""
        places = Ways(view.facts, view.scenario.armies).in_one_turn(army)
        return ", ".join(places[:12]) + f" and {len(places) - 12} more" * (len(places) > 12)
    return ""


def choices(view: View) -> Iterator[tuple[str, int | None, list[Order], str]]:
    """For each deed that the reader can order now: its verb, limit, some orders and their price."""
    facts, seat, is_late = view.facts, view.seat or "", view.world.stage == "aftermath"
    counters = view.scenario.counters["side"]
    for deed in (each for each in view.scenario.deeds.values() if each.is_given_late == is_late):
        with suppress(RuleFailed):
            if orders := list(islice(legal_deeds(facts, seat, [deed]), MOST_LISTED + 1)):
                costs = prices(facts, seat, orders[0])
                price = listing(f"{shown(n)} {counters[key].label}" for key, n in costs.items())
                yield deed.verb, limit_of(facts, seat, deed), orders, price


def draft_places(view: View) -> list[str]:
    return on_offer(view.facts, view.seat or "")


def a_march(view: View) -> str:
    """As an example."""
    army = view.facts.owned("army", view.seat)[0]
    goal = within_reach(view, army).partition(", ")[0]
    return f"MOVE {army} TO {goal}" if goal else f"HOLD {army}"


def a_retreat(view: View) -> str:
    """As an example, if one of the reader's armies has a battle and somewhere to go."""
    facts = view.facts
    for clash in view.world.clashes:
        engaged = [army for party in clash.parties for army in party.armies]
        for army in (each for each in engaged if facts.army_owner(each) == view.seat):
            with suppress(RuleFailed):
                for place in refuges_in_sight(facts, army)[:1]:
                    return f"RETREAT {army} TO {place}"
    return ""


def a_recruit(view: View) -> str:
    """As an example, if the reader can recruit now."""
    facts, seat, rosters = view.facts, view.seat or "", view.scenario.rosters
    for army in facts.owned("army", seat) or [""]:
        for kind in rosters.types if rosters else ():
            with suppress(RuleFailed):
                if not obstacle(facts, seat, Order("recruit", army=army, choice=kind, amount=1)):
                    return f"RECRUIT {kind}{army and f' TO {army}'}"
    return ""

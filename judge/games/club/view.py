"""What one side, the public or the umpire may know."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from judge.games.club.facts import Facts, RuleFailed
from judge.games.club.scenario import Scenario
from judge.games.club.state import Clash, Options, Party, State, World
from judge.games.club.values import Stored, Thing, stored
from judge.rules.events import UMPIRE
from judge.rules.game import Fortunes
from judge.rules.parties import Party as Addressees
from judge.rules.wording import capitalised

T = TypeVar("T")
_FOR_ITS_OWNER = ("home", "explored", "supplied")


class View(Struct, frozen=True):
    scenario: Scenario
    """The rules in force. Its forces, and its places' secrets, are read only through `facts`."""
    options: Options
    world: World
    seat: str | None
    has_new_rules: bool

    @property
    def facts(self) -> Facts:
        return Facts(self.scenario, self.world)

    @property
    def sees_all(self) -> bool:
        return self.world.readers is None

    @property
    def scores(self) -> dict[str, Stored]:
        """Those that the reader may know."""
        sides = self.world.things["side"]
        return {side: own["score"] for side, own in sides.items() if "score" in own}


def view(state: State, seat: str | None) -> View:
    """A side that joined later sees an earlier state as the public does."""
    scenario, truth = state.rules, state.world
    seat = seat if seat in (*truth.things["side"], UMPIRE) else None
    if seat == UMPIRE or truth.stage == "end":
        sides = {s: _of_a_side(Facts(scenario, truth), s, None) for s in truth.things["side"]}
        world = replace(truth, things=truth.things | {"side": sides}, plans={})
    else:
        world = seen_by(Facts(scenario, truth), seat)
    own = None if seat == UMPIRE else seat
    return View(scenario, state.options, world, own, bool(state.next_rules_text))


def seen_by(facts: Facts, seat: str | None) -> World:
    truth, is_clear = facts.world, facts.scenario.sight is None
    readers = facts.confidants(seat) if seat else []

    def own(table: Mapping[str, T]) -> dict[str, T]:
        return {side: value for side, value in table.items() if side == seat}

    def is_known(clash: Clash) -> bool:
        return is_clear or any(side in readers for side in clash.sides)

    return World(
        turn=truth.turn,
        stage=truth.stage,
        step=truth.step,
        awaited=truth.awaited if is_clear or truth.stage != "battles" else [],
        queue=truth.queue,
        things={
            "campaign": {
                n: _visible(facts, Thing("campaign", n), []) for n in truth.things["campaign"]
            },
            "side": {side: _of_a_side(facts, side, readers) for side in truth.things["side"]},
            "place": _places(facts, seat, readers),
            "army": _pieces(facts, "army", readers),
            "unit": _pieces(facts, "unit", readers),
        },
        newcomers=truth.newcomers,
        alliances=truth.alliances,
        offers=[offer for offer in truth.offers if seat in offer[:2]],
        met=truth.met if is_clear else own(truth.met),
        beaten=truth.beaten if is_clear else own(truth.beaten),
        hands=own(truth.hands),
        attacks=truth.attacks if is_clear else {},
        fixtures=list(filter(is_known, truth.fixtures)),
        clashes=[_for_the_reader(facts, c, seat) for c in filter(is_known, truth.clashes)],
        plans=own(truth.plans),
        known=own(truth.known),
        readers=readers,
    )


def _visible(facts: Facts, thing: Thing, readers: list[str] | None) -> dict[str, Stored]:
    own, counters = facts.world.things[thing.kind][thing.name], facts.scenario.counters[thing.kind]
    if readers is None:
        return dict(own)
    seen = ("all", "owner") if facts.owner(thing) in readers else ("all",)
    is_fogged = facts.scenario.sight is not None and facts.owner(thing) not in readers
    return {
        key: value
        for key, value in own.items()
        if key in counters and counters[key].seen_by in seen
        if not (is_fogged and key in _FOR_ITS_OWNER)
    }


def _of_a_side(facts: Facts, side: str, readers: list[str] | None) -> dict[str, Stored]:
    """With the counters that are worked out, which may need more than the reader knows."""
    thing = Thing("side", side)
    values = _visible(facts, thing, readers)
    for (kind, key), formula in facts.scenario.computed.items():
        seen_by = facts.scenario.counters[kind][key].seen_by
        is_own = readers is None or (side in readers and seen_by != "umpire")
        if kind == "side" and (is_own or seen_by == "all") and not formula.part.type.is_list:
            # Play stops at a formula that fails. Until it is mended, the mail must still go.
            with suppress(RuleFailed):
                worked = facts.worked(formula, {"side": thing})
                if readers is None or worked.secrets <= set(readers):
                    values[key] = stored(worked.value)
    return values


def _pieces(facts: Facts, kind: str, readers: list[str]) -> dict[str, dict[str, Stored]]:
    pieces = (Thing(kind, name) for name in facts.world.things[kind])
    return {
        piece.name: _visible(facts, piece, readers)
        for piece in pieces
        if facts.scenario.sight is None or facts.owner(piece) in readers
    }


def _places(facts: Facts, seat: str | None, readers: list[str]) -> dict[str, dict[str, Stored]]:
    scenario, truth = facts.scenario, facts.world.things["place"]
    places: dict[str, dict[str, Stored]] = {}
    if scenario.sight and seat in facts.world.known:
        places |= facts.world.known[seat or ""].places
    secrets = [c.key for c in scenario.counters["place"].values() if c.seen_by == "owner"]
    for name, own in truth.items():
        place = Thing("place", name)
        if own.get("owner") in readers:
            places[name] = _visible(facts, place, readers)
            places[name] |= {key: stored(facts.get(place, key)) for key in secrets}
        elif scenario.sight is None:
            places[name] = _visible(facts, place, readers)
        elif scenario.sight.are_owners_known and "owner" in own:
            places[name] = places.get(name, {}) | {"owner": own["owner"]}
    in_order = (name for name in scenario.board.places if name in places)
    return {name: {k: v for k, v in places[name].items() if k != "explored"} for name in in_order}


def _for_the_reader(facts: Facts, clash: Clash, seat: str | None) -> Clash:
    def as_seen(party: Party) -> Party:
        if seat in party.seats:
            return party
        supports = [] if facts.scenario.sight else party.supports
        working = () if party.is_working_secret else party.working
        return replace(party, briefing=[], supports=supports, working=working)

    return replace(clash, parties=list(map(as_seen, clash.parties)), waiting=[])


def fortunes(view: View) -> Fortunes:
    score = view.scenario.counters["side"]["score"]
    measure = view.scenario.victory.measure
    scores = {side: score.loaded(value) for side, value in view.scores.items()}
    plain = {side: each if isinstance(each, int) else float(each) for side, each in scores.items()}
    return Fortunes(capitalised(measure), plain)


def parties(view: View) -> list[Addressees]:
    teams = view.facts.teams()
    teams |= {f"the alliance of {members[0]}": members for members in view.world.alliances}
    return [Addressees(name, tuple(seats), is_a_team=True) for name, seats in teams.items()]

"""Reads a lord's march: its choices, and the condition on each."""

from collections.abc import Iterator

from msgspec.structs import replace

from judge.games.kingmaker.choices import confinement
from judge.games.kingmaker.orders import Choice, Condition, March
from judge.games.kingmaker.parsed import in_play, whereabouts
from judge.games.kingmaker.scenario import COUNTRYSIDE
from judge.games.kingmaker.state import Lord
from judge.games.kingmaker.view import View
from judge.rules.orders import Illegal, Note
from judge.rules.reading.grammar import Clause
from judge.rules.reading.reader import MAX_LINE
from judge.rules.wording import listing


def read_march(view: View, lord: Lord, clause: Clause) -> Iterator[March | Note]:
    if view.stage == "battles":
        raise Illegal(f"The marches of {view.year} are over. Send this when the next year opens.")
    reader = _ChoiceReader(view, lord)
    choices: list[Choice] = []
    for each in clause.children():
        choices.append(reader.read(each, after_sail=bool(choices) and choices[-1].verb == "SAIL"))
    march = March(lord.name, tuple(choices))
    if len(march.text) > MAX_LINE:
        raise Illegal(f"Written in full, this is over {MAX_LINE} characters. Give fewer choices.")
    stays = [choice.verb == "STAY" for choice in choices]
    if not all(stays) and (reason := confinement(view, lord)):
        way_out = " To come out and fight, write STANCE SORTIE." if view.besieger_of(lord) else ""
        raise Illegal(reason + way_out)
    if lord.name not in view.still_to_march:
        raise Illegal(f"{lord.name} has had his turn this year.")
    if lord.place is None and all(stays):
        raise Illegal(f"A lord in the countryside must march. {reader.reach}")
    yield march
    yield from map(Note, dict.fromkeys(reader.notes))
    is_his_turn = view.stage == "one-by-one" and view.still_to_march[0] == lord.name
    if view.options.marches == "one-by-one" and not is_his_turn:
        yield Note("When his turn comes I will not wait for you, unless this cannot be done.")
    if lord.place is None and any(stays):
        yield Note("He cannot stay in the countryside, so STAY will be passed over.")
    if not all(stays) and (besieger := view.besieger_of(lord)):
        yield Note(f"He is besieged, and can march only if {besieger.name} leaves first.")


def read_condition(view: View, owner: Clause) -> Condition | None:
    clause = owner.child("condition")
    if clause is None:
        return None
    place = clause.find("PLACE")
    if place and place not in view.scenario.places:
        raise Illegal('A condition is about a place, as in "IF EMPTY" or "IF ENEMY UNDER 600".')
    if clause.has("OCCUPIED") or clause.has("OVER"):
        raise Illegal("A condition is IF EMPTY, IF ENEMY, IF ENEMY WEAKER or IF ENEMY UNDER 600.")
    if clause.has("NUMBER"):
        return Condition("ENEMY UNDER", int(clause.get("NUMBER")), place)
    if clause.has("WEAKER"):
        return Condition("ENEMY WEAKER", place=place)
    is_empty = clause.has("EMPTY") or clause.has("UNLESS_OCCUPIED")
    return Condition("EMPTY" if is_empty else "ENEMY", place=place)


class _ChoiceReader:
    def __init__(self, view: View, lord: Lord) -> None:
        self._view = view
        self._scenario = view.scenario
        self._lord = lord
        self.notes: list[str] = []

    @property
    def reach(self) -> str:
        places = [p for p in self._scenario.reach(self._lord.area) if p != self._lord.place]
        return f"{self._lord.name} can march to {listing(places, 'or')}."

    def read(self, clause: Clause, after_sail: bool) -> Choice:
        action = clause.need("stay", "keep_siege", "journey", "bare_place")
        if action.rule in ("stay", "keep_siege"):
            choice = self._stay(action)
        else:
            choice = self._journey(action, after_sail and action.rule == "bare_place")
        condition = read_condition(self._view, clause)
        goal = choice.place or self._lord.place
        if condition and condition.place == goal and choice.text != "RELIEVE ANY":
            condition = replace(condition, place=None)
        if condition == Condition("EMPTY") and choice.is_relief:
            raise Illegal('A besieged place is never empty. Try "IF ENEMY UNDER 600".')
        return replace(choice, condition=condition)

    def _stay(self, action: Clause) -> Choice:
        lord = self._lord
        place = action.find("PLACE")
        if place not in (None, lord.place or lord.area, lord.name):
            raise Illegal(f"{lord.name} is {whereabouts(lord)}. To go to {place}, write MARCH.")
        if action.rule == "keep_siege" and lord.posture != "besieging":
            raise Illegal(f"{lord.name} has no siege to keep up. To lay one, write BESIEGE.")
        return Choice("STAY")

    def _journey(self, action: Clause, inherits_sail: bool) -> Choice:
        lord = self._lord
        self._check_origin(action)
        by_sea = action.has("SAIL") or action.has("BY_SEA") or inherits_sail
        relief = action.has("RELIEVE")
        place = self._goal(action)
        if action.has("FORCED"):
            self.notes.append("There are no forced marches here, so this is an ordinary one.")
        if place == lord.place and place is not None:
            if relief or by_sea:
                raise Illegal(f"{lord.name} is at {place} himself. {self.reach}")
            return Choice("STAY")
        if by_sea:
            self._check_ship()
        if place:
            self._check_distance(place, by_sea, inherits_sail)
        if place and relief and not self._scenario.places[place].walled:
            raise Illegal(f"{place} has no walls, so it is never besieged and cannot be relieved.")
        if relief:
            return Choice("SAIL TO RELIEVE" if by_sea else "RELIEVE", place)
        return Choice("SAIL" if by_sea else "MARCH", place)

    def _goal(self, action: Clause) -> str | None:
        scenario, goal = self._scenario, action.find("PLACE")
        if goal == COUNTRYSIDE:
            raise Illegal(f"Nobody goes to the countryside by choice. {self.reach}")
        if goal in scenario.areas:
            raise Illegal(f"{goal} is an area. Choose {listing(scenario.places_in(goal), 'or')}.")
        if goal in scenario.lords:
            target = in_play(self._view, goal)
            if target.place is None:
                raise Illegal(f"{goal} is in the countryside, where nobody can reach him.")
            self.notes.append(f"{goal} is at {target.place} now. The order names the place.")
            goal = target.place
        for named in action.children("region"):
            region = named.get("PLACE")
            area = scenario.places[region].area if region in scenario.places else region
            if goal and scenario.places[goal].area != area:
                raise Illegal(f"{goal} is in {scenario.places[goal].area}, not in {area}.")
        return goal

    def _check_origin(self, action: Clause) -> None:
        lord = self._lord
        for origin in action.children("origin"):
            if origin.get("PLACE") not in (lord.place or COUNTRYSIDE, lord.area, lord.name):
                reason = f"{lord.name} is {whereabouts(lord)}, not at {origin.get('PLACE')}."
                raise Illegal(f"{reason} Name only where he is to go.", unlikely=True)

    def _check_ship(self) -> None:
        lord = self._lord
        if lord.place in self._view.lost_ships:
            raise Illegal(f"The ship of {lord.place} has been lost. {self.reach}")
        if not self._view.has_ship(lord):
            raise Illegal(
                f"A lord sails only from a port, and {lord.name} is {whereabouts(lord)}. "
                f"{self.reach}"
            )

    def _check_distance(self, place: str, by_sea: bool, inherits_sail: bool) -> None:
        lord = self._lord
        is_near = place in self._scenario.reach(lord.area)
        if is_near and inherits_sail:
            raise Illegal(f'By land or by sea? Write "ELSE MARCH {place}" or "ELSE SAIL {place}".')
        if not is_near and not by_sea:
            voyage = March(lord.name, (Choice("SAIL", place),))
            raise Illegal(
                f"{place} is out of reach: it is in {self._scenario.places[place].area}, which "
                f"does not border {lord.area}. {self.reach}",
                voyage.text if self._view.has_ship(lord) else None,
            )

"""Makes an order of a parsed line. Whether it is legal is for `legality` to say."""

from judge.games.club.facts import Facts
from judge.games.club.legality import deed_order, targets_of
from judge.games.club.orders import AVOID, FIGHT, WARY, Order
from judge.games.club.reading.grammar import TERMINALS
from judge.games.club.scenario import Deed
from judge.games.club.values import plural, unit_name
from judge.rules.orders import Illegal
from judge.rules.reading.grammar import Clause
from judge.rules.wording import listing

MOST_RECRUITS = 50
MOST_PLACES_IN_A_LIST = 15


class Builder:
    def __init__(self, facts: Facts, seat: str, name: str) -> None:
        """`name` is for a new unit or army."""
        self._facts, self._seat, self._name = facts, seat, name

    def order(self, clause: Clause) -> Order:
        if clause.rule.startswith("deed_"):
            number = int(clause.rule.removeprefix("deed_"))
            return self._deed(clause, list(self._facts.scenario.deeds.values())[number], number)
        if len(clause.all("PLACE") + clause.all("UNIT")) > MOST_PLACES_IN_A_LIST:
            raise Illegal(f"One order can list {MOST_PLACES_IN_A_LIST} names.")
        order: Order = getattr(self, f"_{clause.rule}")(clause)
        return order

    def _army(self, named: str | None) -> str:
        """A side that has only one need not name it."""
        own = self._facts.owned("army", self._seat)
        if named or len(own) == 1:
            return named or own[0]
        called = self._facts.scenario.army_noun
        if not own:
            raise Illegal(f"You have no {plural(called)}.")
        raise Illegal(f"Say which {called}: {listing(own[:12], 'or')}.")

    def _army_at(self, place: str) -> str:
        here = [a for a in self._facts.armies_at(place) if self._facts.army_owner(a) == self._seat]
        if len(here) == 1:
            return here[0]
        raise Illegal(
            f"Say which: {listing(here, 'or')}." if here else f"You have none at {place}."
        )

    def _units(self, clause: Clause) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._unit(name) for name in clause.all("UNIT")))

    def _unit(self, name: str) -> str:
        own = self._facts.owned("unit", self._seat)
        return next(unit for unit in own if unit_name(unit) == name)

    def _deed(self, clause: Clause, deed: Deed, number: int) -> Order:
        armies, kind = clause.all("ARMY"), deed.target_kind
        army = ""
        if deed.is_an_armys:
            army = self._army(armies.pop() if len(armies) > (kind == "army") else None)
        target = next(iter(armies if kind == "army" else clause.all(TERMINALS.get(kind, ""))), "")
        target = self._unit(target) if target and kind == "unit" else target
        if deed.targets and not target:
            raise self._unfinished(deed, army)
        choice, amount = clause.find(f"CHOICE_{number}") or "", int(clause.find("NUMBER") or 0)
        if deed.choices and not choice:
            raise Illegal(f"{deed.verb} needs one of these: {listing(deed.choices, 'or')}.")
        if deed.has_amount and amount < 1:
            raise Illegal(f"{deed.verb} needs a number, of 1 or more.")
        return deed_order(deed, army, target, choice, amount)

    def _unfinished(self, deed: Deed, army: str) -> Illegal:
        legal = [unit_name(t) for t in targets_of(self._facts, self._seat, deed, army)]
        choices = f": {listing(legal, 'or')}" if 0 < len(legal) <= 12 else ""
        return Illegal(f"After {deed.verb}, say which {deed.target_kind}{choices}.")

    def _pick(self, clause: Clause) -> Order:
        return Order("pick", names=tuple(dict.fromkeys(clause.all("PLACE"))))

    def _march(self, clause: Clause) -> Order:
        word, (goal, *via) = clause.find("GO") or "", clause.all("PLACE")
        verb = "FORCE MARCH" if word.startswith("force") else "MOVE"
        verb = "ATTACK" if word.startswith(("attack", "assault", "storm")) else verb
        if verb == "ATTACK" and "ATTACK" in self._facts.scenario.deeds and not clause.has("ARMY"):
            return deed_order(self._facts.scenario.deeds["ATTACK"], target=goal)
        start, rules = clause.child("start_of"), self._facts.scenario.armies
        named = clause.find("ARMY")
        army = self._army(self._army_at(start.get("PLACE")) if start and not named else named)
        order = Order("move", verb, army, (*via, goal))
        if verb == "FORCE MARCH" and not (rules and rules.forced_march):
            unforced = Order("move", "MOVE", army, order.names)
            raise Illegal("This campaign has no forced marches.", unforced.text)
        is_own = self._facts.army_owner(army) == self._seat
        if start and is_own and start.get("PLACE") != self._facts.where(army):
            raise Illegal(f"{army} is at {self._facts.where(army)}.", order.text)
        return order

    def _hold(self, clause: Clause) -> Order:
        return Order("hold", army=self._army(clause.find("ARMY")))

    def _stance(self, clause: Clause) -> Order:
        stance = FIGHT if clause.has("FIGHT") else WARY if clause.has("WARY") else AVOID
        return Order("stance", stance, self._army(clause.find("ARMY")))

    def _retreat(self, clause: Clause) -> Order:
        places = tuple(dict.fromkeys(clause.all("PLACE")))
        return Order("retreat", army=self._army(clause.find("ARMY")), names=places)

    def _support(self, clause: Clause) -> Order:
        helped = clause.need("helped")
        target = helped.find("PLACE") or helped.get("ARMY")
        return Order("support", army=self._army(clause.find("ARMY")), names=(target,))

    def _split(self, clause: Clause) -> Order:
        army, amount = clause.get("ARMY"), int(clause.find("NUMBER") or 0)
        return Order(
            "split", "", army, self._units(clause), clause.get("PLACE"), amount, self._name
        )

    def _merge(self, clause: Clause) -> Order:
        army, into = clause.all("ARMY")
        return Order("merge", army=army, names=(into,))

    def _recruit(self, clause: Clause) -> Order:
        count = int(clause.find("NUMBER") or 1)
        if not 1 <= count <= (1 if self._name else MOST_RECRUITS):
            raise Illegal(f"Recruit from 1 to {MOST_RECRUITS} at a time, and name only one.")
        army = self._army(clause.find("ARMY")) if self._facts.scenario.armies else ""
        return Order(
            "recruit", army=army, choice=clause.get("TYPE"), amount=count, words=self._name
        )

    def _disband(self, clause: Clause) -> Order:
        return Order("disband", names=self._units(clause))

    def _transfer(self, clause: Clause) -> Order:
        return Order("transfer", army=clause.get("ARMY"), names=self._units(clause))

"""Applies a file's rules, and carries out their effects."""

from collections.abc import Iterable, Mapping
from typing import Any

from judge.games.club import acts, changes
from judge.games.club import events as happened
from judge.games.club.facts import failed, side_called
from judge.games.club.file.moments import OF_THE_TURN
from judge.games.club.formulas import effects as does
from judge.games.club.formulas.formula import Formula, Occasion
from judge.games.club.play import Audience, Play, for_dice
from judge.games.club.scenario import Rule
from judge.games.club.values import Thing, shown
from judge.rules.wording import listing

LONGEST_CHAIN = 8
"""Rules that are set off by one another."""
_WORK_OF_AN_EFFECT = 20


def fire(play: Play, moment: str, names: Mapping[str, Any]) -> None:
    """At a moment of the turn, `names` may give the one side to which the rules apply."""
    for rule in play.scenario.rules:
        if rule.when != moment:
            continue
        if moment not in OF_THE_TURN:
            apply_rule(play, rule, names)
        elif rule.is_for_each_side:
            for side in [names["side"].name] if names else play.live_sides:
                apply_rule(play, rule, {"side": side_called(side)})
        elif not names:
            apply_rule(play, rule, {"side": None})


def apply_rule(play: Play, rule: Rule, names: Mapping[str, Any], *label: object) -> None:
    if len(play.chain) >= LONGEST_CHAIN:
        chain = listing(dict.fromkeys(play.chain))
        raise failed(f"the rules {chain} set one another off more than {LONGEST_CHAIN} times")
    play.chain.append(rule.name)
    subjects = (*label, names.get("army") if not label else "", names.get("side"))
    occasion = for_dice(rule.name, *subjects, why=rule.name, is_secret=rule.is_secret)
    doer = Doer(play, names, occasion)
    for each in doer.over(rule.each, rule.item_names) if rule.each else [doer]:
        if rule.when in OF_THE_TURN and rule.each and not rule.is_for_each_side:
            each.names["side"] = side_called(play.owner(each.names["it"]))
        if rule.condition is None or each.holds(rule.condition):
            each.do(rule.effects)
    play.chain.pop()


class Doer:
    """Carries out effects, for one side and one occasion."""

    def __init__(self, play: Play, names: Mapping[str, Any], occasion: Occasion) -> None:
        self._play, self.names, self._occasion = play, dict(names), occasion

    @property
    def _side(self) -> str | None:
        side: Thing | None = self.names.get("side")
        return side.name if side else None

    @property
    def _who(self) -> str:
        return str(self.names.get("it") or self._side or "")

    @property
    def _audience(self) -> Audience:
        """What is no side's, such as the weather, is for all to know."""
        if self._side is None and "it" not in self.names and "place" not in self.names:
            return () if self._occasion.is_secret else None
        return self._play.witnesses(self._side, is_secret=self._occasion.is_secret)

    def over(self, items: Formula, item_names: Iterable[str]) -> Iterable["Doer"]:
        for item in self._play.value(items, self.names, self._occasion):
            label = for_dice(item).label
            occasion = self._occasion._replace(label=f"{self._occasion.label}/{label}")
            yield Doer(self._play, self.names | dict.fromkeys(item_names, item), occasion)

    def holds(self, condition: Formula) -> bool:
        worked = self._play.worked(condition, self.names, self._occasion)
        if worked.has_rolled:
            working = self._play.fit_for(self._audience, worked)
            why, audience = self._occasion.why, self._audience
            self._play.tell(
                happened.Tested(why, self._who, working, worked.value, audience=audience)
            )
        return bool(worked.value)

    def do(self, effects: does.Effects) -> None:
        for effect in effects:
            self._play.spend(_WORK_OF_AN_EFFECT)
            match effect:
                case does.Change():
                    self._change(effect)
                case does.Let():
                    self._let(effect)
                case does.Provided(condition, more):
                    self.do(more if self.holds(condition) else ())
                case does.ForEach(items, item_names, more):
                    for each in self.over(items, item_names):
                        each.do(more)
                case does.Say():
                    self._say(effect)
                case does.RollOn():
                    self._roll_on(effect)
                case does.Draw():
                    self._draw(effect)
                case does.Act(name, arguments):
                    given = [each and self._value(each) for each in arguments]
                    self.names |= acts.act(self._play, name, self._side, self._occasion.why, given)

    def _value(self, formula: Formula) -> Any:
        return self._play.value(formula, self.names, self._occasion)

    def _change(self, effect: does.Change) -> None:
        play, counter = self._play, effect.counter
        is_secret = self._occasion.is_secret or counter.seen_by != "all"
        worked = play.worked(effect.value, self.names, self._occasion._replace(is_secret=is_secret))
        for thing in self._value(effect.target):
            changes.change(play, thing, counter, effect.sign, worked, self._occasion, self._side)

    def _let(self, effect: does.Let) -> None:
        worked = self._play.worked(effect.value, self.names, self._occasion)
        self.names[effect.name] = worked.value
        if worked.has_rolled:
            self._tell_roll(effect.name.replace("_", " "), worked, "")

    def _tell_roll(self, table: str, worked: Any, words: str) -> None:
        audience, total = self._audience, shown(worked.value)
        working = self._play.fit_for(audience, worked)
        why = self._occasion.why
        self._play.tell(
            happened.Rolled(why, table, self._who, working, total, words, audience=audience)
        )

    def _say(self, effect: does.Say) -> None:
        audience = None if effect.is_to_all else tuple(filter(None, [self._side]))
        words = self._play.in_words(effect.text, self.names, self._occasion)
        self._play.tell(happened.Said(self._occasion.why, words, audience=audience))

    def _roll_on(self, effect: does.RollOn) -> None:
        """A total that has no row does nothing."""
        worked = self._play.worked(effect.roll, self.names, self._occasion)
        row = next((row for row in effect.rows if row.covers(worked.value)), does.Row("", (), ()))
        within = Doer(self._play, self.names | {"roll": worked.value}, self._occasion)
        words = self._play.in_words(row.text, within.names, self._occasion)
        self._tell_roll(effect.table, worked, words)
        within.do(row.effects)

    def _draw(self, effect: does.Draw) -> None:
        play, side, why = self._play, self._side, self._occasion.why
        card = self._card(effect)
        if card is None or (effect.is_kept and side is None):
            return
        words = play.in_words(card.text, self.names, self._occasion)
        audience = (side,) if side and effect.is_kept else self._audience
        told = happened.Drew(
            why, effect.deck, self._who, card.name, words, effect.is_kept, audience=audience
        )
        play.tell(told)
        if side and effect.is_kept:
            play.world.hands.setdefault(side, []).append(card.name)
        Doer(play, self.names, self._occasion).do(card.effects)

    def _card(self, effect: does.Draw) -> does.Row | None:
        """In fog each side has a deck of its own, or its cards would tell of the others'."""
        play, world = self._play, self._play.world
        is_own = play.scenario.sight is not None
        drawn = world.drawn.setdefault(f"{effect.deck}/{self._side}" if is_own else effect.deck, [])
        if len(drawn) >= sum(card.copies for card in effect.cards):
            hands = [hand for s, hand in world.hands.items() if s == self._side or not is_own]
            drawn[:] = [
                c.name for c in effect.cards for hand in hands for _ in range(hand.count(c.name))
            ]
        left = [card for card in effect.cards for _ in range(card.copies - drawn.count(card.name))]
        if not left:
            return None
        occasion = self._occasion._replace(is_secret=self._occasion.is_secret or effect.is_kept)
        drawn.append((card := left[play.roll(len(left), occasion) - 1]).name)
        return card

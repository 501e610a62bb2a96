"""Reads the orders that a file makes: its own, its cards', and those of its other parts."""

import re
from collections.abc import Iterator
from dataclasses import replace

from judge.games.club.file.logic import Logic
from judge.games.club.file.moments import A_SIDE, AN_ARMY
from judge.games.club.file.section import Section
from judge.games.club.formulas.formula import Formula, Scope
from judge.games.club.formulas.functions import ANY_LIST
from judge.games.club.scenario import Deed
from judge.games.club.values import FLAG, NUMBER, SIDE, TEXT, Counter, Type, key_of

MOST_DEEDS = 60
JUDGES_WORDS = frozenset(
    "ACCOUNT ADDRESS ADMIT AGREE AWAY BACK BATTLE BROADCAST CANCEL CONCEDE CONFIRM CORRECT DEPUTY "
    "DICE DISCARD DISMISS DISPUTE DRAW EDIT EXTEND FEWER FINISH FOR GAME GM HELP HIDE HISTORY JOIN "
    "LOSSES MAP MEET NAME NEW NO ORDERS PASSWORD PAUSE POSTPONE PRESS PUBLISH READY RELEASE "
    "REPLACE REPORT RESEND RESIGN RESULT RESUME ROLL RULE RULES RUN SEAT SECRET SEND SET SHARE "
    "SHORTEN SHUFFLE START STATUS TELL TRACE UMPIRE UNDO UNPUBLISH UPDATE VOTE WAIT WATCH WHO "
    "WINNER YES".split()
)
ARMIES_WORDS = frozenset("ATTACK HOLD MARCH MERGE MOVE RETREAT SPLIT STANCE SUPPORT".split())
_VERB = re.compile(r"[^\W\d_]{2,20}( [^\W\d_]{1,20}){0,2}")
_WHENS = ("orders", "after moves", "after battles")


def read_deeds(top: Section, logic: Logic) -> dict[str, Deed]:
    deeds = {deed.verb: deed for deed in _built_in(top, logic)}
    taken = JUDGES_WORDS | (ARMIES_WORDS if "armies" in logic.glossary.parts else set())
    for name, entry in top.entries("orders", "an order", "do", MOST_DEEDS).items():
        deed = _own(name.upper(), entry, logic)
        for verb in (deed.verb, *deed.aliases):
            if not _VERB.fullmatch(verb):
                entry.fault("", f'"{verb}" cannot be an order. Use one to three words of letters.')
            elif verb.split()[0] in taken or any(
                verb in (d.verb, *d.aliases) for d in deeds.values()
            ):
                entry.fault("", f"{verb} means something else already. Choose another word.")
        deeds[deed.verb] = deed
    for deck in logic.decks.values():
        for card, entry in deck.rows.items() if deck.is_kept else ():
            deed = _own(f"PLAY {card}", entry, logic, is_a_card=True)
            deeds[deed.verb] = replace(deed, card=card, about=entry.text("say") or deed.about)
    if len(deeds) > MOST_DEEDS:
        top.fault("decks", f"there may be {MOST_DEEDS} orders and kept cards in all. Remove some.")
    return deeds


def _own(verb: str, entry: Section, logic: Logic, is_a_card: bool = False) -> Deed:
    is_an_armys = entry.choice("by", ("side", "army")) == "army"
    if is_an_armys and "armies" not in logic.glossary.parts:
        entry.fault("by", "the file has no armies. Add [armies], or remove this.")
    scope = AN_ARMY if is_an_armys else A_SIDE
    has_amount = entry.flag("amount") or key_of(entry.text("target")) in ("number", "amount")
    is_a_list = key_of(entry.text("target")) not in ("number", "amount")
    targets = _targets(entry, "target", logic, scope) if is_a_list else None
    choices = tuple(
        filter(None, (entry.checked_name(c, "a choice") for c in entry.names("choices")))
    )
    if is_a_list and entry.has("target") and targets is None:
        entry.ignore_the_rest()
        return Deed(verb, ())
    scope = _scope(scope, targets, choices)
    scope = scope.plus(None, amount=NUMBER) if has_amount else scope
    price = tuple(_price(entry, logic, scope))
    if not (entry.has("do") or is_a_card or entry.has("about")):
        entry.fault("", 'it does nothing. Add an effect, such as do = "say Hello".')
    is_free = not (price or is_an_armys or is_a_card)
    return Deed(
        verb,
        logic.effects(entry, scope.with_dice()),
        targets,
        choices,
        has_amount,
        is_an_armys,
        logic.formula(entry, "if", scope, FLAG),
        price,
        logic.formula(entry, "limit", A_SIDE, NUMBER, "1" * is_free),
        entry.choice("when", _WHENS, "after moves" if is_an_armys else None),
        entry.flag("secret"),
        about=entry.text("about"),
        aliases=tuple(alias.upper() for alias in entry.names("aliases")),
    )


def _targets(
    entry: Section, key: str, logic: Logic, scope: Scope, default: str = ""
) -> Formula | None:
    # A GM says what kind of thing it is, as often as which ones.
    usual = {"place": "all_places", "side": "rivals", "army": "armies", "unit": "units"}
    typed = entry.text(key) or default
    typed = usual.get(key_of(typed), typed) if key_of(typed) not in scope.subjects[:-1] else typed
    targets = logic.formula_in(entry, key, typed, scope, ANY_LIST)
    if targets and not targets.part.type.is_thing:
        entry.fault(key, f"{key} should be places, sides, armies or units. For words, use choices.")
        return None
    return targets


def _scope(scope: Scope, targets: Formula | None, choices: tuple[str, ...]) -> Scope:
    if choices:
        scope = scope.plus(None, choice=TEXT, stake=TEXT).among(choice=choices, stake=choices)
    if targets is None:
        return scope
    kind = Type(targets.part.type.base)
    if kind == SIDE:
        return scope.plus(None, target=kind, enemy=kind)
    if kind.base == "army" and "army" in scope.names:
        return scope.plus(None, target=kind)
    return scope.plus("target", target=kind, **{kind.base: kind})


def _price(entry: Section, logic: Logic, scope: Scope) -> Iterator[tuple[Counter, Formula]]:
    """From `price = "50 gold"`, or from `price = { gold = 50, wood = 2 }`."""
    purses = {
        key: counter
        for key, counter in logic.glossary.counters["side"].items()
        if counter.holds == NUMBER and counter.origin != "judge" and not counter.is_computed
    }
    given = entry.raw("price")
    if given is not None and not isinstance(given, dict):
        amount, _, name = entry.text("price").rpartition(" ")
        if amount[-1:] in ("", *"+-*/") or key_of(name) not in purses:
            amount, name = entry.text("price"), next(iter(purses)) if len(purses) == 1 else name
        given = {name: amount}
    for name, amount in (given or {}).items():
        if key_of(name) not in purses:
            entry.fault("price", 'say what is paid, as in price = "50 gold", from [counters].')
        elif formula := logic.formula_in(entry, "price", str(amount), scope, NUMBER):
            logic.glossary.used.add(("side", key_of(name)))
            yield purses[key_of(name)], formula


def _built_in(top: Section, logic: Logic) -> Iterator[Deed]:
    def made(verb: str, entry: Section, usual: str, effect: str, **more: object) -> Deed:
        """With the keys `targets`, `if`, `price` and `each_turn`, where the section has them."""
        is_main = verb in ("ATTACK", "CHALLENGE")
        keys = entry if is_main else Section(entry.file, {}, entry.path, entry.title)
        targets = _targets(keys, "targets", logic, A_SIDE, usual)
        stakes = tuple(keys.names("stakes")) if verb == "CHALLENGE" else ()
        scope = _scope(A_SIDE, targets or _targets(keys, "", logic, A_SIDE, usual), stakes)
        deed = Deed(
            verb,
            logic.effects_in(keys, "", [effect], scope.with_dice()),
            targets,
            stakes,
            condition=logic.formula(keys, "if", scope, FLAG),
            price=tuple(_price(keys, logic, scope)),
            limit=logic.needed(keys, "each_turn", A_SIDE, NUMBER, "1"),
            is_built_in=True,
        )
        return replace(deed, **more)  # type: ignore[arg-type]

    alliances, attacks = top.section("alliances"), top.section("attacks")
    if "attacks" in logic.glossary.parts:
        yield made("ATTACK", attacks, "frontier", "attack place", aliases=("INVADE",))
        if attacks.flag("allies"):
            yield made("REINFORCE", attacks, "NEAR(places, 1)", "reinforce place")
    if top.has("challenges"):
        yield made("CHALLENGE", top.section("challenges"), "rivals", "challenge enemy")
    if top.has("alliances") and alliances.whole("most", 0, 24) != 0:
        yield made("ALLY", alliances, "rivals", "ally with target")
        leave = made("LEAVE ALLIANCE", alliances, "", "leave the alliance")
        yield replace(leave, aliases=("LEAVE THE ALLIANCE", "BREAK ALLIANCE"))
    if alliances.flag("vassals"):
        yield made("SUBMIT", alliances, "sides WHERE it <> side", "overlord = target")

"""What a scenario's file must get right, beyond its shape."""

from judge.games.napoleonic.scenario.file import (
    CHOSEN,
    REGROUPING,
    TERRAINS,
    Card,
    Deed,
    Effect,
    File,
    Trigger,
)
from judge.rules.borders import check_distinct
from judge.rules.faults import Faults
from judge.rules.wording import listing

_DEEDS: dict[Trigger | None, tuple[Deed, ...]] = {
    "battle": ("dice", "hinder"),
    "siege": ("dice", "hinder"),
    "sea battle": ("dice", "hinder"),
    "card": ("cancel",),
    "entry": ("attrition", "halt"),
    "attrition": ("spare",),
    None: (
        "attrition", "cp", "draw", "discard", "steal", "troops", "shift", "break", "war", "raid",
        "system", "abdication", "succession",
    ),
}  # fmt: skip
_TRIGGERS: dict[str, tuple[Trigger | None, ...]] = {
    "event": (None,),
    "battle": ("battle", "siege", "sea battle"),
    "response": ("card", "entry", "attrition"),
}


def check_file(file: File, faults: Faults) -> None:
    if len(file.turns) < 2 and faults.is_read("turns"):
        faults.add("turns needs two names at least: the last follows only an abdication.")
    islands = [zone.island for zone in file.zones.values() if zone.island]
    check_distinct([*file.duchies, *file.zones, *islands, REGROUPING], faults)
    check_distinct(file.nations, faults)
    check_distinct(file.generals, faults)
    _check_board(file, faults)
    _check_nations(file, faults)
    _check_generals(file, faults)
    for number, card in file.cards.items():
        if not (number.isascii() and number.isdigit() and number[0] != "0" and len(number) < 5):
            faults.add(f'a card goes by a number from 1 to 9999, and not by "{number}".')
        if faults.is_read("cards", number):
            _check_card(file, faults, f"card {number}", card)


def _check_board(file: File, faults: Faults) -> None:
    seas = [name for name, zone in file.zones.items() if not zone.island]
    for name, duchy in file.duchies.items():
        faults.known(name, "power", (duchy.owner, *duchy.recruiters), file.nations)
        faults.known(name, "zone", duchy.port, seas)
        if duchy.capital and not (duchy.owner and duchy.home and duchy.key):
            faults.add(f"{name} is a capital, so it must be a key duchy in its owner's home.")
        if duchy.fortress and not duchy.owner:
            faults.add(f"{name} is a fortress, so it needs an owner to man it.")
        if duchy.strait and len(duchy.port) != 2:
            faults.add(f"{name} guards a strait, so its port must be on two zones.")
    for name, zone in file.zones.items():
        faults.known(name, "zone", zone.borders, () if zone.island else seas)
    faults.known("routes", "kind of route", file.routes, TERRAINS)
    for terrain, routes in file.routes.items():
        for start, ends in routes.items():
            faults.known(f"routes.{terrain}", "duchy", (start, *ends), file.duchies)
    for strait in file.straits:
        faults.known("straits", "duchy", strait.between, file.duchies)
        faults.known("straits", "zone", [strait.zone], seas)


def _check_nations(file: File, faults: Faults) -> None:
    leaders = [nation for nation in file.nations.values() if nation.leads]
    if sorted(str(n.leads) for n in leaders if n.major) != ["Coalition", "Imperial"] or leaders[2:]:
        faults.add('one major power must have leads = "Imperial", and one "Coalition".')
    owners = {duchy.owner for duchy in file.duchies.values()}
    # A duchy that could not be read, or whose owner is misspelt, might be anybody's.
    can_count = faults.is_read("duchies") and owners <= {*file.nations, None}
    for name, nation in file.nations.items():
        if not faults.is_read("nations", name):
            continue
        own = [duchy for duchy in file.duchies.values() if duchy.owner == name]
        if can_count and not any(duchy.capital for duchy in own):
            faults.add(f"{name} has no capital. Give one of its duchies capital = true.")
        if (keys := sum(duchy.key for duchy in own)) != nation.keys and can_count:
            faults.add(f"{name} has keys = {nation.keys}, but its duchies add up to {keys}.")
        if not 1 <= nation.hand[0] <= nation.hand[1]:
            faults.add(f"the hand of {name} must be [least, most], and 1 at least.")
    if len(file.cards) < (needed := sum(nation.hand[1] for nation in file.nations.values())):
        faults.add(f"the deck has {len(file.cards)} cards, but full hands take {needed}.")


def _check_generals(file: File, faults: Faults) -> None:
    regions = sorted({region for duchy in file.duchies.values() for region in duchy.regions})
    for name, general in file.generals.items():
        lender = general.serves.nation if general.serves else None
        faults.known(name, "power", (general.nation, lender), file.nations)
        faults.known(
            name, "general", (general.nemesis, general.never_under, general.heir), file.generals
        )
        faults.known(name, "region", [general.confined], regions)
        faults.known(name, "region", [general.levy], [*regions, "home"])
        for rating in general.ratings:
            foes = (rating.against, rating.not_against)
            faults.known(name, "general or power", foes, [*file.generals, *file.nations])


def _check_card(file: File, faults: Faults, where: str, card: Card) -> None:
    faults.known(where, "power", (*card.powers, *card.barred), file.nations)
    if card.trigger not in _TRIGGERS[card.kind]:
        wanted = listing((f'"{each}"' for each in _TRIGGERS[card.kind] if each), "or")
        faults.add(f"{where} is of kind {card.kind}, which takes {wanted or 'no'} trigger.")
        return
    if card.compulsory and (card.target or card.trigger):
        faults.add(f"{where} is compulsory, so it must be an event with nothing to choose.")
    if card.target == "power" and any(effect.at == CHOSEN for effect in card.effects):
        faults.add(f"{where} may let its player choose a power or a duchy, but not both.")
    for effect in card.effects:
        if effect.do not in _DEEDS[card.trigger]:
            allowed = listing(_DEEDS[card.trigger], "or")
            faults.add(f'{where} cannot do "{effect.do}". Such a card can do {allowed}.')
        elif card.kind == "event":
            _check_effect(file, faults, where, effect)


def _check_effect(file: File, faults: Faults, where: str, effect: Effect) -> None:
    faults.known(where, "duchy", [effect.at], [*file.duchies, CHOSEN])
    faults.known(where, "power", [effect.foe], file.nations)
    if effect.do in ("abdication", "succession"):
        faults.known(where, "general", [effect.on or ""], file.generals)
    elif effect.do in ("shift", "break"):
        minors = [name for name, nation in file.nations.items() if not nation.major]
        faults.known(where, "minor power", [effect.on or ""], [*minors, CHOSEN])
    else:
        faults.known(where, "power", [effect.on], [*file.nations, CHOSEN])
    if effect.do == "troops" and not effect.at:
        faults.add(f'{where} raises troops, so it needs "at".')
    if effect.do == "attrition" and not (effect.at or effect.on):
        faults.add(f'{where} causes attrition, so it needs "at" a duchy or "on" a homeland.')

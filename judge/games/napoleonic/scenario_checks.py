"""What a scenario's file must get right, beyond its shape."""

from collections.abc import Collection, Iterable

from judge.errors import Refusal
from judge.games.napoleonic.scenario_file import CHOSEN, Card, Deed, Effect, File, Terrain, Trigger
from judge.rules.dice import slug
from judge.rules.wording import hint, listing

TERRAINS: tuple[Terrain, ...] = ("plain", "rough", "pass", "marsh")
REGROUPING = "Regrouping"
"""The place, off the board, of pieces that have been scattered."""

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


def known(where: str, noun: str, names: Iterable[str | None], among: Collection[str]) -> None:
    for name in names:
        if name is not None and name not in among:
            raise Refusal(f'in {where}, there is no {noun} called "{name}". {hint(name, among)}')


def check_file(file: File) -> None:
    if len(file.turns) < 2:
        raise Refusal("turns needs two names at least: the last follows only an abdication.")
    islands = [zone.island for zone in file.zones.values() if zone.island]
    _check_distinct([*file.duchies, *file.zones, *islands, REGROUPING])
    _check_distinct(file.nations)
    _check_distinct(file.generals)
    _check_board(file)
    _check_nations(file)
    _check_generals(file)
    for number, card in file.cards.items():
        if not (number.isascii() and number.isdigit() and number[0] != "0" and len(number) < 5):
            raise Refusal(f'a card goes by a number from 1 to 9999, and not by "{number}".')
        _check_card(file, f"card {number}", card)


def _check_distinct(names: Iterable[str]) -> None:
    seen = {""}
    for name in names:
        if slug(name) in seen:
            raise Refusal(f'"{name}" cannot be told from another name. Rename it.')
        seen.add(slug(name))


def _check_board(file: File) -> None:
    seas = [name for name, zone in file.zones.items() if not zone.island]
    for name, duchy in file.duchies.items():
        known(name, "power", (duchy.owner, *duchy.recruiters), file.nations)
        known(name, "zone", duchy.port, seas)
        if duchy.capital and not (duchy.owner and duchy.home and duchy.key):
            raise Refusal(f"{name} is a capital, so it must be a key duchy in its owner's home.")
        if duchy.fortress and not duchy.owner:
            raise Refusal(f"{name} is a fortress, so it needs an owner to man it.")
        if duchy.strait and len(duchy.port) != 2:
            raise Refusal(f"{name} guards a strait, so its port must be on two zones.")
    for name, zone in file.zones.items():
        known(name, "zone", zone.borders, () if zone.island else seas)
    known("routes", "kind of route", file.routes, TERRAINS)
    for terrain, routes in file.routes.items():
        for start, ends in routes.items():
            known(f"routes.{terrain}", "duchy", (start, *ends), file.duchies)
    for strait in file.straits:
        known("straits", "duchy", strait.between, file.duchies)
        known("straits", "zone", [strait.zone], seas)


def _check_nations(file: File) -> None:
    leaders = [nation for nation in file.nations.values() if nation.leads]
    if sorted(str(n.leads) for n in leaders if n.major) != ["Coalition", "Imperial"] or leaders[2:]:
        raise Refusal('one major power must have leads = "Imperial", and one "Coalition".')
    for name, nation in file.nations.items():
        own = [duchy for duchy in file.duchies.values() if duchy.owner == name]
        if not any(duchy.capital for duchy in own):
            raise Refusal(f"{name} has no capital. Give one of its duchies capital = true.")
        if (keys := sum(duchy.key for duchy in own)) != nation.keys:
            raise Refusal(f"{name} has keys = {nation.keys}, but its duchies add up to {keys}.")
        if not 1 <= nation.hand[0] <= nation.hand[1]:
            raise Refusal(f"the hand of {name} must be [least, most], and 1 at least.")
    if len(file.cards) < (needed := sum(nation.hand[1] for nation in file.nations.values())):
        raise Refusal(f"the deck has {len(file.cards)} cards, but full hands take {needed}.")


def _check_generals(file: File) -> None:
    regions = sorted({region for duchy in file.duchies.values() for region in duchy.regions})
    for name, general in file.generals.items():
        lender = general.serves.nation if general.serves else None
        known(name, "power", (general.nation, lender), file.nations)
        known(name, "general", (general.nemesis, general.never_under, general.heir), file.generals)
        known(name, "region", [general.confined], regions)
        known(name, "region", [general.levy], [*regions, "home"])
        for rating in general.ratings:
            foes = (rating.against, rating.not_against)
            known(name, "general or power", foes, [*file.generals, *file.nations])


def _check_card(file: File, where: str, card: Card) -> None:
    known(where, "power", (*card.powers, *card.barred), file.nations)
    if card.trigger not in _TRIGGERS[card.kind]:
        wanted = listing((f'"{each}"' for each in _TRIGGERS[card.kind] if each), "or")
        raise Refusal(f"{where} is of kind {card.kind}, which takes {wanted or 'no'} trigger.")
    if card.compulsory and (card.target or card.trigger):
        raise Refusal(f"{where} is compulsory, so it must be an event with nothing to choose.")
    if card.target == "power" and any(effect.at == CHOSEN for effect in card.effects):
        raise Refusal(f"{where} may let its player choose a power or a duchy, but not both.")
    for effect in card.effects:
        if effect.do not in _DEEDS[card.trigger]:
            allowed = listing(_DEEDS[card.trigger], "or")
            raise Refusal(f'{where} cannot do "{effect.do}". Such a card can do {allowed}.')
        if card.kind == "event":
            _check_effect(file, where, effect)


def _check_effect(file: File, where: str, effect: Effect) -> None:
    known(where, "duchy", [effect.at], [*file.duchies, CHOSEN])
    known(where, "power", [effect.foe], file.nations)
    if effect.do in ("abdication", "succession"):
        known(where, "general", [effect.on or ""], file.generals)
    elif effect.do in ("shift", "break"):
        minors = [name for name, nation in file.nations.items() if not nation.major]
        known(where, "minor power", [effect.on or ""], [*minors, CHOSEN])
    else:
        known(where, "power", [effect.on], [*file.nations, CHOSEN])
    if effect.do == "troops" and not effect.at:
        raise Refusal(f'{where} raises troops, so it needs "at".')
    if effect.do == "attrition" and not (effect.at or effect.on):
        raise Refusal(f'{where} causes attrition, so it needs "at" a duchy or "on" a homeland.')

"""What the members are called, and whom a typed name means."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.options import named_seat
from judge.config import checked_address
from judge.errors import Refusal
from judge.rules.dice import slug
from judge.rules.parties import Party
from judge.rules.wording import listing
from judge.store.rows import MemberRow

Office = Literal["GM", "deputy"]

LONGEST_NAME = 40
_NAME = re.compile(r"[^\W\d_][\w'’. -]*")
_OFFICIAL = re.compile(
    r"(^|-)(g-?m|games?-?master|umpire|referee|moderator|deputy)(-|$)"
    r"|^(the-)?(judge|admin|organi[sz]er|all|everybody|everyone)$"
)
_LOOKALIKES = str.maketrans("ԍɢмμᴍ", "ggmmm")
_OWN_TEAM = re.compile(r"((my|our|the)-)?(team(-?mates?)?|house|camp|side|allies|ally|alliance)")


def sounds_official(name: str) -> bool:
    return _OFFICIAL.search(slug(name).translate(_LOOKALIKES)) is not None


def name_and_address(typed: str, what: str) -> tuple[str, str]:
    """From `Jo Smith <jo@example.org>`, or from an address alone."""
    match = re.fullmatch(r"(.*?)\s*<([^<>]*)>\s*", typed)
    name, address = match.groups() if match else ("", typed)
    return name, checked_address(address, what)


def checked_name(campaign: Campaign, typed: str, own_seats: Sequence[str]) -> str:
    name = " ".join(typed.strip().strip("\"'“”").split())
    if not _NAME.fullmatch(name) or len(name) > LONGEST_NAME:
        raise Refusal(f'"{name[:50]}" cannot be a name. Use up to {LONGEST_NAME} letters.')
    seats = (*campaign.seats, *campaign.game.seating(campaign.scenario).names)
    if sounds_official(name) or slug(name) in (slug(s) for s in seats if s not in own_seats):
        raise Refusal(f'"{name}" would pass for somebody else in {campaign.name}. Choose another.')
    return name


def set_name(campaign: Campaign, address: str, name: str) -> None:
    campaign.work.tx.update_all(MemberRow, {"name": name}, campaign_id=campaign.id, address=address)


def learn_name(campaign: Campaign, address: str, shown: str) -> None:
    """From a From header, for a member who has no name yet. "Smith, Jo" is Jo Smith."""
    if not shown or all(each.name is not None for each in campaign.all(MemberRow, address=address)):
        return
    name = " ".join(reversed(re.sub(r"\(.*?\)", "", shown).split(",", 1)))
    # Some mail programs make a name out of the address, which is private.
    if name.strip().lower() != address.partition("@")[0] or name.strip().isalpha():
        with suppress(Refusal):
            set_name(campaign, address, checked_name(campaign, name, campaign.seats_of(address)))


def are_unknown(campaign: Campaign) -> bool:
    """Whether nobody is to learn who plays what."""
    return campaign.settings.gunboat and campaign.stage != "finished"


def who_plays(campaign: Campaign, address: str) -> str:
    """Of a GM or a deputy, for all to read."""
    return "who plays" + f" {listing(campaign.seats_of(address))}" * (not are_unknown(campaign))


def name_of(campaign: Campaign, address: str | None) -> str | None:
    members = () if are_unknown(campaign) and campaign.seats_of(address or "") else campaign.members
    return next((m.name for m in members if m.address == address and m.name), None)


def names_of(campaign: Campaign, seat: str) -> list[str]:
    names = (m.name for m in campaign.members if m.role == "player" and m.seat == seat)
    return [] if are_unknown(campaign) else list(dict.fromkeys(filter(None, names)))


def with_players(campaign: Campaign, seat: str) -> str:
    """Such as "Wales (Jo Smith)"."""
    names = [name for name in names_of(campaign, seat) if slug(name) != slug(seat)]
    return f"{seat} ({listing(names)})" if names else seat


def nicknames(campaign: Campaign) -> dict[str, list[str]]:
    """The seats of each whole name, first name and surname, by its slug."""
    found: dict[str, dict[str, None]] = {}
    for seat in campaign.seats:
        for words in (slug(name).split("-") for name in names_of(campaign, seat)):
            for key in ("-".join(words), words[0], words[-1]):
                found.setdefault(key, {})[seat] = None
    return {key: list(seats) for key, seats in found.items() if len(key) > 1}


def seat_meant(campaign: Campaign, typed: str, among: Sequence[str] | None = None) -> str:
    """A seat, by its own name or by its player's."""
    seats = list(campaign.seats if among is None else among)
    played = [seat for seat in nicknames(campaign).get(slug(typed), ()) if seat in seats]
    if slug(typed) in map(slug, seats) or not played:
        return named_seat(typed, seats)
    if played[1:]:
        which = listing((with_players(campaign, seat) for seat in played), "or")
        raise Refusal(f'"{typed}" could be {which}. Give the seat.')
    return played[0]


def parties(campaign: Campaign) -> Sequence[Party]:
    of_view = getattr(campaign.game, "parties", None)
    found = of_view(campaign.view(None)) if of_view and campaign.snapshot is not None else ()
    return [party for party in found if party.seats]


def party_meant(campaign: Campaign, typed: str, own: str | None) -> Party:
    """Whom press is for: a seat, a player, one of the game's parties, or the writer's team."""
    key = slug(typed)
    if key in map(slug, campaign.seats):
        return _alone(named_seat(typed, list(campaign.seats)))
    if _OWN_TEAM.fullmatch(key):
        return _own_team(campaign, own)
    found = [
        party
        for party in parties(campaign)
        if key.removeprefix("the-")
        in (slug(n).removeprefix("the-") for n in (party.name, *party.aliases))
    ]
    if not found:
        return _alone(seat_meant(campaign, typed))
    found += [_alone(seat) for seat in nicknames(campaign).get(key, ())]
    if len({party.seats for party in found}) > 1:
        which = listing((f"{p.name} ({listing(p.seats)})" for p in found), "or")
        raise Refusal(f'"{typed}" could be {which}. Say which, or give the seats.')
    return found[0]


def _alone(seat: str) -> Party:
    return Party(seat, (seat,))


def _own_team(campaign: Campaign, own: str | None) -> Party:
    teams = [party for party in parties(campaign) if party.is_a_team and own in party.seats]
    if len(teams) == 1:
        return teams[0]
    if teams:
        return Party("your allies", tuple(dict.fromkeys(s for t in teams for s in t.seats)))
    if own is None or len(campaign.addresses(own)) < 2:
        raise Refusal("You are in no team just now. Name the seats or the players.")
    return _alone(own)


def confidant(campaign: Campaign, seat: str | None) -> Office | None:
    """Who may be shown what a seat has written of its plans, being no rival of it."""
    if seat is None or campaign.gm_may_see(seat):
        return "GM"
    return "deputy" if campaign.deputy and not campaign.seats_of(campaign.deputy) else None


def address_of(campaign: Campaign, office: Office) -> str:
    return (campaign.deputy if office == "deputy" else None) or campaign.work.config.gm

"""Who wrote a letter, for which campaign and seat, and whether that is proven."""

import re
from collections.abc import Sequence
from datetime import timedelta
from difflib import get_close_matches
from typing import Literal

from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.passwords import is_password
from judge.campaign.letters import limits
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.script import Part, commands
from judge.rules.dice import slug
from judge.rules.wording import listing
from judge.store.rows import OUTSIDERS, CampaignRow, MemberRow, TokenRow

# A token of the open phase is good for as long as that lasts.
TOKEN_LASTS = timedelta(days=60)


def identify(letter: OpenLetter) -> Actor:
    work, script, token = letter.work, letter.script, letter.token
    address, subject = letter.mail.sender, letter.mail.subject
    if address is None:
        return Actor(work=work, is_stranger=True)
    actor = Actor(work=work, address=address, office="GM" if address == work.config.gm else None)
    places = _campaigns_of(work, address)
    actor.is_stranger = not places and actor.office is None
    answered = [row.name for row in places if token and row.id == token.campaign_id]
    tagged = re.findall(r"\[([\w-]+)\]", subject.lower())
    live = [row.name for row in places if row.stage != "finished"]
    choice = _Choice(
        "GAME",
        [row.name for row in places],
        work.tx.column(CampaignRow, "name") if commands(script, "game") else [],
    )
    name = choice.make(actor, script, [*answered, *tagged], subject, live)
    if name is None:
        return actor
    campaign = actor.campaign = Campaign(work, next(row for row in places if row.name == name))
    actor.office = actor.office or ("deputy" if campaign.deputy == address else None)
    if seats := campaign.seats_of(address):
        implied = [token.seat] if token and token.seat and answered == [name] else []
        # The subject of our own mail may name another seat, as that of a broadcast does.
        hint = "" if token else subject
        choice = _Choice("SEAT", seats, list(campaign.seats))
        actor.seat = choice.make(actor, script, implied, hint, seats)
    return actor


def is_proven(actor: Actor, letter: OpenLetter) -> bool:
    work, address, dmarc = actor.work, actor.need_address(), letter.mail.dmarc
    if dmarc == "pass":
        return True
    if dmarc != "fail" and (work.config.trust == "address" or _is_live(work, letter.token)):
        return True
    # After so many unproven letters, a right password may only be a lucky guess.
    if limits.letters_today(work, address, proven=False) >= 2 * limits.MOST_UNPROVEN_LETTERS:
        return False
    offered = commands(letter.script, "password")[:1]
    return any(is_password(work, address, each.args[0]) for each in offered)


def _is_live(work: UnitOfWork, token: TokenRow | None) -> bool:
    if token is None:
        return False
    is_open = work.tx.count(CampaignRow, id=token.campaign_id, phase=token.phase) > 0
    return is_open or work.now - token.issued_at < TOKEN_LASTS


def _campaigns_of(work: UnitOfWork, address: str) -> list[CampaignRow]:
    if address == work.config.gm:
        return work.tx.all(CampaignRow)
    members = work.tx.all(MemberRow, address=address)
    ids = dict.fromkeys(each.campaign_id for each in members if each.role not in OUTSIDERS)
    return [work.tx.one(CampaignRow, id=each) for each in ids]


class _Choice:
    """Picks one of an actor's campaigns, or one of his seats. Both go by the same rule."""

    def __init__(
        self, keyword: Literal["GAME", "SEAT"], own: Sequence[str], every: Sequence[str]
    ) -> None:
        self._keyword = keyword
        self._noun = "campaign" if keyword == "GAME" else "seat"
        self._own = {slug(name): name for name in own}
        self._every = [slug(name) for name in every]

    def make(
        self,
        actor: Actor,
        script: Sequence[Part],
        implied: Sequence[str],
        subject: str,
        likely: Sequence[str],
    ) -> str | None:
        lines = commands(script, self._keyword.lower())
        # "GAME ON!" is chat, but the name of a rival's seat, or a slip in a name, is a mistake.
        unknown = [
            line
            for line in lines
            if slug(line.args[0]) not in self._own
            and get_close_matches(slug(line.args[0]), self._every, 1, 0.75)
        ]
        written, answered = self._among_own([c.args[0] for c in lines]), self._among_own(implied)
        if written and set(answered) - set(written):
            actor.conflict = (
                f"It says {self._keyword} {written[0]}, but it answers a mail about "
                f"{listing(name for name in answered if name not in written)}"
            )
        in_subject = [name for key, name in self._own.items() if f"-{key}-" in f"-{slug(subject)}-"]
        candidates = written or answered or in_subject or likely or list(self._own.values())
        if unknown:
            actor.doubt = f'You have no {self._noun} called "{unknown[0].args[0][:40]}".'
        elif len(candidates) == 1:
            return candidates[0]
        elif candidates:
            actor.doubt = f"I cannot tell which {self._noun} this letter is for."
        if self._own:
            options = listing((f"{self._keyword} {n}" for n in list(self._own.values())[:12]), "or")
            actor.doubt = f"{actor.doubt} Send it again with one line that says {options}."
        return None

    def _among_own(self, names: Sequence[str]) -> list[str]:
        return list(dict.fromkeys(self._own[slug(n)] for n in names if slug(n) in self._own))

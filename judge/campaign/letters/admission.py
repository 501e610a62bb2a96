"""Whether a letter is to be read at all, and as whose."""

from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.options import named_seat
from judge.campaign.letters import limits
from judge.campaign.letters.fates import (
    Automatic,
    FromAStranger,
    MisnamedFile,
    NotAdmitted,
    OverTheLimit,
)
from judge.campaign.letters.identity import identify, is_proven
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.script import commands
from judge.campaign.letters.timing import held
from judge.errors import Refusal
from judge.mail_types import OrderFile
from judge.store.rows import MemberRow


def admit(letter: OpenLetter) -> Actor | NotAdmitted:
    if letter.mail.automatic:
        return Automatic()
    if letter.arrival.order_file:
        return _owner_of_file(letter, letter.arrival.order_file)
    work, actor = letter.work, identify(letter)
    if actor.address is None or (actor.is_stranger and not _is_applying(letter)):
        return _from_another_address(letter) or FromAStranger()
    if not is_proven(actor, letter):
        return held(letter, actor, "failed" if letter.mail.dmarc == "fail" else "unproven")
    count = limits.letters_today(work, actor.address, proven=True)
    work.tx.update(letter.row, is_proven=True)
    plays = actor.office or work.tx.count(MemberRow, address=actor.address, role="player")
    most = limits.MOST_LETTERS if plays else limits.MOST_LETTERS_OF_AN_ONLOOKER
    if count >= most:
        return OverTheLimit(most, is_news=count == most and not actor.is_stranger)
    return held(letter, actor, "conflict") if actor.conflict else actor


def vouched_for(letter: OpenLetter, by: str | None) -> Actor:
    """The writer of a held letter. `by` is None if the GM releases it."""
    work, row, actor = letter.work, letter.row, identify(letter)
    work.tx.update(row, is_proven=True)
    if by is not None and by == actor.address:
        return actor
    # Somebody else can vouch for a seat's orders, but not for the sender's own powers.
    actor.office = None
    if row.campaign_id and row.seat:
        return Actor(work=work, campaign=Campaign.with_id(work, row.campaign_id), seat=row.seat)
    return actor


def _owner_of_file(letter: OpenLetter, file: OrderFile) -> Actor | MisnamedFile:
    try:
        campaign = Campaign.named(letter.work, file.campaign)
        seat = named_seat(file.seat, list(campaign.seats))
    except Refusal as refusal:
        return MisnamedFile(str(refusal))
    letter.work.tx.update(letter.row, is_proven=True)
    return Actor(work=letter.work, campaign=campaign, seat=seat, is_handed_in=True)


def _is_applying(letter: OpenLetter) -> bool:
    asked_to_confirm = letter.token is not None and letter.token.letter_id is not None
    return asked_to_confirm or bool(commands(letter.script, "join", "watch"))


def _from_another_address(letter: OpenLetter) -> NotAdmitted | None:
    """A stranger who answers a seat's mail is most likely its player."""
    for token in letter.tokens[:1]:
        if token.campaign_id and token.seat and letter.lines:
            campaign = Campaign.with_id(letter.work, token.campaign_id)
            if token.address in campaign.addresses(token.seat):
                actor = Actor(work=letter.work, campaign=campaign, seat=token.seat)
                return held(letter, actor, "other address")
    return None

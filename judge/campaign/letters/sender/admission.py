"""Whether a letter is to be read at all, and as whose."""

from msgspec.structs import replace

from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.people import seat_meant
from judge.campaign.letters import limits
from judge.campaign.letters.fates import (
    Automatic,
    FromAStranger,
    MisnamedFile,
    NotAdmitted,
    OverTheLimit,
)
from judge.campaign.letters.opening import OpenLetter
from judge.campaign.letters.script import commands
from judge.campaign.letters.sender.confirming_replies import latest_application
from judge.campaign.letters.sender.identity import identify, is_proven
from judge.campaign.letters.timing import held
from judge.errors import Refusal
from judge.mail_types import OrderFile
from judge.store.rows import CampaignRow, MemberRow


def admit(letter: OpenLetter) -> Actor | NotAdmitted:
    if letter.mail.automatic:
        return Automatic()
    if letter.arrival.order_file:
        return _owner_of_file(letter, letter.arrival.order_file)
    work, actor = letter.work, identify(letter)
    if actor.address is None or (actor.is_stranger and not _is_applying(letter)):
        return _from_another_address(letter) or FromAStranger()
    if not is_proven(actor, letter):
        if not actor.is_stranger and (elsewhere := _from_another_address(letter)):
            return elsewhere
        return held(letter, actor, "failed" if letter.mail.dmarc == "fail" else "unproven")
    count = limits.letters_today(work, letter.came_from or actor.address, proven=True)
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
    if by is not None and by == _address_answered(letter):
        return identify(_as_from(letter, by))
    # Somebody else can vouch for a seat's orders, but not for the sender's own powers.
    actor.office = None
    if row.campaign_id and row.seat:
        return Actor(work=work, campaign=Campaign.with_id(work, row.campaign_id), seat=row.seat)
    return actor


def _owner_of_file(letter: OpenLetter, file: OrderFile) -> Actor | MisnamedFile:
    try:
        campaign = Campaign.named(letter.work, file.campaign)
        seat = seat_meant(campaign, file.seat)
    except Refusal as refusal:
        return MisnamedFile(str(refusal))
    letter.work.tx.update(letter.row, is_proven=True)
    return Actor(work=letter.work, campaign=campaign, seat=seat, is_handed_in=True)


def _is_applying(letter: OpenLetter) -> bool:
    work, token = letter.work, letter.token
    # Until he is in a campaign, our only mail to him is about joining one.
    if token and (token.letter_id or (token.campaign_id is None and not token.seat)):
        return True
    if commands(letter.script, "confirm") and latest_application(work, letter.mail.sender or ""):
        return True
    requests = commands(letter.script, "join", "watch")
    names = [each.args[0].lower() for each in requests if each.args]
    # Junk mail says "Join now", but it does not know the name of a campaign.
    is_genuine = not letter.mail.is_junk or any(
        work.tx.count(CampaignRow, name=n) for n in names[:5]
    )
    return bool(requests) and is_genuine


def _from_another_address(letter: OpenLetter) -> NotAdmitted | None:
    """Whoever answers a member's mail, and is not in that campaign, is most likely that member."""
    address = _address_answered(letter)
    if address is None or not letter.lines:
        return None
    token, actor = letter.tokens[0], identify(_as_from(letter, address))
    if token.seat and not (actor.campaign and actor.seat):
        return None
    is_wanted = not actor.is_stranger or latest_application(letter.work, address) or token.letter_id
    return held(letter, actor, "other address") if is_wanted else None


def _address_answered(letter: OpenLetter) -> str | None:
    """That of the mail which it answers, if its sender has no business with that mail."""
    work, sender = letter.work, letter.mail.sender
    if letter.token or not letter.tokens or sender == work.config.gm:
        return None
    token = letter.tokens[0]
    among = {"campaign_id": token.campaign_id} if token.campaign_id else {}
    is_member = any(
        work.tx.count(MemberRow, address=sender, role=role, **among)
        for role in ("player", "deputy")
    )
    return None if is_member else token.address


def _as_from(letter: OpenLetter, address: str) -> OpenLetter:
    return replace(letter, mail=replace(letter.mail, sender=address))

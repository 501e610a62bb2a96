"""RESEND: the mail that opened this phase, and any that was refused, goes out again."""

import re

from judge.campaign.commands.command import EVERYBODY, Command, Reply
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.people import seat_meant
from judge.campaign.mailroom import pausing
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.resending import requeue, send_again
from judge.config import checked_address
from judge.errors import Refusal
from judge.rules.wording import listing
from judge.store.rows import MailRow

MOST_REFUSED_MAILS = 20


def resend(actor: Actor, command: Command) -> Reply:
    """The reply says only whose mail it is, since a GM who plays may not know even its subjects."""
    campaign = actor.need_campaign()
    whom = re.sub(r"(?i),? *\b(please|thanks)\W*$|[.!]+$", "", "".join(command.args))
    if actor.office:
        addresses = _chosen_by_the_gm(actor, campaign, whom)
        pausing.try_now(actor.work)
    else:
        addresses = [actor.need_address()]
    addresses = [address for address in addresses if _resend_to(campaign, address)]
    if not addresses:
        raise Refusal("There is no mail to send again. STATUS says how things stand.")
    if addresses == [actor.address]:
        return Reply("Your mail for this phase comes again, with any that could not be delivered.")
    seats = dict.fromkeys(seat for each in addresses for seat in campaign.seats_of(each))
    names = listing(seats) or "an onlooker"
    put_on_record(campaign, "gm", f"The {actor.office} had mail sent again to {names}.")
    return Reply(f"The mail of {names} goes again, to the same addresses as before.")


def _chosen_by_the_gm(actor: Actor, campaign: Campaign, whom: str) -> list[str]:
    everybody = list(dict.fromkeys(member.address for member in campaign.members))
    if not whom:
        lacking = [each for each in (*everybody, actor.work.config.gm) if _refused(campaign, each)]
        return list(dict.fromkeys([*filter(None, [actor.address]), *lacking])) or everybody
    if whom.lower() in EVERYBODY:
        return everybody
    if "@" not in whom:
        return campaign.addresses(seat_meant(campaign, whom))
    address = checked_address(whom, "The address")
    if address not in (*everybody, actor.work.config.gm):
        raise Refusal(f"{address} is not in {campaign.name}, and mail goes only to its own reader.")
    return [address]


def _resend_to(campaign: Campaign, address: str) -> bool:
    mails = _theirs(campaign, address, phase=campaign.phase_number)
    openings = [mail for mail in mails if mail.kind == "opening"]
    # Whoever came in during the phase had one mail in the place of its opening.
    wanted = openings or [m for m in mails if m.sets_deadline][:1] or mails[:1]
    chosen = {mail.id: mail for mail in (*_refused(campaign, address), *wanted)}
    waiting = {mail.subject for mail in mails if mail.status == "queued"}
    for mail in chosen.values():
        if mail.status == "sent" and mail.subject not in waiting:
            send_again(campaign.work, mail)
        elif mail.status != "sent":
            requeue(campaign.work, mail)
            campaign.work.tx.update(mail, caused_by=campaign.work.caused_by)
    return bool(chosen)


def _refused(campaign: Campaign, address: str) -> list[MailRow]:
    waiting = _theirs(campaign, address, status="queued", not_before__from=campaign.work.now)
    return _theirs(campaign, address, status="failed")[-MOST_REFUSED_MAILS:] + waiting


def _theirs(campaign: Campaign, address: str, **where: object) -> list[MailRow]:
    """But for that of a seat which he has left."""
    seats = (None, *campaign.seats_of(address))
    return [m for m in campaign.all(MailRow, recipient=address, **where) if m.seat in seats]

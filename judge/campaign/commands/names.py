"""A member's own details: name, address, and which mails to get."""

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core import people
from judge.campaign.core.actor import Actor
from judge.errors import Refusal
from judge.rules.orders import entries_in
from judge.store.rows import MemberRow


def name(actor: Actor, command: Command) -> Reply:
    campaign, address, typed = actor.need_campaign(), actor.need_address(), command.args[0]
    if not campaign.count(MemberRow, address=address):
        raise Refusal(f"You hold no seat in {campaign.name}, so the others know you as the GM.")
    if actor.seat and campaign.is_playing:
        readings = campaign.game.read(campaign.view(actor.seat), command.typed)
        if orders := entries_in(readings):
            raise Refusal(f"NAME gives your own name. For that order, write {orders[0].text}")
    if typed.lower().rstrip(".") == "none":
        people.set_name(campaign, address, "")
        return Reply("The others are not told your name.")
    chosen = people.checked_name(campaign, typed.rstrip(".!"), campaign.seats_of(address))
    people.set_name(campaign, address, chosen)
    if people.are_unknown(campaign):
        return Reply(f"The others will know you as {chosen}, once the campaign has ended.")
    return Reply(f"The others know you as {chosen}, and can use that name for your seat.")


def share(actor: Actor, command: Command) -> Reply:
    is_shared = command.verb.name == "share"
    address = _set_own(actor, shares_address=is_shared)
    if is_shared and people.are_unknown(actor.need_campaign()):
        return Reply(f"The others can see {address} with WHO, once the campaign has ended.")
    if is_shared:
        return Reply(f"The others can see {address} with WHO. HIDE ADDRESS takes that back.")
    return Reply("The others are not shown your address.")


def choose_mails(actor: Actor, command: Command) -> Reply:
    wants_everything = command.verb.name == "everything"
    _set_own(actor, wants_everything=wants_everything)
    if wants_everything:
        return Reply("You get the result of every phase at once. FEWER MAILS takes that back.")
    return Reply("A minor phase in which you have no part is told with your next result.")


def _set_own(actor: Actor, **details: object) -> str:
    """Returns the member's address."""
    campaign, address = actor.need_seat()[0], actor.need_address()
    actor.work.tx.update_all(MemberRow, details, campaign_id=campaign.id, address=address)
    return address

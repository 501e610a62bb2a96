"""Joining, watching and leaving, and a member's addresses and password."""

import re
from datetime import timedelta

from judge.campaign.commands.command import Command, Reply
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import MASK, has_password, is_password, set_password
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import announce
from judge.campaign.mailroom.outbox import Draft, send, tell_gm
from judge.campaign.play.founding import checked_seat, start, vacancies
from judge.campaign.play.newcomers import admit, may_join
from judge.campaign.play.roster import (
    add_player,
    appoint_caretaker,
    hand_over,
    remove_player,
    replace_player,
    require_room,
)
from judge.config import checked_address
from judge.errors import Refusal
from judge.rules.wording import count_of, listing
from judge.store.rows import CampaignRow, MemberRow

MOST_ONLOOKERS = 40
SHORTEST_PASSWORD = 6
TIME_TO_OBJECT = timedelta(days=1)


def already_heeded(actor: Actor, command: Command) -> None:
    """GAME and SEAT did their work when the writer was identified."""


def players_only(actor: Actor, command: Command) -> None:
    """In a player's own letter, CANCEL and CONFIRM are dealt with before they come here."""
    actor.need_seat()[0].require_playing()
    raise Refusal("Only the player can do this, by mail from their own address.")


def password(actor: Actor, command: Command) -> Reply | None:
    work, address, typed = actor.work, actor.need_address(), command.args[0]
    if typed == MASK:
        if command.verb.name == "password" and has_password(work, address):
            return None
        raise Refusal("A password is not kept while its letter is held. Please send it again.")
    if actor.is_stranger:
        raise Refusal("You can set a password once you are in a campaign.")
    if command.verb.name == "password" and has_password(work, address):
        if is_password(work, address, typed):
            return None
        raise Refusal(
            "That is not your password. To change it, write NEW PASSWORD and the new one."
        )
    if len(typed) < SHORTEST_PASSWORD:
        raise Refusal(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    set_password(work, address, typed)
    return Reply("Your password is set. With a PASSWORD line, a letter need not be a reply.")


def join(actor: Actor, command: Command) -> Reply:
    campaign, address = _named(actor, command), actor.need_address()
    if seats := campaign.seats_of(address):
        raise Refusal(f"You already play {listing(seats)} in {campaign.name}.")
    invitee = campaign.last(MemberRow, address=address, role="invitee")
    if invitee and invitee.seat and campaign.addresses(invitee.seat):
        reply = _accept_invitation(campaign, invitee)
    elif campaign.stage == "forming":
        reply = _apply(campaign, address, command.args[1] if command.args[1:] else "")
    elif may_join(campaign) and not _is_offered_a_seat(campaign, address):
        reply = _join_late(
            campaign, address, command.args[1].rstrip(".") if command.args[1:] else ""
        )
    else:
        reply = _stand_by(campaign, address)
    campaign.wake()
    return reply


def watch(actor: Actor, command: Command) -> Reply:
    campaign, address = _named(actor, command), actor.need_address()
    if any(member.address == address for member in campaign.members):
        return Reply(f"You already get the results of {campaign.name}.")
    _enrol(campaign, MemberRow(campaign_id=campaign.id, address=address, role="watcher"))
    return Reply(f"You will get the results of {campaign.name}. Send RESIGN to stop them.")


def resign(actor: Actor, command: Command) -> Reply:
    campaign, address = actor.need_campaign(), actor.need_address()
    if not campaign.seats_of(address):
        campaign.delete(MemberRow, address=address)
        return Reply(f"You will hear no more of {campaign.name}.")
    _, seat = actor.need_seat()
    remove_player(campaign, seat, address)
    if campaign.addresses(seat):
        return Reply(f"{address} has left {seat}, which its other members go on playing.")
    if campaign.stage == "forming":
        campaign.keep_seats(other for other in campaign.seats if other != seat)
    elif campaign.is_playing:
        appoint_caretaker(campaign, seat, f"The player of {seat} has resigned")
    return Reply(f"You have left {seat}. Thank you for playing.")


def address(actor: Actor, command: Command) -> Reply:
    campaign, seat = actor.need_seat()
    action, other = command.args[0].lower(), checked_address(command.args[1], "The address")
    if action == "remove":
        if invitee := campaign.last(MemberRow, address=other, role="invitee", seat=seat):
            actor.work.tx.delete(MemberRow, id=invitee.id)
            return Reply(f"{other} is no longer invited.")
        if other not in (addresses := campaign.addresses(seat)):
            raise Refusal(f"The addresses of {seat} are {listing(addresses)}.")
        if addresses == [other]:
            raise Refusal("That is the seat's only address. Use ADDRESS CHANGE, or RESIGN.")
        remove_player(campaign, seat, other)
        return Reply(f"{other} no longer plays {seat}.")
    old = actor.need_address() if action == "change" else None
    require_room(campaign, seat, other)
    if campaign.seats_of(other):
        raise Refusal(f"{other} plays another seat in {campaign.name}.")
    # Until its owner agrees, the address gets nothing of the seat's and sends nothing for it.
    tx = actor.work.tx
    tx.delete(MemberRow, campaign_id=campaign.id, role="invitee", address=other)
    tx.add(
        MemberRow(campaign_id=campaign.id, address=other, role="invitee", seat=seat, replaces=old)
    )
    send(actor.work, other, Draft(notices.NewAddress(campaign.name, seat)))
    effect = f"takes the place of {old}" if old else f"plays {seat} as well"
    return Reply(f"I have written to {other}. Once it answers, it {effect}.")


def _accept_invitation(campaign: Campaign, invitee: MemberRow) -> Reply:
    assert invitee.seat is not None
    add_player(campaign, invitee.seat, invitee.address)
    if invitee.replaces:
        remove_player(campaign, invitee.seat, invitee.replaces)
    if campaign.is_playing:
        hand_over(campaign, invitee.seat, invitee.address)
    return Reply(f"{invitee.address} now plays {invitee.seat}, and gets all its mail.")


def _named(actor: Actor, command: Command) -> Campaign:
    name = command.args[0].lower() if command.args else actor.need_campaign().name
    if actor.campaign and actor.campaign.name == name:
        campaign = actor.campaign
    elif row := actor.work.tx.last(CampaignRow, name=name):
        campaign = Campaign(actor.work, row)
    else:
        campaign = None
    is_barred = campaign and campaign.all(MemberRow, address=actor.address, role="barred")
    if campaign is None or campaign.stage == "finished" or is_barred:
        raise Refusal(
            f'No campaign called "{name[:40]}" is taking players. Ask the GM for its name.'
        )
    return campaign


def _apply(campaign: Campaign, address: str, preferences: str) -> Reply:
    seating = campaign.game.seating(campaign.scenario)
    others = [each for each in campaign.all(MemberRow, role="applicant") if each.address != address]
    taken = [*campaign.seats, *(wish for other in others for wish in other.wishes)]
    typed = [
        each for each in re.split(r",| or | and | else ", preferences.rstrip(".")) if each.strip()
    ]
    wishes = [checked_seat(seating, each, taken) for each in typed]
    if not seating.names and (len(wishes) != 1 or wishes[0] in taken):
        problem = f"{wishes[0]} is taken." if len(wishes) == 1 else "What shall I call you?"
        raise Refusal(f"{problem} Write JOIN {campaign.name} AS and then one name for your seat.")
    _enrol(
        campaign,
        MemberRow(campaign_id=campaign.id, address=address, role="applicant", wishes=wishes),
    )
    if left := vacancies(campaign):
        return Reply(
            f"You are in {campaign.name}, which starts with {count_of(left, 'more player')}. "
            f"The commitment for its set-up is {campaign.opening.commitment}."
        )
    start(campaign)
    return Reply(f"You are in {campaign.name}, and that fills it. Your welcome comes separately.")


def _is_offered_a_seat(campaign: Campaign, address: str) -> bool:
    return any(each.seat for each in campaign.all(MemberRow, address=address, role="reserve"))


def _join_late(campaign: Campaign, address: str, name: str) -> Reply:
    if not name:
        raise Refusal(
            f"What shall I call you? Write JOIN {campaign.name} AS and a name for your side."
        )
    seat = admit(campaign, name, address)
    announce(campaign, "seat", f"{seat} joins", f"A new side has joined: {seat}.")
    return Reply(f"You play {seat} in {campaign.name}. All that you need to know comes separately.")


def _stand_by(campaign: Campaign, address: str) -> Reply:
    reserve = campaign.last(MemberRow, address=address, role="reserve")
    if reserve and (seat := reserve.seat):
        replace_player(campaign, seat, address)
        announce(campaign, "seat", f"{seat} has a new player", f"A reserve has taken over {seat}.")
        return Reply(f"{seat} is yours. All that you need to know comes separately.")
    if reserve is None:
        member = MemberRow(campaign_id=campaign.id, address=address, role="reserve")
        if any(status.has_caretaker for status in campaign.seats.values()):
            # Or anybody who knew the campaign's name could have a seat before the GM heard of him.
            member.not_before = campaign.work.now + TIME_TO_OBJECT
        _enrol(campaign, member)
    return Reply(
        f"{campaign.name} has started, so you are a reserve: you get its results, and will be "
        "offered a seat when one falls vacant."
    )


def _enrol(campaign: Campaign, member: MemberRow) -> None:
    work = campaign.work
    onlookers = [each for each in campaign.members if each.role in ("watcher", "reserve")]
    if member.role != "applicant" and len(onlookers) >= MOST_ONLOOKERS:
        raise Refusal(f"{campaign.name} has no room for more than {MOST_ONLOOKERS} onlookers.")
    earlier = [m for m in campaign.all(MemberRow, address=member.address) if m.role != "deputy"]
    for each in earlier:
        member.name = each.name
        work.tx.delete(MemberRow, id=each.id)
    work.tx.add(member)
    if all(each.role != member.role for each in earlier):
        tell_gm(work, notices.Enrolled(member.address, member.role), campaign)

"""People's own words, passed to one another, to everybody, or to the GM."""

import re

from msgspec.structs import replace

from judge.campaign.commands.command import EVERYBODY, Command, Reply
from judge.campaign.core import people
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import without_secrets
from judge.campaign.core.spoken_dates import extension_in
from judge.campaign.mailroom import notices, threads
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.outbox import Draft, tell_seat
from judge.campaign.play import late_disputes, meetings
from judge.campaign.play.reports import objection
from judge.errors import Refusal
from judge.reports.render import when
from judge.reports.structure import plain_text
from judge.rules.home_made import home_made
from judge.rules.prose.letter import read_letter
from judge.rules.wording import listing
from judge.store.rows import MailRow, Thread

LONGEST_MESSAGE = 20_000
MOST_TRACED = 40


def press(actor: Actor, command: Command) -> Reply:
    if command.thread:
        return _reply(actor, command.thread, _lines((), command))
    names = [
        name.strip(" .") for name in re.split(r",|&| and ", command.args[0]) if name.strip(" .")
    ]
    alone = names[0].lower() if len(names) == 1 else ""
    if alone in (*EVERYBODY, "gm", "the gm"):
        handler = broadcast if alone in EVERYBODY else to_gm
        return handler(actor, replace(command, args=command.args[1:]))
    campaign = actor.need_campaign() if actor.office else actor.need_seat()[0]
    to = thread_to(actor, campaign, names or [""])
    return _to_seats(actor, to, _lines(command.args[1:], command))


def thread_to(actor: Actor, campaign: Campaign, names: list[str]) -> Thread:
    """The conversation that the letter answers, if it is with just these. Else a new one."""
    parties = [people.party_meant(campaign, name, actor.seat) for name in names]
    seats = tuple(dict.fromkeys(seat for party in parties for seat in party.seats))
    team = parties[0].name if len(parties) == 1 and parties[0].is_a_team else None
    as_office = actor.office is not None and (actor.seat is None or actor.hat == "office")
    new, old = replace(_new_thread(campaign, as_office), seats=seats, team=team), actor.thread
    # To go on with the old one would sign anonymous press, or confirm a guess at its writer.
    if old is None or old.is_anonymous or threads.is_anonymous(actor, new):
        return new
    return old if old.team == team and (team or old.seats == seats) else new


def _new_thread(campaign: Campaign, as_office: bool) -> Thread:
    """What the GM writes is never anonymous."""
    key = threads.new_key() if as_office else threads.key_for_press(campaign)
    return Thread(key=key, as_office=as_office)


def _reply(actor: Actor, to: Thread, lines: list[str]) -> Reply:
    if to.as_office and actor.office is None:
        raise Refusal("That mail was for the deputy, which you no longer are.")
    if to.office:
        return tell_office(actor, to, lines)
    if to.onlooker:
        name = threads.party_of(actor.campaign, to, None)
        threads.pass_on(actor, to, notices.Press(threads.speaker(actor, to), [name], lines))
        return Reply(f"Sent to {name}{_extent(lines)}.")
    if not (to.as_office or actor.seat or actor.office):
        raise Refusal("Only players can write to a seat. To reach the GM, start a line with GM:")
    return _to_seats(actor, replace(to, as_office=to.as_office or actor.seat is None), lines)


def _to_seats(actor: Actor, to: Thread, lines: list[str]) -> Reply:
    campaign = actor.need_campaign()
    if not (to.as_office or any(b.id == threads.battle_of(to) for b in campaign.battles)):
        _require_press(campaign, is_to_all=False)
    if threads.is_anonymous(actor, to) or to.is_anonymous:
        return _unsigned(actor, to, lines)
    seats = [seat for seat in threads.seats_in(campaign, to, actor.seat) if seat in campaign.seats]
    others = [seat for seat in seats if seat != actor.seat] or seats
    names = [people.with_players(campaign, seat) for seat in others]
    whom = [f"{to.team} ({listing(others)})"] if to.team else names
    threads.require_new(actor, to, lines)
    arranged = None if to.as_office else _arranged(actor, to, lines)
    news = arranged.for_the_opponent if arranged else _objection(actor, to)
    threads.pass_on(actor, to, notices.Press(threads.speaker(actor, to), whom, lines), news=news)
    said = [f"Sent to {listing(whom)}{_extent(lines)}."]
    if vacant := [seat for seat in others if not campaign.addresses(seat)]:
        said.append(f"Nobody reads the mail of {listing(vacant)} just now.")
    said += [arranged.for_the_writer] if arranged else []
    if to.as_office and (cure := extension_meant(actor, " ".join(lines))):
        said.append(f"That has not moved the deadline. To do so, send {cure}.")
    return Reply(" ".join(said), topic=news.topic if news else None)


def extension_meant(actor: Actor, text: str) -> str | None:
    deadline = actor.campaign.clock.deadline if actor.campaign else None
    return extension_in(text, actor.work.now.date(), deadline)


def _unsigned(actor: Actor, to: Thread, lines: list[str]) -> Reply:
    """Even a list of its readers could tell of its writer."""
    threads.require_new(actor, to, lines)
    threads.pass_on(actor, to, notices.Press(threads.speaker(actor, to), ["you"], lines))
    whom = threads.party_of(actor.campaign, to, actor.seat)
    unsigned = ", unsigned" * threads.is_anonymous(actor, to)
    return Reply(f"Sent to {whom}{unsigned}{_extent(lines)}.")


def trace(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    if campaign.seats_of(actor.address or actor.work.config.gm):
        raise Refusal("You play, so I cannot tell you who wrote anonymous press.")
    letters: dict[tuple[str, str, str], list[str]] = {}
    for mail in campaign.all(
        MailRow, thread__from=threads.ANONYMOUS, thread__until=f"{threads.ANONYMOUS}~"
    ):
        words = next((line for line in plain_text(mail.body).splitlines() if line[:1] == "|"), "")
        sent = when(mail.created_at, campaign.timezone)
        writer = (
            listing(campaign.seats_of(mail.caused_by or "")) or mail.caused_by or "the terminal"
        )
        letters.setdefault((sent, writer, words[2:60]), []).extend(filter(None, [mail.seat]))
    told = [
        f'{at}, {by} to {listing(dict.fromkeys(to)) or "the GM"}: "{w}"'
        for (at, by, w), to in letters.items()
    ]
    return Reply("\n".join(told[-MOST_TRACED:]) or "There has been no anonymous press.")


def _require_press(campaign: Campaign, *, is_to_all: bool) -> None:
    press = campaign.settings.press if campaign.stage != "finished" else "signed"
    if press == "off" or (press == "broadcast" and not is_to_all):
        other = " Use BROADCAST." if press == "broadcast" else ""
        raise Refusal(
            f"This campaign has no {'private ' * bool(other)}press, so it was not sent.{other}"
        )
    rules = home_made(campaign.game) if campaign.is_playing else None
    if bar := rules and rules.bar_to_press(campaign.view(None)):
        raise Refusal(bar)


def _arranged(actor: Actor, to: Thread, lines: list[str]) -> meetings.Arranged | None:
    campaign, seat = actor.need_seat()
    battle = meetings.battle_between(campaign, seat, to)
    return meetings.hear_of_dates(campaign, battle, seat, lines) if battle else None


def _objection(actor: Actor, to: Thread) -> Draft | None:
    campaign, seat = actor.need_campaign(), actor.seat or ""
    battles = [battle for battle in campaign.battles if battle.id == threads.battle_of(to)]
    is_new = battles and campaign.clock.objections.get(battles[0].id) == (seat, actor.work.now)
    return objection(campaign, seat, battles[0]) if is_new else None


def meet(actor: Actor, command: Command) -> Reply:
    """Only the date goes to the opponent, since the words were written to the judge."""
    campaign, seat = actor.need_seat()
    text, battles = command.args[0], meetings.unplayed_battles(campaign, seat)
    named = [
        b
        for b in battles
        if re.search(rf"(?i)\b{re.escape(b.name)}\b", text) and not b.name.isdigit()
    ]
    if len(found := named or battles) != 1:
        lines = listing((f'"MEET {battle.name} {text}"' for battle in battles), "or")
        raise Refusal(
            f"Which battle? Send {lines}." if battles else "You have no battle to arrange."
        )
    arranged = meetings.hear_of_dates(campaign, found[0], seat, [f"{text}?"])
    if not (arranged and (news := arranged.for_the_opponent)):
        raise Refusal(
            arranged.for_the_writer if arranged else "Give a new day, as in MEET Thursday 19:30."
        )
    for other in found[0].seats_but(seat):
        tell_seat(campaign, other, replace(news, thread=threads.battle_thread(found[0], other)))
    return Reply(arranged.for_the_writer, topic=news.topic)


def broadcast(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign() if actor.office else actor.need_seat()[0]
    lines = _lines(command.args, command)
    hat = actor.hat or ("office" if actor.office == "GM" else "seat")
    as_office = actor.seat is None or hat == "office"
    to = _new_thread(campaign, as_office)
    if not to.as_office:
        _require_press(campaign, is_to_all=True)
    name = (
        threads.speaker(actor, to) if as_office or threads.is_anonymous(actor, to) else actor.name
    )
    put_on_record(campaign, "broadcast", "\n".join([f"{name} wrote to all:", *lines]))
    threads.pass_on(actor, to, notices.Press(threads.speaker(actor, to), [], lines), is_to_all=True)
    text = f"Sent to everybody, and put on the record{_extent(lines)}."
    if to.as_office and actor.seat:
        text += f" It went as the {actor.office}'s."
        text += f" To speak for your seat, add the line SEAT {actor.seat}."
    return Reply(text)


def to_gm(actor: Actor, command: Command) -> Reply:
    if actor.is_stranger:
        raise Refusal("You are not in any campaign.")
    is_in_it = actor.thread is not None and actor.thread.office == "GM"
    to = actor.thread if actor.thread and is_in_it else Thread(key=threads.new_key(), office="GM")
    return tell_office(actor, to, _lines(command.args, command))


def tell_office(actor: Actor, to: Thread, lines: list[str]) -> Reply:
    threads.require_new(actor, to, lines)
    threads.pass_on(actor, to, notices.ForTheGm(threads.speaker(actor, to), actor.address, lines))
    return Reply(f"Passed to the {to.office}{_extent(lines)}.")


def dispute_late(actor: Actor, command: Command) -> Reply:
    campaign, seat = actor.need_seat()
    lines = _lines((), command)
    readings = read_letter(campaign.addressee(seat), lines) if campaign.is_playing else []
    stood = late_disputes.disputed_now(campaign, seat, readings, actor.work.now)
    if not (stood := stood or late_disputes.disputed_in(campaign, seat, lines, command.args[0])):
        raise Refusal("That report has stood. To dispute it, tell the GM on a line that starts GM:")
    return Reply(late_disputes.refer(campaign, seat, stood, lines))


def _lines(first: tuple[str, ...], command: Command) -> list[str]:
    lines = [without_secrets(line) for line in (*first, *(command.body or ()))]
    if not lines:
        raise Refusal("The message is empty. Write it on the next lines, and then END PRESS.")
    if sum(map(len, lines)) > LONGEST_MESSAGE:
        raise Refusal(f"A message can have {LONGEST_MESSAGE:,} characters. Send it in parts.")
    return lines


def _extent(lines: list[str]) -> str:
    """A receipt repeats only the first line, so it shows where a longer message was ended."""
    return f': {len(lines)} lines, ending "{lines[-1][-40:].lstrip()}"' if lines[1:] else ""

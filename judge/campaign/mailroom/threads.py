"""Passes a person's words to others, in a mail whose reply comes back to that person."""

import hashlib
import secrets
from collections.abc import Iterator, Sequence
from datetime import timedelta

from judge.campaign.core import people
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.notices import ForTheGm, Press, WhereRepliesGo
from judge.campaign.mailroom.outbox import Draft, everybody, send, worded
from judge.errors import Refusal
from judge.rules.battles.battle import Battle
from judge.rules.wording import listing
from judge.store.rows import MailRow, MemberRow, Thread

_BATTLE = "battle/"
ANONYMOUS = "anonymous/"
_SHORT = 20
_MOST_REPEATS, _MOST_REPEATS_IF_SHORT = 1, 5


def new_key() -> str:
    return secrets.token_hex(8)


def is_anonymous(actor: Actor, to: Thread) -> bool:
    """A conversation stays as it began, whatever the GM sets later. The GM is never unknown."""
    return to.key.startswith(ANONYMOUS) and not to.as_office and actor.seat is not None


def key_for_press(campaign: Campaign) -> str:
    is_unsigned = campaign.settings.press == "anonymous" and campaign.stage != "finished"
    return ANONYMOUS * is_unsigned + new_key()


def battle_thread(battle: Battle, seat: str) -> Thread:
    """The conversation of a battle's sides, as this one sees it."""
    return Thread(key=_BATTLE + battle.id, seats=battle.seats_but(seat))


def battle_of(thread: Thread | None) -> str | None:
    """Its id."""
    return thread.key.removeprefix(_BATTLE) if thread and thread.key.startswith(_BATTLE) else None


def seats_in(campaign: Campaign, thread: Thread, own: str | None) -> tuple[str, ...]:
    """A team gets the reply only while its writer and the last speaker are both in it."""
    teams = [party.seats for party in people.parties(campaign) if party.name == thread.team]
    is_whole = teams and {own, *thread.seats} <= set(teams[0])
    return teams[0] if is_whole else thread.seats


def party_of(campaign: Campaign | None, thread: Thread, own: str | None) -> str:
    """Those to whom a reply goes, in words."""
    if thread.office:
        return f"the {thread.office}"
    if thread.is_anonymous:
        return "the writer"
    if campaign is None or not thread.seats:
        return (campaign and people.name_of(campaign, thread.onlooker)) or "the writer"
    others = [seat for seat in seats_in(campaign, thread, own) if seat != own] or thread.seats
    names = listing(people.with_players(campaign, seat) for seat in others)
    return f"{thread.team}: {names}" if len(others) > 1 and thread.team else names


def speaker(actor: Actor, to: Thread) -> str:
    campaign, name = (
        actor.campaign,
        actor.campaign and people.name_of(actor.campaign, actor.address),
    )
    if to.as_office:
        return f"The {actor.office}"
    if is_anonymous(actor, to):
        return "Somebody"
    if campaign and actor.seat:
        return f"{actor.seat} ({name})" if name and name != actor.seat else actor.seat
    return name or "An onlooker"


def words_topic(lines: Sequence[str]) -> str:
    return "words/" + hashlib.sha256("\n".join(lines).encode()).hexdigest()[:16]


def require_new(actor: Actor, to: Thread, lines: Sequence[str]) -> None:
    """Two out-of-office replies that bear no mark would answer each other for ever."""
    since = actor.work.now - timedelta(days=1)
    where = {"caused_by": actor.address, "thread": to.key, "topic": words_topic(lines)}
    readers = actor.work.tx.column(MailRow, "recipient", created_at__from=since, **where)
    most = _MOST_REPEATS if sum(map(len, lines)) > _SHORT else _MOST_REPEATS_IF_SHORT
    if any(readers.count(reader) >= most for reader in readers):
        raise Refusal("I have already passed on these same words today, so they were not sent.")


def pass_on(
    actor: Actor,
    to: Thread,
    notice: Press | ForTheGm,
    *,
    is_to_all: bool = False,
    news: Draft | None = None,
) -> None:
    """`news` is what the judge has to add to the words."""
    work, campaign = actor.work, actor.campaign
    readers = list(everybody(actor.need_campaign()).items() if is_to_all else _readers(actor, to))
    if not readers and not to.seats:
        raise Refusal("Whoever wrote that is no longer in the campaign.")
    text = worded(work, notice) + (
        "\n" + worded(work, news.text).partition("\n")[2] if news else ""
    )
    for address, seat in readers:
        is_office = to.office is not None and not is_to_all
        back = _way_back(actor, to, is_office)
        has_seat = bool(campaign and campaign.is_playing and campaign.seats_of(address))
        foot = WhereRepliesGo(party_of(campaign, back, seat), has_seat and not is_office, is_office)
        draft = Draft(
            f"{text}\n\n{worded(work, foot)}",
            topic=(news and news.topic) or words_topic(notice.lines),
            in_reply_to=to.answers[1] if to.answers and to.answers[0] == address else None,
            thread=back,
            goes_on=True,
        )
        send(work, address, draft, campaign, seat)


def _way_back(actor: Actor, to: Thread, as_office: bool) -> Thread:
    is_seat = actor.seat is not None and not to.as_office
    return Thread(
        key=to.key,
        seats=(actor.seat,) if actor.seat and is_seat else (),
        team=None if is_anonymous(actor, to) else to.team,
        is_anonymous=is_anonymous(actor, to),
        office=actor.office if to.as_office else None,
        onlooker=None if is_seat or to.as_office else actor.address,
        as_office=as_office,
        answers=(actor.address, actor.message_id) if actor.address and actor.message_id else None,
    )


def _readers(actor: Actor, to: Thread) -> Iterator[tuple[str, str | None]]:
    campaign = actor.campaign
    if to.office:
        yield people.address_of(campaign, to.office) if campaign else actor.work.config.gm, None
    elif to.onlooker:
        if actor.work.tx.count(MemberRow, address=to.onlooker):
            yield to.onlooker, None
    else:
        campaign = actor.need_campaign()
        for seat in seats_in(campaign, to, actor.seat):
            is_own = seat == actor.seat and (to.team or len(campaign.addresses(seat)) > 1)
            yield from (
                (a, seat) for a in campaign.addresses(seat) if not (is_own and a == actor.address)
            )

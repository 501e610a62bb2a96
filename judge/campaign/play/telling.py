"""Tells of each closing of a phase, with the opening that follows, in as few mails as will do."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.gate import announce_look
from judge.campaign.mailroom.notices import OrdersLost
from judge.campaign.mailroom.outbox import Draft, onlookers, send, tell_seat, worded
from judge.campaign.mailroom.template_context import TemplateContext, past_results, story
from judge.campaign.mailroom.threads import battle_thread
from judge.rules.events import UMPIRE
from judge.store.rows import Asked, MailRow, MemberRow, ResultRow, TokenRow

BRIEFING = "briefing"


def bystanders(campaign: Campaign) -> list[str]:
    """The seats that have no part in the open phase, if that is a minor one."""
    if campaign.phase.kind == "orders" or campaign.phase.is_the_umpires:
        return []
    idle = (seat for seat in campaign.seats if seat not in campaign.phase.awaited)
    return [seat for seat in idle if not campaign.questions(seat) and not campaign.filings(seat)]


def tell_results(
    campaign: Campaign,
    template: str,
    results: Sequence[ResultRow],
    asked: Mapping[str, Asked] | None = None,
    may_wait: Collection[str] = (),
) -> None:
    """The seats of `may_wait` hear later, unless something befell them or is wanted of them."""
    for seat in campaign.seats:
        questions = asked[seat].questions if asked and seat in asked else []
        unanswered = [question for question in questions if not question.is_an_offer]
        if seat in may_wait and not _concerns(campaign, seat, results):
            _keep_for_later(campaign, seat, template, results)
        else:
            _tell(campaign, seat, template, results, {"unanswered": unanswered})
    _tell_onlookers(campaign, template, results, {})
    for seat in campaign.seats:
        brief_on_battles(campaign, seat)


def hand_to_the_umpire(campaign: Campaign, result: ResultRow) -> None:
    """Nobody else hears anything until he has sent the turn out."""
    for seat, status in campaign.seats.items():
        campaign.set_untold(seat, (*status.untold, result.phase))
    campaign.note_record_is_stale()
    brief_the_umpire(campaign, [result])


def brief_the_umpire(campaign: Campaign, results: Sequence[ResultRow]) -> None:
    gm, deputy = campaign.work.config.gm, campaign.deputy
    address = deputy if deputy and campaign.seats_of(gm) and not campaign.seats_of(deputy) else gm
    if campaign.seats_of(address):
        announce_look(campaign, None, "was sent all the orders, as the umpire")
    stories = [story(campaign, result, None) for result in results]
    text = TemplateContext(campaign, UMPIRE).write("umpire.txt", stories=stories)
    send(
        campaign.work,
        address,
        Draft(text, kind="opening", with_map=campaign.settings.maps),
        campaign,
    )


def tell_of_reopening(
    campaign: Campaign, results: Sequence[ResultRow], lost: Mapping[str, list[str]], **facts: Any
) -> None:
    """One mail for each reader, with his briefings and the orders that he has `lost` inside it."""
    for seat in campaign.seats:
        notice = Draft(worded(campaign.work, OrdersLost(lost[seat]))) if seat in lost else None
        briefings = _briefings(campaign, seat)
        inside = {
            "lost": notice and _body(notice),
            "briefings": [_body(each) for each in briefings],
        }
        text = _tell(campaign, seat, "reopened.txt", results, facts | inside)
        # A home's own template may be older than these.
        for draft in filter(None, [*briefings, notice]):
            if _body(draft) not in text:
                tell_seat(campaign, seat, draft)
    _tell_onlookers(campaign, "reopened.txt", results, facts | {"lost": None, "briefings": []})
    if campaign.is_playing and campaign.phase.is_the_umpires:
        brief_the_umpire(campaign, [])


def brief_on_battles(campaign: Campaign, seat: str) -> None:
    for draft in _briefings(campaign, seat):
        tell_seat(campaign, seat, draft)


def _briefings(campaign: Campaign, seat: str) -> list[Draft]:
    return [
        Draft(
            TemplateContext(campaign, seat).write("briefing.txt", battle=battle),
            kind="opening",
            topic=BRIEFING,
            thread=battle_thread(battle, seat),
        )
        for battle in campaign.battles
        if seat in battle.seats and not battle.is_casual
    ]


def _body(draft: Draft) -> str:
    return str(draft.text).partition("\n")[2].strip("\n")


def _concerns(campaign: Campaign, seat: str, results: Sequence[ResultRow]) -> bool:
    if not campaign.is_playing or seat in campaign.phase.awaited:
        return True
    stories = [story(campaign, result, seat) for result in results]
    return bool(TemplateContext(campaign, seat).yours(stories))


def _keep_for_later(
    campaign: Campaign, seat: str, template: str, results: Sequence[ResultRow]
) -> None:
    untold, phases = campaign.seats[seat].untold, [result.phase for result in results]
    for member in campaign.all(MemberRow, role="player", seat=seat):
        if member.wants_everything:
            draft = _draft(campaign, seat, template, results, _missed(campaign, member), {})
            send(campaign.work, member.address, draft, campaign, seat)
    campaign.set_untold(seat, (*untold, *phases))
    # A reply to the seat's latest mail must not be taken for a late one.
    latest = {"campaign_id": campaign.id, "seat": seat, "phase": phases[-1], "asking": None}
    campaign.work.tx.update_all(TokenRow, {"phase": campaign.phase_number}, **latest)


def _tell(
    campaign: Campaign,
    seat: str,
    template: str,
    results: Sequence[ResultRow],
    facts: Mapping[str, Any],
) -> str:
    drafts: dict[tuple[int, ...], Draft] = {}
    for member in campaign.all(MemberRow, role="player", seat=seat):
        if (missed := _missed(campaign, member)) not in drafts:
            drafts[missed] = _draft(campaign, seat, template, results, missed, facts)
        send(campaign.work, member.address, drafts[missed], campaign, seat)
    campaign.set_untold(seat, ())
    return "".join(str(draft.text) for draft in drafts.values())


def _tell_onlookers(
    campaign: Campaign, template: str, results: Sequence[ResultRow], facts: Mapping[str, Any]
) -> None:
    campaign.note_record_is_stale()
    draft = cache(lambda reader: _draft(campaign, reader, template, results, (), facts))
    for address in onlookers(campaign):
        send(campaign.work, address, draft(campaign.reader(address, None)), campaign)


def _missed(campaign: Campaign, member: MemberRow) -> tuple[int, ...]:
    """The mail that tells of a phase is the one that opens the next."""
    theirs = {"recipient": member.address, "seat": member.seat, "kind": "opening"}
    untold = campaign.seats[member.seat or ""].untold
    return tuple(
        phase for phase in untold if not campaign.count(MailRow, phase=phase + 1, **theirs)
    )


def _draft(
    campaign: Campaign,
    seat: str | None,
    template: str,
    results: Sequence[ResultRow],
    missed: Sequence[int],
    facts: Mapping[str, Any],
) -> Draft:
    """Among its `stories` are any that the reader has missed. `missed` has those that stand."""
    earlier = [campaign.all(ResultRow, phase=phase)[0] for phase in missed]
    standing = [result.id for result in past_results(campaign)] if missed else []
    stories = [story(campaign, result, seat) for result in (*earlier, *results)]
    text = TemplateContext(campaign, seat).write(
        template,
        stories=stories,
        missed=[told for told, each in zip(stories, earlier, strict=False) if each.id in standing],
        **{"unanswered": [], **facts},
    )
    is_awaited = campaign.is_playing and seat in campaign.phase.awaited
    return Draft(text, kind="opening", sets_deadline=is_awaited, with_map=campaign.settings.maps)

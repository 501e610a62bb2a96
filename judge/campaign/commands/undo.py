"""Going back: correcting the last phase under the same dice, or reopening one under new dice."""

from difflib import ndiff

from msgspec.structs import replace

from judge.campaign.commands.command import Command, Reply
from judge.campaign.commands.editing import changed_options
from judge.campaign.commands.gm import names_phase, read_for, require_accepted
from judge.campaign.commands.rulings import partiality, ruling_claims
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.people import nicknames, seat_meant
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.template_context import last_played, story
from judge.campaign.play.adjudication import play
from judge.campaign.play.hidden_seed import has_hidden_rolls, renew_hidden_seed
from judge.campaign.play.lost_orders import all_sheets, note_lost_orders
from judge.campaign.play.phases import abandon_phase, open_phase, store_result
from judge.campaign.play.reopening import carry_over, reopen
from judge.campaign.play.telling import tell_of_reopening
from judge.errors import Refusal
from judge.reports.structure import plain_text
from judge.rules.battles.settlement import Statement, assess, report_to_play
from judge.rules.dice import slug
from judge.rules.events import UMPIRE
from judge.rules.play import open_battles
from judge.rules.prose.letter import Addressee
from judge.rules.sheet import reread, take
from judge.store.rows import AmendmentRow, Inputs, PhaseRow, ResultRow


def undo(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    _require_secrets_kept(campaign)
    if campaign.verdict:
        phase, snapshot, what = campaign.opening, campaign.snapshot, "the ending in "
    else:
        phase, result = _last_phase(campaign)
        snapshot, what = result.before, ""
    if not names_phase(command, phase.code, phase.title):
        raise Refusal(f"The last thing to undo is {what}{phase.title}. Send UNDO {phase.code}.")
    deed = f"The {actor.office} undid {what}{phase.title}, which is open again under new dice."
    deed += ("" if what else _undo_edits(campaign)) + _renew_if_revealed(campaign)
    campaign.clear_votes()
    for seat in () if what else campaign.seats:
        campaign.count_silence(seat, -1)
    # Reports that were carried over would settle the same battles again within the hour.
    reopen(campaign, deed, phase, snapshot, with_reports=bool(what))
    return Reply(f"{deed} Its orders are still on file. Everybody is told.", is_in_the_opening=True)


def correct(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_campaign()
    _require_secrets_kept(campaign)
    if campaign.verdict:
        raise Refusal(f"{campaign.name} is over. To reopen it, send UNDO {campaign.opening.code}.")
    phase, old = _last_phase(campaign)
    assert old.before is not None
    before = campaign.state_at(old.before)
    inputs, what = old.inputs, []
    for seat, lines in _by_seat(campaign, [command.args[0], *(command.body or ())]).items():
        if seat is None:
            inputs = _with_reports(campaign, old.before, inputs, lines)
        else:
            inputs = _with_orders(campaign, old.before, inputs, seat, lines)
        what.append(f"the orders of {seat}" if seat else "a battle's report")
    if inputs == old.inputs:
        raise Refusal(f"That is what {phase.title} was played with, so nothing would change.")
    battles = open_battles(campaign.game, before)
    bias = partiality(
        actor, [b for b in battles if inputs.reports.get(b.id) != old.inputs.reports.get(b.id)]
    )
    renewal = _renew_if_revealed(campaign)
    dice = campaign.dice(phase)
    played = play(campaign.game, before, inputs, dice)

    why = (
        f"The {actor.office} corrected {' and '.join(what)} in {phase.title}{bias}, "
        f"and played it again with the same dice.{_undo_edits(campaign)}{renewal}"
    )
    put_on_record(campaign, "gm", why)
    was_open, sheets, abandoned = campaign.opening, all_sheets(campaign), abandon_phase(campaign)
    new = store_result(campaign, phase.number, old.before, inputs, played, dice, "corrected")
    old_clock = campaign.clock
    open_phase(campaign, follows=phase.number)
    if campaign.is_playing and campaign.phase.code == was_open.code:
        carry_over(campaign, was_open.number, old_clock, with_reports=True)
    was, now = (plain_text(story(campaign, each, None).events).splitlines() for each in (old, new))
    changes = list(ndiff(was, now))
    removed, added = ([c[2:] for c in changes if c[0] == mark and c[2:]] for mark in "-+")
    lost = note_lost_orders(campaign, sheets)
    tell_of_reopening(campaign, [new, *abandoned], lost, why=why, removed=removed, added=added)
    return Reply(f"{why} Everybody is told what changed.", is_in_the_opening=True)


def _require_secrets_kept(campaign: Campaign) -> None:
    if campaign.stage == "finished" and (has_hidden_rolls(campaign) or campaign.has_secrets):
        what = "secrets" if campaign.has_secrets else "hidden dice"
        raise Refusal(f"The end of {campaign.name} revealed its {what}, so it cannot go on.")


def _renew_if_revealed(campaign: Campaign) -> str:
    return renew_hidden_seed(campaign) if campaign.stage == "finished" else ""


def _undo_edits(campaign: Campaign) -> str:
    """Edits since the last result go with their position, and so must any option that they set."""
    has_edits, snapshot = False, campaign.current_snapshot
    while edit := campaign.last(AmendmentRow, snapshot=snapshot):
        earlier = campaign.last(AmendmentRow, phase=edit.phase, snapshot__until=snapshot - 1)
        before = (earlier or campaign.one(PhaseRow, number=edit.phase)).snapshot
        assert before is not None
        if edit.options is None:
            old, new = campaign.state_at(before).options, campaign.state_at(snapshot).options
            # One that SET has changed since then stays as it is.
            edited = changed_options(old, new).items() & campaign.options.items()
            campaign.set_options({key: changed_options(new, old)[key] for key, _ in edited})
            has_edits = True
        snapshot = before
    return " The edits of the position since then are undone too." if has_edits else ""


def _last_phase(campaign: Campaign) -> tuple[PhaseRow, ResultRow]:
    number = last_played(campaign)
    if not number:
        raise Refusal("No phase has been played yet.")
    return campaign.one(PhaseRow, number=number), campaign.one(ResultRow, phase=number)


def _by_seat(campaign: Campaign, lines: list[str]) -> dict[str | None, list[str]]:
    """`Wales: A Cardiff - Gwent` is an order; a line that names no seat is part of a report."""
    grouped: dict[str | None, list[str]] = {}
    names = {*map(slug, campaign.seats), *nicknames(campaign)}
    for line in lines:
        name, colon, rest = line.partition(":")
        if colon and (slug(name) in names or " " not in name.strip()):
            grouped.setdefault(seat_meant(campaign, name), []).append(rest.strip())
        else:
            grouped.setdefault(None, []).append(line)
    return grouped


def _with_orders(
    campaign: Campaign, snapshot: int, inputs: Inputs, seat: str, lines: list[str]
) -> Inputs:
    game, state, view = campaign.game, campaign.state_at(snapshot), campaign.view(seat, snapshot)
    sheet = reread(game, view, inputs.orders.get(seat, []))
    to = Addressee(game, state, seat, view, sheet)
    taken = take(game, view, sheet, read_for(campaign, to, lines))
    require_accepted(list(taken.readings))
    if taken.claims:
        raise Refusal("To correct a report, name no seat: CORRECT BATTLE and then the report.")
    return replace(inputs, orders=inputs.orders | {seat: [order.text for order in taken.sheet]})


def _with_reports(campaign: Campaign, snapshot: int, inputs: Inputs, lines: list[str]) -> Inputs:
    state = campaign.state_at(snapshot)
    view = campaign.view(UMPIRE if campaign.game.phase(state).is_veiled else None, snapshot)
    battles = {battle.id: battle for battle in open_battles(campaign.game, state)}
    if not battles:
        raise Refusal(
            "That phase had no battle. To correct an order, put its seat and a colon before it."
        )
    public = Addressee(campaign.game, state, None, view, ())
    claims = ruling_claims(read_for(campaign, public, lines))
    reports = dict(inputs.reports)
    for battle in (battles[each] for each in dict.fromkeys(claim.battle for claim in claims)):
        old = reports.pop(battle.id, None)
        base = replace(claims[0], battle=battle.id, act="report", fields=old.fields if old else {})
        assessment = assess(battle, [Statement(None, claim) for claim in (base, *claims)])
        if report := report_to_play(battle, assessment):
            is_same = old is not None and old.fields == report.fields
            reports[battle.id] = old if old and is_same else report
        elif assessment.status != "dice":
            raise Refusal(f"Battle {battle.name} was not reported, so it needs a whole report.")
    return replace(inputs, reports=reports)

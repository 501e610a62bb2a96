"""Plays the open phase from the orders and reports on file."""

import secrets
from typing import Any

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.holdups import obstacle_to_play
from judge.campaign.mailroom.outbox import templates
from judge.campaign.mailroom.template_context import TemplateContext
from judge.campaign.play import chronicle
from judge.campaign.play.orders_ahead import take_orders_ahead
from judge.campaign.play.phases import open_phase, store_result
from judge.campaign.play.roster import note_silence, replace_the_silent
from judge.campaign.play.telling import bystanders, hand_to_the_umpire, tell_results
from judge.errors import Refusal
from judge.rules.battles.settlement import report_to_play
from judge.rules.dice import Dice, derive_seed
from judge.rules.events import known_to, plain
from judge.rules.game import AnyGame
from judge.rules.play import Played, advance
from judge.rules.sheet import read_lines, reread, take
from judge.rules.wording import listing
from judge.store.rows import Inputs, JournalKind


def play(game: AnyGame, state: Any, inputs: Inputs, dice: Dice) -> Played:
    orders = {
        seat: reread(game, game.view(state, seat), texts) for seat, texts in inputs.orders.items()
    }
    return advance(game, state, orders, inputs.reports, dice, dice_battles=inputs.dice_battles)


def play_phase(campaign: Campaign) -> None:
    opening, before, asked = campaign.opening, campaign.snapshot, campaign.clock.asked
    inputs, idle = _inputs(campaign, opening.seed), bystanders(campaign)
    chronicle.publish(campaign, campaign.work.now)
    if silent := note_silence(campaign):
        put_on_record(campaign, "seat", f"No orders came from {listing(silent)}.")
    for battle, assessment in campaign.assessments():
        if assessment.report and assessment.missing:
            text = f"The report of battle {battle.name} lacked {listing(assessment.missing)}."
            kind: JournalKind = "private" if campaign.is_veiled else "seat"
            put_on_record(campaign, kind, f"{text} Dice gave only that, and the winner stands.")
    dice = campaign.dice(opening)
    played = play(campaign.game, campaign.state, inputs, dice)
    result = store_result(campaign, opening.number, before, inputs, played, dice)
    open_phase(campaign, follows=opening.number)
    if not campaign.is_playing:
        chronicle.publish(campaign, campaign.work.now)
    elif campaign.phase.kind == "orders":
        campaign.clear_votes()
    replace_the_silent(campaign)
    if campaign.is_playing and campaign.phase.is_the_umpires:
        hand_to_the_umpire(campaign, result)
    else:
        tell_results(campaign, "result.txt", [result], asked, may_wait=idle)
    take_orders_ahead(campaign)


def require_playable(campaign: Campaign, by: str) -> None:
    """For a GM who asks to play now."""
    campaign.require_playing()
    if obstacle := obstacle_to_play(campaign, by):
        raise Refusal(obstacle)


def dry_run(campaign: Campaign) -> str:
    """What the GM would be told, if the dice fell as these throw-away ones do."""
    campaign.require_playing()
    game, seed = campaign.game, secrets.token_hex(32)
    dice = Dice(seed, hidden=Dice(secrets.token_hex(32)))
    played = play(game, campaign.state, _inputs(campaign, seed), dice)
    reader = campaign.reader(campaign.work.config.gm, None)
    return TemplateContext(campaign, reader).write(
        "dry_run.txt",
        events=templates(campaign.work).events(game.name, known_to(reader, plain(played.events))),
        position=templates(campaign.work).text(
            f"{game.name}/position.txt", view=game.view(played.state, reader)
        ),
    )


def _inputs(campaign: Campaign, seed: str) -> Inputs:
    return Inputs(
        dice_battles=campaign.settings.battles == "dice",
        orders={seat: _orders(campaign, seat, seed) for seat in campaign.seats},
        reports={
            battle.id: report
            for battle, assessment in campaign.assessments()
            if (report := report_to_play(battle, assessment))
        },
    )


def _orders(campaign: Campaign, seat: str, seed: str) -> list[str]:
    game, sheet = campaign.game, campaign.sheet(seat)
    in_care = campaign.seats[seat].has_caretaker and not deadlines.has_ordered(campaign, seat)
    if in_care and seat in campaign.phase.awaited:
        view = campaign.view(seat)
        advice = game.suggest(view, Dice(derive_seed(seed, f"caretaker/{seat}")))
        sheet = take(game, view, sheet, read_lines(game, view, advice.splitlines())).sheet
    return [order.text for order in sheet]

"""Opens and closes phases."""

import secrets
from typing import Any, Literal

from msgspec.structs import replace

from judge.campaign.core import deadlines
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.options import split_options
from judge.campaign.play.telling import BRIEFING, tell_results
from judge.rules.dice import Dice, commitment, derive_seed
from judge.rules.events import plain
from judge.rules.game import AnyGame, Outcome
from judge.rules.home_made import home_made
from judge.rules.play import Played
from judge.store.rows import AmendmentRow, Inputs, MailRow, PhaseRow, ResultRow

SETUP = "setup"


def new_seed(seed_text: str | None, purpose: str) -> str:
    return secrets.token_hex(32) if seed_text is None else derive_seed(seed_text, purpose)


def commit_to_seed(campaign: Campaign, code: str, title: str, follows: int | None) -> None:
    work = campaign.work
    seed = new_seed(campaign.seed_text, f"phase/{campaign.phase_number}")
    work.tx.add(
        PhaseRow(
            campaign_id=campaign.id,
            number=campaign.phase_number,
            code=code,
            title=title,
            seed=seed,
            commitment=commitment(seed),
            snapshot=campaign.snapshot,
            follows=follows,
            opened_at=work.now,
        )
    )


def store_result(
    campaign: Campaign,
    phase: int,
    before: int | None,
    inputs: Inputs,
    played: Played,
    dice: Dice,
    kind: Literal["played", "corrected"] = "played",
) -> ResultRow:
    return campaign.work.tx.add(
        ResultRow(
            campaign_id=campaign.id,
            phase=phase,
            kind=kind,
            rules_version=campaign.game.rules_version,
            before=before,
            after=campaign.store_state(played.state),
            inputs=inputs,
            rolls=list(dice.rolls),
            hidden_rolls=list(dice.hidden.rolls),
            events=plain(played.events),
            at=campaign.work.now,
        )
    )


def abandon_phase(campaign: Campaign) -> list[ResultRow]:
    """Close the open phase, if there is one, without playing it. That reveals its seed."""
    if campaign.last(ResultRow, phase=campaign.phase_number):
        return []
    campaign.delete(MailRow, phase=campaign.phase_number, topic=BRIEFING, status="queued")
    result = ResultRow(
        campaign_id=campaign.id,
        phase=campaign.phase_number,
        kind="abandoned",
        rules_version=campaign.game.rules_version,
        before=campaign.snapshot,
        after=None,
        inputs=Inputs(),
        at=campaign.work.now,
    )
    return [campaign.work.tx.add(result)]


def open_phase(campaign: Campaign, follows: int | None) -> None:
    """Open the phase that the current state is in, or end the campaign if the game is over."""
    home = campaign.work.home
    # With a pretended time ahead of the real one, letters still bear real times of arrival.
    now = min(home.now, home.real_now)
    if campaign.verdict or campaign.game.outcome(campaign.state):
        campaign.finish(now)
        return
    campaign.begin_phase(now)
    state = amended(campaign.game, campaign.state, {}, campaign.options)
    phase = campaign.game.phase(state)
    commit_to_seed(campaign, phase.code, phase.title, follows)
    if state.options != campaign.state.options:
        amend(campaign, options=campaign.options)
    if rules := home_made(campaign.game):
        for seat in campaign.seats:
            # The GM has gone back to a time before it joined.
            if seat not in campaign.game.seats(campaign.state):
                amend(campaign, position=rules.admission(seat))
    campaign.set_deadline(deadlines.scheduled_deadline(campaign))


def end_campaign(campaign: Campaign, verdict: Outcome) -> None:
    abandoned = abandon_phase(campaign)
    campaign.set_verdict(verdict)
    open_phase(campaign, follows=None)
    tell_results(campaign, "result.txt", abandoned)


def amended(
    game: AnyGame, state: Any, position: dict[str, Any], options: dict[str, str] | None
) -> Any:
    if options is not None:
        return replace(state, options=split_options(game, options)[1])
    return game.amend(state, position)


def amend(
    campaign: Campaign,
    position: dict[str, Any] | None = None,
    options: dict[str, str] | None = None,
) -> None:
    state = amended(campaign.game, campaign.state, position or {}, options)
    campaign.work.tx.add(
        AmendmentRow(
            campaign_id=campaign.id,
            phase=campaign.phase_number,
            position=position or {},
            options=options,
            snapshot=campaign.store_state(state),
        )
    )

"""A campaign's public record, as `record.json` has it. It is built from public views alone."""

import re
from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.battle_roll import fought_in
from judge.campaign.mailroom.template_context import story
from judge.campaign.record.verify_campaign import replay
from judge.mail_types import TOKEN_PATTERN
from judge.rules.battles.fought import Fought
from judge.rules.causes import is_same_but_for_words
from judge.rules.dice import Roll, commitment
from judge.rules.enclosures import without_picture_data
from judge.rules.events import known_to, plain
from judge.rules.game import Outcome
from judge.rules.home_made import home_made
from judge.rules.sheet import reread
from judge.rules.snapshots import dump_state
from judge.store.rows import AmendmentRow, Inputs, PhaseRow, ResultRow, ScenarioRow

FORMAT = 2
_PRIVATE = re.compile(rf"(?<![\w.+-])[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+|{TOKEN_PATTERN}", re.I)


class Edit(Struct, frozen=True):
    position: dict[str, Any]
    options: dict[str, str] | None
    snapshot: int


class Note(Struct, frozen=True):
    kind: str
    text: str


class Entry(Struct, frozen=True, kw_only=True):
    """One closing of a phase. `opened_from`, `before` and `after` number the positions."""

    phase: str
    commitment: str
    seed: str
    rolls: list[Roll]
    hidden_rolls: list[Roll] = []
    title: str = ""
    kind: str = "played"
    at: datetime | None = None
    number: int = 0
    follows: int | None = None
    rules_version: int = 0
    opened_from: int | None = None
    edits: list[Edit] = []
    before: int | None = None
    after: int | None = None
    snapshot: dict[str, Any] | None = None
    """The state `before`, if older rules led to it, so that a replay can start again here."""
    inputs: Inputs | None = None
    is_replayable: bool = False
    """False while orders or dice that shaped the result are still secret."""
    events: list[dict[str, Any]] = []
    journal: list[Note] = []
    position: dict[str, Any] | None = None
    fortunes: dict[str, int | float] = {}
    battles: list[Fought] = []


class Record(Struct, kw_only=True):
    format: int = FORMAT
    campaign: str
    game: str
    outcome: Outcome | None
    predictable: bool = False
    hidden_commitment: str = ""
    hidden_seed: str | None = None
    scenario: str | None = None
    scenario_version: int = 1
    withheld: list[str] = []
    """What is left out until the campaign ends."""
    phases: list[Entry]


def without_addresses(text: str) -> str:
    """Players may write their addresses, or paste a token, in what they say to all."""
    return _PRIVATE.sub("(removed)", text)


def _for_the_record(scenario: str) -> str:
    return without_addresses(without_picture_data(scenario))


def _edits(campaign: Campaign, phase: PhaseRow) -> list[Edit]:
    """Where there is an umpire's view, they may have been made in it."""
    rules, edits = home_made(campaign.game), []
    for each in campaign.all(AmendmentRow, phase=phase.number):
        key = rules and rules.revised_key(each.position)
        patch = each.position | {key: _for_the_record(each.position[key])} if key else each.position
        edits.append(Edit(patch, each.options, each.snapshot))
    return [] if campaign.has_secrets and campaign.stage != "finished" else edits


def record_of(campaign: Campaign, entries: list[Entry], withheld: list[str]) -> Record:
    scenario = campaign.one(ScenarioRow)
    return Record(
        campaign=campaign.name,
        game=campaign.game.name,
        outcome=campaign.outcome,
        predictable=campaign.seed_text is not None,
        hidden_commitment=commitment(campaign.hidden_seed),
        hidden_seed=campaign.hidden_seed if campaign.stage == "finished" else None,
        phases=entries,
        scenario=None if "scenario" in withheld else _for_the_record(scenario.text),
        withheld=withheld,
        scenario_version=scenario.version,
    )


def entry_of(campaign: Campaign, result: ResultRow, withheld: list[str]) -> Entry:
    game, is_over = campaign.game, campaign.stage == "finished"
    phase, told = campaign.one(PhaseRow, number=result.phase), story(campaign, result, None)
    in_private = [roll for each in told.journal if each.kind == "private" for roll in each.rolls]
    entry = Entry(
        phase=phase.code,
        commitment=phase.commitment,
        seed=phase.seed,
        rolls=told.rolls,
        hidden_rolls=[*result.hidden_rolls, *in_private] if is_over else [],
        title=phase.title,
        kind=result.kind,
        at=result.at,
        number=phase.number,
        follows=phase.follows,
        rules_version=result.rules_version,
        opened_from=phase.snapshot,
        edits=_edits(campaign, phase),
        before=result.before,
        after=result.after,
        snapshot=None if withheld else _restart(campaign, phase, result),
        events=told.facts,
        journal=[Note(each.kind, without_addresses(each.text)) for each in told.journal],
        battles=fought_in(campaign, result),
    )
    if result.after is None:
        return entry
    view = game.view(campaign.state_at(result.after), campaign.after_the_end(None))
    entry = replace(entry, position=game.position(view), fortunes=dict(game.fortunes(view).scores))
    if is_over:
        return replace(entry, inputs=result.inputs, is_replayable=True)
    if "orders" in withheld and (result.before is not None or result.hidden_rolls):
        return replace(entry, inputs=replace(result.inputs, orders={}, reports={}))
    return _with_public_orders(campaign, phase, result, entry)


def _restart(campaign: Campaign, phase: PhaseRow, result: ResultRow) -> dict[str, Any] | None:
    """Without secrets, all of a state but its standing orders follows from the record."""
    if phase.snapshot is None or result.before is None:
        return None
    if campaign.one(ResultRow, after__until=phase.snapshot).rules_version == result.rules_version:
        return None
    game, state = campaign.game, campaign.state_at(result.before)
    if campaign.stage != "finished":
        secret = getattr(game, "secret_fields", ())
        state = type(state)(**{k: v for k, v in asdict(state).items() if k not in secret})
        if any(game.standing(game.view(state, seat)) for seat in game.seats(state)):
            return None
    return dump_state(game, state)


def _with_public_orders(
    campaign: Campaign, phase: PhaseRow, result: ResultRow, entry: Entry
) -> Entry:
    if result.before is None or result.after is None:
        return replace(entry, inputs=result.inputs, is_replayable=True)
    game = campaign.game
    before, after = campaign.state_at(result.before), campaign.state_at(result.after)
    orders = {}
    for seat, texts in result.inputs.orders.items():
        standing = game.standing(game.view(after, seat))
        # A standing order may be reworded as it carries over, so its key tells it as well.
        secret = {order.key or order.text for order in standing}
        sheet = reread(game, game.view(before, seat), texts) if secret else None
        orders[seat] = (
            texts if sheet is None else [o.text for o in sheet if (o.key or o.text) not in secret]
        )
    inputs = replace(result.inputs, orders=orders)
    if inputs == result.inputs:
        return replace(entry, inputs=inputs, is_replayable=True)
    if result.rules_version != game.rules_version:
        return replace(entry, inputs=inputs)
    played = replay(game, campaign.scenario, before, inputs, campaign.dice(phase))
    seen = known_to(None, plain(played.events)), game.position(game.view(played.state, None))
    is_same = is_same_but_for_words([entry.events, entry.position], list(seen))
    return replace(entry, inputs=inputs, is_replayable=is_same)

"""Checks a campaign's whole past: every commitment, every roll, and a replay of every phase."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.options import split_options
from judge.campaign.play.adjudication import play
from judge.campaign.play.phases import amended
from judge.errors import Refusal
from judge.rules.causes import is_same_but_for_words
from judge.rules.dice import Dice, Roll, commitment, roll_value
from judge.rules.events import plain
from judge.rules.game import AnyGame, Outcome
from judge.rules.play import Played, begin
from judge.rules.wording import count_of
from judge.store.rows import AmendmentRow, Inputs, JournalRow, PhaseRow, ResultRow


class Mismatch(Refusal):
    """The record is not what the seeds and the rules give."""


class Checked(Struct):
    phases: int = 0
    rolls: int = 0
    replayed: int = 0
    notes: list[str] = []

    @property
    def summary(self) -> str:
        replayed = f", and replayed {count_of(self.replayed, 'result')}" if self.replayed else ""
        verdict = (
            f"All is in order. Checked {count_of(self.phases, 'seed')} and "
            f"{count_of(self.rolls, 'roll')}{replayed}."
        )
        return "\n".join([*self.notes, verdict])


def check_seed(code: str, seed: str, *promised: str) -> None:
    if not seed.isascii() or commitment(seed) not in promised:
        raise Mismatch(f"{code}: the seed does not match the commitment made when it opened.")


def check_rolls(code: str, seed: str, rolls: Iterable[Roll]) -> int:
    labels = set()
    for roll in rolls:
        if roll.label in labels:
            raise Mismatch(f"{code}: {roll.label} was rolled twice.")
        labels.add(roll.label)
        value = (
            roll_value(seed, roll.label, roll.sides) if roll.sides > 0 and seed.isascii() else None
        )
        if value != roll.value:
            raise Mismatch(
                f"{code}: {roll.label} is given as {roll.value}; the seed gives {value}."
            )
    return len(labels)


def older_rules(code: str, version: int) -> str:
    return (
        f"{code} was played under version {version} of the rules: "
        "its dice were checked, but it was not replayed."
    )


def replay(game: AnyGame, scenario: Any, before: Any, inputs: Inputs, dice: Dice) -> Played:
    """With no state before, it is the set-up."""
    if before is not None:
        return play(game, before, inputs, dice)
    options = split_options(game, inputs.options)[1]
    return begin(game, scenario, inputs.seats, options, dice, dice_battles=inputs.dice_battles)


def verify_campaign(
    campaign: Campaign, show: Callable[[str], None] = lambda phase: None
) -> Checked:
    checked = Checked()
    # The positions from which a phase may open, by the phase that it follows.
    starts: dict[int | None, set[int | None]] = {None: {None}}
    snapshot = None
    for phase in campaign.all(PhaseRow):
        show(phase.code)
        check_seed(phase.code, phase.seed, phase.commitment)
        if phase.snapshot not in starts.get(phase.follows, ()):
            raise Mismatch(f"{phase.code}: it did not open from the position that came before.")
        results = campaign.all(ResultRow, phase=phase.number)
        is_current = all(each.rules_version == campaign.game.rules_version for each in results)
        snapshot = _check_amendments(campaign, phase, is_current)
        starts[phase.follows].add(snapshot)
        journal = campaign.all(JournalRow, phase=phase.number)
        served = [roll for entry in journal if entry.kind != "private" for roll in entry.rolls]
        secret = [roll for entry in journal if entry.kind == "private" for roll in entry.rolls]
        checked.rolls += check_rolls(phase.code, campaign.hidden_seed, secret)
        checked.phases += bool(results)
        checked.rolls += check_rolls(phase.code, phase.seed, served)
        for result in results:
            if result.before != snapshot:
                raise Mismatch(f"{phase.code}: it was not played from its own position.")
            _check_result(campaign, phase, result, checked)
            starts.setdefault(phase.number, set()).add(result.after)
    latest = campaign.last(ResultRow)
    ended_in_play = latest is not None and latest.after is not None and not campaign.is_playing
    if campaign.snapshot != (latest.after if latest and ended_in_play else snapshot):
        raise Mismatch("The present position is not the one that the history leads to.")
    return checked


def _check_amendments(campaign: Campaign, phase: PhaseRow, replay: bool) -> int | None:
    """Returns the snapshot from which the phase was to be played."""
    snapshot = phase.snapshot
    for each in campaign.all(AmendmentRow, phase=phase.number):
        if replay and snapshot is not None:
            state = amended(campaign.game, campaign.state_at(snapshot), each.position, each.options)
            if state != campaign.state_at(each.snapshot):
                raise Mismatch(f"{phase.code}: the GM's edit does not give the stored position.")
        snapshot = each.snapshot
    return snapshot


def _check_result(campaign: Campaign, phase: PhaseRow, result: ResultRow, checked: Checked) -> None:
    game = campaign.game
    checked.rolls += check_rolls(phase.code, phase.seed, result.rolls)
    checked.rolls += check_rolls(phase.code, campaign.hidden_seed, result.hidden_rolls)
    if result.after is None:
        return
    if result.rules_version != game.rules_version:
        checked.notes.append(older_rules(phase.code, result.rules_version))
        return
    dice = campaign.dice(phase)
    before = None if result.before is None else campaign.state_at(result.before)
    played = replay(game, campaign.scenario, before, result.inputs, dice)
    for what, replayed, stored in (
        ("rolls", [*dice.rolls, *dice.hidden.rolls], result.rolls + result.hidden_rolls),
        ("events", plain(played.events), result.events),
        ("position", _unworded(played.state), _unworded(campaign.state_at(result.after))),
    ):
        if not is_same_but_for_words(stored, replayed):
            raise Mismatch(f"{phase.code}: a replay of its orders does not give the stored {what}.")
    checked.replayed += 1


def _unworded(state: Struct) -> list[Any]:
    """A state may keep its outcome, whose reason is a sentence that can have been reworded."""
    return [each.winners if isinstance(each, Outcome) else each for each in astuple(state)]

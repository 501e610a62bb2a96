"""Checks the dice from what a player has: a `record.json`, or saved mails. It needs no home."""

import email
import email.policy
import re
from collections.abc import Iterator, Sequence
from email.header import decode_header, make_header
from pathlib import Path
from typing import Any

import msgspec

from judge.campaign.play.phases import amended
from judge.campaign.record.entries import FORMAT, Entry, Record
from judge.campaign.record.verify_campaign import (
    Checked,
    Mismatch,
    check_rolls,
    check_seed,
    older_rules,
    replay,
)
from judge.decoding import decode
from judge.errors import GameFault, Refusal
from judge.games import find_game, parsed_scenario
from judge.mail_types import SEEDS_HEADER
from judge.reports.roll_lines import RollLine, rolls_in
from judge.rules.causes import is_same_but_for_words
from judge.rules.dice import Dice, Roll
from judge.rules.events import UMPIRE, known_to, plain
from judge.rules.game import AnyGame
from judge.rules.home_made import home_made
from judge.rules.snapshots import load_state, upgraded

_HEADING = re.compile(r"^[> ]*THE DICE\s*$", re.MULTILINE)
_DICE_LINE = re.compile(
    r"(?P<what>Commitment for|Seed of) (?P<code>[^:\n]+):[\s>]*(?P<hex>\S*)"
    r"|(?P<label>[^\s|>]+)[\s>]+d(?P<sides>[0-9]{1,9})[\s>]+=[\s>]+"
    r"(?P<faces>[0-9]{1,9}(?:,[\s>]+[0-9]{1,9})*)"
)


def verify_files(paths: Sequence[Path]) -> Checked:
    checked = Checked()
    mails = []
    for path in paths:
        content = path.read_bytes()
        if (text := decode(content)).lstrip().startswith("{"):
            _verify_record(_load(path, text), checked)
        else:
            mails += _dice_sections(path, content)
    if mails:
        _verify_mails(mails, checked)
    return checked


def _load(path: Path, text: str) -> Record:
    try:
        record = msgspec.json.decode(text, type=Record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"{path} is not a campaign's record.json: {error}") from None
    if record.format > FORMAT:
        raise Refusal(f"{path} was written by a newer judge. Upgrade this one to check it.")
    return record


def _verify_record(record: Record, checked: Checked) -> None:
    if record.hidden_seed is not None:
        check_seed("The hidden dice", record.hidden_seed, record.hidden_commitment)
    replayer = _Replayer(record, checked) if record.scenario else None
    if "scenario" in record.withheld:
        checked.notes.append("No phase can be replayed yet: the scenario is secret until the end.")
    for entry in record.phases:
        check_seed(entry.phase, entry.seed, entry.commitment)
        checked.phases += entry.kind != "corrected"
        checked.rolls += check_rolls(entry.phase, entry.seed, entry.rolls)
        checked.rolls += check_rolls(entry.phase, record.hidden_seed or "", entry.hidden_rolls)
        if replayer:
            replayer.follow(entry)
    if replayer:
        replayer.check_outcome()


class _Replayer:
    """Follows the record under the present rules, for as long as it has what a replay needs."""

    def __init__(self, record: Record, checked: Checked) -> None:
        self._record = record
        self._checked = checked
        self._game: AnyGame = find_game(record.game)
        text = upgraded(self._game, "scenario", record.scenario_version, record.scenario)
        self._scenario = parsed_scenario(self._game, text)
        self._states: dict[int | None, Any] = {None: None}
        self._has_skipped = self._has_stopped = False

    def follow(self, entry: Entry) -> None:
        if self._has_stopped:
            return
        if entry.rules_version != self._game.rules_version:
            self._has_skipped = True
            self._checked.notes.append(older_rules(entry.phase, entry.rules_version))
        elif (entry.after is None or entry.is_replayable) and self._reach(entry):
            self._replay(entry)
        else:
            self._has_stopped = True
            self._checked.notes.append(
                f"From {entry.phase} on, a replay needs secrets that are kept until the end."
            )

    def check_outcome(self) -> None:
        last = self._record.phases[-1] if self._record.phases else None
        if last is None or last.after is None or last.after not in self._states:
            return
        replayed, recorded = self._game.outcome(self._states[last.after]), self._record.outcome
        if replayed and recorded is None and self._record.hidden_seed is None:
            self._checked.notes.append(f"{last.phase} ended the campaign, and has been undone.")
        # An outcome's reason is in words, which may have changed.
        elif (replayed and replayed.winners) != (recorded and recorded.winners):
            raise Mismatch(f"{last.phase}: a replay does not give the recorded outcome.")

    def _reach(self, entry: Entry) -> bool:
        """Work out the state from which the phase was played, if that can be done."""
        game = self._game
        if entry.opened_from in self._states:
            state = self._states[entry.opened_from]
            for edit in entry.edits:
                state = amended(game, state, edit.position, edit.options)
                self._states[edit.snapshot] = state
        elif not self._has_skipped:
            raise Mismatch(f"{entry.phase}: the phase before it is missing from the record.")
        elif entry.snapshot:
            try:
                self._states[entry.before] = load_state(game, self._scenario, entry.snapshot)
            except (LookupError, TypeError, AttributeError, GameFault):
                raise Mismatch(f"{entry.phase}: its opening position cannot be read.") from None
            self._checked.notes.append(
                f"The replay starts again at {entry.phase}, from the position in the record."
            )
        return entry.opened_from in self._states or entry.before in self._states

    def _replay(self, entry: Entry) -> None:
        game = self._game
        state = self._states[entry.edits[-1].snapshot if entry.edits else entry.opened_from]
        if entry.after is None or entry.inputs is None:
            return
        dice = Dice(entry.seed, hidden=Dice(self._record.hidden_seed or ""))
        try:
            played = replay(game, self._scenario, state, entry.inputs, dice)
        except (LookupError, ValueError, TypeError, GameFault):
            raise Mismatch(f"{entry.phase}: its orders and reports cannot be played.") from None
        rules = home_made(game)
        is_revealed = rules and self._record.hidden_seed and rules.has_secrets(played.state)
        view = game.view(played.state, reader := UMPIRE if is_revealed else None)
        # The dice server's rolls, which are not the game's, come first.
        rolls = entry.rolls[len(entry.rolls) - len(dice.rolls) :]
        for what, replayed, recorded in (
            ("rolls", list(dice.rolls), rolls),
            ("events", known_to(reader, plain(played.events)), entry.events),
            ("position", game.position(view), entry.position),
            ("fortunes", game.fortunes(view).scores, entry.fortunes),
        ):
            if not is_same_but_for_words(recorded, replayed):
                raise Mismatch(f"{entry.phase}: a replay does not give the recorded {what}.")
        self._states[entry.after] = played.state
        self._checked.replayed += 1


def _dice_sections(path: Path, content: bytes) -> list[str]:
    """Only the last such section of a mail is the judge's: any before it is a player's words."""
    sections = [
        parts[-1].replace("\xa0", " ")
        for text in _texts(content)
        if len(parts := _HEADING.split(text)) > 1
    ]
    if not sections:
        raise Refusal(
            f"{path} has no section called THE DICE. Save the whole mail, as .eml or text."
        )
    return sections


def _texts(content: bytes) -> Iterator[str]:
    is_mailbox = content.startswith(b"From ")
    for raw in re.split(rb"(?m)^From .*\n", content)[1:] if is_mailbox else [content]:
        message = email.message_from_bytes(raw, policy=email.policy.compat32)
        parts = [part for part in message.walk() if part.get_content_type() == "text/plain"]
        payload = parts[0].get_payload(decode=True) if parts and message["MIME-Version"] else raw
        text = decode(payload if isinstance(payload, bytes) else raw)
        if header := message[SEEDS_HEADER]:
            seeds = " ".join(str(make_header(decode_header(header))).split())
            text = f"THE DICE\n{seeds}"
        yield text


def _verify_mails(mails: list[str], checked: Checked) -> None:
    promises = [
        (index, match.start(), match["code"], match["hex"])
        for index, text in enumerate(mails)
        for match in _DICE_LINE.finditer(text)
        if match["what"] == "Commitment for"
    ]
    paired = 0
    for index, text in enumerate(mails):
        for at, code, seed, rolls in _reveals(text):
            # A commitment further down the same mail is for that phase's reopening.
            made = [h for i, where, c, h in promises if c == code and (i != index or where < at)]
            if made:
                check_seed(code, seed, *made)
                paired += 1
            elif rolls:
                checked.notes.append(f"{code}: its commitment is in a mail that was not given.")
            checked.rolls += check_rolls(code, seed, rolls)
    if not paired:
        raise Refusal(
            "No seed has its commitment here. Give the mail that opened a phase, and its result."
        )
    checked.phases += paired


def _reveals(text: str) -> list[tuple[int, str, str, list[Roll]]]:
    reveals: list[tuple[int, str, str, list[Roll]]] = []
    for match in _DICE_LINE.finditer(text):
        if match["what"] == "Seed of":
            reveals.append((match.start(), match["code"], match["hex"], []))
        elif match["label"] and reveals:
            line = RollLine(match["label"], int(match["sides"]), match["faces"])
            reveals[-1][3].extend(rolls_in(line))
    return reveals

"""Orders for a later phase, which are kept as they were typed and read when it opens."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from judge.campaign.core.campaign import Campaign
from judge.campaign.mailroom.outbox import Draft, tell_seat
from judge.campaign.mailroom.template_context import TemplateContext, past_results
from judge.campaign.play.filing import file_own_orders
from judge.campaign.play.questions import note_questions
from judge.campaign.play.reports import claims_in
from judge.errors import Refusal
from judge.rules.orders import Problem, Reading
from judge.rules.phase_names import PhaseName, is_named, name_of_phase, phase_named
from judge.rules.prose.letter import read_letter
from judge.store.rows import Ahead, PhaseRow, ResultRow

NEXT_TURN = PhaseName().title
MOST_LETTERS = 12
MOST_LINES = 200
_NO_REPORTS = Problem("A battle cannot be reported before it is played, so I have not taken this.")


def name_in(campaign: Campaign, heading: str, phase: int) -> PhaseName | None:
    """What a heading meant in that phase."""
    row = campaign.one(PhaseRow, number=phase)
    has_battles = campaign.game.tabletop is not None
    return phase_named(heading, name_of_phase(row.title, row.code), has_battles=has_battles)


def keep(campaign: Campaign, seat: str, letter: Ahead) -> None:
    kept = campaign.ahead.get(seat, [])
    # The last is what counts, so a letter that is sent twice need be kept only once.
    kept = [each for each in kept if replace(each, written_in=letter.written_in) != letter]
    waiting = [each for each in (*kept, letter) if each.read_in is None]
    if len(waiting) > MOST_LETTERS or sum(len(each.lines) for each in waiting) > MOST_LINES:
        raise Refusal(
            f"I keep {MOST_LINES} lines ahead for a seat, from {MOST_LETTERS} letters. To make "
            "room, send CANCEL AHEAD."
        )
    campaign.set_ahead(seat, [*kept, letter])


def take_orders_ahead(campaign: Campaign) -> None:
    for seat, letters in campaign.ahead.items() if campaign.is_playing else ():
        kept, due, missed = [], [], []
        for letter in filter(None, (_after_an_undo(campaign, each) for each in letters)):
            match "wait" if letter.read_in else _fate(campaign, seat, letter):
                case "wait":
                    kept.append(letter)
                case "read":
                    due.append(replace(letter, read_in=campaign.phase_number))
                case "missed":
                    missed.append(letter)
        campaign.set_ahead(seat, kept + due)
        if due or missed:
            _file(campaign, seat, due, missed)


def _after_an_undo(campaign: Campaign, letter: Ahead) -> Ahead | None:
    """None once its phase has been played. If that was abandoned, it waits for it again."""
    if letter.read_in in (None, campaign.phase_number):
        return letter
    read_in = campaign.one(PhaseRow, number=letter.read_in)
    if read_in.code == campaign.phase.code:
        return replace(letter, read_in=campaign.phase_number)
    is_played = campaign.count(ResultRow, phase=read_in.number, kind="played")
    return None if is_played else replace(letter, read_in=None)


def _fate(campaign: Campaign, seat: str, letter: Ahead) -> Literal["wait", "read", "missed"]:
    phase, name = campaign.phase, name_in(campaign, letter.heading, letter.written_in)
    now = name_of_phase(phase.title, phase.code)
    if name is None or name.compared_with(now) == "earlier":
        return "missed"
    is_due = is_named(name, phase) if name.counts else _is_next_turn(campaign, seat, letter, now)
    return "read" if is_due else "wait"


def _is_next_turn(campaign: Campaign, seat: str, letter: Ahead, now: PhaseName) -> bool:
    phase, written = campaign.phase, campaign.one(PhaseRow, number=letter.written_in)
    if phase.kind == "battles" or phase.code == written.code:
        return False
    played = [campaign.one(PhaseRow, number=each.phase) for each in past_results(campaign)]
    is_later = now.compared_with(name_of_phase(written.title, written.code)) == "later"
    if not (is_later or written.code in (each.code for each in played)):
        return False
    if phase.has_moves:
        return True
    # Some games make a minor phase of a turn, but a move must never be taken for a retreat.
    is_a_turn = (is_later and now.stage is None) or campaign.addressee_of_moves(seat) is None
    readings = read_letter(campaign.addressee(seat), letter.lines) if is_a_turn else []
    return seat in phase.awaited and any(reading.entries for reading in readings)


def _file(campaign: Campaign, seat: str, due: Sequence[Ahead], missed: Sequence[Ahead]) -> None:
    # Any letter that is written in this phase comes after them.
    at, accepted = campaign.clock.accepts_from, []
    for letter in due:
        to = campaign.addressee(seat).afresh
        readings = [
            Reading(each.typed, problem=_NO_REPORTS) if claims_in([each]) else each
            for each in read_letter(to, letter.lines)
        ]
        taken = file_own_orders(campaign, seat, readings, at, at)
        note_questions(campaign, seat, taken, at, keeps_others=True)
        accepted += [each for each in taken.readings if not each.problem]
    text = TemplateContext(campaign, seat).write(
        "ahead.txt", readings=accepted, missed=missed, due=due
    )
    tell_seat(campaign, seat, Draft(text, kind="receipt", puts_questions=True))

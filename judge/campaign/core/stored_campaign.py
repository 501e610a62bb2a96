"""A campaign's row, and every way in which it can change. Nothing here knows of its game."""

from collections.abc import Iterable, Mapping
from datetime import UTC, date, datetime
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from judge.campaign.core.home import UnitOfWork
from judge.config import checked_timezone
from judge.rules.game import Outcome
from judge.store.rows import (
    Ahead,
    Asked,
    CampaignRow,
    Clock,
    MailRow,
    Meeting,
    Question,
    Row,
    SeatStatus,
    Stage,
)

R = TypeVar("R", bound=Row)

AT_ONCE = datetime.fromtimestamp(0, UTC)


def _read_only(field: str) -> Any:
    return property(attrgetter(f"_row.{field}"))


class StoredCampaign:
    """Each change is stored as it is made, and has the next run look at what follows from it."""

    id: int = _read_only("id")
    name: str = _read_only("name")
    game_name: str = _read_only("game")
    stage: Stage = _read_only("stage")
    options: dict[str, str] = _read_only("options")
    next_options: dict[str, str] = _read_only("next_options")
    seats: dict[str, SeatStatus] = _read_only("seats")
    wanted_players: int = _read_only("wanted_players")
    seed_text: str | None = _read_only("seed_text")
    hidden_seed: str = _read_only("hidden_seed")
    phase_number: int = _read_only("phase")
    snapshot: int | None = _read_only("snapshot")
    clock: Clock = _read_only("clock")
    paused_at: datetime | None = _read_only("paused_at")
    verdict: Outcome | None = _read_only("verdict")
    fault: str | None = _read_only("fault")
    ahead: dict[str, list[Ahead]] = _read_only("ahead")

    def __init__(self, work: UnitOfWork, row: CampaignRow) -> None:
        self.work = work
        self._row = row

    def all(self, kind: type[R], /, **where: object) -> list[R]:
        return self.work.tx.all(kind, campaign_id=self.id, **where)

    def last(self, kind: type[R], /, **where: object) -> R | None:
        return self.work.tx.last(kind, campaign_id=self.id, **where)

    def one(self, kind: type[R], /, **where: object) -> R:
        return self.work.tx.one(kind, campaign_id=self.id, **where)

    def count(self, kind: type[Row], /, **where: object) -> int:
        return self.work.tx.count(kind, campaign_id=self.id, **where)

    def delete(self, kind: type[Row], /, **where: object) -> None:
        self.work.tx.delete(kind, campaign_id=self.id, **where)

    def wake(self) -> None:
        if self._row.wake_at != AT_ONCE:
            self._change()

    def sleep_until(self, moment: datetime | None) -> None:
        self._change(wake_at=moment, attempts=0)

    # Its course

    def move_to(self, snapshot: int | None) -> None:
        self._change(snapshot=snapshot)

    def begin_phase(self, accepts_from: datetime) -> None:
        self._change(
            stage="playing",
            phase=self.phase_number + 1,
            options=self.options | self.next_options,
            next_options={},
            clock=Clock(accepts_from=accepts_from),
        )

    def finish(self, at: datetime) -> None:
        self._change(stage="finished", clock=Clock(accepts_from=at))

    def set_verdict(self, verdict: Outcome | None) -> None:
        self._change(verdict=verdict)

    def set_hidden_seed(self, seed: str) -> None:
        self._change(hidden_seed=seed)

    def set_options(self, options: Mapping[str, str]) -> None:
        self._change(options={**self.options, **options})

    def set_next_options(self, options: Mapping[str, str]) -> None:
        self._change(next_options={**self.next_options, **options})

    def pause(self) -> None:
        self._change(paused_at=self.work.now)

    def resume(self) -> None:
        self._change(paused_at=None, fault=None)

    def set_aside(self, why: str) -> None:
        self._change(fault=why, attempts=0, wake_at=None)

    def clear_fault(self) -> None:
        self._change(fault=None)

    def note_record_is_stale(self) -> None:
        self._change(is_recorded=False)

    # Its seats

    def add_seat(self, seat: str, *, has_caretaker: bool = False) -> None:
        """One that is there already starts afresh."""
        self._change(seats=self.seats | {seat: SeatStatus(has_caretaker=has_caretaker)})
        self._stop_waiting(seat)

    def keep_seats(self, seats: Iterable[str]) -> None:
        """Only these, and in this order."""
        self._change(seats={seat: self.seats[seat] for seat in seats if seat in self.seats})

    def give_to_caretaker(self, seat: str) -> None:
        self._change_seat(seat, has_caretaker=True, vote=None)
        self._stop_waiting(seat)

    def note_active(self, seat: str) -> None:
        self._change_seat(seat, has_caretaker=False, silent_phases=0)

    def count_silence(self, seat: str, phases: int) -> None:
        self._change_seat(seat, silent_phases=max(0, self.seats[seat].silent_phases + phases))

    def set_holiday(self, seat: str, days: tuple[date, date] | None) -> None:
        self._change_seat(seat, away=days)

    def set_untold(self, seat: str, phases: tuple[int, ...]) -> None:
        self._change_seat(seat, untold=phases)

    def set_ahead(self, seat: str, letters: list[Ahead]) -> None:
        if letters != self.ahead.get(seat, []):
            self._change(
                ahead={s: kept for s, kept in (self.ahead | {seat: letters}).items() if kept}
            )

    def cast_vote(self, seat: str, winners: tuple[str, ...] | None) -> None:
        self._change_seat(seat, vote=winners)

    def clear_votes(self) -> None:
        for seat in self.seats:
            self.cast_vote(seat, None)

    # The clock of the open phase

    def start_clock(self) -> None:
        self._change_clock(started_at=self.work.now)

    def stop_clock(self) -> None:
        """Some of the phase's opening mail has come back."""
        self._change_clock(started_at=None)

    def set_deadline(self, deadline: datetime | None) -> None:
        """In any mail that has yet to leave as well."""
        self._change_clock(deadline=deadline, is_reminded=False)
        unsent = {"campaign_id": self.id, "phase": self.phase_number, "status": "queued"}
        self.work.tx.update_all(MailRow, {"deadline": deadline}, **unsent)

    def extend(self, deadline: datetime) -> None:
        self._change_clock(is_extended=True, is_stalled=False)
        self.set_deadline(deadline)

    def stall(self) -> None:
        self._change_clock(is_stalled=True)
        self.set_deadline(None)

    def allow_answers_until(self, moment: datetime) -> None:
        self._change_clock(answers_until=moment)

    def note_postponements(self, count: int) -> None:
        self._change_clock(postponements=count)

    def note_reminded(self) -> None:
        self._change_clock(is_reminded=True)

    def play_at_next_run(self) -> None:
        self._change_clock(run_now=True)

    def pull_back_times(self) -> None:
        """After a run with the computer's clock set ahead, it must not wait for that day."""
        clock, now = self.clock, self.work.now
        self._change_clock(
            started_at=clock.started_at and min(clock.started_at, now),
            last_letter_at=clock.last_letter_at and min(clock.last_letter_at, now),
        )

    def note_letter(self) -> None:
        self._change_clock(last_letter_at=self.work.now)

    def note_orders(self, seat: str, *, had_refusals: bool) -> None:
        self._change_clock(
            last_letter_at=self.work.now,
            unsettled=_without(self.clock.unsettled, seat),
            ready=_without(self.clock.ready, seat) if had_refusals else self.clock.ready,
        )

    def note_wait(self, seat: str) -> None:
        self._change_clock(waiting=sorted({*self.clock.waiting, seat}))

    def note_ready(self, seat: str) -> None:
        self._change_clock(last_letter_at=self.work.now, ready=sorted({*self.clock.ready, seat}))
        self._stop_waiting(seat)
        if asked := self.clock.asked.get(seat):
            self.set_asked(seat, replace(asked, questions=[], filed=[]))

    def questions(self, seat: str) -> list[Question]:
        return self.clock.asked[seat].questions if seat in self.clock.asked else []

    def doubts(self, seat: str) -> list[Question]:
        """The questions for whose answers the phase waits."""
        return [question for question in self.questions(seat) if not question.is_an_offer]

    def set_meeting(self, battle: str, meeting: Meeting) -> None:
        self._change_clock(meetings=self.clock.meetings | {battle: meeting})

    def note_objection(self, battle: str, seat: str) -> None:
        self._change_clock(objections={battle: (seat, self.work.now)} | self.clock.objections)

    def drop_objection(self, battle: str) -> None:
        self._change_clock(
            objections={b: o for b, o in self.clock.objections.items() if b != battle}
        )

    def set_asked(self, seat: str, asked: Asked) -> None:
        self._change_clock(asked=self.clock.asked | {seat: asked})

    def unsettle(self, *seats: str) -> None:
        """Their orders may not be their last word, so nothing is played early until they write."""
        unsettled = sorted({*self.clock.unsettled, *seats})
        self._change_clock(unsettled=unsettled, ready=_without(self.clock.ready, *seats))

    def note_lost_to_an_edit(self, seat: str, texts: Iterable[str]) -> None:
        self._change_clock(edited_out=_with_more(self.clock.edited_out, seat, texts))

    def note_unreadable(self, seat: str, texts: Iterable[str]) -> None:
        self._change_clock(unreadable=_with_more(self.clock.unreadable, seat, texts), run_now=False)
        self.unsettle(seat)

    def _stop_waiting(self, seat: str) -> None:
        self._change_clock(waiting=_without(self.clock.waiting, seat))

    def _change_clock(self, **changes: object) -> None:
        if (clock := replace(self.clock, **changes)) != self.clock:
            self._change(clock=clock)

    def _change_seat(self, seat: str, **changes: object) -> None:
        if (status := replace(self.seats[seat], **changes)) != self.seats[seat]:
            self._change(seats=self.seats | {seat: status})

    def _change(self, **changes: object) -> None:
        self.work.tx.update(self._row, **{"wake_at": AT_ONCE, **changes})


def _without(seats: list[str], *gone: str) -> list[str]:
    return [seat for seat in seats if seat not in gone]


def _with_more(lists: dict[str, list[str]], seat: str, more: Iterable[str]) -> dict[str, list[str]]:
    return lists | {seat: [*lists.get(seat, ()), *more]}


def timezone_of(work: UnitOfWork, row: CampaignRow | None) -> str:
    """It needs nothing of the game's, so mail can leave while that is broken."""
    zone = (row.options if row else {}).get("timezone", work.config.timezone)
    return checked_timezone(zone, "timezone")

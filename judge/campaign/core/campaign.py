"""One campaign, as one transaction sees it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct

from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.options import Settings, split_options
from judge.errors import Refusal
from judge.games import find_game, parsed_scenario
from judge.rules.battles.battle import Battle
from judge.rules.battles.settlement import Assessment, Statement, assess
from judge.rules.dice import Dice
from judge.rules.game import Outcome, Phase
from judge.rules.orders import Order
from judge.rules.play import open_battles
from judge.rules.sheet import on_file
from judge.rules.snapshots import dump_state, load_state
from judge.rules.wording import hint
from judge.store import rows

R = TypeVar("R", bound=rows.Row)

AT_ONCE = datetime.fromtimestamp(0, UTC)


class Campaign:
    """Changes to `row` last only if `save` is called."""

    def __init__(self, work: UnitOfWork, row: rows.CampaignRow) -> None:
        self.work = work
        self.row = row
        self.name = row.name
        self.game = find_game(row.game)
        self.accounts: dict[tuple[int, str | None], str] = {}
        """The events of results, as they have been put into words for each reader."""
        self._states: dict[int, Any] = {}
        self._phases: dict[int, Phase] = {}
        self._views: dict[tuple[int, str | None], Any] = {}
        self._sheets: dict[tuple[object, ...], tuple[Order, ...]] = {}
        self._settings: tuple[dict[str, str], Settings] | None = None

    @classmethod
    def named(cls, work: UnitOfWork, name: str) -> "Campaign":
        row = work.tx.last(rows.CampaignRow, name=name.strip().lower())
        if row is None:
            names = work.tx.column(rows.CampaignRow, "name")
            advice = hint(name, names) if names else "Start one with `judge new`."
            raise Refusal(f'There is no campaign called "{name}". {advice}')
        return cls(work, row)

    @classmethod
    def with_id(cls, work: UnitOfWork, campaign_id: int) -> "Campaign":
        return cls(work, work.tx.one(rows.CampaignRow, id=campaign_id))

    def save(self) -> None:
        """Store the changes, and have the next run look at what follows from them."""
        self.row.wake_at = AT_ONCE
        self.work.tx.save(self.row)

    def all(self, kind: type[R], /, **where: object) -> list[R]:
        return self.work.tx.all(kind, campaign_id=self.row.id, **where)

    def last(self, kind: type[R], /, **where: object) -> R | None:
        return self.work.tx.last(kind, campaign_id=self.row.id, **where)

    def one(self, kind: type[R], /, **where: object) -> R:
        return self.work.tx.one(kind, campaign_id=self.row.id, **where)

    # The game

    @property
    def scenario_text(self) -> str:
        return self.one(rows.ScenarioRow).text

    @cached_property
    def scenario(self) -> Any:
        return parsed_scenario(self.game, self.scenario_text)

    @property
    def settings(self) -> Settings:
        if self._settings is None or self._settings[0] != self.row.options:
            self._settings = dict(self.row.options), split_options(self.game, self.row.options)[0]
        return self._settings[1]

    @property
    def timezone(self) -> str:
        return self.settings.timezone or self.work.config.timezone

    @property
    def current_snapshot(self) -> int:
        if self.row.snapshot is None:
            raise Refusal(f"{self.name} has not started: it is still waiting for players.")
        return self.row.snapshot

    @property
    def state(self) -> Any:
        return self.state_at(self.current_snapshot)

    def state_at(self, snapshot: int) -> Any:
        if snapshot not in self._states:
            data = self.one(rows.SnapshotRow, number=snapshot).data
            self._states[snapshot] = load_state(self.game, self.scenario, data)
        return self._states[snapshot]

    def store_state(self, state: Struct) -> int:
        """Make this the current state, and return the number of its snapshot."""
        number = self.work.tx.count(rows.SnapshotRow, campaign_id=self.row.id)
        data = dump_state(state)
        self.work.tx.add(rows.SnapshotRow(campaign_id=self.row.id, number=number, data=data))
        self._states[number] = state
        self.row.snapshot = number
        return number

    def view(self, seat: str | None) -> Any:
        key = self.current_snapshot, seat
        if key not in self._views:
            self._views[key] = self.game.view(self.state, seat)
        return self._views[key]

    @property
    def phase(self) -> Phase:
        if self.current_snapshot not in self._phases:
            self._phases[self.current_snapshot] = self.game.phase(self.state)
        return self._phases[self.current_snapshot]

    @property
    def opening(self) -> rows.PhaseRow:
        return self.one(rows.PhaseRow, number=self.row.phase)

    @property
    def is_playing(self) -> bool:
        return self.row.stage == "playing"

    def require_playing(self) -> None:
        if not self.is_playing:
            why = "is over" if self.row.stage == "finished" else "has not started yet"
            raise Refusal(f"{self.name} {why}.")

    @property
    def outcome(self) -> Outcome | None:
        if self.row.stage != "finished":
            return None
        return self.row.verdict or self.game.outcome(self.state)

    def dice(self, phase: rows.PhaseRow) -> Dice:
        return Dice(phase.seed, hidden=Dice(self.row.hidden_seed))

    # Its people

    @property
    def members(self) -> list[rows.MemberRow]:
        return [member for member in self.all(rows.MemberRow) if member.role not in rows.OUTSIDERS]

    @property
    def deputy(self) -> str | None:
        return next((each.address for each in self.members if each.role == "deputy"), None)

    def addresses(self, seat: str) -> list[str]:
        return [m.address for m in self.members if m.role == "player" and m.seat == seat]

    def seats_of(self, address: str) -> list[str]:
        held = (m.seat for m in self.members if m.role == "player" and m.address == address)
        return [seat for seat in held if seat]

    # The open phase

    @property
    def clock(self) -> rows.Clock:
        return self.row.clock

    def unsettle(self, seat: str) -> None:
        """Its orders may not be its last word, so the phase is not played early until it writes."""
        self.clock.unsettled = sorted({*self.clock.unsettled, seat})
        self.clock.ready = [other for other in self.clock.ready if other != seat]

    def held_letters(self, seat: str) -> list[int]:
        where = {"campaign_id": self.row.id, "seat": seat, "meant_for_phase": self.row.phase}
        return self.work.tx.column(rows.LetterRow, "id", status="held", **where)

    def filings(self, seat: str) -> list[rows.FilingRow]:
        """In the order that they were written, which is not always that of their arrival."""
        filings = self.all(rows.FilingRow, phase=self.row.phase)
        return sorted((f for f in filings if f.seat == seat), key=lambda f: f.written_at)

    def sheet(self, seat: str) -> tuple[Order, ...]:
        steps = [each.steps for each in self.filings(seat)]
        key = self.current_snapshot, seat, *steps
        if key not in self._sheets:
            self._sheets[key] = on_file(self.game, self.view(seat), steps)
        return self._sheets[key]

    @property
    def battles(self) -> Sequence[Battle]:
        return open_battles(self.game, self.state) if self.is_playing else ()

    def claims(self) -> list[rows.ClaimRow]:
        claims = self.all(rows.ClaimRow, phase=self.row.phase)
        return sorted(claims, key=lambda claim: claim.written_at)

    def statements(self) -> list[Statement]:
        return [Statement(row.seat, row.claim) for row in self.claims()]

    def assessments(self) -> list[tuple[Battle, Assessment]]:
        statements = self.statements() if self.battles else []
        caretakers = [seat for seat, status in self.row.seats.items() if status.has_caretaker]
        return [(battle, assess(battle, statements, caretakers)) for battle in self.battles]

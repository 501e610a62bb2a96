"""One campaign, as one transaction sees it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.options import Settings, split_options
from judge.campaign.core.stored_campaign import StoredCampaign
from judge.errors import Refusal
from judge.games import find_game, parsed_scenario
from judge.rules.battles.battle import Battle
from judge.rules.battles.settlement import Assessment, Statement, assess
from judge.rules.dice import Dice
from judge.rules.enclosures import Picture, opened
from judge.rules.events import UMPIRE
from judge.rules.game import Outcome, Phase
from judge.rules.home_made import home_made
from judge.rules.orders import Order
from judge.rules.play import open_battles
from judge.rules.prose.letter import Addressee
from judge.rules.sheet import OnFile, on_file
from judge.rules.snapshots import dump_state, load_state, upgraded
from judge.rules.wording import hint
from judge.store import rows

_MOST_MINOR_PHASES = 15


class Campaign(StoredCampaign):
    def __init__(self, work: UnitOfWork, row: rows.CampaignRow) -> None:
        super().__init__(work, row)
        self.game = find_game(row.game)
        self.accounts: dict[tuple[int, str | None], str] = {}
        """The events of results, as they have been put into words for each reader."""
        self.looked_at: dict[str, None] = {}
        """The seats whose views have been asked for, which `mailroom/gate.py` watches."""
        self._states: dict[int, Any] = {}
        self._phases: dict[int, Phase] = {}
        self._views: dict[tuple[int, str | None], Any] = {}
        self._sheets: dict[tuple[object, ...], OnFile] = {}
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

    # The game

    @cached_property
    def scenario(self) -> Any:
        stored = self.one(rows.ScenarioRow)
        text = upgraded(self.game, "scenario", stored.version, stored.text)
        return parsed_scenario(self.game, text)

    @property
    def scenario_texts(self) -> list[str]:
        """The first, and any that the GM has sent since, each with its picture and tables."""
        first, rules = self.one(rows.ScenarioRow).text, home_made(self.game)
        patches = (
            self.work.tx.column(rows.AmendmentRow, "position", campaign_id=self.id) if rules else []
        )
        return [first, *(p[key] for p in patches if rules and (key := rules.revised_key(p)))]

    @cached_property
    def pictures(self) -> list[Picture]:
        return list(filter(None, (opened(text)[1].picture for text in self.scenario_texts)))

    @property
    def settings(self) -> Settings:
        if self._settings is None or self._settings[0] != self.options:
            self._settings = dict(self.options), split_options(self.game, self.options)[0]
        return self._settings[1]

    @property
    def game_options(self) -> Any:
        """With what the scenario gives for those that the GM has not set."""
        options = split_options(self.game, self.options)[1]
        fill = getattr(self.game, "options_in_force", None)
        return fill(self.scenario, options) if fill else options

    @property
    def game_title(self) -> str:
        may_differ = hasattr(self.game, "options_in_force")
        return (may_differ and getattr(self.game_options, "title", None)) or self.game.title

    @property
    def timezone(self) -> str:
        return self.settings.timezone or self.work.config.timezone

    @property
    def current_snapshot(self) -> int:
        if self.snapshot is None:
            raise Refusal(f"{self.name} has not started: it is still waiting for players.")
        return self.snapshot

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
        number = self.count(rows.SnapshotRow)
        data = dump_state(self.game, state)
        self.work.tx.add(rows.SnapshotRow(campaign_id=self.id, number=number, data=data))
        self._states[number] = state
        self.move_to(number)
        return number

    def view(self, seat: str | None, snapshot: int | None = None) -> Any:
        """By default, of the current state."""
        key = self.current_snapshot if snapshot is None else snapshot, seat
        if key not in self._views:
            self._views[key] = self.game.view(self.state_at(key[0]), seat)
        if seat is not None:
            self.looked_at[seat] = None
        return self._views[key]

    @property
    def phase(self) -> Phase:
        if self.current_snapshot not in self._phases:
            self._phases[self.current_snapshot] = self.game.phase(self.state)
        return self._phases[self.current_snapshot]

    @property
    def opening(self) -> rows.PhaseRow:
        return self.one(rows.PhaseRow, number=self.phase_number)

    @property
    def is_playing(self) -> bool:
        return self.stage == "playing"

    def require_playing(self) -> None:
        if not self.is_playing:
            why = "is over" if self.stage == "finished" else "has not started yet"
            raise Refusal(f"{self.name} {why}.")

    @property
    def outcome(self) -> Outcome | None:
        if self.stage != "finished":
            return None
        return self.verdict or self.game.outcome(self.state)

    def dice(self, phase: rows.PhaseRow) -> Dice:
        return Dice(phase.seed, hidden=Dice(self.hidden_seed))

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

    def may_see(self, address: str, seat: str | None) -> bool:
        """Whether a GM or deputy may see the seat's secrets unannounced. None is every seat."""
        own = self.seats_of(address)
        return not own or seat in own

    def gm_may_see(self, seat: str | None) -> bool:
        return self.may_see(self.work.config.gm, seat)

    @property
    def has_secrets(self) -> bool:
        """Whether it has an umpire's view."""
        rules = home_made(self.game)
        return rules is not None and self.snapshot is not None and rules.has_secrets(self.state)

    @property
    def whole_truth(self) -> str | None:
        """The reader who knows most, short of a seat."""
        return UMPIRE if self.has_secrets else None

    def reader(self, address: str | None, seat: str | None) -> str | None:
        """As whom an address sees the campaign. A GM or deputy with no seat is its umpire."""
        is_in_office = address is not None and address in (self.work.config.gm, self.deputy)
        is_umpire = seat is None and is_in_office and not self.seats_of(address or "")
        return self.whole_truth if is_umpire else seat

    def after_the_end(self, reader: str | None) -> str | None:
        """All is revealed then."""
        return (self.stage == "finished" and self.whole_truth) or reader

    # The open phase

    @property
    def is_veiled(self) -> bool:
        return self.is_playing and self.phase.is_veiled

    def seats_known_to(self, reader: str | None, seats: Iterable[str]) -> list[str]:
        """Of seats that have to do with the open phase, those of which the reader may know that."""
        if not (self.is_veiled and self.phase.kind == "battles") or reader == UMPIRE:
            return list(seats)
        met = {reader, *(seat for b in self.battles if reader in b.seats for seat in b.seats)}
        return [seat for seat in seats if seat in met]

    def held_letters(self, seat: str) -> list[int]:
        where = {"campaign_id": self.id, "seat": seat, "meant_for_phase": self.phase_number}
        return self.work.tx.column(rows.LetterRow, "id", status="held", **where)

    def filings(self, seat: str) -> list[rows.FilingRow]:
        """In the order that they were written, which is not always that of their arrival."""
        filings = self.all(rows.FilingRow, phase=self.phase_number)
        return sorted((f for f in filings if f.seat == seat), key=lambda f: f.written_at)

    def sheet(self, seat: str) -> tuple[Order, ...]:
        return self.on_file(seat).orders

    def addressee(self, seat: str) -> Addressee:
        letters = sum(bool(filing.steps) for filing in self.filings(seat))
        claims = [s.claim for s in self.statements() if s.seat == seat] if self.battles else []
        view, sheet = self.view(seat), self.sheet(seat)
        return Addressee(self.game, self.state, seat, view, sheet, letters, claims)

    def addressee_of_moves(self, seat: str) -> Addressee | None:
        """The seat as it was in the last phase of orders, if another kind is open."""
        number = None if self.phase.has_moves else self.opening.follows
        for _ in range(_MOST_MINOR_PHASES):
            if not number:
                break
            row = self.one(rows.PhaseRow, number=number)
            state, number = self.state_at(row.snapshot or 0), row.follows
            if self.game.phase(state).has_moves:
                return Addressee(self.game, state, seat, self.view(seat, row.snapshot or 0), ())
        return None

    def on_file(self, seat: str) -> OnFile:
        steps = [each.steps for each in self.filings(seat)]
        key = self.current_snapshot, seat, *steps
        view = self.view(seat)
        if key not in self._sheets:
            self._sheets[key] = on_file(self.game, view, steps)
        return self._sheets[key]

    @property
    def battles(self) -> Sequence[Battle]:
        return open_battles(self.game, self.state) if self.is_playing else ()

    def claims(self) -> list[rows.ClaimRow]:
        claims = self.all(rows.ClaimRow, phase=self.phase_number)
        return sorted(claims, key=lambda claim: claim.written_at)

    def statements(self) -> list[Statement]:
        return [Statement(row.seat, row.claim) for row in self.claims()]

    def assessments(self) -> list[tuple[Battle, Assessment]]:
        statements = self.statements() if self.battles else []
        caretakers = [seat for seat, status in self.seats.items() if status.has_caretaker]
        objectors = {battle: seat for battle, (seat, _) in self.clock.objections.items()}
        return [(b, assess(b, statements, caretakers, objectors.get(b.id))) for b in self.battles]

"""Every kind of row. `tables.py` makes a table of each, so a change here needs a migration.

Rows of one campaign refer to each other by the numbers of its phases and snapshots, never by id,
so that a campaign can be copied from one database to another.
"""

from datetime import date, datetime, time
from typing import Any, Literal

from msgspec import Struct

from judge.rules.battles.battle import Claim, Report
from judge.rules.dice import Roll
from judge.rules.game import Outcome
from judge.rules.sheet import Filing


class Row(Struct, kw_only=True):
    id: int = 0


class _Json(Struct, frozen=True, forbid_unknown_fields=True):
    """Kept in a column of text, where an unknown field would be lost at the next write."""


class Thread(_Json, frozen=True, kw_only=True):
    """A conversation, as one party sees it: where a reply goes."""

    key: str
    seats: tuple[str, ...] = ()
    team: str | None = None
    """Its seats are looked up at each reply, since they may change."""
    office: Literal["GM", "deputy"] | None = None
    onlooker: str | None = None
    """An address."""
    as_office: bool = False
    """This party speaks as the GM or the deputy, and not for a seat."""
    answers: tuple[str, str] | None = None
    """The sender and the Message-ID of the letter that is being answered."""
    is_anonymous: bool = False
    """This party does not know whose seat it is answering."""


class Deed(_Json, frozen=True):
    """A command, or with no verb some lines for the game to read."""

    verb: str | None
    args: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    thread: Thread | None = None


class Question(_Json, frozen=True, kw_only=True):
    """Something that a seat wrote and that was not taken."""

    typed: str
    reason: str
    choices: tuple[str, ...] = ()
    first: int = 1
    """The number of its first choice."""
    is_from_a_quote: bool = False
    deeds: tuple[tuple[Deed, ...], ...] = ()
    """What each choice does, unless the choices are orders."""
    is_an_offer: bool = False
    """No order is in doubt, so nothing waits for the answer."""

    @property
    def numbered(self) -> list[tuple[int, str]]:
        return list(enumerate(self.choices, self.first))


class Asked(_Json, frozen=True, kw_only=True):
    """A seat's open questions, which are as secret as its orders."""

    number: int = 0
    """It rises whenever their choices are numbered afresh."""
    questions: list[Question] = []
    filed: list[str] = []
    """The orders that were taken from the same letter, and from answers to it."""
    written_at: datetime
    last_letter: int = 0
    """No letter up to this one can be an answer: it had come before they were asked."""


class Occasion(_Json, frozen=True):
    """On the campaign's own clocks."""

    day: date
    at: time | None = None


class Meeting(_Json, frozen=True, kw_only=True):
    """When the two sides of a battle are to play it."""

    name: str
    agreed: Occasion | None = None
    proposer: str | None = None
    proposed: tuple[Occasion, ...] = ()
    is_followed_up: bool = False


class Ahead(_Json, frozen=True, kw_only=True):
    """The lines of one letter that are for a later phase. They are as secret as orders."""

    heading: str
    lines: tuple[str, ...]
    written_in: int
    read_in: int | None = None
    """They are kept until that phase has been played, in case it is abandoned."""


class Clock(_Json, frozen=True, kw_only=True):
    """The time-keeping of the open phase."""

    accepts_from: datetime
    """Letters that arrived earlier were written for another phase."""
    started_at: datetime | None = None
    """When the last of the phase's opening mail left. Until then the deadline is provisional."""
    deadline: datetime | None = None
    is_extended: bool = False
    is_reminded: bool = False
    is_stalled: bool = False
    run_now: bool = False
    last_letter_at: datetime | None = None
    answers_until: datetime | None = None
    """The GM has given more time, so no battle's report stands unanswered before this."""
    postponements: int = 0
    waiting: list[str] = []
    ready: list[str] = []
    unsettled: list[str] = []
    """Seats whose orders may not be their last word. Nothing is played early until they write."""
    edited_out: dict[str, list[str]] = {}
    """By seat, the orders on file that no longer read since an act of the GM's."""
    unreadable: dict[str, list[str]] = {}
    """Those that no longer read since an upgrade, once the seat has been told."""
    asked: dict[str, Asked] = {}
    meetings: dict[str, Meeting] = {}
    """By the battle's id."""
    objections: dict[str, tuple[str, datetime]] = {}
    """By the battle's id: who answered its report with something other than agreement, and when."""


class SeatStatus(_Json, frozen=True, kw_only=True):
    silent_phases: int = 0
    has_caretaker: bool = False
    away: tuple[date, date] | None = None
    vote: tuple[str, ...] | None = None
    """The winners that the seat would accept."""
    untold: tuple[int, ...] = ()
    """The phases whose results are kept for its next one."""


Stage = Literal["forming", "playing", "finished"]


class CampaignRow(Row, kw_only=True):
    name: str
    game: str
    stage: Stage
    options: dict[str, str]
    next_options: dict[str, str] = {}
    seats: dict[str, SeatStatus] = {}
    wanted_players: int
    seed_text: str | None
    hidden_seed: str
    phase: int = 0
    snapshot: int | None = None
    clock: Clock
    paused_at: datetime | None = None
    verdict: Outcome | None = None
    """An ending by vote or by the GM, which the game itself knows nothing of."""
    wake_at: datetime | None = None
    """The clock has nothing to do before then."""
    attempts: int = 0
    fault: str | None = None
    is_recorded: bool = True
    """False while the archive lacks a result."""
    ahead: dict[str, list[Ahead]] = {}
    """By seat."""


class ScenarioRow(Row, kw_only=True):
    campaign_id: int
    text: str
    version: int


class SnapshotRow(Row, kw_only=True):
    campaign_id: int
    number: int
    data: dict[str, Any]


class PhaseRow(Row, kw_only=True):
    """One opening of a phase. Number 0 is the set-up."""

    campaign_id: int
    number: int
    code: str
    title: str
    seed: str
    commitment: str
    snapshot: int | None
    follows: int | None
    """The phase whose result led here."""
    opened_at: datetime


class AmendmentRow(Row, kw_only=True):
    campaign_id: int
    phase: int
    position: dict[str, Any] = {}
    options: dict[str, str] | None = None
    snapshot: int


class FilingRow(Row, kw_only=True):
    """What one letter did to a seat's orders."""

    campaign_id: int
    phase: int
    seat: str
    written_at: datetime
    arrived_at: datetime
    typed: list[str]
    steps: Filing
    had_refusals: bool


class ClaimRow(Row, kw_only=True):
    campaign_id: int
    phase: int
    seat: str | None
    claim: Claim
    written_at: datetime
    read_at: datetime


class Inputs(_Json, frozen=True, kw_only=True):
    """All that a replay needs, besides the state before and the seeds."""

    dice_battles: bool = False
    orders: dict[str, list[str]] = {}
    reports: dict[str, Report] = {}
    seats: list[str] = []
    options: dict[str, str] = {}


class ResultRow(Row, kw_only=True):
    """The end of a phase, which reveals its seed. A corrected phase has more than one."""

    campaign_id: int
    phase: int
    kind: Literal["played", "corrected", "abandoned"]
    rules_version: int
    before: int | None
    after: int | None
    inputs: Inputs
    rolls: list[Roll] = []
    hidden_rolls: list[Roll] = []
    events: list[dict[str, Any]] = []
    at: datetime


JournalKind = Literal["gm", "seat", "deal", "roll", "broadcast", "private"]


class JournalRow(Row, kw_only=True):
    """Something that is not the game's own doing.

    A private one is shown only at the end, and its rolls are from the hidden seed.
    """

    campaign_id: int
    phase: int
    kind: JournalKind
    text: str
    rolls: list[Roll] = []
    at: datetime


class AccountRow(Row, kw_only=True):
    """A player's story of a battle, or one photo of it. Once removed, it has neither."""

    campaign_id: int
    number: int
    phase_code: str
    battle: str
    seat: str
    author: str
    status: Literal["offered", "waiting", "published", "removed"]
    """One that is offered needs its writer's word. One that is waiting needs only time."""
    at: datetime
    text: str = ""
    photo: bytes | None = None


# Neither of these gets the campaign's mail, or counts as being in it.
OUTSIDERS = ("invitee", "barred")


class MemberRow(Row, kw_only=True):
    campaign_id: int
    address: str
    role: Literal["player", "applicant", "reserve", "watcher", "deputy", "invitee", "barred"]
    seat: str | None = None
    """For a reserve or an invitee, the seat that he has been offered."""
    wishes: list[str] = []
    replaces: str | None = None
    """For an invitee, the address that is dropped when he accepts."""
    not_before: datetime | None = None
    """A reserve is offered no seat before this."""
    name: str | None = None
    """Empty if the member wants none."""
    shares_address: bool = False
    wants_everything: bool = False
    """Even the result of a minor phase in which the seat had no part is mailed at once."""


class PasswordRow(Row, kw_only=True):
    address: str
    salt: str
    digest: str


class TokenRow(Row, kw_only=True):
    token: str
    address: str
    campaign_id: int | None
    phase: int | None
    seat: str | None
    letter_id: int | None
    """The held letter that a CONFIRM with this token releases."""
    issued_at: datetime
    asking: int | None = None
    """The number of the seat's `Asked`, if its mails put those questions."""
    thread: Thread | None = None


class LetterRow(Row, kw_only=True):
    fingerprint: str
    raw: bytes
    size: int
    arrived_at: datetime
    written_at: datetime
    sender: str | None = None
    file_campaign: str | None = None
    file_seat: str | None = None
    status: Literal["new", "read", "held", "aside", "ignored"] = "new"
    attempts: int = 0
    read_at: datetime | None = None
    is_proven: bool = False
    campaign_id: int | None = None
    seat: str | None = None
    meant_for_phase: int | None = None
    """For a letter that has had to wait: the phase that was open when it was first read."""


MailKind = Literal["opening", "receipt", "empty", "held", "stranger", "notice"]


class MailRow(Row, kw_only=True):
    """A mail in the outbox. Its bytes are made from these fields each time it is sent."""

    campaign_id: int | None
    phase: int | None
    seat: str | None
    kind: MailKind
    topic: str | None
    recipient: str
    subject: str
    body: str
    token: str | None
    message_id: str
    in_reply_to: str | None
    caused_by: str | None
    """The address whose command this mail carries out."""
    deadline: datetime | None
    sets_deadline: bool
    map_snapshot: int | None
    created_at: datetime
    status: Literal["queued", "sent", "failed"] = "queued"
    not_before: datetime | None = None
    first_refused_at: datetime | None = None
    done_at: datetime | None = None
    thread: str | None = None
    """The key of its conversation."""


class CursorRow(Row, kw_only=True):
    folder: str
    uidvalidity: int
    last_uid: int


class HoldupRow(Row, kw_only=True):
    """Something that a campaign is waiting for, and that the GM or his deputy can cure."""

    campaign_id: int
    recipient: str
    text: str
    told_at: datetime | None = None


class FlagRow(Row, kw_only=True):
    """When something last happened, such as a run, or a fault that the GM was told of."""

    key: str
    at: datetime

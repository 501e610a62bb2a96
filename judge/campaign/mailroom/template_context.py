"""What the templates are given: one reader's view of a campaign, and never its state."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import asdict, replace

from judge.campaign.core import deadlines, people
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.spoken_dates import occasion_in_words
from judge.campaign.mailroom.battle_roll import fought_in, standings
from judge.campaign.mailroom.forms import filled_form
from judge.campaign.mailroom.outbox import DEADLINE, STANDS, templates
from judge.reports.own_news import by_kind, in_brief, mentions
from judge.reports.render import when
from judge.rules.battles.battle import DRAW, Battle
from judge.rules.battles.lines import result_claim, written_report
from judge.rules.battles.settlement import Assessment
from judge.rules.dice import Roll, commitment
from judge.rules.events import UMPIRE, known_to
from judge.rules.home_made import home_made
from judge.rules.orders import Order, Remark
from judge.rules.parties import Party
from judge.rules.sheet import reread
from judge.rules.wording import listing
from judge.store.rows import AccountRow, Ahead, JournalRow, Meeting, PhaseRow, Question, ResultRow


class Story(Struct, frozen=True):
    """A closed phase, as one reader may know it."""

    code: str
    title: str
    kind: str
    events: str
    journal: list[JournalRow]
    seed: str
    commitment: str
    rolls: list[Roll]
    facts: list[dict[str, Any]] = []
    """The events, as they are stored."""


class Place(Struct, frozen=True):
    seat: str
    names: list[str]
    addresses: list[str]
    has_the_gm: bool


def story(campaign: Campaign, result: ResultRow, seat: str | None) -> Story:
    phase = campaign.one(PhaseRow, number=result.phase)
    seat = campaign.after_the_end(seat)
    whole = campaign.all(JournalRow, phase=result.phase)
    journal = [entry for entry in whole if entry.kind != "private" or seat == UMPIRE]
    return Story(
        code=phase.code,
        title=phase.title,
        kind=result.kind,
        events=_events_in_words(campaign, result, seat),
        journal=journal,
        seed=phase.seed,
        commitment=phase.commitment,
        rolls=[r for entry in journal if entry.kind != "private" for r in entry.rolls]
        + result.rolls,
        facts=known_to(seat, result.events),
    )


def _events_in_words(campaign: Campaign, result: ResultRow, seat: str | None) -> str:
    """A seat that was told nothing in private shares the public's account."""
    is_told_more = seat == UMPIRE or any(
        seat in (event["audience"] or ()) for event in result.events
    )
    key = result.id, seat if is_told_more else None
    if key not in campaign.accounts:
        events = known_to(seat, result.events)
        campaign.accounts[key] = templates(campaign.work).events(campaign.game.name, events)
    return campaign.accounts[key]


def past_results(campaign: Campaign) -> list[ResultRow]:
    """The results that led to the present position, leaving out those undone or corrected."""
    results = []
    number = last_played(campaign)
    while number is not None:
        results.append(campaign.one(ResultRow, phase=number))
        number = campaign.one(PhaseRow, number=number).follows
    return results[::-1]


def last_played(campaign: Campaign) -> int | None:
    """The number of the phase whose result is the present position."""
    closing = campaign.last(ResultRow, phase=campaign.phase_number)
    return closing.phase if closing and closing.kind != "abandoned" else campaign.opening.follows


class TemplateContext:
    """The campaign as it stands, for a seat, for `UMPIRE` or, with None, for the public."""

    def __init__(
        self, campaign: Campaign, seat: str | None, *, is_being_told: bool = False
    ) -> None:
        """`is_being_told` if the mail starts the reader's time to answer a report."""
        self._campaign = campaign
        self._is_being_told = is_being_told
        self._reader = seat
        self.seat = None if seat == UMPIRE else seat
        self.name = campaign.name
        self.game = campaign.game.name
        self.stage = campaign.stage
        self.settings = campaign.settings
        self.timezone = campaign.timezone
        self.judge_address = campaign.work.config.address
        self.record_url = campaign.work.config.record.url_of(campaign.name)
        self.is_paused = campaign.paused_at is not None
        self.is_predictable = campaign.seed_text is not None
        self.rolls_dice: bool = getattr(campaign.game, "rolls_dice", True)
        self.deadline = DEADLINE if campaign.clock.deadline else None
        self.outcome = campaign.outcome
        self.seats = campaign.seats
        self.today = deadlines.local_today(campaign)[0].date()
        if campaign.snapshot is not None:
            self.view = campaign.view(seat)
            awaited = campaign.seats_known_to(seat, campaign.phase.awaited)
            self.phase = replace(campaign.phase, awaited=tuple(awaited))
            self.is_awaited = campaign.is_playing and seat in self.phase.awaited

    def write(self, template: str, /, **facts: Any) -> str:
        return templates(self._campaign.work).text(template, c=self, **facts)

    def game_text(self, template: str, **facts: Any) -> str:
        work = self._campaign.work
        return templates(work).text(f"{self.game}/{template}", view=self.view, **facts)

    def optional_text(self, template: str, **facts: Any) -> str:
        """From one of those templates that a game need not have."""
        is_there = templates(self._campaign.work).has(f"{self.game}/{template}")
        return self.game_text(template, **facts) if is_there else ""

    def yours(self, stories: Sequence[Story]) -> list[str]:
        """What befell the reader, in a few lines, the weightiest first."""
        if self.seat is None:
            return []
        if not templates(self._campaign.work).has(f"{self.game}/yours.txt"):
            return in_brief(mentions(self.seat, "\n\n".join(each.events for each in stories)))
        events = [event for each in stories for event in each.facts]
        text = self.game_text("yours.txt", events=by_kind(events), all_events=events)
        return in_brief(text.splitlines())

    @property
    def recap(self) -> dict[str, Any]:
        campaign, results = self._campaign, past_results(self._campaign)
        battles = [
            (campaign.one(PhaseRow, number=result.phase).title, fought)
            for result in results
            for fought in fought_in(campaign, result)
        ]
        return {
            "began": results[0].at.astimezone(ZoneInfo(self.timezone)).date(),
            "phases": len(results) - 1,
            "battles": battles,
            "fortunes": campaign.game.fortunes(campaign.view(campaign.after_the_end(None))),
            "players": standings(campaign, [fought for _, fought in battles]),
            "accounts": campaign.count(AccountRow, status="published"),
        }

    @property
    def game_title(self) -> str:
        return self._campaign.game_title

    @property
    def untold(self) -> list[str]:
        """The titles of the phases that are kept for the reader's next result."""
        numbers = self.seats[self.seat].untold if self.seat in self.seats and self.seat else ()
        return [self._campaign.one(PhaseRow, number=number).title for number in numbers]

    def has_reported(self, battle: Battle) -> bool:
        own = (said.claim for said in self._campaign.statements() if said.seat == self.seat)
        return any(each.battle == battle.id and each.act in ("report", "agree") for each in own)

    def own_report(self, battle: Battle) -> list[str]:
        own = (said.claim for said in self._campaign.statements() if said.seat == self.seat)
        latest = {tuple(c.fields): c.text for c in own if c.battle == battle.id and c.fields}
        return list(latest.values())

    def may_be_drawn(self, battle: Battle) -> bool:
        draw = result_claim(battle, DRAW)
        return any(draw in r.entries for r in self._campaign.game.read(self.view, draw.text))

    def blanks(self, battle: Battle, assessment: Assessment) -> str:
        """Lines for the figures that the battle's report still lacks, to be filled in."""
        return self.optional_text("report.txt", battle=battle, given=assessment.said(battle))

    @property
    def guide(self) -> str:
        """The game's lesson, which takes its examples from a seat's opening position."""
        game = self._campaign.game
        opening = self._campaign.state if home_made(game) else self._campaign.state_at(0)
        view = game.view(opening, self.seat or game.seats(opening)[0])
        return templates(self._campaign.work).text(f"{game.name}/guide.txt", view=view)

    @property
    def commitment(self) -> str:
        return self._campaign.opening.commitment

    @property
    def hidden_commitment(self) -> str:
        return commitment(self._campaign.hidden_seed)

    @property
    def hidden_seed(self) -> str | None:
        return self._campaign.hidden_seed if self.stage == "finished" else None

    @cached_property
    def form(self) -> str:
        return filled_form(self._campaign.game, self.view, self.sheet)

    @cached_property
    def sheet(self) -> Sequence[Order]:
        return self._campaign.sheet(self.seat) if self.seat else ()

    @cached_property
    def remarks(self) -> Sequence[Remark]:
        return self._campaign.game.review(self.view, self.sheet)

    @property
    def waiting_for(self) -> list[str]:
        return self._campaign.seats_known_to(self._reader, deadlines.waiting_for(self._campaign))

    @property
    def not_finished(self) -> list[str]:
        """The other seats that keep the phase from being played early."""
        owing = self._campaign.seats_known_to(self._reader, deadlines.owing(self._campaign))
        return [seat for seat in owing if seat not in self.waiting_for]

    @property
    def is_unfinished(self) -> bool:
        """Whether the reader has sent orders, but not such that the phase can be played early."""
        if self.seat is None or self.seat in self.waiting_for:
            return False
        return deadlines.is_unfinished(self._campaign, self.seat)

    @property
    def questions(self) -> list[Question]:
        return self._campaign.questions(self.seat) if self.seat else []

    @property
    def may_say_yes(self) -> bool:
        """False where the game has a meaning of its own for the word."""
        return not reread(self._campaign.game, self.view, ["YES"])

    @property
    def held_letters(self) -> list[int]:
        return self._campaign.held_letters(self.seat) if self.seat else []

    @property
    def holding_back(self) -> list[str]:
        return self._campaign.seats_known_to(self._reader, self._campaign.clock.waiting)

    @property
    def battles(self) -> list[tuple[Battle, Assessment]]:
        """The reader's own battles, or for the public all that are no secret."""
        is_hidden = self._reader is None and self._campaign.is_veiled
        return [
            (battle, assessment)
            for battle, assessment in ([] if is_hidden else self._campaign.assessments())
            if self.seat in (None, *battle.seats)
            and not deadlines.is_unarranged(battle, assessment)
        ]

    @property
    def plays_at_will(self) -> bool:
        return any(b.is_casual and self.seat in b.seats for b in self._campaign.battles)

    def opponents(self, battle: Battle) -> str:
        sides = battle.opponents(self.seat or "")
        return listing(self.with_players(seat) for side in sides for seat in side.seats)

    def stands(self, battle: Battle, assessment: Assessment) -> str:
        """The hour at which an unanswered report stands."""
        campaign = self._campaign
        told = None if self._is_being_told else deadlines.stands_at(campaign, battle, assessment)
        soonest = deadlines.time_to_answer(campaign, assessment, campaign.work.now)
        return when(told, self.timezone) if told else f"{STANDS}{soonest.timestamp():.0f}{STANDS}"

    def has_stood(self, battle: Battle, assessment: Assessment) -> bool:
        now = self._campaign.work.now
        return not self._is_being_told and deadlines.has_stood(
            self._campaign, battle, assessment, now
        )

    def meeting(self, battle: Battle) -> dict[str, Any]:
        found = self._campaign.clock.meetings.get(battle.id) or Meeting(name=battle.name)
        agreed = found.agreed and occasion_in_words(found.agreed)
        return {
            "agreed": agreed,
            "proposer": found.proposer,
            "proposed": [*map(occasion_in_words, found.proposed)],
        }

    @property
    def is_gunboat(self) -> bool:
        return people.are_unknown(self._campaign)

    @property
    def press(self) -> str:
        return self._campaign.settings.press

    def with_players(self, seat: str) -> str:
        return people.with_players(self._campaign, seat)

    @property
    def roster(self) -> list[Place]:
        """Who plays what, with only those addresses that their owners have shared."""
        campaign = self._campaign
        if people.are_unknown(campaign):
            return [Place(seat, [], [], False) for seat in campaign.seats]
        sharing = [
            each for each in campaign.members if each.role == "player" and each.shares_address
        ]
        return [
            Place(
                seat,
                people.names_of(campaign, seat),
                [each.address for each in sharing if each.seat == seat],
                campaign.work.config.gm in campaign.addresses(seat),
            )
            for seat in campaign.seats
        ]

    @property
    def teams(self) -> list[Party]:
        return [party for party in people.parties(self._campaign) if party.is_a_team]

    @property
    def ahead(self) -> list[Ahead]:
        letters = self._campaign.ahead.get(self.seat or "", [])
        return [letter for letter in letters if letter.read_in is None]

    def report_lines(self, battle: Battle, assessment: Assessment) -> list[str]:
        tabletop = self._campaign.game.tabletop
        if tabletop is None or assessment.report is None or assessment.report.how == "conceded":
            return []
        fields = assessment.said(battle)
        if assessment.missing and not hasattr(tabletop, "fight_for_figures"):
            # Such a game need write only whole reports, so the sides' own lines must serve.
            claims = (said.claim for said in self._campaign.statements())
            own = [each for each in claims if each.battle == battle.id and each.act == "report"]
            return [*{each.text: None for each in own if each.fields.items() <= fields.items()}]
        return written_report(tabletop, battle, fields)

    @property
    def options(self) -> dict[str, object]:
        settings, options = self._campaign.settings, self._campaign.game_options
        return asdict(options) | asdict(settings) | {"timezone": self.timezone}

    @property
    def options_in_words(self) -> dict[str, str]:
        words = {"None": "none", "True": "yes", "False": "no"}
        return {key: words.get(str(value), str(value)) for key, value in self.options.items()}

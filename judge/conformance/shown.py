"""All that one seat is shown, by mail and in the record, in a turn of a real campaign."""

import email.policy
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from judge.admin import terminal
from judge.admin.init import Answers, make_home
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import Home, open_home
from judge.campaign.play.adjudication import play_phase
from judge.campaign.play.founding import create_campaign
from judge.campaign.play.phases import abandon_phase, open_phase
from judge.campaign.play.telling import tell_results
from judge.campaign.run import run
from judge.conformance.trial import Trial
from judge.mail_types import TOKEN_PATTERN
from judge.rules.dice import derive_seed, slug

_NAME = "fog"
_ENQUIRIES = ("STATUS", "HISTORY ALL", "RULES", "MAP", "ORDERS", "WHO")
_MOST_PHASES_IN_A_TURN = 30
_NOW = datetime(2087, 1, 6, 12, tzinfo=UTC)


def all_that_is_shown(
    trial: Trial, state: Any, seat: str, probes: list[str]
) -> Iterator[tuple[str, Any]]:
    with TemporaryDirectory() as folder:
        make_home(Path(folder), Answers(daily_backups=0))
        with open_home(Path(folder), _NOW) as home:
            _begin_at(home, trial, state)
            for _ in range(_MOST_PHASES_IN_A_TURN):
                for lines in ([*probes, *_ENQUIRIES], ["CANCEL ALL"]):
                    terminal.submit(home, _NAME, seat, "\n".join(lines).encode(), check=False)
                with home.work() as work:
                    play_phase(campaign := Campaign.named(work, _NAME))
                    is_over = not campaign.is_playing or campaign.phase.has_moves
                run(home)
                assert not home.troubles, home.troubles
                if is_over:
                    break
            yield from _mails(home.config.outbox, seat)
            record = home.config.archive / _NAME
            for path in sorted(p for p in record.rglob("[!.]*.*") if p.suffix != ".mbox"):
                is_text = path.suffix in (".json", ".html")
                yield f"the record's {path.name}", _comparable(path.read_bytes(), is_text)


def _begin_at(home: Home, trial: Trial, state: Any) -> None:
    game = trial.game
    players = [(seat, _address(seat)) for seat in game.seats(state)]
    with home.work() as work:
        campaign = create_campaign(
            work,
            _NAME,
            game.name,
            players,
            trial.options,
            scenario=trial.scenario_name,
            seed=trial.seed,
        )
        abandoned = abandon_phase(campaign)
        campaign.store_state(state)
        open_phase(campaign, follows=campaign.opening.follows)
        tell_results(campaign, "result.txt", abandoned)
    run(home)


def _address(seat: str) -> str:
    return f"{slug(seat)}@example.org"


def _mails(outbox: Path, seat: str) -> Iterator[tuple[str, Any]]:
    files = (path.read_bytes() for path in sorted(outbox.glob("*.eml")))
    mails = (email.message_from_bytes(raw, policy=email.policy.default) for raw in files)
    own = (mail for mail in mails if mail["To"] == _address(seat))
    for number, mail in enumerate(own, start=1):
        parts = [
            _comparable(content, part.get_content_maintype() == "text")
            for part in mail.walk()
            if isinstance(content := part.get_payload(decode=True), bytes)
        ]
        yield f"mail {number}, {mail['Subject']}", parts


def _comparable(content: bytes, is_text: bool) -> object:
    if not is_text:
        return derive_seed(content.hex(), "picture")
    return re.sub(rf"{TOKEN_PATTERN}|cid:[^\"]+", "", content.decode()).splitlines()

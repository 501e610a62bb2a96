"""What the GM does at the terminal, done as it would be by mail."""

from judge.campaign.commands.dispatch import carry_out
from judge.campaign.commands.gm import announce_look
from judge.campaign.commands.syntax import USAGE, parse_command
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import Home
from judge.campaign.core.options import named_seat
from judge.campaign.letters.identity import Actor
from judge.campaign.letters.intake import read_letters
from judge.campaign.mailroom.fetching import fetch
from judge.campaign.mailroom.outbox import put_on_record
from judge.campaign.play.adjudication import dry_run, play_phase, require_playable
from judge.errors import Refusal
from judge.mail.text import one_line


def command(home: Home, name: str, keyword: str, rest: str) -> str:
    parsed = parse_command(one_line(f"{keyword} {rest}"))
    if parsed is None or parsed.verb == "mistyped":
        example = USAGE[keyword].example.removeprefix(keyword).strip()
        advice = f'write something like "{example}"' if example else "nothing should follow"
        raise Refusal(f"After the campaign's name, {advice}.")
    with home.work() as work:
        campaign = Campaign.named(work, name)
        reply = carry_out(Actor(work=work, campaign=campaign, office="GM"), parsed)
        campaign.save()
    return reply.text if reply else ""


def adjudicate(home: Home, name: str, *, dry: bool) -> str:
    """Fetch, then play the open phase whatever the clock says. Returns what to tell the GM."""
    with home.work() as work:
        Campaign.named(work, name).require_playing()
    if not fetch(home):
        raise Refusal(home.troubles.pop())
    read_letters(home, take_late=True)
    with home.work() as work:
        campaign = Campaign.named(work, name)
        campaign.require_playing()
        title = campaign.phase.title
        if dry:
            announce_look(campaign, None, f"made a dry run of {title}, which shows all orders")
            return dry_run(campaign)
        require_playable(campaign, home.config.gm)
        put_on_record(campaign, "gm", f"The GM had {title} played without waiting for the clock.")
        play_phase(campaign)
        campaign.row.fault = None
        campaign.save()
        following = f"{campaign.phase.title} is open" if campaign.is_playing else "that is the end"
        return f"{title} is played, and {following}. The results leave with the next `judge run`."


def orders_on_file(home: Home, name: str, seat: str) -> list[str]:
    with home.work() as work:
        campaign = Campaign.named(work, name)
        seat = named_seat(seat, list(campaign.row.seats))
        if not campaign.is_playing:
            return []
        announce_look(campaign, seat, f"looked at the orders of {seat}")
        claims = [said.claim.text for said in campaign.statements() if said.seat == seat]
        return [order.text for order in campaign.sheet(seat)] + list(dict.fromkeys(claims))

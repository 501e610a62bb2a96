"""What the GM does at the terminal, done as it would be by mail."""

import secrets

from judge.campaign.commands import house_rules
from judge.campaign.commands.command import Mistyped
from judge.campaign.commands.dispatch import carry_out
from judge.campaign.commands.registry import VERBS
from judge.campaign.commands.syntax import parse_command
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import Home
from judge.campaign.core.people import seat_meant
from judge.campaign.core.scenario_files import scenario_text
from judge.campaign.letters.answering import answer
from judge.campaign.letters.fates import Obeyed
from judge.campaign.letters.intake import read_letters
from judge.campaign.letters.obeying import obey
from judge.campaign.letters.opening import open_letter, put_away
from judge.campaign.letters.reading.whole_letter import read
from judge.campaign.letters.receipt import write_receipt
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.compose import for_the_terminal
from judge.campaign.mailroom.fetching import fetch, store_letter
from judge.campaign.mailroom.gate import announce_look
from judge.campaign.play.adjudication import dry_run, play_phase, require_playable
from judge.campaign.play.filing import latest_word
from judge.campaign.play.lost_orders import report_unreadable_orders
from judge.errors import Refusal
from judge.mail.text import one_line
from judge.mail_types import Arrival, OrderFile
from judge.rules.wording import listing


def command(home: Home, name: str, verb: str, rest: str) -> str:
    keyword = VERBS[verb].keyword
    parsed = parse_command(one_line(f"{keyword} {rest}"))
    if parsed is None or isinstance(parsed, Mistyped):
        example = VERBS[verb].example.removeprefix(keyword).strip()
        advice = f'write something like "{example}"' if example else "nothing should follow"
        raise Refusal(f"After the campaign's name, {advice}.")
    with home.work() as work:
        campaign = Campaign.named(work, name)
        try:
            reply = carry_out(Actor(work=work, campaign=campaign, office="GM"), parsed)
        except Refusal as refusal:
            # Raised only after the commit, since the attempt may have been announced.
            failure = refusal
        else:
            campaign.wake()
            return reply.text if reply else ""
    raise failure


def update_rules(home: Home, name: str, file: str, *, is_at_once: bool) -> str:
    with home.work() as work:
        actor = Actor(work=work, campaign=Campaign.named(work, name), office="GM")
        text = scenario_text(actor.need_campaign().game, file)
        return house_rules.update(actor, text, is_at_once=is_at_once).text


def submit(home: Home, name: str, seat: str, content: bytes, *, check: bool) -> tuple[str, bool]:
    """File an order file, or only check it. Returns its receipt, and whether all of it was good."""
    with home.work(keep=not check) as work:
        campaign = Campaign.named(work, name)
        campaign.require_playing()
        seat = seat_meant(campaign, seat)
        file = OrderFile(campaign.name, seat)
        row = store_letter(
            work, Arrival(content, len(content), work.now, secrets.token_hex(), file)
        )
        assert row is not None
        actor = Actor(work=work, campaign=campaign, seat=seat, is_handed_in=True)
        letter, written = open_letter(work, row), latest_word(campaign, seat)
        contents = read(actor, letter)
        receipt = obey(actor, letter.mail, contents, written, work.now, is_check=check)
        answer(letter, Obeyed(actor, receipt))
        put_away(letter)
        _, _, body = write_receipt(actor, receipt).partition("\n\n")
        text = for_the_terminal(body, campaign)
        if not check:
            announce_look(campaign, seat, f"handed in orders for {seat}, and so saw its sheet")
    if check:
        with home.work() as work:
            announce_look(Campaign.named(work, name), seat, f"looked at the orders of {seat}")
    return text, not receipt.has_failed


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
            return for_the_terminal(dry_run(campaign), campaign)
        require_playable(campaign, home.config.gm)
        if seats := report_unreadable_orders(campaign):
            home.troubles.append(
                f"After an upgrade, orders from {listing(seats)} no longer read, so {title} was "
                "not played. The next `judge run` asks for them again. To play without them, "
                "repeat this command."
            )
            return ""
        put_on_record(campaign, "gm", f"The GM had {title} played without waiting for the clock.")
        play_phase(campaign)
        campaign.clear_fault()
        following = f"{campaign.phase.title} is open" if campaign.is_playing else "that is the end"
        return f"{title} is played, and {following}. The results leave with the next `judge run`."


def orders_on_file(home: Home, name: str, seat: str) -> list[str]:
    with home.work() as work:
        campaign = Campaign.named(work, name)
        seat = seat_meant(campaign, seat)
        if not campaign.is_playing:
            return []
        announce_look(campaign, seat, f"looked at the orders of {seat}")
        claims = [said.claim.text for said in campaign.statements() if said.seat == seat]
        return [order.text for order in campaign.sheet(seat)] + list(dict.fromkeys(claims))

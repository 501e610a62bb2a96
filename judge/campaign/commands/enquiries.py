"""Commands that only ask."""

from judge.campaign.briefs import Brief, past_results, story
from judge.campaign.commands.reply import Reply
from judge.campaign.commands.syntax import Command
from judge.campaign.letters.identity import Writer
from judge.campaign.mailing import words
from judge.campaign.overview import overview
from judge.errors import Refusal
from judge.rules.validation import listing

RECENT_PHASES = 3
_BELOW = "The answer is below."


def explain_commands(writer: Writer, command: Command) -> Reply:
    campaign = writer.campaign
    seats = list(campaign.row.seats) if campaign else []
    text = words(writer.work).text(
        "help.txt",
        is_gm=writer.office is not None,
        name=campaign and campaign.name,
        has_battles=not campaign or bool(campaign.game.tabletop),
        own=writer.seat,
        other=next((seat for seat in seats if seat != writer.seat), None),
        phase=campaign.phase.code if campaign and campaign.is_playing else None,
    )
    return Reply(_BELOW, text)


def rules(writer: Writer, command: Command) -> Reply:
    campaign = writer.need_campaign()
    if campaign.row.stage == "forming":
        raise Refusal("The rules come with your welcome, when the campaign starts.")
    return Reply(_BELOW, Brief(campaign, writer.seat).write("rules.txt"))


def status(writer: Writer, command: Command) -> Reply:
    if writer.campaign is None and writer.office:
        lines = [f"{each.name}: {each.summary}" for each in overview(writer.work)]
        return Reply(_BELOW, "\n".join(lines) or "There is no campaign yet.")
    text = Brief(writer.need_campaign(), writer.seat).write("status.txt")
    return Reply(_BELOW, text, tells_status=True)


def current_map(writer: Writer, command: Command) -> Reply:
    campaign = writer.need_campaign()
    if campaign.row.stage == "forming":
        raise Refusal(f"{campaign.name} has not started, so it has no map yet.")
    return Reply("The map is with this mail.", with_map=True)


def orders(writer: Writer, command: Command) -> Reply:
    writer.need_seat()[0].require_playing()
    return Reply("Every receipt lists them: they are below.")


def history(writer: Writer, command: Command) -> Reply:
    campaign = writer.need_campaign()
    stories = [story(campaign, result, writer.seat) for result in past_results(campaign)]
    codes = [each.code for each in stories]
    wanted = command.args[0].upper() if command.args else None
    if wanted is None:
        chosen = stories[-RECENT_PHASES:]
    else:
        chosen = [each for each in stories if wanted in ("ALL", each.code.upper())]
    if not chosen:
        advice = f"Ask for ALL, or for {listing(codes, 'or')}." if codes else "None has been."
        raise Refusal(f"No such phase has been played. {advice}")
    return Reply(
        _BELOW, Brief(campaign, writer.seat).write("history.txt", stories=chosen, codes=codes)
    )

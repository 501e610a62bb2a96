"""The GM's commands for a campaign whose rules are a file: new rules, new sides, and umpiring."""

from judge.campaign.commands import dice_server
from judge.campaign.commands.command import EVERYBODY, Command, Reply
from judge.campaign.commands.gm import act
from judge.campaign.core.actor import Actor
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.passwords import without_secrets
from judge.campaign.core.people import checked_name, name_and_address, seat_meant
from judge.campaign.core.scenario_files import MAX_SCENARIO_BYTES, checked, within
from judge.campaign.mailroom.announcements import announce, put_on_record
from judge.campaign.play.lost_orders import all_sheets, report_lost_orders
from judge.campaign.play.newcomers import admit
from judge.campaign.play.phases import amend
from judge.decoding import decode
from judge.errors import Refusal
from judge.mail_types import Photo
from judge.rules.dice import Dice
from judge.rules.enclosures import opened
from judge.rules.home_made import HomeMade, home_made
from judge.rules.wording import listing
from judge.store.rows import JournalRow

MOST_CHANGES_TOLD = 60
LONGEST_ANSWER = 20_000


def _rules_of(campaign: Campaign) -> HomeMade:
    rules = home_made(campaign.game)
    if rules is None:
        raise Refusal(f"That is for a campaign made from a rules file, and {campaign.name} is not.")
    return rules


def update_by_mail(actor: Actor, command: Command) -> Reply:
    """A picture or a table that is not attached again is kept from the rules in force."""
    campaign = actor.need_playing()
    _rules_of(campaign)
    files = {file.name.lower(): file for file in command.photos}
    found = [file for name, file in files.items() if name.endswith(".toml")]
    if len(found) != 1:
        raise Refusal(
            "Attach one rules file, whose name ends in .toml, and any files that it names."
        )

    def fetch(name: str, most: int) -> bytes | None:
        file = files.get(name.replace("\\", "/").rpartition("/")[2].lower())
        return within(name, _content(file), most) if file else None

    written = decode(within(found[0].name, _content(found[0]), MAX_SCENARIO_BYTES))
    try:
        text = checked(campaign.game, written, fetch, opened(campaign.scenario_texts[-1])[1])
    except Refusal as refusal:
        raise Refusal(f"Nothing has changed. {found[0].name}: {refusal}") from None
    return update(actor, text, is_at_once=bool(command.args))


def _content(file: Photo) -> bytes:
    return file.source if isinstance(file.source, bytes) else file.source.read_bytes()


def update(actor: Actor, text: str, *, is_at_once: bool) -> Reply:
    """Rules that have stopped a campaign are replaced at once, and it goes on."""
    campaign = actor.need_playing()
    is_at_once = is_at_once or campaign.fault is not None
    try:
        patch, changes = _rules_of(campaign).revision(campaign.state, text, is_at_once)
    except Refusal as refusal:
        raise Refusal(f"Nothing has changed. The new rules do not fit: {refusal}") from None
    if text == campaign.scenario_texts[-1] and not (changes and is_at_once):
        raise Refusal(f"{campaign.name} has these rules already.")
    sheets = all_sheets(campaign)
    amend(campaign, position=patch)
    campaign.clear_fault()
    campaign.note_letter()
    more = [f"There are {len(changes) - MOST_CHANGES_TOLD} more. RULES has them all."]
    told = changes[:MOST_CHANGES_TOLD] + more * (len(changes) > MOST_CHANGES_TOLD)
    when = "at once" if is_at_once else "from the turn after this one"
    lines = [f"The {actor.office} changed the rules, {when}.", *(f"- {each}" for each in told)]
    deed = "\n".join(lines if told else [f"{lines[0]} The rule book reads the same."])
    announce(campaign, "gm", "The rules change", deed)
    report_lost_orders(campaign, sheets)
    return Reply(f"{deed}\nEverybody is told.")


def admit_side(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    _rules_of(campaign)
    typed, address = name_and_address(" ".join(command.args[1:]), "The new address")
    name = typed and checked_name(campaign, typed, [command.args[0]])
    seat = admit(campaign, command.args[0], address, name)
    return act(actor, f"{seat} joins", f"admitted a new side, {seat}")


def tell(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    rules = _rules_of(campaign)
    if not campaign.has_secrets:
        raise Refusal("This campaign has no secrets, and so no umpire. Use PRESS TO and a side.")
    words = "\n".join(map(without_secrets, (*command.args[1:], *(command.body or ()))))
    if not 0 < len(words) <= LONGEST_ANSWER:
        raise Refusal(f"After the colon, write up to {LONGEST_ANSWER:,} characters for the side.")
    is_to_all = command.args[0].lower() in EVERYBODY
    named = (
        seat_meant(campaign, name) for name in command.args[0].replace(" and ", ",").split(",")
    )
    seats = list(campaign.seats if is_to_all else dict.fromkeys(named))
    for seat in seats:
        amend(campaign, position=rules.answer(seat, words))
    put_on_record(campaign, "private", f"The {actor.office} told {listing(seats)}:\n{words}")
    run = f" When all have their answers, send RUN {campaign.phase.code}."
    kept = f"That goes to {listing(seats)} with the result of this turn's orders."
    return Reply(kept + run * campaign.phase.is_the_umpires)


def secret_roll(actor: Actor, command: Command) -> Reply:
    campaign = actor.need_playing()
    if not campaign.has_secrets:
        raise Refusal("This campaign has no secrets, and so no umpire. Use ROLL.")
    number, dice = campaign.count(JournalRow, kind="private") + 1, Dice(campaign.hidden_seed)
    rolled = dice_server.thrown(command, dice, f"secret/{number}")
    text = f"A secret roll, by the {actor.office}{rolled}"
    put_on_record(campaign, "private", text, dice.rolls)
    if not campaign.may_see(actor.address or actor.work.config.gm, None):
        announce(
            campaign, "gm", "A secret roll", f"The {actor.office}, who plays, rolled in secret."
        )
    return Reply(f"{text} The record shows it when the campaign ends.")

"""Creates a campaign, deals its open seats, and starts it."""

import re
from collections.abc import Mapping, Sequence

from judge.campaign.core import people
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import UnitOfWork
from judge.campaign.core.options import (
    named_seat,
    option_key,
    split_options,
    trial_setup,
)
from judge.campaign.core.scenario_files import scenario_text
from judge.campaign.mailroom import notices
from judge.campaign.mailroom.announcements import put_on_record
from judge.campaign.mailroom.outbox import Draft, tell_all
from judge.campaign.play.phases import (
    SETUP,
    commit_to_seed,
    new_seed,
    open_phase,
    store_result,
)
from judge.campaign.play.roster import add_player
from judge.campaign.play.telling import tell_results
from judge.errors import Refusal
from judge.games import find_game, parsed_scenario
from judge.rules.dice import Dice, slug
from judge.rules.game import Seating
from judge.rules.play import begin
from judge.rules.snapshots import version_of
from judge.rules.wording import listing
from judge.store.rows import CampaignRow, Clock, Inputs, MemberRow, ScenarioRow

_CAMPAIGN_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_SEAT_NAME = re.compile(r"[^\W\d_](?:[\w' -]{0,22}\w)?")


def create_campaign(
    work: UnitOfWork,
    name: str,
    game_name: str,
    players: Sequence[tuple[str, str]],
    options: Mapping[str, str],
    *,
    scenario: str | None = None,
    seed: str | None = None,
    wanted_players: int | None = None,
) -> Campaign:
    """It starts at once if `players` fill it. Otherwise it waits for others to JOIN.

    Each player is a seat, and an address that may have a name before it.
    """
    name = _checked_name(work, name)
    game = find_game(game_name)
    text = scenario_text(game, scenario)
    parsed = parsed_scenario(game, text)
    seating = game.seating(parsed)
    trial_setup(game, parsed, options)
    seats: dict[str, list[tuple[str, str]]] = {}
    for typed, player in players:
        person = people.name_and_address(player, f"The address of {typed}")
        seats.setdefault(checked_seat(seating, typed, list(seats)), []).append(person)
    row = CampaignRow(
        name=name,
        game=game.name,
        stage="forming",
        options={option_key(key): value for key, value in options.items()},
        wanted_players=_wanted(seating, len(seats), wanted_players),
        seed_text=seed,
        hidden_seed=new_seed(seed, "hidden"),
        clock=Clock(accepts_from=work.now),
    )
    campaign = Campaign(work, work.tx.add(row))
    work.tx.add(ScenarioRow(campaign_id=row.id, text=text, version=version_of(game, "scenario")))
    commit_to_seed(campaign, SETUP, "Set-up", follows=None)
    for seat, persons in seats.items():
        campaign.add_seat(seat)
        for called, address in persons:
            add_player(campaign, seat, address)
            if called:
                people.set_name(campaign, address, people.checked_name(campaign, called, [seat]))
    if vacancies(campaign) == 0:
        start(campaign)
    else:
        commitment = campaign.opening.commitment
        notice = notices.Forming(name, campaign.game_title, vacancies(campaign), commitment)
        tell_all(campaign, Draft(notice))
    return campaign


def checked_seat(seating: Seating, typed: str, taken: Sequence[str]) -> str:
    """The seat that is meant: one of the scenario's, or else a name that its player chose."""
    if seating.names:
        return named_seat(typed, seating.names)
    name = " ".join(typed.split())
    if not _SEAT_NAME.fullmatch(name) or people.sounds_official(name):
        raise Refusal(
            f'"{typed[:40]}" cannot name a seat. Use up to 24 letters, and no title of the GM.'
        )
    return next((seat for seat in taken if slug(seat) == slug(name)), name)


def vacancies(campaign: Campaign) -> int:
    applicants = campaign.all(MemberRow, role="applicant")
    return campaign.wanted_players - len(campaign.seats) - len(applicants)


def start(campaign: Campaign, deed: str | None = None) -> None:
    """Seats that the game needs and nobody has taken go to caretakers."""
    game, opening = campaign.game, campaign.opening
    seating = game.seating(campaign.scenario)
    players = campaign.wanted_players - vacancies(campaign)
    fewest = 1 if seating.names else seating.fewest
    if players < fewest:
        raise Refusal(
            f"{game.title} needs at least {fewest} to start, and {campaign.name} has {players}."
        )
    if deed:
        put_on_record(campaign, "gm", deed)
    _deal(campaign, seating, Dice(opening.seed))
    empty = [name for name in seating.names if name not in campaign.seats]
    for name in empty[: max(0, seating.fewest - len(campaign.seats))]:
        campaign.add_seat(name, has_caretaker=True)
    campaign.keep_seats(seating.names or campaign.seats)
    settings, options = split_options(game, campaign.options)
    inputs = Inputs(
        dice_battles=settings.battles == "dice",
        seats=list(campaign.seats),
        options=campaign.options,
    )
    dice = campaign.dice(opening)
    played = begin(
        game, campaign.scenario, inputs.seats, options, dice, dice_battles=inputs.dice_battles
    )
    result = store_result(campaign, opening.number, None, inputs, played, dice)
    open_phase(campaign, follows=opening.number)
    tell_results(campaign, "welcome.txt", [result])


def _deal(campaign: Campaign, seating: Seating, dice: Dice) -> None:
    """In an order set by the dice, each applicant gets the first wished-for seat that is free."""
    applicants = list(enumerate(campaign.all(MemberRow, role="applicant"), start=1))
    dealt = []
    for number, applicant in dice.shuffle(applicants, "deal") if seating.names else applicants:
        free = [name for name in seating.names or applicant.wishes if name not in campaign.seats]
        wished = next((wish for wish in applicant.wishes if wish in free), None)
        seat = wished or dice.choose(free, f"deal/applicant-{number}")
        campaign.add_seat(seat)
        add_player(campaign, seat, applicant.address)
        dealt.append(f"{seat} to applicant {number}")
    if dealt and seating.names:
        put_on_record(campaign, "deal", f"The dice dealt {listing(dealt)}.", dice.rolls)


def _wanted(seating: Seating, given: int, asked: int | None) -> int:
    wanted = asked if asked is not None else given if given >= seating.fewest else seating.most
    if not seating.fewest <= max(wanted, given) <= seating.most or wanted < given:
        span = f"{seating.fewest} to " * (seating.fewest < seating.most) + str(seating.most)
        raise Refusal(f"This game has {span} seats; you gave {given} and asked for {wanted}.")
    return wanted


def _checked_name(work: UnitOfWork, typed: str) -> str:
    name = typed.strip().lower()
    if not _CAMPAIGN_NAME.fullmatch(name):
        raise Refusal(
            f'"{typed[:50]}" cannot name a campaign. Use up to 40 letters, digits and hyphens, '
            "as in saxons-2027."
        )
    if work.tx.count(CampaignRow, name=name):
        raise Refusal(f"There is already a campaign called {name}. Choose another name.")
    return name

"""Plays a game far enough to have been sent each kind of mail."""

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import open_home
from judge.games import default_scenario, find_game
from judge.rules.caretaker import trial_seats, write_letter
from tests.club import GM

_PHASES = 3
_MOST_PHASES = 15
# It could otherwise be won at the second battle, and would send no reminder.
_ALTO_PERU = ("victory=tokens", "deadline=7 days")


def advice(club):
    """What a caretaker would write for each seat that is awaited."""
    with open_home(club.path) as home, home.work() as work:
        campaign = Campaign.named(work, club.name)
        game, state, number = campaign.game, campaign.state, str(campaign.phase_number)
        return {s: "\n".join(write_letter(game, state, s, number)) for s in campaign.phase.awaited}


def started(club, name, *options):
    game = find_game(name)
    seats = trial_seats(game.seating(default_scenario(game)))
    options += _ALTO_PERU * (name == "alto-peru")
    return club.start(*options, name="war", game=name, seats=seats)


def kinds_of_mail(club, name, *options):
    """By kind, mails that want something of their readers."""
    game = find_game(name)
    started(club, name, *options)
    seat = club.show()["waiting_for"][0]
    found = {"welcome": club.last(seat)}
    found["request to confirm"] = club.say(seat, "WAIT", to=None)[seat.lower().split()[0]]
    for number in range(_MOST_PHASES):
        if number >= _PHASES and ("briefing" in found or not game.tabletop):
            break
        briefings = [mail for mail in club.mails() if "Briefing" in mail.subject]
        if briefings and "briefing" not in found:
            found |= _of_a_battle(club, max(briefings, key=lambda mail: len(mail.text)))
        played = club.phase
        for mail in club.play(**advice(club)):
            if "are wanted" in mail.text:
                found[f"result {number}"] = mail
    seat = club.show()["waiting_for"][0]
    found["receipt"] = club.ask(seat, "STATUS")
    found["question"] = club.ask(seat, "STATSU")
    club.now = club.deadline.astimezone(club.now.tzinfo)
    found["reminder"] = next(m for m in club.run(hours=-12) if "reminder" in m.subject)
    club.judge("replace", "war", seat, "WITH", "new@example.test")
    found["handover"] = next(m for m in club.run() if "You now play" in m.subject)
    club.write(GM, f"UNDO {played}")
    found["reopening"] = next(m for m in club.run() if "are wanted" in m.text)
    return found


def _of_a_battle(club, briefing):
    won = next(label for label in briefing.buttons if label.startswith("I won"))
    before = len(club.mails())
    club.tap(briefing, won)
    news = next(mail for mail in club.mails()[before:] if "Word from" in mail.subject)
    return {"briefing": briefing, "report": news}

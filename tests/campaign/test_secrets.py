"""A GM or deputy who plays learns no secret of a rival's unannounced, by any command."""

import re

import pytest

from judge.campaign.commands.registry import VERBS
from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import open_home
from judge.cli import main
from tests.club import GM, STRANGER, address

SEATS = ["France", "Britain", "Austria", "Russia", "Prussia"]
MARKS = ("zugzwang", "Kuckuck")
PROBES = [
    *("FOR Austria: PLAY 999 FOR CP", "FOR Austria: CANCEL zzz", "FOR Austria: gibberish"),
    *("FOR Austria: play my best card", "CORRECT Austria: CANCEL zzz"),
    *("CORRECT Austria: PLAY 999 FOR CP", "SEAT Austria\nORDERS", "HISTORY ALL", "RELEASE 1"),
    *("EDIT hand_sizes Austria 0", "REPLACE Austria WITH nobody", "RULE BATTLE Vienna DICE"),
]
LAST = ("finish", "undo", "run", "resign", "replace", "deputy")


def with_secrets(club):
    club.start(name="wars", game="napoleonic", seats=SEATS, France=["gm"])
    club.judge("deputy", "wars", address("Britain"))
    club.play(Austria=f"PLAY {hand(club)[0][0]} FOR CP")
    club.say("Austria", f"PLAY {hand(club)[0][0]} FOR CP\nSTANDING FLEET EVADE NEVER")
    club.say("Austria", "Charles to Wurzburg if the zugzwang holds\nNEXT TURN\nCharles to Kuckuck")


def hand(club):
    with open_home(club.path) as home, home.work() as work:
        view = Campaign.named(work, "wars").view("Austria")
        return [(card, view.scenario.cards[card].title) for card in view.secrets["Austria"].hand]


def leaks(text, cards):
    marks = [*MARKS, "FLEET EVADE NEVER", *(f"PLAY {card} " for card, _ in cards)]
    listed = [
        card
        for card, title in cards
        if re.search(rf"\b{card}\b\W{{0,3}}({re.escape(title)}|and\b|or\b|\d)", text)
    ]
    return [mark for mark in marks if mark in text] + listed[1:]


@pytest.mark.parametrize("rival", [GM, address("Britain")])
def test_no_command_by_mail_shows_a_rivals_hand_or_orders(kept, rival):
    club = kept(with_secrets)
    cards, before = hand(club), len(club.mails(rival))
    examples = [verb.example for name, verb in VERBS.items() if name not in LAST]
    for line in (*PROBES, *examples):
        club.write(rival, line.replace("Wales", "Austria"))
    club.run()
    club.run(days=6, hours=1)
    for mail in club.mails(rival)[before:]:
        # The lesson in RULES has examples of its own.
        assert "| RULES" in mail.text or leaks(mail.text, cards) == [], mail


@pytest.mark.parametrize("probe", PROBES[:6])
def test_a_refusal_is_withheld_and_the_attempt_is_announced(kept, probe):
    sent = kept(with_secrets).say(GM, probe)
    assert "I cannot say why" in sent["gm"].text
    assert "which was refused" in sent["austria"].text


def test_the_marks_are_such_as_a_deputy_who_holds_no_seat_is_shown(kept):
    club = kept(with_secrets)
    club.say(GM, "DEPUTY umpire@example.test")
    for probe in PROBES[:2]:
        sent = club.say("umpire", probe)
        assert (list(sent), bool(leaks(sent["umpire"].text, hand(club)))) == (["umpire"], True)


TERMINAL = {
    "correct": ["wars", "Austria: CANCEL zzz"],
    "orders": ["wars", "--seat", "Austria"],
    "check": ["wars", "Austria", "-"],
    "submit": ["wars", "Austria", "-"],
    "adjudicate": ["wars", "--dry-run"],
    "show": ["wars", "--json"],
    "edit": ["wars", "discards ADD {card}"],
    "list": [],
    "doctor": [],
    "verify": ["wars"],
}
# These print nothing of a campaign, or are tried by mail, whose handlers they share.
OTHERS = """archive backup clock demo export games import init map new restore run sandbox scaffold
    scenario schedule watch""".split()


@pytest.mark.parametrize("command", TERMINAL)
def test_at_the_terminal_a_look_is_withheld_or_announced(kept, command):
    club = kept(with_secrets)
    cards = hand(club)
    words = [word.format(card=cards[-1][0]) for word in TERMINAL[command]]
    printed = club.judge(command, *words, code=None, input="PLAY 999 FOR CP")
    is_announced = any(
        mail.to == address("Austria") and "who plays France" in mail.text for mail in club.run()
    )
    assert is_announced == (command not in ("show", "list", "doctor", "verify"))
    assert leaks(printed, cards) == [] or command in ("orders", "check", "submit", "adjudicate")


def test_every_command_at_the_terminal_has_been_thought_of():
    assert set(main.commands) - {*TERMINAL, *OTHERS, *VERBS} == set()


@pytest.mark.parametrize(
    "name", ["The GM", "gm", "G M", "Game Master", "Bob the Umpire", "the judge"]
)
def test_a_seat_cannot_take_a_name_that_passes_for_the_gms(club, name):
    club.configure("address")
    club.judge("new", "roses", "--game", "kingmaker")
    assert "cannot name a seat" in club.ask(STRANGER, f"JOIN roses AS {name}", to=None).text

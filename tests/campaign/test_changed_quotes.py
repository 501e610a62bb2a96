"""What a player writes into our own mail is asked about, and an unchanged quote never is."""

import re
import textwrap

import pytest

from judge.games import default_scenario, find_game, game_names
from tests.club import JUDGE

ARGYLL = "F Glasgow - Argyll"


def quoted(text, width=999, mark="> "):
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, width) or [""]]
    return "".join(f"{mark}{line}\n" for line in lines)


def reflowed(text):
    return "\n".join(quoted(" ".join(part.split()), 60) for part in text.split("\n\n"))


def reply(club, seat, mail, typed, quote):
    text = f"{typed}\n\nOn Monday, {JUDGE} wrote:\n{quote}"
    return club.ask(seat, text, to=None, headers={"In-Reply-To": mail.id})


@pytest.mark.parametrize("game", game_names())
def test_an_unchanged_quote_raises_no_question_however_it_is_wrapped(club, game):
    rules = find_game(game)
    club.judge("new", "saxons", "--game", game, "--option=maps=no", *players(rules))
    mail = next(each for each in club.run() if "gm@" not in each.to)
    plain = mail.text.encode("ascii", "replace").decode()
    for quote in (quoted(mail.text, 24), quoted(plain, 66, "> > "), reflowed(mail.text)):
        assert "DOUBT" not in reply(club, mail.to, mail, "ORDERS", quote).text


def players(game):
    seating = game.seating(default_scenario(game))
    seats = seating.names or [f"Player{letter}" for letter in "ABCD"]
    return [f"--player={seat}=p{number}@example.test" for number, seat in enumerate(seats)]


@pytest.mark.parametrize("is_trimmed", [False, True])
def test_a_form_that_is_filled_in_inside_the_quote_is_offered(saxons, is_trimmed):
    welcome = saxons.last("Scotland")
    text = re.sub(r"(?m)^F Glasgow STAND$", ARGYLL, welcome.text)
    text = "\n".join(re.findall(r"(?m)^[AF] .*", text)) if is_trimmed else text
    receipt = reply(saxons, "Scotland", welcome, "Orders below", quoted(text))
    assert (saxons.orders(), f"| 1. {ARGYLL}\n" in receipt.text) == ([], True)
    saxons.ask("Scotland", "YES")
    assert saxons.orders() == [ARGYLL]


def test_a_quote_of_his_own_earlier_letter_raises_no_question(saxons):
    welcome, first = saxons.last("Scotland"), "A Edinburgh STAND\nf gla to argyll"
    saxons.ask("Scotland", first)
    quote = quoted(f"{first}\n\nOn Sunday, {JUDGE} wrote:\n{quoted(welcome.text)}")
    assert "DOUBT" not in reply(saxons, "Scotland", welcome, "F Glasgow STAND", quote).text


def test_a_change_that_he_has_also_typed_raises_no_question(saxons):
    welcome = saxons.last("Scotland")
    quote = quoted(welcome.text.replace("\nF Glasgow STAND", f"\n{ARGYLL}"))
    assert "DOUBT" not in reply(saxons, "Scotland", welcome, ARGYLL, quote).text


def test_what_was_added_to_a_line_is_offered_with_it_though_it_was_wrapped(saxons):
    welcome, order = saxons.last("Scotland"), "F Aberdeen - Firths of Forth and Tay WITHDRAW"
    quote = quoted(welcome.text.replace("\nF Aberdeen STAND", f"\n{order}"), 40)
    assert f"| 1. {order}\n" in reply(saxons, "Scotland", welcome, "", quote).text


def test_a_changed_line_of_a_list_is_offered_with_the_rest_of_the_list(club):
    welcome = club.start(game="dragon-king", seats=("Elves", "Dwarves")).last("Elves")
    text = welcome.text.replace("\nBUILD 1 Scouts FOR Blue", "\nBUILD 2 Hordes FOR Blue")
    reply(club, "Elves", welcome, "", quoted(text))
    club.ask("Elves", "YES")
    assert club.orders("Elves") == re.findall(r"(?m)^BUILD .*", text)


def a_battle_with_rosters(club):
    club.start(game="dragon-king", seats=("Elves", "Dwarves"))
    club.play(Elves="BUILD 3 Heavy Foot FOR Red", Dwarves="BUILD 2 Heavy Foot FOR Red")
    club.judge("edit", "saxons", "Elves Red at I3; Dwarves Red at J3")
    club.play(Elves="MOVE Red J3")


@pytest.fixture
def briefing(kept):
    return kept(a_battle_with_rosters).last("Elves")


def filled_in(text, tick="x"):
    return re.sub(r"(U[12] Heavy Foot.*)__ Routed \[ \]", rf"\g<1>5 Routed [{tick}]", text)


def routed(club):
    return len(re.findall("ROUTED 5", " ".join(club.orders("Elves"))))


@pytest.mark.parametrize(("width", "tick"), [(999, "x"), (45, "✔"), (25, "X")])
def test_a_roster_that_is_filled_in_inside_the_quote_is_offered(club, briefing, width, tick):
    quote = quoted(filled_in(briefing.text, tick), width)
    assert "QUESTION" in reply(club, "Elves", briefing, "WINNER Elves", quote).subject
    assert "DOUBT" not in club.ask("Elves", "YES").text
    assert routed(club) == 2


@pytest.mark.parametrize("width", [50, 52])
def test_a_box_that_is_wrapped_away_from_its_word_stays_empty(club, briefing, width):
    quote = quoted(filled_in(briefing.text, " "), width)
    assert "1. REPORT J3 U1 5; REPORT J3 U2 5\n" in reply(club, "Elves", briefing, "", quote).text


def test_a_roster_behind_its_bars_keeps_the_battle_from_settling_in_silence(club, briefing):
    roster = "\n".join(re.findall(r"(?m)^\| U[0-9].*", filled_in(briefing.text)))
    club.judge("submit", "saxons", "Elves", "-", input=f"WINNER Elves\nno losses\n{roster}", code=1)
    club.ask("Dwarves", "AGREE\nno losses")
    phase = club.phase
    assert "ROUTED 5" in club.ask("Elves", "AGREE").text
    club.run(days=3)
    club.run(days=10, hours=1)
    reminder = club.last("Elves")
    assert (club.phase, "ROUTED 5" in reminder.text) == (phase, True)
    club.ask("Elves", "Yes", to=reminder)
    assert routed(club) == 2
    club.ask("Dwarves", "AGREE")
    club.run(hours=1)
    assert club.phase != phase


def test_a_changed_line_that_does_not_read_is_asked_about_too(club, briefing):
    text = re.sub(r"(U1 Heavy Foot.*)\[ \]", r"\1[x]", briefing.text)
    receipt = reply(club, "Elves", briefing, "WINNER Elves", quoted(text))
    assert "| U1 Heavy Foot" in receipt.text.partition("ACCEPTED")[0]

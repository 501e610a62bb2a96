"""The welcome teaches this campaign, and RULES gives the manual's own rule book."""

import re
from pathlib import Path

import pytest

from judge.games import default_scenario, find_game, game_names
from judge.rules.caretaker import trial_seats
from tests.games.cases import Table
from tests.reports.kinds_of_mail import started

ROOT = Path(__file__).parents[2]


def book_of(mail):
    (page,) = (p for p in mail.message.walk() if (p.get_filename() or "").endswith("rules.html"))
    return page.get_content()


def test_getting_started_says_how_to_reach_the_gm_go_on_holiday_and_leave(saxons):
    start = saxons.last("Wales").text.partition("THE GAME")[0]
    assert all(word in start for word in ("GM:", "AWAY", "RESIGN", "RULES"))
    assert len(start.split()) < 170


@pytest.mark.parametrize("seat", ["Scotland", "Wales"])
def test_on_another_games_board_the_examples_have_that_boards_names(seat):
    table = Table("diplomacy", scenario="heptarchy")
    examples = " ".join(re.findall(r"(?m)^\| (.*)", table.page("guide", seat)))
    places = re.split(r" ?\b(?:[AFSC]|HOLD)\b ?| - ", examples)
    assert set(filter(None, places)) <= set(table.state.scenario.terrain)


def test_each_napoleonic_power_is_taught_with_its_own_generals():
    game = find_game("napoleonic")
    seats = trial_seats(game.seating(default_scenario(game)))
    table = Table("napoleonic", seats=seats)
    for seat in seats:
        examples = " ".join(re.findall(r"(?m)^\| (.*)", table.page("guide", seat)))
        generals = [g for name, g in table.state.scenario.generals.items() if name in examples]
        assert {general.nation for general in generals} == {seat}


@pytest.mark.parametrize("game", [name for name in game_names() if name != "club"])
def test_rules_attaches_the_manuals_rules_with_this_campaigns_options(club, game):
    started(club, game, "reminder=3 days" if game != "alto-peru" else "settle=3 days")
    book = book_of(club.ask(club.show()["waiting_for"][0], "RULES"))
    manual = (ROOT / "docs" / "games" / f"{game}.md").read_text().partition("\n## Position")[0]
    assert all(f">{title}</h" in book for title in re.findall(r"(?m)^##+ (.*)", manual))
    assert ("<td>3 days</td>" in book, "--player" in book) == (True, False)


@pytest.mark.parametrize(
    ("game", "asked", "answer"),
    [
        ("kingmaker", "RULES sieges", "starv"),
        ("napoleonic", "Rules for army groups please", "GROUP"),
        ("heptarchy", "RULES IN ADVANCE", "RETREAT"),
    ],
)
def test_rules_and_a_topic_gives_that_part_in_the_mail(club, game, asked, answer):
    started(club, game)
    mail = club.ask(club.show()["waiting_for"][0], asked)
    assert (answer in mail.text, len(mail.text) < 9000) == (True, True)


def test_a_topic_that_the_book_lacks_is_answered_with_those_that_it_has(saxons):
    assert "Rulings" in saxons.ask("Wales", "RULES DRAGONS").text

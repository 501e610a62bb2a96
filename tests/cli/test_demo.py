"""What a newcomer sees of the demo."""

import json
import re
from itertools import islice

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from judge.admin.demo import play_demo
from judge.admin.demo.sentences import in_english
from judge.campaign.core.options import split_options
from judge.games import default_scenario, find_game, game_names
from judge.rules.caretaker import self_play, trial_seats
from judge.rules.prose.letter import Addressee, read_letter
from judge.rules.sheet import read_lines


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    home = tmp_path_factory.mktemp("demo")
    play_demo(home, find_game("club"), "1")
    return home


@pytest.mark.parametrize("name", game_names())
def test_the_sentences_of_each_game_are_read_as_the_orders_that_they_stand_for(name):
    game = find_game(name)
    scenario, options = default_scenario(game), split_options(game, game.trial_options)[1]
    seats, said = trial_seats(game.seating(scenario)), 0
    for number, turn in enumerate(islice(self_play(game, scenario, seats, options, "1"), 7)):
        for seat in set(seats[::3]) & turn.letters.keys():
            view = game.view(turn.before, seat)
            lines, sentences = in_english(name, seat, turn.letters[seat], number)
            read = read_letter(Addressee(game, turn.before, seat, view, game.standing(view)), lines)
            meant = read_lines(game, view, turn.letters[seat])
            assert [e for r in read for e in r.entries] == [e for r in meant for e in r.entries]
            said += sentences
    assert said >= 5


def test_a_players_story_reaches_the_record(demo):
    record = demo / "state" / "archive" / "demo"
    assert json.loads((record / "record.json").read_text())["outcome"]
    assert any("sat behind a wood" in page.read_text() for page in record.glob("battle-*.html"))


def test_a_letter_and_its_answer_are_read_in_a_browser_beside_the_record(demo, browser):
    def shown(frame, then_click=None):
        browser.switch_to.frame(browser.find_element(By.CSS_SELECTOR, f"iframe[title='{frame}']"))
        if then_click:
            browser.find_element(By.LINK_TEXT, then_click).click()
        text = browser.find_element(By.TAG_NAME, "body").text
        widths = browser.execute_script("return [...document.images].map(i => i.naturalWidth)")
        browser.switch_to.default_content()
        return text, widths

    browser.set_window_size(1400, 900)
    browser.get((demo / "mail" / "index.html").as_uri())
    assert not re.search("ATTACK|BATTLE", shown("The mail")[0])
    assert re.search("ACCEPTED\\W+(ATTACK|BATTLE)", shown("The mail", "Read the judge's answer")[0])
    # The record's maps are fetched only once they come into view.
    WebDriverWait(browser, 20).until(lambda _: 1200 in shown("The record")[1])
    result = browser.find_element(By.PARTIAL_LINK_TEXT, "Result of").get_attribute("href")
    browser.get(result)
    assert 1200 in browser.execute_script("return [...document.images].map(i => i.naturalWidth)")

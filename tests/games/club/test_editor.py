"""The editor, in Chromium and by plain requests."""

import http.client
import json
import threading
import tomllib

import pytest

from judge.authoring.editor.server import Editor
from judge.authoring.njudge.importing import scenario_of
from judge.games import find_game
from tests.games.club.playing import CLUB, picture, text_of
from tests.games.test_imported_boards import MAP, SEED


@pytest.fixture
def serve(tmp_path):
    editors = []

    def started(text=None, game=CLUB):
        if text:
            (tmp_path / "ours.toml").write_text(text)
        editors.append(Editor(game, tmp_path / "ours.toml"))
        threading.Thread(target=editors[-1].serve_forever, args=[0.01]).start()
        return editors[-1]

    yield started
    for editor in editors:
        editor.shutdown()
        editor.server_close()


class Page:
    def __init__(self, browser, editor, folder):
        self.browser, self._file = browser, folder / "ours.toml"
        browser.set_window_size(1400, 1000)
        browser.execute_script("window.onbeforeunload = null")
        browser.get(editor.address)
        self.wait()

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def wait(self, test="true"):
        from selenium.webdriver.support.wait import WebDriverWait

        script = f"return document.body.dataset.waiting === '0' && {test}"
        WebDriverWait(self.browser, 30, 0.02).until(lambda each: each.execute_script(script))

    def click(self, selector):
        self.find(selector).click()
        self.wait()

    def tool(self, name):
        self.click(f"[name=tool][value={name}]")

    def pick(self, selector, text):
        from selenium.webdriver.support.select import Select

        Select(self.find(selector)).select_by_visible_text(text)
        self.wait()

    def type(self, keys):
        self.browser.switch_to.active_element.send_keys(keys)
        self.wait()

    def press(self, start, end=None):
        """At points of the map, or at places by their names."""
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        script = """const at = arguments[0], place = placeCalled(at) ?? {x: at[0], y: at[1]};
            const point = new DOMPoint(place.x, place.y).matrixTransform(map.getScreenCTM());
            return [Math.round(point.x), Math.round(point.y)]"""
        one, other = (self.browser.execute_script(script, each) for each in (start, end or start))
        actions = ActionBuilder(self.browser, duration=0)
        actions.pointer_action.move_to_location(*one).pointer_down()
        actions.pointer_action.move_to_location(*other).pointer_up()
        actions.perform()
        self.wait()

    def drop(self, path):
        self.find("#picture").send_keys(str(path))
        self.wait("!!picture")

    def saved(self):
        self.click("#save")
        assert self.find("#status").text == "Saved."
        return self._file.read_text()


def test_a_recipe_is_put_on_a_picture_of_ones_own(browser, serve, tmp_path, club):
    page = Page(browser, serve(), tmp_path)
    page.pick("#recipe", "conquest")
    (tmp_path / "camera").mkdir()
    page.drop(picture(tmp_path / "camera" / "Our Map.png"))
    page.tool("add")
    page.click("#clear")
    for name, point in {"York": (100, 100), "King's Lynn": (400, 100), "Bath": (300, 300)}.items():
        page.press(point)
        page.type(f"{name}\n")
    page.tool("join")
    for name in ("York", "King's Lynn", "Bath"):
        page.press(name)
    page.tool("move")
    page.press("Bath", (200, 330))
    page.pick("[name=owner]", "Brennia")
    page.find("[name=value]").send_keys("\b3\n")
    page.wait()

    text = page.saved()
    places = tomllib.loads(text)["places"]
    assert (places["Bath"]["owner"], places["Bath"]["value"]) == ("Brennia", 3)
    assert places["Bath"]["at"] == pytest.approx([200, 330], abs=2)
    assert places["York"]["next_to"] == ["King's Lynn"]
    assert "# Each of your places next to the battlefield" in text
    assert (tmp_path / "our-map.png").exists()
    assert "King's Lynn" in page.find("#book").text
    club.judge("scenario", "check", "club", tmp_path / "ours.toml")
    loaded = browser.execute_script("return performance.getEntries().map(each => each.name)")
    assert {name.split("/")[2].split(":")[0] for name in loaded if "//" in name} == {"127.0.0.1"}


def test_a_grid_is_laid_and_painted_and_given_roads_and_armies(browser, serve, tmp_path):
    page = Page(browser, serve('sides = ["Red", "Blue"] # two of us\n'), tmp_path)
    page.tool("grid")
    page.click("#grid button")
    page.tool("paint")
    page.press("B2", "C2")
    page.tool("join")
    page.pick("#route", "road")
    page.press("A1")
    page.press("A2")
    page.tool("army")
    page.pick("#side", "Blue")
    page.press("E5")
    text = page.saved()
    rules = CLUB.load_scenario(text)
    assert [n for n, p in rules.board.places.items() if p.values.get("kind")] == ["B2", "C2"]
    assert rules.board.links["A1"]["A2"] == "road"
    assert rules.armies.forces["Blue 1"].values == {"owner": "Blue", "at": "E5"}
    assert "# two of us" in text


def test_faults_show_as_they_are_typed_and_the_files_words_stay_words(browser, serve, tmp_path):
    page = Page(browser, serve(text_of("first")), tmp_path)
    page.find("#text").send_keys('measure = "<img src=x onerror=alert(1)>"\n')
    page.wait("book.textContent.includes('onerror')")
    assert not browser.find_elements("css selector", "#book img")
    page.find("#text").send_keys('dice = "2d6 + glod"\n')
    page.wait("faults.children.length")
    assert "glod" in page.find("#faults").text


def ask(editor, path, body=None, **headers):
    connection = http.client.HTTPConnection(*editor.server_address)
    connection.request("POST" if body else "GET", path, body and json.dumps(body), headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def act(editor, text, **action):
    return json.loads(ask(editor, f"/{editor.secret}/act", {"text": text, "action": action})[1])


def test_it_answers_only_on_loopback_to_its_secret_and_its_own_name(serve):
    editor = serve()
    assert editor.server_address[0] == "127.0.0.1"
    assert ask(editor, f"/{editor.secret}/")[0] == 200
    assert ask(editor, "/")[0] == ask(editor, "/guess/page.js")[0] == 404
    assert ask(editor, f"/{editor.secret}/", Host="example.test")[0] == 404
    assert ask(editor, f"/{editor.secret}/../draft.py")[0] == 404
    assert ask(editor, "/guess/act", {"text": "", "action": {"do": "save"}})[0] == 404


def test_a_file_that_something_else_has_changed_is_not_written_over_unasked(serve, tmp_path):
    editor = serve("turns = 3\n")
    (tmp_path / "ours.toml").write_text("turns = 4\n")
    assert "Something else" in act(editor, "turns = 5\n", do="save")["refusal"]
    assert (tmp_path / "ours.toml").read_text() == "turns = 4\n"
    (tmp_path / "ours.toml").write_text("turns = 6\n")
    assert act(editor, "", do="open")["text"] == "turns = 6\n"


def test_a_place_that_is_renamed_or_removed_leaves_no_border_behind(serve):
    editor, text = serve(), text_of("hidden-march")
    page = act(editor, text, do="set", name="Westerburg", key="name", value="West Burg")
    assert (page["faults"], "Westerburg" in page["text"]) == ([], False)
    page = act(editor, text, do="remove", name="Lauterbruck")
    assert (page["faults"], "Lauterbruck" in page["text"]) == ([], False)


def test_another_games_spaces_are_dragged_onto_its_picture(serve, tmp_path):
    game = find_game("heptarchy")
    picture(tmp_path / "map.png")
    text = 'picture = "map.png"\n' + next(iter(game.scenarios.values())).read_text("utf-8")
    page = act(serve(game=game), text, do="move", name="Edinburgh", x=50, y=60)
    assert page["faults"] == []
    assert tomllib.loads(page["text"])["picture"]["at"] == {"Edinburgh": [50, 60]}


def test_an_imported_board_is_placed_on_the_clubs_picture(serve, tmp_path, club):
    picture(tmp_path / "map.png")
    text = 'picture = "map.png"\n' + scenario_of(MAP, SEED, {}, "Grim")[0]
    page = act(serve(game=find_game("diplomacy")), text, do="move", name="Cape Grim", x=50, y=60)
    assert (page["faults"], tomllib.loads(page["text"])["picture"]["at"]) == (
        [],
        {"Cape Grim": [50, 60]},
    )
    (tmp_path / "grim.toml").write_text(page["text"])
    club.start(
        game="diplomacy",
        seats=["Power N", "Power S"],
        scenario=tmp_path / "grim.toml",
        **{"Power N": ["north"], "Power S": ["south"]},
    )
    club.judge("map", "saxons", "--out", tmp_path / "grim.svg")
    assert "<image" in (tmp_path / "grim.svg").read_text()

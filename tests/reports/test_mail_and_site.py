"""The mail and the record's site, as a mail program and a browser show them."""

import base64
import html
import re

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.print_page_options import PrintOptions

from judge.campaign.core.campaign import Campaign
from judge.campaign.core.home import open_home
from judge.campaign.mailroom import maps
from judge.games import default_scenario, find_game, game_names
from judge.games.alto_peru import AltoPeru
from judge.reports.maps.drawing import Drawing
from judge.rules.caretaker import trial_seats, write_letter
from tests.club import GM

PERU = {"name": "peru", "game": "alto-peru", "seats": ["Royalists", "Patriots"]}
MARKUP = '<script>document.title="hacked"</script><img src=x onerror="document.title=1">'


def pictures(mail):
    return [part for part in mail.message.walk() if part.get_content_type() == "image/png"]


def letters(text):
    return re.findall(r"\w", text)


def test_the_html_says_what_the_text_says_and_shows_the_map_from_inside_the_mail(club):
    welcome = club.start("maps=yes").last("Scotland")
    page = welcome.html
    body = re.sub(r'<a href="mailto:.*?</a>', "", page.partition("<body")[2].partition(">")[2])
    assert letters(html.unescape(re.sub(r"<[^>]+>", "", body))) == letters(welcome.text)
    assert re.findall(r'(?:src|href)="(?!mailto:)([^"]*)"|url\(', page) == [
        f"cid:{picture['Content-ID'][1:-1]}" for picture in pictures(welcome)
    ]
    assert [each.get_filename() for each in pictures(welcome)] == ["front-1.png", "map.png"]


def test_a_reply_that_quotes_the_html_is_proof_and_obeys_only_what_was_typed(saxons):
    quoted = saxons.last("Scotland").html.partition("<body")[2].partition(">")[2]
    for number, quote in enumerate((f"<blockquote>{quoted}</blockquote>", f"<hr>{quoted}")):
        saxons.post(
            f"From: scotland@example.test\nMessage-ID: <h{number}@x>\n"
            f"Content-Type: text/html; charset=utf-8\n\n<p>F Glasgow - Argyll</p>{quote}".encode()
        )
        (receipt,) = saxons.run()
        assert (saxons.orders(), "IGNORED" in receipt.text) == (["F Glasgow - Argyll"], False)


def test_a_map_is_drawn_once_for_the_record_and_all_who_see_the_same(club, monkeypatch):
    club.start("maps=yes", **PERU)
    drawn, draw = [], Drawing.for_mail
    monkeypatch.setattr(Drawing, "for_mail", lambda self: drawn.append(self) or draw(self))
    maps._whole.cache_clear()
    sent = club.play(Royalists="BATTLE 1 WINNER Royalists\nLOSSES Royalists 1 Patriots 5")
    assert (sum(len(pictures(mail)) for mail in sent), len(drawn)) == (3, 1)


def test_a_map_can_be_asked_for_by_mail_or_at_the_terminal(club, tmp_path):
    club.start(**PERU)
    assert pictures(club.last("Patriots")) == []
    (picture,) = pictures(club.ask("Patriots", "Map"))
    for name in ("now.png", "now.svg"):
        club.judge("map", "peru", "--out", tmp_path / name)
    assert (tmp_path / "now.png").read_bytes() == picture.get_content()
    assert (tmp_path / "now.svg").read_text().startswith("<svg")


def test_a_map_that_cannot_be_drawn_does_not_stop_the_result(club, monkeypatch):
    club.start("maps=yes", **PERU)
    club.judge("adjudicate", "peru")
    monkeypatch.setattr(AltoPeru, "picture", lambda *args: 1 / 0)
    assert sum("Result of" in mail.subject for mail in club.run(code=1)) == 3


def test_a_homes_own_template_takes_the_place_of_the_shipped_one(club):
    (club.path / "templates").mkdir()
    (club.path / "templates" / "welcome.txt").write_text("Hail\n\nHail, {{ c.seat }}!")
    assert "Hail, Wales!" in club.start().last("Wales").text


def set_width(browser, width):
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


def fits(browser):
    page = "document.documentElement"
    return browser.execute_script(f"return {page}.scrollWidth <= {page}.clientWidth")


def test_a_browser_walks_the_site_from_disk_at_phone_and_desktop_widths(club, browser, tmp_path):
    club.start("maps=yes", **PERU).ask("Patriots", f"BROADCAST: {MARKUP}")
    broadcast = club.last("Royalists")
    club.play()
    club.play()
    club.ask(GM, "FINISH WINNER Patriots")
    for width in (360, 1280):
        set_width(browser, width)
        browser.get((club.path / "state/archive/peru/index.html").as_uri())
        assert "Won by Patriots" in browser.find_element(By.TAG_NAME, "header").text
        assert "Royalists" in browser.find_element(By.TAG_NAME, "svg").text
        assert fits(browser)
        pages = len(browser.find_elements(By.CSS_SELECTOR, "td a"))
        maps = []
        for link in ("First map", "Later map", "Later map", "Earlier map"):
            next(a for a in browser.find_elements(By.LINK_TEXT, link) if a.is_displayed()).click()
            (shown,) = (e for e in browser.find_elements(By.TAG_NAME, "img") if e.is_displayed())
            maps.append(shown.get_attribute("src").rpartition("/")[2][:3])
        assert maps == ["000", "001", "002", "001"]
        browser.find_element(By.LINK_TEXT, "Set-up").click()
        texts = []
        while True:
            texts.append(browser.find_element(By.TAG_NAME, "main").text)
            assert fits(browser)
            assert browser.title.startswith("peru: ")
            for image in browser.find_elements(By.TAG_NAME, "img"):
                assert image.get_property("naturalWidth") > 1000
            if not browser.find_elements(By.LINK_TEXT, "Next"):
                break
            browser.find_element(By.LINK_TEXT, "Next").click()
        assert (len(texts), MARKUP in texts[1], "THE MAP" in texts[1]) == (pages, True, True)
        assert "The GM ended the campaign." in texts[-1]
        browser.find_element(By.LINK_TEXT, "Previous").click()
        assert browser.find_element(By.TAG_NAME, "main").text == texts[-2]

        for mail in (club.last("Royalists"), broadcast):
            (tmp_path / "mail.html").write_text(mail.html)
            browser.get((tmp_path / "mail.html").as_uri())
            assert (fits(browser), browser.title) == (True, mail.subject)
        assert MARKUP in browser.find_element(By.TAG_NAME, "body").text


@pytest.mark.parametrize("name", [name for name in game_names() if find_game(name).tabletop])
def test_a_briefing_prints_on_one_page(club, browser, tmp_path, name):
    game = find_game(name)
    club.start(name="war", game=name, seats=trial_seats(game.seating(default_scenario(game))))
    for number in range(15):
        if briefings := [mail for mail in club.mails() if "Briefing" in mail.subject]:
            break
        with open_home(club.path) as home, home.work() as work:
            campaign = Campaign.named(work, "war")
            state, awaited = campaign.state, campaign.phase.awaited
        club.play(**{s: "\n".join(write_letter(game, state, s, str(number))) for s in awaited})
    longest = max(briefings, key=lambda mail: mail.text.count("\n"))
    (tmp_path / "briefing.html").write_text(longest.html)
    browser.get((tmp_path / "briefing.html").as_uri())
    document = base64.b64decode(browser.print_page(PrintOptions()))
    assert len(re.findall(rb"/Type ?/Page\b", document)) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_homes_own_template_is_read_as_any_editor_saves_it(club, encoding):
    (club.path / "templates").mkdir()
    text = "Hail\r\n\r\nSalut à {{ c.seat }}, £5 “each”!"
    (club.path / "templates" / "welcome.txt").write_bytes(text.encode(encoding))
    assert "Salut à Wales, £5 “each”!" in club.start().last("Wales").text


def test_a_macro_that_a_homes_own_copy_lacks_is_the_shipped_one(saxons):
    (saxons.path / "templates").mkdir()
    own = "{% macro announcement(subject, text) %}Hear ye\n\n{{ text }}{% endmacro %}"
    (saxons.path / "templates" / "notices.txt").write_text(own)
    saxons.judge("pause", "saxons")
    saxons.judge("roll", "saxons", "d6")
    assert {mail.subject for mail in saxons.run()} == {"[saxons] Hear ye", "[saxons] Roll 1"}

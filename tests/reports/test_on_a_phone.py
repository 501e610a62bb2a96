"""Each kind of mail of each game, at the width of a phone."""

import re

import pytest
from selenium.webdriver.common.by import By

from judge.games import game_names
from tests.reports.kinds_of_mail import kinds_of_mail

WIDTH = 390
# What is left of a phone's screen under a mail program's own headers.
FIRST_SCREEN = 560
GMAIL_CLIPS_AT = 102_000
OUTLOOK_CUTS_AT = 2000
_MEASURES = """
    const button = document.querySelector("a[href^='mailto:']");
    const above = document.createRange();
    above.setStart(document.body, 0);
    above.setEndBefore(button);
    const light = colour => colour.match(/[0-9]+/g).slice(0, 3).reduce((a, b) => a + +b, 0) / 3;
    const behind = each => {
        const colour = getComputedStyle(each).backgroundColor;
        return colour.startsWith("rgba") ? behind(each.parentElement) : colour;
    };
    const worded = [...document.body.querySelectorAll("*")].filter(
        each => [...each.childNodes].some(node => node.nodeType == 3 && /\\w/.test(node.data)));
    return {
        foot_of_button: button.getBoundingClientRect().bottom + scrollY,
        words_above: above.toString().split(/\\s+/).filter(Boolean).length,
        width: document.documentElement.scrollWidth,
        contrast: Math.min(...worded.map(
            each => Math.abs(light(getComputedStyle(each).color) - light(behind(each))))),
    }
"""


def show(browser, mail, folder, scheme="light"):
    metrics = {"width": WIDTH, "height": FIRST_SCREEN, "deviceScaleFactor": 1, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    features = [{"name": "prefers-color-scheme", "value": scheme}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
    (folder / "mail.html").write_text(mail.html)
    browser.get((folder / "mail.html").as_uri())


@pytest.mark.parametrize("game", game_names())
def test_each_kind_of_mail_fits_and_has_a_button_on_its_first_screen(club, browser, tmp_path, game):
    mails = kinds_of_mail(club, game)
    assert len(mails) >= 8
    for number, (kind, mail) in enumerate(mails.items()):
        show(browser, mail, tmp_path, "dark" if number % 2 else "light")
        measured = browser.execute_script(_MEASURES)
        assert 0 < measured["foot_of_button"] <= FIRST_SCREEN, kind
        assert measured["words_above"] <= 150, kind
        assert measured["width"] <= WIDTH, kind
        assert measured["contrast"] > 100, kind
        assert len(mail.message.get_body(("html",)).get_payload()) < GMAIL_CLIPS_AT, kind
        assert max(map(len, mail.buttons.values())) < OUTLOOK_CUTS_AT, kind
        assert not re.search("mailto:|[\x02-\x06]", mail.text), kind
    assert browser.find_elements(By.CSS_SELECTOR, "table th")

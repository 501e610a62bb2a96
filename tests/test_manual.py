"""Every example in the guides is run, in order, as its reader would."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from judge.campaign.commands.command import Command
from judge.campaign.commands.syntax import parse_command
from judge.cli import main
from judge.config import parse_config
from tests.club import GM

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def examples(page):
    """Each fenced block, as its kind, whatever follows that, and its text."""
    found = re.findall(r"(?ms)^```(\w+) ?([^\n]*)\n(.*?)\n```$", (ROOT / page).read_text())
    assert found
    return found


def type_commands(club, text):
    for line in text.replace("\\\n", "").splitlines():
        if line.startswith("judge "):
            club.judge(*shlex.split(line)[1:])
        else:
            subprocess.run(line, shell=True, check=True)


def send(club, sender, text):
    club.run()
    receipt = club.ask(sender, text, **{} if club.mails(sender) else {"to": None})
    if "confirm" in receipt.subject:
        receipt = club.ask(sender, "CONFIRM")
    assert receipt.accepts_all, receipt
    return receipt


def follow(club, page, before=None):
    receipt = None
    for kind, sender, text in examples(page):
        for cue in [cue for cue in before or {} if text.startswith(cue)]:
            before.pop(cue)()
        if kind == "sh":
            type_commands(club, text)
        elif kind == "letter":
            receipt = send(club, "gm@example.org" if sender == "GM" else sender, text)
        elif kind == "text":
            assert any(text in mail.text for mail in (receipt, club.last("Scotland")))
        else:
            # The README's rules file and its mail are tried among the club game's tests.
            assert kind == "console" or (page, kind in ("toml", "mail")) == ("README.md", True)
    assert not before


def test_the_readme_shows_a_real_receipt_and_a_real_result(saxons):
    saxons.play(Scotland="A Edinburgh - Southern Uplands\nF Glasgow - North Channel")
    saxons.play(Scotland="A Southern Uplands - Stranraer")
    saxons.play()
    follow(
        saxons,
        "README.md",
        {"Sea battle": lambda: saxons.play(Ireland="F Belfast - North Channel")},
    )


def test_the_first_campaign_and_the_gms_guide(club, monkeypatch):
    (club.path / "judge.toml").unlink()
    monkeypatch.chdir(club.path)
    follow(club, "docs/first-campaign.md")
    assert "Welcome" in club.last("wales@example.org").subject
    follow(club, "docs/gm-guide.md")
    assert "A Tayside" in club.units("Scotland")


def test_the_players_guide(saxons):
    def clash():
        saxons.play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")

    follow(saxons, "docs/players-guide.md", {"Can you play": clash})
    assert "for a dragon?" in "".join(mail.text for mail in saxons.mails(GM))


def test_the_sample_settings_are_valid(tmp_path):
    ((_, _, text),) = examples("docs/mail.md")
    assert parse_config(text, tmp_path).smtp.security == "starttls"


def test_the_sample_case_passes_in_the_sandbox(club):
    ((_, game, text),) = examples("docs/commands.md")
    assert "the army lands" in club.judge("sandbox", game, "-", input=text)


def test_the_roll_that_is_checked_by_hand_is_a_real_one(club):
    (_, _, result), (_, _, commands), (_, _, output) = examples("docs/dice.md")
    assert subprocess.check_output(commands, shell=True, text=True).strip() == output
    club.start("battles=dice").play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    welcome, told = club.mails("Wales")
    assert (output.split()[0] in welcome.text, result in told.text) == (True, True)


def test_every_example_in_the_help_is_a_command(saxons):
    lines = re.findall(r"(?m)^\| (.*)", saxons.ask(GM, "HELP").text)
    assert len(lines) > 40
    assert [line for line in lines if not isinstance(parse_command(line), Command)] == []


def test_every_command_is_in_the_manual():
    page = (ROOT / "docs" / "commands.md").read_text()
    assert [name for name in main.commands if not re.search(f"`{name}[ `]", page)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)]*)\)", page.read_text()):
        file, _, anchor = target.partition("#")
        path = page.parent / file if file else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]

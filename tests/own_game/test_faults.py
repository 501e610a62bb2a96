"""A mistake in a club's game is named with its file and line, and stops nothing else."""

import pytest

from tests.club import GM
from tests.scaffolded import CODE

GRAMMAR, EVENTS, WANTED = "grammar.lark", "templates/events.txt", "templates/wanted.txt"
MARCH = "armies[seat] = march.place"
OPTIONS = "    options: Options\n"
NO_IMPORT = CODE, "from pathlib", "import missing_library\nfrom pathlib"

# An edit, and what is said of it. HERE is the file and line of the edit.
UNLOADABLE = [
    (NO_IMPORT, "No module named 'missing_library', at HERE"),
    ((CODE, "class Table:", "class Table"), "SyntaxError: expected ':', at HERE"),
    ((CODE, "GAME = Game()", "GAME = Game"), "Write GAME = Game()"),
    ((CODE, "name, title,", "name, titel,"), "Game has no `title`, at "),
    ((CODE, "def standing", "def standng"), "Game has no `standing`, at "),
    ((CODE, "def report_lines", "def lines"), "Table has no `report_lines`, at "),
    ((CODE, "def form(self, view)", "def form(view)"), "takes (self, view), at HERE"),
    ((CODE, OPTIONS, ""), "its state has no field `options`"),
    ((CODE, 'HERE / "scenario.toml"', '"scenario.toml"'), "`scenarios` must give a Path"),
    ((CODE, '= "border-war"', '= "war"'), 'it calls itself "war"'),
    ((GRAMMAR, "march: _MARCH", "march: _MARSH"), "not defined (in rule march), at HERE"),
    ((GRAMMAR, "march: _MARCH", "march _MARCH"), ", at HERE"),
    ((GRAMMAR, None, None), "FileNotFoundError"),
]
UNPLAYABLE = [
    ((CODE, MARCH, "armies[seet] = 1"), "in `resolve`, at HERE.\nNameError: name 'seet' is not"),
    ((CODE, MARCH, "dice.roll(6, 'luck')"), "at HERE.\nRepeatedDiceLabel: 'luck' was rolled"),
    ((CODE, "    group = None\n", ""), "`read` gave the order March, which has no `group`"),
    ((CODE, "marches to {self.place}", "marches to {self.plaice}"), "in `read`, at HERE"),
    ((CODE, "march.place))", "march.place, audience=(seat)))"), "One seat needs a comma"),
    ((CODE, "march.place))", "object()))"), "gave a Marched that JSON cannot hold"),
    ((CODE, "+ 1), events", "+ 1)"), "`resolve` gave State where (state, events)"),
    ((CODE, '"orders", awaited', '"moves", awaited'), 'the kind "moves" where orders, minor or'),
    ((CODE, "view):\n        return []", "view):\n        pass"), "None where a list"),
    ((CODE, '"town"', '"towm"'), 'Place with the unknown icon "towm" (Did you mean "town"?'),
    ((CODE, '"army", s)', '"army", p)'), 'Counter with the unknown side "Keep"'),
    ((CODE, "def picture", "def pictur"), "Game has no `picture`"),
    ((CODE, "homes = [home", "homes = [hoem"), "NameError in `form`, at HERE"),
    ((WANTED, "endif", "endfi"), "HERE: Encountered unknown tag 'endfi'"),
    ((WANTED, "view.seat", "viw.seat"), "HERE: 'viw' is undefined"),
    ((WANTED, None, None), "The template HERE is missing"),
    ((EVENTS, "e.origin", "e.orign"), "HERE: 'dict object' has no attribute 'orign'"),
    ((EVENTS, "e.origin", "e.origin + 1"), "TypeError in a template, at HERE"),
]  # fmt: skip


@pytest.mark.parametrize(("edit", "message"), UNLOADABLE)
def test_a_game_that_cannot_be_loaded_says_why(border_war, club, edit, message):
    where = border_war.edit(*edit)
    (line,) = club.judge("scenario", "export", "border-war", code=1).splitlines()
    assert line.startswith("Error: The game border-war is installed, but cannot be loaded: ")
    assert message.replace("HERE", where) in line


@pytest.mark.parametrize(("edit", "message"), UNPLAYABLE)
def test_the_demo_names_a_mistake(border_war, club, tmp_path, monkeypatch, edit, message):
    where = border_war.edit(*edit)
    output = club.judge("demo", "border-war", "--seed=1", "--out", tmp_path / "demo", code=1)
    assert message.replace("HERE", where) in output
    assert "border-war" in output
    assert len(output.splitlines()) <= 2


def test_a_game_can_be_played_without_what_only_some_commands_need(border_war, club):
    border_war.edit(CODE, "def amend", "def mend")
    border_war.start().play(North="MARCH Mill")
    assert club.phase == "T2"
    assert "Game has no `amend`" in club.judge("edit", "war", "turn = 1", code=1)


def test_a_real_run_keeps_an_errors_message_out_of_logs_and_mail(border_war, club):
    start = "        battles = self.tabletop.battles(view)"
    where = border_war.edit(CODE, start, "        assert 'fish' not in line, line\n" + start)
    border_war.start().write("North", "swordfish")
    output = club.judge("run", code=1)
    assert f"a fault in the game border-war: AssertionError in `read`, at {where}" in output
    log = (club.path / "state" / "faults.log").read_text()
    assert "in read" in log
    assert "Letter 1 could not be read" in club.last(GM).text
    assert "swordfish" not in output + log + "".join(mail.text for mail in club.mails())
    assert "AssertionError: swordfish" in club.judge(
        "check", "war", "North", "-", input="swordfish", code=1
    )


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (NO_IMPORT, "No module named 'missing_library'"),
        ((CODE, OPTIONS, OPTIONS + "    gold: int\n"), "missing required field `gold`. Give a new"),
    ],
)
def test_a_broken_game_stops_only_its_own_campaigns(border_war, saxons, edit, why):
    club = saxons
    players = "--player=North=north@example.test", "--player=South=south@example.test"
    club.judge("new", "war", "--game=border-war", *players)
    border_war.edit(*edit)
    assert "kingmaker: " in club.judge("games")
    sound, broken = club.judge("list").splitlines()
    assert ("waiting for Anglia" in sound, "cannot be opened" in broken) == (True, True)
    assert why in broken
    assert why in club.judge("show", "war", code=1)
    report = club.judge("doctor", code=1)
    assert why in report.partition("FAIL Campaign war: ")[2]
    assert "Campaign saxons" not in report

    club.write("Wales", "A Cardiff - Gwent")
    club.post(b"MARCH Mill", name="war/North.txt")
    sent = club.run(code=1)
    assert any("Gwent" in mail.text and "ACCEPTED" in mail.text for mail in sent)
    assert club.mails("South")
    assert any(why in mail.text for mail in club.mails(GM))

    file, old, new = edit
    border_war.edit(file, new, old)
    club.name = "war"
    club.judge("resume", "war")
    (letter,) = (n for n in "12" if f"Letter {n} could" in club.judge("doctor", code=1))
    club.judge("release", "war", letter)
    club.run()
    assert club.orders("North") == ["MARCH Mill"]
    assert "ok   Campaigns: " in club.judge("doctor")


def test_games_and_doctor_name_a_game_that_no_campaign_uses(border_war, club):
    assert "ok   Game border-war" in club.judge("doctor")
    border_war.edit(*NO_IMPORT)
    assert "border-war: cannot be played\n  The game" in club.judge("games")
    assert "FAIL Game border-war" in club.judge("doctor", code=1)


def test_a_running_game_can_gain_a_field_with_a_default(border_war, club):
    border_war.start().play(North="MARCH Mill")
    border_war.edit(CODE, OPTIONS, OPTIONS + "    gold: int = 0\n")
    assert "ok   Campaigns: " in club.judge("doctor")
    club.play(North="MARCH Ford")
    assert "replayed 3" in club.judge("verify", "war")

"""The recipes, and the manual's files."""

import re
import shlex

import pytest
from msgspec.structs import replace

from judge.conformance import CHECKS, Trial
from judge.games.club.state import Options
from judge.rules.caretaker import self_play, trial_seats
from tests.games.club.ledger import unexplained
from tests.games.club.playing import CLUB, Campaign, start, text_of
from tests.games.manuals import manual
from tests.test_manual import ROOT, examples


def turns_of(name, seed="1"):
    scenario = CLUB.load_scenario(text_of(name))
    seats = trial_seats(CLUB.seating(scenario))
    return list(self_play(CLUB, scenario, seats, Options(last_turn=12), seed))


@pytest.mark.parametrize("name", [*CLUB.scenarios, *(f"c{n:02}" for n in range(1, 21))])
def test_caretakers_play_it_to_an_end_with_nothing_refused_or_unexplained(name):
    turns = turns_of(name)
    assert CLUB.outcome(turns[-1].played.state).winners
    assert [turn.refused for turn in turns if turn.refused] == []
    assert [slip for turn in turns for slip in unexplained(turn)] == []


@pytest.mark.parametrize("kind", ["Raised", "Changed"])
def test_the_ledger_misses_an_event_that_is_left_out(kind):
    turn = turns_of("empires")[0]
    kept = tuple(event for event in turn.played.events if type(event).__name__ != kind)
    assert unexplained(replace(turn, played=replace(turn.played, events=kept)))


@pytest.mark.parametrize("recipe", list(CLUB.scenarios)[1:])
def test_each_recipe_passes_the_conformance_suite(recipe):
    trial = Trial("club", scenario=recipe)
    for check in CHECKS:
        check(trial)


def test_a_trial_names_the_rules_that_never_did_anything(club):
    idle = '[rules]\nFrost = { when = "turn ends", if = "turn > 9", do = "say Brr" }\n'
    (club.path / "ours.toml").write_text(
        text_of("first") + idle + 'Sun = { when = "start", do = "say Hot" }'
    )
    report = club.judge("scenario", "try", "club", club.path / "ours.toml", "--games", "3")
    assert re.search(r"(?s)3 campaigns.*6 turns.*Axis \d.*Never did anything: Frost\.", report)


def test_the_lessons_commands_and_files_work(club, monkeypatch):
    monkeypatch.chdir(club.path)
    commands, first, counters, armies = (text for _, _, text in examples("docs/club-rules.md"))
    for line in commands.splitlines():
        club.judge(*shlex.split(line)[1:])
    assert first.strip() == text_of("first").strip()
    war = Campaign(first.partition("[battle]")[0] + counters).play().play({"weather": 6})
    assert war.play(Axis="FORTIFY Tripoli").of("Tripoli", "dug_in")
    war = Campaign(first.replace("[attacks]\neach_turn = 1\n", "") + "\n" + armies)
    assert war.play(Axis="MOVE Panzers to Tobruk").sees("Allies") == ["Tobruk"]


def test_the_readmes_file_gives_its_mail(club):
    blocks = {kind: text for kind, _, text in examples("README.md")}
    start(club, blocks["toml"]).play(Axis="we go for Tobruk")
    assert blocks["mail"] in "".join(mail.text for mail in club.mails("Allies"))


def test_the_reference_has_every_key_that_a_file_can_have():
    page = (ROOT / "docs" / "club-reference.md").read_text() + manual("club")
    source = "".join(path.read_text() for path in (ROOT / "judge/games/club/file").glob("*.py"))
    asked = r'\.(?:text|line|number|whole|flag|choice|lines|names|section|entries)\(\s*"(\w+)"'
    keys = {*re.findall(asked, source), *re.findall(r'(?:formula|needed)\(\w+, "(\w+)"', source)}
    assert len(keys) > 80
    assert [key for key in keys if not re.search(rf"`[^`\n]*\b{key}\b", page)] == []

"""A game that is changed while its campaigns are running."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.club import GM
from tests.scaffolded import CODE, SECRET

OPTIONS = "    options: Options\n"
GAME = "class Game:\n"
NEW_RULES = (CODE, '"Border War", 1', '"Border War", 2')
NEW_VERB = [
    ("grammar.lark", '"march"', '"ride"'),
    (CODE, 'f"MARCH {self.place}"', 'f"RIDE {self.place}"'),
]


def record(club):
    return club.path / "state" / "archive" / club.name / "record.json"


def stored_state(club):
    with closing(sqlite3.connect(club.path / "state" / "judge.db")) as database:
        return json.loads(database.execute("SELECT data FROM snapshots").fetchall()[-1][0])


@pytest.fixture
def with_gold(border_war):
    border_war.edit(CODE, OPTIONS, OPTIONS + "    gold: int = 0\n")
    border_war.edit(CODE, "owners, scenario, options)", "owners, scenario, options, 7)")
    border_war.start().play(North="MARCH Mill")
    return border_war


def test_a_renamed_field_is_a_fault_and_is_never_dropped(with_gold, club):
    with_gold.edit(CODE, "gold: int", "silver: int")
    assert "unknown field `gold`" in club.judge("show", "war", code=1)
    assert "`state_upgrades`" in club.judge("doctor", code=1).partition("FAIL Campaign war")[2]
    assert stored_state(club)["state"]["gold"] == 7


def test_an_upgrade_step_carries_a_field_over(with_gold, club):
    with_gold.edit(CODE, "gold: int", "silver: int")
    step = 'lambda state, scenario: {"silver": state.pop("gold"), **state}'
    with_gold.edit(CODE, GAME, f"{GAME}    state_upgrades = [{step}]\n")
    club.play(North="MARCH Ford")
    assert (stored_state(club)["version"], stored_state(club)["state"]["silver"]) == (2, 7)
    assert "replayed 3" in club.judge("verify", "war")
    with_gold.edit(CODE, "state_upgrades", "forgotten")
    assert "newer version of the game border-war" in club.judge("show", "war", code=1)


@pytest.mark.parametrize("step", ['state["lead"]', "None"])
def test_an_upgrade_step_that_fails_is_named(with_gold, club, step):
    where = with_gold.edit(CODE, GAME, f"def step(state, scenario):\n    return {step}\n{GAME}")
    with_gold.edit(CODE, GAME, f"{GAME}    state_upgrades = [step]\n")
    assert f"in `state_upgrades`, at {where}" in club.judge("show", "war", code=1)


def test_a_field_that_keeps_its_stored_name_needs_no_step(with_gold, club):
    with_gold.edit(CODE, "from pathlib", "from msgspec import field\nfrom pathlib")
    with_gold.edit(CODE, "gold: int = 0", 'silver: int = field(default=0, name="gold")')
    club.play(North="MARCH Ford")
    assert stored_state(club)["state"]["gold"] == 7


def test_an_option_goes_by_its_stored_name(border_war, club):
    border_war.edit(CODE, "from pathlib", "from msgspec import field\nfrom pathlib")
    border_war.edit(CODE, "turns: int = 6", 'turns: int = field(default=6, name="last-turn")')
    assert "--option last-turn=6" in club.judge("games")
    border_war.start("last-turn=1").play()
    assert club.show()["outcome"] is not None


def test_a_stored_scenario_is_upgraded_for_play_and_for_the_record(border_war, club):
    border_war.start().play(North="MARCH Mill")
    source = border_war.package / CODE
    source.write_text(source.read_text().replace("roads", "lanes"))
    border_war.edit("scenario.toml", "[roads]", "[lanes]")
    assert 'unknown key "roads"' in club.judge("doctor", code=1)
    step = 'lambda text: text.replace("[roads]", "[lanes]")'
    border_war.edit(CODE, GAME, f"{GAME}    scenario_upgrades = [{step}]\n")
    club.play(North="MARCH Ford")
    assert "replayed 3" in club.judge("verify", record(club))
    club.start(name="new", game="border-war", seats=["North", "South"])
    assert json.loads(record(club).read_text())["scenario_version"] == 2


@pytest.mark.parametrize("is_over", [False, True])
def test_after_new_rules_a_record_replays_the_later_phases(border_war, club, is_over):
    border_war.start("turns=3" if is_over else "turns=6").play(North="MARCH Mill")
    border_war.edit(*NEW_RULES)
    club.judge("edit", "war", "owners ADD Ford = South")
    club.play(North="MARCH Ford")
    club.play()
    assert (club.show()["outcome"] is not None) == is_over
    for target in ("war", record(club)):
        verdict = club.judge("verify", target)
        assert ("T1 was played under version 1" in verdict, "replayed 2" in verdict) == (True, True)
    forged = json.loads(record(club).read_text())
    forged["phases"][2]["position"]["armies"]["North"] = "Mill"
    record(club).write_text(json.dumps(forged))
    assert "T2: a replay does not give" in club.judge("verify", record(club), code=1)


def test_a_game_with_hidden_dice_shows_no_state_until_its_end(border_war, club):
    border_war.add(SECRET)
    border_war.start("turns=3").play()
    border_war.edit(*NEW_RULES)
    club.play()
    assert not any(phase["snapshot"] for phase in json.loads(record(club).read_text())["phases"])
    assert "kept until the end" in club.judge("verify", record(club))
    club.play()
    assert "replayed 2" in club.judge("verify", record(club))


@pytest.fixture
def reworded(border_war, club):
    """Both sides have ordered, South in words that the game goes on reading."""

    def make(**players):
        club.start(name="war", game="border-war", seats=["North", "South"], **players)
        club.ask("North", "MARCH Mill")
        club.judge("submit", "war", "South", "-", input="READY")
        club.run()
        for edit in NEW_VERB:
            border_war.edit(*edit)

    return make


def test_an_order_that_no_longer_reads_is_asked_for_before_the_phase_is_played(reworded, club):
    reworded()
    assert "North (MARCH Mill)" in club.judge("doctor", code=1).partition("FAIL Campaign war")[2]
    sent = club.run(days=9)
    for reader in ("north@example.test", GM):
        assert sum("| MARCH Mill" in mail.text for mail in sent if mail.to == reader) == 1
    assert not any("Mill" in mail.text for mail in sent if mail.to == "south@example.test")
    assert club.deadline > club.now
    assert not any("| MARCH Mill" in mail.text for mail in club.run(hours=3))
    assert club.phase == "T1"
    assert "North (MARCH Mill)" in club.judge("doctor", code=1)

    club.ask("North", "RIDE Mill")
    assert "ok   Campaigns" in club.judge("doctor")
    club.run(hours=2)
    assert (club.phase, club.show()["position"]["armies"]["North"]) == ("T2", "Mill")


def test_a_gm_who_plays_is_not_shown_the_order_that_no_longer_reads(reworded, club):
    reworded(South=[GM])
    report = club.judge("doctor", code=1)
    assert ("from North" in report, "Mill" in report) == (True, False)
    told = [mail for mail in club.run(days=9) if mail.to == GM]
    assert any("no longer reads" in mail.subject for mail in told)
    assert not any("Mill" in mail.text for mail in told)


def test_the_gm_cannot_play_past_such_an_order_unawares(reworded, club):
    reworded()
    assert "orders from North no longer read" in club.judge("adjudicate", "war", code=1)
    assert club.phase == "T1"
    sent = club.play()
    assert club.phase == "T2"
    assert any("an order from North no longer read" in mail.text for mail in sent)


def test_an_order_that_was_cancelled_before_the_upgrade_is_not_asked_for(border_war, club):
    border_war.start().ask("North", "MARCH Mill")
    club.ask("North", "CANCEL ALL")
    for edit in NEW_VERB:
        border_war.edit(*edit)
    assert "ok   Campaigns" in club.judge("doctor")


def test_an_order_that_an_edit_took_away_is_not_put_down_to_an_upgrade(border_war, club):
    border_war.start().ask("North", "MARCH Mill")
    club.judge("edit", "war", "armies North Mill")
    subjects = [mail.subject for mail in club.run() if mail.to == "north@example.test"]
    assert [each for each in subjects if "order" in each] == [
        "[war] Some of your orders no longer fit"
    ]
    assert "ok   Campaigns" in club.judge("doctor")

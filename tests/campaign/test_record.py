"""The record: what it holds, what it keeps back, and how it is checked."""

import json
import mailbox
import re
import sqlite3
from contextlib import closing

import pytest

from judge.games import find_game
from judge.games.heptarchy import Heptarchy
from tests.club import GM, Mail

CLASH = {"Anglia": "A Oxford - Cotswold", "Cornubia": "A Bristol - Cotswold"}


@pytest.fixture
def played(club):
    """Spring has been played, with a battle by dice, and its loser has yet to retreat."""
    club.start("battles=dice", seed=None).play(**CLASH)
    club.folder = club.path / "state" / "archive" / "saxons"
    return club


def record(club):
    return json.loads((club.folder / "record.json").read_text())


def verify(club, *files, code=0):
    """As a player would, with no home."""
    return club.judge("--home", club.path / "nowhere", "verify", *files, code=code)


def test_record_json_has_the_fixed_form(played):
    found = record(played)
    assert (found["campaign"], found["game"], found["outcome"]) == ("saxons", "heptarchy", None)
    assert [phase["phase"] for phase in found["phases"]] == ["setup", "S651M"]
    spring = found["phases"][1]
    assert set(spring["rolls"][0]) == {"label", "sides", "value"}
    assert spring["commitment"] in played.mails("Wales")[0].text
    assert spring["seed"] in played.last("Wales").text


def test_the_mailbox_opens_and_holds_each_result_once(played):
    played.ask("Wales", "BROADCAST\nFrom Wales, greetings\nEND PRESS")
    played.play()
    with closing(mailbox.mbox(played.folder / "results.mbox")) as box:
        mails = [Mail(box.get_bytes(key)) for key in box.iterkeys()]
    titles = ["Set-up", "Spring 651", "Spring 651 retreats"]
    assert [mail.subject for mail in mails] == [f"[saxons] Result of {title}" for title in titles]
    assert "| From Wales, greetings" in mails[2].text


def test_the_record_holds_no_address_token_press_secret_order_or_open_seed(club):
    club.start(seed=None)
    club.play()
    club.ask("Wales", "PRESS TO Mercia: a private word\nBROADCAST: write to wales@example.test")
    club.ask(GM, "REPLACE Ireland WITH new@example.test")
    club.play(
        Scotland="BUILD F Edinburgh", **CLASH | {"Anglia": "A Oxford - Cotswold (retreat Somerset)"}
    )
    with closing(sqlite3.connect(club.path / "state" / "judge.db")) as database:
        seeds = database.execute(
            "SELECT seed, hidden_seed FROM phases, campaigns WHERE number = phase"
        ).fetchone()
    club.folder = club.path / "state" / "archive" / "saxons"

    def everything():
        return "".join(path.read_text() for path in club.folder.rglob("*") if path.is_file())

    assert "write to (removed)" in everything()
    for secret in (
        "example.test",
        "ref-",
        "private word",
        "BUILD F Edinburgh",
        "TO Somerset",
        *seeds,
    ):
        assert secret not in everything()
    assert "replayed 3 results" in verify(club, club.folder / "record.json")
    club.ask(GM, "FINISH")
    assert all(each in everything() for each in ("BUILD F Edinburgh", *seeds))


def test_a_run_writes_only_what_is_new_and_the_same_as_a_fresh_archive(played, tmp_path):
    first = played.folder / "phase-000.html"
    written = first.stat().st_ino
    played.play()
    played.play()
    assert first.stat().st_ino == written
    played.judge("archive", "saxons", "--out", tmp_path / "fresh")
    for path in (tmp_path / "fresh").glob("*.*"):
        assert path.read_bytes() == (played.folder / path.name).read_bytes(), path.name


@pytest.mark.parametrize("name", ["results.mbox", "record.json", ".progress.json"])
@pytest.mark.parametrize("damage", [None, lambda old: old[:-9], lambda old: old + b"\n"])
def test_a_damaged_archive_is_written_again(played, name, damage):
    path = played.folder / name
    path.write_bytes(damage(path.read_bytes())) if damage else path.unlink()
    played.play()
    for whole in ("results.mbox", "record.json"):
        assert "Checked 3 seeds" in verify(played, played.folder / whole)


def test_undoing_an_ending_covers_the_secrets_again(saxons):
    saxons.play()
    saxons.play(Scotland="BUILD F Edinburgh", **CLASH)
    phase = saxons.phase
    path = saxons.path / "state" / "archive" / "saxons" / "record.json"
    saxons.ask(GM, "FINISH")
    assert "BUILD F Edinburgh" in path.read_text()
    saxons.ask(GM, f"UNDO {phase}")
    assert "BUILD F Edinburgh" not in path.read_text()


def other(value):
    return value % 6 + 1


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (
            lambda p: p["rolls"][0].update(value=other(p["rolls"][0]["value"])),
            "/1/attacker is given as",
        ),
        (lambda p: p.update(seed="0" * 64), "the seed does not match"),
        (lambda p: p["rolls"].pop(), "recorded rolls"),
        (lambda p: p["position"]["units"]["Wales"].pop(), "recorded position"),
        (lambda p: p["events"][-1].update(how="agreed"), "recorded events"),
        (lambda p: p["inputs"]["orders"].update(Wales=["A Cardiff - Gwent"]), "recorded events"),
    ],
    ids=["roll", "seed", "missing roll", "position", "event", "order"],
)
def test_any_change_to_a_record_fails_and_is_named(played, tmp_path, change, complaint):
    changed = record(played)
    change(changed["phases"][1])
    (tmp_path / "record.json").write_text(json.dumps(changed))
    output = verify(played, tmp_path / "record.json", code=1)
    assert (output.startswith("Error: S651M: "), complaint in output) == (True, True), output


def test_a_record_with_only_the_fixed_keys_has_its_dice_checked(played, tmp_path):
    found = record(played)
    phases = [
        {key: p[key] for key in ("phase", "commitment", "seed", "rolls")} for p in found["phases"]
    ]
    bare = {"campaign": "saxons", "game": "heptarchy", "outcome": None, "phases": phases}
    (tmp_path / "record.json").write_text(json.dumps(bare))
    assert "replayed" not in verify(played, tmp_path / "record.json")


def test_saved_mails_are_checked_as_eml_or_as_text_and_a_change_fails(played, tmp_path):
    welcome, result = played.mails("Wales")
    opening, closing_mail = tmp_path / "opening.eml", tmp_path / "result.txt"
    opening.write_bytes(welcome.raw)
    closing_mail.write_text(result.text, "utf-16")
    assert "Checked 1 seed" in verify(played, closing_mail, opening)
    assert "Give the mail that opened" in verify(played, closing_mail, code=1)

    closing_mail.write_text(
        re.sub(r"(?<=1/defender d6 = )\d", lambda m: str(other(int(m[0]))), result.text)
    )
    assert "S651M: battle/s651-cotswold/1/defender is given" in verify(
        played, opening, closing_mail, code=1
    )
    closing_mail.write_text(re.sub(r"(?<=Seed of S651M:\n)\w+", "0" * 64, result.text))
    assert "S651M: the seed does not match" in verify(played, opening, closing_mail, code=1)


@pytest.mark.parametrize(
    ("table", "change", "complaint"),
    [
        ("phases", "seed = commitment WHERE number = 1", "the seed does not match"),
        ("results", "rolls = replace(rolls, '\"sides\":6', '\"sides\":600000')", "is given as"),
        ("results", "events = replace(events, 'diced', 'ruled')", "stored events"),
        (
            "snapshots",
            "data = replace(data, 'Cardiff', 'Gwent') WHERE number = 1",
            "stored position",
        ),
        ("campaigns", "snapshot = 0", "not the one that the history leads to"),
    ],
)
def test_history_cannot_be_changed_and_verify_notices_if_it_is_forced(
    played, table, change, complaint
):
    with closing(sqlite3.connect(played.path / "state" / "judge.db")) as database, database:
        if table != "campaigns":
            with pytest.raises(sqlite3.IntegrityError, match="append-only"):
                database.execute(f"UPDATE {table} SET {change}")
            database.execute(f"DROP TRIGGER no_update_of_{table}")
        database.execute(f"UPDATE {table} SET {change}")
    assert complaint in played.judge("verify", "saxons", code=1)


def test_a_phase_of_older_rules_has_its_dice_checked_but_is_not_replayed(played, monkeypatch):
    monkeypatch.setattr(Heptarchy, "rules_version", Heptarchy.rules_version + 1)
    for output in (played.judge("verify", "saxons"), verify(played, played.folder / "record.json")):
        assert "its dice were checked, but it was not replayed" in output
        assert "and replayed" not in output


def test_a_campaign_keeps_its_own_copy_of_its_scenario(club, tmp_path):
    scenario = tmp_path / "ours.toml"
    scenario.write_text(next(iter(Heptarchy.scenarios.values())).read_text().replace("651", "700"))
    club.judge(
        "new",
        "saxons",
        "--game=heptarchy",
        f"--scenario={scenario}",
        "--player=Wales=w@example.test",
        "--option=maps=no",
    )
    scenario.unlink()
    club.judge("start", "saxons")
    club.play()
    assert club.phase.endswith(("700M", "700B"))


def test_a_changed_die_in_a_handful_is_named(saxons, tmp_path):
    saxons.ask("Wales", "ROLL 4d6")
    saxons.play()
    changed = re.sub(
        r"(roll/1/1\.\.4 d6 = \d, )(\d)",
        lambda m: m[1] + str(other(int(m[2]))),
        saxons.last("Wales").text,
    )
    (tmp_path / "opening.eml").write_bytes(saxons.mails("Wales")[0].raw)
    (tmp_path / "result.txt").write_text(changed)
    assert "roll/1/2 is given as" in verify(saxons, *tmp_path.glob("*.*"), code=1)


def test_after_new_rules_the_record_replays_on_and_keeps_standing_orders_secret(
    saxons, monkeypatch
):
    saxons.play(Scotland="A Edinburgh - Southern Uplands", Wales="A Cardiff - Gwent")
    saxons.play(Wales="A Gwent - Gloucester\nRETREAT Gloucester TO Herefordshire")
    assert saxons.orders("Wales") == ["RETREAT Gloucester TO Herefordshire"]
    game = find_game("heptarchy")
    monkeypatch.setattr(type(game), "rules_version", game.rules_version + 1)
    saxons.play(Wales="BATTLE Gloucester WINNER Wales")
    path = saxons.path / "state" / "archive" / "saxons" / "record.json"
    restart = json.loads(path.read_text())["phases"][-1]["snapshot"]
    assert (restart["state"]["plans"], bool(restart["state"]["units"])) == ({}, True)
    verdict = saxons.judge("verify", path)
    assert ("starts again at F651B" in verdict, "replayed 1 result" in verdict) == (True, True)


def test_a_record_verifies_after_its_ending_has_been_undone(border_war, club):
    border_war.start("turns=1").play()
    club.judge("undo", "war", "T1")
    club.run()
    verdict = club.judge("verify", club.path / "state" / "archive" / "war" / "record.json")
    assert ("has been undone" in verdict, "replayed 2" in verdict) == (True, True)

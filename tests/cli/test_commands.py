"""The fixed commands, their output and their exit codes."""

import json
import re
import stat

import pytest
from click.testing import CliRunner

from judge.cli import homes, main
from judge.config import load_config
from judge.games import game_names
from tests.club import KINGDOMS

ORDER = "A Edinburgh - Tayside"


def judge(*args, code=0, **options):
    result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False, **options)
    assert result.exit_code == code, result.output
    return result


def test_init_off_a_terminal_writes_the_folder_default_and_never_overwrites(tmp_path):
    judge("init", env={"JUDGE_HOME": str(tmp_path / "home")})
    assert load_config(tmp_path / "home").imap is None
    assert judge("--home", tmp_path / "home", "run").output == ""
    assert "is a home already" in judge("--home", tmp_path / "home", "init", code=1).stderr


def test_init_on_a_terminal_knows_the_provider_and_keeps_the_password_private(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(homes, "_is_interactive", lambda: True)
    # The checks would log in to the real provider.
    monkeypatch.setattr(homes, "_examine", lambda: True)
    answers = "y\nnot an address\nclub@gmail.com\ngm@example.test\neurope/paris\nabcd efgh\n"
    output = judge("--home", tmp_path, "init", input=answers).output
    config = load_config(tmp_path)
    assert (config.imap.host, config.smtp.port, config.timezone) == (
        "imap.gmail.com",
        465,
        "Europe/Paris",
    )
    assert stat.S_IMODE((tmp_path / "state" / "password").stat().st_mode) == 0o600
    assert "abcd" not in output + (tmp_path / "judge.toml").read_text()
    assert all(part in output for part in ("App passwords", "*/10 * * * * ", "judge.timer"))


def test_init_on_a_terminal_runs_the_doctor_on_what_it_was_told(tmp_path, monkeypatch, rig):
    monkeypatch.setattr(homes, "_is_interactive", lambda: True)
    monkeypatch.setenv("SSL_CERT_FILE", rig.ca_file)
    servers = f"{rig.host}\n{rig.imaps_port}\n{rig.host}\n{rig.smtps_port}"
    answers = f"y\njudge@example.test\ngm@example.test\n\n{servers}\n{rig.password}\n"
    assert "ok   Round trip" in judge("--home", tmp_path, "init", input=answers).output


def test_a_command_with_no_home_says_how_to_make_one(tmp_path):
    assert "Run `judge init`" in judge("--home", tmp_path, "run", code=1).stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("new ../x --game heptarchy", 1, "cannot name a campaign"),
        ("new Saxons --game heptarchy", 1, "already a campaign called saxons"),
        ("new x --game heptarky", 1, 'Did you mean "heptarchy"?'),
        ("new x --game heptarchy --player Wessex=a@example.test", 1, 'no seat called "Wessex"'),
        ("new x --game heptarchy --player Wales=nobody", 1, "The address of Wales"),
        ("new x --game heptarchy --player Wales=judge@example.test", 1, "judge's own address"),
        ("new x --game heptarchy --player Wales", 2, "SEAT=ADDRESS"),
        ("new x --game heptarchy --option last-year=5", 1, "play starts in 651"),
        ("new x --game heptarchy --option colour=red", 1, 'no option "colour"'),
        ("new x --game heptarchy --scenario nowhere", 1, "neither a file nor a scenario"),
        ("new x --game kingmaker --seats 13", 1, "4 to 12 seats"),
        ("new x --game alto-peru --option battle_deadline=3d", 1, "has no effect"),
        ("new x", 2, "--game"),
        ("show saxon", 1, 'Did you mean "saxons"?'),
        ("orders saxons --seat Wals", 1, 'Did you mean "Wales"?'),
        ("submit saxons Wales missing.txt", 2, "missing.txt"),
        ("run --now tomorrow", 2, "not a time like"),
        ("extend saxons", 1, 'something like "3 days"'),
        ("verify missing.json", 1, "There is no file"),
    ],
)
def test_an_error_names_its_cause_and_changes_nothing(club, arguments, code, message):
    club.judge(
        "new", "saxons", "--game=heptarchy", *(f"--player={k}={k}@example.test" for k in KINGDOMS)
    )
    output = club.judge(*arguments.split(), code=code)
    assert message in output
    assert code == 2 or len(output.splitlines()) <= 2
    assert len(club.judge("list").splitlines()) == 1


def test_submit_files_what_it_can_and_check_files_nothing(saxons, tmp_path):
    (tmp_path / "orders.txt").write_text(f"{ORDER}\nF Glasgow - London\n")
    checked = saxons.judge("check", "saxons", "scotland", tmp_path / "orders.txt", code=1)
    assert ("only a check" in checked, saxons.orders(), saxons.run()) == (True, [], [])
    receipt = saxons.judge("submit", "saxons", "scotland", tmp_path / "orders.txt", code=1)
    assert "Glasgow does not border London" in receipt
    assert "Deadline: Monday 13 January 2087" in receipt
    assert saxons.judge("orders", "saxons", "--seat", "Scotland") == f"{ORDER}\n"
    assert [mail.to for mail in saxons.run()] == ["scotland@example.test"]


def test_show_gives_the_fixed_json_and_no_orders(saxons):
    saxons.ask("Scotland", ORDER)
    shown = saxons.show()
    assert shown | {"position": list(shown["position"])} == {
        "campaign": "saxons",
        "game": "heptarchy",
        "phase": "S651M",
        "deadline": "2087-01-13T12:01:00+00:00",
        "waiting_for": [kingdom for kingdom in KINGDOMS if kingdom != "Scotland"],
        "position": ["phase", "units", "centres", "dislodged"],
        "outcome": None,
    }
    text = saxons.judge("show", "saxons")
    assert ("SPRING 651 (S651M)" in text, "Tayside" in text) == (True, False)


def test_adjudicate_fetches_first_and_leaves_its_mail_for_the_next_run(saxons):
    saxons.write("Scotland", ORDER)
    sent = len(saxons.mails())
    assert "Fall 651 is open" in saxons.judge("adjudicate", "saxons")
    assert ("A Tayside" in saxons.units("Scotland"), len(saxons.mails())) == (True, sent)
    assert len(saxons.run()) == 9


def test_games_lists_every_game_with_its_seats_scenarios_and_options():
    output = judge("games").output
    assert re.findall(r"(?m)^([a-z-]+): ", output) == game_names()
    for part in (
        "Scotland and Wales",
        "heptarchy-iv",
        "--option rotate=no",
        "--option grace=1 day",
    ):
        assert part in output


def test_the_demo_plays_to_an_end_and_the_same_seed_gives_the_same_campaign(tmp_path):
    records = []
    for name in ("one", "two"):
        output = judge("demo", "alto-peru", "--seed", "s", "--out", tmp_path / name).output
        page = tmp_path / name / "state" / "archive" / "demo" / "index.html"
        assert f"is {page}\n" in output
        assert output.endswith(f"open {tmp_path / name / 'mail' / 'index.html'}\n")
        record = json.loads(page.with_name("record.json").read_text())
        records.append([phase | {"at": None} for phase in record["phases"]])
        assert record["outcome"]["winners"]
    assert records[0] == records[1]
    assert "is a home already" in judge("demo", "--out", tmp_path / "one", code=1).stderr


LANDING = {
    "id": "landing",
    "dice": [4, 2],
    "position": {"phase": "S651M", "units": {"Scotland": ["A Stranraer", "F North Channel"]}},
    "steps": [
        {
            "phase": "S651M",
            "orders": {"Scotland": ["F North Channel C A Stranraer - Belfast", "A York H"]},
            "expect": {"units": {"Scotland": ["A Belfast", "F North Channel"]}},
        },
        {"phase": "S651R"},
    ],
}


def test_the_sandbox_prints_a_line_of_json_for_each_case_with_an_entry_for_each_step():
    lines = judge(
        "sandbox", "heptarchy", "-", "--json", input=f"{json.dumps(LANDING)}\n" * 2
    ).output
    first, _ = map(json.loads, lines.splitlines())
    played, skipped = first["steps"]
    assert (first["id"], played["position"]["phase"]) == ("landing", "F651M")
    assert [problem["line"] for problem in played["problems"]] == ["A York H"]
    assert skipped == {"position": played["position"], "problems": []}


def test_the_sandbox_explains_in_words_and_reads_a_case_spread_over_lines():
    output = judge("sandbox", "heptarchy", "-", input=json.dumps(LANDING, indent=2)).output
    assert all(part in output for part in ("the army lands", "Refused from Scotland", "is skipped"))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '["A Belfast"',
            '["A Dublin"',
            'line 1 (landing), S651M: units: expected {"Scotland":["A Dublin"',
        ),
        (
            '["A Stranraer"',
            '["A Atlantis"',
            'line 1 (landing): there is no space called "Atlantis"',
        ),
        ('"orders"', '"order"', "line 1: Object contains unknown field `order`"),
        ("}]}", "}]", "line 1: this case is not complete JSON"),
    ],
)
def test_a_wrong_expectation_or_a_faulty_case_fails_and_is_named(old, new, message):
    case = json.dumps(LANDING).replace(old, new)
    assert message in judge("sandbox", "heptarchy", "-", input=case, code=1).stderr

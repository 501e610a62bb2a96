"""What the record keeps back for a game that has secrets, whether or not it says so."""

import pytest

from tests.scaffolded import CODE

VIEW = "return api.replace(state, seat=seat)"
NAME = "    state_type, options_type"
MARK = "the treasure is at the mill"
PRIVATE_VIEWS = [
    (VIEW, "return api.replace(state, seat=seat, plan=state.plan if seat == 'North' else '')"),
    ("    seat: str | None = None", "    plan: str = ''\n    seat: str | None = None"),
    ("turn=state.turn + 1)", "turn=state.turn + 1, plan='ambush')"),
]
UNSEEN_STATE = [(VIEW, "return api.replace(state, seat=seat, plan='')"), *PRIVATE_VIEWS[1:]]
PRIVATE_EVENTS = [("armies[seat], march.place))", "armies[seat], march.place, audience=(seat,)))")]


def declaring(*secrets):
    return [(NAME, f"    secret_until_the_end = {secrets}\n{NAME}")]


@pytest.mark.parametrize(
    ("edits", "orders", "scenario", "replayed"),
    [
        ([], True, True, 2),
        (PRIVATE_VIEWS, False, False, 0),
        (UNSEEN_STATE, False, False, 0),
        (PRIVATE_EVENTS, False, False, 0),
        (PRIVATE_VIEWS + declaring(), True, True, 2),
        (PRIVATE_VIEWS + declaring("orders"), False, True, 1),
        (declaring("scenario"), True, False, 0),
    ],
    ids=["open", "views", "state", "events", "declared open", "orders", "scenario"],
)
def test_secrets_stay_out_of_the_record_until_the_end(
    border_war, club, edits, orders, scenario, replayed
):
    for old, new in edits:
        border_war.edit(CODE, old, new)
    border_war.edit("scenario.toml", "[roads]", f"# {MARK}\n[roads]")
    border_war.start().play(North="MARCH Mill")
    folder = club.path / "state" / "archive" / "war"

    def published():
        text = "".join(path.read_text() for path in folder.iterdir() if path.is_file())
        return "MARCH Mill" in text, MARK in text

    verdict = club.judge("verify", folder / "record.json")
    assert published() == (orders, scenario)
    assert ("Checked 2 seeds" in verdict, "until the end" in verdict) == (True, replayed < 2)
    assert f"replayed {replayed}" in verdict if replayed else "and replayed" not in verdict
    assert "replayed 2" in club.judge("verify", "war")
    club.judge("finish", "war")
    club.run()
    assert published() == (True, True)
    assert "replayed 2" in club.judge("verify", folder / "record.json")


@pytest.mark.parametrize("value", ['"orders"', '("order",)', "True"])
def test_a_declaration_that_is_not_understood_is_a_fault(border_war, club, value):
    border_war.edit(CODE, NAME, f"    secret_until_the_end = {value}\n{NAME}")
    assert "secret_until_the_end" in club.judge("new", "war", "--game=border-war", code=1)

"""A computer whose clock is wrong for a while, and a GM who brings a deadline forward."""

from datetime import timedelta

import pytest

from tests.club import GM, KINGDOMS, address

ORDER = "A Edinburgh - Tayside"
DAY, WEEK, YEAR = (timedelta(days=days) for days in (1, 7, 365))
EVERYBODY = {GM, *map(address, KINGDOMS)}


def told(mails, words):
    return {mail.to for mail in mails if words in mail.text}


def test_one_run_a_year_ahead_plays_nothing_and_tells_the_gm(saxons):
    saxons.ask("Scotland", ORDER)
    deadline, now = saxons.deadline, saxons.now
    assert told(saxons.run(days=365), "clock") == {GM}
    assert "FAIL Clock" in saxons.judge("doctor", code=1)
    saxons.now = now
    assert [mail.to for mail in saxons.run()] == [GM]
    assert (saxons.phase, saxons.deadline, saxons.run()) == ("S651M", deadline, [])
    saxons.judge("doctor")
    saxons.run(days=9)
    assert saxons.phase == "F651M"


def test_a_computer_that_was_really_off_goes_on_by_itself(saxons):
    saxons.ask("Scotland", ORDER)
    saxons.run(days=14)
    saxons.ask("Scotland", "A Tayside STAND")
    saxons.run(days=365)
    assert saxons.phase == "F651M"
    saxons.run(hours=1)
    assert (saxons.phase, saxons.deadline) == ("S652M", saxons.now + WEEK)


@pytest.mark.parametrize("how", ["a month", "a year", "--now", "at the terminal"])
def test_a_deadline_that_was_set_under_a_fast_clock_is_put_right(saxons, how):
    saxons.ask("Scotland", ORDER)
    now = saxons.now
    if how == "--now":
        saxons.judge("run", "--now", (now + YEAR).isoformat())
    elif how == "at the terminal":
        saxons.now += YEAR
        saxons.judge("adjudicate", "saxons")
    else:
        saxons.run(days=30 if how == "a month" else 365)
        saxons.run(hours=1)
    saxons.now = now + timedelta(hours=2)
    saxons.post(b"A Tayside STAND", name="saxons/Scotland.txt")
    sent = saxons.run()
    assert (saxons.phase, saxons.deadline) == ("F651M", saxons.now + WEEK)
    assert told(sent, "clock was wrong") == EVERYBODY
    assert told(sent, "UNDO S651M") == {GM}
    assert (saxons.orders(), saxons.run()) == (["A Tayside STAND"], [])
    assert len(saxons.run(days=6)) == len(KINGDOMS)
    saxons.run(days=2)
    assert saxons.phase == "S652M"


def test_orders_that_were_taken_under_a_fast_clock_can_still_be_changed(saxons):
    now = saxons.now
    saxons.run(days=3)
    saxons.judge("submit", "saxons", "Scotland", "-", input=ORDER)
    saxons.run()
    saxons.now = now
    saxons.run()
    assert saxons.orders() == [ORDER]
    saxons.ask("Scotland", "A Edinburgh STAND")
    assert saxons.orders() == ["A Edinburgh STAND"]


def test_a_phase_that_stalled_under_a_fast_clock_gets_a_deadline_again(saxons):
    now = saxons.now
    saxons.run(days=30)
    saxons.now = now
    saxons.run()
    assert saxons.deadline == saxons.now + WEEK


def test_a_slow_clock_stops_the_judge_and_moves_no_deadline(saxons):
    deadline, now = saxons.deadline, saxons.now
    saxons.write("Scotland", ORDER)
    (warning,) = saxons.run(code=1, days=-3650)
    assert (warning.to, "judge clock" in warning.text, saxons.run(code=1)) == (GM, True, [])
    saxons.now = now
    saxons.run()
    assert (saxons.phase, saxons.deadline, saxons.orders()) == ("S651M", deadline, [ORDER])


def test_the_gm_can_say_that_the_earlier_time_is_the_right_one(saxons):
    saxons.run(code=1, days=-365)
    saxons.judge("clock")
    assert told(saxons.run(), "clock was wrong") == EVERYBODY
    assert saxons.deadline == saxons.now + WEEK - timedelta(minutes=1)


def test_a_trial_of_next_week_with_now_is_left_as_it_is(saxons):
    saxons.ask("Scotland", ORDER)
    saxons.judge("run", "--now", (saxons.now + 9 * DAY).isoformat())
    deadline = saxons.deadline
    assert (saxons.run(), saxons.run(), saxons.deadline) == ([], [], deadline)


@pytest.mark.parametrize("how", ["3 days", "BY 72 hours", "TO 10 January", "to Friday 12:01"])
def test_the_gm_brings_a_deadline_forward(saxons, how):
    deadline = saxons.deadline - 3 * DAY
    saxons.write(GM, f"SHORTEN {how}")
    sent = saxons.run()
    assert (saxons.deadline, told(sent, "Friday 10 January 2087, 12:01")) == (deadline, EVERYBODY)
    assert b"deadline.ics" in saxons.last("Wales").raw
    saxons.ask("Scotland", ORDER)
    saxons.run(days=5)
    assert saxons.phase == "F651M"
    assert "The GM brought the deadline" in saxons.last("Wales").text


def test_a_shorter_deadline_leaves_fair_warning_and_spares_a_holiday(saxons):
    deadline = saxons.deadline
    assert "Wednesday 8 January" in saxons.judge("shorten", "saxons", "TO", "tomorrow", code=1)
    assert "EXTEND" in saxons.judge("shorten", "saxons", "TO", "20 January", code=1)
    assert "SHORTEN" in saxons.judge("extend", "saxons", "TO", "10 January", code=1)
    saxons.ask("Wales", "AWAY 7 January TO 10 January")
    assert "Sunday 12 January" in saxons.judge("shorten", "saxons", "3 days", code=1)
    assert saxons.deadline == deadline


def test_the_warning_counts_from_when_its_mail_leaves(saxons):
    saxons.ask("Scotland", ORDER)
    saxons.judge("shorten", "saxons", "4 days")
    sent = saxons.run(days=4, hours=12)
    at_a_civil_hour = (saxons.now + 2 * DAY).replace(hour=21, minute=0)
    assert (saxons.phase, saxons.deadline) == ("S651M", at_a_civil_hour)
    assert told(sent, "Monday 13 January") == EVERYBODY

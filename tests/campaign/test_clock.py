"""Deadlines, reminders, grace, early play, holidays and outages."""

from datetime import UTC, date, datetime, timedelta

import pytest
from icalendar import Calendar

from judge.campaign.core.dates import parse_date
from judge.campaign.core.schedules import parse_hour, parse_schedule
from judge.errors import Refusal
from tests.club import GM, KINGDOMS, address

ORDER = "A Edinburgh - Tayside"
WEEK = timedelta(days=7)


def at(club, moment):
    club.now = moment
    return club.run(seconds=0)


def test_the_default_deadline_is_a_week_from_when_the_welcome_leaves(club):
    club.judge(
        "new", "saxons", "--game=heptarchy", *(f"--player={k}={address(k)}" for k in KINGDOMS)
    )
    club.run(days=3)
    assert club.deadline == club.now + WEEK
    assert "Deadline: Thursday 16 January 2087, 12:00 GMT" in club.last("Wales").text


def calendar_event(mail):
    (attachment,) = (p for p in mail.message.walk() if p.get_filename() == "deadline.ics")
    (event,) = Calendar.from_ical(attachment.get_payload(decode=True)).walk("VEVENT")
    return event


def test_mail_that_sets_a_deadline_carries_it_for_the_calendar(saxons):
    event = calendar_event(saxons.last("Wales"))
    assert (event.start, event["summary"]) == (saxons.deadline, "saxons: deadline for Spring 651")
    saxons.ask(GM, "EXTEND 3 days")
    moved = calendar_event(saxons.last("Wales"))
    assert (moved.start, moved["uid"]) == (saxons.deadline, event["uid"])
    assert moved["sequence"] > event["sequence"]


def test_one_reminder_goes_a_day_ahead_to_those_who_owe_something(saxons):
    saxons.write("Scotland", ORDER)
    saxons.all_say("READY", but=["Scotland", "Wales"])
    assert at(saxons, saxons.deadline - timedelta(hours=25)) == []
    scotland, wales = saxons.run(hours=1)
    assert "may not be complete" in scotland.text
    assert "have not come yet" in wales.text
    assert saxons.run(hours=12) == []


def test_a_phase_is_played_at_its_deadline_if_everybody_has_sent_something(saxons):
    saxons.write("Scotland", ORDER)
    saxons.all_say("READY", but=["Scotland"])
    at(saxons, saxons.deadline - timedelta(seconds=1))
    assert saxons.phase == "S651M"
    saxons.run(seconds=1)
    assert (saxons.phase, saxons.deadline) == ("F651M", saxons.now + WEEK)


def test_a_silent_seat_has_a_day_of_grace(saxons):
    saxons.all_say("READY", but=["Scotland"])
    digest = at(saxons, saxons.deadline + timedelta(hours=23))[-1]
    assert (digest.to, "nothing from Scotland" in digest.text, saxons.phase) == (GM, True, "S651M")
    saxons.run(hours=1)
    assert saxons.phase == "F651M"
    assert "No orders came from Scotland." in saxons.last("Wales").text


def test_orders_sent_in_the_grace_count_and_end_it(saxons):
    saxons.all_say("READY", but=["Scotland"])
    at(saxons, saxons.deadline + timedelta(hours=2))
    saxons.ask("Scotland", ORDER)
    saxons.run(hours=1)
    assert "A Tayside" in saxons.units("Scotland")


def test_what_counts_is_when_the_server_got_a_letter_and_not_when_the_judge_did(club):
    club.start("grace=none")
    deadline, club.now = club.deadline, club.deadline + timedelta(days=2)
    club.write("Scotland", ORDER, arrived=deadline, written=deadline)
    club.write(
        "Wales", "A Cardiff - Gwent", arrived=deadline + timedelta(seconds=1), written=deadline
    )
    club.run()
    assert "A Tayside" in club.units("Scotland")
    assert ("A Cardiff" in club.units("Wales"), club.orders("Wales")) == (True, [])
    assert "seems to be for Spring 651" in club.last("Wales").text


def test_a_phase_is_played_early_once_all_have_ordered_and_an_hour_has_passed(saxons):
    saxons.write("Scotland", f"{ORDER}\nF Glasgow H\nF Aberdeen H")
    saxons.all_say("READY", but=["Scotland"])
    saxons.run(minutes=59)
    assert saxons.phase == "S651M"
    saxons.run(minutes=1)
    assert saxons.phase == "F651M"


@pytest.mark.parametrize("more", ["WAIT", "F Glasgow - Leicester", "CANCEL Glasgow"])
def test_wait_a_refused_line_or_a_gap_stops_early_play_until_ready(saxons, more):
    saxons.write("Scotland", f"{ORDER}\nF Glasgow H\nF Aberdeen H\n{more}")
    saxons.all_say("READY", but=["Scotland"])
    saxons.run(days=3)
    assert saxons.phase == "S651M"
    saxons.ask("Scotland", "READY")
    saxons.run(hours=1)
    assert saxons.phase == "F651M"


def test_after_an_outage_one_phase_is_played_and_the_next_gets_its_full_time(saxons):
    saxons.ask("Scotland", ORDER)
    saxons.run(days=90)
    saxons.run()
    assert saxons.phase == "F651M"
    assert saxons.deadline - saxons.now > WEEK - timedelta(hours=2)


def test_if_every_seat_is_silent_the_campaign_waits_and_the_gm_is_told(saxons):
    sent = saxons.run(days=30)
    assert (saxons.phase, saxons.show()["deadline"]) == ("S651M", None)
    assert any("Nobody has sent orders for Spring 651" in m.text for m in sent if m.to == GM)
    saxons.ask("Scotland", ORDER)
    assert saxons.deadline == saxons.now + timedelta(days=2)
    saxons.run(days=3)
    assert saxons.phase == "F651M"


def test_with_no_deadlines_only_the_players_move_the_campaign_on(club):
    club.start("deadline=none")
    club.all_say("READY", but=["Wales"])
    club.ask("Mercia", "WAIT")
    assert [mail.to for mail in club.run(days=7)] == [address("Wales"), address("Mercia")]
    (digest,) = club.run(days=400)
    assert ("four weeks for Wales and Mercia" in digest.text, club.phase) == (True, "S651M")
    club.ask("Mercia", "READY")
    club.ask("Wales", "READY")
    club.run(hours=1)
    assert (club.phase, club.show()["deadline"]) == ("F651M", None)


def test_battles_get_longer_and_minor_phases_shorter(saxons):
    saxons.play(Anglia="A Oxford - Cotswold", Cornubia="A Bristol - Cotswold")
    assert saxons.deadline == saxons.now + 2 * WEEK
    saxons.play()
    assert (saxons.phase, saxons.deadline) == ("S651R", saxons.now + timedelta(days=2))


def test_a_campaign_keeps_its_own_time_zone_and_club_night(club):
    club.start("deadline=Fridays 9pm", "timezone=america/new york")
    assert club.show()["deadline"] == "2087-01-10T21:00:00-05:00"
    assert "Friday 10 January 2087, 21:00 EST" in club.last("Wales").text


@pytest.mark.parametrize(
    ("schedule", "start", "deadline"),
    [
        ("7 days", "2027-03-25T21:00Z", "2027-04-01T20:00Z"),
        ("1 week", "2027-10-28T20:00Z", "2027-11-04T21:00Z"),
        ("36 hours", "2027-03-27T12:00Z", "2027-03-29T00:00Z"),
        ("Thursdays 21:00", "2027-03-25T21:05Z", "2027-04-01T20:00Z"),
        ("every thu at 9.30pm", "2027-03-24T12:00Z", "2027-04-01T20:30Z"),
        ("Mon, Thu 21:00", "2027-01-04T21:05Z", "2027-01-07T21:00Z"),
    ],
)
def test_deadlines_keep_the_time_on_the_clock_and_leave_fair_notice(schedule, start, deadline):
    found = parse_schedule(schedule, "deadline").after(
        datetime.fromisoformat(start), "Europe/London"
    )
    assert found.astimezone(UTC) == datetime.fromisoformat(deadline)


@pytest.mark.parametrize("text", ["7", "Thursdays", "0 days", "soon", "Thursdays 25:00", "2 moons"])
def test_a_schedule_that_is_not_one_is_refused_with_examples(text):
    with pytest.raises(Refusal, match="Thursdays 21:00"):
        parse_schedule(text, "deadline")


@pytest.mark.parametrize(
    "text",
    [
        "17 August",
        "Aug 17th",
        "2027-08-17",
        "17/8",
        "8/17/27",
        "Tuesday the 17th of August",
        "Tuesday",
    ],
)
def test_a_date_is_read_as_people_write_it(text):
    assert parse_date(text, date(2027, 8, 12)) == date(2027, 8, 17)


def test_next_friday_is_queried_with_both_its_dates():
    with pytest.raises(Refusal, match="could be 8 January or 15 January"):
        parse_date("next Friday", date(2027, 1, 4))


def test_a_date_that_could_be_two_is_queried():
    with pytest.raises(Refusal, match="could be 8 March or 3 August"):
        parse_date("3/8", date(2027, 1, 1))


@pytest.mark.parametrize("dates", ["10 January TO 24 January", "until 24 Jan", "10-24 January"])
def test_a_holiday_moves_the_deadline_to_two_days_after_it(saxons, dates):
    saxons.ask("Wales", f"AWAY {dates}")
    assert saxons.show()["deadline"] == "2087-01-26T12:01:00+00:00"
    assert "to 24 January 2087. The deadline is now Sunday 26" in saxons.last("Mercia").text


def test_a_holiday_moves_a_later_deadline_unless_the_player_is_back(saxons):
    saxons.ask("Wales", "AWAY 15 January TO 24 January")
    saxons.ask("Mercia", "AWAY 25 January TO 10 February")
    assert saxons.deadline.day == 13
    saxons.ask("Mercia", "BACK")
    saxons.run(days=3)
    saxons.play()
    assert saxons.deadline.date() == date(2087, 1, 26)


def test_a_holiday_of_over_four_weeks_is_for_the_gm_to_allow(saxons):
    assert "ask the GM to pause" in saxons.ask("Wales", "AWAY UNTIL 1 June").text
    assert saxons.deadline.day == 13


def test_a_pretended_time_works_with_letters_that_bear_the_real_one(saxons):
    for week, order in ((2, ORDER), (4, "A Tayside - Edinburgh")):
        saxons.post(order.encode(), name="saxons/Scotland.txt")
        saxons.judge("run", "--now", (saxons.now + week * WEEK).isoformat())
    assert (saxons.phase, "A Edinburgh" in saxons.units("Scotland")) == ("S652M", True)


def test_a_refused_order_takes_back_an_earlier_ready(saxons):
    saxons.all_say("READY")
    assert "reply READY" in saxons.ask("Scotland", "A Edinburgh - London\nF Glasgow H").text
    saxons.run(days=1)
    assert saxons.phase == "S651M"


def test_holidays_cannot_be_chained_to_keep_a_phase_open(saxons):
    for dates in ("10 January TO 5 February", "6 February TO 4 March"):
        saxons.ask("Wales", f"AWAY {dates}")
    assert "over 60 days" in saxons.ask("Wales", "AWAY 5 March TO 30 March").text


def test_one_run_with_the_clock_far_ahead_does_not_freeze_the_campaign(saxons):
    saxons.judge("adjudicate", "saxons")
    saxons.judge("run", "--now", "2090-01-01")
    saxons.all_say("READY")
    saxons.run(hours=2)
    assert saxons.phase == "S652M"


@pytest.mark.parametrize(
    ("text", "hour", "start", "end"),
    [
        ("1 month", "civil", "2087-01-31T12:00", "2087-02-28T12:00"),
        ("a fortnight", "civil", "2087-01-06T12:00", "2087-01-20T12:00"),
        ("7 days", "civil", "2087-01-06T02:48", "2087-01-13T21:00"),
        ("7 days", "civil", "2087-01-06T23:10", "2087-01-14T21:00"),
        ("7 days", "any", "2087-01-06T02:48", "2087-01-13T02:48"),
        ("7 days", "8pm", "2087-01-06T20:10", "2087-01-13T20:00"),
        ("36 hours", "civil", "2087-01-06T14:48", "2087-01-08T02:48"),
        ("first Thursday 21:00", "civil", "2087-01-06T12:00", "2087-02-06T21:00"),
        ("last Friday of the month at 8pm", "civil", "2087-01-06T12:00", "2087-01-31T20:00"),
        ("2nd and 4th Tuesdays 19:30", "civil", "2087-01-10T12:00", "2087-01-28T19:30"),
    ],
)
def test_months_club_nights_of_the_month_and_civil_hours(text, hour, start, end):
    schedule = parse_schedule(text, "deadline", parse_hour(hour))
    start, end = (datetime.fromisoformat(f"{each}Z") for each in (start, end))
    assert schedule.after(start, "Europe/London") == end


def test_a_campaign_that_starts_in_the_small_hours_has_its_deadline_in_the_evening(club):
    club.now += timedelta(hours=14, minutes=47)
    assert club.start().deadline.isoformat() == "2087-01-14T21:00:00+00:00"


def test_after_a_holiday_the_deadline_is_still_on_a_club_night(club):
    club.start("deadline=Thursdays 21:00").ask("Wales", "AWAY UNTIL 17 January")
    assert club.deadline.isoformat() == "2087-01-23T21:00:00+00:00"

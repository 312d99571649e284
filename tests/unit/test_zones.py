import random
from datetime import UTC, datetime
from itertools import pairwise

from napoleon_tg.zones import NOTICE_SECONDS, SHORTEST_DAY_SECONDS, Calendar, date_of, local

HOUR = 3600
ZONES = ["UTC", "Europe/Rome", "America/New_York", "Pacific/Kiritimati", "Pacific/Pago_Pago", "America/Havana"]


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def date_at(calendar, text):
    return str(date_of(calendar.day_at(at(text))))


def test_without_a_zone_a_day_ends_at_midnight_utc():
    assert date_at(Calendar(), "2027-03-04 23:59:59") == "2027-03-04"
    assert date_at(Calendar(), "2027-03-05 00:00") == "2027-03-05"
    assert Calendar().day_at(0) == 0


def test_a_zone_that_is_chosen_at_noon_ends_that_day_at_its_own_midnight():
    rome = Calendar().moved_to("Europe/Rome", at("2027-03-04 12:00"))
    assert date_at(rome, "2027-03-04 22:59") == "2027-03-04"
    assert date_at(rome, "2027-03-04 23:00") == "2027-03-05"


def test_a_zone_that_is_chosen_late_leaves_that_day_its_last_hour():
    rome = Calendar().moved_to("Europe/Rome", at("2027-03-04 22:50"))
    assert date_at(rome, "2027-03-04 23:59") == "2027-03-04"
    assert date_at(rome, "2027-03-05 22:59") == "2027-03-05"
    assert date_at(rome, "2027-03-05 23:00") == "2027-03-06"


def test_the_day_on_which_summer_time_begins_has_23_hours():
    rome = Calendar("Europe/Rome")
    day = rome.day_at(at("2027-03-28 12:00"))
    assert rome.end_of(day) - rome.end_of(day - 1) == 23 * HOUR


def test_no_changes_of_zone_repeat_or_skip_a_day_or_leave_too_little_of_one():
    rng = random.Random(21)
    for _ in range(150):
        calendar, now = Calendar(), at("2027-01-01") + rng.uniform(0, 365 * 24 * HOUR)
        days = []
        for _ in range(120):
            today = calendar.day_at(now)
            days.append(today)
            ends = calendar.end_of(today)
            assert (calendar.day_at(ends - 1), calendar.day_at(ends)) == (today, today + 1)
            assert calendar.end_of(today + 1) - ends >= SHORTEST_DAY_SECONDS
            if rng.random() < 0.1:
                calendar = calendar.moved_to(rng.choice(ZONES), now)
                assert calendar.day_at(now) == today
                assert calendar.end_of(today) >= min(ends, now + NOTICE_SECONDS)
            now += rng.uniform(0, 2 * HOUR)
        assert {later - earlier for earlier, later in pairwise(days)} <= {0, 1}
        now += 5 * 24 * HOUR
        assert date_of(calendar.day_at(now)) == local(now, calendar.zone).date()

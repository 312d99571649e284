from zoneinfo import ZoneInfo

import pytest

from napoleon_tg.screens import words
from napoleon_tg.screens.common.places import USUAL, all_zones, city, find

WINTER = 1_799_000_000


@pytest.mark.parametrize(
    ("zone", "spellings"),
    {
        "Europe/Rome": ["Rome", "Roma", " ROMA! ", "Europe/Rome", "europe rome", "Milano", "Italia", "italy", "CET"],
        "America/New_York": ["new york", "New_York", "newyork", "US/Eastern"],
        "America/Sao_Paulo": ["São Paulo", "sao paulo", "San Paolo"],
        "Asia/Kolkata": ["Kolkata", "Asia/Calcutta", "India"],
        "Europe/Berlin": ["Germany", "Berlino"],
        "UTC": ["utc", "GMT"],
    }.items(),
)
def test_a_place_is_found_however_it_is_written(zone, spellings):
    assert {typed: find(typed, WINTER) for typed in spellings} == dict.fromkeys(spellings, ((zone,), True))


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Rom", "Europe/Rome"),
        ("Nwe York", "America/New_York"),
        ("Rome, Italy", "Europe/Rome"),
        ("Europe/Milan", "Europe/Rome"),
        ("USA", "America/New_York"),
        ("Spagna", "Europe/Madrid"),
        ("UTC+1", "Europe/Rome"),
        ("gmt −5", "America/New_York"),
        ("+5:30", "Asia/Kolkata"),
    ],
)
def test_an_unclear_place_gets_the_nearest_choices(typed, first):
    found = find(typed, WINTER)
    assert (found.zones[0], found.is_sure) == (first, False)


@pytest.mark.parametrize("typed", ["", "🌍", "xyzzy", "+99", "../../etc/passwd"])
def test_what_is_near_no_place_gets_the_usual_choices(typed):
    assert find(typed, WINTER) == (USUAL, False)


def test_every_zone_has_its_clock_and_is_found_by_the_name_that_we_show():
    for zone in all_zones():
        ZoneInfo(zone)
        assert find(zone, WINTER) == ((zone,), True)
        assert zone in find(city(zone, words("it")), WINTER).zones


def test_an_abbreviation_leads_to_a_city_and_every_zone_on_offer_has_one():
    assert find("EST", 0) == (("America/New_York",), True)
    assert [zone for zone in all_zones() if "/" not in zone] == ["UTC"]

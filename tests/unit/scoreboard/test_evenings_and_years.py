"""An evening's awards, and the name that a season has by default."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from napoleon_tg.rules import Bid, Strain
from napoleon_tg.scoreboard.evenings import Award, Feat, evenings
from napoleon_tg.scoreboard.ledger import Deal, Scored
from napoleon_tg.scoreboard.seasons import Span
from napoleon_tg.screens import words
from napoleon_tg.screens.scores.champions import season_name

HOUR = 3600


def deal(general, secretary, tricks=0, *, made=True, holders=(1, 2, 3, 4)):
    stakes = [3 if seat == general else 1 if seat == secretary else -2 for seat in range(len(holders))]
    points = tuple(stake if made else -stake for stake in stakes)
    return Deal(general, tricks, Strain.NO_TRUMP, secretary, tricks - (not made), points, holders)


def awards(*deals, joined=None):
    (evening,) = evenings([Scored(0, "table", 1, each) for each in deals], 0, (), joined or {})
    return evening.awards()


def test_the_boldest_bid_is_a_persons_and_was_made():
    computers = deal(3, 0, 11, holders=(1, 2, 3, None))
    assert awards(deal(0, 1, 12, made=False), computers, deal(1, 0, 9), deal(0, 1, 8)) == [
        Award(Feat.BOLDEST_BID, (2,), Bid(9, Strain.NO_TRUMP)),
        Award(Feat.BEST_PAIR, (1, 2), 2),
    ]


def test_eight_tricks_of_ten_are_bolder_than_nine_of_twelve():
    assert awards(deal(0, 1, 9), deal(2, 1, 8, holders=(1, 2, 3, 4, 5)))[0].who == (3,)


def test_real_cards_have_no_bids_and_two_equal_pairs_no_best():
    assert awards(deal(0, 1), deal(0, 1), deal(2, 3), deal(3, 2)) == [Award(Feat.MOST_CONTRACTS, (1,), 2)]


def test_a_joined_entry_earns_awards_for_its_member():
    assert awards(deal(0, 1), deal(0, 1, holders=(9, 2, 3, 4)), joined={9: 1})[0] == Award(Feat.BEST_PAIR, (1, 2), 2)


def test_slow_and_void_rounds_do_not_bridge_two_evenings():
    def at(hour, table, slow=False):
        return Scored(hour * HOUR, table, 1, deal(0, 1), slow=slow)

    found = evenings(
        [at(0, "a"), at(4, "slow", True), at(5, "void"), at(8, "b"), at(20, "b"), at(21, "c")], 64, {"void"}, {}
    )
    assert [[each.position for each in evening.rounds] for evening in found] == [[64], [67, 68, 69]]


@pytest.mark.parametrize(
    ("number", "began", "ended", "name", "years"),
    [
        (1, "2027-03-04", None, "2027", [2027]),
        (1, "2026-03-04", None, "since Mar 4, 2026", [2026, 2027]),
        (1, "2026-12-30", "2027-01-01 00:40", "2026", [2026]),
        (1, "2025-10-02", "2027-01-01", "Oct 2025 – Jan 2027", [2025, 2026]),
        (2, "2026-01-01 00:40", "2026-12-23", "2026", [2026]),
        (2, "2026-12-23", None, "2027", [2027]),
        (2, "2027-01-01", "2027-06-10", "Jan – Jun 2027", [2027]),
        (3, "2027-06-10", None, "since Jun 10, 2027", [2027]),
        (3, "2026-12-23", "2026-12-30", "Dec 23 – 30, 2026", [2026]),
    ],
)
def test_a_season_is_named_by_its_year_only_if_it_fills_it(number, began, ended, name, years):
    def time(text):
        return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Rome")).timestamp()) if text else 0

    span = Span(number, time(began), time(ended), "Europe/Rome", time("2027-09-01"))
    assert (season_name(span, words("en")), list(span.years)) == (name, years)

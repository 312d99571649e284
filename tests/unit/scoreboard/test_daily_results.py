"""Who wins a day, and what a streak is."""

import pytest

from napoleon_tg.rules import Bid, Contract, HouseRules, Outcome, Strain, read_round
from napoleon_tg.scoreboard.daily import Days, Results, Score, in_order, together
from napoleon_tg.table import daily_deal

PAR = (Score(1, 5), Score(0, 0), Score(2, 6), Score(-2, 4))


def day_with(scores, day=10, before=None, par=PAR):
    results = Results(day, par_by_deal=par, records=before.turned_to(day).records if before else {})
    for who, score in scores.items():
        results = results.with_score(who, Score(*score))
    return results


@pytest.mark.parametrize(
    ("scores", "par", "winners"),
    [
        ({1: (3, 10), 2: (2, 30)}, PAR, {1}),
        ({1: (3, 10), 2: (3, 11)}, PAR, {2}),
        ({1: (-5, 9), 2: (-5, 9), 3: (-6, 20)}, PAR, {1, 2}),
        ({1: (1, 16)}, PAR, {1}),
        ({1: (1, 15)}, PAR, set()),
        ({1: (9, 30)}, PAR[:3], set()),
        ({}, PAR, set()),
    ],
)
def test_a_day_is_won_by_points_then_tricks_and_alone_only_by_beating_par(scores, par, winners):
    results = day_with(scores, par=par)
    assert not any(days.won or days.played for days in results.records_on(10).values())
    assert {who for who, days in results.records_on(11).items() if days.won} == winners


def test_a_streak_lasts_until_a_whole_day_is_missed_and_a_win_is_counted_once():
    results = None
    for day in (10, 11, 12, 14):
        results = day_with({1: (5, 20)}, day, results)
    assert [results.records_on(day)[1] for day in (14, 15, 16)] == [
        Days(3, 3, 1, 3, 14),
        Days(4, 4, 1, 3, 14),
        Days(4, 4, 0, 3, 14),
    ]
    assert results.turned_to(20).turned_to(21).records == results.records_on(16)


def test_records_are_ordered_by_days_won_and_add_up_over_groups():
    records = {1: Days(9, 2, 0, 4), 2: Days(3, 3, 3, 3), 3: Days(2, 2, 1, 1), 4: Days(1)}
    assert in_order(records) == [(1, 2), (2, 3), (2, 1), (4, 4)]
    assert together(records.values()) == Days(15, 7, 3, 4)


@pytest.mark.parametrize(("general", "secretary", "tricks"), [(0, None, 8), (1, 0, 8), (1, 2, 4), (1, None, 4)])
def test_the_tricks_are_those_of_the_players_side(general, secretary, tricks):
    result = Outcome(Contract(general, Bid(7, Strain.SPADES)), secretary, 8, (5, 0, 0, 0))
    assert Score.of(result, 12) == Score(5, tricks)


def test_the_deals_follow_from_the_secret_and_the_player_speaks_in_every_place():
    house = HouseRules(kitty_exchange=True)
    rounds = [read_round(notation) for notation in daily_deal.deals("secret", house)]
    assert daily_deal.deals("secret", house) == daily_deal.deals("secret", house) != daily_deal.deals("other", house)
    assert {round_.public.turn for round_ in rounds} == {0, 1, 2, 3}
    assert len({round_.hands[0] for round_ in rounds}) == 4
    assert {round_.public.house for round_ in rounds} == {house}

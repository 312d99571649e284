import random

import pytest
from msgspec.structs import replace

from napoleon_tg.rules import Bid, Pass, Strain
from napoleon_tg.rules.refusals import NotYourTurn
from napoleon_tg.table import (
    Declined,
    Ending,
    Length,
    Stage,
    Why,
    clock,
    gestures,
    match,
    places,
)
from napoleon_tg.table.gestures import Back, PickBid
from tests.support.pure_tables import FLO, done, finish_round, new_match

SEVEN_HEARTS = Bid(7, Strain.HEARTS)


def play_out(table):
    while table.stage is Stage.PLAYING:
        table = finish_round(table, seed=table.deals)
    return table


def tap(table, gesture, turn=None):
    return gestures.tap(table, table.prompted.id, table.turn if turn is None else turn, gesture, now=5)


@pytest.mark.parametrize(("people", "length", "rounds"), [(4, Length(), 4), (5, Length(), 5), (4, Length(2), 2)])
def test_a_match_has_its_number_of_rounds(people, length, rounds):
    table = play_out(new_match(people, length=length))
    assert (len(table.sheet), table.ending) == (rounds, Ending.COMPLETE)


def test_a_match_to_a_target_ends_with_the_round_that_reaches_it():
    table = play_out(new_match(length=Length(target=10)))
    assert max(table.totals) >= 10 > max(replace(table, sheet=table.sheet[:-1]).totals)


def test_no_match_is_longer_than_fifty_rounds():
    assert len(play_out(new_match(5, length=Length(target=100))).sheet) == 50


def test_equal_scores_share_a_place():
    assert places((3, -6, 3, 0)) == (1, 4, 1, 3)


def test_when_all_pass_the_next_dealer_deals_and_the_round_does_not_count():
    table = first = new_match()
    for _ in range(4):
        table = done(tap(table, Pass()))
    table = match.deal_next(table, 0, random.Random(1)).table
    assert (table.sheet, table.public.dealer) == ((), (first.public.dealer + 1) % 4)


def test_a_bid_counts_only_while_it_is_the_one_to_confirm():
    table = new_match()
    assert tap(table, SEVEN_HEARTS) == Declined(Why.STALE)
    asked = done(tap(table, PickBid(SEVEN_HEARTS)))
    assert tap(done(tap(asked, Back())), SEVEN_HEARTS) == Declined(Why.STALE)
    assert done(tap(asked, SEVEN_HEARTS)).public.highest.bid == SEVEN_HEARTS


def test_steps_within_a_turn_leave_its_clock_alone():
    table = new_match()
    table = clock.delivered(table, table.clock.prompt, now=1)
    assert done(tap(table, PickBid(SEVEN_HEARTS))).clock == table.clock


def test_a_tap_that_is_stale_out_of_turn_or_a_bystanders_is_refused():
    table = new_match()
    other = next(person for person in table.seated if person != table.prompted)
    assert tap(table, Pass(), turn=table.turn - 1) == Declined(Why.STALE)
    assert gestures.tap(table, other.id, table.turn, Pass(), 0) == NotYourTurn(table.on_turn)
    assert gestures.tap(table, FLO.id, table.turn, Pass(), 0) == Declined(Why.NOT_SEATED)

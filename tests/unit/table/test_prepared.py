"""A private table that is given its deals."""

import random

from msgspec.structs import replace

from napoleon_tg.rules import DECK, Pass, deal, read_round, write_round
from napoleon_tg.table import Ending, Terms, clock, daily_deal, lobby, match
from napoleon_tg.table.kinds import MatchKind
from napoleon_tg.table.pauses import PAUSE_SECONDS
from tests.support.pure_tables import ANN, PACE, done, finish_round

DEALS = [write_round(deal(random.Random(dealer).sample(DECK, 52), 4, dealer)) for dealer in range(3)]


def begun(rounds=DEALS, seat=3):
    table = replace(lobby.open_table("t", None, Terms(), PACE, ANN.id, now=0), opened_as=MatchKind.DAILY)
    return lobby.prepared(table, ANN, seat, rounds, now=0).table


def test_the_deals_come_in_order_and_one_that_everyone_passes_is_a_round():
    table = finish_round(begun())
    assert (table.users, table.round.deal) == ((None, None, None, ANN.id), read_round(DEALS[0]).deal)
    table = done(match.deal_next(table, 0, random.Random(1)))
    while table.in_round:
        table = done(match.move(table, table.on_turn, Pass(), 0))
    table = finish_round(table)
    assert (table.ending, table.round.deal) == (Ending.COMPLETE, read_round(DEALS[2]).deal)
    assert [daily_deal.round_number(table.passed, place) for place in (1, 2)] == [1, 3]


def test_a_round_can_be_given_with_its_first_moves():
    table = begun([DEALS[0] + "\nauction 7S pass pass pass"])
    assert (table.prompted, table.public.contract.general) == (ANN, 3)


def test_without_a_clock_nobody_stands_in_and_the_table_expires_despite_restarts():
    table = begun()
    table = clock.delivered(table, table.clock.prompt, 1)
    assert clock.tick(table, PACE, PAUSE_SECONDS - 1, PAUSE_SECONDS / 2, random.Random(0)).table == table
    assert clock.tick(table, PACE, PAUSE_SECONDS, PAUSE_SECONDS / 2, random.Random(0)).table.ending is Ending.EXPIRED

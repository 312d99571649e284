"""Finish round, for a player who knows more than the table does."""

from random import Random

from napoleon_tg.rules import Bid, Call, Role, Strain
from napoleon_tg.rules.settled import is_settled
from napoleon_tg.table import Declined, Why, gestures, match
from napoleon_tg.table.ahead import Finish, can_finish
from tests.support.pure_tables import done, new_match, one_move


def test_a_general_who_is_alone_through_the_kitty_can_finish_as_soon_as_the_bid_is_lost():
    table, rng = new_match(), Random(0)
    general = table.on_turn
    table = done(match.move(table, general, Bid(12, Strain.NO_TRUMP), 0))
    table = done(match.move(table, general, Call(table.round.kitty[0]), 0))
    while table.public.taken(general) == len(table.public.tricks):
        assert not can_finish(table, table.round.view(general))
        table = done(one_move(table, rng))
    assert table.round.view(general).role is Role.ALONE and not is_settled(table.public)

    def finish(seat):
        return gestures.tap(table, table.users[seat], table.turn, Finish(), 0)

    bystander = next(seat for seat in range(4) if seat != general and not table.public.taken(seat))
    assert finish(bystander) == Declined(Why.STALE)
    assert done(finish(general)).sheet[-1].outcome.points[general] == -6

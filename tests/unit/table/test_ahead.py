"""Playing ahead. Each seat holds mostly one suit: spades, clubs, diamonds and hearts."""

import random

import pytest
from msgspec.structs import replace

from napoleon_tg.rules import Bid, Card, Pass, Play, Strain, Suit, read_round
from napoleon_tg.rules.refusals import MustFollowSuit, NothingToFollow, NotInHand
from napoleon_tg.table import Declined, Presence, Why, clock, gestures, match, pauses, presence
from napoleon_tg.table.ahead import Finish, KeepPassing, Unqueue
from napoleon_tg.table.events import RoundEnded
from napoleon_tg.table.gestures import SoFar
from tests.support.pure_tables import PACE, done, new_match

DEAL = """
dealer 2
hand AS KS QS JS 10S 9S 8S 7S 6S 5S 3D 3C
hand AC KC QC JC 10C 9C 8C 7C 6C 5C 4C 4D
hand AD KD QD JD 10D 9D 8D 7D 6D 5D 4S 3S
hand AH KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H
kitty 2S 2C 2D 2H
"""
CALLED = "auction 2S pass pass pass\ncall AH\n"


def at(record):
    return replace(new_match(), round=read_round(DEAL + record), turn=100)


def tap(table, seat, gesture, now=10, drawn=None):
    return gestures.tap(table, table.users[seat], table.turn if drawn is None else drawn, gesture, now)


def moved(table, *moves, now=20):
    for move in moves:
        table = done(match.move(table, table.on_turn, move, now))
    return table


def tick(table, now):
    return clock.tick(table, PACE, now, 0, random.Random(0)).table


def test_a_queued_card_is_played_after_a_computers_pause_with_no_prompt():
    table = moved(done(tap(at(CALLED + "trick AS"), 2, Play(Card.S3))), Play(Card.C4))
    assert (table.on_turn, table.prompted, clock.computer_moves_at(table, PACE)) == (2, None, None)
    assert tick(table, 21.4) == table
    played = tick(table, 21.5)
    assert played.public.trick.cards[-1] == Card.S3 and not played.ahead and played.is_present(played.users[2])


def test_another_card_replaces_it_and_the_same_card_takes_it_back():
    table = done(tap(at(CALLED + "trick AS"), 2, Play(Card.S3)))
    assert done(tap(table, 2, Play(Card.S4))).queued(2) == Play(Card.S4)
    taken_back = done(tap(table, 2, Unqueue(Card.S3), now=12))
    assert moved(taken_back, Play(Card.C4)).prompted.id == table.users[2]


def test_a_double_tap_neither_queues_twice_nor_takes_back_whether_or_not_the_panel_was_redrawn():
    table = done(tap(at(CALLED + "trick AS"), 2, Play(Card.S3)))
    for second in (Play(Card.S3), Unqueue(Card.S3)):
        assert done(tap(table, 2, second, now=10.3)).queued(2) == Play(Card.S3)
    taken_back = done(tap(table, 2, Unqueue(Card.S3), now=12))
    for second in (Play(Card.S3), Unqueue(Card.S3)):
        assert done(tap(taken_back, 2, second, now=12.3)).queued(2) is None


@pytest.mark.parametrize(
    ("record", "seat", "card", "refusal"),
    [
        ("trick AS", 2, Card.DA, MustFollowSuit(Suit.SPADES)),
        ("trick AS", 2, Card.SK, NotInHand(Card.SK)),
        ("trick AS", 0, Card.SK, NothingToFollow()),
        ("", 2, Card.S3, NothingToFollow()),
    ],
    ids=["a revoke", "another's card", "a second card", "before the lead"],
)
def test_a_card_that_cannot_be_queued_is_refused(record, seat, card, refusal):
    assert tap(at(CALLED + record), seat, Play(card)) == refusal


def test_a_cards_button_is_good_for_its_trick_and_never_leads_a_later_one():
    led = at(CALLED + "trick AS")
    last = moved(led, Play(Card.C4), Play(Card.S3))
    won = done(tap(last, 3, Play(Card.HA), drawn=led.turn))
    assert won.public.tricks[0].winner == won.on_turn == 3
    assert tap(won, 3, Play(Card.HK), drawn=last.turn) == Declined(Why.TRICK_OVER)
    next_trick = moved(won, Play(Card.H3))
    assert tap(next_trick, 1, Play(Card.C5), drawn=last.turn) == Declined(Why.TRICK_OVER)
    # Seat 0 is on turn. Its panel from before it played is stale, and one that has only lagged since is not.
    assert tap(next_trick, 0, Play(Card.S5), drawn=led.turn - 1) == Declined(Why.TRICK_OVER)
    assert done(tap(next_trick, 0, Play(Card.S5), drawn=led.turn)).public.trick.cards[-1] == Card.S5


def test_a_queue_waits_out_a_break_and_goes_with_its_player():
    table = moved(done(tap(at(CALLED + "trick AS"), 2, Play(Card.S3))), Play(Card.C4))
    paused = done(pauses.take_a_break(table, table.users[0], 20))
    assert tick(paused, 500) == paused
    assert tick(done(presence.resume(paused, table.users[0], 500)), 502).public.trick.cards[-1] == Card.S3
    assert done(presence.go_away(table, table.users[2], Presence.LEFT, 21)).queued(2) is None


def test_passes_go_on_until_they_are_stopped_or_the_auction_ends():
    table = done(tap(at(""), 1, KeepPassing(True)))
    table = tick(moved(table, Bid(6, Strain.SPADES)), 22)
    again = moved(table, Bid(7, Strain.DIAMONDS), Pass(), Bid(8, Strain.SPADES), now=30)
    assert [word.bid for word in tick(again, 32).public.auction if word.seat == 1] == [None, None]
    assert done(tap(again, 1, KeepPassing(False), now=31)).prompted.id == table.users[1]
    over = moved(tick(again, 32), Pass(), Pass())
    assert over.ahead == {} and tap(over, 1, KeepPassing(True)) == Declined(Why.AUCTION_OVER)


def test_a_tap_to_pass_from_now_on_is_for_its_own_auction_alone():
    assert tap(at(""), 1, KeepPassing(True), drawn=99) == Declined(Why.AUCTION_OVER)


def test_one_tap_finishes_a_settled_round_and_no_other():
    assert tap(at(CALLED + "trick AS 4C 3S 3H"), 1, Finish()) == Declined(Why.STALE)
    settled = at(CALLED + "trick AS 4C 3S 3H\ntrick KS 5C 4S 4H")
    assert tap(settled, 1, Finish(), drawn=50) == Declined(Why.STALE), "It was an earlier round's button"
    change = tap(settled, 1, Finish())
    assert change.events == (RoundEnded(),) and change.table.sheet[0].outcome.points == (3, -2, -2, 1)


def test_a_prompt_closes_the_page_of_the_round_so_far():
    table = done(tap(at(CALLED + "trick AS"), 3, SoFar(True)))
    assert moved(table, Play(Card.C4)).seats[3].reading
    assert not moved(table, Play(Card.C4), Play(Card.S3)).seats[3].reading


def test_the_moves_of_a_queue_and_of_a_stand_in_are_noted_for_the_coach():
    table = moved(done(tap(at(CALLED + "trick AS"), 2, Play(Card.S3))), Play(Card.C4))
    number = table.public.moves
    assert table.made_for == ()
    assert done(match.computer_move(tick(table, 21.5), 3, Play(Card.H3), 22)).made_for == (number, number + 1)

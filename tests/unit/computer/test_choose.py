"""What holds for every level, under every house rule, whatever has happened in the round."""

from random import Random
from statistics import fmean

import pytest

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import DECK, HouseRules, Phase, check, deal
from tests.support.rounds import move_hidden
from tests.unit.computer.games import every_table, play_on, turns


def auctions(players, house, number):
    rng = Random(1)
    fresh = (deal(rng.sample(DECK, len(DECK)), players, 0, house) for _ in range(number))
    return [play_on(round_, until=lambda public: public.phase is not Phase.AUCTION).public for round_ in fresh]


@every_table
def test_a_move_is_legal_and_stays_the_same_when_the_hidden_cards_move(players, house):
    rng = Random(1)
    for seed, (round_, view) in enumerate(turns(players, house, rounds=1)):
        other = move_hidden(round_, view.seat, rng).view(view.seat)
        for level in Level:
            action = choose(view, level, seed, effort=0.02)
            assert check(view, action) is None
            assert choose(other, level, seed, effort=0.02) == action


@every_table
def test_an_auction_of_computers_averages_at_most_ten_turns(players, house):
    assert fmean(len(public.auction) for public in auctions(players, house, 60)) <= 10


@pytest.mark.parametrize("players", [4, 5])
def test_under_the_highest_minimum_bid_some_deals_are_passed_out_and_many_are_not(players):
    ends = [public.phase for public in auctions(players, HouseRules(minimum_bid=12), 100)]
    assert 25 < ends.count(Phase.PASSED_OUT) < 75


def test_with_no_effort_hard_moves_as_normal_does():
    for _, view in turns(4, HouseRules(kitty_exchange=True), rounds=2):
        assert choose(view, Level.HARD, 1, effort=0) == choose(view, Level.NORMAL, 1)


@pytest.mark.parametrize("seed", [-1, 0, 2**200])
def test_any_whole_number_is_a_seed(seed):
    round_ = play_on(deal(DECK, 4), until=lambda public: public.phase is Phase.CALL)
    view = round_.view(round_.public.turn)
    assert check(view, choose(view, Level.HARD, seed, effort=0.02)) is None


def test_a_computer_does_not_move_out_of_turn():
    with pytest.raises(ValueError, match="its own turn"):
        choose(deal(DECK, 4, dealer=0).view(0), Level.NORMAL, 0)


def test_hard_gives_up_going_alone_where_a_partner_must_be_called():
    def own_calls(house):
        rng = Random(2)
        fresh = (deal(rng.sample(DECK, len(DECK)), 4, 0, house) for _ in range(40))
        won = [play_on(round_, until=lambda public: public.phase is not Phase.AUCTION) for round_ in fresh]
        views = [round_.view(round_.public.turn) for round_ in won if round_.public.phase is Phase.CALL]
        return sum(choose(view, Level.HARD, 1, effort=0.1).card in view.hand for view in views)

    assert own_calls(HouseRules()) > 0
    assert own_calls(HouseRules(always_partner=True)) == 0

"""The bitboards and the compiled kernel, against rules/ on random rounds."""

import numpy as np

from napoleon_tg.computer import Level, choose
from napoleon_tg.computer.bidding import auctions, number_of, word_of
from napoleon_tg.computer.bits import ALL, pack, unpack
from napoleon_tg.computer.position import NO_SEAT, history, playable
from napoleon_tg.computer.search import hard, kernel
from napoleon_tg.computer.search.deals import likely_deals
from napoleon_tg.rules import (
    Card,
    Contract,
    HouseRules,
    Pass,
    Phase,
    apply,
    legal_bids,
    legal_cards,
    outcome,
    read_round,
)
from tests.support.rounds import _cannot_hold as shown_out
from tests.unit.computer.games import DEAL, every_table, play_on, turns


def whole_deal(round_):
    hands = [pack((*hand, *round_.public.played_by(seat))) for seat, hand in enumerate(round_.hands)]
    return [*hands, pack(round_.kitty)]


@every_table
def test_a_position_has_the_turn_and_the_legal_cards_of_the_rules(players, house):
    for _, view in turns(players, house, rounds=4):
        if view.public.phase is Phase.TRICKS:
            at = history(view.public)[-1]
            assert at.turn == view.seat
            assert playable(at, pack(view.hand)) == pack(legal_cards(view))


@every_table
def test_a_compiled_playout_ends_as_normal_players_do_under_the_rules(players, house):
    for number, (round_, view) in enumerate(turns(players, house, rounds=2)):
        exchange = view.public.phase is Phase.EXCHANGE
        if not exchange and (view.public.phase is not Phase.TRICKS or number % 7):
            continue
        cards = [*map(pack, (*round_.deal.hands, round_.deal.kitty))] if exchange else whole_deal(round_)
        result = outcome(play_on(round_).public)
        for seat in range(players):
            (tricks,), (stake,) = kernel.play_out(np.array([cards]), history(view.public)[-1], seat, exchange)
            assert (tricks, stake if result.made else -stake) == (result.taken, result.points[seat])


@every_table
def test_a_compiled_auction_ends_as_normal_players_do_under_the_rules(players, house):
    for round_, view in turns(players, house, rounds=2):
        if view.public.phase is Phase.AUCTION:
            words = [Pass(), *legal_bids(view.public)[::-7]]
            numbers = np.array([number_of(word) for word in words])
            ends = kernel.bid_out(np.array([whole_deal(round_)]), auctions(view.public)[-1], numbers)
            for word, general, bid in zip(words, *ends[:, :, 0].tolist(), strict=True):
                end = play_on(apply(round_, view.seat, word), until=lambda public: public.contract).public
                assert end.contract == (None if general == NO_SEAT else Contract(general, word_of(bid)))


@every_table
def test_imagined_deals_fit_all_that_the_seat_knows(players, house):
    for seed, (round_, view) in enumerate(turns(players, house, rounds=2)):
        public = view.public
        truth = whole_deal(round_)
        played = [pack(public.played_by(seat)) for seat in range(players)]
        lacks = [pack(shown_out(public, seat)) for seat in range(players)]
        for deal in likely_deals(view, 8, seed).tolist():
            assert sum(deal) == ALL
            assert [cards.bit_count() for cards in deal] == [cards.bit_count() for cards in truth]
            assert deal[view.seat] == truth[view.seat]
            for seat in range(players):
                assert deal[seat] & played[seat] == played[seat]
                assert not deal[seat] & ~played[seat] & lacks[seat]
            if view.kitty is not None:
                assert deal[-1] == truth[-1]
            if house.kitty_exchange:
                assert public.magic not in unpack(deal[-1])


def share(record, viewer, holder, card):
    deals = likely_deals(read_round(DEAL + record).view(viewer), 2000, seed=1)
    return np.mean(deals[:, holder] & pack([card]) != 0)


def test_who_calls_the_king_is_taken_to_hold_the_ace():
    assert share("auction 8S pass pass pass\ncall KS", viewer=1, holder=0, card=Card.SA) > 0.85


def test_a_bid_shows_length_in_its_suit():
    spades, hearts = (f"auction 8{suit} pass pass pass\ncall AD" for suit in "SH")
    assert share(spades, 1, 0, Card.S7) > share(hearts, 1, 0, Card.S7) + 0.15


def test_who_lets_a_low_trump_go_by_is_hardly_the_secretary():
    record = "auction 8S pass pass pass\ncall KS\ntrick 7S 2S"
    assert share(record, viewer=0, holder=1, card=Card.SK) < share(record, viewer=0, holder=2, card=Card.SK) / 3


def test_loading_compiles_all_that_any_search_needs():
    hard.load()
    for players in (4, 5):
        for _, view in turns(players, HouseRules(kitty_exchange=True, magic_any_time=True), rounds=1):
            choose(view, Level.HARD, seed=1, effort=0.001)
    assert len(kernel.imagine.signatures) == len(kernel.bid_out.signatures) == len(kernel.play_out.signatures) == 1

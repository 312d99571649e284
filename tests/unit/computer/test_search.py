"""What hard's search makes of the auction, the call and the first lead."""

from random import Random
from statistics import fmean

import pytest

from napoleon_tg.computer import Level, choose
from napoleon_tg.rules import DECK, Bid, Card, Pass, Phase, Play, Strain, deal
from tests.unit.computer.games import play_on, view_of

pytestmark = pytest.mark.slow


def auctions(players, level, number):
    rng = Random(1)
    for _ in range(number):
        fresh = deal(rng.sample(DECK, len(DECK)), players, 0)
        yield play_on(fresh, level, until=lambda public: public.phase is not Phase.AUCTION, effort=0.05)


def test_over_the_same_bid_hard_names_hearts_unless_another_has_shown_them():
    hand = "5S 3S QC 8C 5C AD KD 5D AH KH 6H 3H"
    quiet, contested = (view_of(hand, f"auction {words} 7NT", dealer=3) for words in ("pass pass", "7D 7H"))
    assert choose(quiet, Level.NORMAL, 0) == choose(contested, Level.NORMAL, 0) == Bid(8, Strain.HEARTS)
    assert choose(quiet, Level.HARD, 1) == Bid(8, Strain.HEARTS)
    assert choose(contested, Level.HARD, 1) in (Pass(), Bid(8, Strain.NO_TRUMP))


@pytest.mark.parametrize("players", [4, 5])
def test_an_auction_of_hard_players_averages_at_most_ten_turns(players):
    assert fmean(len(round_.public.auction) for round_ in auctions(players, Level.HARD, 30)) <= 10


@pytest.mark.parametrize("players", [4, 5])
def test_a_low_call_leaves_it_in_doubt_whether_the_general_is_alone(players):
    views = [round_.view(round_.public.turn) for round_ in auctions(players, Level.NORMAL, 300)]
    calls = [(choose(view, Level.HARD, 1, effort=0.1).card, view.hand) for view in views]
    own = [card in hand for card, hand in calls if card.rank <= Card.S10.rank]
    assert len(own) >= 75
    assert 0.1 <= fmean(own) <= 0.75


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_who_calls_the_ace_does_not_lead_the_king_into_it(level):
    view = view_of("AS KS 5S KH 6H 3H 2H AD 8D 4D KC 7C", "auction 7H pass pass pass\ncall AH", dealer=2)
    assert Play(Card.HK) not in {choose(view, level, seed) for seed in range(3)}

"""The auction by rule of thumb: bid by the strength of the hand, and jump toward the most that it can make.

For the search a bid is a number, 5 × tricks + strain, so that bids count up by one. A pass is 0.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..rules import Bid, Pass, PublicView, SeatView, Strain, legal_bids
from .bits import TRUMPS, pack
from .position import NO_SEAT
from .strength import reach

_AVERAGE_REACH = (7.9, 6.0)
"""With four players and with five, half of all hands reach this far in their best strain."""
_HIGHEST_JUMP = (7, 6)
"""The most tricks that a jump bid names, with four players and with five. The kitty exchange adds one.

A higher bid scores no more, so a jump stops at a bid that is seldom higher than was needed to win the auction.
"""


class Auction(NamedTuple):
    """The public state of an auction, in the form that is quick enough to search."""

    players: int
    exchange: int
    pass_is_final: int
    ceiling: int
    """The highest bid that there is."""
    lowest: int
    """The lowest bid that is open."""
    bidder: int
    """Who made the highest bid so far, which is then `lowest` - 1."""
    passed: int
    """The seats that will not be asked again, unless a new bid reopens the auction for them."""
    turn: int
    """The seat that speaks next, or NO_SEAT once the auction is over."""


def number_of(word: Bid | Pass | None) -> int:
    return 5 * word.tricks + word.strain if isinstance(word, Bid) else 0


def word_of(number: int) -> Bid | Pass:
    return Bid(number // 5, Strain(number % 5)) if number else Pass()


def auctions(public: PublicView) -> list[Auction]:
    """The state of the auction before each bid or pass so far, followed by its current state."""
    house, size = public.house, public.hand_size
    rules = (public.players, int(house.kitty_exchange), int(house.pass_is_final), 5 * size + 4)
    states = [Auction(*rules, 5 * max(1, min(house.minimum_bid, size)), NO_SEAT, 0, public.opener)]
    for word in public.auction:
        states.append(after_word(states[-1], number_of(word.bid)))
    return states


def after_word(at: Auction, word: int) -> Auction:
    lowest, bidder, passed = at.lowest, at.bidder, at.passed | 1 << at.turn
    if word:
        lowest, bidder, passed = word + 1, at.turn, at.passed if at.pass_is_final else 0
    turn = NO_SEAT
    for step in range(at.players - 1, 0, -1):
        seat = (at.turn + step) % at.players
        if seat != bidder and not passed >> seat & 1 and lowest <= at.ceiling:
            turn = seat
    return Auction(at.players, at.exchange, at.pass_is_final, at.ceiling, lowest, bidder, passed, turn)


def is_last_word(at: Auction) -> bool:
    """Whether a pass now would mean that everyone has passed, so that the cards are dealt again."""
    return at.bidder == NO_SEAT and at.passed | 1 << at.turn == (1 << at.players) - 1


def highest_jump(players: int, exchange: int) -> int:
    return _HIGHEST_JUMP[players - 4] + exchange


def sound_word(at: Auction, limits: Sequence[float]) -> int:
    """The normal level's bid, or 0 for a pass, given the tricks that the hand can reach in each strain."""
    bid = at.lowest
    for other in range(at.lowest + 1, min(at.lowest + 4, at.ceiling) + 1):
        if limits[other % 5] - other // 5 > limits[bid % 5] - bid // 5:
            bid = other
    limit = limits[bid % 5]
    if limit >= bid // 5:
        return max(bid, 5 * min(int(limit), highest_jump(at.players, at.exchange)) + bid % 5)
    # Under a high minimum bid somebody must take a chance, or the table would deal for ever.
    return bid if is_last_word(at) and limit >= _AVERAGE_REACH[at.players - 4] else 0


def reaches(view: SeatView) -> list[float]:
    """How high the hand can go in each strain."""
    hand, public = pack(view.hand), view.public
    return [reach(hand, trumps, public.players, public.house.kitty_exchange) for trumps in TRUMPS]


def lowest_bids(public: PublicView) -> list[Bid]:
    """The lowest bid that is open in each strain."""
    return sorted({bid.strain: bid for bid in reversed(legal_bids(public))}.values())


def speak(view: SeatView, limits: list[float]) -> Bid | Pass:
    return word_of(sound_word(auctions(view.public)[-1], limits))

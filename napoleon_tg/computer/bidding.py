"""The auction, for every level: bid by the strength of the hand, and jump toward its limit."""

from ..rules import Bid, Pass, PublicView, SeatView, legal_bids
from .bits import TRUMPS, pack
from .strength import reach

_AVERAGE_REACH = {4: 7.9, 5: 6.0}
"""Half of all hands reach this far in their best strain."""
_HIGHEST_JUMP = {4: 7, 5: 6}
"""A higher bid scores no more, so a jump stops at a bid that seldom wins too dearly. The exchange adds a trick."""


def reaches(view: SeatView) -> list[float]:
    """How high the hand can go in each strain."""
    hand, public = pack(view.hand), view.public
    return [reach(hand, trumps, public.players, public.house.kitty_exchange) for trumps in TRUMPS]


def lowest_bids(public: PublicView) -> list[Bid]:
    """The lowest bid that is open in each strain."""
    return sorted({bid.strain: bid for bid in reversed(legal_bids(public))}.values())


def speak(view: SeatView, limits: list[float]) -> Bid | Pass:
    public = view.public
    bid = max(lowest_bids(public), key=lambda bid: limits[bid.strain] - bid.tricks)
    limit = limits[bid.strain]
    if limit >= bid.tricks:
        jump = min(int(limit), _HIGHEST_JUMP[public.players] + public.house.kitty_exchange)
        return Bid(max(bid.tricks, jump), bid.strain)
    # Under a high minimum bid somebody must take a chance, or the table would deal for ever.
    last_word = public.highest is None and len(public.auction) == public.players - 1
    return bid if last_word and limit >= _AVERAGE_REACH[public.players] else Pass()

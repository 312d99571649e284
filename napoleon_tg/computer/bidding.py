"""The auction, for every level: bid by the strength of the hand, and jump toward its limit."""

from ..rules import Bid, Pass, PublicView, SeatView, Strain, legal_bids
from .bits import TRUMPS, pack
from .strength import reach

_AVERAGE_REACH = {4: 8.5, 5: 6.5}
"""Half of all hands reach this far in their best strain."""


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
        # A higher bid scores no more, so the jump stops short of the limit, and of what an auction usually costs.
        jump = min(int(limit), int(_AVERAGE_REACH[public.players]) - 1)
        return Bid(max(bid.tricks, jump), Strain(bid.strain))
    # Under a high minimum bid somebody must take a chance, or the table would deal for ever.
    last_word = public.highest is None and len(public.auction) == public.players - 1
    return bid if last_word and limit >= _AVERAGE_REACH[public.players] else Pass()

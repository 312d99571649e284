"""How well a guess at one seat's hand fits what that seat has said and played.

The yardstick is what normal would have done. People play otherwise, so a misfit makes a hand less likely, never
impossible, and the more misfits a seat shows, the less each one counts.
"""

import math
from typing import NamedTuple

from ...rules import PublicView
from ..bidding import auctions, number_of
from ..bits import ACES, LOW, TRUMPS, above, count, suit_of
from ..position import Position
from ..strength import reach
from ..tactics import sound_card

_MISPLAYS = (1.0, 0.06, 0.012, 0.004, 0.002, 0.0012, 0.0008)
"""The weight of a guessed hand, by how many of the seat's cards normal would have played differently."""
_PER_TRICK_MISBID = 5.0
_ANY_BID = 0.01
"""The least weight that the bidding can give a hand, however badly the hand fits it."""
_UNUSUAL_CALL = 0.05
_UNUSUAL_DISCARD = 0.05


class Said(NamedTuple):
    """What a seat's bids and passes show. Bids are numbers, as in bidding.py."""

    bid: int
    """Its last bid, or 0."""
    declined: int
    """The lowest bid that was open when it first passed after that, or 0."""


def words(public: PublicView) -> list[Said]:
    said = [Said(0, 0)] * public.players
    for at, word in zip(auctions(public), public.auction, strict=False):
        if word.bid:
            said[word.seat] = Said(number_of(word.bid), 0)
        elif not said[word.seat].declined:
            said[word.seat] = Said(said[word.seat].bid, at.lowest)
    return said


def auction_fit(hand: int, said: Said, players: int, exchange: bool, exchanged: bool) -> float:
    best = named = spare = -99.0
    for strain in range(5):
        limit = reach(hand, TRUMPS[strain], players, exchange and not exchanged)
        best = max(best, limit)
        if strain == said.bid % 5:
            named = limit
        if said.declined:
            spare = max(spare, limit - (said.declined + 4 - strain) // 5)
    misbid = max(0.0, spare)
    if said.bid:
        misbid += max(0.0, said.bid // 5 - named) + max(0.0, best - named - 0.3)
    return _ANY_BID + math.exp(-_PER_TRICK_MISBID * misbid)


def general_fit(at: Position, hand: int, kitty: int, exchanged: bool) -> float:
    """How well a hand fits the General's call and discards.

    A General usually calls the highest card that they lack in a suit, and puts back no trump or ace.
    """
    fit = _UNUSUAL_DISCARD ** count(kitty & (at.trumps | ACES)) if exchanged else 1.0
    # A low call is no sign of the higher cards, nor of whether the General is alone.
    if at.magic & LOW:
        return fit
    fit *= _UNUSUAL_CALL ** count(above(suit_of(at.magic), at.magic) & ~hand)
    if not hand & at.magic:
        return fit
    # After an exchange the Magic Card may have come with the kitty, so holding it is only less likely, not odd.
    return fit * (count(kitty) / count(hand) if exchanged else _UNUSUAL_CALL)


def play_fit(positions: list[Position], seat: int, hand: int, kitty: int) -> float:
    """How well a hand fits the cards that the seat has played. `hand` includes those cards."""
    misplays = 0
    for number in range(len(positions) - 1):
        at = positions[number]
        if at.turn == seat:
            card = positions[number + 1].played & ~at.played
            misplays += sound_card(at, hand & ~at.played, kitty) != card
    return _MISPLAYS[min(misplays, len(_MISPLAYS) - 1)]

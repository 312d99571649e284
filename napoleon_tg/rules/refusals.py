"""Why a move is not allowed. A refusal carries the facts; the screens put it into words."""

from msgspec import Struct

from .actions import Bid
from .cards import Card, Suit


class Refusal(Struct, frozen=True):
    """The base of every refusal, of the rules or of the table."""


class NotYourTurn(Refusal, frozen=True):
    turn: int


class NothingToFollow(Refusal, frozen=True):
    """A card is queued before the lead, or by someone who has played to this trick."""


class WrongPhase(Refusal, frozen=True):
    """A bid during the tricks, a card during the auction, or anything after the end."""


class BidOutOfRange(Refusal, frozen=True):
    lowest: int
    highest: int


class BidTooLow(Refusal, frozen=True):
    highest: Bid


class MustCallPartner(Refusal, frozen=True):
    card: Card


class NotInHand(Refusal, frozen=True):
    card: Card


class MustFollowSuit(Refusal, frozen=True):
    suit: Suit


class MustLeadTrump(Refusal, frozen=True):
    trump: Suit


class WrongDiscardCount(Refusal, frozen=True):
    count: int


class MustKeepMagicCard(Refusal, frozen=True):
    card: Card


IllegalMove = (
    NotYourTurn
    | NothingToFollow
    | WrongPhase
    | BidOutOfRange
    | BidTooLow
    | MustCallPartner
    | NotInHand
    | MustFollowSuit
    | MustLeadTrump
    | WrongDiscardCount
    | MustKeepMagicCard
)
"""Every refusal that the rules return. As a union, it lets the type check find one that has no message."""

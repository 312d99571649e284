"""What a player has tapped, but not yet played or entered."""

from msgspec import Struct

from ..rules import Bid, Card, Cards, Pass, Play, Suit


class Draft(Struct, frozen=True, omit_defaults=True):
    """How far the player on turn has got with a move that takes several taps."""

    bids_from: int | None = None
    bid: Bid | None = None
    suit: Suit | None = None
    card: Card | None = None
    discards: Cards = ()


class Ahead(Struct, frozen=True):
    """A move that a player has chosen before their turn, or has just taken back."""

    move: Play | Pass
    on: bool
    at: float


class Choice(Struct, frozen=True):
    """How far the table has got with entering a round that was played with real cards."""

    general: int | None = None
    secretary: int | None = None
    alone: bool = False
